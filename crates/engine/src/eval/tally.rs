//! The part of the evaluation that is a sum over the pieces, kept up to date from the journal.

use heterodox_rules::{Bits, Cell, Change, Piece, PieceType, Position, Side};

use super::{Tapered, Term, Weights};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Material and placing, for White.
    pub(super) score: Tapered,
    /// Each side's officers, those in hand included.
    pub(super) weight: [i32; 2],
}

impl Tally {
    pub fn of<B: Bits>(weights: &Weights<B>, pos: &Position<B>) -> Tally {
        let mut tally = Tally::default();
        pos.men().each(|cell| tally.add(weights, pos.piece_on(cell), cell, 1));
        for side in Side::BOTH {
            pos.held(side).types().for_each(|kind| {
                tally.add_held(weights, side, kind, pos.in_hand(side, kind).into());
            });
        }
        tally
    }

    /// The tally after the position's last move.
    #[inline(always)]
    pub fn after<B: Bits>(mut self, weights: &Weights<B>, pos: &Position<B>) -> Tally {
        for &(change, _) in pos.changes() {
            match change {
                Change::Relocate { piece, from, to } => {
                    if let Some(side) = piece.side() {
                        let on = |cell: Cell| {
                            weights.terms[Term::Placing.at(side, piece.kind(), cell.index())]
                        };
                        self.score += (on(to) - on(from)).signed(side, 1);
                    }
                }
                Change::Lift { piece, from } => self.add(weights, piece, from, -1),
                Change::Put { piece, on } => self.add(weights, piece, on, 1),
                Change::Hand { side, kind, by } => self.add_held(weights, side, kind, by.into()),
                Change::Prison { .. } | Change::Wait { .. } | Change::Choice { .. } => {}
            }
        }
        self
    }

    /// From [`Tapered::FULL`] in the middle game to 0 when no officer is left.
    #[inline(always)]
    pub(super) fn phase<B>(&self, weights: &Weights<B>) -> i32 {
        (((self.weight[0] + self.weight[1]) as f32 * weights.phase_per_weight) as i32)
            .min(Tapered::FULL)
    }

    /// For White.
    #[inline(always)]
    pub fn value<B>(&self, weights: &Weights<B>) -> i32 {
        self.score.at(self.phase(weights))
    }

    /// In a thin ending one capture can turn a win into a draw, so the tally says little.
    #[inline(always)]
    pub fn is_thin(&self) -> bool {
        self.weight[0].min(self.weight[1]) < 700
    }

    /// A neutral piece is as much use to one side as to the other.
    #[inline(always)]
    fn add<B>(&mut self, weights: &Weights<B>, piece: Piece, cell: Cell, count: i32) {
        if let Some(side) = piece.side() {
            let place = Term::Placing.at(side, piece.kind(), cell.index());
            self.score += weights.terms[place].signed(side, count);
            self.weight[side] += weights.heft[piece.kind().index()] * count;
        }
    }

    #[inline(always)]
    fn add_held<B>(&mut self, weights: &Weights<B>, side: Side, kind: PieceType, count: i32) {
        self.score += weights.terms[Term::InHand.at(side, kind, 0)].signed(side, count);
        self.weight[side] += weights.heft[kind.index()] * count;
    }
}
