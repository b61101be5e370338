//! The score of a match so far.

use std::fmt;

use heterodox_rules::Side;
use serde_json::{Value, json};

use super::referee::{Fault, Verdict};

const ENGINES: [&str; 2] = ["ours", "peer"];

#[derive(Default)]
pub struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
    points: f64,
    /// Ours, then the peer's.
    faults: [[u32; Fault::ALL.len()]; 2],
}

impl Tally {
    pub fn add(&mut self, our_side: Side, verdict: &Verdict) {
        *match verdict.outcome.winner() {
            Some(winner) if winner == our_side => &mut self.wins,
            Some(_) => &mut self.losses,
            None => &mut self.draws,
        } += 1;
        self.points += f64::from(verdict.outcome.score(our_side));
        if let Some((side, fault, _)) = verdict.fault {
            self.faults[usize::from(side != our_side)][fault as usize] += 1;
        }
    }

    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn record(&self) -> String {
        format!("+{} ={} -{}", self.wins, self.draws, self.losses)
    }

    fn score(&self) -> f64 {
        self.points / f64::from(self.games())
    }

    /// Draws make it err on the wide side.
    fn interval(&self) -> [f64; 2] {
        crate::wilson::interval(self.points, self.games())
    }

    pub fn to_json(&self) -> Value {
        let faults = |counts: [u32; 5]| -> Value {
            Fault::ALL.map(|fault| fault.name().replace(' ', "_")).into_iter().zip(counts).collect()
        };
        json!({
            "games": self.games(),
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "score": self.score(),
            "interval": self.interval(),
            "faults": ENGINES.into_iter().zip(self.faults.map(faults)).collect::<Value>(),
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.interval().map(|share| 100.0 * share);
        writeln!(f, "{} in {} games", self.record(), self.games())?;
        writeln!(f, "score {:.1}% (95% interval {low:.1}% to {high:.1}%)", 100.0 * self.score())?;
        write!(f, "\n{:<16}{:>6}{:>6}", "", ENGINES[0], ENGINES[1])?;
        Fault::ALL.into_iter().try_for_each(|fault| {
            let [ours, peer] = self.faults.map(|counts| counts[fault as usize]);
            write!(f, "\n{:<16}{ours:>6}{peer:>6}", fault.name())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let interval = |wins, losses| {
            let tally = Tally { wins, losses, points: wins.into(), ..Tally::default() };
            tally.interval().map(|share| (1000.0 * share).round() as u32)
        };
        assert_eq!(interval(50, 50), [404, 596]);
        assert_eq!(interval(10, 0), [722, 1000]);
    }
}
