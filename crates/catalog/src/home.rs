//! Where the user's data is kept.

use std::path::PathBuf;

/// `HETERODOX_HOME` if it is set, or else the platform's data folder for this program.
pub fn data_folder() -> Option<PathBuf> {
    let chosen =
        std::env::var_os("HETERODOX_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("heterodox")))
}
