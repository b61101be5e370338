//! A glyph for every piece of a game: the definition's choice, or else one that no other piece has.

use std::collections::BTreeSet;

use heterodox_rules::betza::{self, Leg, Path, Term};
use heterodox_rules::board::{Shape, Vector};
use heterodox_rules::definition::{Fault, Section, Value};
use heterodox_rules::spec::PieceSpec;
use heterodox_rules::{Side, Spec};

use super::{Glyph, drawings, label_of};

const TOKENS: [&str; 6] = ["token-1", "token-2", "token-3", "token-4", "token-5", "token-6"];

/// The customary glyph for a way of moving.
const CUSTOM: &[(&str, Glyph)] = &[
    ("Q", upright("queen")),
    ("R", upright("rook")),
    ("B", upright("bishop")),
    ("N", upright("knight")),
    ("K", upright("man")),
    ("F", upright("ferz")),
    ("W", upright("wazir")),
    ("A", upright("elephant")),
    ("FA", upright("elephant")),
    ("D", upright("dabbaba")),
    ("WD", upright("dabbaba")),
    ("C", upright("camel")),
    ("Z", upright("zebra")),
    ("(4,1)", upright("giraffe")),
    ("NN", upright("nightrider")),
    ("BN", upright("archbishop")),
    ("RN", upright("chancellor")),
    ("QN", upright("amazon")),
    ("KN", upright("centaur")),
    ("RF", upright("crowned-rook")),
    ("BW", upright("crowned-bishop")),
    ("WAD", upright("champion")),
    ("FC", upright("wizard")),
    ("NC", upright("ox")),
    ("NAD", upright("leaper")),
    ("BNN", upright("unicorn")),
    ("KNAD", upright("lion")),
    ("KNAD mcaK mcabK", upright("lion")),
    ("mRcpR", upright("cannon")),
    ("mBcpB", upright("vao")),
    ("WfF", upright("gold")),
    ("FfW", upright("silver")),
    ("fR", upright("lance")),
    ("fW", upright("pawn")),
    ("mfWcfF", upright("pawn")),
    ("mfFcfW", upright("berolina")),
    ("gQ", Glyph::Figure("queen", 180)),
    ("gR", Glyph::Figure("rook", 180)),
    ("gB", Glyph::Figure("bishop", 180)),
    ("mQcpQ", Glyph::Figure("queen", 270)),
    ("pQ", Glyph::Figure("queen", 90)),
    ("pR", Glyph::Figure("rook", 90)),
    ("pB", Glyph::Figure("bishop", 90)),
    ("qN", Glyph::Figure("knight", 90)),
    ("nN", Glyph::Figure("knight", 270)),
];

const fn upright(name: &'static str) -> Glyph {
    Glyph::Figure(name, 0)
}

/// White's and Black's glyph for each type.
pub fn choose(rules: &Value, spec: &Spec) -> Result<Vec<[Glyph; 2]>, Fault> {
    let table = |piece: &PieceSpec| rules.get("pieces")?.get(&piece.symbols[0]);
    // Royal forms come last, and borrow their glyphs.
    let declared = spec.pieces.iter().filter(|piece| piece.form_of.is_none());
    let stated = declared.map(|piece| table(piece).map_or(Ok(None), |table| stated(table, piece)));
    let mut glyphs = stated.collect::<Result<Vec<_>, _>>()?;

    // A piece added to a set of tiles or discs is one of them.
    let is_most = |like: fn(&Glyph) -> bool| {
        glyphs.iter().flatten().filter(|[white, _]| like(white)).count() * 2 >= glyphs.len()
    };
    if is_most(|glyph| matches!(glyph, Glyph::Tile(_))) {
        offer(&mut glyphs, spec, |piece| Some(Glyph::Tile(label_of(&piece.symbols[0]))));
    } else if is_most(|glyph| matches!(glyph, Glyph::Disc(_))) {
        offer(&mut glyphs, spec, |piece| Some(Glyph::Disc(label_of(&piece.symbols[0]))));
    } else if is_most(|glyph| matches!(glyph, Glyph::Octagon(_))) {
        offer(&mut glyphs, spec, |piece| Some(Glyph::Octagon(label_of(&piece.symbols[0]))));
    }

    // Each round settles the pieces with a better claim than the next.
    let custom = Custom::on(spec.board.shape);
    offer(&mut glyphs, spec, |piece| by_role(piece, &custom));
    offer(&mut glyphs, spec, |piece| piece.royal.then_some(upright("king")));
    offer(&mut glyphs, spec, |piece| custom.find(piece, Detail::Exact).filter(is_upright));
    offer(&mut glyphs, spec, by_name);
    offer(&mut glyphs, spec, |piece| custom.find(piece, Detail::Rough));
    offer(&mut glyphs, spec, |piece| custom.find(piece, Detail::Exact));
    let in_use: Vec<Glyph> = glyphs.iter().flatten().flatten().cloned().collect();
    let mut shapes = TOKENS.into_iter().cycle();
    let mut token = |piece: &PieceSpec| {
        // Symbols are unique, so only a token that the definition states can be in the way.
        let label = label_of(&piece.symbols[0]);
        let tokens = shapes.by_ref().map(|shape| Glyph::Token(shape, label.clone()));
        let free = tokens.take(TOKENS.len()).find(|token| !in_use.contains(token));
        both(free.unwrap_or(Glyph::Token(TOKENS[0], label)))
    };
    let pieces = glyphs.into_iter().zip(&spec.pieces);
    let chosen: Vec<_> = pieces.map(|(pair, piece)| pair.unwrap_or_else(|| token(piece))).collect();
    Ok(spec.types().map(|kind| chosen[spec.walk(kind).index()].clone()).collect())
}

fn both(glyph: Glyph) -> [Glyph; 2] {
    [glyph.clone(), glyph]
}

fn is_upright(glyph: &Glyph) -> bool {
    matches!(glyph, Glyph::Figure(_, 0))
}

fn stated(table: &Value, piece: &PieceSpec) -> Result<Option<[Glyph; 2]>, Fault> {
    let Some(value) = table.get("glyph").filter(|value| !value.is_off()) else { return Ok(None) };
    let of = |side: Side| {
        let value = if value.is_table() {
            let keys = ["white", "black"];
            Section::new(value, &keys)?.required(keys[side])?
        } else {
            value
        };
        Glyph::read(value, &piece.symbols[side])
    };
    Ok(Some([of(Side::White)?, of(Side::Black)?]))
}

/// Gives each piece that has no glyph the one that it wishes for, unless that is taken.
fn offer(
    glyphs: &mut [Option<[Glyph; 2]>],
    spec: &Spec,
    mut wish: impl FnMut(&PieceSpec) -> Option<Glyph>,
) {
    for (index, piece) in spec.pieces.iter().enumerate().take(glyphs.len()) {
        if glyphs[index].is_none() {
            let is_free = |glyph: &Glyph| glyphs.iter().flatten().all(|pair| !pair.contains(glyph));
            glyphs[index] = wish(piece).filter(is_free).map(both);
        }
    }
}

fn by_role(piece: &PieceSpec, custom: &Custom) -> Option<Glyph> {
    if !piece.royal && !piece.pawn {
        return None;
    }
    let by_moves = custom.find(piece, Detail::Exact).map(|glyph| glyph.to_string());
    Some(upright(match (piece.royal, by_moves.as_deref()) {
        (true, Some("man")) => "king",
        (true, Some("knight" | "centaur")) => "centaur",
        (true, _) => return None,
        (false, Some("berolina")) => "berolina",
        (false, _) => "pawn",
    }))
}

/// The last word counts most: a "Dragon Horse" is a horse.
fn by_name(piece: &PieceSpec) -> Option<Glyph> {
    let name = piece.name.to_lowercase();
    let drawing = |word| match word {
        "horse" => Some("knight"),
        "eagle" | "falcon" | "gryphon" | "griffin" => Some("hawk"),
        // A crown means royalty, and the others are no figures.
        "king" | "tile" | "disc" | "octagon" | "wall" => None,
        _ => drawings::names().find(|&known| known == word),
    };
    name.rsplit([' ', '-']).find_map(drawing).map(upright)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Exact,
    /// Neither the length of a slide nor the blocking of a leap counts.
    Rough,
}

/// Every step that a piece can make, so that `Q` equals `RB` and `W` equals `R1`.
type Steps = BTreeSet<Step>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    leap: Vector,
    range: u8,
    lame: Option<Path>,
    /// What it may end on, how it hops and how it curves.
    manner: [u8; 3],
    /// The whole term, if more legs follow.
    onward: String,
}

/// The steps of each way of moving in [`CUSTOM`] that a shape of board has.
struct Custom {
    shape: Shape,
    known: Vec<(Steps, &'static Glyph)>,
}

impl Custom {
    fn on(shape: Shape) -> Custom {
        let parsed = CUSTOM.iter().filter_map(|(moves, glyph)| {
            Some((steps(&betza::parse(moves, shape).ok()?, shape, Detail::Exact), glyph))
        });
        Custom { shape, known: parsed.collect() }
    }

    fn find(&self, piece: &PieceSpec, detail: Detail) -> Option<Glyph> {
        let wanted = steps(&piece.gaits[0].terms, self.shape, detail);
        self.known.iter().find(|(steps, _)| *steps == wanted).map(|&(_, glyph)| glyph.clone())
    }
}

fn steps(terms: &[Term], shape: Shape, detail: Detail) -> Steps {
    let mut steps = Steps::new();
    for term in terms.iter().filter(|term| !term.first_only) {
        let leg = &term.legs[0];
        let is_rough = detail == Detail::Rough;
        let range = if is_rough && leg.range > 1 { Leg::UNLIMITED } else { leg.range };
        let lame = leg.lame.filter(|_| !is_rough);
        let onward =
            if term.legs.len() > 1 || term.heading.is_some() { term.text.as_str() } else { "" };
        let uses = [leg.ends.empty, leg.ends.enemy, leg.ends.hurdle];
        for purpose in (0..3).filter(|&purpose| uses[usize::from(purpose)]) {
            let manner = [purpose, leg.hop as u8, leg.curve as u8];
            let step = |leap| Step { leap, range, lame, manner, onward: onward.to_owned() };
            steps.extend(leg.first_steps(shape).into_iter().map(step));
        }
    }
    // A step adds nothing to a slide in the same direction.
    let all = steps.clone();
    steps.retain(|step| {
        step.range == Leg::UNLIMITED
            || !all.contains(&Step { range: Leg::UNLIMITED, ..step.clone() })
    });
    steps
}
