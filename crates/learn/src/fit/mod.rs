//! Fitting an evaluation to the lessons of self-play.

mod adam;
mod factors;
mod formula;
mod network;
mod values;

use heterodox_engine::{Inputs, Learned, Trace, Tracer, with_best_instructions};
use heterodox_rules::Game;

use crate::record::Record;
use crate::{POINTS_PER_LOGIT, expectation};
use factors::Factors;
use formula::Formula;
use network::Trainee;

/// A batch takes one lesson in so many from each of its games, since neighbours say much the same.
const STRIDE: usize = 4;
/// The step for a factor at the start of a fit, in units of its likely size.
const RATE: f32 = 0.02;
/// How hard each number is drawn to its origin, against the weight of one lesson.
const PULL: f32 = 1.5;
/// Games that no fit will see again weigh in on the side of the origin.
const EXPERIENCE_TO_DOUBLE_THE_PULL: f32 = 300_000.0;

/// An evaluation that is being fitted. It stays as near to its origin as the lessons allow.
pub struct Model {
    start: Game,
    origin: Learned,
    /// The positions that the origin was learned from, and that no fit will see again.
    experience: u64,
    tracer: Tracer,
    factors: Factors,
    trainee: Option<Trainee>,
    formula: Formula,
    rng: fastrand::Rng,
}

impl Model {
    /// If the origin has a network, so does the model.
    pub fn new(
        start: &Game,
        origin: &Learned,
        experience: u64,
        with_network: bool,
        seed: u64,
    ) -> Model {
        let (spec, inputs, mut rng) =
            (start.spec(), Inputs::of(start), fastrand::Rng::with_seed(seed));
        let trainee = (with_network || origin.network.is_some())
            .then(|| Trainee::new(spec, &inputs, origin.network.as_ref(), &mut rng));
        let mut model = Model {
            start: start.clone(),
            origin: origin.clone(),
            experience,
            tracer: Tracer::new(start, origin),
            factors: Factors::new(spec, &inputs, origin),
            formula: Formula::zero(origin.terms.places(), trainee.as_ref().map(|_| inputs.count())),
            trainee,
            rng,
        };
        model.expand();
        model
    }

    /// `hurry` is asked before each step how much of the time for the fit is gone, from 0 to 1.
    pub fn fit(
        &mut self,
        records: &[Record],
        threads: usize,
        hurry: &mut dyn FnMut() -> f32,
    ) -> Learned {
        let lessons: usize = records.iter().map(|record| record.lessons.len()).sum();
        let epochs = if self.trainee.is_some() { 8 } else { 4 };
        let samples = (epochs * lessons).max((16 * lessons).min(400_000));
        let batch = (samples / 1000).clamp(256, 4096);
        let threads = threads.min(batch / 256);
        let blank = Formula::zero(
            self.formula.terms.len(),
            self.formula.network.as_ref().map(|it| it.rows.len()),
        );
        let mut shares: Vec<_> = (0..threads).map(|_| (blank.clone(), self.rng.fork())).collect();
        for done in (0..samples).step_by(batch) {
            let pace = 1.0 - hurry().max(done as f32 / samples as f32);
            if pace <= 0.0 {
                break;
            }
            let work = |(slopes, rng): &mut (Formula, fastrand::Rng)| {
                self.sample(records, batch / threads, rng, &mut |trace, lesson| {
                    with_best_instructions(
                        #[inline(always)]
                        || {
                            let working = self.formula.work_out(trace);
                            let error = expectation(working.points) - lesson;
                            self.formula.blame(
                                trace,
                                &working,
                                error / POINTS_PER_LOGIT / batch as f32,
                                slopes,
                            );
                        },
                    );
                });
            };
            std::thread::scope(|scope| {
                let (own, others) = shares.split_first_mut().expect("there is a thread");
                for share in others {
                    scope.spawn(|| work(share));
                }
                work(own);
            });
            // A gentle start spares a model that is good already.
            let pace = pace * (20.0 * (done + batch) as f32 / samples as f32).min(1.0);
            with_best_instructions(
                #[inline(always)]
                || self.step(&mut shares, pace, PULL / lessons as f32),
            );
        }
        self.learned(records)
    }

    #[inline(always)]
    fn step(&mut self, shares: &mut [(Formula, fastrand::Rng)], pace: f32, pull: f32) {
        for (slopes, _) in shares {
            self.factors.absorb(&mut slopes.terms);
            if let (Some(trainee), Some(slopes)) = (&mut self.trainee, &mut slopes.network) {
                trainee.absorb(slopes);
            }
        }
        let loyal = pull * (1.0 + self.experience as f32 / EXPERIENCE_TO_DOUBLE_THE_PULL);
        self.factors.parameters.step(RATE * pace, loyal);
        if let Some(trainee) = &mut self.trainee {
            trainee.step(pace, if self.origin.network.is_some() { loyal } else { pull });
        }
        self.expand();
    }

    #[inline(always)]
    fn expand(&mut self) {
        self.factors.expand(&mut self.formula.terms);
        if let (Some(trainee), Some(layers)) = (&self.trainee, &mut self.formula.network) {
            trainee.expand(layers);
        }
    }

    /// Shows `visit` about `count` positions, drawn at random, each with its lesson.
    fn sample(
        &self,
        records: &[Record],
        count: usize,
        rng: &mut fastrand::Rng,
        visit: &mut dyn FnMut(&Trace, f32),
    ) {
        let (mut drawn, mut plies) = (0, Vec::new());
        while drawn < count && !records.is_empty() {
            let record = &records[rng.usize(..records.len())];
            let mut lessons = record.lessons.iter().skip(rng.usize(..STRIDE)).step_by(STRIDE);
            plies.clear();
            plies.extend(lessons.clone().map(|&(ply, _)| usize::from(ply)));
            drawn += plies.len();
            self.tracer.trace(&record.moves, &plies, &mut |trace| {
                visit(trace, lessons.next().expect("one for each ply").1);
            });
        }
    }

    fn learned(&mut self, records: &[Record]) -> Learned {
        let mut learned = self.origin.clone();
        self.factors.round(&self.formula.terms, &mut learned.terms);
        learned.network = self.formula.network.as_ref().map(network::Layers::quantise);
        learned.values = values::measure(&self.start, &learned, records, &mut self.rng);
        learned
    }
}

#[cfg(test)]
mod tests;
