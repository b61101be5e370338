//! Pieces with the paralysing attribute capture nothing, and paralyse the enemies that they attack.

use super::{Mechanism, Read, Registration, Upsets};
use crate::definition::{Section, Value};
use crate::{Actor, Bits, Move, Piece, Position, Purpose, Rules, Side, Spec, TypeSet, View, Views};

struct Paralysers {
    /// Types that paralyse without the attribute.
    types: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration::new("paralysers", read)
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let types = rules.spec.types_under(Section::new(value, &["pieces"])?, "pieces")?;
    Ok(Box::new(Paralysers { types }))
}

impl Paralysers {
    fn all<B: Bits>(&self, pos: &Position<B>) -> B {
        pos.with_flag(Piece::PARALYSING) | pos.of_types(self.types)
    }

    /// Those of `men`, which belong to `side`, that are paralysed.
    fn held<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>, side: Side, men: B) -> B {
        let views = rules.views_of(pos, !side, self.all(pos), Purpose::Geometry);
        let holds = |view: &View<B>, cell| {
            view.victims.has(cell)
                && rules.attackers_in(pos, !side, view, cell, Purpose::Geometry).any()
        };
        B::of(men.cells().filter(|&cell| views.iter().any(|view| holds(view, cell))))
    }

    /// Whether some piece could move but for paralysis, and none can with it, legally or not.
    fn is_smothered<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> bool {
        let (held, paralysers) = (self.held(rules, pos, side, pos.of_side(side)), self.all(pos));
        let mut mobile = B::EMPTY;
        for view in rules.views(pos, side, Purpose::Geometry).iter().filter(|_| held.any()) {
            view.actors.each(|from| {
                let view = &View { victims: view.victims.when(!paralysers.has(from)), ..*view };
                let walks = rules.walks(pos, &Actor { side, view, from, purpose: Purpose::Play });
                let moves = walks.types().any(|kind| {
                    let movement = rules.movement(side, kind);
                    movement.reach_in(from, view, pos.unmoved()).targets(view).any()
                        || movement
                            .open_detours(from, view, pos.unmoved())
                            .any(|route| route.reach.targets(view).any())
                });
                mobile |= B::single(from).when(moves);
            });
        }
        mobile.any() && (mobile & !held).is_empty()
    }
}

impl<B: Bits> Mechanism<B> for Paralysers {
    fn describe(&self, spec: &Spec) -> String {
        let holder = if self.types.is_empty() {
            "A paralysing piece".to_owned()
        } else {
            format!("The {}, like any paralysing piece,", spec.names(self.types, "or"))
        };
        format!(
            "{holder} neither captures nor gives check. An enemy that it attacks cannot move or give check, \
             but still paralyses. A side whose mobile pieces are all paralysed is stalemated, even under attack."
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { bans: true, exchanges: true, ..Upsets::default() }
    }

    fn attributes(&self) -> u32 {
        Piece::PARALYSING
    }

    fn alter_powers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        purpose: Purpose,
        views: &mut Views<B>,
    ) {
        if purpose != Purpose::Geometry {
            for view in views {
                view.actors &= !self.held(rules, pos, side, view.actors);
            }
        }
    }

    fn forbids(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        _: Side,
        mv: Move,
        purpose: Purpose,
    ) -> Option<&'static str> {
        let piece = pos.piece_on(mv.from());
        let paralyses = piece.has(Piece::PARALYSING) || self.types.has(piece.kind());
        (paralyses && purpose != Purpose::Geometry && rules.captures(pos, mv, purpose))
            .then_some("a paralysing piece cannot capture")
    }

    fn smothers(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        self.is_smothered(rules, pos, pos.side())
    }
}
