//! Everything that is measured about one game.

use std::collections::{BTreeMap, BTreeSet};

use heterodox_engine::{Line, Score};
use heterodox_rules::{Move, Side};
use serde::Serialize;

use crate::array::{Undefended, undefended};
use crate::estimate::Estimate;
use crate::json::{ScoreForm, Sequence, lower_case};
use crate::pieces::{self, PieceFigures};
use crate::play::{Record, THINKING_ODDS, Trial};
use crate::subject::Subject;
use crate::survey::Survey;

/// The plies of an opening's line that are shown.
const OPENING_LENGTH: usize = 6;

#[derive(Serialize)]
pub struct Figures {
    #[serde(serialize_with = "lower_case")]
    pub first_mover: Side,
    /// Between equal players. All but skill and the pieces are measured on these alone.
    pub even_games: usize,
    pub games: usize,
    pub first_mover_wins: usize,
    pub second_mover_wins: usize,
    pub first_mover_score: Option<Estimate>,
    pub draw_rate: Option<Estimate>,
    /// In turns by each side.
    pub length: Option<Estimate>,
    pub branching: Option<Estimate>,
    pub endings: Vec<Ending>,
    pub events: Vec<Usage>,
    pub rules: Vec<Usage>,
    pub pieces: Vec<PieceFigures>,
    pub skill: Skill,
    pub openings: Vec<Opening>,
    pub undefended: Vec<Undefended>,
    pub forced_win: Option<ForcedWin>,
    /// How deep the search for a forced win went.
    pub search_depth: u32,
    pub samples: Vec<Sample>,
    #[serde(skip)]
    pub lengths: Vec<f64>,
    /// The mean at each ply that a quarter of the games reach.
    #[serde(skip)]
    pub branching_by_ply: Vec<f64>,
}

#[derive(Serialize)]
pub struct Ending {
    pub reason: &'static str,
    pub decisive: bool,
    pub games: usize,
    pub share: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Usage {
    pub name: String,
    pub description: Option<String>,
    /// The share of the games in which it occurs.
    pub share: Option<Estimate>,
    pub plies_per_game: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Skill {
    pub games: usize,
    pub draws: usize,
    /// The score of the player who thinks longer.
    pub score: Option<Estimate>,
    pub elo_per_doubling: Option<Estimate>,
    /// The same score against a weaker player than the usual, then that of a stronger one.
    pub steps: [Option<Estimate>; 2],
}

#[derive(Serialize)]
pub struct Opening {
    #[serde(flatten)]
    pub line: Sequence,
    /// The engine's, for the side that plays it.
    #[serde(with = "ScoreForm")]
    pub score: Score,
    pub games: usize,
    pub first_mover_score: Option<Estimate>,
}

#[derive(Serialize)]
pub struct ForcedWin {
    #[serde(serialize_with = "lower_case")]
    pub winner: Side,
    /// The winner's turns.
    pub turns: u32,
    #[serde(flatten)]
    pub line: Sequence,
}

#[derive(Serialize)]
pub struct Sample {
    pub title: String,
    pub result: String,
    pub reason: &'static str,
    #[serde(flatten)]
    pub line: Sequence,
}

impl Figures {
    pub fn of(subject: &Subject, survey: &Survey, records: &[Record]) -> Figures {
        let even: Vec<&Record> = records.iter().filter(|it| it.trial == Trial::Even).collect();
        let first = subject.first_mover();
        let wins = |side| even.iter().filter(|it| it.outcome.winner() == Some(side)).count();
        let lengths = each(&even, |it| f64::from(it.tally.turns) / 2.0);
        let branching = |it: &Record| mean(&it.tally.branching);
        Figures {
            first_mover: first,
            even_games: even.len(),
            games: records.len(),
            first_mover_wins: wins(first),
            second_mover_wins: wins(!first),
            first_mover_score: Estimate::score(&each(&even, |it| it.score(first))),
            draw_rate: Estimate::share(even.len() - wins(first) - wins(!first), even.len()),
            length: Estimate::mean(&lengths),
            branching: Estimate::mean(&each(&even, branching)),
            endings: endings(&even),
            events: events(&even),
            rules: rules(subject, &even),
            pieces: pieces::measure(subject, records),
            skill: Skill::of(records),
            openings: survey.openings.iter().map(|it| Opening::of(subject, it, &even)).collect(),
            undefended: undefended(&subject.start),
            forced_win: survey.forced_win.as_ref().map(|win| ForcedWin {
                winner: win.winner,
                turns: turns_of(subject, win.winner, &win.line),
                line: Sequence::of(&subject.start, &win.line),
            }),
            search_depth: survey.depth,
            samples: samples(subject, &even),
            lengths,
            branching_by_ply: branching_by_ply(&even),
        }
    }
}

impl Usage {
    fn of(name: &str, plies: &[f64]) -> Usage {
        let games = plies.iter().filter(|&&count| count > 0.0).count();
        let exposed: Vec<_> = plies.iter().map(|&count| (count, 1.0)).collect();
        Usage {
            name: name.to_owned(),
            description: None,
            share: Estimate::share(games, plies.len()),
            plies_per_game: Estimate::rate(&exposed),
        }
    }
}

impl Skill {
    fn of(records: &[Record]) -> Skill {
        let scores = |step: bool| -> Vec<f64> {
            let score = |record: &Record| match record.trial {
                Trial::Skill { stronger, upwards } if upwards == step => {
                    Some(record.score(stronger))
                }
                _ => None,
            };
            records.iter().filter_map(score).collect()
        };
        let steps = [false, true].map(scores);
        let (score, doublings) = (Estimate::score(&steps.concat()), THINKING_ODDS.ilog2());
        let games = records.iter().filter(|it| matches!(it.trial, Trial::Skill { .. }));
        Skill {
            games: games.clone().count(),
            draws: games.filter(|it| it.is_drawn()).count(),
            score,
            elo_per_doubling: score.map(|it| it.rating().map(|end| end / f64::from(doublings))),
            steps: steps.map(|scores| Estimate::score(&scores)),
        }
    }
}

impl Opening {
    fn of(subject: &Subject, line: &Line, even: &[&Record]) -> Opening {
        let start = &subject.start;
        let games: Vec<&Record> =
            even.iter().copied().filter(|it| it.moves[0] == line.moves[0]).collect();
        let shown = match line.score {
            Score::Mate(_) => line.moves.len(),
            Score::Centipawns(_) => OPENING_LENGTH,
        };
        Opening {
            line: Sequence::of(start, whole_plies(subject, &line.moves, shown)),
            score: line.score,
            games: games.len(),
            first_mover_score: Estimate::score(&each(&games, |it| it.score(subject.first_mover()))),
        }
    }
}

/// The first `count` moves, and as many more as finish the ply.
pub fn whole_plies<'m>(subject: &Subject, moves: &'m [Move], count: usize) -> &'m [Move] {
    let (begun, rest) = moves.split_at(count.min(moves.len()));
    let game = subject.after(begun);
    &moves[..begun.len() + game.owed().map_or(0, |_| game.first_ply(rest).len())]
}

fn turns_of(subject: &Subject, side: Side, line: &[Move]) -> u32 {
    let (mut game, mut turns) = (subject.start.clone(), BTreeSet::new());
    for &mv in line {
        turns.extend((game.turn_owner() == side).then(|| game.diagram().turn));
        game.play(mv);
    }
    turns.len() as u32
}

fn each(records: &[&Record], measure: impl Fn(&Record) -> f64) -> Vec<f64> {
    records.iter().map(|record| measure(record)).collect()
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

fn branching_by_ply(even: &[&Record]) -> Vec<f64> {
    let at = |ply: usize| {
        let ways: Vec<f64> =
            even.iter().filter_map(|it| it.tally.branching.get(ply).copied()).collect();
        (4 * ways.len() > even.len()).then(|| mean(&ways))
    };
    (0..).map_while(at).collect()
}

/// The commonest first.
fn endings(even: &[&Record]) -> Vec<Ending> {
    let mut counts = BTreeMap::new();
    for record in even {
        *counts.entry((record.outcome.reason, !record.is_drawn())).or_insert(0) += 1;
    }
    let ending = |((reason, decisive), games)| {
        let share = Estimate::share(games, even.len());
        Ending { reason, decisive, games, share }
    };
    let mut endings: Vec<Ending> = counts.into_iter().map(ending).collect();
    endings.sort_by_key(|ending| std::cmp::Reverse(ending.games));
    endings
}

fn events(even: &[&Record]) -> Vec<Usage> {
    let names: BTreeSet<&str> =
        even.iter().flat_map(|it| it.tally.events.keys().copied()).collect();
    let plies = |name| each(even, |it| it.tally.events.get(name).map_or(0.0, |&it| it.into()));
    names.into_iter().map(|name| Usage::of(name, &plies(name))).collect()
}

fn rules(subject: &Subject, even: &[&Record]) -> Vec<Usage> {
    let usage = |(index, twin): (usize, &crate::twins::Twin)| {
        let plies: Vec<f64> =
            even.iter().filter_map(|it| it.tally.rules[index]).map(f64::from).collect();
        Usage { description: Some(twin.description.clone()), ..Usage::of(twin.key, &plies) }
    };
    subject.twins.iter().enumerate().map(usage).collect()
}

/// For each result the game of middle length, and the shortest win.
fn samples(subject: &Subject, even: &[&Record]) -> Vec<Sample> {
    let mut by_length = even.to_vec();
    by_length.sort_by_key(|record| record.moves.len());
    let typical = |winner: Option<Side>| {
        let games: Vec<&Record> =
            by_length.iter().copied().filter(|it| it.outcome.winner() == winner).collect();
        let what = winner.map_or("draw".to_owned(), |side| format!("win for {side}"));
        Some((format!("A typical {what}"), *games.get(games.len() / 2)?))
    };
    let first = subject.first_mover();
    let mut chosen: Vec<_> =
        [Some(first), Some(!first), None].into_iter().filter_map(typical).collect();
    let shortest = by_length.iter().find(|it| !it.is_drawn());
    if let Some(&record) = shortest.filter(|it| chosen.iter().all(|old| old.1.moves != it.moves)) {
        chosen.push(("The shortest win".to_owned(), record));
    }
    let sample = |(title, record): (String, &Record)| Sample {
        title,
        result: record.outcome.result(),
        reason: record.outcome.reason,
        line: Sequence::of(&subject.start, &record.moves),
    };
    chosen.into_iter().map(sample).collect()
}
