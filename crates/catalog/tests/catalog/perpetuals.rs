//! Who is to blame for a repetition.
