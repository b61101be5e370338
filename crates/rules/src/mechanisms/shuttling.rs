//! A side that moves one piece to and fro for too long loses.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, Outcome, Position, Rules, Spec, TypeSet};

/// There, back, there, back and there: the third time that one move is made.
const MOVES: usize = 5;

struct Shuttling {
    exempt: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { clashes: &["turns"], ..Registration::new("shuttling_loses", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["exempt"])?;
    Ok(Box::new(Shuttling { exempt: rules.spec.types_under(section, "exempt")? }))
}

impl<B: Bits> Mechanism<B> for Shuttling {
    fn describe(&self, spec: &Spec) -> String {
        let exempt = match spec.names(self.exempt, "or") {
            names if names.is_empty() => names,
            names => format!(" that is not a {names}"),
        };
        format!(
            "A side loses if it moves one piece{exempt} to and fro until it makes the same move for \
             the third time, with no capture in between, unless that move answers a check."
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { history: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn forfeit(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let (mv, mover) = (pos.last_move(), pos.last_mover());
        let to_and_fro = [mv, Move::plain(mv.to(), mv.from())].into_iter().cycle().take(MOVES);
        let shuttles = usize::from(pos.clock()) >= 2 * MOVES - 1
            && pos.latest_moves().step_by(2).take(MOVES).eq(to_and_fro)
            && !self.exempt.has(pos.moved_piece()?.kind());
        let was_in_check = || {
            let mut before = pos.clone();
            before.undo();
            rules.in_check(&before, mover)
        };
        (shuttles && !was_in_check()).then(|| Outcome::new(mover, 0.0, "repeating a move"))
    }
}
