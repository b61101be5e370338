//! Pawn structure, for pawns that move in any way.

use heterodox_rules::board::ByCell;
use heterodox_rules::{Bits, Cell, PieceType, Position, Rules, Side};

use super::terms::STAGES;
use super::terrain::{Terrain, moves_to, steps_from};
use super::{Army, Evaluation, Scorer, Sheet, Tapered, Term, Weights};

#[derive(Clone, Copy, Default)]
pub struct Outlook<B> {
    /// The cells that it can walk to.
    pub path: B,
    /// Enemy pawns on these cells can stop it.
    stoppers: B,
    /// Friendly pawns on these cells stand beside it, or could come to.
    helpers: B,
    /// The moves that it needs to promote, up to the last of the [`STAGES`].
    stage: usize,
}

/// By side and type. Empty for types that are not pawns.
pub struct PawnTables<B>([Vec<Option<ByCell<Outlook<B>>>>; 2]);

impl<B: Bits> PawnTables<B> {
    pub fn new(rules: &Rules<B>, terrain: &Terrain<B>) -> Self {
        let outlooks = |side: Side, kind: PieceType| {
            let movement = rules.movement(side, kind);
            let to_go = movement
                .promoting
                .as_ref()
                .map(|promoting| moves_to(rules, side, kind, promoting.zone));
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
                let advance = &terrain.advance[side];
                let helpers = B::of(
                    terrain.beside[from].cells().filter(|&cell| advance[cell] <= advance[from]),
                );
                let stage = to_go.as_ref().map_or(STAGES, |to_go| to_go[from].into());
                Outlook { path, stoppers, helpers, stage: stage.min(STAGES - 1) }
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
    pub pawns: B,
    pub attacks: [B; 2],
    pub twice: [B; 2],
    /// The cells that each side's pawns would step to.
    pub steps: [B; 2],
    /// The files on which each side has a pawn.
    pub files: [B; 2],
    passed: B,
}

/// Pawns move seldom, so their structure is worked out once and remembered.
pub struct PawnCache<B>(Vec<Structure<B>>);

/// A hash of where the pawns stand. It is 0 when there are none.
#[inline(always)]
pub fn pawn_key<B: Bits>(rules: &Rules<B>, pos: &Position<B>) -> u64 {
    let mut key = 0u64;
    for kind in rules.pawn_types.types() {
        for side in Side::BOTH {
            key = mix(key, pos.of_type(kind) & pos.of_side(side));
        }
    }
    key
}

/// Adds a set of cells to a hash.
#[inline(always)]
pub fn mix<B: Bits>(key: u64, cells: B) -> u64 {
    (0..B::WORDS).fold(key, |key, index| {
        let product = u128::from(key ^ cells.word(index)) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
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
            *entry = Structure { key, ..Structure::of(rules, weights, pos, &()) };
        }
        entry
    }
}

impl<B: Bits> Structure<B> {
    #[inline(always)]
    pub(super) fn of(
        rules: &Rules<B>,
        weights: &Weights<B>,
        pos: &Position<B>,
        sheet: &impl Sheet,
    ) -> Structure<B> {
        let (terrain, pawns) = (&weights.terrain, pos.of_types(rules.pawn_types));
        let scorer = Scorer { terms: &weights.terms, sheet };
        let mut structure = Structure { pawns, ..Structure::default() };
        for side in Side::BOTH {
            let (ours, theirs) = (pawns & pos.of_side(side), pawns & pos.of_side(!side));
            for cell in ours.cells() {
                let movement = rules.movement(side, pos.piece_on(cell).kind());
                let reach = movement.reach(cell, pawns, pawns, B::EMPTY);
                structure.twice[side] |= structure.attacks[side] & reach.capture;
                structure.attacks[side] |= reach.capture;
                structure.steps[side] |= reach.quiet & terrain.neighbours[cell];
                structure.files[side] |= terrain.files[cell];
            }
            for cell in ours.cells() {
                let kind = pos.piece_on(cell).kind();
                let Outlook { path, stoppers, helpers, stage } =
                    weights.pawns.outlook(side, kind, cell);
                let is_doubled = (path & terrain.files[cell] & ours).any();
                let is_passed = (stoppers & theirs).is_empty() && !is_doubled;
                structure.passed |= B::single(cell).when(is_passed);
                let is_left = (helpers & ours).is_empty();
                let weaknesses = [
                    is_doubled,
                    (terrain.beside[cell] & ours).is_empty(),
                    is_left,
                    is_left && (path & theirs).is_empty(),
                ];
                let is_abreast = (terrain.neighbours[cell]
                    & terrain.beside[cell]
                    & helpers
                    & ours
                    & !terrain.ahead[!side][cell][0])
                    .any();
                let staged =
                    |term, holds: bool| scorer.times(term, side, kind, stage, holds.into());
                let score = scorer.cases(Term::Weakness, side, kind, weaknesses.map(u32::from))
                    + staged(Term::Defended, structure.attacks[side].has(cell))
                    + staged(Term::Abreast, is_abreast)
                    + staged(Term::Passed, is_passed);
                structure.score += score.signed(side, 1);
            }
        }
        structure
    }
}

impl<B: Bits, S: Sheet> Evaluation<'_, B, S> {
    /// What passed pawns gain from a free way and from where the royal pieces stand.
    #[inline(always)]
    pub(super) fn passers(&self, side: Side, ours: &Army<B>, theirs: &Army<B>) -> Tapered {
        let Evaluation { weights, pos, scorer, .. } = self;
        let mut score = Tapered::default();
        for cell in (self.structure.passed & pos.of_side(side)).cells() {
            let kind = pos.piece_on(cell).kind();
            let Outlook { path, stage, .. } = weights.pawns.outlook(side, kind, cell);
            let Some(next) = (path & weights.terrain.neighbours[cell]).cells().next() else {
                continue;
            };
            let distance = |royal: Option<Cell>| {
                royal.map_or(3, |royal| weights.terrain.distance(royal, next).min(5) as u32)
            };
            let barred = theirs.attacks | theirs.royal_reach | pos.occupied();
            let staged = |term, count| scorer.times(term, side, kind, stage, count);
            score += staged(Term::PassedBlocked, pos.occupied().has(next).into())
                + staged(Term::PassedMobile, (!barred.has(next)).into())
                + staged(Term::PassedFree, (path & barred).is_empty().into())
                + staged(Term::PassedEscort, distance(ours.royal))
                + staged(Term::PassedLead, distance(theirs.royal));
        }
        score
    }
}
