//! Embeds every file in `shipped/`, so that adding weights touches nothing else.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shipped");
    let mut rows = Vec::new();
    for entry in fs::read_dir("shipped")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/shipped/{name}")"#);
        rows.extend(name.ends_with(".weights").then(|| format!("include_bytes!({path})")));
    }
    rows.sort();
    let list = Path::new(&env::var("OUT_DIR")?).join("shipped.rs");
    Ok(fs::write(list, format!("&[{}]", rows.join(",\n")))?)
}
