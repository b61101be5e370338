//! One of the two engines of a match: how it is run, and how long it may think.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub struct Entrant {
    pub name: String,
    /// `None` for the running program.
    pub command: Option<PathBuf>,
    pub arguments: Vec<String>,
    pub protocol: Protocol,
    pub options: Vec<(String, String)>,
    /// Its own names for games, by their ids.
    pub variants: BTreeMap<String, String>,
    pub threads: u32,
    /// In megabytes.
    pub hash: u32,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Uci,
    XBoard,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub clock: Option<Clock>,
    /// For each move, as are the rest.
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    /// Added after each turn.
    pub increment: Duration,
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.remaining.as_secs_f64(), self.increment.as_secs_f64())
    }
}

impl Entrant {
    /// All that bears on its play, by the keys of `--engine`.
    pub(crate) fn settings(&self) -> Vec<(String, String)> {
        let Limits { clock, time, nodes, depth } = self.limits;
        let plain = [
            ("name", Some(self.name.clone())),
            ("cmd", self.command.as_ref().map(|path| path.display().to_string())),
            ("arg", Some(self.arguments.join(" "))),
            ("protocol", Some(["uci", "xboard"][self.protocol as usize].to_owned())),
            ("threads", Some(self.threads.to_string())),
            ("hash", Some(self.hash.to_string())),
            ("clock", clock.map(|clock| clock.to_string())),
            ("time", time.map(|time| time.as_secs_f64().to_string())),
            ("nodes", nodes.map(|nodes| nodes.to_string())),
            ("depth", depth.map(|depth| depth.to_string())),
        ];
        let plain = plain.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        let options = self.options.iter().map(|(name, to)| (format!("option.{name}"), to.clone()));
        let variants = self.variants.iter().map(|(id, to)| (format!("variant.{id}"), to.clone()));
        plain.chain(options).chain(variants).collect()
    }
}
