//! Progress, for whoever is watching.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// The time between two showings, and before the first, so that quick work shows nothing.
const PAUSE: Duration = Duration::from_millis(250);

/// A line on a terminal's standard error that is rewritten, and wiped in the end.
pub struct StatusLine {
    began: Instant,
    shown: Instant,
    width: usize,
}

impl StatusLine {
    pub fn start() -> StatusLine {
        StatusLine { began: Instant::now(), shown: Instant::now(), width: 0 }
    }

    pub fn show(&mut self, text: impl Display) {
        if self.shown.elapsed() >= PAUSE && io::stderr().is_terminal() {
            let line = format!("{} s: {text}", self.began.elapsed().as_secs());
            (self.shown, self.width) = (Instant::now(), self.width.max(line.len()));
            self.write(&line);
        }
    }

    pub fn wipe(&mut self) {
        if self.width > 0 {
            self.write("");
            self.width = 0;
        }
    }

    fn write(&self, line: &str) {
        let _ = write!(io::stderr(), "\r{line:0$}\r", self.width);
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.wipe();
    }
}
