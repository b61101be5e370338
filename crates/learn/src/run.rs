//! A run's games: playing them, keeping them and counting them.

use heterodox_arena::Pairs;
use heterodox_engine::{Control, Learned};
use heterodox_rules::definition::Digest;

use crate::budget::Budget;
use crate::corpus::{Corpus, Journal};
use crate::play::Table;
use crate::{Error, Event, Plan, Report, Stage, Subject};

/// What self-play needs, with or without fitting.
pub struct Run<'a> {
    pub subject: Subject<'a>,
    pub plan: &'a Plan,
    pub control: &'a Control,
    pub tell: &'a mut dyn FnMut(Event),
    pub budget: Budget,
    pub journal: Journal,
    pub corpus: Corpus,
    /// The positions behind the weights that the run began with, less those that are in the corpus.
    pub experience: u64,
    /// Sets this run's games apart from those of other shards.
    pub stream: String,
    pub report: Report,
}

impl<'a> Run<'a> {
    pub fn new(
        subject: Subject<'a>,
        plan: &'a Plan,
        journal: Journal,
        control: &'a Control,
        tell: &'a mut dyn FnMut(Event),
    ) -> Run<'a> {
        Run {
            subject,
            plan,
            control,
            tell,
            budget: Budget::new(plan.time, plan.games),
            journal,
            corpus: Corpus::default(),
            experience: 0,
            stream: String::new(),
            report: Report::default(),
        }
    }

    pub fn positions(&self) -> u64 {
        self.experience + self.corpus.positions
    }

    pub fn import(&mut self) -> Result<(), Error> {
        for path in &self.plan.imports {
            self.corpus.read(path, self.subject.start, |line| {
                (self.tell)(Event::Progress { stage: Stage::Reading, done: 0.0, games: 0 });
                self.journal.add(line).map(|()| !self.control.is_stopped())
            })?;
        }
        Ok(())
    }

    /// Plays for as long as `more` says. Every game is kept to learn from, whatever it was played for.
    pub fn play(
        &mut self,
        stage: Stage,
        players: &[&Learned],
        more: impl Fn(&Run, &Pairs) -> bool,
    ) -> Result<Pairs, Error> {
        let mut pairs = Pairs::default();
        if self.control.is_stopped() || !more(self, &pairs) {
            return Ok(pairs);
        }
        // Better weights have more to gain from deeper searches.
        let usual_nodes =
            (600.0 * (self.positions() as f64 / 1e5).powf(0.2).clamp(1.0, 5.0)) as u64;
        // The file only grows, so no two batches have one seed, even after a kill.
        let place = format!(
            "{} {} {} {}",
            self.plan.seed,
            self.stream,
            self.experience,
            self.journal.size()
        );
        let table = Table {
            start: self.subject.start,
            players,
            nodes: self.plan.nodes.unwrap_or(usual_nodes),
            seed: Digest::of_text(&place).0,
            threads: self.plan.threads,
        };
        table.play(|games| {
            if let [first, second] = &games[..] {
                pairs.add(first.result, 1.0 - second.result);
            }
            for game in games {
                self.journal.add(&game.line)?;
                self.budget.played += 1;
                self.report.positions += game.record.lessons.len() as u64;
                self.corpus.add(game.record, &game.line);
            }
            self.report.games = self.budget.played;
            (self.tell)(Event::Progress {
                stage,
                done: self.budget.spent(),
                games: self.budget.played,
            });
            Ok(!self.control.is_stopped() && more(self, &pairs))
        })?;
        Ok(pairs)
    }
}
