//! Imitators copy every move, and a move that they cannot copy is void.
//!
//! They move at the same time as the piece, so they never stand in its way. They are therefore
//! kept among the pieces that wait off the board, each under the cell where it is.

use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::board::Vector;
use crate::definition::{Section, Value};
use crate::{
    Bits, Board, Cause, Cell, Diagram, Move, MoveKind, Piece, PieceType, Position, Purpose, Rules,
    Side, Spec, TypeSet, View,
};

struct Imitators {
    kind: PieceType,
    /// Pieces that could promote to the type do.
    promotion: bool,
    board: Board,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::STARTS],
        clashes: &["two_boards", "ghosts", "rebirth.when=next-move"],
        ..Registration::new("imitators", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["piece", "promotion"])?);
    let value = section.required("piece")?;
    match spec.listed_types(value)?[..] {
        [kind] if !spec.piece(kind).royal => Ok(Box::new(Imitators {
            kind,
            promotion: section.flag("promotion", true)?,
            board: spec.board.clone(),
        })),
        _ => Err(value.fault("expected one piece that is not royal")),
    }
}

fn vector(board: &Board, from: Cell, to: Cell) -> Vector {
    board.point(to) + -board.point(from)
}

/// The journeys that an imitator copies, one after the other.
fn legs(mv: Move) -> impl Iterator<Item = (Cell, Cell)> + Clone {
    let partner = (mv.kind() == MoveKind::Castle).then(|| (mv.via(), mv.partner_target()));
    mv.travels().then(|| (mv.from(), mv.to())).into_iter().chain(partner)
}

impl Imitators {
    fn cells<B: Bits>(&self, pos: &Position<B>) -> impl Iterator<Item = Cell> {
        pos.waiting().iter().filter(|(_, piece)| piece.kind() == self.kind).map(|&(cell, _)| cell)
    }

    fn can_copy<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>, side: Side, mv: Move) -> bool {
        let (board, from, to) = (&rules.spec.board, mv.from(), mv.to());
        let (blockers, hurdles) = (pos.occupied().without(from), pos.men().without(from));
        let mut view = rules.plain_view(pos, side);
        for mut at in self.cells(pos) {
            // What the imitator meets, moved to where the piece would meet it.
            let offset = vector(board, at, from);
            let seen =
                |cells: B| B::of(cells.cells().filter_map(|cell| board.step(cell, offset, false)));
            view.blockers |= seen(blockers);
            view.hurdles &= seen(hurdles);
            let mut occupied = pos.occupied();
            for (from, to) in legs(mv) {
                occupied = occupied.without(from);
                let end = board.step(at, vector(board, from, to), false);
                let Some(end) = end.filter(|&end| !occupied.has(end)) else { return false };
                // A castling king has landed when its partner sets out, but is no obstacle.
                if mv.kind() == MoveKind::Castle && (B::between(at, end) & occupied).any() {
                    return false;
                }
                at = end;
            }
        }
        let has_way = |kind, view: &View<B>| {
            let movement = rules.movement(side, kind);
            let reach = movement.reach_in(from, view, pos.unmoved());
            let quiet = reach.quiet | movement.long_step_ends(from, view);
            (if pos.men().has(to) { reach.capture | reach.check } else { quiet }).has(to)
        };
        // One of the piece's ways there must be open for the imitators too. Which walks it has
        // borrowed may depend on this very question, so any type's way will do for a borrower.
        let (own, alone) = (pos.piece_on(from).kind(), rules.plain_view(pos, side));
        let is_borrowed = rules.upsets.walks && !has_way(own, &alone);
        let kinds = if is_borrowed {
            pos.present(side).with(pos.present(!side))
        } else {
            TypeSet::from_iter([own])
        };
        let mut ways = kinds.types().filter(|&kind| has_way(kind, &alone)).peekable();
        !matches!(mv.kind(), MoveKind::Plain | MoveKind::LongStep)
            || ways.peek().is_none()
            || ways.any(|kind| has_way(kind, &view))
    }
}

impl<B: Bits> Mechanism<B> for Imitators {
    fn describe(&self, spec: &Spec) -> String {
        let name = &spec.piece(self.kind).name;
        let ban = " Nothing promotes to it.";
        format!(
            "The {name} belongs to neither side and cannot be captured. It copies the length and direction of \
             every move, at the same time. A move or a check is void unless every {name} has a clear way, an \
             empty cell to end on, and a hurdle wherever the piece needs one. In castling it copies the king \
             and then its partner. A position without one gets one near the centre.{}",
            if self.promotion { "" } else { ban }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { bans: true, exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let promoters = rules.spec.types_where(|piece| piece.promotion.is_some());
        let threats = Watch::threats(rules, pos);
        Watch { movers: threats.movers | pos.of_types(promoters).when(self.promotion), ..threats }
    }

    fn keeps_waiting(&self) -> bool {
        true
    }

    fn complete(&self, diagram: &mut Diagram) {
        let (board, imitator) = (&self.board, Piece::neutral(self.kind));
        for cell in diagram.cells_where(|piece| piece.is_man() && piece.kind() == self.kind).cells()
        {
            diagram.men[cell.index()] = Piece::NONE;
            diagram.waiting.push((cell, imitator));
        }
        if diagram.waiting.iter().all(|(_, piece)| piece.kind() != self.kind) {
            let centre = board.at(board.files / 2, (board.ranks - 1) / 2).unwrap_or_default();
            let free = diagram.cells_where(|piece| piece == Piece::NONE).cells();
            let nearest = free.min_by_key(|&cell| {
                let Vector { x, y } = vector(board, centre, cell);
                x * x + y * y
            });
            diagram.waiting.extend(nearest.map(|cell| (cell, imitator)));
        }
        diagram.waiting.sort_by_key(|&(cell, _)| cell);
    }

    fn forbids(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        _: Purpose,
    ) -> Option<&'static str> {
        if !self.promotion && mv.becomes() == Some(self.kind) {
            Some("nothing promotes to an imitator")
        } else if mv.kind() == MoveKind::Drop {
            self.cells(pos).any(|cell| cell == mv.to()).then_some("an imitator stands there")
        } else {
            (mv.travels() && !self.can_copy(rules, pos, side, mv))
                .then_some("an imitator cannot copy it")
        }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let (board, imitator) = (&rules.spec.board, Piece::neutral(self.kind));
        let mut ends = B::EMPTY;
        let is_imitator = |&(_, piece): &(Cell, Piece)| piece.kind() == self.kind;
        while let Some(place) = pos.waiting().iter().position(is_imitator).filter(|_| mv.travels())
        {
            let start = pos.waiting()[place].0;
            pos.recall(place, Cause::Imitation);
            let copy = |at, (from, to)| board.step(at, vector(board, from, to), false);
            ends = ends.with(legs(mv).try_fold(start, copy).unwrap_or(start));
        }
        ends.each(|cell| pos.set_aside(imitator, cell, Cause::Imitation));
        if mv.promotion() == Some(self.kind) && pos.piece_on(mv.to()).is_man() {
            pos.lift(mv.to(), Cause::Imitation);
            pos.set_aside(imitator, mv.to(), Cause::Promotion);
        }
    }
}
