//! The JSON that the page reads. `page/js/types.js` describes each shape.

mod choices;
mod follow_ups;
mod men;
mod position;
mod variant;

use heterodox_engine::{Line, Report};
use heterodox_rules::{Game, Move, Side};
use serde_json::{Value, json};

pub use men::{Array, journal};
pub use position::position;
pub use variant::{about, variant};

use crate::table::{Clocks, Entry, NodeId, Table, Tree, chances, for_white};

const LONGEST_LINE: usize = 16;

pub fn table(table: &Table) -> Value {
    let clocks = |clocks: Clocks| {
        json!({
            "minutes": clocks.initial.as_secs_f64() / 60.0,
            "increment": clocks.increment.as_secs(),
            "left": Side::BOTH.map(|side| clocks.left(side).as_millis() as u64),
            "running": clocks.running().map(|side| side as usize),
        })
    };
    let ending = table.ending().map(
        |end| json!({ "score": end.white_score, "result": end.result(), "reason": end.reason }),
    );
    json!({
        "isAnalysis": table.is_analysis,
        "players": table.players,
        "clocks": table.clocks.map(clocks),
        "ending": ending,
        "paused": table.paused,
        "trouble": table.trouble,
        "startFen": table.tree.start().fen(),
        "tip": table.tree.tip(),
        "nodes": table.tree.ids().map(|id| node(&table.tree, id)).collect::<Vec<_>>(),
    })
}

fn node(tree: &Tree, id: NodeId) -> Value {
    let node = &tree[id];
    let score = node.evaluation.as_ref().map(|evaluation| evaluation.score.to_string());
    json!({
        "id": id,
        "parent": node.parent,
        "children": node.children,
        "entry": node.entry,
        "comment": format!("{} {}", node.notes.preface, node.notes.comment).trim(),
        "nags": node.notes.nags,
        "chances": tree.chances(id),
        "score": node.outcome.map(heterodox_rules::Outcome::result).or(score),
        "best": node.evaluation.as_ref().and_then(|evaluation| evaluation.best.as_ref()),
        "mark": tree.mark(id),
    })
}

/// A search's best lines, as a message of the given type.
pub fn lines(kind: &str, game: &Game, node: NodeId, report: &Report) -> Value {
    json!({
        "type": kind,
        "node": node,
        "depth": report.depth,
        "speed": report.nodes_per_second(),
        "lines": report.lines.iter().map(|best| line(game, node, best)).collect::<Vec<_>>(),
    })
}

/// What the tablebases say of each move, to the side that makes it.
pub fn exact_values(
    game: &Game,
    node: NodeId,
    moves: &[(Move, heterodox_tablebase::Value)],
) -> Value {
    let entry = |&(mv, value): &(Move, heterodox_tablebase::Value)| {
        json!({
            "node": node.after(mv),
            "san": Entry::new(game, mv).san,
            "result": value.word(),
            "words": value.to_string(),
        })
    };
    json!({ "type": "values", "node": node, "moves": moves.iter().map(entry).collect::<Vec<_>>() })
}

fn line(game: &Game, mut node: NodeId, line: &Line) -> Value {
    let (score, mut game) = (for_white(line, game.side()), game.clone());
    let moves = line.moves.iter().take(LONGEST_LINE).map(|&mv| {
        let (entry, path) = (Entry::new(&game, mv), position::clicks(&game, mv));
        node = node.after(mv);
        game.play(mv);
        json!({ "node": node, "entry": entry, "path": path })
    });
    json!({
        "score": score.to_string(),
        "chances": chances(score),
        "moves": moves.collect::<Vec<_>>(),
    })
}
