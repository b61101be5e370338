//! The games of a match so far, and their file: a line of JSON for the settings and one for each pair.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use heterodox_formats::{Diagnostic, files};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Offence, Pairs, Plan, Shard, Sprt};

/// The version of the file that this program writes, and the newest that it reads.
const FORMAT: u64 = 1;
const FORMAT_KEY: &str = "heterodox_match";
const LONGEST_LINE: usize = 16 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub engines: [String; 2],
    pub games: Vec<String>,
    pub rounds: u32,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
    pub settings: BTreeMap<String, String>,
}

/// The first engine has White in the first game, and Black in the second.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pair {
    pub number: u32,
    pub games: [Played; 2],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Played {
    /// The first engine's.
    pub score: f32,
    pub fault: Option<Offence>,
    pub pgn: String,
}

pub struct Results {
    pub(crate) header: Header,
    pairs: BTreeMap<u32, Pair>,
    /// Where each new pair is saved.
    file: Option<(PathBuf, File)>,
}

impl Header {
    /// Says how `other` is another match. One that is longer, or another share of this one, is not.
    fn difference(&self, other: &Header) -> Option<String> {
        let [here, there] = [self, other].map(|header| {
            let test = |it: Sprt| format!("{},{},{},{}", it.elo0, it.elo1, it.alpha, it.beta);
            let mut settings = header.settings.clone();
            settings.extend(header.sprt.map(|sprt| ("--sprt".to_owned(), test(sprt))));
            settings.insert("GAME".to_owned(), header.games.join(" "));
            settings
        });
        let names: BTreeSet<_> = here.keys().chain(there.keys()).collect();
        let name = names.into_iter().find(|&name| here.get(name) != there.get(name))?;
        let [here, there] =
            [&here, &there].map(|it| it.get(name).map_or("not set".into(), |it| format!("`{it}`")));
        Some(format!("{name} is {there} there, and {here} here"))
    }

    /// The numbers of the pairs that are to be played, in order.
    fn schedule(&self) -> impl Iterator<Item = u32> {
        let (shard, size) = (self.shard, self.games.len() as u32);
        let rounds = (0..self.rounds).filter(move |&round| shard.has(round));
        rounds.flat_map(move |round| round * size..(round + 1) * size)
    }
}

impl Results {
    /// The pairs of `plan` that are in the file already, if there is one. Further pairs are added to it.
    pub fn open(plan: &Plan, path: Option<&Path>) -> Result<Results, Diagnostic> {
        let mut results = Results { header: plan.header(), pairs: BTreeMap::new(), file: None };
        let Some(path) = path else { return Ok(results) };
        let exists = path.metadata().is_ok_and(|file| file.len() > 0);
        let earlier = exists.then(|| Results::read(path)).transpose()?;
        if let Some(earlier) = earlier.filter(|earlier| !earlier.pairs.is_empty()) {
            let [here, there] = [&results.header.shard, &earlier.header.shard];
            let shards =
                (here != there).then(|| format!("--shard is `{there}` there, and `{here}` here"));
            if let Some(difference) = results.header.difference(&earlier.header).or(shards) {
                let message = format!("{} is of another match: {difference}", path.display());
                return Err(Diagnostic::error(message).help("name a new file to start afresh"));
            }
            results.pairs = earlier.pairs;
        }
        results.save(path)?;
        let file =
            File::options().append(true).open(path).map_err(|error| unwritten(path, &error))?;
        Ok(Results { file: Some((path.to_owned(), file)), ..results })
    }

    /// The whole match that the files hold shares of.
    pub fn merge(paths: &[PathBuf]) -> Result<Results, Diagnostic> {
        let mut whole = Results::read(&paths[0])?;
        whole.header.shard = Shard::WHOLE;
        for path in &paths[1..] {
            let (part, file) = (Results::read(path)?, path.display());
            if let Some(difference) = whole.header.difference(&part.header) {
                let first = paths[0].display();
                let message = format!("{file} is of another match than {first}: {difference}");
                return Err(Diagnostic::error(message));
            }
            if let Some(number) = part.pairs.keys().find(|it| whole.pairs.contains_key(it)) {
                let message = format!("{file} repeats pair {} of an earlier file", number + 1);
                return Err(Diagnostic::error(message));
            }
            whole.header.rounds = whole.header.rounds.max(part.header.rounds);
            whole.pairs.extend(part.pairs);
        }
        Ok(whole)
    }

    fn read(path: &Path) -> Result<Results, Diagnostic> {
        let file = path.display();
        let unread = |error| Diagnostic::error(format!("cannot read {file}: {error}"));
        let mut lines = lines(File::open(path).map_err(unread)?).map(|it| it.map_err(unread));
        let first = lines.next().transpose()?.unwrap_or_default();
        let header = read_header(first.trim_start_matches('\u{feff}'))
            .map_err(|cause| Diagnostic::error(format!("{file}:1: {cause}")))?;
        let mut pairs = BTreeMap::new();
        for (line, number) in lines.zip(2..) {
            let line = line?;
            let is_sound =
                |pair: &Pair| pair.games.iter().all(|it| (0.0..=1.0).contains(&it.score));
            let cause = match serde_json::from_str(&line).ok().filter(is_sound) {
                Some(pair) => match pairs.insert(pair.number, pair) {
                    Some(_) => "this pair is in the file twice",
                    None => continue,
                },
                None if line.len() >= LONGEST_LINE => "this line is longer than any pair of games",
                None if line.trim().is_empty() => continue,
                // The match was killed while it wrote this line, or is writing it now.
                None if !line.ends_with('\n') => break,
                None => "this line is damaged",
            };
            let error = Diagnostic::error(format!("{file}:{number}: {cause}"));
            return Err(error.help("delete the line, and the match plays whatever it then lacks"));
        }
        Ok(Results { header, pairs, file: None })
    }

    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        let mut header = serde_json::to_value(&self.header).expect("a header is plain data");
        if let Value::Object(fields) = &mut header {
            fields.shift_insert(0, FORMAT_KEY.to_owned(), FORMAT.into());
        }
        let text: String =
            [line(&header)].into_iter().chain(self.pairs.values().map(line)).collect();
        files::write_atomically(path, text.as_bytes()).map_err(|error| unwritten(path, &error))
    }

    pub(crate) fn add(&mut self, pair: Pair) -> Result<(), Diagnostic> {
        if let Some((path, file)) = &mut self.file {
            file.write_all(line(&pair).as_bytes()).map_err(|error| unwritten(path, &error))?;
        }
        self.pairs.insert(pair.number, pair);
        Ok(())
    }

    pub(crate) fn missing(&self) -> impl Iterator<Item = u32> {
        self.header.schedule().filter(|number| !self.pairs.contains_key(number))
    }

    /// The pairs that count, in order, and the verdict of the test.
    ///
    /// The test takes the pairs by their numbers and waits at a gap, so that it neither favours
    /// short games nor depends on how the work was shared out.
    pub(crate) fn counted(&self) -> (Vec<&Pair>, Option<bool>) {
        let end = self.header.rounds * self.header.games.len() as u32;
        let mut counted: Vec<&Pair> = self.pairs.range(..end).map(|(_, pair)| pair).collect();
        let mut pairs = Pairs::default();
        let unbroken = counted.iter().zip(0..).take_while(|(pair, index)| pair.number == *index);
        let decision = unbroken.map(|(pair, _)| pair).find_map(|pair| {
            pairs.add(pair.games[0].score, pair.games[1].score);
            self.header.sprt?.verdict(&pairs)
        });
        if decision.is_some() {
            counted.truncate(pairs.games() as usize / 2);
        }
        (counted, decision)
    }

    pub fn pgn(&self) -> String {
        self.counted()
            .0
            .into_iter()
            .flat_map(|pair| &pair.games)
            .map(|it| it.pgn.as_str())
            .collect()
    }
}

/// Each line with its end. Not `files::decode`, to which a torn character would change the encoding.
fn lines(file: File) -> impl Iterator<Item = io::Result<String>> {
    let mut reader = BufReader::new(file);
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        let length = reader.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes);
        length
            .map(|length| (length > 0).then(|| String::from_utf8_lossy(&bytes).into()))
            .transpose()
    })
}

fn read_header(line: &str) -> Result<Header, String> {
    let value: Value = serde_json::from_str(line).unwrap_or_default();
    match value[FORMAT_KEY].as_u64() {
        None => Err("this is not the results file of a match".to_owned()),
        Some(format) if format > FORMAT => {
            Err(format!("this file has format {format}, and this program reads up to {FORMAT}"))
        }
        Some(_) => {
            let is_sound = |it: &Header| {
                !it.games.is_empty() && it.rounds.checked_mul(it.games.len() as u32).is_some()
            };
            let header = serde_json::from_value(value).ok().filter(is_sound);
            header.ok_or_else(|| "this line is damaged".to_owned())
        }
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data") + "\n"
}

fn unwritten(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {error}", path.display()))
}
