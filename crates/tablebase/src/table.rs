//! A finished table, and its file. `docs/tablebases.md` gives the format.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use miniz_oxide::{deflate, inflate};

use crate::layout::Layout;
use crate::sweep::{Phase, Work};
use crate::{Error, Result, Value};

const MAGIC: &[u8; 8] = b"HDXTABLE";
/// Rises with any change to the file, to the fingerprint, or to the way that entries are numbered.
const VERSION: u32 = 1;
const BLOCK: usize = 1 << 15;
const COMPRESSION: u8 = 3;
const DAMAGED: &str = "this table is damaged";

/// The blocks stay compressed until they are first read.
pub struct Table {
    pub layout: Layout,
    pub bytes: Vec<u8>,
    blocks: Vec<Block>,
}

struct Block {
    within: Range<usize>,
    codes: OnceLock<Option<Box<[u16]>>>,
}

/// What a file must go on with after its magic and version, to be this table of these rules.
fn identity(layout: &Layout, fingerprint: u64) -> Vec<u8> {
    let men = layout.material.men();
    let mut bytes = [fingerprint, layout.entries as u64].map(u64::to_le_bytes).concat();
    bytes.push(men.len() as u8);
    bytes.extend(men.iter().flat_map(|man| [man.side() as u8, man.kind().0]));
    bytes
}

fn fault(path: &Path, why: &str) -> Error {
    Error::File(path.to_owned(), format!("{why}: build it again"))
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Checks the magic, the version and the checksum.
fn check_seal(bytes: &[u8], path: &Path) -> Result<()> {
    if !bytes.starts_with(MAGIC) {
        return Err(fault(path, "this is not a table"));
    }
    let version = number(bytes, MAGIC.len()).ok_or_else(|| fault(path, DAMAGED))?;
    let end = bytes.len() - 4;
    if version > VERSION {
        Err(Error::LaterFormat(path.to_owned(), version))
    } else if version < VERSION {
        Err(fault(path, &format!("this table has format {version}, not {VERSION}")))
    } else if number(bytes, end) != Some(crc32fast::hash(&bytes[..end])) {
        Err(fault(path, &format!("{DAMAGED}, since its checksum is wrong")))
    } else {
        Ok(())
    }
}

impl Table {
    pub fn encode(
        layout: &Layout,
        fingerprint: u64,
        code: &(dyn Fn(usize) -> u16 + Sync),
        work: &Work,
    ) -> Result<Vec<u8>> {
        let entries = layout.entries as usize;
        let parts =
            work.sweep(Phase::Compressing, entries, BLOCK, &|| Ok(Vec::new()), &|done, block| {
                // The high bytes are nearly all zero, and cost nothing when kept together.
                let plane = |shift| block.clone().map(move |index| (code(index) >> shift) as u8);
                let planes: Vec<u8> = plane(0).chain(plane(8)).collect();
                done.push((block.start, deflate::compress_to_vec(&planes, COMPRESSION)));
                Ok(())
            })?;
        let mut blocks: Vec<(usize, Vec<u8>)> = parts.into_iter().flatten().collect();
        blocks.sort_by_key(|block| block.0);
        let mut bytes =
            [&MAGIC[..], &VERSION.to_le_bytes(), &identity(layout, fingerprint)].concat();
        for (_, block) in blocks {
            bytes.extend((block.len() as u32).to_le_bytes());
            bytes.extend(block);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    pub fn read(layout: Layout, fingerprint: u64, file: File, path: &Path) -> Result<Table> {
        // No sound file is this long, even if nothing in it can be compressed.
        let longest = u64::try_from(3 * layout.entries + 1024).unwrap_or(u64::MAX);
        let mut bytes = Vec::new();
        let read = file.take(longest).read_to_end(&mut bytes);
        read.map_err(|error| Error::File(path.to_owned(), error.to_string()))?;
        bytes.shrink_to_fit();
        Table::decode(layout, fingerprint, bytes, path)
    }

    /// `path` is for messages.
    pub fn decode(layout: Layout, fingerprint: u64, bytes: Vec<u8>, path: &Path) -> Result<Table> {
        check_seal(&bytes, path)?;
        let (end, damaged) = (bytes.len() - 4, || fault(path, DAMAGED));
        let (identity, mut at) = (identity(&layout, fingerprint), MAGIC.len() + 4);
        if !bytes[at..].starts_with(&identity) {
            return Err(fault(path, "this table was built for other rules or other men"));
        }
        at += identity.len();
        let mut blocks = Vec::new();
        for _ in 0..layout.entries.div_ceil(BLOCK as u128) {
            let within = at + 4..at + 4 + number(&bytes, at).ok_or_else(damaged)? as usize;
            at = within.end;
            blocks.push(Block { within, codes: OnceLock::new() });
        }
        if at == end { Ok(Table { layout, bytes, blocks }) } else { Err(damaged()) }
    }

    /// Nothing if its block makes no sense, in spite of the checksum.
    #[inline]
    pub fn code(&self, index: usize) -> Option<u16> {
        let block = &self.blocks[index / BLOCK];
        let codes = block.codes.get_or_init(|| self.expand(block));
        codes.as_ref()?.get(index % BLOCK).copied()
    }

    #[cold]
    fn expand(&self, block: &Block) -> Option<Box<[u16]>> {
        let packed = &self.bytes[block.within.clone()];
        let planes = inflate::decompress_to_vec_with_limit(packed, 2 * BLOCK + 1).ok()?;
        let (low, high) = planes.split_at(planes.len() / 2);
        let codes: Box<[u16]> =
            low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high])).collect();
        codes.iter().all(|&code| code <= Value::Win(Value::MOST_PLIES).code()).then_some(codes)
    }

    /// Gives back the memory of the blocks that have been read.
    pub fn shrink(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.codes = OnceLock::new());
    }

    /// The file appears whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        let draft = path.with_extension(format!("{}.tmp", std::process::id()));
        let saved: io::Result<()> = (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| File::create(&draft))
            .and_then(|mut file| file.write_all(&self.bytes).and_then(|()| file.sync_all()))
            .and_then(|()| fs::rename(&draft, path));
        saved.map_err(|error| {
            _ = fs::remove_file(&draft);
            Error::File(path.to_owned(), error.to_string())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Path, check_seal};

    #[test]
    fn a_later_format_is_not_taken_for_damage() {
        let cause = |bytes: &[u8]| check_seal(bytes, Path::new("t.htb")).unwrap_err().to_string();
        let later = cause(b"HDXTABLE\x02\0\0\0");
        assert_eq!(later, "t.htb: this table has format 2, which needs a later Heterodox");
        assert!(cause(b"HDXTABLE\x01\0\0\0").ends_with("build it again"));
    }
}
