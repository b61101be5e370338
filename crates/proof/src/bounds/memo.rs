//! What has been worked out about one side's men. A search meets each array of them many times,
//! with the other side's in different places.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use heterodox_rules::{Bits, Position, Side};

/// The most men that a side may have for bounds to be used.
pub const MOST_MEN: usize = 32;

/// One side's men, exactly, and the moves that it has left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Army<B> {
    cells: B,
    kinds: [u8; MOST_MEN],
    moves: u32,
    hash: u32,
}

impl<B: Bits> Army<B> {
    #[inline(always)]
    pub fn new(pos: &Position<B>, side: Side, moves: u32) -> Self {
        let (cells, mut kinds, mut count) = (pos.of_side(side), [0; MOST_MEN], 0);
        let mut hash = u64::from(moves);
        cells.each(|cell| {
            let kind = pos.piece_on(cell).kind().0;
            kinds[count % MOST_MEN] = kind;
            hash =
                hash.rotate_left(13) ^ (u64::from(kind) << 8 | u64::from(cell.0)).wrapping_mul(MIX);
            count += 1;
        });
        Army { cells, kinds, moves, hash: (hash.wrapping_mul(MIX) >> 32) as u32 }
    }
}

const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

impl<B> Hash for Army<B> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.hash);
    }
}

#[derive(Default)]
pub struct Spread(u64);

impl Hasher for Spread {
    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u32(self.0 as u32 ^ u32::from(byte));
        }
    }

    #[inline(always)]
    fn write_u32(&mut self, hash: u32) {
        self.0 = u64::from(hash) << 32 | u64::from(hash);
    }
}

pub type Memo<B, T> = HashMap<Army<B>, T, BuildHasherDefault<Spread>>;

/// Roughly the bytes that a memo takes, while it grows too.
pub fn size<B, T>(memo: &Memo<B, T>) -> usize {
    4 * memo.len() * size_of::<(Army<B>, T)>()
}
