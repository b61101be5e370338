//! The arguments that bound a search and size the engine.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use heterodox_engine::{Engine, Limits};

use crate::weights_choice::WeightsChoice;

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
    /// Play with this weights file, or with `none` [default: the best there are]
    #[arg(long, value_name = "FILE", default_value = "auto", hide_default_value = true, value_parser = weights)]
    pub weights: WeightsChoice,
}

impl SearchArgs {
    pub fn engine(&self) -> Engine {
        self.weights.engine(self.hash as usize, self.threads.into())
    }

    pub fn limits(&self) -> Limits {
        Limits { depth: self.depth, nodes: self.nodes, move_time: self.time, ..Limits::default() }
    }

    pub fn has_limit(&self) -> bool {
        self.depth.is_some() || self.time.is_some() || self.nodes.is_some()
    }
}

fn weights(text: &str) -> Result<WeightsChoice, String> {
    WeightsChoice::read(text).map_err(|error| format!("{error:#}"))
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

pub fn length_of_time(text: &str) -> Result<Duration> {
    let text = text.to_lowercase();
    let number = text.trim_end().trim_end_matches(char::is_alphabetic);
    let unit = match text[number.len()..].trim_end() {
        "" | "s" | "sec" => Some(1),
        "m" | "min" => Some(60),
        "h" => Some(3600),
        _ => None,
    };
    let time = unit.and_then(|seconds| duration(number, Duration::from_secs(seconds)));
    time.filter(|time| !time.is_zero()).context("expected a time such as 30s, 5m or 2h")
}
