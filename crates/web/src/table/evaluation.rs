//! The engine's verdict on a position, and what makes a move a mistake.

use heterodox_engine::{Line, Score};
use heterodox_rules::Side;

use super::{NodeId, Tree};

/// The least loss of expected score that earns each mark.
const MARKS: [(f32, &str); 3] = [(0.15, "blunder"), (0.1, "mistake"), (0.05, "inaccuracy")];

/// The advantage, in hundredths of a pawn, at which the odds of winning are e to 1.
const SCALE: f32 = 270.0;

#[derive(Clone, Debug)]
pub struct Evaluation {
    /// From White's point of view.
    pub score: Score,
    /// The best move, in SAN.
    pub best: Option<String>,
}

pub fn for_white(line: &Line, to_move: Side) -> Score {
    if to_move == Side::White { line.score } else { -line.score }
}

/// The expected score, from 0 to 1.
pub fn chances(score: Score) -> f32 {
    match score {
        Score::Centipawns(value) => 1.0 / (1.0 + (-value as f32 / SCALE).exp()),
        Score::Mate(moves) => f32::from(moves > 0),
    }
}

impl Tree {
    /// White's expected score at a node that is reviewed, or that ends the game.
    pub fn chances(&self, id: NodeId) -> Option<f32> {
        let ended = self[id].outcome.map(|outcome| outcome.white_score);
        ended.or(self[id].evaluation.as_ref().map(|evaluation| chances(evaluation.score)))
    }

    /// How bad the move that leads to a node is, if it is bad.
    pub fn mark(&self, id: NodeId) -> Option<&'static str> {
        let parent = self[id].parent?;
        if self[parent].evaluation.as_ref()?.best.as_ref() == Some(&self[id].entry.san) {
            return None;
        }
        let gain = self.chances(id)? - self.chances(parent)?;
        let loss = if self[parent].to_move == Side::White { -gain } else { gain };
        MARKS.into_iter().find(|&(least, _)| loss >= least).map(|(_, mark)| mark)
    }
}
