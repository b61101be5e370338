//! What the mechanisms share that give some piece types a special power.

use crate::board::{Shape, Vector};
use crate::definition::{Fault, Section, Value};
use crate::movement::{Promoting, Reach};
use crate::{Bits, Board, Cell, Move, MoveList, Position, Rules, Side, Spec, TypeSet, View};

/// Reads `pieces`, the types that have the power. A move made by a power cannot promote.
pub(super) fn read_holders(spec: &Spec, section: Section) -> Result<TypeSet, Fault> {
    let value = section.required("pieces")?;
    let types = spec.read_types(value)?;
    match types.types().map(|kind| spec.piece(kind)).find(|piece| piece.promotion.is_some()) {
        Some(piece) => Err(value
            .fault(format!("the {} promotes, so it cannot have this power", piece.name))
            .help("switch that off with `promotion = false`")),
        None => Ok(types),
    }
}

pub(super) fn need_rectangle(spec: &Spec, key: &str, value: &Value) -> Result<(), Fault> {
    match spec.board.shape {
        Shape::Rectangle => Ok(()),
        _ => Err(value.fault(format!("`{key}` needs a rectangular board"))),
    }
}

/// The pieces that may act as one of `types`, by nature or by borrowing, with their reach as such.
pub(super) fn wielders<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    side: Side,
    view: &View<B>,
    types: TypeSet,
) -> impl Iterator<Item = (Cell, Reach<B>)> {
    let acting_as = move |kind| {
        let borrowers = rules.mechanisms().map(|mechanism| mechanism.borrowers(pos, side, kind));
        borrowers.fold(pos.of_type(kind), |all, more| all | more) & view.actors
    };
    let cells = types.types().fold(B::EMPTY, |all, kind| all | acting_as(kind));
    cells.cells().map(move |from| {
        let kinds = types.types().filter(|&kind| acting_as(kind).has(from));
        (from, reach_as(rules, pos, side, view, from, kinds))
    })
}

/// What the piece on `from` would bear on if it had the moves of all of `kinds`.
pub(super) fn reach_as<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    side: Side,
    view: &View<B>,
    from: Cell,
    kinds: impl Iterator<Item = crate::PieceType>,
) -> Reach<B> {
    let confined = rules.spec.piece(pos.piece_on(from).kind()).confined.as_ref();
    let home = confined.map_or(B::ALL, |zone| zone.cells[side].narrow());
    kinds.fold(Reach::default(), |all, kind| {
        let reach = rules.movement(side, kind).reach_in(from, view, pos.unmoved());
        Reach {
            quiet: all.quiet | reach.quiet & home,
            capture: all.capture | reach.capture & home,
            check: all.check | reach.check & home,
        }
    })
}

/// Whether the piece on `from` may be put on `to`.
pub(super) fn may_stand<B: Bits>(spec: &Spec, pos: &Position<B>, from: Cell, to: Cell) -> bool {
    let piece = pos.piece_on(from);
    spec.piece(piece.kind()).may_enter(piece.side().unwrap_or(pos.side()), to)
}

/// What the piece on `cell` must turn into, having been put there by no move of its own.
pub(super) fn owed_promotions<B: Bits>(rules: &Rules<B>, pos: &Position<B>, cell: Cell) -> TypeSet {
    let piece = pos.piece_on(cell);
    let side = piece.side().unwrap_or(pos.turn_owner());
    let promoting = rules.movement(side, piece.kind()).promoting.as_ref();
    let due = promoting.filter(|due| piece.is_man() && (due.zone & due.forced).has(cell));
    due.map_or_else(TypeSet::default, |due| {
        due.to.types().filter(|&kind| rules.may_promote_to(pos, side, due, kind)).collect()
    })
}

/// Adds a move on which its piece may promote: as it is unless it must, and once for each type.
pub(super) fn add_promotions<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    promoting: &Promoting<B>,
    mv: Move,
    list: &mut MoveList,
) {
    if !promoting.forced.has(mv.to()) {
        list.push(mv);
    }
    let is_available = |&kind: &_| rules.may_promote_to(pos, pos.side(), promoting, kind);
    promoting.to.types().filter(is_available).for_each(|kind| list.push(mv.becoming(kind)));
}

/// The unit step from one cell towards another on the same rank, file or diagonal.
pub(super) fn direction(board: &Board, from: Cell, to: Cell) -> Option<Vector> {
    let Vector { x, y } = board.point(to) + -board.point(from);
    (from != to && (x == 0 || y == 0 || x.abs() == y.abs()))
        .then(|| Vector { x: x.signum(), y: y.signum() })
}

pub(super) fn line(board: &Board, from: Cell, step: Vector) -> impl Iterator<Item = Cell> {
    std::iter::successors(board.step(from, step, false), move |&cell| board.step(cell, step, false))
}

/// The cells between two on one rank, file or diagonal.
pub(super) fn between(board: &Board, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let onwards = move |step| line(board, from, step).take_while(move |&cell| cell != to);
    direction(board, from, to).into_iter().flat_map(onwards)
}
