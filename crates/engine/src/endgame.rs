//! Answers from the tablebases, where they have every move of the root.

use heterodox_rules::{Game, Move};
use heterodox_tablebase::{Finder, Value};

use crate::{Limits, Line, Report, Score};

type Progress<'a> = dyn FnMut(&Report) + 'a;

/// The best lines. If one is wanted and the position is drawn, each move that keeps the draw.
pub fn lines(finder: &mut Finder, game: &Game, limits: &Limits) -> Option<Vec<Line>> {
    let tables = finder.tables_for(game).filter(|_| limits.level.is_none())?;
    let mut moves = tables.moves(game).ok()?;
    moves.retain(|(mv, _)| limits.root_moves.is_empty() || limits.root_moves.contains(mv));
    if moves.first()?.1 == Value::Draw && limits.lines <= 1 {
        moves.retain(|&(_, value)| value == Value::Draw);
    } else {
        moves.truncate(limits.lines.max(1));
    }
    let line = |(mv, value): (Move, Value)| {
        let mut after = game.clone();
        after.play(mv);
        let turns = i32::from(value.moves().unwrap_or(0)).max(1);
        let score = match value {
            Value::Win(_) => Score::Mate(turns),
            Value::Draw => Score::Centipawns(0),
            Value::Loss(_) => Score::Mate(-turns),
        };
        Line { score, moves: [vec![mv], tables.line(&after).unwrap_or_default()].concat() }
    };
    Some(moves.into_iter().map(line).collect())
}

/// Searches only for what the `known` lines leave open.
pub fn answer(
    known: Option<Vec<Line>>,
    limits: &Limits,
    progress: &mut Progress,
    search: &mut dyn FnMut(&Limits, &mut Progress) -> Report,
) -> Report {
    let Some(lines) = known else { return search(limits, progress) };
    if lines.len() > limits.lines.max(1) {
        // To a table all draws are alike, but a search keeps its men and its chances.
        let root_moves = lines.iter().map(|line| line.moves[0]).collect();
        let drawn = |mut report: Report| {
            report.lines.iter_mut().for_each(|line| line.score = Score::Centipawns(0));
            report
        };
        let limits = Limits { root_moves, ..limits.clone() };
        return drawn(search(&limits, &mut |report| progress(&drawn(report.clone()))));
    }
    let depth = lines[0].moves.len() as u32;
    let report = Report { depth, selective_depth: depth, lines, ..Report::default() };
    progress(&report);
    report
}
