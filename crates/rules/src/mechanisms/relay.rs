//! Pieces that lend their moves to the friends that they guard.

use super::powers::reach_as;
use super::{Mechanism, Read, Registration, Trace, Upsets};
use crate::definition::{Section, Value};
use crate::{
    Actor, Bits, Cell, Move, MoveKind, PieceType, Position, Purpose, Rules, Side, Spec, TypeSet,
    View,
};

struct Relay<B> {
    lenders: TypeSet,
    /// The lenders neither capture nor are captured.
    inert: bool,
    /// The two ends of every file.
    end_ranks: B,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("relay", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (board, section) = (&rules.spec.board, Section::new(value, &["pieces", "inert"])?);
    let pieces = section.required("pieces")?;
    let (lenders, inert) = (rules.spec.read_types(pieces)?, section.flag("inert", false)?);
    if inert && !lenders.common(rules.royal_types).is_empty() {
        return Err(pieces.fault("a royal piece cannot be inert"));
    }
    let ends = |file| board.column(file).next().into_iter().chain(board.column(file).next_back());
    Ok(Box::new(Relay { lenders, inert, end_ranks: B::of((0..board.files).flat_map(ends)) }))
}

impl<B: Bits> Relay<B> {
    /// The friends that the pieces of one type guard, and that can take on their moves.
    fn guarded_by(
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        kind: PieceType,
    ) -> B {
        let (friends, movement) = (pos.of_side(side), rules.movement(side, kind));
        let lenders = (pos.of_type(kind) & friends & view.blockers).cells();
        let reached = lenders
            .fold(B::EMPTY, |all, from| all | movement.reach_in(from, view, pos.unmoved()).capture);
        reached & friends & !pos.of_type(kind) & !rules.royals(pos, side)
    }

    fn is_own_move(
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        purpose: Purpose,
    ) -> bool {
        let (view, own) = (rules.plain_view(pos, side), [pos.piece_on(mv.from()).kind()]);
        let reach = reach_as(rules, pos, side, &view, mv.from(), own.into_iter());
        (if purpose == Purpose::Play { reach.targets(&view) } else { reach.capture }).has(mv.to())
    }
}

impl<B: Bits> Mechanism<B> for Relay<B> {
    fn describe(&self, spec: &Spec) -> String {
        let names = spec.names(self.lenders, "or");
        let inert =
            format!(" A {names} itself neither captures nor gives check, and cannot be captured.");
        format!(
            "A piece that a friendly {names} guards, unless it is royal, may also move, capture and \
             give check as its guard does. A pawn may not reach the first or last rank in that way.{}",
            if self.inert { &inert } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { walks: true, bans: true, exchanges: true, ..Upsets::default() }
    }

    fn altered(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        _: Purpose,
    ) -> B {
        let kinds = self.lenders.common(pos.present(side)).types();
        kinds.fold(B::EMPTY, |all, kind| all | Self::guarded_by(rules, pos, side, view, kind))
    }

    fn walks(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        actor: &Actor<B>,
        so_far: TypeSet,
    ) -> TypeSet {
        let guards = |&kind: &PieceType| {
            Self::guarded_by(rules, pos, actor.side, actor.view, kind).has(actor.from)
        };
        so_far.types().chain(self.lenders.types().filter(guards)).collect()
    }

    fn forbids(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        purpose: Purpose,
    ) -> Option<&'static str> {
        let kind = |cell: Cell| pos.piece_on(cell).kind();
        let victims = rules.victims(pos, mv).when(self.inert && purpose.is_active());
        if victims.any() && self.lenders.has(kind(mv.from())) {
            Some("a piece that lends its moves cannot capture")
        } else if victims.cells().any(|cell| self.lenders.has(kind(cell))) {
            Some("a piece that lends its moves cannot be captured")
        } else {
            (self.end_ranks.has(mv.to())
                && matches!(mv.kind(), MoveKind::Plain | MoveKind::Shot)
                && rules.pawn_types.has(kind(mv.from()))
                && self
                    .altered(rules, pos, side, &rules.plain_view(pos, side), purpose)
                    .has(mv.from())
                && !Self::is_own_move(rules, pos, side, mv, purpose))
            .then_some("a pawn may not reach the first or last rank by a relayed move")
        }
    }
}
