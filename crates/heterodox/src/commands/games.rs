//! `heterodox games`

use std::io::IsTerminal;

use heterodox_catalog::{Catalog, Listing};
use heterodox_rules::definition::excerpt;
use serde_json::{Value, json};

use crate::terminal::{self, BOLD, note, say, say_json};

const EXAMPLES: &str = "\
Examples:
  heterodox games
  heterodox games shogi
  heterodox games hexagon --json

Your own games are the .toml files in the `games` folder of HETERODOX_HOME, or of the
platform's data folder.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// List only the games whose names, inventor, year, summary or tags have all these words
    words: Vec<String>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut listings, errors) = Catalog::of_user().list();
    errors.iter().for_each(terminal::report);
    let wanted = args.words.join(" ").to_lowercase();
    listings.retain(|listing| {
        let text = searchable(listing);
        wanted.split_whitespace().all(|word| text.contains(word))
    });
    if args.json {
        return Ok(say_json(&listings.iter().map(to_json).collect())?);
    }
    if listings.is_empty() {
        note(format_args!("no game matches `{}`", excerpt(&wanted)));
    }
    let id = |listing: &Listing| excerpt(&listing.about.id);
    let indent = listings.iter().map(|listing| id(listing).chars().count() + 2).max().unwrap_or(0);
    for listing in &listings {
        let (about, own) = (&listing.about, if listing.source.built_in { "" } else { " (yours)" });
        let summary = about.summary.iter().map(|summary| format!(": {summary}"));
        let mut text = format!("{}{own}{}", about.name, summary.collect::<String>());
        // In a pipe each game stays on one line, for `grep` and `cut`.
        if std::io::stdout().is_terminal() {
            let lines = terminal::wrap(&text, terminal::width().saturating_sub(indent).max(20));
            text = lines.join(&format!("\n{:indent$}", ""));
        }
        say(format_args!("{BOLD}{:indent$}{BOLD:#}{text}", id(listing)))?;
    }
    Ok(())
}

fn searchable(listing: &Listing) -> String {
    let about = &listing.about;
    let facts =
        [&about.inventor, &about.year, &about.summary].into_iter().flatten().chain(&about.tags);
    about.names().chain(facts.map(String::as_str)).collect::<Vec<_>>().join(" ").to_lowercase()
}

fn to_json(Listing { about, source }: &Listing) -> Value {
    json!({
        "id": about.id,
        "name": about.name,
        "aliases": about.aliases,
        "inventor": about.inventor,
        "year": about.year,
        "summary": about.summary,
        "tags": about.tags,
        "ingredient": about.ingredient,
        "file": source.path.as_ref().map(|path| path.to_string_lossy()),
    })
}
