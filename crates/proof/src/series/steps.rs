//! The single moves of a series. Each is tested as it is made, so that none is made twice.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use heterodox_rules::{Bits, Move, MoveList, Outcome, Position, Rules, Wanted};

/// A set of positions' keys, which need no further hashing.
pub type Keys = HashSet<u64, BuildHasherDefault<Unchanged>>;

#[derive(Default)]
pub struct Unchanged(u64);

impl Hasher for Unchanged {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is one number");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

#[derive(Clone, Copy)]
pub struct Steps<'a, B> {
    pub rules: &'a Rules<B>,
    /// A move can be judged without the rest of the list.
    tests_singly: bool,
}

impl<'a, B: Bits> Steps<'a, B> {
    pub fn new(rules: &'a Rules<B>) -> Self {
        let upsets = rules.upsets;
        Steps { rules, tests_singly: !(upsets.move_list || upsets.bans || upsets.choices) }
    }

    /// Every legal move, and perhaps some that [`Steps::make`] will refuse.
    pub fn list(&self, pos: &mut Position<B>, list: &mut MoveList) {
        if self.tests_singly && self.rules.ending(pos).is_none() {
            self.rules.generate_untested(pos, list);
        } else {
            self.rules.generate(pos, Wanted::All, list);
        }
    }

    /// Plays a listed move if it is legal.
    #[inline]
    pub fn make(&self, pos: &mut Position<B>, mv: Move) -> bool {
        if self.tests_singly {
            return self.rules.make_or_refuse(pos, mv).is_none();
        }
        self.rules.make(pos, mv);
        true
    }

    /// Whether the last move ended its turn or the game.
    #[inline]
    pub fn is_over(&self, pos: &Position<B>) -> bool {
        pos.step() == 0 || self.rules.ending(pos).is_some()
    }

    /// The outcome if no move can follow. A stalemate that only draws is looked for if `thorough`.
    pub fn outcome(
        &self,
        pos: &mut Position<B>,
        thorough: bool,
        list: &mut MoveList,
    ) -> Option<Outcome> {
        let (rules, side) = (self.rules, pos.side());
        let checkers = rules.checkers(pos, side);
        if checkers.is_empty() && !thorough && !rules.upsets.goal {
            let stalemate = Outcome::new(side, rules.spec.endings.stalemate, "");
            if stalemate.winner().is_none() {
                return rules.ending(pos);
            }
        }
        self.list(pos, list);
        let royals = rules.royals(pos, side);
        // Most answers to a check are the royal piece's, or end between it and the checker.
        let near = (royals.cells().zip(checkers.cells()))
            .fold(checkers, |near, (royal, checker)| near | B::between(royal, checker));
        let promise =
            |mv: Move| if royals.has(mv.from()) { 0 } else { 2 - u8::from(near.has(mv.to())) };
        for pass in 0..3 {
            for &mv in list.iter().filter(|&&mv| promise(mv) == pass) {
                if self.make(pos, mv) {
                    pos.undo();
                    return None;
                }
            }
        }
        Some(rules.outcome_without_moves(pos))
    }
}
