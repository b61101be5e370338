//! A depth-first search that remembers how many ways there are to finish from each state.

use std::collections::HashMap;

use heterodox_rules::{Bits, Cell, Wide};

use crate::remainder::Remainder;
use crate::{Graph, Obstacle};

/// About 400 MB.
const MOST_REMEMBERED: usize = 3_500_000;
const STEPS_BETWEEN_REPORTS: u64 = 1024;

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub graph: &'a Graph,
    /// The last cell must be a move from the first.
    pub closed: bool,
    pub from: Option<Cell>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub steps: u64,
    /// The tours counted so far.
    pub tours: u128,
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    /// The count needs more than 128 bits.
    Overflow,
}

/// Hears of progress, and answers whether to go on.
type Watch<'a> = &'a mut dyn FnMut(Progress) -> bool;

impl Question<'_> {
    /// The number of directed tours. A closed tour counts once, wherever it is begun.
    pub fn count(self, watch: Watch) -> Result<u128, Halt> {
        let mut search = Search::new(watch, false);
        for (start, alike) in self.starts() {
            if let Ok(whole) = Remainder::new(self.graph, start, self.closed) {
                search.weight = alike.into();
                search.finish(&whole)?;
            }
        }
        Ok(search.progress.tours)
    }

    /// One tour, or why there is none.
    ///
    /// An early mistake can cost a search dearly, so it begins again and again with more patience.
    /// It keeps the dead ends that it has met, and so does come to an end.
    pub fn find(self, watch: Watch) -> Result<Result<Vec<Cell>, Obstacle>, Halt> {
        let (mut open, mut obstacles) = (Vec::new(), Vec::new());
        for (start, _) in self.starts() {
            match Remainder::new(self.graph, start, self.closed) {
                Ok(whole) => open.push(whole),
                Err(obstacle) => obstacles.push(obstacle),
            }
        }
        obstacles.dedup();
        if let ([], [obstacle]) = (&open[..], &obstacles[..]) {
            return Ok(Err(*obstacle));
        }
        let mut search = Search::new(watch, true);
        let mut patience = 2 * u64::from(self.graph.cells.count());
        while !open.is_empty() {
            let whole = open.remove(0);
            search.deadline = search.progress.steps + patience;
            patience += patience / 64 + 1;
            match search.finish(&whole) {
                Ok(0) => {}
                Ok(_) => {
                    let mut tour = search.tour;
                    tour.reverse();
                    let first = tour.iter().position(|&cell| Some(cell) == self.from);
                    tour.rotate_left(first.unwrap_or(0));
                    return Ok(Ok(tour));
                }
                Err(_) if search.progress.steps > search.deadline => open.push(whole),
                Err(halt) => return Err(halt),
            }
        }
        Ok(Err(Obstacle::Exhausted))
    }

    /// The first cells worth trying, each with the number of cells that it stands for.
    fn starts(self) -> Vec<(Cell, u32)> {
        let first = |orbit: &Wide| Some((orbit.cells().next()?, orbit.count()));
        let mut starts: Vec<_> = self.graph.orbits.iter().filter_map(first).collect();
        starts.sort_by_key(|(cell, _)| self.graph.next[cell.index()].count());
        match self.from {
            _ if self.closed => starts.iter().take(1).map(|&(cell, _)| (cell, 1)).collect(),
            Some(cell) => vec![(cell, 1)],
            None => starts,
        }
    }
}

struct Search<'a> {
    watch: Watch<'a>,
    wants_one: bool,
    /// The tour found, last cell first.
    tour: Vec<Cell>,
    /// By the number of unvisited cells.
    known: Vec<HashMap<(Wide, Cell), u128>>,
    /// How many tours each one found stands for.
    weight: u128,
    progress: Progress,
    /// The step at which to give up.
    deadline: u64,
    dice: fastrand::Rng,
}

impl<'a> Search<'a> {
    fn new(watch: Watch<'a>, wants_one: bool) -> Self {
        Search {
            watch,
            wants_one,
            tour: Vec::new(),
            known: vec![HashMap::new(); Cell::LIMIT],
            weight: 1,
            progress: Progress::default(),
            deadline: u64::MAX,
            dice: fastrand::Rng::with_seed(0),
        }
    }

    /// The number of ways to finish.
    fn finish(&mut self, rest: &Remainder) -> Result<u128, Halt> {
        let mut ways = if rest.unvisited.is_empty() { self.tally(1)? } else { 0 };
        let mut moves: Vec<Cell> = (rest.moves(rest.head) & rest.unvisited).cells().collect();
        if self.wants_one {
            // Warnsdorff's rule: first to the cell with the fewest ways on.
            self.dice.shuffle(&mut moves);
            moves.sort_by_key(|&to| rest.moves(to).count());
        }
        for to in moves {
            let (level, key) = (rest.unvisited.count() as usize, (rest.unvisited, to));
            if let Some(&known) = self.known[level].get(&key) {
                ways += self.tally(known)?;
                continue;
            }
            self.step()?;
            let found = rest.after(to).map_or(Ok(0), |rest| self.finish(&rest))?;
            self.known[level].insert(key, found);
            ways += found;
            if self.wants_one && ways > 0 {
                break;
            }
        }
        if self.wants_one && ways > 0 {
            self.tour.push(rest.head);
        }
        Ok(ways)
    }

    fn tally(&mut self, ways: u128) -> Result<u128, Halt> {
        let tours = ways.checked_mul(self.weight).and_then(|n| n.checked_add(self.progress.tours));
        self.progress.tours = tours.ok_or(Halt::Overflow)?;
        Ok(ways)
    }

    fn step(&mut self) -> Result<(), Halt> {
        self.progress.steps += 1;
        if self.progress.steps > self.deadline {
            return Err(Halt::Stopped);
        }
        if !self.progress.steps.is_multiple_of(STEPS_BETWEEN_REPORTS) {
            return Ok(());
        }
        if self.known.iter().map(HashMap::len).sum::<usize>() > MOST_REMEMBERED {
            let fullest = self.known.iter_mut().max_by_key(|level| level.len());
            *fullest.expect("there are levels") = HashMap::new();
        }
        (self.watch)(self.progress).then_some(()).ok_or(Halt::Stopped)
    }
}
