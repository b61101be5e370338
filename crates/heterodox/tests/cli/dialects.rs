//! USI, UCCI and UCI-Cyclone.

use crate::kit::assert_has;
use crate::talk::{Talk, after, answer};

const XIANGQI_MATE_IN_ONE: &str = "fen 3k5/R8/9/9/9/9/9/8R/9/4K4 w - - 0 1";

#[test]
fn usi_has_its_own_option_names_and_starts_with_shogi() {
    let text = answer("usi\nsetoption name USI_Hash value 1\nusinewgame\ngo perft 2");
    for part in ["name USI_Hash type", "name Skill_Level type", "combo default shogi ", "usiok\n"] {
        assert_has(&text, part);
    }
    assert_has(&text, "7g7f: 30\n");
    assert!(!text.contains("error"), "{text}");
}

#[test]
fn usi_reads_and_writes_promotions_drops_and_hands() {
    let exchanged = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5";
    let crowded = "4k4/9/9/9/9/9/9/9/4K4 w R2G12Pb3s 40";
    let text = answer(&format!(
        "usi\nposition startpos moves 7g7f 3c3d 8h2b+ 3a2b\nd\nposition sfen {crowded}\nd\n\
         position sfen {exchanged} moves B*4e\nd\ngo perft 1"
    ));
    let dropped = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6";
    assert_eq!(after(&text, "Sfen: "), [exchanged, crowded, dropped]);
    assert_has(&text, "\nB*5e: 1\n");
}

#[test]
fn usi_counts_a_mate_in_plies_and_resigns_when_mated() {
    let position = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
    let go = "go btime 0 wtime 0 byoyomi 1000 depth 3";
    let text = answer(&format!("usi\n{position}\n{go}\n{position} moves G*5b\n{go}"));
    assert_has(&text, "score mate 1 ");
    assert_eq!(after(&text, "bestmove "), ["G*5b", "resign"]);
}

#[test]
fn usi_declares_at_an_impasse() {
    // Ten pieces with 26 points have entered, and the first player needs 28.
    let best = |hand| {
        let position = format!("position sfen RRBBK4/GGGGSS3/9/9/9/9/9/p8/kp7 b {hand} 1");
        after(&answer(&format!("usi\n{position}\ngo depth 1")), "bestmove ")[0].to_owned()
    };
    assert_eq!(best("2P").as_str(), "win");
    assert_ne!(best("P").as_str(), "win");
}

#[test]
fn every_dialect_writes_entries_walls_and_drops_in_its_own_squares() {
    for (greeting, game, text) in [
        ("usi", "seirawan", "2h3fh"),
        ("usi", "duck", "4g4e,4e4d"),
        ("usi", "flipello", "P*5c"),
        ("ucci", "seirawan", "g0f2h"),
        ("ucicyclone", "placement", "K@a0"),
    ] {
        let choice = format!("setoption name UCI_Variant value {game}");
        let position = format!("position startpos moves {text}");
        let said = answer(&format!("{greeting}\n{choice}\ngo perft 1\n{position}"));
        assert_has(&said, &format!("\n{text}: 1\n"));
        assert!(!said.contains("error"), "{said}");
    }
}

#[test]
fn usi_solves_a_tsume_whose_attacker_has_no_king() {
    let solve = |sfen| {
        let text = answer(&format!("usi\nposition sfen {sfen} 1\ngo mate infinite"));
        assert!(!text.contains("bestmove") && !text.contains("error"), "{text}");
        after(&text, "checkmate ")[0].to_owned()
    };
    // The silver is given up to draw a defender from the king's side.
    let line = solve("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p");
    assert!(line.starts_with("1f5b+ ") && line.split(' ').count() == 3, "{line}");
    assert_eq!(solve("9/9/9/9/9/4k4/9/9/9 w r"), "nomate");
}

#[test]
fn a_tsume_search_answers_stop() {
    let mut talk = Talk::new();
    let hard = "position sfen 9/9/9/9/4k4/9/9/9/9 b 2R2B9P4N4L 1";
    talk.ask(&format!("usi\n{hard}\ngo mate infinite\nisready"), "readyok");
    assert_has(&talk.ask("stop", "checkmate "), "checkmate timeout");
}

#[test]
fn usi_quotes_a_mistake_as_it_was_written() {
    for (position, cause) in [
        ("startpos moves 7g7e", "`7g7e`"),
        ("startpos moves 99999999999999999999z0é", "move 1"),
        ("sfen 9 x - 1", "`b` or `w`"),
        ("sfen 9 b 99999P 1", "too many"),
        ("sfen 9 b 2 1", "no piece"),
        ("sfen", "BOARD SIDE HAND PLY"),
    ] {
        let text = answer(&format!("usi\nposition {position}\ngo depth 1"));
        assert_has(&text, cause);
        assert!(text.ends_with("bestmove resign\n"), "{text}");
    }
}

#[test]
fn ucci_counts_ranks_from_zero_and_says_goodbye() {
    let options = "setoption hashsize 1\nsetoption usemillisec true\nsetoption newgame";
    let text = answer(&format!("ucci\n{options}\nposition startpos moves h2e2\ngo perft 1\nquit"));
    for part in ["option usemillisec type check", "ucciok\n", "h9g7: 1\n"] {
        assert_has(&text, part);
    }
    assert!(text.ends_with("\nbye\n") && !text.contains("error"), "{text}");
}

#[test]
fn ucci_bans_moves_until_the_next_position() {
    let (position, go) = (format!("position {XIANGQI_MATE_IN_ONE}"), "go draw time 9000 depth 1");
    let text = answer(&format!("ucci\n{position}\n{go}"));
    assert_has(&text, " score 9999 ");
    let best = after(&text, "bestmove ")[0];
    let text = answer(&format!(
        "ucci\n{position}\nbanmoves {best}\n{go}\n{position}\n{go}\n{position} moves {best}\n{go}"
    ));
    let moves = after(&text, "bestmove ");
    assert!(!moves[0].starts_with(best) && moves[1] == best, "{text}");
    assert_has(&text, "\nnobestmove\n");
}

#[test]
fn cyclone_is_known_by_its_greeting_or_by_a_bare_position() {
    for start in ["ucicyclone\nuci\nposition startpos", "uci\nstartpos"] {
        assert_has(&answer(&format!("{start} moves h2e2\ngo perft 1")), "h9g7: 1\n");
    }
    assert_has(&answer(&format!("uci\n{XIANGQI_MATE_IN_ONE}\ngo depth 2")), "score mate 1 ");
}
