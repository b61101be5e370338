//! Where a move may end, given where it began. This binds checks too.

use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::board::Zone;
use crate::definition::{Fault, Section, Value};
use crate::{Bits, Board, Cell, Move, MoveKind, Position, Purpose, Rules, Side, Spec, TypeSet};

struct Destinations {
    /// Whether a move must keep the colour of its cell, or must change it.
    keeps_colour: Option<bool>,
    /// The side of the blocks that a move must leave.
    grid: Option<usize>,
    zones: [Option<Zone>; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Anchored),
        ..Registration::new("destinations", |value, rules| read(value, &rules.spec))
    }
}

fn read<B: Bits>(value: &Value, spec: &Spec) -> Read<B> {
    Ok(Box::new(Destinations::read(value, spec)?))
}

impl Destinations {
    fn read(value: &Value, spec: &Spec) -> Result<Self, Fault> {
        let keys = ["colour", "grid", "white", "black"];
        let section = Section::new(value, &keys)?;
        if keys.iter().all(|key| section.enabled(key).is_none()) {
            return Err(value.fault(format!("give one of the keys {}", keys.join(", "))));
        }
        let zone = |key| section.optional(key, |value| spec.read_zone(value, TypeSet::default()));
        Ok(Destinations {
            keeps_colour: section
                .optional("colour", |value| value.keyword(&[("same", true), ("other", false)]))?,
            grid: section.optional("grid", |value| Ok(value.integer(2, 16)? as usize))?,
            zones: [zone("white")?, zone("black")?],
        })
    }

    fn ban(&self, board: &Board, side: Side, from: Option<Cell>, to: Cell) -> Option<&'static str> {
        if self.zones[side].as_ref().is_some_and(|zone| !zone.cells[side].has(to)) {
            return Some("a move may not end there");
        }
        let from = from?;
        let block = |cell, size| (board.file(cell) / size, board.rank(cell) / size);
        if self.grid.is_some_and(|size| block(from, size) == block(to, size)) {
            return Some("a move must cross a line of the grid");
        }
        match (self.keeps_colour?, board.colour(from) == board.colour(to)) {
            (true, false) => Some("a move must end on the colour that it started from"),
            (false, true) => Some("a move must end on another colour"),
            _ => None,
        }
    }
}

impl<B: Bits> Mechanism<B> for Destinations {
    fn describe(&self, spec: &Spec) -> String {
        let (noun, mut sentences) = (spec.board.shape.cell_noun(), Vec::new());
        if let Some(keeps) = self.keeps_colour {
            let colour = if keeps { "the same" } else { "another" };
            sentences.push(format!("Every move must end on a {noun} of {colour} colour."));
        }
        if let Some(size) = self.grid {
            sentences.push(format!(
                "A grid cuts the board into blocks of {size} files by {size} ranks, \
                 and every move must end in another block."
            ));
        }
        for side in Side::BOTH {
            if let Some(zone) = &self.zones[side] {
                sentences
                    .push(format!("Every move of {side} must end on {}.", zone.words(&spec.board)));
            }
        }
        if spec.check {
            sentences.push("An attack that is no such move gives no check.".to_owned());
        }
        sentences.join(" ")
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS
    }

    fn upsets(&self) -> Upsets {
        Upsets { bans: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::threats(rules, pos)
    }

    fn forbids(
        &self,
        rules: &Rules<B>,
        _: &Position<B>,
        side: Side,
        mv: Move,
        _: Purpose,
    ) -> Option<&'static str> {
        let ban = |from, to| self.ban(&rules.spec.board, side, from, to);
        match mv.kind() {
            MoveKind::Drop => ban(None, mv.to()),
            MoveKind::Castle => {
                ban(Some(mv.from()), mv.to()).or_else(|| ban(Some(mv.via()), mv.partner_target()))
            }
            _ if mv.travels() => ban(Some(mv.from()), mv.to()),
            _ => None,
        }
    }
}
