//! Any two mechanisms pass the laws together, or are refused by name.
//!
//! Each mechanism's settings are taken from the games that use it, so a new one is picked up by itself.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use heterodox_rules::mechanisms;

use crate::kit::{chess_with, definition, load};
use crate::laws::{LAWS, every_game, step};

/// Settings for mechanisms that the catalogue has only with pieces that chess lacks, or not at all.
const SAMPLES: &[&str] = &[
    "borrow_moves.pieces = 'N'",
    "budget = { limit = 12, costs = { Q = 4, R = 2, N = 1, B = 1 } }",
    "change_on_capture = { R = 'N', N = 'R' }",
    "castling_wins = 'Kq'",
    "changeling = { pieces = 'N', forms = 'N P' }",
    "connect = { pieces = 'pawns', line = 4, ranks = false, from = 'rank 3', to = 'rank 6' }",
    "enemy_swap = { pieces = 'B', sacrifice = true }",
    "extra_capture.pieces = 'N'",
    "full_board = true",
    "imitators.piece = 'I'",
    "immobilize = { by = 'N', suicide = true }",
    "impasse = { zone = 'last 4 ranks', men = 2, points = 3 }",
    "indirect_capture = { withdraw = 'Q', pinch = 'R' }",
    "late_promotion = { pieces = 'N', to = 'B', zone = 'ranks 3-8' }",
    "mating_checks.needed = 'Q R'",
    "mimic.pieces = 'N'",
    "morph.pieces = 'N B'",
    "no_trade.pieces = 'Q'",
    "orphans.pieces = 'N'",
    "promotion_limit = { Q = 1, 'B N' = 3 }",
    "progress.pieces = 'N'",
    "regain.pieces = 'Q'",
    "relocation.pieces = 'Q'",
    "royal_forms = 'officers'",
    "royal_leap.spoilt_by = 'R'",
    "shun_kin = 'R'",
];

/// What some mechanisms need of the game that they join.
const NEEDS: &[&[&str]] = &[
    &[],
    &["en_passant = false"],
    &["check = false"],
    &["check = false", "en_passant = false"],
    &["turns = { moves = 2 }"],
    &["pass = true"],
    &["drops = true"],
    &["royal_forms = 'officers'"],
    &["pieces.K.moves = 'K imamK'"],
    &["pieces.I.moves = ''"],
];

/// A mechanism's lines, after those that it needs, as they can be added to chess.
type Setting = Vec<String>;

fn key_of(line: &str) -> &str {
    line.split([' ', '.']).next().unwrap_or(line)
}

/// The lines of a resolved definition that state `key`.
fn lines_of(toml: &str, key: &str) -> String {
    let mut parts = toml.split("\n[");
    let is_own = |line: &&str| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(" = "));
    let plain = parts.next().and_then(|head| head.lines().find(is_own));
    let table = parts.find_map(|part| part.strip_prefix(key)?.strip_prefix("]\n"));
    match (plain, table) {
        (Some(line), _) => line.to_owned(),
        (_, Some(body)) => format!("{key} = {{ {} }}", body.lines().collect::<Vec<_>>().join(", ")),
        _ => format!("{key} = true"),
    }
}

fn settings() -> BTreeMap<&'static str, Vec<Setting>> {
    let games: Vec<String> = every_game().iter().map(|name| definition(name).to_toml()).collect();
    let portable = |line: &String| {
        let with_needs = |needs: &[&str]| -> Setting {
            needs.iter().map(ToString::to_string).chain([line.clone()]).collect()
        };
        let mut tries = NEEDS.iter().copied().map(with_needs);
        tries.find(|lines| load(&chess_with(&lines.join("\n")), "").is_ok())
    };
    let of = |key: &'static str| {
        let samples = SAMPLES.iter().filter(|line| key_of(line) == key);
        let used = games.iter().map(|toml| lines_of(toml, key));
        let mut lines: BTreeSet<String> = samples.map(ToString::to_string).chain(used).collect();
        lines.remove(&format!("{key} = false"));
        (key, lines.iter().filter_map(portable).collect())
    };
    mechanisms::keys().map(of).collect()
}

/// Panics unless the pair is refused by name, or keeps the laws in `positions` positions.
fn try_pair(text: &str, positions: usize, rng: &mut Rng) {
    let mut game = match load(text, "") {
        Ok(definition) => definition.game,
        Err(error) => {
            let error = error.render(false);
            return assert!(
                text.lines().skip(1).any(|line| error.contains(key_of(line))),
                "{error}"
            );
        }
    };
    for _ in 0..positions {
        for _ in 0..8 {
            step(&mut game, rng);
        }
        for law in LAWS {
            law(&game, rng);
        }
    }
}

/// `PAIRS=all` tries every pair, and `PAIRS=rebirth,walls` those with one of these keys.
#[test]
fn two_mechanisms_keep_the_laws_together_or_are_refused_by_name() {
    let settings = settings();
    let keys: Vec<&str> = settings.keys().copied().collect();
    let bare: Vec<_> = keys.iter().filter(|&key| settings[key].is_empty()).collect();
    assert!(bare.is_empty(), "add settings for {bare:?} to `SAMPLES`");
    let mut pairs: Vec<[&str; 2]> = (0..keys.len())
        .flat_map(|second| (0..second).map(move |first| [first, second]))
        .map(|pair| pair.map(|index| keys[index]))
        .collect();
    let scale: usize = std::env::var("LAWS_SCALE").map_or(1, |scale| scale.parse().unwrap());
    match std::env::var("PAIRS").as_deref() {
        Ok("all") => {}
        Ok(chosen) => pairs.retain(|pair| chosen.split(',').any(|key| pair.contains(&key))),
        Err(_) => pairs = Rng::with_seed(2026).choose_multiple(pairs, 40),
    }
    // Each pair has a seed of its own, so that it fails in the same way when tried alone.
    let fails = |&pair: &[&str; 2]| {
        let seed = pair
            .concat()
            .bytes()
            .fold(0, |seed: u64, byte| seed.wrapping_mul(31) ^ u64::from(byte));
        let mut rng = Rng::with_seed(seed);
        let chosen = pair.map(|key| rng.choice(&settings[key]).unwrap());
        // One of the pair may be what the other needs.
        let is_wanted = |need: &&String| !pair.contains(&key_of(need));
        let needs =
            chosen.iter().flat_map(|lines| lines[..lines.len() - 1].iter().filter(is_wanted));
        let lines: BTreeSet<&String> =
            needs.chain(chosen.iter().filter_map(|lines| lines.last())).collect();
        let lines: Vec<&str> = lines.into_iter().map(String::as_str).collect();
        let text = chess_with(&lines.join("\n"));
        let tried = catch_unwind(AssertUnwindSafe(|| try_pair(&text, 8 * scale, &mut rng)));
        tried.err().map(|_| lines.join("; ")).inspect(|lines| println!("above: {lines}"))
    };
    let failures: Vec<String> = pairs.iter().filter_map(fails).collect();
    assert!(failures.is_empty(), "{} of {}:\n{}", failures.len(), pairs.len(), failures.join("\n"));
}
