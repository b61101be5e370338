//! Keeps the best of many positions, but not too many that are alike.

use std::cmp::Reverse;

use heterodox_rules::Bits;

/// A list is thinned once it is this much too long.
const GLUT: usize = 1 << 17;

#[derive(Clone, Copy)]
pub struct Rank {
    merit: i32,
    /// Positions that are alike share a group, and crowd each other out.
    group: u32,
}

impl Rank {
    /// Positions are alike if they have the same `enemies` left and the same `feature`.
    #[inline]
    pub fn among<B: Bits>(merit: i32, enemies: B, feature: u32) -> Rank {
        let hash = (0..B::WORDS).fold(0, |hash: u64, index| {
            (hash ^ enemies.word(index)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
        });
        Rank { merit, group: hash as u32 ^ feature }
    }
}

struct Entry<T> {
    rank: Rank,
    /// The merit, less the crowding.
    standing: i32,
    /// Breaks ties without favouring any piece.
    lot: u32,
    item: T,
}

pub struct Shortlist<T> {
    capacity: usize,
    crowding: i32,
    entries: Vec<Entry<T>>,
    is_whole: bool,
}

impl<T> Shortlist<T> {
    /// `crowding` is the merit that a position loses each time its place in its group doubles.
    pub fn new(capacity: usize, crowding: i32) -> Self {
        Shortlist { capacity, crowding, entries: Vec::new(), is_whole: true }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Returns whether the list had to be thinned.
    pub fn push(&mut self, rank: Rank, key: u64, item: T) -> bool {
        self.entries.push(Entry { rank, standing: rank.merit, lot: key as u32, item });
        let is_glutted = self.entries.len() > self.capacity + GLUT;
        if is_glutted {
            self.thin();
        }
        is_glutted
    }

    /// Empties the list. Returns its best, in order, and whether those are all that it was given.
    pub fn take(&mut self) -> (Vec<T>, bool) {
        self.thin();
        self.entries.sort_unstable_by_key(|entry| (Reverse(entry.standing), entry.lot));
        let items = self.entries.drain(..).map(|entry| entry.item).collect();
        (items, std::mem::replace(&mut self.is_whole, true))
    }

    fn thin(&mut self) {
        let entries = &mut self.entries;
        entries
            .sort_unstable_by_key(|entry| (entry.rank.group, Reverse(entry.rank.merit), entry.lot));
        for group in entries.chunk_by_mut(|a, b| a.rank.group == b.rank.group) {
            for (place, entry) in group.iter_mut().enumerate() {
                entry.standing = entry.rank.merit - self.crowding * (place + 1).ilog2() as i32;
            }
        }
        if entries.len() > self.capacity {
            entries.select_nth_unstable_by_key(self.capacity, |entry| {
                (Reverse(entry.standing), entry.lot)
            });
            entries.truncate(self.capacity);
            self.is_whole = false;
        }
    }
}
