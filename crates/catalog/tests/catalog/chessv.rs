//! The rules of ChessV's games that no reference move count reaches.

use heterodox_catalog::Catalog;

use crate::kit::{Ask, chess_with, choosing, definition, load, men, refusal, setup, start};

fn board(game: &str, options: &str) -> String {
    load(game, options).unwrap().game.board()
}

/// What the pawn that makes `mv` may become.
fn promotions(game: &heterodox_rules::Game, mv: &str) -> String {
    game.moves().iter().filter_map(|text| text.strip_prefix(mv)).collect()
}

#[test]
fn the_seven_uncertain_games_say_so() {
    let listings = Catalog::built_in().list().0;
    let uncertain = listings.iter().filter(|listing| listing.about.provisional.is_some());
    let ids: Vec<&str> = uncertain.map(|listing| listing.about.id.as_str()).collect();
    for id in [
        "angels-and-devils",
        "diagonal",
        "modern-kamil",
        "shatranj-kamil",
        "sosarian",
        "ultima-pieces",
        "unicorn",
    ] {
        assert!(ids.contains(&id), "{id}");
    }
}

#[test]
fn the_manuals_spellings_find_their_games() {
    for (name, id) in [
        ("Exinction Chess", "extinction"),
        ("Odin’s Rune Chess", "odins-rune"),
        ("fischer-random", "chess960"),
        ("Shatranj Kamil (64)", "shatranj-kamil-64"),
        ("Chess with Ultima Pieces", "ultima-pieces"),
        ("Angels and Devils", "angels-and-devils"),
    ] {
        assert_eq!(definition(name).about.id, id);
    }
}

#[test]
fn options_choose_the_array() {
    assert_eq!(board("chess256", "number=5"), "rnbqkbnr/1p1ppppp/p1p5/8/8/P1P5/1P1PPPPP/RNBQKBNR");
    assert!(board("chess480", "number=0").ends_with("BBQNNRKR"));
    assert!(board("shatranj-kamil", "setup=2").ends_with("CRNEKGENRC"));
    assert_eq!(
        board("polymorph", "black_rank=rsiqkisr"),
        "rsiqkisr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
    );
    assert_eq!(start(&choosing("chess256", "number", "1")).targets("a3"), "a4");
}

#[test]
fn a_pawn_promotes_into_either_army_and_a_colourbound_partner_keeps_its_colour() {
    let game = choosing("different-armies", "white_army", "colorbound-clobberers");
    assert_eq!(promotions(&men(&game, "Ke1 Pa7 kh6", "w"), "a7a8"), "abdenqrx");
    let castled = men(&game, "Ke1 Da1 Dh1 ke8 ra8", "w KQq").after("O-O-O O-O-O");
    assert_eq!(castled.board(), "2kr4/8/8/8/8/8/8/1KD4D");
    assert_eq!(men(&game, "Ke1 Dh1 ke8", "w K").after("O-O").board(), "4k3/8/8/8/8/8/8/5DK1");
}

#[test]
fn a_pawn_promotes_only_to_its_own_sides_special_piece() {
    let game =
        men(&choosing("augmented-knights", "black_knight", "knight-alfil"), "Ke1 Pa7 pb2 kh6", "w");
    assert_eq!(promotions(&game, "a7a8"), "bnqr");
    let game = game.after("a7a8n b2b1n e1e2");
    assert_eq!(game.targets("b1"), "a3 c3 d2 d3");
    assert_eq!(game.after("h6h5").targets("a8"), "b6 b7 c7");
    let game = men("angels-and-devils", "Kf3 Pa7 pb2 kh6", "w");
    assert_eq!(
        [promotions(&game, "a7a8"), promotions(&game.after("f3f4"), "b2b1")],
        ["abnqr", "bdnqr"]
    );
}

#[test]
fn angels_leap_two_or_four_squares_and_devils_two() {
    assert_eq!(start("angels-and-devils").targets("c1"), "c3 c5");
    assert_eq!(start("angels-and-devils").after("a2a3").targets("c8"), "c6");
}

#[test]
fn a_lost_piece_is_regained_once_in_a_game() {
    let game = men("modern-shatranj", "Ke1 Pa7 Pb7 Nb1 Ng1 Ec1 kh5 ph7", "w");
    assert_eq!(promotions(&game, "a7a8"), "egr");
    assert_eq!(promotions(&game, "b7b8"), "gr", "the elephant on c1 is on dark squares too");
    let after = game.after("a7a8r h5h4");
    assert_eq!(after.objection("b7b8r"), "such a piece has been regained once already");
    assert!(!setup("modern-shatranj", &after.fen()).allows("b7b8r"), "{}", after.fen());
}

#[test]
fn the_minister_and_the_high_priestess_share_one_regain() {
    let game = men("great-shatranj", "Ke1 Pa7 Pb7 kh5 ph7", "w");
    assert_eq!(promotions(&game, "a7a8"), "deghmn");
    assert_eq!(promotions(&game.after("a7a8m h5h4"), "b7b8"), "degn");
}

#[test]
fn lemurian_pieces_are_regained_again_and_again() {
    let game = men("lemurian-shatranj", "Ke1 Pa7 Pb7 Pc7 kh5", "w").after("a7a8h h5h4 b7b8h h4h5");
    assert_eq!(promotions(&game, "c7c8"), "gsw");
}

#[test]
fn free_castling_puts_the_rook_on_any_square_crossed() {
    let game = men("capablanca-aberg", "Kf1 Rj1 kf8", "w K");
    let ends = ["O-O/h1", "O-O/i1g1", "O-O/i1h1"].map(|mv| game.after(mv).board());
    assert_eq!(
        ends.map(|board| board.rsplit('/').next().unwrap().to_owned()),
        ["6RK2", "6R1K1", "7RK1"]
    );
    assert_eq!(game.moves().len(), 5 + 10 + 3);
}

#[test]
fn baring_the_king_wins_unless_the_reply_bares_the_other() {
    for game in ["modern-shatranj", "shatranj-kamil-64", "great-shatranj", "shatranj-kamil"] {
        let result = |king: &str, moves| {
            men(game, &format!("Ka1 Nb1 pc3 {king}"), "w").after(moves).result()
        };
        assert_eq!(result("kh8", "b1c3 h8h7"), "1-0 by baring the royal piece", "{game}");
        assert!(result("kd4", "b1c3 d4c3").starts_with("1/2"), "{game}");
    }
}

#[test]
fn a_piece_on_the_goal_must_survive_the_reply() {
    assert_eq!(men("alapo", "Wa5 wf2", "w").after("a5a6").result(), "1-0 by reaching the goal");
    let game = men("alapo", "Wa5 Wc1 wb6 wf2", "w").after("a5a6");
    assert_eq!([game.result(), game.after("b6a6").result()], ["*", "*"]);
    assert_eq!(
        game.after("f2f1").result(),
        "1-0 by reaching the goal",
        "arriving too is no answer"
    );
}

#[test]
fn the_third_check_wins_and_the_count_is_in_the_fen() {
    let game = men("three-checks", "Ke1 Ra1 ke8", "w").after("a1a8 e8e7 a8a7 e7e6");
    assert_eq!(game.fen(), "8/R7/4k3/8/8/8/8/4K3 w - - 1+3 4 3");
    assert_eq!(game.after("a7a6").result(), "1-0 by the count of checks");
    assert_eq!(setup("three-checks", "8/R7/4k3/8/8/8/8/4K3 w - - 4 3 +2+0").fen(), game.fen());
    assert!(men("three-checks", "Ke1 Re2 Ne4 ke8", "w").after("e4f6").fen().contains("2+3"));
}

#[test]
fn promoting_the_last_pawn_loses_unless_it_ends_an_enemy_type() {
    let game = men("extinction", "Ke1 Qd1 Ra1 Bc1 Nb1 Pb7 ke8 qd8 ra8 bf8 ng8 ph7", "w");
    assert_eq!(game.after("b7b8k").result(), "0-1 by extinction");
    assert_eq!(game.after("b7a8k").result(), "1-0 by extinction");
}

#[test]
fn a_kinglet_king_castles_through_attack_and_is_not_missed() {
    let game = men("kinglet", "Ke1 Rh1 Pa2 rg8 ph7", "w K").after("O-O g8g1");
    assert_eq!(game.result(), "*");
    assert_eq!(game.after("f1f7 g1g2 f7h7").result(), "1-0 by extinction");
}

#[test]
fn the_archchess_king_leaps_and_castles_out_of_check() {
    let game = men("archchess", "Ke1 Ra1 re9 ng1 kj10", "w Q");
    assert!(game.allows("O-O-O") && game.allows("e1c1"));
    assert!(!game.allows("e1g1"), "the leap does not capture");
    assert!(!men("archchess", "Ke1 Ra1 rd9 kj10", "w Q").allows("O-O-O"));
    assert!(!men("archchess", "Ke1 kj10 pa9", "w").after("e1e2 j10j9 e2e1 j9j10").allows("e1c1"));
}

#[test]
fn an_archchess_double_step_blocks_only_where_it_cannot_be_taken_en_passant() {
    assert!(men("archchess", "Kb2 Pd2 pe4 kj10", "w").allows("d2d4"), "no check to block");
    let game = |pawn: &str| men("archchess", &format!("Kb2 Pd2 bh8 kj10 {pawn}"), "w");
    assert!(game("").allows("d2d4"));
    assert_eq!(game("pe4").objection("d2d4"), "the blocking pawn could be taken en passant");
}

#[test]
fn a_double_step_on_a_turns_first_move_can_be_taken_en_passant_unless_the_pawn_went_on() {
    let game = men("marseillais-balanced", "Ke1 Pa2 Pc2 pb4 pd4 ke8", "w - - 0 2");
    assert_eq!(game.after("a2a4 e1e2").takes("b4a3"), "a4");
    assert!(!game.after("a2a4 a4a5").allows("b4a3"));
    assert!(!game.after("a2a4 e1e2 e8e7").allows("b4a3"), "only by the first move");
    assert_eq!(game.after("a2a4 c2c4 b4a3").takes("d4c3"), "c4");
}

#[test]
fn a_pocket_knight_is_dropped_once_and_captures_do_not_refill_the_hand() {
    let game = start("pocket-knight").after("N@e6 d7e6");
    assert!(game.board().ends_with("[n]") && !game.allows("N@e4"));
}

#[test]
fn a_falcon_needs_one_of_its_three_routes_open() {
    let targets =
        |blockers: &str| men("falcon", &format!("Kj1 kj8 Fa1 {blockers}"), "w").targets("a1");
    assert_eq!(targets(""), "b4 c4 d2 d3");
    assert_eq!(targets("Pa2 Pb1"), "b4 c4 d2 d3");
    assert_eq!(targets("Pa2 Pb2"), "d2 d3");
    assert_eq!(targets("Pa3 Pb3 Pc3"), "d2 d3");
    assert_eq!(men("falcon", "Kj1 kj8 Fe4", "w").targets("e4").split(' ').count(), 16);
}

#[test]
fn a_wildebeest_pawn_sprints_no_further_than_the_fifth_rank() {
    let game = men("wildebeest", "Kf1 kf10 Pa2 Pb3 Pc4", "w");
    assert_eq!(["a2", "b3", "c4"].map(|pawn| game.targets(pawn)), ["a3 a4 a5", "b4 b5", "c5"]);
}

#[test]
fn wild_castle_has_eighteen_arrays_that_leave_king_and_rooks_at_home() {
    let rank = |number| board("wild-castle", &format!("number={number}"))[..8].to_owned();
    let ranks: std::collections::BTreeSet<String> = (0..18).map(rank).collect();
    assert_eq!((ranks.len(), rank(8).as_str()), (18, "rnbqkbnr"));
    assert!(ranks.iter().all(|rank| [&rank[..1], &rank[4..5], &rank[7..]] == ["r", "k", "r"]));
}

#[test]
fn a_captor_changes_type_and_checks_as_what_it_has_become() {
    let game = men("new-zealand-changing", "Ka1 Rd1 pd6 ke8", "w");
    assert_eq!([game.after("d1d5").on("d5"), game.after("d1d6").on("d6")], ["R", "N"]);
    assert_eq!(game.after("d1d6").checking(), "d6");
}

#[test]
fn in_yang_qi_only_the_king_switches_and_not_with_a_pawn() {
    let game = men("yang-qi", "Ke1 Nd1 Bc1 Pe2 ke10", "w");
    assert_eq!(["e1d1", "c1d1", "e1e2"].map(|mv| game.allows(mv)), [true, false, false]);
}

#[test]
fn the_larger_games_castle_where_their_rules_say() {
    for (game, pieces, king, rook) in [
        ("bear", "Kf1 Rj1 kf10", "h1", "g1"),
        ("omega", "Kg2 Rj2 kg11", "i2", "h2"),
        ("chess-12x12", "Kg3 Rj3 kg10", "i3", "h3"),
        ("duke-of-rutland", "Kg1 Rn1 kg10", "k1", "j1"),
        ("mainzer", "Kf1 Rk1 kf8", "j1", "i1"),
        ("modern-kamil", "Kf2 Ri2 kf9", "h2", "g2"),
    ] {
        let castled = men(game, pieces, "w K").after("O-O");
        assert_eq!([castled.on(king), castled.on(rook)], ["K", "R"], "{game}");
    }
}

#[test]
fn settings_that_cannot_work_are_refused() {
    for (lines, words) in [
        ("substitutes.white = { A = 'Q' }", "no `A` to replace"),
        ("substitutes.black = { Q = 'QQ' }", "one letter"),
        ("stagger.number = 256", "255"),
        ("castling = { king = 'Q' }", "only a royal piece castles"),
        ("check = false\ncheck_limit = 3", "needs a game with check"),
        ("regain.pieces = 'K'", "nothing promotes to the King"),
        ("regain = { pieces = 'R', other_colour = 'B' }", "must be in `pieces`"),
    ] {
        let refusal = refusal(&chess_with(lines));
        assert!(refusal.contains(words), "{refusal}");
    }
}
