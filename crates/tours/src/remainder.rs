//! What is left of a tour, and three arguments that strike out moves which cannot be part of it.

use std::fmt;

use heterodox_rules::{Bits, Cell, Wide};

use crate::Graph;
use crate::graph::reachable;

/// Why there is no tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Unreachable,
    DeadEnds,
    Unbalanced,
    Split,
    Exhausted,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Obstacle::Unreachable => "the piece's moves do not link all the cells",
            Obstacle::DeadEnds => "some cell is left without one way in and another out",
            Obstacle::Unbalanced => "some cells outnumber all the cells that they lead to",
            Obstacle::Split => "without the moves that no tour could use, the board falls apart",
            Obstacle::Exhausted => "every possibility has been ruled out",
        })
    }
}

/// The unvisited cells and the piece's own, which a tour joins in one cycle: a link back to
/// the piece's cell is not a move, but says that the tour may end here.
#[derive(Clone)]
pub struct Remainder {
    pub head: Cell,
    pub unvisited: Wide,
    next: Vec<Wide>,
    /// A different predecessor for each cell, kept from move to move since little of it changes.
    before: Vec<Option<Cell>>,
}

impl Remainder {
    pub fn new(graph: &Graph, head: Cell, closed: bool) -> Result<Remainder, Obstacle> {
        let mut next = graph.next.clone();
        for cell in graph.cells.cells().filter(|_| !closed) {
            next[cell.index()] |= Wide::single(head).when(cell != head || graph.cells.count() == 1);
        }
        let before = vec![None; next.len()];
        let whole = Remainder { head, unvisited: graph.cells.without(head), next, before };
        if !whole.is_connected() || whole.moves(head).is_empty() {
            return Err(Obstacle::Unreachable);
        }
        whole.narrowed()
    }

    pub fn moves(&self, from: Cell) -> Wide {
        self.next[from.index()]
    }

    pub fn after(&self, to: Cell) -> Result<Remainder, Obstacle> {
        let mut rest =
            Remainder { head: to, unvisited: self.unvisited.without(to), ..self.clone() };
        for cell in rest.unvisited.cells() {
            let next = &mut rest.next[cell.index()];
            *next = *next & rest.unvisited | Wide::single(to).when(next.has(self.head));
        }
        rest.next[to.index()] &= rest.unvisited;
        rest.before[to.index()] = self.before[self.head.index()];
        rest.narrowed()
    }

    fn narrowed(mut self) -> Result<Remainder, Obstacle> {
        if self.unvisited.any() {
            self.keep_two_links_each()?;
            self.match_predecessors()?;
            self.keep_matchable_moves();
            if !self.is_connected() {
                return Err(Obstacle::Split);
            }
        }
        Ok(self)
    }

    fn live(&self) -> Wide {
        self.unvisited.with(self.head)
    }

    fn reversed(&self, links: &[Wide]) -> Vec<Wide> {
        let mut back = vec![Wide::EMPTY; links.len()];
        for from in self.live().cells() {
            for to in links[from.index()].cells() {
                back[to.index()] = back[to.index()].with(from);
            }
        }
        back
    }

    fn is_connected(&self) -> bool {
        let live = self.live();
        let spans = |links: &[Wide]| reachable(links, self.head, live) == live;
        spans(&self.next) && spans(&self.reversed(&self.next))
    }

    /// A cell with only two links must use both, and a cell that must use two can use no third.
    fn keep_two_links_each(&mut self) -> Result<(), Obstacle> {
        let (head, live) = (self.head, self.live());
        let mut links = self.reversed(&self.next);
        let mut ends = std::mem::replace(&mut links[head.index()], Wide::EMPTY);
        for cell in live.cells() {
            links[cell.index()] |= self.moves(cell).without(head);
        }
        let (mut needed, mut pending) = (vec![Wide::EMPTY; links.len()], live);
        while let Some(cell) = pending.cells().next() {
            pending = pending.without(cell);
            let (own, wanted) = (links[cell.index()], if cell == head { 1 } else { 2 });
            let most = own.count() + u32::from(ends.has(cell));
            let least = needed[cell.index()].count() + u32::from(ends == Wide::single(cell));
            let ends_before = ends;
            if most < wanted || least > wanted {
                return Err(Obstacle::DeadEnds);
            } else if most == wanted {
                for other in (own & !needed[cell.index()]).cells() {
                    needed[other.index()] = needed[other.index()].with(cell);
                    pending = pending.with(other);
                }
                needed[cell.index()] = own;
                if ends.has(cell) {
                    ends = Wide::single(cell);
                }
            } else if least == wanted {
                for other in (own & !needed[cell.index()]).cells() {
                    links[other.index()] = links[other.index()].without(cell);
                    pending = pending.with(other);
                }
                links[cell.index()] = needed[cell.index()];
                if ends != Wide::single(cell) {
                    ends = ends.without(cell);
                }
            }
            if ends != ends_before && ends.count() == 1 {
                pending |= ends_before;
            }
        }
        for cell in live.cells() {
            let exit = Wide::single(head).when(ends.has(cell));
            self.next[cell.index()] &= links[cell.index()].without(head) | exit;
        }
        Ok(())
    }

    /// In a tour, no two cells have the same successor.
    fn match_predecessors(&mut self) -> Result<(), Obstacle> {
        let live = self.live();
        let mut unmatched = live;
        for cell in live.cells() {
            let holds = |&from: &Cell| unmatched.has(from) && self.moves(from).has(cell);
            let from = self.before[cell.index()].filter(holds);
            self.before[cell.index()] = from;
            unmatched &= !Wide::of(from);
        }
        let is_matched = unmatched.cells().all(|from| self.augment(from, &mut { Wide::EMPTY }));
        is_matched.then_some(()).ok_or(Obstacle::Unbalanced)
    }

    fn augment(&mut self, from: Cell, tried: &mut Wide) -> bool {
        let fresh = self.moves(from) & !*tried;
        *tried |= fresh;
        let free = fresh.cells().find(|to| self.before[to.index()].is_none());
        let found = free.or_else(|| {
            let mut taken = fresh.cells();
            taken.find(|to| self.before[to.index()].is_some_and(|rival| self.augment(rival, tried)))
        });
        found.inspect(|to| self.before[to.index()] = Some(from)).is_some()
    }

    /// A move is in some such matching only if a ring of cells can each pass their successor on.
    fn keep_matchable_moves(&mut self) {
        let mut rivals = vec![Wide::EMPTY; self.next.len()];
        let mut left = self.live();
        for to in left.cells() {
            let from = self.before[to.index()].expect("every cell has been matched");
            rivals[to.index()] = self.moves(from);
        }
        let back = self.reversed(&rivals);
        while let Some(cell) = left.cells().next() {
            let ring = reachable(&back, cell, reachable(&rivals, cell, left));
            for from in ring.cells().filter_map(|to| self.before[to.index()]) {
                self.next[from.index()] &= ring;
            }
            left &= !ring;
        }
    }
}
