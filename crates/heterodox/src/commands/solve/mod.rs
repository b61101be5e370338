//! `heterodox solve`

mod game;
mod printer;
pub mod py;
mod retro;
mod synthetic;

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;
use heterodox_catalog::Catalog;
use heterodox_formats::{Diagnostic, Severity, files};
use heterodox_popeye::{Event, Keywords, Reader};
use heterodox_proof::Limits;

use crate::args::{CoreArgs, units};
use crate::terminal::{self, Interrupted, note};
use printer::Printer;

const EXAMPLES: &str = "\
Examples:
  heterodox solve problems.txt
  echo 'begin pieces white Kb6 Rh1 black Ka8 stipulation h#2 end' | heterodox solve
  heterodox solve --game capablanca --fen 'k9/10/1K8/10/10/10/10/9A' --stipulation 'h#2'
  heterodox solve --game progressive-italian --moves 'e4 e5 Nc6' --stipulation '#1'
  heterodox solve --game chess --shortest '#' --origin g8
  heterodox solve --game alice --moves 'e4 d5' --last-moves

Files are in Popeye's language: English, German or French.
Through a link named `py`, this program takes Popeye's command line.";

/// The largest input, in bytes.
const LIMIT: usize = 16 << 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Problems in Popeye's language. Without a file, or for `-`, standard input is read
    #[arg(value_name = "FILE", conflicts_with = "game")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    cores: CoreArgs,
    /// The most memory to search with, in megabytes or as 512M or 4G
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = units::memory)]
    memory: usize,
    /// Give up each problem after this long
    #[arg(long, visible_alias = "time", value_name = "TIME", value_parser = units::time)]
    max_time: Option<Duration>,
    /// Write one line of JSON for each solution, result and error
    #[arg(long)]
    json: bool,
    /// Leave the version and the times out of a protocol file
    #[arg(long, hide = true)]
    regression: bool,
    #[command(flatten)]
    in_game: game::Args,
}

pub fn run(args: &Args) -> Result<()> {
    let threads = args.cores.threads();
    let limits = Limits { threads, memory: args.memory, time: args.max_time, ..Limits::default() };
    let mut printer = Printer::new(args);
    let stop = limits.stop.clone();
    // Before there is anything to keep, Ctrl-C just ends the program.
    let mut watch = Some(|| terminal::on_ctrl_c(move || stop.swap(true, Ordering::Relaxed)));
    let mut watch = || watch.take().map_or(Ok(()), |watch| watch());
    if let Some(position) = args.in_game.position().filter(|_| args.in_game.retro.last_moves) {
        watch()?;
        args.in_game.retro.run(&position, &limits, args.json)?;
    } else if let Some(task) = args.in_game.task()? {
        watch()?;
        printer.next_problem();
        printer.solve_alone(&task, &limits)?;
    } else {
        let standard_input = [PathBuf::from("-")];
        for path in if args.files.is_empty() { &standard_input[..] } else { &args.files } {
            match read(path) {
                _ if limits.stop.load(Ordering::Relaxed) => break,
                Ok((file, text)) => {
                    watch()?;
                    solve_all(&file, &text, &limits, &mut printer)?;
                }
                Err(error) => {
                    printer.next_problem();
                    printer.error(&error)?;
                }
            }
        }
    }
    if limits.stop.load(Ordering::Relaxed) { Err(Interrupted.into()) } else { printer.finish() }
}

fn solve_all(file: &str, text: &str, limits: &Limits, printer: &mut Printer) -> Result<()> {
    let (catalog, mut reader) = (Catalog::built_in(), Reader::new(text, Keywords::built_in()));
    for problem in reader.by_ref().take_while(|_| !limits.stop.load(Ordering::Relaxed)) {
        printer.next_problem();
        let mut tell = |event: Event| match event {
            Event::Mistake(mistake) => {
                printer.error(&mistake.diagnose(file, text))?;
                printer.tell(event)
            }
            _ => printer.tell(event),
        };
        match problem {
            Ok(problem) => {
                problem.solve(&catalog, limits, &mut tell)?;
            }
            Err(mistake) => tell(Event::Mistake(&mistake))?,
        }
    }
    if let Some(unread) = reader.unread() {
        terminal::report(&Diagnostic {
            severity: Severity::Warning,
            ..unread.diagnose(file, text)
        });
    }
    Ok(())
}

/// What messages call the input, and its text.
fn read(path: &Path) -> Result<(String, String), Diagnostic> {
    if path != Path::new("-") {
        return Ok((path.display().to_string(), files::read_text(path, LIMIT)?));
    }
    let failure = |cause: String| Diagnostic::error(format!("cannot read standard input: {cause}"));
    if io::stdin().is_terminal() {
        note("Type a problem, from BeginProblem to EndProblem.");
    }
    let (mut input, mut bytes) = (BufReader::new(io::stdin().take(LIMIT as u64 + 1)), Vec::new());
    // Whoever types or pipes the last word expects an answer without closing the stream.
    let mut looks = 0..100;
    loop {
        let start = bytes.len();
        let length =
            input.read_until(b'\n', &mut bytes).map_err(|error| failure(error.to_string()))?;
        let may_end =
            Reader::may_end(&String::from_utf8_lossy(&bytes[start..])) && looks.next().is_some();
        if length == 0 || (may_end && files::decode(&bytes).is_some_and(|text| has_ended(&text))) {
            break;
        }
    }
    bytes.extend(input.buffer());
    if bytes.len() > LIMIT {
        return Err(failure(format!("it is over the limit of {} KB", LIMIT / 1024)));
    }
    let text = files::decode(&bytes).ok_or_else(|| failure("it is not text".to_owned()))?;
    Ok(("<stdin>".to_owned(), text))
}

fn has_ended(text: &str) -> bool {
    let mut reader = Reader::new(text, Keywords::built_in());
    reader.by_ref().for_each(drop);
    reader.has_ended()
}
