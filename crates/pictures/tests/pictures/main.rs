//! Pictures, tested through definitions and, where it matters, through their pixels.

mod glyphs;
mod kit;
mod layout;
mod whole;
