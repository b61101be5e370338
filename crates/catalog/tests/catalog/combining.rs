//! Inheritance, options, and games joined by `+`.

use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;

use crate::kit::{Ask, chess_with, definition, load, men, refusal, start};

#[test]
fn tables_merge_key_by_key_and_false_removes() {
    let game = start("extends = 'crazyhouse'\ndrops = false\npieces.N.moves = 'NW'");
    assert!(!game.fen().contains('['));
    assert!(
        game.spec()
            .pieces
            .iter()
            .any(|piece| piece.name == "Knight" && piece.gaits[0].betza == "NW")
    );
}

#[test]
fn what_is_said_about_a_game_is_not_inherited() {
    let about = definition("extends = 'grand'").about;
    assert_eq!((about.name.as_str(), about.inventor), ("test", None));
}

#[test]
fn an_option_has_a_default_and_takes_a_word_or_a_number() {
    assert_eq!(start("shogi").fen(), load("shogi", "handicap=none").unwrap().game.fen());
    assert!(
        load("shogi", "Handicap=Two_Piece")
            .unwrap()
            .game
            .fen()
            .starts_with("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[] b")
    );
    assert_eq!(definition("chess960").options[0].chosen, "518");
}

#[test]
fn a_random_option_is_drawn_only_for_a_new_game_or_on_request() {
    let new_game = Choices { values: Vec::new(), draw_lots: true };
    let varies = |board: &dyn Fn() -> String| (0..8).any(|_| board() != start("chess").board());
    assert!(varies(&|| Catalog::built_in().load("chess960", &new_game).unwrap().game.board()));
    assert!(varies(&|| load("chess960", "number=random").unwrap().game.board()));
    assert!(!varies(&|| start("chess960").board()));
}

#[test]
fn a_bad_option_is_refused_by_name() {
    let refused = |game, options| load(game, options).err().unwrap().to_string();
    assert_eq!(
        refused("shogi", "handycap=rook"),
        "unknown option `handycap` (did you mean `handicap`?)"
    );
    assert_eq!(refused("shogi", "handicap=rok"), "unknown `handicap` `rok` (did you mean `rook`?)");
    assert_eq!(
        refused("chess960", "number=960"),
        "the option `number` is a number from 0 to 959, not `960`"
    );
    assert_eq!(refused("chess", "number=1"), "unknown option `number` (this game has no options)");
}

#[test]
fn an_inherited_option_never_silently_overrules_the_heir() {
    let fixed = "extends = 'chess960'\nshuffle.number = 0";
    assert!(
        refusal(fixed).starts_with(
            "test.toml:2: the inherited option `number` would overrule `shuffle.number`"
        )
    );
    assert!(start(&format!("{fixed}\noptions.number = false")).board().starts_with("bbqnnrkr/"));
    let small = "extends = 'shogi'\nstart = 'rbsgk/4p/5/P4/KGSBR'";
    assert!(load(small, "").is_ok() && load(small, "handicap=rook").is_err());
    assert!(
        load("extends = 'shogi'\noptions.handicap.choices.rook = false", "handicap=rook").is_err()
    );
}

#[test]
fn the_order_of_a_combination_does_not_matter() {
    let facts = |name| {
        let mut game = start(name).after("e4 d5 Nc6 exd5");
        (game.fen(), game.special_rules(), game.perft(2))
    };
    let one = facts("capablanca+circe+progressive-italian");
    assert_eq!(one, facts("Progressive Chess + Circe + Capablanca"));
    assert!(one.0.starts_with("r1abqkbcnr/pppppppppp/2n7/3P6/"));
}

#[test]
fn an_ingredient_leaves_chess_behind_when_it_joins_another_game() {
    let game = men("atomic+xiangqi", "Kd1 Ra1 ke10 na5 cb6", "w");
    assert_eq!(game.takes("Rxa5"), "a1 a5 b6");
}

#[test]
fn a_combination_can_be_a_parent() {
    let game = start("extends = 'capablanca + circe'\nturns.moves = 2").after("e4 e5 d5 d4 f4 f5");
    assert_eq!(game.after("Nc6 Nxe5").on("e2"), "P");
    assert!(refusal("extends = 'circe+crazyhose'").contains("did you mean `Crazyhouse`?"));
}

#[test]
fn a_clash_is_refused_with_both_named() {
    assert!(refusal("circe+crazyhouse").ends_with(
        "`rebirth` and `drops` do not combine: each decides what becomes of a captured piece"
    ));
    assert!(
        refusal("shogi+xiangqi").ends_with("Shogi and Xiangqi do not combine: each sets `start`")
    );
    assert_eq!(
        load(&chess_with("explosion = true\ntwo_boards = true"), "").err().unwrap().places.len(),
        2
    );
    assert_eq!(refusal(&["chess"; 17].join("+")), "at most 16 games can be combined");
}

#[test]
fn every_pair_of_mechanisms_and_games_plays_or_is_refused_with_a_place() {
    let listings = Catalog::built_in().list().0;
    let mut rng = fastrand::Rng::with_seed(7);
    // A sample, so that the test stays quick however large the catalogue grows.
    for _ in 0..150 {
        let [a, b] = [(); 2].map(|()| &rng.choice(&listings).unwrap().about.id);
        match [format!("{a}+{b}"), format!("{b}+{a}")].map(|name| load(&name, "")) {
            [Ok(mut one), Ok(other)] => {
                assert_eq!(one.game.moves(), other.game.moves(), "{a}+{b}");
                for _ in 0..30 {
                    let Some(&mv) = rng.choice(one.game.legal_moves()) else { break };
                    one.game.play(mv);
                }
            }
            [Err(one), Err(_)] => assert!(!one.places.is_empty(), "{one}"),
            _ => panic!("{a}+{b} depends on the order"),
        }
    }
}
