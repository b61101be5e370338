//! The game ends when a side has too few left of a type, or of a group of types.

use super::{Aim, Fit, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Outcome, Position, Rules, Side, Spec, TypeSet};

struct Extinction {
    types: TypeSet,
    /// The types are counted together. Otherwise each is counted by itself.
    together: bool,
    /// A side with this many or fewer has died out.
    count: u32,
    /// But only if its enemy has this many or more.
    enemy_keeps: u32,
    /// The side to move is spared while one capture could take the enemy below that.
    reply: bool,
    /// Where both sides die out at once, the score goes to the one that moved.
    mover_first: bool,
    /// What the side that has died out scores.
    score: f32,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Plain),
        ..Registration::new("extinction", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let keys = ["pieces", "of", "count", "enemy_keeps", "reply", "both", "result"];
    let section = Section::new(value, &keys)?;
    Ok(Box::new(Extinction {
        types: rules.spec.read_types(section.required("pieces")?)?,
        together: section.keyword("of", &[("any", false), ("all", true)])?,
        count: section.count("count", 0)?.unwrap_or(0),
        enemy_keeps: section.count("enemy_keeps", 0)?.unwrap_or(0),
        reply: section.flag("reply", false)?,
        mover_first: section.keyword("both", &[("enemy", false), ("mover", true)])?,
        score: section.get("result").map_or(Ok(0.0), Value::score)?,
    }))
}

impl Extinction {
    fn has_died_out<B: Bits>(&self, pos: &Position<B>, side: Side) -> bool {
        let left = |side: Side, types: TypeSet| {
            let held = pos.held(side).common(types).types().map(|kind| pos.in_hand(side, kind));
            (pos.of_types(types) & pos.of_side(side)).count() + held.map(u32::from).sum::<u32>()
        };
        let needed = self.enemy_keeps + u32::from(self.reply && side == pos.side());
        let is_out = |types| left(side, types) <= self.count && left(!side, types) >= needed;
        if self.together {
            return is_out(self.types);
        }
        let mut types = self.types.types();
        types.any(|kind| {
            (self.count > 0 || !pos.present(side).has(kind)) && is_out(TypeSet::from_iter([kind]))
        })
    }
}

impl<B: Bits> Mechanism<B> for Extinction {
    fn describe(&self, spec: &Spec) -> String {
        let stock = match (self.count, self.together) {
            (0, true) => format!("no {}", spec.names(self.types, "and no")),
            (0, false) => format!("no {}", spec.names(self.types, "or no")),
            (count, true) => format!("at most {count} in all of {}", spec.names(self.types, "and")),
            (count, false) => format!("at most {count} of its {}", spec.names(self.types, "or")),
        };
        let proviso = match self.enemy_keeps {
            0 => String::new(),
            kept => format!(", if its enemy has at least {kept}"),
        };
        let reply =
            if self.reply { " It may first reply, if a capture could even that." } else { "" };
        format!(
            "A side that has {stock} left {}{proviso}.{reply}",
            crate::spec::scoring(self.score)
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn aim(&self) -> Option<Aim<B>> {
        if self.score > 0.5 {
            Some(Aim::Shed)
        } else {
            (!self.together).then_some(Aim::Keep(self.types))
        }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn ending(&self, _: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let first = if self.mover_first { pos.last_mover() } else { !pos.last_mover() };
        let side = [first, !first].into_iter().find(|&side| self.has_died_out(pos, side))?;
        Some(Outcome::new(side, self.score, "extinction"))
    }
}
