//! What a move's side effects let the mover choose, written after the move: `Rxa2/g8`, `Rxb4/b1/Q`.

use heterodox_rules::{Choice, Game, Move, MoveKind};

/// An option that is turned down goes without saying.
pub(super) fn suffix(game: &Game, mv: Move) -> String {
    parts(game, mv, game.choices(mv))
}

pub(super) fn parts(game: &Game, mv: Move, choices: Vec<Choice>) -> String {
    let spec = game.spec();
    let part = |choice| match choice {
        Choice::Entry(kind, on) => {
            let cell =
                if mv.kind() == MoveKind::Castle { spec.board.name(on) } else { String::new() };
            format!("/{}{cell}", spec.piece(kind).symbols[game.side()])
        }
        Choice::Cell(cell) => format!("/{}", spec.board.name(cell)),
        Choice::Type(kind) => format!("/{}", spec.piece(kind).symbols[0]),
        Choice::Attribute(letter) => format!("/{{{}}}", char::from(letter)),
        Choice::Declined => String::new(),
    };
    choices.into_iter().map(part).collect()
}

/// The moves that `text` can mean, given a reader that knows nothing of choices.
pub(super) fn narrow(
    game: &Game,
    moves: &[Move],
    text: &str,
    read: impl Fn(&[Move], &str) -> Vec<Move>,
) -> Vec<Move> {
    if !game.upsets().choices {
        return read(moves, text);
    }
    let mut stems: Vec<Move> = moves.iter().map(|mv| mv.choosing(0)).collect();
    stems.sort();
    stems.dedup();
    let ends = text.rmatch_indices('/').map(|(at, _)| at);
    for (head, tail) in [text.len()].into_iter().chain(ends).map(|at| text.split_at(at)) {
        let tail = tail.to_lowercase();
        let suffixed = |mv| (mv, suffix(game, mv).to_lowercase());
        let meant = read(&stems, head);
        let variants = moves.iter().copied().filter(|mv| meant.contains(&mv.choosing(0)));
        let mut found: Vec<(Move, String)> = variants.map(suffixed).collect();
        if found.iter().any(|(_, suffix)| *suffix == tail) {
            found.retain(|(_, suffix)| *suffix == tail);
        } else {
            found.retain(|(_, suffix)| suffix.starts_with(&format!("{tail}/")));
        }
        if !found.is_empty() {
            return found.into_iter().map(|(mv, _)| mv).collect();
        }
    }
    Vec::new()
}
