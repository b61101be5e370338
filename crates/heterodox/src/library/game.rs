use std::fmt;

use heterodox_formats::notation::{self, Coordinates};
use heterodox_rules as inner;

use super::{Error, ErrorKind, Outcome, Rules, Side};

/// A position, with the moves that led to it. A clone is an independent game.
///
/// ```
/// use heterodox::{Game, Rules, Side};
///
/// let mut game = Game::new(&Rules::load("capablanca")?);
/// assert_eq!(game.legal_moves().len(), 28);
///
/// let mv = game.parse_move("Ad3")?;
/// assert_eq!(game.coordinates(mv)?, "c1d3");
/// game.play(mv)?;
/// assert_eq!(game.side_to_move(), Side::Black);
/// assert!(game.play(mv).is_err());
/// assert_eq!(game.undo(), Some(mv));
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(pub(super) inner::Game);

/// A move. It has meaning only in the position that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(super) inner::Move);

impl Game {
    /// A game at its start position.
    pub fn new(rules: &Rules) -> Game {
        Game(rules.0.game.clone())
    }

    /// A game that starts from `fen`.
    pub fn from_fen(rules: &Rules, fen: &str) -> Result<Game, Error> {
        let mut game = Game::new(rules);
        game.0.set_fen(fen).map_err(|error| Error::new(ErrorKind::Position, error.message))?;
        Ok(game)
    }

    /// The position as FEN.
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// Where a turn has several moves, this stays the same until the turn is over.
    pub fn side_to_move(&self) -> Side {
        Side::of(self.0.side())
    }

    /// The legal moves, in no promised order.
    ///
    /// Moves stay legal after a repetition, the move count or lack of material has given an outcome.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().iter().copied().map(Move).collect()
    }

    /// Reads a legal move in SAN or coordinates. The error says why any other is refused.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        notation::read_move(&self.0, text)
            .map(Move)
            .map_err(|error| Error::new(ErrorKind::Move, error))
    }

    /// A legal move in standard algebraic notation, such as `Nxe5+`.
    pub fn san(&self, mv: Move) -> Result<String, Error> {
        Ok(notation::san(&self.0, self.legal(mv)?))
    }

    /// A legal move in coordinates, such as `e7e8q` or `P@f7`.
    pub fn coordinates(&self, mv: Move) -> Result<String, Error> {
        Ok(Coordinates::default().write(&self.0, self.legal(mv)?))
    }

    /// Plays a legal move. After an error the game is unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.0.play(self.legal(mv)?);
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.0.undo().map(Move)
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome)
    }

    fn legal(&self, Move(mv): Move) -> Result<inner::Move, Error> {
        let found = self.0.legal_moves().contains(&mv).then_some(mv);
        found.ok_or_else(|| Error::new(ErrorKind::Move, "this move is not legal in this position"))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.fen()).finish()
    }
}
