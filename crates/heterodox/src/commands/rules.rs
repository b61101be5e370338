//! `heterodox rules`

use std::io;

use heterodox_formats::definition::{Definition, GameOption, OptionValues};
use heterodox_formats::words::{MoveDiagram, PieceWords, Rulebook, Section};
use heterodox_rules::{Game, Side};
use serde_json::{Value, json};
use textwrap::core::display_width;

use crate::args::GameArgs;
use crate::terminal::{self, BOLD, DIM, Legend, draw_board, draw_moves, say, say_json, wrap};

const EXAMPLES: &str = "\
Examples:
  heterodox rules ultima
  heterodox rules capablanca+circe
  heterodox rules chess960 --option number=0
  heterodox rules my-game.toml --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let definition = args.game.load()?;
    let (game, book) = (&definition.game, Rulebook::of(&definition));
    if args.json {
        return Ok(say_json(&to_json(&definition, &book))?);
    }
    say(format_args!("{BOLD}{}{BOLD:#}", book.name))?;
    for text in book.credit.iter().chain(&book.summary) {
        say(wrap(text, terminal::width()).join("\n"))?;
    }
    say(format_args!("\n{}", draw_board(game, Side::White)))?;
    let (board, others) = book.sections.split_at(1);
    board.iter().try_for_each(section)?;
    pieces(game, &book.pieces)?;
    Ok(others.iter().try_for_each(section)?)
}

fn heading(title: &str) -> io::Result<()> {
    say(format_args!("\n{BOLD}{}{BOLD:#}", title.to_uppercase()))
}

fn section(section: &Section) -> io::Result<()> {
    heading(section.title)?;
    let bullet = if section.paragraphs.len() > 1 { "- " } else { "  " };
    for paragraph in &section.paragraphs {
        say(format_args!("{bullet}{}", wrap(paragraph, terminal::width() - 2).join("\n  ")))?;
    }
    Ok(())
}

/// Each piece's diagram, with its sentences beside it.
fn pieces(game: &Game, pieces: &[PieceWords]) -> io::Result<()> {
    let mut legend = Legend::default();
    let diagrams: Vec<Vec<String>> =
        pieces.iter().map(|piece| draw_moves(game, piece.kind, &mut legend)).collect();
    let widest = |lines: &[String]| lines.iter().map(|line| display_width(line)).max().unwrap_or(0);
    let column = diagrams.iter().map(|lines| widest(lines)).max().unwrap_or(0);
    heading("Pieces")?;
    legend.lines().try_for_each(|line| say(format_args!("  {line}")))?;
    for (piece, diagram) in pieces.iter().zip(&diagrams) {
        let PieceWords { name, symbol, betza, .. } = piece;
        let betza = betza.split_whitespace().collect::<Vec<_>>().join(" ");
        let width = terminal::width().saturating_sub(column + 5).max(30);
        let mut text = vec![format!("{BOLD}{name} ({symbol}){BOLD:#}")];
        if display_width(&text[0]) + 2 + betza.len() <= width {
            text[0] = format!("{}  {DIM}{betza}{DIM:#}", text[0]);
        } else {
            text.extend(wrap(&betza, width).iter().map(|line| format!("{DIM}{line}{DIM:#}")));
        }
        text.extend(wrap(
            &piece.sentences.join(
                "
",
            ),
            width,
        ));
        say("")?;
        let indent = 2 + (column - widest(diagram)) / 2;
        for row in 0..diagram.len().max(text.len()) {
            let [left, right] =
                [diagram, &text].map(|lines| lines.get(row).map_or("", String::as_str));
            let gap = column + 5 - indent - display_width(left);
            say(format!("{:indent$}{left}{:gap$}{right}", "", "").trim_end())?;
        }
    }
    Ok(())
}

fn to_json(definition: &Definition, book: &Rulebook) -> Value {
    let game = &definition.game;
    let piece = |piece: &PieceWords| {
        json!({
            "symbol": piece.symbol,
            "name": piece.name,
            "betza": piece.betza,
            "sentences": piece.sentences,
            "diagram": MoveDiagram::of(game, piece.kind).to_json(&game.spec().board),
        })
    };
    json!({
        "id": definition.about.id,
        "name": book.name,
        "credit": book.credit,
        "summary": book.summary,
        "fen": game.fen(),
        "pieces": book.pieces.iter().map(piece).collect::<Value>(),
        "sections": book.sections.iter().map(Section::to_json).collect::<Value>(),
        "options": definition.options.iter().map(option_json).collect::<Value>(),
    })
}

fn option_json(option: &GameOption) -> Value {
    let mut entry = json!({
        "name": option.name,
        "description": option.description,
        "default": option.default,
        "value": option.chosen,
        "random": option.random,
    });
    match &option.values {
        OptionValues::Numbers { min, max } => {
            (entry["min"], entry["max"]) = (json!(min), json!(max));
        }
        OptionValues::Words(words) => entry["choices"] = json!(words),
    }
    entry
}
