//! The relatives of UCI. They share its conversation, and differ in words.

use heterodox_engine::Score;
use heterodox_formats::notation::{Coordinates, MoveError};
use heterodox_rules::{Game, Move};

use super::usi;

/// What a UCCI GUI shows as a mate on the board.
const UCCI_MATE: i32 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    /// For shogi.
    Usi,
    /// For xiangqi.
    Ucci,
    /// For xiangqi: UCI with UCCI's squares.
    Cyclone,
}

impl Dialect {
    /// The dialect whose handshake begins with `command`.
    pub fn greeted_by(command: &str) -> Option<Dialect> {
        match command {
            "uci" => Some(Dialect::Uci),
            "usi" => Some(Dialect::Usi),
            "ucci" => Some(Dialect::Ucci),
            "ucicyclone" => Some(Dialect::Cyclone),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Dialect::Uci | Dialect::Cyclone => "uci",
            Dialect::Usi => "usi",
            Dialect::Ucci => "ucci",
        }
    }

    /// The game that its GUIs take for granted.
    pub fn game(self) -> &'static str {
        match self {
            Dialect::Uci => "chess",
            Dialect::Usi => "shogi",
            Dialect::Ucci | Dialect::Cyclone => "xiangqi",
        }
    }

    /// How the line that offers an option begins, given the option's name in UCI.
    pub fn option(self, name: &str) -> String {
        match (self, name) {
            (Dialect::Uci | Dialect::Cyclone, _) => format!("option name {name}"),
            (Dialect::Usi, "Hash" | "Ponder" | "MultiPV") => format!("option name USI_{name}"),
            (Dialect::Usi, _) => {
                format!("option name {}", name.replace("UCI_", "USI_").replace(' ', "_"))
            }
            (Dialect::Ucci, "Hash") => "option hashsize".to_owned(),
            (Dialect::Ucci, _) => format!("option {}", name.replace(' ', "_")),
        }
    }

    pub fn score(self, score: Score) -> String {
        let plies = |moves: i32| 2 * moves - i32::from(moves > 0);
        match (self, score) {
            (Dialect::Ucci, Score::Centipawns(value)) => value.to_string(),
            (Dialect::Ucci, Score::Mate(moves)) => {
                (if moves > 0 { UCCI_MATE } else { -UCCI_MATE } - plies(moves)).to_string()
            }
            (_, Score::Centipawns(value)) => format!("cp {value}"),
            (Dialect::Usi, Score::Mate(moves)) => format!("mate {}", plies(moves)),
            (_, Score::Mate(moves)) => format!("mate {moves}"),
        }
    }

    /// The answer to `go` where there is no move to play.
    pub fn no_move(self) -> &'static str {
        match self {
            Dialect::Uci | Dialect::Cyclone => "bestmove (none)",
            Dialect::Usi => "bestmove resign",
            Dialect::Ucci => "nobestmove",
        }
    }

    /// Tells the user something.
    pub fn tell(self, text: &dyn std::fmt::Display) {
        say!("info {} {text}", if self == Dialect::Ucci { "message" } else { "string" });
    }

    pub fn error(self, error: &dyn std::fmt::Display) {
        self.tell(&format_args!("error: {error}"));
    }
}

/// How a GUI writes moves.
#[derive(Clone, Copy)]
pub struct Notation {
    pub dialect: Dialect,
    pub coordinates: Coordinates,
}

impl Notation {
    pub fn new(dialect: Dialect, king_takes_partner: bool) -> Notation {
        let ranks_from_zero = matches!(dialect, Dialect::Ucci | Dialect::Cyclone);
        Notation { dialect, coordinates: Coordinates { king_takes_partner, ranks_from_zero } }
    }

    pub fn read(self, game: &Game, text: &str) -> Result<Vec<Move>, MoveError> {
        if self.dialect != Dialect::Usi {
            return self.coordinates.read_ply_strictly(game, text);
        }
        let ours = usi::to_coordinates(&game.spec().board, text);
        self.coordinates.read_ply_strictly(game, &ours).map_err(|mut error| {
            let (MoveError::Illegal { text: quoted, .. }
            | MoveError::Ambiguous { text: quoted, .. }
            | MoveError::Unknown { text: quoted, .. }) = &mut error;
            *quoted = heterodox_rules::definition::excerpt(text);
            error
        })
    }

    pub fn write_ply(self, game: &Game, moves: &[Move]) -> String {
        self.translated(game, self.coordinates.write_ply(game, moves))
    }

    pub fn write_line(self, game: &Game, moves: &[Move]) -> Vec<String> {
        let words = self.coordinates.write_line(game, moves);
        words.into_iter().map(|word| self.translated(game, word)).collect()
    }

    /// Text in coordinates, as the GUI writes it.
    pub fn translated(self, game: &Game, text: String) -> String {
        match self.dialect {
            Dialect::Usi => usi::from_coordinates(&game.spec().board, &text),
            _ => text,
        }
    }
}
