//! What the player types. It is read on a thread, so that Ctrl-C and the clock need not wait for a line.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use heterodox_engine::Control;
use heterodox_formats::files;

/// In bytes. The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 64 * 1024;
const TICK: Duration = Duration::from_millis(50);

/// Standard input is left alone until a line is first wanted.
#[derive(Default)]
pub struct Input(Option<Receiver<String>>);

impl Input {
    /// `None` at the end of the input, at the deadline or after Ctrl-C.
    pub fn line(&mut self, deadline: Option<Instant>, control: &Control) -> Option<String> {
        while !control.is_stopped() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            match self.poll(TICK) {
                Ok(line) => return Some(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        None
    }

    pub fn poll(&mut self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.0.get_or_insert_with(read_lines).recv_timeout(patience)
    }
}

fn read_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
        while stdin
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes)
            .is_ok_and(|size| size > 0)
        {
            let is_cut = bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n");
            let line = files::decode(&bytes)
                .unwrap_or_else(|| String::from_utf8_lossy(&bytes).into_owned());
            if sender.send(line).is_err() || (is_cut && stdin.skip_until(b'\n').is_err()) {
                break;
            }
            bytes.clear();
        }
    });
    lines
}
