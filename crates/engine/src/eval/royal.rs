//! The safety of a royal piece.

use heterodox_rules::{Bits, Cell, Side};

use super::tapered::Tapered;
use super::{Army, Evaluation};

const SHIELD: [Tapered; 2] = [Tapered::new(15, 0), Tapered::new(8, 0)];
const ON_OPEN_FILE: Tapered = Tapered::new(-18, 0);

impl<B: Bits> Evaluation<'_, B> {
    #[inline(always)]
    pub(super) fn royal_safety(&self, side: Side, ours: &Army<B>, theirs: &Army<B>) -> Tapered {
        let Evaluation { rules, weights, pos, .. } = self;
        let Some(royal) = ours.royal else { return Tapered::default() };
        let shields =
            pos.of_side(side) & if rules.pawn_types.is_empty() { B::ALL } else { self.pawns };
        let [near, far] = weights.shelter[side][royal];
        let (near, far) = ((near & shields).count(), (far & shields).count());
        let mut score = SHIELD[0] * near
            + SHIELD[1] * far
            + ON_OPEN_FILE * (!self.structure.files[side].has(royal)).into();
        let has_reserves = !pos.held(!side).is_empty();
        if theirs.besiegers > 0 || has_reserves {
            let danger = self.danger(side, royal, ours, theirs) - 4 * near as i32;
            let danger = danger.clamp(0, 170) * theirs.weight.min(2400) / 2400;
            score -= Tapered::new(danger * danger / if has_reserves { 16 } else { 24 }, danger / 3);
        }
        if rules.upsets.victims && !rules.upsets.quiet_captures {
            // Where a capture destroys what is next to it, an attack on a neighbour is an attack on the royal piece.
            let exposed = weights.terrain.neighbours[royal] & pos.of_side(side) & theirs.attacks;
            score -= Tapered::new(150, 150) * exposed.count();
        }
        score + self.cornering(royal, ours, theirs)
    }

    #[inline(always)]
    fn danger(&self, side: Side, royal: Cell, ours: &Army<B>, theirs: &Army<B>) -> i32 {
        let Evaluation { rules, weights, pos, .. } = self;
        let around = weights.terrain.neighbours[royal];
        let (attacked, weak) = (around & theirs.attacks, around & theirs.attacks & !ours.attacks);
        let safe = !(ours.attacks | around & !weak | pos.of_side(!side));
        let mut checks = 0;
        // The cells from which a type gives check are, nearly enough, those it would attack from the royal's cell.
        let checking = |kind| {
            rules.movement(side, kind).reach(royal, pos.occupied(), pos.men(), B::EMPTY).capture
                & safe
        };
        for kind in pos.held(!side).types() {
            checks += i32::from((checking(kind) & !pos.occupied()).any());
        }
        if theirs.besiegers > 1 || weak.any() {
            for kind in pos.present(!side).common(weights.officers).types() {
                let cells = checking(kind) & theirs.attacks;
                let gets_there = |from| {
                    (rules
                        .movement(!side, kind)
                        .reach(from, pos.occupied(), pos.men(), B::EMPTY)
                        .quiet
                        & cells)
                        .any()
                };
                checks += i32::from(
                    cells.any() && (pos.of_type(kind) & pos.of_side(!side)).cells().any(gets_there),
                );
            }
        }
        theirs.menace * (theirs.besiegers.min(3) + 1) / 4
            + 3 * attacked.count() as i32
            + 8 * weak.count() as i32
            + 17 * checks
    }

    /// A royal piece that is nearly alone is driven to the edge, and the enemy's comes to help.
    #[inline(always)]
    fn cornering(&self, royal: Cell, ours: &Army<B>, theirs: &Army<B>) -> Tapered {
        match theirs.royal {
            Some(enemy) if ours.weight < 520 && theirs.weight > ours.weight + 250 => {
                let terrain = &self.weights.terrain;
                Tapered::new(
                    0,
                    (150.0 * terrain.centrality[royal]) as i32
                        + 10 * terrain.distance(royal, enemy)
                        - 50,
                )
            }
            _ => Tapered::default(),
        }
    }
}
