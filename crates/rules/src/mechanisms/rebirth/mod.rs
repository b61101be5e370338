//! A captured piece comes back to the board: the Circe family.

mod settings;

use settings::Settings;

use super::sites::{Home, Occasion};
use super::{
    Keeps, Mechanism, Read, Registration, Role, RoyalCapture, Trace, Upsets, Watch, claim,
};
use crate::board::ByCell;
use crate::cover::Siege;
use crate::definition::Value;
use crate::{
    Bits, Cause, Cell, Change, Choice, Diagram, Move, MoveKind, Piece, PieceType, Position, Rules,
    Side, Spec,
};

struct Rebirth<B> {
    settings: Settings,
    /// A reborn piece may have to promote.
    promotes: bool,
    /// By the victim's side, its type and the captor's royal cell: the captures whose rebirth could
    /// give check. Empty unless homes are fixed, and a rebirth does nothing but add one piece.
    perils: [Vec<ByCell<B>>; 2],
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::CAPTURED],
        trace: Some(Trace::Appears),
        stirs: true,
        ..Registration::new("rebirth", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &rules.spec;
    let settings = Settings::read(value, spec, rules.royals_needed)?;
    let is_fixed = settings.is_fixed();
    // Each capture cell, with the type that the victim is reborn as and the cell of that.
    let rebirths = |side, kind| {
        let (piece, sites) = (settings.changed(spec, Piece::new(side, kind)), &settings.sites);
        spec.board.cells().filter_map(move |on| {
            Some((on, piece.kind(), sites.cell(&spec.board, &Occasion::at_rest(piece, side, on))?))
        })
    };
    let mut victims =
        Side::BOTH.into_iter().flat_map(|side| spec.types().map(move |kind| (side, kind)));
    let promotes = victims.any(|(side, kind)| {
        if is_fixed {
            rebirths(side, kind).any(|(_, kind, home)| rules.promoting_cells(side, kind).has(home))
        } else {
            rules.promoting_cells(side, kind).any()
        }
    });
    let is_simple =
        is_fixed && !(promotes || settings.royals_too || settings.delayed || settings.destroys);
    let perils = Side::BOTH.map(|side| {
        let of_type = |kind| {
            let mut perils = ByCell::<B>::default();
            for (on, kind, home) in rebirths(side, kind) {
                let checks = rules.movement(side, kind).span[home].check;
                checks.each(|royal| perils[royal] |= B::single(on));
            }
            perils
        };
        spec.types().filter(|_| is_simple).map(of_type).collect()
    });
    Ok(Box::new(Rebirth { settings, promotes, perils }))
}

fn occasion(mv: Move, piece: Piece, owner: Side, on: Cell) -> Occasion {
    let partner = match mv.kind() {
        MoveKind::Castle => Some((mv.via(), mv.partner_target())),
        MoveKind::Displace => Some((mv.to(), mv.via())),
        _ => None,
    };
    let from = if mv.kind() == MoveKind::Drop { mv.to() } else { mv.from() };
    Occasion { piece, owner, on, from, to: mv.to(), partner }
}

impl<B: Bits> Rebirth<B> {
    /// Puts `piece` on its home, if it can go there.
    #[inline]
    fn revive(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        piece: Piece,
        occasion: &Occasion,
        (owner, cause): (Side, Cause),
    ) {
        let Settings { sites, destroys, .. } = &self.settings;
        let home = if sites.home == Home::Any {
            let open = rules.cells & !pos.occupied();
            let nth = |index: usize| open.cells().nth(index.checked_sub(1)?);
            let name = |index| nth(index).map_or(Choice::Declined, Choice::Cell);
            nth(pos.choose(open.count() as usize + 1, name))
        } else {
            sites.cell(&rules.spec.board, occasion)
        };
        let Some(home) = home else { return };
        if *destroys && pos.men().has(home) {
            pos.lift(home, Cause::Rebirth);
        }
        if !pos.occupied().has(home) {
            pos.put(piece, home, cause);
            rules.restore_rights(pos, home);
            if self.promotes {
                rules.promote_newcomer(pos, home, owner);
            }
            rules.mechanisms().for_each(|rule| rule.after_rebirth(rules, pos, occasion.on, home));
        }
    }

    /// The captor as it is now, or was last.
    fn captor(pos: &Position<B>) -> Option<Piece> {
        pos.mover_cell().map(|cell| pos.piece_on(cell)).or_else(|| pos.moved_piece())
    }

    #[inline(never)]
    fn revive_victims(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let (settings, side) = (&self.settings, pos.side());
        for index in 0..pos.changes().len() {
            let (Change::Lift { piece, from }, Cause::Capture) = pos.changes()[index] else {
                continue;
            };
            if !settings.royals_too && rules.royal_types.has(piece.kind()) {
                continue;
            }
            let captor = settings.clones.then(|| pos.moved_piece()).flatten();
            let piece = settings.reborn_as(&rules.spec, piece, captor);
            if settings.delayed {
                pos.set_aside(piece, from, Cause::Capture);
                continue;
            }
            let occasion = match settings.captors_home.then(|| Self::captor(pos)).flatten() {
                Some(captor) => occasion(mv, captor, side, from),
                None => occasion(mv, piece, !side, from),
            };
            self.revive(rules, pos, piece, &occasion, (!side, Cause::Rebirth));
        }
    }

    #[inline(never)]
    fn revive_waiting(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        while let Some(&(on, _)) = pos.waiting().first() {
            let piece = pos.recall(0, Cause::Rebirth);
            let owner = piece.side().unwrap_or(pos.side());
            let occasion = occasion(mv, piece, owner, on);
            self.revive(rules, pos, piece, &occasion, (owner, Cause::Rebirth));
        }
    }

    /// The captures whose rebirth could give check, end one, or stand in the way of a line.
    fn perilous_captures(&self, rules: &Rules<B>, pos: &Position<B>) -> B {
        let (side, perils) = (pos.side(), &self.perils[!pos.side()]);
        let royals = rules.royals(pos, side);
        if perils.is_empty() || rules.upsets.powers || royals.is_empty() || royals.has_several() {
            return B::ALL;
        }
        let royal = royals.first();
        let cover = Siege::new(rules, pos, royal).cover(rules, pos, pos.men());
        if cover.allowed != B::ALL || cover.touchy.any() {
            return B::ALL;
        }
        let by_royal = rules.movement(side, pos.piece_on(royal).kind()).span[royal].capture;
        let each =
            pos.present(!side).types().map(|kind| perils[kind.index()][royal] & pos.of_type(kind));
        each.fold(by_royal, |all, more| all | more) & pos.of_side(!side)
    }
}

impl<B: Bits> Mechanism<B> for Rebirth<B> {
    fn describe(&self, spec: &Spec) -> String {
        let promotion = " A pawn that is reborn on its last rank promotes, as the mover chooses.";
        self.settings.describe(spec) + if self.promotes { promotion } else { "" }
    }

    fn keeps(&self) -> Keeps {
        let Settings { royals_too, delayed, destroys, .. } = self.settings;
        let is_fixed = self.settings.is_fixed() && !self.promotes;
        let keeps = Keeps::ALTERS_CAPTURES
            | Keeps::ROYAL_CHECKS.when(!royals_too)
            | Keeps::JOURNEYS.when(is_fixed);
        keeps.when(!delayed && !destroys)
    }

    fn sends(
        &self,
        rules: &Rules<B>,
        role: Role,
        side: Side,
        kind: PieceType,
        cell: Cell,
    ) -> Option<(PieceType, Cell)> {
        let returns =
            role == Role::Victim && (self.settings.royals_too || !rules.royal_types.has(kind));
        let piece = returns.then(|| self.settings.changed(&rules.spec, Piece::new(side, kind)))?;
        let home =
            self.settings.sites.cell(&rules.spec.board, &Occasion::at_rest(piece, side, cell))?;
        Some((piece.kind(), home))
    }

    fn upsets(&self) -> Upsets {
        Upsets {
            material: true,
            rights: true,
            royal_rights: self.settings.royals_too,
            exchanges: true,
            choices: self.promotes || self.settings.sites.home == Home::Any,
            ..Upsets::default()
        }
    }

    fn attributes(&self) -> u32 {
        self.settings.sites.attributes()
    }

    fn complete(&self, diagram: &mut Diagram) {
        self.settings.sites.complete(diagram);
    }

    fn keeps_waiting(&self) -> bool {
        self.settings.delayed
    }

    fn royal_capture(&self) -> RoyalCapture {
        match (self.settings.destroys, self.settings.royals_too) {
            (true, _) => RoyalCapture::ByAnyMove,
            (false, true) => RoyalCapture::PlayedOut,
            (false, false) => RoyalCapture::Assumed,
        }
    }

    fn endangers(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> bool {
        let (settings, royals) = (&self.settings, rules.royals(pos, side));
        let is_reborn_on_royal = |on| {
            let piece = settings.changed(&rules.spec, pos.piece_on(on));
            let home = settings.sites.cell(&rules.spec.board, &Occasion::at_rest(piece, side, on));
            home.is_some_and(|home| royals.has(home))
        };
        let is_foreseen =
            settings.is_fixed() && !settings.delayed && rules.spec.mechanisms.len() == 1;
        settings.destroys && (!is_foreseen || pos.of_side(side).cells().any(is_reborn_on_royal))
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let Settings { royals_too, delayed, destroys, .. } = self.settings;
        if destroys || !pos.waiting().is_empty() {
            Watch::ALL
        } else if royals_too {
            Watch::threats(rules, pos) | Watch::CAPTURES
        } else if delayed {
            Watch::NONE
        } else {
            Watch { captures: self.perilous_captures(rules, pos), ..Watch::NONE }
        }
    }

    fn offers_choice(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move) -> bool {
        if self.settings.delayed { !pos.waiting().is_empty() } else { rules.is_capture(pos, mv) }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if self.settings.delayed {
            self.revive_waiting(rules, pos, mv);
        }
        if pos.captures().next().is_some() {
            self.revive_victims(rules, pos, mv);
        }
    }

    fn revive_captor(&self, rules: &Rules<B>, pos: &mut Position<B>, cell: Cell) -> bool {
        let Some((victim, on)) = pos.victim() else { return false };
        let (side, mv) = (pos.side(), pos.last_move());
        let piece =
            self.settings.reborn_as(&rules.spec, pos.lift(cell, Cause::Return), Some(victim));
        self.revive(rules, pos, piece, &occasion(mv, piece, side, on), (side, Cause::Return));
        true
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) -> Option<&'static str> {
        (self.settings.destroys && pos.destroyed_own_royal(rules))
            .then_some("the rebirth would destroy the mover's own royal piece")
    }
}
