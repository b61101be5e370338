//! Pieces that move as the enemies that attack them do.

use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::cover::Cover;
use crate::definition::{Section, Value};
use crate::movement::Way;
use crate::{Actor, Bits, Cell, PieceType, Position, Purpose, Rules, Side, Spec, TypeSet, View};

struct Orphans {
    types: TypeSet,
    /// Every other type.
    lenders: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("orphans", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &rules.spec;
    let named = spec.read_types(Section::new(value, &["pieces"])?.required("pieces")?)?;
    let types: TypeSet = spec.types().filter(|&kind| named.has(spec.walk(kind))).collect();
    Ok(Box::new(Orphans {
        types,
        lenders: spec.types().filter(|&kind| !types.has(kind)).collect(),
    }))
}

/// The search for a chain of attacks by one walk, from a real piece of that type to an orphan.
struct Chain<'a, B> {
    rules: &'a Rules<B>,
    pos: &'a Position<B>,
    purpose: Purpose,
    kind: PieceType,
    orphans: B,
    /// The orphans already asked, by the side that they were taken to belong to.
    asked: [B; 2],
}

impl<B: Bits> Chain<'_, B> {
    /// Whether the orphan of `side` on `cell` has the walk.
    fn reaches(&mut self, side: Side, cell: Cell) -> bool {
        let Chain { rules, pos, purpose, kind, .. } = *self;
        self.asked[side] = self.asked[side].with(cell);
        let enemies =
            rules.acting_as(pos, TypeSet::from_iter([kind])) | self.orphans & !self.asked[!side];
        let suspects =
            enemies.without(cell) & pos.of_side(!side) & rules.lent_origins(!side, kind, cell);
        if suspects.is_empty() {
            return false;
        }
        let views = rules.views_of(pos, !side, suspects, purpose);
        views.iter().filter(|view| view.victims.has(cell)).any(|view| {
            view.actors.cells().any(|from| {
                let actor = Actor { side: !side, view, from, purpose };
                let movement = rules.movement_as(pos, &actor, kind);
                rules.takes_as(pos, &actor, movement, (from, view), cell)
                    && (!self.orphans.has(from) || self.reaches(!side, from))
            })
        })
    }
}

impl<B: Bits> Mechanism<B> for Orphans {
    fn describe(&self, spec: &Spec) -> String {
        let names = spec.names(self.types, "or");
        format!(
            "The {names} moves, captures and gives check as each enemy piece that attacks it. An enemy {names} \
             passes on a move that it has, if it attacks with that move. As a pawn it goes its own side's way, \
             and neither promotes nor captures en passant."
        )
    }

    fn keeps(&self) -> Keeps {
        let royal = Keeps::FLIGHTS | Keeps::ROYAL_CAPTURES;
        Keeps::QUIET_MOVES | Keeps::CAPTURES | Keeps::LOANS | royal
    }

    fn lends(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        targets: &mut [(Cell, B)],
    ) -> B {
        let (orphans, enemies) = (pos.of_types(self.types), pos.of_side(!side));
        // An enemy orphan may pass on any walk, and a neutral lender may move.
        if (orphans & enemies | pos.neutrals()).any() {
            for (_, origins) in &mut *targets {
                *origins = B::ALL;
            }
            return orphans;
        }
        for kind in pos.present(!side).types() {
            let spans = [rules.movement(!side, kind), rules.free_movement(!side, kind)]
                .map(|movement| &movement.span);
            let range = |from| spans[0][from].all() | spans[1][from].all();
            let lit =
                (pos.of_type(kind) & enemies).cells().fold(B::EMPTY, |lit, from| lit | range(from));
            let steps_there = rules.royal_types.has(kind);
            for (target, origins) in &mut *targets {
                let lit = if steps_there { range(*target) } else { lit };
                *origins |= lit & rules.lent_origins(side, kind, *target);
            }
        }
        orphans
    }

    fn upsets(&self) -> Upsets {
        Upsets { walks: true, exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn free_walkers(&self) -> TypeSet {
        self.types
    }

    /// Masks are right so long as no enemy orphan could give check by any walk.
    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let (side, orphans) = (pos.side(), pos.of_types(self.types));
        let (royals, enemies) = (rules.checkable(pos, side), orphans & pos.of_side(!side));
        let mut cover = Cover::<B>::FREE;
        for (royal, kind) in
            royals.cells().flat_map(|royal| self.lenders.types().map(move |kind| (royal, kind)))
        {
            (enemies & rules.lent_origins(!side, kind, royal)).each(|from| {
                rules.free_movement(!side, kind).ways(from, royal, pos.unmoved(), |way: Way<B>| {
                    cover.heed(way, from, pos.men(), pos.walls());
                });
            });
        }
        if cover.allowed != B::ALL || (rules.upsets.layers && enemies.any()) {
            return Watch::ALL;
        }
        let movers = (orphans & pos.of_side(side)).when(royals.any())
            | (cover.touchy | royals).when(enemies.any());
        Watch { movers, ..Watch::NONE }
    }

    fn altered(&self, _: &Rules<B>, pos: &Position<B>, _: Side, _: &View<B>, _: Purpose) -> B {
        pos.of_types(self.types)
    }

    fn walks(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        actor: &Actor<B>,
        mut so_far: TypeSet,
    ) -> TypeSet {
        if self.types.common(so_far).is_empty() {
            return so_far;
        }
        let purpose = if actor.purpose.is_active() { Purpose::Support } else { actor.purpose };
        let orphans = rules.acting_as(pos, self.types);
        let is_chained = (orphans & pos.of_side(!actor.side)).any() || rules.upsets.guises;
        let lenders = if is_chained { pos.present(actor.side) } else { TypeSet::default() };
        for kind in lenders.with(pos.present(!actor.side)).common(self.lenders).types() {
            let mut chain = Chain { rules, pos, purpose, kind, orphans, asked: [B::EMPTY; 2] };
            if chain.reaches(actor.side, actor.from) {
                so_far.set(kind, true);
            }
        }
        so_far
    }
}
