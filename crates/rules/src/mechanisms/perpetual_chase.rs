//! A side that repeats a position by threatening one and the same piece anew on every turn loses.

use super::{Keeps, Mechanism, Read, Registration, Trace, Watch};
use crate::board::Zone;
use crate::definition::{Section, Value};
use crate::{Bits, Board, Cell, Move, Outcome, Position, Purpose, Rules, Side, Spec, TypeSet};

const KEY: &str = "perpetual_chase_loses";

struct PerpetualChase {
    /// Types whose threats do not count.
    may_chase: TypeSet,
    /// Types that may be chased while they are in a zone.
    may_be_chased: Vec<(TypeSet, Zone)>,
    /// From the least valuable up. A guard is no answer to a threat by a lower class.
    classes: Vec<TypeSet>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["turns"],
        trace: Some(Trace::Nothing),
        ..Registration::new(KEY, read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &rules.spec;
    let section = Section::new(value, &["may_chase", "may_be_chased", "classes"])?;
    if spec.endings.repetition.is_none() {
        return Err(value.fault(format!("`{KEY}` needs a repetition rule in `[endings]`")));
    }
    let mut may_be_chased = Vec::new();
    for entry in section.optional("may_be_chased", Value::entries)?.unwrap_or_default() {
        if !entry.value.is_off() {
            let types = spec.types_in(&entry.key, entry.origin)?.into_iter().collect();
            may_be_chased.push((types, spec.read_zone(&entry.value, types)?));
        }
    }
    let classes = section.enabled("classes").into_iter().flat_map(Value::items);
    Ok(Box::new(PerpetualChase {
        may_chase: spec.types_under(section, "may_chase")?,
        may_be_chased,
        classes: classes.map(|class| spec.read_types(class)).collect::<Result<_, _>>()?,
    }))
}

/// Whether the side to move may capture on `to`. Checks by the `excused` pieces do not hinder it.
fn may_take<B: Bits>(
    rules: &Rules<B>,
    pos: &mut Position<B>,
    [from, to]: [Cell; 2],
    excused: B,
) -> bool {
    let side = pos.side();
    let excused = excused.when(!rules.royals(pos, side).has(from));
    rules.make_alone(pos, Move::plain(from, to));
    let is_safe = (rules.checkers(pos, side) & !excused).is_empty();
    pos.undo();
    is_safe
}

/// Whether any of `takers` may.
fn any_may_take<B: Bits>(
    rules: &Rules<B>,
    pos: &mut Position<B>,
    takers: B,
    to: Cell,
    excused: B,
) -> bool {
    let attackers = rules.attackers(pos, to, pos.side(), Purpose::Play) & takers;
    attackers.cells().any(|from| may_take(rules, pos, [from, to], excused))
}

impl PerpetualChase {
    /// The pieces of `side` that it is an offence to chase.
    fn quarry<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> B {
        let exempt =
            self.may_be_chased.iter().fold(rules.royals(pos, side), |all, (types, zone)| {
                all | pos.of_types(*types) & zone.cells[side].narrow()
            });
        pos.of_side(side) & !exempt
    }

    /// Whether the piece of `side` on `from` threatens to win the one on `to`.
    fn threatens<B: Bits>(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        [from, to]: [Cell; 2],
    ) -> bool {
        let attackers = rules.attackers(pos, to, side, Purpose::Play);
        if !(attackers & !pos.of_types(self.may_chase)).has(from) {
            return false;
        }
        let checkers = Side::BOTH.map(|side| rules.checkers(pos, side));
        let mut trial = pos.trial(side);
        if !may_take(rules, &mut trial, [from, to], checkers[side]) {
            return false;
        }
        let kinds = [from, to].map(|cell| pos.piece_on(cell).kind());
        let classes = kinds.map(|kind| self.classes.iter().position(|class| class.has(kind)));
        if matches!(classes, [Some(captor), Some(victim)] if captor < victim) {
            return true;
        }
        let is_offer_to_trade = kinds[0] == kinds[1]
            && any_may_take(rules, &mut pos.trial(!side), B::single(to), from, checkers[!side]);
        rules.make_alone(&mut trial, Move::plain(from, to));
        !is_offer_to_trade && !any_may_take(rules, &mut trial, B::ALL, to, checkers[!side])
    }

    /// Takes back the last move, and returns those of `among` on which it made a new threat.
    /// A piece that draws back along its line of attack renews its threat.
    fn take_back<B: Bits>(&self, rules: &Rules<B>, pos: &mut Position<B>, among: B) -> B {
        let (mv, side) = (pos.last_move(), pos.last_mover());
        let mut threats = Vec::new();
        for to in (among & self.quarry(rules, pos, !side)).cells() {
            let pairs =
                rules.attackers(pos, to, side, Purpose::Play).cells().map(|from| [from, to]);
            threats.extend(pairs.filter(|&pair| self.threatens(rules, pos, side, pair)));
        }
        pos.undo();
        threats.retain(|&[from, to]| {
            (from == mv.to() && lies_between(&rules.spec.board, mv.from(), [from, to]))
                || !self.threatens(rules, pos, side, [before(mv, from), to])
        });
        B::of(threats.into_iter().map(|[_, to]| to))
    }
}

fn lies_between(board: &Board, cell: Cell, ends: [Cell; 2]) -> bool {
    let [a, b] = ends.map(|end| board.point(end) + -board.point(cell));
    a.x * b.y == a.y * b.x && a.x * b.x + a.y * b.y < 0
}

/// Where the piece on `cell` stood before `mv`.
fn before(mv: Move, cell: Cell) -> Cell {
    if mv.travels() && cell == mv.to() { mv.from() } else { cell }
}

impl<B: Bits> Mechanism<B> for PerpetualChase {
    fn describe(&self, spec: &Spec) -> String {
        let mut sentences = vec![
            "A side that brings about a repetition by making a new threat on every turn to win one \
             and the same piece loses, unless both sides do. An attack is no threat if the capture \
             is illegal, if the captor could be retaken, or if its like could take it first."
                .to_owned(),
        ];
        if self.classes.len() > 1 {
            let classes: Vec<_> =
                self.classes.iter().map(|&class| spec.names(class, "or")).collect();
            sentences.push(format!(
                "But an attack on a higher class always is, and from the lowest the classes are: {}.",
                classes.join("; ")
            ));
        }
        if !self.may_chase.is_empty() {
            sentences.push(format!("A {} may chase.", spec.names(self.may_chase, "or")));
        }
        sentences.extend(self.may_be_chased.iter().map(|(types, zone)| {
            format!("A {} may be chased on {}.", spec.names(*types, "or"), zone.words(&spec.board))
        }));
        sentences.join(" ")
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn repetition(&self, rules: &Rules<B>, pos: &mut Position<B>, cycle: usize) -> Option<Outcome> {
        // For each side, where the pieces stand that it has chased on every later turn.
        let mut chased = Side::BOTH.map(|side| pos.of_side(!side));
        let mut taken_back = Vec::new();
        while taken_back.len() < cycle && (chased[0] | chased[1]).any() {
            let (mv, mover) = (pos.last_move(), pos.last_mover());
            chased[mover] = self.take_back(rules, pos, chased[mover]);
            chased[!mover] = B::of(chased[!mover].cells().map(|cell| before(mv, cell)));
            taken_back.push(mv);
        }
        taken_back.into_iter().rev().for_each(|mv| rules.make(pos, mv));
        super::perpetual_check::verdict(chased.map(B::any), "perpetual chase")
    }
}
