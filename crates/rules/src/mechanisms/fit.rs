//! Which rules an endgame table can hold, and what each leaves of its builder's shortcuts.
//!
//! A mechanism fits if it remembers nothing, adds no move that captures nothing, gives such a move no
//! side effect, and lets a capture only remove men. So does one that bears only on the move count, or
//! on rights that no position of a table has.

/// From the most shortcuts to the fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It forbids all the quiet moves of a position, or none.
    Plain,
    /// It may forbid any move, but treats all cells and both sides alike.
    Even,
    /// It may treat the sides differently, and its only special cells are those of its `Aim`.
    Sided,
    /// It may tell any cell from any other.
    Anchored,
}

impl Fit {
    /// That of the mechanism with this key, if it fits at all.
    pub fn of(key: &str) -> Option<Fit> {
        super::registered(key).fit
    }
}
