//! What the rules say of each man on each cell. From that follow the cells on which it can stand,
//! the symmetries that the rules keep, and the fingerprint that ties a file to its rules.

use std::collections::HashSet;
use std::sync::OnceLock;

use heterodox_rules::definition::Digest;
use heterodox_rules::mechanisms::{Aim, Mechanism};
use heterodox_rules::movement::Reach;
use heterodox_rules::spec::Occasion;
use heterodox_rules::{Bits, Cell, Game, Rules, Side, Spec, Wide, at_width};

use crate::material::{Cells, Man};
use crate::scope::{self, Fit};
use crate::symmetry::Symmetry;
use crate::{Material, Result};

/// What it states, and about which cells. The first set is the cell that the man stands on.
type Fact = (&'static str, [Wide; 7]);

struct Conduct {
    /// The cells on which it can stand.
    domain: Wide,
    facts: Vec<Fact>,
    /// Whether it keeps each of the board's symmetries.
    keeps: OnceLock<Vec<bool>>,
}

pub struct Geometry {
    pub fit: Fit,
    pub fingerprint: u64,
    /// By side and type.
    conducts: [Vec<Conduct>; 2],
    symmetries: Vec<Symmetry>,
    /// Turns White's rules into Black's, and Black's into White's.
    mirror: Option<Symmetry>,
}

impl Geometry {
    pub fn new(game: &Game) -> Result<Geometry> {
        let (spec, fit) = (game.spec(), scope::fit(game.spec())?);
        let conducts = Side::BOTH.map(|side| {
            let men = spec.types().map(|kind| Man::new(spec, side, kind));
            men.map(|man| at_width!(game.playing(), it => Conduct::new(&it.rules, man)))
                .collect::<Vec<_>>()
        });
        let mut symmetries = Symmetry::all(&spec.board);
        symmetries.truncate(if fit == Fit::Anchored { 1 } else { usize::MAX });
        let swaps_sides = |symmetry: &&Symmetry| {
            let mut pairs = conducts[0].iter().zip(&conducts[1]);
            pairs.all(|(white, black)| {
                white.becomes(&black.fact_set(), symmetry)
                    && black.becomes(&white.fact_set(), symmetry)
            })
        };
        let is_even = fit <= Fit::Even && has_like_armies(spec);
        let mirror = symmetries.iter().filter(|_| is_even).find(swaps_sides).cloned();
        let fingerprint = fingerprint(game, &conducts);
        Ok(Geometry { fit, fingerprint, conducts, symmetries, mirror })
    }

    fn conduct(&self, man: Man) -> &Conduct {
        &self.conducts[man.side()][man.kind().index()]
    }

    pub fn domain(&self, man: Man) -> Wide {
        self.conduct(man).domain
    }

    /// Those that every man keeps, and everything that it can promote to.
    pub fn symmetries(&self, spec: &Spec, material: &Material) -> Vec<Symmetry> {
        let (mut men, mut next) = (material.men().to_vec(), 0);
        while let Some(&man) = men.get(next) {
            let new: Vec<_> = man.promotions(spec).filter(|it| !men.contains(it)).collect();
            men.extend(new);
            next += 1;
        }
        let is_kept = |index: usize| {
            men.iter().map(|&man| self.conduct(man)).all(|conduct| {
                conduct.keeps.get_or_init(|| {
                    let facts = conduct.fact_set();
                    self.symmetries.iter().map(|it| conduct.becomes(&facts, it)).collect()
                })[index]
            })
        };
        let kept = self.symmetries.iter().enumerate().filter(|&(index, _)| is_kept(index));
        kept.map(|(_, symmetry)| symmetry.clone()).collect()
    }

    /// The material under which an ending is filed.
    pub fn filed(&self, material: Material) -> Material {
        if self.mirror.is_some() && material.favours_black() {
            material.opposite()
        } else {
            material
        }
    }

    /// The same for a position.
    #[inline]
    pub fn file(&self, material: Material, cells: Cells, side: Side) -> (Material, Cells, Side) {
        let Some(mirror) = self.mirror.as_ref().filter(|_| material.favours_black()) else {
            return (material, cells, side);
        };
        let placed = material.men().iter().zip(cells);
        let (material, cells) =
            Material::arrange(placed.map(|(man, cell)| (man.opposite(), mirror.of(cell))));
        (material, cells, !side)
    }
}

/// The array decides how many royal pieces a side needs, and sometimes what it may promote to.
fn has_like_armies(spec: &Spec) -> bool {
    spec.types().all(|kind| {
        let promotion = spec.piece(kind).promotion.as_ref();
        spec.start_cells(kind, Side::White).count() == spec.start_cells(kind, Side::Black).count()
            && promotion.is_none_or(|it| it.to_by_side[0] == it.to_by_side[1])
    })
}

fn wide<B: Bits>(cells: B) -> Wide {
    Wide::of(cells.cells())
}

impl Conduct {
    fn new<B: Bits>(rules: &Rules<B>, man: Man) -> Conduct {
        let (spec, side, kind) = (&*rules.spec, man.side(), man.kind());
        let (movement, domain) = (rules.movement(side, kind), domain(rules, man));
        let mut zones = vec![("stands", domain), ("hole", spec.board.holes)];
        if let Some(promotion) = &spec.piece(kind).promotion {
            zones.push(("promotes", promotion.zone.cells[side]));
            zones.extend(promotion.last_chance.iter().map(|it| ("last chance", it.cells[side])));
        }
        for aim in rules.mechanisms().filter_map(Mechanism::aim) {
            if let Aim::Reach(_, cells) = aim {
                zones.push(("goal", wide(cells[side])));
            }
        }

        let (mut facts, board) = (Vec::new(), Wide::of(spec.board.cells()));
        for cell in spec.board.cells() {
            let mut state = |what, sets: &[Wide]| {
                let mut all = [Wide::single(cell); 7];
                all[1..].iter_mut().zip(sets).for_each(|(slot, &set)| *slot = set & board);
                facts.push((what, all));
            };
            zones.iter().filter(|zone| zone.1.has(cell)).for_each(|zone| state(zone.0, &[]));
            for (what, table) in [("span", movement), ("in passing", movement.in_passing())] {
                let Reach { quiet, capture, check } = table.span[cell];
                state(what, &[quiet, capture, check].map(wide));
            }
            for (_, route) in spec.routes(kind, side, cell) {
                let Reach { quiet, capture, check } = route.reach;
                let what = if route.first_only { "first move" } else { "move" };
                let victim = Wide::of(route.victim);
                state(what, &[route.clear, route.hurdles, victim, quiet, capture, check]);
            }
            for step in movement.long_steps.iter().flat_map(|steps| &steps[cell]) {
                state("long step", &[step.passed, step.exposed, B::single(step.to)].map(wide));
            }
        }
        Conduct { domain, facts, keeps: OnceLock::new() }
    }

    fn fact_set(&self) -> HashSet<&Fact> {
        self.facts.iter().collect()
    }

    fn becomes(&self, other: &HashSet<&Fact>, symmetry: &Symmetry) -> bool {
        let image = |&(what, sets): &Fact| (what, sets.map(|set| symmetry.of_all(set)));
        self.facts.iter().all(|fact| other.contains(&image(fact)))
    }
}

/// A pawn stands neither behind its array nor where it must promote, and a confined piece stays in.
fn domain<B: Bits>(rules: &Rules<B>, man: Man) -> Wide {
    let (spec, side, kind) = (&*rules.spec, man.side(), man.kind());
    let (piece, movement) = (spec.piece(kind), rules.movement(side, kind));
    let board = Wide::of(spec.board.cells()) & !spec.board.holes;
    let mut promotions = spec.pieces.iter().filter_map(|other| other.promotion.as_ref());
    if !(piece.pawn || piece.confined.is_some()) || promotions.any(|it| it.to.has(kind)) {
        return board;
    }
    let mut cells = spec.start_cells(kind, side);
    for from in spec.board.cells() {
        let steps = movement.long_steps.iter().flat_map(|steps| &steps[from]);
        cells |= wide(movement.span[from].quiet | movement.span[from].capture)
            | Wide::of(steps.map(|step| step.to));
    }
    let must_promote = |it: &heterodox_rules::spec::Promotion| {
        it.when == Occasion::Ending && !it.optional && it.en_passant
    };
    if let Some(promotion) = piece.promotion.as_ref().filter(|it| must_promote(it)) {
        cells &= !promotion.zone.cells[side];
    }
    cells & board
}

fn fingerprint(game: &Game, conducts: &[Vec<Conduct>; 2]) -> u64 {
    let (spec, mut digest) = (game.spec(), Digest::EMPTY);
    let mut add = |bytes: &[u8]| digest.add(bytes);
    let flags = [spec.en_passant, spec.check, spec.spare_royals, spec.optional_royals];
    let scores = [spec.endings.checkmate, spec.endings.stalemate];
    let board = (spec.board.shape, spec.board.files, spec.board.ranks);
    add(format!("{board:?}{flags:?}{scores:?}").as_bytes());
    for (key, settings) in spec.digests.iter().filter(|(key, _)| spec.mechanisms.contains(key)) {
        add(key.as_bytes());
        add(&settings.0.to_le_bytes());
    }
    for (kind, piece) in spec.types().zip(&spec.pieces) {
        let counts = Side::BOTH.map(|side| spec.start_cells(kind, side).count());
        let roles = [piece.royal, piece.pawn, piece.takes_en_passant()];
        let moves: Vec<_> = piece.gaits.iter().map(|gait| &gait.betza).collect();
        let promotion = piece.promotion.as_ref().map(|it| {
            (it.to_by_side, it.when, it.optional, it.may_strand, it.only_lost, it.en_passant)
        });
        add(format!("{:?}{counts:?}{roles:?}{moves:?}{promotion:?}", piece.symbols).as_bytes());
    }
    for (what, sets) in conducts.iter().flatten().flat_map(|conduct| &conduct.facts) {
        add(what.as_bytes());
        for set in sets {
            add(&set.count().to_le_bytes());
            set.each(|Cell(cell)| add(&[cell]));
        }
    }
    digest.0
}
