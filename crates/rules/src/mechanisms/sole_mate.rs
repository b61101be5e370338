//! A mating move is legal only if there is no other.

use super::{Keeps, Mechanism, Read, Registration, Upsets, Watch, need_check};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveList, Position, Rules, Spec};

struct SoleMate;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("sole_mate", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    need_check(&rules.spec, value)?;
    Section::new(value, &[])?;
    Ok(Box::new(SoleMate))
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
            rules.make(pos, mv);
            let mates = rules.in_check(pos, pos.side()) && rules.has_mated(pos) == Some(true);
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
