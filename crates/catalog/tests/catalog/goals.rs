//! Ways to win other than mate. Where a game is Fairy-Stockfish's, the results are pyffish's.

use crate::kit::{Ask, chess_with, men, refusal, setup};

const WHITE_ARRIVES: &str = "1-0 by reaching the goal";

#[test]
fn in_a_race_of_kings_black_replies_only_if_it_can_draw_level() {
    let game = men("racingkings", "Kg7 ka7", "w");
    let results = ["g7g8", "g7g8 a7a8", "g7g8 a7b6"].map(|moves| game.after(moves).result());
    assert_eq!(results, ["*", "1/2-1/2 by both sides reaching the goal", WHITE_ARRIVES]);
    assert_eq!(men("racingkings", "Kg7 ka6", "w").after("g7g8").result(), WHITE_ARRIVES);
    assert_eq!(
        men("racingkings", "Kg7 ka7", "b").after("a7a8").result(),
        "0-1 by reaching the goal"
    );
}

#[test]
fn a_piece_that_can_be_captured_must_outlast_the_reply() {
    let game = men("jesonmor", "Na1 Nd3 nf7", "w").after("d3e5");
    let results = ["", "f7e5", "f7h8"].map(|moves| game.after(moves).result());
    assert_eq!(results, ["*", "*", WHITE_ARRIVES]);
}

#[test]
fn a_piece_that_must_be_safe_wins_as_soon_as_it_is_not_attacked() {
    assert_eq!(men("dobutsu", "La3 ec4 lc2", "w").after("a3a4").result(), WHITE_ARRIVES);
    let game = men("dobutsu", "La3 gb4 lc2", "w").after("a3a4");
    let results = ["", "c2c3", "b4b3", "b4a4"].map(|moves| game.after(moves).result());
    assert_eq!(results, ["*", "*", WHITE_ARRIVES, "0-1 by extinction"]);
}

#[test]
fn a_goal_may_need_several_pieces_or_a_full_zone() {
    let rules =
        |more| chess_with(&format!("goal = {{ pieces = 'N', zone = 'd5-e5', count = 2{more} }}"));
    let result = |more, men_| men(&rules(more), men_, "w").after("f3e5").result();
    assert_eq!(result("", "Ka1 ka8 Nf3 Nd5"), WHITE_ARRIVES);
    assert_eq!(result("", "Ka1 ka8 Nf3 pd5"), "*");
    assert_eq!(result(", or_full = true", "Ka1 ka8 Nf3 pd5"), WHITE_ARRIVES);
    assert_eq!(result(", or_full = true", "Ka1 ka8 Nf3"), "*");
}

#[test]
fn each_side_may_have_its_own_runner_or_none() {
    let game = chess_with("goal = { pieces = { white = 'R', black = 'N' }, zone = 'rank 5' }");
    let result = |side, mv| men(&game, "Ka1 Rb1 Nf3 ka8 rh8 nc6", side).after(mv).result();
    assert_eq!([result("w", "b1b5"), result("w", "f3e5")], [WHITE_ARRIVES, "*"]);
    assert_eq!([result("b", "h8h4"), result("b", "c6d4")], ["*", "0-1 by reaching the goal"]);
    assert_eq!(men("fox-and-hounds", "Fe5 hb2 hh8", "b").after("b2a1").result(), "*");
}

fn stones(connect: &str, board: &str, drop: &str) -> String {
    let rules = format!(
        "start = '4/4/4/4[PPpp]'\npieces.P.moves = ''\ndrops.may_strand = true\nconnect = {{ {connect} }}"
    );
    setup(&rules, &format!("{board}[Pp]")).after(&format!("P@{drop}")).result()
}

#[test]
fn rows_squares_and_lines_with_gaps_connect() {
    let won = "1-0 by connection";
    assert_eq!(stones("line = 3", "4/4/1P2/P3", "c3"), won);
    assert_eq!(stones("line = 3, diagonals = false", "4/4/1P2/P3", "c3"), "*");
    assert_eq!(stones("line = 3", "4/4/1P2/P3", "d4"), "*");
    assert_eq!(stones("line = 3", "4/4/P3/2PP", "d4"), "*");
    assert_eq!(stones("collinear = 3", "4/2p1/1P2/P3", "d4"), won);
    assert_eq!(stones("square = 2", "4/1P2/1PP1/4", "c3"), won);
    assert_eq!(stones("square = 2", "4/1P2/1PP1/4", "d2"), "*");
    assert_eq!(stones("line = 3, result = 'loss'", "4/4/4/PP2", "c1"), "0-1 by connection");
}

#[test]
fn a_chain_joins_two_zones() {
    let chain = "from = 'file a', to = 'file d', diagonals = false";
    assert_eq!(stones(chain, "4/2PP/PP2/4", "c2"), "1-0 by connection");
    assert_eq!(stones(chain, "4/2PP/PP2/4", "c1"), "*");
    assert_eq!(stones("from = 'file a', to = 'file d'", "4/2PP/P3/4", "b2"), "1-0 by connection");
}

#[test]
fn extinction_may_leave_some_pieces_or_need_the_enemy_to_keep_some() {
    assert_eq!(men("losers", "Ka1 Rh1 ka8 ph5", "w").after("h1h5").result(), "0-1 by extinction");
    assert_eq!(
        men("shatar", "Ka1 Rh1 ka8 ph5", "w").after("h1h5").result(),
        "1/2-1/2 by extinction"
    );
    let result = |hand| men("koedem", "Ka1 Rh1 kh5 pa7", hand).after("h1h5").result();
    assert_eq!(
        [result("[] w"), men("koedem", "Ka1 pa7", "[K] b").result()],
        ["*", "1-0 by extinction"]
    );
}

#[test]
fn a_side_that_is_out_may_get_a_reply_and_a_tie_may_go_against_the_mover() {
    let bare =
        "extinction = { pieces = 'all', of = 'all', count = 1, enemy_keeps = 2, reply = true }";
    let game = men(&chess_with(bare), "Ka1 Rh1 kg6 ph5", "w").after("h1h5");
    let results = ["", "g6h5", "g6f6"].map(|moves| game.after(moves).result());
    assert_eq!(results, ["*", "*", "1-0 by extinction"]);
    let game = setup(
        "extends = 'extinction'\nextinction.both = 'mover'",
        "rn1qk2b/pppp2P1/8/8/8/8/8/RNBQK3",
    );
    assert_eq!(game.after("g7h8q").result(), "0-1 by extinction");
}

#[test]
fn castling_wins_and_losing_the_right_loses() {
    let game = setup(&chess_with("castling_wins = 'q'"), "r3k2r/8/8/8/8/8/8/4K3 b kq");
    let results = ["O-O-O", "a8a7", "O-O", "h8h7"].map(|mv| game.after(mv).result());
    let lost = "1-0 by the loss of the right to castle";
    assert_eq!(results, ["0-1 by castling", lost, lost, "*"]);
}

/// The 27-point declaration of the Computer Shogi Association.
#[test]
fn an_entered_king_with_ten_pieces_and_enough_points_wins() {
    let result = |fen: &str| setup("shogi", fen).result();
    let white = |top, hand| format!("{top}/9/+P+P+P+P+P+P+P+P1/9/9/9/9/9/4k4[{hand}] w");
    assert_eq!(result(&white("K+R+B6", "RB")), "1-0 by declaration at an impasse");
    assert_eq!(result(&white("K+R+B6", "RPPPP")), "*", "27 points");
    assert_eq!(result(&white("K+R7", "RBBPP")), "*", "nine pieces");
    assert_eq!(result(&white("K+R+B6", "RB").replace(" w", " b")), "*", "not its turn");
    assert_eq!(result(&white("Kg5+R+B", "RB")), "*", "in check");
    let black = "4K4/9/9/9/9/9/+p+p+p+p+p+p+p+p1/9/k+r+b6[rpppp] b";
    assert_eq!(result(black), "0-1 by declaration at an impasse");
}

#[test]
fn a_horde_loses_with_its_last_man_and_its_first_rank_step_is_not_taken_en_passant() {
    assert_eq!(men("horde", "Ph2 ka8 rh8", "b").after("h8h2").result(), "0-1 by extinction");
    assert!(!men("horde", "Pa1 pb3 kh8", "w").after("a1a3").allows("b3a2"));
}

#[test]
fn a_goal_that_makes_no_sense_is_refused() {
    for (lines, message) in [
        ("connect.line = 9", "nothing that can be formed"),
        ("connect.from = 'rank 1'", "`to` is missing"),
        ("goal = { pieces = 'K', zone = 'e4', safe = true, reply = true }", "exclude each other"),
        ("goal = { pieces = { white = 'K' }, zone = 'e4' }", "`black` is missing"),
        ("castling = false\ncastling_wins = 'K'", "castlings that this game has"),
        ("counting = true", "needs a `limit`"),
        ("draw_odds = 'red'", "unknown value `red`"),
    ] {
        let error = refusal(&chess_with(lines));
        assert!(error.contains(message), "{lines}: {error}");
    }
}
