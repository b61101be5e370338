//! An empty board with one piece type, as a definition like any other.

use heterodox_catalog::Catalog;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_formats::{Diagnostic, Place};
use heterodox_rules::board::Shape;
use heterodox_rules::{Bits, Board, Cell, betza};

const MOST_FILES: usize = 26;

/// The board that `board` names, by its size or by a game, with a piece that moves as `betza`.
pub fn ground(catalog: &Catalog, board: &str, betza: &str) -> Result<Definition, Diagnostic> {
    let plan = match measurements(board) {
        Some((shape, first, second)) => Plan::measured(shape, first, second)?,
        None => Plan::of(&catalog.load(board, &Choices::default())?.game.spec().board),
    };
    let terms = betza::parse(betza, plan.shape).map_err(|error| {
        Diagnostic::error(error.message)
            .at(Place::new("PIECE", betza, error.span))
            .help(error.help.unwrap_or("the piece is in Betza notation, such as N for the knight"))
    })?;
    if let Some(term) = terms.iter().find(|term| term.first_only) {
        let message = format!("a tour cannot use `{}`, which is only a first move", term.text);
        return Err(Diagnostic::error(message));
    }
    let text = format!(
        "format = 1\nname = 'Tour'\nboard = {{ shape = '{:?}', files = '{}' }}\nstart = '{}'\n\
         pieces.X = {{ name = 'Tourist', moves = '{}' }}\n",
        plan.shape,
        plan.letters,
        plan.ranks.join("/"),
        betza.replace(char::is_whitespace, " "),
    );
    catalog.load_text("tour", &text, &Choices::default())
}

/// Reads `5x5`, or the same with a shape before or after it, as in `4x6-cylinder`.
fn measurements(text: &str) -> Option<(Shape, usize, usize)> {
    let text = text.to_lowercase().replace('×', "x").replace([' ', '-', '_', ':'], "");
    let shapes = [
        ("", Shape::Rectangle),
        ("cylinder", Shape::Cylinder),
        ("ring", Shape::Ring),
        ("torus", Shape::Torus),
    ];
    shapes.into_iter().find_map(|(word, shape)| {
        let size = text.strip_prefix(word).or(text.strip_suffix(word))?;
        let (first, second) = size.split_once('x')?;
        Some((shape, first.parse().ok()?, second.parse().ok()?))
    })
}

struct Plan {
    shape: Shape,
    letters: String,
    /// As in a FEN.
    ranks: Vec<String>,
}

impl Plan {
    /// The way round a cylinder or a ring is the second number, as writers on tours have it.
    fn measured(shape: Shape, first: usize, second: usize) -> Result<Plan, Diagnostic> {
        let (files, ranks) = match shape {
            Shape::Ring if second % 2 == 1 => {
                let help = format!("{first}x{second}-cylinder has the same cells and steps");
                return Err(Diagnostic::error("a ring's length must be even").help(help));
            }
            Shape::Ring => (first.saturating_mul(2), second / 2),
            Shape::Cylinder => (second, first),
            _ => (first, second),
        };
        if files > MOST_FILES || !(1..=Cell::LIMIT).contains(&files.saturating_mul(ranks)) {
            let help =
                format!("a board has 1 to {} cells, and at most {MOST_FILES} files", Cell::LIMIT);
            return Err(Diagnostic::error(format!("no board is {first}x{second}")).help(help));
        }
        let letters = ('a'..='z').take(files).collect();
        Ok(Plan { shape, letters, ranks: vec![files.to_string(); ranks] })
    }

    fn of(board: &Board) -> Plan {
        let rank = |rank| {
            let holes: Vec<bool> = board.row(rank).map(|cell| board.holes.has(cell)).collect();
            let run =
                |run: &[bool]| if run[0] { "*".repeat(run.len()) } else { run.len().to_string() };
            holes.chunk_by(PartialEq::eq).map(run).collect()
        };
        Plan {
            shape: board.shape,
            letters: (0..board.files).map(|file| board.letter(file)).collect(),
            ranks: (0..board.ranks).rev().map(rank).collect(),
        }
    }
}
