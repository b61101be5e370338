//! The transposition table, which threads share without locks.
//!
//! A race or a collision can pair a key with another position's data. That costs no more than a
//! wrong score, because a stored move is only ever matched against generated ones.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::machine;

const WAYS: usize = 3;
const AGES: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Only the evaluation is known.
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move's fingerprint, or 0.
    pub best: u16,
    pub score: i16,
    pub eval: i16,
    pub depth: u8,
    pub bound: Bound,
    /// The position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the stored score settles a comparison with `limit`.
    #[inline(always)]
    pub fn settles(&self, score: i32, limit: i32) -> bool {
        self.bound == Bound::Exact
            || self.bound == if score >= limit { Bound::Lower } else { Bound::Upper }
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let flags = self.bound as u8 | u8::from(self.was_pv) << 2 | age << 3;
        let words = [
            self.best,
            self.score as u16,
            self.eval as u16,
            u16::from_le_bytes([self.depth + 1, flags]),
        ];
        words.into_iter().rev().fold(0, |data, word| data << 16 | u64::from(word))
    }

    /// The entry and its age. A depth byte of 0 marks an empty slot.
    #[inline(always)]
    fn unpack(data: u64) -> Option<(Entry, u8)> {
        let (depth, flags) = (((data >> 48) as u8).checked_sub(1)?, (data >> 56) as u8);
        let bound = [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][usize::from(flags & 3)];
        let (best, score, eval) = (data as u16, (data >> 16) as i16, (data >> 32) as i16);
        Some((Entry { best, score, eval, depth, bound, was_pv: flags & 4 != 0 }, flags >> 3))
    }
}

/// Three entries, and 21 bits of each one's key.
#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    entries: [AtomicU64; WAYS],
    keys: AtomicU64,
}

const KEY_MASK: u64 = (1 << 21) - 1;

impl Cluster {
    #[inline(always)]
    fn way_of(&self, key: u64) -> Option<usize> {
        let keys = self.keys.load(Relaxed);
        (0..WAYS).find(|way| (keys >> (21 * way) ^ key) & KEY_MASK == 0)
    }
}

pub struct Table {
    clusters: Vec<Cluster>,
    age: u8,
}

impl Table {
    pub fn new(kilobytes: usize) -> Table {
        let mut count = kilobytes.clamp(1, 1 << 30).saturating_mul(1024 / size_of::<Cluster>());
        let mut clusters = Vec::new();
        while clusters.try_reserve_exact(count).is_err() {
            count /= 2;
        }
        machine::prefer_large_pages(clusters.spare_capacity_mut());
        clusters.resize_with(count, Cluster::default);
        Table { clusters, age: 0 }
    }

    pub fn clear(&mut self) {
        self.clusters.fill_with(Cluster::default);
        self.age = 0;
    }

    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        machine::prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let cluster = self.cluster(key);
        Entry::unpack(cluster.entries[cluster.way_of(key)?].load(Relaxed)).map(|(entry, _)| entry)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let cluster = self.cluster(key);
        let stored = |way: usize| Entry::unpack(cluster.entries[way].load(Relaxed));
        let way = if let Some(way) = cluster.way_of(key) {
            if let Some((old, age)) = stored(way) {
                if entry.best == 0 {
                    entry.best = old.best;
                }
                if age == self.age && entry.bound != Bound::Exact && entry.depth + 4 <= old.depth {
                    entry = Entry { best: entry.best, ..old };
                }
            }
            way
        } else {
            let worth = |(old, age): (Entry, u8)| {
                i32::from(old.depth) - 4 * i32::from(self.age.wrapping_sub(age) % AGES)
            };
            let way = (0..WAYS).min_by_key(|&way| stored(way).map_or(i32::MIN, worth)).unwrap_or(0);
            let others = cluster.keys.load(Relaxed) & !(KEY_MASK << (21 * way));
            cluster.keys.store(others | (key & KEY_MASK) << (21 * way), Relaxed);
            way
        };
        cluster.entries[way].store(entry.pack(self.age), Relaxed);
    }

    /// The thousandths of the table that the current search has filled.
    pub fn usage(&self) -> u32 {
        let sample = self.clusters.iter().flat_map(|cluster| &cluster.entries).take(1000);
        sample
            .filter(|data| {
                Entry::unpack(data.load(Relaxed)).is_some_and(|(_, age)| age == self.age)
            })
            .count() as u32
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shallow_result_does_not_replace_a_deep_one() {
        let table = Table::new(1);
        let deep = Entry {
            best: 77,
            score: -31_000,
            eval: -5,
            depth: 12,
            bound: Bound::Lower,
            was_pv: true,
        };
        table.store(0xdead_beef, deep);
        table.store(0xdead_beef, Entry { best: 0, depth: 1, score: 3, ..deep });
        assert_eq!(table.probe(0xdead_beef), Some(deep));
        assert_eq!(table.probe(0xdead_bee0), None);
    }
}
