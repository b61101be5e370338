//! FEN: `board[hand] side rights en-passant clock number`, then `name=value` for any further state.

mod attributes;
mod field;
mod owed;
mod placement;
mod rights;
mod tally;

use std::fmt::Write;
use std::ops::Range;

pub use attributes::letters as attribute_letters;
pub(crate) use placement::read_placement;
pub use placement::{rank_widths, symbol};

use field::{Field, fields};

use crate::definition::{Fault, Origin, excerpt};
use crate::mechanisms::COUNTING;
use crate::position::MOST_WAITING;
use crate::spec::Tally;
use crate::{Bits, Board, Cell, Count, Diagram, Mark, Side, Spec, Wide};

const LAST_MOVE_NUMBER: u32 = 1_000_000;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct FenError {
    /// The bytes at fault.
    pub span: Range<usize>,
    pub message: String,
}

impl FenError {
    pub(crate) fn new(span: Range<usize>, message: impl Into<String>) -> FenError {
        FenError { span, message: message.into() }
    }

    pub(crate) fn in_definition(self, origin: Origin) -> Fault {
        Fault::new(origin.within(self.span), self.message)
    }
}

/// Reads a FEN. Every field after the board may be left out, and then no side may castle.
pub fn read(spec: &Spec, text: &str) -> Result<Diagram, FenError> {
    read_state(spec, read_placement(spec, text)?, text, false)
}

/// Completes the start position, whose men are placed. Without a rights field it has every right.
pub(crate) fn read_start(spec: &Spec, text: &str) -> Result<Diagram, FenError> {
    read_state(spec, spec.start.clone(), text, true)
}

fn read_state(
    spec: &Spec,
    mut diagram: Diagram,
    text: &str,
    is_start: bool,
) -> Result<Diagram, FenError> {
    let fields = fields(text)?;
    let (extras, plain): (Vec<Field>, Vec<Field>) =
        fields[1..].iter().partition(|field| field.text.contains('='));
    let (countdowns, plain): (Vec<Field>, Vec<Field>) =
        plain.into_iter().partition(|field| field.text.contains('+'));
    for field in countdowns {
        diagram.tallies = tally::read_countdown(spec, field)?;
    }
    let mut plain = plain.into_iter().peekable();
    if let Some(field) = plain.next() {
        diagram.side = match field.text {
            // Red, in the games that have no White.
            "w" | "W" | "r" | "R" => Side::White,
            "b" | "B" => Side::Black,
            other => {
                return Err(field
                    .error(format!("the side to move is `w` or `b`, not `{}`", excerpt(other))));
            }
        };
    }
    let mut word = || {
        plain
            .next_if(|field| !field.text.starts_with(|c: char| c.is_ascii_digit()))
            .map(Field::with_plain_dash)
    };
    let castlers = match word() {
        Some(field) if !(is_start && spec.shuffled && field.text != "-") => {
            rights::read_castling(spec, &diagram, field)?
        }
        _ => rights::all_rights(spec).when(is_start),
    };
    diagram.unmoved = castlers | rights::implied_unmoved(spec, &diagram);
    if let Some(field) = word() {
        diagram.marks = rights::read_en_passant(spec, &diagram, field)?;
    }
    let has_count = spec.mechanisms.contains(&COUNTING) && plain.len() > 2;
    let mut turns = || plain.next().map_or(Ok(0), |field| field.number(u16::MAX.into()));
    let limit = if has_count { turns()? as u16 } else { 0 };
    match turns()? as u16 {
        turns if limit > 0 => diagram.count = Count { limit, turns },
        turns => diagram.clock = turns,
    }
    diagram.turn =
        turn(plain.next().map_or(Ok(1), |field| field.number(LAST_MOVE_NUMBER))?, diagram.side);
    if let Some(field) = plain.next() {
        return Err(
            field.error(format!("unexpected `{}` after the move number", excerpt(field.text)))
        );
    }
    for field in extras {
        read_extra(spec, &mut diagram, field)?;
    }
    diagram.marks.sort();
    diagram.marks.dedup();
    Ok(diagram)
}

fn turn(move_number: u32, side: Side) -> u32 {
    2 * move_number.saturating_sub(1) + side as u32
}

fn read_extra(spec: &Spec, diagram: &mut Diagram, field: Field) -> Result<(), FenError> {
    let (name, text) = field.text.split_once('=').unwrap_or_default();
    let value = Field { text, at: field.at + name.len() + 1 };
    match name {
        "unmoved" => diagram.unmoved = Wide::of(value.cells(&spec.board)?),
        "turn" => diagram.turn = value.number(2 * LAST_MOVE_NUMBER)?.saturating_sub(1),
        "owed" => diagram.owed = Some(owed::read(spec, value)?),
        "played" => diagram.step = value.number(10_000)? as u16,
        "waiting" => {
            for item in value.split(',') {
                let form = || item.error("expected a cell and a piece, as in `e4:n`");
                let (cell, man) = item.text.split_once(':').ok_or_else(form)?;
                let cell = spec.board.cell_named(cell).ok_or_else(form)?;
                diagram.waiting.push((cell, placement::read_man(spec, item.part(man))?));
            }
            if diagram.waiting.len() > MOST_WAITING {
                return Err(value.error(format!("at most {MOST_WAITING} pieces can wait")));
            }
            diagram.waiting.sort_by_key(|&(cell, _)| cell);
        }
        _ if matches!(spec.tally, Some(Tally::Named(known)) if known == name) => {
            diagram.tallies = tally::read_pair(value, u8::MAX)?;
        }
        _ => {
            let known = spec.marks.iter().copied().find(|&known| known == name);
            let name = known.ok_or_else(|| {
                field.error(format!("this game has no state called `{}`", excerpt(name)))
            })?;
            for item in value.split(',') {
                match item.cells(&spec.board)?[..] {
                    [cell] => diagram.marks.push(Mark { name, cells: [cell; 2] }),
                    [first, second] => diagram.marks.push(Mark { name, cells: [first, second] }),
                    _ => return Err(value.error("expected one or two cells")),
                }
            }
        }
    }
    Ok(())
}

pub fn write(spec: &Spec, diagram: &Diagram) -> String {
    let board = &spec.board;
    let (castling, castlers) = rights::write_castling(spec, diagram);
    let number = diagram.turn / 2 + 1;
    let (mut passed, mut clock) = (rights::write_en_passant(spec, diagram), diagram.clock);
    // A count stands in for the clock, and its limit for an empty en-passant field.
    if let Count { limit: limit @ 1.., turns } = diagram.count {
        passed = if passed == "-" { limit.to_string() } else { format!("{passed} {limit}") };
        clock = turns;
    }
    let mut text = format!(
        "{} {} {castling} {passed} {}{clock} {number}",
        placement::write(spec, diagram),
        ["w", "b"][diagram.side],
        tally::write_countdown(spec, diagram),
    );
    let mut extra =
        |name: &str, value: String| write!(text, " {name}={value}").expect("writing to a string");
    if diagram.turn != turn(number, diagram.side) {
        extra("turn", (diagram.turn + 1).to_string());
    }
    if let (Some(Tally::Named(name)), [white, black]) = (spec.tally, diagram.tallies)
        && diagram.tallies != [0; 2]
    {
        extra(name, format!("{white}+{black}"));
    }
    if let Some(owed) = diagram.owed {
        extra("owed", owed::write(spec, owed));
    } else if diagram.step > 0 {
        extra("played", diagram.step.to_string());
    }
    if !diagram.waiting.is_empty() {
        let item = |&(cell, piece)| format!("{}:{}", board.name(cell), symbol(spec, piece));
        extra("waiting", diagram.waiting.iter().map(item).collect::<Vec<_>>().join(","));
    }
    if diagram.unmoved != castlers | rights::implied_unmoved(spec, diagram) {
        extra("unmoved", names(board, diagram.unmoved.cells()));
    }
    for marks in diagram
        .marks
        .chunk_by(|a, b| a.name == b.name)
        .filter(|marks| marks[0].name != Mark::EN_PASSANT)
    {
        let item = |Mark { cells, .. }: &Mark| {
            names(board, cells[..=usize::from(cells[0] != cells[1])].to_vec())
        };
        let items: Vec<String> = marks.iter().map(item).collect();
        extra(marks[0].name, items.join(","));
    }
    text
}

/// Cell names run together, or `-` for none.
fn names(board: &Board, cells: impl IntoIterator<Item = Cell>) -> String {
    let text: String = cells.into_iter().map(|cell| board.name(cell)).collect();
    if text.is_empty() { "-".to_owned() } else { text }
}
