//! In a thin ending the weaker side counts the moves, and the game is drawn when its count runs out.

use super::{Fit, Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Fault, Section, Value};
use crate::{Bits, Count, Move, Outcome, PieceType, Position, Rules, Side, Spec};

pub(crate) const KEY: &str = "counting";

struct Counting {
    /// The moves allowed against a side that has more than one piece, or where nothing in `lone` fits.
    limit: Option<u32>,
    /// A side counts when it has this many pieces or fewer. Otherwise when no pawn is left.
    men: Option<u32>,
    /// The moves allowed against a lone piece to a side that has these, the fewest first.
    lone: Vec<(u32, Vec<PieceType>)>,
    /// A lone piece counts from nothing, and not from the number of pieces on the board.
    from_zero: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["turns"],
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Plain),
        ..Registration::new(KEY, read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(Counting::read(value, &rules.spec)?))
}

impl Counting {
    fn read(value: &Value, spec: &Spec) -> Result<Counting, Fault> {
        let section = Section::new(value, &["limit", "men", "lone", "from_zero"])?;
        let mut lone = Vec::new();
        for entry in section.optional("lone", Value::entries)?.unwrap_or_default() {
            if !entry.value.is_off() {
                let limit = entry.value.integer(1, 1000)? as u32;
                lone.push((limit, spec.types_in(&entry.key, entry.origin)?));
            }
        }
        lone.sort_by_key(|&(limit, _)| limit);
        let (limit, men) = (section.count("limit", 1)?, section.count("men", 2)?);
        if limit.is_none() && (lone.is_empty() || men.is_some()) {
            return Err(
                value.fault("`counting` needs a `limit`, unless it has `lone` and no `men`")
            );
        }
        Ok(Counting { limit, men, lone, from_zero: section.flag("from_zero", false)? })
    }

    /// The count that `side` may begin, if it is to move.
    fn begun_by<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> Option<Count> {
        let (own, enemies) = (pos.of_side(side), pos.of_side(!side));
        let has_pawns = pos.of_types(rules.pawn_types).any();
        let count =
            |limit: u32, from: u32| Count { limit: 2 * limit as u16, turns: 2 * from as u16 };
        if !enemies.has_several() {
            return None;
        } else if own.has_several() {
            let is_due = self.men.map_or(!has_pawns, |men| own.count() <= men);
            return self.limit.filter(|_| is_due).map(|limit| count(limit, 0));
        }
        let is_facing = |force: &[PieceType]| {
            force.iter().all(|&kind| {
                let needed = force.iter().filter(|&&other| other == kind).count();
                (pos.of_type(kind) & enemies).count() as usize >= needed
            })
        };
        let listed = self.lone.iter().find(|(_, force)| is_facing(force));
        let limit = listed.map(|&(limit, _)| limit).or(self.limit).filter(|_| !has_pawns)?;
        Some(count(limit, if self.from_zero { 0 } else { pos.men().count() }))
    }

    /// The count that the move being made begins, in place of any that is running.
    fn fresh<B: Bits>(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move) -> Option<Count> {
        let mover = pos.side();
        let is_lone = |side| !pos.of_side(side).has_several();
        let takes_pawn = pos.captures().any(|(piece, _)| rules.pawn_types.has(piece.kind()));
        if takes_pawn && is_lone(mover) && !self.from_zero {
            // A lone piece that takes the last pawn counts from this very move.
            let count = self.begun_by(rules, pos, mover)?;
            return Some(Count { turns: count.turns - 1, ..count });
        }
        let alters_forces = pos.captures().next().is_some() || mv.promotion().is_some();
        let may_begin = !pos.count().is_running() || (alters_forces && is_lone(!mover));
        may_begin.then(|| self.begun_by(rules, pos, !mover)).flatten()
    }
}

impl<B: Bits> Mechanism<B> for Counting {
    fn describe(&self, spec: &Spec) -> String {
        let mut sentences = Vec::new();
        if let Some(limit) = self.limit {
            let when = self.men.map_or("no pawn is left".to_owned(), |men| {
                format!("a side has at most {men} pieces")
            });
            sentences.push(format!("Once {when}, the game must be won within {limit} moves."));
        }
        if !self.lone.is_empty() {
            let row = |(limit, force): &(u32, Vec<PieceType>)| {
                let names: Vec<&str> =
                    force.iter().map(|&kind| &spec.piece(kind).name[..]).collect();
                format!("{limit} with {}", names.join(" and "))
            };
            sentences.push(format!(
                "Against a lone piece, with no pawn left, the moves allowed are {}{}.",
                self.lone.iter().map(row).collect::<Vec<_>>().join(", "),
                if self.from_zero { "" } else { ", less the number of pieces on the board" }
            ));
        }
        sentences.join(" ") + " The game is drawn when they are used up."
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn upsets(&self) -> Upsets {
        Upsets { history: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let count = self.fresh(rules, pos, mv).unwrap_or_else(|| pos.count().next());
        if count.is_running() {
            pos.set_count(count);
            // The count takes the place of the move-count rule, as it does in a FEN.
            pos.restart_clock();
        }
    }

    fn forfeit(&self, _: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        (pos.count().turns > pos.count().limit).then(|| Outcome::draw("the counting rule"))
    }
}
