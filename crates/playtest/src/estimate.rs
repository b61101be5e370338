//! Measurements with their 95% confidence intervals. The game is always the unit that is sampled.

use serde::Serialize;

use crate::words::Unit;

/// The standard errors on each side of a 95% interval.
pub const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn around(value: f64, margin: f64) -> Estimate {
        Estimate { value, low: value - margin, high: value + margin }
    }

    /// Wilson's interval.
    pub fn share(count: usize, total: usize) -> Option<Estimate> {
        let (count, total) = (count as f64, total as f64);
        (total > 0.0).then(|| {
            let (value, widened) = (count / total, total + Z * Z);
            let margin = Z * (count * (1.0 - value) + Z * Z / 4.0).sqrt() / widened;
            let centre = (count + Z * Z / 2.0) / widened;
            Estimate { value, ..Estimate::around(centre, margin).within(0.0, 1.0) }
        })
    }

    /// Of quantities that cannot be negative, by Student's interval.
    pub fn mean(samples: &[f64]) -> Option<Estimate> {
        (samples.len() > 1).then(|| {
            let (mean, variance) = moments(samples);
            let freedom = samples.len() as f64 - 1.0;
            // Within 2% of Student's t for any number of samples.
            let t = Z + 2.37 / freedom + 2.82 / freedom.powi(2) + 5.5 / freedom.powi(4);
            Estimate::around(mean, t * (variance / freedom).sqrt()).within(0.0, f64::MAX)
        })
    }

    /// Of results from 0 to 1. Two imagined wins and two losses keep a short or uniform run honest.
    pub fn score(results: &[f64]) -> Option<Estimate> {
        (!results.is_empty()).then(|| {
            let padded = [results, &[0.0, 0.0, 1.0, 1.0]].concat();
            let (centre, variance) = moments(&padded);
            let margin = Z * (variance / padded.len() as f64).sqrt();
            Estimate {
                value: moments(results).0,
                ..Estimate::around(centre, margin).within(0.0, 1.0)
            }
        })
    }

    /// Events for each unit of exposure, from each game's count and exposure.
    ///
    /// It is Poisson's score interval, widened as far as the games differ by more than chance.
    pub fn rate(games: &[(f64, f64)]) -> Option<Estimate> {
        let count: f64 = games.iter().map(|game| game.0).sum();
        let exposure: f64 = games.iter().map(|game| game.1).sum();
        (exposure > 0.0).then(|| {
            let value = count / exposure;
            let scatter: f64 = games.iter().map(|game| (game.0 - value * game.1).powi(2)).sum();
            let slack = Z * Z * (scatter / count.max(1.0)).max(1.0);
            let margin = (slack * (count + slack / 4.0)).sqrt();
            let interval = Estimate::around(count + slack / 2.0, margin).map(|end| end / exposure);
            Estimate { value, ..interval.within(0.0, f64::MAX) }
        })
    }

    /// The difference in Elo rating that a score stands for, up to 800.
    pub fn rating(self) -> Estimate {
        self.map(|score| (400.0 * (score / (1.0 - score)).log10()).clamp(-800.0, 800.0))
    }

    /// `change` must keep the order.
    pub fn map(self, change: impl Fn(f64) -> f64) -> Estimate {
        Estimate { value: change(self.value), low: change(self.low), high: change(self.high) }
    }

    fn within(self, least: f64, most: f64) -> Estimate {
        self.map(|end| end.clamp(least, most))
    }

    /// Newcombe's interval for the difference of two independent measurements.
    pub fn minus(self, other: Estimate) -> Estimate {
        let value = self.value - other.value;
        Estimate {
            value,
            low: value - (self.value - self.low).hypot(other.high - other.value),
            high: value + (self.high - self.value).hypot(other.value - other.low),
        }
    }

    /// "45% to 61%".
    pub fn range(self, unit: Unit) -> String {
        format!("{} to {}", unit.write(self.low), unit.write(self.high))
    }

    /// "53% (45% to 61%)".
    pub fn text(self, unit: Unit) -> String {
        format!("{} ({})", unit.write(self.value), self.range(unit))
    }
}

/// The mean, and the mean square of the distance from it.
fn moments(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    (mean, samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / count)
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[track_caller]
    fn assert_spans(estimate: Estimate, low: f64, high: f64, tolerance: f64) {
        let error = (estimate.low - low).abs().max((estimate.high - high).abs());
        assert!(error < tolerance, "{estimate:?}");
    }

    #[test]
    fn intervals_match_the_textbooks() {
        let share = |count, total| Estimate::share(count, total).unwrap();
        assert_spans(share(81, 263), 0.2553, 0.3662, 1e-4);
        assert_spans(share(0, 20), 0.0, 0.1611, 1e-4);
        assert_spans(share(56, 70).minus(share(48, 80)), 0.0524, 0.3339, 1e-4);
        assert_spans(Estimate::mean(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap(), 1.037, 4.963, 0.02);
        assert_spans(Estimate::rate(&[(0.0, 1.0); 10]).unwrap(), 0.0, 0.384, 1e-3);
    }

    #[test]
    fn a_score_covers_the_truth_nineteen_times_in_twenty() {
        let mut rng = fastrand::Rng::with_seed(1);
        let covers = |_: &u32| {
            let results = [(); 40].map(|()| [0.0, 0.5, 0.5, 1.0, 1.0][rng.usize(..5)]);
            let score = Estimate::score(&results).unwrap();
            (score.low..score.high).contains(&0.6)
        };
        assert!((930..=980).contains(&(0..1000).filter(covers).count()));
    }
}
