//! What a FEN writes in braces after a man: `{r}`, `{ck}`, `{@g1}`.

use crate::definition::excerpt;
use crate::{Piece, Spec};

const ROYAL: char = 'r';

/// Gives `piece` the attributes that stand between the braces.
pub(super) fn read(spec: &Spec, mut piece: Piece, text: &str) -> Result<Piece, String> {
    let (letters, origin) = text.split_once('@').map_or((text, None), |(a, b)| (a, Some(b)));
    for letter in letters.chars().map(|letter| letter.to_ascii_lowercase()) {
        let known = Piece::ATTRIBUTES.into_iter().find(|&(_, known, _)| known == letter);
        piece = match known {
            Some((flag, ..)) => piece.with(flag, true),
            None if letter == ROYAL => {
                let name = &spec.piece(piece.kind()).name;
                let form = spec.royal_form(piece.kind());
                piece.with_kind(form.ok_or_else(|| format!("this game has no royal {name}"))?)
            }
            None => {
                let known = Piece::ATTRIBUTES.map(|(_, letter, name)| format!("{letter} {name}"));
                let (letter, known) = (letter.escape_debug(), known.join(", "));
                return Err(format!("`{letter}` is no attribute; they are r royal, {known}"));
            }
        };
    }
    let cell = |name: &str| {
        let unknown = || format!("`{}` is not a cell of this board", excerpt(name));
        spec.board.cell_named(name).ok_or_else(unknown)
    };
    Ok(piece.with_origin(origin.map(cell).transpose()?))
}

/// The letters of a piece's attributes.
pub fn letters(spec: &Spec, piece: Piece) -> String {
    let royal = spec.piece(piece.kind()).form_of.map(|_| ROYAL);
    let flags = Piece::ATTRIBUTES.into_iter().filter(|&(flag, ..)| piece.has(flag));
    royal.into_iter().chain(flags.map(|(_, letter, _)| letter)).collect()
}

pub(super) fn write(spec: &Spec, piece: Piece) -> String {
    let origin = piece.origin().map(|cell| format!("@{}", spec.board.name(cell)));
    let text = letters(spec, piece) + &origin.unwrap_or_default();
    if text.is_empty() { text } else { format!("{{{text}}}") }
}
