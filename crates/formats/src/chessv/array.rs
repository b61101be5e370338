//! The start position: `$array`, or the base game's under new letters.

use heterodox_rules::definition::Fault;
use heterodox_rules::{Diagram, Side, Spec};

use super::roster::Roster;
use super::syntax::Word;

/// In characters.
const LONGEST: usize = 2000;

/// From the first rank, each cell's owner and place in the roster.
pub struct Array(pub Vec<Vec<Option<(Side, usize)>>>);

impl Array {
    pub fn read(word: &Word, roster: &Roster, files: usize, ranks: usize) -> Result<Array, Fault> {
        if word.text.chars().count() > LONGEST {
            return Err(word.fault(format!("an array may have at most {LONGEST} characters")));
        }
        let found = word.text.split('/').count();
        if found != ranks {
            let message = format!("the board has {ranks} ranks, but this array has {found}");
            return Err(word.fault(message));
        }
        let (mut rows, mut start) = (Vec::new(), 0);
        for (text, rank) in word.text.split('/').zip((1..=ranks).rev()) {
            let whole =
                Word { text: text.to_owned(), origin: word.part(start..start + text.len()) };
            let row = read_rank(&whole, roster)?;
            if row.len() != files {
                let message =
                    format!("rank {rank} has {} squares, but should have {files}", row.len());
                return Err(whole.fault(message));
            }
            rows.insert(0, row);
            start += text.len() + 1;
        }
        Ok(Array(rows))
    }

    /// A position of the base game.
    pub fn of(diagram: &Diagram, spec: &Spec) -> Array {
        let man = |cell| {
            let piece = diagram.piece_on(cell);
            Some((piece.side()?, piece.kind().index()))
        };
        Array((0..spec.board.ranks).map(|rank| spec.board.row(rank).map(man).collect()).collect())
    }

    pub fn men(&self) -> impl Iterator<Item = (Side, usize)> {
        self.0.iter().flatten().flatten().copied()
    }

    /// The ranks from the top. `other` writes a cell that is not simply empty.
    pub fn write(
        &self,
        other: impl Fn(usize, usize, Option<(Side, usize)>) -> Option<String>,
    ) -> String {
        let rank = |(rank, row): (usize, &Vec<Option<(Side, usize)>>)| {
            let cells: Vec<_> =
                row.iter().enumerate().map(|(file, &man)| other(file, rank, man)).collect();
            let run =
                |run: &[Option<String>]| run[0].clone().unwrap_or_else(|| run.len().to_string());
            cells.chunk_by(|a, b| a.is_none() && b.is_none()).map(run).collect::<String>()
        };
        self.0.iter().enumerate().rev().map(rank).collect::<Vec<_>>().join("/")
    }

    /// The first field of a FEN.
    pub fn to_fen(&self, roster: &Roster, base: &Spec) -> String {
        self.write(|file, rank, man| {
            let Some((side, index)) = man else {
                let is_hole = |cell| heterodox_rules::Bits::has(base.board.holes, cell);
                return base.board.at(file, rank).is_some_and(is_hole).then(|| "*".to_owned());
            };
            let symbol = cased(&roster.men[index].symbols[side], side);
            Some(if symbol.trim_start_matches('+').len() > 1 {
                format!("({symbol})")
            } else {
                symbol
            })
        })
    }
}

pub fn cased(symbol: &str, side: Side) -> String {
    if side == Side::White { symbol.to_uppercase() } else { symbol.to_lowercase() }
}

/// A letter that is a whole symbol is never the start of a longer one, unless it follows `_`.
fn read_rank(word: &Word, roster: &Roster) -> Result<Vec<Option<(Side, usize)>>, Fault> {
    let (mut row, mut rest) = (Vec::new(), word.text.trim_start());
    while let Some(first) = rest.chars().next() {
        let at = word.text.len() - rest.len();
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 {
            let number =
                Word { text: rest[..digits].to_owned(), origin: word.part(at..at + digits) };
            row.resize(row.len() + number.number(1, 99)? as usize, None);
            rest = rest[digits..].trim_start();
            continue;
        }
        let (letters, lengths) = rest.strip_prefix('_').map_or((rest, 1..=2), |rest| (rest, 2..=2));
        let side = if letters.starts_with(char::is_lowercase) { Side::Black } else { Side::White };
        let alphabet = roster.alphabet(side);
        let found = lengths.into_iter().find_map(|length| {
            let symbol = letters.get(..length)?;
            let known = alphabet.iter().find(|(known, _)| known.eq_ignore_ascii_case(symbol))?;
            Some((known.1, &letters[length..]))
        });
        let Some((index, after)) = found else {
            let shown: String = rest.chars().take(if first == '_' { 3 } else { 1 }).collect();
            let message = format!("no piece has the letter `{}`", shown.escape_debug());
            let known = alphabet.iter().map(|&(letter, index)| {
                let sign = if roster.men[index].is_underscored { "_" } else { "" };
                format!("{sign}{letter} {}", roster.men[index].name())
            });
            let help = format!("this game has {}", known.collect::<Vec<_>>().join(", "));
            return Err(Fault::new(word.part(at..at + shown.len()), message).help(help));
        };
        row.push(Some((side, index)));
        rest = after.trim_start();
    }
    Ok(row)
}
