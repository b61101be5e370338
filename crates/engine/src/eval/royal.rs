//! The safety of a royal piece, and the attack on it.

use heterodox_rules::movement::Way;
use heterodox_rules::{Bits, Cell, PieceType, Side};

use super::{ARMY, Army, Evaluation, Sheet, Tapered, Term};

/// An attack counts in full with this much in officers.
pub const FULL_FORCE: i32 = 2400;
pub const MOST_ATTACK: i32 = 800;
pub const SQUARED_ATTACK_PER_POINT: i32 = 384;

impl<B: Bits, S: Sheet> Evaluation<'_, B, S> {
    #[inline(always)]
    pub(super) fn royal_safety(&self, side: Side, ours: &Army<B>, theirs: &Army<B>) -> Tapered {
        let Evaluation { pos, scorer, .. } = self;
        let Some(royal) = ours.royal else { return Tapered::default() };
        let (kind, [near, far]) = (pos.piece_on(royal).kind(), self.shields(side, royal));
        let is_open = !self.structure.files[side].has(royal);
        let score = scorer.cases(Term::Shelter, side, kind, [near, far, is_open.into()])
            + scorer.once(Term::Flights, side, kind, self.flights(side, ours, theirs));
        score + scorer.fixed(side, self.cornering(side, royal, theirs))
    }

    /// The pawns just ahead of a royal piece, and those a step further.
    #[inline(always)]
    fn shields(&self, side: Side, royal: Cell) -> [u32; 2] {
        let shields = self.pos.of_side(side)
            & if self.rules.pawn_types.is_empty() { B::ALL } else { self.structure.pawns };
        let [near, far] = self.weights.terrain.ahead[side][royal];
        [(near & shields).count(), (far & shields).count()]
    }

    #[inline(always)]
    fn flights(&self, side: Side, ours: &Army<B>, theirs: &Army<B>) -> usize {
        let barred = self.pos.of_side(side) | theirs.attacks | theirs.royal_reach;
        (ours.royal_reach & self.weights.terrain.cells & !barred).count() as usize
    }

    /// What the attack of `side` is worth. Its parts strengthen each other, so their sum is squared.
    #[inline(always)]
    pub(super) fn attack(&self, side: Side, ours: &Army<B>, theirs: &Army<B>, phase: i32) -> i32 {
        let Evaluation { rules, weights, pos, scorer, .. } = self;
        let is_idle = ours.besiegers.is_empty() && pos.held(side).is_empty();
        let Some(royal) = theirs.royal.filter(|_| !is_idle) else { return 0 };
        let around = weights.terrain.neighbours[royal];
        let weak = around & ours.attacks & !theirs.attacks;
        let breaches = [
            (around & ours.attacks).count(),
            (around & ours.twice).count(),
            weak.count(),
            (weak & !pos.occupied()).count(),
            (around & theirs.twice).count(),
            (weights.terrain.outskirts[royal] & ours.attacks & !theirs.attacks).count(),
        ];
        let cover = [self.shields(!side, royal)[0], rules.royals(pos, !side).has_several().into()];
        let mut attack = scorer.once(Term::Siege, side, ARMY, 0)
            + scorer.once(Term::Besiegers, side, ARMY, ours.besiegers.len())
            + scorer.cases(Term::Breaches, side, ARMY, breaches)
            + scorer.once(Term::Confinement, side, ARMY, self.flights(!side, theirs, ours))
            + scorer.cases(Term::Cover, side, ARMY, cover)
            + self.checks(side, royal, ours, theirs);
        for cell in (around & pos.of_side(!side)).cells() {
            attack += scorer.once(Term::Defender, side, pos.piece_on(cell).kind(), 0);
        }
        for kind in pos.present(side).common(weights.officers).types() {
            attack += scorer.once(Term::Menace, side, kind, 0);
        }
        for kind in pos.present(!side).common(weights.officers).types() {
            let has_two = (pos.of_type(kind) & pos.of_side(!side)).has_several();
            attack += scorer.times(Term::Defender, side, kind, 1, 1 + u32::from(has_two));
        }
        for &kind in &ours.besiegers {
            attack += scorer.once(Term::Menace, side, kind, 1);
        }
        for kind in pos.held(side).types() {
            attack +=
                scorer.times(Term::Menace, side, kind, 2, pos.in_hand(side, kind).min(2).into());
        }
        let force = self.tally.weight[side].min(FULL_FORCE);
        scorer.sheet.note_force(side, force);
        let attack = (attack.at(phase) * force / FULL_FORCE).clamp(0, MOST_ATTACK);
        attack * attack / SQUARED_ATTACK_PER_POINT
    }

    #[inline(always)]
    fn checks(&self, side: Side, royal: Cell, ours: &Army<B>, theirs: &Army<B>) -> Tapered {
        let Evaluation { rules, pos, scorer, .. } = self;
        let (occupied, men, mut score) = (pos.occupied(), pos.men(), Tapered::default());
        // A piece that moves next to the royal one needs a second attacker there, and a dropped one a first.
        let safe = |support: B| !(theirs.attacks | theirs.royal_reach & !support);
        for &(kind, cells) in &ours.approaches {
            let (movement, safe) = (rules.movement(side, kind), safe(ours.twice));
            let mut case = None;
            for from in cells.cells() {
                if movement.reach_to(from, royal, occupied, men, B::EMPTY).check.has(royal) {
                    case = Some(usize::from(!safe.has(from)));
                    if safe.has(from) {
                        break;
                    }
                }
            }
            if let Some(case) = case {
                score += scorer.once(Term::Checks, side, kind, case);
            }
        }
        for kind in pos.held(side).types() {
            // A type checks from the cells, nearly enough, that the enemy's would attack from the royal's.
            let cells = rules.movement(!side, kind).reach(royal, occupied, men, B::EMPTY).capture
                & !occupied;
            if cells.any() {
                let is_unsafe = (cells & safe(ours.attacks)).is_empty();
                score += scorer.once(Term::Checks, side, kind, 2 + usize::from(is_unsafe));
            }
        }
        score
    }

    /// Pins, batteries and hoppers that wait for a screen.
    #[inline(always)]
    pub(super) fn alignment(
        &self,
        side: Side,
        kind: PieceType,
        from: Cell,
        royal: Cell,
    ) -> Tapered {
        let mut between = B::EMPTY;
        self.rules.movement(side, kind).ways(from, royal, B::EMPTY, |way| {
            let (Way::Exact { clear: cells, .. } | Way::Screened(cells)) = way;
            between = cells & self.pos.occupied();
        });
        let case = match between.count() {
            0 => 4,
            1 => usize::from((between & self.pos.of_side(side)).any()),
            2 => 2,
            _ => 3,
        };
        self.scorer.once(Term::Aligned, side, kind, case)
    }

    /// A royal piece that is nearly alone is driven to the edge, and the enemy's comes to help.
    #[inline(always)]
    fn cornering(&self, side: Side, royal: Cell, theirs: &Army<B>) -> Tapered {
        let (weight, terrain) = (self.tally.weight, &self.weights.terrain);
        let is_hunted = weight[side] < 520 && weight[!side] > weight[side] + 250;
        match theirs.royal {
            Some(enemy) if is_hunted && !self.weights.sheds => Tapered::new(
                0,
                (150.0 * terrain.centrality[royal]) as i32 + 10 * terrain.distance(royal, enemy)
                    - 50,
            ),
            _ => Tapered::default(),
        }
    }
}
