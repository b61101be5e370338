//! USI's `go mate`: a mate by checks alone.

use std::time::{Duration, Instant};

use heterodox_engine::{Control, Engine, Limits, Score};
use heterodox_rules::{Game, Move, Outcome};

use super::{Notation, show};

const DEEPEST: u32 = 200;

struct Solver<'s> {
    engine: &'s mut Engine,
    control: &'s Control,
    deadline: Option<Instant>,
}

/// In `game` the side to move may play nothing but checks, and loses when it has none.
pub fn solve(
    engine: &mut Engine,
    game: &Game,
    notation: Notation,
    time: Option<Duration>,
    control: &Control,
) {
    let mut solver = Solver { engine, control, deadline: time.map(|time| Instant::now() + time) };
    for depth in 1..=DEEPEST {
        let Some(report) = solver.search(game, depth) else { break };
        show::report(game, notation, &report);
        match report.lines.first().map(|line| line.score) {
            None | Some(Score::Mate(..=0)) => return say!("checkmate nomate"),
            // At a lesser depth there may yet be a shorter mate.
            Some(Score::Mate(moves)) if 2 * moves as u32 - 1 <= depth => {
                if let Some(line) = solver.line_to_mate(game.clone(), depth) {
                    return say!("checkmate {}", notation.write_line(game, &line).join(" "));
                }
            }
            _ => {}
        }
    }
    say!("checkmate timeout");
}

impl Solver<'_> {
    /// `None` if it was cut short.
    fn search(&mut self, game: &Game, depth: u32) -> Option<heterodox_engine::Report> {
        let left = || self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let limits = Limits { depth: Some(depth), move_time: left(), ..Limits::default() };
        let report = self.engine.search(game, &limits, self.control, &mut |_| {});
        (!self.control.is_stopped() && left() != Some(Duration::ZERO)).then_some(report)
    }

    /// A search may give only the head of its line, and is then asked for the rest.
    fn line_to_mate(&mut self, mut game: Game, depth: u32) -> Option<Vec<Move>> {
        let (attacker, mut line) = (game.side(), Vec::new());
        while game.outcome().is_none() && line.len() < depth as usize {
            for &mv in &self.search(&game, depth - line.len() as u32)?.lines.first()?.moves {
                game.play(mv);
                line.push(mv);
            }
        }
        (game.outcome().and_then(Outcome::winner) == Some(attacker)).then_some(line)
    }
}
