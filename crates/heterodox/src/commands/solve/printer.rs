//! Where the solver's events go: results to standard output and a protocol file, the rest to standard error.

use std::fs::File;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, bail};
use heterodox_formats::Diagnostic;
use heterodox_popeye::write::{Json, Text, banner};
use heterodox_popeye::{Event, Task};
use heterodox_proof::{Limits, Progress, Verdict};

use super::Args;
use crate::terminal::{self, Reported, StatusLine, note};

pub struct Printer {
    text: Text,
    json: Option<Json>,
    banner: String,
    has_begun: bool,
    protocol: Option<File>,
    is_regression: bool,
    status: StatusLine,
    problems: usize,
    errors: usize,
}

impl Printer {
    pub fn new(args: &Args) -> Printer {
        Printer {
            text: Text::default(),
            json: args.json.then(Json::default),
            banner: banner(args.memory >> 20),
            has_begun: false,
            protocol: None,
            is_regression: args.regression,
            status: StatusLine::start(),
            problems: 0,
            errors: 0,
        }
    }

    pub fn next_problem(&mut self) {
        self.problems += 1;
        self.status = StatusLine::start();
        self.json.iter_mut().for_each(Json::next_problem);
    }

    /// Solves a task that is part of no problem.
    pub fn solve_alone(&mut self, task: &Task, limits: &Limits) -> Result<()> {
        let started = Instant::now();
        let verdict = task.solve(limits, &mut |event| self.tell(event))??;
        Ok(self.tell(Event::Finished(verdict, started.elapsed()))?)
    }

    pub fn tell(&mut self, event: Event) -> io::Result<()> {
        if let Event::Progress(progress) = event {
            self.show(progress);
            return Ok(());
        }
        self.status.wipe();
        let mut text = Vec::new();
        if self.json.is_none() || self.protocol.is_some() || matches!(event, Event::Problem(_)) {
            self.text.write(event, &mut text)?;
        }
        if let Event::Problem(problem) = event {
            if !std::mem::replace(&mut self.has_begun, true) && self.json.is_none() {
                io::stdout().write_all(self.banner.as_bytes())?;
            }
            problem.protocol.iter().try_for_each(|path| self.open_protocol(path))?;
        }
        match &mut self.json {
            Some(json) => json
                .event(event)
                .into_iter()
                .try_for_each(|value| writeln!(io::stdout(), "{value}"))?,
            None => io::stdout().write_all(&text)?,
        }
        if let Some(file) = &mut self.protocol {
            if self.is_regression && matches!(event, Event::Finished(..)) {
                let closing = String::from_utf8_lossy(&text);
                let words = closing.split(" =").next().and_then(|words| words.rsplit_once(' '));
                text = format!("{} \n\n\n", words.unwrap_or_default().0).into_bytes();
            }
            file.write_all(&text)?;
        }
        let cause = match event {
            Event::Finished(Verdict::Stopped, _) => "the search was interrupted",
            Event::Finished(Verdict::OutOfTime, _) => "the time ran out",
            Event::Finished(Verdict::EnoughSolutions, _) => "as many were found as were asked for",
            _ => return Ok(()),
        };
        note(format_args!("The solutions are incomplete: {cause}."));
        Ok(())
    }

    fn open_protocol(&mut self, path: &str) -> io::Result<()> {
        let banner = if self.is_regression { "" } else { &self.banner };
        let opened = File::options().append(true).create(true).open(path);
        match opened.and_then(|mut file| file.write_all(banner.as_bytes()).map(|()| file)) {
            Ok(file) => self.protocol = Some(file),
            Err(error) => {
                self.protocol = None;
                self.error(&Diagnostic::error(format!(
                    "cannot write the protocol {path}: {error}"
                )))?;
            }
        }
        Ok(())
    }

    pub fn error(&mut self, error: &Diagnostic) -> io::Result<()> {
        self.errors += 1;
        self.status.wipe();
        terminal::report(error);
        self.json.iter().try_for_each(|json| writeln!(io::stdout(), "{}", json.error(error)))
    }

    pub fn finish(self) -> Result<()> {
        match self.errors {
            0 => Ok(()),
            1 if self.problems == 1 => Err(Reported.into()),
            1 => bail!("1 error is shown above"),
            errors => bail!("{errors} errors are shown above"),
        }
    }

    fn show(&mut self, &Progress { length, done, total, nodes }: &Progress) {
        let millions = nodes as f64 / 1e6;
        self.status.show(format_args!(
            "length {length}: {done} of {total} searched, {millions:.0} million moves"
        ));
    }
}
