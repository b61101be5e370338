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
use values::Regression;

/// A batch takes one lesson in so many from each of its games, since neighbours say much the same.
const STRIDE: usize = 8;
/// The step for a factor at the start of a fit, in units of its likely size.
const RATE: f32 = 0.02;

/// An evaluation that is being fitted. It stays as near to its origin as the lessons allow.
pub struct Model {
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
        let epochs =
            if self.trainee.is_some() { crate::knob("NEP", 8.0) } else { crate::knob("EP", 4.0) };
        let samples =
            (epochs * lessons as f32).max((16.0 * lessons as f32).min(400_000.0)) as usize;
        let batch = (samples / 1000).clamp(256, crate::knob("BATCH", 4096.0) as usize);
        let threads = threads.min(batch / 256);
        // Earlier games weigh in on the side of the origin.
        let pull =
            crate::knob("PULL", 1.0) * (1.0 + self.experience as f32 / 150_000.0) / lessons as f32;
        let rate = crate::knob("RATE", RATE);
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
                || self.step(&mut shares, pace, pull, rate),
            );
        }
        self.learned(records)
    }

    #[inline(always)]
    fn step(&mut self, shares: &mut [(Formula, fastrand::Rng)], pace: f32, pull: f32, rate: f32) {
        for (slopes, _) in shares {
            self.factors.absorb(&mut slopes.terms);
            if let (Some(trainee), Some(slopes)) = (&mut self.trainee, &mut slopes.network) {
                trainee.absorb(slopes);
            }
        }
        self.factors.parameters.step(rate * pace, pull);
        if let Some(trainee) = &mut self.trainee {
            trainee.step(
                pace,
                if self.origin.network.is_some() {
                    pull
                } else {
                    pull / (1.0 + self.experience as f32 / 150_000.0)
                },
            );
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
        let (mut regression, mut rng) = (Regression::new(learned.values.len()), self.rng.fork());
        let lessons: usize = records.iter().map(|record| record.lessons.len()).sum();
        self.sample(records, lessons.min(40_000), &mut rng, &mut |trace, _| {
            regression.add(&trace.surplus, self.formula.work_out(trace).points);
        });
        learned.values = regression.values(&self.origin.values);
        learned
    }

    pub fn loss(&self, records: &[Record]) -> f64 {
        // KNOB
        let (mut sum, mut n) = (0.0, 0.0); // KNOB
        for r in records.iter().take(3000) {
            let plies: Vec<usize> = r.lessons.iter().map(|l| l.0 as usize).collect();
            let mut it = r.lessons.iter(); // KNOB
            self.tracer.trace(&r.moves, &plies, &mut |t| {
                sum +=
                    f64::from(expectation(self.formula.work_out(t).points) - it.next().unwrap().1)
                        .powi(2);
                n += 1.0;
            });
        } // KNOB
        1e4 * sum / n // KNOB
    } // KNOB
}

#[cfg(test)]
mod tests;
