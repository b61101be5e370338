//! A royal piece's special first move is no way out of check, and an enemy's aim can spoil it.

use super::{Fit, Keeps, Mechanism, Read, Registration, Watch};
use crate::definition::{Section, Value};
use crate::{Bits, Move, MoveKind, Position, Rules, Spec, TypeSet};

struct RoyalLeap {
    spoilers: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        lists_files: true,
        fit: Some(Fit::Plain),
        ..Registration::new("royal_leap", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["spoilt_by"])?;
    if !rules.spec.check || rules.first_move_types.common(rules.royal_types).is_empty() {
        let fault = value.fault("`royal_leap` needs check, and a royal piece with a first move");
        return Err(fault.help("give it one with the modifier `i`, as in `K imN`"));
    }
    Ok(Box::new(RoyalLeap { spoilers: rules.spec.types_under(section, "spoilt_by")? }))
}

impl<B: Bits> Mechanism<B> for RoyalLeap {
    fn describe(&self, spec: &Spec) -> String {
        let rule = "A royal piece may not use its special first move while in check.";
        if self.spoilers.is_empty() {
            return rule.to_owned();
        }
        format!(
            "{rule} It loses that move for good once an enemy {} moves to a cell from which it \
             would attack the royal piece on an empty board.",
            spec.names(self.spoilers, "or")
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch { movers: rules.royals(pos, pos.side()) & pos.unmoved(), ..Watch::NONE }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let (side, unmoved) = (pos.side(), pos.unmoved());
        let royals = rules.royals(pos, !side) & unmoved;
        if let Some(mover) = pos.moved_piece().filter(|mover| self.spoilers.has(mover.kind())) {
            let aimed = rules.movement(side, mover.kind()).span[mv.to()].check;
            pos.set_unmoved(unmoved & !(royals & aimed));
        }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let kind = pos.moved_piece()?.kind();
        let may_leap = rules.royal_types.has(kind) && pos.earlier_unmoved().has(mv.from());
        if mv.kind() != MoveKind::Plain || !may_leap {
            return None;
        }
        pos.undo();
        let (side, view) = (pos.side(), rules.plain_view(pos, pos.side()));
        let steps = rules.movement(side, kind).reach_in(mv.from(), &view, B::EMPTY).targets(&view);
        let flees = !steps.has(mv.to()) && rules.in_check(pos, side);
        rules.make_alone(pos, mv);
        flees.then_some("the royal piece's first move may not be made in check")
    }
}
