//! A piece that arrives on a cell turns enemies around it over to its own side.

use super::brackets::Brackets;
use super::change_side::turned;
use super::{Aim, Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::board::ByCell;
use crate::definition::Value;
use crate::{Bits, Cause, Move, MoveKind, Position, Rules, Side, Spec};

/// In hundredths of a pawn: a piece that cannot be bracketed, one that opens such a cell to the
/// enemy, and an empty cell beside the enemy, where a bracket could begin.
const SAFE: i32 = 600;
const OPENS_SAFE_CELL: i32 = -150;
const OPENING: i32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Bracketed,
    Neighbours,
    /// The neighbours, but after a drop only if a friend is among them.
    Supported,
}

struct Flipping<B> {
    reach: Reach,
    brackets: Brackets,
    /// The cells that no line can bracket.
    corners: B,
    neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { claims: &[claim::NEIGHBOURS], ..Registration::new("flipping", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let reaches = [
        ("bracketed", Reach::Bracketed),
        ("neighbours", Reach::Neighbours),
        ("supported", Reach::Supported),
    ];
    let (board, brackets) = (&rules.spec.board, Brackets::new(&rules.spec.board));
    Ok(Box::new(Flipping {
        reach: value.keyword(&reaches)?,
        corners: rules.cells & !brackets.inner::<B>(board),
        brackets,
        neighbours: board.neighbour_table(),
    }))
}

impl<B: Bits> Mechanism<B> for Flipping<B> {
    fn describe(&self, spec: &Spec) -> String {
        let which = match self.reach {
            Reach::Bracketed => "each unbroken line of enemies between it and a friend",
            Reach::Neighbours => "every enemy next to it",
            Reach::Supported => {
                "every enemy next to it, after a drop only if a friend is next to it too"
            }
        };
        let royals = spec.pieces.iter().any(|piece| piece.royal);
        let but = if royals { " Royal pieces never change side." } else { "" };
        format!("A piece that arrives on a cell wins over {which}.{but}")
    }

    fn upsets(&self) -> Upsets {
        Upsets { material: true, rights: true, exchanges: true, ..Upsets::default() }
    }

    fn aim(&self) -> Option<Aim<B>> {
        (self.reach == Reach::Bracketed).then_some(Aim::Arrange)
    }

    fn prospects(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> i32 {
        if self.reach != Reach::Bracketed {
            return 0;
        }
        let (own, empty) = (pos.of_side(side), rules.cells & !pos.occupied());
        let around = |cells: B| cells.cells().fold(B::EMPTY, |all, at| all | self.neighbours[at]);
        SAFE * (own & self.corners).count() as i32
            + OPENS_SAFE_CELL * (own & around(self.corners & empty)).count() as i32
            + OPENING * (empty & around(pos.of_side(!side))).count() as i32
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        if rules.checkable(pos, pos.side()).any() { Watch::ALL } else { Watch::NONE }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let (side, is_drop) = (pos.side(), mv.kind() == MoveKind::Drop);
        let Some(at) = is_drop.then(|| mv.to()).or_else(|| pos.mover_cell()) else { return };
        let around = self.neighbours[at];
        let flipped = match self.reach {
            Reach::Bracketed => self.brackets.enclosed(pos, side, at),
            Reach::Neighbours => around,
            Reach::Supported => around.when(!is_drop || (around & pos.of_side(side)).any()),
        };
        for cell in (flipped & pos.of_side(!side)).cells() {
            if let Some(piece) = turned(rules, pos, cell) {
                rules.transform(pos, cell, piece, Cause::Conversion);
            }
        }
    }
}
