//! `heterodox analyse`

mod mates;

use std::io::{self, IsTerminal};

use clap::value_parser;
use heterodox_engine::{Limits, Line, Report, Score};
use heterodox_formats::notation::{Coordinates, numbered_line, ply_san, san_line};
use heterodox_rules::Game;
use serde_json::{Value, json};

use super::moves::outcome_json;
use crate::args::{GameArgs, SearchArgs};
use crate::terminal::{self, BOLD, DIM, draw_board, note, say, stop_on_ctrl_c, verdict};

const EXAMPLES: &str = "\
Examples:
  heterodox analyse capablanca --time 10
  heterodox analyse chess --moves \"e4 e5 Nf3\" --lines 3 --depth 12
  heterodox analyse shogi --nodes 1000000 --json
  heterodox analyse progressive --fen \"7k/8/8/8/8/8/P7/K5R1 w\" --series 7 --mates

With no limit it searches until Ctrl-C, and then gives its best move.
Scores are in pawns, for the side to move. #3 is a win in three moves, and #-3 a loss.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Show this many of the best moves, each with its line
    #[arg(long, value_parser = value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// In a game with long turns, list the series that mate: all, or as many as --lines
    #[arg(long, conflicts_with = "depth")]
    mates: bool,
    /// Write one line of JSON for each depth, and one for the result
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = args.game.load()?.game;
    let control = stop_on_ctrl_c()?;
    let limits = Limits { lines: args.lines.map_or(0, usize::from), ..args.search.limits() };
    if args.mates {
        return mates::list(&game, &limits, &control, args.json);
    } else if !args.json {
        introduce(&game, args.search.has_limit())?;
    }
    let mut written = Ok(());
    let mut progress = |report: &Report| {
        if written.is_ok() {
            written =
                if args.json { say(to_json(&game, report, false)) } else { rows(&game, report) };
        }
        if written.is_err() {
            control.stop();
        }
    };
    args.search.weights.check(&game)?;
    let report = args.search.engine().search(&game, &limits, &control, &mut progress);
    written?;
    match report.lines.first() {
        _ if args.json => say(to_json(&game, &report, true))?,
        Some(Line { score, moves }) => say(format_args!(
            "Best move: {BOLD}{}{BOLD:#} ({}), score {score}",
            ply_san(&game, game.first_run(moves)),
            Coordinates::default().write_ply(&game, game.first_run(moves)),
        ))?,
        None => {}
    }
    Ok(())
}

fn introduce(game: &Game, has_limit: bool) -> io::Result<()> {
    if io::stdout().is_terminal() {
        say(format_args!("{}\n", draw_board(game, game.side())))?;
    }
    game.outcome().map(verdict).into_iter().try_for_each(say)?;
    if game.legal_moves().is_empty() {
        return Ok(());
    }
    if !has_limit {
        note("Ctrl-C stops the search.");
    }
    say(format_args!(
        "{DIM}depth    score   seconds        nodes  line ({} to move){DIM:#}",
        game.side()
    ))
}

fn rows(game: &Game, report: &Report) -> io::Result<()> {
    for (index, Line { score, moves }) in report.lines.iter().enumerate() {
        let figures = if index == 0 {
            let seconds = report.elapsed.as_secs_f64();
            format!("{:5} {score:>8} {seconds:9.2} {:12}  ", report.depth, report.nodes)
        } else {
            format!("{:5} {score:>8} {:22}  ", "", "")
        };
        let mut line = numbered_line(game, moves);
        if io::stdout().is_terminal() {
            let width = terminal::width().saturating_sub(figures.len()).max(20);
            line = terminal::wrap(&line, width).join(&format!("\n{}", " ".repeat(figures.len())));
        }
        say(figures + &line)?;
    }
    Ok(())
}

fn to_json(game: &Game, report: &Report, is_final: bool) -> Value {
    let line = |Line { score, moves }: &Line| {
        json!({
            "score": match *score {
                Score::Centipawns(value) => json!({ "centipawns": value }),
                Score::Mate(moves) => json!({ "mate": moves }),
            },
            "moves": Coordinates::default().write_line(game, moves),
            "san": san_line(game, moves),
        })
    };
    json!({
        "type": if is_final { "result" } else { "depth" },
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
        "best_move": report.best_move().map(|mv| Coordinates::default().write(game, mv)),
        "lines": report.lines.iter().map(line).collect::<Value>(),
        "outcome": outcome_json(game),
    })
}
