//! Popeye's output, and the same facts as JSON.

mod diagram;
mod imitators;
mod json;
mod moves;
mod solution;

use std::io::{self, Write};

use heterodox_proof::{Form, Verdict};
use heterodox_rules::Bits;

pub(crate) use diagram::condition_lines;
pub use json::Json;
pub(crate) use moves::Notation;

use crate::language::Phrase;
use crate::{Event, Language};

/// The first line of the output. Programs that read Popeye's look for its first word.
pub fn banner(megabytes: usize) -> String {
    format!("Popeye-compatible Heterodox v{} ({megabytes} MB)\n", env!("CARGO_PKG_VERSION"))
}

/// Writes events as Popeye would, blank lines and all.
#[derive(Default)]
pub struct Text {
    language: Language,
    /// The blank line after the set play is still to come.
    in_set_play: bool,
    /// Some twin of this problem could not be solved.
    has_gap: bool,
}

impl Text {
    pub fn write(&mut self, event: Event, out: &mut dyn Write) -> io::Result<()> {
        let goes_on = matches!(event, Event::Progress(_))
            || matches!(event, Event::Solution(_, solution) if solution.set_play);
        if !goes_on && std::mem::take(&mut self.in_set_play) {
            writeln!(out)?;
        }
        match event {
            Event::Problem(problem) => {
                (self.language, self.has_gap) = (problem.language, false);
                problem.remarks.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
                if !problem.options.no_board {
                    out.write_all(diagram::write(problem).as_bytes())?;
                }
                if problem.is_zero_position {
                    writeln!(out, "\n{}\n", Phrase::ZeroPosition.name(self.language))?;
                }
                Ok(())
            }
            Event::Twin(twin) if twin.label.is_some() => writeln!(out, "\n{}", twin.heading),
            Event::Task(task) => {
                let (options, game) = (&task.problem.options, &task.problem.game);
                self.in_set_play = options.set_play;
                let has_key_checked = options.post_key && game.checkers().any();
                writeln!(out, "{}", if has_key_checked { "\n +" } else { "" })
            }
            Event::Solution(task, solution) => {
                let is_apart = matches!(solution.form, Form::Tree(_))
                    && !solution.set_play
                    && !task.problem.options.post_key;
                write!(out, "{}{}", task.write(solution), if is_apart { "\n" } else { "" })
            }
            Event::Report(task, _) => write!(out, "{}", task.undecidable_moves()),
            Event::Finished(verdict, time) => {
                let phrase = if verdict == Verdict::Complete && !self.has_gap {
                    Phrase::Finished
                } else {
                    Phrase::Partial
                };
                writeln!(out, "\n{} {}\n\n", phrase.name(self.language), clock(time))
            }
            Event::Mistake(_) => {
                self.has_gap = true;
                Ok(())
            }
            Event::Twin(_) | Event::Progress(_) => Ok(()),
        }
    }
}

fn clock(time: std::time::Duration) -> String {
    let (whole, thousandths) = (time.as_secs(), time.subsec_millis());
    let (hours, minutes, seconds) = (whole / 3600, whole / 60 % 60, whole % 60);
    match (hours, minutes) {
        (0, 0) => format!("{seconds}.{thousandths:03} s"),
        (0, _) => format!("{minutes}:{seconds:02}.{thousandths:03} m:s"),
        _ => format!("{hours}:{minutes:02}:{seconds:02} h:m:s"),
    }
}
