//! Two teams on two boards.

use std::sync::Arc;
use std::time::Duration;

use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_formats::notation::read_move;
use heterodox_formats::pgn::{self, Saved};
use heterodox_formats::tandem::{Player, Seat, Tandem, TandemError};

use crate::kit::{Ask, definition, men, start};

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// A match with these men on board A, White to move, and the usual start on board B.
fn tandem(first: Option<&str>) -> Tandem {
    let first = first.map_or_else(|| start("bughouse"), |first| men("bughouse", first, "w"));
    let time = [seconds(60), seconds(2)];
    Tandem::new(Arc::new(definition("bughouse")), [first, start("bughouse")], time)
}

/// Plays moves such as `A:e4 a:e5`.
fn play(tandem: &mut Tandem, moves: &str) {
    for (letter, text) in moves.split(' ').map(|word| word.split_once(':').unwrap()) {
        let seat = Seat::of_letter(letter.parse().unwrap()).unwrap();
        tandem.play(seat, read_move(tandem.board(seat.board), text).unwrap()).unwrap();
    }
}

fn verdict(tandem: &Tandem) -> String {
    tandem.ending().map_or("*".to_owned(), |it| format!("{} by {}", it.result(), it.reason))
}

fn open(text: &str) -> Result<Tandem, String> {
    let resolve = |name: &str| Catalog::built_in().load(name, &Choices::default());
    match pgn::read_any("a.pgn", text, resolve).next().unwrap() {
        Ok(Saved::Tandem(tandem)) => Ok(*tandem),
        Ok(Saved::Game(_)) => panic!("{text}"),
        Err(error) => Err(error.to_string()),
    }
}

#[test]
fn a_captured_piece_goes_to_the_partner_and_a_promoted_one_as_a_pawn() {
    let mut tandem = tandem(Some("Kh1 Pa7 kh7 rb8 nc1 Rd1"));
    play(&mut tandem, "A:a8=Q a:Rxa8 A:Rxc1");
    assert!(tandem.board(0).board().ends_with("[]") && tandem.board(1).board().ends_with("[Pn]"));
    play(&mut tandem, "B:P@e4 b:N@d4");
    let mv = tandem.board(1).legal_moves()[0];
    assert_eq!(tandem.play(Seat::ALL[3], mv), Err(TandemError::OutOfTurn(Seat::ALL[3])));
}

#[test]
fn a_check_that_a_drop_could_block_is_no_mate_and_the_player_waits() {
    let mut tandem = tandem(None);
    play(&mut tandem, "A:f3 a:e5 A:g4 a:Qh4");
    assert_eq!((verdict(&tandem), tandem.is_waiting(0)), ("*".into(), true));
    assert_eq!(tandem.log()[3].to_string(), "2a. Qh4+");
    play(&mut tandem, "B:e4 b:d5 B:a3 b:dxe4");
    assert!(!tandem.is_waiting(0));
    assert_eq!(tandem.board(0).moves(), ["P@f2", "P@g3"]);
}

#[test]
fn a_player_without_a_move_waits_and_bare_kings_play_on() {
    let mut stalemate = tandem(Some("Kh1 Qb1 ka8"));
    play(&mut stalemate, "A:Qb6");
    assert_eq!((verdict(&stalemate), stalemate.is_waiting(0)), ("*".into(), true));
    assert_eq!(verdict(&tandem(Some("Kh1 ka8"))), "*");
}

#[test]
fn the_first_board_to_finish_decides_for_the_team() {
    let mut tandem = tandem(None);
    play(&mut tandem, "B:e4 b:e5 B:Bc4 b:a6 B:Qh5 b:a5 B:Qxf7");
    assert_eq!(verdict(&tandem), "0-1 by checkmate on board B");
    let mv = tandem.board(0).legal_moves()[0];
    assert_eq!(tandem.play(Seat::ALL[0], mv), Err(TandemError::Over));
}

#[test]
fn both_boards_use_time_at_once_and_the_first_flag_loses() {
    let mut tandem = tandem(None);
    tandem.spend(seconds(10));
    play(&mut tandem, "A:e4");
    tandem.spend(seconds(500));
    assert_eq!(Seat::ALL.map(|seat| tandem.left(seat).as_secs()), [52, 10, 0, 60]);
    assert_eq!(verdict(&tandem), "1-0 by time forfeit on board B");
}

#[test]
fn a_match_is_saved_with_its_players_clocks_start_and_ending() {
    let mut tandem = tandem(Some("Kh1 Rd1 kh7 nc1"));
    tandem.players[2] = Player { name: "A \"B\"".into(), level: Some(3) };
    tandem.spend(Duration::from_millis(1250));
    play(&mut tandem, "A:Rxc1 B:e4 b:N@f3");
    tandem.spend(seconds(1));
    tandem.resign(Seat::ALL[2]);
    let save = tandem.to_pgn();
    assert!(save.ends_with("1A. Rxc1 {60.75} 1B. e4 {60.75} 1b. N@f3+ {62} 1-0\n\n"), "{save}");
    let opened = open(&save).unwrap();
    assert_eq!((opened.to_pgn(), opened.fen()), (save, tandem.fen()));
    assert_eq!(verdict(&opened), "1-0 by resignation on board B");
    assert_eq!(opened.left(Seat::ALL[2]), Duration::from_millis(59_750));
    assert_eq!(opened.after(1).board(1).moves().len(), 20);
}

#[test]
fn a_servers_bpgn_is_read_and_a_drop_before_its_capture_is_refused() {
    let head = "[WhiteA \"w\"][BlackA \"x\"][WhiteB \"y\"][BlackB \"z\"][TimeControl \"120+0\"]\n";
    let moves =
        "{C:a game} 1A. e4{119.9} 1B. d4{119.1} 1a. d5{118.2} 2A. exd5{117.0} 1b. *Pe4{110.5}";
    let opened = open(&format!("{head}{moves} {{z resigns}} 0-1")).unwrap();
    assert_eq!(Seat::ALL.map(|seat| opened.left(seat).as_secs()), [117, 118, 119, 110]);
    assert_eq!((opened.board(1).on("e4"), opened.result_text()), ("p".into(), "0-1".into()));
    let error = open(&format!("{head}1B. d4 1b. P@e4")).err().unwrap();
    assert!(error.starts_with("a.pgn:2: move 1 by Black: on board B, `P@e4`"), "{error}");
}
