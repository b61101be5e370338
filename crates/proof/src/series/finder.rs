//! Finds the series that win on the spot.
//!
//! Each way to give the last check has a beam of its own, so that a plan which only looks good
//! cannot crowd out the rest. The beams widen round by round. An exhaustive sweep shares the time,
//! and finds in the end whatever no plan foresees.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use heterodox_rules::{Bits, Move, MoveList, Position, Rules, Side};

use super::field::{Field, MOVE};
use super::plan::Plan;
use super::sweep::Sweep;
use super::{Beam, Guide, Keys, Meter, Rank, Steps};

const WIDEST: usize = 1 << 14;
/// A turn this short is swept sooner than plans are drawn for it.
const SHORT: u32 = 2;

/// Is given each winning series that ends in a new position, and says whether to go on.
pub type Found<'a> = &'a mut dyn FnMut(&[Move]) -> ControlFlow<()>;

pub struct Finder<'a, B> {
    steps: Steps<'a, B>,
    pos: Position<B>,
    field: Option<Field<'a, B>>,
    /// With their costs at the start, the cheapest first.
    plans: Vec<(i32, Plan<B>)>,
    round: u32,
    /// The plan whose beam is next in this round, and the moves that the others have had.
    next: usize,
    spent: u64,
    sweep: Sweep,
    wins: Keys,
    is_exhausted: bool,
}

struct Hunt<'a, B> {
    steps: Steps<'a, B>,
    side: Side,
    plan: Option<(&'a Field<'a, B>, &'a Plan<B>)>,
    /// How far an estimate may exceed the moves that are left.
    tolerance: i32,
    wins: &'a mut Keys,
    found: Found<'a>,
    is_content: bool,
    list: MoveList,
}

impl<B: Bits> Guide<B> for Hunt<'_, B> {
    fn rank(&mut self, pos: &Position<B>, left: u32) -> Option<Rank> {
        let (field, plan) = self.plan?;
        let (cost, checker) = plan.cost(field, pos, MOVE * left as i32 + self.tolerance)?;
        Some(Rank::among(-cost, pos.of_side(!self.side), (cost as u32) << 8 | u32::from(checker.0)))
    }

    fn arrive(&mut self, pos: &mut Position<B>, series: &[Move]) -> ControlFlow<()> {
        let outcome = self.steps.outcome(pos, false, &mut self.list);
        if outcome.is_some_and(|outcome| outcome.score(self.side) >= 1.0)
            && self.wins.insert(board_key(pos))
        {
            self.is_content = (self.found)(series).is_break();
        }
        if self.is_content { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl<'a, B: Bits> Finder<'a, B> {
    /// For the rest of the turn of the side to move.
    pub fn new(rules: &'a Rules<B>, pos: &Position<B>) -> Self {
        let royal = rules.royals(pos, !pos.side()).cells().next();
        let field = royal
            .filter(|_| rules.moves_left(pos) > SHORT)
            .map(|royal| Field::new(rules, pos, royal));
        let mut plans = Vec::new();
        if let Some(field) = &field {
            let costed = |plan: Plan<B>| Some((plan.cost(field, pos, i32::MAX)?.0, plan));
            plans.extend(Plan::all(field, pos).into_iter().filter_map(costed));
            plans.sort_by_key(|&(cost, _)| cost);
        }
        Finder {
            steps: Steps::new(rules),
            pos: pos.clone(),
            field,
            plans,
            round: 0,
            next: 0,
            spent: 0,
            sweep: Sweep::default(),
            wins: Keys::default(),
            is_exhausted: false,
        }
    }

    /// Every series has been tried, so there are no wins but those found.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// Searches on for about `nodes` moves, or until it has a win.
    pub fn first(&mut self, nodes: u64, meter: &mut Meter) -> Option<Vec<Move>> {
        let mut win = None;
        self.search(nodes, meter, &mut |series| {
            win = Some(series.to_vec());
            ControlFlow::Break(())
        });
        win
    }

    /// Searches on for about `nodes` moves, or until `found` has had enough.
    pub fn search(&mut self, nodes: u64, meter: &mut Meter, found: Found) {
        let until = meter.nodes().saturating_add(nodes);
        let moves = self.steps.rules.moves_left(&self.pos) as i32;
        let mut hunt = Hunt {
            steps: self.steps,
            side: self.pos.side(),
            plan: None,
            tolerance: 0,
            wins: &mut self.wins,
            found,
            is_content: false,
            list: MoveList::default(),
        };
        while !(self.is_exhausted || hunt.is_content || meter.is_stopped()) && meter.nodes() < until
        {
            let began = meter.nodes();
            hunt.tolerance = 5 * MOVE / 2 + MOVE * self.round.min(12) as i32;
            let plan = self.plans.get(self.next).zip(self.field.as_ref());
            let plan = plan.filter(|((cost, _), _)| *cost <= MOVE * moves + hunt.tolerance);
            if let Some(((cost, plan), field)) = plan {
                // A plan that looks dearer than the best, and too dear, waits for a later round.
                let excess = (cost - self.plans[0].0.max(MOVE * (moves - 1))).max(0) / (MOVE - 1);
                let width = 3usize.saturating_pow(self.round + 1) >> excess.min(30);
                if width > 0 && width / 3 < WIDEST {
                    hunt.plan = Some((field, plan));
                    let beam =
                        Beam { width: width.min(WIDEST), crowding: 3 * MOVE / 4, first_moves: &[] };
                    beam.run(self.steps, &mut self.pos, &mut hunt, meter);
                }
                self.next += 1;
                self.spent += meter.nodes() - began;
            } else {
                // The sweep's share falls as the turn grows, since so does its chance to finish.
                let least = 64 << self.round.min(18);
                let share = (self.spent * 8 / (moves * moves).max(1) as u64).max(least);
                let share = share.min(until - began);
                let flow = self.sweep.resume(self.steps, &mut self.pos, &mut hunt, meter, share);
                self.is_exhausted = flow.is_continue();
                (self.round, self.next, self.spent) = (self.round + 1, 0, 0);
            }
        }
    }
}

/// A game can end at different moves of a turn, which the position's own key would tell apart.
fn board_key<B: Bits>(pos: &Position<B>) -> u64 {
    let mut hasher = DefaultHasher::new();
    pos.men().each(|cell| (cell.0, pos.piece_on(cell)).hash(&mut hasher));
    hasher.finish()
}
