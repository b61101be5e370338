//! ChessV's files: reading them, and writing them.

mod functions;
mod mistakes;
mod saves;
mod variables;
mod writing;

use std::path::Path;

use heterodox_catalog::Catalog;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_rules::Game;

use crate::kit::{Ask, start};

/// The manual's list of internal games, as it spells them.
const NAMES: &str = "Alapo; Almost Chess; Angels and Devils; Archchess; Berolina Chess; \
    Bird’s Chess; Cagliostro’s Chess; Capablanca Chess; Capablanca Chess, Aberg variant; \
    Capablanca Chess, Paulowich variant; Carrera’s Chess; Chess256; Chess 480; \
    Chess with Augmented Knights; Chess with Different Armies; Chess with Ultima Pieces; \
    Courier Chess; Cylindrical Chess; Diagonal Chess; Diamond Chess; Embassy Chess; \
    Emperor’s Game; Eurasian Chess; Exinction Chess; Fischer Random Chess; Great Chess; \
    Great Shatranj; Grand Chess; Grotesque Chess; Janus Chess; Janus Kamil Chess; Kinglet; \
    Ladorean Chess; Latrunculi duo milia et septum; Legan’s Game; Lemurian Shatranj; \
    Lions and Unicorns Chess; Los Alamos Chess; Modern Kamil; Modern Shatranj; \
    Odin’s Rune Chess; Opti Chess (mirror I); Opulent Chess; Orthodox Chess; Polymorph Chess; \
    Roman Chess; Royal Court; Schoolbook Chess; Shatranj; Shatranj Kamil; Shatranj Kamil (64); \
    Sosarian Chess; Switching Chess; TenCubed Chess; Three Checks Chess; Ultima; Unicorn Chess; \
    Unicorn Great Chess; Unicorn Grand Chess; Univers Chess";

fn load(text: &str) -> Result<Definition, Diagnostic> {
    Catalog::built_in().load_text("test.sgf", text, &Choices::default())
}

#[track_caller]
fn read(text: &str) -> Definition {
    load(text).unwrap_or_else(|error| panic!("{}", error.render(false)))
}

/// The game of a file that gives no warning.
#[track_caller]
fn game(text: &str) -> Game {
    let definition = read(text);
    assert_eq!(notices(&definition), "");
    definition.game
}

#[track_caller]
fn at(text: &str, fen: &str) -> Game {
    let mut game = game(text);
    game.set_fen(fen).unwrap();
    game
}

fn notices(definition: &Definition) -> String {
    definition.notices().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

fn name_on(game: &Game, cell: &str) -> String {
    let spec = game.spec();
    spec.piece(game.piece_on(spec.board.cell_named(cell).unwrap()).kind()).name.clone()
}

#[test]
fn the_manuals_example_loads_as_it_is_printed() {
    let definition = read(
        "Grotesque Chess:Capablanca Chess\n\n\
         $inventor = “Fergus Duniho”\n\
         $invented = “2005”\n\
         $array = “rbqnkgnebr/pppppppppp/10/10/10/10/PPPPPPPPPP/RBQNKGENBR”\n\
         $castling-type = “flexible”\n\
         change-piece-name( “Chancellor”, “Guard”, “G” )\n\
         change-piece-name( “Archbishop”, “Equerry”, “E” )\n",
    );
    let Definition { about, game, .. } = &definition;
    assert_eq!(notices(&definition), "");
    assert_eq!(about.name, "Grotesque Chess");
    assert_eq!(
        about.inventor.as_deref().zip(about.year.as_deref()),
        Some(("Fergus Duniho", "2005"))
    );
    assert_eq!(game.fen(), "rbqnkgnebr/pppppppppp/10/10/10/10/PPPPPPPPPP/RBQNKGENBR w KQkq - 0 1");
    assert_eq!([name_on(game, "f1"), name_on(game, "g1")], ["Guard", "Equerry"]);
    assert_eq!([game.targets("f1"), game.targets("g1")], ["e3 g3", "f3 h3"]);
}

#[test]
fn each_internal_game_is_the_built_in_one() {
    assert_eq!(NAMES.split("; ").count(), 60);
    for name in NAMES.split("; ") {
        let (mut read, mut own) = (game(name), start(name));
        assert_eq!(read.moves().len(), own.moves().len(), "{name}");
        assert_eq!(read.perft(3), own.perft(3), "{name}");
        assert_eq!(read.special_rules(), own.special_rules(), "{name}");
    }
}

#[test]
fn each_game_has_the_manuals_letters() {
    for (name, rank) in [
        ("Bird’s Chess", "RNBGQKEBNR"),
        ("Carrera’s Chess", "R(CH)NBKQBN(CE)R"),
        ("Embassy Chess", "RNBQKMCBNR"),
        ("Ladorean Chess", "RBQNKCNMBR"),
        ("Univers Chess", "RBNMQKANBR"),
        ("Shatranj", "RNEKGENR"),
        ("Great Chess", "RNBVGKQBNR"),
        ("Roman Chess", "RNCBQKBCNR"),
        ("Courier Chess", "RNBCMK1SCBNR"),
    ] {
        assert_eq!(game(name).board().rsplit('/').next(), Some(rank), "{name}");
    }
    let embassy = game(
        "X:Embassy Chess\n$array = \"4k5/10/10/10/10/10/10/C3K4M\"\n$castling-type = \"none\"",
    );
    assert_eq!([name_on(&embassy, "a1"), name_on(&embassy, "j1")], ["Cardinal", "Marshall"]);
    assert!(embassy.allows("a1h8") && embassy.allows("j1j8"));
}

#[test]
fn a_file_reads_alike_however_it_was_typed() {
    let clean = game(
        "X:Orthodox Chess\n?en-passant = false\nchange-piece-name(\"Rook\",\"Tower\",\"T\")\n{e2e4}",
    );
    for text in [
        "\u{feff}\r\n X : orthodox chess \r\n\r\n{\r\n1. E2-E4\r\n}\r\n?En-Passant=NO\r\nCHANGE-PIECE-NAME ( “rook” ,\r\n ‘Tower’, \"t\" )",
        "X:Chess\r// mine\r?en-passant\u{a0}=\tNone\rchange-piece-name(Rook, Tower, T);\r{ e4 }",
    ] {
        assert_eq!(game(text).fen(), clean.fen());
        assert!(!game(text).spec().en_passant);
    }
}

#[test]
fn the_games_folder_lists_and_loads_them() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    // It hides the built-in game of its own base, which it still starts from.
    write(
        "capablanca.SGF",
        "Lame Capablanca:Capablanca Chess\n$inventor = \"Me\"\nremove-piece-type(\"Pawn\")\nadd-piece-type(\"Lame Pawn\")\n$array = \"4k5/10/10/10/10/10/P9/4K5\"",
    );
    write("saved.sgf", "Capablanca Chess\n{ e2e4 }");
    write("heir.toml", "extends = 'saved'\nen_passant = false");
    let catalog = Catalog::with_folder(folder.path());
    let load = |name| catalog.load(name, &Choices::default()).unwrap().game;
    assert_eq!(load("Lame Capablanca").targets("a2"), "a3");
    assert_eq!(load("saved").history().len(), 1);
    assert_eq!(load("saved+circe").history().len(), 1);
    assert_eq!(load("heir").fen(), start("capablanca").fen());
    let (listings, errors) = catalog.list();
    let about = &listings.iter().find(|listing| listing.about.id == "capablanca").unwrap().about;
    assert_eq!((about.inventor.as_deref(), errors.len()), (Some("Me"), 0));
}

#[test]
#[ignore = "needs the reference data, in the folder that HETERODOX_REFERENCE names"]
fn a_users_real_files_open() {
    let folder = Path::new(&std::env::var("HETERODOX_REFERENCE").unwrap()).join("testdata/chessv");
    let open = |name| {
        Catalog::built_in().load(&folder.join(name).to_string_lossy(), &Choices::default()).unwrap()
    };
    let (mut plain, mut own) = (open("schoolbook.sgf"), start("schoolbook"));
    assert_eq!(notices(&plain), "");
    assert_eq!(plain.game.perft(4), own.perft(4));
    for game in [&mut plain.game, &mut own] {
        game.set_fen("r4k3r/1P8/10/10/10/10/1p8/R4K3R w KQkq -").unwrap();
    }
    assert_eq!(plain.game.perft(3), own.perft(3));

    let game = open("schoolbook-shantraj.sgf").game;
    assert_eq!([name_on(&game, "e1"), name_on(&game, "i1")], ["High Priestess", "Minister"]);
    assert_eq!([game.targets("e1"), game.targets("i1")], ["c3 d3 f3 g3", "h3 i3 j3"]);
    assert_eq!(game.spec().pieces.len(), 8);

    let upside_down = open("schoolbook-upsidedown.sgf");
    assert!(notices(&upside_down).contains("upsidedown.sgf:2: this array cannot castle"));
    assert!(upside_down.game.spec().castling.is_none());
}
