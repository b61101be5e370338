//! What the page needs to know of a game's rules: how it looks, and how it reads.

use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{About, Definition, GameOption, OptionValues};
use heterodox_formats::words::{MoveDiagram, PieceWords, Rulebook, Section, Target, Way};
use heterodox_pictures::{Look, View};
use heterodox_rules::{Game, Piece};
use serde_json::{Map, Value, json};

use super::men::{Array, every_piece, piece_key};

pub fn about(about: &About) -> Value {
    json!({
        "id": about.id,
        "name": about.name,
        "aliases": about.aliases,
        "inventor": about.inventor,
        "year": about.year,
        "summary": about.summary,
        "tags": about.tags,
        "provisional": about.provisional,
        "ingredient": about.ingredient,
        "extends": about.extends,
    })
}

pub fn variant(definition: &Definition) -> Result<Value, Diagnostic> {
    let (look, book, game) = (Look::of(definition)?, Rulebook::of(definition), &definition.game);
    let arrangements = if game.upsets().layers { &[false, true][..] } else { &[false] };
    let layouts = |&stacked| [false, true].map(|flipped| look.layout(View { flipped, stacked }));
    let glyphs = every_piece(game.spec()).map(|piece| (piece_key(piece), glyphs(&look, piece)));
    let attributes =
        Piece::ATTRIBUTES.into_iter().filter(|(flag, ..)| game.attributes() & flag != 0);
    let attributes = attributes
        .map(|(flag, letter, name)| json!({ "letter": letter, "name": name, "badge": Look::badge(flag) }));
    Ok(json!({
        "about": about(&definition.about),
        "credit": book.credit,
        "sections": book.sections.iter().map(Section::to_json).collect::<Vec<_>>(),
        "pieces": book.pieces.iter().map(|words| piece(game, words)).collect::<Vec<_>>(),
        "options": definition.options.iter().map(option).collect::<Vec<_>>(),
        "layouts": arrangements.iter().map(layouts).collect::<Vec<_>>(),
        "glyphs": glyphs.collect::<Map<_, _>>(),
        "attributes": attributes.collect::<Vec<_>>(),
        "hands": game.spec().hands,
        "prisons": game.spec().has_prisons(),
        "partners": game.spec().has_partners(),
        "series": game.upsets().turns,
        "start": Array::of(game.spec(), game.start()),
    }))
}

/// The drawing, then the one for a flipped board if that differs.
fn glyphs(look: &Look, piece: Piece) -> Value {
    let mut drawings = vec![look.glyph(piece, false), look.glyph(piece, true)];
    drawings.dedup();
    drawings.into()
}

fn piece(game: &Game, words: &PieceWords) -> Value {
    let diagram = MoveDiagram::of(game, words.kind);
    let target = |target: &Target| {
        json!({
            "cell": target.cell.index(),
            "moves": target.moves.map(Way::name),
            "captures": target.captures.map(Way::name),
        })
    };
    json!({
        "name": words.name,
        "symbol": words.symbol,
        "betza": words.betza,
        "sentences": words.sentences,
        "origin": diagram.origin.index(),
        "targets": diagram.targets.iter().map(target).collect::<Vec<_>>(),
    })
}

fn option(option: &GameOption) -> Value {
    let (range, words) = match &option.values {
        OptionValues::Numbers { min, max } => (Some([min, max]), None),
        OptionValues::Words(words) => (None, Some(words)),
    };
    json!({
        "name": option.name,
        "description": option.description,
        "default": option.default,
        "random": option.random,
        "range": range,
        "words": words,
    })
}
