//! `heterodox tablebase build`

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Result, anyhow};
use heterodox_engine::Control;

use heterodox_formats::notation::{numbered_line, san_line};
use heterodox_rules::{Diagram, Game, Move, Side, fen};
use heterodox_tablebase::{Built, Error, Material, Tablebases, Tally, Work, size_in_words};
use serde_json::{Value, json};

use crate::args::{CoreArgs, RulesArgs, units};
use crate::terminal::{BOLD, Interrupted, StatusLine, say, stop_on_ctrl_c, width, wrap};

const ZUGZWANGS_SHOWN: usize = 5;

#[derive(clap::Args)]
#[command(after_help = super::EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    pub rules: RulesArgs,
    /// White's men, `v` and Black's men, such as `KQvKR`
    material: String,

    #[command(flatten)]
    cores: CoreArgs,
    /// Refuse a table that needs more memory, in megabytes or as 512M or 4G
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = units::memory)]
    memory: usize,
    /// Write one line of JSON for each table, the one asked for last
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, game: &Game, tables: &mut Tablebases) -> Result<()> {
    let material = Material::read(game.spec(), &args.material)?;
    let plan = tables.plan(material, args.memory).map_err(|error| match error {
        Error::TooLarge { .. } => anyhow!("{error}, which --memory sets"),
        _ => error.into(),
    })?;
    let control = stop_on_ctrl_c()?;
    for &material in plan.needed.iter().chain([&plan.target]) {
        let (was_there, began) = (tables.has(material), Instant::now());
        if was_there && material != plan.target {
            continue;
        }
        let built = build(args, tables, material, &control)?;
        let longest = built.survey.longest().map(|it| play_out(game, &it.example, tables));
        let longest = longest.transpose()?;
        let report = Report { game, tables, material, built, longest, was_there, began };
        if args.json {
            writeln!(io::stdout(), "{}", report.json())?;
        } else if material == plan.target {
            say(report.in_full())?;
        } else {
            say(report.headline())?;
        }
    }
    Ok(())
}

fn build(
    args: &Args,
    tables: &mut Tablebases,
    material: Material,
    control: &Control,
) -> Result<Built> {
    let (name, status) = (tables.name(material), Mutex::new(StatusLine::start()));
    let progress = |phase, done: f64| {
        if let Ok(mut status) = status.try_lock() {
            status.show(format_args!("{name}: {phase}, {:.0}%", 100.0 * done));
        }
        !control.is_stopped()
    };
    let threads = args.cores.threads();
    let built = tables.build(material, &Work { threads, progress: &progress });
    built.map_err(|error| match error {
        Error::Interrupted => Interrupted.into(),
        _ => error.into(),
    })
}

fn play_out(game: &Game, diagram: &Diagram, tables: &mut Tablebases) -> Result<(Game, Vec<Move>)> {
    let mut game = game.clone();
    game.set_up(diagram).map_err(|faults| faults[0].clone())?;
    let line = tables.line(&game)?;
    Ok((game, line))
}

struct Report<'a> {
    game: &'a Game,
    tables: &'a Tablebases,
    material: Material,
    built: Built,
    /// Where the longest win starts, and its moves.
    longest: Option<(Game, Vec<Move>)>,
    was_there: bool,
    began: Instant,
}

fn moves(plies: u16) -> u16 {
    plies.div_ceil(2)
}

impl Report<'_> {
    fn zugzwangs(&self) -> impl Iterator<Item = String> {
        self.built.survey.zugzwang_examples.iter().map(|it| fen::write(self.game.spec(), it))
    }

    fn json(&self) -> Value {
        let Built { entries, symmetries, file_bytes, survey } = &self.built;
        let tally = |tally: &Tally| {
            let longest = tally.longest.as_ref();
            json!({
                "won": tally.won,
                "drawn": tally.drawn,
                "lost": tally.lost,
                "longest_win_moves": longest.map_or(0, |it| moves(it.plies)),
                "longest_win_plies": longest.map_or(0, |it| it.plies),
                "longest_win_positions": longest.map_or(0, |it| it.positions),
                "longest_win_fen": longest.map(|it| fen::write(self.game.spec(), &it.example)),
            })
        };
        let plies = survey.longest().map_or(0, |it| it.plies);
        json!({
            "table": self.tables.name(self.material),
            "file": self.tables.path(self.material).to_string_lossy(),
            "bytes": file_bytes,
            "entries": entries,
            "symmetries": symmetries,
            "built": !self.was_there,
            "verified": true,
            "seconds": self.began.elapsed().as_secs_f64(),
            "white_to_move": tally(&survey.tallies[Side::White]),
            "black_to_move": tally(&survey.tallies[Side::Black]),
            "mutual_zugzwangs": survey.zugzwangs,
            "zugzwang_fens": self.zugzwangs().collect::<Vec<_>>(),
            "longest_win_moves": moves(plies),
            "longest_win_plies": plies,
            "longest_win_fen": self.longest.as_ref().map(|(game, _)| game.fen()),
            "longest_win_line": self.longest.as_ref().map(|(game, line)| san_line(game, line)),
        })
    }

    fn headline(&self) -> String {
        let deed = if self.was_there { "found and verified" } else { "built and verified" };
        format!(
            "{BOLD}{}{BOLD:#}: {deed} in {:.1} s, {} entries, {}",
            self.tables.name(self.material),
            self.began.elapsed().as_secs_f64(),
            self.built.entries,
            size_in_words(self.built.file_bytes as u128)
        )
    }

    fn in_full(&self) -> String {
        let survey = &self.built.survey;
        let mut lines = vec![
            self.headline(),
            self.tables.path(self.material).display().to_string(),
            format!("\nTo move {:>14} {:>14} {:>14}  Longest win", "Won", "Drawn", "Lost"),
        ];
        for side in Side::BOTH {
            let Tally { won, drawn, lost, longest } = &survey.tallies[side];
            let longest = longest.as_ref().map_or("-".to_owned(), |it| moves(it.plies).to_string());
            lines.push(format!(
                "{side:<7} {won:>14} {drawn:>14} {lost:>14}  {longest:>11}",
                side = side.to_string()
            ));
        }
        lines.push(format!("\nMutual zugzwangs: {}", survey.zugzwangs));
        lines.extend(self.zugzwangs().take(ZUGZWANGS_SHOWN).map(|fen| format!("  {fen}")));
        let Some((game, line)) = &self.longest else {
            return lines.join("\n") + "\n\nNo position is won.";
        };
        let count = moves(line.len() as u16);
        let unit = if count == 1 { "move" } else { "moves" };
        lines.push(format!("\nLongest win: {count} {unit}, from {}", game.fen()));
        lines.extend(wrap(&numbered_line(game, line), width()));
        lines.join("\n")
    }
}
