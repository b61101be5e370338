//! What is owed in mid-ply: `owed=NAME`, then after colons its moves and any number.

use std::fmt::Write;

use super::{FenError, Field};
use crate::definition::excerpt;
use crate::{Move, Owed, Spec};

pub(super) fn read(spec: &Spec, field: Field) -> Result<Owed, FenError> {
    let mut parts = field.split(':');
    let name = parts.next().map_or("", |part| part.text);
    let what = spec.follow_ups.iter().find(|what| what.name == name).ok_or_else(|| {
        field.error(format!("this game has no follow-up called `{}`", excerpt(name)))
    })?;
    let mut owed = what.about(Move::NONE);
    let mut slots = owed.moves.iter_mut();
    for part in parts {
        if part.text.starts_with(|c: char| c.is_ascii_digit()) {
            owed.detail = part.number(u16::MAX.into())? as u16;
        } else {
            *slots.next().ok_or_else(|| field.error("expected at most two moves"))? =
                read_move(spec, part)?;
        }
    }
    Ok(owed)
}

/// Two cells, and after a dot whatever else tells the move from a plain one.
fn read_move(spec: &Spec, field: Field) -> Result<Move, FenError> {
    let (cells, rest) = field.text.split_once('.').unwrap_or((field.text, "0"));
    let rest = u64::from_str_radix(rest, 16).ok().filter(|rest| rest >> 48 == 0);
    match (&Field { text: cells, ..field }.cells(&spec.board)?[..], rest) {
        (&[from, to], Some(rest)) => Ok(Move::from_bits(Move::plain(from, to).bits() | rest << 16)),
        _ => Err(field.error("expected a move, such as `g1f3`")),
    }
}

pub(super) fn write(spec: &Spec, owed: Owed) -> String {
    let mut text = owed.what.name.to_owned();
    for mv in owed.moves() {
        _ = write!(text, ":{}", super::names(&spec.board, [mv.from(), mv.to()]));
        if !mv.is_plain() {
            _ = write!(text, ".{:x}", mv.bits() >> 16);
        }
    }
    if owed.detail != 0 {
        _ = write!(text, ":{}", owed.detail);
    }
    text
}
