//! Rules that forbid some of a piece's moves.

use crate::kit::{Ask, chess_with, men, refusal, setup, start};

#[test]
fn a_maximummer_plays_a_longest_move_of_those_that_are_legal() {
    assert_eq!(men("maximummer", "Kc1 kh8 ra7", "b").moves(), ["a7h7"]);
    assert_eq!(men("maximummer", "Kc1 Bb2 kh8 ra7", "b").moves(), ["a7g7"]);
    // Six cells diagonally are longer than seven straight.
    assert_eq!(men("maximummer", "Kc1 kh8 ra7 bh7", "b").moves(), ["h7b1"]);
    assert_eq!(start("maximummer").moves().len(), 20);
}

#[test]
fn the_longest_move_is_sought_among_those_that_other_rules_allow() {
    assert_eq!(men("maximummer+checkless", "Kh1 kc8 ra7", "b").moves(), ["a7g7"]);
}

#[test]
fn a_maximummer_checks_by_short_moves_too() {
    assert_eq!(men("maximummer", "Ka1 kh8 ra2", "w").checking(), "a2");
}

#[test]
fn castling_is_as_long_as_both_moves_together() {
    let game = setup("maximummer", "r3k2r/p6p/P6P/8/8/8/8/4K3 b kq");
    assert_eq!(game.moves(), ["e8c8"]);
}

#[test]
fn a_knight_that_can_be_blocked_goes_further_than_one_that_leaps() {
    let game = "extends = 'maximummer'\npieces.M.moves = 'nN'";
    assert_eq!(men(game, "Kd1 kd8 na8 mh8", "b").moves(), ["h8f7", "h8g6"]);
}

#[test]
fn a_minimummer_plays_a_shortest_move() {
    assert_eq!(men("minimummer", "Kd1 kh8 ba8", "b").moves(), ["h8g8", "h8h7"]);
}

#[test]
fn without_captures_a_checker_cannot_be_taken() {
    let placed = "Kh1 Pg2 Ph2 Ra8 kh7 ra1";
    assert_eq!(men("no-capture", placed, "w").result(), "0-1 by checkmate");
    assert_eq!(men(&chess_with("no_capture.black = true"), placed, "w").moves(), ["a8a1"]);
}

#[test]
fn on_a_grid_moves_and_checks_must_cross_a_line() {
    let game = men("grid", "Kb2 kh8 qa1", "w");
    assert_eq!((game.checking(), game.targets("b2")), (String::new(), "b3 c2".into()));
}

#[test]
fn a_move_keeps_or_changes_its_colour_and_castling_is_two_moves() {
    let fen = "4k3/8/8/8/8/8/8/R3K2R w KQ";
    assert_eq!(setup("monochrom", fen).targets("e1"), "d2 f2 g1");
    assert_eq!(setup("bichrom", fen).targets("e1"), "d1 e2 f1");
    assert_eq!(men("monochrom", "Ke1 kh8 re8", "w").checking(), "");
}

#[test]
fn an_edge_mover_checks_only_on_the_edge() {
    let game = men("edge-mover", "Ke4 kh8 re7", "w");
    assert_eq!(
        (game.checking(), game.after("Kd4").targets("e7")),
        (String::new(), "a7 e1 e8 h7".into())
    );
    assert_eq!(men("edge-mover", "Ke1 kh8 re7", "w").checking(), "e7");
}

#[test]
fn contact_is_needed_or_forbidden_for_moves_and_checks() {
    assert_eq!(men("koeko", "Kh1 Ra1 kh8 pb5", "w").moves(), ["a1a4", "a1a5", "a1a6", "a1g1"]);
    assert_eq!(men("koeko", "Kh1 kh8 rh2", "w").checking(), "");
    assert_eq!(men("koeko", "Kh1 Pg2 kh8 rh5", "w").checking(), "h5");
    assert_eq!(men("anti-koeko", "Kh1 Pg2 kh8 rh5", "w").checking(), "");
    assert_eq!(men("anti-koeko", "Kh1 Na1 kh8 pb4", "w").targets("a1"), "c2");
}

#[test]
fn a_guard_enables_or_disables_a_piece() {
    let (guarded, alone) = ("Kb1 Na1 kh8 pb3", "Kh1 Na1 kh8 pb3");
    let targets = |game| [guarded, alone].map(|placed| men(game, placed, "w").targets("a1"));
    assert_eq!(targets("patrol"), ["b3 c2", "c2"]);
    assert_eq!(targets("ultra-patrol"), ["b3 c2", ""]);
    assert_eq!(targets("lortap"), ["c2", "b3 c2"]);
    assert_eq!(men("patrol", "Kh1 kh8 ra1", "w").checking(), "");
}

#[test]
fn a_paralysed_piece_does_not_guard() {
    assert!(men("patrol+madrasi", "Kh3 Na1 Rf1 kh8 pb3", "w").allows("Nxb3"));
    assert!(!men("patrol+madrasi", "Kh3 Na1 Rf1 kh8 pb3 rf8", "w").allows("Nxb3"));
}

#[test]
fn a_guard_shields_a_piece_from_capture_and_a_king_from_check() {
    let game = men("superguards", "Kh1 Ng3 Ba4 kd8 rh8 pd7", "w");
    assert_eq!(game.checking(), "");
    assert_eq!(game.objection("Bxd7"), "a guarded piece cannot be captured");
    assert!(!game.allows("Ne4"));
}

#[test]
fn an_imitator_needs_room_and_is_never_in_the_way() {
    let game = men("imitator", "Kb1 Rd4 kb8 ph4 pe6 =(IM)e4", "w");
    assert_eq!(game.targets("d4"), "a4 b4 c4 d1 d2 d3 d5 e4 f4");
    assert!(game.after("Re4").fen().contains("f4"));
}

#[test]
fn an_imitator_voids_a_check_that_it_cannot_copy() {
    let checker =
        |imitator| men("imitator", &format!("Kb1 kh8 rb4 =(IM){imitator}"), "w").checking();
    assert_eq!([checker("e3"), checker("e4")], ["", "b4"]);
}

#[test]
fn an_imitator_needs_a_hurdle_where_the_piece_does() {
    let game = "extends = 'imitator'\npieces.G.moves = 'gQ'";
    assert_eq!(men(game, "Kh1 Ga1 Pa3 Pc1 kh8 pd6 =(IM)d4", "w").targets("a1"), "a4");
}

#[test]
fn a_pawn_may_become_an_imitator() {
    let placed = "Kb1 Pa7 kh5 =(IM)d4";
    let game = men("imitator", placed, "w").after("a8=IM");
    assert_eq!((game.on("a8"), game.diagram().waiting.len()), (String::new(), 2));
    assert_eq!(game.targets("h5"), "h4");
    assert!(!men("extends = 'imitator'\nimitators.promotion = false", placed, "w").allows("a8=IM"));
}

#[test]
fn settings_that_say_nothing_are_refused() {
    for key in ["move_length", "destinations", "guarding"] {
        assert!(refusal(&chess_with(&format!("{key} = true"))).contains(":2"), "{key}");
    }
    assert!(refusal("extends = 'imitator'\nrebirth.when = 'next-move'").contains("do not combine"));
}
