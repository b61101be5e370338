use std::fmt;
use std::sync::Arc;

use heterodox_catalog::Catalog;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{Choices, Definition};

use super::{Error, ErrorKind};

/// The compiled rules of one game. Cloning is cheap.
#[derive(Clone)]
pub struct Rules(pub(super) Arc<Definition>);

impl Rules {
    /// Loads a game as the command line does: by id, alias, full name or path, or several joined by `+`.
    ///
    /// The user's games folder is searched before the built-in games.
    ///
    /// ```
    /// let rules = heterodox::Rules::load("Chinese Chess")?;
    /// assert_eq!(rules.name(), "Xiangqi");
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn load(game: &str) -> Result<Rules, Error> {
        Rules::load_with_options(game, &[])
    }

    /// Like [`Rules::load`], with some of the game's options set. The rest keep their defaults.
    ///
    /// ```
    /// use heterodox::{Game, Rules};
    ///
    /// let rules = Rules::load_with_options("chess960", &[("number", "0")])?;
    /// assert!(Game::new(&rules).fen().starts_with("bbqnnrkr/"));
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn load_with_options(game: &str, options: &[(&str, &str)]) -> Result<Rules, Error> {
        let values = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Rules::of(Catalog::of_user().load(game, &Choices { values, draw_lots: false }))
    }

    /// Compiles the text of a definition. It may extend a built-in game, and no file is read.
    ///
    /// ```
    /// use heterodox::{Game, Rules};
    ///
    /// let rules = Rules::from_toml("extends = 'chess'\npieces.P.long_step = false")?;
    /// assert_eq!(Game::new(&rules).legal_moves().len(), 12);
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Rules, Error> {
        Rules::of(Catalog::built_in().confined().load_text("definition", text, &Choices::default()))
    }

    /// The game's full name.
    pub fn name(&self) -> &str {
        &self.0.about.name
    }

    fn of(loaded: Result<Definition, Diagnostic>) -> Result<Rules, Error> {
        loaded.map(Arc::new).map(Rules).map_err(|error| Error::new(ErrorKind::Definition, error))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.name()).finish()
    }
}
