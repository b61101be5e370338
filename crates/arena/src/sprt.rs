//! The sequential probability ratio test, which stops a match as soon as its result is clear.

use serde::{Deserialize, Serialize};

use crate::Pairs;

/// Tests whether the first player is `elo1` stronger than the second, or only `elo0`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of passing a player who is only `elo0` stronger.
    pub alpha: f64,
    /// The chance of failing a player who is `elo1` stronger.
    pub beta: f64,
}

impl Sprt {
    /// The logarithm of the likelihood ratio, by the normal approximation.
    pub fn llr(&self, pairs: &Pairs) -> f64 {
        let expected = |elo: f64| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
        let (low, high) = (expected(self.elo0), expected(self.elo1));
        let lead = pairs.score() - f64::midpoint(low, high);
        f64::from(pairs.games() / 2) * (high - low) * lead / pairs.padded().variance()
    }

    /// The ratios at which the test fails and passes.
    pub fn bounds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    /// Whether the first player has passed, or `None` while more games are needed.
    pub fn verdict(&self, pairs: &Pairs) -> Option<bool> {
        let (llr, [fail, pass]) = (self.llr(pairs), self.bounds());
        (llr <= fail || llr >= pass).then_some(llr >= pass)
    }
}
