//! A game that a match is played in, and how each pair of its games begins.

use std::path::Path;

use fastrand::Rng;
use heterodox_catalog::Catalog;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{Choices, Definition, GameOption, OptionValues};
use heterodox_rules::definition::{Digest, same_word};
use heterodox_rules::{Game, Move};

use crate::book::Book;
use crate::random_opening;

pub struct Subject {
    /// What the catalogue was asked for.
    pub(crate) name: String,
    pub definition: Definition,
    catalog: Catalog,
    options: Vec<(String, String)>,
    /// The options that are drawn by lot for each pair.
    drawn: Vec<GameOption>,
    pub(crate) book: Option<Book>,
    is_built_in: bool,
}

/// What the two games of a pair have in common.
pub(crate) struct Opening<'a> {
    pub subject: &'a Subject,
    /// Its game stands before the `moves`.
    pub definition: Definition,
    pub moves: Vec<Move>,
}

impl Subject {
    pub fn load(
        catalog: &Catalog,
        name: &str,
        options: &[(String, String)],
        book: Option<&Path>,
    ) -> Result<Subject, Diagnostic> {
        let (random, options): (Vec<_>, Vec<_>) =
            options.iter().cloned().partition(|(_, value)| same_word(value, "random"));
        let load = |values| catalog.load(name, &Choices { values, draw_lots: false });
        if !random.is_empty() {
            // Only to have a misspelt name refused.
            load(random.clone())?;
        }
        let definition = load(options.clone())?;
        let is_drawn = |option: &&GameOption| {
            let is_named = |(name, _): &(String, String)| same_word(name, &option.name);
            random.iter().any(is_named) || option.random && !options.iter().any(is_named)
        };
        let drawn = definition.options.iter().filter(is_drawn).filter(|_| book.is_none());
        let built_in =
            Catalog::built_in().confined().load(&definition.about.id, &Choices::default());
        Ok(Subject {
            name: name.to_owned(),
            catalog: catalog.clone(),
            drawn: drawn.cloned().collect(),
            options,
            book: book.map(|path| Book::read(path, &definition)).transpose()?,
            is_built_in: built_in.is_ok_and(|it| it.to_toml() == definition.to_toml()),
            definition,
        })
    }

    pub fn id(&self) -> &str {
        &self.definition.about.id
    }

    /// Of all that decides its rules and its start.
    pub(crate) fn digest(&self) -> Digest {
        let mut digest = Digest::of(self.definition.rules(), &[]);
        digest.add(self.definition.game.fen().as_bytes());
        self.drawn.iter().for_each(|option| digest.add(option.name.as_bytes()));
        digest
    }

    /// It depends on nothing but the arguments, so that any machine can play any round.
    pub(crate) fn opening(
        &self,
        round: u32,
        plies: u32,
        seed: u64,
    ) -> Result<Opening<'_>, Diagnostic> {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ u64::from(round));
        let mut definition = self.definition.clone();
        if !self.drawn.is_empty() {
            let lots = self.drawn.iter().map(|it| (it.name.clone(), by_lot(&it.values, &mut rng)));
            let values = self.options.iter().cloned().chain(lots).collect();
            definition = self.catalog.load(&self.name, &Choices { values, draw_lots: false })?;
        }
        let mut game = definition.game.clone();
        if let Some(book) = &self.book {
            book.play(round, seed, &mut game);
        }
        let random = random_opening(&game, plies, rng.u64(..)).ok_or_else(|| {
            Diagnostic::error(format!(
                "every opening of {plies} plies ends a game of {}",
                self.id()
            ))
        })?;
        let moves = [game.history(), random].concat();
        while game.undo().is_some() {}
        definition.game = game;
        Ok(Opening { subject: self, definition, moves })
    }
}

fn by_lot(values: &OptionValues, rng: &mut Rng) -> String {
    match values {
        OptionValues::Numbers { min, max } => rng.i64(*min..=*max).to_string(),
        OptionValues::Words(words) => rng.choice(words).cloned().unwrap_or_default(),
    }
}

impl Opening<'_> {
    /// Whether the game's name alone would give other rules or another array.
    pub fn has_options(&self) -> bool {
        self.definition.options.iter().any(|option| option.chosen != option.default)
    }

    /// Whether every copy of Heterodox knows the rules by their name.
    pub fn is_built_in(&self) -> bool {
        self.subject.is_built_in && !self.has_options()
    }

    /// The start, unless an engine knows it by the game's name.
    pub fn fen(&self) -> Option<String> {
        let (start, mut usual) = (&self.definition.game, self.definition.game.clone());
        usual.restart();
        let is_usual = usual.start() == start.start()
            && !start.spec().shuffled
            && !self.has_options()
            && self.subject.definition.game.history().is_empty();
        (!is_usual).then(|| start.fen())
    }

    /// Plays the moves, and shows `hear` each run of them that one side plays, before it is played.
    pub fn play(&self, mut hear: impl FnMut(&Game, &[Move])) -> Game {
        let (mut game, mut rest) = (self.definition.game.clone(), &self.moves[..]);
        while !rest.is_empty() {
            let run = game.first_run(rest);
            hear(&game, run);
            for &mv in run {
                game.play(mv);
            }
            rest = &rest[run.len()..];
        }
        game
    }
}
