//! A position for the page, with each legal move as a sequence of clicks.

use heterodox_formats::notation::san;
use heterodox_rules::{Bits, Diagram, Game, Move, MoveKind, Piece, Side, Wide};
use serde_json::{Value, json};

use super::follow_ups;
use super::men::{Array, Place, journal, piece_key, prisoner_key, spot};
use crate::table::NodeId;

pub fn position(game: &Game, node: NodeId) -> Value {
    let (spec, diagram, checkers) =
        (game.spec(), Diagram { side: game.side(), ..game.diagram() }, game.checkers());
    let spots = |cells: Wide| -> Vec<usize> {
        cells.cells().map(|cell| spot(spec, cell, game.piece_on(cell))).collect()
    };
    let is_checked = |piece: Piece| {
        checkers.any() && piece.belongs_to(game.turn_owner()) && spec.piece(piece.kind()).royal
    };
    let (mut after, plain) = (game.clone(), game.is_offering().then(|| game.without_offers()));
    let plain = plain.as_ref().unwrap_or(game);
    let legal = game.legal_moves().iter().map(|&mv| {
        after.play(mv);
        let mut option = option(plain, &after, mv.offered(), node);
        follow_ups::adapt(&mut option, game, plain, mv, node);
        after.undo();
        option
    });
    let refusals = game.refusals().into_iter().map(|(mv, reason)| (clicks(plain, mv), reason));
    json!({
        "node": node,
        "fen": game.fen(),
        "array": Array::of(spec, &diagram),
        "journal": if game.last_move().is_some() { journal(game) } else { Vec::new() },
        "checkers": spots(checkers),
        "checked": spots(diagram.cells_where(is_checked)),
        "frozen": spots(game.frozen(Side::White) | game.frozen(Side::Black)),
        "played": if diagram.owed.is_some() { 0 } else { diagram.step },
        "owed": follow_ups::owed(game, plain),
        "trail": follow_ups::trail(game),
        "left": game.moves_left(),
        "moves": legal.collect::<Vec<_>>(),
        "refusals": refusals.collect::<Vec<_>>(),
    })
}

/// The places to click, in order. A pass has none.
pub fn clicks(game: &Game, mv: Move) -> Vec<Place> {
    if let Some(clicks) = follow_ups::clicks(game, mv) {
        return clicks;
    }
    let mover = match mv.becomes() {
        Some(kind) if mv.kind() == MoveKind::Drop => Piece::new(game.side(), kind),
        _ => game.piece_on(mv.from()),
    };
    let at = |cell| Place::Cell(spot(game.spec(), cell, mover));
    match mv.kind() {
        MoveKind::Pass => Vec::new(),
        MoveKind::Drop => piles(game, mv, mover).into_iter().chain([at(mv.to())]).collect(),
        MoveKind::Remove => vec![at(mv.from()), at(mv.from())],
        MoveKind::Through => vec![at(mv.from()), at(mv.via()), at(mv.to())],
        _ if has_third_click(game, mv) => vec![at(mv.from()), at(mv.to()), at(mv.via())],
        _ => vec![at(mv.from()), at(mv.to())],
    }
}

/// The pile that a dropped piece comes from, after that of any prisoner released for it.
fn piles(game: &Game, mv: Move, dropped: Piece) -> Vec<Place> {
    let is_held = || game.diagram().hands.contains(&(game.side(), dropped.kind()));
    let keys = match (mv.released(), game.spec().piece(dropped.kind()).promoted_from) {
        (Some(kind), _) => [Piece::new(!game.side(), kind), dropped].map(prisoner_key).to_vec(),
        (None, Some(other_face)) if !is_held() => vec![piece_key(dropped.with_kind(other_face))],
        _ => vec![piece_key(dropped)],
    };
    keys.into_iter().map(Place::Hand).collect()
}

/// Whether a further victim, or the place for a displaced piece, is left to choose.
fn has_third_click(game: &Game, mv: Move) -> bool {
    let goes_elsewhere = |other: &Move| {
        (other.kind(), other.from(), other.to()) == (mv.kind(), mv.from(), mv.to())
            && other.via() != mv.from()
    };
    match mv.kind() {
        MoveKind::Strike => mv.via() != mv.to(),
        MoveKind::Displace => game.legal_moves().iter().chain([&mv]).any(goes_elsewhere),
        _ => false,
    }
}

fn option(game: &Game, after: &Game, mv: Move, node: NodeId) -> Value {
    let (spec, mover, steps) = (game.spec(), game.piece_on(mv.from()), journal(after));
    let mut paths = vec![clicks(game, mv)];
    // Of two friends that switch, either may be clicked first.
    let is_reverse = |other: &Move| (other.from(), other.to()) == (mv.to(), mv.from());
    if mv.kind() == MoveKind::Displace
        && !has_third_click(game, mv)
        && game.piece_on(mv.to()).belongs_to(game.side())
        && !game.legal_moves().iter().any(is_reverse)
    {
        paths.push(clicks(game, Move::plain(mv.to(), mv.from())));
    }
    // So may either prisoner of an exchange.
    if mv.released().is_some() {
        paths.push([1, 0, 2].map(|index| paths[0][index].clone()).to_vec());
    }
    // Where there is only one kind of piece, the cell says it all.
    if mv.kind() == MoveKind::Drop && spec.pieces.len() == 1 && mv.released().is_none() {
        paths.push(paths[0][1..].to_vec());
    }
    let mut button = match (mv.kind(), mv.becomes()) {
        (MoveKind::Castle, _) => {
            // The partner always means castling. The king's target does unless he can walk there.
            if mv.to() == mv.from() || game.legal_moves().contains(&Move::plain(mv.from(), mv.to()))
            {
                paths.clear();
            }
            paths.push(clicks(game, Move::plain(mv.from(), mv.via())));
            paths.dedup();
            (None, san(game, mv))
        }
        (MoveKind::Remove, _) => (None, "Remove".to_owned()),
        (MoveKind::Displace, None) => (None, "Swap".to_owned()),
        (MoveKind::Strike, _) if mv.via() == mv.to() => (None, "Destroy both".to_owned()),
        (MoveKind::EnPassant, None) => (None, "En passant".to_owned()),
        (MoveKind::Drop, Some(kind)) => {
            (Some(piece_key(Piece::new(game.side(), kind))), spec.piece(kind).name.clone())
        }
        (MoveKind::Pass, _) => {
            let task = after.owed().map_or("", |owed| owed.what.task);
            let mut letters = task.chars();
            (
                None,
                letters
                    .next()
                    .map(|first| first.to_ascii_uppercase())
                    .into_iter()
                    .chain(letters)
                    .collect(),
            )
        }
        (_, kind) => {
            let kind = kind.unwrap_or(mover.kind());
            (Some(piece_key(mover.with_kind(kind))), spec.piece(kind).name.clone())
        }
    };
    let chosen = super::choices::add(game, after, &mut paths, &mut button);
    let (piece, label) = button;
    let victims = game.victims(mv).cells().map(|cell| spot(spec, cell, game.piece_on(cell)));
    json!({
        "node": node.after(mv),
        "paths": paths,
        "chosen": chosen,
        "piece": piece,
        "label": label,
        "victims": victims.collect::<Vec<_>>(),
        "journal": steps,
    })
}
