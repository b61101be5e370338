//! Moves, as ChessV 0.9 and ChessV 2 save them.

use heterodox_formats::chessv;

use super::{game, name_on, notices, read};
use crate::kit::Ask;

#[test]
fn the_moves_in_braces_are_played() {
    assert_eq!(game("Orthodox Chess\n{ f2f3 e7e5\ng2g4 d8h4 }").result(), "0-1 by checkmate");
    assert_eq!(game("Grand Chess\n{a3a5 a10b10}").on("b10"), "r");
    assert_eq!(game("Orthodox Chess\n{ e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 }").on("f1"), "R");
    assert_eq!(game("Ultima\n{ a2a5 b7b5 c2c5 }").on("b5"), "");
    for switch in ["b1b2", "b2b1"] {
        assert_eq!(game(&format!("Switching Chess\n{{ {switch} }}")).on("b2"), "N");
    }
}

#[test]
fn a_promotion_has_the_games_letter_in_either_case_or_none_if_there_is_no_choice() {
    let promoted = |base, mv| {
        let array = "$array = \"4k5/P9/10/10/10/10/10/4K2MC1\"\n$castling-type = \"none\"";
        name_on(&game(&format!("X:{base}\n{array}\n{{ {mv} }}")), "a8")
    };
    assert_eq!(promoted("Embassy Chess", "a7a8c"), "Cardinal");
    assert_eq!(promoted("Embassy Chess", "a7a8=M"), "Marshall");
    assert_eq!(game("X:Shatranj\n$array = \"4k3/P6p/8/8/8/8/8/4K3\"\n{ a7a8 }").on("a8"), "G");
}

#[test]
fn a_chessv_2_save_has_its_own_words() {
    let text = "Victorian Chess\nPlayer(White) = Ada\nPlayer(Black) = ChessV\nEnPassant = False\n\
        Castling = None\nPromotionTypes = QC\nStalemateResult = Loss\nMoves = {\ne2e4 e7e5\n}\nResult = 0-1";
    let record = chessv::record(read(text));
    let (definition, spec) = (record.definition(), record.definition().game.spec());
    assert_eq!(notices(definition), "");
    assert_eq!((record.tag("White"), record.result), (Some("Ada"), Some(0.0)));
    assert_eq!(record.game_at(record.end()).on("e5"), "p");
    assert!(!spec.en_passant && spec.castling.is_none() && spec.endings.stalemate < 0.1);
    let to = spec.pieces.iter().find_map(|piece| piece.promotion.as_ref()).unwrap().to;
    assert_eq!(spec.names(to, "or"), "Queen or Chancellor");
}

#[test]
fn a_chessv_2_save_has_that_programs_letters_arrays_and_numbers() {
    let first_rank = |text: &str| {
        let game = game(&format!("{text}\nMoves = {{\n}}"));
        game.board().rsplit('/').next().unwrap().to_owned()
    };
    assert_eq!(first_rank("Embassy Chess"), "RNBQKCABNR");
    assert_eq!(first_rank("Great Chess"), "RNBQKGABNR");
    assert_eq!(first_rank("Fischer Random Chess\nPositionNumber = 1"), "BBQNNRKR");
    assert_eq!(game("Opulent Chess\nMoves = { }").on("c2"), "N");
    assert_eq!(game("Janus Kamil Chess\nMoves = { a2a5 a9a6 }").on("a6"), "p");
    assert_eq!(game("Courier Chess\nMoves = { }").targets("g3").split(' ').count(), 21);
    assert_eq!(game("Pocket Knight\nMoves = { N@e4 }").on("e4"), "N");
    let castled = game("Chess (Orthodox)\nMoves = { e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 O-O }");
    assert_eq!(castled.on("g1"), "K");
    let armies = game("Chess with Different Armies\nWhiteArmy = Remarkable Rookies\nMoves = { }");
    assert_eq!(name_on(&armies, "a1"), "Short Rook");
}

#[test]
fn a_promotion_that_chessv_2_failed_to_save_is_told_from_the_later_moves() {
    let after = |moves| {
        read(&format!(
            "Chess\nArray = 8/P6p/7k/8/8/8/8/4K3\nCastling = None\nMoves = {{ a7a8System.String[] {moves} }}"
        ))
    };
    assert_eq!(after("h6h5").game.on("a8"), "Q");
    assert_eq!(after("h6h5 a8b6").game.on("b6"), "N");
    assert!(notices(&after("h6h5 a8b6")).contains("does not save the choice; a7a8n is played"));
}

#[test]
fn pasted_text_is_told_from_pgn() {
    assert!(
        chessv::is_likely("\nMine:Capablanca Chess")
            && chessv::is_likely("Typo Chess\n$array = \"8\"")
    );
    assert!(
        !chessv::is_likely("[Event \"Chess\"]\n\n1. e4") && !chessv::is_likely("1. e4\n$1 {=}")
    );
}
