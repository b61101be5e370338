//! What a piece may do, or suffer, depends on whether a friend guards it.

use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Cell, Move, MoveKind, Position, Purpose, Rules, Side, Spec, View};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    NeededToMove,
    NeededToCapture,
    StopsCapturing,
    Shields,
}

const EFFECTS: [(&str, Effect); 4] = [
    ("needed_to_move", Effect::NeededToMove),
    ("needed_to_capture", Effect::NeededToCapture),
    ("stops_capturing", Effect::StopsCapturing),
    ("shields", Effect::Shields),
];

struct Guarding(Vec<Effect>);

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("guarding", |value, _| read(value))
    }
}

fn read<B: Bits>(value: &Value) -> Read<B> {
    let keys = EFFECTS.map(|(key, _)| key);
    let (section, mut effects) = (Section::new(value, &keys)?, Vec::new());
    for (key, effect) in EFFECTS {
        effects.extend(section.flag(key, false)?.then_some(effect));
    }
    if effects.is_empty() {
        return Err(value.fault(format!("switch on one of the keys {}", keys.join(", "))));
    }
    Ok(Box::new(Guarding(effects)))
}

/// Whether a piece of `side` could capture on `cell` if the friend there were an enemy.
fn is_guarded<B: Bits>(rules: &Rules<B>, pos: &Position<B>, side: Side, cell: Cell) -> bool {
    rules.views(pos, side, Purpose::Support).iter().filter(|view| view.blockers.has(cell)).any(
        |view| {
            let view = View { victims: B::single(cell), ..*view };
            rules.attackers_in(pos, side, &view, cell, Purpose::Support).any()
        },
    )
}

impl<B: Bits> Mechanism<B> for Guarding {
    fn describe(&self, _: &Spec) -> String {
        let sentence = |effect: &Effect| match effect {
            Effect::NeededToMove => {
                "A piece moves, captures and gives check only while it is guarded. "
            }
            Effect::NeededToCapture => {
                "A piece captures and gives check only while it is guarded. "
            }
            Effect::StopsCapturing => "A guarded piece neither captures nor gives check. ",
            Effect::Shields => {
                "A guarded piece cannot be captured, save en passant, and a guarded royal piece is not in check. "
            }
        };
        self.0.iter().map(sentence).collect::<String>()
            + "A piece is guarded when a friend bears on it as if to capture. That friend needs no guard."
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS
    }

    fn upsets(&self) -> Upsets {
        Upsets { bans: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::threats(rules, pos)
    }

    fn forbids(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        purpose: Purpose,
    ) -> Option<&'static str> {
        if !purpose.is_active() || !mv.has_origin() {
            return None;
        }
        let captures = rules.captures(pos, mv, purpose);
        let has_guard = || is_guarded(rules, pos, side, mv.from());
        self.0.iter().find_map(|effect| match effect {
            Effect::NeededToMove => (!has_guard()).then_some("only a guarded piece may move"),
            Effect::NeededToCapture => {
                (captures && !has_guard()).then_some("only a guarded piece may capture")
            }
            Effect::StopsCapturing => {
                (captures && has_guard()).then_some("a guarded piece may not capture")
            }
            Effect::Shields if mv.kind() == MoveKind::EnPassant => None,
            Effect::Shields => (rules.victims(pos, mv) & pos.of_side(!side))
                .cells()
                .any(|victim| is_guarded(rules, pos, !side, victim))
                .then_some("a guarded piece cannot be captured"),
        })
    }
}
