//! Perft and search speed, side by side with a peer.

mod meter;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use meter::Meter;

const POSITIONS: &str = include_str!("positions.txt");
const GAMES: [&str; 7] =
    ["chess", "shatranj", "crazyhouse", "capablanca", "grand", "xiangqi", "shogi"];
/// The games that the peer's quicker 8x8 build plays.
const SMALL: &[&str] = GAMES.split_at(3).0;

#[derive(clap::Args)]
pub struct Args {
    /// The `heterodox` program
    #[arg(long, value_name = "PATH")]
    ours: PathBuf,
    /// Fairy-Stockfish built for 8x8 boards
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
    /// Fairy-Stockfish built for large boards
    #[arg(long, value_name = "PATH")]
    peer_large: Option<PathBuf>,
    /// The games to measure, joined by commas
    #[arg(long, value_delimiter = ',', value_parser = GAMES, default_values = GAMES)]
    games: Vec<String>,
    /// Measure one thing alone
    #[arg(long)]
    only: Option<Task>,
    /// Each engine's best of this many rounds counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The length of each search
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(10..=100_000))]
    move_time: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Task {
    Perft,
    Search,
}

impl Task {
    fn name(self) -> &'static str {
        ["perft", "search"][self as usize]
    }
}

/// Nodes a second: ours, then the peer's.
type Rates = [f64; 2];

pub fn run(args: &Args) -> Result<String> {
    let peers: Vec<&PathBuf> =
        args.games.iter().map(|game| args.peer(game)).collect::<Result<_>>()?;
    let (mut text, mut json) = (String::new(), json!({}));
    for task in args.only.map_or(vec![Task::Perft, Task::Search], |task| vec![task]) {
        let mut rows = Vec::new();
        for (game, peer) in args.games.iter().zip(&peers) {
            let ours = Meter::start(&args.ours, &["engine"], game)?;
            let rates = measure(args, task, game, [ours, Meter::start(peer, &[], game)?])?;
            rows.push((game.as_str(), rates));
        }
        text += &table(task, &rows)?;
        json[task.name()] = to_json(&rows);
    }
    Ok(if args.json { format!("{json:#}") } else { text.trim_end().to_owned() })
}

impl Args {
    fn peer(&self, game: &str) -> Result<&PathBuf> {
        let (peer, flag) = if SMALL.contains(&game) {
            (&self.peer, "--peer")
        } else {
            (&self.peer_large, "--peer-large")
        };
        peer.as_ref().with_context(|| format!("{game} needs {flag}"))
    }
}

/// A game's perft depths, each with the arguments of its `position` command.
fn positions(game: &str) -> impl Iterator<Item = (u32, &'static str)> {
    POSITIONS.lines().filter_map(move |line| {
        let (depth, position) = line.strip_prefix(game)?.trim_start().split_once(' ')?;
        Some((depth.parse().ok()?, position))
    })
}

/// The geometric mean, over a game's positions, of each engine's best rate.
fn measure(args: &Args, task: Task, game: &str, mut meters: [Meter; 2]) -> Result<Rates> {
    let mut all = Vec::new();
    for (index, (depth, position)) in positions(game).enumerate() {
        let mut best: Rates = [0.0; 2];
        for round in 0..args.rounds as usize {
            let mut nodes = [0; 2];
            // They take turns to go first, so that a drift in the machine's speed favours neither.
            for engine in [round % 2, 1 - round % 2] {
                let reading = match task {
                    Task::Perft => meters[engine].perft(position, depth)?,
                    Task::Search => meters[engine].search(position, args.move_time)?,
                };
                (nodes[engine], best[engine]) = (reading.nodes, best[engine].max(reading.rate));
            }
            let [ours, theirs] = nodes;
            ensure!(
                task == Task::Search || ours == theirs,
                "{game}, {position}, depth {depth}: we count {ours} and the peer counts {theirs}"
            );
        }
        eprintln!("{}", row(&format!("{} {game} {}", task.name(), index + 1), best));
        all.push(best);
    }
    Ok(mean(&all))
}

fn mean(all: &[Rates]) -> Rates {
    let logs = |engine: usize| all.iter().map(|rates| rates[engine].ln()).sum::<f64>();
    [0, 1].map(|engine| (logs(engine) / all.len() as f64).exp())
}

fn overall(rows: &[(&str, Rates)]) -> Rates {
    mean(&rows.iter().map(|&(_, rates)| rates).collect::<Vec<_>>())
}

fn row(label: &str, [ours, peer]: Rates) -> String {
    format!("{label:<24}{:>10.2}{:>10.2}{:>8.2}", ours / 1e6, peer / 1e6, ours / peer)
}

fn table(task: Task, rows: &[(&str, Rates)]) -> Result<String> {
    let title = format!("{}, million nodes/s", task.name());
    let mut text = format!("{title:<24}{:>10}{:>10}{:>8}\n", "ours", "peer", "ratio");
    for &(label, rates) in rows.iter().chain([&("geometric mean", overall(rows))]) {
        writeln!(text, "{}", row(label, rates))?;
    }
    Ok(text + "\n")
}

fn to_json(rows: &[(&str, Rates)]) -> Value {
    let entry = |[ours, peer]: Rates| json!({ "ours": ours, "peer": peer, "ratio": ours / peer });
    let games: Value = rows.iter().map(|&(game, rates)| (game, entry(rates))).collect();
    json!({ "games": games, "geometric_mean": entry(overall(rows)) })
}

#[cfg(test)]
mod tests {
    use heterodox_catalog::Catalog;
    use heterodox_formats::definition::Choices;

    use super::*;

    #[test]
    fn every_game_has_its_start_and_three_positions_still_in_play() {
        for name in GAMES {
            let mut game = Catalog::built_in().load(name, &Choices::default()).unwrap().game;
            let positions: Vec<&str> = positions(name).map(|(_, position)| position).collect();
            assert_eq!((positions.len(), positions[0]), (4, "startpos"), "{name}");
            for position in &positions[1..] {
                game.set_fen(position.strip_prefix("fen ").unwrap()).unwrap();
                assert_eq!(game.outcome(), None, "{position}");
            }
        }
    }

    #[test]
    fn the_mean_is_geometric() {
        let [ours, peer] = mean(&[[2.0, 1.0], [8.0, 9.0]]);
        assert!((ours - 4.0).abs() < 1e-9 && (peer - 3.0).abs() < 1e-9);
    }
}
