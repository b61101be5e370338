//! Input at the edge of what a definition or a FEN may be.

use crate::kit::{Ask, chess_with, refusal, setup, start};

const KINGS: &str = "7k/8/8/8/8/8/8/K7";

/// Why a game refuses a FEN, and the text that it blames.
fn blame<'f>(game: &str, fen: &'f str) -> (String, &'f str) {
    let error = start(game).set_fen(fen).expect_err(fen);
    (error.message, &fen[error.span])
}

#[test]
fn a_definition_past_a_limit_is_refused() {
    let torus = format!("board = 'torus'\nstart = 'k15/{}15K'", "16/".repeat(14));
    let faults = [
        (format!("{torus}\npieces.N.moves = '{}'", "U ".repeat(100)), "steps to work out"),
        (format!("spare_kin = '{}'", "N ".repeat(1001)), "at most 1000 pieces"),
        (format!("pieces.N.confined = '{}e4'", "e4, ".repeat(1250)), "at most 5000 characters"),
        ("castling.king_steps = [2, 2]".to_owned(), "given twice"),
        ("start = 'K'\npass = true".to_owned(), "at least two cells"),
    ];
    for (lines, cause) in faults {
        let refusal = refusal(&chess_with(&lines));
        assert!(refusal.contains(cause) && refusal.len() < 300, "{refusal}");
    }
}

#[test]
fn a_fen_holds_at_most_a_thousand_pieces_in_hand() {
    let holding = |pawns| format!("{KINGS}[{}] w", "P".repeat(pawns));
    // A pawn may be dropped on six ranks, and the king has three moves.
    assert_eq!(setup("crazyhouse", &holding(1000)).legal_moves().len(), 48 + 3);
    assert!(blame("crazyhouse", &holding(1001)).0.contains("at most 1000"));
}

#[test]
fn a_piece_is_lost_when_the_most_are_waiting_already() {
    let ghosts = chess_with("ghosts = true");
    let haunted = |count| format!("7k/8/8/8/8/8/8/Kn6 w waiting={}", vec!["h8:p"; count].join(","));
    assert!(blame(&ghosts, &haunted(257)).0.contains("at most 256"));
    let waiting = |count| setup(&ghosts, &haunted(count)).after("Kxb1").diagram().waiting.len();
    assert_eq!([waiting(255), waiting(256)], [256, 256]);
}

#[test]
fn a_fen_that_overruns_its_turn_is_refused_even_where_check_is_played_out() {
    let game = chess_with("turns.moves = 2\nrebirth.royals = true");
    assert!(
        blame(&game, "R6k/8/8/8/8/8/8/K7 w played=5").0.contains("more moves have been played")
    );
}

#[test]
fn a_wall_is_owed_only_after_a_plain_move() {
    let (game, fen) = (chess_with("walls = true"), format!("{KINGS} w owed=wall:b1a1"));
    assert!(setup(&game, &fen).owed().is_some());
    assert!(blame(&game, &format!("{fen}.10")).0.contains("cannot be owed"));
}

#[test]
fn a_slip_late_in_a_list_is_blamed_on_its_own_text() {
    let fen = format!("{KINGS} w waiting=a1:n,ééé");
    assert_eq!(blame(&chess_with("ghosts = true"), &fen).1, "ééé");
    assert_eq!(blame("crazyhouse", &format!("{KINGS}[-é] w")).1, "é");
}

#[test]
fn a_pasted_fen_reads_like_a_clean_one() {
    let clean = format!("{KINGS} b - - 3 9");
    let pasted = [
        format!("\n\n  {KINGS}\tB\u{a0}-  - 3\r\n9\n"),
        format!("\"{clean}\""),
        format!("\u{feff}“{clean}”"),
        format!("```\n{clean}\n```"),
        format!("FEN: {clean}"),
        format!("[FEN \"{clean}\"]"),
        format!("{KINGS} b – — 3 9"),
    ];
    for text in pasted {
        assert_eq!(setup("chess", &text).fen(), clean, "{text}");
    }
}
