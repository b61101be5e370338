//! The board's shape, which a definition names, and its size, which the start position shows.

use crate::board::Shape;
use crate::definition::{Fault, Section, Value};
use crate::{Board, Cell, fen};

const SHAPES: [(&str, Shape); 5] = [
    ("rectangle", Shape::Rectangle),
    ("cylinder", Shape::Cylinder),
    ("torus", Shape::Torus),
    ("ring", Shape::Ring),
    ("hexagon", Shape::Hexagon),
];
const MAX_FILES: usize = 26;

pub(super) fn read_board(value: Option<&Value>, start: &Value) -> Result<Board, Fault> {
    let (shape, letters) = match value {
        None => (Shape::Rectangle, None),
        Some(value) if value.is_table() => {
            let section = Section::new(value, &["shape", "files"])?;
            (section.keyword("shape", &SHAPES)?, section.enabled("files"))
        }
        Some(value) => (value.keyword(&SHAPES)?, None),
    };
    let widths =
        fen::rank_widths(start.text()?).map_err(|error| error.in_definition(start.origin))?;
    let ranks = widths.len();
    // The commonest width is the board's, so that a slip is reported on the rank that has it.
    let votes = |width: usize| widths.iter().filter(|&&other| other == width).count();
    let files = match shape {
        Shape::Hexagon => ranks,
        _ => widths.iter().copied().max_by_key(|&width| votes(width)).unwrap_or(0),
    };
    let cells =
        if shape == Shape::Hexagon { (3 * ranks * ranks).div_ceil(4) } else { files * ranks };
    if cells > Cell::LIMIT || files > MAX_FILES {
        let fault =
            start.fault(format!("this {files}x{ranks} board of {cells} cells is too large"));
        return Err(
            fault.help(format!("the limits are {} cells and {MAX_FILES} files", Cell::LIMIT))
        );
    }
    match shape {
        _ if cells == 0 => Err(start.fault("the start position has no cells")),
        Shape::Ring if files % 2 != 0 => Err(start.fault("a ring needs an even number of files")),
        Shape::Hexagon if ranks % 2 == 0 => {
            Err(start.fault("a hexagon needs an odd number of ranks"))
        }
        _ => Ok(Board::new(shape, read_letters(letters, files)?, ranks)),
    }
}

fn read_letters(value: Option<&Value>, files: usize) -> Result<Vec<char>, Fault> {
    let Some(value) = value else { return Ok(('a'..='z').take(files).collect()) };
    let letters: Vec<char> = value.text()?.to_lowercase().chars().collect();
    let fresh = |(index, letter): (usize, &char)| {
        letter.is_ascii_lowercase() && !letters[..index].contains(letter)
    };
    if letters.len() == files && letters.iter().enumerate().all(fresh) {
        Ok(letters)
    } else {
        Err(value.fault(format!("expected {files} different letters, one for each file")))
    }
}
