//! Two boards. A piece moves on its own, then crosses to the same cell of the other.
//!
//! No cell is ever occupied on both, so one board with a flag on each piece holds them.

use super::{Mechanism, Read, Registration, Trace, Upsets, claim};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cause, Move, MoveKind, Piece, Position, Purpose, Rules, Side, Spec, View, Views,
};

struct Layers {
    /// Only the move of a royal piece need be legal before the crossing.
    binds_only_royals: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::NEIGHBOURS],
        trace: Some(Trace::Nothing),
        ..Registration::new("two_boards", read)
    }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["legal_before"])?;
    let binds_only_royals = section.keyword("legal_before", &[("all", false), ("royals", true)])?;
    Ok(Box::new(Layers { binds_only_royals }))
}

/// Where the pieces stand that `mv` has moved.
fn travellers<B: Bits>(mv: Move) -> B {
    match mv.kind() {
        MoveKind::Drop | MoveKind::Pass | MoveKind::Remove => B::EMPTY,
        MoveKind::Castle => B::of([mv.to(), mv.partner_target()]),
        _ => B::single(mv.to()),
    }
}

fn cross<B: Bits>(pos: &mut Position<B>, cells: B) {
    cells.each(|cell| {
        let piece = pos.piece_on(cell);
        pos.replace(cell, piece.with(Piece::LAYER, !piece.has(Piece::LAYER)), Cause::Transfer);
    });
}

impl<B: Bits> Mechanism<B> for Layers {
    fn describe(&self, _: &Spec) -> String {
        let before = if self.binds_only_royals { "A royal piece's move" } else { "The move" };
        format!(
            "There are two boards, and the second starts empty. A piece moves, captures and gives check on the board \
         where it stands. After moving it crosses to the same cell of the other board, which must be empty. \
         {before} must be legal on its own board, and no move may leave a check after the crossing."
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { powers: true, layers: true, exchanges: true, ..Upsets::default() }
    }

    fn alter_powers(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        _: Side,
        _: Purpose,
        views: &mut Views<B>,
    ) {
        let second = B::of(pos.men().cells().filter(|&cell| pos.piece_on(cell).has(Piece::LAYER)));
        let whole = views[0];
        let layer = |men: B| View {
            actors: whole.actors & men,
            blockers: men | pos.walls(),
            hurdles: men,
            victims: whole.victims & men,
            open: whole.open,
        };
        *views = [layer(pos.men() ^ second), layer(second)].into();
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        cross(pos, travellers(mv));
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let (side, travellers) = (pos.last_mover(), travellers::<B>(mv) & pos.men());
        if self.binds_only_royals && (travellers & rules.royals(pos, side)).is_empty() {
            return None;
        }
        let checkpoint = pos.checkpoint();
        cross(pos, travellers);
        let layer = pos.piece_on(mv.to()).has(Piece::LAYER);
        let in_check = rules.checkable(pos, side).when(travellers.any()).cells().any(|royal| {
            pos.piece_on(royal).has(Piece::LAYER) == layer
                && rules.attackers(pos, royal, !side, Purpose::Check).any()
        });
        pos.roll_back(checkpoint);
        in_check
            .then_some("it would leave the mover in check on its own board, before the crossing")
    }
}
