//! Whether the game is over, and why.

use crate::{Bits, Position, Rules, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// From 0 for a loss to 1 for a win.
    pub white_score: f32,
    pub reason: &'static str,
}

impl Outcome {
    /// `side` scores `score`.
    pub fn new(side: Side, score: f32, reason: &'static str) -> Outcome {
        Outcome { white_score: if side == Side::White { score } else { 1.0 - score }, reason }
    }

    pub fn draw(reason: &'static str) -> Outcome {
        Outcome { white_score: 0.5, reason }
    }

    pub fn score(self, side: Side) -> f32 {
        Outcome::new(side, self.white_score, self.reason).white_score
    }

    /// The side that scores more than half.
    pub fn winner(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.score(side) > 0.5)
    }

    /// The result as a score sheet gives it: `1-0`, `1/2-1/2`, `3/4-1/4`.
    pub fn result(self) -> String {
        let text = |side| match (self.score(side) * 100.0).round() as u32 {
            0 => "0".to_owned(),
            25 => "1/4".to_owned(),
            50 => "1/2".to_owned(),
            75 => "3/4".to_owned(),
            100 => "1".to_owned(),
            hundredths => format!("0.{hundredths:02}"),
        };
        Side::BOTH.map(text).join("-")
    }
}

impl<B: Bits> Rules<B> {
    #[inline(always)]
    pub fn has_lost_royals(&self, pos: &Position<B>, side: Side) -> bool {
        match (self.royals_needed[side], self.royals(pos, side)) {
            (0, _) => false,
            (1, royals) => royals.is_empty(),
            (needed, royals) => royals.count() < needed,
        }
    }

    /// An ending that leaves the game without moves, whatever the pieces could do.
    #[inline(always)]
    pub fn ending(&self, pos: &Position<B>) -> Option<Outcome> {
        if !self.ends_early || pos.owes() {
            return None;
        }
        // A side that destroys its own royal piece with the enemy's has lost first.
        let mover = pos.last_mover();
        let loser = [mover, !mover].into_iter().find(|&side| self.has_lost_royals(pos, side));
        if let Some(side) = loser {
            let score = self.spec.endings.checkmate;
            return Some(Outcome::new(side, score, "capture of the royal piece"));
        }
        let ending = self.mechanisms.iter().find_map(|rule| rule.ending(self, pos));
        ending.map(|outcome| self.without_tie(pos, outcome))
    }

    /// The outcome of a position that has no legal move.
    pub fn outcome_without_moves(&self, pos: &Position<B>) -> Outcome {
        let (side, endings) = (pos.side(), &self.spec.endings);
        match self.ending(pos) {
            Some(outcome) => outcome,
            None if self.in_check(pos, side) && !self.is_smothered(pos) => {
                let judged = self.mechanisms().find_map(|rule| rule.checkmate(self, pos));
                judged.map_or(Outcome::new(side, endings.checkmate, "checkmate"), |outcome| {
                    self.without_tie(pos, outcome)
                })
            }
            None => {
                let judged = self.mechanisms.iter().find_map(|mechanism| mechanism.stalemate(pos));
                self.without_tie(
                    pos,
                    judged.unwrap_or(Outcome::new(side, endings.stalemate, "stalemate")),
                )
            }
        }
    }

    /// An ending by repetition, the move count or lack of material, in a position that has moves.
    pub fn adjudicate(&self, pos: &Position<B>) -> Option<Outcome> {
        if let Some(outcome) = self.forfeit(pos) {
            return Some(outcome);
        }
        let repetition = self.spec.endings.repetition.filter(|_| pos.step() == 0);
        if let Some(cycle) = repetition.and_then(|rule| pos.recurrences().nth(rule.count - 2)) {
            return Some(self.judge_repetition(&mut pos.clone(), cycle));
        }
        if self.is_past_move_limit(pos) {
            return Some(self.outcome_at_move_limit(pos));
        }
        (!pos.owes() && self.is_dead(pos)).then(|| Outcome::draw("insufficient material"))
    }

    #[inline(always)]
    pub fn is_past_move_limit(&self, pos: &Position<B>) -> bool {
        let endings = &self.spec.endings;
        let clock = u32::from(pos.clock());
        let is_past = |limit| clock >= 2 * limit && clock >= 2 * limit + self.uncounted_turns(pos);
        (endings.move_limit.is_some_and(is_past)
            || endings.last_move.is_some_and(|last| pos.turn() >= 2 * last))
            && pos.step() == 0
    }

    #[cold]
    fn uncounted_turns(&self, pos: &Position<B>) -> u32 {
        self.mechanisms().map(|rule| rule.uncounted_turns(self, pos)).sum()
    }

    /// The outcome if the last `cycle` moves, which repeat a position, ended the game.
    pub fn judge_repetition(&self, pos: &mut Position<B>, cycle: usize) -> Outcome {
        let score = self.spec.endings.repetition.map_or(0.5, |rule| rule.scores[pos.last_mover()]);
        let judged =
            self.mechanisms.iter().find_map(|mechanism| mechanism.repetition(self, pos, cycle));
        self.without_tie(pos, judged.unwrap_or(Outcome::new(pos.last_mover(), score, "repetition")))
    }

    /// An ending by how a side has played, in a position that may have moves.
    #[inline(always)]
    pub fn forfeit(&self, pos: &Position<B>) -> Option<Outcome> {
        let mut rules = self.upsets.history.then(|| self.mechanisms.iter())?;
        rules.find_map(|rule| rule.forfeit(self, pos)).map(|outcome| self.without_tie(pos, outcome))
    }

    pub fn outcome_at_move_limit(&self, pos: &Position<B>) -> Outcome {
        self.without_tie(pos, Outcome::draw("the move-count rule"))
    }

    #[cold]
    fn without_tie(&self, pos: &Position<B>, outcome: Outcome) -> Outcome {
        let mut rules = self.mechanisms.iter().filter(|_| outcome.winner().is_none());
        rules.find_map(|rule| rule.breaks_tie(pos, outcome)).unwrap_or(outcome)
    }
}
