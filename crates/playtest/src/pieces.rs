//! What each type of piece does, and what it is worth.

use heterodox_rules::{PieceType, Side};
use serde::Serialize;

use crate::estimate::Estimate;
use crate::play::Record;
use crate::subject::Subject;
use crate::tally::PieceTally;
use crate::values;

/// A useless piece achieves less than this share of what the average man does.
const NEXT_TO_NOTHING: f64 = 0.03;
/// And there have been games enough to rule out this share.
const SURELY_LITTLE: f64 = 0.12;
/// Any piece may sit out a few games.
const FEWEST_GAMES: usize = 16;

#[derive(Serialize)]
pub struct PieceFigures {
    pub name: String,
    pub symbol: String,
    /// Its share of all moves.
    pub share: Option<Estimate>,
    /// How often one such man moves, where the average man is 1.
    pub activity: Option<Estimate>,
    /// The same for captures, promotions and winning moves.
    pub effect: Option<Estimate>,
    /// In pawns, from the results.
    pub value: Option<Estimate>,
    /// In pawns, as the engine reckons from its moves. A royal piece has none.
    pub engine_value: Option<f64>,
    pub useless: bool,
    #[serde(skip)]
    pub kind: PieceType,
}

/// The types that were in play.
pub fn measure(subject: &Subject, records: &[Record]) -> Vec<PieceFigures> {
    let (spec, army, guesses) = (subject.start.spec(), subject.army(), subject.guesses());
    let samples: Vec<_> =
        records.iter().map(|record| (record.score(Side::White), &record.tally.balances)).collect();
    let values = values::measure(&samples, &army, &guesses);
    let total: f64 = army.iter().zip(&guesses).map(|(count, guess)| count * guess).sum();
    let average = total / army.iter().sum::<f64>();
    let figures = |kind: PieceType| {
        let (index, piece) = (kind.index(), spec.piece(kind));
        // Against all that was done or, if `by_presence`, against this type's fair part of it.
        let rate = |count: fn(&PieceTally) -> f64, by_presence: bool| {
            let game = |record: &Record| {
                let all = &record.tally.pieces;
                let presence: f64 = all.iter().map(|piece| piece.presence).sum();
                let part = if by_presence { all[index].presence / presence.max(1.0) } else { 1.0 };
                (count(&all[index]), part * all.iter().map(count).sum::<f64>())
            };
            Estimate::rate(&records.iter().map(game).collect::<Vec<_>>())
        };
        let (activity, effect) = (rate(|it| it.moves, true), rate(|it| it.deeds, true));
        let is_nil = |rate: Option<Estimate>| {
            rate.is_some_and(|rate| rate.value < NEXT_TO_NOTHING && rate.high < SURELY_LITTLE)
        };
        // A piece that takes nothing may still block, freeze or guard.
        let has_worth = guesses[index] > average
            || values[index].is_some_and(|value| value.low > average / 4.0);
        PieceFigures {
            name: piece.name.clone(),
            symbol: piece.symbols[0].clone(),
            share: rate(|it| it.moves, false).map(|share| share.map(|end| end.min(1.0))),
            activity,
            effect,
            value: values[index].filter(|_| !piece.royal),
            engine_value: Some(guesses[index]).filter(|_| !piece.royal),
            useless: records.len() >= FEWEST_GAMES
                && army[index] > 0.0
                && (is_nil(activity) || is_nil(effect) && !has_worth),
            kind,
        }
    };
    spec.types().map(figures).filter(|piece| piece.activity.is_some()).collect()
}
