//! Only a move that cannot be retraced restarts the move count.

use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Change, Move, PieceType, Position, Rules, Side, Spec, TypeSet};

struct Progress {
    /// The types whose moves count, in place of the pawns.
    types: [TypeSet; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Plain),
        ..Registration::new("progress", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["pieces"])?;
    let types = section.optional("pieces", |value| rules.spec.types_by_side(value))?;
    Ok(Box::new(Progress { types: types.unwrap_or([rules.pawn_types; 2]) }))
}

impl<B: Bits> Mechanism<B> for Progress {
    fn describe(&self, spec: &Spec) -> String {
        let of =
            |side: Side| (!self.types[side].is_empty()).then(|| spec.names(self.types[side], "or"));
        let pieces: Vec<String> = if self.types[0] == self.types[1] {
            of(Side::White).into_iter().collect()
        } else {
            Side::BOTH
                .into_iter()
                .filter_map(|side| Some(format!("{side} {}", of(side)?)))
                .collect()
        };
        let moves = if pieces.is_empty() {
            String::new()
        } else {
            format!(", or a move that a {} cannot retrace", pieces.join(" or "))
        };
        format!(
            "The count of moves towards a draw is restarted only by a capture, a drop, a promotion \
             that cannot be undone{moves}."
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let is_quiet = pos.changes().iter().all(|&(change, cause)| {
            matches!(change, Change::Relocate { .. }) || cause == Cause::Promotion
        });
        let Some(piece) = pos.moved_piece().filter(|_| is_quiet) else { return };
        let (side, kind) = (pos.side(), piece.kind());
        let turns_back = |promoted: PieceType| {
            rules.spec.piece(promoted).promotion.as_ref().is_some_and(|back| back.to.has(kind))
        };
        let goes_back = rules.movement(side, kind).span[mv.to()].quiet.has(mv.from());
        if mv.promotion().is_none_or(turns_back) && (goes_back || !self.types[side].has(kind)) {
            pos.resume_clock();
        } else {
            pos.restart_clock();
        }
    }
}
