//! Principal-variation search. A score is negated only when the side to move changes.

mod bets;
mod exchange;
mod hindsight;
mod history;
mod leaf;
mod node;
mod order;
mod quiescence;
mod race;
mod root;
pub mod scores;
mod time;
mod weakness;

pub use history::Memory;
pub use time::Timer;
pub use weakness::Weakness;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use heterodox_rules::{Bits, Move, PieceType, Position, Rules, Wanted};

use crate::eval::{self, Tally, Weights};
use crate::table::Table;
use crate::{Control, Limits};
use order::Picker;
use scores::MAX_PLY;

/// The nodes between two looks at the clock.
const BATCH: u64 = 256;

/// What all the threads of one search have in common.
pub struct Shared<'a, B> {
    rules: &'a Rules<B>,
    weights: &'a Weights<B>,
    table: &'a Table,
    limits: &'a Limits,
    control: &'a Control,
    began: Instant,
    moves_left: u32,
    weakness: Option<Weakness>,
    /// What changes hands when a piece of each type is captured.
    stakes: [i32; PieceType::LIMIT],
    cells: usize,
    /// The number of (side, type, cell) triples.
    slots: usize,
    /// A side can be expected to do at least as well as by passing.
    may_stand: bool,
    judges_exchanges: bool,
    /// Drops, blasts or long turns make a quiet move as dangerous as a capture.
    is_sharp: bool,
    /// How much swings in a move, where chess has 16. It does not follow the learned piece values,
    /// which shrink in just those games where attacks swing most.
    volatility: i32,
    tempo: i32,
    fade_per_turn: f32,
    nodes: AtomicU64,
    finished: AtomicBool,
}

impl<'a, B: Bits> Shared<'a, B> {
    pub fn new(
        rules: &'a Rules<B>,
        weights: &'a Weights<B>,
        table: &'a Table,
        limits: &'a Limits,
        control: &'a Control,
        pos: &Position<B>,
        began: Instant,
    ) -> Self {
        let (upsets, cells) = (rules.upsets, rules.spec.board.size());
        let is_sharp = eval::is_sharp(rules);
        Shared {
            rules,
            weights,
            table,
            limits,
            control,
            began,
            moves_left: rules.moves_left(pos),
            weakness: limits.level.map(Weakness::new),
            stakes: exchange::stakes(rules, &weights.values_in(rules, pos)),
            cells,
            slots: 2 * rules.spec.pieces.len() * cells,
            // Where a follow-up does the capturing, no move can be told to be quiet.
            may_stand: !(upsets.move_list
                || weights.sheds
                || (upsets.follow_ups && upsets.quiet_captures)),
            judges_exchanges: !upsets.exchanges,
            is_sharp,
            volatility: if is_sharp { 28 } else { 16 },
            tempo: weights.tempo(),
            fade_per_turn: rules.spec.endings.move_limit.map_or(0.0, |limit| 0.25 / limit as f32),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    /// What so many points in chess come to in this game.
    #[inline(always)]
    fn margin(&self, points: i32) -> i32 {
        (points * self.volatility) >> 4
    }

    /// Tells the helper threads to stop.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }
}

/// What a ply tells the plies around it.
#[derive(Clone, Default)]
struct Frame {
    /// `None` in check.
    eval: Option<i32>,
    in_check: bool,
    tally: Tally,
    /// What the last full evaluation on the way here added to its tally, for White.
    beyond_tally: i32,
    /// The piece and target of the move being searched.
    slot: usize,
    /// Its origin and target, if it is quiet.
    quiet_path: Option<usize>,
    /// The plies by which it has been reduced.
    reduction: i32,
    /// The cut-offs at this ply since the search was two plies above it.
    cutoffs: i32,
    killer: Move,
    /// The best line from here, its last move first.
    line: Vec<Move>,
}

/// One thread's search.
pub struct Worker<'a, B> {
    shared: &'a Shared<'a, B>,
    memory: &'a mut Memory<B>,
    pos: Position<B>,
    frames: Vec<Frame>,
    #[expect(clippy::vec_box, reason = "a node takes its picker out, and a box is quick to move")]
    pickers: Vec<Box<Picker>>,
    /// Only the main thread keeps time.
    timer: Option<Timer>,
    nodes: u64,
    deepest: usize,
    root_depth: i32,
    stopped: bool,
}

impl<'a, B: Bits> Worker<'a, B> {
    pub fn new(
        shared: &'a Shared<'a, B>,
        memory: &'a mut Memory<B>,
        pos: &Position<B>,
        is_main: bool,
    ) -> Self {
        Worker {
            shared,
            memory,
            pos: pos.clone(),
            frames: vec![
                Frame { tally: Tally::of(shared.weights, pos), ..Frame::default() };
                MAX_PLY + 2
            ],
            pickers: Vec::new(),
            timer: is_main.then(|| Timer::new(shared.limits, shared.moves_left, shared.began)),
            nodes: 0,
            deepest: 0,
            root_depth: 0,
            stopped: false,
        }
    }

    /// Makes a move. Returns whether the turn passed.
    #[inline(always)]
    fn make(&mut self, mv: Move, ply: usize) -> bool {
        let side = self.pos.side();
        let (slot, path) = (self.slot(mv), self.noisy_victims(mv).is_none().then(|| self.path(mv)));
        let frame = &mut self.frames[ply];
        (frame.slot, frame.quiet_path, frame.reduction) = (slot, path, 0);
        self.shared.rules.make(&mut self.pos, mv);
        self.enter(ply);
        self.nodes += 1;
        if self.nodes.is_multiple_of(BATCH) {
            self.look_up();
        }
        self.pos.side() != side
    }

    /// Prepares the next ply's frame for the position that a move or a pass has led to.
    #[inline(always)]
    fn enter(&mut self, ply: usize) {
        let Frame { tally, beyond_tally, .. } = self.frames[ply];
        let in_check = self.in_check();
        let next = &mut self.frames[ply + 1];
        next.in_check = in_check;
        (next.tally, next.beyond_tally) =
            (tally.after(self.shared.weights, &self.pos), beyond_tally);
    }

    #[cold]
    fn look_up(&mut self) {
        let Shared { limits, control, nodes, finished, .. } = self.shared;
        let nodes = nodes.fetch_add(BATCH, Relaxed) + BATCH;
        self.stopped = finished.load(Relaxed)
            || control.is_stopped()
            || limits.nodes.is_some_and(|most| nodes >= most)
            || self.timer.as_mut().is_some_and(|timer| timer.is_out(control));
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.shared.rules.search_key(&self.pos)
            ^ self.shared.weakness.map_or(0, |weakness| weakness.salt)
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.shared.rules.in_check(&self.pos, self.pos.side())
    }

    /// A picker with this position's moves. It goes back into `pickers` when the node is done.
    #[inline(always)]
    fn generate(&mut self, wanted: Wanted) -> Box<Picker> {
        let mut picker = self.pickers.pop().unwrap_or_default();
        self.shared.rules.generate(&mut self.pos, wanted, &mut picker.moves);
        // Even a weak player sees every move that it has at the root, and a way out of check.
        if let Some(weakness) =
            self.shared.weakness.filter(|_| self.root_depth > 0 && !self.in_check())
        {
            weakness.overlook(&mut picker.moves, &self.pos, self.shared.weights);
        }
        picker
    }

    /// Of a few follow-ups any may be the right one, and what they capture says little.
    #[inline(always)]
    fn owes_one_of_few(&self, picker: &Picker) -> bool {
        self.pos.owes() && picker.moves.len() <= 8
    }

    fn extend_line(&mut self, mv: Move, ply: usize) {
        let [frame, next] = self.frames.get_disjoint_mut([ply, ply + 1]).expect("two plies");
        frame.line.clone_from(&next.line);
        frame.line.push(mv);
    }
}

/// In the table, for a position in check.
const NO_EVAL: i16 = i16::MIN;

/// The scores between which a node's exact value matters.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    /// Asks only whether the value is above `alpha`.
    #[inline(always)]
    fn above(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// Runs `search` from the point of view of whoever is to move now.
    #[inline(always)]
    fn across(self, turn_passed: bool, search: impl FnOnce(Window) -> i32) -> i32 {
        let score = search(if turn_passed {
            Window { alpha: -self.beta, beta: -self.alpha }
        } else {
            self
        });
        if turn_passed { -score } else { score }
    }
}
