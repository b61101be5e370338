//! Popeye's language, in and out. Expected solutions are those of Popeye 4.104.

mod answers;
mod kit;
mod manual;
mod reading;
