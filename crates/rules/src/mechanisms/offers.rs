//! The opponent has a say in each move: it may refuse one, or picks one of two.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::Value;
use crate::{
    Bits, FollowUp, FollowUps, Move, MoveKind, MoveList, Owed, Position, Rules, Spec, Wanted,
};

static KINDS: [FollowUp; 4] = [
    FollowUp {
        name: "answer",
        task: "accept or refuse the move",
        rule: "the offered move must be accepted or refused",
        joint: '/',
        by_opponent: true,
        is_move: true,
    },
    FollowUp {
        name: "replacement",
        task: "make another move",
        rule: "a refused move must be replaced by a different one",
        joint: '/',
        by_opponent: false,
        is_move: true,
    },
    FollowUp {
        name: "offer",
        task: "offer a second move",
        rule: "two different moves must be offered",
        joint: '/',
        by_opponent: false,
        is_move: true,
    },
    FollowUp {
        name: "pick",
        task: "pick one of the two moves",
        rule: "one of the two offered moves must be picked",
        joint: '/',
        by_opponent: true,
        is_move: true,
    },
];
static ANSWER: &FollowUp = &KINDS[0];
static REPLACEMENT: &FollowUp = &KINDS[1];
static SECOND: &FollowUp = &KINDS[2];
static PICK: &FollowUp = &KINDS[3];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Offers {
    RefuseOne,
    PickOfTwo,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    // A declined move and an exchange of prisoners are both written in brackets.
    let clashes = &["drops.captured=prison"];
    Registration { clashes, ..Registration::new("offers", read).following_up(&KINDS) }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    let forms = [("refuse-one", Offers::RefuseOne), ("pick-of-two", Offers::PickOfTwo)];
    Ok(Box::new(if value.bool().is_ok() { Offers::RefuseOne } else { value.keyword(&forms)? }))
}

fn offer_each(list: &mut MoveList) {
    for mv in list.iter_mut() {
        *mv = mv.offer();
    }
}

impl<B: Bits> Mechanism<B> for Offers {
    fn describe(&self, spec: &Spec) -> String {
        let how = match self {
            Offers::RefuseOne => {
                "Each move is first offered, and the opponent may refuse it. The player then makes a \
                 different move, which stands. A refused move may be tried again on a later turn."
            }
            Offers::PickOfTwo => {
                "A player offers two moves, and the opponent picks the one that is played."
            }
        };
        let check = " No move may leave the mover in check, in the hope of avoiding the capture.";
        format!(
            "{how} Promotions to different pieces are different moves, and a player's only move is \
             simply played.{}",
            if spec.check { check } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn follow_ups(&self) -> Option<&dyn FollowUps<B>> {
        Some(self)
    }
}

impl<B: Bits> FollowUps<B> for Offers {
    fn reworks_first_moves(&self) -> bool {
        true
    }

    fn first_moves(&self, _: &Rules<B>, _: &mut Position<B>, list: &mut MoveList) {
        if list.len() > 1 {
            offer_each(list);
        }
    }

    fn owed_after(
        &self,
        _: &Rules<B>,
        _: &mut Position<B>,
        mv: Move,
        answered: Option<Owed>,
    ) -> Option<Owed> {
        (mv.kind() == MoveKind::Offer).then(|| match (self, answered) {
            (Offers::RefuseOne, None) => ANSWER.about(mv),
            (Offers::RefuseOne, Some(_)) => REPLACEMENT.about(mv),
            (Offers::PickOfTwo, None) => SECOND.about(mv),
            (Offers::PickOfTwo, Some(Owed { moves: [first, _], .. })) => {
                Owed { moves: [first.min(mv), first.max(mv)], ..PICK.about(mv) }
            }
        })
    }

    fn add_choices(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        owed: Owed,
        list: &mut MoveList,
    ) {
        let [first, second] = owed.moves;
        if owed.what.by_opponent {
            list.push(first.offered());
            // To refuse a move is to hand it back.
            list.push(if *self == Offers::RefuseOne { first } else { second.offered() });
            return;
        }
        rules.generate_alone(pos, Wanted::All, list);
        list.retain(|mv| mv != first.offered());
        if *self == Offers::PickOfTwo {
            offer_each(list);
        }
    }

    fn can_owe(&self, rules: &Rules<B>, pos: &Position<B>, owed: Owed) -> bool {
        let (mut pos, mut legal) = (pos.clone(), MoveList::default());
        pos.forget_debt();
        rules.generate_alone(&mut pos, Wanted::All, &mut legal);
        let [first, second] = owed.moves;
        let is_offer = |mv: Move| mv.kind() == MoveKind::Offer && legal.contains(&mv.offered());
        [ANSWER, REPLACEMENT].contains(&owed.what) == (*self == Offers::RefuseOne)
            && legal.len() > 1
            && is_offer(first)
            && if owed.what == PICK {
                is_offer(second) && first < second
            } else {
                second == Move::NONE
            }
            && !rules.in_check(&pos, !pos.side())
    }
}
