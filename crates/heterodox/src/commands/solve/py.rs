//! Popeye's command line, for editors that start a program named `py`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail};

/// Whether the program was started under Popeye's name.
pub fn is_name(program: &OsString) -> bool {
    let stem = Path::new(program).file_stem().unwrap_or_default();
    ["py", "popeye", "pywin32", "pywin64"].iter().any(|name| stem.eq_ignore_ascii_case(name))
}

/// The words of `heterodox solve` that mean the same. Its own flags pass through.
pub fn translate(words: Vec<OsString>) -> Result<Vec<OsString>> {
    let mut ours: Vec<OsString> = vec!["heterodox".into(), "solve".into()];
    let mut words = words.into_iter().skip(1);
    while let Some(word) = words.next() {
        let flag = word.to_string_lossy().into_owned();
        let mut value = || {
            let value = words.next().with_context(|| format!("{flag} needs a value"));
            value.map(|value| value.to_string_lossy().into_owned())
        };
        match flag.as_str() {
            "-maxmem" => {
                let bytes = crate::args::units::size(&value()?, 1 << 10).context("-maxmem")?;
                ours.push(format!("--memory={}K", bytes >> 10).into());
            }
            "-maxtime" => ours.push(format!("--max-time={}", value()?).into()),
            "-regression" => ours.push("--regression".into()),
            // These concern only the inner workings of Popeye.
            "-maxpos" | "-maxtrace" => drop(value()?),
            "-notraceptr" => {}
            "-heartbeat" => {
                bail!("-heartbeat is not supported; `--threads` spreads a search over the cores")
            }
            _ if flag.len() > 2 && flag.starts_with('-') && !flag.starts_with("--") => {
                bail!("unknown flag {flag}; there are -maxmem, -maxtime and -regression")
            }
            _ => ours.push(word),
        }
    }
    Ok(ours)
}
