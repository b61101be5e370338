//! Pieces that turn into another type whenever they capture.

use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Fault, Value};
use crate::{Bits, Cause, Move, PieceType, Position, Rules, Spec, TypeSet};

struct ChangeOnCapture {
    /// The captors, and what they become.
    changes: Vec<(TypeSet, PieceType)>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Recasts), ..Registration::new("change_on_capture", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, mut changes) = (&rules.spec, Vec::new());
    for entry in value.entries()?.iter().filter(|entry| !entry.value.is_off()) {
        let captors: TypeSet = spec.types_in(&entry.key, entry.origin)?.into_iter().collect();
        let [becomes] = spec.listed_types(&entry.value)?[..] else {
            return Err(entry.value.fault("expected the one piece that the captor becomes"));
        };
        if captors.types().chain([becomes]).any(|kind| spec.piece(kind).royal) {
            return Err(Fault::new(entry.origin, "a capture cannot make or unmake a royal piece"));
        }
        changes.push((captors, becomes));
    }
    if changes.is_empty() {
        return Err(value.fault("no piece is said to change").help("name one, as in `R = \"N\"`"));
    }
    Ok(Box::new(ChangeOnCapture { changes }))
}

impl<B: Bits> Mechanism<B> for ChangeOnCapture {
    fn describe(&self, spec: &Spec) -> String {
        let sentence = |&(captors, becomes): &(TypeSet, PieceType)| {
            let (captors, becomes) = (spec.names(captors, "or"), &spec.piece(becomes).name);
            format!("The {captors} turns into a {becomes} whenever it captures.")
        };
        self.changes.iter().map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALTERS_CAPTURES | Keeps::ROYAL_CHECKS | Keeps::BYSTANDERS
    }

    fn upsets(&self) -> Upsets {
        Upsets { exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn captor_becomes(&self, captor: PieceType, _: PieceType) -> Option<PieceType> {
        self.changes.iter().find(|(captors, _)| captors.has(captor)).map(|&(_, becomes)| becomes)
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let captor = pos.piece_on(mv.to());
        let applies = captor.is_man() && mv.becomes().is_none() && pos.captures().next().is_some();
        let change = self.changes.iter().find(|(captors, _)| applies && captors.has(captor.kind()));
        if let Some(&(_, becomes)) = change {
            pos.replace(mv.to(), captor.with_kind(becomes), Cause::Promotion);
        }
    }
}
