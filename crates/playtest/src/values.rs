//! Piece values, from a logistic regression of results on the balance of material.

use std::collections::BTreeMap;

use crate::estimate::{Estimate, Z};

/// The precision of a weak prior, which keeps a value finite when one side always wins.
const RIDGE: f64 = 0.1;
const ROUNDS: usize = 30;
/// A type that was unbalanced in fewer games than this gets no value.
const FEWEST_GAMES: usize = 8;

/// White's score in one game, and how long each balance of material lasted in it.
pub type Sample<'a> = (f64, &'a BTreeMap<Vec<i16>, u32>);

/// Each type's value, scaled so that `army`, a count of each, is worth as much as by `guesses`.
///
/// Each game weighs the same, and errors come from how the games differ, since the positions of
/// one game are far from independent.
pub fn measure(games: &[Sample], army: &[f64], guesses: &[f64]) -> Vec<Option<Estimate>> {
    let varies = |&kind: &usize| {
        let differs = |game: &&Sample| game.1.keys().any(|balance| balance[kind] != 0);
        games.iter().filter(differs).count() >= FEWEST_GAMES
    };
    let kinds: Vec<usize> = (0..army.len()).filter(varies).collect();
    let mut values = vec![None; army.len()];
    let total: f64 = kinds.iter().map(|&kind| army[kind] * guesses[kind].abs()).sum();
    let fit = Fit::of(games, &kinds);
    // The army's worth is this combination of the weights.
    let mix: Vec<f64> = kinds
        .iter()
        .zip(&fit.weights)
        .map(|(&kind, weight)| army[kind] * weight.signum())
        .collect();
    let worth = dot(&mix, &fit.weights);
    let in_army = mix.iter().filter(|&&count| count != 0.0).count();
    if in_army < 2 || total == 0.0 || worth <= Z * fit.error(&mix) {
        // Material has not been seen to matter, or there is nothing to compare.
        return values;
    }
    for (index, &kind) in kinds.iter().enumerate() {
        let share = fit.weights[index] / worth;
        let mut slope: Vec<f64> = mix.iter().map(|count| -share * count).collect();
        slope[index] += 1.0;
        values[kind] = Some(Estimate::around(share * total, Z * fit.error(&slope) * total / worth));
    }
    values
}

struct Fit {
    /// One for each type, and last one for being White.
    weights: Vec<f64>,
    curvature: Vec<Vec<f64>>,
    /// Which way each game would move the weights.
    pulls: Vec<Vec<f64>>,
}

impl Fit {
    /// By Newton's method.
    fn of(games: &[Sample], kinds: &[usize]) -> Fit {
        let mut fit = Fit::at(vec![0.0; kinds.len() + 1], games, kinds);
        for _ in 0..ROUNDS {
            let slope = |index: usize| {
                fit.pulls.iter().map(|pull| pull[index]).sum::<f64>() - RIDGE * fit.weights[index]
            };
            let step = solve(&fit.curvature, (0..fit.weights.len()).map(slope).collect());
            let longest = step.iter().fold(0.0, |most: f64, part| most.max(part.abs()));
            if longest < 1e-4 {
                break;
            }
            add(&mut fit.weights, &step, longest.max(1.0).recip());
            fit = Fit::at(fit.weights, games, kinds);
        }
        fit
    }

    fn at(weights: Vec<f64>, games: &[Sample], kinds: &[usize]) -> Fit {
        let size = weights.len();
        let mut curvature = vec![vec![0.0; size]; size];
        for (index, row) in curvature.iter_mut().enumerate() {
            row[index] = RIDGE;
        }
        let mut pulls = vec![vec![0.0; size]; games.len()];
        for (&(score, balances), pull) in games.iter().zip(&mut pulls) {
            let length = f64::from(balances.values().sum::<u32>());
            for (balance, &plies) in balances {
                let inputs: Vec<f64> =
                    kinds.iter().map(|&kind| balance[kind].into()).chain([1.0]).collect();
                let expected = (1.0 + (-dot(&inputs, &weights)).exp()).recip();
                let share = f64::from(plies) / length;
                add(pull, &inputs, share * (score - expected));
                for (row, input) in curvature.iter_mut().zip(&inputs).filter(|it| *it.1 != 0.0) {
                    add(row, &inputs, share * input * expected * (1.0 - expected));
                }
            }
        }
        Fit { weights, curvature, pulls }
    }

    /// The standard error of a combination of the types' weights.
    fn error(&self, mix: &[f64]) -> f64 {
        let lever = solve(&self.curvature, [mix, &[0.0]].concat());
        let scatter: f64 = self.pulls.iter().map(|pull| dot(pull, &lever).powi(2)).sum();
        (scatter + RIDGE * dot(&lever, &lever)).sqrt()
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sum: &mut [f64], term: &[f64], times: f64) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum += term * times;
    }
}

/// By elimination, which needs no pivoting since the matrix is positive definite.
fn solve(matrix: &[Vec<f64>], mut target: Vec<f64>) -> Vec<f64> {
    let mut rows = matrix.to_vec();
    for pivot in 0..rows.len() {
        let row = rows[pivot].clone();
        for other in (0..rows.len()).filter(|&other| other != pivot) {
            let times = -rows[other][pivot] / row[pivot];
            add(&mut rows[other], &row, times);
            target[other] += target[pivot] * times;
        }
    }
    target.iter().enumerate().map(|(index, sum)| sum / rows[index][index]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    #[test]
    fn planted_values_are_recovered_whatever_was_guessed() {
        let (truth, mut rng) = ([1.0, 3.0, 5.0, 0.0], fastrand::Rng::with_seed(1));
        let games = [(); 2000].map(|()| {
            let balance = truth.map(|_| rng.i16(-1..=1));
            let lead = super::dot(&balance.map(f64::from), &truth);
            let wins = rng.f64() < (1.0 + (-0.4 * lead).exp()).recip();
            (f64::from(wins), BTreeMap::from([(balance.to_vec(), 30)]))
        });
        let samples: Vec<_> = games.iter().map(|(score, balances)| (*score, balances)).collect();
        let values = super::measure(&samples, &[1.0; 4], &[2.25; 4]);
        for (value, truth) in values.into_iter().map(Option::unwrap).zip(truth) {
            assert!((value.value - truth).abs() < 0.5, "{value:?}");
            assert!((0.3..1.0).contains(&(value.high - value.low)), "{value:?}");
        }
    }
}
