//! The setting of a rule that gives pieces points.

use crate::definition::{Fault, Section, Value};
use crate::{PieceType, Spec, TypeSet};

pub(super) struct Values(Vec<(TypeSet, u16)>);

impl Values {
    /// Reads the table under `values`, which may be missing.
    pub fn read(section: Section, spec: &Spec) -> Result<Values, Fault> {
        let mut values = Vec::new();
        for entry in section.optional("values", Value::entries)?.unwrap_or_default() {
            if !entry.value.is_off() {
                let types = spec.types_in(&entry.key, entry.origin)?.into_iter().collect();
                values.push((types, entry.value.integer(0, 1000)? as u16));
            }
        }
        Ok(Values(values))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, kind: PieceType) -> Option<u16> {
        self.0.iter().rfind(|(types, _)| types.has(kind)).map(|&(_, value)| value)
    }

    /// "Rook or Bishop 5, Pawn 1".
    pub fn words(&self, spec: &Spec) -> String {
        let row = |&(types, value): &(TypeSet, u16)| format!("{} {value}", spec.names(types, "or"));
        self.0.iter().map(row).collect::<Vec<_>>().join(", ")
    }
}
