//! The liberties that GUIs take with FEN.

use heterodox_rules::{Spec, fen};

/// Takes the castling rights that do not fit the position out of a FEN's fields, and returns them.
pub fn drop_unfit_rights(spec: &Spec, fields: &mut [String]) -> String {
    let [board, side, rights, ..] = fields else { return String::new() };
    let fits = |rights: &str| fen::read(spec, &format!("{board} {side} {rights}")).is_ok();
    let are_rights = rights.len() <= 2 * spec.board.files + 4
        && rights.chars().all(|right| right.is_ascii_alphabetic());
    if !are_rights || fits(rights) || !fits("-") {
        return String::new();
    }
    let (kept, dropped): (String, String) =
        rights.chars().partition(|right| fits(&right.to_string()));
    *rights = if kept.is_empty() { "-".to_owned() } else { kept };
    dropped
}
