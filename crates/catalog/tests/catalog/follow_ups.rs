//! Plies of several moves: All-Mate, Avalanche, Refusal, Compromise and the changeling.

use heterodox_rules::{Game, Side};

use crate::kit::{Ask, chess_with, men, refusal, score, setup, start};

fn task(game: &Game) -> &'static str {
    game.owed().map_or("", |owed| owed.what.name)
}

#[test]
fn the_order_of_removal_decides_what_is_mated() {
    let game = start("all-mate").after("e4 d5 d4 Nc6");
    assert_eq!((task(&game), game.side()), ("removal", Side::Black));
    assert_eq!(game.moves(), ["d4d4", "e4e4"]);
    // The second removal leaves no choice, and need not be written.
    assert_eq!(score(&game.after("*e4")), "1. e4 d5 2. d4 Nc6*e4,d4");
    assert_eq!(score(&game.after("*d4")), "1. e4 d5 2. d4 Nc6*d4");
    assert_eq!(game.after("*d4").on("e4"), "P");
    assert!(game.complaint("*d5").contains("the mated pieces must be removed"));
    assert!(start("all-mate").after("e4 d5").objection("exd5").contains("no move may capture"));
}

#[test]
fn a_mated_king_stays_on_the_board_and_loses_whoever_moved() {
    let game = men("all-mate", "Ke1 Ra1 kg8 pf7 pg7 ph7", "w").after("Ra8#");
    assert_eq!((game.result().as_str(), game.on("g8").as_str()), ("1-0 by checkmate", "k"));
    assert_eq!(score(&game), "1. Ra8#");
    assert_eq!(setup("all-mate", &game.fen()).result(), "1-0 by checkmate");
    let suicide = men("all-mate", "Kh1 Pg2 Ph2 Pa4 ka8 rb1", "w").after("a5");
    assert_eq!(suicide.result(), "0-1 by checkmate");
    assert_eq!(score(&suicide), "1. a5*h1");
}

#[test]
fn in_all_mate_a_king_castles_through_attack() {
    assert!(men("all-mate", "Ke1 Rh1 ke8 rf8", "w K").allows("O-O"));
}

#[test]
fn a_push_follows_each_move_if_any_pawn_can_advance() {
    let game = start("avalanche").after("e4");
    assert_eq!((task(&game), game.legal_moves().len()), ("push", 8));
    assert_eq!(score(&game.after("a6 d5/e5")), "1. e4/a6 d5/e5");
    assert!(game.complaint("a5").contains("one step of an enemy pawn"));
    assert_eq!(start("avalanche").perft(1), 20 * 8);
    assert_eq!(men("avalanche", "Ke1 Pa4 ke8 pa5", "w").after("Kd1").side(), Side::Black);
    let balanced = start("avalanche-balanced").after("e4");
    assert_eq!((balanced.side(), task(&balanced.after("e5"))), (Side::Black, "push"));
}

#[test]
fn a_move_may_not_rely_on_its_push_and_a_push_into_check_loses() {
    // The pawn could be pushed in between.
    let game = men("avalanche", "Ka4 Pb2 kh8 rh4 pe5", "w");
    assert!(game.objection("b3").contains("in check"));
    // The rook mates, but the only push checks White.
    let game = men("avalanche", "Kg1 Ra1 Pf7 Pg6 kh8 ph3", "w").after("Ra8");
    assert_eq!(game.result(), "0-1 by a push into check");
    assert_eq!(setup("avalanche", &game.fen()).result(), game.result());
}

#[test]
fn the_owner_of_a_pushed_pawn_chooses_its_promotion() {
    let game = men("avalanche", "Ke1 kh8 pa2", "w").after("Kf1");
    assert_eq!(
        (task(&game), game.side(), game.turn_owner()),
        ("promotion", Side::Black, Side::White)
    );
    assert_eq!(game.fen(), "7k/8/8/8/8/8/8/p4K2 w - - 0 1 owed=promotion:a2a1");
    assert_eq!(game.after("=R").result(), "0-1 by a push into check");
    let knight = game.after("=N");
    assert_eq!((score(&knight).as_str(), knight.side()), ("1. Kf1/a1=N", Side::Black));
}

#[test]
fn a_refused_move_is_replaced_and_may_be_tried_again_later() {
    let offered = start("refusal").after("e4/");
    assert_eq!((offered.side(), offered.on("e4").as_str()), (Side::Black, ""));
    assert_eq!(offered.after("accept").board(), start("chess").after("e4").board());
    let refused = offered.after("refuse");
    assert_eq!((refused.side(), refused.legal_moves().len()), (Side::White, 19));
    assert!(refused.complaint("e4").contains("a refused move must be replaced"));
    assert_eq!(score(&refused.after("d4 d5 e4")), "1. (e4)d4 d5 2. e4");
    assert_eq!(start("refusal").after("1. (e4) d4").fen(), start("chess").after("d4").fen());
    assert_eq!(start("refusal").perft(1), 20 + 20 * 19);
}

#[test]
fn a_refused_pawn_move_is_not_read_as_the_start_of_a_piece_move() {
    for game in ["refusal", "compromise"] {
        let game = men(game, "Kh1 Bd3 Pb2 Pc2 kh8", "w").after("(b3)c4");
        assert_eq!([game.on("c4"), game.on("d3")], ["P", "B"]);
    }
}

#[test]
fn a_pawns_push_is_not_read_as_a_cell_for_a_rebirth() {
    let game = men("avalanche+super-circe", "Kh1 Ra1 kh8 na5 pd7", "w").after("Rxa5/-/d6");
    assert_eq!(game.board(), "7k/8/3p4/R7/8/8/8/7K");
    assert_eq!(score(&game), "1. Rxa5/-/d6");
}

#[test]
fn an_only_move_is_played_and_each_promotion_is_a_move_of_its_own() {
    for game in ["refusal", "compromise"] {
        let check = men(game, "Kh1 Pg2 ka8 ra1", "w");
        assert_eq!(check.moves(), ["h1h2"]);
        assert_eq!(check.after("Kh2").side(), Side::Black);
        assert_eq!(men(game, "Kh1 Pe7 ka6", "w").after("(e8=Q)e8=R").on("e8"), "R");
        assert!(men(game, "Ke1 Re2 ke8 re7", "w").complaint("Ra2").contains("in check"));
    }
}

#[test]
fn a_chance_en_passant_outlasts_the_offers() {
    let game = setup("refusal", "4k3/3p4/8/4P3/8/8/8/4K3 b").after("d5 (Kd1)");
    assert_eq!(setup("refusal", &game.fen()).after("exd6").board(), "4k3/8/3P4/8/8/8/8/4K3");
}

#[test]
fn the_opponent_picks_one_of_two_offers() {
    let game = start("compromise").after("e4 d4/");
    assert_eq!((game.side(), game.moves()), (Side::Black, vec!["d2d4".into(), "e2e4".into()]));
    assert_eq!(score(&game.after("e4")), "1. (d4)e4");
    assert!(game.complaint("c4").contains("one of the two"));
    assert!(start("compromise").complaint("(e4)e4").contains("two different moves"));
}

fn changeling(pieces: &str) -> Game {
    men(include_str!("oddities/changeling.toml"), pieces, "w")
}

#[test]
fn a_changeling_moves_once_as_each_form_and_may_capture_each_time() {
    let game = changeling("Kh1 Ca1 kh7 pa5 pc7 pe6 pf7");
    let rampage = game.after("Cxa5,Cxc7,Cxe6,Cxf7");
    assert_eq!((rampage.board().as_str(), rampage.side()), ("8/5C1k/8/8/8/8/8/7K", Side::Black));
    assert_eq!(score(&rampage), "1. Cxa5,Cxc7,Cxe6,Cxf7#");
    assert!(game.complaint("Cxa5,Ca7").contains("one move as each"));
    // A step forward may turn out to have been the pawn's or the rook's.
    assert!(game.after("Ca2").allows("Ce2") && game.after("Ca2,Ca3/").allows("Cc5"));
    assert!(!game.after("Ca2,Ca3/").allows("Ca4"));
}

#[test]
fn kings_may_stand_in_check_only_part_way_through_a_changelings_turn() {
    // The changeling is pinned, and must come back to the file or take the rook.
    let game = changeling("Ke1 Ce2 ka8 re7");
    assert!(game.after("Cd4,Cc5,Ce5").allows("Ce6"));
    assert!(!game.after("Cd4,Cc5/").allows("Cb5"));
    assert!(!changeling("Kh1 Cb1 ka8").after("Ca1").allows("Cxa8"));
}

#[test]
fn a_follow_up_that_cannot_be_owed_is_refused() {
    let fault = |game: &str, rest: &str| {
        let mut game = start(game);
        game.set_fen(&format!("{} {rest}", game.fen())).unwrap_err().to_string()
    };
    assert!(fault("chess", "owed=push").contains("no follow-up called `push`"));
    assert!(fault("all-mate", "owed=removal").contains("cannot be owed"));
    assert!(fault("refusal", "owed=answer:a1a8.10").contains("cannot be owed"));
    assert!(fault("refusal", "owed=answer:a1").contains("expected a move"));
    assert!(refusal("avalanche+refusal").contains("what follows a move"));
    assert!(refusal("hostage+refusal").contains("do not combine"));
    assert!(refusal(&chess_with("all_mate = true")).contains("check = false"));
}
