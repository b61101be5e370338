//! Counting pieces decides a game that would be drawn.

use super::values::Values;
use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Data, Section, Value};
use crate::{Bits, Outcome, Position, Rules, Side, Spec};

struct Points {
    values: Values,
    /// Added to Black's count.
    compensation: f32,
    fewer_win: bool,
    only_stalemate: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Sided),
        ..Registration::new("points", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(Points::read(value, &rules.spec)?))
}

impl Points {
    fn read(value: &Value, spec: &Spec) -> Result<Points, crate::definition::Fault> {
        let section = Section::new(value, &["values", "black_extra", "winner", "decides"])?;
        let compensation = section.optional("black_extra", |value| match value.data {
            Data::Float(extra) if extra.abs() <= 1000.0 => Ok(extra as f32),
            _ => Ok(value.integer(-1000, 1000)? as f32),
        })?;
        Ok(Points {
            values: Values::read(section, spec)?,
            compensation: compensation.unwrap_or(0.0),
            fewer_win: section.keyword("winner", &[("more", false), ("fewer", true)])?,
            only_stalemate: section.keyword("decides", &[("draws", false), ("stalemate", true)])?,
        })
    }

    fn count<B: Bits>(&self, pos: &Position<B>, side: Side) -> f32 {
        let unlisted = u16::from(self.values.is_empty());
        let value = |cell| self.values.of(pos.piece_on(cell).kind()).unwrap_or(unlisted);
        pos.of_side(side).cells().map(|cell| f32::from(value(cell))).sum()
    }
}

impl<B: Bits> Mechanism<B> for Points {
    fn describe(&self, spec: &Spec) -> String {
        let what = if self.only_stalemate { "A stalemate" } else { "Any game that would be drawn" };
        let winner = if self.fewer_win { "fewer" } else { "more" };
        let counted = if self.values.is_empty() {
            "pieces on the board".to_owned()
        } else {
            format!("points on the board: {}", self.values.words(spec))
        };
        let extra = if self.compensation == 0.0 {
            String::new()
        } else {
            format!(" Black adds {}.", self.compensation)
        };
        format!("{what} is won instead by the side with {winner} {counted}.{extra}")
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, lone_royals: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn breaks_tie(&self, pos: &Position<B>, draw: Outcome) -> Option<Outcome> {
        let lead = self.count(pos, Side::White) - self.count(pos, Side::Black) - self.compensation;
        let winner = if (lead > 0.0) == self.fewer_win { Side::Black } else { Side::White };
        let reason = if self.only_stalemate { "stalemate" } else { "the count of points" };
        let applies = lead != 0.0 && (!self.only_stalemate || draw.reason == reason);
        applies.then(|| Outcome::new(winner, 1.0, reason))
    }
}
