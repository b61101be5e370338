//! A side that moves one piece to and fro for too long loses.

use super::{Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, Outcome, Position, Rules, Spec, TypeSet};

/// The moves from a cell and back by which a piece arrives on it for the third time.
const MOVES: usize = 4;

struct Shuttling {
    exempt: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["turns"],
        trace: Some(Trace::Nothing),
        ..Registration::new("shuttling_loses", read)
    }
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
            "A side loses if it moves one piece{exempt} to and fro until it arrives on one cell for \
             the third time, unless there was a capture or one of those moves answered a check. A \
             pass before the last of them makes no difference."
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
        let own = || pos.latest_moves().step_by(2);
        let passes = usize::from(own().nth(1)? == Move::PASS);
        let mut earlier = own().skip(1 + passes);
        let fro_and_to = [Move::plain(mv.to(), mv.from()), mv].into_iter().cycle().take(MOVES - 1);
        // Counting both sides', from the first arrival.
        let turns = 2 * (MOVES + passes) + 1;
        let shuttles = usize::from(pos.clock()) >= turns
            && earlier.by_ref().take(MOVES - 1).eq(fro_and_to)
            && earlier.next().is_some_and(|first| first.travels() && first.to() == mv.to())
            && !self.exempt.has(pos.moved_piece()?.kind());
        let was_in_check = || {
            let mut before = pos.clone();
            (0..turns).any(|_| {
                before.undo();
                before.side() == mover && rules.in_check(&before, mover)
            })
        };
        (shuttles && !was_in_check()).then(|| Outcome::new(mover, 0.0, "repeating a move"))
    }
}
