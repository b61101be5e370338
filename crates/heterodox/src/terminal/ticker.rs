//! One line of progress, which only a terminal sees.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_millis(250);
const ERASE: &str = "\r\x1b[K";

/// The line is rubbed out when this is dropped.
pub struct Ticker {
    began: Instant,
    shown: Option<Instant>,
}

impl Ticker {
    pub fn start() -> Ticker {
        Ticker { began: Instant::now(), shown: None }
    }

    pub fn show(&mut self, text: impl Display) {
        if self.shown.unwrap_or(self.began).elapsed() >= PAUSE && io::stderr().is_terminal() {
            self.shown = Some(Instant::now());
            let _ = write!(io::stderr(), "{ERASE}{} s: {text}", self.began.elapsed().as_secs());
        }
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        if self.shown.is_some() {
            let _ = write!(io::stderr(), "{ERASE}");
        }
    }
}
