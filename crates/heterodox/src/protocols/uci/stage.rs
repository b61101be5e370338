//! The game and position that the GUI has chosen. After a mistake there is none, rather than a wrong one.

use anyhow::{Result, anyhow, bail};
use heterodox_formats::notation::Coordinates;
use heterodox_rules::Game;
use heterodox_rules::definition::excerpt;

use super::{Variant, Variants, show};

pub struct Stage {
    variants: Variants,
    default: String,
    /// The value of `UCI_Variant`.
    wanted: String,
    /// The value of `UCI_Chess960`.
    shuffled: bool,
    variant: Option<Variant>,
    game: Option<Game>,
    /// The words of the `position` command that led to `game`.
    words: Vec<String>,
}

impl Stage {
    pub fn new(variants: Variants, first: Option<Variant>) -> Stage {
        let default = first.map_or("chess".to_owned(), |variant| variant.name);
        let mut stage = Stage {
            variants,
            wanted: default.clone(),
            default,
            shuffled: false,
            variant: None,
            game: None,
            words: Vec::new(),
        };
        // A user's file may shadow the default game, and be faulty.
        if let Err(error) = stage.load() {
            show::error(&error);
        }
        stage
    }

    pub fn list_options(&self) {
        let (names, errors) = self.variants.names();
        say!("option name UCI_Chess960 type check default false");
        say!(
            "option name UCI_Variant type combo default {} var {}",
            self.default,
            names.join(" var ")
        );
        say!("option name VariantPath type string default <empty>");
        for error in errors {
            show::error(&error);
        }
    }

    pub fn set_variant(&mut self, name: &str) -> Result<()> {
        name.clone_into(&mut self.wanted);
        self.load()?;
        show::variant(self.variant()?);
        Ok(())
    }

    pub fn set_shuffled(&mut self, shuffled: bool) -> Result<()> {
        let changed = std::mem::replace(&mut self.shuffled, shuffled) != shuffled;
        if changed { self.load() } else { Ok(()) }
    }

    /// GUIs set options in any order, so the game that is wanted may only now be found.
    pub fn set_paths(&mut self, paths: &str) -> Result<()> {
        for error in self.variants.set_paths(paths) {
            show::error(&error);
        }
        self.load()
    }

    /// Loads the game that is wanted. Where its name stays the same, so does the position.
    fn load(&mut self) -> Result<()> {
        let (old, words) = (self.variant.take(), std::mem::take(&mut self.words));
        self.game = None;
        let mut variant = self.variants.load(&self.wanted)?;
        if self.shuffled {
            variant = variant.castling_from_any_file()?;
        }
        let keeps_position = !words.is_empty() && old.is_some_and(|old| old.name == variant.name);
        self.variant = Some(variant);
        self.set_position(&if keeps_position { words.join(" ") } else { "startpos".to_owned() })
    }

    pub fn set_position(&mut self, text: &str) -> Result<()> {
        let mut words: Vec<String> = text.split_whitespace().map(String::from).collect();
        let split = words.iter().position(|word| word == "moves").unwrap_or_else(|| {
            words.push("moves".to_owned());
            words.len() - 1
        });
        let (earlier, before) = (self.game.take(), std::mem::replace(&mut self.words, words));
        // A GUI repeats the whole game before each move, and only its end is new.
        let (mut game, known) = match (earlier, &self.words[..split]) {
            (Some(game), _) if self.words.starts_with(&before) => (game, before.len()),
            (_, [word]) if word == "startpos" => (self.variant()?.definition.game.clone(), 2),
            (_, [word, placement, rest @ ..]) if word == "fen" => {
                let variant = self.variant()?;
                let mut game = variant.definition.game.clone();
                game.set_fen(&format!(
                    "{} {}",
                    variant.with_own_letters(placement),
                    rest.join(" ")
                ))
                .map_err(|error| anyhow!("bad FEN for {}: {error}", variant.name))?;
                (game, split + 1)
            }
            _ => {
                bail!("expected `position startpos` or `position fen FEN`, not `{}`", excerpt(text))
            }
        };
        for (index, word) in self.words.iter().enumerate().skip(known) {
            let moves = self.notation().read_ply_strictly(&game, word);
            for mv in moves.map_err(|error| anyhow!("move {}: {error}", index - split))? {
                game.play(mv);
            }
        }
        self.game = Some(game);
        Ok(())
    }

    fn variant(&self) -> Result<&Variant> {
        let missing = || anyhow!("there is no game, since `{}` was refused", excerpt(&self.wanted));
        self.variant.as_ref().ok_or_else(missing)
    }

    pub fn game(&self) -> Result<&Game> {
        self.variant()?;
        self.game
            .as_ref()
            .ok_or_else(|| anyhow!("there is no position, since the last was refused"))
    }

    pub fn notation(&self) -> Coordinates {
        Coordinates { king_takes_partner: self.shuffled, ranks_from_zero: false }
    }
}
