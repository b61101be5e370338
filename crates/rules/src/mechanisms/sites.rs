//! Where a piece is reborn: the settings that `rebirth` and `captor_rebirth` share.

use super::homes::Homes;
use crate::board::{Shape, Vector};
use crate::definition::{Fault, Section};
use crate::{Board, Cell, Diagram, Piece, Side, Spec};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    Array,
    File,
    Origin,
    Vacated,
    Symmetric,
    Antipodal,
    Onward,
    /// The mover chooses.
    Any,
}

const HOMES: [(&str, Home); 8] = [
    ("array", Home::Array),
    ("file", Home::File),
    ("origin", Home::Origin),
    ("vacated", Home::Vacated),
    ("symmetric", Home::Symmetric),
    ("antipodal", Home::Antipodal),
    ("onward", Home::Onward),
    ("any", Home::Any),
];

pub(super) struct Sites {
    pub home: Home,
    /// Homes are the other side's, and an onward step is taken backwards.
    mirror: bool,
    /// The cell found is exchanged for its image through the centre.
    opposite: bool,
    homes: Homes,
}

/// What the cell of a rebirth can depend on.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    /// The piece whose home counts, and the side that it counts for.
    pub piece: Piece,
    pub owner: Side,
    /// The cell of the capture.
    pub on: Cell,
    /// The ends of the move.
    pub from: Cell,
    pub to: Cell,
    /// Those of a second piece's move, as in castling.
    pub partner: Option<(Cell, Cell)>,
}

impl Occasion {
    /// For a home that does not depend on the move.
    pub(super) fn at_rest(piece: Piece, owner: Side, on: Cell) -> Occasion {
        Occasion { piece, owner, on, from: on, to: on, partner: None }
    }

    fn step(&self, board: &Board) -> Vector {
        let step = |(from, to)| board.point(to) + -board.point(from);
        self.partner.into_iter().fold(step((self.from, self.to)), |sum, ends| sum + step(ends))
    }
}

/// Every board is the same when turned upside down, and its cells are numbered in order.
fn through_centre(board: &Board, cell: Cell) -> Cell {
    Cell((board.size() - 1 - cell.index()) as u8)
}

impl Sites {
    pub(super) fn read(section: Section, spec: &Spec) -> Result<Sites, Fault> {
        let home = section.keyword("home", &HOMES)?;
        let objection = match home {
            Home::Antipodal if spec.board.shape == Shape::Hexagon => {
                Some("a hexagonal board has no antipodes")
            }
            Home::Origin if spec.hands => Some("a piece that is dropped has no origin"),
            _ => None,
        };
        if let Some(objection) = objection {
            return Err(section.required("home")?.fault(objection));
        }
        let (mirror, opposite) = (section.flag("mirror", false)?, section.flag("opposite", false)?);
        Ok(Sites { home, mirror, opposite, homes: Homes::new(spec) })
    }

    /// Whether the type, the side and the cell of capture settle the matter.
    pub(super) fn is_fixed(&self) -> bool {
        matches!(self.home, Home::Array | Home::File | Home::Symmetric | Home::Antipodal)
    }

    /// The cell, empty or not. There is none off the board, or where the mover chooses.
    #[inline]
    pub(super) fn cell(&self, board: &Board, occasion: &Occasion) -> Option<Cell> {
        let Occasion { piece, owner, on, from, .. } = *occasion;
        let side = if self.mirror { !owner } else { owner };
        let cell = match self.home {
            Home::Array => self.homes.of(side, piece.kind(), on)?,
            Home::File => {
                let home = board.relative(self.homes.of(side, piece.kind(), on)?, side);
                board.relative(board.at(board.file(on), board.rank(home))?, side)
            }
            Home::Origin => piece.origin()?,
            Home::Vacated => from,
            Home::Symmetric => through_centre(board, on),
            Home::Antipodal => {
                let across = |place: usize, size: usize| (place + size / 2) % size;
                board
                    .at(across(board.file(on), board.files), across(board.rank(on), board.ranks))?
            }
            Home::Onward => {
                let step = occasion.step(board);
                board.step(on, if self.mirror { -step } else { step }, false)?
            }
            Home::Any => return None,
        };
        Some(if self.opposite { through_centre(board, cell) } else { cell })
    }

    pub(super) fn attributes(&self) -> u32 {
        if self.home == Home::Origin { Piece::HAS_ORIGIN } else { 0 }
    }

    /// A piece whose origin is not given starts where it stands.
    pub(super) fn complete(&self, diagram: &mut Diagram) {
        for (index, piece) in diagram.men.iter_mut().enumerate() {
            if self.home == Home::Origin && piece.is_man() && piece.origin().is_none() {
                *piece = piece.with_origin(Some(Cell(index as u8)));
            }
        }
    }

    /// Where the rebirth is, as the end of a sentence and perhaps further ones.
    /// `whose` is "its" or "the captor's", and `move_` the move that an onward step repeats.
    pub(super) fn words(&self, whose: &str, move_: &str) -> String {
        let kin = format!("{}{whose} type", if self.mirror { "an enemy piece of " } else { "" });
        let stranger = "A type that is not in the array is reborn at the far end of the file";
        let place = match self.home {
            Home::Array => format!(
                "on a cell where {kin} starts. A pawn takes the cell on the file of the capture, \
                 and another piece the nearest of the same colour. {stranger}"
            ),
            Home::File => {
                format!("on the file of the capture, on the rank where {kin} starts. {stranger}")
            }
            Home::Origin => format!("on {whose} own cell in the position that play started from"),
            Home::Vacated => "on the cell that the moving piece has left".to_owned(),
            Home::Symmetric => {
                "on the cell opposite that of the capture, through the centre".to_owned()
            }
            Home::Antipodal => {
                "half the board's width and half its height from the cell of the capture".to_owned()
            }
            Home::Onward => format!(
                "as far from the cell of the capture as {move_} is long, in the {} direction",
                if self.mirror { "opposite" } else { "same" }
            ),
            Home::Any => "on any empty cell that the mover chooses".to_owned(),
        };
        let turned = " That cell is then exchanged for the one opposite, through the centre.";
        format!("{place}.{}", if self.opposite { turned } else { "" })
    }
}
