//! How games end, and who scores what.

use crate::kit::{Ask, chess_with, men, setup, start};

const DANCE: &str = "Nf3 Nf6 Ng1 Ng8 ";
const DEAD: &str = "1/2-1/2 by insufficient material";

#[test]
fn checkmate_wins_unless_the_game_says_otherwise() {
    let result = |game: &str| start(game).after("f3 e5 g4 Qh4").result();
    assert_eq!(result("chess"), "0-1 by checkmate");
    assert_eq!(result(&chess_with("endings.checkmate = 'win'")), "1-0 by checkmate");
}

#[test]
fn stalemate_has_the_score_that_the_game_gives_it() {
    for (score, result) in
        [("'draw'", "1/2-1/2"), ("'loss'", "1-0"), ("'win'", "0-1"), ("0.25", "3/4-1/4")]
    {
        let game = men(&chess_with(&format!("endings.stalemate = {score}")), "Ka1 Qg6 kh8", "b");
        assert_eq!(game.result(), format!("{result} by stalemate"));
    }
    assert_eq!(men("glinski", "Kf9 kf11", "b").result(), "3/4-1/4 by stalemate");
}

#[test]
fn the_third_occurrence_of_a_position_draws() {
    let game = start("chess").after(DANCE).after("Nf3 Nf6 Ng1");
    assert_eq!([game.result(), game.after("Ng8").result()], ["*", "1/2-1/2 by repetition"]);
}

#[test]
fn a_position_with_other_rights_is_another_position() {
    let shuffle = "Rh2 Rh7 Rh1 Rh8 ";
    let game = setup("chess", "4k2r/8/8/8/8/8/8/4K2R w Kk").after(&shuffle.repeat(2));
    assert_eq!([game.result(), game.after("Rh2 Rh7").result()], ["*", "1/2-1/2 by repetition"]);
    assert_eq!(
        start("chess").after("e4 a6 e5 d5").after(&"Nf3 Nc6 Ng1 Nb8 ".repeat(2)).result(),
        "*"
    );
}

#[test]
fn an_en_passant_square_that_no_pawn_bears_on_spoils_no_repetition() {
    let game = setup("chess", "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e6 0 2");
    assert_eq!(game.after(&DANCE.repeat(2)).result(), "1/2-1/2 by repetition");
}

#[test]
fn repetition_can_lose_come_sooner_or_be_switched_off() {
    let result = |lines, times| start(&chess_with(lines)).after(&DANCE.repeat(times)).result();
    assert_eq!(result("endings = { repetition = 2, repeater = 'loss' }", 1), "1-0 by repetition");
    assert_eq!(result("endings.repetition = false", 5), "*");
}

#[test]
fn fifty_moves_without_a_capture_or_pawn_move_draw_unless_the_last_mates() {
    let game = men("chess", "Kg6 Ra1 Pb2 kg8 na3", "w - - 99 80");
    let results = ["Rb1", "b3", "Rxa3"].map(|mv| game.after(mv).result());
    assert_eq!(results, ["1/2-1/2 by the move-count rule", "*", "*"]);
    assert_eq!(
        men("chess", "Kg6 Ra1 kg8", "w - - 99 80").after("Ra8").result(),
        "1-0 by checkmate"
    );
    assert_eq!(men("shogi", "Ka1 Gb1 ki9", "w - - 999 600").result(), "*");
}

#[test]
fn material_that_cannot_mate_draws() {
    for (helper, result) in
        [("", DEAD), ("Nd4", DEAD), ("bd5", DEAD), ("Rd4", "*"), ("Pd4", "*"), ("Nd4 nd5", "*")]
    {
        assert_eq!(men("chess", &format!("Ka1 kh8 {helper}"), "w").result(), result, "{helper}");
    }
}

#[test]
fn what_can_mate_is_worked_out_from_the_rules() {
    assert_eq!(men("capablanca", "Ka1 Ab1 kj8", "w").result(), "*");
    assert_eq!(men(&chess_with("pieces.C.moves = 'C'"), "Ka1 Cb1 kh8", "w").result(), DEAD);
    assert_eq!(men("circular", "Ka2 Nb2 kh7", "w").result(), DEAD);
    assert_eq!(men("crazyhouse", "Ka1 kh8", "[Q] w").result(), "*");
    assert_eq!(
        men(&chess_with("goal = { pieces = 'K', zone = 'e4' }"), "Ka1 kh8", "w").result(),
        "*"
    );
    assert_eq!(men(&chess_with("endings.repeater = 'loss'"), "Ka1 kh8", "w").result(), "*");
}

#[test]
fn a_bared_king_loses_unless_it_at_once_bares_the_other() {
    assert_eq!(
        men("shatranj", "Ka1 Rd1 Pa2 kh8 nd7", "w").after("Rxd7").result(),
        "1-0 by baring the royal piece"
    );
    let game = men("shatranj", "Ka1 Rd1 ke8 nd7", "w").after("Rxd7");
    assert_eq!(game.result(), "*");
    assert_eq!(game.after("Kxd7").result(), DEAD);
    assert_eq!(game.after("Kf8").result(), "1-0 by baring the royal piece");
    let stuck = men(&chess_with("bare_royal = true"), "Ka1 Qg6 kh8", "b");
    assert_eq!(stuck.result(), "1-0 by baring the royal piece");
    let strict = men("extends = 'shatranj'\nbare_royal.reply = false", "Ka1 Rd1 ke8 nd7", "w");
    assert_eq!(strict.after("Rxd7").result(), "1-0 by baring the royal piece");
}

#[test]
fn in_shogi_the_fourth_occurrence_draws_but_loses_for_a_side_that_checked_throughout() {
    let quiet = "Rg2 Rc8 Rh2 Rb8 ";
    assert_eq!(start("shogi").after(&quiet.repeat(2)).result(), "*");
    assert_eq!(start("shogi").after(&quiet.repeat(3)).result(), "1/2-1/2 by repetition");
    let game = men("shogi", "Ka1 Rh1 ki9", "w");
    assert_eq!(game.after(&"h1i1 i9h9 i1h1 h9i9 ".repeat(3)).result(), "0-1 by perpetual check");
    let pausing = "h1i1 i9h9 i1h1 h9i9 ".repeat(2) + "h1h2 i9i8 h2h1 i8i9";
    assert_eq!(game.after(&pausing).result(), "1/2-1/2 by repetition");
}

#[test]
fn reaching_the_goal_wins() {
    let hill = chess_with("goal = { pieces = 'K', zone = 'd4-e5' }");
    assert_eq!(men(&hill, "Ke3 kh8", "w").after("Ke4").result(), "1-0 by reaching the goal");
    assert_eq!(
        men(&hill, "Ke3 kh8 ra4", "w").objection("Ke4"),
        "it would leave the mover in check"
    );
    assert_eq!(men(&hill, "Ke3 kh8", "w").after("Ke4").objection("Kh7"), "the game is over");
}

#[test]
fn losing_the_last_of_a_type_loses_and_a_tie_goes_to_the_mover() {
    let game = chess_with("check = false\nextinction.pieces = 'N P'");
    let placed = "Ka1 Nc1 Pg7 ka8 nh8 pb3";
    assert_eq!(men(&game, placed, "w").after("Nxb3").result(), "1-0 by extinction");
    assert_eq!(men(&game, placed, "w").after("g8=Q").result(), "0-1 by extinction");
    assert_eq!(men(&game, placed, "w").after("gxh8=Q").result(), "1-0 by extinction");
    let double = men(&format!("{game}\nturns.moves = 2"), placed, "w");
    assert_eq!(double.after("gxh8=Q").result(), "1-0 by extinction");
}

#[test]
fn in_losing_chess_captures_are_compulsory_and_the_empty_side_wins() {
    let losing = include_str!("oddities/losing.toml");
    let game = men(losing, "Ra1 Nh1 ra7", "w");
    assert_eq!(game.moves(), ["a1a7"]);
    assert_eq!(game.objection("Ng3"), "a side that can capture must");
    assert_eq!(game.after("Rxa7").result(), "0-1 by extinction");
}

#[test]
fn without_check_the_king_is_simply_captured() {
    let game = start(&chess_with("check = false")).after("e4 f5 Qh5 a6 Qxe8");
    assert_eq!(game.result(), "1-0 by capture of the royal piece");
}

#[test]
fn of_several_royal_pieces_each_matters_or_only_the_last() {
    let two = "start = 'k6k/8/8/8/8/8/8/KR4NK'\ncastling = false";
    assert_eq!(start(&chess_with(two)).after("Rb2 Kh7 Ra2").checking(), "a2");
    let game = start(&chess_with(&format!("{two}\nroyals = 'last'"))).after("Rb2 Kh7 Ra2");
    assert_eq!((game.checking(), game.after("Kh8 Rxa8").checking()), (String::new(), "a8".into()));
}

#[test]
fn an_explosion_spares_pawns_and_wins_beside_the_king() {
    let game = men("atomic", "Ka1 Rd1 kh8 nd5 pc6 be6 pe5", "w");
    assert_eq!(game.takes("Rxd5"), "d1 d5 e6");
    assert_eq!(
        start("atomic").after("Nf3 a6 Ne5 a5 Nxf7").result(),
        "1-0 by capture of the royal piece"
    );
}

#[test]
fn no_move_may_blow_up_the_movers_king_so_kings_that_touch_are_safe() {
    let game = men("atomic", "Ka1 Rb8 kh7 nb2", "w");
    for mv in ["Kxb2", "Rxb2"] {
        assert_eq!(game.objection(mv), "it would destroy the mover's own royal piece");
    }
    assert_eq!(men("atomic", "Kd4 kd5 ra4", "w").checking(), "");
    assert!(men("atomic", "Ka1 Rg1 kh8 ng7 ra8", "w").allows("Rxg7"), "winning comes before check");
}
