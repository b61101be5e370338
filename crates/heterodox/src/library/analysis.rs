use heterodox_engine as inner;

use super::Move;

/// What [`Engine::analyse`](super::Engine::analyse) makes of a position.
#[derive(Clone, Debug)]
pub struct Analysis {
    score: Score,
    line: Vec<Move>,
    depth: u32,
    nodes: u64,
}

/// The value of a position for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, in hundredths of a pawn. Its scale differs from game to game and may change.
    Centipawns(i32),
    /// A win in this many of its own moves or, if negative, a loss in that many of the enemy's.
    Mate(i32),
}

impl Analysis {
    pub(super) fn of(report: &inner::Report) -> Option<Analysis> {
        let best = report.lines.first()?;
        let score = match best.score {
            inner::Score::Centipawns(value) => Score::Centipawns(value),
            inner::Score::Mate(moves) => Score::Mate(moves),
        };
        let line = best.moves.iter().copied().map(Move).collect();
        Some(Analysis { score, line, depth: report.depth, nodes: report.nodes })
    }

    /// The first move of [`Analysis::line`].
    pub fn best_move(&self) -> Move {
        self.line[0]
    }

    /// The best play that was found, as legal moves that follow each other. There is at least one.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// What that line is worth.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The last depth that was searched to the end.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How many positions were searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
