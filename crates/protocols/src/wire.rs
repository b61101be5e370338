//! Lines to and from the GUI.

use std::io::{self, BufRead, Read, Write};
use std::ops::RangeInclusive;
use std::sync::mpsc::Sender;

use anyhow::{Result, anyhow, bail};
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
    /// The lines that `load <<TAG` or `check <<TAG` brings with it, up to one that is `TAG`.
    pub document: Option<Result<String>>,
}

impl Command {
    /// What stands for the arguments of a line that is too long. No command accepts it.
    const TOO_LONG: &str = "(over-1-MB)";

    pub fn is_xboards_greeting(&self) -> bool {
        ["xboard", "protover"].contains(&self.name.as_str())
    }

    fn read(bytes: &[u8]) -> Option<Command> {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        let (name, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = if bytes.len() > LONGEST_LINE { Self::TOO_LONG } else { rest.trim_start() };
        let (name, rest) = (name.to_owned(), rest.to_owned());
        (!name.is_empty()).then_some(Command { name, rest, document: None })
    }

    fn document_tag(&self) -> Option<&str> {
        let tag = self.rest.strip_prefix("<<")?.trim_start();
        (["load", "check"].contains(&self.name.as_str()) && !tag.is_empty()).then_some(tag)
    }
}

/// A line, cut off just beyond the longest.
fn read_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line).ok()?;
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok();
    }
    (!line.is_empty()).then_some(line)
}

fn read_document(input: &mut impl BufRead, tag: &str) -> Result<String> {
    let mut text = Vec::new();
    loop {
        match read_line(input) {
            None => bail!("the input ended before `{}`", excerpt(tag)),
            Some(line) if line.trim_ascii() == tag.as_bytes() => break,
            Some(line) if text.len() <= LONGEST_LINE => text.extend(line),
            Some(_) => {}
        }
    }
    if text.len() > LONGEST_LINE {
        bail!("the text before `{}` is over 1 MB long", excerpt(tag));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Reads the input on a thread of its own, so that a search can be interrupted.
pub fn listen(input: impl Read + Send + 'static, events: Sender<Event>) {
    std::thread::spawn(move || {
        let mut input = io::BufReader::new(input);
        while let Some(line) = read_line(&mut input) {
            if let Some(mut command) = Command::read(&line) {
                command.document = command.document_tag().map(|tag| read_document(&mut input, tag));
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

/// Reads the value of a switch, as UCI or XBoard writes it.
pub fn flag(what: &str, text: &str) -> Result<bool> {
    match text.to_lowercase().as_str() {
        "true" | "on" | "1" => Ok(true),
        "false" | "off" | "0" => Ok(false),
        _ => bail!("`{}` is `true` or `false`, not `{}`", excerpt(what), excerpt(text)),
    }
}

/// What an option's names in all the protocols have in common.
pub fn option_key(name: &str) -> String {
    let name = name.to_lowercase();
    let bare = ["uci_", "usi_"].iter().find_map(|prefix| name.strip_prefix(prefix));
    bare.unwrap_or(&name).replace(|c: char| c == '_' || c.is_whitespace(), "")
}
