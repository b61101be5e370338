//! The number that a rule keeps for each side, written `White+Black`.

use super::{FenError, Field};
use crate::spec::Tally;
use crate::{Diagram, Spec};

/// Two numbers, each at most `most`.
pub(super) fn read_pair(field: Field, most: u8) -> Result<[u8; 2], FenError> {
    let (white, black) = field
        .text
        .split_once('+')
        .ok_or_else(|| field.error("expected White's number and Black's, as in `1+0`"))?;
    let number = |text, at| Ok(Field { text, at }.number(most.into())? as u8);
    Ok([number(white, field.at)?, number(black, field.at + white.len() + 1)?])
}

/// `2+3` says what is left of a countdown, and `+1+0` what is used.
pub(super) fn read_countdown(spec: &Spec, field: Field) -> Result<[u8; 2], FenError> {
    let Some(Tally::Countdown(limit)) = spec.tally else {
        return Err(field.error("this game does not count checks"));
    };
    match field.text.strip_prefix('+') {
        Some(text) => read_pair(Field { text, at: field.at + 1 }, limit),
        None => Ok(read_pair(field, limit)?.map(|left| limit - left)),
    }
}

/// The field before the clock, with a space after it, in a game that has it.
pub(super) fn write_countdown(spec: &Spec, diagram: &Diagram) -> String {
    let Some(Tally::Countdown(limit)) = spec.tally else { return String::new() };
    let [white, black] = diagram.tallies.map(|used| limit.saturating_sub(used));
    format!("{white}+{black} ")
}
