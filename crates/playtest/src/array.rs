//! The men that nothing defends in the start position.

use heterodox_rules::{Bits, Cell, Game, Piece, Side, Wide};
use serde::Serialize;

use crate::json::lower_case;

#[derive(Serialize)]
pub struct Undefended {
    #[serde(serialize_with = "lower_case")]
    pub side: Side,
    pub piece: String,
    pub cell: String,
    #[serde(skip)]
    pub at: Cell,
    #[serde(skip)]
    pub is_pawn: bool,
}

/// Royal pieces are left out, since no recapture makes up for them.
pub fn undefended(game: &Game) -> Vec<Undefended> {
    let spec = game.spec();
    let bare_man = |cell| {
        let man = Some(game.piece_on(cell)).filter(|piece| piece.is_man())?;
        let (side, piece) = (man.side()?, spec.piece(man.kind()));
        (!piece.royal && !can_recapture(game, cell, side)).then(|| Undefended {
            side,
            piece: piece.name.clone(),
            cell: spec.board.name(cell),
            at: cell,
            is_pawn: piece.pawn,
        })
    };
    spec.board.cells().filter_map(bare_man).collect()
}

/// Whether `side` could legally take some enemy that had come to `cell`.
fn can_recapture(game: &Game, cell: Cell, side: Side) -> bool {
    let (mut diagram, mut trial) = (game.diagram(), game.clone());
    diagram.turn += u32::from(diagram.side != side);
    (diagram.side, diagram.step, diagram.owed) = (side, 0, None);
    diagram.marks.clear();
    diagram.unmoved &= !Wide::single(cell);
    let is_on_second = game.piece_on(cell).has(Piece::LAYER);
    game.spec().types_where(|piece| !piece.royal).types().any(|kind| {
        diagram.men[cell.index()] = Piece::new(!side, kind).with(Piece::LAYER, is_on_second);
        trial.set_up(&diagram).is_ok() && {
            let plain = if trial.is_offering() { &trial.without_offers() } else { &trial };
            plain.legal_moves().iter().any(|&mv| plain.victims(mv).has(cell))
        }
    })
}
