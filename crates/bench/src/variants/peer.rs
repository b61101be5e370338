//! Fairy-Stockfish as an oracle. UCI gives its moves, and only XBoard's protocol gives its results.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::process::Process;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Peer {
    uci: Process,
    xboard: Process,
    variants: BTreeSet<String>,
    variant: String,
}

pub struct Sight {
    pub fen: String,
    pub moves: BTreeSet<String>,
}

impl Peer {
    pub fn start(program: &Path, file: &Path) -> Result<Peer> {
        let (mut uci, mut xboard) = (Process::start(program, &[])?, Process::start(program, &[])?);
        uci.send(&format!("setoption name VariantPath value {}\nuci", file.display()));
        xboard.send(&format!("xboard\noption VariantPath={}\noption Hash=1", file.display()));
        let lines = uci.receive_until(PATIENCE, |line| line == "uciok").context("the peer")?;
        let list = lines.iter().find(|line| line.contains("name UCI_Variant"));
        let variants = list.iter().flat_map(|line| line.split(" var ").skip(1)).map(String::from);
        Ok(Peer { uci, xboard, variants: variants.collect(), variant: String::new() })
    }

    /// Returns whether the peer has the variant.
    pub fn choose(&mut self, variant: &str) -> bool {
        self.uci.send(&format!("setoption name UCI_Variant value {variant}"));
        variant.clone_into(&mut self.variant);
        self.variants.contains(variant)
    }

    fn count(&mut self, moves: &[String], depth: usize) -> Result<Vec<String>> {
        self.uci.send(&format!("position startpos moves {}\nd\ngo perft {depth}", moves.join(" ")));
        self.uci
            .receive_until(PATIENCE, |line| line.starts_with("Nodes searched"))
            .context("the peer")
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

    /// The result after these moves, as XBoard writes them, if the game is over.
    pub fn result(&mut self, moves: &[String]) -> Result<Option<String>> {
        let moves: Vec<String> = moves.iter().map(|text| format!("usermove {text}")).collect();
        self.xboard.send(&format!(
            "new\nvariant {}\nforce\nsd 1\n{}\ngo",
            self.variant,
            moves.join("\n")
        ));
        let is_result =
            |line: &str| ["1-0 ", "0-1 ", "1/2-1/2 "].iter().any(|result| line.starts_with(result));
        let is_answer =
            |line: &str| is_result(line) || (line.starts_with("move ") && !line.ends_with(','));
        let answer = self.xboard.receive_until(PATIENCE, is_answer).context("the peer")?.pop();
        // A move of its own may end the game, and that result is not the one asked for.
        self.xboard.send("force\nping 1");
        self.xboard.receive_until(PATIENCE, |line| line == "pong 1").context("the peer")?;
        let result = answer.filter(|line| is_result(line));
        Ok(result.and_then(|line| line.split(' ').next().map(String::from)))
    }
}
