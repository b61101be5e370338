//! The moves that reach a goal at once. Most of a search is spent here.

use heterodox_rules::{Bits, Move, MoveList, Side};

use super::{Question, Search, Topic};
use crate::Goal;
use crate::bounds::Outlook;
use crate::script::Ending;

impl<B: Bits> Search<'_, B> {
    /// Whether the side to move can reach `goal` in this turn.
    #[inline]
    pub(super) fn can_finish(&mut self, goal: Goal) -> bool {
        self.finish(goal, false)
    }

    /// The same. With `tells`, each way to do so is sent as a line.
    pub(super) fn finish(&mut self, goal: Goal, tells: bool) -> bool {
        let mut suspects = self.list();
        suspects.clear();
        let found = if !self.find_suspects(goal, &mut suspects) {
            let list = self.moves();
            self.try_finishers(list, goal, tells)
        } else if suspects.is_empty() {
            false
        } else {
            self.try_suspects(&suspects, goal, tells)
        };
        self.recycle(suspects);
        found
    }

    /// Lists moves, legal or not, among which are all that reach `goal`. Returns whether it could.
    #[inline(always)]
    fn find_suspects(&mut self, goal: Goal, list: &mut MoveList) -> bool {
        let (rules, pos) = (self.rules, &self.pos);
        if let Some(outlook) = self.outlook.as_mut().filter(|_| goal.is_position()) {
            return !outlook.may_reach(pos, Side::BOTH.map(|side| (side == pos.side()).into()));
        }
        if let Some(masks) = &mut self.masks[pos.side()]
            && let Some(scene) = masks.scene(pos)
        {
            let is_free = |outlook: &Outlook<B>| {
                !outlook.cells.has(scene.king) && pos.side() == self.script.achiever()
            };
            if self.outlook.as_ref().is_some_and(is_free) || masks.list(pos, &scene, list) {
                return true;
            }
        }
        // Few moves mate, so it pays to ask that first and only then whether they are legal.
        let lists = self.shortcuts.last_moves
            && goal.is_mate()
            && !(rules.upsets.turns || rules.upsets.follow_ups)
            && rules.ending(pos).is_none();
        if lists {
            rules.generate_untested(pos, list);
        }
        lists
    }

    #[inline(never)]
    fn try_suspects(&mut self, suspects: &[Move], goal: Goal, tells: bool) -> bool {
        let mut may_finish = |&mv: &Move| {
            self.rules.may_choose(&self.pos, mv)
                || self.after(mv, |search| search.may_have_reached(goal))
        };
        let Some(first) = suspects.iter().position(&mut may_finish) else { return false };
        let mut list = self.moves();
        let suspects = &suspects[first..];
        if !tells && list.contains(&suspects[0]) && !self.rules.may_choose(&self.pos, suspects[0]) {
            self.recycle(list);
            return true;
        }
        list.retain(|mv| {
            suspects.iter().any(|suspect| suspect.to() == mv.to() && suspect.from() == mv.from())
        });
        self.try_finishers(list, goal, tells)
    }

    /// For a move that may be illegal. A check by a neutral piece is often one to both sides.
    #[inline(always)]
    fn may_have_reached(&mut self, goal: Goal) -> bool {
        let (rules, pos) = (self.rules, &self.pos);
        let is_illegal =
            pos.neutrals().any() && rules.ending(pos).is_none() && rules.in_check(pos, !pos.side());
        !is_illegal && self.has_reached(goal)
    }

    fn try_finishers(&mut self, list: MoveList, goal: Goal, tells: bool) -> bool {
        let mut found = false;
        for &mv in list.iter() {
            self.make(mv);
            if self.has_reached(goal) {
                found = true;
                if tells {
                    self.send_line(goal);
                }
            } else if !self.has_turn_passed() {
                found |= self.finish_turn(goal, tells);
            }
            self.undo();
            if found && !tells {
                break;
            }
        }
        self.recycle(list);
        found
    }

    fn finish_turn(&mut self, goal: Goal, tells: bool) -> bool {
        let topic = Topic(Question::Finish, (goal != self.script.goal).into(), 0);
        if self.recall(topic).is_some() {
            return false;
        }
        // Where the other side has a say in the move, it must not be able to prevent the goal.
        let is_opposed =
            self.pos.side() != self.pos.turn_owner() && self.script.stipulation.is_resisted();
        let found = if is_opposed {
            self.holds_after_all(|search| {
                search.has_reached(goal)
                    || (!search.has_turn_passed() && search.finish_turn(goal, false))
            })
        } else {
            self.finish(goal, tells)
        };
        if !found {
            self.remember(topic, 0, 0);
        }
        found
    }

    /// The legal moves, less some after which the other side cannot reach the goal at once.
    #[inline]
    pub(super) fn openers(&mut self) -> MoveList {
        let mut list = self.moves();
        let [white, black] = &mut self.masks;
        let (own, other) =
            if self.pos.side() == Side::White { (white, black) } else { (black, white) };
        if let Some(masks) = other {
            if let (Some(own), Ending::Forced) = (own, self.script.ending) {
                masks.keep_forcers(own, &self.pos, &mut list);
            }
            masks.keep_openers(&self.pos, &mut list);
        }
        list
    }
}
