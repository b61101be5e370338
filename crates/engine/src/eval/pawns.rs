//! Pawn structure, for pawns that move in any way.

use heterodox_rules::board::ByCell;
use heterodox_rules::{Bits, Cell, PieceType, Position, Rules, Side};

use super::tapered::Tapered;
use super::terrain::{Terrain, steps_from};
use super::weights::{Weights, moves_to, promotion_gain};

const DOUBLED: Tapered = Tapered::new(-9, -18);
const ISOLATED: Tapered = Tapered::new(-8, -10);
const DEFENDED: Tapered = Tapered::new(8, 6);
const ABREAST: Tapered = Tapered::new(5, 4);
/// The share of its promotion's gain that a passed pawn has, by the moves that it needs.
const PASSED_SHARE: [f32; 7] = [0.15, 0.15, 0.11, 0.06, 0.032, 0.014, 0.01];

#[derive(Clone, Copy, Default)]
pub struct Outlook<B> {
    /// The cells that it can walk to.
    pub path: B,
    /// Enemy pawns on these cells can stop it.
    stoppers: B,
    /// What it is worth in the ending to be passed here.
    pub passed: i32,
}

/// By side and type. Empty for types that are not pawns.
pub struct PawnTables<B>([Vec<Option<ByCell<Outlook<B>>>>; 2]);

impl<B: Bits> PawnTables<B> {
    pub fn new(rules: &Rules<B>, terrain: &Terrain<B>, values: &[i32]) -> Self {
        let outlooks = |side: Side, kind: PieceType| {
            let movement = rules.movement(side, kind);
            let to_go = movement
                .promoting
                .as_ref()
                .map(|promoting| moves_to(rules, side, kind, promoting.zone));
            let gain = promotion_gain(rules, values, kind).clamp(350.0, 1000.0);
            ByCell::new(terrain.cells.cells(), |from| {
                let steps = steps_from(B::single(from), |cell| movement.span[cell].quiet);
                let path = B::of(
                    terrain.cells.cells().filter(|&cell| cell != from && steps[cell] != u8::MAX),
                );
                let guards = |cell| {
                    rules
                        .pawn_types
                        .types()
                        .fold(B::EMPTY, |all, kind| all | rules.attack_origins(!side, kind, cell))
                };
                let stoppers = path.with(from).cells().fold(path, |all, cell| all | guards(cell));
                let share = to_go
                    .as_ref()
                    .map_or(0.0, |to_go| PASSED_SHARE[usize::from(to_go[from]).min(6)]);
                Outlook { path, stoppers, passed: (gain * share) as i32 }
            })
        };
        PawnTables(Side::BOTH.map(|side| {
            rules
                .spec
                .types()
                .map(|kind| rules.pawn_types.has(kind).then(|| outlooks(side, kind)))
                .collect()
        }))
    }

    #[inline(always)]
    pub fn outlook(&self, side: Side, kind: PieceType, cell: Cell) -> Outlook<B> {
        self.0[side][kind.index()].as_ref().map_or_else(Outlook::default, |outlooks| outlooks[cell])
    }
}

/// Everything that depends on the pawns alone.
#[derive(Clone, Copy, Default)]
pub struct Structure<B> {
    key: u64,
    /// For White.
    pub score: Tapered,
    pub attacks: [B; 2],
    /// The files on which each side has a pawn.
    pub files: [B; 2],
    pub passed: B,
}

/// Pawns move seldom, so their structure is worked out once and remembered.
pub struct PawnCache<B>(Vec<Structure<B>>);

/// A hash of where the pawns stand. It is 0 when there are none.
#[inline(always)]
pub fn pawn_key<B: Bits>(rules: &Rules<B>, pos: &Position<B>) -> u64 {
    let mut key = 0u64;
    for kind in rules.pawn_types.types() {
        for cells in Side::BOTH.map(|side| pos.of_type(kind) & pos.of_side(side)) {
            for index in 0..B::WORDS {
                let product = u128::from(key ^ cells.word(index)) * 0x9e37_79b9_7f4a_7c15;
                key = product as u64 ^ (product >> 64) as u64;
            }
        }
    }
    key
}

impl<B: Bits> PawnCache<B> {
    pub fn new(bytes: usize) -> Self {
        PawnCache(vec![Structure::default(); 1 << (bytes / size_of::<Structure<B>>()).ilog2()])
    }

    #[inline(always)]
    pub fn get(
        &mut self,
        rules: &Rules<B>,
        weights: &Weights<B>,
        pos: &Position<B>,
        key: u64,
    ) -> &Structure<B> {
        let index = key as usize & (self.0.len() - 1);
        let entry = &mut self.0[index];
        if entry.key != key {
            *entry = Structure { key, ..structure(rules, weights, pos) };
        }
        entry
    }
}

#[inline(never)]
fn structure<B: Bits>(rules: &Rules<B>, weights: &Weights<B>, pos: &Position<B>) -> Structure<B> {
    let (terrain, pawns) = (&weights.terrain, pos.of_types(rules.pawn_types));
    let mut structure = Structure::<B>::default();
    let mut scores = [Tapered::default(); 2];
    for side in Side::BOTH {
        let (ours, theirs) = (pawns & pos.of_side(side), pawns & pos.of_side(!side));
        ours.each(|cell| {
            let kind = pos.piece_on(cell).kind();
            let outlook = weights.pawns.outlook(side, kind, cell);
            structure.attacks[side] |=
                rules.movement(side, kind).reach(cell, pawns, pawns, B::EMPTY).capture;
            structure.files[side] |= terrain.files[cell];
            let is_doubled = (outlook.path & terrain.files[cell] & ours).any();
            let is_passed = (outlook.stoppers & theirs).is_empty() && !is_doubled;
            structure.passed |= B::single(cell).when(is_passed);
            let abreast = terrain.neighbours[cell] & terrain.beside[cell] & ours;
            scores[side] += DOUBLED * is_doubled.into()
                + ISOLATED * (terrain.beside[cell] & ours).is_empty().into()
                + (ABREAST + Tapered::new(outlook.passed / 6, outlook.passed / 5))
                    * abreast.any().into()
                + Tapered::new(outlook.passed / 2, outlook.passed) * is_passed.into();
        });
        scores[side] += DEFENDED * (ours & structure.attacks[side]).count();
    }
    Structure { score: scores[0] - scores[1], ..structure }
}
