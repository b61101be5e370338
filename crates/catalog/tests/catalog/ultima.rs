//! Ultima's captures and their corner cases.

use crate::kit::{Ask, men};
use heterodox_rules::Game;

fn white(placed: &str) -> Game {
    men("ultima", &format!("Kh1 ka8 {placed}"), "w")
}

#[test]
fn only_the_king_captures_by_landing() {
    let game = white("Wd1 pd3 pg2");
    assert_eq!((game.allows("d1d3"), game.takes("h1g2")), (false, "g2".into()));
}

#[test]
fn a_pawn_pinches_up_to_three_against_any_friend_but_never_diagonally_or_at_the_edge() {
    assert_eq!(white("Pd1 pc4 pe4 pd5 pe5 Wb4 Pf4 Ld6 Pf6").takes("d1d4"), "c4 d5 e4");
    assert_eq!(white("Pb1 pa4").takes("b1b4"), "");
}

#[test]
fn a_piece_that_walks_into_a_pattern_is_safe() {
    assert_eq!(men("ultima", "Kh1 ka8 Pc4 Pe4 pd7", "b").after("d7d4").on("d4"), "p");
}

#[test]
fn a_withdrawer_takes_the_neighbour_that_it_moves_straight_away_from() {
    let game = white("Wd4 pd5 pe5");
    assert_eq!(["d4d1", "d4c3", "d4a4"].map(|mv| game.takes(mv)), ["d5", "e5", ""]);
}

#[test]
fn a_long_leaper_jumps_single_enemies_along_one_line() {
    let game = white("Lb1 pb3 pb5 pc1 pd1 Pc2");
    assert_eq!(game.targets("b1"), "a1 a2 b2 b4 b6 b7 b8");
    assert_eq!(["b1b4", "b1b8"].map(|mv| game.takes(mv)), ["b3", "b3 b5"]);
}

#[test]
fn a_coordinator_takes_on_both_corners_and_a_king_move_never_does() {
    let game = white("Cc2 pc1 ph5");
    assert_eq!(["c2c5", "c2h2", "h1h2"].map(|mv| game.takes(mv)), ["c1 h5", "", ""]);
}

#[test]
fn an_immobilizer_freezes_its_neighbours_but_not_what_passes_or_arrives() {
    let game = white("Wd4 Pf1 Pc1 ie5 pc6 Pc7");
    assert_eq!(game.targets("d4"), "d4", "only its removal");
    assert!(game.allows("f1f8"));
    assert_eq!(white("Pe1 Pe6 ie5").takes("e1e4"), "e5");
}

#[test]
fn a_chameleon_takes_each_piece_by_that_pieces_method() {
    assert_eq!(white("Xd1 pd5 Pd6").takes("d1d4"), "d5");
    assert_eq!(white("Xa1 pd5 Pd6").takes("a1d4"), "", "a pawn only on an orthogonal move");
    assert_eq!(white("Xd4 wd5").takes("d4d2"), "d5");
    assert_eq!(white("Xd4 pd5").takes("d4d2"), "");
    assert_eq!(white("Xc2 cc1 wh5").takes("c2c5"), "c1");
    assert_eq!(white("Xd1 ld3").takes("d1d5"), "d3");
    assert!(!white("Xd1 wd3").allows("d1d5"));
    assert_eq!(white("Xd1 xd5 Pd6").takes("d1d4"), "");
}

#[test]
fn a_chameleon_checks_only_an_adjacent_king() {
    assert_eq!(men("ultima", "Kh1 ka8 Xb7", "b").checking(), "b7");
    assert_eq!(men("ultima", "Kh1 ka8 Xc6", "b").checking(), "");
}

#[test]
fn one_chameleon_move_can_take_seven() {
    let game = men("ultima", "Ka8 kh1 Xd2 wd1 ld3 ld5 pc6 pe6 pd7 Pb6 Pf6 Pd8 ca6", "w");
    assert_eq!(game.takes("d2d6"), "a6 c6 d1 d3 d5 d7 e6");
}

#[test]
fn a_frozen_immobilizer_or_chameleon_keeps_freezing() {
    for enemy in ["id5", "xd5"] {
        assert_eq!(white(&format!("Id4 {enemy}")).targets("d4"), "d4");
        let game = men("ultima", &format!("Kh1 ka8 Id4 {enemy} pc3"), "b");
        assert_eq!([game.targets("d5"), game.targets("c3")], ["d5", "c3"]);
    }
    assert!(white("Wd4 xd5").allows("d4d1"), "a chameleon freezes nothing else");
}

#[test]
fn a_frozen_piece_backs_a_pinch_and_a_frozen_king_coordinates() {
    assert_eq!(white("Pd1 pd5 Wd6 ie7").takes("d1d4"), "d5");
    assert_eq!(white("Cc2 ph5 ig1").takes("c2c5"), "h5");
}

#[test]
fn a_frozen_piece_gives_no_check_so_a_king_may_touch_a_frozen_king() {
    assert!(men("ultima", "Kd3 kd5 Ie6 pa7", "w").allows("d3d4"));
    assert!(!men("ultima", "Kd3 kd5 pa7", "w").allows("d3d4"));
}

#[test]
fn a_frozen_piece_may_be_removed_but_not_the_king_nor_into_check() {
    assert_eq!(white("Wd4 ie5").after("d4d4").on("d4"), "");
    assert_eq!(white("Pb2 ig2").targets("h1"), "");
    let game = men("ultima", "Kd4 Wd5 ka8 ld8 ie6", "w");
    assert_eq!(game.objection("d5d5"), "it would leave the mover in check");
}

#[test]
fn check_depends_on_landing_squares_backers_and_the_enemy_king() {
    let checking = |placed| men("ultima", placed, "w").checking();
    assert_eq!(
        [checking("Kd4 ka8 ld8"), checking("Kd4 Pd3 ka8 ld8"), checking("Kd1 ka8 ld8")],
        ["d8", "", ""]
    );
    assert_eq!([checking("Kd4 ka8 pa3 pd5"), checking("Kd4 ka8 pa3")], ["a3", ""]);
    assert_eq!([checking("Kd4 kd8 ch7"), checking("Kd4 kc8 ch7")], ["h7", ""]);
    assert_eq!([checking("Kd4 ka8 wd5"), checking("Kd4 ka8 wd5 pd6")], ["d5", ""]);
}

#[test]
fn stalemate_loses_but_a_side_that_can_commit_suicide_is_not_stalemated() {
    assert_eq!(white("ig2").result(), "0-1 by stalemate");
    assert_eq!(white("ig2 Pg1").moves(), ["g1g1"]);
}

#[test]
fn only_captures_and_suicides_restart_the_move_count() {
    let game = men("ultima", "Kh1 ka8 Pb2 Wd4 ie5", "w - - 99 70");
    assert_eq!(
        ["b2b3", "d4d4"].map(|mv| game.after(mv).result()),
        ["1/2-1/2 by the move-count rule", "*"]
    );
}

#[test]
fn a_long_step_that_would_capture_the_king_is_a_check() {
    let pinching = "extends = 'chess'\nindirect_capture.pinch = 'P'";
    assert_eq!(men(pinching, "Kc5 kh8 pb5 pd7", "w").checking(), "d7");
    assert_eq!(men(pinching, "Kc5 Nd6 kh8 pb5 pd7", "w").checking(), "");
}

#[test]
fn an_advancer_takes_what_it_stops_before_and_methods_add_up() {
    let game =
        men("extends = 'ultima'\nindirect_capture.advance = 'W'", "Kh1 ka8 Wd3 pd2 pd7", "w");
    assert_eq!(["d3d5", "d3d6"].map(|mv| game.takes(mv)), ["d2", "d2 d7"]);
}
