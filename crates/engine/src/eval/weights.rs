//! The evaluation's tables for one game, derived from its rules alone.

use heterodox_rules::board::ByCell;
use heterodox_rules::mechanisms::Aim;
use heterodox_rules::{Bits, Cell, PieceType, Position, Rules, Side, TypeSet};

use super::pawns::PawnTables;
use super::power::{self, Power, worth};
use super::tapered::Tapered;
use super::terrain::{Terrain, steps_from};

/// A game with less than this in officers is partly an ending from the start.
const MIDDLE_GAME_MATERIAL: i32 = 6000;

/// What the evaluation knows of one side's piece type.
pub struct Profile {
    /// Its value on each cell, less what its usual mobility earns.
    pub on: ByCell<Tapered>,
    pub in_hand: Tapered,
    pub per_move: Tapered,
    /// How much its attack on the cells around a royal piece counts.
    pub menace: i32,
    /// Its share of the material that decides the phase.
    pub weight: i32,
    /// It slides along files, and so likes open ones.
    pub rides_files: bool,
    /// It keeps to one colour, so that two are worth more than twice one.
    pub pairs: bool,
    /// It moves a short way, and must be near the action.
    pub is_slow: bool,
}

pub struct Weights<B> {
    /// By type, for judging captures.
    pub values: [i32; PieceType::LIMIT],
    pub profiles: [Vec<Profile>; 2],
    pub terrain: Terrain<B>,
    pub pawns: PawnTables<B>,
    pub phase_per_weight: f32,
    /// The cells just ahead of a royal piece, and those a step further.
    pub shelter: [ByCell<[B; 2]>; 2],
    /// The types that are neither pawns nor royal.
    pub officers: TypeSet,
    /// Types that a side may not run out of.
    pub vital: TypeSet,
    /// Types whose value changes as pieces are captured, and the number of pieces at the start.
    pub changing: TypeSet,
    start_men: u32,
    /// The tally that wins, where a rule keeps one.
    pub winning_tally: Option<u8>,
    /// Having less is better.
    pub sheds: bool,
    /// Some rule judges how the pieces stand together.
    pub arranges: bool,
}

impl<B: Bits> Weights<B> {
    pub fn new(rules: &Rules<B>) -> Self {
        let (spec, terrain) = (&rules.spec, Terrain::new(rules));
        let powers = power::measure(rules, &terrain);
        let aims: Vec<Aim<B>> =
            rules.mechanisms().filter_map(heterodox_rules::mechanisms::Mechanism::aim).collect();
        let values = values(rules, &powers);
        let builder =
            Builder { rules, terrain: &terrain, powers: &powers, values: &values, aims: &aims };
        let profiles = Side::BOTH
            .map(|side| spec.types().map(|kind| builder.profile(side, kind)).collect::<Vec<_>>());
        let start_weight = |side: Side| -> i32 {
            spec.types()
                .map(|kind| {
                    profiles[side][kind.index()].weight
                        * spec.start_cells(kind, side).count() as i32
                })
                .sum()
        };
        let full_weight = ((start_weight(Side::White) + start_weight(Side::Black)) * 9 / 10)
            .max(MIDDLE_GAME_MATERIAL);
        let shelter = Side::BOTH.map(|side| {
            let ahead = |cell: Cell| {
                let rank = |cell| spec.board.rank(spec.board.relative(cell, side));
                B::of(terrain.neighbours[cell].cells().filter(|&next| rank(next) > rank(cell)))
            };
            let further = |cell| {
                ahead(cell)
                    .cells()
                    .fold(B::EMPTY, |all, next| all | ahead(next) & terrain.files[next])
            };
            ByCell::new(spec.board.cells(), |cell| [ahead(cell), further(cell)])
        });
        Weights {
            pawns: PawnTables::new(rules, &terrain, &values),
            phase_per_weight: Tapered::FULL as f32 / full_weight as f32,
            vital: aims
                .iter()
                .flat_map(|aim| {
                    if let Aim::Keep(types) = aim { *types } else { TypeSet::default() }.types()
                })
                .collect(),
            officers: spec.types_where(|piece| !piece.pawn && !piece.royal),
            changing: spec.types_where(|piece| piece.value_change.is_some()),
            start_men: spec.start.cells_where(heterodox_rules::Piece::is_man).count(),
            winning_tally: aims
                .iter()
                .find_map(|aim| if let Aim::Count(goal) = *aim { Some(goal) } else { None }),
            sheds: aims.iter().any(|aim| matches!(aim, Aim::Shed)),
            arranges: aims.iter().any(|aim| matches!(aim, Aim::Arrange)),
            values,
            profiles,
            shelter,
            terrain,
        }
    }

    /// What the captures so far have added to a type's value. It never falls below nothing.
    #[inline(always)]
    pub fn value_change(&self, rules: &Rules<B>, pos: &Position<B>, kind: PieceType) -> i32 {
        let captures = self.start_men.saturating_sub(pos.men().count());
        let change = rules.spec.piece(kind).value_change.map_or(0, |change| change.by(captures));
        change.max(-self.values[kind.index()])
    }

    /// [`Weights::values`] as they stand in a position.
    pub fn values_in(&self, rules: &Rules<B>, pos: &Position<B>) -> [i32; PieceType::LIMIT] {
        let mut values = self.values;
        for kind in self.changing.types() {
            values[kind.index()] += self.value_change(rules, pos, kind);
        }
        values
    }
}

/// What a type gains by its best promotion.
pub fn promotion_gain<B: Bits>(rules: &Rules<B>, values: &[i32], kind: PieceType) -> f32 {
    let targets =
        rules.spec.piece(kind).promotion.iter().flat_map(|promotion| promotion.to.types());
    targets.map(|target| values[target.index()] - values[kind.index()]).max().unwrap_or(0).max(0)
        as f32
}

/// The moves that a piece needs from each cell to get to `goal` on an empty board.
pub fn moves_to<B: Bits>(rules: &Rules<B>, side: Side, kind: PieceType, goal: B) -> ByCell<u8> {
    let mut origins = ByCell::<B>::default();
    for from in rules.cells.cells() {
        rules.movement(side, kind).span[from].quiet.each(|to| origins[to] |= B::single(from));
    }
    steps_from(goal, |cell| origins[cell])
}

fn values<B: Bits>(rules: &Rules<B>, powers: &[Power]) -> [i32; PieceType::LIMIT] {
    let spec = &rules.spec;
    let own = |kind: PieceType| {
        let power = &powers[kind.index()];
        // A pawn covers little of the board by nature; any other piece suffers from it.
        let hindrance = if spec.piece(kind).promotion.is_some() {
            0.0
        } else {
            power.coverage.log2().max(-4.0).powi(2)
        };
        // A piece that is kept at home is there to defend, which mobility does not show.
        if spec.piece(kind).confined.is_some() {
            worth(power.mean) + 75.0
        } else {
            worth(power.mean) * (1.0 - 0.025 * hindrance)
        }
    };
    let own: Vec<i32> = spec.types().map(|kind| own(kind) as i32).collect();
    let mut values = [0; PieceType::LIMIT];
    for kind in spec.types() {
        let prospect = if spec.piece(kind).pawn { 0.03 } else { 0.1 };
        let value =
            (own[kind.index()] as f32 + prospect * promotion_gain(rules, &own, kind)).max(20.0);
        // Where any piece can be dropped anywhere, range counts for less.
        let value = if spec.hands && rules.upsets.material {
            1.4 * value * 1000.0 / (1000.0 + value)
        } else {
            value
        };
        values[kind.index()] = spec.piece(kind).value.unwrap_or(value as i32);
    }
    values
}

struct Builder<'a, B> {
    rules: &'a Rules<B>,
    terrain: &'a Terrain<B>,
    powers: &'a [Power],
    values: &'a [i32],
    aims: &'a [Aim<B>],
}

impl<B: Bits> Builder<'_, B> {
    fn profile(&self, side: Side, kind: PieceType) -> Profile {
        let Builder { rules, terrain, .. } = self;
        let (piece, power, movement) =
            (rules.spec.piece(kind), &self.powers[kind.index()], rules.movement(side, kind));
        let value = self.values[kind.index()];
        let is_officer = !piece.pawn && !piece.royal;
        let range = |cell: Cell| {
            movement.span[cell].quiet.cells().map(|to| terrain.distance(cell, to)).max()
        };
        let is_slow = terrain.cells.cells().filter_map(range).max().unwrap_or(0) <= 2;
        let per_move = (26.0 / (power.mean + 1.0)).min(4.5)
            * f32::from(is_officer && piece.confined.is_none());
        let per_move = Tapered::rounded(per_move, 1.15 * per_move);
        let usual = per_move * (0.7 * power.mean).round() as u32;
        let in_ending = match (piece.value_change, piece.pawn) {
            // The definition says how the value moves.
            (Some(_), _) => 1.0,
            (_, true) => 1.25,
            _ => 0.88 + 0.16 * power.growth.min(1.5),
        };
        let material = Tapered::rounded(value as f32, value as f32 * in_ending);
        let to_promotion = movement
            .promoting
            .as_ref()
            .map(|promoting| moves_to(rules, side, kind, promoting.zone));
        let to_goal = self.aims.iter().find_map(|aim| match aim {
            Aim::Reach(types, cells) if types[side].has(kind) => {
                Some(moves_to(rules, side, kind, cells[side]))
            }
            _ => None,
        });
        let gain = promotion_gain(rules, self.values, kind);
        let on = ByCell::new(terrain.cells.cells(), |cell| {
            let nearness = |moves: &Option<ByCell<u8>>| {
                moves.as_ref().map_or(0.0, |moves| 0.5f32.powi(moves[cell].max(1).into()))
            };
            let prospects = gain * nearness(&to_promotion) * if piece.pawn { 0.08 } else { 0.2 }
                + 500.0 * nearness(&to_goal);
            let placing = match (piece.royal, piece.pawn) {
                (true, _) => self.royal_placing(side, cell),
                (_, true) => self.pawn_placing(side, cell),
                _ => self.officer_placing(side, kind, cell, is_slow),
            };
            material + placing + Tapered::rounded(0.7 * prospects, prospects) - usual
        });
        let rides_files = terrain
            .cells
            .cells()
            .any(|cell| (terrain.files[cell] & !movement.span[cell].capture).count() <= 1);
        // Where a side fills its own hand at will, the move that a drop takes outweighs its freedom.
        let is_own = self.rules.upsets.follow_ups && !self.rules.upsets.material;
        let held = if is_own { value - 20 } else { value + value / 10 + 10 };
        Profile {
            on,
            in_hand: Tapered::new(held, held),
            per_move,
            menace: (6 + value / 60).min(18),
            weight: if is_officer { value } else { 0 },
            rides_files: rides_files && power.mean < 10.0 && !rules.pawn_types.is_empty(),
            pairs: is_officer && !is_slow && (0.3..0.6).contains(&power.coverage),
            is_slow: is_slow && is_officer && piece.confined.is_none(),
        }
    }

    /// It hides while the enemy is strong, and comes out in the ending.
    fn royal_placing(&self, side: Side, cell: Cell) -> Tapered {
        let board = &self.rules.spec.board;
        let (centrality, advance) =
            (self.terrain.centrality[cell], self.terrain.advance[side][cell]);
        let from_edge = board.file(cell).min(board.files - 1 - board.file(cell));
        let aside = match from_edge {
            0 => 22.0,
            1 => 36.0,
            2 => 12.0,
            _ => 0.0,
        };
        Tapered::rounded(
            aside - 150.0 * advance.min(0.6),
            130.0 * centrality + 25.0 * advance.min(0.7),
        )
    }

    fn pawn_placing(&self, side: Side, cell: Cell) -> Tapered {
        let (centrality, advance) =
            (self.terrain.centrality[cell], self.terrain.advance[side][cell]);
        Tapered::rounded(
            260.0 * centrality.max(0.0).powi(2) + 15.0 * centrality - 5.0,
            10.0 * advance - 5.0,
        )
    }

    fn officer_placing(&self, side: Side, kind: PieceType, cell: Cell, is_slow: bool) -> Tapered {
        let (spec, power) = (&self.rules.spec, &self.powers[kind.index()]);
        let (centrality, advance) =
            (self.terrain.centrality[cell], self.terrain.advance[side][cell]);
        // A piece whose moves differ by zone really is worth more in some places.
        let share = if spec.piece(kind).gaits.len() > 1 { 0.8 } else { 0.05 };
        let mobility =
            share * (worth(power.on[side][cell]) - worth(power.mean)).clamp(-250.0, 250.0);
        let is_minor =
            (200..450).contains(&self.values[kind.index()]) && spec.piece(kind).confined.is_none();
        let undeveloped = 12.0 * f32::from(is_minor && spec.start_cells(kind, side).has(cell));
        let (central, forward) = if is_slow {
            (60.0 * centrality, 24.0 * (advance.min(0.7) - 0.3))
        } else {
            (10.0 * centrality, 0.0)
        };
        Tapered::rounded(
            mobility + central + forward - undeveloped,
            mobility + central + 14.0 * (advance - 0.4),
        )
    }
}
