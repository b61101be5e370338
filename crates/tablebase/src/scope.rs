//! Whether a table can hold a game's rules.

use heterodox_rules::Spec;
pub use heterodox_rules::mechanisms::Fit;

use crate::{Error, Result};

pub fn fit(spec: &Spec) -> Result<Fit> {
    let (mut fit, mut refused) = (Fit::Plain, Vec::new());
    for key in &spec.mechanisms {
        match Fit::of(key) {
            Some(needed) => fit = fit.max(needed),
            None => refused.push(format!("`{key}`")),
        }
    }
    let is_decisive = |score: &f32| (score - 0.5).abs() > f32::EPSILON;
    if spec.endings.repetition.is_some_and(|rule| rule.scores.iter().any(is_decisive)) {
        refused.push("`endings.repeater`".to_owned());
    }
    if spec.endings.last_move.is_some() {
        refused.push("`endings.last_move`".to_owned());
    }
    match &refused[..] {
        [] => Ok(fit),
        [rule] => Err(Error::Unsupported(format!("the rule {rule}"))),
        rules => Err(Error::Unsupported(format!("the rules {}", rules.join(", ")))),
    }
}
