//! A piece that captures is sent home, and may capture only if it can be: the Anticirce family.

use super::sites::{Home, Occasion, Sites};
use super::{Keeps, Mechanism, Read, Registration, Role, RoyalCapture, Upsets, Watch};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cause, Cell, Change, Diagram, Move, Piece, PieceType, Position, Rules, Side, Spec,
};

#[expect(clippy::struct_excessive_bools, reason = "each is a setting of its own")]
struct CaptorRebirth {
    sites: Sites,
    /// A piece may capture on the very cell that it is sent to.
    in_place: bool,
    royals_too: bool,
    /// A captor may have to promote where it is sent.
    promotes: bool,
    /// No other rule or odd move bears on a capture, so check needs no trial.
    is_alone: bool,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["onward_move", "kamikaze"],
        ..Registration::new("captor_rebirth", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let section = Section::new(value, &["home", "mirror", "opposite", "in_place", "royals"])?;
    let (spec, sites) = (&rules.spec, Sites::read(section, &rules.spec)?);
    let mut captors =
        Side::BOTH.into_iter().flat_map(|side| spec.types().map(move |kind| (side, kind)));
    let promotes = captors.any(|(side, kind)| {
        let cells = rules.promoting_cells(side, kind);
        let home =
            |on| sites.cell(&spec.board, &Occasion::at_rest(Piece::new(side, kind), side, on));
        cells.any()
            && (!sites.is_fixed()
                || spec.board.cells().filter_map(home).any(|home| cells.has(home)))
    });
    let promotes_plainly = spec.pieces.iter().flat_map(|piece| &piece.promotion).all(|promotion| {
        promotion.when == crate::spec::Occasion::Ending
            && !promotion.optional
            && !promotion.only_lost
    });
    Ok(Box::new(CaptorRebirth {
        in_place: section.flag("in_place", true)?,
        royals_too: section.flag("royals", true)?,
        promotes,
        is_alone: spec
            .mechanisms
            .iter()
            .all(|&key| ["captor_rebirth", "royal_forms"].contains(&key))
            && !rules.tangled
            && promotes_plainly,
        sites,
    }))
}

impl CaptorRebirth {
    fn applies_to<B>(&self, rules: &Rules<B>, captor: Piece) -> bool {
        self.royals_too || !rules.royal_types.has(captor.kind())
    }

    /// Whether the piece of `side` on `from` would have a home after capturing on `to`.
    #[inline]
    fn could_return<B: Bits>(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        (from, to): (Cell, Cell),
    ) -> bool {
        let captor = pos.piece_on(from);
        let has_home = |piece| {
            let occasion = Occasion { piece, owner: side, on: to, from, to, partner: None };
            self.sites.cell(&rules.spec.board, &occasion).is_some_and(|home| {
                if home == to { self.in_place } else { home == from || !pos.occupied().has(home) }
            })
        };
        if self.sites.home == Home::Any || !self.applies_to(rules, captor) {
            return true;
        }
        match &rules.movement(side, captor.kind()).promoting {
            Some(promoting) if promoting.zone.has(to) => {
                promoting.to.types().any(|kind| has_home(captor.with_kind(kind)))
            }
            _ => has_home(captor),
        }
    }

    #[inline(never)]
    fn send_home<B: Bits>(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move, on: Cell) {
        let Some(at) = pos.mover_cell() else { return };
        let (piece, owner) = (pos.piece_on(at), pos.side());
        if !self.applies_to(rules, piece) {
            return;
        }
        let open = rules.cells & !pos.occupied() | B::single(at).when(self.in_place);
        let home = if self.sites.home == Home::Any {
            pos.choose_cell(open)
        } else {
            let occasion = Occasion { piece, owner, on, from: mv.from(), to: at, partner: None };
            self.sites.cell(&rules.spec.board, &occasion).filter(|&home| open.has(home))
        };
        // A captor with no home is left off the board, for `rejects` to find.
        pos.lift(at, Cause::Return);
        if let Some(home) = home {
            pos.put(piece, home, Cause::Return);
            rules.restore_rights(pos, home);
            if self.promotes {
                rules.promote_newcomer(pos, home, owner);
            }
        }
    }
}

impl<B: Bits> Mechanism<B> for CaptorRebirth {
    fn describe(&self, _: &Spec) -> String {
        let mut text = format!(
            "A piece that captures{} is reborn at once {} It counts as unmoved there.",
            if self.royals_too { ", even a royal one," } else { ", unless it is royal," },
            self.sites.words("its", "its move"),
        );
        if self.sites.home != Home::Any {
            text += " If there is no such cell or it is occupied, the capture is illegal, and so gives no check.";
        }
        text += if self.in_place {
            " The cell of rebirth may be that on which the capture ends."
        } else {
            " The cell of rebirth may not be that on which the capture ends."
        };
        text += " A pawn that promotes is reborn as its new piece.";
        if self.promotes {
            text += " A pawn that is reborn on its last rank promotes.";
        }
        text
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALTERS_CAPTURES
            | Keeps::BYSTANDERS
            | Keeps::JOURNEYS.when(self.sites.is_fixed() && !self.promotes)
    }

    fn sends(
        &self,
        rules: &Rules<B>,
        role: Role,
        side: Side,
        kind: PieceType,
        cell: Cell,
    ) -> Option<(PieceType, Cell)> {
        let captor = Piece::new(side, kind);
        let home = self.sites.cell(&rules.spec.board, &Occasion::at_rest(captor, side, cell))?;
        (role == Role::Captor && self.applies_to(rules, captor)).then_some((kind, home))
    }

    fn upsets(&self) -> Upsets {
        Upsets {
            check: true,
            rights: true,
            royal_rights: self.royals_too,
            exchanges: true,
            choices: self.promotes || self.sites.home == Home::Any,
            ..Upsets::default()
        }
    }

    fn attributes(&self) -> u32 {
        self.sites.attributes()
    }

    fn complete(&self, diagram: &mut Diagram) {
        self.sites.complete(diagram);
    }

    fn royal_capture(&self) -> RoyalCapture {
        if self.is_alone { RoyalCapture::Assumed } else { RoyalCapture::PlayedOut }
    }

    fn alter_checkers(&self, rules: &Rules<B>, pos: &Position<B>, side: Side, so_far: B) -> B {
        if !self.is_alone || so_far.is_empty() {
            return so_far;
        }
        let royals = rules.checkable(pos, side);
        let mut checkers = B::EMPTY;
        for royal in royals.cells() {
            let attackers = if royals.has_several() {
                rules.attackers(pos, royal, !side, crate::Purpose::Check)
            } else {
                so_far
            };
            let could_return = |&from: &Cell| self.could_return(rules, pos, !side, (from, royal));
            checkers |= B::of(attackers.cells().filter(could_return));
        }
        checkers
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::threats(rules, pos) | Watch::CAPTURES
    }

    fn offers_choice(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move) -> bool {
        rules.is_capture(pos, mv)
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if let Some((_, on)) = pos.victim() {
            self.send_home(rules, pos, mv, on);
        }
    }

    fn rejects(&self, _: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        let mut returns = pos.changes().iter().filter(|&&(_, cause)| cause == Cause::Return);
        matches!(returns.next_back(), Some((Change::Lift { .. }, _)))
            .then_some("the captor would have no empty cell to be reborn on")
    }
}
