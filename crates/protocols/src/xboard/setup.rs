//! The `setup` and `piece` lines, which teach XBoard a game.

use anyhow::{Context, Result, ensure};
use heterodox_pictures::Look;
use heterodox_rules::betza::{Leg, Term};
use heterodox_rules::spec::{Captives, Castling, PieceSpec};
use heterodox_rules::{Diagram, Piece, PieceType, Side, Spec, fen};

use super::{betza, limits, names};
use crate::Variant;

/// The numbers of XBoard's images, for our glyphs and, where a glyph is a tile, for pieces' names.
#[rustfmt::skip]
const IMAGES: [(&str, usize); 38] = [
    ("knight", 1), ("bishop", 2), ("rook", 3), ("queen", 4), ("ferz", 5), ("silver", 5),
    ("silver general", 5), ("elephant", 6), ("archbishop", 7), ("chancellor", 8), ("wazir", 9),
    ("gold", 9), ("gold general", 9), ("man", 10), ("cannon", 11), ("nightrider", 12),
    ("crowned-bishop", 13), ("dragon horse", 13), ("crowned-rook", 14), ("dragon king", 14),
    ("amazon", 15), ("hawk", 17), ("unicorn", 20), ("champion", 22), ("zebra", 23), ("camel", 24),
    ("dabbaba", 25), ("lance", 29), ("dragon", 30), ("lion", 32), ("berolina", 33), ("centaur", 34),
    ("wizard", 35), ("tokin", 55), ("promoted knight", 56), ("promoted lance", 59),
    ("promoted silver", 60), ("pawn", 33),
];
const IMAGE_COUNT: usize = 65;
/// The images of the pawn, a second pawn and the great lion bring rules of XBoard's own with them.
const SPECIAL: [usize; 3] = [0, 18, 21];
/// The image that castles in Knightmate.
const UNICORN: usize = 20;
/// A piece that reverts when captured has its image this much further on.
const SHADOW: usize = 11;

fn king(spec: &Spec) -> Option<PieceType> {
    spec.types().find(|&kind| spec.piece(kind).royal && !spec.piece(kind).is_promoted_form())
}

/// The places in a hand. The king's comes last, so it is left out unless the king starts there.
pub fn hand_size(spec: &Spec) -> usize {
    let king = king(spec).filter(|&king| spec.start.hands.iter().all(|&(_, kind)| kind != king));
    let is_held = |&kind: &PieceType| Some(kind) != king && !spec.piece(kind).is_promoted_form();
    if spec.hands { spec.types().filter(is_held).count() } else { 0 }
}

fn has_promoted_forms(spec: &Spec) -> bool {
    spec.pieces.iter().any(PieceSpec::is_promoted_form)
}

/// XBoard takes any long sideways move of a king for castling, except in Knightmate.
/// There castling is shown by two legs.
pub fn has_roaming_king(spec: &Spec) -> bool {
    let lenders = ["run_up", "onward_move", "from_home", "transmutation", "proxy_moves"];
    let goes_far = |leg: &Leg| {
        (leg.ends.empty || leg.ends.enemy)
            && (leg.first_steps(spec.board.shape).iter())
                .any(|step| step.y == 0 && (step.x.abs() > 1 || leg.range > 1))
    };
    let roams = |king| spec.piece(king).terms().any(|term| term.legs.iter().any(goes_far));
    spec.castling.as_ref().is_some_and(|castling| !castling.from_any_file())
        && (lenders.iter().any(|key| spec.mechanisms.contains(key))
            || king(spec).is_some_and(roams))
}

/// The games of XBoard's own that have a rule which it must know to show this one.
pub fn needed_parents(spec: &Spec) -> Vec<&'static str> {
    let has = |key| spec.mechanisms.contains(&key);
    let passes = has("pass") || has("turns") || has("changeling");
    let needs = [
        ("seirawan", has("gating")),
        ("atomic", has("explosion")),
        ("bughouse", spec.hands && spec.reserves.captives != Captives::Hand && !has("gating")),
        (if has_promoted_forms(spec) { "chu" } else { "lion" }, passes),
        ("knightmate", has_roaming_king(spec)),
        ("fischerandom", spec.castling.as_ref().is_some_and(Castling::from_any_file)),
    ];
    needs.into_iter().filter_map(|(parent, is_needed)| is_needed.then_some(parent)).collect()
}

/// The game of XBoard's own that supplies the rules which it is not taught.
pub fn parent(spec: &Spec) -> &'static str {
    let usual = if has_promoted_forms(spec) { "shogi" } else { "fairy" };
    needed_parents(spec).first().unwrap_or(&usual)
}

/// `spec` has XBoard's letters.
pub fn lines(variant: &Variant, spec: &Spec) -> Result<Vec<String>> {
    let table = table(variant, spec, king(spec)).context("it has too many kinds of piece")?;
    let (hand, parent) = (hand_size(spec), names::namesake(variant).unwrap_or(parent(spec)));
    ensure!(hand <= limits::LARGEST, "its hands are too tall");
    let start = without_attributes(variant.definition.game.start());
    let start = fen::write(spec, &start).replace("[]", "[-]");
    // XBoard reads no count of checks, and nothing after the move number.
    let is_plain = |&(index, field): &(usize, &str)| index == 0 || !field.contains(['+', '=']);
    let fields = start.split(' ').enumerate().filter(is_plain).map(|(_, field)| field);
    let mut lines = vec![format!(
        "setup ({table}{}) {}x{}+{hand}_{parent} {}",
        table.to_lowercase(),
        spec.board.files,
        spec.board.ranks,
        fields.collect::<Vec<_>>().join(" ")
    )];
    for kind in spec.types() {
        let symbol = &spec.piece(kind).symbols[Side::White];
        // XBoard ignores a line without moves, so a piece that has none gets a term that it cannot read.
        let [white, black] = Side::BOTH
            .map(|side| betza::describe(spec, kind, side))
            .map(|moves| if moves.is_empty() { "m".to_owned() } else { moves });
        lines.push(format!("piece {symbol}& {white}"));
        if black != white {
            lines.push(format!("piece {} {black}", symbol.to_lowercase()));
        }
    }
    Ok(lines)
}

/// A position as far as XBoard can draw it.
pub fn without_attributes(diagram: &Diagram) -> Diagram {
    let plain = |&piece: &Piece| {
        Piece::ATTRIBUTES.iter().fold(piece, |piece, &(flag, ..)| piece.with(flag, false))
    };
    Diagram { men: diagram.men.iter().map(plain).collect(), ..diagram.clone() }
}

/// White's half of the table that gives each image a letter.
fn table(variant: &Variant, spec: &Spec, king: Option<PieceType>) -> Option<String> {
    let look = Look::of(&variant.definition).ok()?;
    let reverts = |kind| {
        let piece = spec.piece(kind);
        spec.reserves.demotes && piece.promoted_from.is_some() && !piece.is_promoted_form()
    };
    let has_shadows = spec.types().any(reverts);
    let mut entries = vec![".".to_owned(); IMAGE_COUNT];
    let is_royal = |image| image == UNICORN && has_roaming_king(spec);
    let likeness = |kind| {
        let glyph = look.glyph_name(Piece::new(Side::White, kind));
        let image = |word: &str| IMAGES.iter().find(|image| image.0 == word).map(|image| image.1);
        let by_name = || image(&spec.piece(kind).name.to_lowercase());
        is_pawn(spec, kind).then_some(0).or(image(&glyph)).or_else(by_name)
    };
    let mut kinds: Vec<_> = spec
        .types()
        .filter(|&kind| Some(kind) != king)
        .map(|kind| (likeness(kind), kind))
        .collect();
    kinds.sort_by_key(|(likeness, _)| likeness.is_none());
    for (likeness, kind) in kinds {
        // XBoard counts its way to a piece in hand, and must meet no shadow on the way.
        let limit = if has_shadows { SHADOW } else { IMAGE_COUNT };
        // A piece that is not orthodox should not look so.
        let spare = (5..limit).chain(1..5).filter(|image| !SPECIAL.contains(image));
        let image = (likeness.into_iter().chain(spare))
            .find(|&image| image < limit && !is_royal(image) && entries[image] == ".")?;
        entries[image] = spec.piece(kind).symbols[Side::White].replace('+', "^");
        if reverts(kind) {
            "~".clone_into(&mut entries[image + SHADOW]);
        }
    }
    let used = entries.iter().rposition(|entry| entry != ".").map_or(0, |last| last + 1);
    let king = king.map_or(".", |king| &spec.piece(king).symbols[Side::White]);
    Some(entries[..used.max(5)].concat() + king)
}

/// Whether a type has the image of XBoard's pawn, which brings its en passant with it.
pub fn is_pawn(spec: &Spec, kind: PieceType) -> bool {
    spec.types().find(|&kind| has_straight_pawn_moves(spec, kind)) == Some(kind)
}

/// XBoard takes any other move of its pawn to an empty cell for a capture en passant,
/// and promotes that pawn on the last rank unasked.
fn has_straight_pawn_moves(spec: &Spec, kind: PieceType) -> bool {
    let piece = spec.piece(kind);
    let stays_on_file = |term: &Term| match &term.legs[..] {
        [leg] => {
            !leg.ends.empty
                || leg.first_steps(spec.board.shape).iter().all(|step| step.x == 0 && step.y > 0)
        }
        _ => false,
    };
    let is_pawn = piece.pawn || piece.symbols[Side::White] == "P";
    is_pawn && piece.promotion.is_some() && piece.terms().all(stays_on_file)
}
