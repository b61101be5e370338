//! The engine, asked about positions whose answers are known.

mod turns;

use heterodox_catalog::Catalog;
use heterodox_engine::{
    Control, Engine, Inputs, Learned, Level, Limits, Network, Report, Score, piece_values,
};
use heterodox_formats::definition::Choices;
use heterodox_formats::notation::{play_moves, san};
use heterodox_rules::{Game, Side};

fn start(game: &str) -> Game {
    let (catalog, choices) = (Catalog::built_in(), Choices::default());
    let loaded = if game.contains('=') {
        catalog.load_text("test", game, &choices)
    } else {
        catalog.load(game, &choices)
    };
    loaded.unwrap().game
}

fn setup(game: &str, fen: &str) -> Game {
    let mut game = start(game);
    game.set_fen(fen).unwrap();
    game
}

fn search(game: &Game, limits: &Limits) -> Report {
    Engine::new(4, 1).search(game, limits, &Control::default(), &mut |_| {})
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(score) => score,
        Score::Mate(moves) => panic!("mate in {moves}"),
    }
}

fn best(game: &Game) -> (String, Score) {
    let report = search(game, &nodes(300_000));
    (san(game, report.best_move().unwrap()), report.lines[0].score)
}

#[test]
fn a_value_that_changes_with_the_captures_decides_what_is_taken() {
    // With 25 men gone, the knight has gained 15 times 40.
    let choice = |after: u32| {
        let rules = format!(
            "extends = 'chess'\npieces.R.value = 500\n\
             pieces.N = {{ value = 300, value_change = {{ per_capture = 40, after = {after} }} }}"
        );
        let game = setup(&rules, "7k/7p/8/2n1r3/3P4/8/7P/7K w - -");
        san(&game, search(&game, &nodes(20_000)).best_move().unwrap())
    };
    assert_eq!(choice(10), "dxc5");
    assert_eq!(choice(30), "dxe5");
}

fn value(game: &Game, symbol: &str) -> i32 {
    piece_values(game)[game.spec().type_with_symbol(symbol, Side::White).unwrap().index()]
}

/// Plays a game out and returns White's score.
fn play(mut game: Game, limits: &[Limits; 2]) -> f32 {
    let mut engine = Engine::new(1, 1);
    while game.outcome().is_none() {
        let report = engine.search(&game, &limits[game.side()], &Control::default(), &mut |_| {});
        game.play(report.best_move().unwrap());
    }
    game.outcome().unwrap().white_score
}

#[test]
fn it_finds_morphys_mate_in_two() {
    assert_eq!(best(&setup("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w")), ("Ra6".into(), Score::Mate(2)));
}

#[test]
fn it_sees_its_own_mate_coming() {
    assert_eq!(best(&setup("chess", "k7/8/1K6/8/8/8/8/7R b")), ("Kb8".into(), Score::Mate(-1)));
}

#[test]
fn it_mates_by_a_drop_and_wins_by_an_explosion() {
    assert_eq!(
        best(&setup("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w")),
        ("N@f7#".into(), Score::Mate(1))
    );
    let mut atomic = start("atomic");
    play_moves(&mut atomic, "Nf3 a6 Ne5 a5").unwrap();
    assert_eq!(best(&atomic).1, Score::Mate(1));
}

#[test]
fn it_counts_the_moves_of_a_mating_series() {
    let mut game = start("progressive-italian");
    play_moves(&mut game, "e4 a6 a5").unwrap();
    assert_eq!(best(&game).1, Score::Mate(3));
}

#[test]
fn it_saves_a_lost_game_by_perpetual_check() {
    let (first, score) = best(&setup("chess", "6k1/6p1/8/7Q/8/r7/qr6/6K1 w"));
    assert_eq!((first.as_str(), score), ("Qe8+", Score::Centipawns(0)));
}

#[test]
fn it_wins_the_elementary_endings() {
    for (game, fen) in [
        ("chess", "8/8/8/4k3/8/8/8/R3K3 w"),
        ("chess", "8/4k3/8/8/8/4K3/4P3/8 w"),
        ("capablanca", "10/10/10/4k5/10/10/10/C3K5 w"),
    ] {
        assert!(play(setup(game, fen), &[nodes(30_000), nodes(5_000)]) > 0.9, "{fen}");
    }
}

#[test]
fn measured_values_are_near_the_accepted_ones() {
    let game = start("capablanca");
    let values = ["P", "N", "B", "R", "A", "C", "Q"].map(|symbol| value(&game, symbol));
    assert!(values.is_sorted(), "{values:?}");
    let chess = start("chess");
    for (symbol, accepted) in [("P", 100), ("N", 325), ("B", 325), ("R", 500), ("Q", 975)] {
        assert!(
            (value(&chess, symbol) - accepted).abs() * 6 < accepted,
            "{symbol} is {}",
            value(&chess, symbol)
        );
    }
}

#[test]
fn a_blockable_leaper_and_a_grasshopper_are_worth_less_than_a_knight() {
    let game = start(
        "extends = 'chess'\npieces = { H.moves = 'nN', G.moves = 'gQ', C.moves = 'C', X = { moves = 'W', value = 777 } }",
    );
    for weaker in ["H", "G", "C"] {
        assert!(value(&game, weaker) < value(&game, "N"), "{weaker}");
    }
    assert_eq!(value(&game, "X"), 777);
}

#[test]
fn several_lines_come_best_first_wherever_the_search_is_cut() {
    let game = start("chess");
    for budget in (2_000..30_000).step_by(2_000) {
        let report = search(&game, &Limits { lines: 8, ..nodes(budget) });
        let scores = report.lines.iter().map(|line| centipawns(line.score));
        assert!(scores.rev().is_sorted(), "after {budget} nodes");
    }
}

#[test]
fn every_game_gets_legal_lines_from_several_threads_at_every_stage() {
    let mut rng = fastrand::Rng::with_seed(7);
    for listing in Catalog::built_in().list().0 {
        let (mut game, mut engine) = (start(&listing.about.id), Engine::new(1, 2));
        while !game.legal_moves().is_empty() && game.history().len() < 240 {
            let limits = Limits { lines: 3, ..nodes(3_000) };
            let report = engine.search(&game, &limits, &Control::default(), &mut |_| {});
            assert_eq!(report.lines.len(), game.legal_moves().len().min(3));
            for line in &report.lines {
                let mut played = game.clone();
                for &mv in &line.moves {
                    played.play(mv);
                }
            }
            for _ in 0..35 {
                if let Some(&mv) = rng.choice(game.legal_moves()) {
                    game.play(mv);
                }
            }
        }
    }
}

#[test]
fn one_thread_gives_the_same_answer_every_time() {
    let (game, limits) = (start("shogi"), Limits { depth: Some(7), ..Limits::default() });
    let [first, second] = [(); 2].map(|()| search(&game, &limits));
    assert_eq!((first.nodes, &first.lines[0].moves), (second.nodes, &second.lines[0].moves));
}

#[test]
fn a_search_that_is_stopped_at_once_still_has_a_move_among_those_allowed() {
    let (game, control) = (start("chu-shogi"), Control::default());
    let limits = Limits { root_moves: game.legal_moves()[5..7].to_vec(), ..Limits::default() };
    control.stop();
    let report = Engine::new(1, 1).search(&game, &limits, &control, &mut |_| {});
    assert!(limits.root_moves.contains(&report.best_move().unwrap()));
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    let level = |number, seed| Limits { level: Some(Level { number, seed }), ..Limits::default() };
    let points: f32 =
        (0..16).map(|seed| play(start("chess"), &[level(2, seed), level(5, seed)])).sum();
    assert!(points <= 2.0, "level 2 scored {points} of 16");
}

#[test]
fn a_deep_search_with_one_officer_far_ahead_keeps_its_depth_positive() {
    let game = setup("shatranj", "5kq1/1p1pp3/1P1b4/7r/3P2b1/1P2Q1P1/1K3P2/8 b - - 1 44");
    let report = search(&game, &nodes(400_000));
    assert!(!matches!(report.lines[0].score, Score::Centipawns(..=400) | Score::Mate(..0)));
}

#[test]
fn checks_already_given_count_where_they_lead_to_a_win() {
    let mut game = start("three-checks");
    play_moves(&mut game, "e4 e6 Bc4 Nf6 Bxe6 dxe6 Qh5 Nc6 Qxf7+ Kxf7").unwrap();
    let mut uncounted = start("chess");
    uncounted.set_up(&heterodox_rules::Diagram { tallies: [0; 2], ..game.diagram() }).unwrap();
    let score = |game| centipawns(search(game, &nodes(20_000)).lines[0].score);
    assert!(score(&game) > score(&uncounted) + 50);
}

#[test]
fn a_network_gives_the_same_search_with_and_without_special_instructions() {
    let (game, mut rng) = (start("crazyhouse"), fastrand::Rng::with_seed(1));
    let mut numbers = |count, most: i16| (0..count).map(|_| rng.i16(-most..=most)).collect();
    let (rows, outputs) = (numbers(64 * Inputs::of(&game).count(), 60), numbers(128, 40));
    let search = |network| {
        let mut engine = Engine::new(1, 1).playing_by(Learned { network, ..Learned::guess(&game) });
        let limits = Limits { depth: Some(6), ..Limits::default() };
        let report = engine.search(&game, &limits, &Control::default(), &mut |_| {});
        (report.nodes, report.lines[0].score)
    };
    let network = Some(Network { width: 64, rows, outputs });
    let special = search(network.clone());
    heterodox_engine::forgo_special_instructions();
    assert_eq!(search(network), special);
    assert_ne!(search(None), special);
}
