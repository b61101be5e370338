//! What becomes of captured pieces in a game with drops.

use super::Spec;
use crate::{Piece, PieceType};

/// Where a captured piece goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Captives {
    #[default]
    Lost,
    /// Into the captor's hand.
    Hand,
    /// Into the captor's prison, keeping its colour.
    Prison,
    /// Into the hand of the captor's partner, on a second board with a game of its own.
    Partner,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Reserves {
    pub captives: Captives,
    /// A captured piece loses its promotion, so the board must show which pieces have had one.
    pub demotes: bool,
    /// The hands never change, so a FEN leaves them out.
    pub endless: bool,
}

impl Spec {
    pub fn has_prisons(&self) -> bool {
        self.reserves.captives == Captives::Prison
    }

    pub fn has_partners(&self) -> bool {
        self.reserves.captives == Captives::Partner
    }

    /// The type that a captured piece has off the board. A royal piece is not kept.
    #[inline]
    pub fn held_form(&self, piece: Piece) -> Option<PieceType> {
        let own = self.piece(piece.kind());
        let reverts =
            self.reserves.demotes && (piece.has(Piece::PROMOTED) || own.is_promoted_form());
        let kind = own.promoted_from.filter(|_| reverts).unwrap_or(piece.kind());
        (!self.piece(kind).royal).then_some(kind)
    }
}
