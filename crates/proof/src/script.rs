//! A stipulation in the terms of the search: who moves when, and how play ends.

use heterodox_rules::{Diagram, Side};

use crate::{Goal, Options, Play, Problem, Series, Stipulation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The finisher reaches the goal.
    Chosen,
    /// He has no other move.
    Forced,
    /// He must if he can.
    Obliged,
    /// He can reach this goal, and can also let the other side reach the stipulation's.
    Reciprocal(Goal),
}

/// What is left of a line. A turn of several moves counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Exactly `left` moves of one side, then a series of `then`.
    Intro { left: u32, then: u32 },
    /// Moves of the series player.
    Series(u32),
    /// Moves of both sides by turns.
    Alternate(u32),
}

pub struct Script {
    pub stipulation: Stipulation,
    pub options: Options,
    pub goal: Goal,
    pub target: Option<Diagram>,
    /// The attacker, or the series player.
    pub leader: Side,
    pub ending: Ending,
    /// The side that has the move when the ending begins.
    pub finisher: Side,
    /// The finisher's opponent fails wherever he could reach the goal himself.
    pub duty: bool,
    /// The moves by turns that follow a series. With none, the ending is its last move.
    pub tail: u32,
    /// The moves of both sides in help play.
    pub plies: u32,
    /// The first move stands second under its number.
    pub starts_second: bool,
}

impl Script {
    pub fn new(problem: &Problem) -> Script {
        let Problem { stipulation, mut options, .. } = *problem;
        let Stipulation { play, goal, moves, half, series, intro, .. } = stipulation;
        let first = problem.game.side();
        options.post_key &= stipulation.is_tree();
        options.quodlibet &= stipulation.is_resisted() && play != Play::Direct;
        let leader = if options.post_key || intro > 0 { !first } else { first };
        let alternates = series.is_none() && !stipulation.is_tree() && !goal.is_position();
        let is_cut = alternates && options.white_to_play && !half;
        let plies = 2 * moves + u32::from(half) - u32::from(is_cut);
        let ending = match play {
            Play::Direct | Play::Help => Ending::Chosen,
            Play::SelfPlay | Play::HelpSelf => Ending::Forced,
            Play::Reflex | Play::SemiReflex | Play::HelpReflex => Ending::Obliged,
            Play::Reciprocal(goal) => Ending::Reciprocal(goal),
        };
        let tail = match play {
            Play::Direct | Play::Reciprocal(_) => 0,
            Play::HelpSelf | Play::HelpReflex => 2,
            _ => 1,
        };
        let is_reciprocal = matches!(ending, Ending::Reciprocal(_));
        let leader_finishes = if series.is_some() || stipulation.is_tree() {
            tail != 1
        } else {
            (plies % 2 == 1) != is_reciprocal
        };
        Script {
            stipulation,
            options,
            goal,
            target: problem.target.clone(),
            leader,
            ending,
            finisher: if leader_finishes { leader } else { !leader },
            duty: matches!(play, Play::Reflex | Play::HelpReflex) && !options.quodlibet,
            tail,
            plies,
            starts_second: alternates && plies % 2 == 1,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.stipulation.exact
    }

    pub fn has_parries(&self) -> bool {
        matches!(self.stipulation.series, Some(Series::Parry | Series::HelpedParry))
    }

    /// The moves that the ending takes.
    pub fn ending_length(&self) -> u32 {
        1 + u32::from(matches!(self.ending, Ending::Reciprocal(_)))
    }

    /// The side whose move reaches the stipulation's goal.
    pub fn achiever(&self) -> Side {
        if self.ending_length() == 2 { !self.finisher } else { self.finisher }
    }

    /// What a move of `side` may have to reach.
    pub fn goal_of(&self, side: Side) -> Goal {
        match self.ending {
            Ending::Reciprocal(own) if side == self.finisher => own,
            _ => self.goal,
        }
    }

    /// The most moves that each side can make in `stage`, if `side` is to move.
    #[inline]
    pub fn moves_in(&self, stage: Stage, side: Side) -> [u32; 2] {
        let series = |left: u32| {
            let parries = if self.has_parries() { left - 1 } else { 0 };
            [left + self.tail / 2, parries + u32::from(self.tail > 0 || self.ending_length() == 2)]
        };
        let [own, other] = match stage {
            Stage::Alternate(left) => [left.div_ceil(2), left / 2],
            Stage::Series(left) => series(left),
            Stage::Intro { left, then } => [left + series(then)[1], series(then)[0]],
        };
        if side == Side::White { [own, other] } else { [other, own] }
    }

    /// No side makes more moves than this in any solution.
    pub fn most_moves(&self, side: Side) -> u32 {
        let Stipulation { intro, moves, series, .. } = self.stipulation;
        let is_idle = series.is_some() && !self.has_parries() && side != self.leader;
        intro + if is_idle { 1 } else { moves + 1 }
    }

    /// The searches that give all lines, shortest first, each with its length in moves.
    pub fn stages(&self, set_play: bool) -> Vec<(Stage, u32)> {
        let Stipulation { intro, moves, exact, series, .. } = self.stipulation;
        if series.is_none() {
            let longest = self.plies - u32::from(set_play);
            let lengths = (self.ending_length()..=longest)
                .filter(|plies| (longest - plies).is_multiple_of(2));
            let lengths = lengths.filter(|&plies| !exact || plies == longest);
            return lengths.map(|plies| (Stage::Alternate(plies), plies.div_ceil(2))).collect();
        }
        let lengths = if exact { moves } else { 1 }..=moves;
        match (set_play, intro) {
            (true, 0) if self.tail == 0 => Vec::new(),
            (true, 0) => vec![(Stage::Alternate(self.tail), 1)],
            (true, _) | (false, 0) => lengths.map(|left| (Stage::Series(left), left)).collect(),
            (false, _) => {
                let after = |left| {
                    lengths.clone().map(move |then| (Stage::Intro { left, then }, left + then))
                };
                let mut stages: Vec<_> = (1..=intro).flat_map(after).collect();
                stages.sort_by_key(|&(_, length)| length);
                stages
            }
        }
    }
}
