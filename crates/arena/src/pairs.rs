//! The score of a match, and the difference in strength that it shows.

use std::fmt;

use serde::Serialize;

/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.96;
/// Stands for any greater difference, such as that of a perfect score.
const MOST_ELO: f64 = 800.0;

/// The first player's results. The two games of an opening are not independent, so the pair is the
/// unit that is sampled: with wins, draws and losses alone, that is the pentanomial model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pairs {
    count: u32,
    sum: f64,
    squares: f64,
}

/// A difference in rating, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Pairs {
    /// Adds the first player's scores, from 0 to 1, in the two games of one opening.
    pub fn add(&mut self, first: f32, second: f32) {
        let mean = f64::midpoint(first.into(), second.into());
        self.count += 1;
        self.sum += mean;
        self.squares += mean * mean;
    }

    pub fn games(&self) -> u32 {
        2 * self.count
    }

    /// From 0 to 1, and a half before any game.
    pub fn score(&self) -> f64 {
        if self.count == 0 { 0.5 } else { self.sum / f64::from(self.count) }
    }

    pub fn elo(&self) -> Elo {
        let padded = self.padded();
        let margin = Z * (padded.variance() / f64::from(padded.count)).sqrt();
        let [value, low, high] =
            [self.score(), padded.score() - margin, padded.score() + margin].map(rating);
        Elo { value, low, high }
    }

    /// With an imagined pair won and another lost, which keep a short or uniform run honest.
    pub(crate) fn padded(&self) -> Pairs {
        let mut padded = self.clone();
        padded.add(0.0, 0.0);
        padded.add(1.0, 1.0);
        padded
    }

    /// Of one pair's mean score.
    pub(crate) fn variance(&self) -> f64 {
        self.squares / f64::from(self.count) - self.score().powi(2)
    }
}

fn rating(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    (400.0 * (score / (1.0 - score)).log10()).clamp(-MOST_ELO, MOST_ELO)
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, low, high] = [self.value, self.low, self.high].map(|elo| elo.round() as i32);
        f.pad(&format!("{value:+} ({low:+} to {high:+})"))
    }
}
