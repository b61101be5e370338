//! Some pieces freeze the enemies next to them.

use super::{Fit, Mechanism, Read, Registration, Upsets};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::{
    Bits, Move, MoveKind, MoveList, Piece, Position, Purpose, Rules, Side, Spec, TypeSet, View,
    Views, Wanted,
};

struct Immobilize<B> {
    freezers: TypeSet,
    /// Types that freeze only freezers.
    mirrors: TypeSet,
    suicide: bool,
    neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { fit: Some(Fit::Anchored), ..Registration::new("immobilize", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["by", "returned_by", "suicide"])?);
    Ok(Box::new(Immobilize {
        freezers: spec.read_types(section.required("by")?)?,
        mirrors: spec.types_under(section, "returned_by")?,
        suicide: section.flag("suicide", false)?,
        neighbours: spec.board.neighbour_table(),
    }))
}

impl<B: Bits> Immobilize<B> {
    /// The pieces of `side` that are frozen by the enemies that `view` sees.
    fn frozen(&self, pos: &Position<B>, side: Side, view: &View<B>) -> B {
        let around = |types| {
            let enemies: B = pos.of_types(types) & pos.of_side(!side) & view.blockers;
            enemies.cells().fold(B::EMPTY, |cells, enemy| cells | self.neighbours[enemy])
        };
        (around(self.freezers) | around(self.mirrors) & pos.of_types(self.freezers))
            & pos.of_side(side)
            & view.blockers
    }
}

impl<B: Bits> Mechanism<B> for Immobilize<B> {
    fn describe(&self, spec: &Spec) -> String {
        let freezers = spec.names(self.freezers, "or");
        let mut sentences = vec![format!(
            "A piece next to an enemy {freezers} is frozen: it neither moves nor gives check."
        )];
        if !self.mirrors.is_empty() {
            sentences.push(format!(
                "The {} freezes an enemy {freezers} in the same way.",
                spec.names(self.mirrors, "or")
            ));
        }
        if self.suicide {
            sentences.push(
                "In place of a move, a side may remove one of its frozen pieces that is not royal."
                    .to_owned(),
            );
        }
        sentences.join(" ")
    }

    fn upsets(&self) -> Upsets {
        Upsets { powers: true, exchanges: true, ..Upsets::default() }
    }

    fn alter_powers(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        purpose: Purpose,
        views: &mut Views<B>,
    ) {
        if purpose != Purpose::Geometry {
            for view in views {
                view.actors &= !self.frozen(pos, side, view);
            }
        }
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
        if self.suicide && wanted == Wanted::All {
            let frozen =
                views.iter().fold(B::EMPTY, |all, view| all | self.frozen(pos, pos.side(), view));
            let frozen = frozen & !rules.royals(pos, pos.side());
            list.push_each(frozen, |cell| Move::new(MoveKind::Remove, cell, cell));
        }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        // On two boards the pieces have crossed by now, but no freezer has.
        let layer = !pos.piece_on(mv.to()).has(Piece::LAYER) && rules.upsets.layers;
        let freezers = pos.of_types(self.freezers) & pos.of_side(!pos.last_mover());
        let holds = |cell| pos.piece_on(cell).has(Piece::LAYER) == layer;
        (mv.kind() == MoveKind::Castle && (self.neighbours[mv.via()] & freezers).cells().any(holds))
            .then_some("a frozen piece cannot castle")
    }
}
