//! The network's two views, brought up to date from the last position that it judged.
//!
//! Positions that are judged one after another are much alike. So comparing them costs less than
//! following every move, most of which lead to no evaluation.

use heterodox_rules::{Bits, Cell, Piece, PieceType, Position, Rules, Side};

use super::network::View;
use super::{Inputs, Network};

const LANES: usize = Network::LANES;

#[repr(align(64))]
struct Sums([i16; Network::WIDEST]);

pub struct Accumulator<B> {
    /// `None` before the first position.
    views: [Option<View>; 2],
    sums: [Sums; 2],
    /// The position that the sums are for.
    sides: [B; 2],
    types: [B; PieceType::LIMIT],
    pieces: [Piece; Cell::LIMIT],
    counters: [[u8; PieceType::LIMIT + 1]; 2],
}

impl<B: Bits> Default for Accumulator<B> {
    fn default() -> Self {
        Accumulator {
            views: [None; 2],
            sums: Side::BOTH.map(|_| Sums([0; Network::WIDEST])),
            sides: [B::EMPTY; 2],
            types: [B::EMPTY; PieceType::LIMIT],
            pieces: [Piece::NONE; Cell::LIMIT],
            counters: [[0; PieceType::LIMIT + 1]; 2],
        }
    }
}

impl Sums {
    #[inline(always)]
    fn change(&mut self, network: &Network, row: usize, by: impl Fn(i16, i16) -> i16) {
        let row = network.rows[row * network.width..][..network.width].as_chunks::<LANES>().0;
        for (sums, row) in self.0.as_chunks_mut::<LANES>().0.iter_mut().zip(row) {
            *sums = std::array::from_fn(|lane| by(sums[lane], row[lane]));
        }
    }

    #[inline(always)]
    fn weighed(&self, outputs: &[i16]) -> i32 {
        let mut total = 0;
        for (sums, outputs) in
            self.0.as_chunks::<LANES>().0.iter().zip(outputs.as_chunks::<LANES>().0)
        {
            for lane in 0..LANES {
                let clipped = sums[lane].clamp(0, Network::ONE);
                // The first product fits 16 bits, so that processors can pair the second with the sum.
                total += i32::from(clipped.wrapping_mul(outputs[lane])) * i32::from(clipped);
            }
        }
        total
    }
}

impl<B: Bits> Accumulator<B> {
    /// What the network adds for the side to move.
    #[inline(always)]
    pub fn judge(
        &mut self,
        network: &Network,
        inputs: &Inputs,
        rules: &Rules<B>,
        pos: &Position<B>,
    ) -> i32 {
        let views = [inputs.view(rules, pos, Side::White), inputs.view(rules, pos, Side::Black)];
        self.follow_board(network, inputs, views, rules, pos);
        self.follow_counters(network, inputs, views, rules, pos);
        for view in views {
            if self.views[view.side].replace(view) != Some(view) {
                let sums = &mut self.sums[view.side];
                sums.0.fill(0);
                inputs.each(view, &rules.spec, pos, |row| {
                    sums.change(network, row, i16::wrapping_add);
                });
            }
        }
        let (ours, theirs) = network.outputs.split_at(network.width);
        let total = i64::from(self.sums[pos.side()].weighed(ours))
            + i64::from(self.sums[!pos.side()].weighed(theirs));
        (total * i64::from(Network::POINTS_PER_UNIT) / i64::from(Network::ONE).pow(2)) as i32
    }

    #[inline(always)]
    fn follow_board(
        &mut self,
        network: &Network,
        inputs: &Inputs,
        views: [View; 2],
        rules: &Rules<B>,
        pos: &Position<B>,
    ) {
        let mut changed = B::EMPTY;
        for side in Side::BOTH {
            changed |=
                std::mem::replace(&mut self.sides[side], pos.of_side(side)) ^ pos.of_side(side);
        }
        for kind in rules.spec.types() {
            let cells = pos.of_type(kind);
            changed |= std::mem::replace(&mut self.types[kind.index()], cells) ^ cells;
        }
        for cell in changed.cells() {
            let new = pos.piece_on(cell);
            let old = std::mem::replace(&mut self.pieces[cell.index()], new);
            for view in views {
                if let Some(row) = inputs.piece(view, old, cell) {
                    self.sums[view.side].change(network, row, i16::wrapping_sub);
                }
                if let Some(row) = inputs.piece(view, new, cell) {
                    self.sums[view.side].change(network, row, i16::wrapping_add);
                }
            }
        }
    }

    #[inline(always)]
    fn follow_counters(
        &mut self,
        network: &Network,
        inputs: &Inputs,
        views: [View; 2],
        rules: &Rules<B>,
        pos: &Position<B>,
    ) {
        for owner in Side::BOTH {
            for (counter, new) in inputs.counters(&rules.spec, pos, owner) {
                let old = std::mem::replace(&mut self.counters[owner][counter], new);
                for count in old.min(new)..old.max(new) {
                    for view in views {
                        let (sums, row) = (
                            &mut self.sums[view.side],
                            inputs.more_than(view, owner, counter, count),
                        );
                        if new > old {
                            sums.change(network, row, i16::wrapping_add);
                        } else {
                            sums.change(network, row, i16::wrapping_sub);
                        }
                    }
                }
            }
        }
    }
}
