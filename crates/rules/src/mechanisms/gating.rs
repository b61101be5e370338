//! A piece in hand may enter on a cell of the first rank as that is left for the first time.

use super::{Mechanism, Read, Registration, Upsets, Watch, drops};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Choice, Move, MoveKind, Piece, Position, Rules, Side, Spec, TypeSet};

struct Gating<B> {
    types: TypeSet,
    gates: [B; 2],
    /// Another rule changes the hands, so an empty one does not close the gates.
    stays_open: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        uses_hands: true,
        lists_files: true,
        clashes: &["two_boards", "opposite_castling"],
        ..Registration::new("gating", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["pieces"])?);
    let named = section.optional("pieces", |value| spec.read_types(value))?;
    if named.is_some_and(|types| !types.common(rules.royal_types).is_empty()) {
        return Err(section.required("pieces")?.fault("a royal piece cannot enter by `gating`"));
    }
    let officers = || Ok(spec.types_in("officers", value.origin)?.into_iter().collect());
    Ok(Box::new(Gating {
        types: named.map_or_else(officers, Ok)?,
        gates: Side::BOTH.map(|side| spec.first_rank(side).narrow()),
        stays_open: spec.mechanisms.contains(&drops::KEY),
    }))
}

impl<B: Bits> Gating<B> {
    fn waiting(&self, pos: &Position<B>, side: Side) -> TypeSet {
        pos.held(side).common(self.types)
    }

    /// The gates that `mv` leaves, given the pieces that were `unmoved` before it.
    fn left_by(&self, side: Side, unmoved: B, mv: Move) -> B {
        let partner = B::single(mv.via()).when(mv.kind() == MoveKind::Castle);
        partner.with(mv.from()).when(mv.travels()) & unmoved & self.gates[side]
    }
}

impl<B: Bits> Mechanism<B> for Gating<B> {
    fn describe(&self, spec: &Spec) -> String {
        let castling = " After castling it may enter on either of the two cells.";
        let check = " The move must be legal without it.";
        format!(
            "When a piece on its side's first rank moves for the first time, a {} \
             in hand may enter on the cell that it leaves.{}{}",
            spec.names(self.types, "or"),
            if spec.castling.is_some() { castling } else { "" },
            if spec.check { check } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { choices: true, ..Upsets::default() }
    }

    fn rights(&self, pos: &Position<B>) -> B {
        let open = |side: Side| {
            let is_open = self.stays_open || !self.waiting(pos, side).is_empty();
            (self.gates[side] & pos.of_side(side)).when(is_open)
        };
        open(Side::White) | open(Side::Black)
    }

    fn watch(&self, _: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let gates = self.gates[pos.side()] & pos.unmoved();
        Watch { movers: gates.when(!self.waiting(pos, pos.side()).is_empty()), ..Watch::NONE }
    }

    fn offers_choice(&self, _: &Rules<B>, pos: &Position<B>, mv: Move) -> bool {
        self.left_by(pos.side(), pos.unmoved(), mv).any()
            && !self.waiting(pos, pos.side()).is_empty()
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let side = pos.side();
        let gates = self.left_by(side, pos.earlier_unmoved(), mv) & !pos.occupied();
        if gates.is_empty() {
            return;
        }
        let types = self.waiting(pos, side);
        let entries = || {
            let all = gates.cells().flat_map(|cell| types.types().map(move |kind| (kind, cell)));
            all.filter(|&(kind, cell)| rules.spec.piece(kind).may_enter(side, cell))
        };
        let entry = |index: usize| entries().nth(index.checked_sub(1)?);
        let name =
            |index| entry(index).map_or(Choice::Declined, |(kind, on)| Choice::Entry(kind, on));
        if let Some((kind, on)) = entry(pos.choose(1 + entries().count(), name)) {
            pos.change_hand(side, kind, -1, Cause::Move);
            pos.put(Piece::new(side, kind), on, Cause::Move);
        }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        let side = pos.last_mover();
        let gate = pos.choices().find_map(|choice| match choice {
            Choice::Entry(_, on) if pos.piece_on(on).is_man() => Some(on),
            _ => None,
        })?;
        let is_exposed = pos.imagine(pos.side(), |pos| {
            pos.lift(gate, Cause::Move);
            rules.in_check(pos, side) && !rules.has_lost_royals(pos, !side)
        });
        is_exposed.then_some("a piece that enters may not shield the mover from check")
    }
}
