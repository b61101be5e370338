//! Games written as ChessV files.

use heterodox_catalog::Catalog;
use heterodox_formats::chessv;
use heterodox_formats::definition::Definition;
use heterodox_formats::pgn::Record;

use super::{NAMES, game, read};
use crate::kit::{self, Ask, chess_with, definition};

fn written(definition: Definition) -> Result<String, String> {
    chessv::write(&Record::new(definition), &Catalog::built_in()).map_err(|error| error.message)
}

#[test]
fn a_random_game_of_each_internal_game_reads_back() {
    let mut random = fastrand::Rng::with_seed(4);
    for name in NAMES.split("; ") {
        let mut played = definition(name);
        for _ in 0..150 {
            let Some(&mv) = random.choice(played.game.legal_moves()) else { break };
            played.game.play(mv);
        }
        let text = written(played.clone()).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(text.starts_with(&format!("{}\n", name.replace('’', "'"))), "{text}");
        assert!(!text.contains("-piece-"), "{text}");
        assert_eq!(game(&text).history(), played.game.history(), "{text}");
    }
}

#[test]
fn a_definition_becomes_the_fewest_lines_over_its_parent() {
    let mine = "name = 'Mine: II'\ninventor = 'Me'\nextends = 'capablanca'\ncastling = 'flexible'\n\
        start = 'rn(bu)bqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RN(BU)BQKBCNR'\n[pieces]\nA = false\n\
        BU = { name = 'Buffalo', moves = 'CN', value = 650, value_change = { per_capture = -2.5, after = 8 } }\n\
        P.promotion.to = 'Q'";
    assert_eq!(
        written(definition(mine)).unwrap(),
        "Mine - II:Capablanca Chess\n\
         $inventor = \"Me\"\n\
         $array = \"rn_bubqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RN_BUBQKBCNR\"\n\
         $castling-type = \"flexible\"\n\
         $pawn-promotion-type = \"queen\"\n\
         remove-piece-type(\"Archbishop\")\n\
         add-piece-type(\"Wildebeest\")\n\
         change-piece-name(\"Wildebeest\", \"Buffalo\", \"_BU\")\n\
         change-piece-value(\"Wildebeest\", 6500, -25, 8)\n"
    );
}

#[test]
fn options_and_positions_are_kept() {
    let armies = kit::load("different-armies", "black_army=nutty-knights").unwrap();
    assert_eq!(
        written(armies).unwrap(),
        "Chess with Different Armies\n$black-army = \"Nutty Knights\"\n"
    );
    let knights = kit::load("augmented-knights", "white_knight=knight-alfil").unwrap();
    assert_eq!(
        written(knights).unwrap(),
        "Chess with Augmented Knights\n$white-knight = \"Knight+Alfil\"\n"
    );
    let shuffled = written(kit::load("chess960", "number=0").unwrap()).unwrap();
    assert!(game(&shuffled).board().ends_with("/BBQNNRKR"), "{shuffled}");
    let mut ending = definition("chess");
    ending.game.set_fen("4k3/8/8/8/8/8/8/R3K3 w - - 0 1").unwrap();
    assert_eq!(game(&written(ending).unwrap()).fen(), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
}

#[test]
fn a_file_survives_being_a_definition() {
    let text = "Mine:Roman Chess\n?kings-leap = true\n$pawn-promotion-type = \"replacement\"\n\
        #pawn-promotion-rank = 9\nchange-piece-value(\"Rook\", 5000, 75, 15)\n";
    assert_eq!(written(definition(&read(text).to_toml())).unwrap(), text);
}

#[test]
fn what_the_format_cannot_say_is_refused_by_name() {
    for (game, named) in [
        ("atomic".to_owned(), "`explosion`"),
        ("shogi".to_owned(), "a board of 9x9"),
        (chess_with("pieces.N.moves = 'Z'"), "the moves of the Knight (Z)"),
        (chess_with("endings.move_limit = 30"), "`endings`"),
        (chess_with("pieces.P.promotion.to = 'R'"), "the promotion of the Pawn"),
        (chess_with("castling.out_of_check = true"), "castling"),
        (chess_with("start = '4k3/p7/8/8/8/8/P7/4K3 b'"), "Black to move first"),
    ] {
        let error = written(definition(&game)).unwrap_err();
        assert!(error.ends_with(&format!(": {named}")), "{error}");
    }
}
