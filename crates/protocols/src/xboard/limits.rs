//! What XBoard 4.9 cannot show. It moves the pieces on its board itself, and knows few side effects.
//!
//! Most of it is told from a definition's text, so that games can be listed without compiling them.

use anyhow::{Result, bail, ensure};
use heterodox_rules::definition::{Value, same_word};
use heterodox_rules::spec::Castling;
use heterodox_rules::{Side, Spec, fen};

use super::setup;

/// The files and ranks of XBoard's window. Hands take four of the files.
pub const LARGEST: usize = 16;

/// The mechanisms whose effects no move of XBoard's has.
const UNSHOWN: [(&str, &[&str]); 7] = [
    ("pieces reappear or are left behind", &["rebirth", "ghosts", "trail"]),
    ("walls appear", &["walls", "leave_holes", "petrify"]),
    ("pieces change sides", &["change_side", "converting_check", "flipping"]),
    ("pieces trade places", &["switching", "like_swap", "enemy_swap"]),
    ("a move shifts other pieces", &["magnetism", "relocation", "pawn_push", "captor_rebirth"]),
    ("pieces go that were not captured", &["kamikaze", "forfeit", "all_mate", "withdrawal"]),
    ("a piece changes without moving", &["royal_heir", "morph"]),
];

fn setting<'v>(table: &'v Value, key: &str) -> Option<&'v Value> {
    table.get(key).filter(|value| !value.is_off())
}

fn is_word(value: Option<&Value>, words: &[&str]) -> bool {
    let text = value.and_then(|value| value.text().ok());
    text.is_some_and(|text| words.iter().any(|word| same_word(word, text)))
}

/// Says why the protocol cannot even state a game's positions or moves.
pub fn check_board(rules: &Value) -> Result<()> {
    let shape = rules.get("board").map(|board| board.get("shape").unwrap_or(board));
    ensure!(!is_word(shape, &["hexagon", "ring"]), "its board is not a rectangle");
    let start = rules.get("start").and_then(|start| start.text().ok()).unwrap_or_default();
    let (widths, drops) = (fen::rank_widths(start).unwrap_or_default(), setting(rules, "drops"));
    let files = widths.first().unwrap_or(&0)
        + 4 * usize::from(drops.or(setting(rules, "gating")).is_some());
    ensure!(files.max(widths.len()) <= LARGEST, "its board is too large");
    let kinds = rules.get("pieces").and_then(|pieces| pieces.entries().ok()).unwrap_or_default();
    let lettered = kinds.iter().filter(|kind| !kind.value.is_off() && !kind.key.starts_with('+'));
    ensure!(lettered.count() <= 26, "it has more kinds of piece than there are letters");
    ensure!(setting(rules, "two_boards").is_none(), "it has two boards");
    ensure!(setting(rules, "offers").is_none(), "its moves can be turned down");
    ensure!(!is_word(drops.and_then(|it| it.get("captured")), &["prison"]), "it has prisons");
    let has_neutrals = start.split(' ').next().is_some_and(|board| board.contains('='))
        || ["half_neutral", "imitators"].iter().any(|key| setting(rules, key).is_some());
    ensure!(!has_neutrals, "it has pieces of neither side");
    Ok(())
}

/// Says which of a game's moves would leave XBoard's board wrong.
pub fn check_moves(rules: &Value) -> Result<()> {
    for (effect, keys) in UNSHOWN {
        if let Some(key) = keys.iter().find(|key| setting(rules, key).is_some()) {
            bail!("by the rule `{key}`, {effect}");
        }
    }
    let has = |table, key| setting(rules, table).and_then(|it| setting(it, key)).is_some();
    ensure!(!has("immobilize", "suicide"), "its pieces can remove themselves");
    ensure!(!has("drops", "held_as") && !has("drops", "either_face"), "its pieces change in hand");
    let keeps_captives =
        setting(rules, "drops").is_some_and(|drops| !is_word(drops.get("captured"), &["lost"]));
    ensure!(!keeps_captives || setting(rules, "gating").is_none(), "captured pieces can be gated");
    let castling = rules.get("castling").map(|it| it.get("style").unwrap_or(it));
    ensure!(!is_word(castling, &["free"]), "its castling is free");
    ensure!(!has("drops", "endless"), "its pieces come from no hand");
    ensure!(!has("change_type", "quiet"), "castling changes a piece's type");
    ensure!(!has("change_type", "promote_to_chameleon"), "a promotion has a second choice");
    if let Some(ways) = setting(rules, "indirect_capture").and_then(|it| it.entries().ok()) {
        let takes_one = ["withdraw", "advance"].iter().any(|way| has("indirect_capture", way));
        ensure!(ways.len() == 1 && takes_one, "a move can capture on several cells");
    }
    if let Some(explosion) = setting(rules, "explosion") {
        let is_usual =
            is_word(explosion.get("immune"), &["pawns", "P"]) && !has("explosion", "survive");
        ensure!(is_usual && setting(rules, "drops").is_none(), "its explosions are not Atomic's");
    }
    Ok(())
}

/// The same for what only the compiled rules tell.
pub fn check_spec(spec: &Spec) -> Result<()> {
    if let [first, second, ..] = setup::needed_parents(spec)[..] {
        bail!("it needs XBoard's rules for both `{first}` and `{second}`");
    }
    ensure!(
        spec.castling.as_ref().is_none_or(|castling| shows_castling(spec, castling)),
        "its castling is of an unknown kind"
    );
    Ok(())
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
