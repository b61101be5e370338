//! Ending a game before its rules do.

use heterodox_rules::{Game, Outcome, Side};

/// For how many moves in a row each engine must see a win, or a draw.
const WINNING_MOVES: i32 = 4;
const LEVEL_MOVES: u32 = 8;
/// Level scores before this ply say nothing.
const FIRST_LEVEL_PLY: u32 = 80;

#[derive(Clone, Copy, Debug)]
pub struct Adjudication {
    /// A lead of this many centipawns wins, if both engines keep seeing it.
    pub win: Option<u32>,
    /// Scores that stay this close to zero draw.
    pub draw: Option<u32>,
    /// So many plies after the opening draw.
    pub longest: u32,
}

pub struct Adjudicator {
    rules: Adjudication,
    plies: u32,
    /// Each side's run of decisive scores: above zero if White leads, below if Black does.
    decisive: [i32; 2],
    level: [u32; 2],
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Adjudicator {
        Adjudicator { rules, plies: 0, decisive: [0; 2], level: [0; 2] }
    }

    /// Takes the score with which `side` has just moved in `game`.
    pub fn hear(&mut self, game: &Game, side: Side, score: Option<i32>) -> Option<Outcome> {
        game.owed().is_none().then(|| self.after_ply(side, score))?
    }

    fn after_ply(&mut self, side: Side, score: Option<i32>) -> Option<Outcome> {
        self.plies += 1;
        let lead = score.map(i32::unsigned_abs);
        let is_decisive = lead.zip(self.rules.win).is_some_and(|(lead, least)| lead >= least);
        let leader = score.filter(|_| is_decisive).map_or(0, i32::signum) * [1, -1][side];
        let run = &mut self.decisive[side];
        *run = if leader == run.signum() { *run + leader } else { leader };
        let is_level = lead.zip(self.rules.draw).is_some_and(|(lead, most)| lead <= most);
        self.level[side] =
            if is_level && self.plies > FIRST_LEVEL_PLY { self.level[side] + 1 } else { 0 };

        let wins =
            |&side: &Side| self.decisive.iter().all(|run| run * [1, -1][side] >= WINNING_MOVES);
        if let Some(winner) = Side::BOTH.into_iter().find(wins) {
            Some(Outcome::new(winner, 1.0, "adjudication"))
        } else if self.level.iter().all(|&run| run >= LEVEL_MOVES) {
            Some(Outcome::draw("adjudication"))
        } else {
            (self.plies >= self.rules.longest).then_some(Outcome::draw("length"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply at which the game ends and White's score, if the sides keep reporting these scores.
    fn end(scores: &[Option<i32>]) -> (usize, f32) {
        let mut judge =
            Adjudicator::new(Adjudication { win: Some(500), draw: Some(9), longest: 200 });
        let ends = |(ply, &score): (usize, _)| {
            Some((ply + 1, judge.after_ply(Side::BOTH[ply % 2], score)?.white_score))
        };
        scores.iter().cycle().enumerate().find_map(ends).unwrap()
    }

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        assert_eq!(end(&[Some(500), Some(-600)]), (8, 1.0));
        assert_eq!(end(&[Some(-500), Some(600)]), (8, 0.0));
        assert_eq!(end(&[Some(9), Some(-3)]), (96, 0.5));
        for scores in [[500, 600], [500, -499], [0, 10]] {
            assert_eq!(end(&scores.map(Some)), (200, 0.5));
        }
        assert_eq!(end(&[Some(0), None]), (200, 0.5));
        assert_eq!(end(&[500, -500, 500, -500, 500, -500, 100, -500].map(Some)), (200, 0.5));
    }
}
