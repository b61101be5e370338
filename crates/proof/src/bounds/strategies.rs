//! Whether a proof game can still reach its target.
//!
//! A strategy of one side says which of its men ends as which man of the target. The others are
//! captured, each on a cell that an enemy has the moves to visit.

use heterodox_rules::{Bits, Cell, MoveKind, MoveList, Position, Side};

use super::distances::{Cost, Distances, FAR, Man, Routes, SPARES};
use super::memo::{self, Army, MOST_MEN, Memo};
use super::target::Target;

/// With more steps than this to list a side's strategies, anything is assumed possible.
const MOST_STEPS: u32 = 50_000;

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

/// Where an army's strategies start and end, and where its steps start.
#[derive(Clone, Copy)]
struct Entry(u32, u32, u32);

/// One thread's memory of strategies. `None` stands for too many.
pub struct Strategies<B> {
    armies: [Memo<B, Option<Entry>>; 2],
    all: Vec<Strategy<B>>,
    /// For each man of an army, where some strategy lets it move next.
    steps: Vec<B>,
    memory: usize,
}

impl<B: Bits> Strategies<B> {
    pub fn new(memory: usize) -> Self {
        Strategies { armies: Default::default(), all: Vec::new(), steps: Vec::new(), memory }
    }

    /// Drops the plain moves that no strategy of the side to move allows, if those are known.
    pub fn keep_on_route(&self, pos: &Position<B>, moves: u32, list: &mut MoveList) {
        let (side, men) = (pos.side(), pos.of_side(pos.side()));
        let army = (men.count() as usize <= MOST_MEN).then(|| Army::new(pos, side, moves));
        let Some(&Some(Entry(start, end, first))) =
            army.and_then(|army| self.armies[side].get(&army))
        else {
            return;
        };
        let (mut man, mut origin) = (0, Cell(0));
        list.retain(|mv| {
            if mv.from() != origin {
                (man, origin) =
                    ((men & B::single(mv.from()).minus(B::single(Cell(0)))).count(), mv.from());
            }
            let is_plain = matches!(mv.kind(), MoveKind::Plain | MoveKind::LongStep);
            start < end && (!is_plain || self.steps[(first + man) as usize].has(mv.to()))
        });
    }

    pub fn allow(
        &mut self,
        target: &Target,
        distances: &Distances<B>,
        pos: &Position<B>,
        moves: [u32; 2],
    ) -> bool {
        if self.armies.iter().map(memo::size).sum::<usize>()
            + 2 * (size_of_val(&self.all[..]) + size_of_val(&self.steps[..]))
            > self.memory
        {
            *self = Strategies::new(self.memory);
        }
        // Men that change sides can make an army too large to be a key.
        if Side::BOTH.iter().any(|&side| pos.of_side(side).count() as usize > MOST_MEN) {
            return true;
        }
        let mut ranges = [None; 2];
        for side in [pos.last_mover(), !pos.last_mover()] {
            let (all, all_steps) = (&mut self.all, &mut self.steps);
            ranges[side] =
                *self.armies[side].entry(Army::new(pos, side, moves[side])).or_insert_with(|| {
                    let (strategies, steps) =
                        list(&target.men[side], distances, pos, side, moves[side])?;
                    let entry = Entry(
                        all.len() as u32,
                        (all.len() + strategies.len()) as u32,
                        all_steps.len() as u32,
                    );
                    all.extend(strategies);
                    all_steps.extend(steps);
                    Some(entry)
                });
            if ranges[side].is_some_and(|Entry(start, end, _)| start == end) {
                return false;
            }
        }
        let [Some(white), Some(black)] = ranges
            .map(|range| range.map(|Entry(start, end, _)| &self.all[start as usize..end as usize]))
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
    /// For each man, where it can move next.
    next: Vec<B>,
}

#[inline(never)]
fn list<B: Bits>(
    goals: &[Man],
    distances: &Distances<B>,
    pos: &Position<B>,
    side: Side,
    moves: u32,
) -> Option<(Vec<Strategy<B>>, Vec<B>)> {
    let men = pos.of_side(side).cells().map(|cell| Man::on(pos, cell));
    let men: Vec<_> = men.map(|man| (man, distances.from(side, man))).collect();
    let cheapest = |&goal: &Man| {
        men.iter().map(|(_, routes)| routes.cost(goal).moves).min().unwrap_or(FAR).into()
    };
    let least: Vec<u32> = goals.iter().map(cheapest).collect();
    let Some(spare) = moves.checked_sub(least.iter().sum()) else {
        return Some(Default::default());
    };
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
    let next = vec![B::EMPTY; men.len()];
    let mut lister = Lister {
        distances,
        men,
        goals,
        floors,
        chosen: [None; MOST_MEN],
        steps: 0,
        found: Vec::new(),
        next,
    };
    lister.assign(0, moves, 0);
    (lister.steps <= MOST_STEPS).then_some((lister.found, lister.next))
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
        for ((&(man, routes), goal), next) in self.men.iter().zip(self.chosen).zip(&mut self.next) {
            *next |= goal.map_or(B::ALL.when(spare > 0), |goal| {
                self.distances.leeway(routes, goal, spare).steps
            });
            new.doomed |= B::single(man.cell).when(goal.is_none());
            for (used, prey) in (0..=spare).zip(&mut new.prey) {
                *prey |= match goal {
                    Some(goal) => self.distances.leeway(routes, goal, spare - used).prey,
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
