//! Chess problems in Popeye's language, in and out.
