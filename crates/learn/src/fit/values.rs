//! What an evaluation makes of each piece type, all its terms taken together.

/// A type's earlier value counts as much as this many positions that differ by one such piece.
const INERTIA: f64 = 30.0;

/// The least-squares line through scores, by each side's surplus of pieces.
pub struct Regression {
    products: Vec<Vec<f64>>,
    moments: Vec<f64>,
}

impl Regression {
    pub fn new(types: usize) -> Regression {
        Regression {
            products: vec![vec![0.0; 2 * types]; 2 * types],
            moments: vec![0.0; 2 * types],
        }
    }

    /// `surplus` is by type, on the board and then in hand.
    pub fn add(&mut self, surplus: &[i16], points: f32) {
        for (row, &count) in surplus.iter().enumerate().filter(|&(_, &count)| count != 0) {
            self.moments[row] += f64::from(count) * f64::from(points);
            for (product, &other) in self.products[row].iter_mut().zip(surplus) {
                *product += f64::from(count) * f64::from(other);
            }
        }
    }

    /// The values on the board. A type that was seldom in surplus stays near its `earlier` one.
    pub fn values(&self, earlier: &[i32]) -> Vec<i32> {
        let first: Vec<f64> = earlier.iter().chain(earlier).map(|&value| value.into()).collect();
        let mut values = first.clone();
        for row in (0..first.len()).cycle().take(300 * first.len()) {
            let explained: f64 = self.products[row].iter().zip(&values).map(|(a, b)| a * b).sum();
            let residue = self.moments[row] - explained + INERTIA * (first[row] - values[row]);
            values[row] += residue / (self.products[row][row] + INERTIA);
        }
        values[..earlier.len()].iter().map(|value| value.round() as i32).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_recovers_the_values_that_made_the_scores_and_leaves_an_unseen_type_alone() {
        let (mut regression, mut rng) = (Regression::new(3), fastrand::Rng::with_seed(1));
        for _ in 0..20_000 {
            let (pawns, rooks) = (rng.i16(-3..=3), rng.i16(-1..=1));
            regression.add(
                &[pawns - rooks, rooks, 0, 0, 0, 0],
                f32::from(80 * (pawns - rooks) + 520 * rooks),
            );
        }
        assert_eq!(regression.values(&[100, 450, 900]), [80, 520, 900]);
    }
}
