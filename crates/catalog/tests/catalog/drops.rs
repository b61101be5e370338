//! Hands and drops.

use crate::kit::{Ask, chess_with, men, setup, start};
use heterodox_rules::{Game, at_width};

fn drops(game: &Game) -> usize {
    game.moves().iter().filter(|mv| mv.contains('@')).count()
}

#[test]
fn a_captured_piece_changes_sides_and_may_be_dropped_on_any_empty_square() {
    let game = men("crazyhouse", "Kh1 Ra1 kh8 na4", "w").after("Rxa4 Kh7");
    assert_eq!((game.board(), drops(&game)), ("8/7k/8/8/R7/8/8/7K[N]".into(), 61));
}

#[test]
fn a_promoted_piece_goes_into_the_hand_as_what_it_was() {
    let game = men("crazyhouse", "Kh1 Pa7 kh7 rb8", "w").after("a8=Q");
    assert_eq!(
        (game.on("a8"), game.after("Rxa8").board()),
        ("Q~".into(), "r7/7k/8/8/8/8/8/7K[p]".into())
    );
    assert!(men("shogi", "Ka1 Rb1 ki9 +bb5", "w").after("b1b5").board().ends_with("[B]"));
}

#[test]
fn a_pawn_is_not_dropped_on_the_end_ranks_and_has_its_double_step_from_the_second() {
    let game = men("crazyhouse", "Kh1 kh8", "[P] w");
    assert_eq!((drops(&game), game.after("P@d2 Kh7").targets("d2")), (48, "d3 d4".into()));
}

#[test]
fn a_drop_or_a_promotion_restarts_the_move_count() {
    let game = men("shogi", "Ka1 Sc6 ki9", "[G] w - - 7 20");
    assert_eq!(["G@d2", "c6c7+", "c6c7"].map(|mv| game.after(mv).diagram().clock), [0, 0, 8]);
}

#[test]
fn a_dropped_rook_does_not_castle() {
    assert!(!men("crazyhouse", "Ke1 Ra1 kb8", "[R] w Q").after("R@h1 Kb7").allows("O-O"));
}

#[test]
fn a_drop_may_block_a_check_and_must_not_ignore_one() {
    assert_eq!(drops(&men("crazyhouse", "Kh1 kh8 rd1", "[N] w")), 3);
}

#[test]
fn in_shogi_no_man_is_dropped_where_it_could_never_move() {
    let count = |hand| drops(&men("shogi", "Ka1 ki9", hand));
    assert_eq!(["[G] w", "[L] w", "[N] w", "[n] b"].map(count), [79, 71, 62, 62]);
}

#[test]
fn in_shogi_a_file_holds_one_unpromoted_pawn_but_any_number_of_lances() {
    let game = men("shogi", "Ka1 ki9 Pb3 +Pc3 pd7 Le1", "[PL] w");
    assert_eq!(
        ["P@b5", "P@c5", "P@d5", "L@e5"].map(|mv| game.allows(mv)),
        [false, true, true, true]
    );
}

#[test]
fn in_shogi_a_pawn_may_be_dropped_with_check_or_pushed_to_mate_but_not_dropped_to_mate() {
    let game = |others, hand| men("shogi", &format!("Ka1 ki9 +Rh7 {others}"), hand);
    assert_eq!(game("", "[P] w").objection("P@i8"), "this piece may not be dropped with checkmate");
    assert!(game("sh9", "[P] w").allows("P@i8"));
    assert_eq!(game("", "[L] w").after("L@i8").result(), "1-0 by checkmate");
    assert_eq!(game("Pi7", "w").after("i7i8").result(), "1-0 by checkmate");
}

#[test]
fn a_game_can_start_with_pieces_in_hand_and_keep_captures_out_of_it() {
    let pocket = chess_with(
        "start = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Nn]'\ndrops.captured = 'lost'",
    );
    assert_eq!(drops(&start(&pocket)), 32);
    assert!(start(&pocket).after("N@d5 e6 Nxc7").board().ends_with("[n]"));
}

#[test]
fn by_post_the_pocket_knight_neither_checks_nor_prevents_castling() {
    let game = |others| men("pocket-knight-bccs", &format!("Ka1 ke8 rh8 {others}"), "[N] w k");
    assert_eq!(game("").objection("N@f6"), "this piece may not be dropped with check");
    for drop in ["N@e6", "N@h6"] {
        let rule = "this piece may not be dropped so as to prevent castling";
        assert_eq!(game("").objection(drop), rule);
        // Castling is out of the question already.
        assert!(game("bf8").allows(drop) && game("Rg1").allows(drop));
    }
    assert!(game("").after("N@d5 Kd8").allows("Nf6"));
}

#[test]
fn the_pocket_knight_may_come_from_the_array_or_in_a_pair() {
    // 18 moves with one knight, Rb1 or Rg1, and a drop on each of 34 cells.
    assert_eq!(start("pocket-knight-qn").moves().len(), 53);
    assert_eq!(start("pocket-knight-kn").targets("h1"), "g1");
    assert!(start("pocket-knight-double").after("N@e4 e6 N@d4").board().ends_with("[nn]"));
}

#[test]
fn in_chessgi_a_promoted_piece_stays_promoted_and_a_pawn_may_be_dropped_on_the_first_rank() {
    let game = men("chessgi", "Kh1 Pa7 kh7 rb8", "[P] w");
    assert!(game.after("a8=Q Rxa8").board().ends_with("[Pq]"));
    assert_eq!(["P@c1", "P@c8"].map(|mv| game.allows(mv)), [true, false]);
    assert_eq!(game.after("P@c1 Kh6").targets("c1"), "c2");
}

#[test]
fn a_piece_from_outside_changes_the_key_and_goes_when_the_last_move_does() {
    let mut game = start("bughouse").after("e4 d5 exd5");
    assert!(game.board().ends_with("[]"));
    let knight = game.spec().type_with_symbol("N", game.side()).unwrap();
    game.receive(game.side(), knight);
    assert_eq!(drops(&game), 33);
    let key = |game: &Game| at_width!(game.playing(), playing => playing.position.key());
    assert_eq!(key(&game), key(&setup("bughouse", &game.fen())));
    game.undo();
    assert!(game.board().ends_with("[]"));
}

#[test]
fn on_sabbatical_a_captor_withdraws_any_pieces_that_do_not_shield_the_king() {
    let game = men("sabbatical", "Ke1 Rh1 Be2 Nc3 ka8 re8 pd5", "w K");
    let after = game.after("Nxd5^h1^d5");
    assert_eq!((after.board(), after.owed()), ("k3r3/8/8/8/8/8/4B3/4K3[RN]".into(), None));
    assert!(game.complaint("Nxd5^e2").contains("not into check"));
    assert!(game.complaint("Na4^h1").contains("nothing more follows"));
    assert!(!after.after("Kb8 R@h1 Ka8").allows("O-O"));
    // Neither, either or both of the rook and the knight.
    assert_eq!(game.plies().iter().filter(|ply| ply.len() > 1).count(), 4);
    assert_eq!(game.clone().perft(1), game.plies().len() as u64);
}
