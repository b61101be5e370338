//! What a solver makes of one problem.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};

pub enum Answer {
    /// Each line of the solution after those that it is indented under, so that order is all that is lost.
    Lines(BTreeSet<String>),
    Complaint(String),
}

impl Answer {
    pub fn of(program: &Path, arguments: &[&str], input: &str, seconds: u64) -> Result<Answer> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child =
            command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
        child.stdin.take().expect("it is piped").write_all(input.as_bytes()).ok();
        let (stdout, stderr) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || sender.send(text(stdout)));
        let output = output.recv_timeout(Duration::from_secs(seconds));
        if output.is_err() {
            child.kill()?;
        }
        let (complaint, status) = (text(stderr), child.wait()?);
        Ok(match (output, complaint.lines().find(|line| !line.is_empty())) {
            (Err(_), _) => Answer::Complaint(format!("no answer in {seconds} s")),
            (_, Some(line)) if line.contains("panicked") => {
                Answer::Complaint(complaint.replace('\n', " "))
            }
            (_, Some(line)) => Answer::Complaint(line.to_owned()),
            (Ok(output), None) if status.success() => Answer::Lines(paths(&output)),
            (Ok(_), None) => Answer::Complaint(status.to_string()),
        })
    }
}

fn text(mut stream: impl Read) -> String {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).ok();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn paths(output: &str) -> BTreeSet<String> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (mut paths, mut path) = (BTreeSet::new(), Vec::<&str>::new());
    // The banner and the closing line start in the first column.
    for line in output.lines().filter(|line| line.is_empty() || line.starts_with(' ')) {
        path.retain(|above| indent(above) < indent(line));
        if !line.is_empty() {
            path.push(line);
            paths.insert(path.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" | "));
        }
    }
    paths
}
