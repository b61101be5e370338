//! What a match is to be.

use std::collections::BTreeMap;
use std::time::Duration;

use heterodox_rules::definition::Digest;

use crate::results::Header;
use crate::{Adjudication, Entrant, Shard, Sprt, Subject};

/// A round is one pair of games in each subject. Pairs are numbered from 0, round by round.
pub struct Plan {
    pub subjects: Vec<Subject>,
    pub entrants: [Entrant; 2],
    pub rounds: u32,
    /// The random plies that open each pair, after any line from a book.
    pub plies: u32,
    pub seed: u64,
    pub adjudication: Adjudication,
    /// How far an engine may overstep its clock.
    pub margin: Duration,
    /// How long an engine may be silent while no clock runs.
    pub timeout: Duration,
    pub sprt: Option<Sprt>,
    /// The rounds that are played here.
    pub shard: Shard,
    pub concurrency: usize,
}

impl Plan {
    pub(crate) fn header(&self) -> Header {
        Header {
            engines: self.entrants.each_ref().map(|entrant| entrant.name.clone()),
            games: self.subjects.iter().map(|subject| subject.id().to_owned()).collect(),
            rounds: self.rounds,
            shard: self.shard,
            sprt: self.sprt,
            settings: self.settings(),
        }
    }

    /// Whatever else bears on the games, by the names that a user knows.
    fn settings(&self) -> BTreeMap<String, String> {
        let Adjudication { win, draw, longest } = self.adjudication;
        let flags = [
            ("--seed", Some(self.seed.to_string())),
            ("--plies", Some(self.plies.to_string())),
            ("--adjudicate-win", win.map(|lead| lead.to_string())),
            ("--adjudicate-draw", draw.map(|lead| lead.to_string())),
            ("--longest", Some(longest.to_string())),
            ("--margin", Some(self.margin.as_secs_f64().to_string())),
        ];
        let mut settings: BTreeMap<_, _> =
            flags.into_iter().filter_map(|(flag, value)| Some((flag.to_owned(), value?))).collect();
        for (place, entrant) in ["first", "second"].into_iter().zip(&self.entrants) {
            let named = |(key, value)| (format!("the {place} engine's `{key}`"), value);
            settings.extend(entrant.settings().into_iter().map(named));
        }
        for subject in &self.subjects {
            let id = subject.id();
            let digests = [
                (format!("the definition of {id}"), Some(subject.digest())),
                ("--book".to_owned(), subject.book.as_ref().map(|book| book.digest)),
            ];
            let in_hex =
                |(name, digest): (_, Option<Digest>)| Some((name, format!("{:016x}", digest?.0)));
            settings.extend(digests.into_iter().filter_map(in_hex));
        }
        settings
    }
}
