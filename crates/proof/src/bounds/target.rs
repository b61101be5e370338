//! The position that a proof game must reach.

use heterodox_rules::mechanisms::Keeps;
use heterodox_rules::{Bits, Diagram, Position, Rules, Side};

use super::distances::{Distances, FAR, Man};
use super::memo::MOST_MEN;

pub struct Target {
    pub men: [Vec<Man>; 2],
}

impl Target {
    pub fn new<B: Bits>(rules: &Rules<B>, diagram: &Diagram) -> Target {
        let men = Side::BOTH.map(|side| {
            let cells = rules.cells.cells().filter(|&cell| diagram.piece_on(cell).belongs_to(side));
            cells.map(|cell| Man { kind: diagram.piece_on(cell).kind(), cell }).collect()
        });
        Target { men }
    }

    /// Whether every man will get to its place by moves that [`Distances`] knows.
    #[inline]
    pub fn has_plain_routes<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        rules.keeps.has(Keeps::MOVES | Keeps::CAPTURES)
            || pos.men().count() as usize <= self.men[0].len() + self.men[1].len()
    }

    /// A bound that holds whatever a capture does to the captor. Each capture takes a move and may
    /// supply one man of the target. All the others must walk to their places.
    pub fn is_near<B: Bits>(
        &self,
        distances: &Distances<B>,
        pos: &Position<B>,
        moves: [u32; 2],
    ) -> bool {
        let captures = pos.men().count() as usize - self.men[0].len() - self.men[1].len();
        let (mut costs, mut count, mut supplied) = ([0; 2 * MOST_MEN], 0, 0);
        for side in Side::BOTH {
            let (men, start) = (pos.of_side(side), count);
            let is_placed = |goal: &&Man| men.has(goal.cell) && Man::on(pos, goal.cell) == **goal;
            for &goal in self.men[side].iter().filter(|goal| !is_placed(goal)).take(MOST_MEN) {
                let cost = |cell| distances.from(side, Man::on(pos, cell)).cost(goal).moves;
                costs[count] = men.cells().map(cost).min().unwrap_or(FAR).into();
                count += 1;
            }
            costs[start..count].sort_unstable();
            let fits = |&end: &usize| costs[start..end].iter().sum::<u32>() <= moves[side];
            supplied += count - (start..=count).rfind(fits).unwrap_or(start);
        }
        costs[..count].sort_unstable();
        let walks: u32 = costs[..count.saturating_sub(captures)].iter().sum();
        supplied <= captures && walks + captures as u32 <= moves[0] + moves[1]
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
            if more == fixed || !self.has_plain_routes(rules, root) {
                return distances;
            }
            fixed = more;
        }
    }
}
