//! A royal piece's special first move must be possible as two legal steps.

use super::{Fit, Mechanism, Read, Registration, Trace, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveKind, Position, Rules, Spec};

struct SafeFirstMove;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Plain),
        ..Registration::new("safe_first_move", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    if !rules.spec.check || rules.first_move_types.common(rules.royal_types).is_empty() {
        let fault =
            value.fault("`safe_first_move` needs check, and a royal piece with a first move");
        return Err(fault.help("give it one with the modifier `i`, as in `K imamK`"));
    }
    Ok(Box::new(SafeFirstMove))
}

/// For a move that has yet to be made.
fn objection<B: Bits>(rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
    let (side, from, to) = (pos.side(), mv.from(), mv.to());
    let (movement, view) =
        (rules.movement(side, pos.piece_on(from).kind()), rules.plain_view(pos, side));
    let steps = |from| movement.reach_in(from, &view, B::EMPTY).targets(&view);
    if steps(from).has(to) {
        return None;
    } else if rules.in_check(pos, side) {
        return Some("the royal piece's first move may not be made in check");
    }
    let mut between = (steps(from) & view.open).cells().filter(|&cell| steps(cell).has(to));
    let is_safe = between.any(|cell| {
        rules.make_alone(pos, Move::plain(from, cell));
        let is_safe = !rules.in_check(pos, side);
        pos.undo();
        is_safe
    });
    (!is_safe).then_some("the royal piece may not pass through check")
}

impl<B: Bits> Mechanism<B> for SafeFirstMove {
    fn describe(&self, _: &Spec) -> String {
        "A royal piece may not use its special first move while in check, and only where it could \
         get by two ordinary moves over an empty cell that is not attacked."
            .to_owned()
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { movers: rules.royals(pos, pos.side()) & pos.unmoved(), ..Watch::NONE }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        if mv.kind() != MoveKind::Plain || !rules.royal_types.has(pos.moved_piece()?.kind()) {
            return None;
        }
        pos.undo();
        let objection = pos.unmoved().has(mv.from()).then(|| objection(rules, pos, mv));
        rules.make_alone(pos, mv);
        objection.flatten()
    }
}
