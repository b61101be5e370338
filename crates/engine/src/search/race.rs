//! Where reaching a goal wins, a position is not quiet while a runner is one step from it.

use heterodox_rules::{Bits, Wanted};

use super::Worker;
use super::scores::is_proven;

impl<B: Bits> Worker<'_, B> {
    /// The score of a last step to the goal, if one wins at once.
    #[inline(always)]
    pub(super) fn arrival(&mut self, ply: usize) -> Option<i32> {
        let (race, side) = (self.shared.weights.race.as_ref()?, self.pos.side());
        let runners = self.pos.of_types(race.runners[side]) & self.pos.of_side(side);
        let ready = Some(runners & race.thresholds[side]).filter(|ready| ready.any())?;
        self.win_between(ready, race.goals[side], ply)
    }

    #[inline(never)]
    fn win_between(&mut self, origins: B, targets: B, ply: usize) -> Option<i32> {
        let mut picker = self.generate(Wanted::All);
        picker.moves.retain(|mv| mv.has_origin() && origins.has(mv.from()) && targets.has(mv.to()));
        let win = picker.moves.iter().find_map(|&mv| {
            let passed = self.make(mv, ply);
            let score = self.ended(ply + 1).map(|score| if passed { -score } else { score });
            self.pos.undo();
            score.filter(|&score| score > 0 && is_proven(score))
        });
        self.pickers.push(picker);
        win
    }
}
