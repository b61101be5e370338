//! Drawings of boards and pieces.
//!
//! This crate is internal to Heterodox and promises no stable interface.
//!
//! Everything starts from a game's [`Look`]. All output is SVG made of paths alone, so it needs no
//! font and no other file. A square cell is 100 units wide.

mod board;
mod glyph;
mod lettering;
mod picture;
mod svg;
mod tour;

pub use board::{Label, Layout, Spot, View};
pub use picture::{Picture, Scene};

use heterodox_formats::Diagnostic;
use heterodox_formats::definition::Definition;
use heterodox_rules::definition::same_word;
use heterodox_rules::{Game, Piece, Side};

use board::Style;
use glyph::Glyph;

/// How one game is drawn.
#[derive(Clone)]
pub struct Look {
    name: String,
    /// The game as it was defined, for its board and its pieces.
    game: Game,
    style: Style,
    /// The game's one wall moves about.
    has_duck: bool,
    /// For each piece type, White's and Black's.
    glyphs: Vec<[Glyph; 2]>,
}

impl Look {
    /// Reads the definition's `board_style` and `glyph` keys, and chooses whatever they leave open.
    pub fn of(definition: &Definition) -> Result<Look, Diagnostic> {
        let (rules, spec) = (definition.rules(), definition.game.spec());
        let place = rules.get("walls").and_then(|walls| walls.get("place")?.text().ok());
        let located = |fault| definition.diagnose(fault);
        Ok(Look {
            name: definition.about.name.clone(),
            game: definition.game.clone(),
            style: Style::read(rules, spec.board.shape).map_err(located)?,
            has_duck: place.is_some_and(|place| same_word(place, "duck")),
            glyphs: glyph::choose(rules, spec).map_err(located)?,
        })
    }

    /// Where every cell is, and the empty board as SVG.
    pub fn layout(&self, view: View) -> Layout {
        Layout::new(&self.game, self.style, view)
    }

    /// A man or a wall as an SVG fragment that fills the box from (0, 0) to (100, 100).
    ///
    /// `flipped` matters only to tiles, which point at the enemy.
    pub fn glyph(&self, piece: Piece, flipped: bool) -> String {
        if !piece.is_man() {
            return if piece == Piece::WALL { glyph::wall(self.has_duck) } else { String::new() };
        }
        let is_promoted_form = self.game.spec().piece(piece.kind()).is_promoted_form();
        let is_royal_form = self.game.spec().piece(piece.kind()).form_of.is_some();
        self.glyph_of(piece).paint(piece, is_promoted_form, flipped)
            + if is_royal_form { glyph::badge::CROWN } else { "" }
            + &glyph::badge::badges(|flag| piece.has(flag))
    }

    /// What [`Look::glyph`] lays over a man for one of [`Piece::ATTRIBUTES`].
    pub fn badge(flag: u32) -> String {
        glyph::badge::badges(|other| other == flag)
    }

    /// A man's glyph as a definition would name it, such as `archbishop` or `tile:歩`.
    pub fn glyph_name(&self, man: Piece) -> String {
        self.glyph_of(man).to_string()
    }

    fn glyph_of(&self, man: Piece) -> &Glyph {
        &self.glyphs[man.kind().index()][man.side().unwrap_or(Side::White)]
    }
}
