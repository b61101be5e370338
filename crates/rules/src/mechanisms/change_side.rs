//! A piece goes over to the other side: by capturing, by not capturing, or by where it arrives.

use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::board::Zone;
use crate::definition::{Fault, Section, Value};
use crate::{Bits, Cause, Cell, Move, MoveKind, Piece, Position, Rules, Spec, TypeSet, Wide};

#[expect(clippy::struct_excessive_bools, reason = "each is a setting of its own")]
struct ChangeSide {
    capturing: bool,
    quiet: bool,
    /// Every piece turns when it first changes the colour of its cell.
    colour: bool,
    /// Those with the attribute do.
    volage: bool,
    /// Any arrival here turns a piece, whichever side it has.
    cells: Wide,
    zone: Option<Zone>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Defects), ..Registration::new("change_side", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(ChangeSide::read(value, &rules.spec)?))
}

impl ChangeSide {
    fn read(value: &Value, spec: &Spec) -> Result<ChangeSide, Fault> {
        let section = Section::new(value, &["capturing", "quiet", "colour", "volage", "on"])?;
        let zone = section.optional("on", |value| spec.read_zone(value, TypeSet::default()))?;
        let rule = ChangeSide {
            capturing: section.flag("capturing", false)?,
            quiet: section.flag("quiet", false)?,
            colour: section.flag("colour", false)?,
            volage: section.flag("volage", false)?,
            cells: zone.as_ref().map_or(Wide::EMPTY, |zone| zone.cells[0]),
            zone,
        };
        if !(rule.capturing || rule.quiet || rule.colour || rule.volage || rule.zone.is_some()) {
            let help = "say when, as in `capturing = true`";
            return Err(value.fault("no piece is said to change side").help(help));
        }
        Ok(rule)
    }

    /// The piece as it is once it has spent its one change of side, if it has one to spend.
    fn spent(&self, piece: Piece) -> Option<Piece> {
        if self.colour && !piece.has(Piece::TURNED) {
            Some(piece.with(Piece::TURNED, true).with(Piece::VOLAGE, false))
        } else {
            piece.has(Piece::VOLAGE).then(|| piece.with(Piece::VOLAGE, false))
        }
    }

    fn words(&self, spec: &Spec) -> String {
        let cells: Vec<String> = self.cells.cells().map(|cell| spec.board.name(cell)).collect();
        let arrival = format!("A piece that arrives on {} changes side.", cells.join(", "));
        let first_time = "changes side the first time that it moves to, or is reborn on, a cell of another colour.";
        let sentences = [
            (self.capturing, "A piece that captures changes side.".to_owned()),
            (
                self.quiet,
                "A piece that moves without capturing changes side, except in castling.".to_owned(),
            ),
            (self.colour, format!("A piece {first_time}")),
            (self.volage && !self.colour, format!("A volage piece {first_time}")),
            (self.zone.is_some(), arrival),
            (true, "Royal and neutral pieces never do. A pawn promotes first.".to_owned()),
        ];
        let said = sentences.into_iter().filter_map(|(applies, text)| applies.then_some(text));
        said.collect::<Vec<_>>().join(" ")
    }
}

/// The piece on `cell` with the other side's colour, unless it is royal or neutral.
pub(super) fn turned<B: Bits>(rules: &Rules<B>, pos: &Position<B>, cell: Cell) -> Option<Piece> {
    let piece = pos.piece_on(cell);
    let side = piece.side().filter(|_| !rules.royal_types.has(piece.kind()))?;
    Some(piece.with_side(!side))
}

impl<B: Bits> Mechanism<B> for ChangeSide {
    fn describe(&self, spec: &Spec) -> String {
        self.words(spec)
    }

    fn keeps(&self) -> Keeps {
        let only_captors = !(self.quiet || self.colour || self.volage || self.zone.is_some());
        (Keeps::ALTERS_CAPTURES | Keeps::ROYAL_CHECKS | Keeps::BYSTANDERS).when(only_captors)
    }

    fn upsets(&self) -> Upsets {
        Upsets { material: true, rights: true, exchanges: true, ..Upsets::default() }
    }

    fn special_cells(&self) -> Wide {
        self.cells
    }

    fn attributes(&self) -> u32 {
        let flag = |flag, applies| if applies { flag } else { 0 };
        flag(Piece::TURNED, self.colour) | flag(Piece::VOLAGE, self.volage)
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        let only_captors = !(self.quiet || self.colour || self.volage || self.zone.is_some());
        if only_captors { Watch::CAPTURES } else { Watch::ALL }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let by_move = if pos.victim().is_some() { self.capturing } else { self.quiet };
        if !(by_move || self.colour || self.volage || self.zone.is_some()) {
            return;
        }
        let Some(at) = pos.mover_cell() else { return };
        if let Some(piece) = turned(rules, pos, at).filter(|_| mv.kind() != MoveKind::Castle) {
            let board = &rules.spec.board;
            let spent = self.spent(piece).filter(|_| {
                [mv.to(), at].iter().any(|&cell| board.colour(cell) != board.colour(mv.from()))
            });
            if let Some(piece) = spent.or(by_move.then_some(piece)) {
                rules.transform(pos, at, piece, Cause::Defection);
            }
        }
        let partner = (mv.kind() == MoveKind::Castle).then(|| mv.partner_target());
        for cell in partner.into_iter().chain([at]).filter(|&cell| self.cells.has(cell)) {
            if let Some(piece) = turned(rules, pos, cell) {
                rules.transform(pos, cell, piece, Cause::Defection);
            }
        }
    }

    fn after_rebirth(&self, rules: &Rules<B>, pos: &mut Position<B>, taken_on: Cell, cell: Cell) {
        let board = &rules.spec.board;
        let spent = turned(rules, pos, cell).and_then(|piece| self.spent(piece));
        if let Some(piece) = spent.filter(|_| board.colour(taken_on) != board.colour(cell)) {
            rules.transform(pos, cell, piece, Cause::Defection);
        }
    }
}
