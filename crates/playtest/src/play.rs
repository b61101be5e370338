//! One game of the engine against itself.

use fastrand::Rng;
use heterodox_engine::{Control, Engine, Level, Limits, Line, Score};
use heterodox_rules::{Bits, Cell, Game, Move, Outcome, Piece, Side};

use crate::subject::Subject;
use crate::survey::Survey;
use crate::tally::Tally;

/// The reason for a game that was too long to wait for.
pub const UNFINISHED: &str = "being stopped unfinished";
/// How many times as long the stronger player of a skill game thinks.
pub const THINKING_ODDS: u64 = 4;
/// The engine looks at its limit only once in this many nodes.
pub const NODE_STEP: u64 = 256;

const HASH_MEGABYTES: usize = 2;
/// Up to this move, a player draws lots among its few best moves.
const VARIED_MOVES: usize = 8;
const CANDIDATES: usize = 3;
/// How much worse than the best a move may be and still be drawn, in hundredths of a pawn.
const MARGIN: i32 = 30;
const MOST_MEN_REMOVED: usize = 2;

/// What a game is played to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trial {
    /// Equal players from the start.
    Even,
    /// A usual player meets one who thinks longer if `upwards`, and otherwise less.
    Skill { stronger: Side, upwards: bool },
    /// Equal players, who each lack a few men.
    Odds,
}

impl Trial {
    /// Of every eight games, four are even and two are of each other kind.
    pub fn numbered(number: usize, nodes: u64) -> Trial {
        match number % 4 {
            0 | 2 => Trial::Even,
            1 => {
                let (rung, round) = (number / 4 % 2, number / 8);
                let upwards = rung == 1 || !nodes.is_multiple_of(THINKING_ODDS * NODE_STEP);
                Trial::Skill { stronger: Side::BOTH[(rung + round) % 2], upwards }
            }
            _ => Trial::Odds,
        }
    }

    fn nodes(self, side: Side, usual: u64) -> u64 {
        match self {
            Trial::Skill { stronger, upwards: true } if side == stronger => usual * THINKING_ODDS,
            Trial::Skill { stronger, upwards: false } if side != stronger => usual / THINKING_ODDS,
            _ => usual,
        }
    }
}

pub struct Record {
    pub trial: Trial,
    pub moves: Vec<Move>,
    pub outcome: Outcome,
    pub tally: Tally,
}

impl Record {
    pub fn score(&self, side: Side) -> f64 {
        self.outcome.score(side).into()
    }

    pub fn is_drawn(&self) -> bool {
        self.outcome.winner().is_none()
    }
}

/// An engine for each side, so that neither learns from the other's searches.
pub struct Players([Engine; 2]);

impl Players {
    pub fn new(subject: &Subject) -> Players {
        Players(Side::BOTH.map(|_| subject.engine(HASH_MEGABYTES)))
    }

    /// `None` if `control` stops the game.
    pub fn play(
        &mut self,
        (subject, survey): (&Subject, &Survey),
        trial: Trial,
        nodes: u64,
        mut rng: Rng,
        control: &Control,
    ) -> Option<Record> {
        self.0.iter_mut().for_each(Engine::clear);
        let mut start = subject.start.clone();
        if trial == Trial::Odds {
            give_odds(&mut start, &mut rng);
        }
        // The highest level overlooks nothing, and its slight misjudgements make each game differ.
        let levels = Side::BOTH.map(|_| Level { number: Level::HIGHEST, seed: rng.u64(..) });
        let longest = 6 * start.spec().board.size().max(100);
        let (mut game, mut moves) = (start.clone(), Vec::new());
        while game.outcome().is_none() && (moves.len() < longest || game.owed().is_some()) {
            let side = game.side();
            let lines = if moves.is_empty() && trial != Trial::Odds {
                survey.openings.clone()
            } else {
                let lines = if moves.len() < VARIED_MOVES { CANDIDATES } else { 1 };
                let shares = lines as u64 * u64::from(game.moves_left().max(1));
                let (nodes, level) = (Some(trial.nodes(side, nodes) * shares), Some(levels[side]));
                let limits = Limits { nodes, level, lines, ..Limits::default() };
                let mut report = self.0[side].search(&game, &limits, control, &mut |_| {});
                // So short a search has not valued every line.
                report.lines.truncate(if report.depth == 0 { 1 } else { lines });
                report.lines
            };
            if control.is_stopped() {
                return None;
            }
            for &mv in game.first_run(&choose(&lines, &mut rng).moves) {
                game.play(mv);
                moves.push(mv);
            }
        }
        let outcome = game.outcome().unwrap_or(Outcome::draw(UNFINISHED));
        Some(Record { trial, tally: Tally::of(subject, &start, &moves), moves, outcome })
    }
}

/// Any of the lines that are about as good as the first.
fn choose<'l>(lines: &'l [Line], rng: &mut Rng) -> &'l Line {
    let is_close = |line: &&Line| match (lines[0].score, line.score) {
        (Score::Centipawns(best), Score::Centipawns(score)) => score >= best - MARGIN,
        (best, score) => best == score,
    };
    let close: Vec<&Line> = lines.iter().filter(is_close).collect();
    rng.choice(close).expect("a game that goes on has a move")
}

/// Takes men off the board by lot. Each type is as likely as any other, however many it has.
fn give_odds(game: &mut Game, rng: &mut Rng) {
    for side in Side::BOTH {
        for _ in 0..rng.usize(..=MOST_MEN_REMOVED) {
            let mut diagram = game.diagram();
            let cells_of = |kind| -> Vec<Cell> {
                let is_wanted = |piece: Piece| piece.side() == Some(side) && piece.kind() == kind;
                diagram.cells_where(|piece| piece.is_man() && is_wanted(piece)).cells().collect()
            };
            let types = game.spec().types_where(|piece| !piece.royal).types();
            let groups: Vec<_> = types.map(cells_of).filter(|cells| !cells.is_empty()).collect();
            let Some(cell) = rng.choice(groups).and_then(|cells| rng.choice(cells)) else { break };
            diagram.men[cell.index()] = Piece::NONE;
            diagram.unmoved &= !heterodox_rules::Wide::single(cell);
            let mut lesser = game.clone();
            if lesser.set_up(&diagram).is_ok() && lesser.outcome().is_none() {
                *game = lesser;
            }
        }
    }
}
