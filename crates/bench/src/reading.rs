//! How each reader's time and memory grow with its input.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const ROUNDS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// The program to measure
    #[arg(long, default_value = "target/release/heterodox")]
    ours: PathBuf,
    /// GNU time, which reports the peak memory
    #[arg(long, default_value = "/usr/bin/time")]
    timer: PathBuf,
}

/// A file's name, the command that reads it, and its text at so many times the usual size.
type Reader = (&'static str, &'static str, fn(usize) -> String);

const READERS: [Reader; 7] = [
    ("game.toml", "moves game.toml", |times| {
        let option = |number| {
            let choices = each(10, |at| format!("choices.c{at}.pieces.N.moves = 'NW'\n"));
            format!("[options.o{number}]\ndescription = 'Horses'\ndefault = 'c0'\n{choices}")
        };
        format!("extends = 'chess'\n{}", each(times, option))
    }),
    ("variants.ini", "check variants.ini", |times| {
        each(20 * times, |number| format!("[game{number}:chess]\ncastling = false\n"))
    }),
    ("game.sgf", "moves game.sgf", |times| format!("Chess\n{{ {} }}", shuffle(times))),
    ("game.pgn", "convert game.pgn -o out.pgn", |times| format!("{} *", shuffle(times))),
    ("problems.inp", "solve problems.inp --threads 1", |times| {
        let problem = "pieces white Kb6 Rh1 black Ka8\nstipulation #1\n";
        format!("begin\n{}end\n", vec![problem; 20 * times].join("next\n"))
    }),
    ("infile", "kinship --matrix infile", |times| format!("4 {}\n{}", 1000 * times, rows(times))),
    ("matrix.nex", "kinship --matrix matrix.nex", |times| {
        let size = format!("dimensions ntax=4 nchar={};", 1000 * times);
        format!("#NEXUS\nbegin data; {size}\nmatrix\n{};\nend;\n", rows(times))
    }),
];

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn shuffle(times: usize) -> String {
    "g1f3 g8f6 f3g1 f6g8\n".repeat(25 * times)
}

fn rows(times: usize) -> String {
    each(4, |taxon| format!("Taxon{taxon}    {}\n", format!("{taxon:02b}").repeat(500 * times)))
}

pub fn run(args: &Args) -> Result<String> {
    let (folder, ours) = (tempfile::tempdir()?, std::path::absolute(&args.ours)?);
    let mut report = format!("{:14}{:>10}{:>8}{:>8}", "File", "Bytes", "ms", "MB");
    for (name, command, text) in READERS {
        for text in [1, 10, 100].map(text) {
            std::fs::write(folder.path().join(name), &text)?;
            let mut best = (f64::MAX, 0.0);
            for _ in 0..ROUNDS {
                let (millis, peak) = measure(&args.timer, &ours, command, folder.path())?;
                best = (millis.min(best.0), peak);
            }
            write!(report, "\n{name:14}{:10}{:8.0}{:8.0}", text.len(), best.0, best.1)?;
        }
    }
    Ok(report)
}

/// The milliseconds and the peak megabytes of one run.
fn measure(timer: &Path, ours: &Path, command: &str, folder: &Path) -> Result<(f64, f64)> {
    let started = Instant::now();
    let output = Command::new(timer)
        .args([Path::new("-f%M"), ours])
        .args(command.split(' '))
        .current_dir(folder)
        .env("HETERODOX_HOME", folder)
        .stdout(Stdio::null())
        .output()
        .with_context(|| format!("cannot run {}", timer.display()))?;
    let (seconds, said) =
        (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "`{command}` failed: {said}");
    let kilobytes: f64 = said.lines().last().unwrap_or_default().parse()?;
    Ok((1000.0 * seconds, kilobytes * 1024.0 / 1e6))
}
