//! The best ways to end a turn, as far as a look at the end position can tell.

use std::ops::ControlFlow;

use heterodox_proof::series::{Beam, Coverage, Guide, Keys, Meter, Rank, Shortlist, Steps};
use heterodox_rules::{Bits, Move, MoveList, Position, Side};

use super::judge::Judge;
use super::prospects::Prospects;
use crate::search::scores;

/// What a position loses each time its place among those like it doubles.
const CROWDING: i32 = 14;

#[derive(Clone)]
pub struct End {
    pub series: Vec<Move>,
    /// For the side that played it.
    pub score: i32,
    /// The game is over.
    pub is_final: bool,
}

/// Scores the position at the end of a series by `side`. A win counts as on the spot.
pub fn appraise<B: Bits>(
    steps: Steps<B>,
    judge: &Judge<B>,
    pos: &mut Position<B>,
    side: Side,
    list: &mut MoveList,
) -> (i32, bool) {
    if let Some(outcome) = steps.outcome(pos, pos.step() > 0, list) {
        return (scores::of_outcome(outcome, side, 0), true);
    }
    match steps.rules.adjudicate(pos) {
        Some(outcome) => (scores::of_repetition(outcome, side), true),
        None => (judge.after_turn(pos), false),
    }
}

struct Gatherer<'a, B> {
    steps: Steps<'a, B>,
    judge: &'a Judge<'a, B>,
    prospects: Prospects,
    side: Side,
    /// The length of the enemy's next turn.
    reply: u32,
    /// A score that makes any other series pointless.
    enough: i32,
    seen: Keys,
    kept: Shortlist<End>,
    best: Option<End>,
    list: MoveList,
}

impl<B: Bits> Gatherer<'_, B> {
    /// Most defences against a mate are a capture, a check or a move of the royal piece.
    fn ranked(&self, merit: i32, pos: &Position<B>, is_check: bool) -> Rank {
        let royal = self.steps.rules.royals(pos, self.side).cells().next();
        let feature = royal.map_or(0, |cell| cell.0.into()) | u32::from(is_check) << 8;
        Rank::among(merit, pos.of_side(!self.side), feature)
    }
}

impl<B: Bits> Guide<B> for Gatherer<'_, B> {
    fn rank(&mut self, pos: &Position<B>, left: u32) -> Option<Rank> {
        let merit =
            self.judge.before(pos, self.side, self.reply) + self.prospects.within(pos, left);
        Some(self.ranked(merit, pos, false))
    }

    fn arrive(&mut self, pos: &mut Position<B>, series: &[Move]) -> ControlFlow<()> {
        if !self.seen.insert(pos.key()) {
            return ControlFlow::Continue(());
        }
        let (score, is_final) = appraise(self.steps, self.judge, pos, self.side, &mut self.list);
        let end = || End { series: series.to_vec(), score, is_final };
        if self.best.as_ref().is_none_or(|best| score > best.score) {
            self.best = Some(end());
        }
        if self.kept.capacity() > 0 {
            let is_check = self.steps.rules.in_check(pos, !self.side);
            if self.kept.push(self.ranked(score, pos, is_check), pos.key(), end()) {
                self.seen.clear();
            }
        }
        if score >= self.enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

pub struct Wish<'a> {
    pub width: usize,
    pub first_moves: &'a [Move],
    /// How many ends to return. With 0 it is the best alone.
    pub count: usize,
    pub enough: i32,
}

/// Good and varied ends, the likeliest first, and whether no end is missing.
pub fn gather<B: Bits>(
    steps: Steps<B>,
    judge: &Judge<B>,
    pos: &mut Position<B>,
    wish: &Wish,
    meter: &mut Meter,
) -> (Vec<End>, bool) {
    let side = pos.side();
    pos.make_null();
    let reply = steps.rules.moves_left(pos);
    pos.undo();
    let mut gatherer = Gatherer {
        steps,
        judge,
        prospects: Prospects::new(judge, pos),
        side,
        reply,
        enough: wish.enough,
        seen: Keys::default(),
        kept: Shortlist::new(wish.count, 2 * CROWDING),
        best: None,
        list: MoveList::default(),
    };
    let beam = Beam { width: wish.width, crowding: CROWDING, first_moves: wish.first_moves };
    let coverage = beam.run(steps, pos, &mut gatherer, meter);
    if wish.count == 0 {
        return (gatherer.best.into_iter().collect(), coverage == Coverage::Whole);
    }
    let (ends, is_whole) = gatherer.kept.take();
    (ends, is_whole && coverage == Coverage::Whole)
}
