//! Some types can be had by promotion only in place of a piece that was lost.

use super::{Keeps, Mechanism, Read, Registration, Trace, Watch, claim};
use crate::definition::{Section, Value};
use crate::spec::Tally;
use crate::{Bits, Move, PieceType, Position, Rules, Spec, TypeSet};

struct Regain {
    groups: Vec<TypeSet>,
    /// One regain from each group in the whole game. A side's tally has a bit for each that it has had.
    once: bool,
    /// Types that may not come back on the colour of a twin.
    other_colour: TypeSet,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::TALLY],
        tally: |_| Ok(Some(Tally::Named("regained"))),
        trace: Some(Trace::Nothing),
        ..Registration::new("regain", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["pieces", "once", "other_colour"])?);
    let pieces = section.required("pieces")?;
    let groups = pieces.items().iter().map(|group| spec.read_types(group));
    let regain = Regain {
        groups: groups.collect::<Result<_, _>>()?,
        once: section.flag("once", false)?,
        other_colour: spec.types_under(section, "other_colour")?,
    };
    if !(1..=u8::BITS as usize).contains(&regain.groups.len()) {
        return Err(pieces.fault("expected from one to eight groups of pieces"));
    }
    let mut regained = regain.groups.iter().flat_map(|group| group.types());
    if let Some(kind) = regained.find(|&kind| spec.piece(kind).promoted_from.is_none()) {
        let message = format!("nothing promotes to the {}", spec.piece(kind).name);
        return Err(pieces.fault(message).help("add it to the pawn's `promotion.to`"));
    }
    if regain.other_colour.types().any(|kind| regain.group_bit(kind).is_none()) {
        return Err(section.required("other_colour")?.fault("each of these must be in `pieces`"));
    }
    Ok(Box::new(regain))
}

impl Regain {
    fn group_bit(&self, kind: PieceType) -> Option<u8> {
        self.groups.iter().position(|group| group.has(kind)).map(|index| 1 << index)
    }
}

impl<B: Bits> Mechanism<B> for Regain {
    fn describe(&self, spec: &Spec) -> String {
        let all = self.groups.iter().flat_map(|group| group.types()).collect();
        let mut sentences = vec![format!(
            "A side may promote to a {} only in place of one that it has lost.",
            spec.names(all, "or")
        )];
        if self.once {
            let groups: Vec<String> = self
                .groups
                .iter()
                .map(|&group| format!("one {}", spec.names(group, "or")))
                .collect();
            sentences
                .push(format!("In the whole game it may regain at most {}.", groups.join(", ")));
        }
        if !self.other_colour.is_empty() {
            sentences.push(format!(
                "A regained {} may not appear on the colour on which its side has one already.",
                spec.names(self.other_colour, "or")
            ));
        }
        sentences.join(" ")
    }

    fn keeps(&self) -> Keeps {
        Keeps::RESTRICTS | Keeps::ROYAL_CHECKS
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::promoters(rules, pos)
    }

    fn side_effects(&self, _: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if let Some(bit) =
            mv.promotion().and_then(|kind| self.group_bit(kind)).filter(|_| self.once)
        {
            pos.set_tally(pos.side(), pos.tally(pos.side()) | bit);
        }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let (kind, side, board) = (mv.promotion()?, pos.last_mover(), &rules.spec.board);
        let bit = self.group_bit(kind)?;
        let twins = (pos.of_type(kind) & pos.of_side(side)).without(mv.to());
        let shares_colour = |twin| board.colour(twin) == board.colour(mv.to());
        if twins.count() >= rules.start_counts[side][kind.index()] {
            Some("only a lost piece of that type can be regained")
        } else if self.once && pos.earlier_tally(side) & bit != 0 {
            Some("such a piece has been regained once already")
        } else {
            (self.other_colour.has(kind) && twins.cells().any(shares_colour))
                .then_some("the side has such a piece on that colour already")
        }
    }
}
