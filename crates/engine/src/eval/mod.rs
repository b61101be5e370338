//! The evaluation of a game that nobody has tuned: every term comes from the rules.

mod pawns;
mod power;
mod royal;
mod tally;
mod tapered;
mod terrain;
mod weights;

pub use pawns::{PawnCache, pawn_key};
pub use tally::Tally;
pub use weights::{Weights, promotion_gain};

use heterodox_rules::{Bits, Cell, Position, Rules, Side};

use pawns::Structure;
use tapered::Tapered;

/// No evaluation goes past this, so none is taken for a proven win.
pub const MOST: i32 = 20_000;
pub const TEMPO: i32 = 14;
const PAIR: Tapered = Tapered::new(25, 50);
const HALF_OPEN_FILE: Tapered = Tapered::new(12, 6);
const OPEN_FILE: Tapered = Tapered::new(16, 2);
const PAWN_THREAT: Tapered = Tapered::new(45, 32);
const MINOR_THREAT: Tapered = Tapered::new(32, 26);
const HANGING: Tapered = Tapered::new(18, 16);
const OUTPOST: Tapered = Tapered::new(7, 8);
/// Officers below this value threaten those above it.
const MINOR: i32 = 420;

/// What one side's pieces add up to.
#[derive(Clone, Copy, Default)]
struct Army<B> {
    score: Tapered,
    weight: i32,
    royal: Option<Cell>,
    /// What its pieces attack, the royal one aside, and what its minor officers do.
    attacks: B,
    minor_attacks: B,
    majors: B,
    /// The summed menace of its pieces that bear on the enemy's royal piece, and their number.
    menace: i32,
    besiegers: i32,
}

struct Evaluation<'a, B> {
    rules: &'a Rules<B>,
    weights: &'a Weights<B>,
    pos: &'a Position<B>,
    structure: &'a Structure<B>,
    tally: &'a Tally,
    pawns: B,
}

/// The position's value for the side to move, in hundredths of a pawn.
#[inline(never)]
pub fn evaluate<B: Bits>(
    rules: &Rules<B>,
    weights: &Weights<B>,
    structure: &Structure<B>,
    pos: &Position<B>,
    tally: &Tally,
) -> i32 {
    let evaluation =
        Evaluation { rules, weights, pos, structure, tally, pawns: pos.of_types(rules.pawn_types) };
    let score = [1, -1][pos.side()]
        * crate::machine::with_bit_instructions(
            #[inline(always)]
            || evaluation.total(),
        );
    (if weights.sheds { -score / 4 } else { score + TEMPO }).clamp(-MOST, MOST)
}

impl<B: Bits> Evaluation<'_, B> {
    #[inline(always)]
    fn total(&self) -> i32 {
        let Evaluation { rules, weights, pos, tally, .. } = self;
        let royal =
            |side| Some(rules.royals(pos, side)).filter(|royals| royals.any()).map(B::first);
        let royals = [royal(Side::White), royal(Side::Black)];
        let (white, black) = (&self.army(Side::White, royals), &self.army(Side::Black, royals));
        let play = self.play(Side::White, white, black) - self.play(Side::Black, black, white);
        let score = (tally.score + self.structure.score + play).at(tally.phase(weights));
        let (leader, ours, theirs) =
            if score > 0 { (Side::White, white, black) } else { (Side::Black, black, white) };
        score * self.winnability(leader, ours, theirs) / 16
    }

    #[inline(always)]
    fn play(&self, side: Side, ours: &Army<B>, theirs: &Army<B>) -> Tapered {
        ours.score
            + self.threats(side, ours, theirs)
            + self.passers(side, ours, theirs)
            + self.royal_safety(side, ours, theirs)
    }

    #[inline(always)]
    fn army(&self, side: Side, royals: [Option<Cell>; 2]) -> Army<B> {
        let Evaluation { rules, weights, pos, structure, .. } = self;
        let (terrain, own) = (&weights.terrain, pos.of_side(side));
        let (occupied, men) = (pos.occupied(), pos.men());
        let roomy = terrain.cells
            & !(own & (self.pawns | rules.royals(pos, side)) | structure.attacks[!side]);
        let target = royals[!side]
            .map_or(B::EMPTY, |royal| terrain.neighbours[royal] | weights.shelter[!side][royal][1]);
        let mut army = Army {
            royal: royals[side],
            weight: self.tally.weight[side],
            attacks: structure.attacks[side],
            ..Army::default()
        };
        for kind in pos.present(side).common(weights.officers).types() {
            let (profile, movement) =
                (&weights.profiles[side][kind.index()], rules.movement(side, kind));
            let cells = pos.of_type(kind) & own;

            let mut attacks = B::EMPTY;
            for cell in cells.cells() {
                let reach = movement.reach(cell, occupied, men, B::EMPTY);
                attacks |= reach.capture;

                army.score +=
                    profile.per_move * ((reach.quiet | reach.capture & men) & roomy).count();
                let besieges = i32::from((reach.capture & target).any());
                army.menace += besieges * profile.menace;
                army.besiegers += besieges;
                if profile.is_slow {
                    let distance = |royal: Option<Cell>| {
                        royal.map_or(4, |royal| terrain.distance(royal, cell).min(7))
                    };
                    army.score += self.nearness(distance(royals[side]), distance(royals[!side]));
                }
            }
            army.attacks |= attacks;
            if profile.weight < MINOR {
                army.minor_attacks |= attacks;
                army.score += OUTPOST * (cells & structure.attacks[side]).count();
            } else {
                army.majors |= cells;
            }
            if profile.rides_files {
                let free = cells & !structure.files[side];
                army.score += HALF_OPEN_FILE * free.count()
                    + OPEN_FILE * (free & !structure.files[!side]).count();
            }
            army.score += PAIR * (profile.pairs && cells.has_several()).into();
        }
        self.add_reserves(side, &mut army);
        army
    }

    /// A slow piece counts for more near a royal piece, above all where pieces are dropped.
    #[inline(always)]
    fn nearness(&self, to_own: i32, to_enemy: i32) -> Tapered {
        if self.rules.spec.hands {
            Tapered::new(
                9 * (4 - to_own.min(4)) + 9 * (4 - to_enemy.min(4)) - 8,
                3 * (4 - to_enemy),
            )
        } else {
            Tapered::new(2 * (3 - to_own), 2 * (4 - to_enemy))
        }
    }

    /// Pieces in hand, and the terms of rules that few games have.
    #[inline(always)]
    fn add_reserves(&self, side: Side, army: &mut Army<B>) {
        let Evaluation { rules, weights, pos, .. } = self;
        for kind in pos.held(side).types() {
            let (profile, count) = (&weights.profiles[side][kind.index()], pos.in_hand(side, kind));

            army.menace += profile.menace * i32::from(count.min(2)) / 2;
        }
        if rules.upsets.powers {
            rules.frozen(pos, side).each(|cell| {
                let loss = weights.values[pos.piece_on(cell).kind().index()] / 4;
                army.score -= Tapered::new(loss, loss);
            });
        }
        for kind in weights.changing.types() {
            let change = weights.value_change(rules, pos, kind);
            army.score +=
                Tapered::new(change, change) * (pos.of_type(kind) & pos.of_side(side)).count();
        }
        if let Some(goal) = weights.winning_tally {
            let nearness = 700 / i32::from(goal.saturating_sub(pos.tally(side))).max(1);
            army.score += Tapered::new(nearness, nearness);
        }
        if weights.arranges {
            let prospects = rules.mechanisms().map(|rule| rule.prospects(rules, pos, side)).sum();
            army.score += Tapered::new(prospects, prospects);
        }
        for kind in weights.vital.types() {
            let count = (pos.of_type(kind) & pos.of_side(side)).count() as i32;
            army.score -= Tapered::new(300 / (count + 1), 300 / (count + 1));
        }
    }

    #[inline(always)]
    fn threats(&self, side: Side, ours: &Army<B>, theirs: &Army<B>) -> Tapered {
        let enemies = self.pos.of_side(!side) & !B::of(theirs.royal);
        let guarded = theirs.attacks
            | theirs.royal.map_or(B::EMPTY, |royal| self.weights.terrain.neighbours[royal]);
        let by_royal = ours.royal.map_or(B::EMPTY, |royal| self.weights.terrain.neighbours[royal]);
        PAWN_THREAT * (enemies & !self.pawns & self.structure.attacks[side]).count()
            + MINOR_THREAT * (theirs.majors & ours.minor_attacks).count()
            + HANGING * (enemies & (ours.attacks | by_royal) & !guarded).count()
    }

    /// What passed pawns gain from a free way and from where the royal pieces stand.
    #[inline(always)]
    fn passers(&self, side: Side, ours: &Army<B>, theirs: &Army<B>) -> Tapered {
        let Evaluation { weights, pos, .. } = self;
        let mut score = Tapered::default();
        (self.structure.passed & pos.of_side(side)).each(|cell| {
            let outlook = weights.pawns.outlook(side, pos.piece_on(cell).kind(), cell);
            let Some(next) = (outlook.path & weights.terrain.neighbours[cell]).cells().next()
            else {
                return;
            };
            let distance = |royal: Option<Cell>| {
                royal.map_or(3, |royal| weights.terrain.distance(royal, next).min(5))
            };
            let freedom = match (pos.occupied().has(next), theirs.attacks.has(next)) {
                (true, _) => -5,
                (_, true) => 0,
                _ if (outlook.path & (theirs.attacks | pos.of_side(!side))).any() => 3,
                _ => 7,
            };
            let escort = 3 * distance(theirs.royal) - 3 * distance(ours.royal) / 2 - 4;
            score += Tapered::new(
                outlook.passed * freedom / 32,
                outlook.passed * (freedom + escort) / 16,
            );
        });
        score
    }

    /// Sixteenths of a lead that count. Without pawns, a small one seldom mates.
    #[inline(always)]
    fn winnability(&self, side: Side, ours: &Army<B>, theirs: &Army<B>) -> i32 {
        let upsets = self.rules.upsets;
        let is_orthodox =
            !(upsets.goal || upsets.material || upsets.victims || self.rules.pawn_types.is_empty());
        if !is_orthodox || ours.weight > 1500 || ours.weight - theirs.weight > 380 {
            return 16;
        }
        match (self.pawns & self.pos.of_side(side)).count() {
            0 if ours.weight < 380 => 1,
            0 => 4,
            1 => 12,
            2 => 14,
            _ => 16,
        }
    }
}
