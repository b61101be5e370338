//! Plies: a move with the follow-up moves that a rule attaches to it.
//!
//! A follow-up is generated, made and undone like any move, in a position that owes one. The side
//! to move is always the one that chooses, so a search needs nothing special.

use crate::{Bits, Mark, Move, MoveKind, MoveList, Position, Rules, Wanted};

/// A kind of decision inside a ply.
#[derive(Debug, PartialEq, Eq)]
pub struct FollowUp {
    /// Its name in a FEN.
    pub name: &'static str,
    /// What the chooser is asked to do: "place a wall".
    pub task: &'static str,
    /// What to tell a chooser who tries anything else.
    pub rule: &'static str,
    /// What joins it to the text of its ply.
    pub joint: char,
    /// The chooser is not the side whose turn it is.
    pub by_opponent: bool,
    /// The choice is among moves of the turn's owner, with all their side effects.
    pub is_move: bool,
}

/// The follow-up that a position waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owed {
    pub what: &'static FollowUp,
    /// The moves that it is about, and then [`Move::NONE`].
    pub moves: [Move; 2],
    /// Whatever else its rule must remember.
    pub detail: u16,
}

impl FollowUp {
    pub(crate) fn about(&'static self, mv: Move) -> Owed {
        Owed { what: self, moves: [mv, Move::NONE], detail: 0 }
    }
}

impl Owed {
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.moves.into_iter().filter(|&mv| mv != Move::NONE)
    }

    pub(crate) fn is_about_plain_moves(&self) -> bool {
        self.moves().all(Move::is_plain)
    }
}

/// The hooks of the one mechanism in a game that has follow-ups.
#[expect(unused_variables, reason = "the defaults name what an implementation is given")]
pub trait FollowUps<B: Bits> {
    /// Reworks the legal moves that begin a ply, if [`Self::reworks_first_moves`].
    fn first_moves(&self, rules: &Rules<B>, pos: &mut Position<B>, list: &mut MoveList) {}

    fn reworks_first_moves(&self) -> bool {
        false
    }

    /// What must follow `mv`, which has been carried out while the turn has not yet passed.
    /// `answered` is what was owed before it. Whatever is returned must leave a choice.
    fn owed_after(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        mv: Move,
        answered: Option<Owed>,
    ) -> Option<Owed>;

    /// Adds the legal ways to give what is owed.
    fn add_choices(&self, rules: &Rules<B>, pos: &mut Position<B>, owed: Owed, list: &mut MoveList);

    /// Whether play could have led to what a diagram says is owed.
    fn can_owe(&self, rules: &Rules<B>, pos: &Position<B>, owed: Owed) -> bool {
        owed.is_about_plain_moves()
    }
}

impl<B: Bits> Rules<B> {
    fn follow_ups(&self) -> &dyn FollowUps<B> {
        self.mechanisms().find_map(|rule| rule.follow_ups()).expect("a rule with follow-ups")
    }

    #[inline(never)]
    pub(crate) fn generate_step(&self, pos: &mut Position<B>, wanted: Wanted, list: &mut MoveList) {
        let rule = self.follow_ups();
        if let Some(owed) = pos.owed() {
            list.clear();
            rule.add_choices(self, pos, owed, list);
        } else if rule.reworks_first_moves() {
            self.generate_alone(pos, Wanted::All, list);
            rule.first_moves(self, pos, list);
        } else {
            return self.generate_alone(pos, wanted, list);
        }
        if wanted == Wanted::Noisy {
            self.keep_noisy(pos, list);
        }
    }

    /// The legal moves as if no rule had follow-ups.
    #[inline(never)]
    pub fn generate_alone(&self, pos: &mut Position<B>, wanted: Wanted, list: &mut MoveList) {
        self.generate_moves(pos, wanted, list);
    }

    /// Returns whether the move that has been begun has side effects. One that has none keeps the marks.
    #[inline(never)]
    pub(crate) fn open_step(pos: &mut Position<B>, mv: Move) -> bool {
        let answered = pos.settle_debt();
        let is_move = mv.kind() != MoveKind::Offer && answered.is_none_or(|owed| owed.what.is_move);
        for index in (0..pos.earlier_marks().len()).filter(|_| !is_move) {
            let mark = pos.earlier_marks()[index];
            if mark.name != Mark::PASSING {
                pos.mark(mark);
            }
        }
        is_move
    }

    /// Returns whether the ply goes on.
    #[inline(never)]
    pub(crate) fn close_step(&self, pos: &mut Position<B>, mv: Move) -> bool {
        let answered = pos.earlier_owed();
        let owed = self.follow_ups().owed_after(self, pos, mv, answered);
        owed.inspect(|&owed| pos.owe(owed)).is_some()
    }

    /// Whether a position that was set up in mid-ply is one that play can go on from.
    pub(crate) fn can_go_on(&self, pos: &Position<B>) -> bool {
        let Some(owed) = pos.owed() else { return true };
        let mut list = MoveList::default();
        if self.follow_ups().can_owe(self, pos, owed) {
            self.generate_step(&mut pos.clone(), Wanted::All, &mut list);
        }
        !list.is_empty()
    }

    /// The sequences of `depth` plies, of which the first may have been begun.
    pub(crate) fn count_plies(
        &self,
        pos: &mut Position<B>,
        depth: usize,
        spare: &mut Vec<MoveList>,
    ) -> u64 {
        if depth == 0 {
            return 1;
        }
        let (mut list, mut count) = (spare.pop().unwrap_or_default(), 0);
        self.generate_step(pos, Wanted::All, &mut list);
        list.retain(|mv| !pos.is_reordering(mv));
        for &mv in list.iter() {
            self.make(pos, mv);
            count += self.count_plies(pos, depth - usize::from(!pos.owes()), spare);
            pos.undo();
        }
        spare.push(list);
        count
    }
}
