//! The evaluation: terms that any game has, guessed from its rules or learned, and perhaps a network.

mod accumulator;
mod army;
mod guesses;
mod network;
mod pawns;
mod power;
mod royal;
mod sheet;
mod tally;
mod tapered;
mod terms;
mod terrain;
mod trace;
mod weights;

pub use guesses::{is_sharp, promotion_gain};
pub use network::{Inputs, Network};
pub use pawns::{mix, pawn_key};
pub use royal::{MOST_ATTACK, SQUARED_ATTACK_PER_POINT};
pub use tally::Tally;
pub use tapered::Tapered;
pub use terms::{Columns, Subject, Term, Terms};
pub use terrain::steps_of_bearing;
pub use trace::{Note, Trace, Tracer};
pub use weights::{Learned, Weights};

use heterodox_rules::{Bits, PieceType, Position, Rules, Side};

use accumulator::Accumulator;
use army::Army;
use pawns::{PawnCache, Structure};
use sheet::Sheet;

/// No evaluation goes past this, so none is taken for a proven win.
pub const MOST: i32 = 20_000;
/// The type whose row holds the terms of a side as a whole.
const ARMY: PieceType = PieceType(0);

/// Reads the terms, and notes on a sheet each that it reads.
struct Scorer<'a, S> {
    terms: &'a Terms,
    sheet: &'a S,
}

impl<S: Sheet> Scorer<'_, S> {
    #[inline(always)]
    fn times(&self, term: Term, side: Side, kind: PieceType, column: usize, count: u32) -> Tapered {
        let place = term.at(side, kind, column);
        self.sheet.note(side, term.is_of_attack(), place, count as i32);
        self.terms[place] * count
    }

    #[inline(always)]
    fn once(&self, term: Term, side: Side, kind: PieceType, column: usize) -> Tapered {
        self.times(term, side, kind, column, 1)
    }

    /// A term of several cases, with a count for each.
    #[inline(always)]
    fn cases<const N: usize>(
        &self,
        term: Term,
        side: Side,
        kind: PieceType,
        counts: [u32; N],
    ) -> Tapered {
        let mut score = Tapered::default();
        for (column, count) in counts.into_iter().enumerate() {
            score += self.times(term, side, kind, column, count);
        }
        score
    }

    #[inline(always)]
    fn fixed(&self, side: Side, score: Tapered) -> Tapered {
        self.sheet.note_fixed(side, score);
        score
    }
}

struct Evaluation<'a, B, S> {
    rules: &'a Rules<B>,
    weights: &'a Weights<B>,
    pos: &'a Position<B>,
    structure: &'a Structure<B>,
    tally: &'a Tally,
    scorer: Scorer<'a, S>,
}

/// What one thread keeps from one evaluation to the next. It serves one set of weights.
pub struct Evaluator<B> {
    pawns: PawnCache<B>,
    accumulator: Accumulator<B>,
}

impl<B: Bits> Evaluator<B> {
    pub fn new(cache_bytes: usize) -> Self {
        Evaluator { pawns: PawnCache::new(cache_bytes), accumulator: Accumulator::default() }
    }

    /// The position's value for the side to move, in hundredths of a pawn.
    #[inline(never)]
    pub fn evaluate(
        &mut self,
        rules: &Rules<B>,
        weights: &Weights<B>,
        pos: &Position<B>,
        tally: &Tally,
        pawn_key: u64,
    ) -> i32 {
        let sign = [1, -1][pos.side()];
        let score = crate::machine::with_best_instructions(
            #[inline(always)]
            || {
                let opinion = match &weights.network {
                    Some(network) => self.accumulator.judge(network, &weights.inputs, rules, pos),
                    None => 0,
                };
                let structure = self.pawns.get(rules, weights, pos, pawn_key);
                let scorer = Scorer { terms: &weights.terms, sheet: &() };
                Evaluation { rules, weights, pos, structure, tally, scorer }.total(sign * opinion)
            },
        );
        (sign * score).clamp(-MOST, MOST)
    }
}

impl<B: Bits, S: Sheet> Evaluation<'_, B, S> {
    /// For White, as is the network's `opinion`.
    #[inline(always)]
    fn total(&self, opinion: i32) -> i32 {
        let Evaluation { rules, weights, pos, tally, scorer, .. } = self;
        let royal =
            |side| Some(rules.royals(pos, side)).filter(|royals| royals.any()).map(B::first);
        let royals = [royal(Side::White), royal(Side::Black)];
        let [mut white, mut black] = [Army::default(), Army::default()];
        self.muster(Side::White, royals, &mut white);
        self.muster(Side::Black, royals, &mut black);
        let phase = tally.phase(weights);
        let (white_score, white_attack) = self.play(Side::White, &white, &black, phase);
        let (black_score, black_attack) = self.play(Side::Black, &black, &white, phase);
        let tempo = scorer.once(Term::Tempo, pos.side(), ARMY, 0).signed(pos.side(), 1);
        let tapered = tally.score + self.structure.score + tempo + white_score - black_score;
        let score = tapered.at(phase) + white_attack - black_attack + opinion;
        scorer.sheet.note_winnability(|| Side::BOTH.map(|side| self.winnability(side)));
        score * self.winnability(if score > 0 { Side::White } else { Side::Black }) / 16
    }

    /// A side's score, and what its attack is worth.
    #[inline(always)]
    fn play(&self, side: Side, ours: &Army<B>, theirs: &Army<B>, phase: i32) -> (Tapered, i32) {
        let score = ours.score
            + self.contests(side, ours, theirs)
            + self.passers(side, ours, theirs)
            + self.royal_safety(side, ours, theirs)
            + self.rarities(side);
        (score, self.attack(side, ours, theirs, phase))
    }

    /// The terms of rules that few games have.
    #[inline(always)]
    fn rarities(&self, side: Side) -> Tapered {
        let Evaluation { rules, weights, pos, scorer, .. } = self;
        let (mut score, mut fixed) = (Tapered::default(), 0);
        if rules.upsets.powers {
            for cell in rules.frozen(pos, side).cells() {
                score += scorer.once(Term::Frozen, side, pos.piece_on(cell).kind(), 0);
            }
        }
        if let Some(goal) = weights.winning_tally {
            let to_go = goal.saturating_sub(pos.tally(side));
            score += scorer.once(Term::Countdown, side, ARMY, to_go.into());
        }
        for kind in weights.changing.types() {
            let count = (pos.of_type(kind) & pos.of_side(side)).count() as i32;
            fixed += weights.value_change(rules, pos, kind) * count;
        }
        if weights.arranges {
            fixed += rules.mechanisms().map(|rule| rule.prospects(rules, pos, side)).sum::<i32>();
        }
        score + scorer.fixed(side, Tapered::new(fixed, fixed))
    }

    /// Sixteenths of a lead that count. Without pawns, a small one seldom mates.
    #[inline(always)]
    fn winnability(&self, side: Side) -> i32 {
        let Evaluation { rules, pos, tally, .. } = self;
        let (upsets, ours, theirs) = (rules.upsets, tally.weight[side], tally.weight[!side]);
        let is_orthodox =
            !(upsets.goal || upsets.material || upsets.victims || rules.pawn_types.is_empty());
        if !is_orthodox || self.weights.sheds || ours > 1500 || ours - theirs > 380 {
            return 16;
        }
        match (self.structure.pawns & pos.of_side(side)).count() {
            0 if ours < 380 => 1,
            0 => 4,
            1 => 12,
            2 => 14,
            _ => 16,
        }
    }
}
