//! Values a position by the rules, by its table, or by its moves.

use heterodox_rules::{
    Bits, Move, MoveKind, MoveList, Outcome, Piece, Position, Rules, Side, Wanted,
};

use crate::layout::Layout;
use crate::material::{Cells, MOST_MEN, Man};
use crate::{Error, Material, Result, Tablebases, Value};

/// A table that is being built or checked.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    pub layout: &'a Layout,
    pub code: &'a (dyn Fn(usize) -> u16 + Sync),
    /// Distances end at the first capture or promotion.
    pub to_conversion: bool,
}

pub struct Judge<'a, B> {
    pub rules: &'a Rules<B>,
    pub bases: &'a Tablebases,
    pub draft: Option<Draft<'a>>,
}

/// The moves of a position, as far as they are known without its own table.
pub struct Exits {
    /// The best move that leaves the table, or the end of the game.
    pub best: Option<Value>,
    /// The plain moves that stay in it.
    pub steps: usize,
    pub has_long_step: bool,
    /// A long step could be answered en passant.
    pub has_passing: bool,
}

impl<B: Bits> Judge<'_, B> {
    #[inline(never)]
    pub fn generate(&self, pos: &mut Position<B>, list: &mut MoveList) {
        self.rules.generate(pos, Wanted::All, list);
    }

    /// The value of a legal move to the side that makes it.
    #[inline(never)]
    pub fn value_of_move(&self, pos: &mut Position<B>, mv: Move) -> Result<Value> {
        self.rules.make(pos, mv);
        let value = self.value(pos);
        pos.undo();
        Ok(value?.earlier())
    }

    pub fn value(&self, pos: &mut Position<B>) -> Result<Value> {
        let value = self.value_to_the_end(pos)?;
        let has_converted = |draft: Draft| {
            draft.to_conversion
                && (pos.captures().next().is_some() || pos.last_move().becomes().is_some())
        };
        Ok(if self.draft.is_some_and(has_converted) { value.at_once() } else { value })
    }

    fn value_to_the_end(&self, pos: &mut Position<B>) -> Result<Value> {
        if let Some(outcome) = self.rules.ending(pos) {
            return Ok(value_of_outcome(outcome, pos.side()));
        }
        // No table has a chance en passant, or a side without men to move.
        if pos.marks().is_empty() && pos.of_side(pos.side()).any() {
            return self.look_up(pos);
        }
        let (mut list, mut best) = (MoveList::default(), None);
        self.generate(pos, &mut list);
        for &mv in list.iter() {
            best = best.max(Some(self.value_of_move(pos, mv)?));
        }
        Ok(best.unwrap_or_else(|| self.without_moves(pos)))
    }

    fn without_moves(&self, pos: &Position<B>) -> Value {
        value_of_outcome(self.rules.outcome_without_moves(pos), pos.side())
    }

    fn look_up(&self, pos: &Position<B>) -> Result<Value> {
        let spec = &*self.rules.spec;
        if pos.men().count() as usize > MOST_MEN {
            return Err(Error::NotCovered("so many men"));
        } else if pos.unmoved().any() {
            return Err(Error::NotCovered("a right to castle or to make a first move"));
        } else if pos.walls().count() != spec.board.holes.count() {
            return Err(Error::NotCovered("walls"));
        }
        let mut are_plain = true;
        let (material, cells) = Material::arrange(pos.men().cells().map(|cell| {
            let piece = pos.piece_on(cell);
            let side = piece.side().unwrap_or(Side::White);
            are_plain &= piece.with(Piece::PROMOTED, false) == Piece::new(side, piece.kind());
            (Man::new(spec, side, piece.kind()), cell)
        }));
        if !are_plain {
            return Err(Error::NotCovered("neutral men, or men with attributes"));
        }
        match self.draft {
            Some(draft) if draft.layout.material == material => {
                Ok(Value::from_code((draft.code)(draft.layout.index(&cells, pos.side()))))
            }
            _ => self.bases.look_up(material, cells, pos.side()),
        }
    }

    #[inline(always)]
    fn is_step(&self, pos: &Position<B>, mv: Move) -> bool {
        mv.is_plain() && self.rules.victims(pos, mv).is_empty()
    }

    pub fn exits(&self, pos: &mut Position<B>, list: &mut MoveList) -> Result<Exits> {
        let mut exits = Exits { best: None, steps: 0, has_long_step: false, has_passing: false };
        self.generate(pos, list);
        if list.is_empty() {
            exits.best = Some(self.without_moves(pos));
        } else if self.rules.outcome_at_move_limit(pos).winner().is_some() {
            return Err(Error::Unsupported("`points` that decide every drawn game".to_owned()));
        }
        for &mv in list.iter() {
            if self.is_step(pos, mv) {
                exits.steps += 1;
            } else if mv.kind() == MoveKind::LongStep
                && mv.becomes().is_none()
                && self.rules.victims(pos, mv).is_empty()
            {
                self.rules.make(pos, mv);
                exits.has_long_step = true;
                exits.has_passing |= !pos.marks().is_empty();
                pos.undo();
            } else {
                exits.best = exits.best.max(Some(self.value_of_move(pos, mv)?));
            }
        }
        Ok(exits)
    }

    /// The value of a position of the draft, by its best move. Its men stand on `cells`.
    pub fn look_ahead(
        &self,
        pos: &mut Position<B>,
        cells: &Cells,
        list: &mut MoveList,
    ) -> Result<Value> {
        let Draft { layout, code, .. } = self.draft.expect("only a draft is looked ahead in");
        let mut best = None;
        self.generate(pos, list);
        for &mv in list.iter() {
            let value = match cells.iter().position(|&cell| cell == mv.from()) {
                Some(slot) if self.is_step(pos, mv) => {
                    let mut after = *cells;
                    after[slot] = mv.to();
                    Value::from_code(code(layout.index(&after, !pos.side()))).earlier()
                }
                _ => self.value_of_move(pos, mv)?,
            };
            best = best.max(Some(value));
        }
        Ok(best.unwrap_or_else(|| self.without_moves(pos)))
    }
}

/// Only the whole point is a win.
fn value_of_outcome(outcome: Outcome, side: Side) -> Value {
    match (outcome.score(side) * 100.0).round() as u32 {
        0 => Value::Loss(0),
        100 => Value::Win(0),
        _ => Value::Draw,
    }
}
