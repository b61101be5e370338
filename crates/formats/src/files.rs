//! Reading text files as people really save them, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::Diagnostic;

/// Reads a text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String, Diagnostic> {
    let failure =
        |cause: String| Diagnostic::error(format!("cannot read {}: {cause}", path.display()));
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| failure(error.to_string()))? > limit {
        return Err(failure(format!("it is over the limit of {} KB", limit / 1024)));
    }
    decode(&bytes).ok_or_else(|| failure("it is not a text file".to_owned()))
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Windows-1252, and makes every line end a `\n`.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let unmarked: &'static Encoding =
        if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let text = unmarked.decode(bytes).0;
    (!text.contains('\0')).then(|| with_plain_line_ends(text.trim_end_matches('\u{1a}')))
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old contents or the new.
///
/// The file keeps its permissions, and a symbolic link to it stays a link.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        Ok(old) if old.is_file() => Some(old.permissions()),
        // A device or a pipe has no contents to lose, and must stay what it is.
        Ok(_) => return fs::write(path, contents),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // Links in a circle have been refused above.
    if let Ok(target) = fs::read_link(path) {
        return write_atomically(&path.with_file_name(target), contents);
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any new file would be, so that it gets the usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let utf16: Vec<u8> = "\u{feff}é’\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["é’\n".as_bytes(), "\u{feff}é’\r\n".as_bytes(), b"\xe9\x92\r", &utf16] {
            assert_eq!(decode(bytes).as_deref(), Some("é’\n"));
        }
        assert_eq!(decode(b"\x7fELF\0\0"), None);
    }

    #[cfg(unix)]
    #[test]
    fn a_file_is_written_through_a_link_and_keeps_its_permissions() {
        use std::fs;
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [file, link, circle] = ["file", "link", "circle"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        super::write_atomically(&link, b"old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        super::write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);

        symlink("circle", &circle).unwrap();
        assert!(super::write_atomically(&circle, b"new").is_err());
    }
}
