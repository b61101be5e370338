//! Pieces that either side may move or capture.

use crate::kit::{Ask, men};

#[test]
fn the_side_to_move_may_move_a_neutral_or_capture_it_even_with_another() {
    for side in ["w", "b"] {
        let game = men("chess", "Kh1 kh8 =Na1 =Nb3 Pc2 pa4", side);
        assert!(game.allows("a1b3") && game.allows("b3d4"));
        assert_eq!(game.allows("a1c2"), side == "b");
        assert!(game.allows(if side == "w" { "cxb3" } else { "axb3" }));
    }
}

#[test]
fn a_neutral_checks_both_kings_and_the_check_can_be_met_by_moving_it() {
    let game = men("chess", "Ka1 kh8 =Rd4", "w");
    assert_eq!(game.objection("d4d1"), "it would leave the mover in check");
    let checked = game.after("d4d8");
    assert_eq!((checked.checking(), checked.allows("d8d5")), ("d8".into(), true));
}

#[test]
fn a_neutral_pawn_goes_up_for_white_and_down_for_black_and_promotes_to_a_neutral() {
    let game = |side| men("chess", "Kh1 kh6 =Pb7", side);
    assert_eq!([game("w").targets("b7"), game("b").targets("b7")], ["b8", "b5 b6"]);
    assert_eq!(game("w").after("b8=N").on("b8"), "=N");
}

#[test]
fn a_neutral_pawn_checks_in_the_direction_of_the_side_that_would_capture() {
    assert_eq!(men("chess", "Kh1 ke5 =Pd4", "b").checking(), "d4");
    assert_eq!(men("chess", "Kh1 ke3 =Pd4", "b").checking(), "");
}

#[test]
fn a_neutral_pawn_takes_and_is_taken_en_passant() {
    assert_eq!(men("chess", "Kh1 kh8 =Pe2 pd4", "w").after("e4").takes("d4e3"), "e4");
    assert_eq!(men("chess", "Kh1 kh8 Pe2 =Pd4", "w").after("e2e4").takes("d4e3"), "e4");
}

#[test]
fn a_neutral_king_can_be_checked_only_by_a_one_sided_attack() {
    let game = men("chess", "=Ke5 =Pd3 =Ra1", "w");
    assert_eq!(game.objection("a1a5"), "it would leave the mover in check");
    assert_eq!(game.after("d3d4").checking(), "d4");
}

#[test]
fn a_neutral_rook_paralysed_for_white_still_checks_him() {
    let game = men("madrasi", "Kd1 kh7 =Rd8 ra8", "w");
    assert_eq!([game.checking(), game.targets("d8")], ["d8", ""]);
}
