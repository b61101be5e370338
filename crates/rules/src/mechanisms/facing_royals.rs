//! When the royal pieces face each other, the side to move must part them or pass, which draws.

use super::pass::{PASSED, passes};
use super::{Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::{Bits, Move, Outcome, Position, Rules, Side, Spec};

struct FacingRoyals<B> {
    files: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("facing_royals", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    let board = &rules.spec.board;
    if !rules.spec.marks.contains(&PASSED) {
        return Err(value
            .fault("`facing_royals` needs a game with passes")
            .help("add `pass = true`"));
    }
    let files = ByCell::new(board.cells(), |cell| B::of(board.column(board.file(cell))));
    Ok(Box::new(FacingRoyals { files }))
}

impl<B: Bits> FacingRoyals<B> {
    fn face(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        rules.royals(pos, Side::White).cells().any(|white| {
            let file = self.files[white];
            let is_open = |black| (B::between(white, black) & file & pos.occupied()).is_empty();
            (rules.royals(pos, Side::Black) & file).cells().any(is_open)
        })
    }

    fn is_accepted(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        passes(pos.marks()).next().is_some() && self.face(rules, pos)
    }
}

impl<B: Bits> Mechanism<B> for FacingRoyals<B> {
    fn describe(&self, _: &Spec) -> String {
        "When the royal pieces face each other on an open file, the side to move must part them or \
         pass. That pass draws, and may be made even in check."
            .to_owned()
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, check: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        if self.face(rules, pos) { Watch::ALL } else { Watch::NONE }
    }

    fn alter_checkers(&self, rules: &Rules<B>, pos: &Position<B>, _: Side, so_far: B) -> B {
        so_far.when(so_far.any() && !self.is_accepted(rules, pos))
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        if mv == Move::PASS || !self.face(rules, pos) {
            return None;
        }
        pos.undo();
        let faced = self.face(rules, pos);
        rules.make_alone(pos, mv);
        faced.then_some("royal pieces that face each other must be parted, unless the side passes")
    }

    fn ending(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        self.is_accepted(rules, pos).then(|| Outcome::draw("the facing of the royal pieces"))
    }
}
