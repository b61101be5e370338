//! Whether a move has reached a goal.

use heterodox_rules::{Bits, Cell, Move, MoveKind};

use super::Search;
use crate::Goal;

impl<B: Bits> Search<'_, B> {
    /// Whether the move just made has reached `goal`.
    #[inline]
    pub(super) fn has_reached(&mut self, goal: Goal) -> bool {
        !self.pos.owes()
            && if goal == Goal::Mate { self.is_mate() } else { self.has_reached_other(goal) }
    }

    fn has_reached_other(&mut self, goal: Goal) -> bool {
        let mv = self.pos.last_move();
        match goal {
            Goal::Mate => self.is_mate(),
            Goal::Stalemate => self.is_stalemate(),
            Goal::DoubleStalemate => {
                self.is_stalemate() && self.after(Move::NONE, Self::is_stalemate)
            }
            Goal::MateOrStalemate => self.is_mate() || self.is_stalemate(),
            Goal::Check => self.has_turn_passed() && self.is_in_check(),
            Goal::Capture => self.pos.captures().next().is_some(),
            Goal::Target(cell) => {
                self.pos.mover_cell() == Some(cell)
                    || mv.kind() == MoveKind::Drop && mv.to() == cell
            }
            Goal::Castling => mv.kind() == MoveKind::Castle,
            Goal::EnPassant => mv.kind() == MoveKind::EnPassant,
            Goal::AnyMove => true,
            Goal::Diagram | Goal::AToB => self.has_turn_passed() && self.is_target(),
            Goal::MateBy { cells, types, .. } => {
                let suspects = cells.narrow::<B>() & self.pos.of_types(types);
                suspects.any() && self.is_mate() && self.is_check_by(suspects)
            }
        }
    }

    #[inline]
    fn is_mate(&mut self) -> bool {
        match self.rules.ending(&self.pos) {
            Some(outcome) => outcome.winner() == Some(self.pos.last_mover()),
            None => {
                self.has_turn_passed()
                    && self.is_in_check()
                    && !self.has_move()
                    && !self.rules.is_smothered(&self.pos)
            }
        }
    }

    pub(super) fn gives_check(&self) -> bool {
        !self.pos.owes() && self.rules.in_check(&self.pos, !self.pos.last_mover())
    }

    fn is_stalemate(&mut self) -> bool {
        self.has_turn_passed()
            && !self.has_move()
            && (!self.is_in_check() || self.rules.is_smothered(&self.pos))
            && self.rules.ending(&self.pos).is_none()
    }

    fn has_move(&mut self) -> bool {
        let mut list = self.list();
        let has_move = self.rules.has_move(&mut self.pos, &mut list);
        self.recycle(list);
        has_move
    }

    fn is_target(&self) -> bool {
        self.script.target.as_ref().is_some_and(|target| {
            let is_right = |cell: Cell| {
                let (has, wants) = (self.pos.piece_on(cell), target.piece_on(cell));
                if wants.is_man() { has.bare() == wants.bare() } else { !has.is_man() }
            };
            self.pos.men().cells().all(is_right) && self.rules.cells.cells().all(is_right)
        })
    }

    /// Whether the man that the goal names gives check, and from `cell`.
    fn is_check_by(&self, suspects: B) -> bool {
        let man = self.trail.last().map_or(B::ALL, |&man| B::of(man));
        (self.rules.checkers(&self.pos, self.pos.side()) & man & suspects).any()
    }
}
