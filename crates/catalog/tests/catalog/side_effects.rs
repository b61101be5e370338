//! Rules that change a piece's side or type, leave something behind, or lengthen a move.

use crate::kit::{Ask, chess_with, men, refusal, start};

const CHECK: &str = "it would leave the mover in check";

#[test]
fn in_andernach_a_captor_changes_side_unless_it_is_royal_or_neutral() {
    let game = men("andernach", "Kh2 Ra1 =Nc4 Pb7 kh7 na5 nc8 ng2", "w");
    assert_eq!(game.after("Rxa5").on("a5"), "r");
    assert_eq!(game.after("Nxa5").on("a5"), "=N");
    assert_eq!(game.after("Kxg2").on("g2"), "K");
    assert_eq!(game.after("bxc8=R").on("c8"), "r");
    assert_eq!(men("andernach", "Kh2 Ra1 kh7 na2", "w").objection("Rxa2"), CHECK);
}

#[test]
fn a_rook_that_changes_side_in_its_new_corner_may_castle() {
    let game = men("andernach", "Kb1 Rh1 ke8 ra8 nh8", "w q").after("Rxh8");
    assert!(game.allows("O-O"));
}

#[test]
fn in_anti_andernach_a_quiet_move_turns_the_piece_but_castling_does_not() {
    let game = men("anti-andernach", "Ke1 Rh1 ka8 nh5", "w K");
    assert_eq!([game.after("Rh2").on("h2"), game.after("Rxh5").on("h5")], ["r", "R"]);
    assert_eq!(game.after("O-O").on("f1"), "R");
}

#[test]
fn a_volage_piece_turns_once() {
    let game = men("volage", "Kh2 Ra1 kh7", "w");
    assert_eq!([game.after("Ra3").on("a3"), game.after("Ra4").on("a4")], ["R", "r{t}"]);
    assert_eq!(game.after("Ra4 Ra5").on("a5"), "r{t}");
    let marked = men("attributes", "Kh2 R{v}a1 Rb1 kh7", "w");
    assert_eq!([marked.after("Ra4").on("a4"), marked.after("Rb4").on("b4")], ["r", "R"]);
}

#[test]
fn a_volage_pawn_that_is_reborn_on_the_other_colour_turns() {
    assert_eq!(men("volage+circe", "Kh1 Ra2 kh7 pa4", "w").after("Rxa4").on("a7"), "P{t}");
    assert_eq!(men("volage+circe", "Kh1 Ra3 kh7 pa5", "w").after("Rxa5").on("a7"), "p");
}

#[test]
fn a_volage_captor_that_is_sent_home_turns_if_either_leg_changes_colour() {
    // a4 is light, and a5 and a1 are dark; h1 is light, and so is a2.
    let game = men("volage+anticirce", "Kh2 Ra4 kg7 na5 na2", "w");
    assert_eq!([game.after("Rxa5").on("a1"), game.after("Rxa2").on("h1")], ["r{t}", "R"]);
    assert_eq!(men("volage+anticirce", "Kh2 Qa5 kg7 na3", "w").after("Qxa3").on("d1"), "q{t}");
}

#[test]
fn a_magic_square_turns_whatever_arrives() {
    let game = start("magic-squares");
    assert_eq!([game.after("e4").on("e4"), game.after("e3").on("e3")], ["p", "P"]);
}

#[test]
fn in_masand_a_direct_check_turns_what_the_piece_observes() {
    let game = men("masand", "Kh1 Rb3 Pb7 Pg3 kh6 na6", "w");
    assert_eq!(game.after("Rb6").board(), "8/1p6/NR5k/8/8/6P1/8/7K");
    let discovered = men("masand", "Kh1 Ra6 Bb6 kh6 na5", "w").after("Bc7");
    assert_eq!((discovered.checking(), discovered.on("a5")), ("a6".into(), "n".into()));
}

#[test]
fn einstein_pieces_climb_and_fall() {
    let placed = "Ke1 Rh1 Nc3 Pb7 kf7 nd5";
    for (game, quiet, capture) in
        [("einstein", "P", "B"), ("reverse-einstein", "B", "P"), ("anti-einstein", "P", "N")]
    {
        let game = men(game, placed, "w K");
        assert_eq!([game.after("Na4").on("a4"), game.after("Nxd5").on("d5")], [quiet, capture]);
    }
    let game = men("einstein", placed, "w K");
    assert_eq!([game.after("O-O").on("f1"), game.after("b8").on("b8")], ["B", "P"]);
}

#[test]
fn an_einstein_pawn_on_its_first_rank_steps_up_to_three_and_can_be_taken_on_each_cell() {
    let game = men("einstein", "Kh1 Pa1 kh8 pb3 pb4", "w");
    assert_eq!(game.targets("a1"), "a2 a3 a4");
    assert_eq!([game.after("a4").takes("b3a2"), game.after("a4").takes("b4a3")], ["a4", "a4"]);
}

#[test]
fn chameleons_and_alternators_follow_any_cycle() {
    let lester = chess_with("change_type.cycle = 'P N B R Q'");
    assert_eq!(
        start(&lester).after("e4 Nf6").board(),
        "rnbqkb1r/pppppppp/5b2/8/4N3/8/PPPP1PPP/RNBQKBNR"
    );
    let alternators = chess_with("pieces.F.moves = 'F'\nchange_type.cycle = ['N F', 'B R']");
    let game = men(&alternators, "Kh1 Nb1 kh8 bc8", "w").after("Nc3 Bd7");
    assert_eq!([game.on("c3"), game.on("d7"), game.after("Fb4").on("b4")], ["F", "r", "N"]);
    assert!(
        refusal(&chess_with("change_type.cycle = ['N B', 'B R']")).contains("different pieces")
    );
}

#[test]
fn a_transformer_spends_a_move_on_its_next_form_only() {
    let game = men(&chess_with("morph.cycle = 'N B R'"), "Kh1 Nb1 kh8", "w");
    assert!(game.allows("b1b1b") && !game.allows("b1b1r"));
}

#[test]
fn a_marked_chameleon_checks_as_what_it_has_become_and_a_pawn_may_choose_to_be_one() {
    let rules = chess_with("change_type = { chameleons = 'N B R Q', promote_to_chameleon = true }");
    let game = men(&rules, "Kh1 N{c}b1 Pa7 kh8", "w");
    assert_eq!(
        (game.after("Nc3").on("c3"), game.after("Nc3").checking()),
        ("B{c}".into(), "c3".into())
    );
    assert_eq!([game.after("a8=N").on("a8"), game.after("a8=N/{c}").on("a8")], ["N", "N{c}"]);
}

#[test]
fn a_sentinel_is_left_on_the_inner_ranks_up_to_the_limit() {
    let game = men("sentinels", "Kh1 Rb3 Pc2 kh8", "w");
    assert_eq!(
        [game.after("Rb4").on("b3"), game.after("c3").on("c2"), game.after("Kg1").on("h1")],
        ["P", "", ""]
    );
    assert_eq!(start("sentinels").after("Nf3 Nf6 Nd4").on("f3"), "");
    let hostile = chess_with("trail.owner = 'enemy'");
    assert_eq!(men(&hostile, "Kh1 Rb3 kh8", "w").after("Rb4").on("b3"), "p");
}

#[test]
fn a_kobul_king_moves_as_the_last_piece_lost() {
    let game = men("kobul-kings", "Kh1 Ra1 kh8 na5 pb5", "w").after("Rxa5");
    assert_eq!((game.on("h8"), game.targets("h8")), ("n{r}".into(), "f7 g6".into()));
    assert_eq!(game.after("Nf7 Rxb5").on("f7"), "k");
    assert_eq!(men("kobul-kings", "Kh1 Ra1 kh8 ra5", "w").objection("Rxa5"), CHECK);
}

#[test]
fn in_breton_the_captor_gives_up_a_piece_of_its_choice() {
    let game = men("breton", "Kh1 Ra1 Nc1 Nd1 kh8 na5", "w");
    assert_eq!(game.after("Rxa5/d1").board(), "7k/8/8/R7/8/8/8/2N4K");
    assert_eq!(men("breton", "Kh1 Nb3 kh8 na5", "w").after("Nxa5").board(), "7k/8/8/8/8/8/8/7K");
    let adverse = chess_with("forfeit.side = 'victim'");
    assert_eq!(men(&adverse, "Kh1 Ra1 kh8 na5 nb8", "w").after("Rxa5").on("b8"), "");
}

#[test]
fn a_ghost_comes_back_when_its_cell_is_left_and_cannot_be_taken_again() {
    let game = men("ghost", "Kh1 Ra1 kh8 na5", "w").after("Rxa5 Kg8 Ra1 Kh8");
    assert_eq!((game.on("a5"), game.allows("Rxa5")), ("n{u}".into(), false));
    let two = men("ghost", "Kh1 Ra1 kh8 na5 ra8", "w").after("Rxa5 Rxa5 Kg1 Ra8");
    assert_eq!((two.on("a5"), two.fen().ends_with("waiting=a5:n{u}")), ("R{u}".into(), true));
}

#[test]
fn in_haan_every_cell_that_is_left_becomes_a_hole() {
    let game = start("haaner").after("e4 a6 e5 d5 exd6");
    assert_eq!(game.board(), "rnbqkbnr/*pp*pppp/p2P4/3**3/4*3/8/PPPP*PPP/RNBQKBNR");
    assert!(men("haaner", "Ka1 Na2 ra8 kh8", "w").allows("Nc3"), "the hole shields the king");
}

#[test]
fn a_messigny_swap_may_answer_check_and_cannot_be_undone_at_once() {
    let game = men("messigny", "Kh1 Ra2 kb8 rh5", "w");
    let swapped = game.after("a2h5");
    assert_eq!(swapped.board(), "1k6/8/8/7R/8/8/r7/7K");
    assert!(!swapped.allows("a2h5") && swapped.after("Kb7 Kg1").allows("a2h5"));
    let exclusive = chess_with("like_swap.royals = false");
    let kings = |game| men(game, "Kh1 kb8", "w").allows("h1b8");
    assert!(kings("messigny") && !kings(&exclusive));
}

#[test]
fn in_take_and_make_the_captor_goes_on_as_its_victim() {
    assert_eq!(men("take-and-make", "Kh1 Ra4 Pb4 Pa5 kh8 na2", "w").targets("a4"), "a3 c1 c3");
    assert_eq!(men("take-and-make", "Kh1 Pb2 Pb3 kh8 na3", "w").targets("b2"), "b5 c2 c4");
    assert!(men("take-and-make", "Kh1 Pb6 kh7 na7", "w").allows("bxa7-c8=Q"));
    assert!(!men("take-and-make", "Kh1 Pb7 kh7 na8", "w").allows("bxa8=Q"));
}
