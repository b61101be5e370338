//! A long look at the start position: the best first moves, and any forced win.

use std::time::Duration;

use heterodox_engine::{Control, Limits, Line, Score};
use heterodox_rules::{Game, Move, Side};

use crate::subject::Subject;

/// The survey's searches are this many times as long as those of a game.
const EFFORT: u64 = 200;
const OPENINGS: usize = 8;
const HASH_MEGABYTES: usize = 32;
/// A win that has not come after this many searches is not taken on trust.
const LONGEST_PROOF: usize = 100;

pub struct Survey {
    /// The best first.
    pub openings: Vec<Line>,
    pub forced_win: Option<Win>,
    /// How far the search for a win looked.
    pub depth: u32,
}

pub struct Win {
    pub winner: Side,
    /// Best play by both sides, to the end of the game.
    pub line: Vec<Move>,
}

impl Survey {
    /// `nodes` is a game's allowance for a move, and `time` the most for each search.
    pub fn of(subject: &Subject, nodes: u64, time: Option<Duration>, control: &Control) -> Survey {
        let (start, mut engine) = (&subject.start, subject.engine(HASH_MEGABYTES));
        let mut search = |game: &Game, lines| {
            let nodes = Some(nodes * EFFORT);
            let limits = Limits { nodes, move_time: time, lines, ..Limits::default() };
            engine.search(game, &limits, control, &mut |_| {})
        };
        let (deep, wide) = (search(start, 1), search(start, OPENINGS));
        let claim = deep.lines.iter().chain(&wide.lines[..1]).find(|line| is_mate(line));
        let forced_win = claim.and_then(|claim| {
            let is_ours = matches!(claim.score, Score::Mate(1..));
            let winner = if is_ours { start.side() } else { !start.side() };
            let (mut game, mut line, mut next) = (start.clone(), Vec::new(), claim.clone());
            for _ in 0..LONGEST_PROOF {
                for mv in next.moves {
                    game.play(mv);
                    line.push(mv);
                    if let Some(outcome) = game.outcome() {
                        return (outcome.winner() == Some(winner)).then_some(Win { winner, line });
                    }
                }
                next = search(&game, 1).lines.into_iter().find(is_mate)?;
            }
            None
        });
        Survey { openings: wide.lines, forced_win, depth: deep.depth }
    }
}

fn is_mate(line: &Line) -> bool {
    matches!(line.score, Score::Mate(_))
}
