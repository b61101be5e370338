//! The pieces of `docs/fairy-pieces.md`, as that page defines them. The targets are counted by hand.

use heterodox_rules::{Bits, Game};

use crate::kit::{Ask, chess_with, men, start};

const PAGE: &str = include_str!("../../../../docs/fairy-pieces.md");

/// Chess with the page's piece of that name as `X`.
fn with(name: &str) -> String {
    let named = format!("name = \"{name}\"");
    let at = PAGE.find(&named).unwrap_or_else(|| panic!("no {name}"));
    if PAGE[..at].ends_with("{ ") {
        return chess_with(&format!("pieces.X = {{ {}", PAGE[at..].lines().next().unwrap()));
    }
    let keys = PAGE[at..].lines().take_while(|line| line.contains(" = "));
    let keys = keys.collect::<Vec<_>>().join("\n").replace("SI TR ND MS", "Q");
    chess_with(&format!("[pieces.X]\n{keys}"))
}

fn among(name: &str, others: &str) -> Game {
    men(&with(name), &format!("Kh1 kb8 {others}"), "w")
}

#[test]
fn each_piece_goes_where_its_definition_says() {
    let cases = [
        ("Contra-grasshopper", "Xd4 Pd5 pd7 Pf4", "d6 d7"),
        ("King-hopper", "Xd4 Pd5 Pf4", "d6"),
        ("Grasshopper-2", "Xd1 Pd3 Pb3 Pe2 Pf3", "d5"),
        ("Grasshopper-3", "Xd1 Pd3 pd6", "d6"),
        ("Double grasshopper", "Xa1 Pa3 Pb4 Pa6", "a2 a7 c4"),
        ("Kangaroo", "Xa1 Pa3 Pa5 Pb2 Pc3 Pd4", "a6"),
        ("Moose", "Xd1 Pd4", "c5 e5"),
        ("Eagle", "Xd2 Pd4", "c4 e4"),
        ("Sparrow", "Xd2 Pd4", "c3 e3"),
        ("Hamster", "Xd4 Pd5 pg4", "f4"),
        ("Equihopper", "Xa1 Pb4 Pa3", "a5 c7"),
        ("Equihopper", "Xa1 Pb4 Pa3 Pa4", "c7"),
        ("Nonstop equihopper", "Xa1 Pb4 Pa3 Pa4", "a5 a7 c7"),
        ("Rose-hopper", "Xd1 Pa4", "b2 b6"),
        ("Moa", "Xa1 Pb2", ""),
        ("Moarider", "Xa1 Pc4", "b3 c2 e3 g4"),
        ("Maorider", "Xa1 Pb4", "b3 c2 e3 g4"),
        ("Reflecting bishop", "Xd4 Pe5 Pc5 Pc3", "e3 f2 f4 g1 g3 h2"),
        ("Edgehog", "Xd4 Pd5 Pc3", "a4 a7 d1 g1 h4 h8"),
        ("Edgehog", "Xa1 Pd4", "b2 c3"),
        ("Querquisite", "Xb1", "a3 c3 d2"),
        ("Querquisite", "Xe1", "d1 d2 e2 f1 f2"),
        ("Rose/moose hunter", "Xa3 Pa2 Pb5 Pc4", "a7 b1 c8 e7 f5"),
        ("Dragon", "Xa2 pb3", "a3 a4 b3 b4 c1 c3"),
        ("Dragon", "Xa1 pb2", "b3 c2"),
        ("Reverse pawn", "Xd7 pe6", "d5 d6 e6"),
        ("Berolina pawn", "Xd1 pd2", ""),
        ("Dummy", "Xd4 pd5", ""),
    ];
    for (name, men, targets) in cases {
        assert_eq!(among(name, men).targets(&men[1..3]), targets, "{name}: {men}");
    }
}

#[test]
fn an_absolute_hunter_goes_up_the_board_as_a_rook_for_both_sides() {
    let game = with("Rook/bishop hunter");
    assert_eq!(men(&game, "Kh1 kh8 Xb7 Pc6", "w").targets("b7"), "a6 b8");
    assert_eq!(men(&game, "Kh1 kh8 xb7 pc6", "b").targets("b7"), "a6 b8");
}

/// Where the piece on `from` can take the pawn that has just gone from e7 to e5.
fn in_passing(name: &str, from: &str) -> Vec<String> {
    let game = men(&with(name), &format!("Kh1 kb8 pe7 X{from}"), "b").after("e7e5");
    let takes = game.legal_moves().iter().filter(|&&mv| game.victims(mv).any());
    takes.map(|mv| game.spec().board.name(mv.to())).collect()
}

#[test]
fn only_a_pawn_s_capture_is_made_en_passant() {
    assert_eq!(in_passing("Dragon", "d5"), ["e6"]);
    assert_eq!(in_passing("Marine pawn", "f5"), ["d7"]);
    assert_eq!(in_passing("Reverse pawn", "d7"), ["e6"]);
    for (name, from) in [("Dragon", "c5"), ("Superpawn", "d5"), ("Gryphon", "d5")] {
        assert!(in_passing(name, from).is_empty(), "{name}");
    }
    let game = men(&with("Dragon"), "Kh1 kb8 Xe2 pd4", "w").after("e2e4");
    assert_eq!(game.targets("d4"), "d3");
}

#[test]
fn a_locust_checks_only_with_room_behind_the_king() {
    let game = with("Locust");
    assert_eq!(men(&game, "Kh1 Xd1 kd7", "b").checking(), "d1");
    assert_eq!(men(&game, "Kh1 Xd1 kd7 rd8", "b").checking(), "");
    assert_eq!(men(&game, "Kh1 Xd1 kd7", "b").targets("d7"), "c6 c7 c8 d8 e6 e7 e8");
}

#[test]
fn a_scorpion_hops_from_the_array_and_checks_over_a_hurdle() {
    assert_eq!(start("sting").targets("e1"), "c3 e3 g3");
    assert_eq!(men("sting", "Ke1 Pe6 ke7", "b").checking(), "e1");
    // The rook would be the hurdle before its own king.
    assert!(!men("sting", "Ke1 ke7 rd6", "b").allows("Re6"));
}
