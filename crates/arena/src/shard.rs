//! One machine's share of some work.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Written `I/N`, with `I` from 1 to `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    index: NonZeroU32,
    count: NonZeroU32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: NonZeroU32::MIN, count: NonZeroU32::MIN };

    /// Whether the item of this number, from 0, is in this share.
    pub fn has(self, number: u32) -> bool {
        number % self.count == self.index.get() - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let read = |(index, count): (&str, &str)| {
            Some(Shard { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard = text.split_once('/').and_then(read);
        shard.filter(|it| it.index <= it.count).ok_or("expected I/N, with I from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
