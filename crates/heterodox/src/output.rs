//! The files that commands write.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use heterodox_formats::files;

/// Finds out now, and not after long work, that its result has nowhere to go.
pub fn check(path: &Path, is_input: impl Fn(&Path) -> bool) -> Result<()> {
    let file = path.display();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {file}: there is no such folder");
    ensure!(!path.is_dir(), "cannot write {file}: it is a folder");
    ensure!(!is_input(path), "cannot write {file}: it is an input, and is never overwritten");
    Ok(())
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    files::write_atomically(path, contents.as_ref())
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Whether two paths lead to one file, which need not exist.
pub fn is_same(one: &Path, other: &Path) -> bool {
    let full = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    full(one) == full(other)
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
