//! What a piece looks like, as definitions write it: `unicorn`, `queen:inverted`, `tile:歩`.

pub mod badge;
mod choose;
mod drawings;
mod paint;

pub use choose::choose;
pub use paint::wall;

use std::fmt;

use heterodox_rules::definition::{Fault, Value, same_word};

use crate::lettering;

const LONGEST_LABEL: usize = 5;
const TURNS: [(&str, u16); 4] = [("upright", 0), ("inverted", 180), ("left", 270), ("right", 90)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Glyph {
    /// A drawing, turned clockwise by some degrees as problemists do.
    Figure(&'static str, u16),
    /// The same with a small label, for the many fairy men that share a figure.
    Badged(&'static str, u16, String),
    /// A drawing with room for a label, in its owner's colour.
    Token(&'static str, String),
    /// A wedge of wood that points at the enemy.
    Tile(String),
    /// A round of wood whose owner shows in the colour of its label.
    Disc(String),
    /// The same with eight sides, and other colours.
    Octagon(String),
}

impl Glyph {
    /// `symbol` is the label where the definition gives none.
    fn read(value: &Value, symbol: &str) -> Result<Glyph, Fault> {
        let text = value.text()?;
        let (name, detail) = text.split_once([':', '：']).unwrap_or((text, ""));
        let (name, detail) = (name.trim(), detail.trim());
        let drawing = drawings::names()
            .find(|known| same_word(known, name))
            .ok_or_else(|| Fault::unknown(value.origin, "glyph", name, drawings::names()))?;
        let label = || if detail.is_empty() { Ok(label_of(symbol)) } else { label(detail, value) };
        Ok(match drawing {
            "tile" => Glyph::Tile(label()?),
            "disc" => Glyph::Disc(label()?),
            "octagon" => Glyph::Octagon(label()?),
            _ if drawing.starts_with("token") => Glyph::Token(drawing, label()?),
            _ if detail.is_empty() => Glyph::Figure(drawing, 0),
            _ => match detail.split_once(':') {
                Some((way, badge)) => Glyph::Badged(
                    drawing,
                    turn(way.trim(), value)?,
                    self::label(badge.trim(), value)?,
                ),
                None => Glyph::Figure(drawing, turn(detail, value)?),
            },
        })
    }
}

fn turn(word: &str, value: &Value) -> Result<u16, Fault> {
    let known = TURNS.into_iter().find(|(known, _)| same_word(known, word));
    let words = TURNS.map(|(word, _)| word);
    Ok(known.ok_or_else(|| Fault::unknown(value.origin, "way to turn a glyph", word, words))?.1)
}

fn turn_word(turn: u16) -> &'static str {
    TURNS.iter().find(|&&(_, degrees)| degrees == turn).map_or("upright", |&(word, _)| word)
}

fn label(text: &str, value: &Value) -> Result<String, Fault> {
    if text.chars().count() > LONGEST_LABEL {
        return Err(value.fault(format!("a label has at most {LONGEST_LABEL} characters")));
    }
    let Some(stray) = text.chars().find(|&c| lettering::alphabet().all(|known| known != c)) else {
        return Ok(text.to_owned());
    };
    let others: String = lettering::alphabet().filter(|c| !c.is_ascii_alphanumeric()).collect();
    let fault = value.fault(format!("a label cannot have the character {stray:?}"));
    Err(fault.help(format!("labels are written with A-Z, a-z, 0-9 and {others}")))
}

/// `+AB` is `+Ab`, which takes less room.
fn label_of(symbol: &str) -> String {
    let (first, rest) = symbol.split_at(if symbol.starts_with('+') { 2 } else { 1 });
    first.to_owned() + &rest.to_lowercase()
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Glyph::Figure(name, 0) => f.write_str(name),
            Glyph::Figure(name, turn) => write!(f, "{name}:{}", turn_word(*turn)),
            Glyph::Badged(name, turn, label) => write!(f, "{name}:{}:{label}", turn_word(*turn)),
            Glyph::Token(name, label) => write!(f, "{name}:{label}"),
            Glyph::Tile(label) => write!(f, "tile:{label}"),
            Glyph::Disc(label) => write!(f, "disc:{label}"),
            Glyph::Octagon(label) => write!(f, "octagon:{label}"),
        }
    }
}
