//! What an evaluation makes of each piece type, all its terms taken together.

use heterodox_engine::{Learned, Tracer};
use heterodox_rules::Game;

use crate::record::Record;

const MOST_GAMES: usize = 1000;
/// Where one side is further ahead than this, a piece more or less says little.
const OPEN: i32 = 500;
/// A type's earlier value counts as much as this many pieces.
const INERTIA: f32 = 20.0;

/// What it costs, on average, to have a piece of each type taken off the board in these games.
pub fn measure(
    start: &Game,
    learned: &Learned,
    records: &[Record],
    rng: &mut fastrand::Rng,
) -> Vec<i32> {
    let tracer = Tracer::new(start, learned);
    // For each type, the pieces that were seen and their summed worth.
    let mut totals = vec![(0.0, 0.0); learned.values.len()];
    for record in records.iter().rev().take(MOST_GAMES) {
        let Some(&(ply, _)) = rng.choice(&record.lessons) else { continue };
        let (score, costs) = tracer.appraise(&record.moves[..ply.into()]);
        for (kind, cost) in costs.into_iter().filter(|_| score.abs() <= OPEN) {
            totals[kind.index()].0 += 1.0;
            totals[kind.index()].1 += cost as f32;
        }
    }
    // A type that was seldom seen keeps its earlier value, on the others' new scale.
    let types = totals.iter().zip(&learned.values);
    let before: f32 = types.clone().map(|(&(count, _), &earlier)| count * earlier as f32).sum();
    let now: f32 = totals.iter().map(|&(_, sum)| sum).sum();
    let scale = if before == 0.0 { 1.0 } else { now / before };
    let blend = |(&(count, sum), &earlier): (&(f32, f32), &i32)| {
        ((sum + INERTIA * scale * earlier as f32) / (count + INERTIA)).round() as i32
    };
    types.map(blend).collect()
}
