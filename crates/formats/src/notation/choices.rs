//! What a move's side effects let the mover choose, written after the move: `Rxa2/g8`, `Rxb4/b1/Q`.

use heterodox_rules::{Choice, Game, Move, MoveKind};

const DECLINED: &str = "/-";

pub(super) fn suffix(game: &Game, mv: Move) -> String {
    parts(game, mv, game.choices(mv))
}

/// What [`suffix`] leaves out, for where the text goes on with something that could pass for an answer.
pub(super) fn unsaid(game: &Game, mv: Move) -> String {
    let declined = game.choices(mv).into_iter().rev().take_while(|&it| it == Choice::Declined);
    DECLINED.repeat(declined.count())
}

/// An option that is turned down goes without saying, unless an answer follows.
pub(super) fn parts(game: &Game, mv: Move, mut choices: Vec<Choice>) -> String {
    let spec = game.spec();
    while choices.pop_if(|last| *last == Choice::Declined).is_some() {}
    let part = |choice| match choice {
        Choice::Entry(kind, on) => {
            let cell =
                if mv.kind() == MoveKind::Castle { spec.board.name(on) } else { String::new() };
            format!("/{}{cell}", spec.piece(kind).symbols[game.side()])
        }
        Choice::Cell(cell) => format!("/{}", spec.board.name(cell)),
        Choice::Type(kind) => format!("/{}", spec.piece(kind).symbols[0]),
        Choice::Attribute(letter) => format!("/{{{}}}", char::from(letter)),
        Choice::Declined => DECLINED.to_owned(),
    };
    choices.into_iter().map(part).collect()
}

/// The moves that `text` can mean, given a reader that knows nothing of choices.
/// A move's own text may hold a `/` too. Of two readings, the one that `write` spells so wins.
pub(super) fn narrow(
    game: &Game,
    moves: &[Move],
    text: &str,
    read: impl Fn(&[Move], &str) -> Vec<Move>,
    write: impl Fn(Move) -> String,
) -> Vec<Move> {
    if !game.upsets().choices {
        return read(moves, text);
    }
    let mut stems: Vec<Move> = moves.iter().map(|mv| mv.choosing(0)).collect();
    stems.sort();
    stems.dedup();
    let reading = |at: usize| {
        let (meant, tail) = (read(&stems, &text[..at]), text[at..].trim_end_matches(DECLINED));
        let variants = moves.iter().copied().filter(|mv| meant.contains(&mv.choosing(0)));
        answering(game, variants, &tail.to_lowercase())
    };
    let ends = [text.len()].into_iter().chain(text.rmatch_indices('/').map(|(at, _)| at));
    let readings = ends.map(reading).filter(|found| !found.is_empty());
    readings
        .reduce(|best, next| if write(next[0]) == text { next } else { best })
        .unwrap_or_default()
}

/// Those of `moves` that give just these answers, or else those that begin with them.
fn answering(game: &Game, moves: impl Iterator<Item = Move>, answers: &str) -> Vec<Move> {
    let mut found: Vec<_> = moves.map(|mv| (mv, suffix(game, mv).to_lowercase())).collect();
    if found.iter().any(|(_, suffix)| suffix == answers) {
        found.retain(|(_, suffix)| suffix == answers);
    } else {
        found.retain(|(_, suffix)| suffix.starts_with(&format!("{answers}/")));
    }
    found.into_iter().map(|(mv, _)| mv).collect()
}
