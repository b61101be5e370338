//! The value of a position in which a side has a long turn to come.
//!
//! Few of the usual terms survive such a turn. What counts is material, what the turn can take or
//! promote, and room for the royal piece.

use std::cell::RefCell;

use heterodox_rules::{Bits, Cell, Position, Rules, Side};

use crate::eval::{self, Evaluator, Tally, Weights, promotion_gain};
use crate::search::Weakness;

/// For each empty cell next to a royal piece, and for its being in the very centre.
const ROOM: i32 = 9;
const CENTRE: f32 = 120.0;
/// More flights than this, or a place beyond this share of the board, are no safer.
const FLIGHTS: u32 = 5;
const HOME: f32 = 0.2;
const CHECK: i32 = 30;
/// The most captures that a turn is expected to make.
const HARVEST: usize = 5;

pub struct Judge<'a, B> {
    pub rules: &'a Rules<B>,
    pub weights: &'a Weights<B>,
    /// By type, what promotion adds.
    pub gains: Vec<i32>,
    weakness: Option<Weakness>,
    evaluator: RefCell<Evaluator<B>>,
}

/// What one side has.
struct Force {
    worth: i32,
    /// Its most valuable pieces, the best first.
    prizes: [i32; HARVEST],
    has_officer: bool,
    /// The moves to its nearest promotion with no enemy in the way, and the gain.
    promotion: Option<(u32, i32)>,
}

impl<'a, B: Bits> Judge<'a, B> {
    pub fn new(rules: &'a Rules<B>, weights: &'a Weights<B>, weakness: Option<Weakness>) -> Self {
        let gain = |kind| promotion_gain(rules, &weights.values, kind) as i32;
        let (gains, evaluator) =
            (rules.spec.types().map(gain).collect(), Evaluator::new(1 << 16).into());
        Judge { rules, weights, gains, weakness, evaluator }
    }

    /// For the side that has just ended its turn.
    pub fn after_turn(&self, pos: &Position<B>) -> i32 {
        let is_check = self.rules.in_check(pos, pos.side());
        let moves = self.rules.moves_left(pos) - u32::from(is_check);
        self.before(pos, !pos.side(), moves) + CHECK * i32::from(is_check)
    }

    /// What a weak player adds to its opinion of a series.
    pub fn misjudgement(&self, pos: &Position<B>) -> i32 {
        self.weakness.map_or(0, |weakness| 2 * weakness.misjudgement(pos.key() ^ weakness.salt))
    }

    /// For `side`, if its enemy had a turn of `moves` now.
    pub fn before(&self, pos: &Position<B>, side: Side, moves: u32) -> i32 {
        let (rules, weights) = (self.rules, self.weights);
        if rules.upsets.goal {
            // Only the general evaluation knows other aims than mate.
            let (tally, key) = (Tally::of(weights, pos), eval::pawn_key(rules, pos));
            let score = self.evaluator.borrow_mut().evaluate(rules, weights, pos, &tally, key);
            return if side == pos.side() { score } else { -score };
        }
        let [ours, theirs] = [side, !side].map(|side| self.force(pos, side));
        let promotion = theirs.promotion.filter(|&(distance, _)| distance <= moves);
        let captures = match promotion {
            _ if theirs.has_officer => moves / 2,
            Some((distance, _)) => ((moves - distance) / 2).max(moves / 5),
            None => moves / 5,
        };
        let harvest: i32 = ours.prizes.iter().take(captures as usize).sum();
        (ours.worth - theirs.worth - harvest * 3 / 4 - promotion.map_or(0, |(_, gain)| gain / 2))
            .clamp(-eval::MOST, eval::MOST)
    }

    fn force(&self, pos: &Position<B>, side: Side) -> Force {
        let (rules, weights) = (self.rules, self.weights);
        let mut force =
            Force { worth: 0, prizes: [0; HARVEST], has_officer: false, promotion: None };
        for kind in pos.present(side).types() {
            let (cells, value) =
                (pos.of_type(kind) & pos.of_side(side), weights.values[kind.index()]);
            if rules.royal_types.has(kind) {
                cells.each(|cell| force.worth += self.room(pos, side, cell));
                continue;
            }
            force.worth += value * cells.count() as i32;
            for _ in cells.cells().take(HARVEST) {
                if value > force.prizes[HARVEST - 1] {
                    force.prizes[HARVEST - 1] = value;
                    force.prizes.sort_unstable_by_key(|prize| -prize);
                }
            }
            if !rules.pawn_types.has(kind) {
                force.has_officer = true;
                continue;
            }
            let (gain, movement) = (self.gains[kind.index()], rules.movement(side, kind));
            cells.each(|cell| {
                let path = weights.pawns.outlook(side, kind, cell).path;
                if gain > 0 && (path & pos.of_side(!side)).is_empty() {
                    let has_long_step =
                        movement.long_steps.iter().any(|steps| !steps[cell].is_empty());
                    let distance = path.count().saturating_sub(has_long_step.into());
                    force.worth += gain / (8 + 3 * distance as i32);
                    force.promotion = force.promotion.into_iter().chain([(distance, gain)]).min();
                }
            });
        }
        for kind in pos.held(side).types() {
            force.worth += weights.values[kind.index()] * i32::from(pos.in_hand(side, kind));
            force.has_officer = true;
        }
        force
    }

    fn room(&self, pos: &Position<B>, side: Side, cell: Cell) -> i32 {
        let terrain = &self.weights.terrain;
        let officers = pos.of_side(!side) & pos.of_types(self.weights.officers);
        let exposure =
            (terrain.advance[side][cell] - HOME).max(0.0) * officers.count().min(5) as f32;
        ROOM * (terrain.neighbours[cell] & !pos.occupied()).count().min(FLIGHTS) as i32
            + (CENTRE * (terrain.centrality[cell] - exposure)) as i32
    }
}
