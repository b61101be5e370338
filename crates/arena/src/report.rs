//! What the results of a match add up to. Every figure is the first engine's.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Elo, Fault, Pair, Pairs, Results, Sprt};

#[derive(Serialize)]
pub struct Report {
    pub engines: [String; 2],
    /// Every pair has been played, or the test has its verdict.
    pub complete: bool,
    pub overall: Standing,
    pub by_game: Vec<GameStanding>,
    pub sprt: Option<Test>,
    /// Each engine's.
    pub faults: [BTreeMap<Fault, u32>; 2],
}

#[derive(Serialize)]
pub struct GameStanding {
    pub game: String,
    #[serde(flatten)]
    pub standing: Standing,
}

#[derive(Serialize)]
pub struct Standing {
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub score: f64,
    pub elo: Elo,
}

#[derive(Serialize)]
pub struct Test {
    #[serde(flatten)]
    pub sprt: Sprt,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub passed: Option<bool>,
}

impl Results {
    pub fn report(&self) -> Report {
        let ((counted, passed), header) = (self.counted(), &self.header);
        let mut by_game = vec![Vec::new(); header.games.len()];
        let mut faults = [(); 2].map(|()| BTreeMap::from(Fault::ALL.map(|kind| (kind, 0))));
        for &pair in &counted {
            by_game[pair.number as usize % header.games.len()].push(pair);
            for offence in pair.games.iter().filter_map(|game| game.fault.as_ref()) {
                *faults[usize::from(offence.by_second)].entry(offence.kind).or_default() += 1;
            }
        }
        let of_game = |(game, pairs): (&String, Vec<_>)| GameStanding {
            game: game.clone(),
            standing: Standing::of(&pairs),
        };
        let test = |sprt: Sprt| Test {
            sprt,
            llr: sprt.llr(&scores(&counted)),
            bounds: sprt.bounds(),
            passed,
        };
        Report {
            engines: header.engines.clone(),
            complete: passed.is_some() || self.missing().next().is_none(),
            overall: Standing::of(&counted),
            by_game: header.games.iter().zip(by_game).map(of_game).collect(),
            sprt: header.sprt.map(test),
            faults,
        }
    }
}

impl Standing {
    fn of(pairs: &[&Pair]) -> Standing {
        let games = || pairs.iter().flat_map(|pair| &pair.games);
        let wins = games().filter(|game| game.score > 0.5).count() as u32;
        let losses = games().filter(|game| game.score < 0.5).count() as u32;
        let scores = scores(pairs);
        let (games, score, elo) = (scores.games(), scores.score(), scores.elo());
        Standing { games, wins, draws: games - wins - losses, losses, score, elo }
    }
}

fn scores(pairs: &[&Pair]) -> Pairs {
    let mut scores = Pairs::default();
    for pair in pairs {
        scores.add(pair.games[0].score, pair.games[1].score);
    }
    scores
}
