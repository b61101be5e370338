//! A score for the middle game and one for the ending, added and scaled together.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered(i64);

impl Tapered {
    /// The phase of a game that has all its pieces.
    pub const FULL: i32 = 256;

    #[inline(always)]
    pub const fn new(middle: i32, end: i32) -> Tapered {
        Tapered(((end as i64) << 32) + middle as i64)
    }

    pub fn rounded(middle: f32, end: f32) -> Tapered {
        Tapered::new(middle.round() as i32, end.round() as i32)
    }

    /// `count` times this for White, and the opposite for Black.
    #[inline(always)]
    pub fn signed(self, side: heterodox_rules::Side, count: i32) -> Tapered {
        Tapered(self.0 * i64::from(count * [1, -1][side]))
    }

    /// The middle game's score and the ending's.
    #[inline(always)]
    pub fn parts(self) -> [i32; 2] {
        [self.0 as i32, ((self.0 + (1 << 31)) >> 32) as i32]
    }

    #[inline(always)]
    pub fn at(self, phase: i32) -> i32 {
        let [middle, end] = self.parts();
        (middle * phase + end * (Self::FULL - phase)) / Self::FULL
    }
}

impl Add for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn add(self, other: Tapered) -> Tapered {
        Tapered(self.0 + other.0)
    }
}

impl Sub for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn sub(self, other: Tapered) -> Tapered {
        Tapered(self.0 - other.0)
    }
}

impl Mul<u32> for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn mul(self, count: u32) -> Tapered {
        Tapered(self.0 * i64::from(count))
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Tapered) {
        self.0 += other.0;
    }
}

impl SubAssign for Tapered {
    #[inline(always)]
    fn sub_assign(&mut self, other: Tapered) {
        self.0 -= other.0;
    }
}
