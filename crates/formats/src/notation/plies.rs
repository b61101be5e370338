//! A move and its follow-ups as one word: `Nb4*c2,c4`, `e4/a6`, `a3,a2`, `(Qf3)Qh5`.

use heterodox_rules::{Game, Move, MoveKind};

use super::follow_ups::{Reader, Stage, UNFINISHED, against_rule, task_body, unsigned};
use super::san::{check_sign, san};
use super::{Coordinates, MoveError, check_length, choices};

const JOINTS: [char; 5] = [',', '*', '/', '^', '='];
/// One move's own text holds fewer joints than this.
const MOST_JOINTS: usize = 6;

/// A legal line in SAN, a ply to a word.
pub fn san_line(game: &Game, line: &[Move]) -> Vec<String> {
    words(game, line, Game::first_ply, ply_san)
}

/// Writes a legal line in the parts that `first` cuts off it.
pub(super) fn words(
    game: &Game,
    mut line: &[Move],
    first: for<'l> fn(&Game, &'l [Move]) -> &'l [Move],
    mut write: impl FnMut(&Game, &[Move]) -> String,
) -> Vec<String> {
    let (mut game, mut words) = (game.clone(), Vec::new());
    while !line.is_empty() {
        let moves = first(&game, line);
        words.push(write(&game, moves));
        for &mv in moves {
            game.play(mv);
        }
        line = &line[moves.len()..];
    }
    words
}

/// Moves of one ply in SAN. They may begin or end part-way through it.
pub fn ply_san(game: &Game, moves: &[Move]) -> String {
    if let ([mv], false) = (moves, game.upsets().follow_ups) {
        return san(game, *mv);
    }
    let mut after = game.clone();
    let (mut text, mut unsaid) = (String::new(), String::new());
    for (index, &mv) in moves.iter().enumerate() {
        let joint = after.owed().map(|owed| owed.what.joint).filter(|_| index > 0);
        let is_mate =
            mv == Move::mate(mv.to()) && !after.piece_on(mv.to()).belongs_to(after.side());
        match (Stage::of(&after), joint) {
            (Stage::Offer, _) => {}
            (_, None) => text += unsigned(&san(&after, mv)),
            (Stage::Task(_), _) if is_mate || mv == Move::PASS => {}
            (stage, Some(joint)) => {
                let is_listed = joint == '*' && after.answered().is_some();
                text.extend((joint == '/').then_some(unsaid));
                text.push(if is_listed { ',' } else { joint });
                text += &match stage {
                    Stage::Task(_) => task_body(&after, mv),
                    _ => unsigned(&san(&after, mv)).to_owned(),
                };
            }
        }
        unsaid = choices::unsaid(&after, mv);
        after.play(mv);
    }
    if game.is_offering() {
        text = write_offers(game, moves, |game, mv| unsigned(&san(game, mv)).to_owned());
    } else if after.owed().is_some() {
        text.push(UNFINISHED);
    }
    text + check_sign(game.turn_owner(), &after)
}

/// The move that was not played, in brackets, and then the one that was or still may be.
fn write_offers(game: &Game, moves: &[Move], write: impl Fn(&Game, Move) -> String) -> String {
    let (plain, last) = (game.without_offers(), moves[moves.len() - 1]);
    let is_open = last.kind() == MoveKind::Offer;
    let earlier = game.owed().into_iter().flat_map(|owed| owed.moves());
    if is_open && earlier.chain(moves[..moves.len() - 1].iter().copied()).any(|mv| mv == last) {
        return format!("({})", write(&plain, last.offered()));
    }
    let declined = moves.iter().map(|mv| mv.offered()).find(|&mv| mv != last.offered());
    let mut text = declined.map_or(String::new(), |mv| format!("({})", write(&plain, mv)));
    text += &write(&plain, last.offered());
    text.extend(is_open.then_some(UNFINISHED));
    text
}

/// Reads a move with as many of its follow-ups as the word gives, and any that leave no choice.
pub fn read_ply(game: &Game, text: &str) -> Result<Vec<Move>, MoveError> {
    Coordinates::default().read_ply(game, text)
}

impl Coordinates {
    /// Moves of one ply as one word, with commas between them.
    pub fn write_ply(self, game: &Game, moves: &[Move]) -> String {
        if let ([mv], false) = (moves, game.upsets().follow_ups) {
            return self.write(game, *mv);
        } else if game.is_offering() {
            return write_offers(game, moves, |game, mv| self.write(game, mv));
        }
        let (mut game, mut legs) = (game.clone(), Vec::new());
        for &mv in moves {
            if legs.is_empty() || mv != Move::PASS {
                legs.push(self.write(&game, mv));
            }
            game.play(mv);
        }
        let mut text = legs.join(",");
        text.extend(
            (game.owed().is_some() && game.side() == game.turn_owner()).then_some(UNFINISHED),
        );
        text
    }

    /// Like [`read_ply`], with coordinates in this style.
    pub fn read_ply(self, game: &Game, text: &str) -> Result<Vec<Move>, MoveError> {
        read_with(game, text.trim(), &|game, text| self.read(game, text))
    }

    /// The same for coordinates alone.
    pub fn read_ply_strictly(self, game: &Game, text: &str) -> Result<Vec<Move>, MoveError> {
        read_with(game, text, &|game, text| self.read_strictly(game, text))
    }
}

fn read_with(game: &Game, text: &str, read: Reader) -> Result<Vec<Move>, MoveError> {
    if !game.upsets().follow_ups {
        return Ok(vec![read(game, text)?]);
    }
    check_length(text)?;
    let (body, is_open) = text.strip_suffix(UNFINISHED).map_or((text, false), |body| (body, true));
    let (mut after, mut moves) = (game.clone(), Vec::new());
    if game.is_offering() {
        return read_offers(after, body, is_open, read);
    }
    read_steps(&mut after, body, read, &mut moves)?;
    while let Some(mv) = implied(&after, text).filter(|_| !is_open && after.side() == game.side()) {
        after.play(mv);
        moves.push(mv);
    }
    Ok(moves)
}

/// The follow-up that a word stands for without naming it.
fn implied(game: &Game, text: &str) -> Option<Move> {
    let Stage::Task(_) = Stage::of(game) else { return None };
    let legal = || game.legal_moves().iter().copied();
    let mates = |&mv: &Move| {
        text.trim_end_matches(['!', '?']).ends_with('#')
            && mv == Move::mate(mv.to())
            && !game.piece_on(mv.to()).belongs_to(game.side())
    };
    legal().find(mates).or(game.forced_follow_up()).or(legal().find(|&mv| mv == Move::PASS))
}

/// Plays the moves that `text` names. A joint may also lie within a move, so each is tried as the end of one.
fn read_steps(
    game: &mut Game,
    text: &str,
    read: Reader,
    moves: &mut Vec<Move>,
) -> Result<(), MoveError> {
    let cuts = text.match_indices(JOINTS).map(|(at, _)| at).filter(|&at| at > 0);
    let ends: Vec<usize> = cuts.chain([text.len()]).take(MOST_JOINTS).collect();
    let (mut first_error, mut later_error) = (None, None);
    let (is_task, mut last) = (matches!(Stage::of(game), Stage::Task(_)), None);
    for &end in ends.iter().rev() {
        let mv = match read(game, &text[..end]) {
            // A task's choice reads alike with any joints after it, and what follows is tried once.
            Ok(mv) if is_task && last.replace(mv) == Some(mv) => continue,
            Ok(mv) => mv,
            Err(error) => {
                let is_vaguer = matches!(error, MoveError::Unknown { .. }) && first_error.is_some();
                first_error = if is_vaguer { first_error } else { Some(error) };
                continue;
            }
        };
        game.play(mv);
        moves.push(mv);
        let rest = text[end..].trim_start_matches([',', '/']);
        let outcome = match game.owed() {
            _ if end == text.len() => Ok(()),
            Some(_) => read_steps(game, rest, read, moves),
            None => Err(MoveError::Illegal {
                text: heterodox_rules::definition::excerpt(rest),
                reason: "nothing more follows that move",
            }),
        };
        let Err(error) = outcome else { return Ok(()) };
        later_error.get_or_insert(error);
        game.undo();
        moves.pop();
    }
    Err(later_error.or(first_error).expect("some end has been tried"))
}

/// Plays towards `(declined)played`, of which either half may be missing.
fn read_offers(
    mut game: Game,
    text: &str,
    is_open: bool,
    read: Reader,
) -> Result<Vec<Move>, MoveError> {
    if let Some(answer) = read(&game, text).ok().filter(|_| game.side() != game.turn_owner()) {
        return Ok(vec![answer]);
    }
    let plain = game.without_offers();
    let halves = text.strip_prefix('(').into_iter().flat_map(|rest| {
        rest.match_indices(')').map(move |(at, _)| (&rest[..at], rest[at + 1..].trim_start()))
    });
    let mut halves = halves.take(MOST_JOINTS).map(|(declined, played)| {
        let played = (!played.is_empty()).then(|| read(&plain, played)).transpose()?;
        Ok((Some(read(&plain, declined)?), played))
    });
    // Read whole, `(b3)c4` would pass for a bishop's move.
    let (declined, played) = match halves.next() {
        Some(first) => first.or_else(|error| halves.find_map(Result::ok).ok_or(error))?,
        None => (None, Some(read(&plain, text)?)),
    };
    let (offer, outright) = (played.map(Move::offer), played.filter(|_| !is_open));
    let mut moves: Vec<Move> = Vec::new();
    while moves.is_empty() || game.owed().is_some() {
        let own_offer = offer.filter(|_| game.side() == game.turn_owner());
        let mut wishes = [declined.map(Move::offer), outright, own_offer].into_iter().flatten();
        let Some(mv) = wishes.find(|mv| game.legal_moves().contains(mv)) else { break };
        game.play(mv);
        moves.push(mv);
    }
    let is_spent = declined.is_none_or(|mv| moves.contains(&mv.offer()))
        && (declined.is_none() || played.is_none() || is_open || game.owed().is_none());
    if moves.is_empty() || !is_spent { Err(against_rule(&game, text)) } else { Ok(moves) }
}
