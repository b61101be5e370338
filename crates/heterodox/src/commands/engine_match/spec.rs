//! The engines of a match, as `--engine` and the flags for both describe them.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use heterodox_arena::{Clock, Entrant, Limits, Protocol};

use crate::args::units;

const USUAL_CLOCK: Clock =
    Clock { remaining: Duration::from_secs(10), increment: Duration::from_millis(100) };

#[derive(clap::Args)]
#[command(next_help_heading = "Both engines, unless a SPEC differs")]
pub struct Shared {
    /// The time for a game and the seconds added after each turn, such as 5s+0.05 or 1m+1 [default: 10s+0.1]
    #[arg(long, value_name = "TIME+SECONDS", value_parser = clock)]
    clock: Option<Clock>,
    /// Search each move for this long
    #[arg(long, value_name = "TIME", value_parser = units::time)]
    time: Option<Duration>,
    /// Search about this many positions for each move
    #[arg(long, value_parser = count::<u64>)]
    nodes: Option<u64>,
    /// Search each move this deep
    #[arg(long, value_parser = count::<u32>)]
    depth: Option<u32>,
    /// Search on this many threads
    #[arg(long, default_value_t = 1, value_parser = count::<u32>)]
    threads: u32,
    /// The size of the hash table, in megabytes or as 512M or 4G
    #[arg(long, value_name = "SIZE", default_value_t = 16, value_parser = units::hash_size)]
    hash: u32,
}

/// An entrant as far as `--engine` describes it. What it leaves out is empty or zero.
#[derive(Clone, Default)]
pub struct Spec(Entrant);

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Spec, String> {
        if text.contains(char::is_control) {
            return Err("it has a control character".to_owned());
        }
        let mut spec = Spec::default();
        for part in text.replace(",,", "\0").split(',').filter(|part| !part.trim().is_empty()) {
            let part = part.replace('\0', ",");
            spec.set(&part).map_err(|error| format!("in `{part}`: {error}"))?;
        }
        Ok(spec)
    }
}

impl Spec {
    fn set(&mut self, part: &str) -> Result<()> {
        let (key, value) =
            part.split_once('=').context("expected KEY=VALUE, such as cmd=PROGRAM")?;
        let (entrant, key, text) = (&mut self.0, key.trim(), value.to_owned());
        match key.split_once('.').unwrap_or((key, "")) {
            ("cmd", "") => entrant.command = Some(text.into()),
            ("arg", "") => entrant.arguments.push(text),
            ("name", "") => entrant.name = text,
            ("protocol", "") => {
                entrant.protocol = match value.trim().to_lowercase().as_str() {
                    "uci" => Protocol::Uci,
                    "xboard" => Protocol::XBoard,
                    _ => bail!("expected `uci` or `xboard`"),
                };
            }
            ("option", name) if !name.is_empty() => entrant.options.push((name.to_owned(), text)),
            ("variant", id) if !id.is_empty() => _ = entrant.variants.insert(id.to_owned(), text),
            ("threads", "") => entrant.threads = count(value)?,
            ("hash", "") => entrant.hash = units::hash_size(value)?,
            ("clock", "") => entrant.limits.clock = Some(clock(value)?),
            ("time", "") => entrant.limits.time = Some(units::time(value)?),
            ("nodes", "") => entrant.limits.nodes = Some(count(value)?),
            ("depth", "") => entrant.limits.depth = Some(count(value)?),
            _ => bail!("unknown key; `heterodox help match` lists the keys"),
        }
        Ok(())
    }

    fn complete(self, shared: &Shared) -> Entrant {
        let (mut entrant, &Shared { clock, time, nodes, depth, threads, hash }) = (self.0, shared);
        let limits = [entrant.limits, Limits { clock, time, nodes, depth }];
        let usual = Limits { clock: Some(USUAL_CLOCK), ..Limits::default() };
        entrant.limits = limits.into_iter().find(|&it| it != Limits::default()).unwrap_or(usual);
        for (own, shared) in [(&mut entrant.threads, threads), (&mut entrant.hash, hash)] {
            *own = if *own == 0 { shared } else { *own };
        }
        if entrant.name.is_empty() {
            let stem = entrant.command.as_deref().and_then(std::path::Path::file_stem);
            entrant.name = stem.map_or("heterodox".into(), |stem| stem.to_string_lossy().into());
        }
        if entrant.command.is_none() && entrant.arguments.is_empty() {
            entrant.arguments.push("engine".to_owned());
        }
        entrant
    }
}

pub fn entrants(specs: &[Spec], shared: &Shared) -> Result<[Entrant; 2]> {
    let specs = match specs {
        [second] => [Spec::default(), second.clone()],
        [first, second] => [first.clone(), second.clone()],
        _ => bail!("a match has two engines, and --engine is given {} times", specs.len()),
    };
    let mut entrants = specs.map(|spec| spec.complete(shared));
    if entrants[0].name == entrants[1].name {
        entrants[0].name += "-1";
        entrants[1].name += "-2";
    }
    Ok(entrants)
}

fn count<T: FromStr + Default + PartialEq>(text: &str) -> Result<T> {
    let count = text.trim().parse().ok().filter(|count| *count != T::default());
    count.context("expected a whole number above 0")
}

/// The unit must be given, since a bare number means minutes to players and seconds to other match runners.
fn clock(text: &str) -> Result<Clock> {
    let [remaining, increment] = units::clock(text, None)?;
    Ok(Clock { remaining, increment })
}
