//! Royal forms: types that move as another type does, and are royal.

use super::{PieceSpec, Spec};
use crate::definition::{Fault, Origin, Section, Value};
use crate::{Piece, PieceType, TypeSet};

impl Spec {
    /// The type that `kind` is the royal form of, or else `kind`.
    #[inline(always)]
    pub fn walk(&self, kind: PieceType) -> PieceType {
        self.piece(kind).form_of.unwrap_or(kind)
    }

    /// A type with its royal form, or a royal form with its type.
    pub fn same_walk(&self, kind: PieceType) -> TypeSet {
        self.types().filter(|&other| self.walk(other) == self.walk(kind)).collect()
    }

    /// The royal type that moves as `kind` does, which may be `kind`.
    pub fn royal_form(&self, kind: PieceType) -> Option<PieceType> {
        self.types().find(|&other| self.walk(other) == self.walk(kind) && self.piece(other).royal)
    }

    /// `piece` with another walk. A royal piece stays royal, and so keeps its walk if it must.
    pub fn recast(&self, piece: Piece, walk: PieceType) -> Piece {
        let royal = self.piece(piece.kind()).royal;
        let kind = if royal { self.royal_form(walk) } else { Some(self.walk(walk)) };
        kind.map_or(piece, |kind| piece.with_kind(kind))
    }

    fn add_royal_form(&mut self, kind: PieceType, origin: Origin) -> Result<PieceType, Fault> {
        if let Some(form) = self.royal_form(kind) {
            return Ok(form);
        }
        if self.pieces.len() == PieceType::LIMIT {
            let message = format!("a game may have at most {} piece types", PieceType::LIMIT);
            return Err(Fault::new(origin, message));
        }
        self.pieces.push(royal_copy(self.piece(kind), kind));
        Ok(PieceType((self.pieces.len() - 1) as u8))
    }
}

fn royal_copy(piece: &PieceSpec, kind: PieceType) -> PieceSpec {
    PieceSpec {
        name: format!("Royal {}", piece.name),
        royal: true,
        form_of: Some(kind),
        promoted_from: None,
        ..piece.clone()
    }
}

/// Adds the forms that `value` names, in time for the start position to use them.
/// Where a rule changes the types of pieces, a royal piece may need any form.
pub(super) fn declare(value: &Value, root: Section, spec: &mut Spec) -> Result<(), Fault> {
    let named = spec.read_types(value)?;
    let cycles = root.get("rebirth").and_then(|rebirth| rebirth.get("cycle"));
    let changes = cycles.or(root.enabled("change_type")).is_some();
    for kind in spec.types().filter(|&kind| changes || named.has(kind)) {
        spec.add_royal_form(kind, value.origin)?;
    }
    Ok(())
}

/// Copies the completed types to their forms. A form promotes to forms, which are added.
pub(super) fn complete(value: &Value, spec: &mut Spec) -> Result<(), Fault> {
    let mut index = 0;
    while let Some(piece) = spec.pieces.get(index) {
        if let Some(kind) = piece.form_of {
            let mut form = royal_copy(spec.piece(kind), kind);
            if let Some(promotion) = &mut form.promotion {
                for types in promotion.to_by_side.iter_mut().chain([&mut promotion.to]) {
                    let forms = types.types().map(|kind| spec.add_royal_form(kind, value.origin));
                    *types = forms.collect::<Result<_, _>>()?;
                }
            }
            spec.pieces[index] = form;
        }
        index += 1;
    }
    Ok(())
}
