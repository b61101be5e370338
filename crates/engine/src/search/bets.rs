//! Where the search looks less deep, or deeper, than asked. Each step says what it bets on.

use heterodox_rules::{Bits, Move};

use super::node::{Facts, Node};
use super::order::Picker;
use super::scores::{self, is_proven};
use super::{Window, Worker};
use crate::table::{Bound, Entry};

impl<B: Bits> Worker<'_, B> {
    /// Passing cannot be a safe lower bound where captures are compulsory, or with several moves to a turn.
    #[inline(always)]
    pub(super) fn cut_without_moving(&mut self, node: Node, facts: &Facts) -> Option<i32> {
        let (Node { window, depth, ply, .. }, shared) = (node, self.shared);
        let eval = facts.eval.filter(|_| {
            self.shared.may_stand && !self.shared.rules.upsets.turns && !is_proven(window.beta)
        })?;
        let stored = facts.entry.map(|entry| (entry, scores::from_table(entry.score, ply)));
        let estimate = stored
            .filter(|&(entry, score)| !is_proven(score) && entry.settles(score, eval))
            .map_or(eval, |(_, score)| score);

        // So far ahead that a few plies will not change it.
        if depth <= 8
            && estimate - shared.margin(55 * (depth - i32::from(facts.improving))) - 10
                >= window.beta
        {
            return Some(estimate.midpoint(window.beta));
        }

        // So far behind that only a capture could help.
        if depth <= 3 && estimate + shared.margin(240 * depth) < window.alpha {
            let score = self.quiesce(window, ply, 0);
            if score <= window.alpha {
                return Some(score);
            }
        }

        // Still ahead after giving the enemy a free move. With only pawns, having to move can be the trouble.
        let (rules, side) = (self.shared.rules, self.pos.side());
        let officers = self.pos.of_side(side)
            & !(self.pos.of_types(rules.pawn_types) | rules.royals(&self.pos, side));
        if depth >= 3
            && estimate >= window.beta
            && officers.any()
            && self.pos.last_move() != Move::NONE
        {
            let reduction = 4 + depth / 4 + ((estimate - window.beta) / shared.margin(180)).min(3);
            let frame = &mut self.frames[ply];
            (frame.slot, frame.quiet_path, frame.reduction) = (0, None, 0);
            self.pos.make_null();
            self.enter(ply);
            let score = self.descend(true, window, depth - reduction, ply, !node.expects_cut);
            self.pos.undo();
            // With a single officer it can be too, so a shallow search of real moves must agree.
            let check = Node { depth: depth - reduction, excluded: Some(Move::NONE), ..node };
            let is_trusted = officers.has_several() || check.depth < 2;
            if score >= window.beta && (is_trusted || self.search(check) >= window.beta) {
                return Some(if is_proven(score) { window.beta } else { score });
            }
        }
        None
    }

    /// Any move may be the one that escapes a mate, or gives a quicker one.
    #[inline(always)]
    pub(super) fn may_prune(&self, best: i32, alpha: i32) -> bool {
        best > -scores::PROVEN && alpha < scores::PROVEN && self.shared.may_stand
    }

    /// Whether a quiet move is unlikely to reach `alpha` in `depth` more plies.
    #[inline(always)]
    pub(super) fn is_hopeless(&self, facts: &Facts, depth: i32, alpha: i32) -> bool {
        facts.eval.is_some_and(|eval| eval + self.shared.margin(88 * (depth + 1)) <= alpha)
    }

    /// Near the horizon, late moves, hopeless moves and moves that lose material are not worth making.
    #[inline(always)]
    pub(super) fn is_futile(
        &self,
        mv: Move,
        victims: Option<B>,
        node: Node,
        facts: &Facts,
        standing: (usize, i32, i32),
        picker: &mut Picker,
    ) -> bool {
        let ((count, reduced, merit), depth, shared) = (standing, node.depth, self.shared);
        if let Some(victims) = victims {
            return picker.is_losing()
                && depth <= 8
                && !self.holds(mv, self.gain(mv, victims), -shared.margin(96 * depth));
        }
        let breadth = (3 + depth * depth) * if shared.is_sharp { 21 } else { 12 } / 8;
        if count as i32 >= breadth / (2 - i32::from(facts.improving)) {
            picker.skips_quiets = true;
        }
        if self.checks(mv, self.enemy_royal()) {
            return !shared.is_sharp
                && depth <= 6
                && !self.holds(mv, 0, -shared.margin(160 * depth));
        }
        if reduced <= 7 && self.is_hopeless(facts, reduced, node.window.alpha) {
            picker.skips_quiets = true;
            return mv.promotion().is_none();
        }
        (depth <= 4 && merit < -3500 * depth)
            || (reduced <= 7 && !self.holds(mv, 0, -shared.margin(20 * reduced * reduced) - 20))
    }

    /// In a sharp game, a check that costs nothing is often the start of a mate just past the horizon.
    #[inline(always)]
    pub(super) fn is_telling_check(&self, mv: Move, victims: Option<B>, node: Node) -> bool {
        self.shared.is_sharp
            && node.depth <= 6
            && (node.ply as i32) < 2 * self.root_depth
            && self.checks(mv, self.enemy_royal())
            && self.holds(mv, victims.map_or(0, |victims| self.gain(mv, victims)), 0)
    }

    /// Where a rule leaves only one move, following it costs no depth.
    #[inline(always)]
    pub(super) fn is_compelled(&self, node: Node, picker: &Picker) -> bool {
        self.shared.rules.upsets.move_list
            && picker.moves.len() == 1
            && node.excluded.is_none()
            && (node.ply as i32) < 2 * self.root_depth + 2
    }

    /// If no other move comes near the table's, that one deserves more depth. If several beat beta, so does the node.
    #[inline(always)]
    pub(super) fn singularity(&mut self, node: Node, facts: &Facts, mv: Move) -> Result<i32, i32> {
        let Node { depth, ply, window, .. } = node;
        let is_reliable = |entry: &Entry| {
            i32::from(entry.depth) >= depth - 3
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
        };
        let Some(entry) = facts
            .entry
            .filter(|entry| depth >= 6 && (ply as i32) < 2 * self.root_depth && is_reliable(entry))
        else {
            return Ok(0);
        };
        let stored = scores::from_table(entry.score, ply);
        if is_proven(stored) {
            return Ok(0);
        }
        let bar = stored - self.shared.margin(4 * depth) / 3;
        let others = self.search(Node {
            window: Window::above(bar - 1),
            depth: (depth - 1) / 2,
            excluded: Some(mv),
            ..node
        });
        match () {
            () if others < bar => Ok(1 + i32::from(
                !facts.is_pv && others < bar - 25 && (ply as i32) < self.root_depth,
            )),
            () if bar >= window.beta => Err(bar),
            () => Ok(-i32::from(stored >= window.beta || node.expects_cut)),
        }
    }
}
