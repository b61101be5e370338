//! Rules about giving check and mate, and other meanings of check.

use crate::kit::{Ask, chess_with, men, refusal, start};

#[test]
fn a_check_is_legal_only_if_it_mates() {
    assert_eq!(men("checkless", "Kg6 Ra1 kh8", "w").after("Ra8").result(), "1-0 by checkmate");
    assert_eq!(
        men("checkless", "Kg5 Ra1 kh8", "w").objection("Ra8"),
        "a check is legal only if it mates"
    );
}

#[test]
fn a_reply_that_checks_without_mating_is_no_defence() {
    // The only defence is the knight's block on f8, from where it checks.
    let placed = "Ke6 Ra1 kh8 pg7 ph7 ng6";
    assert_eq!(men("chess", placed, "w").after("Ra8").moves(), ["g6f8"]);
    assert_eq!(men("checkless", placed, "w").after("Ra8").result(), "1-0 by checkmate");
}

#[test]
fn a_mate_is_legal_only_if_there_is_no_other() {
    assert!(men("exclusive", "Kg6 Ra1 kh8", "w").allows("Ra8"));
    let game = men("exclusive", "Kg6 Ra1 Rb2 kh8", "w");
    assert_eq!((game.allows("Ra8"), game.allows("Rb8"), game.allows("Rh2")), (false, false, true));
}

#[test]
fn a_side_that_can_check_must() {
    assert_eq!(men("schachzwang", "Kc1 Ra2 kh8", "w").moves(), ["a2a8", "a2h2"]);
    assert_eq!(start("schachzwang").moves().len(), 20);
    let always = chess_with("compulsory_check = { black = true, always = true }");
    assert_eq!(start(&always).after("e4").result(), "1/2-1/2 by stalemate");
}

#[test]
fn a_flight_is_check_and_an_attack_is_not() {
    let game = start("sat");
    assert_eq!((game.allows("e4"), game.allows("c4")), (false, true));
    let attacked = game.after("Nc3 a6 Nd5 a5 Nxc7");
    assert_eq!((attacked.checking(), attacked.after("a4").allows("Nxe8")), (String::new(), false));
    // The knight takes the place of a pawn that kept the king in.
    let game = game.after("Nf3 a6 Ne5 a5 Nxf7");
    assert_eq!(game.checking(), "e8");
}

#[test]
fn a_king_is_in_check_from_his_own_pieces() {
    let game = men("bicolores", "Kh1 Ra2 kh8", "w");
    assert_eq!((game.allows("Ra1"), game.allows("Kg2"), game.allows("Kg1")), (false, false, true));
    assert!(start("bicolores").allows("e4"));
    assert!(!start("bicolores").after("e4 e5").allows("Qe2"));
}

#[test]
fn rules_about_check_need_a_game_with_check() {
    assert!(refusal("extinction+checkless").contains("needs a game with check"));
}
