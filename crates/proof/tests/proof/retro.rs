//! The legal last moves of a position. The lists are worked out by hand.

use heterodox_catalog::Catalog;
use heterodox_formats::notation::retraction;
use heterodox_proof::{Limits, Unsolvable, last_moves};
use heterodox_rules::{Bits, Game, Move, MoveKind};

use crate::kit::game;

fn listed(name: &str, fen: &str, depth: u32) -> Vec<String> {
    let mut game = game(name);
    game.set_fen(fen).unwrap();
    let found = last_moves(&game, depth, &Limits::default()).unwrap().moves;
    let mut texts: Vec<_> =
        found.iter().map(|last| retraction(&last.before(&game), last.mv)).collect();
    texts.sort();
    texts
}

#[test]
fn a_king_that_left_an_impossible_check_must_have_captured_the_discoverer() {
    let fen = "k1K5/8/8/8/8/8/7P/6B1 w - - 0 1";
    let any = ["Ka7-a8", "Ka7xa8 (Bishop)", "Ka7xa8 (Knight)", "Ka7xa8 (Queen)", "Ka7xa8 (Rook)"];
    assert_eq!(listed("chess", fen, 1), any);
    assert_eq!(listed("chess", fen, 2), ["Ka7xa8 (Knight)"]);
}

#[test]
fn rights_and_the_en_passant_cell_bind_the_past() {
    let after_step = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2";
    assert_eq!(listed("chess", after_step, 1), ["d7-d5"]);
    assert!(listed("chess", "r3k3/8/8/8/8/8/8/4K3 w q - 0 2", 1).is_empty());
}

#[test]
fn castling_promotion_and_en_passant_are_taken_back() {
    let has = |fen, text: &str| listed("chess", fen, 1).contains(&text.to_owned());
    assert!(has("5k2/8/8/8/8/8/8/5RK1 b - - 0 1", "O-O"));
    assert!(!has("5k2/8/8/8/8/8/3b4/5RK1 b - - 0 1", "O-O"));
    assert!(has("1N5k/8/8/8/8/8/8/K7 b - - 0 1", "a7xb8=N (Rook)"));
    assert!(has("7k/8/3P4/8/8/8/8/K7 b - - 0 1", "e5xd6 (Pawn, en passant)"));
    // The pawn cannot have come from d7.
    assert!(!has("7k/3p4/3P4/8/8/8/8/K7 b - - 0 1", "e5xd6 (Pawn, en passant)"));
}

#[test]
fn a_side_with_all_its_men_has_lost_none() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/N7/PPPPPPPP/R1BQKBNR b KQkq - 1 1";
    assert_eq!(listed("chess", fen, 1), ["Nb1-a3", "Nb5-a3", "Nc4-a3", "Nf3-g1", "Nh3-g1"]);
}

#[test]
fn in_alice_a_man_came_from_the_other_board() {
    // From a2 the rook would have had to pass the pawn, which stands on the board that it left.
    let moves = listed("alice", "7k/8/8/8/R^7/P7/8/7K b - - 0 1", 1);
    assert!(moves.contains(&"Ra5-a4".to_owned()) && !moves.contains(&"Ra2-a4".to_owned()));
    let moves = listed("alice", "7k/8/8/8/R7/P7/8/7K b - - 0 1", 1);
    assert!(moves.contains(&"Ra2-a4".to_owned()));
}

#[test]
fn a_rule_that_cannot_be_taken_back_is_named() {
    let refusal = last_moves(&game("atomic"), 1, &Limits::default()).err();
    assert_eq!(refusal, Some(Unsolvable::Irreversible("explosion")));
}

/// Plays at random, and asks after every move of a rare kind and after one in `stride` of the rest.
fn played_moves_are_listed(name: &str, mut game: Game, plies: usize, stride: usize) {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..plies {
        let is_rare = |mv: &Move| {
            mv.becomes().is_some() && mv.kind() != MoveKind::Drop
                || !matches!(mv.kind(), MoveKind::Plain | MoveKind::LongStep | MoveKind::Drop)
        };
        let is_lively = |mv: &Move| is_rare(mv) || game.victims(*mv).any();
        let lively: Vec<Move> = game.legal_moves().iter().copied().filter(is_lively).collect();
        let pool = if lively.is_empty() || rng.bool() { game.legal_moves() } else { &lively };
        let Some(&mv) = rng.choice(pool) else { return };
        let before = game.diagram();
        game.play(mv);
        if is_rare(&mv) || rng.usize(..stride) == 0 {
            let Ok(found) = last_moves(&game, 1, &Limits::default()) else { return };
            let is_played = |last: &heterodox_proof::Retraction| {
                (last.mv, &last.earlier.men, &last.earlier.hands)
                    == (mv, &before.men, &before.hands)
            };
            assert!(found.moves.iter().any(is_played), "{name}: {mv:?} to {}", game.fen());
        }
    }
}

#[test]
fn the_move_that_was_played_is_always_listed() {
    for name in ["chess", "alice", "chess960", "crazyhouse", "three-check", "andernach", "glinski"]
    {
        assert!(last_moves(&game(name), 1, &Limits::default()).is_ok(), "{name}");
        played_moves_are_listed(name, game(name), 160, 8);
    }
    played_moves_are_listed("circe", game("circe"), 60, 15);
}

/// A short run in each game. `PROOF_SCALE` multiplies its length.
#[test]
fn the_move_that_was_played_is_listed_in_every_game() {
    let scale: usize = std::env::var("PROOF_SCALE").map_or(1, |scale| scale.parse().unwrap());
    for listing in Catalog::built_in().list().0 {
        let id = listing.about.id;
        let game = game(&id);
        // With dozens of types to uncapture, one question takes seconds.
        let plies = if game.spec().pieces.len() > 24 { 1 } else { 12 };
        played_moves_are_listed(&id, game, plies * scale, 15);
    }
}
