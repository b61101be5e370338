//! How two games differ in play, whatever their definitions look like and whatever their letters.

use std::collections::BTreeSet;
use std::fmt::Debug;

use heterodox_rules::definition::Value;
use heterodox_rules::{Bits, Cell, Game, PieceType, Side, Spec, TypeSet, Wide, mechanisms};

use super::types::geometry;
use crate::definition::{Definition, range};

/// The keys of a piece, and of its promotion, whose effects are compared. Any other must be shared.
const COMPARED: [&str; 15] = [
    "name",
    "glyph",
    "black_symbol",
    "other_symbol",
    "moves",
    "royal",
    "pawn",
    "long_step",
    "promotion",
    "value",
    "value_change",
    "to",
    "zone",
    "only",
    "optional",
];

/// Each aspect of a game in words, with a text that is equal where it plays alike.
#[derive(Default)]
pub struct Aspects(BTreeSet<(String, String)>);

impl Aspects {
    pub fn of(definition: &Definition) -> Aspects {
        let (game, rules) = (&definition.game, definition.rules());
        let (spec, start, mut aspects) = (game.spec(), game.start(), Aspects::default());
        let board = &spec.board;
        let letters: String = (0..board.files).map(|file| board.letter(file)).collect();
        aspects.add("the board", (board.shape, letters, board.ranks, cells(board.holes)));
        let men: Vec<_> = (start.men.iter())
            .map(|piece| piece.is_man().then(|| (piece.side(), &spec.piece(piece.kind()).name)))
            .collect();
        aspects.add("the start position", (men, &start.hands, &start.marks));
        aspects.add("Black to move first", start.side);
        aspects.add("castling", castlings(game));
        aspects.add("`check` and `royals`", (spec.check, spec.spare_royals));
        aspects.add("`endings`", &spec.endings);
        let steps_far = spec.pieces.iter().any(|piece| piece.long_step.is_some());
        aspects.add("en passant", spec.en_passant && steps_far);
        for key in mechanisms::keys().filter(|key| rules.get(key).is_some_and(|on| !on.is_off())) {
            aspects.add(&format!("`{key}`"), ());
        }
        for paragraph in game.special_rules() {
            let words = paragraph.split(|c: char| !c.is_alphanumeric()).map(String::from);
            aspects.add("the special rules", words.collect::<BTreeSet<_>>());
        }
        for kind in spec.types() {
            let table = rules.get("pieces").and_then(|all| all.get(&spec.piece(kind).symbols[0]));
            aspects.add_piece(game, kind, table);
        }
        aspects
    }

    /// The names of the aspects that are not shared.
    pub fn differences(&self, other: &Aspects) -> Vec<String> {
        let mut names: Vec<String> =
            self.0.symmetric_difference(&other.0).map(|(name, _)| name.clone()).collect();
        names.dedup();
        if names.iter().any(|name| name.starts_with('`')) {
            names.retain(|name| name != "the special rules");
        }
        names
    }

    fn add(&mut self, name: &str, facts: impl Debug) {
        self.0.insert((name.to_owned(), format!("{facts:?}")));
    }

    fn add_piece(&mut self, game: &Game, kind: PieceType, table: Option<&Value>) {
        let (spec, piece) = (game.spec(), game.spec().piece(kind));
        let of = |what: &str| format!("the {what} of the {}", piece.name);
        let starts =
            |side| game.start().cells_where(|man| man.side() == Some(side) && man.kind() == kind);
        // Zones matter only where the piece can get to.
        let within = |zone: [Wide; 2]| {
            Side::BOTH.map(|side| cells(zone[side] & range(game, side, kind, starts(side))))
        };
        let zones =
            piece.gaits.iter().map(|gait| gait.from.as_ref()).chain([piece.confined.as_ref()]);
        let zones: Vec<_> = zones.map(|zone| zone.map(|zone| zone.cells.map(cells))).collect();
        let unmoved = piece
            .has_first_moves()
            .then(|| Side::BOTH.map(|side| cells(starts(side) & game.start().unmoved)));
        self.add(&of("moves"), (geometry(piece.terms()), zones, piece.royal, piece.pawn, unmoved));
        let step = piece.long_step.as_ref().map(|rule| (within(rule.from.cells), rule.cells));
        self.add(&of("long step"), step.filter(|(cells, _)| !cells.concat().is_empty()));
        self.add(
            &of("value"),
            (piece.value, piece.value_change.filter(|change| change.per_capture != 0)),
        );
        let promotion = piece.promotion.as_ref().map(|rule| {
            let stock = |to| {
                (&spec.piece(to).name, Side::BOTH.map(|side| spec.start_cells(to, side).count()))
            };
            let stock = rule.only_lost.then(|| rule.to.types().map(stock).collect::<BTreeSet<_>>());
            let can_wait = rule.optional && rule.zone.cells[0].count() as usize > spec.board.files;
            let only = table.and_then(|table| table.get("promotion")?.get("only")?.text().ok());
            (names(spec, rule.to), only == Some("own"), rule.zone.cells.map(cells), can_wait, stock)
        });
        self.add(&of("promotion"), promotion);
        let tables = table.into_iter().chain(table.and_then(|table| table.get("promotion")));
        for entry in tables.flat_map(|table| table.entries().unwrap_or_default()) {
            if !entry.value.is_off() && !COMPARED.contains(&&*entry.key.to_lowercase()) {
                self.add(&of(&format!("`{}`", entry.key)), ());
            }
        }
    }
}

/// Every castling that the start position has the right to.
fn castlings(game: &Game) -> impl Debug {
    let (spec, start, mut found) = (game.spec(), game.start(), Vec::new());
    let Some(castling) = &spec.castling else { return found };
    let is_king = |&cell: &Cell| {
        let mut homes = castling.kings.iter().flatten();
        homes.any(|&home| spec.start.piece_on(home) == start.piece_on(cell))
    };
    for king in start.unmoved.cells().filter(is_king) {
        let side = start.piece_on(king).side().unwrap_or(Side::White);
        for partner in start.unmoved.cells() {
            let ways = castling.ways(spec, side, king, partner);
            if !ways.is_empty() {
                found.push((king, partner, ways, castling.out_of_check));
            }
        }
    }
    found
}

fn names(spec: &Spec, types: TypeSet) -> BTreeSet<&str> {
    types.types().map(|kind| &*spec.piece(kind).name).collect()
}

fn cells(cells: Wide) -> Vec<Cell> {
    cells.cells().collect()
}
