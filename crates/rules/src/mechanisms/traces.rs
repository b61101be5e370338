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

/// These change nothing but hands, tallies, marks, and the board on which the piece stands.
const TRACELESS: &str = "bare_royal check_limit compulsory_capture compulsory_check contact \
    destinations drops extinction facing_royals flight_check friendly_check from_home goal guarding \
    may_not_check move_length no_capture no_en_passant_block no_standoff no_trade only_mating_checks \
    orphans paralysis perpetual_check_loses points proxy_moves regain relay royal_forms run_up \
    safe_first_move shun_kin shuttling_loses sole_mate transmutation two_boards \
    castling_wins connect counting draw_odds duple_check full_board impasse mating_checks \
    no_flight perpetual_chase_loses progress pseudo_royal";

impl<B: Bits> Rules<B> {
    /// The error is the key of a mechanism whose effects cannot be put in these terms.
    pub fn traces(&self) -> Result<Traces, &'static str> {
        let mut traces = Traces { strays: self.upsets.walks, ..Traces::default() };
        for (&key, mechanism) in self.spec.mechanisms.iter().zip(&self.mechanisms) {
            let hides = mechanism.attributes() != 0
                || mechanism.keeps_waiting()
                || mechanism.royal_capture() == RoyalCapture::ByAnyMove
                || (key == "drops" && self.spec.has_prisons());
            match key {
                _ if hides => return Err(key),
                "borrow_moves" | "mimic" => traces.strays = true,
                "change_on_capture" | "change_type" | "mutation" => traces.recasts = true,
                "change_side" => traces.defects = true,
                "rebirth" | "trail" if !traces.appears => traces.appears = true,
                _ if TRACELESS.split(' ').any(|known| known == key) => {}
                _ => return Err(key),
            }
        }
        Ok(traces)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_traceless_key_is_a_mechanism() {
        for key in super::TRACELESS.split(' ') {
            assert!(crate::mechanisms::keys().any(|known| known == key), "{key}");
        }
    }
}
