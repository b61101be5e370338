//! The network in floating point, as it is trained.

use heterodox_engine::{Inputs, Network};
use heterodox_rules::Spec;

use super::adam::Parameters;

pub const WIDTH: usize = 64;
/// The points that a unit gives at most, for an output's weight of 1.
const POINTS: f32 = 100.0;
const MOST_OUTPUT: f32 = 127.0 * Network::POINTS_PER_UNIT as f32 / POINTS;
/// So that no sum of rows can leave 16 bits unless the board is crowded with the worst of them.
const MOST_INPUT: f32 = 2.0;
const RATE: f32 = 0.006;
/// How large each kind of change is likely to be. These gave the least error on games held out of the fit.
const OWN_SIZE: f32 = 0.065;
const SHARED_SIZE: f32 = 0.14;
const OUTPUT_SIZE: f32 = 0.8;

pub type Row = [f32; WIDTH];

/// A network, or the slope of the loss along each of its numbers.
#[derive(Clone)]
pub struct Layers {
    pub rows: Vec<Row>,
    pub outputs: [Row; 2],
}

impl Layers {
    pub fn zero(rows: usize) -> Layers {
        Layers { rows: vec![[0.0; WIDTH]; rows], outputs: [[0.0; WIDTH]; 2] }
    }

    /// The two views, clipped, and the points for the side to move.
    #[inline(always)]
    pub fn judge(&self, rows: &[Vec<u32>; 2]) -> ([Row; 2], f32) {
        let (mut views, mut points) = ([[0.0; WIDTH]; 2], [0.0; WIDTH]);
        for side in 0..2 {
            let mut sum = [0.0; WIDTH];
            for &row in &rows[side] {
                add(&mut sum, &self.rows[row as usize]);
            }
            for unit in 0..WIDTH {
                views[side][unit] = sum[unit].clamp(0.0, 1.0);
                points[unit] += views[side][unit] * views[side][unit] * self.outputs[side][unit];
            }
        }
        (views, POINTS * points.iter().sum::<f32>())
    }

    /// Adds to `slopes` what follows from the loss having this `slope` along the points.
    #[inline(always)]
    pub fn blame(&self, rows: &[Vec<u32>; 2], views: &[Row; 2], slope: f32, slopes: &mut Layers) {
        for side in 0..2 {
            let mut back = [0.0; WIDTH];
            for unit in 0..WIDTH {
                let view = views[side][unit];
                slopes.outputs[side][unit] += slope * POINTS * view * view;
                let unclipped = if view < 1.0 { view } else { 0.0 };
                back[unit] = 2.0 * slope * POINTS * unclipped * self.outputs[side][unit];
            }
            for &row in &rows[side] {
                add(&mut slopes.rows[row as usize], &back);
            }
        }
    }

    pub fn quantise(&self) -> Network {
        let row = |weight: &f32| (weight * f32::from(Network::ONE)).round() as i16;
        let output =
            |weight: &f32| (weight * POINTS / Network::POINTS_PER_UNIT as f32).round() as i16;
        Network {
            width: WIDTH,
            rows: self.rows.as_flattened().iter().map(row).collect(),
            outputs: self.outputs.as_flattened().iter().map(output).collect(),
        }
    }

    fn of(network: &Network) -> Layers {
        let mut layers = Layers::zero(network.rows.len() / WIDTH);
        for (exact, &weight) in layers.rows.as_flattened_mut().iter_mut().zip(&network.rows) {
            *exact = f32::from(weight) / f32::from(Network::ONE);
        }
        for (exact, &weight) in layers.outputs.as_flattened_mut().iter_mut().zip(&network.outputs) {
            *exact = f32::from(weight) * Network::POINTS_PER_UNIT as f32 / POINTS;
        }
        layers
    }
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    for unit in 0..WIDTH {
        sum[unit] += row[unit];
    }
}

/// Each row is its first value plus a change of its own, and those of its type, its rank and its file.
pub struct Trainee {
    first: Layers,
    /// For each row, the rows of `shared` that it adds. One that stands for no piece adds none.
    kin: Vec<Option<[usize; 3]>>,
    own: Parameters,
    shared: Parameters,
    outputs: Parameters,
}

impl Trainee {
    /// Goes on from `origin` if there is one, and otherwise from a network that adds nothing yet.
    pub fn new(
        spec: &Spec,
        inputs: &Inputs,
        origin: Option<&Network>,
        rng: &mut fastrand::Rng,
    ) -> Trainee {
        let board = &spec.board;
        let per_block = 1 + board.ranks + board.files;
        let kin: Vec<_> = (0..inputs.count())
            .map(|row| {
                let (block, cell) = inputs.block_and_cell(row)?;
                Some(
                    [0, 1 + board.rank(cell), 1 + board.ranks + board.file(cell)]
                        .map(|it| block * per_block + it),
                )
            })
            .collect();
        let shared_rows = kin.iter().flatten().flatten().max().map_or(0, |last| last + 1);
        let mut shared = Parameters::zero(shared_rows * WIDTH);
        let first = if let Some(origin) = origin.filter(|it| it.width == WIDTH) {
            Layers::of(origin)
        } else {
            // Units start out different by what they make of ranks and files, which is smooth.
            shared.values.fill_with(|| 0.06 * (rng.f32() - 0.5));
            let mut first = Layers::zero(inputs.count());
            for row in inputs.constants() {
                first.rows[row] = [0.3; WIDTH];
            }
            first.outputs[0] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.1 } else { -0.1 });
            first.outputs[1] = first.outputs[0].map(|weight| -weight);
            first
        };
        Trainee {
            own: Parameters::zero(kin.len() * WIDTH),
            outputs: Parameters::zero(2 * WIDTH),
            first,
            kin,
            shared,
        }
    }

    #[inline(always)]
    pub fn expand(&self, layers: &mut Layers) {
        let (own, shared) = (self.own.values.as_chunks().0, self.shared.values.as_chunks().0);
        for (index, row) in layers.rows.iter_mut().enumerate() {
            let mut sum = self.first.rows[index];
            add(&mut sum, &own[index]);
            for &relative in self.kin[index].iter().flatten() {
                add(&mut sum, &shared[relative]);
            }
            for unit in 0..WIDTH {
                row[unit] = sum[unit].clamp(-MOST_INPUT, MOST_INPUT);
            }
        }
        let changed = self.first.outputs.as_flattened().iter().zip(&self.outputs.values);
        for (output, (first, change)) in layers.outputs.as_flattened_mut().iter_mut().zip(changed) {
            *output = (first + change).clamp(-MOST_OUTPUT, MOST_OUTPUT);
        }
    }

    /// Takes over the slopes, and leaves them zero.
    #[inline(always)]
    pub fn absorb(&mut self, slopes: &mut Layers) {
        let (own, shared) =
            (self.own.slopes.as_chunks_mut().0, self.shared.slopes.as_chunks_mut().0);
        for (index, row) in slopes.rows.iter_mut().enumerate() {
            let row = std::mem::replace(row, [0.0; WIDTH]);
            add(&mut own[index], &row);
            for &relative in self.kin[index].iter().flatten() {
                add(&mut shared[relative], &row);
            }
        }
        for (total, slope) in self.outputs.slopes.iter_mut().zip(slopes.outputs.as_flattened_mut())
        {
            *total += std::mem::take(slope);
        }
    }

    /// `pace` is 1 at the start of a fit, and `pull` is as for a factor.
    #[inline(always)]
    pub fn step(&mut self, pace: f32, pull: f32) {
        self.own.step(RATE * pace, pull / OWN_SIZE.powi(2));
        self.shared.step(0.5 * RATE * pace, pull / SHARED_SIZE.powi(2));
        self.outputs.step(2.0 * RATE * pace, pull / OUTPUT_SIZE.powi(2));
    }
}
