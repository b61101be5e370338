//! Fairy-Stockfish as an oracle, over UCI.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use heterodox_arena::Process;

use crate::process;

const PATIENCE: Duration = Duration::from_secs(600);

pub struct Peer {
    process: Process,
    variants: BTreeSet<String>,
}

pub struct Sight {
    pub fen: String,
    pub moves: Vec<String>,
}

impl Peer {
    pub fn start(program: &Path, file: &Path) -> Result<Peer> {
        let mut peer = Peer { process: process::start(program, &[])?, variants: BTreeSet::new() };
        let options = format!(
            "setoption name Hash value 1\nsetoption name VariantPath value {}",
            file.display()
        );
        let lines = peer.ask(&format!("{options}\nuci"), "uciok")?;
        let list = lines.iter().find(|line| line.contains("name UCI_Variant"));
        peer.variants
            .extend(list.iter().flat_map(|line| line.split(" var ").skip(1)).map(String::from));
        Ok(peer)
    }

    fn ask(&mut self, question: &str, last: &str) -> Result<Vec<String>> {
        self.process.send(question);
        self.process.receive_until(PATIENCE, |line| line.starts_with(last)).context("the peer")
    }

    /// Returns whether the peer has the variant.
    pub fn choose(&mut self, variant: &str) -> bool {
        self.process.send(&format!("setoption name UCI_Variant value {variant}"));
        self.variants.contains(variant)
    }

    fn count(&mut self, moves: &[String], depth: usize) -> Result<Vec<String>> {
        self.ask(
            &format!("position startpos moves {}\nd\ngo perft {depth}", moves.join(" ")),
            "Nodes searched",
        )
    }

    pub fn perft(&mut self, depth: usize) -> Result<u64> {
        let total = self.count(&[], depth)?.pop().unwrap_or_default();
        total.trim_start_matches("Nodes searched:").trim().parse().context("the peer's count")
    }

    pub fn look(&mut self, moves: &[String]) -> Result<Sight> {
        let lines = self.count(moves, 1)?;
        let fen = lines.iter().find_map(|line| line.strip_prefix("Fen: ")).unwrap_or_default();
        let moves = lines
            .iter()
            .filter_map(|line| line.strip_suffix(": 1"))
            .filter(|text| !text.contains(' '));
        Ok(Sight { fen: fen.to_owned(), moves: moves.map(String::from).collect() })
    }

    /// What the last move scores, if it ends the game. UCI has no other way to ask for a result.
    pub fn score(&mut self, moves: &[String]) -> Result<Option<f32>> {
        let Some((last, before)) = moves.split_last() else { return Ok(None) };
        let position = format!("ucinewgame\nposition startpos moves {}", before.join(" "));
        let lines = self.ask(&format!("{position}\ngo depth 2 searchmoves {last}"), "bestmove")?;
        let score = lines.iter().rev().find_map(|line| line.split_once(" score "));
        Ok(match score.map_or(Vec::new(), |(_, rest)| rest.split(' ').take(2).collect())[..] {
            ["mate", "1"] => Some(1.0),
            ["mate", "0" | "-1"] => Some(0.0),
            ["cp", "0"] => Some(0.5),
            _ => None,
        })
    }
}
