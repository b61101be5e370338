//! Play in which the sides co-operate: help play, series and proof games.
//!
//! Each function tells the lines of exactly its length, and returns whether there is one of at most
//! that length. So a failure holds for all shorter lengths, and each position is expanded once.

use heterodox_rules::{Bits, Move, MoveList};

use super::{Question, Search, Topic};
use crate::bounds::Outlook;
use crate::script::{Ending, Stage};
use crate::{Form, Goal, Step};

/// The first moves of some lines, and what is left after them.
pub struct Opening {
    moves: Vec<Move>,
    stage: Stage,
}

impl<B: Bits> Search<'_, B> {
    /// Splits the lines of `stage` into tasks, `wanted` of them if a few moves give that many.
    pub fn openings(&mut self, stage: Stage, set_play: bool, wanted: usize) -> Vec<Opening> {
        let (Stage::Intro { left, .. } | Stage::Series(left) | Stage::Alternate(left)) = stage;
        let mut openings =
            vec![Opening { moves: Vec::from_iter(set_play.then_some(Move::NONE)), stage }];
        // No line may end before the split, where nothing can be sent.
        for _ in 0..left.saturating_sub(self.script.ending_length() + 1).min(8) {
            if openings.len() >= wanted {
                break;
            }
            let mut longer = Vec::new();
            for opening in &openings {
                self.frontier = Some((1, longer));
                self.tell_lines(opening);
                longer = self.frontier.take().map(|(_, longer)| longer).unwrap_or_default();
            }
            openings = longer;
        }
        openings
    }

    pub fn tell_lines(&mut self, opening: &Opening) {
        opening.moves.iter().for_each(|&mv| self.make(mv));
        self.lines(opening.stage);
        opening.moves.iter().for_each(|_| self.undo());
    }

    fn lines(&mut self, stage: Stage) -> bool {
        if self.frontier.is_some() {
            return self.split(stage);
        }
        let exactly = |left: u32| if self.script.is_exact() { left } else { 0 };
        let (topic, left) = match stage {
            Stage::Alternate(1) => return self.alternate(1),
            Stage::Intro { left, then } => (Topic(Question::Intro, left, exactly(then)), then),
            Stage::Series(left) => (Topic(Question::Series, exactly(left), 0), left),
            Stage::Alternate(left) => (Topic(Question::Alternate, exactly(left), 0), left),
        };
        let moves = self.script.moves_in(stage, self.pos.side());
        self.if_in_reach(moves, |search| {
            let is_open = |search: &mut Self| {
                search.recall(topic).is_none_or(|fails| u32::from(fails) < left)
            };
            let plans_first = search.outlook.as_ref().is_some_and(Outlook::has_few_plans);
            (plans_first || is_open(search))
                && search.if_planned(moves, |search| {
                    if plans_first && !is_open(search) {
                        return false;
                    }
                    let found = search.expand(stage);
                    if !found {
                        search.remember(topic, left as u16, left);
                    }
                    found
                })
        })
    }

    #[cold]
    fn split(&mut self, stage: Stage) -> bool {
        let moves = self.moves_played();
        match &mut self.frontier {
            Some((0, openings)) => openings.push(Opening { moves, stage }),
            Some((to_go, _)) => {
                *to_go -= 1;
                self.expand(stage);
            }
            None => {}
        }
        true
    }

    #[inline(always)]
    fn expand(&mut self, stage: Stage) -> bool {
        match stage {
            Stage::Intro { left, then } => {
                self.each_move(|search| search.after_intro_move(left, then))
            }
            Stage::Series(left) => self.series(left),
            Stage::Alternate(left) => self.alternate(left),
        }
    }

    /// Whether `ask` holds after any move. It is asked after all.
    #[inline(always)]
    fn each_move(&mut self, ask: impl Fn(&mut Self) -> bool) -> bool {
        let list = self.moves();
        self.each_of(list, ask)
    }

    #[inline(always)]
    fn each_of(&mut self, list: MoveList, ask: impl Fn(&mut Self) -> bool) -> bool {
        let found = list.iter().fold(false, |found, &mv| found | self.after(mv, &ask));
        self.recycle(list);
        found
    }

    /// The legal moves, less some that cannot help. After one that `is_last`, the other side must finish.
    fn useful_moves(&mut self, stage: Stage, is_last: bool) -> MoveList {
        let (rules, side) = (self.rules, self.pos.side());
        let mut moves = self.script.moves_in(stage, side);
        // Where legality is dear, a proof game tests only the moves that its bounds let through.
        let is_lazy = self.outlook.is_some()
            && self.script.goal.is_position()
            && !(rules.is_check_plain() || rules.upsets.move_list || rules.upsets.choices);
        let mut list = match (is_lazy, is_last) {
            (true, _) => self.untested_moves(),
            (false, true) => self.openers(),
            (false, false) => self.moves(),
        };
        if let Some(outlook) = &self.outlook {
            outlook.keep_on_route(&self.pos, moves, &mut list);
        }
        if is_lazy {
            moves[side] -= 1;
            list.retain(|mv| {
                self.after(mv, |search| search.if_in_reach(moves, |_| true))
                    && rules.refusal(&mut self.pos, mv).is_none()
            });
        }
        list
    }

    fn alternate(&mut self, left: u32) -> bool {
        let script = self.script;
        let is_finisher = self.pos.turn_owner() == script.finisher;
        let mut found = false;
        if is_finisher && left == script.ending_length() {
            return self.end(true);
        } else if is_finisher && (script.ending == Ending::Obliged || !script.is_exact()) {
            found = self.end(false);
            if found && script.ending == Ending::Obliged {
                return !script.is_exact();
            }
        } else if !is_finisher && script.duty && self.can_finish(script.goal) {
            return false;
        }
        // After a mate there are no moves anyway.
        let may_end = self.pos.turn_owner() == script.achiever() && !script.goal.is_mate();
        let list = self.useful_moves(Stage::Alternate(left), left == 2);
        found
            | self.each_of(list, |search| {
                !(may_end && search.has_reached(script.goal))
                    && search.lines(Stage::Alternate(left - u32::from(search.has_turn_passed())))
            })
    }

    fn after_intro_move(&mut self, left: u32, then: u32) -> bool {
        if !self.has_turn_passed() {
            self.lines(Stage::Intro { left, then })
        } else if left == 1 {
            self.lines(Stage::Series(then))
        } else {
            !self.is_in_check() && self.move_again(Stage::Intro { left: left - 1, then })
        }
    }

    fn series(&mut self, left: u32) -> bool {
        let script = self.script;
        if script.duty && script.tail == 1 && self.can_finish(script.goal) {
            return false;
        }
        if script.tail == 0 && left == 1 {
            return self.end(true);
        }
        let found = if self.looks_back() {
            self.has_turn_passed()
                && !self.is_in_check()
                && self.after(Move::NONE, Self::can_end_series)
        } else {
            script.tail == 0 && !script.is_exact() && self.end(false)
        };
        let list = self.useful_moves(Stage::Series(left), left == 1 && script.tail == 1);
        found | self.each_of(list, |search| search.after_series_move(left))
    }

    fn after_series_move(&mut self, left: u32) -> bool {
        let script = self.script;
        // A series may pass through stalemate, since the other side is not asked to move.
        if script.leader == script.achiever()
            && script.goal.needs_check().is_none()
            && self.has_reached(script.goal)
        {
            return false;
        }
        if !self.has_turn_passed() {
            return self.lines(Stage::Series(left));
        }
        if left == 1 {
            return self.lines(Stage::Alternate(script.tail));
        }
        let stops = script.tail == 1 && script.ending != Ending::Chosen;
        let is_check = self.is_in_check();
        let is_seen_later = self.looks_back() && !is_check && self.pos.marks().is_empty();
        let found = script.tail > 0
            && (stops || !script.is_exact())
            && !is_seen_later
            && self.can_end_series();
        if found && stops {
            return !script.is_exact();
        }
        let rest = Stage::Series(left - 1);
        found
            | if is_check {
                script.has_parries() && self.parry(rest)
            } else {
                self.move_again(rest)
            }
    }

    /// Whether a shorter ending is looked for only before the next move of the series, when the bounds
    /// and the table have had their say. To find one where there is none would only cost time.
    fn looks_back(&self) -> bool {
        let script = self.script;
        let goes_on = script.tail == 2 || (script.tail == 1 && script.ending == Ending::Chosen);
        goes_on && self.shortcuts.table && !script.is_exact() && !self.rules.upsets.turns
    }

    /// Whether the series could end here. Nothing is told.
    fn can_end_series(&mut self) -> bool {
        if self.script.tail == 1 {
            return self.end(false);
        }
        !(self.script.duty && self.can_finish(self.script.goal))
            && self.can_allow(false, &Self::end)
    }

    fn parry(&mut self, rest: Stage) -> bool {
        let may_end =
            self.pos.turn_owner() == self.script.achiever() && self.script.ending != Ending::Chosen;
        self.each_move(|search| {
            !(may_end && search.has_reached(search.script.goal))
                && if search.has_turn_passed() { search.lines(rest) } else { search.parry(rest) }
        })
    }

    #[inline]
    fn move_again(&mut self, rest: Stage) -> bool {
        // A mark that lapses may have been all that held off a check.
        let had_marks = !self.pos.marks().is_empty();
        self.after(Move::NONE, |search| {
            !(had_marks && search.rules.in_check(&search.pos, !search.pos.side()))
                && search.lines(rest)
        })
    }

    /// Whether play can end now, with the finisher to move.
    fn end(&mut self, tells: bool) -> bool {
        let goal = self.script.goal;
        match self.script.ending {
            Ending::Chosen | Ending::Obliged => self.finish(goal, tells),
            Ending::Forced => self.is_forced() && (!tells || self.finish(goal, true)),
            Ending::Reciprocal(own) => {
                self.can_finish(own)
                    && self.can_allow(tells, &|search, tells| search.finish(goal, tells))
                    && (!tells || self.finish(own, true))
            }
        }
    }

    /// Whether `then` holds after some turn of the side to move.
    fn can_allow(&mut self, tells: bool, then: &dyn Fn(&mut Self, bool) -> bool) -> bool {
        self.each_move(|search| {
            if search.has_turn_passed() {
                then(search, tells)
            } else {
                search.can_allow(tells, then)
            }
        })
    }

    fn moves_played(&self) -> Vec<Move> {
        self.pos.history().skip(self.shared.root.history().count()).collect()
    }

    /// Sends the moves played so far, the last of which has reached `goal`.
    #[inline(never)]
    pub(super) fn send_line(&mut self, goal: Goal) {
        let (script, moves) = (self.script, self.moves_played());
        let mut steps: Vec<Step> = Vec::with_capacity(moves.len());
        let (mut number, mut second) = (1, script.starts_second);
        let mut restarts = script.stipulation.intro > 0 && script.stipulation.moves > 1;
        // The moves are taken back and played again, to see who made them and which gave check.
        for _ in &moves {
            self.undo();
        }
        for (index, &mv) in moves.iter().enumerate() {
            let side = self.pos.side();
            if restarts && side == script.leader && mv != Move::NONE {
                (number, second, restarts) = (1, false, false);
            }
            self.make(mv);
            if mv != Move::NONE {
                let goal = (index + 1 == moves.len()).then_some(goal);
                steps.push(Step { mv, side, number, second, check: self.gives_check(), goal });
            }
            if self.has_turn_passed() {
                (number, second) = (number + u32::from(second), !second);
            }
        }
        self.send(Form::Line(steps));
    }
}
