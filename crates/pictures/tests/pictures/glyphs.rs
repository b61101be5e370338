use std::collections::HashSet;
use std::fmt::Write;

use heterodox_pictures::Look;
use heterodox_rules::{Piece, PieceType, Side};

use crate::kit::{built_in_games, definition, look, pixel, pixels};

fn man(game: &str, symbol: &str, side: Side) -> Piece {
    Piece::new(side, definition(game).game.spec().type_with_symbol(symbol, side).unwrap())
}

fn name(game: &str, symbol: &str) -> String {
    look(game).glyph_name(man(game, symbol, Side::White))
}

fn chess_with(piece: &str) -> String {
    format!("extends = 'chess'\n[pieces.X]\n{piece}")
}

#[test]
fn a_piece_gets_the_customary_glyph_however_its_moves_are_spelt() {
    for (moves, glyph) in [
        ("BN", "archbishop"),
        ("NB", "archbishop"),
        ("RBN", "amazon"),
        ("RK", "crowned-rook"),
        ("WF", "man"),
        ("R1", "wazir"),
        ("cpRmR", "cannon"),
        ("(4,1)", "giraffe"),
        ("gQ", "queen:inverted"),
        ("nA", "elephant"),
        ("N", "token-1:X"),
    ] {
        assert_eq!(name(&chess_with(&format!("moves = '{moves}'")), "X"), glyph, "{moves}");
    }
}

#[test]
fn roles_and_names_count_too() {
    assert_eq!(name(&chess_with("moves = 'WZ'\nname = 'Black Unicorn'"), "X"), "unicorn");
    assert_eq!(name("extends = 'chess'\npieces.P.moves = 'mfFcfW'", "P"), "berolina");
    assert_eq!(name("extends = 'chess'\npieces.K.moves = 'N'", "K"), "centaur");
    assert_eq!(name("extends = 'chess'\npieces.K.moves = 'W'", "K"), "king");
    assert_eq!(name("glinski", "P"), "pawn");
    assert_eq!(name("shatranj", "Q"), "ferz");
}

#[test]
fn a_piece_added_to_tiles_or_discs_is_one_of_them() {
    assert_eq!(name("extends = 'shogi'\npieces.ZE.moves = 'Z'", "ZE"), "tile:Ze");
    assert_eq!(name("extends = 'xiangqi'\npieces.Q.moves = 'Q'", "Q"), "disc:Q");
}

#[test]
fn a_stated_glyph_wins_and_is_not_given_to_another_piece() {
    let game = chess_with("moves = 'Z'\nglyph = 'Rook'");
    assert_eq!([name(&game, "X"), name(&game, "R")], ["rook", "token-1:R"]);
    let game = chess_with("moves = 'Z'\nglyph = 'token-1:Y'\n[pieces.Y]\nmoves = 'N'");
    assert_eq!(name(&game, "Y"), "token-2:Y");
    assert_eq!(look("xiangqi").glyph_name(man("xiangqi", "K", Side::Black)), "disc:將");
    assert_eq!(name("extends = 'ultima'\npieces.W.glyph = false", "W"), "withdrawer");
}

#[test]
fn a_glyph_stays_with_its_piece_when_others_are_dropped_from_the_game() {
    let game = "extends = 'different-armies'\noptions.white_army.default = 'colorbound-clobberers'";
    assert_eq!([name(game, "X"), name(game, "E")], ["hawk", "elephant"]);
    assert_eq!(name(&game.replace("colorbound-clobberers", "remarkable-rookies"), "L"), "duck");
}

#[test]
fn a_hundred_pieces_that_move_alike_all_look_different() {
    let mut game = "extends = 'chess'\n[pieces]\n".to_owned();
    for (first, second) in ('A'..='J').flat_map(|a| ('A'..='J').map(move |b| (a, b))) {
        writeln!(game, "{first}{second}.moves = 'BN'").unwrap();
    }
    let look = look(&game);
    let drawn =
        |kind| pixels(&look.glyph(Piece::new(Side::White, PieceType(kind)), false), [0.0; 2], 100);
    assert_eq!((0..106).map(drawn).collect::<HashSet<_>>().len(), 106);
}

#[test]
fn in_every_built_in_game_men_that_differ_look_different() {
    for game in built_in_games() {
        let (look, spec) = (look(&game), definition(&game).game.spec().clone());
        let men = spec.types().flat_map(|kind| Side::BOTH.map(|side| Piece::new(side, kind)));
        // Where each side has its own form of a piece under one letter, it never has the other's.
        let exists = |man: &Piece| {
            let [white, black] = &spec.piece(man.kind()).symbols;
            white == black || spec.start.men.contains(man)
        };
        let men: Vec<Piece> = men.filter(exists).collect();
        let drawn: HashSet<String> = men.iter().map(|&man| look.glyph(man, false)).collect();
        // Several types may promote to what is the same piece in all but its symbol.
        let named =
            |&man: &Piece| (&spec.piece(man.kind()).name, man.side(), look.glyph(man, false));
        assert_eq!(drawn.len(), men.iter().map(named).collect::<HashSet<_>>().len(), "{game}");
    }
}

#[test]
fn every_drawing_and_every_character_can_be_named_and_leaves_a_mark() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/drawings");
    let files = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
    let figures = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".svg")?.to_owned()));
    let letters = include_str!("../../drawings/letters.txt").lines();
    let tiles = letters.filter_map(|line| line.chars().next()).filter(|&c| c != '#');
    let mut seen = HashSet::from([vec![[0; 4]; 10_000]]);
    for glyph in figures.filter(|name| name != "tile").chain(tiles.map(|c| format!("tile:{c}"))) {
        let look =
            look(&format!("start = 'K/1/k'\npieces.K = {{ moves = 'W', glyph = '{glyph}' }}"));
        let svg = look.glyph(Piece::new(Side::White, PieceType(0)), false);
        assert!(seen.insert(pixels(&svg, [0.0; 2], 100)), "{glyph}");
    }
}

#[test]
fn a_tile_points_at_the_enemy_and_is_red_once_promoted() {
    let look = look("shogi");
    // A tile is wide at its base and narrow at its point.
    let points_up =
        |side, flipped| pixel(&look.glyph(man("shogi", "P", side), flipped), 16.0, 88.0)[3] > 0;
    assert!(points_up(Side::White, false) && points_up(Side::Black, true));
    assert!(!points_up(Side::Black, false) && !points_up(Side::White, true));
    let has_red = |symbol| {
        let drawn = pixels(&look.glyph(man("shogi", symbol, Side::White), false), [0.0; 2], 100);
        drawn.iter().any(|&[red, green, ..]| red > 180 && green < 60)
    };
    assert!(has_red("+P") && !has_red("P"));
}

#[test]
fn a_neutral_man_is_half_white_and_half_black() {
    let rook = look("chess").glyph(Piece::neutral(man("chess", "R", Side::White).kind()), false);
    assert!(pixel(&rook, 45.0, 55.0)[0] > 200 && pixel(&rook, 55.0, 55.0)[0] < 80);
}

#[test]
fn a_bad_glyph_or_style_is_refused_at_its_line() {
    for (line, message) in [
        ("pieces.N.glyph = 'unicron'", "unknown glyph `unicron` (did you mean `unicorn`?)"),
        ("pieces.N.glyph = 'rook:invertde'", "did you mean `inverted`?"),
        ("pieces.N.glyph = 'tile:<b>'", "a label cannot have the character '<'"),
        ("pieces.N.glyph = 'disc:Knight'", "at most 5 characters"),
        ("pieces.N.glyph = { white = 'rook' }", "`black` is missing"),
        ("pieces.N.glyph = 3", "expected text"),
        ("board_style = 'checkerd'", "did you mean `checkered`?"),
        ("board_style = 'lines'", "needs square cells"),
    ] {
        let refused = Look::of(&definition(&format!("extends = 'glinski'\n{line}")));
        let error = refused.err().unwrap().to_string();
        assert!(error.starts_with("test.toml:2: ") && error.contains(message), "{error}");
    }
}
