//! Why a table cannot be built or read.

use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("tablebases cannot handle {0}")]
    Unsupported(String),
    #[error("`{0}` is not an ending of this game: {1}")]
    Material(String, String),
    #[error(
        "the table {name} is too large: it has {entries} entries and needs {} of memory, and the limit is {}",
        size_in_words(*needed), size_in_words(*limit)
    )]
    TooLarge { name: String, entries: u128, needed: u128, limit: u128 },
    #[error("the system will not grant {} of memory", size_in_words(*.0))]
    NoMemory(u128),
    #[error("there is no table {name} for these rules")]
    Missing { name: String, material: crate::Material },
    #[error("no table holds a position with {0}")]
    NotCovered(&'static str),
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, String),
    #[error("{}: this table has format {}, which needs a later Heterodox", .0.display(), .1)]
    LaterFormat(PathBuf, u32),
    #[error("the table {0} fails its forward check at {1}")]
    Unsound(String, String),
    #[error("interrupted")]
    Interrupted,
}

/// `1.5 GB`, in powers of 1,024.
pub fn size_in_words(bytes: u128) -> String {
    let units = ["bytes", "KB", "MB", "GB", "TB", "PB", "EB"];
    let power = (bytes.max(1).ilog2() as usize / 10).min(units.len() - 1);
    let number = bytes as f64 / (1_u64 << (10 * power)) as f64;
    format!("{number:.*} {}", usize::from(power > 0), units[power])
}
