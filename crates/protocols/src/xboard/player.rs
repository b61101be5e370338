//! Playing a side, pondering and analysing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use heterodox_engine::{Control, Limits, Report, Score};
use heterodox_rules::{Game, Move, Outcome, Side};

use super::dialect::PASS;
use super::{Dialect, Table, TimeControl};
use crate::Thinker;

/// XBoard shows this score plus N as mate in N.
const MATE: i32 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Force mode.
    Watching,
    Playing(Side),
    Analysing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Idle,
    /// Since then, on its own clock.
    Thinking(Instant),
    /// On its answer to this move.
    Pondering(Move),
    Analysing,
}

pub struct Player {
    pub thinker: Thinker,
    pub role: Role,
    pub time: TimeControl,
    pub ponders: bool,
    /// The opponent is an engine, so XBoard checks every claim.
    pub is_refereed: bool,
    /// Whether thinking lines are wanted, which may change during a search.
    pub posts: Arc<AtomicBool>,
    /// The reply that the last search expects.
    pub hint: Vec<Move>,
    /// The moves that analysis leaves out in this position.
    pub excluded: Vec<Move>,
    task: Task,
}

impl Player {
    pub fn new(thinker: Thinker) -> Player {
        Player {
            thinker,
            role: Role::Playing(Side::Black),
            time: TimeControl::default(),
            ponders: false,
            is_refereed: false,
            posts: Arc::default(),
            hint: Vec::new(),
            excluded: Vec::new(),
            task: Task::Idle,
        }
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.task, Task::Thinking(_))
    }

    /// Drops any search without a move.
    pub fn rest(&mut self) {
        self.thinker.stop();
        self.task = Task::Idle;
    }

    /// Plays a move from the GUI, and goes on from there.
    pub fn hear(&mut self, table: &mut Table, moves: &[Move]) {
        table.play(moves);
        self.hint.clear();
        self.excluded.clear();
        if matches!(self.task, Task::Pondering(expected) if moves == [expected]) {
            self.thinker.ponder_hit();
            self.task = Task::Thinking(Instant::now());
        } else {
            self.resume(table);
        }
    }

    /// Does what its role calls for in this position.
    pub fn resume(&mut self, table: &mut Table) {
        self.rest();
        let game = &table.game;
        match (self.role, game.outcome()) {
            (Role::Analysing, _) => self.start(table, Task::Analysing),
            (Role::Playing(side), Some(outcome)) => {
                // XBoard punishes the claim of a win that it cannot yet see, but believes the loser.
                let is_early = self.is_refereed && side != table.side;
                if !(is_early && outcome.winner() == Some(side)) {
                    claim(outcome);
                }
            }
            (Role::Playing(side), None) if table.must_pass() && side == table.side => {
                say!("move {PASS}");
                table.play(&[]);
            }
            _ if table.must_pass() => {}
            (Role::Playing(side), None) if side == game.side() => {
                self.start(table, Task::Thinking(Instant::now()));
            }
            (Role::Playing(_), None) if self.ponders => {
                if let [expected] = self.hint[..] {
                    self.start(table, Task::Pondering(expected));
                }
            }
            _ => {}
        }
    }

    fn start(&mut self, table: &Table, task: Task) {
        let Table { dialect, mut game, .. } = table.clone();
        let (mut control, mut lead) = (Control::default(), String::new());
        if let Task::Pondering(expected) = task {
            (control, lead) =
                (Control::pondering(), format!("({}) ", dialect.write(&game, &[expected])));
            game.play(expected);
            if game.outcome().is_some() || game.side() == table.side {
                return;
            }
        }
        let analysing = task == Task::Analysing;
        let limits = if analysing {
            let mut root_moves = game.legal_moves().to_vec();
            root_moves.retain(|mv| !self.excluded.contains(mv));
            if root_moves.is_empty() {
                return;
            }
            Limits { root_moves, ..Limits::default() }
        } else {
            self.time.limits(table.played() + usize::from(game.side() != table.side))
        };
        let posts = self.posts.clone();
        self.thinker.start(game, limits, control, move |game, report| {
            if analysing || posts.load(Ordering::Relaxed) {
                post(&dialect, game, report, &lead);
            }
        });
        self.task = task;
    }

    /// Ends its thought, if it is thinking, and plays the best move found.
    pub fn move_now(&mut self, table: &mut Table) {
        let Task::Thinking(since) = self.task else { return };
        let report = self.thinker.stop().expect("a search runs while it thinks");
        let line = &report.lines.first().expect("it thinks only where it has a move").moves;
        let (moves, rest) = line.split_at(table.dialect.first_move(&table.game, line).len());
        let text = table.dialect.write(&table.game, moves);
        for leg in text.split_inclusive(',') {
            say!("move {leg}");
        }
        self.time.spend(table.played(), since.elapsed());
        table.play(moves);
        let has_hint = !rest.is_empty() && !table.must_pass();
        self.hint = if has_hint { table.dialect.first_move(&table.game, rest) } else { &[] }.into();
        self.resume(table);
    }
}

/// The best line comes last, since XBoard shows the last.
fn post(dialect: &Dialect, game: &Game, report: &Report, lead: &str) {
    for line in report.lines.iter().rev() {
        let score = match line.score {
            Score::Centipawns(value) => value,
            Score::Mate(moves) => moves + if moves > 0 { MATE } else { -MATE },
        };
        let (depth, nodes, time) = (report.depth, report.nodes, report.elapsed.as_millis() / 10);
        say!("{depth} {score} {time} {nodes} {lead}{}", dialect.write_line(game, &line.moves));
    }
}

/// The protocol has no fractions, so the side that scores more wins.
pub fn claim(outcome: Outcome) {
    let result = outcome.winner().map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner]);
    say!("{result} {{{}}}", outcome.reason);
}
