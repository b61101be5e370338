//! Regions of the board as definitions write them: `last rank`, `ranks 1-2`, `d1-f3, e5`.

use std::ops::RangeInclusive;

use super::{Board, Cell};
use crate::definition::{Fault, Origin, Section, Value, closest, excerpt};
use crate::{Bits, Side, Wide};

const MAX_LENGTH: usize = 5000;

/// A region for each side. Black's mirrors White's unless the definition gives both.
#[derive(Clone, Debug)]
pub struct Zone {
    pub cells: [Wide; 2],
    /// The region as it was written.
    pub text: String,
    pub origin: Origin,
}

impl Zone {
    /// The region as a place in a sentence: "the last rank", "d1-f3 (mirrored for Black)".
    pub fn words(&self, board: &Board) -> String {
        let text = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        if text.contains(" for White") {
            return text;
        }
        let (cell, mut is_mirrored) = (board.shape.cell_noun(), false);
        let (but, text) = match after_all_but(&text) {
            Some(rest) => (format!("any {cell} but "), rest),
            None => (String::new(), &text[..]),
        };
        let place = |item: &str| match item.trim().to_lowercase() {
            item if item == "start" => format!("a starting {cell} of its kind"),
            item if item == "all" => format!("any {cell}"),
            item if item == "none" => format!("no {cell}"),
            item if item == "rank 1" => "the first rank".to_owned(),
            item if item == "edge" || item == "first rank" || item.starts_with("last") => {
                format!("the {item}")
            }
            item => {
                is_mirrored = self.cells[0] != self.cells[1];
                item
            }
        };
        let places = but + &text.split(',').map(place).collect::<Vec<_>>().join(" or ");
        if is_mirrored { places + " (mirrored for Black)" } else { places }
    }

    /// The cells that `text` names for White, outside any definition.
    pub fn cells_named(text: &str, board: &Board) -> Result<Wide, Fault> {
        region(text, Origin::default(), board, Wide::EMPTY, Side::White, false)
    }

    /// `start` holds the cells that the word `start` stands for.
    pub(crate) fn read(value: &Value, board: &Board, start: [Wide; 2]) -> Result<Zone, Fault> {
        if !value.is_table() {
            return Zone::from_text(value.text()?, value.origin, board, start);
        }
        let section = Section::new(value, &["white", "black"])?;
        let mut zone = Zone { cells: [Wide::EMPTY; 2], text: String::new(), origin: value.origin };
        let mut texts = Vec::new();
        for (side, key) in [(Side::White, "white"), (Side::Black, "black")] {
            let part = section.required(key)?;
            zone.cells[side] = region(part.text()?, part.origin, board, start[side], side, false)?;
            texts.push(format!("{} for {side}", part.text()?));
        }
        Ok(Zone { text: texts.join(" and "), ..zone })
    }

    pub(crate) fn from_text(
        text: &str,
        origin: Origin,
        board: &Board,
        start: [Wide; 2],
    ) -> Result<Zone, Fault> {
        let of = |side: Side| region(text, origin, board, start[side], side, true);
        Ok(Zone {
            cells: [of(Side::White)?, of(Side::Black)?],
            text: text.trim().to_owned(),
            origin,
        })
    }
}

fn after_all_but(text: &str) -> Option<&str> {
    let (start, rest) = text.trim_start().split_at_checked("all but ".len())?;
    start.eq_ignore_ascii_case("all but ").then_some(rest)
}

fn region(
    text: &str,
    origin: Origin,
    board: &Board,
    start: Wide,
    side: Side,
    mirror: bool,
) -> Result<Wide, Fault> {
    if text.len() > MAX_LENGTH {
        return Err(Fault::new(origin, format!("a zone may have at most {MAX_LENGTH} characters")));
    }
    let mut cells = Wide::EMPTY;
    let excepted = after_all_but(text);
    let mut offset = excepted.map_or(0, |rest| text.len() - rest.len());
    for item in text[offset..].split(',') {
        let plain = item.to_lowercase().replace('–', "-").replace(" -", "-").replace("- ", "-");
        let words: Vec<&str> = plain.split_whitespace().collect();
        cells |= match words[..] {
            ["start"] => Some(start),
            ["edge"] => Some(Wide::of(board.cells().filter(|&cell| board.is_edge(cell)))),
            [end @ ("first" | "last"), ref depth @ .., "rank" | "ranks"] => {
                let depth = if depth.is_empty() { Some(1) } else { depth.join(" ").parse().ok() };
                let towards = if end == "last" { side } else { !side };
                let depth = depth.filter(|depth| (1..=board.ranks).contains(depth));
                depth.map(|depth| far_end(board, depth, towards))
            }
            _ => named_cells(&words, board).map(|named| {
                Wide::of(
                    named
                        .cells()
                        .map(|cell| if mirror { board.relative(cell, side) } else { cell }),
                )
            }),
        }
        .ok_or_else(|| unknown_zone(item, origin.within(offset..offset + item.len()), board))?;
        offset += item.len() + 1;
    }
    Ok(if excepted.is_some() { Wide::of(board.cells()) & !cells } else { cells })
}

/// The last cells of each file, which on an uneven board lie on different ranks.
fn far_end(board: &Board, depth: usize, side: Side) -> Wide {
    Wide::of((0..board.files).flat_map(|file| {
        let mut column: Vec<Cell> =
            board.column(file).filter(|&cell| !board.holes.has(cell)).collect();
        if side == Side::White {
            column.reverse();
        }
        column.into_iter().take(depth)
    }))
}

fn named_cells(words: &[&str], board: &Board) -> Option<Wide> {
    let block = |files: RangeInclusive<usize>, ranks: RangeInclusive<usize>| {
        let inside =
            |cell: &Cell| files.contains(&board.file(*cell)) && ranks.contains(&board.rank(*cell));
        Wide::of(board.cells().filter(inside))
    };
    let rank =
        |text: &str| text.parse::<usize>().ok()?.checked_sub(1).filter(|&rank| rank < board.ranks);
    let file = |text: &str| board.file_of_letter(text.parse().ok()?);
    match words {
        [] => None,
        ["none"] => Some(Wide::EMPTY),
        ["all"] => Some(Wide::of(board.cells())),
        ["rank" | "ranks", ranks] => Some(block(0..=board.files, span(ranks, rank)?)),
        ["file" | "files", files] => Some(block(span(files, file)?, 0..=board.ranks)),
        _ => words.iter().try_fold(Wide::EMPTY, |cells, corners| {
            let files = span(corners, |name| Some(board.file(board.cell_named(name)?)))?;
            let ranks = span(corners, |name| Some(board.rank(board.cell_named(name)?)))?;
            Some(cells | block(files, ranks))
        }),
    }
}

fn span(text: &str, read: impl Fn(&str) -> Option<usize>) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = (read(first)?, read(last)?);
    Some(first.min(last)..=first.max(last))
}

fn unknown_zone(item: &str, origin: Origin, board: &Board) -> Fault {
    let size = format!("{}x{}", board.files, board.ranks);
    let fault = Fault::new(
        origin,
        format!("`{}` is not a zone of this {size} board", excerpt(item.trim())),
    );
    match closest(item.trim(), ["first rank", "last rank", "start", "edge", "all"]).filter(|_| !item.contains(char::is_numeric)) {
        Some(word) => fault.help(format!("did you mean `{word}`?")),
        None => fault.help(
            "a zone is a list such as `rank 2, ranks 1-3, last rank, last 3 ranks, files a-c, e4, d1-f3, start`",
        ),
    }
}
