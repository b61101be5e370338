//! What a run is asked for.

use std::path::PathBuf;
use std::time::Duration;

use heterodox_rules::Game;
use heterodox_weights::Shelf;

/// A game to learn.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub id: &'a str,
    pub start: &'a Game,
    pub shelf: &'a Shelf,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// A run ends at the first of these.
    pub time: Option<Duration>,
    pub games: Option<u64>,
    /// The positions searched for a move. Without it, they grow with experience.
    pub nodes: Option<u64>,
    pub threads: usize,
    pub seed: u64,
    /// Learn the terms alone.
    pub without_network: bool,
    /// Files of games that were played elsewhere.
    pub imports: Vec<PathBuf>,
    /// How the run was asked for, for the weights to record.
    pub command: String,
}
