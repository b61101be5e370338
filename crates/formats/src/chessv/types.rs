//! ChessV's piece types by internal name, and which of them a game's piece is.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use heterodox_rules::betza::{self, Term};
use heterodox_rules::board::Shape;
use heterodox_rules::spec::PieceSpec;
use heterodox_rules::{Bits, Side, Spec};

use super::plain;

#[derive(PartialEq, Eq)]
pub struct Type {
    pub name: &'static str,
    /// Its letter when it is added to a game.
    pub letter: &'static str,
    pub nature: Nature,
}

#[derive(PartialEq, Eq)]
pub enum Nature {
    King,
    Officer(&'static str),
    /// Its moves, and the zone and length of its long step.
    Pawn(&'static str, Option<(&'static str, i64)>),
    /// More than its moves: it is whatever this built-in game has under this name.
    Borrowed(&'static str, &'static str),
}

const fn officer(name: &'static str, letter: &'static str, moves: &'static str) -> Type {
    Type { name, letter, nature: Nature::Officer(moves) }
}

const fn pawn(name: &'static str, long_step: Option<(&'static str, i64)>) -> Type {
    Type { name, letter: "P", nature: Nature::Pawn("mfWcfF", long_step) }
}

const fn borrowed(
    name: &'static str,
    letter: &'static str,
    game: &'static str,
    called: &'static str,
) -> Type {
    Type { name, letter, nature: Nature::Borrowed(game, called) }
}

const TWO_RANKS: &str = "ranks 1-2";
const THREE_RANKS: &str = "ranks 1-3";
const TWO_RANKS_AND_CENTRE: &str = "ranks 1-2, e3, f3";

pub static TYPES: &[Type] = &[
    Type { name: "King", letter: "K", nature: Nature::King },
    officer("General", "G", "K"),
    officer("Queen", "Q", "Q"),
    officer("Rook", "R", "R"),
    officer("Bishop", "B", "B"),
    officer("Knight", "N", "N"),
    officer("Chancellor", "C", "RN"),
    officer("Archbishop", "A", "BN"),
    officer("Amazon", "Z", "QN"),
    officer("Ferz", "F", "F"),
    officer("Wazir", "W", "W"),
    officer("Elephant", "E", "A"),
    officer("Dabbabah", "D", "D"),
    officer("Elephant-Ferz", "E", "FA"),
    officer("Silver General", "S", "FfW"),
    officer("Camel", "C", "C"),
    officer("Camel-Ferz", "W", "CF"),
    officer("Champion", "C", "WDA"),
    officer("Squirrel", "S", "NDA"),
    officer("Knight-Wazir", "N", "NW"),
    officer("Knight-General", "C", "NK"),
    officer("Minister", "M", "NWD"),
    officer("High Priestess", "H", "NFA"),
    officer("Knightrider", "H", "NN"),
    officer("Unicorn", "U", "BNN"),
    officer("Wildebeest", "W", "NC"),
    officer("Cannon", "C", "mRcpR"),
    officer("Vao", "V", "mBcpB"),
    officer("Phoenix", "X", "WA"),
    officer("Cleric", "C", "BD"),
    officer("War Elephant", "E", "FAD"),
    officer("Short Rook", "S", "R4"),
    officer("Woody Rook", "D", "WD"),
    officer("Lion", "L", "FDH"),
    officer("Half-Duck", "L", "FDH"),
    officer("Charging Rook", "R", "fsRbWbF"),
    officer("Charging Knight", "N", "fhNsbWbF"),
    officer("Narrow Knight", "L", "FvN"),
    officer("Colonel", "C", "fsRfhNK"),
    officer("Forequeen", "F", "fsRfBbhNbWbF"),
    officer("Bishight", "I", "fBbhN"),
    officer("Knishop", "S", "fhNbB"),
    officer("Fourfer", "F", "FR4"),
    officer("B4nD", "B", "B4nD"),
    officer("N2R4", "M", "N2R4"),
    officer("Scout", "S", "WH"),
    officer("Dragon King", "D", "RF"),
    officer("Dragon Horse", "H", "BW"),
    officer("Tower", "T", "RC"),
    officer("Sage", "S", "BC"),
    borrowed("Angel", "A", "angels-and-devils", "Angel"),
    borrowed("Devil", "D", "angels-and-devils", "Devil"),
    pawn("Pawn", Some((TWO_RANKS, 2))),
    pawn("Lame Pawn", None),
    pawn("3-Step Pawn", Some((TWO_RANKS, 3))),
    pawn("Grand Chess Pawn", Some((THREE_RANKS, 2))),
    pawn("Unicorn Chess Pawn", Some((TWO_RANKS_AND_CENTRE, 2))),
    Type {
        name: "Berolina Pawn",
        letter: "P",
        nature: Nature::Pawn("mfFcfW", Some((TWO_RANKS, 2))),
    },
    borrowed("Polymorph As Knight", "N", "polymorph", "Knight"),
    borrowed("Polymorph As Bishop", "B", "polymorph", "Bishop"),
    borrowed("Polymorph As Bishight", "I", "polymorph", "Bishight"),
    borrowed("Polymorph As Knighop", "S", "polymorph", "Knishop"),
    borrowed("Immobilizer", "I", "ultima", "Immobilizer"),
    borrowed("Withdrawer", "W", "ultima", "Withdrawer"),
    borrowed("Long Leaper", "L", "ultima", "Long Leaper"),
    borrowed("Coordinator", "C", "ultima", "Coordinator"),
    borrowed("Chameleon", "X", "ultima", "Chameleon"),
    borrowed("Ultima Pawn", "P", "ultima", "Pawn"),
    borrowed("Advancer", "A", "ultima-pieces", "Advancer"),
    borrowed("Swapper", "S", "ultima-pieces", "Swapper"),
    borrowed("PushmePullyu", "U", "ultima-pieces", "PushmePullyu"),
    borrowed("Mimotaur", "M", "ultima-pieces", "Mimotaur"),
    borrowed("Forest Ox", "F", "odins-rune", "Forest Ox"),
    borrowed("Valkyrie", "V", "odins-rune", "Valkyrie"),
    borrowed("Odin's Pawn", "P", "odins-rune", "Pawn"),
    borrowed("Odin's King", "K", "odins-rune", "King"),
];

static GEOMETRIES: LazyLock<Vec<BTreeSet<String>>> = LazyLock::new(|| {
    let of = |known: &Type| match known.nature {
        Nature::Officer(moves) | Nature::Pawn(moves, _) => {
            geometry(betza::parse(moves, Shape::Rectangle).expect("the table is sound").iter())
        }
        _ => BTreeSet::new(),
    };
    TYPES.iter().map(of).collect()
});

/// The manual's slips and second names.
const OTHER_NAMES: [(&str, &str); 5] = [
    ("Berolona Pawn", "Berolina Pawn"),
    ("Elepahnt", "Elephant"),
    ("Polymorph As Knishop", "Polymorph As Knighop"),
    ("Adjunct", "Archbishop"),
    ("Ultima King", "King"),
];

impl Type {
    pub fn named(name: &str) -> Option<&'static Type> {
        let other = OTHER_NAMES.iter().find(|(other, _)| plain(other) == plain(name));
        let name = plain(other.map_or(name, |&(_, name)| name));
        TYPES.iter().find(|known| plain(known.name) == name)
    }

    /// The types that a piece of the game `id` is. Only twins such as Lion and Half-Duck are several.
    pub fn of(piece: &PieceSpec, spec: &Spec, id: &str) -> Vec<&'static Type> {
        let name = plain(&piece.name);
        let is_borrowed = |known: &&Type| match known.nature {
            Nature::Borrowed(game, called) => {
                name == plain(known.name) || (game == id && name.ends_with(&plain(called)))
            }
            _ => false,
        };
        if let Some(known) = TYPES.iter().find(is_borrowed) {
            return vec![known];
        }
        let (own, is_king) = (geometry(piece.terms()), piece.royal || name == "king");
        let is_it = |(known, moves): &(&Type, &BTreeSet<String>)| match known.nature {
            Nature::King => is_king,
            Nature::Officer(_) => !is_king && !piece.pawn && **moves == own,
            Nature::Pawn(_, step) => piece.pawn && step == long_step(piece, spec) && **moves == own,
            Nature::Borrowed(..) => false,
        };
        TYPES.iter().zip(&*GEOMETRIES).filter(is_it).map(|(known, _)| known).collect()
    }
}

/// The nearest of ChessV's long steps.
fn long_step(piece: &PieceSpec, spec: &Spec) -> Option<(&'static str, i64)> {
    let rule = piece.long_step.as_ref()?;
    let third = rule.from.cells[Side::White].cells().filter(|&cell| spec.board.rank(cell) == 2);
    let zone = match third.count() {
        0 => TWO_RANKS,
        2 => TWO_RANKS_AND_CENTRE,
        _ => THREE_RANKS,
    };
    Some((zone, rule.cells as i64))
}

/// Equal for two spellings of the same moves, such as `QN` and `RBN`.
pub fn geometry<'t>(terms: impl Iterator<Item = &'t Term>) -> BTreeSet<String> {
    let mut ways = BTreeSet::new();
    for Term { legs, first_only, heading, .. } in terms {
        let (leg, later) = (&legs[0], &legs[1..]);
        let manner =
            (leg.range, leg.hop, leg.curve, leg.lame, leg.wraps, first_only, heading, later);
        let ends = [leg.ends.empty, leg.ends.enemy, leg.ends.royal, leg.ends.hurdle];
        for step in leg.first_steps(Shape::Rectangle) {
            let ends = (0..ends.len()).filter(|&end| ends[end]);
            ways.extend(ends.map(|end| format!("{} {} {end} {manner:?}", step.x, step.y)));
        }
    }
    ways
}
