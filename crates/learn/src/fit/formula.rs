//! The evaluation as a smooth function of its numbers.

use heterodox_engine::{MOST_ATTACK, Note, SQUARED_ATTACK_PER_POINT, Trace};

use super::network::{Layers, Row};

/// The numbers of an evaluation, or the slope of the loss along each.
#[derive(Clone)]
pub struct Formula {
    pub terms: Vec<[f32; 2]>,
    pub network: Option<Layers>,
}

/// A position's score for White, with what is needed to trace an error back.
pub struct Working {
    pub points: f32,
    winnability: f32,
    attacks: [f32; 2],
    views: Option<[Row; 2]>,
}

const SQUARED: f32 = SQUARED_ATTACK_PER_POINT as f32;

impl Formula {
    pub fn zero(places: usize, rows: Option<usize>) -> Formula {
        Formula { terms: vec![[0.0; 2]; places], network: rows.map(Layers::zero) }
    }

    #[inline(always)]
    fn sum(&self, notes: &[Note], first: [f32; 2], phase: f32) -> f32 {
        let [middle, end] = notes.iter().fold(first, |[middle, end], note| {
            let term = self.terms[note.place as usize];
            [middle + note.count * term[0], end + note.count * term[1]]
        });
        end + phase * (middle - end)
    }

    #[inline(always)]
    pub fn work_out(&self, trace: &Trace) -> Working {
        let attacks = [0, 1].map(|side| {
            let attack = trace.forces[side] * self.sum(&trace.attacks[side], [0.0; 2], trace.phase);
            attack.clamp(0.0, MOST_ATTACK as f32)
        });
        let mut points =
            self.sum(&trace.terms, trace.fixed.parts().map(|it| it as f32), trace.phase)
                + (attacks[0].powi(2) - attacks[1].powi(2)) / SQUARED;
        let mut views = None;
        if let Some(network) = &self.network {
            let (seen, opinion) = network.judge(&trace.rows);
            views = Some(seen);
            points += if trace.is_whites_move { opinion } else { -opinion };
        }
        let winnability = trace.winnability[usize::from(points <= 0.0)];
        Working { points: points * winnability, winnability, attacks, views }
    }

    /// Adds to `slopes` what follows from the loss having this `slope` along the score.
    #[inline(always)]
    pub fn blame(&self, trace: &Trace, working: &Working, slope: f32, slopes: &mut Formula) {
        let slope = slope * working.winnability;
        slopes.add(&trace.terms, slope, trace.phase);
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let growth = 2.0 * working.attacks[side] * trace.forces[side] / SQUARED;
            slopes.add(&trace.attacks[side], sign * slope * growth, trace.phase);
        }
        if let (Some(network), Some(views), Some(slopes)) =
            (&self.network, &working.views, &mut slopes.network)
        {
            network.blame(
                &trace.rows,
                views,
                if trace.is_whites_move { slope } else { -slope },
                slopes,
            );
        }
    }

    #[inline(always)]
    fn add(&mut self, notes: &[Note], slope: f32, phase: f32) {
        let [middle, end] = [slope * phase, slope * (1.0 - phase)];
        for note in notes {
            let term = &mut self.terms[note.place as usize];
            *term = [term[0] + note.count * middle, term[1] + note.count * end];
        }
    }
}
