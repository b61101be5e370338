//! Rules that keep the strongest pieces from being traded off.

use super::{Keeps, Mechanism, Read, Registration, Trace, Watch};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::{Bits, Mark, Move, Position, Purpose, Rules, Spec, TypeSet};

/// The last move took a guarded piece with another kind, which now stands on this cell.
const STRUCK: &str = "struck";

struct NoTrade<B> {
    guarded: TypeSet,
    /// Types too small for their capture on the way to excuse a trade.
    trifles: TypeSet,
    counter_strike: bool,
    neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        marks: &[STRUCK],
        trace: Some(Trace::Nothing),
        ..Registration::new("no_trade", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) =
        (&rules.spec, Section::new(value, &["pieces", "trifles", "counter_strike"])?);
    Ok(Box::new(NoTrade {
        guarded: spec.read_types(section.required("pieces")?)?,
        trifles: spec.types_under(section, "trifles")?,
        counter_strike: section.flag("counter_strike", false)?,
        neighbours: spec.board.neighbour_table(),
    }))
}

impl<B: Bits> NoTrade<B> {
    fn mover_is_guarded(&self, pos: &Position<B>) -> bool {
        pos.moved_piece().is_some_and(|piece| self.guarded.has(piece.kind()))
    }
}

impl<B: Bits> Mechanism<B> for NoTrade<B> {
    fn describe(&self, spec: &Spec) -> String {
        let (guarded, trifles) = (spec.names(self.guarded, "or"), spec.names(self.trifles, "or"));
        let other =
            if trifles.is_empty() { String::new() } else { format!(" that is not a {trifles}") };
        let mut sentences = vec![format!(
            "A {guarded} may not capture another at a distance if it could then be captured itself, \
             unless the same move also takes a piece{other}."
        )];
        if !self.counter_strike {
            sentences.push(
                "When another kind of piece has just taken one, no other kind may reply by taking one on a different cell.".to_owned(),
            );
        }
        sentences.join(" ")
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS
    }

    fn watch(&self, _: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { captures: pos.of_types(self.guarded) & pos.of_side(!pos.side()), ..Watch::NONE }
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let strikes = pos.captures().any(|(piece, _)| self.guarded.has(piece.kind()));
        if strikes && !self.counter_strike && !self.mover_is_guarded(pos) {
            pos.mark(Mark { name: STRUCK, cells: [mv.to(); 2] });
        }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let mut taken = pos
            .captures()
            .filter(|(piece, _)| self.guarded.has(piece.kind()))
            .map(|(_, cell)| cell);
        if !self.mover_is_guarded(pos) {
            let struck = pos.earlier_marks().iter().find(|mark| mark.name == STRUCK)?.cells[0];
            return taken.any(|cell| cell != struck).then_some("a counter-strike is not allowed");
        }
        let excused =
            pos.captures().any(|(piece, cell)| cell != mv.to() && !self.trifles.has(piece.kind()));
        let at_a_distance = taken.any(|cell| !self.neighbours[mv.from()].has(cell));
        let is_trade = at_a_distance
            && !excused
            && rules.attackers(pos, mv.to(), !pos.last_mover(), Purpose::Play).any();
        is_trade.then_some("these pieces may not be traded for each other")
    }
}
