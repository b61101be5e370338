//! A side whose royal piece has entered the enemy's camp with enough force declares a win.

use super::values::Values;
use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::board::Zone;
use crate::definition::{Section, Value};
use crate::{Bits, Outcome, Position, Rules, Side, Spec};

struct Impasse<B> {
    zone: Zone,
    cells: [B; 2],
    /// The pieces that a side needs in the zone, besides royal ones.
    men: u32,
    values: Values,
    /// The points that each side needs, in the zone and in hand.
    points: [u32; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("impasse", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["zone", "men", "values", "points"])?;
    let zone = rules.spec.read_zone(section.required("zone")?, rules.royal_types)?;
    Ok(Box::new(Impasse {
        cells: zone.cells.map(crate::Wide::narrow::<B>),
        zone,
        men: section.count("men", 0)?.unwrap_or(0),
        values: Values::read(section, &rules.spec)?,
        points: section
            .required("points")?
            .by_side(|value| Ok(value.integer(0, 10_000)? as u32))?,
    }))
}

impl<B: Bits> Impasse<B> {
    fn may_declare(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> bool {
        let royals = rules.royals(pos, side);
        if (royals & self.cells[side]).is_empty() {
            return false;
        }
        let entered = pos.of_side(side) & self.cells[side] & !royals;
        let value = |kind| u32::from(self.values.of(kind).unwrap_or(1));
        let held =
            pos.held(side).types().map(|kind| value(kind) * u32::from(pos.in_hand(side, kind)));
        let points: u32 =
            entered.cells().map(|cell| value(pos.piece_on(cell).kind())).chain(held).sum();
        entered.count() >= self.men && points >= self.points[side] && !rules.in_check(pos, side)
    }
}

impl<B: Bits> Mechanism<B> for Impasse<B> {
    fn describe(&self, spec: &Spec) -> String {
        let [white, black] = self.points;
        let but = if self.values.is_empty() {
            String::new()
        } else {
            format!(", but {}", self.values.words(spec))
        };
        format!(
            "A side wins at the start of its turn if it is not in check, has its royal piece and {} \
             others on {}, and has enough points there and in hand: {white} for White, {black} for \
             Black. Each piece that is not royal counts 1{but}.",
            self.men,
            self.zone.words(&spec.board)
        )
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

    fn forfeit(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        (pos.step() == 0 && self.may_declare(rules, pos, pos.side()))
            .then(|| Outcome::new(pos.side(), 1.0, "declaration at an impasse"))
    }
}
