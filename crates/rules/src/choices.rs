//! Choices inside a move, such as what a reborn pawn promotes to.
//!
//! A side effect asks its question while the move is made. The answers are the digits of
//! [`Move::choice`], the first answer lowest, and each in the base of its number of options.

use crate::{Bits, Cell, Change, Choice, Move, MoveList, PieceType, Position, Rules, TypeSet};

impl<B: Bits> Position<B> {
    /// The index of the option that the current move takes, of `count` that `name` describes.
    pub(crate) fn choose(&mut self, count: usize, name: impl FnOnce(usize) -> Choice) -> usize {
        let scale: usize = self.questions().product();
        // A move cannot hold more than 65,536 sets of answers.
        let count = count.min((1 << u16::BITS) / scale);
        if count < 2 {
            return 0;
        }
        let index = usize::from(self.last_move().choice()) / scale % count;
        self.note_choice(name(index), count as u16);
        index
    }

    pub(crate) fn choose_cell(&mut self, cells: B) -> Option<Cell> {
        let nth = |index| cells.cells().nth(index);
        let name = |index| nth(index).map_or(Choice::Declined, Choice::Cell);
        nth(self.choose(cells.count() as usize, name))
    }

    pub(crate) fn choose_type(&mut self, types: TypeSet) -> Option<PieceType> {
        let nth = |index| types.types().nth(index);
        let name = |index| nth(index).map_or(Choice::Declined, Choice::Type);
        nth(self.choose(types.types().count(), name))
    }

    /// The answers that the last move gave.
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        self.changes().iter().filter_map(|&(change, _)| match change {
            Change::Choice { choice, .. } => Some(choice),
            _ => None,
        })
    }

    /// The number of options in each question that the last move has been asked.
    fn questions(&self) -> impl Iterator<Item = usize> {
        self.changes().iter().filter_map(|&(change, _)| match change {
            Change::Choice { among, .. } => Some(among.into()),
            _ => None,
        })
    }

    /// The answers that follow those of the last move, with the last question turning fastest.
    fn next_answers(&self) -> Option<u16> {
        let (answers, mut scale, mut next) = (usize::from(self.last_move().choice()), 1, None);
        for among in self.questions() {
            if answers / scale % among + 1 < among {
                next = Some((answers % (scale * among) + scale) as u16);
            }
            scale *= among;
        }
        next
    }
}

impl<B: Bits> Rules<B> {
    /// Whether a move of [`Rules::generate_untested`] may stand for several.
    #[inline]
    pub fn may_choose(&self, pos: &Position<B>, mv: Move) -> bool {
        self.upsets.choices && self.mechanisms.iter().any(|rule| rule.offers_choice(self, pos, mv))
    }

    /// Adds a move for every other way of answering the questions that the listed moves ask.
    #[inline(never)]
    pub fn expand_choices(&self, pos: &mut Position<B>, list: &mut MoveList) {
        for index in 0..list.len() {
            let mv = list[index];
            if self.may_choose(pos, mv) {
                self.add_other_answers(pos, mv, list);
            }
        }
    }

    /// Adds the moves that differ from `mv`, which takes every first option, only in their answers.
    pub fn add_other_answers(&self, pos: &mut Position<B>, mut mv: Move, list: &mut MoveList) {
        loop {
            self.make_alone(pos, mv);
            let next = pos.next_answers();
            pos.undo();
            let Some(answers) = next else { return };
            mv = mv.choosing(answers);
            list.push(mv);
        }
    }
}
