//! Each form of Betza notation, by where a piece on d4 can go.

use crate::kit::{Ask, men, refusal};

fn game(moves: &str) -> String {
    format!("start = '8/8/8/8/3X4/8/8/p7'\npieces.P.moves = 'W'\npieces.X.moves = '{moves}'")
}

fn among(moves: &str, others: &str) -> String {
    men(&game(moves), &format!("Xd4 {others}"), "w").targets("d4")
}

fn alone(moves: &str) -> String {
    among(moves, "")
}

#[test]
fn every_atom_is_its_leap() {
    let leaps = [
        ("W", "c4 d3 d5 e4"),
        ("F", "c3 c5 e3 e5"),
        ("D", "b4 d2 d6 f4"),
        ("N", "b3 b5 c2 c6 e2 e6 f3 f5"),
        ("A", "b2 b6 f2 f6"),
        ("H", "a4 d1 d7 g4"),
        ("C", "a3 a5 c1 c7 e1 e7 g3 g5"),
        ("Z", "a2 a6 b1 b7 f1 f7 g2 g6"),
        ("G", "a1 a7 g1 g7"),
        ("K", "c3 c4 c5 d3 d5 e3 e4 e5"),
        ("(4,1)", "c8 e8 h3 h5"),
        ("(0, 4)", "d8 h4"),
    ];
    for (moves, targets) in leaps {
        assert_eq!(alone(moves), targets, "{moves}");
    }
}

#[test]
fn a_doubled_atom_or_a_range_makes_a_rider() {
    for rook in ["R", "WW", "W0", "W00", "R10"] {
        assert_eq!(among(rook, "Pd6 pf4"), "a4 b4 c4 d1 d2 d3 d5 e4 f4", "{rook}");
    }
    assert_eq!(alone("fR2 bB1"), "c3 d5 d6 e3");
    assert_eq!(among("fNN", "pc6"), "c6 e6 f8");
    assert_eq!(alone("DD"), "b4 d2 d6 d8 f4 h4");
    assert_eq!(alone("Q"), alone("RB"));
}

#[test]
fn directions_are_those_of_xboard() {
    let picks = [
        ("fsW", "c4 d5 e4"),
        ("vW", "d3 d5"),
        ("lW", "c4"),
        ("fF", "c5 e5"),
        ("frF", "e5"),
        ("fK", "c5 d5 e5"),
        ("fN", "c6 e6"),
        ("ffN", "c6 e6"),
        ("fsN", "b5 f5"),
        ("fhN", "b5 c6 e6 f5"),
        ("vN", "c2 c6 e2 e6"),
        ("sN", "b3 b5 f3 f5"),
        ("frN", "f5"),
        ("rfN", "e6"),
        ("hrN", "b5 c2 e6 f3"),
    ];
    for (moves, targets) in picks {
        assert_eq!(alone(moves), targets, "{moves}");
    }
}

#[test]
fn directions_are_seen_from_the_owner() {
    assert_eq!(men(&game("frF"), "xd4", "b").targets("d4"), "c3");
}

#[test]
fn a_move_can_be_for_moving_or_for_capturing_only() {
    assert_eq!(among("mWcF", "pd5 pe5"), "c4 d3 e4 e5");
}

#[test]
fn a_lame_leap_is_blocked_straight_first() {
    assert_eq!(among("nN", "pd5 Pe3"), "b3 b5 c2 e2 f3 f5");
    assert_eq!(among("nAnD", "pe5 Pd3"), "b2 b4 b6 d6 f2 f4");
    assert_eq!(among("fnC", "pd6"), "");
}

#[test]
fn hoppers_need_exactly_one_hurdle() {
    assert_eq!(among("pR", "Pd5 pd7 Pc4 Pb4"), "d6 d7");
    assert_eq!(among("mfRcpR", "Pd6 pd8 pe4"), "d5 d8");
    assert_eq!(among("gQ", "Pd6 pf6 Pc4 pb4"), "b4 d7 g7");
}

#[test]
fn a_bent_move_can_be_written_with_brackets_or_with_again() {
    let griffon = "a3 a5 b3 b5 c1 c2 c3 c5 c6 c7 c8 e1 e2 e3 e5 e6 e7 e8 f3 f5 g3 g5 h3 h5";
    assert_eq!([alone("[F?R]"), alone("FyafsF")], [griffon; 2]);
    assert_eq!(among("[frF-R]", "pe7"), "e6 e7 f5 g5 h5");
    assert_eq!(among("[frF?R]", "pe5"), "e5");
    assert_eq!(among("afsW", "pd5 Pe3"), among("nN", "pd5 Pe3"));
}

#[test]
fn after_a_slanting_turn_straight_on_keeps_to_the_new_line() {
    assert_eq!(alone("fafsafW"), "b7 f7");
    assert_eq!(alone("fafsafsW"), "b6 c7 e7 f6");
}

#[test]
fn a_leg_can_turn_pass_over_a_piece_or_capture_on_the_way() {
    assert_eq!(alone("fasW"), "c5 e5");
    assert_eq!(among("pafW", "Pd5 pc4"), "b4 d6");
    let draughts = men(&game("fcafmF"), "Xd4 pe5 pc5 pb6", "w");
    assert_eq!(
        (draughts.moves(), draughts.takes("d4e5,e5f6")),
        (vec!["d4e5,e5f6".to_owned()], "e5".into())
    );
    let rifle = men(&game("cabK"), "Xd4 pe5", "w").after("d4e5,e5d4");
    assert_eq!(rifle.board(), "8/8/8/8/3X4/8/8/8");
}

#[test]
fn a_rider_can_zigzag_circle_or_wrap() {
    assert_eq!(alone("frzB"), "d6 d8 e5 e7 f4 g5 h4");
    assert_eq!(alone("rfqNN2"), "d8 e6 g7");
    assert_eq!(among("osR", "Pc4 pa4"), "a4 e4 f4 g4 h4");
}

#[test]
fn a_first_move_is_lost_by_moving() {
    let game = men(&game("WifD"), "Xd4 pa1", "w");
    assert_eq!(game.targets("d4"), "c4 d3 d5 d6 e4");
    assert_eq!(game.after("d4d5 a1a2 d5d4 a2a1").targets("d4"), "c4 d3 d5 e4");
}

#[test]
fn what_is_not_understood_is_refused() {
    let faults = [
        ("L", "programs disagree on L and J"),
        ("KisO2", "castling is set by the `castling` key"),
        ("dK", "the modifier `d` (capture a friend) is not supported"),
        ("fU", "`U` takes no directions"),
        ("[aK-K]", "a later leg"),
        ("wF", "need a rider"),
        ("t[FR]", "a bent move is written"),
        ("bn", "a capital letter must follow"),
        ("R, N", "`,` is not a Betza atom"),
        ("R300", "a range is at most 255"),
        ("(4)", "two numbers"),
        ("(0,0)", "two numbers"),
        ("[F-R", "expected `-`, `?` or `]`"),
        ("m[F-R]", "modifiers belong inside the brackets"),
        ("pW", "a hopper needs a rider"),
        ("qN", "need a rider"),
        ("yF", "needs another leg"),
        ("hfN", "`h` goes after"),
        ("[W-sF]", "leave no move"),
        ("afsbafW", "must be the last"),
        ("cacaK", "only one leg before the last may capture"),
        ("aaaaaaK", "at most 6 legs"),
        ("aaaaaQ", "routes"),
    ];
    for (moves, cause) in faults {
        let message = refusal(&game(moves));
        assert!(
            message.starts_with("test.toml:3: ") && message.contains(cause),
            "{moves}: {message}"
        );
    }
    assert!(refusal("extends = 'glinski'\npieces.N.moves = 'nN'").contains("on hexagons"));
}
