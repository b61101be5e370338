//! The setting of a rule that turns each type into the next of a sequence.

use crate::definition::{Fault, Value};
use crate::{PieceType, Spec};

/// What each type turns into.
#[derive(Default)]
pub(super) struct Succession {
    /// The sequences as written. A closed one ends with its first type.
    sequences: Vec<Vec<PieceType>>,
}

impl Succession {
    /// Reads a sequence of symbols, or a list of such. If `closed`, the last becomes the first.
    pub(super) fn read(value: &Value, spec: &Spec, closed: bool) -> Result<Succession, Fault> {
        let is_one_sequence = value.items().len() > 1
            && value
                .items()
                .iter()
                .all(|item| item.text().is_ok_and(|text| !text.contains([' ', ','])));
        let lists = if is_one_sequence { std::slice::from_ref(value) } else { value.items() };
        let mut succession = Succession::default();
        for list in lists {
            let mut types = spec.listed_types(list)?;
            let is_fit = |(index, &kind)| {
                !spec.piece(kind).royal
                    && !types[..index].contains(&kind)
                    && succession.next(kind).is_none()
            };
            if types.len() < 2 || !types.iter().enumerate().all(is_fit) {
                return Err(list.fault("expected two or more different pieces that are not royal"));
            }
            types.extend(closed.then_some(types[0]));
            succession.sequences.push(types);
        }
        Ok(succession)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sequences.is_empty()
    }

    /// Each type that changes, with what it becomes.
    pub(super) fn steps(&self) -> impl Iterator<Item = (PieceType, PieceType)> {
        self.sequences.iter().flat_map(|types| types.windows(2)).map(|pair| (pair[0], pair[1]))
    }

    pub(super) fn next(&self, walk: PieceType) -> Option<PieceType> {
        self.steps().find(|&(from, _)| from == walk).map(|(_, to)| to)
    }

    /// "Knight to Bishop to Knight, and Rook to Queen to Rook".
    pub(super) fn words(&self, spec: &Spec) -> String {
        let sequence = |types: &Vec<PieceType>| {
            let names: Vec<&str> =
                types.iter().map(|&kind| spec.piece(kind).name.as_str()).collect();
            names.join(" to ")
        };
        self.sequences.iter().map(sequence).collect::<Vec<_>>().join(", and ")
    }
}
