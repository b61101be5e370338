//! The men of an ending, and the endings that it can turn into.

use std::cmp::Reverse;

use heterodox_rules::definition::excerpt;
use heterodox_rules::{Cell, Piece, PieceType, Side, Spec};

use crate::{Error, Result};

pub const MOST_MEN: usize = 8;
/// In bytes.
const LONGEST_NAME: usize = 200;

/// The cell of each man of a [`Material`], in its order.
pub type Cells = [Cell; MOST_MEN];

/// Sorts White's men first, and a side's royal pieces before its others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Man(u16);

impl Man {
    const NONE: Man = Man(u16::MAX);
    const BLACK: u16 = 1 << 9;

    #[inline]
    pub fn new(spec: &Spec, side: Side, kind: PieceType) -> Man {
        Man((side as u16) << 9 | u16::from(!spec.piece(kind).royal) << 8 | u16::from(kind.0))
    }

    #[inline]
    pub fn side(self) -> Side {
        if self.0 & Self::BLACK == 0 { Side::White } else { Side::Black }
    }

    #[inline]
    pub fn kind(self) -> PieceType {
        PieceType(self.0 as u8)
    }

    pub fn piece(self) -> Piece {
        Piece::new(self.side(), self.kind())
    }

    #[inline]
    pub fn opposite(self) -> Man {
        Man(self.0 ^ Self::BLACK)
    }

    pub fn promotions(self, spec: &Spec) -> impl Iterator<Item = Man> {
        let promotion = spec.piece(self.kind()).promotion.iter();
        let kinds = promotion.flat_map(move |promotion| promotion.to_by_side[self.side()].types());
        kinds.map(move |kind| Man::new(spec, self.side(), kind))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    men: [Man; MOST_MEN],
    count: usize,
}

impl Material {
    /// Sorts at most [`MOST_MEN`] men with their cells.
    #[inline]
    pub(crate) fn arrange(placed: impl Iterator<Item = (Man, Cell)>) -> (Material, Cells) {
        let (mut men, mut cells, mut count) = ([Man::NONE; MOST_MEN], Cells::default(), 0);
        for (man, cell) in placed {
            let mut slot = count;
            while slot > 0 && men[slot - 1] > man {
                (men[slot], cells[slot]) = (men[slot - 1], cells[slot - 1]);
                slot -= 1;
            }
            (men[slot], cells[slot]) = (man, cell);
            count += 1;
        }
        (Material { men, count }, cells)
    }

    fn of(men: impl Iterator<Item = Man>) -> Material {
        Material::arrange(men.map(|man| (man, Cell(0)))).0
    }

    /// Reads `KQvKR`, in any letter case.
    pub fn read(spec: &Spec, text: &str) -> Result<Material> {
        let refusal = |reason: String| Error::Material(excerpt(text), reason);
        if text.len() > LONGEST_NAME {
            return Err(refusal(format!("the limit is {MOST_MEN} men, in {LONGEST_NAME} bytes")));
        }
        let joined: String = text.split_whitespace().collect();
        let mut reason = "write White's men, `v` and Black's men, as in KRvK".to_owned();
        // A piece may be called V, so a small `v` is tried first.
        for (at, joint) in joined.match_indices('v').chain(joined.match_indices('V')) {
            let white = read_side(spec, Side::White, &joined[..at]);
            let black = read_side(spec, Side::Black, &joined[at + joint.len()..]);
            match white.and_then(|white| Ok([white, black?].concat())) {
                Ok(men) if men.len() <= MOST_MEN => return Ok(Material::of(men.into_iter())),
                Ok(men) => {
                    let entries = 2.0 * (spec.board.size() as f64).powf(men.len() as f64);
                    let count = men.len();
                    return Err(refusal(format!(
                        "a table of {count} men is too large, with up to {entries:.0e} entries. \
                         The limit is {MOST_MEN} men"
                    )));
                }
                Err(why) => reason = why,
            }
        }
        Err(refusal(reason))
    }

    pub fn name(&self, spec: &Spec) -> String {
        let symbol = |man: Man| spec.piece(man.kind()).symbols[man.side()].as_str();
        Side::BOTH.map(|side| self.of_side(side).map(symbol).collect::<String>()).join("v")
    }

    #[inline]
    pub(crate) fn men(&self) -> &[Man] {
        &self.men[..self.count]
    }

    #[inline]
    pub(crate) fn of_side(&self, side: Side) -> impl Iterator<Item = Man> {
        self.men().iter().copied().filter(move |man| man.side() == side)
    }

    /// Whether Black has more men, or as many that come earlier in the definition.
    #[inline]
    pub(crate) fn favours_black(&self) -> bool {
        let (white, black) = self.men().split_at(self.of_side(Side::White).count());
        let by_count = Reverse(black.len()).cmp(&Reverse(white.len()));
        let by_type = || black.iter().map(|man| man.opposite()).cmp(white.iter().copied());
        by_count.then_with(by_type).is_lt()
    }

    pub(crate) fn opposite(&self) -> Material {
        Material::of(self.men().iter().map(|man| man.opposite()))
    }

    /// What a capture, a promotion or both at once can leave.
    pub(crate) fn successors(&self, spec: &Spec) -> Vec<Material> {
        let mut promoted = vec![*self];
        for (slot, man) in self.men().iter().enumerate() {
            let changed = |new| Material::of(self.without(slot).chain([new]));
            promoted.extend(man.promotions(spec).map(changed));
        }
        let captured = promoted
            .iter()
            .flat_map(|material| (0..self.count).map(|slot| Material::of(material.without(slot))));
        captured.chain(promoted[1..].iter().copied()).collect()
    }

    fn without(&self, slot: usize) -> impl Iterator<Item = Man> {
        self.men[..slot].iter().chain(&self.men()[slot + 1..]).copied()
    }
}

fn read_side(spec: &Spec, side: Side, mut text: &str) -> Result<Vec<Man>, String> {
    let mut men = Vec::new();
    while let Some(first) = text.chars().next() {
        let known = |length| {
            let symbol = text.get(..length)?;
            let kind = spec.type_with_symbol(symbol, side).or(spec.type_with_symbol(symbol, !side));
            Some((length, kind?))
        };
        let Some((length, kind)) = (1..=text.len().min(8)).rev().find_map(known) else {
            let symbols: Vec<_> = spec.pieces.iter().map(|it| it.symbols[side].as_str()).collect();
            return Err(format!("it has no piece `{first}`, only {}", symbols.join(" ")));
        };
        men.push(Man::new(spec, side, kind));
        text = &text[length..];
    }
    if men.is_empty() { Err(format!("{side} has no men")) } else { Ok(men) }
}
