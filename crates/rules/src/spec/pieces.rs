//! The `[pieces]` table.

use super::{Promotion, Spec};
use crate::betza::{self, Curve, Term};
use crate::board::{Shape, Zone};
use crate::definition::{Data, Entry, Fault, Origin, Section, Value, excerpt};
use crate::{Bits, Cell, PieceType, Side, TypeSet, Wide};

const KEYS: &[&str] = &[
    "name",
    "moves",
    "black_moves",
    "moves_in",
    "immobile",
    "en_passant",
    "confined",
    "royal",
    "pawn",
    "long_step",
    "promotion",
    "value",
    "value_change",
    "black_symbol",
    "other_symbol",
    // No rule: whatever draws the game reads it.
    "glyph",
];
/// Each costs time at every load, and no real game comes near.
const MOST_TERMS: usize = 1000;

#[derive(Clone, Debug)]
pub struct PieceSpec {
    /// In capitals, for White and for Black.
    pub symbols: [String; 2],
    /// A symbol that a FEN may use too, unless another piece has it.
    pub other_symbol: Option<String>,
    pub name: String,
    /// The first applies everywhere; the others add moves in their zones.
    pub gaits: Vec<Gait>,
    /// Where it has no move at all.
    pub immobile: Option<Zone>,
    /// The only cells it may move to.
    pub confined: Option<Zone>,
    pub royal: bool,
    /// Its moves restart the move-count rule.
    pub pawn: bool,
    pub long_step: Option<LongStepRule>,
    pub promotion: Option<Promotion>,
    /// The type that promotes to this one.
    pub promoted_from: Option<PieceType>,
    /// The type that this one is the royal form of.
    pub form_of: Option<PieceType>,
    /// In hundredths of a pawn, if the definition overrides the engine's estimate.
    pub value: Option<i32>,
    pub value_change: Option<ValueChange>,
    pub origin: Origin,
}

/// How a piece's value follows the emptying of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueChange {
    /// In thousandths of a pawn, for each capture by either side after the first `after`.
    pub per_capture: i32,
    pub after: u32,
}

impl ValueChange {
    fn read(value: &Value) -> Result<ValueChange, Fault> {
        let section = Section::new(value, &["per_capture", "after"])?;
        let step = section.required("per_capture")?;
        let per_capture = match step.data {
            Data::Float(step) if step.abs() <= 100.0 => (10.0 * step).round() as i32,
            Data::Float(_) => return Err(step.fault("this is not between -100 and 100")),
            _ => 10 * step.integer(-100, 100)? as i32,
        };
        let after = section.optional("after", |value| value.integer(0, 1000))?.unwrap_or(0);
        Ok(ValueChange { per_capture, after: after as u32 })
    }

    /// In hundredths of a pawn.
    #[inline(always)]
    pub fn by(self, captures: u32) -> i32 {
        self.per_capture * captures.saturating_sub(self.after) as i32 / 10
    }
}

#[derive(Clone, Debug)]
pub struct Gait {
    pub betza: String,
    pub terms: Vec<Term>,
    pub from: Option<Zone>,
    /// Where its moves must end.
    pub to: Option<Zone>,
    /// The one side that has it.
    pub side: Option<Side>,
    pub origin: Origin,
}

/// From `from`, the piece may repeat a step that does not capture, up to `cells` in all.
#[derive(Clone, Debug)]
pub struct LongStepRule {
    pub from: Zone,
    pub cells: usize,
    /// From behind `from`, the piece may go as far as it could from there.
    pub from_behind: bool,
    /// Only a step along the file is repeated.
    pub straight: bool,
    /// Where it must end.
    pub to: Option<Zone>,
    /// The only cells on which it may be taken en passant.
    pub taken_on: Option<Zone>,
}

#[derive(Clone, Debug)]
pub struct LongStep {
    pub passed: Vec<Cell>,
    pub to: Cell,
}

impl PieceSpec {
    /// A type written `+X`, which only X becomes and which is X again when captured.
    pub fn is_promoted_form(&self) -> bool {
        self.symbols[0].starts_with('+')
    }

    /// The gaits that apply to `side` on `cell`.
    pub fn gaits_on(&self, side: Side, cell: Cell) -> impl Iterator<Item = &Gait> {
        self.gaits.iter().filter(move |gait| self.uses_on(gait, side, cell))
    }

    /// Whether one of its gaits is among those.
    pub(crate) fn uses_on(&self, gait: &Gait, side: Side, cell: Cell) -> bool {
        let has = |zone: &Zone| zone.cells[side].has(cell);
        !self.immobile.as_ref().is_some_and(has)
            && gait.side != Some(!side)
            && gait.from.as_ref().is_none_or(has)
    }

    pub fn terms_on(&self, side: Side, cell: Cell) -> impl Iterator<Item = &Term> {
        self.gaits_on(side, cell).flat_map(|gait| &gait.terms)
    }

    /// The cells on which the moves of one of its gaits may end.
    pub fn destinations(&self, gait: &Gait, side: Side) -> Wide {
        self.confined.iter().chain(&gait.to).fold(Wide::ALL, |cells, zone| cells & zone.cells[side])
    }

    pub fn takes_en_passant(&self) -> bool {
        self.terms().any(|term| term.en_passant)
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.gaits.iter().flat_map(|gait| &gait.terms)
    }

    pub fn has_first_moves(&self) -> bool {
        self.terms().any(|term| term.first_only)
    }

    /// Whether each of its leaps keeps to one colour of a checkered board.
    pub fn is_colourbound(&self) -> bool {
        let mut atoms = self.terms().flat_map(|term| &term.legs).flat_map(|leg| &leg.atoms);
        atoms.all(|(long, short)| (long + short) % 2 == 0)
    }

    /// The cells on which it may be taken en passant, if a long step passes them.
    pub fn exposed_in_passing(&self, side: Side) -> Wide {
        let zone = self.long_step.as_ref().and_then(|rule| rule.taken_on.as_ref());
        zone.map_or(Wide::ALL, |zone| zone.cells[side])
    }

    pub fn may_enter(&self, side: Side, cell: Cell) -> bool {
        self.confined.as_ref().is_none_or(|zone| zone.cells[side].has(cell))
    }
}

impl Spec {
    pub fn long_steps(&self, kind: PieceType, side: Side, from: Cell) -> Vec<LongStep> {
        let piece = self.piece(kind);
        let starts = |rule: &&LongStepRule| rule.from_behind || rule.from.cells[side].has(from);
        let Some(rule) = piece.long_step.as_ref().filter(starts) else {
            return Vec::new();
        };
        let mut found: Vec<LongStep> = Vec::new();
        let mut steps = Vec::new();
        for term in piece.terms_on(side, from).filter(|term| !term.first_only) {
            if let [leg] = &term.legs[..]
                && leg.ends.empty
                && (leg.range, leg.lame, leg.curve) == (1, None, Curve::Straight)
            {
                let own = leg.first_steps(self.board.shape).into_iter();
                steps.extend(own.filter(|step| term.may_advance(step.y)).map(|step| (leg, step)));
            }
        }
        steps.retain(|(_, step)| !rule.straight || step.x == 0);
        // A pawn with no step forwards runs the other way.
        let ahead = if steps.iter().any(|(_, step)| step.y > 0) { 1 } else { -1 };
        for (leg, step) in steps.into_iter().filter(|(_, step)| step.y.signum() == ahead) {
            let step = self.board.orient(step, side, from);
            let line =
                std::iter::successors(Some(from), |&cell| self.board.step(cell, step, leg.wraps));
            let mut way = line.clone().take(self.board.ranks);
            let Some(run_up) = way.position(|cell| rule.from.cells[side].has(cell)) else {
                continue;
            };
            let line: Vec<Cell> =
                line.skip(1).take(run_up + rule.cells).take_while(|&cell| cell != from).collect();
            for (index, &to) in line.iter().enumerate().skip(1) {
                let is_short = rule.to.as_ref().is_none_or(|zone| zone.cells[side].has(to));
                if is_short && piece.may_enter(side, to) && found.iter().all(|known| known.to != to)
                {
                    found.push(LongStep { passed: line[..index].to_vec(), to });
                }
            }
        }
        found
    }
}

fn defined(pieces: &Value) -> Result<impl Iterator<Item = &Entry>, Fault> {
    Ok(pieces.entries()?.iter().filter(|entry| !entry.value.is_off()))
}

/// Reads what the start position needs, and whatever else depends on no zone.
pub(super) fn declare(value: &Value, shape: Shape) -> Result<Vec<PieceSpec>, Fault> {
    let mut pieces: Vec<PieceSpec> = Vec::new();
    for entry in defined(value)? {
        if pieces.len() == PieceType::LIMIT {
            let message = format!("a game may have at most {} piece types", PieceType::LIMIT);
            return Err(Fault::new(entry.origin, message));
        }
        let symbol = read_symbol(&entry.key, entry.origin)?;
        let section = Section::new(&entry.value, KEYS)?;
        let symbol_under =
            |key| section.optional(key, |value| read_symbol(value.text()?, value.origin));
        let black = symbol_under("black_symbol")?;
        let symbols = [symbol.clone(), black.unwrap_or_else(|| symbol.clone())];
        if let Some(twin) =
            pieces.iter().find(|other| (0..2).any(|side| other.symbols[side] == symbols[side]))
        {
            let fault = Fault::new(entry.origin, "two pieces have the same symbol");
            return Err(fault.also(twin.origin, "the other is here"));
        }
        pieces.push(PieceSpec {
            symbols,
            other_symbol: symbol_under("other_symbol")?,
            name: section.optional("name", Value::text)?.map_or(symbol, excerpt),
            gaits: vec![read_gait(section.required("moves")?, None, shape)?],
            immobile: None,
            confined: None,
            royal: section.flag("royal", false)?,
            pawn: section.flag("pawn", false)?,
            long_step: None,
            promotion: None,
            promoted_from: None,
            form_of: None,
            value: section
                .optional("value", |value| value.integer(0, 5000))?
                .map(|value| value as i32),
            value_change: section.optional("value_change", ValueChange::read)?,
            origin: entry.origin,
        });
    }
    Ok(pieces)
}

/// Reads what depends on the start position or on other pieces.
pub(super) fn complete(value: &Value, spec: &mut Spec) -> Result<(), Fault> {
    for (kind, entry) in spec.types().zip(defined(value)?) {
        let section = Section::new(&entry.value, KEYS)?;
        let own = TypeSet::from_iter([kind]);
        let mut piece = spec.piece(kind).clone();
        if let Some(value) = section.enabled("black_moves") {
            piece.gaits[0].side = Some(Side::White);
            let gait = read_gait(value, None, spec.board.shape)?;
            piece.gaits.push(Gait { side: Some(Side::Black), ..gait });
        }
        for extra in section.optional("moves_in", Value::entries)?.unwrap_or_default() {
            if !extra.value.is_off() {
                let zone =
                    Zone::from_text(&extra.key, extra.origin, &spec.board, spec.start_zone(own))?;
                piece.gaits.push(read_local_gait(&extra.value, zone, spec, own)?);
            }
        }
        // A pawn takes en passant with every capture, unless its moves say with which.
        let in_passing = section.flag("en_passant", piece.pawn && !piece.takes_en_passant())?;
        for term in piece.gaits.iter_mut().flat_map(|gait| &mut gait.terms) {
            term.fit(&spec.board);
            term.en_passant |= in_passing && term.legs.iter().any(|leg| leg.ends.enemy);
        }
        piece.immobile = section.optional("immobile", |value| spec.read_zone(value, own))?;
        piece.confined = section.optional("confined", |value| spec.read_zone(value, own))?;
        piece.long_step = section.optional("long_step", |value| {
            let section = Section::new(
                value,
                &["from", "from_behind", "cells", "to", "straight", "taken_on"],
            )?;
            let cells =
                section.optional("cells", |value| value.integer(2, 16))?.unwrap_or(2) as usize;
            let to = section.optional("to", |value| spec.read_zone(value, own))?;
            let from_behind = section.flag("from_behind", false)?;
            Ok(LongStepRule {
                to,
                taken_on: section.optional("taken_on", |value| spec.read_zone(value, own))?,
                straight: section.flag("straight", false)?,
                from_behind,
                from: spec.read_zone(section.required("from")?, own)?,
                cells,
            })
        })?;
        if let Some(value) = section.enabled("long_step") {
            check_long_step(value, &piece, spec)?;
        }
        piece.promotion =
            section.optional("promotion", |value| Promotion::read(value, spec, kind))?;
        let only_checks = |gait: &&Gait| {
            gait.terms
                .iter()
                .flat_map(|term| &term.legs)
                .any(|leg| leg.ends.royal && !leg.ends.enemy)
        };
        if let Some(gait) = piece.gaits.iter().find(only_checks).filter(|_| !spec.check) {
            return Err(Fault::new(gait.origin, "the modifier `k` needs a game with check"));
        }
        for target in piece.promotion.iter().flat_map(|promotion| promotion.to.types()) {
            if !spec.is_demotion(kind, target) {
                spec.pieces[target.index()].promoted_from.get_or_insert(kind);
            }
        }
        let promoted_from = spec.piece(kind).promoted_from;
        spec.pieces[kind.index()] = PieceSpec { promoted_from, ..piece };
        if spec.pieces.iter().flat_map(PieceSpec::terms).nth(MOST_TERMS).is_some() {
            let message = format!("a game's moves may have at most {MOST_TERMS} terms in all");
            return Err(Fault::new(entry.origin, message));
        }
    }
    // `+X` is the other face of X even where no promotion leads to it.
    for kind in spec.types() {
        let base = spec.piece(kind).symbols[0].strip_prefix('+');
        let base = base.and_then(|symbol| spec.type_with_symbol(symbol, Side::White));
        let piece = &mut spec.pieces[kind.index()];
        piece.promoted_from = piece.promoted_from.or(base);
    }
    Ok(())
}

fn check_long_step(value: &Value, piece: &PieceSpec, spec: &Spec) -> Result<(), Fault> {
    if !piece.pawn {
        let help = "add `pawn = true`, or write the step as a first move, such as `ifmnD`";
        Err(value.fault("only a pawn can have a long step").help(help))
    } else if piece.royal && spec.en_passant {
        Err(value
            .fault("a royal piece cannot be taken en passant")
            .help("set `en_passant = false`"))
    } else {
        Ok(())
    }
}

fn read_symbol(text: &str, origin: Origin) -> Result<String, Fault> {
    let letters = text.strip_prefix('+').unwrap_or(text);
    if (1..=4).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Ok(text.to_ascii_uppercase());
    }
    let fault = Fault::new(origin, format!("`{}` cannot be a piece's symbol", excerpt(text)));
    Err(fault.help("a symbol is one to four letters, after a `+` for a promoted form; the full name goes in `name`"))
}

/// An entry of `moves_in`: Betza text, or a table that also says where the moves must end.
fn read_local_gait(value: &Value, from: Zone, spec: &Spec, own: TypeSet) -> Result<Gait, Fault> {
    if !value.is_table() {
        return read_gait(value, Some(from), spec.board.shape);
    }
    let section = Section::new(value, &["moves", "to", "side"])?;
    let to = section.optional("to", |value| spec.read_zone(value, own))?;
    let sides = [("both", None), ("white", Some(Side::White)), ("black", Some(Side::Black))];
    let side = section.keyword("side", &sides)?;
    Ok(Gait { to, side, ..read_gait(section.required("moves")?, Some(from), spec.board.shape)? })
}

fn read_gait(value: &Value, from: Option<Zone>, shape: Shape) -> Result<Gait, Fault> {
    let text = value.text()?;
    let terms = betza::parse(text, shape).map_err(|error| Fault {
        help: error.help.map(String::from),
        ..Fault::new(value.origin.within(error.span), error.message)
    })?;
    Ok(Gait {
        betza: text.trim().to_owned(),
        terms,
        from,
        to: None,
        side: None,
        origin: value.origin,
    })
}
