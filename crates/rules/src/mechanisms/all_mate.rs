//! Nothing is captured, but any piece can be mated, and is then removed.

use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cell, FollowUp, FollowUps, Mark, Move, MoveKind, MoveList, Outcome, Owed, Position,
    Purpose, Rules, Side, Spec,
};

static REMOVAL: [FollowUp; 1] = [FollowUp {
    name: "removal",
    task: "remove a mated piece",
    rule: "the mated pieces must be removed one at a time, and no others",
    joint: '*',
    by_opponent: false,
    is_move: false,
}];

/// The royal piece whose mate ended the game. It stays on the board.
const MATED: &str = "mated";

struct AllMate;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::NEXT, claim::VICTIMS, claim::CAPTURED],
        marks: &[MATED],
        clashes: &["mimic", "borrow_moves"],
        ..Registration::new("all_mate", read).following_up(&REMOVAL)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    if rules.spec.check || rules.spec.en_passant {
        return Err(value.fault("`all_mate` needs `check = false` and `en_passant = false`"));
    }
    Ok(Box::new(AllMate))
}

fn is_attacked<B: Bits>(rules: &Rules<B>, pos: &Position<B>, side: Side, cell: Cell) -> bool {
    rules.attackers(pos, cell, !side, Purpose::Check).any()
}

/// The attacked pieces of `side` that no one move of that side, captures included, leaves unattacked.
fn mated_of<B: Bits>(
    rules: &Rules<B>,
    pos: &mut Position<B>,
    side: Side,
    list: &mut MoveList,
) -> B {
    let mut mated =
        B::of(pos.of_side(side).cells().filter(|&cell| is_attacked(rules, pos, side, cell)));
    if mated.is_empty() {
        return mated;
    }
    list.clear();
    pos.imagine(side, |pos| rules.generate_for(pos, B::ALL, Purpose::Check, list));
    list.retain(|mv| rules.ban(pos, side, mv, Purpose::Check).is_none());
    // Most pieces can run away, so their own moves are tried first.
    for is_flight in [true, false] {
        for &mv in list.iter() {
            let helped =
                if is_flight { mated & B::single(mv.from()) } else { mated.without(mv.from()) };
            if helped.is_empty() {
                continue;
            }
            pos.imagine(side, |pos| {
                rules.move_men(pos, mv);
                for cell in helped.cells() {
                    let now = if is_flight { mv.to() } else { cell };
                    // A neutral piece is not saved by being taken.
                    if (is_flight || cell != mv.to()) && !is_attacked(rules, pos, side, now) {
                        mated = mated.without(cell);
                    }
                }
            });
        }
    }
    mated
}

impl<B: Bits> Mechanism<B> for AllMate {
    fn describe(&self, _: &Spec) -> String {
        "No move may capture. Instead any piece is mated if it is attacked and its side has no move, \
         captures included but not castling, after which it would be unattacked. After moving, the \
         player removes the mated pieces of both sides one at a time, in any order, testing afresh \
         after each. A side loses when its royal piece is the one chosen."
            .to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets {
            bans: true,
            quiet_captures: true,
            goal: true,
            exchanges: true,
            ..Upsets::default()
        }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn forbids(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        _: Side,
        mv: Move,
        purpose: Purpose,
    ) -> Option<&'static str> {
        (purpose == Purpose::Play && rules.victims(pos, mv).any())
            .then_some("no move may capture, and a piece is removed only when it is mated")
    }

    fn objects_to(&self, pos: &Position<B>) -> Option<&'static str> {
        let is_stray = |mark: &Mark| mark.name == MATED && !pos.men().has(mark.cells[0]);
        pos.marks().iter().any(is_stray).then_some("no piece stands on the cell that is mated")
    }

    fn ending(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let mark = pos.marks().iter().find(|mark| mark.name == MATED)?;
        let loser = pos.piece_on(mark.cells[0]).side().unwrap_or(pos.side());
        Some(Outcome::new(loser, rules.spec.endings.checkmate, "checkmate"))
    }

    fn follow_ups(&self) -> Option<&dyn FollowUps<B>> {
        Some(self)
    }
}

impl<B: Bits> FollowUps<B> for AllMate {
    fn owed_after(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        mv: Move,
        _: Option<Owed>,
    ) -> Option<Owed> {
        if mv == Move::mate(mv.to()) {
            pos.mark(Mark { name: MATED, cells: [mv.to(); 2] });
            return None;
        }
        let (mut list, mover) = (MoveList::default(), pos.side());
        let any =
            [!mover, mover].into_iter().any(|side| mated_of(rules, pos, side, &mut list).any());
        any.then(|| REMOVAL[0].about(Move::NONE))
    }

    fn add_choices(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Owed, list: &mut MoveList) {
        let (mut mated, mut decisive) = (B::EMPTY, B::EMPTY);
        for side in Side::BOTH {
            let royals = rules.royals(pos, side);
            mated |= mated_of(rules, pos, side, list);
            decisive |= royals.when(royals.count() <= rules.royals_needed[side]);
        }
        list.clear();
        list.push_each(mated, |cell| {
            if decisive.has(cell) {
                Move::mate(cell)
            } else {
                Move::new(MoveKind::Take, cell, cell)
            }
        });
    }
}
