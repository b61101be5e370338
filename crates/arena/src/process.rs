//! A program as a child process that is spoken to in lines.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

/// How often a wait looks whether it has been stopped.
const GLANCE: Duration = Duration::from_millis(100);
/// These two keep a program that babbles from filling the memory.
const LONGEST_LINE: u64 = 1 << 16;
const MOST_UNREAD_LINES: usize = 4096;

/// Ends waits from another thread. Clones end the same ones.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Returns whether it had been raised before.
    pub fn raise(&self) -> bool {
        self.0.swap(true, Ordering::Relaxed)
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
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
    lines: Receiver<(String, Instant)>,
    stop: Stop,
}

impl Process {
    pub fn start(
        program: &Path,
        arguments: &[impl AsRef<OsStr>],
        stop: &Stop,
    ) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Outside a group of its own it would get Ctrl-C too, and seem to crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200);
        let mut child = command.spawn().map_err(|error| {
            io::Error::new(error.kind(), format!("cannot run {}: {error}", program.display()))
        })?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, lines) = mpsc::sync_channel(MOST_UNREAD_LINES);
        std::thread::spawn(move || listen(output, &sender));
        Ok(Process { child, input, lines, stop: stop.clone() })
    }

    /// A program that has ended is noticed by the next [`Process::receive`].
    pub fn send(&mut self, lines: &str) {
        self.input.write_all(format!("{lines}\n").as_bytes()).ok();
    }

    /// The next line, and when it came.
    pub fn receive(&self, deadline: Instant) -> Result<(String, Instant), Silence> {
        while !self.stop.is_raised() {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(left.min(GLANCE)) {
                Ok((line, came)) if came <= deadline => return Ok((line, came)),
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
                _ => return Err(Silence::Late),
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
            lines.push(self.receive(deadline)?.0);
        }
        Ok(lines)
    }
}

fn listen(output: ChildStdout, lines: &SyncSender<(String, Instant)>) -> Option<()> {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()? > 0 {
        lines.send((String::from_utf8_lossy(&line).trim().to_owned(), Instant::now())).ok()?;
        line.clear();
    }
    Some(())
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
