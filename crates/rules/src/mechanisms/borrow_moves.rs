//! Pieces that move as the friends next to them do.

use super::powers::{reach_as, read_holders};
use super::{Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::movement::Reach;
use crate::{Bits, Cell, MoveList, PieceType, Position, Rules, Side, Spec, TypeSet, View, Wanted};

struct BorrowMoves<B> {
    types: TypeSet,
    neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["two_boards"],
        reads_own_walks: true,
        trace: Some(Trace::Strays),
        ..Registration::new("borrow_moves", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &rules.spec;
    Ok(Box::new(BorrowMoves {
        types: read_holders(spec, Section::new(value, &["pieces"])?)?,
        neighbours: spec.board.neighbour_table(),
    }))
}

impl<B: Bits> BorrowMoves<B> {
    fn borrowed(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        from: Cell,
    ) -> Reach<B> {
        let lenders = self.neighbours[from] & pos.of_side(side) & !pos.of_types(self.types);
        let kinds: TypeSet = lenders.cells().map(|cell| pos.piece_on(cell).kind()).collect();
        reach_as(rules, pos, side, view, from, kinds.types())
    }
}

impl<B: Bits> Mechanism<B> for BorrowMoves<B> {
    fn describe(&self, spec: &Spec) -> String {
        let names = spec.names(self.types, "or");
        format!(
            "The {names} may move and capture as any friendly piece next to it that is not a \
             {names}, with that piece's special powers."
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { victims: true, exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, _: &Position<B>) -> Watch<B> {
        if rules.spec.check { Watch::ALL } else { Watch::NONE }
    }

    fn borrowers(&self, pos: &Position<B>, side: Side, kind: PieceType) -> B {
        let lenders = (pos.of_type(kind) & pos.of_side(side)).when(!self.types.has(kind));
        let around = lenders.cells().fold(B::EMPTY, |cells, cell| cells | self.neighbours[cell]);
        around & pos.of_types(self.types) & pos.of_side(side)
    }

    fn add_moves(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        views: &[View<B>],
        _: B,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
        let side = pos.side();
        for view in views {
            (pos.of_types(self.types) & view.actors).each(|from| {
                let movement = rules.movement(side, pos.piece_on(from).kind());
                let own = movement.reach_in(from, view, pos.unmoved()).targets(view);
                let targets = self.borrowed(rules, pos, side, view, from).targets(view) & !own;
                list.push_from(from, targets & (view.victims | B::ALL.when(wanted == Wanted::All)));
            });
        }
    }

    fn attackers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        cell: Cell,
    ) -> B {
        let takes = |&from: &Cell| self.borrowed(rules, pos, side, view, from).capture.has(cell);
        B::of((pos.of_types(self.types) & view.actors).cells().filter(takes))
    }
}
