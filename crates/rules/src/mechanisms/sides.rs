//! The setting of a rule that may bind one side only.

use crate::Side;
use crate::definition::{Fault, Section, Value};

pub(super) const KEYS: [&str; 2] = ["white", "black"];

#[derive(Clone, Copy)]
pub(super) struct Sides([bool; 2]);

impl Sides {
    /// Reads the flags `white` and `black`. A table that has neither binds both.
    pub fn read(section: Section) -> Result<Sides, Fault> {
        let both = KEYS.iter().all(|key| section.get(key).is_none());
        Ok(Sides([section.flag(KEYS[0], both)?, section.flag(KEYS[1], both)?]))
    }

    /// Reads a table that has no other keys.
    pub fn of(value: &Value) -> Result<Sides, Fault> {
        Sides::read(Section::new(value, &KEYS)?)
    }

    pub fn has(self, side: Side) -> bool {
        self.0[side]
    }

    /// The subject of a sentence.
    pub fn subject(self) -> &'static str {
        match self.0 {
            [true, true] => "Each side",
            [true, false] => "White",
            [false, true] => "Black",
            [false, false] => "Neither side",
        }
    }
}
