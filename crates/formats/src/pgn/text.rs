//! Users' text, clocks and results, as PGN spells them.
//!
//! PGN has no way to put a brace in a comment or a line break in a tag. Such characters are
//! written as in HTML, `&#125;`, which any reader takes for ordinary text.

use std::fmt::Write;
use std::time::Duration;

const CLOCK: &str = "[%clk";

/// Replaces each character that `is_unsafe` objects to, given its place.
fn encode(text: &str, is_unsafe: impl Fn(usize, char) -> bool) -> String {
    let mut encoded = String::new();
    for (at, c) in text.char_indices() {
        if c.is_control() || text[at..].starts_with("&#") || is_unsafe(at, c) {
            write!(encoded, "&#{};", u32::from(c)).expect("writing to a string");
        } else {
            encoded.push(c);
        }
    }
    encoded
}

fn decode(text: &str) -> String {
    let mut runs = text.split("&#");
    let mut decoded = runs.next().unwrap_or_default().to_owned();
    for run in runs {
        let coded = run
            .split_once(';')
            .and_then(|(digits, rest)| Some((char::from_u32(digits.parse().ok()?)?, rest)));
        match coded {
            Some((c, rest)) => decoded.extend([c].into_iter().chain(rest.chars())),
            None => decoded.extend(["&#", run]),
        }
    }
    decoded
}

pub fn write_value(text: &str) -> String {
    encode(text, |_, _| false).replace('\\', r"\\").replace('"', "\\\"")
}

pub fn read_value(text: &str) -> String {
    if !text.contains(['\\', '&']) {
        return text.to_owned();
    }
    let unescaped: Vec<String> = text.split(r"\\").map(|run| run.replace("\\\"", "\"")).collect();
    decode(&unescaped.join("\\"))
}

/// What goes between the braces. It may be broken into lines at any space.
pub fn write_comment(text: &str, clock: Option<Duration>) -> String {
    let text = encode(text, |at, c| {
        let starts_word = at == 0 || text[..at].ends_with(' ');
        match c {
            '{' | '}' => true,
            ' ' => starts_word || at + 1 == text.len(),
            // Other programs' commands, such as `[%eval 0.3]`, pass through.
            '[' => text[at..].starts_with(CLOCK) || starts_word && !text[at..].starts_with("[%"),
            '%' => starts_word,
            _ => c.is_whitespace(),
        }
    });
    let Some(clock) = clock else { return text };
    let (seconds, fraction) = (clock.as_secs(), format!(".{:03}", clock.subsec_millis()));
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    let time = format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    format!("{CLOCK} {time}] {text}").trim_end().to_owned()
}

pub fn read_comment(text: &str) -> (String, Option<Duration>) {
    let timed = text.split_once(CLOCK).and_then(|(before, rest)| {
        let (time, after) = rest.split_once(']')?;
        Some((before, read_clock(time)?, after))
    });
    let (before, after) = timed.map_or((text, ""), |(before, _, after)| (before, after));
    let words: Vec<&str> = before.split_whitespace().chain(after.split_whitespace()).collect();
    (decode(&words.join(" ")), timed.map(|(_, clock, _)| clock))
}

pub fn read_clock(text: &str) -> Option<Duration> {
    let add = |sum: f64, part: &str| Some(sum * 60.0 + part.trim().parse::<f64>().ok()?);
    let seconds =
        text.split(':').try_fold(0.0, add).filter(|seconds| (0.0..1e12).contains(seconds))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

pub fn line_ends(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| usize::from(byte == b'\n')).sum()
}

/// White's score, from `1-0`, `½-½`, `3/4-1/4` and the like.
pub fn read_result(text: &str) -> Option<f32> {
    let score = |text: &str| match text.trim() {
        "½" | "1/2" => Some(0.5),
        "¼" | "1/4" => Some(0.25),
        "¾" | "3/4" => Some(0.75),
        number => number.parse::<f32>().ok().filter(|score| (0.0..=1.0).contains(score)),
    };
    let (white, black) = text.split_once(['-', '–', '—', ':']).unwrap_or((text, text));
    let (white, black) = (score(white)?, score(black)?);
    ((white + black - 1.0).abs() < 0.015).then_some(white)
}
