//! The start position, as Fairy-Stockfish reads `startFen`.

use std::collections::BTreeMap;

use heterodox_rules::definition::Fault;

use super::options::Options;
use super::region::Square;
use super::types::Type;
use super::values::Mapped;

/// A piece of the array: its side, the type of its letter, and whether a `+` stands before that.
#[derive(Clone, Copy)]
pub struct Placed {
    pub side: usize,
    pub kind: Type,
    pub is_promoted: bool,
}

#[derive(Default)]
pub struct Array {
    pub men: BTreeMap<Square, Placed>,
    pub held: Vec<Placed>,
    /// The board and the hands in our FEN.
    pub board: String,
    pub hands: String,
    pub black_moves_first: bool,
    pub rights: String,
    /// The checks that each side needs.
    pub checks: Option<[u32; 2]>,
}

impl Array {
    pub fn read(options: &Options, notices: &mut Vec<Fault>) -> Result<Array, Fault> {
        let (size, origin) = (options.size(), options.origin("startFen"));
        let misfit = |what: String| {
            let message = format!(
                "the start position has {what}, on a board of {}x{}",
                size.files, size.ranks
            );
            Fault::new(origin, message).help("`startFen`, `maxFile` and `maxRank` must agree")
        };
        let mut fields = options.text("startFen").split_whitespace();
        let placement = fields.next().unwrap_or_default();
        let (board, mut hands) = placement.split_once('[').unwrap_or((placement, ""));
        let mut rows: Vec<&str> = board.split('/').collect();
        if rows.len() == size.ranks + 1 && !rows[size.ranks].contains(|c: char| c.is_ascii_digit())
        {
            hands = rows.remove(size.ranks);
        }
        if rows.len() > size.ranks {
            return Err(misfit(format!("{} ranks", rows.len())));
        } else if rows.len() < size.ranks {
            notices.push(misfit(format!("only {} ranks", rows.len())));
        }
        let (mut array, mut texts) = (Array::default(), Vec::new());
        for rank in (0..size.ranks).rev() {
            let row = rows.get(size.ranks - 1 - rank);
            let mut cells = array.read_row(row.unwrap_or(&""), rank, options)?;
            let width = format!("{} cells on rank {}", cells.len(), rank + 1);
            if cells.len() > size.files {
                return Err(misfit(width));
            } else if cells.len() < size.files && row.is_some() {
                notices.push(misfit(format!("only {width}")));
            }
            cells.resize(size.files, String::new());
            let runs = cells.chunk_by(|a, b| a.is_empty() && b.is_empty());
            texts.push(
                runs.map(
                    |run| if run[0].is_empty() { run.len().to_string() } else { run.concat() },
                )
                .collect::<String>(),
            );
        }
        array.board = texts.join("/");
        for letter in hands.chars().filter(|letter| !"]-".contains(*letter)) {
            let (placed, symbol) = piece(options, letter, false)?;
            array.held.push(placed);
            array.hands += &symbol;
        }
        array.black_moves_first = fields.next().is_some_and(|side| side.eq_ignore_ascii_case("b"));
        let fields: Vec<&str> = fields.collect();
        let rights = fields.first().filter(|field| field.chars().all(|c| c.is_ascii_alphabetic()));
        array.rights.extend(rights.copied());
        array.checks = fields.iter().find_map(|field| checks(field));
        Ok(array)
    }

    /// The text of each cell of a rank. An empty cell has none.
    fn read_row(
        &mut self,
        row: &str,
        rank: usize,
        options: &Options,
    ) -> Result<Vec<String>, Fault> {
        let (mut cells, mut letters) = (Vec::<String>::new(), row.chars().peekable());
        while let Some(letter) = letters.next() {
            if let Some(digit) = letter.to_digit(10) {
                let ones = letters.next_if(char::is_ascii_digit).and_then(|next| next.to_digit(10));
                let run = ones.map_or(digit, |ones| 10 * digit + ones);
                cells.resize(cells.len() + run as usize, String::new());
            } else if letter == '*' {
                cells.push(letter.to_string());
            } else {
                let is_promoted = letter == '+';
                let letter = if is_promoted { letters.next().unwrap_or(letter) } else { letter };
                let (placed, mut symbol) = piece(options, letter, is_promoted)?;
                symbol.extend(letters.next_if_eq(&'~').filter(|_| options.flag("capturesToHand")));
                self.men.insert((cells.len(), rank), placed);
                cells.push(symbol);
            }
        }
        Ok(cells)
    }
}

/// The piece that a letter of a FEN is, and its symbol here.
fn piece(options: &Options, letter: char, is_promoted: bool) -> Result<(Placed, String), Fault> {
    let has_own = |&(_, own): &(&Type, &char)| own.eq_ignore_ascii_case(&letter);
    let has_other = |&(&kind, _): &(&Type, &char)| matches!(options.mapped("otherLetters", kind), Some(Mapped::Letter(other)) if other.eq_ignore_ascii_case(&letter));
    let fault = |message: String| Fault::new(options.origin("startFen"), message);
    let found =
        options.letters.iter().find(has_own).or_else(|| options.letters.iter().find(has_other));
    let (&kind, own) = found.ok_or_else(|| {
        fault(format!(
            "the start position has `{}`, which is no piece's letter",
            letter.escape_debug()
        ))
        .help("add the piece, as in `archbishop = a`, or give a `startFen` without it")
    })?;
    if is_promoted && options.mapped("promotedPieceType", kind).is_none() {
        return Err(fault(format!(
            "the start position has `+{letter}`, and `promotedPieceType` has no such piece"
        )));
    }
    let side = usize::from(letter.is_lowercase());
    let own = if side == 0 { *own } else { own.to_ascii_lowercase() };
    Ok((Placed { side, kind, is_promoted }, format!("{}{own}", if is_promoted { "+" } else { "" })))
}

/// `3+3` is the checks that are needed, and `+0+0` those that have been given, out of three.
fn checks(field: &str) -> Option<[u32; 2]> {
    let (white, black) = field.strip_prefix('+').unwrap_or(field).split_once('+')?;
    let counts: [u32; 2] = [white.parse().ok()?, black.parse().ok()?];
    Some(if field.starts_with('+') {
        counts.map(|given| 3_u32.saturating_sub(given))
    } else {
        counts
    })
}
