//! The generic hunter `X/Y`, made from the moves of two other pieces.

use heterodox_rules::betza;
use heterodox_rules::board::Shape;

use crate::Row;

/// The moves of a piece that has no other rule, which alone can be half of a hunter.
pub(crate) fn plain_moves(row: &Row) -> Option<&'static str> {
    let mut keys = row.get("piece")?.lines().filter_map(|line| line.split_once(" = "));
    let (_, moves) = keys.next().filter(|&(key, _)| key == "moves")?;
    let is_plain = keys.all(|(key, _)| ["glyph", "royal"].contains(&key));
    (is_plain && row.get("rules").or(row.get("game")).is_none()).then(|| moves.trim_matches('"'))
}

/// The body of the hunter's table in a definition.
pub(crate) fn declaration(forward: &Row, back: &Row) -> String {
    let half = |(heading, row): (&'static str, &Row)| {
        let terms = betza::parse(plain_moves(row).unwrap_or_default(), Shape::Rectangle);
        let inside = |term: betza::Term| term.text.trim_matches(['[', ']']).to_owned();
        terms.into_iter().flatten().map(inside).map(move |term| format!("{heading}[{term}]"))
    };
    let terms: Vec<String> = [("f", forward), ("b", back)].into_iter().flat_map(half).collect();
    let label = format!("{}-{}", forward.english(), back.english());
    format!("moves = \"{}\"\nglyph = \"hawk:upright:{label}\"", terms.join(" "))
}
