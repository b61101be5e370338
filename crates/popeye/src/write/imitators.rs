//! Where the imitators stand after a move.

use heterodox_rules::{Cell, Game, MoveKind};

use crate::problem::square_name;

/// Such as `[Ie4,c3]`. Readers tell imitators apart by their order, which a position does not keep:
/// those of the diagram, `first`, and then those that pawns have become.
pub(super) fn after_move(game: &Game, first: &[Cell]) -> String {
    if first.is_empty() {
        return String::new();
    }
    let (mut cells, history) = (first.to_vec(), game.history());
    let is_imitator = |kind| game.start().waiting.iter().any(|(_, piece)| piece.kind() == kind);
    let mut promoted = None;
    for mv in history {
        cells.extend(promoted.take());
        let mut shift = mv.to().0.wrapping_sub(mv.from().0);
        if mv.kind() == MoveKind::Castle {
            shift = shift.wrapping_add(mv.partner_target().0).wrapping_sub(mv.via().0);
        }
        for cell in &mut cells {
            *cell = Cell(cell.0.wrapping_add(shift));
        }
        promoted = mv.promotion().is_some_and(is_imitator).then(|| mv.to());
    }
    let names: Vec<String> = cells.into_iter().map(square_name).collect();
    format!("[I{}]", names.join(","))
}
