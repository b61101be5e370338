//! Defines a random game, then plays it.

use std::fmt::Write;
use std::sync::LazyLock;

use fastrand::Rng;
use heterodox_formats::definition::Choices;
use heterodox_rules::mechanisms;

use crate::dice::Dice;
use crate::exercise::{self, accepted, catalog};

const ATOMS: [&str; 20] = [
    "W", "F", "D", "N", "A", "C", "Z", "H", "G", "K", "R", "B", "Q", "NN", "DD", "AA", "R2", "B3",
    "U", "KaK",
];
const MODIFIERS: [&str; 24] = [
    "", "", "", "", "m", "c", "f", "b", "s", "v", "fh", "l", "n", "p", "g", "mp", "cp", "i", "z",
    "q", "fm", "fc", "ca", "e",
];
const SHAPES: [&str; 6] = ["rectangle", "rectangle", "rectangle", "cylinder", "torus", "ring"];
const CORE_RULES: [&str; 6] = [
    "check = false",
    "en_passant = false",
    "royals = 'last'",
    "royals = 'optional'",
    "endings.stalemate = 'loss'",
    "pieces.N.royal = true",
];

/// What the built-in games are made of.
#[derive(Default)]
struct Parts {
    games: Vec<String>,
    ingredients: Vec<String>,
    /// The settings of one mechanism each, as a line or as a table.
    rules: Vec<String>,
}

static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    let mut parts = Parts::default();
    let is_rule = |text: &&str| {
        let key = text.split([' ', '.', ']']).next();
        mechanisms::keys().any(|known| Some(known) == key)
    };
    for listing in catalog().list().0 {
        let mut tables = listing.source.text().split("\n[");
        let lines = tables.next().unwrap_or_default().lines();
        parts.rules.extend(lines.filter(is_rule).map(String::from));
        parts.rules.extend(tables.filter(is_rule).map(|table| format!("[{table}")));
        parts.ingredients.extend(listing.about.ingredient.then(|| listing.about.id.clone()));
        parts.games.push(listing.about.id);
    }
    parts.rules.extend(CORE_RULES.map(String::from));
    parts.rules.sort();
    parts.rules.dedup();
    parts
});

pub fn game(data: &[u8]) {
    let dice = &mut Dice(data);
    let (mut rng, searches) = (Rng::with_seed(dice.below(1 << 16) as u64), dice.one_in(4));
    let text = definition(dice);
    // Shown only where a failure is looked into.
    println!("{text}");
    if let Some(definition) = accepted(catalog().load_text("invented", &text, &Choices::default()))
    {
        let game = exercise::definition(&definition, 60, &mut rng);
        if searches {
            exercise::search(&game);
        }
    }
}

fn definition(dice: &mut Dice) -> String {
    let is_new = dice.one_in(2);
    let mut parents = if is_new { "chess".to_owned() } else { dice.pick(&PARTS.games).clone() };
    for _ in 0..dice.below(3) {
        _ = write!(parents, "+{}", dice.pick(&PARTS.ingredients));
    }
    let mut text = format!("extends = '{parents}'\n");
    let mut rules: Vec<_> = (0..dice.below(3)).map(|_| dice.pick(&PARTS.rules).as_str()).collect();
    rules.sort_by_key(|rule| rule.starts_with('['));
    if is_new {
        for symbol in ['K', 'Q', 'R', 'B', 'N', 'P'] {
            if dice.one_in(3) {
                _ = writeln!(text, "pieces.{symbol}.moves = '{}'", betza(dice));
            }
        }
        let shape = dice.pick(&SHAPES);
        _ = writeln!(text, "castling = false\nboard = '{shape}'\nstart = '{}'", array(dice));
    }
    text + &rules.join("\n")
}

fn betza(dice: &mut Dice) -> String {
    let terms = 1 + dice.below(3);
    (0..terms).flat_map(|_| [*dice.pick(&MODIFIERS), *dice.pick(&ATOMS), " "]).collect()
}

/// Two like armies, or whatever of them fits.
fn array(dice: &mut Dice) -> String {
    let (files, ranks) = (1 + dice.below(12), 2 + dice.below(11));
    let king = dice.below(files);
    let mut man =
        |file| if file == king { 'K' } else { *dice.pick(&['Q', 'R', 'B', 'N', 'N', '*']) };
    let army = [(0..files).map(&mut man).collect(), "P".repeat(files)];
    let rank = |rank: usize| match (army.get(rank), army.get(ranks - 1 - rank)) {
        (Some(black), _) if 2 * rank + 1 < ranks => black.to_lowercase(),
        (_, Some(white)) if 2 * rank >= ranks => white.clone(),
        _ => files.to_string(),
    };
    (0..ranks).map(rank).collect::<Vec<_>>().join("/")
}
