//! A piece changes type when it moves: chameleons, alternators and the ladders of Einstein chess.

use super::succession::Succession;
use super::{Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::definition::{Fault, Section, Value};
use crate::{Bits, Cause, Cell, Choice, Move, MoveKind, Piece, PieceType, Position, Rules, Spec};

const KEYS: [&str; 5] = ["cycle", "chameleons", "promote_to_chameleon", "quiet", "capturing"];

struct ChangeType {
    /// For every piece of these types.
    cycle: Succession,
    /// For those that have the attribute.
    chameleons: Succession,
    promote_to_chameleon: bool,
    /// By whether the move captures. These bind a castling partner too.
    ladders: [Succession; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Recasts), ..Registration::new("change_type", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(ChangeType::read(value, &rules.spec)?))
}

impl ChangeType {
    fn read(value: &Value, spec: &Spec) -> Result<Self, Fault> {
        let section = Section::new(value, &KEYS)?;
        let under = |key, closed| {
            let found = section.optional(key, |value| Succession::read(value, spec, closed));
            found.map(Option::unwrap_or_default)
        };
        let rule = ChangeType {
            cycle: under("cycle", true)?,
            chameleons: under("chameleons", true)?,
            promote_to_chameleon: section.flag("promote_to_chameleon", false)?,
            ladders: [under("quiet", false)?, under("capturing", false)?],
        };
        if rule.ladders.iter().chain([&rule.cycle, &rule.chameleons]).all(Succession::is_empty) {
            let help = "give a sequence, as in `cycle = \"N B R Q\"`";
            return Err(value.fault("no piece is said to change").help(help));
        }
        Ok(rule)
    }

    fn in_cycle(&self, piece: Piece, walk: PieceType) -> Option<PieceType> {
        let as_chameleon = piece.has(Piece::CHAMELEON).then(|| self.chameleons.next(walk));
        as_chameleon.flatten().or_else(|| self.cycle.next(walk))
    }

    fn words(&self, spec: &Spec) -> String {
        let occasions = [
            (&self.cycle, "After each of its moves a piece"),
            (&self.chameleons, "After each of its moves a chameleon"),
            (&self.ladders[0], "After a move that captures nothing, castling included, a piece"),
            (&self.ladders[1], "After a capture the captor"),
        ];
        let sentence = |(succession, subject): (&Succession, &str)| {
            (!succession.is_empty())
                .then(|| format!("{subject} changes one step along: {}.", succession.words(spec)))
        };
        let mut sentences: Vec<String> = occasions.into_iter().filter_map(sentence).collect();
        if self.promote_to_chameleon {
            sentences.push("Any pawn may promote to a chameleon.".to_owned());
        }
        sentences.join(" ")
    }
}

impl<B: Bits> Mechanism<B> for ChangeType {
    fn describe(&self, spec: &Spec) -> String {
        self.words(spec)
    }

    fn upsets(&self) -> Upsets {
        let choices = self.promote_to_chameleon;
        Upsets { material: true, rights: true, exchanges: true, choices, ..Upsets::default() }
    }

    fn attributes(&self) -> u32 {
        if self.chameleons.is_empty() { 0 } else { Piece::CHAMELEON }
    }

    /// A piece of any type blocks alike, but other rules may mind its type.
    fn watch(&self, rules: &Rules<B>, _: &Position<B>) -> Watch<B> {
        if rules.upsets.powers { Watch::ALL } else { Watch::NONE }
    }

    fn offers_choice(&self, _: &Rules<B>, _: &Position<B>, mv: Move) -> bool {
        self.promote_to_chameleon && mv.promotion().is_some()
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let (spec, Some(at)) = (&rules.spec, pos.mover_cell()) else { return };
        if mv.promotion().is_some() {
            return self.after_promotion(rules, pos, at);
        }
        let change = |pos: &mut Position<B>,
                      cell,
                      next: &dyn Fn(Piece, PieceType) -> Option<PieceType>| {
            let piece = pos.piece_on(cell);
            if let Some(walk) = next(piece, spec.walk(piece.kind())).filter(|_| piece.is_man()) {
                rules.transform(pos, cell, spec.recast(piece, walk), Cause::Transformation);
            }
        };
        change(pos, at, &|piece, walk| self.in_cycle(piece, walk));
        let ladder = &self.ladders[usize::from(pos.victim().is_some())];
        let partner = (mv.kind() == MoveKind::Castle).then(|| mv.partner_target());
        for cell in [at].into_iter().chain(partner).filter(|_| mv.kind() != MoveKind::Displace) {
            change(pos, cell, &|_, walk| ladder.next(walk));
        }
    }

    fn after_promotion(&self, rules: &Rules<B>, pos: &mut Position<B>, cell: Cell) {
        let piece = pos.piece_on(cell);
        let may = self.promote_to_chameleon
            && !piece.has(Piece::CHAMELEON)
            && self.chameleons.next(rules.spec.walk(piece.kind())).is_some();
        if may && pos.choose(2, |index| [Choice::Declined, Choice::Attribute(b'c')][index]) == 1 {
            rules.transform(pos, cell, piece.with(Piece::CHAMELEON, true), Cause::Attribute);
        }
    }
}
