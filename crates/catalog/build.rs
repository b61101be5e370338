//! Embeds every file in `games/`, so that adding a game touches nothing else.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=games");
    let mut ids = Vec::new();
    for entry in fs::read_dir("games")? {
        ids.extend(
            entry?
                .file_name()
                .to_str()
                .and_then(|name| name.strip_suffix(".toml"))
                .map(str::to_owned),
        );
    }
    ids.sort();
    let row = |id: &String| {
        format!(
            r#"("{id}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/games/{id}.toml")))"#
        )
    };
    let rows: Vec<String> = ids.iter().map(row).collect();
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("games.rs"),
        format!("&[{}]", rows.join(",\n")),
    )?)
}
