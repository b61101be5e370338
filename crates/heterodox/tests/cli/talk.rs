//! Talks to `heterodox engine` as a GUI does.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::kit::Home;

/// Only a hung engine takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Talk {
    child: Child,
    lines: Receiver<String>,
    _home: Home,
}

/// What the engine says to `input`, which ends without `quit`.
#[track_caller]
pub fn answer(input: &str) -> String {
    Home::new().run_with_input(&["engine"], input).success()
}

/// What follows `start` on each line that begins with it.
pub fn after<'t>(text: &'t str, start: &str) -> Vec<&'t str> {
    text.lines().filter_map(|line| line.strip_prefix(start)).collect()
}

impl Talk {
    pub fn new() -> Talk {
        let home = Home::new();
        let mut child = home.command(&["engine"]).spawn().unwrap();
        let (output, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Talk { child, lines, _home: home }
    }

    /// Sends `lines`, and returns what the engine says up to a line that begins with `last`.
    #[track_caller]
    pub fn ask(&mut self, lines: &str, last: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}").unwrap();
        let mut heard = String::new();
        while after(&heard, last).is_empty() {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("no `{last}` in:\n{heard}")
            };
            heard += &(line + "\n");
        }
        heard
    }
}

impl Drop for Talk {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
