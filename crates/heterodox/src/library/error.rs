use std::fmt;

/// Why a request was refused. It displays as one line, with the file and line where there are any.
///
/// ```
/// use heterodox::{ErrorKind, Rules};
///
/// let error = Rules::load("capablanka").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Definition);
/// assert!(error.to_string().contains("did you mean"));
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An unknown game, a mistake in its definition, or a bad option.
    Definition,
    /// A FEN that cannot be read or played from.
    Position,
    /// A move that is unreadable, ambiguous or illegal.
    Move,
    /// A stipulation that cannot be read, or a problem that cannot be searched.
    Problem,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Error {
        Error { kind, message: cause.to_string() }
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
