//! Play in which one side attacks and the other resists: whether the attacker succeeds.

use heterodox_rules::{Bits, Move, MoveKind, MoveList};

use super::order::SORTED_DEFENCES;
use super::{Question, Search, Topic};
use crate::script::Ending;

/// Hardly any move takes away more safe flights than this.
const HAVENS: usize = 2;

impl<B: Bits> Search<'_, B> {
    /// The fewest moves, of at most `most`, in which the attacker to move succeeds.
    pub(super) fn attack(&mut self, most: u32) -> Option<u32> {
        if most == 0 {
            return None;
        } else if most == 1 && self.script.ending == Ending::Chosen {
            return self.can_finish(self.script.goal).then_some(1);
        }
        let (fails, wins) = self.known_attack(most);
        if fails >= most || wins {
            return (fails < most).then_some(fails + 1);
        }
        let is_obliged = self.script.duty && self.can_finish(self.script.goal);
        let fewest = (fails + 1..=most).find(|&moves| !is_obliged && self.attack_in(moves));
        let value = fewest.map_or(2 * most, |moves| 2 * moves - 1);
        self.remember(self.attack_topic(most), value as u16, fewest.unwrap_or(most));
        fewest
    }

    fn attack_topic(&self, most: u32) -> Topic {
        Topic(Question::Attack, if self.script.is_exact() { most } else { 0 }, self.allowance)
    }

    /// The moves that are known not to suffice, and whether one more is known to.
    pub(super) fn known_attack(&mut self, most: u32) -> (u32, bool) {
        let unknown = (if self.script.is_exact() { most - 1 } else { 0 }, false);
        self.recall(self.attack_topic(most))
            .map_or(unknown, |known| (u32::from(known / 2), known % 2 == 1))
    }

    /// Whether `moves` suffice, given that fewer do not or do not count.
    fn attack_in(&mut self, moves: u32) -> bool {
        if moves == 1 && self.attacker_may_finish() {
            let finishes = self.can_finish(self.script.goal);
            if finishes || self.script.ending == Ending::Chosen {
                return finishes;
            }
        }
        if self.script.ending == Ending::Chosen {
            return self.has_key(moves);
        }
        self.if_in_reach([moves; 2], |search| search.has_key(moves))
    }

    fn has_key(&mut self, moves: u32) -> bool {
        let mut list = if moves == 1 { self.openers() } else { self.moves() };
        if moves == 2 && self.script.ending == Ending::Chosen {
            self.keep_guards(&mut list);
        }
        if self.shortcuts.ordering {
            self.order_attacks(moves, &mut list);
        }
        let is_exact = self.script.is_exact();
        let key = list.iter().copied().find(|&mv| {
            self.after(
                mv,
                |search| if is_exact { search.works(moves - 1) } else { search.holds(moves - 1) },
            )
        });
        self.recycle(list);
        key.inspect(|&mv| self.best_attacks[moves as usize] = mv).is_some()
    }

    /// A flight on which two moves could not catch the royal piece must be taken away by the first.
    fn keep_guards(&mut self, list: &mut MoveList) {
        let (Some(masks), Some(outlook)) = (&mut self.masks[self.pos.side()], &self.outlook) else {
            return;
        };
        if !self.rules.upsets.move_list && !self.script.has_parries() {
            let havens = masks
                .open_flights(&self.pos)
                .cells()
                .filter(|&cell| outlook.is_haven(&self.pos, cell, 2));
            let havens = B::of(havens.take(HAVENS));
            if havens.any() {
                masks.keep_guards(&self.pos, havens, list);
            }
        }
    }

    pub(super) fn attacker_may_finish(&self) -> bool {
        self.script.ending == Ending::Chosen || self.script.options.quodlibet
    }

    /// Whether the attacker's move, just made, succeeds with `left` more.
    pub(super) fn works(&mut self, left: u32) -> bool {
        if self.attacker_may_finish() && self.has_reached(self.script.goal) {
            return left == 0 || !self.script.is_exact();
        }
        self.holds(left)
    }

    /// The same for a move that has not reached the goal.
    pub(super) fn holds(&mut self, left: u32) -> bool {
        let script = self.script;
        if self.pos.side() == script.leader && !self.has_turn_passed() {
            return self.attack(left + 1).is_some();
        } else if !self.has_turn_passed() {
            return self.holds_after_all(|search| search.works(left));
        }
        match script.ending {
            Ending::Forced if left == 0 => return self.is_forced(),
            Ending::Forced if script.has_parries() && self.is_forced() => {
                return !script.is_exact();
            }
            Ending::Obliged if self.can_finish(script.goal) => {
                return left == 0 || !script.is_exact();
            }
            _ if left == 0 => return false,
            _ => {}
        }
        if script.has_parries() && !self.is_in_check() {
            return self.after(Move::NONE, |search| search.attack(left).is_some());
        }
        if self.is_too_quiet(left) {
            return false;
        }
        let allowance = self.allowance;
        let holds = self.spend_allowance(left) && self.answers_all(left);
        self.allowance = allowance;
        holds
    }

    /// Whether the side to move has a move, and every one reaches the goal.
    #[inline]
    pub(super) fn is_forced(&mut self) -> bool {
        self.answers_all(0)
    }

    /// Whether the defender has a move, and none refutes.
    fn answers_all(&mut self, left: u32) -> bool {
        // Near the end, the last refutation is tried before any other move is generated.
        let best = self.best_defences[left as usize];
        let is_tried =
            self.shortcuts.ordering && left < SORTED_DEFENCES && self.is_plainly_possible(best);
        let refutes = |search: &mut Self| {
            !search.rules.in_check(&search.pos, !search.pos.side()) && !search.answers(left)
        };
        if is_tried && self.after(best, refutes) {
            return false;
        }
        let mut list = self.moves();
        let mut answers = !list.is_empty();
        if is_tried {
            list.retain(|mv| mv != best);
        }
        if self.shortcuts.ordering && self.order_defences(left, &mut list) {
            answers = false;
        } else if let Some(&mv) =
            list.iter().find(|&&mv| !self.after(mv, |search| search.answers(left)))
        {
            (self.best_defences[left as usize], answers) = (mv, false);
        }
        self.recycle(list);
        answers
    }

    /// Whether the defence just made has reached the goal of self play.
    #[inline]
    pub(super) fn has_forced_goal(&mut self) -> bool {
        self.script.ending == Ending::Forced && self.has_reached(self.script.goal)
    }

    /// Whether the defence just made fails to refute.
    #[inline]
    pub(super) fn answers(&mut self, left: u32) -> bool {
        if self.has_forced_goal() {
            left == 0 || !self.script.is_exact()
        } else if self.has_turn_passed() {
            self.attack(left).is_some()
        } else {
            self.answers_rest_of_turn(left)
        }
    }

    fn answers_rest_of_turn(&mut self, left: u32) -> bool {
        let topic = Topic(Question::Defence, left, self.allowance);
        if let Some(known) = self.recall(topic) {
            return known == 1;
        }
        // The attacker may have a say in the defender's move.
        let answers = if self.pos.side() == self.pos.turn_owner() {
            self.answers_all(left)
        } else {
            !self.holds_after_all(|search| !search.answers(left))
        };
        self.remember(topic, answers.into(), left);
        answers
    }

    /// Whether the options count the attacker's move as refuted, with `left` more to come.
    pub(super) fn is_too_quiet(&mut self, left: u32) -> bool {
        let options = &self.script.options;
        options.max_flights.is_some_and(|most| left > 1 && self.flights() > most)
            || options.threat.is_some_and(|moves| {
                left >= moves
                    && !self.is_in_check()
                    && self.after(Move::NONE, |search| search.attack(moves).is_none())
            })
    }

    fn flights(&mut self) -> u32 {
        let (list, royals) = (self.moves(), self.rules.royals(&self.pos, self.pos.side()));
        let is_flight = |mv: &&Move| {
            royals.has(mv.from()) && !matches!(mv.kind(), MoveKind::Drop | MoveKind::Pass)
        };
        let flights = list.iter().filter(is_flight).count();
        self.recycle(list);
        flights as u32
    }

    /// Charges the defender's non-trivial moves, and returns whether he is allowed so many.
    pub(super) fn spend_allowance(&mut self, left: u32) -> bool {
        let Some((_, trivial)) =
            self.script.options.non_trivial.filter(|&(_, trivial)| left > trivial)
        else {
            return true;
        };
        let (topic, allowance) = (Topic(Question::Serious, 0, self.allowance), self.allowance);
        let extra = self.recall(topic).map(u32::from).unwrap_or_else(|| {
            let list = self.moves();
            let serious =
                list.iter().filter(|&&mv| !self.after(mv, |search| search.answers(trivial)));
            let extra = (serious.take(allowance as usize + 2).count() as u32).saturating_sub(1);
            self.recycle(list);
            self.remember(topic, extra as u16, trivial);
            extra
        });
        self.allowance = allowance.saturating_sub(extra);
        extra <= allowance
    }
}
