//! Quick games between two sets of weights, or of one with itself, on several threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use heterodox_arena::{Adjudication, Adjudicator, random_opening};
use heterodox_engine::{Control, Engine, Learned, Limits, Score};
use heterodox_rules::{Bits, Game, Move, Piece, Side};

use crate::Error;
use crate::record::{Record, Recorder, WON};

const STACK_BYTES: usize = 32 << 20;
/// Random moves show what a lost piece or a loose position costs, which good play would never risk.
const BLUNDERS_PER_THOUSAND: u32 = 12;
/// A game is won once its scores stay so high, and drawn once they stay so low.
const DECISIVE: u32 = 1300;
const LIFELESS: u32 = 12;
/// Against an evaluation without a network, one with it gets this share of the nodes, as it is slower.
const NETWORK_SPEED: f64 = 0.8;

/// One game with its line of text, and White's share of the point.
pub struct Played {
    pub record: Record,
    pub line: String,
    pub result: f32,
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub start: &'a Game,
    /// One set plays itself once from each opening. Two play a pair, the first having White first.
    pub players: &'a [&'a Learned],
    pub nodes: u64,
    pub seed: u64,
    pub threads: usize,
}

struct Player {
    engine: Engine,
    limits: Limits,
}

impl Table<'_> {
    /// Hands `take` the games of each opening, and now and then none, for as long as it asks for more.
    pub fn play(
        &self,
        mut take: impl FnMut(Vec<Played>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let (control, begun) = (&Control::default(), &AtomicU64::new(0));
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.threads) {
                let work = move || {
                    let mut players: Vec<Player> =
                        self.players.iter().map(|it| self.player(it)).collect();
                    while !control.is_stopped() {
                        let seed = self.seed.wrapping_add(begun.fetch_add(1, Relaxed));
                        _ = sender.send(self.play_opening(&mut players, seed, control));
                    }
                };
                // If the system refuses a thread, play goes on with fewer.
                _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            }
            let mut wants_more = Ok(true);
            while matches!(wants_more, Ok(true)) {
                wants_more = match results.recv_timeout(Duration::from_millis(100)) {
                    Ok(games) => games.ok_or(Error::NoOpening).and_then(&mut take),
                    Err(mpsc::RecvTimeoutError::Timeout) => take(Vec::new()),
                    Err(mpsc::RecvTimeoutError::Disconnected) => Ok(false),
                };
            }
            control.stop();
            wants_more.map(drop)
        })
    }

    fn player(&self, learned: &Learned) -> Player {
        let is_slower =
            learned.network.is_some() && self.players.iter().any(|it| it.network.is_none());
        let nodes = (self.nodes as f64 * if is_slower { NETWORK_SPEED } else { 1.0 }) as u64;
        Player {
            engine: Engine::new(1, 1).playing_by(learned.clone()),
            // A depth that is finished takes about half as much again as was enough.
            limits: Limits {
                enough_nodes: Some(nodes * 2 / 3),
                nodes: Some(4 * nodes),
                ..Limits::default()
            },
        }
    }

    fn play_opening(
        &self,
        players: &mut [Player],
        seed: u64,
        control: &Control,
    ) -> Option<Vec<Played>> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let longest = rng.u32(6..=10);
        let opening =
            (0..=longest).rev().find_map(|plies| random_opening(self.start, plies, seed))?;
        let games = (0..players.len()).map(|_| {
            let played = self.play_game(players, &opening, &mut rng, control);
            players.reverse();
            played
        });
        Some(games.collect())
    }

    fn play_game(
        &self,
        players: &mut [Player],
        opening: &[Move],
        rng: &mut fastrand::Rng,
        control: &Control,
    ) -> Played {
        let (mut game, mut recorder) = (self.start.clone(), Recorder::default());
        for &mv in opening {
            recorder.play(&mut game, mv, None);
        }
        for player in &mut *players {
            player.engine.clear();
        }
        let is_practice = players.len() == 1;
        // Some games are played out, or nothing would show that a high score can be wrong.
        let mut adjudicator = adjudicator(self.start, !is_practice || rng.u8(..4) > 0);
        let mut adjudged = None;
        let result = loop {
            if let Some(outcome) = game.outcome().or(adjudged) {
                break outcome.score(Side::White);
            }
            let blunders = is_practice && rng.u32(..1000) < BLUNDERS_PER_THOUSAND;
            if blunders && let Some(&mv) = rng.choice(game.legal_moves()) {
                recorder.play(&mut game, mv, None);
                continue;
            }
            let Player { engine, limits } = &mut players[game.side() as usize % players.len()];
            let report = engine.search(&game, limits, control, &mut |_| {});
            let Some(line) = report.lines.first().filter(|_| !control.is_stopped()) else {
                break 0.5;
            };
            let side = game.side();
            let score = match line.score {
                Score::Centipawns(points) => {
                    points.clamp((1 - WON).into(), (WON - 1).into()) as i16
                }
                Score::Mate(moves) => WON * moves.signum() as i16,
            };
            recorder.play(&mut game, line.moves[0], Some([1, -1][side] * score));
            adjudged = adjudicator.hear(&game, side, Some(score.into()));
        };
        let (record, line) = recorder.finish(result);
        Played { record, line, result }
    }
}

/// Ends games that have nothing more to teach.
fn adjudicator(start: &Game, ends_won_games: bool) -> Adjudicator {
    let men = start.spec().start.cells_where(Piece::is_man).count();
    Adjudicator::new(Adjudication {
        win: ends_won_games.then_some(DECISIVE),
        draw: Some(LIFELESS),
        longest: (10 * men).max(320),
    })
}
