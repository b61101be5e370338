//! Choices that the fuzzer's bytes make, so that changing a byte changes one choice.

pub struct Dice<'a>(pub &'a [u8]);

impl Dice<'_> {
    /// Always 0 once the bytes have run out.
    pub fn below(&mut self, count: usize) -> usize {
        let (used, rest) = self.0.split_at(self.0.len().min(1 + usize::from(count > 256)));
        self.0 = rest;
        used.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)) % count
    }

    pub fn pick<'i, T>(&mut self, items: &'i [T]) -> &'i T {
        &items[self.below(items.len())]
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }
}
