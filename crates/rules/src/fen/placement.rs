//! The first field of a FEN: the board and the hands.

use std::fmt::Write;

use super::{FenError, Field, attributes, fields};
use crate::definition::excerpt;
use crate::{Cell, Diagram, Piece, PieceType, Side, Spec};

/// The pieces in both hands, and those in both prisons.
const MOST_IN_RESERVE: usize = 1000;

enum Token<'t> {
    Empty(usize),
    Wall,
    /// `=+(AB){ck}~^`, where only the letters are needed.
    Man(Field<'t>),
}

impl Token<'_> {
    fn width(&self) -> usize {
        if let Token::Empty(cells) = self { *cells } else { 1 }
    }
}

fn tokens(field: Field<'_>) -> Result<Vec<Token<'_>>, FenError> {
    let (mut tokens, mut rest) = (Vec::new(), field.text);
    while let Some(first) = rest.chars().next() {
        let part = |length: usize| field.part(&rest[..length]);
        let length = if first.is_ascii_digit() {
            let length = rest.bytes().take_while(u8::is_ascii_digit).count();
            tokens.push(Token::Empty(part(length).number(Cell::LIMIT as u32)? as usize));
            length
        } else if first == '*' {
            tokens.push(Token::Wall);
            1
        } else {
            let body = rest.trim_start_matches(['=', '+']);
            let letters = match body.chars().next() {
                Some('(') => body.find(')').map(|end| end + 1),
                Some(letter) if letter.is_ascii_alphabetic() => Some(1),
                _ => None,
            };
            let unexpected = || {
                part(first.len_utf8())
                    .error(format!("unexpected `{}` in the position", first.escape_debug()))
            };
            let mut after = body[letters.ok_or_else(unexpected)?..].trim_start_matches(['~', '^']);
            if after.starts_with('{') {
                let unclosed = || part(rest.len()).error("the attributes lack their closing `}`");
                after =
                    after.split_once('}').ok_or_else(unclosed)?.1.trim_start_matches(['~', '^']);
            }
            let length = rest.len() - after.len();
            tokens.push(Token::Man(part(length)));
            length
        };
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// The ranks from the top, and the hands.
fn split(text: &str) -> Result<(Vec<Field<'_>>, Option<Field<'_>>), FenError> {
    let field = fields(text)?[0];
    let (board, hand) = match field.text.split_once('[') {
        Some((board, hand)) => {
            let text = hand
                .strip_suffix(']')
                .ok_or_else(|| field.error("the hand lacks its closing `]`"))?;
            (board, Some(field.part(text.trim_matches('-'))))
        }
        None => (field.text, None),
    };
    Ok((field.part(board).split('/').collect(), hand))
}

/// The cells in each rank, from the top.
pub fn rank_widths(text: &str) -> Result<Vec<usize>, FenError> {
    split(text)?
        .0
        .into_iter()
        .map(|rank| Ok(tokens(rank)?.iter().map(Token::width).sum()))
        .collect()
}

pub(crate) fn read_placement(spec: &Spec, text: &str) -> Result<Diagram, FenError> {
    let board = &spec.board;
    let (mut ranks, mut hand) = split(text)?;
    if spec.hands && hand.is_none() && ranks.len() == board.ranks + 1 {
        hand = ranks.pop();
    }
    if ranks.len() != board.ranks {
        return Err(fields(text)?[0].error(format!(
            "the board has {} ranks, but this has {}",
            board.ranks,
            ranks.len()
        )));
    }
    let mut diagram = Diagram::empty(board);
    for (rank, field) in ranks.into_iter().rev().enumerate() {
        let tokens = tokens(field)?;
        let (found, cells) =
            (tokens.iter().map(Token::width).sum::<usize>(), board.row(rank).count());
        if found != cells {
            return Err(field
                .error(format!("rank {} has {found} cells, but should have {cells}", rank + 1)));
        }
        let mut row = board.row(rank);
        for token in tokens {
            let piece = match token {
                Token::Empty(_) => Piece::NONE,
                Token::Wall => Piece::WALL,
                Token::Man(field) => read_man(spec, field)?,
            };
            row.by_ref().take(token.width()).for_each(|cell| diagram.men[cell.index()] = piece);
        }
    }
    if let Some(hand) = hand {
        read_hands(spec, hand, &mut diagram)?;
    }
    Ok(diagram)
}

/// The hands, then after a `#` the prisoners.
fn read_hands(spec: &Spec, field: Field, diagram: &mut Diagram) -> Result<(), FenError> {
    let (hands, prisons) = field.text.split_once('#').unwrap_or((field.text, ""));
    let prisons = Field { text: prisons, at: field.at + field.text.len() - prisons.len() };
    diagram.hands = read_reserve(spec, Field { text: hands, ..field })?;
    diagram.prisons = read_reserve(spec, prisons)?;
    if !spec.hands && !diagram.hands.is_empty() {
        Err(field.error("this game has no drops, so nothing can be in hand"))
    } else if !spec.has_prisons() && !diagram.prisons.is_empty() {
        Err(prisons.error("this game has no prisons"))
    } else {
        Ok(())
    }
}

fn read_reserve(spec: &Spec, list: Field) -> Result<Vec<(Side, PieceType)>, FenError> {
    let mut pieces = Vec::new();
    for token in tokens(list)? {
        let Token::Man(field) = token else {
            return Err(list.error("a hand lists each piece by its symbol"));
        };
        let piece = read_man(spec, field)?;
        let side = piece.side().ok_or_else(|| field.error("a neutral piece cannot be in hand"))?;
        pieces.push((side, piece.kind()));
    }
    if pieces.len() > MOST_IN_RESERVE {
        return Err(list.error(format!("at most {MOST_IN_RESERVE} pieces can be held")));
    }
    pieces.sort_by_key(|&(side, kind)| (side as u8, kind));
    Ok(pieces)
}

pub(super) fn read_man(spec: &Spec, field: Field) -> Result<Piece, FenError> {
    let (letters, braced) = field.text.split_once('{').unwrap_or((field.text, ""));
    let symbol = letters.replace(['=', '(', ')', '~', '^'], "");
    let side =
        if symbol.contains(|c: char| c.is_ascii_lowercase()) { Side::Black } else { Side::White };
    let Some(kind) = spec.type_with_symbol(&symbol, side) else {
        let known: Vec<&str> =
            spec.pieces.iter().map(|piece| piece.symbols[side].as_str()).collect();
        return Err(field.error(format!(
            "no piece has the symbol `{}`; this game has {}",
            excerpt(&symbol),
            known.join(" ")
        )));
    };
    let piece =
        if field.text.contains('=') { Piece::neutral(kind) } else { Piece::new(side, kind) };
    let attributes = braced.split('}').next().unwrap_or_default();
    Ok(attributes::read(spec, piece, attributes)
        .map_err(|message| field.error(message))?
        .with(Piece::PROMOTED, spec.reserves.demotes && field.text.contains('~'))
        .with(Piece::LAYER, field.text.contains('^')))
}

/// A man as a FEN writes it: `N`, `+p`, `(CK)`, `=B` if neutral, `S{c}` with an attribute, `Q~` if promoted, `R^` on the second board.
pub fn symbol(spec: &Spec, piece: Piece) -> String {
    let side = piece.side().unwrap_or(Side::White);
    let symbol = &spec.piece(piece.kind()).symbols[side];
    let letters = symbol.trim_start_matches('+');
    let sign = |sign, shown| if shown { sign } else { "" };
    let cased = if side == Side::White { letters.to_owned() } else { letters.to_lowercase() };
    [
        sign("=", piece.is_neutral()),
        sign("+", letters != symbol),
        sign("(", letters.len() > 1),
        &cased,
        sign(")", letters.len() > 1),
        &attributes::write(spec, piece),
        sign("~", piece.has(Piece::PROMOTED)),
        sign("^", piece.has(Piece::LAYER)),
    ]
    .concat()
}

pub(super) fn write(spec: &Spec, diagram: &Diagram) -> String {
    // An origin goes without saying while the piece stands on it.
    let shown = |cell| {
        let piece = diagram.piece_on(cell);
        piece.with_origin(piece.origin().filter(|&origin| origin != cell))
    };
    let rank = |rank| {
        let row: Vec<Piece> = spec.board.row(rank).map(shown).collect();
        let run = |run: &[Piece]| match run[0] {
            Piece::NONE => run.len().to_string(),
            Piece::WALL => "*".to_owned(),
            piece => symbol(spec, piece),
        };
        row.chunk_by(|a, b| [*a, *b] == [Piece::NONE; 2]).map(run).collect::<String>()
    };
    let mut text = (0..spec.board.ranks).rev().map(rank).collect::<Vec<_>>().join("/");
    if spec.hands && !spec.reserves.endless {
        let listed = |pieces: &[(Side, PieceType)]| -> String {
            pieces.iter().map(|&(side, kind)| symbol(spec, Piece::new(side, kind))).collect()
        };
        let mut hands = listed(&diagram.hands);
        if !diagram.prisons.is_empty() {
            hands = format!("{hands}#{}", listed(&diagram.prisons));
        }
        write!(text, "[{hands}]").expect("writing to a string");
    }
    text
}
