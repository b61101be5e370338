//! A game's rules in plain words, generated from its definition.

mod castling;
mod diagram;
mod directions;
mod english;
mod general;
mod moves;
mod pieces;

pub use diagram::{MoveDiagram, Target, Way};

use heterodox_rules::PieceType;
use serde_json::{Value, json};

use crate::definition::{About, Definition};

/// All the text is plain, and may hold names from a user's file: escape it for a page.
#[derive(Clone, Debug)]
pub struct Rulebook {
    pub name: String,
    /// Who invented the game, and when.
    pub credit: Option<String>,
    pub summary: Option<String>,
    /// The first is about the board. None is empty.
    pub sections: Vec<Section>,
    /// In the order of the definition.
    pub pieces: Vec<PieceWords>,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub title: &'static str,
    pub paragraphs: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct PieceWords {
    pub kind: PieceType,
    pub name: String,
    /// White's symbol.
    pub symbol: String,
    /// The moves that it has everywhere, as the definition writes them.
    pub betza: String,
    /// Sentences whose subject is the piece: "Slides any distance orthogonally."
    pub sentences: Vec<String>,
}

impl Rulebook {
    pub fn of(definition: &Definition) -> Rulebook {
        let (about, game, spec) = (&definition.about, &definition.game, definition.game.spec());
        let sections = [
            ("Board", general::board(spec)),
            ("Special rules", game.special_rules()),
            ("Castling", castling::describe(spec)),
            ("En passant", general::en_passant(spec)),
            ("Check", general::check(spec)),
            ("End of the game", general::endings(game)),
            ("Options", definition.options.iter().map(general::option).collect()),
            ("Uncertain rules", about.provisional.iter().cloned().collect()),
        ];
        Rulebook {
            name: about.name.clone(),
            credit: credit(about),
            summary: about.summary.clone(),
            sections: sections
                .into_iter()
                .filter(|(_, paragraphs)| !paragraphs.is_empty())
                .map(|(title, paragraphs)| Section { title, paragraphs })
                .collect(),
            pieces: spec.types().map(|kind| pieces::describe(game, kind)).collect(),
        }
    }
}

impl Section {
    pub fn to_json(&self) -> Value {
        json!({ "title": self.title, "paragraphs": self.paragraphs })
    }
}

fn credit(about: &About) -> Option<String> {
    let parts: Vec<&str> = about.inventor.iter().chain(&about.year).map(String::as_str).collect();
    (!parts.is_empty()).then(|| english::capital(&parts.join(", ")))
}
