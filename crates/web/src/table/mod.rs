//! One saved game or analysis, and what may be done to it.

mod clocks;
mod content;
mod evaluation;
mod record;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use heterodox_formats::definition::Definition;
use heterodox_rules::{Game, Move, Outcome, Side};
use serde::{Deserialize, Serialize};

pub use clocks::Clocks;
pub use evaluation::{Evaluation, chances, for_white};
pub use record::Summary;
pub use tree::{Entry, NodeId, Tree};

use crate::failure::{Failure, Result, ensure};

const LONGEST_COMMENT: usize = 10_000;
const JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// The engine's level, or `None` for a person.
    pub level: Option<u8>,
}

/// An ending that the board does not show, such as a resignation.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub white_score: f32,
    pub reason: String,
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Verdict {
        Verdict { white_score: outcome.white_score, reason: outcome.reason.to_owned() }
    }
}

impl Verdict {
    pub fn result(&self) -> String {
        Outcome { white_score: self.white_score, reason: "" }.result()
    }
}

#[derive(Clone)]
pub struct Table {
    pub definition: Arc<Definition>,
    pub tree: Tree,
    /// Anyone may move anywhere. Otherwise this is a game, whose one line the players extend.
    pub is_analysis: bool,
    pub players: [Player; 2],
    pub clocks: Option<Clocks>,
    pub verdict: Option<Verdict>,
    pub paused: bool,
    /// The PGN tags that mean nothing here, to be written back.
    pub tags: Vec<(String, String)>,
    /// Why the engine cannot go on.
    pub trouble: Option<String>,
}

impl Table {
    /// An empty analysis.
    pub fn new(definition: Arc<Definition>, start: Game) -> Table {
        let today = jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
        Table {
            definition,
            tree: Tree::new(start),
            is_analysis: true,
            players: Default::default(),
            clocks: None,
            verdict: None,
            paused: false,
            tags: vec![("Date".to_owned(), today)],
            trouble: None,
        }
    }

    pub fn ending(&self) -> Option<Verdict> {
        self.tree[self.tree.tip()].outcome.map(Verdict::from).or_else(|| self.verdict.clone())
    }

    /// The side whose move a game in progress waits for.
    pub fn awaited(&self) -> Option<Side> {
        let goes_on = !self.is_analysis && !self.paused && self.ending().is_none();
        goes_on.then(|| self.tree[self.tree.tip()].to_move)
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.players[side].level.is_none()
    }

    /// Brings the clocks up to date. They start once each side has had a turn.
    fn run_clocks(&mut self) {
        let entries = self.tree.main_line().map(|id| &self.tree[id].entry);
        let turns = entries.filter(|entry| entry.opens && !entry.follows).count();
        let awaited = self.awaited().filter(|_| turns >= 2);
        let Some(clocks) = &mut self.clocks else { return };
        clocks.switch(awaited);
        if let Some(side) = awaited.filter(|&side| clocks.left(side).is_zero()) {
            clocks.switch(None);
            self.verdict = Some(Outcome::new(side, 0.0, "time forfeit").into());
        }
    }

    /// Plays a person's moves, each named by the node that it leads to, and returns the last.
    pub fn enter(&mut self, from: NodeId, line: &[NodeId]) -> Result<NodeId> {
        let (mut at, mut game) = (from, self.tree.game_at(from)?);
        let mut line = line.iter().copied();
        // A follow-up that leaves no choice is made unasked.
        while let Some(next) = line.next().or_else(|| {
            let is_theirs = self.is_analysis || self.is_person(game.side());
            game.forced_follow_up().filter(|_| is_theirs).map(|mv| at.after(mv))
        }) {
            let mv = game.legal_moves().iter().copied().find(|&mv| at.after(mv) == next);
            let mv = mv.ok_or_else(|| Failure::refusal("that move is not legal"))?;
            at = if self.is_analysis || self.tree.has(next) {
                self.tree.add(at, &mut game, mv)?
            } else {
                ensure(self.is_person(game.side()), "it is the engine's move")?;
                self.extend(at, &mut game, mv)?
            };
        }
        Ok(at)
    }

    /// Makes the next move of a game in progress. `game` is at `from`.
    pub fn extend(&mut self, from: NodeId, game: &mut Game, mv: Move) -> Result<NodeId> {
        self.ensure_in_progress(from)?;
        ensure(!self.paused, "the game is paused")?;
        let side = game.turn_owner();
        let id = self.tree.add(from, game, mv)?;
        let earns = |clocks: &&mut Clocks| game.turn_owner() != side && clocks.running().is_some();
        if let Some(clocks) = self.clocks.as_mut().filter(earns) {
            clocks.add_increment(side);
            self.tree.node_mut(id)?.notes.clock = Some(clocks.left(side));
        }
        Ok(id)
    }

    /// Takes back the last move that a person made, with the engine's replies.
    pub fn take_back(&mut self, at: NodeId) -> Result<()> {
        self.ensure_current(at)?;
        let has_time = |clocks: Clocks| Side::BOTH.iter().all(|&side| !clocks.left(side).is_zero());
        ensure(self.clocks.is_none_or(has_time), "the game was lost on time")?;
        let chooser = |id: NodeId| Some(self.tree[self.tree[id].parent?].to_move);
        let by_person = |&id: &NodeId| {
            // A follow-up goes with the move of the same side before it.
            let follows = self.tree[id].entry.follows
                && self.tree[id].parent.and_then(chooser) == chooser(id);
            chooser(id).is_some_and(|side| self.is_person(side)) && !follows
        };
        let last = self.tree.ancestry(at).find(by_person);
        self.verdict = None;
        self.tree.remove(last.ok_or_else(|| Failure::refusal("there is no move to take back"))?)
    }

    /// Between two people, the one to move resigns.
    pub fn resign(&mut self, at: NodeId) -> Result<()> {
        let to_move = self.tree.node_mut(at)?.to_move;
        let person = [to_move, !to_move].into_iter().find(|&side| self.is_person(side));
        let side = person.ok_or_else(|| Failure::refusal("an engine does not resign"))?;
        self.end(at, Outcome::new(side, 0.0, "resignation"))
    }

    pub fn end(&mut self, at: NodeId, outcome: Outcome) -> Result<()> {
        self.ensure_in_progress(at)?;
        self.verdict = Some(outcome.into());
        Ok(())
    }

    /// The tree of an analysis, to be edited at will.
    pub fn study(&mut self) -> Result<&mut Tree> {
        ensure(self.is_analysis, "only an analysis can be edited")?;
        Ok(&mut self.tree)
    }

    pub fn comment(&mut self, id: NodeId, text: &str) -> Result<()> {
        let long = format!("a comment holds at most {LONGEST_COMMENT} characters");
        ensure(text.chars().count() <= LONGEST_COMMENT, &long)?;
        let notes = &mut self.study()?.node_mut(id)?.notes;
        // The page shows a comment before the move as part of the one after it.
        (notes.preface, notes.comment) = (String::new(), text.trim().to_owned());
        Ok(())
    }

    /// Replaces the judgement of a move (`!`, `?` and so on), and keeps other annotations.
    pub fn annotate(&mut self, id: NodeId, nag: Option<u8>) -> Result<()> {
        let nags = &mut self.study()?.node_mut(id)?.notes.nags;
        nags.retain(|known| !JUDGEMENTS.contains(known));
        nags.extend(nag.filter(|nag| JUDGEMENTS.contains(nag)));
        Ok(())
    }

    pub fn pause(&mut self, paused: bool) -> Result<()> {
        self.ensure_in_progress(self.tree.tip())?;
        self.paused = paused;
        Ok(())
    }

    fn ensure_current(&self, at: NodeId) -> Result<()> {
        ensure(!self.is_analysis, "this is an analysis, not a game")?;
        ensure(at == self.tree.tip(), "the game has moved on from that position")
    }

    fn ensure_in_progress(&self, at: NodeId) -> Result<()> {
        self.ensure_current(at)?;
        ensure(self.ending().is_none(), "the game is over")
    }
}
