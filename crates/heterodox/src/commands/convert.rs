//! `heterodox convert`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_formats::pgn::{self, NodeId, Notes, Record};
use heterodox_formats::{chessv, files};

use crate::args::name_and_value;
use crate::output::{self, extension};
use crate::terminal::{note, report};

const EXAMPLES: &str = "\
Examples:
  heterodox convert include/schoolbook.sgf -o schoolbook.toml
  heterodox convert variants.ini:orda -o orda.toml
  heterodox convert saved.sgf -o saved.pgn
  heterodox convert my-game.toml -o my-game.sgf
  heterodox convert match.pgn --number 3 -o third.sgf

A rule that a ChessV file cannot state is refused by name, and then nothing is written.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .sgf, .toml or .pgn file, FILE.ini:name, or the name of a game
    input: PathBuf,
    /// The file to write, ending in .sgf, .toml or .pgn
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Which game of a PGN file that has several, from 1
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// Set one of the game's options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
}

pub fn run(args: &Args) -> Result<()> {
    let (file, format) = (args.output.display(), extension(&args.output));
    ensure!(
        ["sgf", "toml", "pgn"].contains(&&*format),
        "cannot tell the format of {file}: its name must end in .sgf, .toml or .pgn"
    );
    let catalog = Catalog::of_user();
    let record = read(args, &catalog)?;
    output::check(&args.output, |path| {
        output::is_same(path, &args.input) || record.definition().reads(path)
    })?;
    let text = match &*format {
        "pgn" => record.to_pgn(),
        "sgf" => chessv::write(&record, &catalog)?,
        _ => record.definition().to_toml(),
    };
    output::write(&args.output, text)?;
    let lost = left_out(&record, &format);
    if !lost.is_empty() {
        note(format_args!("warning: a .{format} file has no place for {}", lost.join(" or ")));
    }
    Ok(())
}

fn read(args: &Args, catalog: &Catalog) -> Result<Record> {
    let name = args.input.to_string_lossy();
    if extension(&args.input) != "pgn" {
        ensure!(args.number.is_none(), "--number is for a PGN file");
        let choices = Choices { values: args.options.clone(), draw_lots: false };
        let definition = catalog.load(&name, &choices)?;
        definition.notices().iter().for_each(report);
        return Ok(chessv::record(definition));
    }
    ensure!(args.options.is_empty(), "a PGN file has had its options set already");
    let (text, confined) = (files::read_text(&args.input, pgn::LIMIT)?, catalog.clone().confined());
    let mut games = pgn::read(&name, &text, |variant| confined.load(variant, &Choices::default()));
    let number = args.number.unwrap_or(1);
    let record = games.nth(number as usize - 1).with_context(|| match number {
        1 => format!("there is no game in {name}"),
        _ => format!("{name} has no game {number}"),
    })??;
    if args.number.is_none() && games.next().is_some() {
        bail!("{name} has several games: choose one with --number");
    }
    Ok(record)
}

/// What the record has besides its rules, and the format does not keep.
fn left_out(record: &Record, format: &str) -> Vec<&'static str> {
    let (line, game) = (record.main_line(), &record.definition().game);
    let nodes = || line.iter().chain(&[NodeId::ROOT]).map(|&node| &record[node]);
    let has_players =
        ["White", "Black"].iter().any(|tag| record.tag(tag).is_some_and(|name| name != "?"));
    let is_unseen = record.result.is_some() && record.game_at(record.end()).outcome().is_none();
    let parts = match format {
        "toml" => [
            (!line.is_empty(), "the moves"),
            (game.start().men != game.spec().start.men, "the position"),
            (has_players, "the players"),
        ],
        "sgf" => [
            (nodes().any(|node| node.children.len() > 1), "the variations"),
            (nodes().any(|node| node.notes != Notes::default()), "the comments"),
            (is_unseen, "the result"),
        ],
        _ => return Vec::new(),
    };
    parts.into_iter().filter(|&(is_there, _)| is_there).map(|(_, part)| part).collect()
}
