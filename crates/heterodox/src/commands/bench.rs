//! `heterodox bench`: a fixed search, whose node count changes only when the engine's play does.

use std::time::Duration;

use anyhow::{Result, bail};
use heterodox_catalog::Catalog;
use heterodox_engine::{Engine, Limits};
use heterodox_formats::definition::Choices;
use heterodox_formats::notation::play_moves;
use heterodox_weights::Shelf;
use serde_json::json;

use crate::terminal::{note, say, say_json, stop_on_ctrl_c};

const HASH_MEGABYTES: usize = 16;

/// Every width of board and most mechanisms: a game, its opening, and the depth to search.
const POSITIONS: [(&str, &str, u32); 14] = [
    ("chess", "", 15),
    ("chess", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6", 14),
    ("shatranj", "g3 g6 g4 f6 e3 e6 Ne2 d6 Rg1 c6", 15),
    ("crazyhouse", "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nxd4 Qxd4", 12),
    ("atomic", "Nf3 f6 e3 d5", 12),
    ("capablanca", "e4 e5 Nh3 Nh6 d3 d6", 13),
    ("grand", "e5 f6 Nc4 Nh7", 13),
    ("xiangqi", "h3e3 h10g8 h1g3 i10h10", 12),
    ("shogi", "c3c4 g7g6 b2h8+ g9h8", 12),
    ("glinski", "", 11),
    ("ultima", "d2d4 e7e5", 7),
    ("alice", "e4 e6", 11),
    ("progressive-italian", "e4 e5 f6", 6),
    ("chu-shogi", "", 11),
];

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  heterodox bench\n  heterodox bench --portable --json")]
pub struct Args {
    /// Use none of this processor's special instructions. The node count is the same
    #[arg(long)]
    portable: bool,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if args.portable {
        heterodox_engine::forgo_special_instructions();
    }
    let control = stop_on_ctrl_c()?;
    let mut engine = Engine::new(HASH_MEGABYTES, 1).taught_by(Shelf::built_in().teacher());
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (name, opening, depth) in POSITIONS {
        let mut game = Catalog::built_in().load(name, &Choices::default())?.game;
        play_moves(&mut game, opening).map_err(|(_, error)| error)?;
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        let report = engine.search(&game, &limits, &control, &mut |_| {});
        if control.is_stopped() {
            bail!("interrupted, so there is no signature");
        }
        note(format_args!(
            "{name:<20} depth {depth:>2} {:>9} nodes {:>9} nps",
            report.nodes,
            report.nodes_per_second()
        ));
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    let rate = (nodes as f64 / elapsed.as_secs_f64()) as u64;
    if args.json {
        return Ok(say_json(
            &json!({ "nodes": nodes, "seconds": elapsed.as_secs_f64(), "nodes_per_second": rate }),
        )?);
    }
    Ok(say(format_args!("{nodes} nodes {rate} nps"))?)
}
