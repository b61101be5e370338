//! The short way from ordinary SAN to its move, which writes no text and allocates nothing.

use heterodox_rules::{Cell, Game, Move, MoveKind, PieceType};

/// What `Nbd7`, `exd5` or `e8=Q` says.
struct Parts {
    kind: PieceType,
    file: Option<usize>,
    rank: Option<usize>,
    to: Cell,
    promotion: Option<PieceType>,
    /// A pawn that names no file captures nothing.
    is_push: bool,
}

/// The one legal move that `text` plainly is. Anything else is left to the full reader.
pub(crate) fn read(game: &Game, text: &str) -> Option<Move> {
    let text = text.trim_end_matches(['+', '#']);
    if let "O-O" | "O-O-O" = text {
        return only(game, |mv| {
            mv.kind() == MoveKind::Castle && (mv.via() > mv.from()) == (text == "O-O")
        });
    }
    let (parts, board) = (parse(game, text)?, &game.spec().board);
    only(game, |mv| {
        mv.to() == parts.to
            && matches!(mv.kind(), MoveKind::Plain | MoveKind::LongStep | MoveKind::EnPassant)
            && game.piece_on(mv.from()).kind() == parts.kind
            && mv.becomes() == parts.promotion
            && parts.file.is_none_or(|file| file == board.file(mv.from()))
            && parts.rank.is_none_or(|rank| rank == board.rank(mv.from()))
            && !(parts.is_push && board.file(mv.from()) != board.file(mv.to()))
    })
    .filter(|_| !(parts.is_push && game.piece_on(parts.to).is_man()))
}

fn only(game: &Game, fits: impl Fn(Move) -> bool) -> Option<Move> {
    let mut found = game.legal_moves().iter().copied().filter(|&mv| fits(mv));
    found.next().filter(|_| found.next().is_none())
}

fn parse(game: &Game, text: &str) -> Option<Parts> {
    let (spec, board) = (game.spec(), &game.spec().board);
    let named = |symbol: &[u8]| {
        spec.types().find(|&kind| spec.piece(kind).symbols[game.side()].as_bytes() == symbol)
    };
    let file_of = |letter: u8| board.file_of_letter(letter.into()).filter(|_| letter >= b'a');
    let (text, promotion) = match text.as_bytes() {
        [rest @ .., b'=', symbol] => (rest, Some(named(&[*symbol])?)),
        text => (text, None),
    };
    let (symbol, rest) = text.split_at(text.iter().take_while(|c| c.is_ascii_uppercase()).count());
    let (rest, rank) = split_rank(rest);
    let (&file, rest) = rest.split_last()?;
    let to = board.at(file_of(file)?, rank?)?;
    let rest = match rest {
        // On the widest boards `x` is a file too.
        [.., b'x'] if file_of(b'x').is_some() => return None,
        [rest @ .., b'x'] | rest => rest,
    };
    let (rest, rank) = split_rank(rest);
    let file = match *rest {
        [] => None,
        [letter] => Some(file_of(letter)?),
        _ => return None,
    };
    let kind = match (symbol, file, rank) {
        ([], None, Some(_)) => return None,
        ([], ..) => spec.types().find(|&kind| spec.piece(kind).pawn)?,
        _ => named(symbol)?,
    };
    Some(Parts { kind, file, rank, to, promotion, is_push: symbol.is_empty() && file.is_none() })
}

/// Takes a rank's number off the end, and counts it from 0.
fn split_rank(text: &[u8]) -> (&[u8], Option<usize>) {
    match *text {
        [ref rest @ .., tens @ b'1'..=b'9', units @ b'0'..=b'9'] => {
            (rest, Some(usize::from(10 * (tens - b'0') + units - b'0') - 1))
        }
        [ref rest @ .., units @ b'1'..=b'9'] => (rest, Some(usize::from(units - b'1'))),
        _ => (text, None),
    }
}
