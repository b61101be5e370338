//! Castling wins, and a side that can no longer castle loses.

use super::{Mechanism, Read, Registration, Trace, Upsets, Watch, claim};
use crate::definition::Value;
use crate::{Bits, Mark, Move, MoveKind, Outcome, Position, Rules, Side, Spec};

/// The king on this cell has just won.
const CASTLED: &str = "castled";

struct CastlingWins {
    /// As the rights of a FEN.
    letters: String,
    winning: [Vec<Move>; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        marks: &[CASTLED],
        // The mark would lapse before the ply was over.
        claims: &[claim::NEXT],
        trace: Some(Trace::Nothing),
        ..Registration::new("castling_wins", read)
    }
}

fn letter(side: Side, castling: Move) -> char {
    [['Q', 'K'], ['q', 'k']][side][usize::from(castling.via() > castling.from())]
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let letters = value.text()?.trim().to_owned();
    let winning = Side::BOTH.map(|side| {
        rules.castlings(side).filter(|&mv| letters.contains(letter(side, mv))).collect::<Vec<_>>()
    });
    let exists = |wanted| {
        Side::BOTH
            .into_iter()
            .any(|side| winning[side].iter().any(|&mv| letter(side, mv) == wanted))
    };
    if letters.is_empty() || !letters.chars().all(exists) {
        return Err(value
            .fault("`castling_wins` lists castlings that this game has")
            .help("write them as a FEN does, such as \"KQkq\""));
    }
    Ok(Box::new(CastlingWins { letters, winning }))
}

impl<B: Bits> Mechanism<B> for CastlingWins {
    fn describe(&self, _: &Spec) -> String {
        let sentence = |(side, letters): (Side, [char; 2])| {
            let wing = match letters.map(|letter| self.letters.contains(letter)) {
                [false, false] => return None,
                [true, false] => " towards the first file",
                [false, true] => " towards the last file",
                [true, true] => "",
            };
            Some(format!("{side} wins by castling{wing}, and loses by losing the right to."))
        };
        let sides = [(Side::White, ['Q', 'K']), (Side::Black, ['q', 'k'])];
        sides.into_iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if mv.kind() == MoveKind::Castle && self.letters.contains(letter(pos.side(), mv)) {
            pos.mark(Mark { name: CASTLED, cells: [mv.to(); 2] });
        }
    }

    fn ending(&self, _: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        let mover = pos.last_mover();
        if pos.marks().iter().any(|mark| mark.name == CASTLED) {
            return Some(Outcome::new(mover, 1.0, "castling"));
        }
        let has_lost_right = |&side: &Side| {
            let (unmoved, winning) = (pos.unmoved() & pos.of_side(side), &self.winning[side]);
            !winning.is_empty()
                && !winning.iter().any(|mv| unmoved.has(mv.from()) && unmoved.has(mv.via()))
        };
        let loser = [mover, !mover].into_iter().find(has_lost_right)?;
        Some(Outcome::new(loser, 0.0, "the loss of the right to castle"))
    }
}
