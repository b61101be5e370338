//! The forms of Losing Chess.

use crate::kit::{Ask, men, start};

#[test]
fn captures_are_compulsory_and_the_king_is_an_ordinary_piece() {
    assert_eq!(start("losing").after("e3 b5").moves(), ["f1b5"]);
    assert!(men("losing", "Pa7 kh1", "w").allows("a8=K"));
    assert_eq!(men("losing", "Ra1 ka8", "w").after("Rxa8").result(), "0-1 by extinction");
}

#[test]
fn a_stalemate_goes_to_the_stalemated_side_or_in_suicide_to_the_one_with_fewer_pieces() {
    let stuck = |name, others| men(name, &format!("Pa4 Pc4 pa5 pc5 {others}"), "w").result();
    assert_eq!(stuck("losing", "Pa3"), "1-0 by stalemate");
    let results = ["Pa3", "", "pa6"].map(|others| stuck("suicide", others));
    assert_eq!(results, ["0-1 by stalemate", "1/2-1/2 by stalemate", "1-0 by stalemate"]);
    let repeated = men("suicide", "Ka1 Pa2 kh8", "w").after(&"Kb1 Kg8 Ka1 Kh8 ".repeat(2));
    assert_eq!(repeated.result(), "1/2-1/2 by repetition");
}

#[test]
fn only_giveaway_has_castling() {
    let opened = |name| start(name).after("Nf3 a6 g3 a5 Bg2 a4");
    assert_eq!(["losing", "giveaway"].map(|name| opened(name).allows("O-O")), [false, true]);
}
