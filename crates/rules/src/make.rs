//! Playing a move, and judging it once played.

use crate::board::ByCell;
use crate::movement::LongStep;
use crate::{Bits, Cause, Cell, Mark, Move, MoveKind, Piece, Position, Purpose, Rules};

impl<B: Bits> Rules<B> {
    /// Plays a move that was generated for this position. [`Position::undo`] takes it back.
    #[inline]
    pub fn make(&self, pos: &mut Position<B>, mv: Move) {
        self.make_step(pos, mv, self.upsets.follow_ups);
    }

    /// Plays a move as if nothing followed it, which is how its legality is judged.
    #[inline]
    pub fn make_alone(&self, pos: &mut Position<B>, mv: Move) {
        self.make_step(pos, mv, false);
    }

    #[inline]
    fn make_step(&self, pos: &mut Position<B>, mv: Move, follows_up: bool) {
        let (unmoved, had_marks) = (pos.unmoved(), !pos.marks().is_empty());
        pos.begin(mv);
        let has_effects = !self.upsets.follow_ups || Self::open_step(pos, mv);
        self.move_men(pos, mv);
        if has_effects {
            for mechanism in &self.mechanisms {
                mechanism.side_effects(self, pos, mv);
            }
        }
        let mut keeps_turn = follows_up && self.close_step(pos, mv);
        if self.upsets.turns {
            keeps_turn = self.mechanisms.iter().any(|mechanism| mechanism.keeps_turn(self, pos));
        }
        if pos.unmoved() != unmoved {
            pos.set_unmoved(self.live_rights(pos));
        }
        if self.spec.en_passant
            && (mv.kind() == MoveKind::LongStep || (had_marks && (self.upsets.turns || follows_up)))
        {
            self.mark_long_steps(pos, mv, keeps_turn);
        }
        pos.finish(keeps_turn);
    }

    /// The move itself, without side effects.
    #[inline(always)]
    pub(crate) fn move_men(&self, pos: &mut Position<B>, mv: Move) {
        match mv.kind() {
            MoveKind::Plain | MoveKind::LongStep => self.carry_out(pos, mv),
            _ => self.carry_out_special(pos, mv),
        }
    }

    #[inline(always)]
    fn carry_out(&self, pos: &mut Position<B>, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        let piece = pos.piece_on(from);
        if from != to && pos.piece_on(to).is_man() {
            pos.capture(to);
            if !self.upsets.material {
                pos.close_horizon();
            }
        }
        pos.relocate(from, to);
        if self.pawn_types.has(piece.kind()) {
            pos.restart_clock();
        }
        self.promote(pos, piece, mv);
    }

    #[inline(always)]
    fn promote(&self, pos: &mut Position<B>, piece: Piece, mv: Move) {
        if let Some(kind) = mv.becomes() {
            pos.replace(mv.to(), self.promoted(piece, kind), Cause::Promotion);
            pos.restart_clock();
        }
    }

    #[inline(always)]
    pub(crate) fn promoted(&self, piece: Piece, kind: crate::PieceType) -> Piece {
        let reverts = self.spec.reserves.demotes
            && !self.spec.piece(kind).is_promoted_form()
            && !self.spec.is_demotion(piece.kind(), kind);
        piece.with_kind(kind).with(Piece::PROMOTED, reverts)
    }

    fn carry_out_special(&self, pos: &mut Position<B>, mv: Move) {
        match (mv.kind(), mv.becomes()) {
            (MoveKind::Drop, Some(kind)) => {
                self.take_from_reserve(pos, kind, mv.released());
                pos.put(Piece::new(pos.side(), kind), mv.to(), Cause::Move);
                pos.restart_clock();
            }
            (MoveKind::EnPassant | MoveKind::Through, _) => {
                pos.capture(mv.via());
                self.carry_out(pos, mv);
            }
            // Each may land where the other stood.
            (MoveKind::Castle, _) if mv.to() == mv.via() => {
                let partner = pos.lift(mv.via(), Cause::Move);
                pos.relocate(mv.from(), mv.to());
                pos.put(partner, mv.partner_target(), Cause::Move);
            }
            (MoveKind::Castle, _) => {
                pos.relocate(mv.from(), mv.to());
                pos.relocate(mv.via(), mv.partner_target());
            }
            (MoveKind::Displace, _) => {
                let (piece, other) = (pos.piece_on(mv.from()), pos.lift(mv.to(), Cause::Move));
                pos.relocate(mv.from(), mv.to());
                pos.put(other, mv.via(), Cause::Move);
                self.promote(pos, piece, mv);
            }
            (MoveKind::Strike, _) => {
                self.carry_out(pos, mv);
                let cause = if mv.via() == mv.to() { Cause::Move } else { Cause::Capture };
                pos.lift(mv.via(), cause);
                pos.restart_clock();
            }
            (MoveKind::Morph, Some(kind)) => {
                pos.replace(mv.to(), pos.piece_on(mv.to()).with_kind(kind), Cause::Promotion);
            }
            (MoveKind::Remove, _) => {
                pos.lift(mv.from(), Cause::Move);
                pos.restart_clock();
            }
            (MoveKind::Shot | MoveKind::Take, _) => pos.capture(mv.to()),
            (MoveKind::Wall, _) => pos.put(Piece::WALL, mv.to(), Cause::Move),
            _ => {}
        }
    }

    #[inline(always)]
    fn take_from_reserve(
        &self,
        pos: &mut Position<B>,
        kind: crate::PieceType,
        released: Option<crate::PieceType>,
    ) {
        let side = pos.side();
        if let Some(released) = released {
            pos.change_prison(!side, released, -1, Cause::Move);
            pos.change_hand(!side, released, 1, Cause::Move);
            pos.change_prison(side, kind, -1, Cause::Move);
        } else if pos.held(side).has(kind) {
            pos.change_hand(side, kind, -1, Cause::Move);
        } else if let Some(other_face) = self.spec.piece(kind).promoted_from {
            pos.change_hand(side, other_face, -1, Cause::Move);
        }
    }

    /// Notes this move's long step, and keeps those of earlier moves of the turn.
    fn mark_long_steps(&self, pos: &mut Position<B>, mv: Move, keeps_turn: bool) {
        let note = |pos: &mut Position<B>, cells: [Cell; 2]| {
            if keeps_turn {
                pos.mark(Mark { name: Mark::PASSING, cells });
            } else if self.may_be_taken_in_passing(pos, cells) {
                pos.mark(Mark { name: Mark::EN_PASSANT, cells });
            }
        };
        for index in 0..pos.earlier_marks().len() {
            let mark = pos.earlier_marks()[index];
            let stays = pos.changes().iter().all(|(change, _)| !change.touches(mark.cells[1]));
            if mark.name == Mark::PASSING && stays {
                note(pos, mark.cells);
            } else if mark.name == Mark::EN_PASSANT
                && stays
                && keeps_turn
                && mv.kind() == MoveKind::EnPassant
                && self.mechanisms.iter().any(|mechanism| mechanism.chains_en_passant())
            {
                pos.mark(mark);
            }
        }
        let piece = pos.piece_on(mv.to());
        if mv.kind() == MoveKind::LongStep && mv.becomes().is_none() && piece.belongs_to(pos.side())
        {
            let tables = &self.movement(pos.side(), piece.kind()).long_steps;
            let steps = tables.iter().flat_map(|steps| &steps[self.long_step_start(steps, mv)]);
            for step in steps.filter(|step| step.to == mv.to()) {
                step.exposed.each(|passed| note(pos, [passed, mv.to()]));
            }
        }
    }

    /// A rule may let a pawn begin its long step elsewhere on its file.
    #[inline(always)]
    fn long_step_start(&self, steps: &ByCell<Vec<LongStep<B>>>, mv: Move) -> Cell {
        if !self.upsets.walks {
            return mv.from();
        }
        let file = self.spec.board.column(self.spec.board.file(mv.from()));
        let leads_there = |&start: &Cell| steps[start].iter().any(|step| step.to == mv.to());
        [mv.from()].into_iter().chain(file).find(leads_there).unwrap_or(mv.from())
    }

    #[inline(always)]
    fn may_be_taken_in_passing(&self, pos: &Position<B>, [passed, _]: [Cell; 2]) -> bool {
        (self.upsets.walks || self.pawns_bearing_on(pos, passed, !pos.side()).any())
            && !pos.occupied().has(passed)
    }

    #[inline(always)]
    pub(crate) fn pawns_bearing_on(&self, pos: &Position<B>, cell: Cell, side: crate::Side) -> B {
        let bearing = |kind| self.attack_origins(side, kind, cell) & pos.of_type(kind);
        self.passer_types.types().fold(B::EMPTY, |all, kind| all | bearing(kind))
            & pos.of_side(side)
    }

    /// Tries a move that its piece can make, and gives the rule that forbids it.
    pub fn refusal(&self, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let refusal = self.make_alone_or_refuse(pos, mv);
        if refusal.is_none() {
            pos.undo();
        }
        refusal
    }

    /// Plays a move that its piece can make, unless a rule forbids it. Filters are not asked.
    #[inline]
    pub fn make_or_refuse(&self, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let refusal = self.make_alone_or_refuse(pos, mv);
        if refusal.is_none() && self.upsets.follow_ups {
            pos.undo();
            self.make(pos, mv);
        }
        refusal
    }

    #[inline]
    fn make_alone_or_refuse(&self, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        if let Some(ban) = self.ban(pos, pos.side(), mv, Purpose::Play) {
            return Some(ban);
        }
        if mv.kind() == MoveKind::Castle && self.castles_through_check(pos, mv) {
            return Some("castling out of check or through check is not allowed");
        }
        let side = pos.side();
        self.make_alone(pos, mv);
        let refusal = if self.spec.check && self.ends_early && self.has_lost_royals(pos, side) {
            Some("it would destroy the mover's own royal piece")
        } else if self.in_check(pos, side) && !(self.ends_early && self.has_lost_royals(pos, !side))
        {
            Some("it would leave the mover in check")
        } else {
            self.mechanisms.iter().find_map(|mechanism| mechanism.rejects(self, pos, mv))
        };
        if refusal.is_some() {
            pos.undo();
        }
        refusal
    }

    #[cold]
    fn victims_of_offer(&self, pos: &Position<B>, offer: Move) -> B {
        self.victims(pos, offer.offered())
    }

    /// The cells whose pieces a move would remove, friends included.
    #[inline(always)]
    pub fn victims(&self, pos: &Position<B>, mv: Move) -> B {
        let on_target = (B::single(mv.to()) & pos.men()).when(mv.to() != mv.from());
        let direct = match mv.kind() {
            MoveKind::Plain => on_target,
            MoveKind::EnPassant | MoveKind::Through | MoveKind::Strike => on_target.with(mv.via()),
            MoveKind::Shot | MoveKind::Take => B::single(mv.to()),
            MoveKind::Offer => return self.victims_of_offer(pos, mv),
            _ => B::EMPTY,
        };
        if !self.upsets.victims || pos.owes() && !pos.owed().is_some_and(|owed| owed.what.is_move) {
            return direct;
        }
        self.mechanisms
            .iter()
            .fold(direct, |victims, mechanism| mechanism.victims(self, pos, mv, victims))
    }
}
