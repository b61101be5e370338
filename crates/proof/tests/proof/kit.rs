//! Short ways to set a problem and to read its solutions.

use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_proof::{
    Event, Form, Limits, Mark, Node, Note, Problem, Report, Solution, Step, Stipulation, solve,
};
use heterodox_rules::{Game, Move, MoveKind};

/// A built-in game by name, or a definition given as text.
pub fn game(name: &str) -> Game {
    let (catalog, choices) =
        (Catalog::built_in(), Choices { draw_lots: false, ..Choices::default() });
    let definition = if name.contains('=') {
        catalog.load_text("test.toml", name, &choices)
    } else {
        catalog.load(name, &choices)
    };
    definition.unwrap_or_else(|error| panic!("{}", error.render(false))).game
}

pub fn problem(name: &str, fen: &str, stipulation: &str) -> Problem {
    let mut game = game(name);
    game.set_fen(fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    let stipulation = Stipulation::parse(stipulation, &game.spec().board).unwrap();
    Problem::new(game, stipulation)
}

pub fn solutions(problem: &Problem, limits: &Limits) -> (Vec<Solution>, Report) {
    let mut solutions = Vec::new();
    let mut tell = |event| {
        if let Event::Solution(solution) = event {
            solutions.push(solution);
        }
    };
    let report = solve(problem, limits, &mut tell).unwrap();
    (solutions, report)
}

/// Each solution as text, sorted. Threats and replies stand in brackets. All are replayed.
pub fn answers(problem: &Problem) -> Vec<String> {
    let mut game = problem.game.clone();
    let mut write = |solution: &Solution| {
        let text = match &solution.form {
            Form::Line(steps) => {
                let words: Vec<String> = steps.iter().map(|step| play(step, &mut game)).collect();
                steps.iter().rev().for_each(|step| step.undo(&mut game));
                words.join(" ")
            }
            Form::Tree(node) => tree(node, &mut game),
            Form::AfterKey { threats, .. } => format!("threat{}", branches(threats, &mut game)),
        };
        if solution.set_play { format!("set {text}") } else { text }
    };
    let mut texts: Vec<String> =
        solutions(problem, &Limits::default()).0.iter().map(&mut write).collect();
    texts.sort();
    texts
}

fn play(step: &Step, game: &mut Game) -> String {
    step.play(game);
    let sign = step.goal.map_or(if step.check { "+" } else { "" }, |goal| goal.sign());
    format!("{}{sign}", coordinates(game, step.mv))
}

fn coordinates(game: &Game, mv: Move) -> String {
    let spec = game.spec();
    let letter = mv.becomes().map_or("", |kind| &spec.piece(kind).symbols[0]);
    match mv.kind() {
        MoveKind::Drop => format!("{letter}@{}", spec.board.name(mv.to())),
        _ => format!("{}{}{letter}", spec.board.name(mv.from()), spec.board.name(mv.to())),
    }
}

fn tree(node: &Node, game: &mut Game) -> String {
    let mut text = play(&node.step, game);
    text += match node.mark {
        None => "",
        Some(Mark::Key | Mark::Refutation) => "!",
        Some(Mark::Try) => "?",
        Some(Mark::Refutes) => " refutes",
        Some(Mark::Obliged) => "?!?",
    };
    text += node.note.map_or("", |note| if note == Note::Threat { " threat" } else { " zugzwang" });
    text += &branches(&node.threats, game);
    text += &branches(&node.replies, game);
    if !node.refutations.is_empty() {
        text += " but";
        text += &branches(&node.refutations, game);
    }
    node.step.undo(game);
    text
}

fn branches(nodes: &[Node], game: &mut Game) -> String {
    let mut texts: Vec<String> = nodes.iter().map(|node| tree(node, game)).collect();
    texts.sort();
    if texts.is_empty() { String::new() } else { format!(" ({})", texts.join(", ")) }
}
