//! What the rest of a series could still win, so that a beam keeps pieces that are on their way.

use std::cmp::Reverse;

use heterodox_proof::series::{Distances, Roads};
use heterodox_rules::{Bits, Cell, PieceType, Position};

use super::judge::Judge;

/// The enemies that are worth a trip, and last a promotion.
const PRIZES: usize = 16;
const PROMOTION: usize = PRIZES - 1;
/// Further trips depend too much on the earlier ones to be foreseen.
const TRIPS: usize = 3;

pub struct Prospects {
    targets: Vec<Cell>,
    values: [i32; PRIZES],
    /// By type and cell, the moves to each prize.
    distances: Vec<[u8; PRIZES]>,
    cells: usize,
}

impl Prospects {
    /// For the side to move.
    pub fn new<B: Bits>(judge: &Judge<B>, pos: &Position<B>) -> Prospects {
        let (rules, spec, side) = (judge.rules, &judge.rules.spec, pos.side());
        let value = |cell: Cell| judge.weights.values[pos.piece_on(cell).kind().index()];
        let mut targets: Vec<Cell> =
            (pos.of_side(!side) & !rules.royals(pos, !side)).cells().collect();
        targets.sort_by_key(|&cell| Reverse(value(cell)));
        targets.truncate(PROMOTION);
        let (roads, cells) = (Roads::new(rules, pos), spec.board.size());
        let posts =
            || spec.types().flat_map(|kind| spec.board.cells().map(move |cell| (kind, cell)));
        let mut distances = vec![[Distances::FAR; PRIZES]; spec.pieces.len() * cells];
        let mut values = [0; PRIZES];
        for (prize, &cell) in targets.iter().enumerate() {
            let capturing = roads.to_capture(cell);
            values[prize] = value(cell);
            for (row, post) in distances.iter_mut().zip(posts()) {
                row[prize] = capturing.from(post);
            }
        }
        if let Some(pawn) = pos.present(side).types().max_by_key(|kind| judge.gains[kind.index()]) {
            let worth = |kind: PieceType| judge.weights.values[kind.index()];
            values[PROMOTION] = judge.gains[pawn.index()];
            let promoting = roads.to_stand(
                posts().filter(|&(kind, _)| worth(kind) == worth(pawn) + values[PROMOTION]),
            );
            for (row, post) in distances.iter_mut().zip(posts()).filter(|(_, post)| post.0 == pawn)
            {
                row[PROMOTION] = promoting.from(post);
            }
        }
        if judge.weights.sheds {
            values = [0; PRIZES];
        }
        Prospects { targets, values, distances, cells }
    }

    /// Always less than what the same prizes are worth once won.
    pub fn within<B: Bits>(&self, pos: &Position<B>, moves: u32) -> i32 {
        let mut nearest = [Distances::FAR; PRIZES];
        pos.of_side(pos.side()).each(|cell| {
            let row =
                &self.distances[pos.piece_on(cell).kind().index() * self.cells + cell.index()];
            nearest = std::array::from_fn(|prize| nearest[prize].min(row[prize]));
        });
        for (prize, &cell) in self.targets.iter().enumerate() {
            if !pos.of_side(!pos.side()).has(cell) {
                nearest[prize] = Distances::FAR;
            }
        }
        let (mut left, mut total) = (moves.min(u32::from(Distances::FAR) - 1) as i32, 0);
        for _ in 0..TRIPS {
            let distance = |prize: usize| i32::from(nearest[prize].max(1));
            let in_range = (0..PRIZES).filter(|&prize| distance(prize) <= left);
            let Some(prize) =
                in_range.max_by_key(|&prize| self.values[prize] / (distance(prize) + 2))
            else {
                break;
            };
            total += self.values[prize] * (20 - distance(prize).min(12)) / 32;
            left -= distance(prize);
            nearest[prize] = Distances::FAR;
        }
        total
    }
}
