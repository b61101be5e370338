//! Files of self-play games, and the games that a run learns from.
//!
//! A file has a heading and then a game to a line. Lines are only ever added, so a kill can tear the last alone.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use heterodox_formats::files::write_atomically;
use heterodox_rules::Game;
use heterodox_rules::definition::Digest;
use heterodox_weights::Identity;

use crate::Error;
use crate::record::Record;

const TITLE: &str = "heterodox self-play";
pub const FORMAT: u32 = 1;
const LONGEST_LINE: u64 = 1 << 20;
/// The moves that are kept in memory, which take about 16 bytes each.
const MOST_MOVES: usize = 60_000_000;
/// The oldest games were judged by the worst weights, so only this share is fitted.
const RECENT: f64 = 0.75;

/// A file to which games are added.
pub struct Journal {
    path: PathBuf,
    file: File,
}

/// The rules and the array, which with a game's options may not be the only one.
fn heading(start: &Game) -> String {
    format!("{TITLE} {FORMAT} {} {}\n", Identity::of(start).short(), start.fen())
}

impl Journal {
    /// Opens a file or begins one. A file for another game is refused.
    pub fn open(path: &Path, start: &Game) -> Result<Journal, Error> {
        let failed = Error::on("write", path);
        if path.exists() {
            let whole = each_line(path, start, |_, _| Ok(true))?;
            File::options()
                .write(true)
                .open(path)
                .and_then(|it| it.set_len(whole))
                .map_err(&failed)?;
        } else {
            path.parent().map(fs::create_dir_all).transpose().map_err(&failed)?;
            write_atomically(path, heading(start).as_bytes()).map_err(&failed)?;
        }
        let file = File::options().append(true).open(path).map_err(failed)?;
        Ok(Journal { path: path.to_owned(), file })
    }

    pub fn add(&mut self, line: &str) -> Result<(), Error> {
        self.file.write_all(line.as_bytes()).map_err(Error::on("write", &self.path))
    }

    pub fn size(&self) -> u64 {
        self.file.metadata().map_or(0, |it| it.len())
    }
}

/// Shows `visit` each whole line after the heading, with its number, for as long as it asks for more.
/// Returns the bytes that have been read.
fn each_line(
    path: &Path,
    start: &Game,
    mut visit: impl FnMut(usize, &str) -> Result<bool, Error>,
) -> Result<u64, Error> {
    let mut reader = BufReader::new(File::open(path).map_err(Error::on("read", path))?);
    let (mut bytes, mut whole) = (Vec::new(), 0);
    for line in 1.. {
        let refuse =
            |cause: &str| Error::Line { path: path.to_owned(), line, cause: cause.to_owned() };
        bytes.clear();
        let length = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        let length = length.map_err(Error::on("read", path))? as u64;
        let text = String::from_utf8_lossy(&bytes);
        if line == 1 {
            check_heading(path, text.trim_start_matches('\u{feff}'), start)?;
        } else if length == LONGEST_LINE {
            return Err(refuse("the line is longer than any game"));
        } else if !text.ends_with('\n') || !(text.trim().is_empty() || visit(line, &text)?) {
            break;
        }
        whole += length;
    }
    Ok(whole)
}

fn check_heading(path: &Path, text: &str, start: &Game) -> Result<(), Error> {
    let refuse = |cause: &str| Err(Error::Line { path: path.into(), line: 1, cause: cause.into() });
    let format = text
        .strip_prefix(TITLE)
        .and_then(|rest| rest.split_whitespace().next()?.parse::<u32>().ok());
    match format {
        None => refuse("this is not a file of self-play games"),
        Some(format) if format > FORMAT => Err(Error::Newer { path: path.into(), format }),
        _ if text.trim_end() != heading(start).trim_end() => {
            refuse("its games were played under other rules, or from another array")
        }
        _ => Ok(()),
    }
}

#[derive(Default)]
pub struct Corpus {
    records: VecDeque<Record>,
    moves: usize,
    /// Digests of the lines, so that a game that is given twice counts once.
    seen: HashSet<u64>,
    /// The lessons of all games so far, those that have been let go included.
    pub positions: u64,
}

impl Corpus {
    /// Returns whether the game is new.
    pub fn add(&mut self, record: Record, line: &str) -> bool {
        let is_new = self.seen.insert(Digest::of_text(line.trim_end()).0);
        if is_new && !record.lessons.is_empty() {
            self.positions += record.lessons.len() as u64;
            self.moves += record.moves.len() + 8;
            self.records.push_back(record);
            while self.moves > MOST_MOVES {
                self.moves -= self.records.pop_front().map_or(0, |oldest| oldest.moves.len() + 8);
            }
        }
        is_new
    }

    /// Adds a file's games, and shows `on_new` the line of each that is new, for as long as it asks for more.
    pub fn read(
        &mut self,
        path: &Path,
        start: &Game,
        mut on_new: impl FnMut(&str) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let visit = |line: usize, text: &str| {
            let record = Record::read(start, text);
            let record =
                record.map_err(|cause| Error::Line { path: path.to_owned(), line, cause })?;
            if self.add(record, text) { on_new(text) } else { Ok(true) }
        };
        each_line(path, start, visit).map(drop)
    }

    /// The games to fit: the latest, and at least `newest` positions' worth.
    pub fn recent(&mut self, newest: u64) -> &[Record] {
        let (records, mut wanted) = (
            self.records.make_contiguous(),
            newest.max((self.positions as f64 * RECENT) as u64) as i64,
        );
        let is_wanted = |record: &&Record| {
            wanted -= record.lessons.len() as i64;
            wanted + record.lessons.len() as i64 > 0
        };
        let count = records.iter().rev().take_while(is_wanted).count();
        &records[records.len() - count..]
    }
}
