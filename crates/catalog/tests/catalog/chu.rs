//! Chu Shogi: the lion, promotion and the prince.

use crate::kit::{Ask, men};
use heterodox_rules::Game;

const TRADE: &str = "these pieces may not be traded for each other";

fn white(placed: &str) -> Game {
    men("chu-shogi", &format!("Kl1 kl12 {placed}"), "w")
}

#[test]
fn a_lion_leaps_to_any_square_within_two_steps_and_passing_is_one_move() {
    assert_eq!(white("Nf6").targets("f6").split(' ').count(), 24);
    assert_eq!(white("Nf6").moves().len(), 24 + 3 + 1);
    assert_eq!(white("Nf6 +Ob10").moves().iter().filter(|mv| *mv == "l1l1").count(), 1);
}

#[test]
fn a_lion_passes_only_if_a_neighbouring_square_is_empty() {
    assert!(white("Na1 Pa2 Pb2").allows("pass"));
    assert!(!white("Na1 Pa2 Pb2 Pb1").allows("pass"));
}

#[test]
fn a_lion_takes_two_or_takes_a_neighbour_and_goes_on_or_returns() {
    let game = white("Nf6 gf7 sg8");
    assert_eq!(["f6f7,f7g8", "f6f7,f7e8", "f6g8"].map(|mv| game.takes(mv)), ["f7 g8", "f7", "g8"]);
    let after = game.after("f6f7,f7f6");
    assert_eq!([after.on("f6"), after.on("f7")], ["N", ""]);
}

#[test]
fn the_falcon_and_the_eagle_have_lion_power_forwards_only() {
    let detours = |placed| -> Vec<String> {
        white(placed).moves().into_iter().filter(|mv| mv.contains(',')).collect()
    };
    assert_eq!(detours("+Hf6 pf7 pg7 pf5"), ["f6f7,f7f6", "f6f7,f7f8"]);
    assert_eq!(detours("+Df6 pf7 pg7 pe5"), ["f6g7,g7f6", "f6g7,g7h8"]);
    assert!(white("+Hf6 Pf7").allows("f6f8") && !white("+Hf6").allows("f6f9"));
}

#[test]
fn a_lion_takes_an_adjacent_lion_freely_and_a_distant_one_only_if_unprotected() {
    assert!(white("Nf6 nf7 gf8").allows("f6f7"));
    assert!(white("Nf6 nf8").allows("f6f8"));
    assert_eq!(white("Nf6 nf8 gf9").objection("f6f8"), TRADE);
}

#[test]
fn protection_is_judged_after_the_move() {
    assert_eq!(white("Nf6 nf8 rf2").objection("f6f8"), TRADE, "the rook sees through the lion");
    assert!(white("Nf6 nf8 if7").allows("f6f7,f7f8"), "the only protector is gone");
}

#[test]
fn taking_something_more_than_a_pawn_or_go_between_excuses_the_trade() {
    let game = |between| white(&format!("Nf6 nf8 gf9 {between}"));
    assert!(game("sg7").allows("f6g7,g7f8"));
    assert!(game("+pg7").allows("f6g7,g7f8"));
    for trifle in ["pg7", "ig7"] {
        assert_eq!(game(trifle).objection("f6g7,g7f8"), TRADE);
    }
}

#[test]
fn a_promoted_kylin_is_a_lion_for_these_rules() {
    assert_eq!(white("+Of6 nf8 gf9").objection("f6f8"), TRADE);
    assert_eq!(white("Nf6 +of8 gf9").objection("f6f8"), TRADE);
}

#[test]
fn no_counter_strike_by_another_piece_for_one_move_and_the_fen_knows_it() {
    let game = white("Ra1 na5 Nf6 rf12 +oh7").after("a1a5");
    assert_eq!(game.objection("f12f6"), "a counter-strike is not allowed");
    assert!(game.fen().ends_with(" struck=a5"));
    assert!(game.allows("h7f6"), "a lion may");
    assert!(game.after("l12k12 l1k1").allows("f12f6"));
}

#[test]
fn a_kylin_that_takes_a_lion_and_promotes_may_be_taken_on_that_square() {
    assert!(white("Of7 nf9 rf12").after("f7f9+").allows("f12f9"));
}

#[test]
fn a_man_may_promote_on_entering_the_zone_or_on_a_capture_that_touches_it() {
    let game = white("Rb8 Rd9 pf9 pd5 Rh5 pi5");
    let promotes = ["b8b9+", "d9f9+", "d9d5+", "d9d10+", "d9d7+", "h5i5+"]
        .map(|mv| game.moves().contains(&mv.to_owned()));
    assert_eq!(promotes, [true, true, true, false, false, false]);
    assert_eq!(game.after("b8b9").on("b9"), "R");
}

#[test]
fn promotion_happens_once() {
    assert!(white("+Gb8 Qd8 Nf8").moves().iter().all(|mv| !mv.ends_with('+')));
}

#[test]
fn a_pawn_has_another_chance_on_the_last_rank_and_a_lance_does_not() {
    let moves = white("Pa11 Pb10 Lc11").moves();
    let own: Vec<&String> = moves.iter().filter(|mv| !mv.starts_with('l')).collect();
    assert_eq!(own, ["a11a12", "a11a12+", "b10b11", "c11c12"]);
}

#[test]
fn every_promoted_man_has_the_moves_of_the_book() {
    // On f6 of an empty board: 5 and 6 along a rank or file, and 5, 5, 5 and 6 along the diagonals.
    let counts = [
        ("+R", 26),
        ("+B", 25),
        ("+V", 32),
        ("+M", 32),
        ("+X", 43),
        ("+L", 22),
        ("+A", 21),
        ("+E", 8),
        ("+T", 17),
        ("+F", 21),
        ("+G", 22),
        ("+S", 13),
        ("+C", 13),
        ("+I", 7),
        ("+P", 6),
        ("+O", 24),
        ("+H", 39),
        ("+D", 36),
    ];
    for (symbol, count) in counts {
        let game = men("chu-shogi", &format!("Kl2 kk12 {symbol}f6"), "w");
        assert_eq!(game.targets("f6").split(' ').count(), count, "{symbol}");
    }
}

#[test]
fn a_king_may_be_left_attacked_and_a_prince_keeps_the_game_alive() {
    assert_eq!(white("Pa2 rl5").after("a2a3 l5l1").result(), "0-1 by capture of the royal piece");
    let game = white("Ea8 rl5").after("a8a9+ l5l1");
    assert_eq!(game.result(), "*");
    assert_eq!(game.after("a9a10 l1a1 a10a11 a1a11").result(), "0-1 by capture of the royal piece");
}

#[test]
fn perpetual_check_loses_though_check_binds_nobody() {
    let game = men("chu-shogi", "Ka1 Rk1 kl12", "w");
    assert_eq!(
        game.after(&"k1l1 l12k12 l1k1 k12l12 ".repeat(3)).result(),
        "0-1 by perpetual check"
    );
}
