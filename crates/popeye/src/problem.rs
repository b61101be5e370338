//! A problem as it was written, before any rule is compiled.

use std::ops::Range;
use std::time::Duration;

use heterodox_formats::{Diagnostic, Place};
use heterodox_proof::Stipulation;
use heterodox_rules::{Cell, Wide};

use crate::language::Colour;
use crate::{Keywords, Language, Row};

/// Why a problem or a twin cannot be solved.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// The bytes of the input at fault.
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl Mistake {
    pub(crate) fn new(span: Range<usize>, message: impl Into<String>) -> Mistake {
        Mistake { span, message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Mistake {
        Mistake { help: Some(help.into()), ..self }
    }

    /// Shows it in the input `text`, which came from `file`.
    pub fn diagnose(&self, file: &str, text: &str) -> Diagnostic {
        let place = Place::new(file, text, self.span.clone());
        Diagnostic { help: self.help.clone(), ..Diagnostic::error(&self.message).at(place) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Walk {
    Listed(&'static Row),
    /// Forwards as the first piece, and backwards as the second.
    Hunter(&'static Row, &'static Row),
}

impl Walk {
    pub fn code(self, language: Language) -> String {
        match self {
            Walk::Listed(row) => language.of(row.names).to_owned(),
            Walk::Hunter(forward, back) => {
                [forward, back].map(|row| language.of(row.names)).join("/")
            }
        }
    }

    pub fn is(self, code: &str) -> bool {
        matches!(self, Walk::Listed(row) if row.english() == code)
    }

    /// Whether it is royal without saying so.
    pub fn is_king(self) -> bool {
        matches!(self, Walk::Listed(row) if row.get("piece").is_some_and(|piece| piece.contains("royal = true")))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Man {
    pub colour: Colour,
    pub walk: Walk,
    pub attributes: Vec<&'static Row>,
}

impl Man {
    pub fn is_royal(&self) -> bool {
        self.walk.is_king() || self.attributes.iter().any(|row| row.english() == "Royal")
    }

    /// As in a twin heading: `wcS`.
    pub fn name(&self, language: Language) -> String {
        let letters =
            self.attributes.iter().filter_map(|row| row.words("letters").nth(language as usize));
        format!(
            "{}{}{}",
            self.colour.letter(language),
            letters.collect::<String>(),
            self.walk.code(language)
        )
    }
}

/// The men on the board, from a1 to h8.
pub(crate) type Men = [Option<Man>; 64];

pub(crate) const NO_MEN: Men = [const { None }; 64];

pub(crate) fn square_name(cell: Cell) -> String {
    format!("{}{}", char::from(b'a' + cell.0 % 8), cell.0 / 8 + 1)
}

pub(crate) fn placed(men: &Men) -> impl Iterator<Item = (Cell, &Man)> + Clone {
    (0..64).filter_map(|index| Some((Cell(index), men[usize::from(index)].as_ref()?)))
}

pub(crate) fn game_array(keywords: &'static Keywords) -> Men {
    std::array::from_fn(|index| {
        let code = match index / 8 {
            0 | 7 => ["R", "S", "B", "Q", "K", "B", "S", "R"][index % 8],
            1 | 6 => "P",
            _ => return None,
        };
        let colour = if index < 32 { Colour::White } else { Colour::Black };
        Some(Man { colour, walk: Walk::Listed(keywords.piece(code)?), attributes: Vec::new() })
    })
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Argument {
    Nothing,
    Squares(Vec<Cell>),
    Pieces(Vec<Walk>),
    Number(u32),
}

/// A condition or a modifier, with what followed it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clause {
    pub row: &'static Row,
    pub argument: Argument,
}

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    /// The condition itself, then its modifiers.
    pub clauses: Vec<Clause>,
    pub span: Range<usize>,
}

impl Condition {
    pub fn row(&self) -> &'static Row {
        self.clauses[0].row
    }

    pub fn squares(&self) -> &[Cell] {
        if let Argument::Squares(cells) = &self.clauses[0].argument { cells } else { &[] }
    }

    pub fn name(&self, language: Language) -> String {
        let mut words = Vec::new();
        for Clause { row, argument } in &self.clauses {
            words.push(language.of(row.names).to_owned());
            match argument {
                Argument::Nothing => {}
                Argument::Squares(cells) => words.extend(cells.iter().copied().map(square_name)),
                Argument::Pieces(walks) => {
                    words.extend(walks.iter().map(|walk| walk.code(language)));
                }
                Argument::Number(number) => words.push(number.to_string()),
            }
        }
        words.join(" ")
    }
}

/// Everything that a twin can change.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub men: Men,
    /// Men on whose square another was put.
    pub buried: Vec<(Cell, Man)>,
    /// The position given before the stipulation `a=>b`.
    pub earlier: Option<Box<Men>>,
    pub conditions: Vec<Condition>,
    pub stipulation: Option<Stipulation>,
}

impl Setting {
    pub fn all_men(&self) -> impl Iterator<Item = &Man> + Clone {
        let earlier = self.earlier.iter().flat_map(|men| men.iter());
        self.men.iter().chain(earlier).flatten().chain(self.buried.iter().map(|(_, man)| man))
    }
}

#[derive(Clone, Debug)]
pub struct Twin {
    /// `a`, `b` and so on. A problem without twins has one with no label.
    pub label: Option<String>,
    /// The label and the changes, as printed.
    pub heading: String,
    pub span: Range<usize>,
    pub(crate) setting: Setting,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub search: heterodox_proof::Options,
    pub duplex: bool,
    pub half_duplex: bool,
    pub no_king: [bool; 2],
    pub moved: Wide,
    /// The last move: its start, the squares skipped, and its end.
    pub en_passant: Vec<Cell>,
    pub no_board: bool,
    pub time: Option<Duration>,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub language: Language,
    pub remarks: Vec<String>,
    /// The authors, origins, awards and titles, in that order.
    pub credits: Vec<String>,
    /// The file to which the input asks for a copy of the output to be added, from here on.
    pub protocol: Option<String>,
    pub twins: Vec<Twin>,
    pub(crate) keywords: &'static Keywords,
    pub(crate) diagram: Setting,
    pub(crate) is_zero_position: bool,
    pub(crate) options: Options,
}
