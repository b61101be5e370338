//! The four functions that a file can call.

use heterodox_rules::definition::{Data, Fault};

use super::plain;
use super::roster::{Man, Roster};
use super::syntax::{Call, File, Word};
use super::types::{TYPES, Type};
use crate::definition::{Library, tree};

/// With their arguments, in the order in which they apply wherever they stand in the file.
const FUNCTIONS: [(&str, &str); 4] = [
    ("remove-piece-type", "internal name"),
    ("add-piece-type", "internal name"),
    ("change-piece-name", "internal name, new name, new notation"),
    ("change-piece-value", "internal name, base value, adjustment per capture, threshold"),
];

pub fn apply(file: &mut File, roster: &mut Roster, library: &dyn Library) -> Result<(), Fault> {
    let mut calls = Vec::new();
    for call in std::mem::take(&mut file.calls) {
        calls.push((function(&call)?, call));
    }
    calls.sort_by_key(|&(function, _)| function);
    for (function, Call { arguments, .. }) in calls {
        if function == 1 {
            roster.add(&arguments[0], library)?;
            continue;
        }
        let meant = roster.find_all(&arguments[0].text);
        if meant.is_empty() {
            let name = internal(&arguments[0])?.name;
            let message = format!("this game has no {name}, so the call does nothing");
            file.warnings.push(arguments[0].fault(message));
        }
        let shared = meant.get(1).map(|_| roster.men[meant[0]].symbols[0].clone());
        for index in meant {
            let man = &mut roster.men[index];
            match function {
                0 => man.removed_at = Some(arguments[0].origin),
                2 => rename(man, &arguments[1], &arguments[2], shared.as_deref())?,
                _ => revalue(man, &arguments[1..])?,
            }
        }
    }
    Ok(())
}

/// The call's place in [`FUNCTIONS`].
fn function(call: &Call) -> Result<usize, Fault> {
    let Call { name, arguments } = call;
    let names = FUNCTIONS.map(|(name, _)| name);
    let index = names.iter().position(|known| plain(known) == plain(&name.text));
    let index = index.ok_or_else(|| Fault::unknown(name.origin, "function", &name.text, names))?;
    let (known, wanted) = FUNCTIONS[index];
    if arguments.len() == wanted.split(',').count() {
        return Ok(index);
    }
    Err(name.fault(format!("wrong number of arguments: the call is {known}({wanted})")))
}

pub fn internal(name: &Word) -> Result<&'static Type, Fault> {
    Type::named(&name.text).ok_or_else(|| {
        Fault::unknown(name.origin, "piece", &name.text, TYPES.iter().map(|known| known.name))
    })
}

/// Of men that stand for one piece, each side's has the `shared` letter, and only that changes.
fn rename(man: &mut Man, name: &Word, notation: &Word, shared: Option<&str>) -> Result<(), Fault> {
    let letters = notation.text.strip_prefix('_').unwrap_or(&notation.text);
    man.is_underscored = letters.len() < notation.text.len();
    let is_fit = letters.len() == 2 || (letters.len() == 1 && !man.is_underscored);
    if !is_fit || !letters.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Err(notation.fault("a notation is one or two letters, or `_` and two letters"));
    }
    if name.line().is_empty() {
        return Err(name.fault("the new name is empty"));
    }
    for symbol in
        man.symbols.iter_mut().filter(|symbol| shared.is_none_or(|shared| *symbol == shared))
    {
        *symbol = letters.to_ascii_uppercase();
    }
    (man.origin, man.is_renamed) = (notation.origin, true);
    tree::set(&mut man.table, "name", tree::text(name.line()), name.origin);
    Ok(())
}

/// ChessV counts in thousandths of a pawn, and a definition in hundredths.
fn revalue(man: &mut Man, numbers: &[Word]) -> Result<(), Fault> {
    let (value, step) = (numbers[0].number(0, 50_000)?, numbers[1].number(-1000, 1000)?);
    let (after, origin) = (numbers[2].number(0, 1000)?, numbers[0].origin);
    tree::set(&mut man.table, "value", Data::Integer((value + 5) / 10), origin);
    tree::remove(&mut man.table, "value_change");
    if step != 0 {
        let step = Data::Float(step as f64 / 10.0);
        tree::set(&mut man.table, "value_change.per_capture", step, origin);
        tree::set(&mut man.table, "value_change.after", Data::Integer(after), origin);
    }
    Ok(())
}
