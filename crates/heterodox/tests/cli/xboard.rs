use crate::kit::{Home, assert_has};
use crate::talk::{Talk, after, answer};

const MATE_IN_ONE: &str = "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

fn in_variant(variant: &str, input: &str) -> String {
    answer(&format!("xboard\nnew\nvariant {variant}\nforce\nsd 3\n{input}"))
}

fn in_own_game(definition: &str, input: &str) -> String {
    let home = Home::new();
    home.write("games/mine.toml", definition);
    home.run_with_input(&["engine"], format!("xboard\nnew\nvariant mine\nforce\nsd 3\n{input}"))
        .success()
}

fn listed(text: &str) -> Vec<&str> {
    text.rsplit_once(" variants=\"").unwrap().1.split('"').next().unwrap().split(',').collect()
}

#[test]
fn games_that_xboard_cannot_show_are_unlisted_and_refused_by_name() {
    let text = answer("xboard\nprotover 2\n");
    let listed = listed(&text);
    for name in ["normal", "caparandom", "chu", "grotesque", "madrasi", "marseillais", "duck"] {
        assert!(listed.contains(&name), "{name}");
    }
    assert!(!listed.contains(&"circe"));
    for (name, reason) in [("glinski", "rectangle"), ("alice", "two boards")] {
        assert!(!listed.contains(&name));
        let text = in_variant(name, "usermove e2e4\ngo");
        assert_has(after(&text, &format!("tellusererror XBoard cannot show {name}"))[0], reason);
        assert_has(&text, "Illegal move (no position): e2e4\nError (no position): go\n");
    }
}

#[test]
fn a_wall_is_a_second_leg_and_comes_with_a_warning() {
    let text = in_variant("amazons", "usermove d0d5,d5g8\nundo\nusermove d0d5,d5g8\nsd 1\ngo");
    assert_has(&text, "telluser XBoard 4.9 cannot show every move of amazons: by the rule `walls`");
    let [travel, arrow] = after(&text, "move ")[..] else { panic!("{text}") };
    assert_eq!((&travel[2..], travel.len()), (&*format!("{},", &arrow[..2]), 5));
    assert!(!text.contains("Illegal"), "{text}");
}

#[test]
fn within_a_turn_of_several_moves_the_other_side_passes() {
    let text = in_variant("marseillais", "playother\nusermove e2e4\nusermove d2d4\nusermove a2a3");
    assert_has(&text, "8x8+0_lion ");
    assert_eq!(after(&text, "move ").len(), 2, "{text}");
    assert_has(&text, "move @@@@\nmove ");
    assert_has(&text, "Illegal move (the other side moves again");
    let text = in_variant("marseillais", "e2e4\n@@@@\nd2d4\nremove\n@@@@\nc2c4\ne7e5\nping 1");
    assert!(text.ends_with("\npong 1\n") && !text.contains("Illegal"), "{text}");
}

#[test]
fn a_shot_goes_there_and_back_unless_the_gui_knows_the_rules() {
    let board = "setboard 4k3/8/8/q7/8/8/8/R3K3 w - - 0 1";
    let text = in_variant("rifle", &format!("{board}\nlift a1\nput a5\nlift a5\ngo"));
    assert_eq!(after(&text, "highlight "), ["8/8/8/C7/8/8/8/8", "8/8/8/8/8/8/8/R7"]);
    assert_has(&text, "move a1a5,\nmove a5a1\n");
    let start = "xboard\nrejected highlight\nnew\nvariant rifle\nsd 3";
    assert_has(&answer(&format!("{start}\n{board}\ngo")), "\nmove a1a5\n");
}

#[test]
fn a_change_of_type_is_named_as_if_it_were_a_promotion() {
    let game = "extends = 'chess'\nchange_type.cycle = 'N B R Q'";
    let board = "setboard 7k/8/8/8/8/1q6/8/N6K w - - 0 1";
    let text = in_own_game(game, &format!("{board}\nlift a1\nput b3\na1b3b\nundo\ngo"));
    assert_has(&text, "highlight 8/8/8/8/8/1B6/2B5/8\nchoice B\nmove a1b3b\n");
}

#[test]
fn where_the_king_can_go_far_sideways_castling_has_two_legs() {
    let text =
        in_variant("sting", "setboard 4k3/8/8/8/8/8/8/4K2R w K - 0 1\noption MultiPV=99\npost\ngo");
    assert_has(&text, "8x8+0_knightmate ");
    assert_has(&text, " e1g1,h1f1");
}

#[test]
fn a_piece_enters_by_a_letter_and_on_the_rooks_square_by_taking_the_king() {
    let board = "setboard 4k3/8/8/8/8/8/8/4K2R[Hh] w KEH - 0 1";
    let moves = "lift h1\ne1g1h\nundo\nh1e1h\nd";
    let input = format!("{board}\n{moves}");
    for text in [in_variant("seirawan", &input), in_own_game("extends = 'seirawan'", &input)] {
        assert_has(&text, "/4YYY1\n# Fen: 4k3/8/8/8/8/8/8/5RKH[h] b ");
    }
}

#[test]
fn a_promotion_in_place_goes_by_way_of_an_empty_cell() {
    let board = "setboard 6rk/8/8/8/3p4/8/8/K7 b - - 0 1";
    let text = in_variant("sittuyin", &format!("{board}\noption MultiPV=99\npost\nsd 1\ngo"));
    assert_has(&text, " d4c4,c4d4f");
    // The second is how XBoard passes that move on.
    for spelling in ["d4c4,c4d4f", "d4d4,c4e4", "d4d4f"] {
        let text = in_variant("sittuyin", &format!("{board}\nusermove {spelling}\nd"));
        assert_has(&text, "# Fen: 6rk/8/8/8/3f4/8/8/K7");
    }
}

#[test]
fn hovering_marks_a_victim_that_stands_elsewhere() {
    let text = in_variant("normal", "e2e4\na7a6\ne4e5\nd7d5\nlift e5\nhover d6");
    assert_eq!(after(&text, "highlight "), ["8/8/3RY3/8/8/8/8/8", "8/8/3RY3/3g4/8/8/8/8"]);
}

#[test]
fn edit_sets_up_a_position_with_the_rights_that_it_looks_to_have() {
    let edit = "edit\n#\nKe1\nRa1\nPb2\nxb2\nc\nKg8\nPf7\nPg7\nPh7\n.";
    assert_eq!(in_variant("normal", &format!("{edit}\ne1c1\nundo\ngo"))[..10], *"move a1a8\n");
    assert_eq!(in_variant("normal", &format!("a2a3\n{edit}\ng8h8")), "");
    assert_eq!(in_variant("normal", &format!("{edit}\nblack\nforce\ng8h8")), "");
    let text = in_variant("normal", "edit\n#\nZa9\n.\ne2e4");
    assert_has(&text, "): Za9\ntellusererror Illegal position");
}

#[test]
fn holding_brings_the_partners_captures() {
    let board = "setboard 6rk/6pp/8/8/8/8/8/4K3[] w - - 0 1";
    let text = in_variant("bughouse", &format!("{board}\nN@f7\nholding [NP] [Q] WN\ngo"));
    assert!(text.starts_with("Illegal move") && text.contains("move N@f7\n"), "{text}");
    let text = in_variant("bughouse", &format!("{board}\nholding [N] []\nholding [] []\nN@f7"));
    assert_has(&text, "Illegal move");
}

#[test]
fn analysis_leaves_out_the_excluded_moves() {
    let mut talk = Talk::new();
    talk.ask("xboard\nnew\nforce\nanalyze\nexclude all\nping 1", "pong 1");
    assert_has(after(&talk.ask("include h2h4", "2 "), "2 ")[0], " h2h4 ");
}

#[test]
fn it_plays_black_after_new_and_answers_ping_after_its_move() {
    let text = answer("xboard\nnew\nsd 2\nusermove e2e4\nping 7");
    assert!(text.starts_with("move ") && text.ends_with("\npong 7\n"), "{text}");
    assert_eq!(answer("xboard\nnew\nforce\nusermove e2e4\ne7e5\nping 7"), "pong 7\n");
}

#[test]
fn it_posts_mates_and_claims_the_result() {
    let text = in_variant("normal", &format!("{MATE_IN_ONE}\npost\ngo"));
    assert_has(&text, "1 100001 ");
    assert!(text.ends_with("move a1a8\n1-0 {checkmate}\n"), "{text}");
    assert_eq!(
        in_variant("normal", &format!("{MATE_IN_ONE}\nplayother\nusermove a1a8")),
        "1-0 {checkmate}\n"
    );
}

#[test]
fn a_win_that_xboard_sees_a_move_later_is_not_claimed_early_against_an_engine() {
    let bare = "setboard 8/4k3/8/8/8/8/n7/R3K2R w 0 1\ngo";
    assert_eq!(in_variant("shatranj", bare), "move a1a2\n1-0 {baring the royal piece}\n");
    let bare = "setboard k7/8/8/8/8/8/7n/2R1K2R w 0 1\ngo\nping 1\nusermove a8a7";
    let text = in_variant("shatranj", &format!("computer\n{bare}"));
    assert_eq!(text, "move h1h2\npong 1\n1-0 {baring the royal piece}\n");
}

#[test]
fn a_second_engine_keeps_the_castling_rights_that_xboard_garbles() {
    let game = "extends = 'chess'\nstart = '1r2k1r1/8/8/8/8/8/8/1R2K1R1'\n\
        castling = { style = 'fixed-targets', partner_files = 'b g' }";
    assert!(
        !in_own_game(game, "setboard 1r2k1r1/8/8/8/8/8/8/1R2K1R1 w Ee - 0 1\nO-O-O")
            .contains("Illegal")
    );
}

#[test]
fn a_second_engine_survives_the_fields_that_xboard_invents() {
    let start = "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w";
    let text = in_variant("cambodian", &format!("setboard {start} EDed a6 0 1\nd"));
    assert_has(&text, &format!("# Fen: {start} DEde - 0 1"));
}

#[test]
fn moves_are_taken_back() {
    let text =
        in_variant("normal", &format!("{MATE_IN_ONE}\na1b1\ng8h8\nb1c1\nundo\nremove\nundo\ngo"));
    assert_has(&text, "Error (no move to take back): undo\nmove a1a8\n");
}

#[test]
fn a_long_search_is_cut_short_or_dropped() {
    let start = "xboard\nnew\nst 3600\ngo\n";
    assert_eq!(after(&answer(&format!("{start}?")), "move ").len(), 1);
    assert_eq!(answer(&format!("{start}ping 1\nforce\nping 2")), "pong 1\npong 2\n");
    assert_eq!(answer(&format!("{start}quit")), "");
}

#[test]
fn it_ponders_on_its_hint_and_answers_a_hit_or_a_miss() {
    for hit in [true, false] {
        let mut talk = Talk::new();
        talk.ask("xboard\nnew\nhard\npost\nsd 4\ngo", "move ");
        let mut text = talk.ask("hint", "Hint: ");
        if after(&text, "4 ").is_empty() {
            text += &talk.ask("", "4 ");
        }
        let hint = after(&text, "Hint: ")[0];
        assert_has(&text, &format!(" ({hint}) "));
        let other = if hint == "h7h6" { "a7a6" } else { "h7h6" };
        let reply = talk.ask(&format!("usermove {}", if hit { hint } else { other }), "move ");
        // After a hit the finished search is used, and after a miss a new one begins.
        assert_eq!(after(&reply, "1 ").is_empty(), hit, "{reply}");
    }
}

#[test]
fn analysis_follows_the_position_and_never_moves() {
    let mut talk = Talk::new();
    let mut text = talk.ask(&format!("xboard\nnew\nforce\n{MATE_IN_ONE}\nanalyze"), "1 100001");
    text += &talk.ask("usermove a1a8\nping 1", "pong 1");
    text += &talk.ask("undo", "1 100001");
    text += &talk.ask("exit\nping 2", "pong 2");
    assert!(!text.contains("move"), "{text}");
}

#[test]
fn ten_ranks_count_from_zero_and_xiangqi_has_xboards_letters() {
    assert_eq!(in_variant("xiangqi", "usermove b0c2\nusermove b10c8"), "Illegal move: b10c8\n");
    let text = in_variant("xiangqi", "setboard 3k5/R8/9/9/9/9/9/4E3R/9/H3K4 w 0 1\ngo");
    assert_has(&text, "1-0 {");
    let passing = "setboard 4k5/10/10/10/3pP5/10/10/10/10/4K5[Qq] w - d6 0 1\nusermove e5d6";
    assert_eq!(in_variant("grand", passing), "");
}

#[test]
fn shuffle_games_castle_with_letters() {
    let fen = "br2q1kr1n/ppp3pppp/4pp3c/1n1p6/1Q3P4/1P1P4P1/PBP1P1PPCb/1RNB2KR1N b HBhb - 1 1";
    let text = in_variant(
        "caparandom",
        &format!("setboard {fen}\nusermove O-O\nusermove a2a3\nlift h8\nlift i8"),
    );
    // The rook is on h8 with f8 and g8 free, and the king on i8 is shut in.
    assert_eq!(
        after(&text, "highlight "),
        ["5YY3/10/10/10/10/10/10/10", "10/10/10/10/10/10/10/10"]
    );
    let board = "setboard 4k3/8/8/8/8/8/8/1R2K1R1 w GB - 0 1";
    let text = in_variant("fischerandom", &format!("{board}\noption MultiPV=99\npost\ngo"));
    assert_has(&text, " O-O ");
    assert_has(&text, " O-O-O ");
}

#[test]
fn drops_and_both_kinds_of_promotion_are_read_and_written() {
    let text = in_variant("crazyhouse", "setboard 6rk/6pp/8/8/8/8/8/4K3[N] w - - 0 1\ngo");
    assert_has(&text, "move N@f7\n");
    let text = in_variant("shogi", "c3c4\ng7g6\nb2h8=\nundo\nb2h8+\ng9h8\nB@e5\nping 1");
    assert_eq!(text, "pong 1\n");
    assert_has(
        &in_variant("capablanca", "setboard k9/2P7/1K8/10/10/10/10/10 w - - 0 1\ngo"),
        "move c7c8",
    );
}

#[test]
fn a_move_of_two_legs_is_entered_read_and_written() {
    let lion = "extends = 'chess'\npieces.Q.moves = 'KNAD mcaK mcabK'\ncastling = false";
    let board = "setboard 7k/8/8/4r3/3r4/2Q5/8/K7 w - - 0 1";
    let text = in_own_game(
        lion,
        &format!("{board}\nlift c3\nput d4\nlift d4\nc3d4,d4e5\nundo\nc3c4,c4c3\nundo\ngo"),
    );
    assert_eq!(
        after(&text, "highlight "),
        ["8/8/8/YYYYR3/YYYCY3/YY1YY3/YYYYY3/1YYYY3", "8/8/8/2RRR3/2RRR3/2RRR3/8/8"]
    );
    assert_has(&text, "\nmove c3d4,\nmove d4e5\n");
    assert!(!text.contains("Illegal") && !text.contains("Error"), "{text}");
}

#[test]
fn a_users_game_is_taught_to_xboard() {
    let game = "extends = 'chess'\nstart = '(wz)3k/ppppp/5/5/PPPPP/(WZ)3K'\ncastling = false\n\
        pieces.WZ.moves = 'fsW DD ffN'\npieces.P.promotion.to = 'WZ R'";
    let text = in_own_game(game, "setboard 4k/P4/5/5/5/W3K w 0 1\nlift a5\nput a6\na5a6w\nping 1");
    let setup = after(&text, "setup (")[0];
    assert!(setup.ends_with(") 5x6+0_fairy w3k/ppppp/5/5/PPPPP/W3K w - - 0 1"), "{setup}");
    assert_has(&text, "piece P& fmWifmW2flceFfrceF\n");
    assert_has(&text, "piece W& lWfWrWD0lfNrfN\n");
    assert!(text.ends_with("highlight M4/5/5/5/5/5\nchoice RW\npong 1\n"), "{text}");
    assert_has(
        &in_variant("grotesque", ""),
        "piece K& WFilO2ilO3irO2irO3irO4\npiece k WFilO2ilO3ilO4irO2irO3\n",
    );
}

#[test]
fn a_game_on_the_command_line_is_the_only_one_and_keeps_clear_of_xboards_names() {
    let home = Home::new();
    home.write("grand-atomic.toml", "extends = 'chess'");
    let input = "xboard\nprotover 2\nnew\nvariant misc/grand-atomic";
    let text = home.run_with_input(&["engine", "grand-atomic.toml"], input).success();
    assert_eq!(listed(&text), ["misc/grand-atomic"]);
    assert_has(&text, "setup (PNBRQKpnbrqk) 8x8+0_fairy ");
}

#[test]
fn mistakes_are_reported_in_the_protocols_forms() {
    let text = in_variant(
        "normal",
        "dance\nlevel 40\nst -1\nmemory lots\ne2e5\nsetboard 8/8\ne2e4\nnew\nforce\ne2e4",
    );
    let starts: Vec<&str> =
        text.lines().map(|line| line.split([':', '(']).next().unwrap().trim()).collect();
    let position = "tellusererror Illegal position";
    assert_eq!(
        starts,
        ["Error", "Error", "Error", "Error", "Illegal move", position, "Illegal move"]
    );
}
