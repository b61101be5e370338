//! Error bars for a share of games.

/// Wilson's 95% interval, which holds near 100% too.
pub fn interval(points: f64, games: u32) -> [f64; 2] {
    let (games, z) = (f64::from(games), 1.96);
    let spread = z * (points * (1.0 - points / games) + z * z / 4.0).sqrt();
    [-spread, spread].map(|spread| (points + z * z / 2.0 + spread) / (games + z * z))
}
