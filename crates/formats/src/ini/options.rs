//! The value of every option, and how a section's lines change them.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::LazyLock;

use heterodox_rules::definition::{Fault, Origin, closest, excerpt};

use super::keys::{INTERNAL, KEYS, Key, Kind, SIDES};
use super::region::{Region, Size, Squares};
use super::syntax::{File, Line, Padding};
use super::types::{Type, Types};
use super::values::{Mapped, Reader, Setting};
use crate::definition::MOST_NOTICES;

const MOST_LINES: usize = 1000;
/// In characters.
const LONGEST_VALUE: usize = 2000;
const LONGEST_MOVES: usize = 500;

/// Every key, those of the pieces first, in the order in which they apply.
static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    Type::all().map(Type::key).chain(KEYS.iter().map(|key| key.name.clone())).collect()
});

#[derive(Clone)]
pub struct Options {
    /// The types of the game, each with its capital letter.
    pub letters: BTreeMap<Type, char>,
    /// The moves that sections have given to custom pieces and the king.
    pub betza: BTreeMap<Type, String>,
    /// The name of the section, where whatever it does not say itself is shown.
    pub header: Origin,
    /// Lines that name a piece again, which takes it out of the promotion choices until those are set anew.
    unchosen: Vec<Origin>,
    settings: HashMap<&'static str, Setting>,
    /// The lines of this file that set options or pieces.
    origins: HashMap<String, Origin>,
}

/// A section that is being applied.
pub struct Lines<'a> {
    pub file: &'a File,
    pub section: usize,
    /// The number of its file among a definition's sources, if it is one of them.
    pub source: Option<usize>,
    pub is_built_in: bool,
    pub notices: &'a mut Vec<Fault>,
}

impl<'a> Lines<'a> {
    fn origin(&self, span: &Range<usize>) -> Origin {
        Origin { source: self.source.unwrap_or(usize::MAX), start: span.start, end: span.end }
    }

    fn notice(&mut self, span: &Range<usize>, message: impl Into<String>) {
        self.notices.push(Fault::new(self.origin(span), message));
    }

    fn check_limits(&self) -> Result<(), Fault> {
        let section = &self.file.sections[self.section];
        let is_long = |line: &&Line| self.file.at(&line.value).chars().count() > LONGEST_VALUE;
        if section.lines.len().max(section.slips.len()) > MOST_LINES {
            let message = format!("a section may have at most {MOST_LINES} lines");
            Err(Fault::new(self.origin(&section.name), message))
        } else if let Some(line) = section.lines.iter().find(is_long) {
            let message = format!("a value may have at most {LONGEST_VALUE} characters");
            Err(Fault::new(self.origin(&line.key), message))
        } else {
            Ok(())
        }
    }

    /// The line that counts for each key, by the key's place in [`NAMES`].
    fn by_key(&mut self) -> BTreeMap<usize, &'a Line> {
        let (file, mut found) = (self.file, BTreeMap::new());
        let section = &file.sections[self.section];
        for (span, message) in &section.slips {
            self.notice(span, *message);
        }
        for line in &section.lines {
            let key = file.at(&line.key);
            let is_meant = |name: &String| {
                name.eq_ignore_ascii_case(key) && (self.is_built_in || !INTERNAL.contains(&&**name))
            };
            let Some(index) = NAMES.iter().position(is_meant) else {
                let message = format!("unknown option `{}` is ignored", excerpt(key));
                // The search is slow, and is wasted on a notice that will not be shown.
                let help = (self.notices.len() < MOST_NOTICES).then(|| suggestion(key)).flatten();
                self.notices.push(Fault { help, ..Fault::new(self.origin(&line.key), message) });
                continue;
            };
            let name = &NAMES[index];
            if name != key {
                let message = format!("`{key}` is read as `{name}`; Fairy-Stockfish ignores it");
                self.notice(&line.key, message);
            }
            self.check_padding(line, name);
            let earlier = found.insert(index, line);
            if let Some(old) = earlier.filter(|old| file.at(&old.value) != file.at(&line.value)) {
                self.notice(
                    &old.key,
                    format!("this line is ignored: a later one sets `{name}` again"),
                );
            }
        }
        found
    }

    fn check_padding(&mut self, line: &Line, name: &str) {
        let is_word = |key: &Key| key.name == name && matches!(key.kind, Kind::Word(_));
        let what = match line.padding {
            Some(Padding::Comment) => "the comment after it",
            Some(Padding::Quotes) => "its quotes",
            Some(Padding::Space)
                if self.file.at(&line.value) == "true" || KEYS.iter().any(is_word) =>
            {
                "the space after it"
            }
            _ => return,
        };
        let message = format!(
            "this value is read without {what}, which Fairy-Stockfish takes for part of it"
        );
        self.notice(&line.value, message);
    }
}

fn suggestion(key: &str) -> Option<String> {
    let public = NAMES.iter().map(String::as_str).filter(|name| !INTERNAL.contains(name));
    let white = format!("{key}White");
    if NAMES.contains(&white) {
        return Some(format!("write `{white}` and `{key}Black`"));
    }
    closest(key, public).map(|name| format!("did you mean `{name}`?"))
}

impl Options {
    /// The options of a section without a parent: those of chess, with no pieces and so no promotions.
    pub fn new(header: Origin) -> Options {
        let orthodox = Type::all().take(5).chain([Type::KING]).zip("PNBRQK".chars()).collect();
        let mut reader = Reader { letters: &orthodox, origin: header, notices: &mut Vec::new() };
        let settings = KEYS.iter().filter_map(|key| {
            let setting = reader.read(key.kind, key.default?).expect("each default is valid");
            Some((key.name.as_str(), setting))
        });
        let (letters, betza, unchosen, origins) = Default::default();
        Options { letters, betza, header, unchosen, settings: settings.collect(), origins }
    }

    pub fn apply(&mut self, lines: &mut Lines) -> Result<(), Fault> {
        lines.check_limits()?;
        let mut old_keys = HashMap::new();
        let mut settings = Vec::new();
        for (index, line) in lines.by_key() {
            let (text, origin) =
                (lines.file.at(&line.value), lines.origin(&(line.key.start..line.value.end)));
            let Some(key) = index.checked_sub(Type::all().count()).map(|index| &KEYS[index]) else {
                let kind = Type::all().nth(index).expect("the first keys are the pieces'");
                self.set_piece(kind, text, origin, lines.notices)?;
                self.note(&kind.key(), origin, lines);
                continue;
            };
            let setting = Reader { letters: &self.letters, origin, notices: lines.notices }
                .read(key.kind, text)?;
            settings.extend(key.sets.iter().map(|name| (name.as_str(), setting.clone(), origin)));
            if key.sets.is_empty() {
                old_keys.insert(key.name.as_str(), (setting, origin));
            }
        }
        let ranks = match settings.iter().find(|(name, ..)| *name == "maxRank") {
            Some((_, Setting::Number(ranks), _)) => *ranks,
            _ => self.number("maxRank"),
        };
        for (name, setting, origin) in modernized(&old_keys, ranks).into_iter().chain(settings) {
            match (self.settings.get_mut(name), setting) {
                (Some(Setting::Map(old)), Setting::Map(new)) => old.extend(new),
                (_, setting) => drop(self.settings.insert(name, setting)),
            }
            if name.starts_with("promotionPieceTypes") {
                self.unchosen.clear();
            }
            self.note(name, origin, lines);
        }
        for origin in self.unchosen.drain(..) {
            let fault =
                Fault::new(origin, "to name a piece again takes it out of `promotionPieceTypes`");
            lines.notices.push(fault.help("remove this line, or set `promotionPieceTypes` too"));
        }
        Ok(())
    }

    fn note(&mut self, name: &str, origin: Origin, lines: &Lines) {
        if lines.source.is_some() {
            self.origins.insert(name.to_owned(), origin);
        }
    }

    fn set_piece(
        &mut self,
        kind: Type,
        text: &str,
        origin: Origin,
        notices: &mut Vec<Fault>,
    ) -> Result<(), Fault> {
        let (letter, moves) =
            text.split_once(':').map_or((text, None), |(a, b)| (a.trim(), Some(b.trim())));
        if letter == "-" {
            self.remove(kind);
            return Ok(());
        }
        let Some(letter) = letter.parse::<char>().ok().filter(char::is_ascii_alphabetic) else {
            let fault = Fault::new(origin, format!("`{}` is not one letter", excerpt(letter)));
            return Err(fault.help(
                "write `queen = q`, `customPiece1 = c:NC`, or `queen = -` to remove a piece",
            ));
        };
        let letter = letter.to_ascii_uppercase();
        if let Some((&former, _)) = self.letters.iter().find(|&(_, &known)| known == letter) {
            let is_choice = self
                .by_side("promotionPieceTypes", Options::types)
                .iter()
                .any(|types| types.has(former));
            self.unchosen.extend(Some(origin).filter(|_| is_choice && former == kind));
            self.remove(former);
        }
        self.letters.insert(kind, letter);
        match moves {
            Some(moves) if moves.chars().count() > LONGEST_MOVES => {
                let message =
                    format!("a piece's moves may have at most {LONGEST_MOVES} characters");
                return Err(Fault::new(origin, message));
            }
            Some(moves) if kind.is_custom() || kind == Type::KING => {
                self.betza.insert(kind, moves.to_owned());
                if moves.contains('e') {
                    self.edit_sets("enPassantTypes", |types| _ = types.insert(kind));
                }
            }
            Some(_) => notices.push(Fault::new(
                origin,
                "these moves are ignored: only a custom piece or the king takes any",
            )),
            None if kind.is_custom() => {
                notices.push(
                    Fault::new(origin, "no moves are given")
                        .help("write them after the letter: `c:NC`"),
                );
            }
            None => drop(self.betza.remove(&kind)),
        }
        Ok(())
    }

    fn remove(&mut self, kind: Type) {
        self.letters.remove(&kind);
        self.edit_sets("promotionPieceTypes", |types| _ = types.remove(&kind));
    }

    fn edit_sets(&mut self, key: &str, edit: impl Fn(&mut std::collections::BTreeSet<Type>)) {
        for side in SIDES {
            if let Some(Setting::Types(Types::Only(types))) =
                self.settings.get_mut(&*format!("{key}{side}"))
            {
                edit(types);
            }
        }
    }

    /// The line of this file that sets `key`, for either side.
    pub fn line(&self, key: &str) -> Option<Origin> {
        ["", SIDES[0], SIDES[1]]
            .iter()
            .find_map(|side| self.origins.get(&format!("{key}{side}")).copied())
    }

    pub fn origin(&self, key: &str) -> Origin {
        self.line(key).unwrap_or(self.header)
    }

    pub fn flag(&self, key: &str) -> bool {
        matches!(self.settings[key], Setting::Flag(true))
    }

    pub fn number(&self, key: &str) -> usize {
        let Setting::Number(number) = self.settings[key] else { unreachable!("{key} is a number") };
        number
    }

    pub fn text(&self, key: &str) -> &str {
        let Setting::Text(text) = &self.settings[key] else { unreachable!("{key} is text") };
        text
    }

    pub fn types(&self, key: &str) -> &Types {
        let Setting::Types(types) = &self.settings[key] else { unreachable!("{key} lists pieces") };
        types
    }

    pub fn region(&self, key: &str) -> &Region {
        let Setting::Region(region) = &self.settings[key] else {
            unreachable!("{key} is a region")
        };
        region
    }

    pub fn mapped(&self, key: &str, kind: Type) -> Option<Mapped> {
        let Setting::Map(map) = &self.settings[key] else { unreachable!("{key} is a map") };
        *map.get(&kind)?
    }

    pub fn size(&self) -> Size {
        Size { files: self.number("maxFile"), ranks: self.number("maxRank") }
    }

    pub fn squares(&self, key: &str) -> Squares {
        self.region(key).on(self.size())
    }

    /// White's and Black's values of an option that each side has.
    pub fn by_side<'o, T>(&'o self, key: &str, get: impl Fn(&'o Options, &str) -> T) -> [T; 2] {
        SIDES.map(|side| get(self, &format!("{key}{side}")))
    }
}

/// The settings that deprecated keys stand for.
fn modernized(
    old: &HashMap<&str, (Setting, Origin)>,
    ranks: usize,
) -> Vec<(&'static str, Setting, Origin)> {
    let rank = |key| match old.get(key)? {
        &(Setting::Number(rank), origin) => Some((rank, origin)),
        _ => None,
    };
    let mut settings = Vec::new();
    let mut set = |[white, black]: [&'static str; 2], low: usize, high: usize, origin| {
        let own = low..=high.min(ranks);
        let region =
            |ranks: Vec<usize>| Region(ranks.into_iter().map(|rank| (None, Some(rank))).collect());
        settings.push((
            white,
            Setting::Region(region(own.clone().map(|rank| rank - 1).collect())),
            origin,
        ));
        settings.push((
            black,
            Setting::Region(region(own.map(|rank| ranks - rank).collect())),
            origin,
        ));
    };
    if let Some((low, origin)) = rank("promotionRank") {
        set(["promotionRegionWhite", "promotionRegionBlack"], low, ranks, origin);
    }
    let (low, high) = (rank("doubleStepRankMin"), rank("doubleStepRank"));
    if let Some((_, origin)) = high.or(low) {
        let [low, high] = [low, high].map(|rank| rank.map_or(2, |(rank, _)| rank));
        set(["doubleStepRegionWhite", "doubleStepRegionBlack"], low, high, origin);
    }
    if let Some(&(Setting::Flag(true), origin)) = old.get("dropOnTop") {
        settings.push(("enclosingDrop", Setting::Text("top".to_owned()), origin));
    }
    settings
}
