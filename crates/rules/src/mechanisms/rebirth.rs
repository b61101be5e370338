//! A captured piece returns at once to its home cell, if that is empty.

use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Cell, Change, Move, PieceType, Position, Rules, Side, Spec};

struct Rebirth {
    /// The home is that of the same type of the other side.
    mirror: bool,
    /// By side, type and the cell of capture.
    homes: [Vec<ByCell<Option<Cell>>>; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { claims: &[claim::CAPTURED], ..Registration::new("rebirth", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &rules.spec;
    let mirror =
        Section::new(value, &["home"])?.keyword("home", &[("own", false), ("mirror", true)])?;
    let homes = |side| spec.types().map(|kind| homes(spec, side, kind)).collect();
    Ok(Box::new(Rebirth { mirror, homes: Side::BOTH.map(homes) }))
}

fn homes(spec: &Spec, side: Side, kind: PieceType) -> ByCell<Option<Cell>> {
    let (board, piece, starts) = (&spec.board, spec.piece(kind), spec.start_cells(kind, side));
    ByCell::new(board.cells().filter(|_| !piece.royal), |cell| {
        let off_file = |home: Cell| board.file(home).abs_diff(board.file(cell));
        let off_colour = |home: Cell| !piece.pawn && board.colour(home) != board.colour(cell);
        let mut file = board.column(board.file(cell)).filter(|&cell| !board.holes.has(cell));
        let far_end = if side == Side::White { file.next_back() } else { file.next() };
        starts.cells().min_by_key(|&home| (off_colour(home), off_file(home))).or(far_end)
    })
}

impl<B: Bits> Mechanism<B> for Rebirth {
    fn describe(&self, _: &Spec) -> String {
        let whose = if self.mirror { "an enemy piece of its type" } else { "its type" };
        format!(
            "A captured piece is reborn at once on a cell where {whose} starts, and is lost only if that cell is occupied. \
             A pawn takes the cell on the file of its capture, and another piece the nearest of the same colour. \
             A type that is not in the array is reborn at the far end of the file. A reborn piece counts as unmoved."
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { material: true, rights: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch { captures: B::ALL, ..Watch::NONE }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) {
        let side = if self.mirror { pos.side() } else { !pos.side() };
        for index in 0..pos.changes().len() {
            let (Change::Lift { piece, from }, Cause::Capture) = pos.changes()[index] else {
                continue;
            };
            if let Some(home) = self.homes[side][piece.kind().index()][from]
                .filter(|&home| !pos.occupied().has(home))
            {
                pos.put(piece, home, Cause::Rebirth);
                pos.set_unmoved(
                    pos.unmoved() | B::single(home).when(rules.spec.start.piece_on(home) == piece),
                );
            }
        }
    }
}
