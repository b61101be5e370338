//! Pieces whose turn is several moves, one as each of some other types.

use super::powers::{reach_as, read_holders};
use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cell, FollowUp, FollowUps, Move, MoveKind, MoveList, Owed, PieceType, Position, Purpose,
    Rules, Spec, TypeSet,
};

const RULE: &str = "such a piece must make one move as each of its forms, and end out of check";

static LEG: [FollowUp; 1] = [FollowUp {
    name: "leg",
    task: "move the same piece again",
    rule: RULE,
    joint: ',',
    by_opponent: false,
    is_move: true,
}];

/// One step forward may be a rook's or a pawn's, so what is known is a set of possibilities.
/// Bit `n` says that the forms used so far may be those in the bits of `n`.
type Used = u16;

const NONE_USED: Used = 1;
const MOST_FORMS: usize = Used::BITS.ilog2() as usize;

struct Changeling {
    types: TypeSet,
    forms: Vec<PieceType>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::NEXT, claim::VICTIMS],
        clashes: &[
            "compulsory_capture",
            "compulsory_check",
            "move_length",
            "sole_mate",
            "check_limit",
        ],
        ..Registration::new("changeling", read).following_up(&LEG)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["pieces", "forms"])?);
    let (types, listed) = (read_holders(spec, section)?, section.required("forms")?);
    let forms = spec.listed_types(listed)?;
    if !(2..=MOST_FORMS).contains(&forms.len()) {
        return Err(listed.fault(format!("expected from two to {MOST_FORMS} pieces")));
    }
    if !types.common(rules.royal_types).is_empty() {
        return Err(section.required("pieces")?.fault("a royal piece cannot be a changeling"));
    }
    Ok(Box::new(Changeling { types, forms }))
}

impl Changeling {
    /// The forms that are unused in some possibility, each with the possibilities after using it.
    fn next_forms(&self, used: Used) -> impl Iterator<Item = (PieceType, Used)> {
        self.forms.iter().enumerate().filter_map(move |(index, &form)| {
            let lacking = (0..1 << self.forms.len())
                .filter(|set| used >> set & 1 != 0 && set >> index & 1 == 0);
            let after = lacking.fold(0, |after: Used, set| after | 1 << (set | 1 << index));
            (after != 0).then_some((form, after))
        })
    }

    fn is_complete(&self, used: Used) -> bool {
        used >> ((1 << self.forms.len()) - 1) & 1 != 0
    }

    /// The next moves of the piece on `from`. Each notes what has then been used.
    fn legs<B: Bits>(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        from: Cell,
        used: Used,
    ) -> Vec<Move> {
        let (side, mut legs) = (pos.side(), Vec::<(Move, Used)>::new());
        let spared = rules.checkable(pos, !side);
        for view in
            rules.views(pos, side, Purpose::Play).iter().filter(|view| view.actors.has(from))
        {
            for (form, after) in self.next_forms(used) {
                let reach = reach_as(rules, pos, side, view, from, [form].into_iter());
                for mv in (reach.targets(view) & !spared).cells().map(|to| Move::plain(from, to)) {
                    match legs.iter_mut().find(|(known, _)| *known == mv) {
                        Some((_, known)) => *known |= after,
                        None => legs.push((mv, after)),
                    }
                }
            }
        }
        let allowed =
            legs.into_iter().filter(|&(mv, _)| rules.ban(pos, side, mv, Purpose::Play).is_none());
        allowed.map(|(mv, used)| mv.noting(used)).collect()
    }

    /// Whether the ply can go on from `mv` to a legal end.
    fn leads_on<B: Bits>(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> bool {
        if !self.is_complete(mv.note()) {
            rules.make(pos, mv);
            let goes_on = pos.owes().then(|| {
                let legs = self.legs(rules, pos, mv.to(), mv.note());
                legs.into_iter().any(|next| self.leads_on(rules, pos, next))
            });
            pos.undo();
            if let Some(goes_on) = goes_on {
                return goes_on;
            }
        }
        rules.refusal(pos, mv).is_none()
    }

    fn add_legs<B: Bits>(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        from: Cell,
        used: Used,
        list: &mut MoveList,
    ) {
        for mv in self.legs(rules, pos, from, used) {
            if self.leads_on(rules, pos, mv) {
                list.push(mv);
                if rules.upsets.choices {
                    rules.add_other_answers(pos, mv, list);
                }
            }
        }
    }
}

impl<B: Bits> Mechanism<B> for Changeling {
    fn describe(&self, spec: &Spec) -> String {
        let forms: Vec<&str> =
            self.forms.iter().map(|&form| spec.piece(form).name.as_str()).collect();
        let check = " Royal pieces may stand in check part-way, and are not captured on the way. \
                     It gives check by the moves listed for it, and makes none of them otherwise.";
        format!(
            "The {} makes {} moves in one turn, in any order: one each as {}. Each may capture, \
             and none is a long step or a promotion.{}",
            spec.names(self.types, "or"),
            forms.len(),
            forms.join(", "),
            if spec.check { check } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn filter_reason(&self) -> Option<&'static str> {
        Some(RULE)
    }

    fn follow_ups(&self) -> Option<&dyn FollowUps<B>> {
        Some(self)
    }
}

impl<B: Bits> FollowUps<B> for Changeling {
    fn reworks_first_moves(&self) -> bool {
        true
    }

    fn first_moves(&self, rules: &Rules<B>, pos: &mut Position<B>, list: &mut MoveList) {
        let changelings = pos.of_types(self.types) & pos.of_side(pos.side());
        list.retain(|mv| {
            let is_travel = matches!(
                mv.kind(),
                MoveKind::Plain | MoveKind::LongStep | MoveKind::EnPassant | MoveKind::Through
            );
            !(is_travel && changelings.has(mv.from()))
        });
        for from in changelings.when(rules.ending(pos).is_none()).cells() {
            self.add_legs(rules, pos, from, NONE_USED, list);
        }
    }

    fn owed_after(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        mv: Move,
        _: Option<Owed>,
    ) -> Option<Owed> {
        let is_changeling =
            |piece: crate::Piece| piece.belongs_to(pos.side()) && self.types.has(piece.kind());
        // A side effect may have removed or changed the piece, and then its turn is over.
        if mv.kind() != MoveKind::Plain
            || mv.note() == 0
            || !is_changeling(pos.piece_on(mv.to()))
            || rules.has_lost_royals(pos, !pos.side())
        {
            return None;
        }
        let used = mv.note();
        (!self.is_complete(used))
            .then(|| Owed { detail: used, ..LEG[0].about(Move::plain(mv.from(), mv.to())) })
    }

    fn add_choices(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        owed: Owed,
        list: &mut MoveList,
    ) {
        self.add_legs(rules, pos, owed.moves[0].to(), owed.detail, list);
    }

    fn can_owe(&self, _: &Rules<B>, pos: &Position<B>, owed: Owed) -> bool {
        owed.is_about_plain_moves() && self.types.has(pos.piece_on(owed.moves[0].to()).kind())
    }
}
