use serde_json::Value;

use crate::kit::{Home, assert_has, json};

const ROOK_ENDING: &str = "8/8/8/8/8/1k6/8/K5r1 w - - 0 1";

/// The report on the table asked for.
fn build(home: &Home, game: &str, material: &str) -> Value {
    let output = home.run(&["tablebase", "build", game, material, "--json"]).success();
    json(output.lines().last().unwrap())
}

fn probe(home: &Home, game: &str, fen: &str, moves: &str) -> Value {
    let args = ["tablebase", "probe", game, "--fen", fen, "--moves", moves, "--json"];
    json(&home.run(&args).success())
}

fn counts(tally: &Value) -> [u64; 3] {
    ["won", "drawn", "lost"].map(|key| tally[key].as_u64().unwrap())
}

fn winning_moves(probed: &Value) -> Vec<&str> {
    let wins = probed["moves"].as_array().unwrap().iter().filter(|it| it["result"] == "win");
    wins.map(|it| it["san"].as_str().unwrap()).collect()
}

#[test]
fn chess_tables_have_the_published_figures() {
    let home = Home::new();
    let pawn = build(&home, "chess", "KPvK");
    assert_eq!(pawn["longest_win_moves"], 28);
    assert_eq!(counts(&pawn["white_to_move"]), [124_960, 38_368, 0]);
    assert_eq!(counts(&pawn["black_to_move"]), [0, 70_420, 97_604]);
    assert_eq!((&pawn["mutual_zugzwangs"], &pawn["symmetries"]), (&80.into(), &2.into()));
    for (material, moves) in [("KQvK", 10), ("kvkr", 16)] {
        let report = build(&home, "chess", material);
        assert_eq!(
            (&report["longest_win_moves"], &report["built"]),
            (&moves.into(), &false.into())
        );
        assert_eq!(report["symmetries"], 8);
        assert_eq!(report["longest_win_line"].as_array().unwrap().len(), 2 * moves - 1);
    }
    // Black's pawn is looked up in White's table: only a rook avoids stalemate.
    let probed = probe(&home, "chess", "8/8/8/8/8/5k2/5p1K/8 b - - 0 1", "");
    assert_eq!(probed["moves"][0]["san"], "f1=R");
}

#[test]
fn the_engine_plays_from_the_tables_that_it_finds() {
    let home = Home::new();
    let report = build(&home, "chess", "KRvK");
    let fen = report["longest_win_fen"].as_str().unwrap();
    assert_has(&home.run(&["analyse", "chess", "--fen", fen, "--depth", "1"]).success(), "#16");
    let mated = home.run(&["tablebase", "probe", "chess", "--fen", ROOK_ENDING]).success();
    assert_has(&mated, "Black wins by checkmate");
}

#[test]
fn losing_chess_has_the_figures_and_lines_of_the_magazine() {
    let home = Home::new();
    let (bishop, knights) = (build(&home, "losing", "BNvK"), build(&home, "losing", "NNvK"));
    assert_eq!(counts(&bishop["white_to_move"]), [82_804, 97_024, 70_156]);
    assert_eq!(bishop["white_to_move"]["longest_win_plies"], 22);
    assert_eq!(counts(&knights["white_to_move"]).map(|count| 2 * count), [65_320, 93_952, 90_712]);
    assert_eq!(knights["white_to_move"]["longest_win_plies"], 12);

    let no_60 = ["8/8/8/1N6/8/5N2/8/1k6", "8/8/2N5/8/8/5N2/8/1k6", "8/8/2N5/8/2N5/8/8/1k6"];
    for placement in no_60 {
        assert_eq!(winning_moves(&probe(&home, "losing", &format!("{placement} w"), "")), ["Nd2"]);
    }
    for placement in ["8/8/8/8/6N1/8/6B1/1k6", "8/8/8/8/6N1/7B/8/1k6"] {
        assert_eq!(winning_moves(&probe(&home, "losing", &format!("{placement} w"), "")), ["Bf1"]);
    }
}

#[test]
fn other_boards_and_goals_pass_their_forward_check() {
    let home = Home::new();
    let small = "format = 1\nextends = \"chess\"\ncastling = false\n\
                 start = \"rk1/ppp/3/3/PPP/RK1\"\n[pieces.P]\npromotion.to = \"R\"\n";
    home.write("small.toml", small);
    build(&home, "small.toml", "KPvKP");
    // The position after a long step has no entry, and is valued by its moves.
    let probed = probe(&home, "small.toml", "3/3/1pk/3/P2/K2 w - - 0 1", "a4");
    assert_has(&probed["moves"].to_string(), "bxa3");

    // A bare king that can take the last man draws, and otherwise loses.
    build(&home, "shatranj", "KRvK");
    assert_eq!(probe(&home, "shatranj", "8/8/8/3kR3/8/8/8/K7 b", "")["result"], "draw");
    assert_eq!(probe(&home, "shatranj", "8/8/8/3k4/7R/8/8/K7 b", "")["result"], "loss");
    assert_eq!(build(&home, "glinski", "KvK")["symmetries"], 12);
    // On a cylinder every shift is a symmetry.
    home.write("tube.toml", "format = 1\nextends = \"chess\"\nboard = \"cylinder\"\n");
    assert_eq!(build(&home, "tube.toml", "KRvK")["symmetries"], 32);
}

#[test]
fn what_cannot_be_built_is_refused_by_name() {
    let home = Home::new();
    home.write("points.toml", "format = 1\nextends = \"chess\"\npoints = true\n");
    let refusal = |args: &[&str]| home.run(&[&["tablebase", "build"], args].concat()).failure();
    assert_has(&refusal(&["crazyhouse", "KRvK"]), "`drops`");
    assert_has(&refusal(&["points.toml", "KRvK"]), "`points`");
    assert_has(&refusal(&["chess", "KXvK"]), "no piece `X`");
    assert_has(&refusal(&["chess", "KRK"]), "as in KRvK");
    assert_has(&refusal(&["chess", "QvK"]), "White has no royal piece");
    assert_has(&refusal(&["chess", "KQRBvKRN"]), "TB of memory");
    assert_has(&refusal(&["chess", "KQvKR", "--memory", "1"]), "the limit is 1.0 MB");
}

#[test]
fn a_file_serves_only_whole_and_for_its_own_rules() {
    let home = Home::new();
    let ask = |game| home.run(&["tablebase", "probe", game, "--fen", "8/8/8/4k3/8/8/8/R3K3 w - -"]);
    let report = build(&home, "chess", "KRvK");
    home.write("mine.toml", "format = 1\nextends = \"chess\"\nendings.stalemate = \"loss\"\n");
    assert_has(&ask("mine.toml").failure(), "tablebase build mine.toml KRvK");

    let path = report["file"].as_str().unwrap();
    let mut bytes = std::fs::read(path).unwrap();
    std::fs::write(build(&home, "mine.toml", "KRvK")["file"].as_str().unwrap(), &bytes).unwrap();
    assert_has(&ask("mine.toml").failure(), "other rules");
    bytes[100] ^= 1;
    for (length, cause) in [(bytes.len(), "checksum"), (10, "damaged"), (0, "not a table")] {
        std::fs::write(path, &bytes[..length]).unwrap();
        assert_has(&ask("chess").failure(), cause);
    }
    assert_eq!(build(&home, "chess", "KRvK")["built"], true);
    assert_has(&ask("chess").success(), "White to move: win in");
}
