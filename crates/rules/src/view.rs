//! The board as a group of one side's pieces sees it.

use arrayvec::ArrayVec;

use crate::{Bits, Position, Rules, Side};

/// Why a piece's powers are asked for. Each mechanism says which purposes it binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To move.
    Play,
    /// To threaten a royal piece.
    Check,
    /// To guard a friend or lend a walk, which a piece does only if it is free to act.
    Support,
    /// To observe a piece, whether or not it could act.
    Geometry,
}

impl Purpose {
    /// Whether the piece would have to make its move, and not merely bear on a cell.
    pub(crate) fn is_active(self) -> bool {
        matches!(self, Purpose::Play | Purpose::Check)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct View<B> {
    /// The pieces that may act.
    pub actors: B,
    /// Whatever ends a slide or blocks a lame leap.
    pub blockers: B,
    /// What a hopper may hop over.
    pub hurdles: B,
    /// What may be captured.
    pub victims: B,
    /// Where a move that captures nothing may end.
    pub open: B,
}

pub type Views<B> = ArrayVec<View<B>, 2>;

impl<B: Bits> Rules<B> {
    /// The view where no mechanism alters a piece's powers.
    #[inline(always)]
    pub fn plain_view(&self, pos: &Position<B>, side: Side) -> View<B> {
        View {
            actors: pos.of_side(side),
            blockers: pos.occupied(),
            hurdles: pos.men(),
            victims: pos.of_side(!side),
            open: self.cells & !pos.occupied(),
        }
    }

    #[inline]
    pub fn views(&self, pos: &Position<B>, side: Side, purpose: Purpose) -> Views<B> {
        self.views_of(pos, side, B::ALL, purpose)
    }

    /// The views of those pieces of `side` that are among `men`. No rule need judge the others.
    #[inline]
    pub fn views_of(&self, pos: &Position<B>, side: Side, men: B, purpose: Purpose) -> Views<B> {
        let mut views = Views::new();
        views.push(View { actors: pos.of_side(side) & men, ..self.plain_view(pos, side) });
        if self.upsets.powers {
            for mechanism in &self.mechanisms {
                mechanism.alter_powers(self, pos, side, purpose, &mut views);
            }
        }
        views
    }

    /// The pieces of `side` that a rule keeps from moving.
    pub fn frozen(&self, pos: &Position<B>, side: Side) -> B {
        let views = self.views(pos, side, Purpose::Play);
        views.iter().fold(pos.of_side(side), |frozen, view| frozen & !view.actors)
    }
}
