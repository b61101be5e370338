//! `heterodox tour`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use heterodox_catalog::Catalog;

use heterodox_pictures::Look;
use heterodox_rules::board::Shape;
use heterodox_rules::definition::excerpt;
use heterodox_rules::{Bits, Board, Cell};
use heterodox_tours::{Graph, Halt, Progress, Question, ground};
use serde_json::{Value, json};

use crate::output;
use crate::terminal::{self, Interrupted, StatusLine, note, say, say_json};

const EXAMPLES: &str = "\
Examples:
  heterodox tour 8x8 N --closed -o knight.svg
  heterodox tour 5x5 N --count
  heterodox tour 4x6-cylinder N --count
  heterodox tour glinski N --from f6";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A size such as 5x5, 4x6-cylinder, 4x16-ring or 6x6-torus, or a game
    board: String,
    /// The piece's moves in Betza notation, such as N
    piece: String,
    /// End one move from the start
    #[arg(long)]
    closed: bool,
    /// Start on this cell
    #[arg(long, value_name = "CELL")]
    from: Option<String>,
    /// Count the directed tours
    #[arg(long)]
    count: bool,
    /// Draw a tour
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.output {
        output::check(path, |_| false)?;
        let is_svg = output::extension(path) == "svg";
        ensure!(is_svg, "cannot write {}: its name must end in .svg", path.display());
    }
    let definition = ground(&Catalog::of_user(), &args.board, &args.piece)?;
    let (graph, board) = (Graph::of(definition.game.spec()), &definition.game.spec().board);
    let cell = |name: &String| {
        let cell = board.cell_named(name.trim()).filter(|&cell| graph.cells.has(cell));
        cell.with_context(|| format!("--from: the board has no cell `{}`", excerpt(name)))
    };
    let from = args.from.as_ref().map(cell).transpose()?;
    let question = Question { graph: &graph, closed: args.closed, from };

    let (control, mut status) = (terminal::stop_on_ctrl_c()?, StatusLine::start());
    let mut watch = |Progress { steps, tours }| {
        status.show(format_args!("{steps} moves tried, {tours} tours so far"));
        !control.is_stopped()
    };
    let found = question.find(&mut watch).map_err(failure)?;
    let count = args.count.then(|| found.as_ref().map_or(Ok(0), |_| question.count(&mut watch)));
    let count = count.transpose().map_err(failure)?;
    drop(status);

    match (&args.output, &found) {
        (Some(path), Ok(tour)) => {
            let picture = Look::of(&definition)?.tour(tour, args.closed);
            let svg = picture.sized((picture.width.max(picture.height) * 0.8) as u32);
            output::write(path, svg)?;
        }
        (Some(path), Err(_)) => note(format_args!("{} is not written", path.display())),
        (None, _) => {}
    }
    let names = |tour: &Vec<Cell>| tour.iter().map(|&cell| board.name(cell)).collect::<Vec<_>>();
    if args.json {
        let exact = |n: u128| u64::try_from(n).map_or_else(|_| n.to_string().into(), Value::from);
        return Ok(say_json(&json!({
            "board": args.board,
            "piece": args.piece,
            "cells": graph.cells.count(),
            "closed": args.closed,
            "from": from.map(|cell| board.name(cell)),
            "tour": found.as_ref().ok().map(names),
            "reason": found.as_ref().err().map(ToString::to_string),
            "count": count.map(exact),
        }))?);
    }
    let kind = if args.closed { "closed " } else { "" };
    let start = from.map(|cell| format!(" from {}", board.name(cell))).unwrap_or_default();
    match &found {
        Err(obstacle) => say(format_args!("There is no {kind}tour{start}: {obstacle}."))?,
        Ok(_) if args.count => say(format_args!("Directed {kind}tours{start}:"))?,
        Ok(tour) => {
            say(grid(board, tour))?;
            say(terminal::wrap(&names(tour).join(" "), terminal::width()).join("\n"))?;
        }
    }
    Ok(count.map_or(Ok(()), say)?)
}

fn failure(halt: Halt) -> anyhow::Error {
    match halt {
        Halt::Stopped => Interrupted.into(),
        Halt::Overflow => anyhow!("there are too many tours to count: over {}", u128::MAX),
    }
}

/// The board with each cell's number in the tour. A ring is unrolled.
fn grid(board: &Board, tour: &[Cell]) -> String {
    let width = tour.len().to_string().len() + 1;
    let mut rows: BTreeMap<i32, BTreeMap<i32, usize>> = BTreeMap::new();
    for (index, &cell) in tour.iter().enumerate() {
        let point = board.point(cell);
        let (row, column) =
            if board.shape == Shape::Ring { (point.x, point.y) } else { (-point.y, point.x) };
        rows.entry(row).or_default().insert(column, index + 1);
    }
    let line = |row: &BTreeMap<i32, usize>| {
        let pad = |line: String, (&column, number): (&i32, &usize)| {
            format!("{line}{number:>0$}", (column as usize + 1) * width - line.len())
        };
        row.iter().fold(String::new(), pad) + "\n"
    };
    rows.values().map(line).collect()
}
