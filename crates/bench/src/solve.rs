//! The time to solve chess problems, side by side with Popeye.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use heterodox_arena::Silence;
use serde_json::{Value, json};

use crate::process;

const PATIENCE: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Args {
    /// One JSON object a line, with `id`, `input` in Popeye's language and perhaps `kind`
    problems: PathBuf,
    /// The `heterodox` program
    #[arg(long, value_name = "PATH")]
    ours: PathBuf,
    /// Popeye
    #[arg(long, value_name = "PATH")]
    peer: PathBuf,
    /// The number of threads to compare with one
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..))]
    threads: u32,
    /// Each program's best of this many rounds counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Row {
    id: String,
    kind: String,
    lines: usize,
    /// By the wall clock: the peer, one thread of ours, and several.
    seconds: [f64; 3],
    /// How much more work as many separate one-thread runs get done than one. Threads cannot beat that.
    ceiling: f64,
}

impl Row {
    fn ratio(&self) -> f64 {
        self.seconds[0] / self.seconds[1]
    }

    fn gain(&self) -> f64 {
        self.seconds[1] / self.seconds[2]
    }

    /// The stipulation without its length.
    fn family(&self) -> &str {
        self.kind
            .split(|letter: char| letter == ' ' || letter.is_ascii_digit())
            .next()
            .unwrap_or_default()
    }
}

pub fn run(args: &Args) -> Result<String> {
    let name = args.problems.display();
    let text =
        std::fs::read_to_string(&args.problems).with_context(|| format!("cannot read {name}"))?;
    let mut rows = Vec::new();
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let problem: Value =
            serde_json::from_str(line).with_context(|| format!("{name}:{number}"))?;
        rows.push(measure(args, &problem).with_context(|| format!("{name}:{number}"))?);
    }
    ensure!(!rows.is_empty(), "{name} holds no problem");
    if args.json { Ok(to_json(&rows).to_string()) } else { table(&rows, args.threads) }
}

fn measure(args: &Args, problem: &Value) -> Result<Row> {
    let [id, input] = ["id", "input"]
        .map(|key| problem[key].as_str().with_context(|| format!("there is no `{key}`")));
    let (id, file) = (id?.to_owned(), tempfile::NamedTempFile::new()?);
    std::fs::write(&file, input?)?;
    let (path, threads) = (file.path().to_string_lossy(), args.threads.to_string());
    let runs = [
        (&args.peer, vec![&*path]),
        (&args.ours, vec!["solve", "--threads", "1", &path]),
        (&args.ours, vec!["solve", "--threads", &threads, &path]),
    ];
    let (mut seconds, mut lines) = ([f64::INFINITY; 3], [0; 3]);
    let mut together = f64::INFINITY;
    for _ in 0..args.rounds {
        together = together.min(time_together(&args.ours, &runs[1].1, args.threads)?);
        for (index, (program, arguments)) in runs.iter().enumerate() {
            let (time, count) = time(program, arguments)?;
            (seconds[index], lines[index]) = (seconds[index].min(time), count);
        }
        let [peer, one, several] = lines;
        ensure!(
            one == peer && several == peer,
            "the peer prints {peer} lines of play for {id}, and we print {one} and {several}"
        );
    }
    eprintln!("{id}: {:.1} times as fast", seconds[0] / seconds[1]);
    Ok(Row {
        id,
        kind: problem["kind"].as_str().unwrap_or("other").to_owned(),
        lines: lines[0],
        seconds,
        ceiling: f64::from(args.threads) * seconds[1] / together,
    })
}

/// The seconds that `copies` of a run take side by side.
fn time_together(program: &Path, arguments: &[&str], copies: u32) -> Result<f64> {
    let start = Instant::now();
    std::thread::scope(|scope| {
        let runs: Vec<_> = (0..copies).map(|_| scope.spawn(|| time(program, arguments))).collect();
        runs.into_iter().try_for_each(|run| run.join().expect("timing does not panic").map(drop))
    })?;
    Ok(start.elapsed().as_secs_f64())
}

/// The seconds until the program's output ends, and the different lines of play in it.
fn time(program: &Path, arguments: &[&str]) -> Result<(f64, usize)> {
    let (start, mut lines) = (Instant::now(), BTreeSet::new());
    let process = process::start(program, arguments)?;
    loop {
        match process.receive(start + PATIENCE) {
            // A title above the board may look like a move.
            Ok((line, _)) if line.starts_with("+---") => lines.clear(),
            Ok((line, _)) if is_play(&line) => drop(lines.insert(line.replace(' ', ""))),
            Ok(_) => {}
            Err(Silence::Ended) => return Ok((start.elapsed().as_secs_f64(), lines.len())),
            Err(silence) => bail!("waiting for {}: {silence}", program.display()),
        }
    }
}

fn is_play(line: &str) -> bool {
    line.split_once('.').is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

fn mean<'r>(rows: impl IntoIterator<Item = &'r Row>, value: fn(&Row) -> f64) -> f64 {
    let logarithms: Vec<f64> = rows.into_iter().map(|row| value(row).ln()).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

fn by_family(rows: &[Row]) -> BTreeMap<&str, f64> {
    let ratio = |family| mean(rows.iter().filter(|row| row.family() == family), Row::ratio);
    rows.iter().map(|row| (row.family(), ratio(row.family()))).collect()
}

fn worst(rows: &[Row]) -> f64 {
    rows.iter().map(Row::ratio).fold(f64::INFINITY, f64::min)
}

fn table(rows: &[Row], threads: u32) -> Result<String> {
    let several = format!("{threads} threads");
    let mut text = format!(
        "{:<12}{:<24}{:>6}{:>10}{:>10}{:>8}{several:>11}{:>7}\n",
        "problem", "kind", "lines", "peer", "ours", "ratio", "gain"
    );
    for row @ Row { id, kind, lines, seconds: [peer, one, several], .. } in rows {
        writeln!(
            text,
            "{id:<12}{kind:<24}{lines:>6}{peer:>8.3} s{one:>8.3} s{:>8.1}{several:>9.3} s{:>7.2}",
            row.ratio(),
            row.gain()
        )?;
    }
    text.push('\n');
    for (family, ratio) in by_family(rows) {
        writeln!(text, "{family:<12}{ratio:>8.1}")?;
    }
    let (ratio, gain) = (mean(rows, Row::ratio), mean(rows, Row::gain));
    write!(
        text,
        "\nOne thread is {ratio:.1} times as fast as the peer (geometric mean), and {:.1} times at worst.",
        worst(rows)
    )?;
    write!(text, "\n{threads} threads are {gain:.2} times as fast as one.")?;
    let ceiling = mean(rows, |row| row.ceiling);
    write!(
        text,
        " On this machine {threads} separate runs do {ceiling:.2} times the work of one."
    )?;
    Ok(text)
}

fn to_json(rows: &[Row]) -> Value {
    let problem = |Row { id, kind, lines, seconds: [peer, one, several], .. }: &Row| json!({ "id": id, "kind": kind, "lines": lines, "peer": peer, "ours": one, "threaded": several });
    json!({
        "problems": rows.iter().map(problem).collect::<Vec<_>>(),
        "kinds": by_family(rows),
        "ratio": mean(rows, Row::ratio),
        "worst_ratio": worst(rows),
        "thread_gain": mean(rows, Row::gain),
        "thread_ceiling": mean(rows, |row| row.ceiling),
    })
}
