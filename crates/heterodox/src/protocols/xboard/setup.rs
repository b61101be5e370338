//! The `setup` and `piece` lines, which teach XBoard a game.

use anyhow::{Context, Result};
use heterodox_pictures::Look;
use heterodox_rules::{Piece, PieceType, Side, Spec, fen};

use super::{betza, limits};
use crate::protocols::Variant;

/// XBoard's images in its order, by the glyphs of ours that they resemble. The king's comes last of all.
const IMAGES: [&str; 36] = [
    "pawn",
    "knight",
    "bishop",
    "rook",
    "queen",
    "ferz",
    "elephant",
    "archbishop",
    "chancellor",
    "wazir",
    "man",
    "cannon",
    "nightrider",
    "crowned-bishop",
    "crowned-rook",
    "amazon",
    "champion",
    "hawk",
    "",
    "vao",
    "unicorn",
    "lion",
    "lance",
    "zebra",
    "camel",
    "dabbaba",
    "",
    "",
    "duck",
    "",
    "dragon",
    "ox",
    "",
    "berolina",
    "centaur",
    "wizard",
];
const IMAGE_COUNT: usize = 65;
/// XBoard gives rules of its own to the pawn, the lance and the lion, so they are never spare.
const SPECIAL: [usize; 3] = [0, 18, 21];
/// A piece that reverts when captured has its image this much further on.
const SHADOW: usize = 11;

/// `spec` has XBoard's letters.
pub fn lines(variant: &Variant, spec: &Spec) -> Result<Vec<String>> {
    let king =
        spec.types().find(|&kind| spec.piece(kind).royal && !spec.piece(kind).is_promoted_form());
    let table = table(variant, spec, king).context("it has too many kinds of piece")?;
    let is_held = |&kind: &PieceType| Some(kind) != king && !spec.piece(kind).is_promoted_form();
    let hand = if spec.hands { spec.types().filter(is_held).count() } else { 0 };
    anyhow::ensure!(hand <= spec.board.ranks, "its hands are taller than its board");
    let parent = if limits::flag(variant, "drops", "captures_to_hand") == Some(false) {
        "bughouse"
    } else if spec.pieces.iter().any(|piece| piece.is_promoted_form()) {
        "shogi"
    } else if spec.castling.as_ref().is_some_and(|castling| castling.from_any_file()) {
        "fischerandom"
    } else {
        "fairy"
    };
    let start = fen::write(spec, &spec.start).replace("[]", "[-]");
    let mut lines = vec![format!(
        "setup ({table}{}) {}x{}+{hand}_{parent} {}",
        table.to_lowercase(),
        spec.board.files,
        spec.board.ranks,
        start.split(' ').take(6).collect::<Vec<_>>().join(" ")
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

/// White's half of the table that gives each image a letter.
fn table(variant: &Variant, spec: &Spec, king: Option<PieceType>) -> Option<String> {
    let look = Look::of(&variant.definition).ok()?;
    let reverts = |kind| {
        let piece = spec.piece(kind);
        spec.hands && piece.promoted_from.is_some() && !piece.is_promoted_form()
    };
    let has_shadows = spec.types().any(reverts);
    let mut entries = vec![".".to_owned(); IMAGE_COUNT];
    let likeness = |kind| {
        let glyph = look.glyph_name(Piece::new(Side::White, kind));
        let image = IMAGES.iter().position(|&image| image == glyph);
        if is_pawn(spec, kind) { Some(0) } else { image.filter(|&image| image > 0) }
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
            .find(|&image| image < limit && entries[image] == ".")?;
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

/// XBoard takes any other move of its pawn to an empty cell for a capture en passant.
fn has_straight_pawn_moves(spec: &Spec, kind: PieceType) -> bool {
    let piece = spec.piece(kind);
    let stays_on_file = |term: &heterodox_rules::betza::Term| match &term.legs[..] {
        [leg] => {
            !leg.ends.empty
                || leg.first_steps(spec.board.shape).iter().all(|step| step.x == 0 && step.y > 0)
        }
        _ => false,
    };
    (piece.pawn || piece.symbols[Side::White] == "P") && piece.terms().all(stays_on_file)
}
