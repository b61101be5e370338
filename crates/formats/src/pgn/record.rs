//! One game: its rules, its tags, and a tree of annotated moves.

use std::ops::Index;
use std::time::Duration;

use heterodox_rules::{Game, Move};

use super::rules;
use crate::definition::Definition;

/// A position in a [`Record`], with the move that led to it. Ids stay valid as the tree changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

impl NodeId {
    /// The start position, which has no move.
    pub const ROOT: NodeId = NodeId(0);

    /// A number that [`Record::id`] turns back into this id.
    pub fn index(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    /// [`Move::NONE`] at the root.
    pub mv: Move,
    pub parent: Option<NodeId>,
    /// The main continuation, then the variations.
    pub children: Vec<NodeId>,
    /// The number of moves from the start.
    pub depth: usize,
    pub notes: Notes,
}

/// What is said of a move. The root has only a `comment`, which introduces the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// A comment that comes before the move, as at the start of a variation.
    pub preface: String,
    pub comment: String,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`.
    pub nags: Vec<u8>,
    /// The mover's time left after the move. It is saved to the millisecond.
    pub clock: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("the move is not legal in that position")]
    Illegal,
    #[error("a line may have at most {} moves", Record::LONGEST_LINE)]
    LineTooLong,
    #[error("a game may have at most {} moves with its variations", Record::MOST_MOVES)]
    TooManyMoves,
}

#[derive(Clone)]
pub struct Record {
    /// White's score, from 0 to 1. `None` while the game goes on.
    pub result: Option<f32>,
    /// Its game stands at the record's start position.
    definition: Definition,
    /// The game's name alone would not give another reader the start position.
    pub(super) needs_fen: bool,
    pub(super) tags: Vec<(String, String)>,
    /// A removed node keeps its place, without a parent.
    nodes: Vec<Node>,
}

impl Record {
    pub const LONGEST_LINE: usize = 10_000;
    pub const MOST_MOVES: usize = 100_000;

    /// A record that starts where the definition's game started. Moves played in it are kept.
    pub fn new(mut definition: Definition) -> Record {
        let game = &mut definition.game;
        let (history, outcome) = (game.history(), game.outcome());
        while game.undo().is_some() {}
        let mut usual = game.clone();
        usual.restart();
        let needs_fen = usual.start() != game.start()
            || game.spec().shuffled
            || definition.options.iter().any(|option| option.chosen != option.default);
        let mut record = Record {
            result: outcome.map(|outcome| outcome.white_score),
            definition,
            needs_fen,
            tags: Vec::new(),
            nodes: vec![Node::new(Move::NONE, None, 0)],
        };
        history.into_iter().fold(NodeId::ROOT, |parent, mv| record.push(parent, mv));
        record
    }

    /// The rules, with their game at the start position.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Every tag but those that follow from the record: `Result`, `Variant`, `FEN` and the like.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// A tag's value, whatever the letter case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Returns false, and sets nothing, if the tag follows from the record or `name` is not made of
    /// letters, digits and `_`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> bool {
        if name.is_empty() || !name.chars().all(is_in_name) || is_derived(name) {
            return false;
        }
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
        true
    }

    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// The node with this [`NodeId::index`], if it is in the tree.
    pub fn id(&self, index: usize) -> Option<NodeId> {
        (index == 0 || self.nodes.get(index)?.parent.is_some()).then_some(NodeId(index))
    }

    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        &mut self.nodes[node.0].notes
    }

    /// The nodes of the game itself, from its first move.
    pub fn main_line(&self) -> Vec<NodeId> {
        let next = |node: &NodeId| self[*node].children.first().copied();
        std::iter::successors(next(&NodeId::ROOT), next).collect()
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().pop().unwrap_or(NodeId::ROOT)
    }

    /// The nodes from the first move to `node`.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> =
            std::iter::successors(Some(node), |&node| self[node].parent).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The game with the moves up to `node` played.
    pub fn game_at(&self, node: NodeId) -> Game {
        let mut game = self.definition.game.clone();
        self.path(node).into_iter().for_each(|node| game.play(self[node].mv));
        game
    }

    /// Adds a move after `parent`, as a variation if another follows it already. A move that is
    /// there already is not added again.
    pub fn add(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, RecordError> {
        if self.id(parent.0).is_none() || !self.game_at(parent).legal_moves().contains(&mv) {
            return Err(RecordError::Illegal);
        }
        self.add_legal(parent, mv)
    }

    /// Removes a move and all that follows it.
    pub fn remove(&mut self, node: NodeId) {
        let Some(parent) = self[node].parent else { return };
        self.nodes[parent.0].children.retain(|&child| child != node);
        let mut doomed = vec![node];
        while let Some(node) = doomed.pop() {
            let removed =
                std::mem::replace(&mut self.nodes[node.0], Node::new(Move::NONE, None, 0));
            doomed.extend(removed.children);
        }
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, node: NodeId) {
        let mut parent = NodeId::ROOT;
        for node in self.path(node) {
            self.nodes[parent.0].children.sort_by_key(|&child| child != node);
            parent = node;
        }
    }

    /// Like [`Record::add`], for a move that is known to be legal, so without replaying the line.
    pub fn add_legal(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, RecordError> {
        match self[parent].children.iter().find(|&&child| self[child].mv == mv) {
            Some(&known) => Ok(known),
            None if self[parent].depth >= Self::LONGEST_LINE => Err(RecordError::LineTooLong),
            None if self.nodes.len() > Self::MOST_MOVES => Err(RecordError::TooManyMoves),
            None => Ok(self.push(parent, mv)),
        }
    }

    fn push(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let node = NodeId(self.nodes.len());
        self.nodes.push(Node::new(mv, Some(parent), self[parent].depth + 1));
        self.nodes[parent.0].children.push(node);
        node
    }
}

impl Node {
    fn new(mv: Move, parent: Option<NodeId>, depth: usize) -> Node {
        Node { mv, parent, children: Vec::new(), depth, notes: Notes::default() }
    }
}

impl Index<NodeId> for Record {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0]
    }
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Whether a tag is written from the record itself.
pub(super) fn is_derived(name: &str) -> bool {
    ["Result", "Variant", "SetUp", "FEN"].iter().any(|known| known.eq_ignore_ascii_case(name))
        || rules::is_own_tag(name)
}
