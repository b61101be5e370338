//! Move counts from other programs.

use std::path::Path;

use heterodox_catalog::Catalog;

use crate::kit::{Ask, setup, start};

/// Games in the reference tables that are not built in, as a user would define them.
const DEFINED: [(&str, &str); 5] = [
    ("caparandom", "extends = 'capablanca'\ncastling = 'fixed-targets'"),
    ("Chess 480", "extends = 'chess960'\ncastling = 'two-cells'"),
    ("Marseillais Chess", "extends = 'chess'\nturns = { moves = [1, 2], chain_en_passant = true }"),
    ("progressive-scottish", "extends = 'chess'\nturns = { moves = 1, growth = 1 }"),
    ("progressive-circe", "circe+progressive-italian"),
];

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
}

#[test]
#[ignore = "needs the reference data, in the folder that HETERODOX_REFERENCE names"]
fn every_reference_row_of_a_known_game_matches() {
    let folder = std::env::var("HETERODOX_REFERENCE").expect("HETERODOX_REFERENCE");
    let (mut games, mut wrong) = (std::collections::BTreeSet::new(), Vec::new());
    let built_in = Catalog::built_in().list().0;
    for table in ["fairy-stockfish.tsv", "chessv.tsv", "unusual.tsv"] {
        let text =
            std::fs::read_to_string(Path::new(&folder).join("testdata/perft").join(table)).unwrap();
        for line in text.lines().skip(1) {
            let [name, position, depth, nodes, ..] = line.split('\t').collect::<Vec<_>>()[..]
            else {
                panic!("{line}")
            };
            let listed =
                built_in.iter().find(|listing| listing.about.names().any(|known| known == name));
            let defined = DEFINED.iter().find(|(known, _)| *known == name).map(|&(_, text)| text);
            let Some(game) = listed.map(|listing| listing.about.id.as_str()).or(defined) else {
                continue;
            };
            games.insert(game);
            let mut game = match position.strip_prefix("startpos") {
                Some(moves) => start(game).after(moves.trim_start_matches(" moves")),
                None => setup(game, position),
            };
            let count = game.perft(depth.parse().unwrap());
            if count.to_string() != nodes {
                wrong.push(format!("{name}, {}, depth {depth}: {count}, not {nodes}", game.fen()));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let unchecked: Vec<&str> = built_in
        .iter()
        .map(|listing| listing.about.id.as_str())
        .filter(|id| !games.contains(id))
        .collect();
    assert_eq!(unchecked, ["circe", "madrasi"], "only these have no reference counts");
}
