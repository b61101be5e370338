//! What XBoard cannot show. It moves the pieces on its board itself, and knows few side effects.

use anyhow::{Result, bail, ensure};
use heterodox_rules::board::Shape;
use heterodox_rules::definition::Value;
use heterodox_rules::spec::Castling;
use heterodox_rules::{Side, Spec, mechanisms};

use crate::protocols::Variant;

/// The files and ranks of XBoard's window. Hands take four of the files.
const LARGEST: usize = 16;

/// The mechanisms that only forbid moves or end games, and drops.
const SHOWN: [&str; 14] = [
    "borrow_moves",
    "mimic",
    "relay",
    "regain",
    "no_en_passant_block",
    "drops",
    "no_trade",
    "compulsory_capture",
    "paralysis",
    "immobilize",
    "goal",
    "extinction",
    "bare_royal",
    "perpetual_check_loses",
];

/// Says why XBoard cannot show a game that is not one of its own.
pub fn check(variant: &Variant) -> Result<()> {
    let (spec, board) = (variant.spec(), &variant.spec().board);
    ensure!(!matches!(board.shape, Shape::Hexagon | Shape::Ring), "its board is not a rectangle");
    ensure!(
        board.files + 4 * usize::from(spec.hands) <= LARGEST && board.ranks <= LARGEST,
        "its board is too large"
    );
    let is_on =
        |key: &&str| variant.definition.rules().get(key).is_some_and(|value| !value.is_off());
    if let Some(key) = mechanisms::keys().filter(is_on).find(|key| !SHOWN.contains(key)) {
        bail!("it has the rule `{key}`");
    }
    ensure!(
        flag(variant, "immobilize", "suicide") != Some(true),
        "its pieces can remove themselves"
    );
    let drops = variant.definition.rules().get("drops");
    let has = |key| drops.and_then(|drops| drops.get(key)).is_some_and(|value| !value.is_off());
    ensure!(!spec.has_partners(), "it has two boards");
    ensure!(!spec.has_prisons(), "it has prisons");
    ensure!(!has("held_as") && !has("either_face"), "its pieces change in hand");
    ensure!(!spec.start.men.iter().any(|piece| piece.is_neutral()), "it has neutral pieces");
    ensure!(
        spec.castling.as_ref().is_none_or(|castling| shows_castling(spec, castling)),
        "its castling is of an unknown kind"
    );
    Ok(())
}

/// A mechanism's setting, if the definition gives it.
pub fn flag(variant: &Variant, mechanism: &str, key: &str) -> Option<bool> {
    variant.definition.rules().get(mechanism)?.get(key).map(Value::bool)?.ok()
}

/// The partner must end on the king's inner side and, after a shuffle, the king on its usual file.
fn shows_castling(spec: &Spec, castling: &Castling) -> bool {
    let file = |cell| spec.board.file(cell);
    Side::BOTH.into_iter().all(|side| {
        let pairs = castling.partners[side].map(|partner| castling.kings[side].zip(partner));
        let mut ways = pairs
            .into_iter()
            .flatten()
            .flat_map(|(king, partner)| castling.ways(spec, side, king, partner));
        ways.all(|(king, partner)| {
            let is_usual = file(king) == 2 || file(king) + 2 == spec.board.files;
            file(king).abs_diff(file(partner)) == 1 && (is_usual || !castling.from_any_file())
        })
    })
}
