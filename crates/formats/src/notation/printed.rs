//! Moves as books and magazines print them, tried when a text is neither SAN nor coordinates.

use heterodox_rules::{Bits, Board, Cell, Game, Move, MoveKind};

/// The same move in SAN, if `text` uses a printer's habit.
fn respell(game: &Game, text: &str) -> Option<String> {
    let spec = game.spec();
    let has = |symbol: &str| spec.type_with_symbol(symbol, game.side()).is_some();
    let letter = |c: char| match c {
        '♔'..='♟' => ['K', 'Q', 'R', 'B', 'N', 'P'][(c as usize - '♔' as usize) % 6],
        // Problemists keep N for the nightrider.
        'S' if !has("S") && has("N") => 'N',
        '†' => '+',
        '‡' | '≠' => '#',
        '–' | '—' => '-',
        _ => c,
    };
    let letters: String = text.chars().map(letter).collect();
    let unsigned = letters.trim_end_matches(['+', '#', '.', '!', '?']);
    let unsigned =
        ["ch", "mate"].iter().find_map(|it| unsigned.strip_suffix(it)).unwrap_or(unsigned);
    let respelt = spec.hands.then(|| drop(game, unsigned)).flatten();
    let respelt = respelt.or_else(|| unchanged(unsigned).map(str::to_owned));
    Some(respelt.unwrap_or_else(|| unsigned.to_owned())).filter(|respelt| respelt != text)
}

/// `*Qg6`, `PNb6` for a pocket knight, and an exchange such as `(Q-B)*c3`.
fn drop(game: &Game, text: &str) -> Option<String> {
    let start = text.trim_end_matches(|c: char| c.is_ascii_digit()).char_indices().last()?.0;
    let (head, cell) = text.split_at(start);
    game.spec().board.cell_named(cell)?;
    if let Some((exchange, rest)) = head.strip_prefix('(').and_then(|head| head.split_once(')')) {
        let (_, piece) = exchange.split_once('-')?;
        let named = rest.trim_matches(['*', '@']);
        return (named.is_empty() || named == piece).then(|| format!("({exchange}){piece}@{cell}"));
    }
    let piece = head.strip_prefix(['*', '@', 'P'])?;
    game.spec().type_with_symbol(piece, game.side()).map(|_| format!("{piece}@{cell}"))
}

/// `Qxg4(Q)`, where the captor becomes what it is already.
fn unchanged(text: &str) -> Option<&str> {
    let (mv, symbol) = text.strip_suffix(')')?.rsplit_once('(')?;
    let named = &mv[..mv.find(|c: char| !c.is_ascii_uppercase())?];
    (symbol == if named.is_empty() { "P" } else { named }).then_some(mv)
}

/// Those of `moves` that `text` can mean.
pub(super) fn matches(game: &Game, moves: &[Move], text: &str) -> Vec<Move> {
    let board = &game.spec().board;
    let target = text.trim_end_matches(['+', '#']).strip_suffix(':');
    // A shot is named by its target alone: `d5:`.
    if let Some(cell) = target.and_then(|name| board.cell_named(name)) {
        return moves.iter().copied().filter(|&mv| game.victims(mv).has(cell)).collect();
    }
    let in_san = || Some(super::san::matches(game, moves, &respell(game, text)?, false));
    shogi(game, moves, text).or_else(in_san).unwrap_or_default()
}

/// `P7g-7f`, `Sx3c+`, `S*5b` and `7g7f`. Here `+` promotes, and `=` declines to.
fn shogi(game: &Game, moves: &[Move], text: &str) -> Option<Vec<Move>> {
    let (spec, board) = (game.spec(), &game.spec().board);
    let text = text.trim_end_matches(['#', '!', '?']);
    let promotes = text.chars().last().filter(|c| "+=".contains(*c)).map(|sign| sign == '+');
    let (rest, to) = shogi_cell(board, text.trim_end_matches(['+', '=']))?;
    let is_drop = rest.ends_with(['*', '\'', '’', '@']);
    let rest = rest.trim_end_matches(['-', '–', 'x', '×', '*', '\'', '’', '@']);
    let (symbol, from) = shogi_cell(board, rest).map_or((rest, None), |(it, at)| (it, Some(at)));
    let kind = match symbol {
        "" if from.is_some() => None,
        _ => Some(spec.type_with_symbol(symbol, game.side())?),
    };
    let fits = |mv: &Move| match mv.kind() {
        MoveKind::Drop => is_drop && mv.becomes() == kind,
        MoveKind::Plain => {
            !is_drop
                && from.is_none_or(|from| from == mv.from())
                && kind.is_none_or(|kind| kind == game.piece_on(mv.from()).kind())
                && promotes.is_none_or(|promotes| promotes == mv.becomes().is_some())
        }
        _ => false,
    };
    let found: Vec<Move> = moves.iter().copied().filter(|mv| mv.to() == to).filter(fits).collect();
    // Without a sign, a piece promotes only where it must.
    let declines =
        |mv: &Move| mv.promotion().is_none() || !found.contains(&Move::plain(mv.from(), to));
    Some(found.iter().copied().filter(declines).collect())
}

/// Takes a cell off the end: its file counted from White's right, then its rank lettered from the top.
fn shogi_cell<'t>(board: &Board, text: &'t str) -> Option<(&'t str, Cell)> {
    let numbered = text.strip_suffix(|c: char| c.is_ascii_lowercase())?;
    let rest = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
    let file = board.files.checked_sub(numbered[rest.len()..].parse().ok()?)?;
    let rank = board.ranks.checked_sub(usize::from(text.as_bytes()[numbered.len()] - b'a') + 1)?;
    Some((rest, board.at(file, rank)?))
}
