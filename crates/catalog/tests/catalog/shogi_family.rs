//! The shogi family: what the move counts of the reference tables do not reach.

use crate::kit::{Ask, load, men, refusal, setup, start};

/// The steps of a lone piece on `cell`, as a picture of the 5x5 cells around it.
fn picture(game: &str, kings: &str, piece: &str, cell: &str) -> String {
    let game = men(game, &format!("{kings} {piece}{cell}"), "w");
    let (board, targets) = (&game.spec().board, game.targets(cell));
    let centre = board.cell_named(cell).unwrap();
    let row = |up| {
        let mark = |right| {
            let other = board.at(board.file(centre) + right - 2, board.rank(centre) + up - 2);
            let is_target = targets.split(' ').any(|name| board.cell_named(name) == other);
            if is_target { 'x' } else { '.' }
        };
        (0..5).map(mark).collect::<String>()
    };
    [4, 3, 2, 1, 0].map(row).join(" ")
}

const KING: &str = "..... .xxx. .x.x. .xxx. .....";
const GOLD: &str = "..... .xxx. .x.x. ..x.. .....";
const ROOK: &str = "..x.. ..x.. xx.xx ..x.. ..x..";

#[test]
fn the_published_counts_match() {
    for (game, count) in [
        ("sho-shogi", 17_368),
        ("tori-shogi", 5_430),
        ("micro-shogi", 767),
        ("whale-shogi", 398),
        ("wa-shogi", 126_574),
        ("heian-dai-shogi", 25_085),
        ("dai-shogi", 357_978),
    ] {
        assert_eq!(start(game).perft(3), count, "{game}");
    }
}

#[test]
fn a_handicap_takes_pieces_from_the_top_side_which_moves_first() {
    let handicaps = "lance bishop rook rook-lance two-piece four-piece six-piece eight-piece";
    for (handicap, missing) in handicaps.split(' ').zip([1, 1, 1, 2, 2, 4, 6, 8]) {
        let game = load("shogi", &format!("handicap={handicap}")).unwrap().game;
        let fen = game.fen();
        assert!(fen.contains("[] b "), "{fen}");
        assert_eq!(game.board().matches(char::is_lowercase).count(), 20 - missing, "{fen}");
    }
}

#[test]
fn the_promoted_pieces_of_wa_move_as_the_rule_book_says() {
    for (piece, steps) in [
        ("FF", "x.x.x .xxx. .x.x. .xxx. x.x.x"),
        ("SW", ROOK),
        ("RR", "x.x.x .xxx. ..... .xxx. x.x.x"),
        ("VW", KING),
        ("OC", KING),
        ("VS", "..... .xxx. .x.x. .x.x. ....."),
        ("FC", "..x.. .xxx. .x.x. ..x.. ..x.."),
        ("FG", "..... ..x.. xx.xx ..x.. ....."),
        ("CM", "..... .xxx. ..... .x.x. ....."),
        ("BD", GOLD),
        ("SP", GOLD),
        ("SC", "x...x .xxx. ..... .x.x. x...x"),
        ("SO", "x.x.x .xxx. .x.x. .xxx. ..x.."),
        ("LH", ".x.x. ..... ..... ..... .x.x."),
    ] {
        assert_eq!(picture("wa-shogi", "(CK)a2 (ck)k10", &format!("+({piece})"), "f6"), steps);
    }
}

#[test]
fn the_promoted_pieces_of_chu_move_as_the_rule_book_says() {
    for (piece, steps) in [
        ("+R", "..x.. .xxx. xx.xx .xxx. ..x.."),
        ("+B", "x...x .xxx. .x.x. .xxx. x...x"),
        ("+V", "x.x.x .xxx. ..... .xxx. x.x.x"),
        ("+M", "x...x .x.x. xx.xx .x.x. x...x"),
        ("+O", "xxxxx xxxxx xx.xx xxxxx xxxxx"),
        ("+X", "x.x.x .xxx. xx.xx .xxx. x.x.x"),
        ("+D", "x.x.x .xxx. xx.xx .xxx. x.x.x"),
        ("+H", "x.x.x .xxx. xx.xx .xxx. x.x.x"),
        ("+L", "x.x.x .xxx. ..... ..x.. ..x.."),
        ("+A", "..x.. ..x.. ..... .xxx. x.x.x"),
        ("+T", "..x.. .xxx. .x.x. .xxx. ..x.."),
        ("+F", "x...x .x.x. ..... .x.x. x...x"),
        ("+S", "..x.. ..x.. .x.x. ..x.. ..x.."),
        ("+C", "..... ..x.. xx.xx ..x.. ....."),
        ("+I", "..... .xxx. .x.x. .x.x. ....."),
        ("+E", KING),
        ("+G", ROOK),
        ("+P", GOLD),
    ] {
        assert_eq!(picture("chu-shogi", "Ka2 kl11", piece, "f6"), steps, "{piece}");
    }
}

#[test]
fn a_prince_carries_on_when_the_king_is_taken() {
    for game in ["chu-shogi", "dai-shogi"] {
        let game = men(game, "Ka1 +Ec1 kl12 ra5", "b").after("a5a1");
        assert_eq!(game.result(), "*");
        assert_eq!(game.after("c1b1 a1b1").result(), "0-1 by capture of the royal piece");
    }
}

#[test]
fn in_sho_only_the_last_royal_piece_is_in_check() {
    assert!(men("sho-shogi", "Ka1 +Ee5 ki9 ra9 Pc3", "w").allows("c3c4"));
    let game = men("sho-shogi", "Ka1 Ee6 ki9 ra9", "w");
    assert_eq!(["e6e7+", "e6e7"].map(|mv| game.allows(mv)), [true, false]);
}

#[test]
fn in_wa_the_kinglike_pieces_are_not_royal_and_drops_are_a_game_of_their_own() {
    let mate = "(CK)a1 +(VW)k5 (ck)k11 +(sw)h1 +(sw)h2";
    assert_eq!(men("wa-shogi", mate, "w").result(), "0-1 by checkmate");
    let game =
        men("wa-shogi-drops", "(CK)a1 (ck)k11 (SP)c3 +(sp)c4 (SP)d3", "w").after("c3c4 k11k10");
    assert_eq!(["SP@e5", "SP@d5", "SP@e11"].map(|mv| game.allows(mv)), [true, false, false]);
}

#[test]
fn in_heian_baring_wins_unless_it_is_answered() {
    let game = |rest| men("heian-shogi", &format!("Ka1 Gd4 pd5 {rest}"), "w").after("d4d5");
    assert_eq!(game("kh8 Pa2").result(), "1-0 by baring the royal piece");
    assert_eq!(game("ke6").result(), "*");
    // The pawns, the silvers, the king, the gold and the lances. The knights are blocked.
    assert_eq!(start("heian-shogi").moves().len(), 8 + 6 + 3 + 3 + 2);
}

#[test]
fn in_tori_promotion_is_forced_and_a_file_holds_two_swallows() {
    let game = men("tori-shogi", "Ka1 kg7 Sc5 Sc3 Sd3", "[S] w");
    assert_eq!(game.after("c5c6+").on("c6"), "+S");
    assert!(!game.moves().contains(&"c5c6".to_owned()));
    assert_eq!(["S@c1", "S@d1", "S@e7"].map(|mv| game.allows(mv)), [false, true, false]);
    let shuffle = "a1b1 g7f7 b1a1 f7g7 ".repeat(3);
    assert_eq!(game.after(&shuffle).result(), "1-0 by repetition");
}

#[test]
fn a_captured_porpoise_is_a_killer_whale_for_good() {
    let game = men("whale-shogi", "Wa1 Dc3 pc4 wf6 dd5", "w").after("c3c4");
    assert!(game.board().ends_with("[K]"));
    assert!(game.after("f6f5 K@d4 d5d4").board().ends_with("[k]"));
}

#[test]
fn a_dolphin_slides_back_to_no_full_file_but_checks_there() {
    let game = men("whale-shogi", "Wa1 Dc6 De1 De2 wa6", "w");
    assert_eq!(game.targets("c6"), "a4 b5 d5 f3");
    assert_eq!(game.objection("c6e4"), "that file has as many of these pieces as it may");
    assert_eq!(men("whale-shogi", "Wa1 Dc6 De1 De2 we4", "b").checking(), "c6");
}

#[test]
fn in_micro_a_captor_turns_over_and_either_face_is_dropped_anywhere() {
    let game = men("micro-shogi", "Ka1 kd5 Pb2 +rb3", "w").after("b2b3+ d5d4");
    assert_eq!((game.on("b3"), game.board().ends_with("[R]")), ("+P".into(), true));
    assert_eq!(["R@a3", "+R@a3"].map(|mv| game.after(mv).on("a3")), ["R", "+R"]);
    assert!(men("micro-shogi", "Ka1 kd5 Pb2", "[P] w").allows("P@b5"));
    assert_eq!(setup("micro-shogi", "kbgs/p3/4/3P/SGBK").fen(), start("micro-shogi").fen());
}

#[test]
fn a_piece_with_either_face_cannot_be_held_promoted() {
    for setting in ["keep_promotion = true", "captured = 'prison'", "held_as = { P = '+P' }"] {
        let refusal = refusal(&format!("extends = 'micro-shogi'\ndrops.{setting}"));
        assert!(refusal.contains("needs captured pieces to lose their promotion"), "{refusal}");
    }
}

#[test]
fn in_dai_a_protected_lion_may_be_taken_and_the_zone_has_five_ranks() {
    let lions = "Ka1 kl12 Nf6 nf8 gf9";
    assert_eq!(
        ["chu-shogi", "dai-shogi"].map(|game| men(game, lions, "w").allows("f6f8")),
        [false, true]
    );
    let game = men("dai-shogi", "Ka1 ko15 (VO)c9", "w");
    assert_eq!(["c9c10+", "c9c11+"].map(|mv| game.allows(mv)), [false, true]);
}
