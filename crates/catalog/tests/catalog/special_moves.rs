//! Moves that do more than go from one cell to another.

use heterodox_formats::notation::{read_move, san};
use heterodox_rules::Game;

use crate::kit::{Ask, chess_with, choosing, men, refusal, start};

fn in_san(game: &Game, mv: &str) -> String {
    san(game, read_move(game, mv).unwrap())
}

fn odin(pieces: &str) -> Game {
    men("odins-rune", &format!("Kj1 kj10 rh10 {pieces}"), "w")
}

#[test]
fn a_borrower_moves_as_its_neighbours_and_otherwise_not_at_all() {
    assert_eq!(odin("Ra1").targets("j1"), "");
    assert_eq!(odin("Fi1").targets("j1"), "h2 i3");
    assert_eq!(odin("Ki1 ri2").targets("j1"), "", "neither a king nor an enemy lends");
}

#[test]
fn an_ox_may_take_a_second_piece_and_so_may_a_king_beside_it() {
    let game = odin("Fi1 ph3 pg4 pg3");
    assert_eq!((game.takes("i1h3"), game.takes("i1h3xg4")), ("h3".into(), "g4 h3".into()));
    assert_eq!(in_san(&game, "i1h3xg4"), "Fxh3/xg4");
    assert_eq!(in_san(&game, "j1h2xg3"), "Kh2/xg3");
    let after = game.after("Kh2/xg3");
    assert_eq!([after.on("h2"), after.on("g3"), after.on("h3")], ["K", "", "p"]);
}

#[test]
fn a_valkyrie_sets_a_friend_down_on_its_path() {
    let game = odin("Va1 Ra4 Vc1");
    let carrying: Vec<String> =
        game.moves().into_iter().filter(|mv| mv.starts_with("a1a4")).collect();
    assert_eq!(carrying, ["a1a4", "a1a4,a4a2", "a1a4,a4a3"]);
    assert!(!game.allows("a1c1"), "not another valkyrie");
    let after = game.after("Va4/a2");
    assert_eq!([after.on("a1"), after.on("a2"), after.on("a4")], ["", "R", "V"]);
}

#[test]
fn a_side_with_two_kings_loses_with_the_second() {
    let game = men("odins-rune", "Kj1 Ra1 ka5 ka9 rj10", "w").after("a1a5");
    assert_eq!(game.result(), "*");
    assert_eq!(game.after("j10i10 a5a9").result(), "1-0 by capture of the royal piece");
}

#[test]
fn an_extra_capture_or_a_borrowed_move_gives_check_where_there_is_check() {
    let game = chess_with("extra_capture.pieces = 'N'\nborrow_moves.pieces = 'B'");
    assert_eq!(men(&game, "Ka1 Nc5 ke8", "b").checking(), "c5");
    assert_eq!(men(&game, "Ka1 Be1 Rd1 ke8", "b").checking(), "e1");
}

#[test]
fn a_switch_is_one_move_whichever_piece_is_named_first() {
    let game = start("switching");
    assert_eq!(game.after("b1c1").fen(), game.after("c1b1").fen());
    assert_eq!(in_san(&game, "c1b1"), "Nc1/b1");
    assert!(!game.allows("a2b2"), "like pieces do not switch");
    assert!(game.after("h1g1").fen().contains(" Qkq "), "both have moved");
}

#[test]
fn a_pawn_switched_to_the_first_rank_double_steps_and_can_be_taken_en_passant() {
    let game = men("switching", "Kh1 Ra1 Pb2 pb3 kh8", "w").after("a1b2 h8g8 a1a3");
    assert_eq!(game.takes("b3a2"), "a3");
}

#[test]
fn a_pawn_switched_to_the_last_rank_promotes() {
    let game = men("switching", "Kh1 Pa7 Nb8 kh6", "w");
    assert!(!game.moves().contains(&"a7b8".to_owned()));
    let after = game.after("b8/a7=Q");
    assert_eq!([after.on("a7"), after.on("b8")], ["N", "Q"]);
}

#[test]
fn the_restriction_says_when_the_king_may_switch() {
    let switches = |restriction, enemy: &str| {
        let game = choosing("switching", "restriction", restriction);
        men(&game, &format!("Ke1 Nd1 kh8 {enemy}"), "w").allows("d1e1")
    };
    assert_eq!(["0", "1", "2"].map(|rule| switches(rule, "ra8")), [true, true, false]);
    assert_eq!(["0", "1", "2"].map(|rule| switches(rule, "re8")), [true, false, false]);
    assert!(!switches("0", "rd8"), "never into check");
}

#[test]
fn a_morph_can_give_check_but_cannot_answer_one() {
    let game = men("polymorph", "Ka1 Bf6 ke8", "w");
    assert_eq!(in_san(&game, "f6f6n"), "Bf6=N+");
    assert_eq!(game.after("Bf6=N").on("f6"), "N");
    assert_eq!(
        men("polymorph", "Ka1 Bf6 ke8 ra8", "w").objection("Bf6=N"),
        "it would leave the mover in check"
    );
}

fn with_ultima(piece: &str, pieces: &str) -> Game {
    men(&choosing("ultima-pieces", "piece", piece), &format!("Kj1 kj10 {pieces}"), "w")
}

#[test]
fn an_advancer_takes_ahead_and_a_pushmepullyu_behind_as_well() {
    assert_eq!(with_ultima("advancer", "Ab3 nb2 nb6").takes("b3b5"), "b6");
    assert_eq!(with_ultima("pushmepullyu", "Ub3 nb2 nb6").takes("b3b5"), "b2 b6");
}

#[test]
fn a_swapper_trades_places_or_destroys_itself_with_a_neighbour() {
    let game = with_ultima("swapper", "Sc3 nc6 rb4 Pa2");
    let swapped = game.after("c3c6");
    assert_eq!([swapped.on("c3"), swapped.on("c6")], ["n", "S"]);
    let spent = game.after("Sxb4/xb4");
    assert_eq!([spent.on("c3"), spent.on("b4")], ["", ""]);
    assert_eq!(
        with_ultima("swapper", "Sc1 rc6").objection("c1c6"),
        "it would leave the mover in check"
    );
    let beside_king = with_ultima("swapper", "Si9 Pa2");
    assert!(beside_king.allows("i9j10") && !beside_king.allows("i9j10xj10"));
}

#[test]
fn two_swappers_may_not_swap_back_at_once() {
    let game = with_ultima("swapper", "Sc3 sc6 Pa2").after("c3c6");
    assert_eq!(game.objection("c3c6"), "it would undo the last swap");
    assert!(game.after("j10i10 j1i1").allows("c3c6"));
}

#[test]
fn a_mimic_captures_each_piece_as_that_piece_would() {
    let game = with_ultima("mimotaur", "Md4 ne6 nd7 rb4 bh4 ba7 pe5 pc3 md3");
    let victims = ["e6", "d7", "b4", "h4", "a7", "e5", "c3", "d3"];
    let taken: Vec<&str> =
        victims.into_iter().filter(|to| game.allows(&format!("d4{to}"))).collect();
    assert_eq!(taken, ["e6", "b4", "a7", "e5"]);
    let game = with_ultima("mimotaur", "Mi2");
    assert_eq!([game.after("i2i9").checking(), game.after("i2i8").checking()], ["i9", ""]);
}

#[test]
fn a_frozen_rook_cannot_castle() {
    let game = choosing("ultima-pieces", "piece", "immobilizer");
    let game = men(&game, "Kf1 Ra1 Rj1 ia2 kf10", "w KQ");
    assert!(game.allows("O-O"));
    assert_eq!(game.objection("O-O-O"), "a frozen piece cannot castle");
}

#[test]
fn powers_that_cannot_work_are_refused() {
    for (lines, words) in [
        ("mimic.pieces = 'P'", "the Pawn promotes"),
        ("morph.pieces = 'N'", "at least two forms"),
        ("morph.pieces = 'N K'", "a royal piece cannot change"),
        ("board = 'cylinder'\nrelocation.pieces = 'Q'", "needs a rectangular board"),
        ("two_boards = true\nswitching = true", "`two_boards` and `switching` do not combine"),
    ] {
        let refusal = refusal(&chess_with(lines));
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn in_modern_courier_an_unmoved_king_may_make_two_safe_steps() {
    let game = |others| men("modern-courier", &format!("Kg1 Pf2 Pg2 Ph2 ka8 {others}"), "w");
    assert_eq!(game("").targets("g1"), "e1 e2 f1 h1 i1 i2");
    // The bishop guards f1 and e2, and the knight gives check.
    assert_eq!(game("bc4").targets("g1"), "h1 i1 i2");
    assert_eq!(game("bc4").objection("Ke1"), "the royal piece may not pass through check");
    assert_eq!(game("nf3").targets("g1"), "f1 h1");
    assert_eq!(game("").after("Kh1 Ka7 Kg1 Ka8").targets("g1"), "f1 h1");
}

#[test]
fn in_modern_courier_an_unmoved_fers_may_leap_to_an_empty_square() {
    let game = men("modern-courier", "Ka1 Fe1 ka8 ne3", "w");
    assert_eq!(game.targets("e1"), "c1 c3 d2 f2 g1 g3");
    assert_eq!(game.after("Fc3 Ka7").targets("c3"), "b2 b4 d2 d4");
}
