use heterodox_catalog::Catalog;
use heterodox_engine::Term;
use heterodox_formats::definition::Choices;
use heterodox_rules::{Move, Side};

use super::*;

/// Every width of board, and each rule that has a term or an input of its own.
const GAMES: [&str; 12] = [
    "chess",
    "crazyhouse",
    "atomic",
    "spartan",
    "xiangqi",
    "shogi",
    "three-checks",
    "losing",
    "madrasi",
    "glinski",
    "alice",
    "chu-shogi",
];

fn start(name: &str) -> Game {
    Catalog::built_in().load(name, &Choices::default()).unwrap().game
}

fn random_game(start: &Game, rng: &mut fastrand::Rng) -> Vec<Move> {
    let mut game = start.clone();
    while game.history().len() < 160 && game.outcome().is_none() {
        game.play(*rng.choice(game.legal_moves()).unwrap());
    }
    game.history()
}

/// A model with a network, in which no number is zero.
fn shaken(start: &Game, rng: &mut fastrand::Rng) -> Model {
    let mut model = Model::new(start, &Learned::guess(start), 0, true, 1);
    model.factors.parameters.values.fill_with(|| rng.f32() - 0.5);
    model.expand();
    let layers = model.formula.network.as_mut().unwrap();
    layers.rows.as_flattened_mut().iter_mut().for_each(|it| *it += 0.1 * (rng.f32() - 0.5));
    layers.outputs.as_flattened_mut().fill_with(|| 2.0 * (rng.f32() - 0.5));
    model
}

#[test]
fn what_is_fitted_is_what_the_search_evaluates() {
    let mut rng = fastrand::Rng::with_seed(1);
    for name in GAMES {
        let start = start(name);
        let learned = shaken(&start, &mut rng).learned(&[]);
        // Made anew from the rounded numbers, so that only the arithmetic differs.
        let model = Model::new(&start, &learned, 0, true, 1);
        let moves = random_game(&start, &mut rng);
        let mut searched = model.tracer.evaluate(&moves).into_iter().enumerate();
        model.tracer.trace(&moves, &(0..moves.len()).collect::<Vec<_>>(), &mut |trace| {
            let (fitted, (ply, searched)) =
                (model.formula.work_out(trace).points, searched.next().unwrap());
            assert!(
                (fitted - searched as f32).abs() < 12.0,
                "{name}, ply {ply}: {fitted}, {searched}"
            );
        });
    }
}

#[test]
fn slopes_agree_with_small_steps() {
    let (start, mut rng) = (start("crazyhouse"), fastrand::Rng::with_seed(2));
    let (model, moves) = (shaken(&start, &mut rng), random_game(&start, &mut rng));
    let mut attacks = 0;
    model.tracer.trace(&moves, &(0..moves.len()).step_by(7).collect::<Vec<_>>(), &mut |trace| {
        let (formula, working) = (&model.formula, model.formula.work_out(trace));
        let mut slopes =
            Formula::zero(formula.terms.len(), formula.network.as_ref().map(|it| it.rows.len()));
        formula.blame(trace, &working, 1.0, &mut slopes);
        let mut check = |number: &dyn Fn(&mut Formula) -> &mut f32, step: f32| {
            let [before, after] = [-step, step].map(|step| {
                let mut nudged = formula.clone();
                *number(&mut nudged) += step;
                nudged.work_out(trace).points
            });
            // Where a unit is clipped, the slope holds on one side only.
            let seen = [working.points - before, after - working.points].map(|rise| rise / step);
            let slope = *number(&mut slopes);
            let agrees = |seen: &f32| (seen - slope).abs() <= 0.3 + 0.05 * slope.abs();
            assert!(seen.iter().any(agrees), "{seen:?}, {slope}");
            slope
        };
        check(&|it| &mut it.terms[trace.terms[3].place as usize][0], 1.0);
        for note in trace.attacks.iter().filter_map(|notes| notes.last()) {
            attacks += usize::from(check(&|it| &mut it.terms[note.place as usize][0], 1.0) != 0.0);
        }
        check(&|it| &mut it.network.as_mut().unwrap().rows[trace.rows[1][2] as usize][5], 0.002);
        check(&|it| &mut it.network.as_mut().unwrap().outputs[0][7], 0.05);
    });
    assert!(attacks > 0);
}

#[test]
fn a_fit_finds_a_planted_value() {
    let (start, mut rng) = (start("chess"), fastrand::Rng::with_seed(3));
    let (guess, knight) =
        (Learned::guess(&start), start.spec().type_with_symbol("N", Side::White).unwrap());
    let mut truth = guess.clone();
    for (side, cell) in (0..64).flat_map(|cell| Side::BOTH.map(|side| (side, cell))) {
        truth.terms[Term::Placing.at(side, knight, cell)] +=
            heterodox_engine::Tapered::new(200, 200);
    }
    let teacher = Tracer::new(&start, &truth);
    let record = |_| {
        let moves = random_game(&start, &mut rng);
        let scores = teacher.evaluate(&moves).into_iter().map(|it| expectation(it as f32));
        Record { lessons: (0..).zip(scores).collect(), moves }
    };
    let records: Vec<Record> = (0..100).map(record).collect();
    let learned = Model::new(&start, &guess, 0, false, 1).fit(&records, 2, &mut || 0.0);
    let unfitted = values::measure(&start, &guess, &records, &mut rng);
    for (kind, (fitted, unfitted)) in learned.values.iter().zip(unfitted).enumerate().skip(1) {
        let planted = if kind == knight.index() { 200 } else { 0 };
        assert!((fitted - unfitted - planted).abs() < 60, "type {kind}: {unfitted}, then {fitted}");
    }
}
