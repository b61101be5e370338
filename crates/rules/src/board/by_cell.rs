//! A table with an entry for every possible cell, so that looking up needs no bounds check.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::Cell;

/// Clones share their entries until one is changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByCell<T>(Arc<[T; Cell::LIMIT]>);

impl<T: Default> Default for ByCell<T> {
    fn default() -> Self {
        ByCell(Arc::new(std::array::from_fn(|_| T::default())))
    }
}

impl<T: Default> ByCell<T> {
    pub fn new(cells: impl Iterator<Item = Cell>, mut entry: impl FnMut(Cell) -> T) -> Self {
        let mut table: [T; Cell::LIMIT] = std::array::from_fn(|_| T::default());
        for cell in cells {
            table[cell.index()] = entry(cell);
        }
        ByCell(Arc::new(table))
    }
}

impl<T> Index<Cell> for ByCell<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T: Clone> IndexMut<Cell> for ByCell<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut Arc::make_mut(&mut self.0)[cell.index()]
    }
}
