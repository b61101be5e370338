//! Within a turn, no piece moves again while another that has yet to move can.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Mark, Move, MoveKind, MoveList, Position, Rules, Spec};

/// The piece on this cell has moved in the current round.
const MOVED: &str = "moved";

struct Rounds;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { marks: &[MOVED], ..Registration::new("rounds", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    if !rules.spec.marks.contains(&Mark::PASSING) || !rules.spec.follow_ups.is_empty() {
        return Err(value.fault("`rounds` needs turns of several moves").help("add `turns`"));
    }
    Ok(Box::new(Rounds))
}

fn moved<B: Bits>(marks: &[Mark]) -> B {
    B::of(marks.iter().filter(|mark| mark.name == MOVED).map(|mark| mark.cells[0]))
}

fn is_fresh<B: Bits>(mv: Move, moved: B) -> bool {
    matches!(mv.kind(), MoveKind::Drop | MoveKind::Pass) || !moved.has(mv.from())
}

impl<B: Bits> Mechanism<B> for Rounds {
    fn describe(&self, _: &Spec) -> String {
        "A turn is divided into rounds, in which no piece moves twice. A new round begins when no \
         piece that has yet to move can. Castling counts for both its pieces."
            .to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets { move_list: true, ..Upsets::default() }
    }

    fn objects_to(&self, pos: &Position<B>) -> Option<&'static str> {
        let movers = pos.of_side(pos.side()).when(pos.step() > 0);
        (moved::<B>(pos.marks()) & !movers)
            .any()
            .then_some("`moved` must name pieces of a side that is part-way through its turn")
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if !rules.mechanisms().any(|mechanism| mechanism.keeps_turn(rules, pos)) {
            return;
        }
        let earlier: B = moved(pos.earlier_marks());
        let arrivals = match mv.kind() {
            MoveKind::Pass => B::EMPTY,
            MoveKind::Castle => B::of([mv.to(), mv.partner_target()]),
            _ => B::single(mv.to()),
        };
        let moved = (earlier.when(is_fresh(mv, earlier)) | arrivals) & pos.of_side(pos.side());
        moved.each(|cell| pos.mark(Mark { name: MOVED, cells: [cell; 2] }));
    }

    fn filter(&self, _: &Rules<B>, pos: &mut Position<B>, list: &mut MoveList) {
        let moved: B = moved(pos.marks());
        if list.iter().any(|&mv| is_fresh(mv, moved)) {
            list.retain(|mv| is_fresh(mv, moved));
        }
    }

    fn filter_reason(&self) -> Option<&'static str> {
        Some("a piece may not move again while another has yet to move in this round")
    }
}
