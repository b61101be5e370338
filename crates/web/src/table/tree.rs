//! A game's moves, with variations and comments.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::successors;

use heterodox_formats::notation::ply_san;
use heterodox_formats::pgn::Notes;
use heterodox_rules::{Game, Move, Outcome, Side};
use serde::{Deserialize, Serialize};

use super::Evaluation;
use crate::failure::{Failure, Result, ensure};

const MOST_NODES: usize = 10_000;

/// A hash of the moves that lead to a position. It outlives a restart of the server, so a request
/// that names one can safely be sent again, and one from a tab that is behind is recognised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NodeId(u64);

impl NodeId {
    pub const ROOT: NodeId = NodeId(0);

    pub fn after(self, mv: Move) -> NodeId {
        let mut hasher = DefaultHasher::new();
        (self, mv).hash(&mut hasher);
        // JavaScript's numbers hold 53 bits.
        NodeId(hasher.finish() >> 11)
    }
}

impl std::fmt::Display for NodeId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:x}", self.0)
    }
}

/// A move as a score sheet has it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Entry {
    pub san: String,
    pub side: usize,
    pub number: u32,
    /// It is the first move of its turn.
    pub opens: bool,
    /// It is a follow-up. The entry is then that of its whole ply so far, and replaces the one before.
    pub follows: bool,
}

impl Entry {
    pub fn new(game: &Game, mv: Move) -> Entry {
        let (game, mut moves) = game.ply_so_far();
        let (diagram, follows) = (game.diagram(), !moves.is_empty());
        moves.push(mv);
        Entry {
            san: ply_san(&game, &moves),
            follows,
            side: diagram.side as usize,
            number: if game.upsets().turns { diagram.turn + 1 } else { diagram.turn / 2 + 1 },
            opens: diagram.step == 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub parent: Option<NodeId>,
    /// The main line first.
    pub children: Vec<NodeId>,
    pub mv: Move,
    pub entry: Entry,
    pub to_move: Side,
    pub outcome: Option<Outcome>,
    pub notes: Notes,
    pub evaluation: Option<Evaluation>,
}

impl Node {
    fn at(game: &Game) -> Node {
        Node {
            parent: None,
            children: Vec::new(),
            mv: Move::NONE,
            entry: Entry::default(),
            to_move: game.side(),
            outcome: game.outcome(),
            notes: Notes::default(),
            evaluation: None,
        }
    }
}

#[derive(Clone)]
pub struct Tree {
    start: Game,
    nodes: HashMap<NodeId, Node>,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[&id]
    }
}

impl Tree {
    pub fn new(start: Game) -> Tree {
        Tree { nodes: HashMap::from([(NodeId::ROOT, Node::at(&start))]), start }
    }

    pub fn start(&self) -> &Game {
        &self.start
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.keys().copied()
    }

    pub fn has(&self, id: NodeId) -> bool {
        self.nodes.contains_key(&id)
    }

    pub fn node_mut(&mut self, id: NodeId) -> Result<&mut Node> {
        self.nodes.get_mut(&id).ok_or_else(gone)
    }

    /// From the root to the last move.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&id| self[id].children.first().copied())
    }

    pub fn tip(&self) -> NodeId {
        self.main_line().last().unwrap_or_default()
    }

    /// From `id` back to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id).filter(|&id| self.has(id)), |&id| self[id].parent)
    }

    pub fn game_at(&self, id: NodeId) -> Result<Game> {
        let mut moves: Vec<Move> = self.ancestry(id).map(|id| self[id].mv).collect();
        moves.pop().ok_or_else(gone)?;
        let mut game = self.start.clone();
        moves.into_iter().rev().for_each(|mv| game.play(mv));
        Ok(game)
    }

    /// Plays a legal move in `game`, which is at `parent`, and records it unless it is known.
    pub fn add(&mut self, parent: NodeId, game: &mut Game, mv: Move) -> Result<NodeId> {
        let (id, entry) = (parent.after(mv), Entry::new(game, mv));
        game.play(mv);
        if !self.has(id) {
            let full = format!("a game holds at most {MOST_NODES} moves");
            ensure(self.nodes.len() <= MOST_NODES, &full)?;
            self.node_mut(parent)?.children.push(id);
            self.nodes.insert(id, Node { parent: Some(parent), mv, entry, ..Node::at(game) });
        }
        Ok(id)
    }

    /// Removes a move and all that follows it.
    pub fn remove(&mut self, id: NodeId) -> Result<()> {
        let parent = self.node_mut(id)?.parent.ok_or_else(gone)?;
        self.node_mut(parent)?.children.retain(|&child| child != id);
        let mut doomed = vec![id];
        while let Some(id) = doomed.pop() {
            doomed.extend(self.nodes.remove(&id).into_iter().flat_map(|node| node.children));
        }
        Ok(())
    }

    /// Makes the line that leads to `id` the main line.
    pub fn promote(&mut self, id: NodeId) -> Result<()> {
        let line: Vec<NodeId> = self.ancestry(id).collect();
        for pair in line.windows(2) {
            self.node_mut(pair[1])?.children.sort_by_key(|&child| child != pair[0]);
        }
        Ok(())
    }
}

fn gone() -> Failure {
    Failure::refusal("that move is no longer part of the game")
}
