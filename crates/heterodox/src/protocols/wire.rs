//! Lines to and from the GUI.

use std::io::{self, BufRead, Read, Write};
use std::ops::RangeInclusive;
use std::sync::mpsc::Sender;

use anyhow::{Result, anyhow};
use heterodox_rules::definition::excerpt;

/// Room for a game of some 150,000 moves in one `position` command.
const LONGEST_LINE: usize = 1 << 20;

pub enum Event {
    Command(Command),
    SearchEnded,
    InputEnded,
}

/// A line that is not blank.
pub struct Command {
    /// The first word.
    pub name: String,
    pub rest: String,
}

impl Command {
    /// What stands for the arguments of a line that is too long. No command accepts it.
    const TOO_LONG: &str = "(over-1-MB)";

    fn read(bytes: &[u8]) -> Option<Command> {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        let (name, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = if bytes.len() > LONGEST_LINE { Self::TOO_LONG } else { rest.trim_start() };
        (!name.is_empty()).then(|| Command { name: name.to_owned(), rest: rest.to_owned() })
    }
}

/// Reads standard input on a thread of its own, so that a search can be interrupted.
pub fn listen(events: Sender<Event>) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let mut line = Vec::new();
            let read = input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line);
            if !matches!(read, Ok(1..)) {
                break;
            }
            if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n').ok();
            }
            if let Some(command) = Command::read(&line) {
                events.send(Event::Command(command)).ok();
            }
        }
        events.send(Event::InputEnded).ok();
    });
}

/// Writes exactly one line, whatever text a user's file or path has put into it.
pub fn send(line: &str) {
    let line = line.replace(char::is_control, " ") + "\n";
    if io::stdout().write_all(line.as_bytes()).is_err() {
        // The GUI has gone.
        std::process::exit(0);
    }
}

/// Reads the whole number that `what` takes.
pub fn number(what: &str, text: &str, range: RangeInclusive<i64>) -> Result<i64> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let bounds = match (*range.start(), *range.end()) {
            (i64::MIN, _) => String::new(),
            (low, i64::MAX) => format!(" from {low}"),
            (low, high) => format!(" from {low} to {high}"),
        };
        anyhow!("`{what}` takes a whole number{bounds}, not `{}`", excerpt(text))
    })
}
