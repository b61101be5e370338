//! What a run of captures on one cell wins or loses.

use heterodox_rules::{Bits, Cell, Move, MoveKind, Side};

use super::Worker;

/// More than any exchange can win, so that a royal piece captures last.
const ROYAL: i32 = 50_000;

impl<B: Bits> Worker<'_, B> {
    #[inline(always)]
    fn value_on(&self, cell: Cell) -> i32 {
        self.shared.stakes[self.pos.piece_on(cell).kind().index()]
    }

    /// What a move wins at once: its victims, less any friends among them, and its promotion.
    #[inline(always)]
    pub(super) fn gain(&self, mv: Move, victims: B) -> i32 {
        let values = &self.shared.weights.values;
        let mut gain = mv.promotion().map_or(0, |kind| {
            values[kind.index()] - values[self.pos.piece_on(mv.from()).kind().index()]
        });
        let enemies = self.pos.of_side(!self.pos.side());
        victims.each(|cell| {
            gain += if enemies.has(cell) { self.value_on(cell) } else { -self.value_on(cell) }
        });
        gain
    }

    /// Whether a move that wins `gain` at once still has `threshold` when both sides have finished capturing.
    #[inline(always)]
    pub(super) fn holds(&self, mv: Move, gain: i32, threshold: i32) -> bool {
        if gain < threshold {
            return false;
        }
        let kind = mv.becomes().unwrap_or(self.pos.piece_on(mv.from()).kind());
        let stake = self.shared.stakes[kind.index()];
        let is_exposed = !matches!(mv.kind(), MoveKind::Castle | MoveKind::Pass | MoveKind::Remove);
        gain - stake >= threshold
            || !is_exposed
            || !self.shared.judges_exchanges
            || self.survives(mv, gain - threshold, stake)
    }

    /// `margin` is what the mover can afford to lose, and `stake` the value of the piece on the cell.
    fn survives(&self, mv: Move, mut margin: i32, mut stake: i32) -> bool {
        let (rules, pos, to) = (self.shared.rules, &self.pos, mv.to());
        let mut men = pos.men().with(to)
            & !B::single(mv.from()).when(mv.kind() != MoveKind::Drop && mv.from() != to);
        let mut suspects = [None; 2];
        let mut side = !pos.side();
        loop {
            let candidates =
                *suspects[side].get_or_insert_with(|| rules.suspects(pos, to, side)) & men;
            let Some(from) = self.cheapest_attacker(side, candidates, to, men) else { break };
            // From here on `margin` is the new capturer's, who must come out ahead and not just level.
            margin = stake - margin - 1;
            if margin < 0 {
                break;
            }
            (men, stake) = (men.without(from), self.value_on(from));
            side = !side;
            if margin >= stake {
                break;
            }
        }
        side != pos.side()
    }

    #[inline(always)]
    fn cheapest_attacker(&self, side: Side, mut candidates: B, to: Cell, men: B) -> Option<Cell> {
        loop {
            let mut cheapest = i32::MAX;
            candidates
                .each(|cell| cheapest = cheapest.min(self.value_on(cell) << 8 | i32::from(cell.0)));
            let from = candidates.any().then_some(Cell(cheapest as u8))?;
            let movement = self.shared.rules.movement(side, self.pos.piece_on(from).kind());
            if movement
                .reach_to(from, to, men | self.pos.walls(), men, self.pos.unmoved())
                .capture
                .has(to)
            {
                return Some(from);
            }
            candidates = candidates.without(from);
        }
    }
}

/// What changes hands when a piece of each type is captured.
pub fn stakes<B: Bits>(rules: &heterodox_rules::Rules<B>, values: &[i32; 128]) -> [i32; 128] {
    let mut stakes = *values;
    for kind in rules.spec.types() {
        let piece = rules.spec.piece(kind);
        let in_hand = piece.promoted_from.filter(|_| piece.is_promoted_form()).unwrap_or(kind);
        if piece.royal {
            stakes[kind.index()] = ROYAL;
        } else if rules.spec.reserves.captives == heterodox_rules::spec::Captives::Hand {
            stakes[kind.index()] += values[in_hand.index()];
        }
    }
    stakes
}
