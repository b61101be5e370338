//! The lists of keywords in `docs/popeye.md`.

use std::fmt::Write;
use std::{env, fs};

use heterodox_popeye::{Keywords, Row, Takes};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/popeye.md");
const START: &str = "manual -->\n";
const END: &str = "<!-- End of the generated part. -->";

fn table(
    title: &str,
    extra: &[&str],
    rows: impl Iterator<Item = ([&'static str; 3], Vec<String>)>,
) -> String {
    let columns = [&["English", "German", "French"], extra].concat();
    let mut text =
        format!("\n## {title}\n\n| {} |\n|{}\n", columns.join(" | "), "---|".repeat(columns.len()));
    for (names, more) in rows {
        let capital = |name: &str| name[..1].to_uppercase() + &name[1..];
        let cells: Vec<String> = names.into_iter().map(capital).chain(more).collect();
        writeln!(text, "| {} |", cells.join(" | ")).unwrap();
    }
    text
}

fn supported(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter().filter(|row| row.is_supported())
}

fn generated() -> String {
    let keywords = Keywords::built_in();
    let modifiers = |row: &Row| {
        let family = supported(&keywords.modifiers)
            .filter(|modifier| row.get("modifiers") == Some(modifier.family));
        family.map(Row::english).collect::<Vec<_>>().join(", ")
    };
    let condition = |row: &Row| {
        let note = match (row.get("short_for"), row.takes()) {
            (Some(long), _) => format!("Short for `{long}`"),
            (_, Takes::Squares) => "Takes squares".to_owned(),
            (_, Takes::Pieces) => "Takes pieces".to_owned(),
            _ => modifiers(row),
        };
        (row.names, vec![note, row.get("game").map_or(String::new(), |game| format!("`{game}`"))])
    };
    let mut all_modifiers: Vec<_> = supported(&keywords.modifiers).map(|row| row.names).collect();
    all_modifiers.sort_unstable();
    all_modifiers.dedup();
    let bare = |names| (names, Vec::new());
    let grammar =
        Keywords::grammar().map(|(title, words)| table(title, &[], words.into_iter().map(bare)));
    let piece = |row: &Row| (row.names, vec![row.get("name").unwrap().to_owned()]);
    let mut text = grammar.concat()
        + &table(
            "Conditions",
            &["Modifiers", "Game"],
            supported(&keywords.conditions).map(condition),
        )
        + &table("Modifiers", &[], all_modifiers.into_iter().map(bare))
        + &table("Attributes", &[], supported(&keywords.attributes).map(|row| bare(row.names)))
        + &table("Pieces", &["Piece"], supported(&keywords.pieces).map(piece))
        + "\nA hunter such as `R/B` moves forwards as the first piece and backwards as the second. [Fairy pieces](fairy-pieces.md)\n\
           has each piece's moves.\n\n## Mixtures that are refused\n\n| Keyword | Is refused with |\n|---|---|\n";
    for row in
        [&keywords.conditions, &keywords.modifiers, &keywords.attributes].into_iter().flatten()
    {
        if row.get("refuses").is_some() {
            let others: Vec<&str> = row.words("refuses").collect();
            let family = if row.family.is_empty() {
                String::new()
            } else {
                format!(" (after {})", row.family)
            };
            writeln!(text, "| {}{family} | {} |", row.english(), others.join(", ")).unwrap();
        }
    }
    text + "\n"
}

#[test]
fn the_manual_lists_the_supported_keywords() {
    let page = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let (start, end) = (page.find(START).unwrap() + START.len(), page.find(END).unwrap());
    let current = [&page[..start], &generated(), &page[end..]].concat();
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, current).unwrap();
    } else {
        assert!(page == current, "run `UPDATE_DOCS=1 cargo test -p heterodox-popeye manual`");
    }
}

#[test]
fn a_refused_mixture_names_keywords_that_exist() {
    let keywords = Keywords::built_in();
    let rows = || {
        [&keywords.conditions, &keywords.modifiers, &keywords.attributes, &keywords.pieces]
            .into_iter()
            .flatten()
    };
    for name in rows().flat_map(|row| row.words("refuses")) {
        assert!(name == "Neutral" || rows().any(|row| row.english() == name), "{name}");
    }
}
