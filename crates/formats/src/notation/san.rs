//! Standard algebraic notation, stretched to every kind of move.

use heterodox_rules::{Bits, Cause, Change, Game, Move, MoveKind, Outcome, Piece, PieceType, Side};

use super::follow_ups::{Stage, task_san, write_offer};
use super::plies::{ply_san, words};

/// How much of the origin a move names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Unnamed,
    File,
    Rank,
    Cell,
}

/// Whether one spelling of a move fits the text that is being read.
type Test<'a> = &'a dyn Fn(Move, &String) -> bool;

const ORIGINS: [Origin; 4] = [Origin::Unnamed, Origin::File, Origin::Rank, Origin::Cell];

/// A legal move in SAN, with `+` or `#` if it earns one.
pub fn san(game: &Game, mv: Move) -> String {
    let text = without_sign(game, mv);
    let mut after = game.clone();
    after.play(mv);
    text + check_sign(game.turn_owner(), &after)
}

/// Plays a legal move and returns its [`san`], without copying the game and its history.
pub(crate) fn play_as_san(game: &mut Game, mv: Move) -> String {
    let (text, mover) = (without_sign(game, mv), game.turn_owner());
    game.play(mv);
    text + check_sign(mover, game)
}

fn without_sign(game: &Game, mv: Move) -> String {
    match Stage::of(game) {
        Stage::Usual => unsigned(game, game.legal_moves(), mv),
        Stage::Offer => write_offer(game, mv, |game, mv| unsigned(game, game.legal_moves(), mv)),
        Stage::Task(owed) => task_san(game, owed, mv),
    }
}

/// A legal move with all that taking it back needs: `Ra1xa8 (Knight)`, `e5xd6 (Pawn, en passant)`.
pub fn retraction(game: &Game, mv: Move) -> String {
    let text = match mv.kind() {
        MoveKind::Castle => unsigned(game, game.legal_moves(), mv),
        _ => long(game, mv),
    };
    let victims = game.victims(mv);
    let name = |cell| {
        let man = game.piece_on(cell);
        let neutral = if man.is_neutral() { "neutral " } else { "" };
        let promoted = if man.has(Piece::PROMOTED) { "promoted " } else { "" };
        format!("{neutral}{promoted}{}", game.spec().piece(man.kind()).name)
    };
    let mut remarks: Vec<String> = victims.cells().map(name).collect();
    remarks.extend((mv.kind() == MoveKind::EnPassant).then(|| "en passant".to_owned()));
    let mut after = game.clone();
    after.play(mv);
    for &(change, cause) in after.changes() {
        if let (Change::Put { on, .. }, Cause::Rebirth) = (change, cause) {
            remarks.push(format!("a man appears on {}", game.spec().board.name(on)));
        }
    }
    if remarks.is_empty() { text } else { format!("{text} ({})", remarks.join(", ")) }
}

/// The sign for the ply by `mover` that has led to `after`.
pub(super) fn check_sign(mover: Side, after: &Game) -> &'static str {
    let is_over = after.legal_moves().is_empty();
    match after.last_move() {
        Some(mv) if mv == Move::mate(mv.to()) && !after.piece_on(mv.to()).belongs_to(mover) => "#",
        _ if after.turn_owner() == mover || after.checkers().is_empty() => "",
        // A follow-up can lose the game for a side that has given check.
        _ if is_over
            && !(after.upsets().follow_ups
                && after.outcome().and_then(Outcome::winner) == Some(!mover)) =>
        {
            "#"
        }
        _ => "+",
    }
}

/// Moves that follow each other, with their numbers: `12... Nf6 13. e5`.
pub fn numbered_line(game: &Game, moves: &[Move]) -> String {
    let mut is_first = true;
    let numbered = |game: &Game, moves: &[Move]| {
        let number = move_number(game, std::mem::take(&mut is_first));
        number.map_or(String::new(), |number| number + " ") + &ply_san(game, moves)
    };
    words(game, moves, Game::first_ply, numbered).join(" ")
}

/// The number that precedes the next move: `12.` if it opens that number, else `12...` if `always`.
pub(crate) fn move_number(game: &Game, always: bool) -> Option<String> {
    let diagram = game.diagram();
    let opens = diagram.step == 0 && (game.upsets().turns || diagram.turn.is_multiple_of(2));
    let number = turn_number(game);
    (opens || always).then(|| format!("{number}{}", if opens { "." } else { "..." }))
}

/// Where a turn has several moves, each side's turn has a number of its own.
pub(crate) fn turn_number(game: &Game) -> u32 {
    let turn = game.diagram().turn;
    if game.upsets().turns { turn + 1 } else { turn / 2 + 1 }
}

fn unsigned(game: &Game, moves: &[Move], mv: Move) -> String {
    without_choices(game, moves, mv) + &super::choices::suffix(game, mv)
}

fn without_choices(game: &Game, moves: &[Move], mv: Move) -> String {
    if mv.kind() == MoveKind::Castle {
        let rivals: Vec<Move> = moves
            .iter()
            .copied()
            .filter(|&other| {
                other.choosing(0) != mv.choosing(0) && other.kind() == MoveKind::Castle
            })
            .collect();
        let taken: Vec<String> =
            rivals.into_iter().flat_map(|other| castlings(game, other)).collect();
        let [plain, by_king, by_both] = castlings(game, mv);
        return [plain, by_king].into_iter().find(|text| !taken.contains(text)).unwrap_or(by_both);
    }
    if game.spec().long_notation {
        return long(game, mv);
    }
    let kind = |mv: Move| game.spec().walk(game.piece_on(mv.from()).kind());
    let is_rival = |other: &&Move| {
        let is_travel = !matches!(other.kind(), MoveKind::Castle | MoveKind::Drop | MoveKind::Pass);
        is_travel && other.from() != mv.from() && other.to() == mv.to() && kind(**other) == kind(mv)
    };
    let is_clear = |&origin: &Origin| {
        let text = spell(game, mv, origin, false);
        text.is_some()
            && moves.iter().filter(is_rival).all(|&other| spell(game, other, origin, false) != text)
    };
    let origin = ORIGINS.into_iter().find(is_clear).unwrap_or(Origin::Cell);
    spell(game, mv, origin, false).unwrap_or_default()
}

/// `Nb1-c3`, `Re6xe3`, and `b1=R` for a change of form.
fn long(game: &Game, mv: Move) -> String {
    let mut text =
        turning(game, mv).or_else(|| spell(game, mv, Origin::Cell, false)).unwrap_or_default();
    let [from, to] = [mv.from(), mv.to()].map(|cell| game.spec().board.name(cell));
    if let Some(at) = text.find(&(from.clone() + &to)) {
        text.insert(at + from.len(), '-');
    }
    text
}

/// A change of form without the old form's symbol.
fn turning(game: &Game, mv: Move) -> Option<String> {
    let (spec, kind) = (game.spec(), mv.becomes().filter(|_| mv.kind() == MoveKind::Morph)?);
    Some(format!("{}={}", spec.board.name(mv.to()), spec.piece(kind).symbols[game.side()]))
}

/// `O-O`, then with the king's target, then with the partner's too.
fn castlings(game: &Game, mv: Move) -> [String; 3] {
    let name = |cell| game.spec().board.name(cell);
    let plain = if mv.via() > mv.from() { "O-O" } else { "O-O-O" };
    [
        plain.to_owned(),
        format!("{plain}/{}", name(mv.to())),
        format!("{plain}/{}{}", name(mv.to()), name(mv.partner_target())),
    ]
}

/// `None` where naming so little of the origin is not allowed. Castling is spelt as the king's move.
fn spell(game: &Game, mv: Move, origin: Origin, names_pawns: bool) -> Option<String> {
    let (spec, board) = (game.spec(), &game.spec().board);
    let symbol = |kind: PieceType| spec.piece(kind).symbols[game.side()].as_str();
    let to = board.name(mv.to());
    match (mv.kind(), mv.becomes()) {
        (MoveKind::Pass, _) => return Some("--".to_owned()),
        (MoveKind::Drop, Some(_)) => return Some(format!("{}@{to}", super::dropped(game, mv))),
        _ => {}
    }
    let kind = spec.walk(game.piece_on(mv.from()).kind());
    let is_unnamed = !names_pawns && spec.types().find(|&kind| spec.piece(kind).pawn) == Some(kind);
    let captures = match mv.kind() {
        MoveKind::Strike => game.piece_on(mv.to()).is_man(),
        kind => kind == MoveKind::Remove || game.victims(mv).any(),
    };
    let from = match origin {
        Origin::Cell => board.name(mv.from()),
        _ if matches!(mv.kind(), MoveKind::Remove | MoveKind::Castle) => return None,
        Origin::File => board.letter(board.file(mv.from())).to_string(),
        Origin::Rank if !is_unnamed => (board.rank(mv.from()) + 1).to_string(),
        Origin::Unnamed if !(is_unnamed && captures) => String::new(),
        _ => return None,
    };
    let path = match mv.kind() {
        MoveKind::Through if game.piece_on(mv.to()).is_man() && mv.to() != mv.from() => {
            format!("x{}x", board.name(mv.via()))
        }
        MoveKind::Through => format!("x{}-", board.name(mv.via())),
        _ => (if captures { "x" } else { "" }).to_owned(),
    };
    let to = match mv.kind() {
        MoveKind::Displace => format!("{to}/{}", board.name(mv.via())),
        MoveKind::Strike => format!("{to}/x{}", board.name(mv.via())),
        _ => to,
    };
    let becomes = mv.becomes().or_else(|| game.mutation(mv));
    let promotion = becomes.map_or(String::new(), |kind| format!("={}", symbol(kind)));
    Some(format!("{}{from}{path}{to}{promotion}", if is_unnamed { "" } else { symbol(kind) }))
}

/// A move without what is only said about it: check, praise, `e.p.`, a board `>B`, a rebirth `(Ng8)`.
fn without_remarks(text: &str) -> &str {
    let unsigned = text.trim_end_matches(['+', '#', '!', '?', ' ']);
    let remark =
        ["e.p.", "ep", ">A", ">B"].into_iter().find_map(|remark| unsigned.strip_suffix(remark));
    let rebirth = || {
        let (before, inside) = unsigned.strip_suffix(')')?.rsplit_once('(')?;
        inside.ends_with(|c: char| c.is_ascii_digit()).then_some(before)
    };
    remark.or_else(rebirth).unwrap_or(unsigned).trim_end_matches(['+', '#', ' '])
}

/// Those of `moves` that `text` can mean, forgiving missing signs and extra detail.
pub(super) fn matches(game: &Game, moves: &[Move], text: &str, any_case: bool) -> Vec<Move> {
    let read = |moves: &[Move], text: &str| matches_without_choices(game, moves, text, any_case);
    let has_choices = game.upsets().choices && text.contains('/');
    let text = if has_choices { without_remarks(text) } else { text };
    super::choices::narrow(game, moves, text, read, |mv| unsigned(game, moves, mv))
}

fn matches_without_choices(game: &Game, moves: &[Move], text: &str, any_case: bool) -> Vec<Move> {
    let text = without_remarks(text).replace(['–', '‑'], "-");
    let text = if any_case { text.to_lowercase() } else { text };
    let text = match text.split_once(['@', '*']) {
        Some(("", cell)) => format!("P@{cell}"),
        Some((piece, cell)) => format!("{piece}@{cell}"),
        None if text.starts_with("0-0") => {
            text.replacen("0-0-0", "O-O-O", 1).replacen("0-0", "O-O", 1)
        }
        None if text.eq_ignore_ascii_case("pass") => "--".to_owned(),
        None => text,
    };
    let board = &game.spec().board;
    let signs = |c: char| "-=:×()".contains(c) || (c == 'x' && board.file_of_letter('x').is_none());
    let bare = |text: &str| if text == "--" { text.to_owned() } else { text.replace(signs, "") };
    let (wanted, lower) = (bare(&text), text.to_lowercase());
    let spellings = |mv: Move| {
        let forms = ORIGINS
            .into_iter()
            .flat_map(|origin| [false, true].map(|named| spell(game, mv, origin, named)))
            .flatten();
        forms
            .chain(turning(game, mv))
            .chain(game.spec().long_notation.then(|| long(game, mv)))
            .chain(
                (mv.kind() == MoveKind::Castle).then(|| castlings(game, mv)).into_iter().flatten(),
            )
            .collect::<Vec<_>>()
    };
    let plausible = |mv: &Move| {
        matches!(mv.kind(), MoveKind::Castle | MoveKind::Pass)
            || lower.contains(&board.name(mv.to()))
    };
    let candidates: Vec<(Move, Vec<String>)> =
        moves.iter().copied().filter(plausible).map(|mv| (mv, spellings(mv))).collect();
    let fits = |spelling: &str| {
        if any_case {
            bare(spelling).eq_ignore_ascii_case(&wanted)
        } else {
            bare(spelling) == wanted
        }
    };
    let tests: [Test; 3] = [
        &|mv, spelling| *spelling == text && without_choices(game, moves, mv) == text,
        &|_, spelling| fits(spelling),
        // A promotion without its piece is offered as a choice.
        &|_, spelling| spelling.split_once('=').is_some_and(|(before, _)| fits(before)),
    ];
    let passing = |test: Test| {
        let found = candidates
            .iter()
            .filter(|(mv, spellings)| spellings.iter().any(|spelling| test(*mv, spelling)));
        found.map(|&(mv, _)| mv).collect::<Vec<_>>()
    };
    tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default()
}
