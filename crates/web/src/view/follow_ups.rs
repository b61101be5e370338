//! What the page needs for follow-ups, offers and shots. `plain` is the game without its offers.

use heterodox_formats::notation::san;
use heterodox_rules::{Game, Move, MoveKind};
use serde_json::{Value, json};

use super::men::{Place, Step, journal, spot};
use super::position;
use crate::table::NodeId;

/// The clicks of a move that is not made as its kind usually is.
pub fn clicks(game: &Game, mv: Move) -> Option<Vec<Place>> {
    if game.is_offering() {
        return Some(position::clicks(&game.without_offers(), mv.offered()));
    }
    let is_task = game.owed().is_some_and(|owed| !owed.what.is_move);
    let is_on_one_cell = mv.from() == mv.to() || mv.kind() == MoveKind::Wall;
    (is_task && is_on_one_cell && mv != Move::PASS)
        .then(|| vec![Place::Cell(spot(game.spec(), mv.to(), game.piece_on(mv.to())))])
}

/// Turns the description of the move that `mv` names into that of `mv` itself.
pub fn adapt(option: &mut Value, game: &Game, plain: &Game, mv: Move, node: NodeId) {
    option["node"] = json!(node.after(mv));
    if game.is_offering() && game.side() != game.turn_owner() {
        let verb = if mv.kind() == MoveKind::Offer { "Refuse" } else { "Allow" };
        option["label"] = json!(format!("{verb} {}", san(plain, mv.offered())));
        option["paths"] = json!([[]]);
    } else if game.owed().is_some() && mv == Move::PASS {
        option["label"] = json!("Done");
    } else if mv.offered().kind() == MoveKind::Shot {
        let shots = plain.synonyms(&[mv.offered()]).into_iter().map(|(name, _)| name);
        let paths = shots.chain([mv.offered()]).map(|shot| position::clicks(plain, shot));
        option["paths"] = json!(paths.collect::<Vec<_>>());
    }
}

pub fn owed(game: &Game, plain: &Game) -> Value {
    let Some(owed) = game.owed() else { return Value::Null };
    let offers = owed.moves().filter(|mv| mv.kind() == MoveKind::Offer);
    // An offer stands until the owner of the turn is asked for a real move in its place.
    let is_declined = !owed.what.by_opponent && game.legal_moves()[0].kind() != MoveKind::Offer;
    let paths: Vec<_> = offers.map(|mv| position::clicks(plain, mv.offered())).collect();
    let (offers, declined) = if is_declined { (Vec::new(), paths) } else { (paths, Vec::new()) };
    json!({ "task": owed.what.task, "rule": owed.what.rule, "offers": offers, "declined": declined })
}

/// What the moves of the last ply changed, but for the very last.
pub fn trail(game: &Game) -> Vec<Step> {
    let mut steps = Vec::new();
    if game.answered().is_some() {
        let mut game = game.clone();
        while game.answered().is_some() && game.undo().is_some() {
            steps.extend(journal(&game));
        }
    }
    steps
}
