//! Where an evaluation can show its working, so that learning needs no evaluation of its own.

use heterodox_rules::Side;

use super::Tapered;

/// A search passes `()`, which notes nothing and costs nothing.
#[expect(unused_variables, reason = "the defaults name what an implementation is given")]
pub trait Sheet {
    /// The number at this place among the terms counts so many times, for `side` or its attack.
    #[inline(always)]
    fn note(&self, side: Side, is_of_attack: bool, place: usize, count: i32) {}

    /// A score that is not learned.
    #[inline(always)]
    fn note_fixed(&self, side: Side, score: Tapered) {}

    /// The share of its attack that a side has the force for, out of [`super::royal::FULL_FORCE`].
    #[inline(always)]
    fn note_force(&self, side: Side, force: i32) {}

    /// The sixteenths of a lead that would count for each side.
    #[inline(always)]
    fn note_winnability(&self, sixteenths: impl FnOnce() -> [i32; 2]) {}
}

impl Sheet for () {}
