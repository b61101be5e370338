//! A mating move is legal only if there is no other.

use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch, need_check};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveList, Position, Rules, Spec};

struct SoleMate;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("sole_mate", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    Section::new(value, &[])?;
    Ok(Box::new(SoleMate))
}

/// An answer that gives no check is no mate, and so stands. Finding one spares following every run of cross-checks.
fn has_quiet_answer<B: Bits>(rules: &Rules<B>, pos: &mut Position<B>) -> bool {
    let mut answers = MoveList::default();
    if rules.sole_filter.is_some() && !rules.upsets.follow_ups {
        rules.generate_untested(pos, &mut answers);
    }
    answers.iter().any(|&mv| {
        rules.make_or_refuse(pos, mv).is_none() && {
            let is_quiet = !rules.in_check(pos, pos.side());
            pos.undo();
            is_quiet
        }
    })
}

impl<B: Bits> Mechanism<B> for SoleMate {
    fn describe(&self, _: &Spec) -> String {
        "A mating move is legal only if it is the only one in the position.".to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn upsets(&self) -> Upsets {
        Upsets { move_list: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn filter(&self, rules: &Rules<B>, pos: &mut Position<B>, list: &mut MoveList) {
        let mates = |&mv: &Move| {
            rules.make_alone(pos, mv);
            let mates = rules.in_check(pos, pos.side())
                && !has_quiet_answer(rules, pos)
                && rules.has_mated(pos) == Some(true);
            pos.undo();
            mates
        };
        let mates: Vec<Move> = list.iter().copied().filter(mates).collect();
        if mates.len() > 1 {
            list.retain(|mv| !mates.contains(&mv));
        }
    }

    fn filter_reason(&self) -> Option<&'static str> {
        Some("a mate is legal only if there is no other")
    }
}
