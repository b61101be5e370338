//! Each move is followed by the advance of an enemy pawn.

use super::powers::owed_promotions;
use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cause, Cell, FollowUp, FollowUps, Move, MoveKind, MoveList, Outcome, Owed, Position,
    Rules, Spec,
};

static KINDS: [FollowUp; 2] = [
    FollowUp {
        name: "push",
        task: "push an enemy pawn",
        rule: "a move must be followed by one step of an enemy pawn onto an empty cell",
        joint: '/',
        by_opponent: false,
        is_move: false,
    },
    FollowUp {
        name: "promotion",
        task: "promote the pawn that was pushed",
        rule: "the owner of a pawn that is pushed to promotion must choose its piece",
        joint: '=',
        by_opponent: true,
        is_move: false,
    },
];
static PUSH: &FollowUp = &KINDS[0];
static PROMOTION: &FollowUp = &KINDS[1];

struct PawnPush {
    /// The game's first turn has a push too.
    on_first_turn: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["two_boards", "check_limit", "regain", "budget", "ghosts", "imitators"],
        ..Registration::new("pawn_push", read).following_up(&KINDS)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["first_turn"])?;
    if rules.pawn_types.is_empty() {
        return Err(value.fault("`pawn_push` needs a game with pawns"));
    }
    Ok(Box::new(PawnPush { on_first_turn: section.flag("first_turn", true)? }))
}

/// Each enemy pawn with the cells that it can be pushed to.
fn pushes<B: Bits>(rules: &Rules<B>, pos: &Position<B>) -> impl Iterator<Item = (Cell, B)> {
    let (enemy, open) = (!pos.side(), rules.cells & !pos.occupied());
    (pos.of_types(rules.pawn_types) & pos.of_side(enemy)).cells().map(move |from| {
        let movement = rules.movement(enemy, pos.piece_on(from).kind());
        (from, movement.reach(from, pos.occupied(), pos.men(), B::EMPTY).quiet & open)
    })
}

impl<B: Bits> Mechanism<B> for PawnPush {
    fn describe(&self, spec: &Spec) -> String {
        let first =
            if self.on_first_turn { "" } else { " The first turn of the game has no push." };
        let check = " The move must be legal without the push, and a push that leaves the pusher \
                     in check loses at once.";
        format!(
            "After each move the player must push an enemy pawn, if any can be: one step of its own \
             that captures nothing. If it promotes, its owner chooses the piece.{first}{}",
            if spec.check { check } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn ending(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let pusher = !pos.side();
        // A search's null move is never made in check, so only a push can lead to this.
        rules.in_check(pos, pusher).then(|| Outcome::new(pusher, 0.0, "a push into check"))
    }

    fn follow_ups(&self) -> Option<&dyn FollowUps<B>> {
        Some(self)
    }
}

impl<B: Bits> FollowUps<B> for PawnPush {
    fn owed_after(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        mv: Move,
        answered: Option<Owed>,
    ) -> Option<Owed> {
        match answered {
            None => {
                let is_due = (self.on_first_turn || pos.turn() > 0)
                    && !rules.has_lost_royals(pos, !pos.side());
                (is_due && pushes(rules, pos).any(|(_, targets)| targets.any()))
                    .then(|| PUSH.about(Move::NONE))
            }
            Some(_) if mv.kind() == MoveKind::Plain => {
                (!owed_promotions(rules, pos, mv.to()).is_empty()).then(|| PROMOTION.about(mv))
            }
            Some(_) => {
                let piece = pos.piece_on(mv.to());
                if rules.promoted(piece, piece.kind()) != piece {
                    pos.replace(mv.to(), rules.promoted(piece, piece.kind()), Cause::Promotion);
                }
                None
            }
        }
    }

    fn add_choices(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        owed: Owed,
        list: &mut MoveList,
    ) {
        if owed.what == PUSH {
            pushes(rules, pos).for_each(|(from, targets)| list.push_from(from, targets));
        } else {
            let cell = owed.moves[0].to();
            for kind in owed_promotions(rules, pos, cell).types() {
                list.push(Move::new(MoveKind::Morph, cell, cell).becoming(kind));
            }
        }
    }
}
