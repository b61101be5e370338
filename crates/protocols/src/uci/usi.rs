//! USI's squares and positions. Files count from the first player's right, and ranks are letters from the far side.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use heterodox_rules::definition::excerpt;
use heterodox_rules::{Board, Game, Piece, Side, fen};

/// The usual order of a hand. Other pieces come first.
const HAND_ORDER: &str = "RBGSNLP";
/// More of one piece than any hand holds.
const MOST_IN_HAND: usize = 255;
const LONGEST_MOVE: usize = 1000;

/// A leading number, and the rest.
fn split_number(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().ok(), rest)
}

/// Rewrites each square that `square` finds at the head of some text, and the sign of a drop.
fn rewrite<'t>(
    mut text: &'t str,
    [old_sign, new_sign]: [char; 2],
    square: impl Fn(&'t str) -> Option<(String, &'t str)>,
) -> String {
    let mut written = String::new();
    while let Some(first) = text.chars().next() {
        let kept = || {
            let letter = if first == old_sign { new_sign } else { first };
            (letter.to_string(), &text[first.len_utf8()..])
        };
        let (part, rest) = square(text).unwrap_or_else(kept);
        written += &part;
        text = rest;
    }
    written
}

/// `c3c4` becomes `7g7f`, and `P@e5` becomes `P*5e`.
pub fn from_coordinates(board: &Board, text: &str) -> String {
    rewrite(text, ['@', '*'], |text| {
        let file = (0..board.files).find(|&file| text.starts_with(board.letter(file)))?;
        let (rank, rest) = split_number(text.strip_prefix(board.letter(file))?);
        let letter = ('a'..='z').nth(board.ranks.checked_sub(rank?)?)?;
        Some((format!("{}{letter}", board.files - file), rest))
    })
}

pub fn to_coordinates(board: &Board, text: &str) -> String {
    if text.len() > LONGEST_MOVE {
        return text.to_owned();
    }
    rewrite(text, ['*', '@'], |text| {
        let (number, rest) = split_number(text);
        let file = board.files.checked_sub(number?).filter(|&file| file < board.files)?;
        let far = ('a'..='z').take(board.ranks).position(|letter| rest.starts_with(letter))?;
        Some((format!("{}{}", board.letter(file), board.ranks - far), &rest[1..]))
    })
}

/// The FEN for the fields `board side hand ply`, of which the last two may be left out.
pub fn to_fen(fields: &[String]) -> Result<String> {
    let [board, side, rest @ ..] = fields else { bail!("expected `BOARD SIDE HAND PLY`") };
    let side = match side.as_str() {
        "b" => "w",
        "w" => "b",
        other => bail!("the side to move is `b` or `w`, not `{}`", excerpt(other)),
    };
    let (mut text, mut hand) = (rest.first().map_or("", |it| it.trim_matches('-')), String::new());
    while !text.is_empty() {
        let (count, rest) = split_number(text);
        let letter = rest.chars().next().filter(char::is_ascii_alphabetic);
        let letter = letter.with_context(|| format!("`{}` is no piece in hand", excerpt(text)))?;
        ensure!(count <= Some(MOST_IN_HAND), "`{}` is too many in hand", excerpt(text));
        hand.extend(std::iter::repeat_n(letter, count.unwrap_or(1)));
        text = &rest[1..];
    }
    let ply = rest.get(1).map_or(Ok(1), |ply| ply.parse::<u32>());
    let number = ply.ok().context("the last field must be a number")?.div_ceil(2);
    let hand = if hand.is_empty() { hand } else { format!("[{hand}]") };
    Ok(format!("{board}{hand} {side} - - 0 {number}"))
}

pub fn sfen(game: &Game) -> String {
    let (spec, mut diagram) = (game.spec(), game.diagram());
    let symbol = |&(side, kind): &(Side, _)| fen::symbol(spec, Piece::new(side, kind));
    diagram.hands.sort_by_key(|held| (held.0 as u8, HAND_ORDER.find(&symbol(held).to_uppercase())));
    let mut hand = String::new();
    for run in diagram.hands.chunk_by(|a, b| a == b) {
        if run.len() > 1 {
            write!(hand, "{}", run.len()).expect("writing to a string");
        }
        hand += &symbol(&run[0]);
    }
    format!(
        "{} {} {} {}",
        game.fen().split(['[', ' ']).next().unwrap_or_default(),
        ["b", "w"][diagram.side],
        if hand.is_empty() { "-" } else { &hand },
        diagram.turn + 1
    )
}
