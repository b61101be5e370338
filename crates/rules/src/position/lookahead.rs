//! Looking ahead for a rule whose answer depends on itself, such as "a check must mate".

use super::Position;
use crate::Bits;

/// How many questions one may lead to: one within another, and in all.
const MOST_NESTED: u8 = 32;
const MOST_ASKED: u32 = 10_000;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lookahead {
    /// How many questions are open, one within another.
    nesting: u8,
    /// How many the outermost has led to.
    asked: u32,
    /// The innermost has met one that has no answer.
    is_undecided: bool,
}

impl<B: Bits> Position<B> {
    /// Whether `find` finds a reply. Cross-checks can go on for ever, so there is no answer if it
    /// finds none and some line recurred or ran into a limit.
    pub(crate) fn finds_reply(&mut self, find: impl FnOnce(&mut Self) -> bool) -> Option<bool> {
        let Lookahead { nesting, asked, is_undecided: was_undecided } = self.lookahead;
        let asked = if nesting == 0 { 0 } else { asked + 1 };
        let mut line = self.keys.iter().rev().skip(1).take(nesting.into());
        let gives_up =
            nesting >= MOST_NESTED || asked > MOST_ASKED || line.any(|&key| key == self.key());
        self.lookahead = Lookahead { nesting: nesting + 1, asked, is_undecided: gives_up };
        let is_found = !gives_up && find(self);
        let answer = (is_found || !self.lookahead.is_undecided).then_some(is_found);
        self.lookahead.nesting = nesting;
        self.lookahead.is_undecided = nesting > 0 && (was_undecided || answer.is_none());
        answer
    }
}
