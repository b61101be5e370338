//! NEXUS files of unordered, standard characters.

use std::collections::HashMap;

use heterodox_rules::definition::excerpt;

use crate::Matrix;
use crate::matrix::{Slip, States, UNKNOWN, check_name, state, symbols};

/// How many characters all of a file's lists may name, since one word can name every one.
const MOST_LISTED: usize = 10 * Matrix::MOST_CHARACTERS;

/// A name as NEXUS and Newick write it.
pub(crate) fn quoted(name: &str) -> String {
    let is_plain = !name.is_empty() && name.chars().all(char::is_alphanumeric);
    if is_plain { name.to_owned() } else { format!("'{}'", name.replace('\'', "''")) }
}

fn unquoted(word: &str) -> String {
    let inner = word.strip_prefix(['\'', '"']).map(|rest| &rest[..rest.len() - 1]);
    inner.map_or_else(|| word.to_owned(), |inner| inner.replace("''", "'"))
}

pub fn write(matrix: &Matrix) -> String {
    let width = matrix.characters.len();
    let used = symbols(matrix.all_states());
    let labels: Vec<_> = matrix.characters.iter().map(|it| quoted(&it.label)).collect();
    let weights: Vec<_> = matrix.characters.iter().map(|it| it.weight.to_string()).collect();
    let row =
        |(taxon, name): (usize, &String)| format!("{:24} {}", quoted(name), matrix.row(taxon));
    let rows: Vec<_> = matrix.taxa.iter().enumerate().map(row).collect();
    format!(
        "#NEXUS\nBEGIN DATA;\nDIMENSIONS NTAX={} NCHAR={width};\n\
         FORMAT DATATYPE=STANDARD MISSING=? SYMBOLS=\"{used}\";\nCHARLABELS\n{}\n;\nMATRIX\n{}\n;\nEND;\n\
         BEGIN ASSUMPTIONS;\nWTSET * weights (VECTOR) = {};\nEND;\n",
        rows.len(),
        labels.join("\n"),
        rows.join("\n"),
        weights.join(" "),
    )
}

/// Words, quoted words and punctuation, without the comments.
fn words(text: &str) -> Result<Vec<&str>, Slip> {
    let is_mark = |c: char| ";=,:(){}/*".contains(c);
    let (mut words, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let mut depth = 0;
        let end = match first {
            '[' => rest.find(|c| {
                depth += i32::from(c == '[') - i32::from(c == ']');
                depth == 0
            }),
            // A doubled quote stands for one.
            '\'' | '"' => rest.match_indices(first).map(|(at, _)| at).find(|&at| {
                depth += 1;
                depth % 2 == 0 && !rest[at + 1..].starts_with(first)
            }),
            _ if is_mark(first) => Some(0),
            _ => {
                let end = rest.find(|c: char| c.is_whitespace() || is_mark(c) || c == '[');
                Some(end.unwrap_or(rest.len()) - 1)
            }
        };
        let end = end.ok_or_else(|| Slip::at(text, rest, format!("this {first} is not closed")))?;
        let (word, after) = rest.split_at(end + 1);
        words.extend((first != '[').then_some(word));
        rest = after.trim_start();
    }
    Ok(words)
}

#[derive(Default)]
struct Reader<'t> {
    text: &'t str,
    taxa: usize,
    width: usize,
    interleaved: bool,
    missing: Option<char>,
    gap: Option<char>,
    dash_is_state: bool,
    same: Option<char>,
    labels: Vec<(usize, String)>,
    weights: Vec<(usize, u32)>,
    matrix: Option<Matrix>,
}

pub(crate) fn read(text: &str) -> Result<Matrix, Slip> {
    let mut reader = Reader { text, ..Reader::default() };
    let words = words(text)?;
    let start = words.iter().position(|word| word.eq_ignore_ascii_case("#nexus"));
    for command in words[start.map_or(0, |at| at + 1)..].split(|&word| word == ";") {
        if let [name, rest @ ..] = command {
            reader.command(name, rest)?;
        }
    }
    let mut matrix = reader.matrix.ok_or_else(|| Slip(0..6, "there is no MATRIX".to_owned()))?;
    for (index, label) in reader.labels {
        matrix.characters.get_mut(index).into_iter().for_each(|it| it.label.clone_from(&label));
    }
    // An excluded character stays so, whatever weight it is given afterwards.
    reader.weights.sort_by_key(|&(_, weight)| weight == 0);
    for (index, weight) in reader.weights {
        matrix.characters.get_mut(index).into_iter().for_each(|it| it.weight = weight);
    }
    Ok(matrix)
}

impl Reader<'_> {
    fn slip<T>(&self, word: &str, message: impl Into<String>) -> Result<T, Slip> {
        Err(Slip::at(self.text, word, message))
    }

    fn number(&self, word: &str, least: usize, most: usize) -> Result<usize, Slip> {
        match word.parse() {
            Ok(number) if (least..=most).contains(&number) => Ok(number),
            _ => self.slip(word, format!("expected a whole number from {least} to {most}")),
        }
    }

    fn weight(&self, word: &str) -> Result<u32, Slip> {
        self.number(word, 0, Matrix::MOST_WEIGHT as usize).map(|weight| weight as u32)
    }

    fn symbol(&self, word: &str) -> Result<char, Slip> {
        let symbol = unquoted(word).to_ascii_lowercase().parse();
        symbol.or_else(|_| self.slip(word, "expected one symbol"))
    }

    fn is_unknown(&self, symbol: char) -> bool {
        symbol == '?'
            || (symbol == '-' && !self.dash_is_state)
            || [self.missing, self.gap].contains(&Some(symbol.to_ascii_lowercase()))
    }

    fn command(&mut self, name: &str, rest: &[&str]) -> Result<(), Slip> {
        let equals = rest.iter().position(|&word| word == "=");
        let (head, body) = equals.map_or((&[][..], rest), |at| (&rest[..at], &rest[at + 1..]));
        let has = |words: &[&str], word| words.iter().any(|it| it.eq_ignore_ascii_case(word));
        match name.to_ascii_lowercase().as_str() {
            "dimensions" | "format" | "options" => self.settings(rest)?,
            "matrix" if self.matrix.is_some() => {
                return self.slip(name, "a file may have only one MATRIX");
            }
            "matrix" => self.matrix = Some(self.rows(name, rest)?),
            "charlabels" => self.labels = rest.iter().map(|it| unquoted(it)).enumerate().collect(),
            "charstatelabels" => {
                for entry in rest.split(|&word| word == ",") {
                    if let [number, label, ..] = entry {
                        self.labels
                            .push((self.number(number, 1, self.width)? - 1, unquoted(label)));
                    }
                }
            }
            // A set without a star is only defined, and not in force.
            "wtset" | "exset" if !has(head, "*") => {}
            "wtset" if has(head, "vector") => {
                if body.len() != self.width {
                    return self.slip(name, format!("expected {} weights", self.width));
                }
                for (index, &word) in body.iter().enumerate() {
                    self.weights.push((index, self.weight(word)?));
                }
            }
            "wtset" | "weights" => {
                for entry in body.split(|&word| word == ",") {
                    let [amount, ":", list @ ..] = entry else {
                        return self.slip(name, "expected weights such as `2: 1 3-5, 4: 6`");
                    };
                    self.weigh(list, self.weight(amount)?)?;
                }
            }
            "exset" | "exclude" | "eliminate" => self.weigh(body, 0)?,
            "typeset" | "ctype" => {
                let is_ordered = |pair: &&[&str]| pair[1] == ":" && !has(&pair[..1], "unord");
                if let Some(pair) = body.windows(2).find(is_ordered) {
                    return self.slip(pair[0], "only unordered characters are supported");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn settings(&mut self, words: &[&str]) -> Result<(), Slip> {
        for (index, &key) in words.iter().enumerate() {
            let value = if let ["=", value, ..] = words[index + 1..] { value } else { &key[..0] };
            let lower = unquoted(value).to_ascii_lowercase();
            match (key.to_ascii_lowercase().as_str(), lower.as_str()) {
                ("ntax", _) => self.taxa = self.number(value, 1, Matrix::MOST_TAXA)?,
                ("nchar", _) => self.width = self.number(value, 1, Matrix::MOST_CHARACTERS)?,
                ("interleave", _) => self.interleaved = lower != "no",
                ("missing", _) if !value.is_empty() => self.missing = Some(self.symbol(value)?),
                ("gap", _) if !value.is_empty() => self.gap = Some(self.symbol(value)?),
                ("symbols", _) => self.dash_is_state = lower.contains('-'),
                ("matchchar", _) => self.same = Some(self.symbol(value)?),
                ("datatype", "standard") | ("deftype", "unord") => {}
                (
                    "datatype" | "deftype" | "transpose" | "equate" | "tokens" | "nolabels"
                    | "respectcase",
                    _,
                ) => {
                    return self.slip(key, format!("`{key}` is not supported with this value"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives a weight to characters such as `1 3-5 8-.`.
    fn weigh(&mut self, words: &[&str], weight: u32) -> Result<(), Slip> {
        let (mut last, mut is_range) = (None, false);
        for part in words.iter().flat_map(|word| word.split_inclusive('-')) {
            let number = part.trim_end_matches('-');
            if number.eq_ignore_ascii_case("all") {
                self.weights.extend((0..self.width).map(|index| (index, weight)));
            } else if !number.is_empty() {
                let end =
                    if number == "." { self.width } else { self.number(number, 1, self.width)? };
                let start = last.replace(end).filter(|_| is_range).unwrap_or(end);
                if start > end {
                    return self.slip(part, "this range runs backwards");
                }
                self.weights.extend((start.saturating_sub(1)..end).map(|index| (index, weight)));
            }
            if self.weights.len() > MOST_LISTED {
                return self.slip(part, format!("the lists name over {MOST_LISTED} characters"));
            }
            is_range = part.ends_with('-');
        }
        Ok(())
    }

    fn rows(&self, command: &str, words: &[&str]) -> Result<Matrix, Slip> {
        if self.width == 0 || self.taxa == 0 {
            return self.slip(command, "DIMENSIONS must give NTAX and NCHAR before the matrix");
        }
        let (mut names, mut rows) = (Vec::<&str>::new(), Vec::<Vec<States>>::new());
        let mut taxa_by_name = HashMap::new();
        let (mut taxon, mut end, mut either) = (0, 0, None);
        for &word in words {
            let span = Slip::at(self.text, word, "").0;
            let is_full = rows.get(taxon).is_none_or(|row| row.len() >= self.width);
            let starts_line = self.text[end..span.start].contains('\n');
            end = span.end;
            if is_full || (self.interleaved && starts_line) {
                check_name(self.text, word)?;
                let name = unquoted(word).to_ascii_lowercase();
                taxon = *taxa_by_name.entry(name).or_insert(names.len());
                if taxon == self.taxa {
                    let message = format!("NTAX is {taxon}, and `{}` is one more", excerpt(word));
                    return self.slip(word, message);
                }
                names.extend((taxon == names.len()).then_some(word));
                rows.resize(names.len(), Vec::new());
                continue;
            }
            for symbol in word.chars().filter(|&symbol| symbol != ',') {
                let states = match symbol {
                    '{' | '(' => {
                        either = Some(0);
                        continue;
                    }
                    '}' | ')' => either.take().filter(|&states| states != 0),
                    _ if self.is_unknown(symbol) => Some(UNKNOWN),
                    _ if self.same == Some(symbol.to_ascii_lowercase()) => {
                        rows[0].get(rows[taxon].len()).copied()
                    }
                    _ => state(symbol),
                };
                match (states, &mut either) {
                    (None, _) => return self.slip(word, format!("`{symbol}` is not a state")),
                    (Some(states), Some(so_far)) => *so_far |= states,
                    (Some(states), None) => rows[taxon].push(states),
                }
            }
        }
        if let Some((name, row)) = names.iter().zip(&rows).find(|it| it.1.len() != self.width) {
            return self.slip(
                name,
                format!("`{}` has {} states, and not {}", excerpt(name), row.len(), self.width),
            );
        }
        if rows.len() != self.taxa {
            return self.slip(command, format!("NTAX is {}, with {} rows", self.taxa, rows.len()));
        }
        Ok(Matrix::new(names.into_iter().map(unquoted).collect(), rows))
    }
}
