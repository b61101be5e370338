//! The game and position that the GUI has chosen. After a mistake there is none, rather than a wrong one.

use anyhow::{Result, anyhow, bail};
use heterodox_formats::Diagnostic;
use heterodox_rules::definition::excerpt;
use heterodox_rules::{DiagramFault, Game, Move, fen};

use super::{Dialect, Notation, Variant, Variants, show, usi};
use crate::foreign_fen::drop_unfit_rights;

pub struct Stage {
    pub variants: Variants,
    pub dialect: Dialect,
    /// The value of `TsumeMode`: a side that has no king must give check with every move.
    pub allows_tsume: bool,
    /// The moves that `banmoves` has ruled out in this position.
    pub banned: Vec<Move>,
    /// The game named on the command line.
    first: Option<String>,
    /// The value of `UCI_Variant`, once it is set.
    chosen: Option<String>,
    /// The value of `UCI_Chess960`.
    shuffled: bool,
    variant: Option<Variant>,
    game: Option<Game>,
    /// The words of the `position` command that led to `game`.
    words: Vec<String>,
}

impl Stage {
    pub fn new(variants: Variants, first: Option<&Variant>) -> Stage {
        let mut stage = Stage {
            variants,
            dialect: Dialect::Uci,
            allows_tsume: false,
            banned: Vec::new(),
            first: first.map(|variant| variant.name.clone()),
            chosen: None,
            shuffled: false,
            variant: None,
            game: None,
            words: Vec::new(),
        };
        stage.load_default();
        stage
    }

    pub fn default(&self) -> &str {
        self.first.as_deref().unwrap_or(self.dialect.game())
    }

    fn wanted(&self) -> &str {
        self.chosen.as_deref().unwrap_or(self.default())
    }

    /// A Cyclone GUI greets with `uci` too, and stays what it is.
    pub fn speak(&mut self, dialect: Dialect) {
        if self.dialect != dialect && (self.dialect, dialect) != (Dialect::Cyclone, Dialect::Uci) {
            self.dialect = dialect;
            self.words.clear();
            self.load_default();
        }
    }

    /// Only a Cyclone GUI leaves out the word `position`, and it chooses no game.
    pub fn suspect_cyclone(&mut self) {
        if self.dialect == Dialect::Uci && self.wanted() == Dialect::Uci.game() {
            self.chosen = None;
            self.speak(Dialect::Cyclone);
        }
    }

    /// A user's file may shadow the default game, and be faulty.
    fn load_default(&mut self) {
        if let Err(error) = self.load() {
            self.dialect.error(&error);
        }
    }

    pub fn set_variant(&mut self, name: &str) -> Result<()> {
        self.chosen = Some(name.to_owned());
        self.load()?;
        show::variant(self.dialect, self.variant()?);
        Ok(())
    }

    pub fn set_shuffled(&mut self, shuffled: bool) -> Result<()> {
        let changed = std::mem::replace(&mut self.shuffled, shuffled) != shuffled;
        if changed { self.load() } else { Ok(()) }
    }

    /// GUIs set options in any order, so the game that is wanted may only now be found.
    pub fn change_variants(
        &mut self,
        change: impl FnOnce(&mut Variants) -> Vec<Diagnostic>,
    ) -> Result<()> {
        for error in change(&mut self.variants) {
            self.dialect.error(&error);
        }
        self.load()
    }

    /// Loads the game that is wanted. Where its name stays the same, so does the position.
    fn load(&mut self) -> Result<()> {
        let (old, words) = (self.variant.take(), std::mem::take(&mut self.words));
        self.game = None;
        let mut variant = self.variants.load(self.wanted())?;
        if self.shuffled {
            variant = variant.castling_from_any_file()?;
        }
        let keeps_position = !words.is_empty() && old.is_some_and(|old| old.name == variant.name);
        self.variant = Some(variant);
        self.set_position(&if keeps_position { words.join(" ") } else { "startpos".to_owned() })
    }

    pub fn set_position(&mut self, text: &str) -> Result<()> {
        self.banned.clear();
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
            (_, [word, fields @ ..]) if word == "sfen" => {
                let fen = usi::to_fen(fields).map_err(|error| anyhow!("bad SFEN: {error}"))?;
                (self.game_at(&fen)?, split + 1)
            }
            (_, [word, placement, rest @ ..]) if word == "fen" => {
                let variant = self.variant()?;
                let mut fields = [&[variant.with_own_letters(placement)], rest].concat();
                let unfit = drop_unfit_rights(variant.spec(), &mut fields);
                if !unfit.is_empty() {
                    self.dialect
                        .tell(&format!("warning: the castling rights `{unfit}` do not fit"));
                }
                (self.game_at(&fields.join(" "))?, split + 1)
            }
            _ => {
                bail!("expected `position startpos` or `position fen FEN`, not `{}`", excerpt(text))
            }
        };
        for (index, word) in self.words.iter().enumerate().skip(known) {
            let moves = self.notation().read(&game, word);
            for mv in moves.map_err(|error| anyhow!("move {}: {error}", index - split))? {
                game.play(mv);
            }
        }
        self.game = Some(game);
        Ok(())
    }

    fn game_at(&self, fen: &str) -> Result<Game> {
        let variant = self.variant()?;
        let mut game = variant.definition.game.clone();
        if (self.allows_tsume || self.dialect == Dialect::Usi)
            && let Ok(diagram) = fen::read(game.spec(), fen)
            && let Err([DiagramFault::NoRoyal(side)]) =
                game.set_up(&diagram).as_ref().map_err(Vec::as_slice)
        {
            game = variant.with_checks_only(*side)?.definition.game;
        }
        game.set_fen(fen).map_err(|error| anyhow!("bad FEN for {}: {error}", variant.name))?;
        Ok(game)
    }

    /// This position as a problem, in which the side to move may only give check.
    pub fn tsume(&self) -> Result<Game> {
        let game = self.game()?;
        let mut problem = self.variant()?.with_checks_only(game.side())?.definition.game;
        problem.set_fen(&game.fen())?;
        Ok(problem)
    }

    pub fn ban(&mut self, moves: &str) -> Result<()> {
        for word in moves.split_whitespace() {
            let moves = self.notation().read(self.game()?, word)?;
            self.banned.push(moves[0]);
        }
        Ok(())
    }

    fn variant(&self) -> Result<&Variant> {
        let missing =
            || anyhow!("there is no game, since `{}` was refused", excerpt(self.wanted()));
        self.variant.as_ref().ok_or_else(missing)
    }

    pub fn game(&self) -> Result<&Game> {
        self.variant()?;
        self.game
            .as_ref()
            .ok_or_else(|| anyhow!("there is no position, since the last was refused"))
    }

    pub fn notation(&self) -> Notation {
        Notation::new(self.dialect, self.shuffled)
    }
}
