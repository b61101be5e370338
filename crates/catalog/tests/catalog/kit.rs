//! Short ways to set up a game and to ask about it.

use heterodox_catalog::Catalog;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_formats::notation::{self, Coordinates, MoveError};
use heterodox_rules::{Bits, Game, MoveKind, Piece, Wide, fen};

/// Loads a built-in game by name, or a definition given as text, with options such as `number=0`.
pub fn load(game: &str, options: &str) -> Result<Definition, Diagnostic> {
    let pairs = options.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let values = pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let (catalog, choices) = (Catalog::built_in(), Choices { values, draw_lots: false });
    if game.contains('=') {
        catalog.load_text("test.toml", game, &choices)
    } else {
        catalog.load(game, &choices)
    }
}

pub fn definition(game: &str) -> Definition {
    load(game, "").unwrap_or_else(|error| panic!("{}", error.render(false)))
}

/// Why a definition is refused, in one line.
pub fn refusal(game: &str) -> String {
    load(game, "").err().unwrap_or_else(|| panic!("accepted: {game}")).to_string()
}

/// Chess with these lines added, from line 2.
pub fn chess_with(lines: &str) -> String {
    format!("extends = 'chess'\n{lines}")
}

/// A built-in game with one of its options chosen.
pub fn choosing(game: &str, option: &str, value: &str) -> String {
    format!("extends = '{game}'\noptions.{option}.default = '{value}'")
}

pub fn start(game: &str) -> Game {
    definition(game).game
}

pub fn setup(game: &str, fen: &str) -> Game {
    let mut game = start(game);
    game.set_fen(fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    game
}

/// Lists are sorted and separated by spaces.
pub trait Ask {
    fn after(&self, moves: &str) -> Game;
    /// The legal moves in coordinates, sorted.
    fn moves(&self) -> Vec<String>;
    fn allows(&self, mv: &str) -> bool;
    /// The rule that forbids a move which its piece could make.
    fn objection(&self, mv: &str) -> &'static str;
    /// Where the piece on `cell` may go.
    fn targets(&self, cell: &str) -> String;
    /// Why a move with its follow-ups cannot be played.
    fn complaint(&self, ply: &str) -> String;
    /// The cells whose pieces a move removes.
    fn takes(&self, mv: &str) -> String;
    /// The FEN symbol on `cell`, or nothing.
    fn on(&self, cell: &str) -> String;
    /// The first field of the FEN.
    fn board(&self) -> String;
    fn checking(&self) -> String;
    /// Such as `1-0 by checkmate`, or `*` while the game goes on.
    fn result(&self) -> String;
}

fn names(game: &Game, cells: Wide) -> String {
    let mut names: Vec<String> = cells.cells().map(|cell| game.spec().board.name(cell)).collect();
    names.sort();
    names.join(" ")
}

impl Ask for Game {
    fn after(&self, moves: &str) -> Game {
        let mut game = self.clone();
        notation::play_moves(&mut game, moves)
            .unwrap_or_else(|(number, error)| panic!("move {number}: {error}"));
        game
    }

    fn moves(&self) -> Vec<String> {
        let mut moves: Vec<String> =
            self.legal_moves().iter().map(|&mv| Coordinates::default().write(self, mv)).collect();
        moves.sort();
        moves
    }

    fn allows(&self, mv: &str) -> bool {
        notation::read_move(self, mv).is_ok()
    }

    fn objection(&self, mv: &str) -> &'static str {
        match notation::read_move(self, mv) {
            Err(MoveError::Illegal { reason, .. }) => reason,
            other => panic!("{mv} in {}: {other:?}", self.fen()),
        }
    }

    fn targets(&self, cell: &str) -> String {
        let from = self.spec().board.cell_named(cell).unwrap();
        let moves = self
            .legal_moves()
            .iter()
            .filter(|mv| !matches!(mv.kind(), MoveKind::Drop | MoveKind::Pass));
        names(self, Wide::of(moves.filter(|mv| mv.from() == from).map(|mv| mv.to())))
    }

    fn complaint(&self, ply: &str) -> String {
        notation::read_ply(self, ply).expect_err(ply).to_string()
    }

    fn takes(&self, mv: &str) -> String {
        names(self, self.victims(notation::read_move(self, mv).unwrap()))
    }

    fn on(&self, cell: &str) -> String {
        match self.piece_on(self.spec().board.cell_named(cell).unwrap()) {
            Piece::NONE => String::new(),
            piece => fen::symbol(self.spec(), piece),
        }
    }

    fn board(&self) -> String {
        self.fen().split(' ').next().unwrap().to_owned()
    }

    fn checking(&self) -> String {
        names(self, self.checkers())
    }

    fn result(&self) -> String {
        self.outcome()
            .map_or("*".to_owned(), |outcome| format!("{} by {}", outcome.result(), outcome.reason))
    }
}

/// An otherwise empty board of the game with men such as `Ke1 pd7 +Oc3`, and then the rest of a FEN.
pub fn men(game: &str, men: &str, rest: &str) -> Game {
    let mut game = start(game);
    let board = game.spec().board.clone();
    let mut symbols: Vec<&str> =
        board.cells().map(|cell| if board.holes.has(cell) { "*" } else { "1" }).collect();
    for man in men.split_whitespace() {
        let (symbol, cell) = man.split_at(man.rfind(char::is_alphabetic).unwrap());
        symbols[board.cell_named(cell).unwrap().index()] = symbol;
    }
    let rank = |rank| {
        let row: Vec<&str> = board.row(rank).map(|cell| symbols[cell.index()]).collect();
        let run =
            |run: &[&str]| if run[0] == "1" { run.len().to_string() } else { run[0].to_owned() };
        row.chunk_by(|a, b| [*a, *b] == ["1"; 2]).map(run).collect::<String>()
    };
    let ranks: Vec<String> = (0..board.ranks).rev().map(rank).collect();
    let fen = format!("{}{}{rest}", ranks.join("/"), if rest.starts_with('[') { "" } else { " " });
    game.set_fen(&fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    game
}

/// The game so far as a score sheet has it.
pub fn score(game: &Game) -> String {
    let mut start = game.clone();
    while start.undo().is_some() {}
    notation::numbered_line(&start, &game.history())
}
