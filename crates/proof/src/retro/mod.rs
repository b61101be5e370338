//! The legal last moves of a position.
//!
//! Earlier positions are guessed generously, and one counts only if a legal move of the game really
//! leads from it to the position asked about.

mod census;
mod guesses;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::time::Instant;

use heterodox_rules::{Bits, Diagram, Game, Move, MoveKind, at_width};

use crate::{Limits, Unsolvable, Verdict};
use guesses::{Guess, Guesser};

#[derive(Clone, Debug)]
pub struct Retraction {
    /// It has only those rights and marks that the move, or the later position, needs.
    pub earlier: Diagram,
    pub mv: Move,
}

impl Retraction {
    /// The game at the earlier position.
    pub fn before(&self, game: &Game) -> Game {
        let mut game = game.clone();
        game.set_up(&self.earlier).expect("the position was set up when the move was found");
        game
    }
}

pub struct LastMoves {
    pub moves: Vec<Retraction>,
    pub verdict: Verdict,
}

/// The moves that lead to the game's position, each the last of at least `depth` legal moves in a
/// row, or of fewer from the start position.
pub fn last_moves(game: &Game, depth: u32, limits: &Limits) -> Result<LastMoves, Unsolvable> {
    let traces = at_width!(game.playing(), playing => playing.rules.traces());
    let (diagram, traces) = (game.diagram(), traces.map_err(Unsolvable::Irreversible)?);
    let guesser = Guesser::new(game, &diagram, traces);
    let retro = Retro { game, guesser, limits, started: Instant::now() };
    let mut moves = Vec::new();
    let flow = retro.each(&diagram, depth, &mut |found| {
        moves.push(found);
        ControlFlow::Continue(())
    });
    moves.sort_by_key(|last| (last.mv.to(), last.mv.from()));
    Ok(LastMoves { moves, verdict: flow.break_value().unwrap_or(Verdict::Complete) })
}

type Flow = ControlFlow<Verdict>;

struct Retro<'r> {
    game: &'r Game,
    guesser: Guesser<'r>,
    limits: &'r Limits,
    started: Instant,
}

impl Retro<'_> {
    fn each(&self, later: &Diagram, depth: u32, found: &mut dyn FnMut(Retraction) -> Flow) -> Flow {
        let (mut game, mut seen) = (self.game.clone(), HashSet::new());
        self.guesser.each(later, &mut |guess| {
            if self.limits.stop.load(Ordering::Relaxed) {
                return ControlFlow::Break(Verdict::Stopped);
            } else if self.limits.time.is_some_and(|time| self.started.elapsed() > time) {
                return ControlFlow::Break(Verdict::OutOfTime);
            }
            for last in confirmed(&mut game, guess, later) {
                // A capture en passant stands or falls with the long step before it.
                let before =
                    if last.mv.kind() == MoveKind::EnPassant { 2 } else { 1 }.max(depth) - 1;
                let Diagram { men, hands, .. } = &last.earlier;
                if seen.insert((men.clone(), hands.clone(), last.mv))
                    && self.has_past(&last.earlier, before)?
                {
                    found(last)?;
                }
            }
            ControlFlow::Continue(())
        })
    }

    fn has_past(&self, diagram: &Diagram, depth: u32) -> ControlFlow<Verdict, bool> {
        let start = &self.game.spec().start;
        if depth == 0 || (diagram.men == start.men && diagram.side == start.side) {
            return ControlFlow::Continue(true);
        }
        match self.each(diagram, depth, &mut |_| ControlFlow::Break(Verdict::EnoughSolutions)) {
            ControlFlow::Break(Verdict::EnoughSolutions) => ControlFlow::Continue(true),
            flow => flow.map_continue(|()| false),
        }
    }
}

/// The legal moves from a guessed position that lead to `later`.
fn confirmed(
    game: &mut Game,
    Guess { mut earlier, to }: Guess,
    later: &Diagram,
) -> Vec<Retraction> {
    let mut found = Vec::new();
    for tally in (0..=later.tallies[earlier.side]).rev() {
        earlier.tallies[earlier.side] = tally;
        if game.set_up(&earlier).is_err() {
            continue;
        }
        let ends_there = |mv: &Move| to.map_or(*mv == Move::PASS, |to| mv.to() == to);
        for mv in game.legal_moves().iter().copied().filter(ends_there).collect::<Vec<_>>() {
            game.play(mv);
            if agrees(&game.diagram(), later) {
                found.push(Retraction { earlier: game.start().clone(), mv });
            }
            game.undo();
        }
    }
    found
}

/// A right or a mark that `asked` lacks may just not have been written down.
fn agrees(reached: &Diagram, asked: &Diagram) -> bool {
    (&reached.men, &reached.hands, reached.side, reached.tallies)
        == (&asked.men, &asked.hands, asked.side, asked.tallies)
        && (asked.unmoved & !reached.unmoved).is_empty()
        && asked.marks.iter().all(|mark| reached.marks.contains(mark))
}
