//! The manual's four functions.

use heterodox_rules::Side;
use heterodox_rules::spec::ValueChange;

use super::{at, game, name_on, notices, read};
use crate::kit::Ask;

/// Chess with one added piece, as the letter Y, on d4.
fn with_added(name: &str, array: &str) -> heterodox_rules::Game {
    game(&format!(
        "X:Orthodox Chess\n$array = \"{array}\"\n$castling-type = \"none\"\n\
         change-piece-name(\"{name}\", \"Mine\", \"Y\")\nadd-piece-type(\"{name}\")"
    ))
}

#[test]
fn a_piece_is_renamed_by_its_internal_name() {
    let game = game("X:Grand Chess\nchange-piece-name(\"Chancellor\", \"Empress\", \"E\")");
    assert_eq!((name_on(&game, "f2"), game.on("f2")), ("Empress".into(), "E".into()));
    // Two pieces may exchange letters, and the rules that name them follow.
    let swapped = "X:Shatranj\nchange-piece-name(\"Ferz\", \"Vizier\", \"R\")\nchange-piece-name(\"Rook\", \"Rukh\", \"G\")";
    assert_eq!(name_on(&at(swapped, "4k3/P6p/8/8/8/8/8/4K3 w - -").after("a7a8r"), "a8"), "Vizier");
}

#[test]
fn two_letters_need_an_underscore_only_where_the_first_is_taken() {
    let rank = |notation, rank| {
        let game = game(&format!(
            "X:Orthodox Chess\n$array = \"4k3/8/8/8/8/8/8/{rank}\"\n$castling-type = \"none\"\n\
             change-piece-name(\"Queen\", \"Buffalo\", \"{notation}\")"
        ));
        [name_on(&game, "a1"), name_on(&game, "b1"), game.on("a1")]
    };
    assert_eq!(rank("UF", "UFB1K4"), ["Buffalo", "Bishop", "(UF)"]);
    assert_eq!(rank("_BN", "_BNB1K4"), ["Buffalo", "Bishop", "(BN)"]);
    assert_eq!(rank("_BN", "BN1K4"), ["Bishop", "Knight", "B"]);
}

#[test]
fn a_value_has_its_adjustment_for_captures() {
    let game = game(
        "X:Orthodox Chess\nchange-piece-value(\"Rook\", 4500, 50, 10)\nchange-piece-value(\"Knight\",3250,-25,0)",
    );
    let piece =
        |symbol| game.spec().piece(game.spec().type_with_symbol(symbol, Side::White).unwrap());
    assert_eq!([piece("R").value, piece("N").value], [Some(450), Some(325)]);
    let change = |symbol, captures| {
        piece(symbol).value_change.map(|change: ValueChange| change.by(captures))
    };
    assert_eq!([change("R", 10), change("R", 20), change("N", 4)], [Some(0), Some(50), Some(-10)]);
}

#[test]
fn pawns_promote_to_added_types_and_not_to_removed_ones() {
    let text = "X:Orthodox Chess\nremove-piece-type(\"Queen\")\nadd-piece-type(\"Chancellor\")\n\
        $array = \"4k3/P7/8/8/8/8/8/4K3\"\n$castling-type = \"none\"";
    let promotions: Vec<String> =
        game(text).moves().into_iter().filter(|mv| mv.starts_with("a7")).collect();
    assert_eq!(promotions, ["a7a8b", "a7a8c", "a7a8n", "a7a8r"]);
}

#[test]
fn every_type_of_officer_has_its_moves() {
    // The moves from d4 of an empty board, counted by hand.
    let counts = "General 8, Chancellor 22, Archbishop 21, Amazon 35, Ferz 4, Wazir 4, Elephant 4, \
        Elepahnt 4, Dabbabah 4, Elephant-Ferz 8, Silver General 5, Camel 8, Camel-Ferz 12, Champion 12, \
        Squirrel 16, Knight-Wazir 12, Knight General 16, Minister 16, High Priestess 16, \
        Knightrider 12, Unicorn 25, Wildebeest 16, Cannon 14, Vao 13, Phoenix 8, Cleric 17, \
        War Elephant 12, Short Rook 14, Woody Rook 8, Half-Duck 12, Lion 12, Charging Rook 14, \
        Charging Knight 9, Narrow Knight 8, Colonel 20, Forequeen 25, Bishight 11, Knishop 10, \
        Fourfer 18, B4nD 17, N2R4 26, Scout 8, Dragon King 18, Dragon Horse 17, Tower 22, Sage 21, \
        Angel 6, Devil 4, Withdrawer 27, Coordinator 27, Long Leaper 27, Immobilizer 27, \
        Advancer 27, Swapper 27, PushmePullyu 27, Mimotaur 27, Forest Ox 8, \
        Valkyrie 27, Ultima Pawn 14, Odin’s Pawn 5, Odin’s King 0";
    for (name, count) in counts.split(", ").map(|pair| pair.rsplit_once(' ').unwrap()) {
        let targets = with_added(name, "k7/8/8/8/3Y4/7K/8/8").targets("d4");
        assert_eq!(targets.split_whitespace().count().to_string(), count, "{name}: {targets}");
    }
}

#[test]
fn an_added_piece_brings_its_way_of_capturing() {
    let array = "k7/8/8/3p4/3Y4/8/7K/8";
    assert_eq!(with_added("Withdrawer", array).takes("d4d1"), "d5");
    assert_eq!(with_added("Long Leaper", array).takes("d4d7"), "d5");
    assert_eq!(
        with_added("Immobilizer", "k7/8/8/4n3/3Y4/8/7K/8").after("h2h1").targets("e5"),
        "e5"
    );
    let ultima = game(
        "X:Ultima\nremove-piece-type(\"Immobilizer\")\n$array = \"clxwkxlc/pppppppp/8/8/8/8/PPPPPPPP/CLXKWXLC\"",
    );
    assert!(!ultima.special_rules().concat().contains("Immobilizer"));
}

#[test]
fn pieces_that_need_each_other_are_added_together() {
    let with = |first, second, array| {
        game(&format!(
            "X:Orthodox Chess\n$array = \"{array}\"\n$castling-type = \"none\"\n\
             add-piece-type(\"{first}\")\nadd-piece-type(\"{second}\")"
        ))
    };
    assert_eq!(with("Chameleon", "Withdrawer", "k7/8/8/3w4/3X4/7K/8/8").takes("d4d1"), "d5");
    let forms = with("Polymorph As Bishight", "Polymorph As Knighop", "k7/8/8/8/3I4/7K/8/8");
    assert_eq!(forms.after("d4d4s").on("d4"), "S");
}

#[test]
fn every_type_of_pawn_has_its_steps() {
    for (name, targets) in [
        ("Lame Pawn", ["b3", "d4", "e4"]),
        ("Pawn", ["b3 b4", "d4", "e4"]),
        ("3-Step Pawn", ["b3 b4 b5", "d4", "e4"]),
        ("Grand Chess Pawn", ["b3 b4", "d4 d5", "e4 e5"]),
        ("Unicorn Chess Pawn", ["b3 b4", "d4", "e4 e5"]),
        ("Berolona Pawn", ["a3 c3 d4", "c4 e4", "d4 f4"]),
    ] {
        let game = game(&format!(
            "X:Roman Chess\nremove-piece-type(\"Pawn\")\nadd-piece-type(\"{name}\")\n\
             $array = \"4k5/10/10/10/10/10/10/3PP5/1P8/9K\"\n$castling-type = \"none\""
        ));
        assert_eq!(["b2", "d3", "e3"].map(|cell| game.targets(cell)), targets, "{name}");
    }
}

#[test]
fn a_call_about_a_piece_that_the_game_lacks_gets_a_warning() {
    let definition = read("Orthodox Chess\nchange-piece-value(\"Amazon\", 12000, 0, 0)");
    assert_eq!(
        notices(&definition),
        "test.sgf:2: this game has no Amazon, so the call does nothing"
    );
}
