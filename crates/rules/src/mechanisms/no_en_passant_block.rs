//! A long step may not block a check if the pawn could then be taken en passant.

use super::{Keeps, Mechanism, Read, Registration, Trace, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveKind, MoveList, Position, Rules, Spec, Wanted};

struct NoEnPassantBlock;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("no_en_passant_block", read) }
}

fn read<B: Bits>(value: &Value, _: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    Ok(Box::new(NoEnPassantBlock))
}

impl<B: Bits> Mechanism<B> for NoEnPassantBlock {
    fn describe(&self, _: &Spec) -> String {
        "A pawn may not block a check with a long step if it could then be taken en passant."
            .to_owned()
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let movers = pos.of_types(rules.pawn_types).when(rules.in_check(pos, pos.side()));
        Watch { movers, ..Watch::NONE }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        if mv.kind() != MoveKind::LongStep || pos.marks().is_empty() {
            return None;
        }
        pos.undo();
        let blocks = rules.in_check(pos, pos.side());
        rules.make_alone(pos, mv);
        let mut replies = MoveList::default();
        if blocks {
            rules.generate(pos, Wanted::Noisy, &mut replies);
        }
        let takes = |reply: &Move| reply.kind() == MoveKind::EnPassant && reply.via() == mv.to();
        replies.iter().any(takes).then_some("the blocking pawn could be taken en passant")
    }
}
