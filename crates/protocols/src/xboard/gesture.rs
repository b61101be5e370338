//! A move as XBoard's mouse makes it, which is also how XBoard must be told it to draw it right.

use heterodox_rules::spec::Castling;
use heterodox_rules::{Bits, Cell, Change, Choice, Game, Move, MoveKind, Piece, PieceType};

use super::setup;

#[derive(Clone, Copy)]
pub struct Gesture {
    pub mv: Move,
    pub from: Cell,
    /// Where the mouse stops on the way. XBoard takes what stands there, or castles with it.
    pub stop: Option<Cell>,
    pub to: Cell,
    /// The type that the move's last letter names.
    pub suffix: Option<(PieceType, Suffix)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suffix {
    Promotion,
    /// A rule changes the piece's type, unasked.
    Change,
    /// A piece from the hand enters on the cell that is left.
    Entry,
}

impl Gesture {
    /// Every gesture that makes a legal move.
    pub fn all(game: &Game) -> Vec<Gesture> {
        let legal = game.legal_moves();
        let synonyms = if game.upsets().shots { game.synonyms(legal) } else { Vec::new() };
        let gesture = |(name, mv)| Some(Gesture { mv, ..Gesture::of(game, name)? });
        legal.iter().map(|&mv| (mv, mv)).chain(synonyms).filter_map(gesture).collect()
    }

    /// `None` for a move that takes no piece from one cell to another.
    pub fn of(game: &Game, mv: Move) -> Option<Gesture> {
        let (mut from, mut to, stop) = (mv.from(), mv.to(), stop(game, mv));
        if mv.kind() == MoveKind::Shot {
            return Some(Gesture { mv, from, stop: Some(to), to: from, suffix: None });
        } else if let Some(kind) = mv.becomes().filter(|_| is_in_place(mv)) {
            // XBoard takes no move to the same cell, so this one goes by way of an empty cell.
            let empty =
                game.spec().board.cells().filter(|&cell| game.piece_on(cell) == Piece::NONE);
            let stop = empty.min_by_key(|cell| cell.0.abs_diff(from.0));
            return Some(Gesture { mv, from, stop, to, suffix: Some((kind, Suffix::Change)) });
        } else if !mv.travels() {
            return None;
        }
        let entry = game.choices(mv).into_iter().find_map(|choice| match choice {
            Choice::Entry(kind, on) => Some((kind, on)),
            _ => None,
        });
        let suffix = match (entry, mv.promotion()) {
            (Some((kind, _)), _) => Some((kind, Suffix::Entry)),
            (_, Some(kind)) => Some((kind, Suffix::Promotion)),
            _ => changed_type(game, mv).map(|kind| (kind, Suffix::Change)),
        };
        if let Some((_, on)) = entry.filter(|&(_, on)| on != from) {
            // For a piece to enter on the partner's cell, the partner takes the king.
            (from, to) = (on, from);
        } else if mv.kind() == MoveKind::Castle && is_shuffled(game) {
            to = mv.via();
        }
        Some(Gesture { mv, from, stop, to, suffix })
    }
}

fn changed_type(game: &Game, mv: Move) -> Option<PieceType> {
    let arrival = game.preview(mv).into_iter().rev().find_map(|(change, _)| match change {
        Change::Put { piece, on } if on == mv.to() && piece.is_man() => Some(piece.kind()),
        _ => None,
    });
    arrival.filter(|&kind| kind != game.piece_on(mv.from()).kind())
}

/// The piece becomes another where it stands.
pub fn is_in_place(mv: Move) -> bool {
    matches!(mv.kind(), MoveKind::Morph | MoveKind::Plain) && mv.from() == mv.to()
}

pub fn is_shuffled(game: &Game) -> bool {
    game.spec().castling.as_ref().is_some_and(Castling::from_any_file)
}

/// The third cell of a move that XBoard cannot infer from its two ends.
fn stop(game: &Game, mv: Move) -> Option<Cell> {
    let (spec, board) = (game.spec(), &game.spec().board);
    let has_legs = match mv.kind() {
        MoveKind::Through | MoveKind::Strike => true,
        MoveKind::Castle => {
            let is_step = mv.from().0.abs_diff(mv.to().0) == 1;
            !is_shuffled(game) && (is_step || setup::has_roaming_king(spec))
        }
        MoveKind::EnPassant => {
            let is_pawn = |cell| setup::is_pawn(spec, game.piece_on(cell).kind());
            let is_behind = usize::from(mv.to().0.abs_diff(mv.via().0)) == board.files;
            let is_far = 2 * board.rank(board.relative(mv.from(), game.side())) >= board.ranks;
            !(is_pawn(mv.from()) && is_pawn(mv.via()) && is_behind && is_far)
        }
        MoveKind::Plain if spec.mechanisms.contains(&"indirect_capture") => {
            return game.victims(mv).without(mv.to()).cells().next();
        }
        _ => false,
    };
    has_legs.then(|| mv.via())
}
