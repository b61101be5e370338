//! The inventor's editor: a definition that is checked as it is typed, and then saved.

use std::path::Path;

use axum::Json;
use axum::extract::{Query, State};
use heterodox_formats::definition::{About, Choices, Definition, FORMAT, Source};
use heterodox_formats::{Diagnostic, Place, Severity};
use heterodox_pictures::Look;
use heterodox_rules::fen;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Shared, answer};
use crate::failure::{Failure, Result, ensure};
use crate::store::{slug, write};
use crate::{App, view};

const LABEL: &str = "draft.toml";

#[derive(Deserialize)]
pub struct Draft {
    text: String,
    /// The user's game that this draft may replace.
    replaces: Option<String>,
}

#[derive(Deserialize)]
pub struct Origin {
    game: String,
    kind: Template,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Template {
    /// A new game that extends it.
    Heir,
    /// A new game with all its rules written out.
    Full,
    /// Its own file.
    Own,
}

pub fn load(
    app: &App,
    text: &str,
    choices: &Choices,
) -> std::result::Result<Definition, Diagnostic> {
    if text.len() > Source::LIMIT {
        let limit = Source::LIMIT / 1024;
        return Err(Diagnostic::error(format!("a definition holds at most {limit} KB")));
    }
    let mut definition = app.catalog.load_text(LABEL, text, choices)?;
    definition.about.id = slug(&definition.about.name);
    Look::of(&definition)?;
    Ok(definition)
}

pub async fn template(State(app): Shared, Query(origin): Query<Origin>) -> Result<Json<Value>> {
    answer(move || {
        let renamed = || -> Result<Definition> {
            let mut definition = app.catalog.load(&origin.game, &Choices::default())?;
            let about = &mut definition.about;
            about.name = format!("My {}", about.name);
            (about.inventor, about.year, about.summary) = (None, None, None);
            Ok(definition)
        };
        let text = match origin.kind {
            Template::Own => match app.catalog.find(&origin.game)? {
                source if !source.is_toml() => renamed()?.to_toml(),
                source => source.text().to_owned(),
            },
            // A combination has no one parent to extend.
            Template::Heir if !origin.game.contains('+') => heir(&renamed()?),
            _ => renamed()?.to_toml(),
        };
        Ok(json!({ "text": text }))
    })
    .await
}

fn heir(parent: &Definition) -> String {
    let (about, game) = (&parent.about, &parent.game);
    let (name, id) = (json!(about.name), json!(about.id));
    let fen = fen::write(game.spec(), game.start());
    let array = json!(fen.split(' ').next());
    // Such an array is not the one that the parent states.
    let is_derived = game.spec().shuffled || parent.rules().get("substitutes").is_some();
    let start = if is_derived { String::new() } else { format!("start = {array}\n") };
    format!(
        "format = {FORMAT}\nname = {name}\nextends = {id}\n{start}\n\
         # State only what differs. For a new piece, remove the # below\n\
         # and put its letter in the array.\n\
         # [pieces.Z]\n# name = \"Wizard\"\n# moves = \"FC\"\n"
    )
}

pub async fn check(State(app): Shared, Json(draft): Json<Draft>) -> Result<Json<Value>> {
    answer(move || {
        let (variant, notes) = match load(&app, &draft.text, &Choices::default()) {
            Ok(definition) => (Some(view::variant(&definition)?), definition.warnings()),
            Err(error) => (None, vec![error]),
        };
        Ok(json!({ "variant": variant, "notes": notes.iter().map(note).collect::<Vec<_>>() }))
    })
    .await
}

fn note(diagnostic: &Diagnostic) -> Value {
    // JavaScript counts UTF-16 units.
    let place = |place: &Place| {
        let units = |end: usize| place.text[..end].encode_utf16().count();
        json!({ "line": place.line, "start": units(place.span.start), "end": units(place.span.end) })
    };
    json!({
        "isError": diagnostic.severity == Severity::Error,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "place": diagnostic.places.iter().find(|place| place.file == LABEL).map(place),
    })
}

/// Saves a draft in the games folder, under its name. To take a name that is in use, the page
/// must ask again with `replaces`.
pub async fn save(State(app): Shared, Json(draft): Json<Draft>) -> Result<Json<Value>> {
    answer(move || {
        let about = load(&app, &draft.text, &Choices::default())?.about;
        ensure(Some(&*about.name) != LABEL.strip_suffix(".toml"), "give the game a `name` first")?;
        let holder = app.catalog.find(&about.name).or_else(|_| app.catalog.find(&about.id));
        let id = holder.as_ref().map_or(about.id, |source| source.id.clone());
        let path = app.games_folder().join(format!("{id}.toml"));
        ensure_replaceable(&path, holder.as_ref().ok())?;
        if holder.is_ok() && draft.replaces.as_ref() != Some(&id) {
            return Ok(json!({ "id": id, "saved": false }));
        }
        let parent = about.extends.and_then(|parent| app.catalog.find(&parent).ok());
        let is_own_parent = parent.is_some_and(|parent| parent.id == id && !parent.built_in);
        let shadows = heterodox_catalog::Catalog::built_in().find(&id).is_ok();
        ensure(!is_own_parent || shadows, "a game cannot replace the one that it extends")?;
        write(&path, &draft.text)?;
        Ok(json!({ "id": id, "saved": true, "path": path.display().to_string() }))
    })
    .await
}

/// `holder` is the game that has the draft's name now.
fn ensure_replaceable(path: &Path, holder: Option<&Source>) -> Result<()> {
    let taken = |cause| Failure::refusal(format!("that name is taken: {cause}"));
    // A second file of that name might be hidden by the first.
    let is_elsewhere = |holder: &&Source| !holder.built_in && !holder.is_toml();
    if let Some(Source { label, .. }) = holder.filter(is_elsewhere) {
        return Err(taken(format!("{label} has such a game, and cannot be rewritten here")));
    }
    // What this program cannot read, a later one may have written.
    if path.exists() {
        let about = Source::read(path).and_then(|source| About::of(&source));
        about.map_err(|error| taken(error.to_string()))?;
    }
    Ok(())
}
