//! The arguments that bound a search and size the engine.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use heterodox_engine::{Engine, Limits};

const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct SearchArgs {
    /// Search at most this many moves deep
    #[arg(long, value_parser = value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Search for at most this long, such as 5 or 0.25
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    time: Option<Duration>,
    /// Search about this many positions at most
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search on this many threads
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=Engine::MOST_THREADS as i64))]
    threads: u8,
    /// The size of the hash table
    #[arg(long, value_name = "MEGABYTES", default_value_t = 64, value_parser = value_parser!(u32).range(1..=1 << 20))]
    hash: u32,
}

impl SearchArgs {
    pub fn engine(&self) -> Engine {
        Engine::new(self.hash as usize, self.threads.into())
            .with_tablebases(heterodox_catalog::data_folder().as_deref())
    }

    pub fn limits(&self) -> Limits {
        Limits { depth: self.depth, nodes: self.nodes, move_time: self.time, ..Limits::default() }
    }

    pub fn has_limit(&self) -> bool {
        self.depth.is_some() || self.time.is_some() || self.nodes.is_some()
    }
}

/// A number of some `unit`, with a decimal point or comma.
pub fn duration(text: &str, unit: Duration) -> Option<Duration> {
    let number: f64 = text.trim().replace(',', ".").parse().ok()?;
    Duration::try_from_secs_f64(number * unit.as_secs_f64()).ok().filter(|&time| time <= LONGEST)
}

pub fn positive_seconds(text: &str) -> Result<Duration> {
    duration(text.strip_suffix('s').unwrap_or(text), Duration::from_secs(1))
        .filter(|time| !time.is_zero())
        .context("expected a number of seconds, above 0 and at most a year")
}
