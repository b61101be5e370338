//! An evaluation taken apart, for learning to put together again with other numbers.

use std::cell::RefCell;

use heterodox_rules::{
    Bits, Cell, Game, Move, Piece, PieceType, Playing, Position, Side, Wide, at_width,
};

use super::pawn_key;
use super::royal::FULL_FORCE;
use super::{
    Evaluation, Evaluator, Learned, Scorer, Sheet, Structure, Tally, Tapered, Term, Weights,
};

/// One of the terms, and how many times it counts.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub place: u32,
    pub count: f32,
}

/// White's score is the terms, the fixed part, the two attacks and the network, times the leader's winnability.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub is_whites_move: bool,
    /// From 1 in the middle game to 0 in the ending.
    pub phase: f32,
    /// Black's count against White.
    pub terms: Vec<Note>,
    pub fixed: Tapered,
    /// The parts of each side's attack, and the share of it that counts.
    pub attacks: [Vec<Note>; 2],
    pub forces: [f32; 2],
    pub winnability: [f32; 2],
    /// The network's rows in the view of the side to move, then in the other's.
    pub rows: [Vec<u32>; 2],
}

impl Sheet for RefCell<&mut Trace> {
    #[inline(always)]
    fn note(&self, side: Side, is_of_attack: bool, place: usize, count: i32) {
        let trace = &mut **self.borrow_mut();
        let (notes, count) = if is_of_attack {
            (&mut trace.attacks[side], count)
        } else {
            (&mut trace.terms, count * [1, -1][side])
        };
        // Whether a count is zero is too hard to foresee for a branch.
        notes.push(Note { place: place as u32, count: count as f32 });
        notes.truncate(notes.len() - usize::from(count == 0));
    }

    fn note_fixed(&self, side: Side, score: Tapered) {
        self.borrow_mut().fixed += score.signed(side, 1);
    }

    fn note_force(&self, side: Side, force: i32) {
        self.borrow_mut().forces[side] = force as f32 / FULL_FORCE as f32;
    }

    fn note_winnability(&self, sixteenths: impl FnOnce() -> [i32; 2]) {
        self.borrow_mut().winnability = sixteenths().map(|share| share as f32 / 16.0);
    }
}

/// Takes apart the positions of games that begin alike.
pub struct Tracer(Box<dyn Traces>);

impl Tracer {
    pub fn new(start: &Game, learned: &Learned) -> Tracer {
        Tracer(at_width!(start.playing(), playing => Box::new(AtWidth {
            weights: Weights::new(&playing.rules, Some(learned.clone())),
            start: playing.clone(),
        })))
    }

    /// Plays `moves`, and shows `visit` the position before each of those at `plies`, which ascend.
    pub fn trace(&self, moves: &[Move], plies: &[usize], visit: &mut dyn FnMut(&Trace)) {
        self.0.trace(moves, plies, visit);
    }

    /// What the search would make of the position before each move, for White.
    pub fn evaluate(&self, moves: &[Move]) -> Vec<i32> {
        self.0.evaluate(moves)
    }

    /// The position after `moves`, for White, and what the loss of each piece there would cost its owner.
    pub fn appraise(&self, moves: &[Move]) -> (i32, Vec<(PieceType, i32)>) {
        self.0.appraise(moves)
    }
}

trait Traces: Send + Sync {
    fn trace(&self, moves: &[Move], plies: &[usize], visit: &mut dyn FnMut(&Trace));
    fn evaluate(&self, moves: &[Move]) -> Vec<i32>;
    fn appraise(&self, moves: &[Move]) -> (i32, Vec<(PieceType, i32)>);
}

struct AtWidth<B> {
    start: Playing<B>,
    weights: Weights<B>,
}

thread_local! {
    /// Kept for its buffers.
    static TRACE: RefCell<Trace> = RefCell::default();
}

impl<B: Bits> Traces for AtWidth<B> {
    fn trace(&self, moves: &[Move], plies: &[usize], visit: &mut dyn FnMut(&Trace)) {
        let (mut pos, mut played, mut trace) = (self.start.position.clone(), 0, TRACE.take());
        for &ply in plies {
            for &mv in &moves[played..ply] {
                self.start.rules.make(&mut pos, mv);
            }
            played = ply;
            crate::with_best_instructions(
                #[inline(always)]
                || self.take_apart(&pos, &mut trace),
            );
            visit(&trace);
        }
        TRACE.set(trace);
    }

    fn evaluate(&self, moves: &[Move]) -> Vec<i32> {
        let (mut pos, mut judge) = (self.start.position.clone(), self.judge());
        let before = |&mv: &Move| {
            let score = judge(&pos);
            self.start.rules.make(&mut pos, mv);
            score
        };
        moves.iter().map(before).collect()
    }

    fn appraise(&self, moves: &[Move]) -> (i32, Vec<(PieceType, i32)>) {
        let (rules, mut pos, mut judge) =
            (&self.start.rules, self.start.position.clone(), self.judge());
        for &mv in moves {
            rules.make(&mut pos, mv);
        }
        let (whole, diagram) = (judge(&pos), pos.diagram(&rules.spec));
        let cost = |cell: Cell| {
            let (piece, mut diagram) = (pos.piece_on(cell), diagram.clone());
            diagram.men[cell.index()] = Piece::NONE;
            diagram.unmoved &= !Wide::single(cell);
            let without = judge(&rules.set_up(&diagram).ok()?);
            Some((piece.kind(), (whole - without) * [1, -1][piece.side()?]))
        };
        (whole, pos.men().cells().filter_map(cost).collect())
    }
}

impl<B: Bits> AtWidth<B> {
    /// The search's own evaluation, for White.
    fn judge(&self) -> impl FnMut(&Position<B>) -> i32 {
        let (rules, weights, mut evaluator) =
            (&*self.start.rules, &self.weights, Evaluator::new(1 << 10));
        move |pos| {
            let tally = Tally::of(weights, pos);
            [1, -1][pos.side()]
                * evaluator.evaluate(rules, weights, pos, &tally, pawn_key(rules, pos))
        }
    }

    #[inline(always)]
    fn take_apart(&self, pos: &Position<B>, trace: &mut Trace) {
        let (rules, weights) = (&*self.start.rules, &self.weights);
        let (spec, tally) = (&rules.spec, &Tally::of(weights, pos));
        trace.is_whites_move = pos.side() == Side::White;
        trace.phase = tally.phase(weights) as f32 / Tapered::FULL as f32;
        (trace.fixed, trace.forces) = Default::default();
        for notes in trace.attacks.iter_mut().chain([&mut trace.terms]) {
            notes.clear();
        }
        for (rows, side) in trace.rows.iter_mut().zip([pos.side(), !pos.side()]) {
            rows.clear();
            let view = weights.inputs.view(rules, pos, side);
            weights.inputs.each(view, spec, pos, |row| rows.push(row as u32));
        }

        let sheet = &RefCell::new(trace);
        let scorer = Scorer { terms: &weights.terms, sheet };
        for side in Side::BOTH {
            for cell in pos.men().cells().filter(|&cell| pos.piece_on(cell).side() == Some(side)) {
                scorer.once(Term::Placing, side, pos.piece_on(cell).kind(), cell.index());
            }
            for kind in pos.held(side).types() {
                scorer.times(Term::InHand, side, kind, 0, pos.in_hand(side, kind).into());
            }
        }
        let structure = &Structure::of(rules, weights, pos, sheet);
        Evaluation { rules, weights, pos, structure, tally, scorer }.total(0);
    }
}
