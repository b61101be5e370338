//! Move counts from other programs.

use std::collections::BTreeSet;
use std::path::Path;

use heterodox_formats::definition::{Definition, GameOption};
use heterodox_rules::Game;

use crate::kit::{Ask, load, setup, start};

#[test]
fn the_published_counts_match() {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    assert_eq!(start("glinski").moves().len(), 51);
    assert_eq!(start("chess").perft(5), 4_865_609);
    assert_eq!(setup("chess", kiwipete).perft(4), 4_085_603);
    assert_eq!(setup("chess", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -").perft(5), 674_624);
    assert_eq!(
        setup("chess", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -").perft(4),
        422_333
    );
    assert_eq!(start("xiangqi").perft(4), 3_290_240);
    assert_eq!(start("shogi").perft(4), 719_731);
    assert_eq!(start("capablanca").perft(4), 805_128);
    assert_eq!(start("chancellor-9x8").perft(3), 15_801);
    assert_eq!(start("randomised").board(), start("chess").board());
}

/// The game of a row, with the options that follow a colon: one value, or White's `vs` Black's.
fn game_of(name: &str) -> Option<Definition> {
    let (name, values) = name.split_once(": ").unwrap_or((name, ""));
    let definition = load(name, "").ok()?;
    let values = values.split(" vs ").filter(|value| !value.is_empty());
    let setting = |(option, value): (&GameOption, &str)| {
        format!("{}={} ", option.name, value.replace([' ', '+'], "-"))
    };
    let options: String = definition.options.iter().zip(values).map(setting).collect();
    Some(if options.is_empty() { definition } else { load(name, &options).unwrap() })
}

/// Counts every row, and returns the ids of the games. A row that differs is tried again with the
/// lines of `convention` added to its game, and the number that need it is returned too.
fn compare(table: &str, convention: &str) -> (BTreeSet<String>, usize) {
    let folder = std::env::var("HETERODOX_REFERENCE").expect("HETERODOX_REFERENCE");
    let text =
        std::fs::read_to_string(Path::new(&folder).join("testdata/perft").join(table)).unwrap();
    let rows: Vec<Vec<&str>> =
        text.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let (mut known, mut by_convention, mut wrong) = (BTreeSet::new(), 0, Vec::new());
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let Some(definition) = game_of(rows[0][0]) else {
            wrong.push(format!("no game is called {}", rows[0][0]));
            continue;
        };
        for row in rows {
            let [name, position, depth, nodes, ..] = row[..] else { panic!("{row:?}") };
            let count = |mut game: Game| {
                match position.strip_prefix("startpos") {
                    Some(moves) => game = game.after(moves.trim_start_matches(" moves")),
                    None => {
                        game.set_fen(position).unwrap_or_else(|error| panic!("{row:?}: {error}"));
                    }
                }
                game.perft(depth.parse().unwrap()).to_string()
            };
            let found = count(definition.game.clone());
            let adapted = || start(&format!("extends = '{}'\n{convention}", definition.about.id));
            if found != nodes && count(adapted()) == nodes {
                by_convention += 1;
            } else if found != nodes {
                wrong.push(format!("{name}, {position}, depth {depth}: {found}, not {nodes}"));
            }
        }
        known.insert(definition.about.id);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    (known, by_convention)
}

#[test]
#[ignore = "needs the reference data, in the folder that HETERODOX_REFERENCE names"]
fn every_chessv_row_matches() {
    // The table has 55 of the manual's games and three others.
    assert_eq!(compare("chessv.tsv", "").0.len(), 58);
}

#[test]
#[ignore = "needs the reference data, in the folder that HETERODOX_REFERENCE names"]
fn every_fairy_stockfish_row_matches() {
    // That program counts a mating pawn drop as a move. One row has one: mini shogi's S@d2 Ke2 P@e1.
    assert_eq!(compare("fairy-stockfish.tsv", "drops.no_mate = false").1, 1);
}

#[test]
#[ignore = "needs the reference data, in the folder that HETERODOX_REFERENCE names"]
fn every_unusual_row_matches() {
    assert_eq!(compare("unusual.tsv", "").0.len(), 20);
}
