use fastrand::Rng;
use heterodox_arena::{Pairs, Sprt};

/// From the numbers of pairs that scored 0, 1/2, 1, 3/2 and 2.
fn pentanomial(counts: [u32; 5]) -> Pairs {
    let mut pairs = Pairs::default();
    let results = [(0.0, 0.0), (0.0, 0.5), (1.0, 0.0), (0.5, 1.0), (1.0, 1.0)];
    for (count, (first, second)) in counts.into_iter().zip(results) {
        (0..count).for_each(|_| pairs.add(first, second));
    }
    pairs
}

/// Three games in ten are drawn, and each opening favours one side.
fn play_pair(pairs: &mut Pairs, elo: f64, rng: &mut Rng) {
    let (expected, bias) = (1.0 / (1.0 + 10_f64.powf(-elo / 400.0)), 0.2 * rng.f64());
    let mut game = |expected: f64| match rng.f64() - expected {
        ..-0.15 => 1.0,
        ..0.15 => 0.5,
        _ => 0.0,
    };
    pairs.add(game(expected + bias), game(expected - bias));
}

fn sprt(elo1: f64) -> Sprt {
    Sprt { elo0: 0.0, elo1, alpha: 0.05, beta: 0.1 }
}

/// The expected values are the plain normal interval, and the exact generalised likelihood ratio
/// found by constrained maximum likelihood. Both were worked out apart from this crate.
#[test]
fn long_matches_agree_with_the_exact_formulas() {
    for (counts, elo1, expected) in [
        ([120, 900, 2100, 1010, 150], 5.0, [6.901, 2.555, 11.249, 4.471]),
        ([60, 230, 400, 210, 50], 10.0, [-7.316, -17.952, 3.307, -4.169]),
    ] {
        let pairs = pentanomial(counts);
        let elo = pairs.elo();
        let found = [elo.value, elo.low, elo.high, sprt(elo1).llr(&pairs)];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.07), "{found:?}");
    }
    assert_eq!(pentanomial([60, 230, 400, 210, 50]).elo().to_string(), "-7 (-18 to +3)");
}

#[test]
fn a_short_or_perfect_match_claims_little() {
    assert_eq!(Pairs::default().elo().to_string(), "+0 (-800 to +800)");
    assert!(pentanomial([0, 0, 0, 0, 2]).elo().low < 0.0);
    assert!(pentanomial([0, 0, 10, 0, 0]).elo().high > 50.0);
    // By the rule of three, 100 pairs without a loss leave room for 3% of losses.
    let perfect = pentanomial([0, 0, 0, 0, 100]).elo();
    assert!((perfect.low - 604.0).abs() < 15.0 && perfect.high.is_finite(), "{perfect}");
    assert_eq!(sprt(5.0).verdict(&pentanomial([0, 0, 0, 5, 0])), None);
}

#[test]
fn the_interval_covers_the_truth_nineteen_times_in_twenty() {
    let mut rng = Rng::with_seed(1);
    for (length, most) in [(5, 2000), (200, 1930)] {
        let covers = |_: &u32| {
            let mut pairs = Pairs::default();
            (0..length).for_each(|_| play_pair(&mut pairs, 60.0, &mut rng));
            (pairs.elo().low..pairs.elo().high).contains(&60.0)
        };
        let covered = (0..2000).filter(covers).count();
        assert!((1870..most).contains(&covered), "{covered} of 2000 at {length} pairs");
    }
}

#[test]
fn the_test_errs_as_often_as_it_promises() {
    let (mut rng, test) = (Rng::with_seed(1), sprt(20.0));
    for (elo, expected) in [(0.0, 60..=120), (20.0, 1770..=1860)] {
        let accepts = |_: &u32| {
            let mut pairs = Pairs::default();
            while test.verdict(&pairs).is_none() {
                play_pair(&mut pairs, elo, &mut rng);
            }
            test.verdict(&pairs) == Some(true)
        };
        let passed = (0..2000).filter(accepts).count();
        assert!(expected.contains(&passed), "{passed} of 2000 at {elo} Elo");
    }
}
