//! Gradient descent with a step size for each number.

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.998;

/// Numbers that are being fitted.
pub struct Parameters {
    pub values: Vec<f32>,
    /// The slope of the loss, which a step uses up.
    pub slopes: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Parameters {
    pub fn zero(count: usize) -> Parameters {
        let zeros = || vec![0.0; count];
        Parameters { values: zeros(), slopes: zeros(), means: zeros(), squares: zeros(), steps: 0 }
    }

    /// `pull` is the slope, for each unit of a number, that draws it back to zero.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, pull: f32) {
        self.steps = self.steps.saturating_add(1);
        let rate =
            rate * (1.0 - MEMORY.powi(self.steps)).sqrt() / (1.0 - MOMENTUM.powi(self.steps));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, slope), (mean, square)) in
            self.values.iter_mut().zip(&mut self.slopes).zip(moments)
        {
            // The tiny terms keep numbers that nothing bears on from becoming denormal, and slow.
            let slope = std::mem::take(slope) + pull * *value + 1e-18;
            *mean += (1.0 - MOMENTUM) * (slope - *mean);
            *square += (1.0 - MEMORY) * (slope * slope + 1e-18 - *square);
            *value -= rate * *mean / square.sqrt();
        }
    }
}
