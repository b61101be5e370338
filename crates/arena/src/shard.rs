//! One machine's share of some work.

use std::fmt;
use std::str::FromStr;

/// Written `I/N`, with `I` from 1 to `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Whether the item of this number, from 0, is in this share.
    pub fn has(self, number: u32) -> bool {
        number % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let read = |(index, count): (&str, &str)| {
            Some(Shard { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard = text.split_once('/').and_then(read);
        shard
            .filter(|it| (1..=it.count).contains(&it.index))
            .ok_or("expected I/N, with I from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
