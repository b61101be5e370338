//! What is known of positions. Keys are compared whole, so no answer comes from a hash collision.

use std::sync::{Mutex, MutexGuard, PoisonError};

const SHARDS: usize = 256;
/// A record is a value, a depth and the key's length, then the key.
const HEADER: usize = 6;
const FIRST_SLOTS: usize = 16;

/// Shared by all threads. It starts empty and grows a shard at a time.
pub struct Table {
    shards: Vec<Mutex<Shard>>,
    /// The bytes that one shard may take.
    allowance: usize,
}

/// Aligned so that threads on different shards share no cache line.
#[derive(Default)]
#[repr(align(64))]
struct Shard {
    /// Open addressing. A slot holds 32 bits of hash and one more than its record's offset.
    slots: Vec<u64>,
    records: Vec<u8>,
    count: usize,
}

impl Table {
    pub fn new(memory: usize) -> Table {
        let shards = std::iter::repeat_with(Mutex::default).take(SHARDS).collect();
        Table { shards, allowance: (memory / SHARDS).min(u32::MAX as usize) }
    }

    /// `key` is called only if the hash is matched.
    #[inline]
    pub fn get<'k>(&self, hash: u64, key: impl FnOnce() -> &'k [u8]) -> Option<u16> {
        let shard = self.shard(hash);
        let mut offsets = shard.offsets(hash as u32).peekable();
        offsets.peek()?;
        let key = key();
        offsets.find(|&offset| shard.key(offset) == key).map(|offset| shard.field(offset))
    }

    /// When memory is full, the entries of least `depth` are forgotten.
    pub fn set(&self, hash: u64, key: &[u8], value: u16, depth: u32) {
        let Ok(length) = u16::try_from(key.len()) else { return };
        let mut shard = self.shard(hash);
        let [value, depth, length] = [value, depth as u16, length].map(u16::to_le_bytes);
        let header = [value[0], value[1], depth[0], depth[1], length[0], length[1]];
        let known = shard.offsets(hash as u32).find(|&offset| shard.key(offset) == key);
        if let Some(offset) = known {
            shard.records[offset..offset + HEADER].copy_from_slice(&header);
        } else if shard.make_room(HEADER + key.len(), self.allowance) {
            let offset = shard.records.len();
            shard.records.extend_from_slice(&header);
            shard.records.extend_from_slice(key);
            shard.link(hash << 32 | (offset as u64 + 1));
        }
    }

    #[inline]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard> {
        self.shards[(hash >> 32) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn offset_in(slot: u64) -> usize {
    slot as u32 as usize - 1
}

impl Shard {
    /// The records whose hash has these bits.
    #[inline]
    fn offsets(&self, tag: u32) -> impl Iterator<Item = usize> {
        let mask = self.slots.len().wrapping_sub(1);
        let run = (tag as usize..).map_while(move |index| self.slots.get(index & mask));
        run.take_while(|&&slot| slot != 0)
            .filter(move |&&slot| (slot >> 32) as u32 == tag)
            .map(|&slot| offset_in(slot))
    }

    #[inline]
    fn field(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.records[at], self.records[at + 1]])
    }

    #[inline]
    fn key(&self, offset: usize) -> &[u8] {
        &self.records[offset + HEADER..][..self.field(offset + 4).into()]
    }

    fn link(&mut self, slot: u64) {
        let mask = self.slots.len() - 1;
        let mut index = (slot >> 32) as usize & mask;
        while self.slots[index] != 0 {
            index = (index + 1) & mask;
        }
        self.slots[index] = slot;
        self.count += 1;
    }

    fn has_slot(&self) -> bool {
        3 * (self.count + 1) <= 2 * self.slots.len()
    }

    fn has_bytes(&self, size: usize) -> bool {
        self.records.len() + size <= self.records.capacity()
    }

    /// Returns whether a record of `size` bytes now fits.
    #[inline]
    fn make_room(&mut self, size: usize, allowance: usize) -> bool {
        if !(self.has_slot() && self.has_bytes(size)) {
            self.grow(size, allowance);
            if !(self.has_slot() && self.has_bytes(size)) {
                self.forget_shallow_half();
            }
        }
        self.has_slot() && self.has_bytes(size)
    }

    /// Slots may take a third of the allowance, and records the rest.
    #[cold]
    fn grow(&mut self, size: usize, allowance: usize) {
        let slots = (2 * self.slots.len()).max(FIRST_SLOTS);
        if !self.has_slot() && slots * size_of::<u64>() <= allowance / 3 {
            let old = std::mem::replace(&mut self.slots, vec![0; slots]);
            self.count = 0;
            old.into_iter().filter(|&slot| slot != 0).for_each(|slot| self.link(slot));
        }
        if !self.has_bytes(size) {
            let wanted = (2 * self.records.capacity() + 4 * size).min(allowance / 3 * 2);
            self.records.reserve_exact(wanted.saturating_sub(self.records.len()));
        }
    }

    #[cold]
    fn forget_shallow_half(&mut self) {
        let mut kept: Vec<u64> = self.slots.iter().copied().filter(|&slot| slot != 0).collect();
        // Of equal depths, the newer entries stay.
        kept.sort_by_cached_key(|&slot| {
            !(u64::from(self.field(offset_in(slot) + 2)) << 32 | u64::from(slot as u32))
        });
        kept.truncate(kept.len() / 2);
        kept.sort_unstable_by_key(|&slot| slot as u32);
        self.slots.fill(0);
        self.count = 0;
        let mut end = 0;
        for slot in kept {
            let offset = offset_in(slot);
            let size = HEADER + self.key(offset).len();
            self.records.copy_within(offset..offset + size, end);
            self.link(slot >> 32 << 32 | (end as u64 + 1));
            end += size;
        }
        self.records.truncate(end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_with_one_hash_are_told_apart() {
        let table = Table::new(1 << 20);
        table.set(7, b"one", 1, 0);
        table.set(7, b"two", 2, 0);
        table.set(7, b"one", 3, 0);
        assert_eq!(
            [b"one", b"two", b"six"].map(|key| table.get(7, || key)),
            [Some(3), Some(2), None]
        );
    }

    #[test]
    fn a_full_table_keeps_its_size_and_its_deep_entries() {
        let (memory, hash) = (1 << 20, |number: u64| number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let table = Table::new(memory);
        for number in 0..300_000_u64 {
            table.set(hash(number), &number.to_le_bytes(), number as u16, (number < 1000).into());
        }
        let size = |shard: MutexGuard<Shard>| shard.slots.capacity() * 8 + shard.records.capacity();
        assert!(
            table.shards.iter().map(|shard| size(shard.lock().unwrap())).sum::<usize>() <= memory
        );
        for number in 0..300_000_u64 {
            let key = number.to_le_bytes();
            let value = table.get(hash(number), || &key);
            assert!(value == Some(number as u16) || (value.is_none() && number >= 1000));
        }
    }
}
