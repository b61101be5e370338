//! Move counts from other programs.

use std::collections::BTreeSet;
use std::path::Path;

use heterodox_formats::definition::{Definition, GameOption};

use crate::kit::{Ask, load, setup, start};

/// Games in the reference tables that are not built in, as a user would define them.
const DEFINED: [(&str, &str); 1] =
    [("caparandom", "extends = 'capablanca'\ncastling = 'fixed-targets'")];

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
    let defined = DEFINED.iter().find(|(known, _)| *known == name);
    let (name, values) = name.split_once(": ").unwrap_or((name, ""));
    let definition = load(defined.map_or(name, |(_, text)| text), "").ok()?;
    let values = values.split(" vs ").filter(|value| !value.is_empty());
    let setting = |(option, value): (&GameOption, &str)| {
        format!("{}={} ", option.name, value.replace([' ', '+'], "-"))
    };
    let options: String = definition.options.iter().zip(values).map(setting).collect();
    Some(if options.is_empty() { definition } else { load(name, &options).unwrap() })
}

/// Counts every row whose game is known. Returns the ids of those games, and the other names.
fn compare(table: &str) -> [BTreeSet<String>; 2] {
    let folder = std::env::var("HETERODOX_REFERENCE").expect("HETERODOX_REFERENCE");
    let text =
        std::fs::read_to_string(Path::new(&folder).join("testdata/perft").join(table)).unwrap();
    let rows: Vec<Vec<&str>> =
        text.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let (mut known, mut unknown, mut wrong) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let Some(definition) = game_of(rows[0][0]) else {
            unknown.insert(rows[0][0].to_owned());
            continue;
        };
        for row in rows {
            let [name, position, depth, nodes, ..] = row[..] else { panic!("{row:?}") };
            let mut game = definition.game.clone();
            match position.strip_prefix("startpos") {
                Some(moves) => game = game.after(moves.trim_start_matches(" moves")),
                None => game.set_fen(position).unwrap_or_else(|error| panic!("{row:?}: {error}")),
            }
            let count = game.perft(depth.parse().unwrap());
            if count.to_string() != nodes {
                wrong.push(format!("{name}, {}, depth {depth}: {count}, not {nodes}", game.fen()));
            }
        }
        known.insert(definition.about.id);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    [known, unknown]
}

#[test]
#[ignore = "needs the reference data, in the folder that HETERODOX_REFERENCE names"]
fn every_chessv_row_matches() {
    let [known, unknown] = compare("chessv.tsv");
    assert!(unknown.is_empty(), "no game is called {unknown:?}");
    // The table has 55 of the manual's games and three others.
    assert_eq!(known.len(), 58);
}

#[test]
#[ignore = "needs the reference data, in the folder that HETERODOX_REFERENCE names"]
fn every_fairy_stockfish_row_of_a_known_game_matches() {
    let [known, _] = compare("fairy-stockfish.tsv");
    assert_eq!(known.iter().filter(|id| id.starts_with("janggi")).count(), 4);
    for id in ["amazons", "duck", "isolation", "isolation7x7", "joust", "snailtrail"] {
        assert!(known.contains(id), "{id} was skipped");
    }
    for id in ["amazon", "giveaway", "losing", "randomised", "suicide"] {
        assert!(known.contains(id), "{id} was skipped");
    }
    for id in [
        "atomic",
        "crazyhouse",
        "los-alamos",
        "royal-court",
        "shogi",
        "three-checks",
        "xiangqi",
        "bughouse",
        "chessgi",
        "micro-shogi",
        "pocket-knight",
        "sho-shogi",
        "tori-shogi",
    ] {
        assert!(known.contains(id), "{id} was skipped");
    }
}

#[test]
#[ignore = "needs the reference data, in the folder that HETERODOX_REFERENCE names"]
fn every_unusual_row_matches() {
    let [known, unknown] = compare("unusual.tsv");
    assert!(unknown.is_empty(), "no game is called {unknown:?}");
    assert_eq!(known.len(), 20);
}
