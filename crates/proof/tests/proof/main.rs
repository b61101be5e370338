//! The solver's tests.

mod kit;
mod limits;
mod shortcuts;
mod stipulations;
