//! Drawings of boards and pieces.
//!
//! This crate is internal to Heterodox and promises no stable interface.
