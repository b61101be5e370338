//! Progress, for whoever is watching.

use std::io::{self, IsTerminal, Write};

/// A line on a terminal's standard error that is rewritten, and wiped in the end.
#[derive(Default)]
pub struct StatusLine {
    width: usize,
}

impl StatusLine {
    pub fn show(&mut self, text: &str) {
        if io::stderr().is_terminal() {
            self.width = self.width.max(text.len());
            let _ = write!(io::stderr(), "\r{text:0$}\r", self.width);
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.width > 0 {
            self.show("");
        }
    }
}
