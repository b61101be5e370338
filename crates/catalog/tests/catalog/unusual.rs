//! Shots, magnets, relayed moves and the budget.

use crate::kit::{Ask, men, score, setup, start};

#[test]
fn a_shooter_stays_and_any_shooter_names_the_same_move() {
    let game = men("rifle", "Ke1 Nc3 Qd1 Pe4 ke8 pd5 pe6", "w");
    for shot in ["exd5", "Nxd5", "Qxd5", "e4d5"] {
        assert_eq!(game.after(shot).board(), "4k3/8/4p3/8/4P3/2N5/8/3QK3");
    }
    assert_eq!(game.moves().iter().filter(|mv| mv.ends_with("d5")).count(), 1);
    assert_eq!(start("rifle").perft(3), 8902);
}

#[test]
fn a_king_shoots_a_guarded_checker_and_a_pinned_piece_shoots() {
    assert!(men("rifle", "Ke1 ke8 qd2 rd8", "w").allows("Kxd2"));
    assert!(men("rifle", "Ke1 Ne2 ke8 re7 pc3", "w").allows("Nxc3"));
    // The victim stood between the king and the rook.
    let game = men("rifle", "Ke1 Nc3 Ra4 ke8 re7 pe4", "w");
    assert!(
        game.objection("Nxe4").contains("in check") && game.objection("Rxe4").contains("in check")
    );
}

#[test]
fn a_shot_neither_promotes_nor_spoils_castling_and_may_be_en_passant() {
    assert_eq!(men("rifle", "Ke1 Pb7 kh7 ra8", "w").after("bxa8").board(), "8/1P5k/8/8/8/8/8/4K3");
    assert!(men("rifle", "Ke1 Rh1 ka8 ph5", "w K").after("Rxh5 Kb8").allows("O-O"));
    let game = setup("rifle", "4k3/3p4/8/4P3/8/8/8/4K3 b").after("d5");
    for shot in ["exd6", "exd5"] {
        assert_eq!(game.after(shot).board(), "4k3/8/8/4P3/8/8/8/4K3");
    }
}

#[test]
fn the_oxford_rule_bars_only_the_cell_just_cleared() {
    let [plain, oxford] = ["rifle", "rifle-oxford"]
        .map(|game| men(game, "Kh1 Re1 ke8 pe5 ra5 rb6", "w").after("Rxe5+"));
    assert!(plain.allows("Re5") && oxford.allows("Re6"));
    assert!(oxford.objection("Re5").contains("the cell that the shot cleared"));
}

#[test]
fn only_a_legal_shot_compels() {
    assert_eq!(start("shoot").after("e4 d5").moves(), ["e4d5"]);
    assert!(start("shoot").after("e4 d5").objection("e5").contains("can capture must"));
    assert!(men("shoot", "Ke1 Pa4 ke8 re7 pb5", "w").allows("Kd1"));
}

#[test]
fn a_magnet_pulls_enemies_and_pushes_friends_but_no_king() {
    let game = setup("magnetic", "3b3k/8/3K4/q1R2rP1/3Q4/8/3b4/8 w").after("Qd5");
    assert_eq!(game.board(), "3b3k/8/3K4/qR1Qr1P1/3b4/8/8/8");
    assert_eq!(start("magnetic").perft(3), 10_191);
    assert_eq!(men("magnetic", "Ke1 Rh1 ka8 pf7", "w K").after("O-O").on("f2"), "p");
    assert_eq!(men("magnetic", "Ke1 ka8 pd7", "w").after("Kd1").on("d7"), "p");
}

#[test]
fn a_pawn_pushed_to_the_last_rank_promotes_as_the_mover_chooses() {
    let game = men("magnetic", "Ke1 Ra3 Pc5 kh8", "w");
    let choices = game.legal_moves().iter().filter(|mv| game.spec().board.name(mv.to()) == "c3");
    let mut promoted: Vec<String> = choices
        .map(|&mv| {
            let mut after = game.clone();
            after.play(mv);
            after.on("c8")
        })
        .collect();
    promoted.sort();
    assert_eq!(promoted, ["B", "N", "Q", "R"]);
}

#[test]
fn a_knight_lends_its_move_and_neither_captures_nor_falls() {
    let game = men("knight-relay", "Ke1 Nb1 Rc3 ke8 nd5 pa3 pb5", "w");
    assert!(game.allows("Rxb5") && !game.allows("Kd3"));
    assert!(game.objection("Nxa3").contains("cannot capture"));
    assert!(game.objection("Rxd5").contains("cannot be captured"));
    assert_eq!(men("knight-relay", "Ke1 Nh2 Rf6 ke8", "w").after("Ng4").checking(), "f6");
    assert_eq!(men("knight-relay", "Ke1 Ng4 ke8", "w").after("Nf6").checking(), "");
    assert_eq!(start("knight-relay").perft(2), 784);
}

#[test]
fn a_relayed_pawn_keeps_off_the_end_ranks_and_regains_its_long_step() {
    let game = men("knight-relay", "Ke1 Ng4 Pf6 ke8", "w");
    assert!(game.objection("f6g8").contains("first or last rank"));
    let back = men("knight-relay", "Ke1 Nb2 Pc4 ke8", "w").after("c4d2 Kd8");
    assert!(back.allows("d4"));
}

#[test]
fn a_rotation_must_fit_the_budget_and_lost_pieces_still_count() {
    let full = men("cubic", "Kd1 Ra1 Rb1 Rc1 Ne1 Bf1 Pg2 kd7 rg7", "w");
    assert!(full.objection("g2=N").contains("budget") && full.objection("e1=R").contains("budget"));
    assert!(full.allows("e1=B") && full.after("a1=P Ke7").allows("g2=R"));
    let robbed = men("cubic", "Kd1 Ra1 Rb1 Rc1 Rg3 Pf2 kd7 rg7", "b").after("Rg7xg3");
    assert!(robbed.fen().ends_with("lost=2+0") && !robbed.allows("f2=N"));
    assert!(!setup("cubic", &robbed.fen()).allows("f2=N"));
}

#[test]
fn cubic_is_written_in_long_form_and_drawn_after_move_100() {
    let moves = "1. b1=R e6=B 2. a2-a3 Be6-b3 3. c2xb3";
    assert_eq!(score(&start("cubic").after(moves)), moves);
    let late = |men_on: &str| men("cubic", men_on, "b - - 0 100");
    assert_eq!(late("Kd1 Pa2 kd7 pa6").after("Ke7").result(), "1/2-1/2 by the move-count rule");
    assert_eq!(late("Kd1 kd3 ra7").after("Ra1").result(), "0-1 by checkmate");
}
