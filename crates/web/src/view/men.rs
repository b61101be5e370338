//! How the page names pieces and places.

use heterodox_rules::{Bits, Cause, Cell, Change, Diagram, Game, Piece, PieceType, Side, Spec};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};

const WALL: &str = "wall";
const PRISONER: &str = "!";
const MOST_IN_HAND: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Place {
    /// An index into a layout's cells, where the second board follows the first.
    Cell(usize),
    /// The pile of one piece in its owner's hand or, with a `!` after it, in prison.
    Hand(String),
}

/// The men on the board and in hand. A hole holds a wall, so that an editor can take it away.
#[derive(Debug, Serialize, Deserialize)]
pub struct Array {
    men: Vec<(usize, String)>,
    hands: Vec<String>,
    /// The pieces that wait off the board, each under a cell.
    #[serde(default)]
    waiting: Vec<(usize, String)>,
    side: usize,
}

/// Part of a move. A piece that appears has no `from`, and one that vanishes has no `to`.
#[derive(Debug, Serialize)]
pub struct Step {
    piece: String,
    pub from: Option<Place>,
    pub to: Option<Place>,
    /// It belongs to the move itself, and is no side effect.
    own: bool,
    blast: bool,
}

/// `w3`, `b3` or `n3`: the owner and the type's number, then `~` if it reverts when captured,
/// and the letters of any attributes after a colon.
pub fn piece_key(piece: Piece) -> String {
    if !piece.is_man() {
        return WALL.to_owned();
    }
    let owner = piece.side().map_or('n', |side| ['w', 'b'][side]);
    let key =
        format!("{owner}{}{}", piece.kind().0, if piece.has(Piece::PROMOTED) { "~" } else { "" });
    let held = Piece::ATTRIBUTES.into_iter().filter(|&(flag, ..)| piece.has(flag));
    let letters: String = held.map(|(_, letter, _)| letter).collect();
    if letters.is_empty() { key } else { format!("{key}:{letters}") }
}

/// The name of a prisoner, and of its pile.
pub fn prisoner_key(piece: Piece) -> String {
    piece_key(piece) + PRISONER
}

/// Everything that can stand on a cell of this game, but for attributes.
pub fn every_piece(spec: &Spec) -> impl Iterator<Item = Piece> {
    let owned = |kind: PieceType| {
        [Piece::new(Side::White, kind), Piece::new(Side::Black, kind), Piece::neutral(kind)]
    };
    let plain = spec.types().flat_map(owned);
    let marked =
        plain.clone().filter(|_| spec.reserves.demotes).map(|man| man.with(Piece::PROMOTED, true));
    plain.chain(marked).chain([Piece::WALL])
}

/// A cell of the board that `piece` is on.
pub fn spot(spec: &Spec, cell: Cell, piece: Piece) -> usize {
    cell.index() + usize::from(piece.has(Piece::LAYER)) * spec.board.size()
}

impl Array {
    pub fn of(spec: &Spec, diagram: &Diagram) -> Array {
        let filled = diagram.cells_where(|piece| piece != Piece::NONE);
        let men = filled.cells().map(|cell| (cell, diagram.piece_on(cell)));
        let held = diagram.hands.iter().map(|&(side, kind)| piece_key(Piece::new(side, kind)));
        let jailed =
            diagram.prisons.iter().map(|&(side, kind)| prisoner_key(Piece::new(side, kind)));
        let placed = |(cell, piece)| (spot(spec, cell, piece), piece_key(piece));
        Array {
            men: men.map(placed).collect(),
            waiting: diagram.waiting.iter().copied().map(placed).collect(),
            hands: held.chain(jailed).collect(),
            side: diagram.side as usize,
        }
    }

    /// With `rights`, the men that stand where they start have not moved.
    pub fn to_diagram(&self, spec: &Spec, rights: bool) -> Result<Diagram> {
        let piece = |key: &str| {
            let (key, letters) = key.split_once(':').unwrap_or((key, ""));
            let give = |piece: Piece, (flag, letter, _)| {
                piece.with(flag, piece.is_man() && letters.contains::<char>(letter))
            };
            let found = every_piece(spec).find(|&piece| piece_key(piece) == key);
            let found = found.map(|piece| Piece::ATTRIBUTES.into_iter().fold(piece, give));
            found.ok_or_else(|| Failure::refusal("this game has no such piece"))
        };
        let (mut diagram, size) = (Diagram::empty(&spec.board), spec.board.size());
        diagram.men.fill(Piece::NONE);
        for (spot, key) in self.men.iter().take(2 * size) {
            let piece = piece(key)?;
            diagram.men[spot % size] = piece.with(Piece::LAYER, *spot >= size && piece.is_man());
        }
        for (spot, key) in self.waiting.iter().take(size) {
            let piece = piece(key)?.with(Piece::LAYER, *spot >= size);
            diagram.waiting.extend(piece.is_man().then_some((Cell((spot % size) as u8), piece)));
        }
        diagram.waiting.sort_by_key(|&(cell, _)| cell);
        for key in self.hands.iter().take(MOST_IN_HAND).filter(|_| spec.hands) {
            let prisoner = key.strip_suffix(PRISONER).filter(|_| spec.has_prisons());
            let piece = piece(prisoner.unwrap_or(key))?;
            let reserve =
                if prisoner.is_some() { &mut diagram.prisons } else { &mut diagram.hands };
            reserve.extend(piece.side().map(|side| (side, piece.kind())));
        }
        for reserve in [&mut diagram.hands, &mut diagram.prisons] {
            reserve.sort_by_key(|&(side, kind)| (side as usize, kind));
        }
        diagram.side = if self.side == 0 { Side::White } else { Side::Black };
        diagram.turn = diagram.side as u32;
        let is_home =
            |&cell: &Cell| rights && diagram.piece_on(cell).bare() == spec.start.piece_on(cell);
        diagram.unmoved = Bits::of(spec.start.unmoved.cells().filter(is_home));
        Ok(diagram)
    }
}

/// What the last move changed.
pub fn journal(game: &Game) -> Vec<Step> {
    let at = |cell, piece| Some(Place::Cell(spot(game.spec(), cell, piece)));
    let mut steps = Vec::<Step>::new();
    for &(change, cause) in game.changes() {
        let (piece, from, to) = match change {
            Change::Lift { piece, from } => (piece, at(from, piece), None),
            Change::Put { piece, on } => (piece, None, at(on, piece)),
            Change::Relocate { piece, from, to } => (piece, at(from, piece), at(to, piece)),
            Change::Wait { .. } | Change::Choice { .. } => continue,
            Change::Hand { side, kind, by } | Change::Prison { side, kind, by } => {
                let piece = Piece::new(side, kind);
                let key =
                    if matches!(change, Change::Hand { .. }) { piece_key } else { prisoner_key };
                let hand = Some(Place::Hand(key(piece)));
                if by > 0 { (piece, None, hand) } else { (piece, hand, None) }
            }
        };
        let (piece, own) = (piece_key(piece), matches!(cause, Cause::Move | Cause::Transfer));
        match steps.last_mut() {
            // Picked up and put down at once, as from a hand or onto the other board.
            Some(last) if own && from.is_none() && last.to.is_none() && last.piece == piece => {
                last.to = to;
            }
            _ => steps.push(Step { piece, from, to, own, blast: cause == Cause::Blast }),
        }
    }
    steps
}
