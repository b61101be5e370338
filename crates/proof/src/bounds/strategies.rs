//! Whether a proof game can still reach its target.
//!
//! A strategy of one side says which of its men ends as which man of the target. The others are
//! captured, each on a cell that an enemy has the moves to visit.

use heterodox_rules::mechanisms::Keeps;
use heterodox_rules::{Bits, Diagram, Position, Rules, Side};

use super::distances::{Cost, Distances, FAR, Man, Routes, SPARES};
use super::memo::{self, Army, MOST_MEN, Memo};

/// With more steps than this to list a side's strategies, anything is assumed possible.
const MOST_STEPS: u32 = 50_000;

/// The men of the target.
pub struct Target {
    men: [Vec<Man>; 2],
    regains_rights: bool,
}

impl Target {
    pub fn new<B: Bits>(rules: &Rules<B>, diagram: &Diagram) -> Target {
        let men = Side::BOTH.map(|side| {
            let cells = rules.cells.cells().filter(|&cell| diagram.piece_on(cell).belongs_to(side));
            cells.map(|cell| Man { kind: diagram.piece_on(cell).kind(), cell }).collect()
        });
        Target { men, regains_rights: rules.upsets.royal_rights }
    }

    pub fn needs_captures<B: Bits>(&self, pos: &Position<B>) -> bool {
        pos.men().count() as usize > self.men[0].len() + self.men[1].len()
    }

    /// Whether there are moves enough for the captures, and for each man that is not in its place
    /// to move or be captured. This holds whatever a capture does to the captor.
    pub fn has_few_strays<B: Bits>(&self, pos: &Position<B>, moves: [u32; 2]) -> bool {
        let captures = pos.men().count() - (self.men[0].len() + self.men[1].len()) as u32;
        let excess = Side::BOTH.map(|side| {
            let is_placed =
                |goal: &&Man| pos.of_side(side).has(goal.cell) && Man::on(pos, goal.cell) == **goal;
            let strays =
                pos.of_side(side).count() - self.men[side].iter().filter(is_placed).count() as u32;
            // Castling moves two men at once. A captor may get the right again.
            let castlings = u32::from((pos.unmoved() & pos.of_side(side)).any())
                + if self.regains_rights { captures } else { 0 };
            strays.saturating_sub(moves[side] + castlings)
        });
        captures <= moves[0] + moves[1] && excess[0] + excess[1] <= captures
    }

    /// Distances round the men that stay where they are: no move leads to where they must end.
    pub fn distances<'r, B: Bits>(
        &self,
        rules: &'r Rules<B>,
        root: &Position<B>,
    ) -> Distances<'r, B> {
        let mut fixed = B::EMPTY;
        loop {
            let distances = Distances::new(rules, root, fixed);
            let mut more = fixed;
            for side in Side::BOTH {
                let starts = root.of_side(side);
                for &goal in self.men[side].iter().filter(|goal| starts.has(goal.cell)) {
                    let arrives = |cell| distances.can_arrive(side, Man::on(root, cell), goal);
                    let stays =
                        Man::on(root, goal.cell) == goal && !(starts & !fixed).cells().any(arrives);
                    more |= B::single(goal.cell).when(stays);
                }
            }
            if more == fixed || !rules.keeps.has(Keeps::CAPTURES) {
                return distances;
            }
            fixed = more;
        }
    }
}

/// The best that the strategies can do which give up the same men.
#[derive(Clone, Copy)]
struct Strategy<B> {
    doomed: B,
    spare: u32,
    /// The captures that its routes need.
    captures: u32,
    /// Where it can capture, by the spare moves that its doomed men have used up.
    prey: [B; SPARES],
}

/// One thread's memory of strategies. `None` stands for too many.
pub struct Strategies<B> {
    armies: [Memo<B, Option<(u32, u32)>>; 2],
    all: Vec<Strategy<B>>,
    memory: usize,
}

impl<B: Bits> Strategies<B> {
    pub fn new(memory: usize) -> Self {
        Strategies { armies: Default::default(), all: Vec::new(), memory }
    }

    pub fn allow(
        &mut self,
        target: &Target,
        distances: &Distances<B>,
        pos: &Position<B>,
        moves: [u32; 2],
    ) -> bool {
        if self.armies.iter().map(memo::size).sum::<usize>() + 2 * size_of_val(&self.all[..])
            > self.memory
        {
            *self = Strategies::new(self.memory);
        }
        let mut ranges = [None; 2];
        for side in [pos.last_mover(), !pos.last_mover()] {
            let all = &mut self.all;
            ranges[side] =
                *self.armies[side].entry(Army::new(pos, side, moves[side])).or_insert_with(|| {
                    let start = all.len() as u32;
                    all.extend(list(&target.men[side], distances, pos, side, moves[side])?);
                    Some((start, all.len() as u32))
                });
            if ranges[side].is_some_and(|(start, end)| start == end) {
                return false;
            }
        }
        let [Some(white), Some(black)] =
            ranges.map(|range| range.map(|(start, end)| &self.all[start as usize..end as usize]))
        else {
            return true;
        };
        let losses = [white, black].map(|strategies| strategies[0].doomed.count());
        if Side::BOTH.iter().any(|&side| losses[side] > moves[!side]) {
            return false;
        }
        let fit = |pair: [&Strategy<B>; 2]| {
            Side::BOTH.iter().all(|&side| pair[side].captures <= losses[!side])
                && can_meet(distances, pos, pair)
        };
        white.len() * black.len() > 400
            || white.iter().any(|white| black.iter().any(|black| fit([white, black])))
    }
}

/// Whether the doomed men of each side have the moves to go where the other can capture.
fn can_meet<B: Bits>(distances: &Distances<B>, pos: &Position<B>, pair: [&Strategy<B>; 2]) -> bool {
    // A man that can be taken en passant is not where it is captured.
    if !pos.marks().is_empty() {
        return true;
    }
    let mut travel = [0; 2];
    loop {
        let before = travel;
        for side in Side::BOTH {
            let prey = pair[!side].prey[(travel[!side] as usize).min(SPARES - 1)];
            let way = |cell| distances.from(side, Man::on(pos, cell)).moves_into(prey);
            travel[side] = pair[side].doomed.cells().map(way).sum();
            if travel[side] > pair[side].spare {
                return false;
            }
        }
        if travel[1] == before[1] {
            return true;
        }
    }
}

struct Lister<'d, B> {
    distances: &'d Distances<'d, B>,
    men: Vec<(Man, &'d Routes<B>)>,
    /// Each man of the target with the men that could become it, the choosiest first.
    goals: Vec<(Man, Vec<(usize, Cost)>)>,
    /// The least that the goals from each on cost.
    floors: Vec<u32>,
    chosen: [Option<Man>; MOST_MEN],
    steps: u32,
    found: Vec<Strategy<B>>,
}

#[inline(never)]
fn list<B: Bits>(
    goals: &[Man],
    distances: &Distances<B>,
    pos: &Position<B>,
    side: Side,
    moves: u32,
) -> Option<Vec<Strategy<B>>> {
    let men = pos.of_side(side).cells().map(|cell| Man::on(pos, cell));
    let men: Vec<_> = men.map(|man| (man, distances.from(side, man))).collect();
    let cheapest = |&goal: &Man| {
        men.iter().map(|(_, routes)| routes.cost(goal).moves).min().unwrap_or(FAR).into()
    };
    let least: Vec<u32> = goals.iter().map(cheapest).collect();
    let Some(spare) = moves.checked_sub(least.iter().sum()) else { return Some(Vec::new()) };
    let takers = |(&goal, least): (&Man, u32)| {
        let costs = men.iter().map(|(_, routes)| routes.cost(goal)).enumerate();
        (
            goal,
            costs
                .filter(|(_, cost)| cost.moves != FAR && u32::from(cost.moves) <= least + spare)
                .collect::<Vec<_>>(),
        )
    };
    let mut goals: Vec<_> = goals.iter().zip(least).map(takers).collect();
    goals.sort_by_key(|(_, takers)| takers.len());
    let mut floors = vec![0; goals.len() + 1];
    for (index, (_, takers)) in goals.iter().enumerate().rev() {
        floors[index] = floors[index + 1]
            + takers.iter().map(|(_, cost)| u32::from(cost.moves)).min().unwrap_or(0);
    }
    let mut lister = Lister {
        distances,
        men,
        goals,
        floors,
        chosen: [None; MOST_MEN],
        steps: 0,
        found: Vec::new(),
    };
    lister.assign(0, moves, 0);
    (lister.steps <= MOST_STEPS).then_some(lister.found)
}

impl<B: Bits> Lister<'_, B> {
    fn assign(&mut self, index: usize, moves: u32, captures: u32) {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return;
        } else if index == self.goals.len() {
            return self.note(moves, captures);
        }
        for taker in 0..self.goals[index].1.len() {
            let (man, cost) = self.goals[index].1[taker];
            if self.chosen[man].is_none() && u32::from(cost.moves) + self.floors[index + 1] <= moves
            {
                self.chosen[man] = Some(self.goals[index].0);
                self.assign(
                    index + 1,
                    moves - u32::from(cost.moves),
                    captures + u32::from(cost.captures),
                );
                self.chosen[man] = None;
            }
        }
    }

    fn note(&mut self, spare: u32, captures: u32) {
        let mut new = Strategy { doomed: B::EMPTY, spare, captures, prey: [B::EMPTY; SPARES] };
        for (&(man, routes), goal) in self.men.iter().zip(self.chosen) {
            new.doomed |= B::single(man.cell).when(goal.is_none());
            for (used, prey) in (0..=spare).zip(&mut new.prey) {
                *prey |= match goal {
                    Some(goal) => self.distances.prey_on_way(routes, goal, spare - used),
                    None => routes.prey_within(spare),
                };
            }
        }
        match self.found.iter_mut().find(|old| old.doomed == new.doomed) {
            Some(old) => {
                (old.spare, old.captures) = (old.spare.max(spare), old.captures.min(captures));
                old.prey.iter_mut().zip(new.prey).for_each(|(old, new)| *old |= new);
            }
            None => self.found.push(new),
        }
    }
}
