//! In place of a move, a piece may trade places with an enemy of its own walk, at any distance.

use super::powers::may_stand;
use super::{Keeps, Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Mark, Move, MoveKind, MoveList, Position, Rules, Spec, TypeSet, View, Wanted};

/// The pieces on these cells have just traded places.
const SWAPPED: &str = "swapped";

struct LikeSwap {
    royals_too: bool,
    /// By type, those of the same walk.
    kin: Vec<TypeSet>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        marks: &[SWAPPED],
        clashes: &["enemy_swap", "relocation"],
        ..Registration::new("like_swap", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["royals"])?);
    let kin = spec.types().map(|kind| spec.same_walk(kind)).collect();
    Ok(Box::new(LikeSwap { royals_too: section.flag("royals", true)?, kin }))
}

impl<B: Bits> Mechanism<B> for LikeSwap {
    fn describe(&self, _: &Spec) -> String {
        format!(
            "In place of a move, a piece{} may trade places with an enemy of its own type, at any distance. \
             Neither may do so on the very next move. A swap is no capture, and promotes nothing.",
            if self.royals_too { ", even a royal one," } else { " that is not royal" }
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL.without(Keeps::MOVES)
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::special_moves(rules, pos)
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
        let spec = &rules.spec;
        let just_swapped = pos.marks().iter().filter(|mark| mark.name == SWAPPED);
        let barred = B::of(just_swapped.flat_map(|mark| mark.cells))
            | pos.of_types(rules.royal_types).when(!self.royals_too);
        for view in views.iter().filter(|_| wanted == Wanted::All) {
            let (swappers, enemies) =
                (view.actors & !barred, pos.of_side(!pos.side()) & view.blockers & !barred);
            for from in swappers.cells() {
                let kin = pos.of_types(self.kin[pos.piece_on(from).kind().index()]);
                let partners = (kin & enemies)
                    .without(from)
                    .cells()
                    .filter(|&to| may_stand(spec, pos, from, to) && may_stand(spec, pos, to, from));
                list.push_each(B::of(partners), |to| {
                    Move::new(MoveKind::Displace, from, to).by(from)
                });
            }
        }
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if mv.kind() == MoveKind::Displace && mv.via() == mv.from() {
            let cells = [mv.from().min(mv.to()), mv.from().max(mv.to())];
            pos.mark(Mark { name: SWAPPED, cells });
        }
    }
}
