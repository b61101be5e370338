//! Turns of several moves.

use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::definition::{Section, Value};
use crate::{Bits, Mark, Move, Position, Rules, Spec};

const LONGEST: u32 = 10_000;

struct Turns {
    /// The moves in the first turns. Each later turn has `growth` more than the one before.
    lengths: Vec<u32>,
    growth: u32,
    /// An early check ends the turn. Otherwise it is illegal.
    check_ends_turn: bool,
    chains_en_passant: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        marks: &[Mark::PASSING],
        claims: &[claim::NEXT],
        ..Registration::new("turns", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["moves", "growth", "early_check", "chain_en_passant"])?;
    let moves = section.required("moves")?;
    let lengths =
        moves.items().iter().map(|length| length.integer(1, 100).map(|length| length as u32));
    let lengths = lengths.collect::<Result<Vec<u32>, _>>()?;
    if lengths.is_empty() {
        return Err(
            moves.fault("expected the number of moves in a turn, or a list such as `[1, 2]`")
        );
    }
    let check_ends_turn =
        section.keyword("early_check", &[("ends-turn", true), ("illegal", false)])?;
    if !check_ends_turn && !rules.spec.check {
        return Err(section
            .required("early_check")?
            .fault("`early_check` needs a game with check"));
    }
    Ok(Box::new(Turns {
        lengths,
        growth: section.optional("growth", |value| value.integer(0, 10))?.unwrap_or(0) as u32,
        check_ends_turn,
        chains_en_passant: section.flag("chain_en_passant", false)?,
    }))
}

impl Turns {
    fn length(&self, turn: u32) -> u32 {
        let listed = turn.min(self.lengths.len() as u32 - 1);
        let grown = (turn - listed).saturating_mul(self.growth);
        self.lengths[listed as usize].saturating_add(grown).min(LONGEST)
    }
}

impl<B: Bits> Mechanism<B> for Turns {
    fn describe(&self, spec: &Spec) -> String {
        let lengths: Vec<String> =
            (0..self.lengths.len() as u32 + 3).map(|turn| self.length(turn).to_string()).collect();
        let mut sentences =
            vec![format!("The turns have {} moves, and so on.", lengths.join(", "))];
        if spec.check {
            sentences.push("No move may leave the mover in check, so a check is answered by a turn's first move.".to_owned());
            let early = "Only the last move of a turn may give check, and a side whose every answer to a check would give check is mated.";
            sentences.push(
                (if self.check_ends_turn { "A check ends the turn." } else { early }).to_owned(),
            );
        }
        if spec.en_passant {
            let chain =
                if self.chains_en_passant { ", or right after another such capture" } else { "" };
            sentences.push(format!(
                "Any pawn that made a long step in the last turn and stayed there may be taken en passant by a turn's first move{chain}."
            ));
        }
        sentences.join(" ")
    }

    fn upsets(&self) -> Upsets {
        Upsets { turns: true, exchanges: true, ..Upsets::default() }
    }

    fn objects_to(&self, pos: &Position<B>) -> Option<&'static str> {
        (u32::from(pos.step()) >= self.length(pos.turn()))
            .then_some("more moves have been played than this turn has")
    }

    fn watch(&self, _: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        if self.check_ends_turn || self.moves_left(pos) == Some(1) {
            Watch::NONE
        } else {
            Watch::ALL
        }
    }

    fn keeps_turn(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        self.moves_left(pos) > Some(1)
            && !(self.check_ends_turn && rules.in_check(pos, !pos.side()))
    }

    fn moves_left(&self, pos: &Position<B>) -> Option<u32> {
        // A diagram is tested for check even if it claims more moves than its turn has.
        Some(self.length(pos.turn()).saturating_sub(pos.step().into()))
    }

    fn forbids_early_check(&self) -> bool {
        !self.check_ends_turn
    }

    fn chains_en_passant(&self) -> bool {
        self.chains_en_passant
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        (pos.step() > 0 && rules.in_check(pos, !pos.side()))
            .then_some("a check must be the last move of a series")
    }

    fn search_key(&self, pos: &Position<B>) -> u64 {
        let turn = if self.growth == 0 {
            pos.turn().min(self.lengths.len() as u32 - 1)
        } else {
            pos.turn()
        };
        u64::from(turn).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }
}
