//! Why learning cannot go on.

use std::io;
use std::path::PathBuf;

use crate::corpus::FORMAT;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action} {}: {cause}", path.display())]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{}:{line}: {cause}", path.display())]
    Line { path: PathBuf, line: usize, cause: String },
    #[error("{} has format {format}, and this version of Heterodox reads only {FORMAT}", path.display())]
    Newer { path: PathBuf, format: u32 },
    #[error("there is nothing to learn, as random moves end every game at once")]
    NoOpening,
    #[error("there is no data folder to keep weights in; set HETERODOX_HOME")]
    NoFolder,
}

impl Error {
    pub(crate) fn on(action: &'static str, path: &std::path::Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::File { action, path: path.to_owned(), cause }
    }
}
