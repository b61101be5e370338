//! A side wins by bringing pieces to certain cells.

use super::{Aim, Fit, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::board::Zone;
use crate::definition::{Fault, Section, Value};
use crate::{Bits, MoveList, Outcome, Position, Purpose, Rules, Side, Spec, TypeSet, Wide};

struct Goal<B> {
    types: [TypeSet; 2],
    zone: Zone,
    cells: [B; 2],
    count: u32,
    /// One piece is enough if the zone has no empty cell.
    or_full: bool,
    proviso: Proviso,
}

/// What a side needs besides being there.
#[derive(Clone, Copy, PartialEq)]
enum Proviso {
    None,
    /// To be unattacked there.
    Safe,
    /// To be unattacked, or still there after the enemy's move.
    Survive,
    /// To be still there after the enemy's move, by which Black may draw level.
    Reply,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("goal", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let keys = ["pieces", "zone", "count", "or_full", "safe", "survive", "reply"];
    let section = Section::new(value, &keys)?;
    let pieces = section.required("pieces")?;
    let types = rules.spec.types_by_side(pieces)?;
    let all = types[0].with(types[1]);
    if all.is_empty() {
        return Err(pieces.fault("this names no piece of the game"));
    }
    let zone = rules.spec.read_zone(section.required("zone")?, all)?;
    Ok(Box::new(Goal {
        types,
        cells: Side::BOTH
            .map(|side| Wide::narrow::<B>(zone.cells[side]).when(!types[side].is_empty())),
        zone,
        count: section.count("count", 1)?.unwrap_or(1),
        or_full: section.flag("or_full", false)?,
        proviso: read_proviso(section, value)?,
    }))
}

fn read_proviso(section: Section, value: &Value) -> Result<Proviso, Fault> {
    let flag = |key| section.flag(key, false);
    match [flag("safe")?, flag("survive")?, flag("reply")?] {
        [false, false, false] => Ok(Proviso::None),
        [true, false, false] => Ok(Proviso::Safe),
        [false, true, false] => Ok(Proviso::Survive),
        [false, false, true] => Ok(Proviso::Reply),
        _ => Err(value.fault("`safe`, `survive` and `reply` exclude each other")),
    }
}

impl<B: Bits> Goal<B> {
    fn arrivals(&self, pos: &Position<B>, side: Side) -> B {
        pos.of_types(self.types[side]) & pos.of_side(side) & self.cells[side]
    }

    fn suffice(&self, pos: &Position<B>, side: Side, arrivals: B) -> bool {
        let is_full = || {
            self.or_full
                && side == pos.last_mover()
                && (self.cells[side] & !pos.occupied()).is_empty()
        };
        arrivals.any() && (arrivals.count() >= self.count || is_full())
    }

    fn is_safely_there(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> bool {
        let is_safe = |&cell: &_| rules.attackers(pos, cell, !side, Purpose::Play).is_empty();
        self.suffice(pos, side, B::of(self.arrivals(pos, side).cells().filter(is_safe)))
    }

    /// Whether the reply of the side to move could change the result, once its enemy is there.
    fn reply_matters(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        let (side, leaders) = (pos.side(), self.arrivals(pos, !pos.side()));
        if rules.upsets.victims || (leaders & !rules.checkable(pos, !side)).any() {
            return true;
        }
        let (mut trial, mut list) = (pos.trial(side), MoveList::default());
        let runners = pos.of_types(self.types[side]) & pos.of_side(side);
        rules.generate_for(&trial, runners.when(side == Side::Black), Purpose::Play, &mut list);
        list.iter()
            .any(|&mv| self.cells[side].has(mv.to()) && rules.refusal(&mut trial, mv).is_none())
    }
}

impl<B: Bits> Mechanism<B> for Goal<B> {
    fn describe(&self, spec: &Spec) -> String {
        let runners = |side: Side| match self.count {
            1 => format!("a {}", spec.names(self.types[side], "or")),
            count => format!("{count} pieces ({})", spec.names(self.types[side], "or")),
        };
        let (subject, runners) = match self.cells.map(B::any) {
            [true, false] => ("White", runners(Side::White)),
            [false, true] => ("Black", runners(Side::Black)),
            _ if self.types[0] == self.types[1] => ("A side", runners(Side::White)),
            _ => (
                "A side",
                Side::BOTH.map(|side| format!("{} for {side}", runners(side))).join(" or "),
            ),
        };
        let proviso = match self.proviso {
            Proviso::None => "",
            Proviso::Safe => ", where it is not attacked",
            Proviso::Survive => ", unless the next move captures it",
            Proviso::Reply => {
                ", if it is still there after the enemy's reply. If Black's reply gets there too, \
                 the game is drawn"
            }
        };
        let full = if self.or_full {
            " One is enough if none of those cells is empty after its move."
        } else {
            ""
        };
        let zone = self.zone.words(&spec.board);
        format!("{subject} wins by bringing {runners} to {zone}{proviso}.{full}")
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, lone_royals: true, ..Upsets::default() }
    }

    fn aim(&self) -> Option<Aim<B>> {
        Some(Aim::Reach(self.types, self.cells))
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn ending(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let (next, last) = (pos.side(), !pos.side());
        let is_there = |side| match self.proviso {
            Proviso::Safe => self.is_safely_there(rules, pos, side),
            _ => self.suffice(pos, side, self.arrivals(pos, side)),
        };
        let tie = Some(Outcome::draw("both sides reaching the goal"));
        let winner = match (self.proviso, is_there(next), is_there(last)) {
            (_, false, false) => None,
            (Proviso::None, true, true) => Some(pos.last_mover()),
            (Proviso::Safe, true, true) => return tie,
            (Proviso::Reply, true, true) if next == Side::White => return tie,
            (_, true, _) => Some(next),
            (Proviso::None | Proviso::Safe, ..) => Some(last),
            (Proviso::Survive, ..) => self.is_safely_there(rules, pos, last).then_some(last),
            (Proviso::Reply, ..) => (!self.reply_matters(rules, pos)).then_some(last),
        };
        winner.map(|side| Outcome::new(side, 1.0, "reaching the goal"))
    }
}
