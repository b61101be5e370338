//! A table with an entry for every possible cell, so that looking up needs no bounds check.

use std::ops::{Index, IndexMut};

use super::Cell;

#[derive(Clone, Debug)]
pub struct ByCell<T>(Box<[T; Cell::LIMIT]>);

impl<T: Default> Default for ByCell<T> {
    fn default() -> Self {
        ByCell(Box::new(std::array::from_fn(|_| T::default())))
    }
}

impl<T: Default> ByCell<T> {
    pub fn new(cells: impl Iterator<Item = Cell>, mut entry: impl FnMut(Cell) -> T) -> Self {
        let mut table = Self::default();
        for cell in cells {
            table[cell] = entry(cell);
        }
        table
    }
}

impl<T> Index<Cell> for ByCell<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for ByCell<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}
