//! Who is to blame for a repetition. The results are pyffish's, except where a test says otherwise.

use crate::kit::{Ask, men, setup, start};

const WHITE_CHASES: &str = "0-1 by perpetual chase";
const DRAWN: &str = "1/2-1/2 by repetition";

/// The result when White and Black have twice made these moves and taken them back.
fn cycle(pieces: &str, [white, black]: [&str; 2]) -> String {
    let undone = |mv: &str| {
        let (from, to) = mv.split_at(mv.rfind(char::is_alphabetic).unwrap());
        format!("{to}{from}")
    };
    let moves = format!("{white} {black} {} {} ", undone(white), undone(black));
    men("xiangqi", &format!("Ke1 kd10 {pieces}"), "w").after(&moves.repeat(2)).result()
}

#[test]
fn chasing_an_unguarded_piece_loses() {
    assert_eq!(cycle("Ra3 cb7", ["a3b3", "b7a7"]), WHITE_CHASES);
    assert_eq!(cycle("Ra3 cb7 ri7", ["a3b3", "b7a7"]), DRAWN);
}

#[test]
fn a_guard_does_not_excuse_the_chase_of_a_chariot_by_a_cannon() {
    assert_eq!(cycle("Ca1 Pa4 Bc1 Nb3 rb7 ri7", ["a1b1", "b7a7"]), WHITE_CHASES);
}

#[test]
fn a_pinned_guard_is_no_guard() {
    assert_eq!(cycle("Ra3 cb7 rd7 Rd2", ["a3b3", "b7a7"]), WHITE_CHASES);
}

#[test]
fn an_offer_to_trade_is_no_chase() {
    assert_eq!(cycle("Ra3 rb7", ["a3b3", "b7a7"]), DRAWN);
}

#[test]
fn a_soldier_may_chase_and_may_be_chased_at_home() {
    assert_eq!(cycle("Pa6 cb7", ["a6b6", "b7a7"]), DRAWN);
    assert_eq!(cycle("Ra2 pb5", ["a2b2", "b5a5"]), WHITE_CHASES);
    assert_eq!(cycle("Cc1 Nd5 pc7", ["d5c3", "d10d9"]), DRAWN);
    assert_eq!(cycle("Cc1 Nd5 rc7", ["d5c3", "d10d9"]), WHITE_CHASES);
}

#[test]
fn the_threats_must_be_new_and_on_one_piece() {
    assert_eq!(cycle("Ra2 na7", ["a2a3", "d10d9"]), DRAWN);
    assert_eq!(cycle("Ra3 na7 nb7", ["a3b3", "d10d9"]), DRAWN);
    assert_eq!(cycle("Rg4 nh6", ["g4h4", "h6i4"]), WHITE_CHASES);
}

/// pyffish draws this. The elephant attacks the soldier from e8, and cuts off its guard from c6.
#[test]
fn cutting_off_a_guard_is_a_threat() {
    let game = setup("xiangqi", "2b2k3/4a4/4ba3/n1p3rn1/1C1P2P2/p1P6/6p1c/6N2/4K4/R1BA1NB1R b");
    assert_eq!(game.after(&"e8c6 b6b8 c6e8 b8b6 ".repeat(2)).result(), "1-0 by perpetual chase");
}

#[test]
fn only_ten_checks_count_towards_the_move_limit() {
    let checks = "a2a10 d10d9 a10a9 d9d10 a9b9 i5i4 b9b10 d10d9 b10b9 d9d10 b9c9 i4i5 \
        c9c10 d10d9 c10c9 d9d10 c9f9 i5i6 f9f10 d10d9 f10f9 d9d10 f9g9 i6i7 \
        g9g10 d10d9 g10g9 d9d10 g9h9 i7i8 h9h10 d10d9";
    let game = men("xiangqi", "Ke1 Ra2 kd10 ci5", "w - - 68 50").after(checks);
    assert_eq!((game.diagram().clock, game.result().as_str()), (100, "*"));
    assert_eq!(game.after("h10h1 i8i9").result(), "1/2-1/2 by the move-count rule");
}

#[test]
fn a_repetition_may_go_against_one_colour() {
    let game = start("minishogi");
    let moves = "e1e2 a5a4 e2e1 a4a5 ".repeat(3);
    assert_eq!(game.after(&moves).result(), "0-1 by repetition");
    let moves = "a5a4 e2e3 a4a5 e3e2 ".repeat(3);
    assert_eq!(game.after("e1e2").after(&moves).result(), "0-1 by repetition");
}

#[test]
fn a_position_after_a_pass_can_be_repeated_without_one() {
    let game = start("janggicasual").after("e2e2").after(&"a10a9 a1a2 a9a10 a2a1 ".repeat(2));
    assert_eq!(game.result(), DRAWN);
}
