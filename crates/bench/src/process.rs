//! An engine as a child process that is spoken to in lines.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// How often a wait looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(100);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Why no line came.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Silence {
    #[error("it has ended")]
    Ended,
    #[error("it does not answer")]
    Late,
    #[error("interrupted")]
    Interrupted,
}

pub struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(program: &Path, arguments: &[&str]) -> Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Otherwise Ctrl-C would reach the engines too, and pass for a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child =
            command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().to_owned()))
        });
        Ok(Process { child, input, lines })
    }

    /// An engine that has ended is noticed by the next [`Process::receive`].
    pub fn send(&mut self, lines: &str) {
        self.input.write_all(format!("{lines}\n").as_bytes()).ok();
    }

    pub fn receive(&self, deadline: Instant) -> Result<String, Silence> {
        while !is_interrupted() {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Late)?;
            match self.lines.recv_timeout(left.min(GLANCE)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Silence::Interrupted)
    }

    /// The lines up to and including the first that `is_last` accepts.
    pub fn receive_until(
        &self,
        patience: Duration,
        is_last: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>, Silence> {
        let (deadline, mut lines) = (Instant::now() + patience, Vec::<String>::new());
        while !lines.last().is_some_and(|line| is_last(line)) {
            lines.push(self.receive(deadline)?);
        }
        Ok(lines)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
