//! Which rules a table can hold, and what each leaves of the builder's shortcuts.
//!
//! A mechanism fits if it remembers nothing, adds no move that captures nothing, gives such a move no
//! side effect, and lets a capture only remove men. One that is not listed here is refused.

use heterodox_rules::Spec;

use crate::{Error, Result};

/// From the most shortcuts to the fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It forbids all the quiet moves of a position, or none.
    Plain,
    /// It may forbid any move, but treats all cells and both sides alike.
    Even,
    /// It may treat the sides differently, and its only special cells are those of its `Aim`.
    Sided,
    /// It may tell any cell from any other.
    Anchored,
}

fn fit_of(key: &str) -> Option<Fit> {
    Some(match key {
        "bare_royal" | "compulsory_capture" | "extinction" | "full_board" | "promotion_limit"
        // The rest bear only on the move count, or on rights that no position of a table has.
        | "counting" | "progress" | "opposite_castling" | "royal_leap" | "safe_first_move" => {
            Fit::Plain
        }
        "duple_check" | "explosion" | "no_flight" | "no_stranding" | "pseudo_royal"
        | "shun_kin" | "spare_kin" => Fit::Even,
        "compulsory_check" | "friendly_check" | "goal" | "guarding" | "may_not_check"
        | "no_capture" | "no_standoff" | "only_mating_checks" | "paralysis" | "points" => {
            Fit::Sided
        }
        "connect" | "contact" | "destinations" | "immobilize" => Fit::Anchored,
        _ => return None,
    })
}

pub fn fit(spec: &Spec) -> Result<Fit> {
    let refused = spec.mechanisms.iter().filter(|key| fit_of(key).is_none());
    let mut refused: Vec<String> = refused.map(|key| format!("`{key}`")).collect();
    let is_decisive = |score: &f32| (score - 0.5).abs() > f32::EPSILON;
    if spec.endings.repetition.is_some_and(|rule| rule.scores.iter().any(is_decisive)) {
        refused.push("`endings.repeater`".to_owned());
    }
    if spec.endings.last_move.is_some() {
        refused.push("`endings.last_move`".to_owned());
    }
    match &refused[..] {
        [] => Ok(spec.mechanisms.iter().filter_map(|key| fit_of(key)).fold(Fit::Plain, Ord::max)),
        [rule] => Err(Error::Unsupported(format!("the rule {rule}"))),
        rules => Err(Error::Unsupported(format!("the rules {}", rules.join(", ")))),
    }
}
