//! What a move may have changed besides moving its piece, for whoever would take one back.

use super::RoyalCapture;
use crate::{Bits, Rules};

/// Each errs on the side of too much, since a move that is taken back is then checked forwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "any of them can come together")]
pub struct Traces {
    /// The piece may have moved as its own type never does.
    pub strays: bool,
    /// It may have changed type, other than by promotion.
    pub recasts: bool,
    /// It may have changed side.
    pub defects: bool,
    /// One more piece may have appeared on the board.
    pub appears: bool,
}

/// What one mechanism adds to the [`Traces`].
#[derive(Clone, Copy)]
pub(super) enum Trace {
    /// It changes nothing but hands, tallies, marks, and the board on which the piece stands.
    Nothing,
    Strays,
    Recasts,
    Defects,
    Appears,
}

impl<B: Bits> Rules<B> {
    /// The error is the key of a mechanism whose effects cannot be put in these terms.
    pub fn traces(&self) -> Result<Traces, &'static str> {
        let mut traces = Traces { strays: self.upsets.walks, ..Traces::default() };
        for (&key, mechanism) in self.spec.mechanisms.iter().zip(&self.mechanisms) {
            let hides = mechanism.attributes() != 0
                || mechanism.keeps_waiting()
                || mechanism.royal_capture() == RoyalCapture::ByAnyMove
                || (key == "drops" && self.spec.has_prisons());
            match super::registered(key).trace.filter(|_| !hides) {
                Some(Trace::Nothing) => {}
                Some(Trace::Strays) => traces.strays = true,
                Some(Trace::Recasts) => traces.recasts = true,
                Some(Trace::Defects) => traces.defects = true,
                Some(Trace::Appears) if !traces.appears => traces.appears = true,
                _ => return Err(key),
            }
        }
        Ok(traces)
    }
}
