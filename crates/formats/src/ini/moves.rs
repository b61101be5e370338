//! How the pieces move: their Betza, double steps and en passant, regions, and palace diagonals.

use heterodox_rules::definition::Fault;

use super::army::{Man, chooses};
use super::betza::{self, Steps, Term};
use super::draft::Draft;
use super::keys::{SIDES, mobility};
use super::options::Options;
use super::region::Squares;
use super::types::Type;
use super::values::Mapped;

/// Fairy-Stockfish's middlegame and endgame values of a rook, which is worth five pawns here.
const ROOK: [i64; 2] = [1276, 1380];

pub fn write(draft: &mut Draft) -> Result<(), Fault> {
    let takers: Vec<bool> = draft.men.iter().map(|man| takes_en_passant(draft, man)).collect();
    let mut regions = draft.squares("enPassantRegion");
    if !takers.contains(&true) {
        regions = Default::default();
    }
    for (man, takes) in draft.men.clone().iter().zip(takers) {
        if takes && is_one_sided(draft, man) && regions.iter().any(|region| !region.is_empty()) {
            return Err(draft.refusal("enPassantTypes", "for one side, of a piece that both have"));
        }
        let mut piece =
            Piece { path: format!("pieces.{}", man.symbol), key: man.kind.key(), man, draft };
        piece.basics(takes && regions.iter().any(|region| !region.is_empty()));
        piece.initial_moves(&regions)?;
        piece.special_moves();
        piece.value();
    }
    draft.set_list("shun_kin", draft.named("janggiCannon"), "janggiCannon");
    Ok(())
}

/// Only a capture that could not be made as a plain move can be made en passant.
fn takes_en_passant(draft: &Draft, man: &Man) -> bool {
    let is_listed =
        draft.options.by_side("enPassantTypes", |options, key| options.types(key).has(man.kind));
    (man.kind.is("pawn") || is_listed.contains(&true)) && man.terms.iter().any(|term| !term.moves)
}

fn is_one_sided(draft: &Draft, man: &Man) -> bool {
    let is_listed =
        draft.options.by_side("enPassantTypes", Options::types).map(|types| types.has(man.kind));
    !man.kind.is("pawn") && (0..2).any(|side| !is_listed[side] && draft.count(side, man.kind) > 0)
}

struct Piece<'d, 'o> {
    draft: &'d mut Draft<'o>,
    man: &'d Man,
    path: String,
    /// The option that adds it.
    key: String,
}

impl Piece<'_, '_> {
    fn set(&mut self, key: &str, datum: impl super::draft::Datum) {
        self.draft.set(&format!("{}.{key}", self.path), datum, &self.key);
    }

    fn basics(&mut self, takes_en_passant: bool) {
        let (options, kind) = (self.draft.options, self.man.kind);
        let resets = options.by_side("nMoveRuleTypes", |options, key| options.types(key).has(kind));
        let is_pawn = kind.is("pawn")
            || (kind.is_custom()
                && (resets.contains(&true) || chooses(options, kind).contains(&true)));
        if let Some(name) = kind.name().or(is_pawn.then_some("Pawn")) {
            self.set("name", name);
        }
        let terms: Vec<Term> =
            self.man.terms.iter().filter(|term| !term.initial).cloned().collect();
        let takes_always = takes_en_passant && terms.iter().all(|term| term.moves != term.captures);
        let mut moves = betza::write(&terms, takes_en_passant && !(is_pawn && takes_always));
        if kind.is("soldier") && options.number("soldierPromotionRank") > 1 {
            "fW".clone_into(&mut moves);
        } else if options.flag("cambodianMoves") && options.flag("gating") {
            moves += if kind == Type::KING {
                " imfsN"
            } else if kind.is("fers") {
                " imfD"
            } else {
                ""
            };
        }
        if kind == Type::KING && options.flag("flyingGeneral") {
            moves += " kR";
        }
        self.set("moves", moves);
        if kind == Type::KING {
            self.set("royal", true);
        }
        if is_pawn {
            self.set("pawn", true);
        }
        if is_pawn && !takes_en_passant {
            self.set("en_passant", false);
        }
        if let Some(other) = self.man.other_symbol {
            self.set("other_symbol", other.to_string());
        }
        let keys = SIDES.map(|side| mobility(side, kind));
        if let Some(key) = keys.iter().find(|key| !options.region(key).0.is_empty()) {
            let zone = self.draft.zone(&range(self.draft, kind));
            self.draft.set(&format!("{}.confined", self.path), zone, key);
            if kind.is("pawn") && options.flag("doubleStep") {
                self.draft.differ(key, "the region binds a capture en passant too");
            }
        }
    }

    /// Double steps, and Betza's `i`. `regions` is where each side may land to capture en passant.
    fn initial_moves(&mut self, regions: &[Squares; 2]) -> Result<(), Fault> {
        let (options, size, is_pawn) =
            (self.draft.options, self.draft.size, self.man.kind.is("pawn"));
        let mut terms: Vec<Term> =
            self.man.terms.iter().filter(|term| term.initial).cloned().collect();
        if terms.iter().any(|term| term.captures) {
            self.draft
                .notice(&self.key, "a move with `i` never captures in Fairy-Stockfish, nor here");
        }
        terms.retain_mut(|term| {
            term.captures = false;
            term.moves
        });
        if is_pawn {
            terms = betza::read("mfnD", &mut Vec::new());
        }
        let from = if options.flag("doubleStep") {
            self.draft.squares("doubleStepRegion")
        } else {
            Default::default()
        };
        if terms.is_empty() {
            return Ok(());
        }
        let is_lopsided =
            size.mirrored(&from[0]) != from[1] && self.draft.count(1, self.man.kind) > 0;
        if is_lopsided && options.line("doubleStepRegionBlack").is_none() && size.ranks != 8 {
            self.draft.notice("maxRank", "Black's double-step region does not follow `maxRank`");
        }
        let passes =
            |term: &Term| term.range != 1 || term.steps.iter().any(|&step| passed(step).is_some());
        let [has_double_step, is_exposed] =
            [&from, regions].map(|zones| zones.iter().any(|zone| !zone.is_empty()));
        let is_exposed = is_exposed && terms.iter().any(passes);
        match self.long_step(&terms) {
            _ if !has_double_step => {}
            Some((reach, is_straight)) if is_exposed || is_pawn => {
                if !self.draft.has(&format!("{}.pawn", self.path)) {
                    self.set("pawn", true);
                    self.set("en_passant", false);
                }
                self.set("long_step.from", self.draft.zone(&from));
                if reach > 2 {
                    self.set("long_step.cells", reach);
                }
                if is_straight {
                    self.set("long_step.straight", true);
                }
                if !is_exposed {
                    self.draft.set("en_passant", false, "enPassantRegion");
                } else if regions.iter().any(|region| !size.others(region).is_empty()) {
                    self.set(
                        "long_step.taken_on",
                        self.draft.zone(&[regions[1].clone(), regions[0].clone()]),
                    );
                }
            }
            None if is_exposed => {
                let fault = self.draft.refusal(
                    &self.key,
                    "with these initial moves while they can be taken en passant",
                );
                return Err(fault.help("they must repeat the piece's forward steps, as in `mfWifmnD`; or set `enPassantRegion = -`"));
            }
            _ => self.moves_in(&from, &betza::write(&terms, false), None, "doubleStepRegion"),
        }
        if is_pawn { self.triple_step(&from, has_double_step) } else { Ok(()) }
    }

    /// If the initial moves just repeat the piece's forward steps: how far, and whether they leave
    /// out all but the step along the file.
    fn long_step(&self, initial: &[Term]) -> Option<(usize, bool)> {
        let plain =
            self.man.terms.iter().filter(|term| !term.initial && term.moves && term.is_leap());
        let ahead: Steps =
            plain.flat_map(|term| &term.steps).copied().filter(|&(_, y)| y > 0).collect();
        let (mut repeated, mut reaches) = (Steps::new(), Vec::new());
        for term in initial {
            match term.range {
                _ if term.hop.is_some() => return None,
                1 if term.is_lame => {
                    repeated.extend(
                        term.steps.iter().map(|&step| passed(step)).collect::<Option<Steps>>()?,
                    );
                }
                1 => return None,
                _ => repeated.extend(&term.steps),
            }
            reaches.push(if term.range == 0 { 16 } else { term.range.max(2) as usize });
        }
        reaches.dedup();
        let is_straight = repeated == Steps::from([(0, 1)]) && repeated.is_subset(&ahead);
        ((repeated == ahead || is_straight) && reaches.len() == 1)
            .then(|| (reaches[0], repeated != ahead))
    }

    fn triple_step(&mut self, double: &[Squares; 2], has_long_step: bool) -> Result<(), Fault> {
        let (size, triple) = (self.draft.size, self.draft.squares("tripleStepRegion"));
        let ahead = [0, 1].map(|side| {
            let step = |&(file, rank): &(usize, usize)| {
                (file, size.relative(side, size.relative(side, rank) + 1))
            };
            triple[side].iter().map(step).collect::<Squares>()
        });
        let is_run_up = |side: usize| {
            ahead[side].is_disjoint(&triple[side]) && &ahead[side] | &triple[side] == double[side]
        };
        if triple.iter().all(Squares::is_empty) {
            return Ok(());
        } else if has_long_step && triple == *double {
            self.set("long_step.cells", 3);
        } else if has_long_step && is_run_up(0) && is_run_up(1) {
            self.set("long_step.from", self.draft.zone(&ahead));
            self.set("long_step.from_behind", true);
        } else {
            return Err(self.draft.refusal(
                "tripleStepRegion",
                "unless it is the double-step region, or the rear one of its two ranks",
            ));
        }
        Ok(())
    }

    /// A soldier's steps across the river, and moves along janggi's palace diagonals.
    fn special_moves(&mut self) {
        let (options, size, kind) = (self.draft.options, self.draft.size, self.man.kind);
        let river = if kind.is("soldier") { options.number("soldierPromotionRank") - 1 } else { 0 };
        let beyond =
            [0, 1].map(|side| size.squares(|(_, rank)| size.relative(side, rank) >= river));
        if river > 0 {
            self.moves_in(&beyond, "sW", None, "soldierPromotionRank");
        }
        // A king that a section has given the moves `W` is a custom piece, and no wazir.
        let is_general = kind == Type::KING
            && options.line("king").is_none()
            && options.betza.get(&kind).is_some_and(|moves| moves == "W");
        let diagonals = [("wazir", "F"), ("soldier", "fF"), ("rook", "B"), ("janggiCannon", "pB")];
        let moves = diagonals.into_iter().find(|(key, _)| kind.is(key) || is_general);
        if let Some((_, moves)) = moves {
            let lines = options.squares("diagonalLines");
            self.moves_in(
                &beyond.map(|beyond| &beyond & &lines),
                moves,
                Some(&lines),
                "diagonalLines",
            );
        }
    }

    fn moves_in(&mut self, from: &[Squares; 2], moves: &str, to: Option<&Squares>, option: &str) {
        let size = self.draft.size;
        let own = [from[0].clone(), size.mirrored(&from[1])];
        let sides: &[_] =
            if own[0] == own[1] { &[(0, None)] } else { &[(0, Some("white")), (1, Some("black"))] };
        for &(index, side) in sides.iter().filter(|(index, _)| !own[*index].is_empty()) {
            let zone = self.draft.own_zone(&own[index]);
            let mut path = format!("{}.moves_in.{zone}", self.path);
            // A zone is a key, and so may not come twice.
            while self.draft.has(&path) {
                path = format!("{path}, {zone}");
            }
            if to.is_none() && side.is_none() {
                self.draft.set(&path, moves, option);
                continue;
            }
            self.draft.set(&format!("{path}.moves"), moves, option);
            if let Some(to) = to {
                self.draft.set(
                    &format!("{path}.to"),
                    self.draft.zone(&[to.clone(), to.clone()]),
                    option,
                );
            }
            if let Some(side) = side {
                self.draft.set(&format!("{path}.side"), side, option);
            }
        }
    }

    fn value(&mut self) {
        let given =
            ["pieceValueMg", "pieceValueEg"].into_iter().zip(ROOK).filter_map(|(key, rook)| {
                let Mapped::Number(value) = self.draft.options.mapped(key, self.man.kind)? else {
                    return None;
                };
                Some(value.clamp(0, 10 * rook) * 500 / rook)
            });
        let given: Vec<i64> = given.collect();
        if !given.is_empty() {
            self.set("value", given.iter().sum::<i64>() as usize / given.len());
        }
    }
}

/// The first cell that a straight leap passes.
fn passed((x, y): (i32, i32)) -> Option<(i32, i32)> {
    let is_straight = x == 0 || y == 0 || x.abs() == y.abs();
    (is_straight && x.abs().max(y.abs()) > 1).then_some((x.signum(), y.signum()))
}

/// Where each side's pieces of a type may go. An empty region is no limit.
pub fn range(draft: &Draft, kind: Type) -> [Squares; 2] {
    SIDES.map(|side| {
        let region = draft.options.region(&mobility(side, kind));
        if region.0.is_empty() { draft.size.squares(|_| true) } else { region.on(draft.size) }
    })
}
