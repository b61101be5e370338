//! `heterodox perft`

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::value_parser;
use heterodox_formats::notation::Coordinates;
use heterodox_rules::{Game, Move};
use serde_json::{Map, Value, json};

use crate::args::GameArgs;
use crate::terminal::{Interrupted, StatusLine, say, say_json, stop_on_ctrl_c};

/// The work is cut up, for even loads and smooth progress, until there are this many shares.
const ENOUGH_SHARES: usize = 500;
/// A share this shallow is too quick to be worth cutting.
const SHALLOW: usize = 4;
const TICK: Duration = Duration::from_millis(100);

const EXAMPLES: &str = "\
Examples:
  heterodox perft chess 5
  heterodox perft xiangqi 4 --divide
  heterodox perft shogi 6 --threads 4 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The number of moves in a sequence, each with its follow-ups, at most 64
    #[arg(value_parser = value_parser!(u8).range(..=64))]
    depth: u8,
    /// First give the count after each legal move
    #[arg(long)]
    divide: bool,
    /// Count on this many threads
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

/// The sequences that start with some moves.
struct Share {
    /// The place of the first move in the sorted list.
    root: usize,
    moves: Vec<Move>,
    /// How many plies those are.
    plies: usize,
}

impl Share {
    /// Looks at the position after the share's moves.
    fn visit<T>(&self, game: &mut Game, look: impl FnOnce(&mut Game) -> T) -> T {
        for &mv in &self.moves {
            game.play(mv);
        }
        let seen = look(game);
        for _ in &self.moves {
            game.undo();
        }
        seen
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (game, depth) = (args.game.load()?.game, usize::from(args.depth));
    let started = Instant::now();
    let roots = if depth == 0 { Vec::new() } else { sorted_plies(&game) };
    let shares = cut(&game, &roots, depth);
    let (total, results) = (shares.len(), count(&game, shares, depth, args.threads)?);
    let counts = gather(&results, roots.len(), total)?;
    let nodes = if depth == 0 { 1 } else { counts.iter().sum() };
    let mut divided = roots.into_iter().map(|(text, _)| text).zip(counts);
    if args.json {
        let mut result =
            json!({ "depth": depth, "nodes": nodes, "seconds": started.elapsed().as_secs_f64() });
        if args.divide {
            result["divide"] = divided
                .map(|(text, count)| (text, Value::from(count)))
                .collect::<Map<_, _>>()
                .into();
        }
        return Ok(say_json(&result)?);
    }
    if args.divide {
        divided.try_for_each(|(text, count)| say(format_args!("{text}: {count}")))?;
    }
    Ok(say(nodes)?)
}

fn sorted_plies(game: &Game) -> Vec<(String, Vec<Move>)> {
    let spelt = |ply: Vec<Move>| (Coordinates::default().write_ply(game, &ply), ply);
    let mut plies: Vec<_> = game.plies().into_iter().map(spelt).collect();
    plies.sort();
    plies
}

fn cut(game: &Game, roots: &[(String, Vec<Move>)], depth: usize) -> Vec<Share> {
    let first = |(root, (_, ply)): (usize, &(String, Vec<Move>))| Share {
        root,
        moves: ply.clone(),
        plies: 1,
    };
    let mut shares: Vec<Share> = roots.iter().enumerate().map(first).collect();
    let mut game = game.clone();
    while shares.len() < ENOUGH_SHARES
        && shares.first().is_some_and(|share| depth - share.plies > SHALLOW)
    {
        let split = |share: &Share| {
            let replies = share.visit(&mut game, |game| game.plies());
            let longer = |reply: Vec<Move>| Share {
                root: share.root,
                moves: [&share.moves[..], &reply].concat(),
                plies: share.plies + 1,
            };
            replies.into_iter().map(longer).collect::<Vec<_>>()
        };
        shares = shares.iter().flat_map(split).collect();
    }
    shares
}

/// Starts threads that send each share's root and count. Nobody joins them, so Ctrl-C need not wait.
fn count(
    game: &Game,
    shares: Vec<Share>,
    depth: usize,
    threads: u16,
) -> io::Result<Receiver<(usize, u64)>> {
    let (sender, results) = mpsc::channel();
    let work = Arc::new((shares, AtomicUsize::new(0)));
    for _ in 0..threads {
        let (mut game, sender, work) = (game.clone(), sender.clone(), work.clone());
        std::thread::Builder::new().spawn(move || {
            while let Some(share) = work.0.get(work.1.fetch_add(1, Ordering::Relaxed)) {
                let count = match depth - share.plies {
                    0 => 1,
                    left => share.visit(&mut game, |game| game.perft(left)),
                };
                let _ = sender.send((share.root, count));
            }
        })?;
    }
    Ok(results)
}

/// Adds up `total` shares by root, showing progress on a terminal.
fn gather(results: &Receiver<(usize, u64)>, roots: usize, total: usize) -> Result<Vec<u64>> {
    let control = stop_on_ctrl_c()?;
    let (started, mut status) = (Instant::now(), StatusLine::start());
    let (mut counts, mut done) = (vec![0; roots], 0);
    while done < total {
        match results.recv_timeout(TICK) {
            Ok((root, count)) => (counts[root], done) = (counts[root] + count, done + 1),
            Err(error) => ensure!(error == RecvTimeoutError::Timeout, "a counting thread failed"),
        }
        ensure!(!control.is_stopped(), Interrupted);
        let (nodes, share) = (counts.iter().sum::<u64>(), 100 * done / total);
        let rate = nodes as f64 / started.elapsed().as_secs_f64() / 1e6;
        status.show(format_args!("{share}%, {nodes} so far, {rate:.0} million a second"));
    }
    Ok(counts)
}
