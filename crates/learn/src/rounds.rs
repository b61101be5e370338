//! Rounds of self-play, fit and trial, each with more games behind it than the last.

use heterodox_arena::{Pairs, Sprt};
use heterodox_engine::Learned;
use heterodox_weights::Weights;

use crate::fit::Model;
use crate::run::Run;
use crate::{Error, Event, Gain, Round, Stage};

/// The positions of the first round, and the share by which each later one adds to them.
const FIRST_ROUND: u64 = 8000;
const GROWTH: f64 = 0.8;
/// With fewer positions a network only learns them by heart.
const ENOUGH_FOR_A_NETWORK: u64 = 300_000;
/// Shares of a run. A round that would end after the first is the last, and plays on to the second.
const LAST_ROUND: f32 = 0.5;
const LAST_GAME: f32 = 0.76;
/// A fit may take this much, or more if that is still early in the run.
const LONGEST_FIT: f32 = 0.11;
const LAST_TRIAL: f32 = 0.96;
/// The error of fewer games than this cannot be trusted.
const SHORTEST_TRIAL: u32 = 24;
const TRIAL: Sprt = Sprt { elo0: 0.0, elo1: 30.0, alpha: 0.05, beta: 0.05 };

/// The games that a round has played before it fits.
struct Harvest {
    /// The positions that no fit has seen.
    newest: u64,
    is_last: bool,
    /// The share of the run that each of its trials may take, unless it is the last.
    trial: f32,
}

impl Run<'_> {
    /// `fitted` is the number of positions that the best weights have seen.
    pub fn improve(
        &mut self,
        best: &mut Weights,
        mut fitted: u64,
        save: &dyn Fn(&Weights) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (start, seed, origin) = (self.subject.start, self.plan.seed, best.learned.clone());
        let experience = self.experience;
        let model = |with_network| Model::new(start, &origin, experience, with_network, seed);
        let (mut plain, mut networked) = (None, None);
        loop {
            let harvest = self.gather(&best.learned, fitted)?;
            fitted = self.positions();
            let has_enough = self.corpus.positions >= ENOUGH_FOR_A_NETWORK;
            if origin.network.is_some() || (has_enough && !self.plan.without_network) {
                let model = networked.get_or_insert_with(|| model(true));
                self.challenge(best, model, &harvest, save)?;
            }
            // Until a network has won, terms alone are fitted beside it.
            let is_late = networked.is_some() && self.budget.spent() >= LAST_TRIAL;
            if best.learned.network.is_none() && !is_late {
                self.challenge(best, plain.get_or_insert_with(|| model(false)), &harvest, save)?;
            }
            if harvest.is_last || self.control.is_stopped() {
                return Ok(());
            }
        }
    }

    fn gather(&mut self, best: &Learned, fitted: u64) -> Result<Harvest, Error> {
        let began = self.budget.spent();
        let goal = fitted + FIRST_ROUND.max((fitted as f64 * GROWTH) as u64);
        self.play(Stage::Playing, &[best], |run, _| {
            let spent = run.budget.spent();
            spent < LAST_GAME && (run.positions() < goal || spent >= LAST_ROUND)
        })?;
        let effort = self.budget.spent() - began;
        Ok(Harvest {
            newest: self.positions().saturating_sub(fitted),
            is_last: self.budget.spent() >= LAST_ROUND,
            // Games from an earlier run or another machine deserve a proper trial too.
            trial: if effort < 0.001 { 0.12 } else { (0.4 * effort).max(0.02) },
        })
    }

    /// Fits the model, and saves its weights as the best if they win their trial.
    fn challenge(
        &mut self,
        best: &mut Weights,
        model: &mut Model,
        harvest: &Harvest,
        save: &dyn Fn(&Weights) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let seen = self.positions();
        let Some((learned, positions)) = self.fit(model, harvest.newest) else { return Ok(()) };
        let end = if harvest.is_last { LAST_TRIAL } else { self.budget.spent() + harvest.trial };
        let round = self.try_out(&learned, &best.learned, positions, end)?;
        (self.tell)(Event::Round(&round));
        if round.kept {
            (best.learned, best.label.positions) = (learned, seen);
            save(best)?;
        }
        self.report.rounds.push(round);
        Ok(())
    }

    /// New weights and the positions that they fit, unless there are none or the run is stopped.
    fn fit(&mut self, model: &mut Model, newest: u64) -> Option<(Learned, u64)> {
        let (records, began) = (self.corpus.recent(newest), self.budget.time_spent());
        let positions: u64 = records.iter().map(|record| record.lessons.len() as u64).sum();
        (positions > 0).then_some(())?;
        let allowed = LONGEST_FIT.max(LAST_ROUND - LONGEST_FIT - began);
        let learned = model.fit(records, self.plan.threads, &mut || {
            let (done, games) = (self.budget.spent(), self.budget.played);
            (self.tell)(Event::Progress { stage: Stage::Fitting, done, games });
            if self.control.is_stopped() {
                1.0
            } else {
                (self.budget.time_spent() - began) / allowed
            }
        });
        (!self.control.is_stopped()).then_some((learned, positions))
    }

    /// Plays until the test is decided or `end` of the run is spent.
    fn try_out(
        &mut self,
        challenger: &Learned,
        champion: &Learned,
        positions: u64,
        end: f32,
    ) -> Result<Round, Error> {
        let more =
            |run: &Run, pairs: &Pairs| TRIAL.verdict(pairs).is_none() && run.budget.spent() < end;
        let pairs = self.play(Stage::Testing, &[challenger, champion], more)?;
        let trial = Gain::from(&pairs);
        // An undecided test goes to a challenger that leads by a standard error.
        let leads = trial.games >= SHORTEST_TRIAL && trial.elo.value + trial.elo.low > 0.0;
        let kept = TRIAL.verdict(&pairs).unwrap_or(leads && !self.control.is_stopped());
        Ok(Round { positions, network: challenger.network.is_some(), trial, kept })
    }
}
