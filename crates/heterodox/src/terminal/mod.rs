//! Writing for a terminal or a pipe. Styles reach only a terminal that wants them.

mod board;
mod canvas;
mod move_diagram;
mod status;

pub use board::draw_board;
pub use move_diagram::{Legend, draw_moves};
pub use status::StatusLine;

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use heterodox_engine::Control;
use heterodox_formats::Diagnostic;
use heterodox_rules::Outcome;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// Writes a line of results. Unlike `println!`, it returns the error of a closed pipe.
pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

pub fn say_json(value: &serde_json::Value) -> io::Result<()> {
    writeln!(io::stdout(), "{value:#}")
}

/// Writes a line to standard error, whose failure there is nobody to tell.
pub fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn report(diagnostic: &Diagnostic) {
    note(diagnostic.render(true));
}

pub fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// The columns that prose is wrapped to.
pub fn width() -> usize {
    if io::stdout().is_terminal() { textwrap::termwidth().clamp(40, 100) } else { 80 }
}

/// Wraps `text` at spaces alone, since hyphens belong to moves and cell ranges.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// "White wins by checkmate: 1-0".
pub fn verdict(outcome: Outcome) -> String {
    let who = outcome.winner().map_or("Drawn".to_owned(), |side| format!("{side} wins"));
    format!("{who} by {}: {}", outcome.reason, outcome.result())
}

/// A control that Ctrl-C stops. A second Ctrl-C ends the program at once.
pub fn stop_on_ctrl_c() -> anyhow::Result<Control> {
    let control = Control::default();
    let shared = control.clone();
    on_ctrl_c(move || {
        let was_stopped = shared.is_stopped();
        shared.stop();
        was_stopped
    })?;
    Ok(control)
}

/// Calls `stop`, and ends the program if that answers that it had been called before.
pub fn on_ctrl_c(stop: impl Fn() -> bool + Send + 'static) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(move || {
        if stop() {
            std::process::exit(Interrupted::EXIT_CODE.into());
        }
    })?)
}

/// Ctrl-C came before there was a result.
#[derive(Debug)]
pub struct Interrupted;

impl Interrupted {
    /// As shells report it.
    pub const EXIT_CODE: u8 = 130;
}

impl Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// A failure whose cause has been shown already.
#[derive(Debug)]
pub struct Reported;

impl Display for Reported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("failed")
    }
}

impl std::error::Error for Reported {}
