//! From a ChessV file to a definition that depends on no other.

use heterodox_rules::definition::{Data, Entry, Fault, Value, excerpt};
use heterodox_rules::{Side, Spec, fen};

use super::array::Array;
use super::base::Base;
use super::games::Internal;
use super::moves::Moves;
use super::roster::Roster;
use super::syntax::{File, Word};
use super::{castling, pawns, plain};
use crate::definition::{About, Library, OptionValues, Source, tree};

/// The rules that rearrange a start position.
const SHUFFLES: [&str; 2] = ["shuffle", "stagger"];

/// What a file holds besides its rules.
pub struct Extras {
    pub moves: Moves,
    pub players: [Option<String>; 2],
    /// White's score.
    pub result: Option<f32>,
    pub warnings: Vec<Fault>,
    /// The id of the built-in game that the file leaves as it is, letters and all.
    pub unchanged: Option<String>,
}

/// The description alone, for a list of games. A saved game goes by its file's name there.
pub fn about(source: &Source) -> Result<About, Fault> {
    let mut file = File::parse(source.text(), 0)?;
    let about = About { name: source.id.clone(), ..About::default() };
    Ok(describe(&mut file, source, &about))
}

/// Reads the source that has number `index` among those of its definition.
pub fn translate(
    source: &Source,
    index: usize,
    library: &dyn Library,
) -> Result<(About, Value, Extras), Fault> {
    let mut file = File::parse(source.text(), index)?;
    let base = Base::load(&mut file, library)?;
    let spec = base.definition.game.spec();
    let about = describe(&mut file, source, &base.definition.about);
    let players = [["player1", "Player(White)"], ["player2", "Player(Black)"]]
        .map(|names| file.take(&names).map(|name| name.line()));
    let result = file.take(&["Result"]).and_then(|result| score(&result.text));
    let ranks = add_second_form(&mut file, &base)?.unwrap_or(spec.board.ranks);
    let is_bare = file.title.is_none()
        && file.calls.is_empty()
        && file.variables.is_empty()
        && base.chosen.is_empty();

    let mut roster = Roster::new(&base, &mut file, library)?;
    let word = file.take(&["array"]);
    let array = set_start(&mut file, &mut roster, spec, word.as_ref(), ranks)?;
    pawns::apply(&mut file, &mut roster, spec, word.is_some())?;
    pawns::drop_empty_promotion(&mut roster, &array);
    set_endings(&mut file, &mut roster.rules)?;
    if word.is_none() && file.moves.is_empty() {
        keep_shuffles(&base, &mut roster.rules);
    }
    let unknown = file.variables.iter().map(|variable| {
        let name = excerpt(&variable.name.text);
        variable.name.fault(format!("unknown variable `{name}` for this game, which is ignored"))
    });
    file.warnings.extend(unknown);
    file.warnings.sort_by_key(|warning| warning.origin.start);

    let letters = Side::BOTH.map(|side| {
        let symbol = |(letter, index): (&str, usize)| {
            (letter.to_owned(), roster.men[index].symbols[0].clone())
        };
        roster.alphabet(side).into_iter().map(symbol).collect()
    });
    let keeps_letters = roster.men.iter().all(|man| man.key == man.symbols[0]);
    let extras = Extras {
        moves: Moves { words: file.moves, letters, is_second: file.is_second },
        players,
        result,
        warnings: file.warnings,
        unchanged: (is_bare && keeps_letters).then(|| base.definition.about.id.clone()),
    };
    Ok((about, roster.finish(), extras))
}

/// A file that names no new game describes it as `base` does.
fn describe(file: &mut File, source: &Source, base: &About) -> About {
    let mut take = |names: &[&str]| file.take(names).map(|word| word.line());
    let (inventor, year) = (take(&["inventor", "InventedBy"]), take(&["invented"]));
    let inherited = if file.title.is_none() { base.clone() } else { About::default() };
    let summary = || format!("A ChessV file, based on {}.", excerpt(&file.base.line()));
    About {
        id: source.id.clone(),
        name: file.title.as_ref().map_or(inherited.name, Word::line),
        inventor: inventor.or(inherited.inventor),
        year: year.or(inherited.year),
        summary: inherited.summary.or_else(|| Some(summary())),
        provisional: base.provisional.clone(),
        ..About::default()
    }
}

fn score(result: &str) -> Option<f32> {
    let scores = [("1-0", 1.0), ("0-1", 0.0), ("1/2-1/2", 0.5)];
    scores.into_iter().find(|(text, _)| result.starts_with(text)).map(|(_, score)| score)
}

/// Adds what ChessV 2 plays differently, unless the file overrules it. Returns that game's ranks.
fn add_second_form(file: &mut File, base: &Base) -> Result<Option<usize>, Fault> {
    let form = base.internal.and_then(Internal::second_form).filter(|_| file.is_second);
    let Some(statements) = form else { return Ok(None) };
    let (mut implied, origin) = (File::parse(&format!("-\n{statements}"), 0)?, file.base.origin);
    for call in &mut implied.calls {
        call.arguments.iter_mut().chain([&mut call.name]).for_each(|word| word.origin = origin);
    }
    file.calls.append(&mut implied.calls);
    let mut ranks = None;
    for mut variable in implied.variables {
        let names = match &*plain(&variable.name.text) {
            "array" => {
                ranks = Some(variable.value.text.split('/').count());
                ["array"; 2]
            }
            "castlingtype" => ["castling-type", "castling"],
            _ => ["pawn-promotion-type", "PromotionRule"],
        };
        (variable.name.origin, variable.value.origin) = (origin, origin);
        variable.value = file.take(&names).unwrap_or(variable.value);
        file.variables.push(variable);
    }
    Ok(ranks)
}

fn set_start(
    file: &mut File,
    roster: &mut Roster,
    base: &Spec,
    word: Option<&Word>,
    ranks: usize,
) -> Result<Array, Fault> {
    let origin = word.map_or(file.base.origin, |word| word.origin);
    let inherited = roster.rules.get("start").map_or(Ok(""), Value::text)?.to_owned();
    tree::remove(&mut roster.rules, "substitutes");
    let array = if let Some(word) = word {
        for key in SHUFFLES {
            tree::remove(&mut roster.rules, key);
        }
        Array::read(word, roster, base.board.files, ranks)?
    } else {
        // The compiled position has been shuffled already, and would be again.
        let is_shuffled = SHUFFLES.iter().any(|key| roster.rules.get(key).is_some());
        let unshuffled = fen::read(base, &inherited).ok().filter(|_| is_shuffled);
        Array::of(unshuffled.as_ref().unwrap_or(&base.start), base)
    };
    for man in array.men().map(|(_, index)| &roster.men[index]) {
        if let Some(origin) = man.removed_at {
            let message = format!("the {} is removed, but the game starts with it", man.name());
            return Err(Fault::new(origin, message).help("give an `$array` without it"));
        }
    }
    let rights = castling::apply(file, roster, base, &array, word.map(|word| word.origin))?;
    let state =
        inherited.find([' ', '[']).filter(|_| word.is_none()).map_or("", |at| &inherited[at..]);
    let state = rights.map_or(state.to_owned(), |rights| format!(" w {rights}"));
    let start = array.to_fen(roster, base) + &state;
    tree::set(&mut roster.rules, "start", tree::text(start), origin);
    Ok(array)
}

fn set_endings(file: &mut File, rules: &mut Value) -> Result<(), Fault> {
    if let Some(word) = file.take(&["bare-king"]) {
        if !word.flag()? {
            tree::remove(rules, "bare_royal");
        } else if rules.get("bare_royal").is_none_or(Value::is_off) {
            tree::set(rules, "bare_royal", Data::Bool(true), word.origin);
        }
    }
    if let Some(word) = file.take(&["StalemateResult"]) {
        let score = word.choice(&["draw", "loss", "win"].map(|score| (score, score)))?;
        tree::set(rules, "endings.stalemate", tree::text(score), word.origin);
    }
    Ok(())
}

/// A game that is based on a shuffled one is shuffled too, unless the file picks the array.
fn keep_shuffles(base: &Base, rules: &mut Value) {
    let (origin, Some(tables)) = (rules.origin, base.definition.option_tables()) else { return };
    for option in &base.definition.options {
        let is_shuffle = option.random && matches!(option.values, OptionValues::Numbers { .. });
        if let Some(table) =
            tables.get(&option.name).filter(|_| is_shuffle && !base.chosen.contains(&option.name))
        {
            let entry =
                Entry { key: option.name.clone(), origin, value: tree::moved(table, origin) };
            tree::entries(tree::at(rules, "options", origin)).push(entry);
        }
    }
}
