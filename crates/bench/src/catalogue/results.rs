//! The engine's results in one game of the catalogue, or in all.

use std::collections::BTreeMap;
use std::fmt;

use heterodox_rules::{Outcome, Side};
use serde_json::{Value, json};

#[derive(Clone, Default)]
pub struct Results {
    wins: u32,
    /// By reason, as are the losses.
    draws: BTreeMap<&'static str, u32>,
    losses: BTreeMap<&'static str, u32>,
}

impl Results {
    pub fn add(&mut self, our_side: Side, outcome: Outcome) {
        *match outcome.winner() {
            Some(winner) if winner == our_side => &mut self.wins,
            Some(_) => self.losses.entry(outcome.reason).or_default(),
            None => self.draws.entry(outcome.reason).or_default(),
        } += 1;
    }

    pub fn games(&self) -> u32 {
        self.wins + self.draws.values().chain(self.losses.values()).sum::<u32>()
    }

    /// Of the share of games won.
    fn interval(&self) -> [f64; 2] {
        crate::wilson::interval(self.wins.into(), self.games())
    }

    pub fn to_json(&self) -> Value {
        json!({
            "games": self.games(),
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "interval": self.interval(),
        })
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [draws, losses] = [&self.draws, &self.losses].map(|by| by.values().sum::<u32>());
        let won = 100.0 * f64::from(self.wins) / f64::from(self.games());
        let [low, high] = self.interval().map(|share| 100.0 * share);
        let record = format!("+{} ={draws} -{losses}", self.wins);
        write!(f, "{record:<16}{won:>6.1}% won ({low:.1}% to {high:.1}%)")?;
        for (verb, reasons) in [("drawn", &self.draws), ("lost", &self.losses)] {
            for (reason, count) in reasons {
                write!(f, "; {count} {verb} by {reason}")?;
            }
        }
        Ok(())
    }
}
