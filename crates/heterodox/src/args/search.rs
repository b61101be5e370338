//! The arguments that bound a search and size the engine.

use std::time::Duration;

use clap::value_parser;
use heterodox_catalog::data_folder;
use heterodox_engine::{Engine, Limits};
use heterodox_weights::WeightsChoice;

use super::units;

#[derive(clap::Args)]
pub struct CoreArgs {
    /// Work on this many threads [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl CoreArgs {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(heterodox_engine::cores, usize::from)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct SearchArgs {
    /// Search at most this many moves deep
    #[arg(long, value_parser = value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Search for at most this long, such as 0.25, 30s or 5m
    #[arg(long, value_name = "TIME", value_parser = units::time)]
    time: Option<Duration>,
    /// Search about this many positions at most
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search on this many threads
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=Engine::MOST_THREADS as i64))]
    threads: u8,
    /// The size of the hash table, in megabytes or as 512M or 4G
    #[arg(long, value_name = "SIZE", default_value_t = 64, value_parser = units::hash_size)]
    hash: u32,
    /// Play with this weights file, or with `none` [default: the best there are]
    #[arg(long, value_name = "FILE", default_value = "auto", hide_default_value = true, value_parser = WeightsChoice::read)]
    pub weights: WeightsChoice,
}

impl SearchArgs {
    pub fn engine(&self) -> Engine {
        self.weights.engine(data_folder().as_deref(), self.hash as usize, self.threads.into())
    }

    pub fn limits(&self) -> Limits {
        Limits { depth: self.depth, nodes: self.nodes, move_time: self.time, ..Limits::default() }
    }

    pub fn has_limit(&self) -> bool {
        self.depth.is_some() || self.time.is_some() || self.nodes.is_some()
    }
}
