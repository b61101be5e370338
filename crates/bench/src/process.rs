//! Ctrl-C, and the child processes whose answers it stops waiting for.

use std::path::Path;
use std::sync::LazyLock;

use heterodox_arena::{Process, Stop};

static STOP: LazyLock<Stop> = LazyLock::new(Stop::default);

pub fn interrupt() {
    STOP.raise();
}

pub fn is_interrupted() -> bool {
    STOP.is_raised()
}

pub fn start(program: &Path, arguments: &[&str]) -> std::io::Result<Process> {
    Process::start(program, arguments, &STOP)
}
