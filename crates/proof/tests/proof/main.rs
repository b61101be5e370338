//! The solver's tests.

mod kit;
mod limits;
mod retro;
mod shortcuts;
mod stipulations;
