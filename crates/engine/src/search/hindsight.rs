//! What a node can tell of the move that led to it.

use heterodox_rules::Bits;

use super::history::bonus;
use super::node::{Facts, Node};
use super::{Frame, NO_EVAL, Worker};

impl<B: Bits> Worker<'_, B> {
    /// Marks the last move by what it did to the evaluation, and returns the depth to add for it.
    #[inline(always)]
    pub(super) fn review_last_move(&mut self, node: Node, facts: &Facts) -> i32 {
        let Frame { eval: before, quiet_path, reduction, .. } = self.frames[node.ply - 1];
        let is_fresh = node.excluded.is_none() && self.pos.last_mover() != self.pos.side();
        let Some((eval, before)) = facts.eval.zip(before).filter(|_| is_fresh) else { return 0 };
        let (shared, tempi) = (self.shared, 2 * self.shared.tempo);
        let gain = tempi - eval - before;
        if let Some(path) = quiet_path.filter(|_| facts.raw_eval != NO_EVAL) {
            self.memory.quiets.reward(path, (96 * gain / shared.volatility).clamp(-1000, 1000));
        }
        // It was reduced too far if it turns out well, and not far enough if it turns out badly.
        let is_poor =
            reduction >= 1 && node.depth >= 2 && !facts.is_pv && gain < -shared.margin(120);
        i32::from(reduction >= 3 && gain > tempi) - i32::from(is_poor)
    }

    /// Marks up the quiet move that led to a node where, against expectation, nothing would do.
    pub(super) fn praise_last_move(&mut self, node: Node) {
        let Frame { quiet_path, slot, .. } = self.frames[node.ply - 1];
        if let Some(path) = quiet_path {
            self.memory.quiets.reward(path, bonus(node.depth));
            for row in &self.sequel_rows(node.ply - 1)[..2] {
                self.memory.sequels.reward(row + slot, bonus(node.depth));
            }
        }
    }
}
