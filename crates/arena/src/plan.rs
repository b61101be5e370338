//! What a match is to be.

use std::collections::BTreeMap;
use std::time::Duration;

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
            shard: self.shard.to_string(),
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
            settings.insert(format!("the definition of {id}"), digest([subject.rules_text()]));
            if !subject.book.is_empty() {
                let lines = subject.book.iter().map(|line| format!("{}{:?}", line.fen, line.moves));
                settings.insert(format!("--book for {id}"), digest(lines));
            }
        }
        settings
    }
}

/// FNV-1a, which is the same on every machine.
fn digest(texts: impl IntoIterator<Item = String>) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let bytes = texts.into_iter().flat_map(String::into_bytes);
    format!("{:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, mix))
}
