//! Replaying scores: from print, from other sites, and in batches.

use std::io::Read;
use std::sync::Arc;

use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_formats::pgn::{self, Batches, Replayed, Replayer};

use crate::kit::{Ask, definition, load, men, start};

fn replay_under(game: Option<&str>, stream: impl Read) -> Vec<Replayed> {
    let resolve = |name: &str| Catalog::built_in().confined().load(name, &Choices::default());
    let mut replayer = Replayer::new(resolve, game.map(|game| Arc::new(definition(game))));
    Batches::new(stream).flat_map(|batch| replayer.replay("a.pgn", &batch.unwrap())).collect()
}

/// The last position of a text's only game, or its mistake.
fn end(game: Option<&str>, text: &str) -> Result<String, String> {
    let [Replayed { fen, fault, .. }] =
        <[_; 1]>::try_from(replay_under(game, text.as_bytes())).unwrap();
    fault.map_or_else(|| Ok(fen.unwrap()), |fault| Err(fault.to_string()))
}

#[test]
fn a_score_from_print_reads_like_its_san() {
    for (game, printed, san) in [
        (
            "chess",
            "1.e4, e5; 2.Sf3 Sc6; 3.Bc4 Bc5 4.0-0 Bxf2ch. White resigns",
            "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Bxf2",
        ),
        ("marseillais-balanced", "1. e4 e5,Nc6 2. Qh5,Nf3", "e4 e5 Nc6 Qh5 Nf3"),
        (
            "mutation-progressive",
            "1. e3 2. d5, e5 3. Ba6,Bxb7(P), bxc8 (B)",
            "e3 d5 e5 Ba6 Bxb7 bxc8",
        ),
        ("mutation-progressive", "1. e4 2. d5, dxe4(P)", "e4 d5 dxe4"),
        ("circe", "1. e4 d5 2. exd5(d7) Nf6 3. d3 Nxd5 (Pd2) 4. a3", "e4 d5 exd5 Nf6 d3 Nxd5 a3"),
        ("circe", "1. Nf3 e5 2. Ng5 Qxg5(Ng1) (2... d6) 3. a3", "Nf3 e5 Ng5 Qxg5 a3"),
        ("chess", "1. Nf3(Nc3) e5(e6)", "Nf3 e5"),
        ("rifle", "1. e4 d5 2. d5: d2:", "e4 d5 exd5 Qxd2"),
        ("refusal", "1. e4 e5 2. (Qf3) Qh5 (2. a3) a6", "e4 e5 (Qf3)Qh5 a6"),
        ("all-mate", "1. e4 d5 2. d4 Sc6*e4,d4 3. a3", "e4 d5 d4 Nc6*e4,d4 a3"),
        ("sabbatical", "1. e4 d5 2. exd5^a1^d5 (2. exd5) a6", "e4 d5 exd5^a1^d5 a6"),
        ("pocket-knight", "1. PNb6 S*e4", "N@b6 N@e4"),
        ("crazyhouse", "1. e4 d5 2. exd5 Qxd5 3. *e4 *Pe3", "e4 d5 exd5 Qxd5 P@e4 P@e3"),
        ("hostage", "1. e4 d5 2. exd5 Qxd5 3. (P-P)*e4 *e3", "e4 d5 exd5 Qxd5 (P-P)P@e4 P@e3"),
        ("hostage", "1. e4 d5 2. exd5 Qxd5 3. (P-P) P*e4", "e4 d5 exd5 Qxd5 (P-P)P@e4"),
        (
            "shogi",
            "1. P7g-7f P3c-3d 2. B8hx2b+ Sx2b 3. B*4e 8b4b 4. Bx6c=",
            "c3c4 g7g6 b2h8+ g9h8 B@f5 b8f8 f5d7",
        ),
        ("shogi", "1. P-7f P-3d 2. Bx2b", "c3c4 g7g6 b2h8"),
    ] {
        assert_eq!(end(Some(game), printed), Ok(start(game).after(san).fen()), "{printed}");
    }
}

#[test]
fn a_handicap_may_be_recorded_as_a_pass() {
    let handicap = load("shogi", "handicap=two-piece").unwrap().game;
    let text = format!("[Variant \"shogi\"][FEN \"{}\"] 1. – S7a-6b 2. P7g-7f", handicap.fen());
    assert_eq!(end(None, &text), Ok(handicap.after("c9d8 c3c4").fen()));
}

#[test]
fn s_is_the_knight_only_where_no_piece_has_that_letter() {
    assert!(men("chess", "Ka1 Pe7 kh1", "w").after("e8=S").on("e8") == "N");
    assert!(!men("shogi", "Ka1 Ne4 ki9", "w").allows("Sd6"));
}

#[test]
fn a_mistake_names_the_move_and_the_rule() {
    for (game, text, message) in [
        (
            "progressive-italian",
            "1. e4 2. f6, f5 3. Qh5+, a3, a4",
            "move 3 by White: `Qh5+` is illegal: a check must be the last move of a series",
        ),
        (
            "progressive-italian",
            "1. e4 2. e5 3. d4",
            "move 2 by Black: `3.` comes too soon: the turn has had 1 of its 2 moves",
        ),
        (
            "progressive-italian",
            "1. e4 2. e5,d6,a6",
            "`a6` is not a move that White can make (Black's turn ended",
        ),
        (
            "chess",
            "1. f3 e5 2. g4 Qh4# 3. a3",
            "move 3 by White: `a3` is illegal: the game is over, by checkmate",
        ),
        (
            "chess",
            "1. e4 e5 (1... f5 2. Qh5+ Sf6) 2. a3",
            "move 2 by Black: `Sf6` is illegal: it would leave the mover in check",
        ),
        ("mutation-progressive", "1. e3 2. d5 e5 3. Ba6 Bxb7(N)", "move 3 by White: `Bxb7(N)`"),
        ("hostage", "1. e4 (Q-B)*c3", "move 1 by Black: `(Q-B)*c3`"),
    ] {
        let error = end(Some(game), text).unwrap_err();
        assert!(error.starts_with("a.pgn:1: ") && error.contains(message), "{error}");
    }
}

#[test]
fn other_sites_names_for_games_are_known() {
    for (names, id) in [
        ("Standard,From Position,normal,Chess", "chess"),
        ("Chess960,fischerandom,Chess 960,wild/fr", "chess960"),
        ("Three-check,3check", "three-checks"),
        ("Crazyhouse,Crazyhouse960", "crazyhouse"),
        ("Antichess", "losing"),
        ("Capablanca,Capablanca960", "capablanca"),
        ("Caparandom", "caparandom"),
        ("Capahouse,Capahouse960", "capahouse"),
        ("Shogi", "shogi"),
    ] {
        for name in names.split(',') {
            let games = replay_under(None, format!("[Variant \"{name}\"] *").as_bytes());
            assert_eq!(games[0].variant.as_deref(), Some(id), "{name}");
        }
    }
}

#[test]
fn a_shuffle_is_told_from_the_fen() {
    for (variant, fen, after) in [
        ("Atomic", "rk5r/8/8/8/8/8/8/R4KR1 w KQkq", "/R4RK1 b"),
        ("Caparandom", "rk7r/10/10/10/10/10/10/R2K2R3 w GAja", "/R6RK1 b"),
    ] {
        let fen = end(None, &format!("[Variant \"{variant}\"][FEN \"{fen}\"] 1. O-O")).unwrap();
        assert!(fen.contains(after), "{fen}");
    }
}

#[test]
fn the_board_overrules_the_record_unless_its_draw_had_to_be_claimed() {
    let text = "f3 e5 g4 Qh4 1-0  Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 0-1  Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 *  e4 *";
    let endings: Vec<_> =
        replay_under(None, text.as_bytes()).into_iter().map(|it| it.ending).collect();
    let ending = |score, reason: &str| Some((score, reason.to_owned()));
    assert_eq!(
        endings,
        [ending(0.0, "checkmate"), ending(0.0, "as recorded"), ending(0.5, "repetition"), None]
    );
}

#[test]
fn a_long_stream_is_cut_between_games_in_any_encoding() {
    let games = 1500;
    let padding = "é ".repeat(60);
    for game in [
        format!("[White \"é\"]\r\n\r\n1. e4 {{{padding} 1-0\r\n[%clk 0:01:00]}} e5 1-0\r\n"),
        format!("[Event \"?\"]\n[White \"é\"]\n1. e4 {{{padding}}}\ne5\n"),
    ] {
        let text = game.repeat(games);
        let utf16 =
            ("\u{feff}".to_owned() + &text).encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin = text.chars().map(|c| c as u8).collect();
        for bytes in [text.into_bytes(), utf16, latin] {
            assert!(Batches::new(&bytes[..]).count() > 1);
            let replayed = replay_under(None, &bytes[..]);
            assert_eq!(replayed.len(), games);
            for (index, game) in replayed.iter().enumerate() {
                assert_eq!(
                    (game.line, game.plies, game.players[0].as_deref()),
                    (1 + 4 * index, 2, Some("é"))
                );
            }
        }
    }
    assert_eq!(replay_under(None, "1. e4 e5 1-0 ".repeat(20_000).as_bytes()).len(), 20_000);
}

#[test]
fn an_endless_game_and_a_binary_stream_are_refused() {
    let refusal =
        |byte| Batches::new(std::io::repeat(byte)).next().unwrap().err().unwrap().to_string();
    assert_eq!(
        [b'{', 0].map(refusal),
        ["the game at line 1 is over 4 MB", "it is not a text file"]
    );
}

#[test]
#[ignore = "needs the reference data, in the folder that HETERODOX_REFERENCE names"]
fn every_printed_score_reaches_its_final_position_and_ending() {
    let folder = std::env::var("HETERODOX_REFERENCE").expect("HETERODOX_REFERENCE");
    let (mut count, mut wrong) = (0, Vec::new());
    for entry in std::fs::read_dir(format!("{folder}/testdata/games")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension != "pgn") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        for game in replay_under(None, text.as_bytes()) {
            count += 1;
            let own: Vec<&str> = text.lines().skip(game.line - 1).collect();
            wrong.extend(compare(&game, &own.join("\n")).err().map(|it| format!("{path:?}: {it}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(count, 31);
}

/// Compares a game with the tags that `text` starts with.
fn compare(game: &Replayed, text: &str) -> Result<(), String> {
    let tag = |wanted| pgn::first_tags(text).find(|(name, _)| *name == wanted).map(|(_, it)| it);
    game.fault.iter().try_for_each(|fault| Err(fault.to_string()))?;
    let field = game.fen.as_deref().unwrap().split(' ').next().unwrap().trim_end_matches(']');
    let (placement, reserves) = field.split_once('[').unwrap_or((field, ""));
    let (hands, prisons) = reserves.split_once('#').unwrap_or((reserves, ""));
    let sorted = |text: &str| {
        let mut letters: Vec<char> = text.chars().collect();
        letters.sort_unstable();
        letters
    };
    let agrees = |name, found| tag(name).is_none_or(|stated| sorted(&stated) == sorted(found));
    let is_mate = tag("Ending").unwrap().ends_with("mate");
    let ending = game.ending.as_ref().filter(|(_, reason)| reason != Replayed::AS_RECORDED);
    let is_right = Some(placement) == tag("FinalPlacement").as_deref()
        && agrees("FinalHands", hands)
        && agrees("FinalAirfields", hands)
        && agrees("FinalPrisons", prisons)
        && ending.map(|(score, reason)| (Some(*score), reason.ends_with("mate")))
            == is_mate.then_some((game.recorded, true));
    if is_right { Ok(()) } else { Err(format!("{game:?}")) }
}

#[test]
fn a_replayed_line_has_the_limit_of_a_saved_one() {
    let error = end(None, &"Nf3 Nf6 Ng1 Ng8 ".repeat(2501)).unwrap_err();
    assert_eq!(error, "a.pgn:1: a line may have at most 10000 moves");
}

#[test]
fn a_mistake_after_an_exchange_is_found_whatever_the_spaces() {
    for spaces in 1..9 {
        let text = format!("1. e4 d5 2. exd5 Qxd5 3. (P-P){}*e4,Kh1", "\u{3000}".repeat(spaces));
        assert!(end(Some("hostage"), &text).unwrap_err().contains("`Kh1`"));
    }
}
