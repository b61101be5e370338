//! Pieces in hand may be put on the board, and captured pieces may be kept for that.

mod prisons;
mod settings;
mod sites;

pub(crate) use settings::reserves;

use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch, claim};
use crate::betza::Hop;
use crate::board::ByCell;
use crate::definition::Value;
use crate::spec::{Captives, PieceSpec};
use crate::{
    Bits, Cause, Cell, Change, Diagram, Move, MoveKind, MoveList, PieceType, Position, Purpose,
    Rules, Side, Spec, TypeSet, View, Views, Wanted,
};
use settings::Settings;
use sites::Sites;

struct Drops<B> {
    settings: Settings,
    captives: Captives,
    /// The types that have a file limit, and each type's limit.
    limited: TypeSet,
    limits: Vec<u32>,
    /// The types whose drops are judged by the checks that they give.
    careful: TypeSet,
    /// Some of those may not check, and could do so as the hurdle of a hopper.
    makes_screens: bool,
    /// For each type in hand, the other face that it may be dropped with.
    faces: Vec<Option<PieceType>>,
    /// Where each side may drop each type.
    cells: [Vec<B>; 2],
    files: ByCell<B>,
    sites: Option<Box<Sites<B>>>,
}

pub(super) const KEY: &str = "drops";

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::CAPTURED],
        uses_hands: true,
        trace: Some(Trace::Nothing),
        ..Registration::new(KEY, read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &*rules.spec;
    let settings = Settings::read(value, spec)?;
    let cells = |side: Side, kind: PieceType| {
        let allowed =
            B::of(spec.board.cells().filter(|&cell| spec.piece(kind).may_enter(side, cell)));
        let stranded = rules.movement(side, kind).stranded;
        // A piece that never moves is meant to be dropped all the same.
        let alive = allowed & !stranded.when(stranded != rules.cells && !settings.may_strand);
        let barred = settings.barred.iter().filter(|(types, _)| types.has(kind));
        barred.fold(alive, |cells, (_, zone)| cells & !zone.cells[side].narrow::<B>())
    };
    let limit = |kind| {
        let rows = settings.file_limits.iter().filter(|(types, _)| types.has(kind));
        rows.map(|&(_, most)| most).min().unwrap_or(u32::MAX)
    };
    let face = |kind| {
        let is_face = |&other: &PieceType| {
            spec.piece(other).is_promoted_form() && spec.piece(other).promoted_from == Some(kind)
        };
        spec.types().find(is_face).filter(|_| settings.either_face)
    };
    Ok(Box::new(Drops {
        captives: spec.reserves.captives,
        limited: spec.types().filter(|&kind| limit(kind) != u32::MAX).collect(),
        limits: spec.types().map(limit).collect(),
        careful: settings.no_mate.types().chain(settings.no_check.types()).collect(),
        makes_screens: !settings.no_check.is_empty()
            && spec
                .pieces
                .iter()
                .flat_map(PieceSpec::terms)
                .flat_map(|term| &term.legs)
                .any(|leg| leg.hop != Hop::None),
        faces: spec.types().map(face).collect(),
        cells: Side::BOTH.map(|side| spec.types().map(|kind| cells(side, kind)).collect()),
        files: ByCell::new(spec.board.cells(), |cell| {
            B::of(spec.board.column(spec.board.file(cell)))
        }),
        sites: Sites::new(&settings, &spec.board),
        settings,
    }))
}

impl<B: Bits> Drops<B> {
    #[inline(always)]
    fn targets(&self, pos: &Position<B>, kind: PieceType) -> B {
        let mut cells = self.cells[pos.side()][kind.index()] & !pos.occupied();
        if self.limited.has(kind) {
            let (twins, most) =
                (pos.of_type(kind) & pos.of_side(pos.side()), self.limits[kind.index()]);
            twins.each(|twin| {
                let file = self.files[twin];
                cells &= !file.when(most == 1 || (twins & file).count() >= most);
            });
        }
        match &self.sites {
            Some(sites) => cells & sites.balanced(pos, kind, &self.cells[pos.side()]),
            None => cells,
        }
    }

    /// The types that the side to move might drop, or more.
    #[inline(always)]
    fn droppable(&self, rules: &Rules<B>, pos: &Position<B>) -> TypeSet {
        if self.settings.either_face || self.captives == Captives::Prison {
            rules.spec.types().filter(|&kind| !rules.royal_types.has(kind)).collect()
        } else {
            pos.held(pos.side())
        }
    }

    /// The moves that the rarer settings judge.
    #[inline(never)]
    fn watch_more(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let (side, mut watch) = (pos.side(), Watch::NONE);
        let bars = self.droppable(rules, pos).common(self.settings.no_bar_to_castling);
        watch.drops = B::ALL.when(!bars.is_empty() && (pos.unmoved() & pos.of_side(!side)).any());
        for kind in self.limited.types().filter(|_| self.settings.file_limit_binds_moves) {
            (pos.of_type(kind) & pos.of_side(side)).each(|from| {
                let span = rules.movement(side, kind).span[from];
                watch.movers |= B::single(from).when((span.all() & !self.files[from]).any());
            });
        }
        if self.captives == Captives::Prison { watch | prisons::watch(rules, pos) } else { watch }
    }

    #[inline]
    fn after_drop(&self, rules: &Rules<B>, pos: &mut Position<B>, on: Cell) {
        if self.settings.may_castle && rules.spec.start.piece_on(on) == pos.piece_on(on) {
            pos.set_unmoved(pos.unmoved().with(on));
        }
        if self.settings.renews_castling {
            renew_castling(rules, pos, on);
        }
        if rules.spec.reserves.endless {
            let side = pos.side();
            for kind in self.settings.endless.types() {
                if !pos.held(side).has(kind) {
                    pos.change_hand(side, kind, 1, Cause::Move);
                }
            }
        }
    }

    fn overfills_file(&self, pos: &Position<B>, mv: Move) -> bool {
        let (piece, file) = (pos.piece_on(mv.to()), self.files[mv.to()]);
        let twins = || pos.of_type(piece.kind()) & pos.of_side(pos.last_mover()) & file;
        pos.moved_piece().is_some()
            && piece.is_man()
            && !file.has(mv.from())
            && twins().count() > self.limits[piece.kind().index()]
    }

    fn rejects_drop(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        kind: PieceType,
        on: Cell,
    ) -> Option<&'static str> {
        let (side, settings) = (pos.last_mover(), &self.settings);
        let checkers = if self.careful.has(kind) { rules.checkers(pos, !side) } else { B::EMPTY };
        let checks = checkers.has(on);
        if (checks || (self.makes_screens && checkers.any())) && settings.no_check.has(kind) {
            return Some("this piece may not be dropped with check");
        } else if pos.side() == side {
            return None;
        } else if checks {
            // A reply may be another such drop.
            let has_reply = pos.finds_reply(|pos| {
                let mut replies = MoveList::default();
                rules.generate(pos, Wanted::All, &mut replies);
                !replies.is_empty()
            });
            let Some(has_reply) = has_reply else {
                return Some("this piece may not be dropped with a check that may be mate");
            };
            return (!has_reply).then_some("this piece may not be dropped with checkmate");
        }
        (settings.no_bar_to_castling.has(kind) && bars_castling(rules, pos, kind, on))
            .then_some("this piece may not be dropped so as to prevent castling")
    }
}

/// Gives the right to castle to each pair that the piece dropped `on` a cell completes.
fn renew_castling<B: Bits>(rules: &Rules<B>, pos: &mut Position<B>, on: Cell) {
    let (Some(castling), side) = (&rules.spec.castling, pos.side()) else { return };
    let own = |types| pos.of_types(types) & pos.of_side(side);
    let king = own(castling.king_types) & B::of(castling.kings[side]);
    let partners =
        own(castling.partner_types[side]) & B::of(castling.partners[side].into_iter().flatten());
    let paired = if king.has(on) { partners } else { partners & B::single(on) };
    pos.set_unmoved(pos.unmoved() | (king | paired).when(king.any() && paired.any()));
}

/// Whether the piece just dropped attacks the way of a castling that is legal without it.
fn bars_castling<B: Bits>(
    rules: &Rules<B>,
    pos: &mut Position<B>,
    kind: PieceType,
    on: Cell,
) -> bool {
    let (side, checkpoint) = (pos.side(), pos.checkpoint());
    let attacked = rules.movement(!side, kind).reach(on, pos.occupied(), pos.men(), B::EMPTY).check;
    if !pos.piece_on(on).is_man() {
        return false;
    }
    pos.lift(on, Cause::Move);
    let (kings, mut castlings) =
        (rules.castlers(pos, side, rules.royals(pos, side)), MoveList::default());
    rules.add_castlings(pos, &rules.plain_view(pos, side), kings, false, &mut castlings);
    let is_barred = castlings.iter().any(|&mv| {
        (B::between(mv.from(), mv.to()).with(mv.to()) & attacked).any()
            && rules.refusal(pos, mv).is_none()
    });
    pos.roll_back(checkpoint);
    is_barred
}

impl<B: Bits> Mechanism<B> for Drops<B> {
    fn describe(&self, spec: &Spec) -> String {
        self.settings.describe(spec)
    }

    fn keeps(&self) -> Keeps {
        let is_plain = self.captives != Captives::Prison && !self.settings.file_limit_binds_moves;
        Keeps::ALL.without(Keeps::MOVES).when(is_plain)
    }

    fn upsets(&self) -> Upsets {
        Upsets {
            material: matches!(self.captives, Captives::Hand | Captives::Prison),
            powers: self.captives == Captives::Prison,
            lone_royals: matches!(self.captives, Captives::Partner | Captives::Prison),
            rights: self.settings.may_castle,
            ..Upsets::default()
        }
    }

    fn complete(&self, diagram: &mut Diagram) {
        if !self.settings.endless.is_empty() {
            let hand = |side| self.settings.endless.types().map(move |kind| (side, kind));
            diagram.hands = Side::BOTH.into_iter().flat_map(hand).collect();
        }
    }

    fn objects_to(&self, pos: &Position<B>) -> Option<&'static str> {
        let is_held = |&face: &PieceType| Side::BOTH.iter().any(|&side| pos.held(side).has(face));
        self.faces.iter().flatten().any(is_held).then_some("a piece in hand is written without `+`")
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let (side, mut drops) = (pos.side(), B::EMPTY);
        if !self.careful.is_empty() {
            for kind in self.droppable(rules, pos).common(self.careful).types() {
                rules.royals(pos, !side).each(|royal| {
                    drops |= rules.attack_origins(side, kind, royal) & self.targets(pos, kind);
                });
            }
        }
        drops |= B::ALL.when(self.makes_screens);
        // A new royal piece changes what check means.
        drops |= B::ALL.when(!pos.held(side).common(rules.royal_types).is_empty());
        let usual = Watch { drops, ..Watch::NONE };
        let is_usual = self.captives != Captives::Prison
            && !self.settings.file_limit_binds_moves
            && self.settings.no_bar_to_castling.is_empty();
        if is_usual { usual } else { usual | self.watch_more(rules, pos) }
    }

    fn alter_powers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        purpose: Purpose,
        views: &mut Views<B>,
    ) {
        if self.captives == Captives::Prison && purpose == Purpose::Check {
            prisons::disarm(rules, pos, side, views);
        }
    }

    fn add_moves(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        _: &[View<B>],
        safe: B,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
        if wanted != Wanted::All {
            return;
        }
        let safe = self.sites.as_ref().map_or(safe, |sites| safe & sites.open(pos));
        for kind in pos.held(pos.side()).types() {
            list.push_each(self.targets(pos, kind) & safe, |on| Move::drop(kind, on));
            if let Some(face) = self.faces[kind.index()] {
                list.push_each(self.targets(pos, face) & safe, |on| Move::drop(face, on));
            }
        }
        if self.captives == Captives::Prison {
            prisons::exchanges(&self.settings.exchange_values, pos, |released, kind| {
                let exchange = |on| Move::drop(kind, on).releasing(released);
                list.push_each(self.targets(pos, kind) & safe, exchange);
            });
        }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let (spec, side) = (&*rules.spec, pos.side());
        let keeps = matches!(self.captives, Captives::Hand | Captives::Prison);
        for index in 0..pos.changes().len() * usize::from(keeps) {
            let (piece, holder) = match pos.changes()[index] {
                (Change::Lift { piece, .. }, Cause::Capture) => (piece, side),
                (Change::Lift { piece, .. }, Cause::Blast) if self.settings.exploded => {
                    (piece, piece.side().map_or(side, |owner| !owner))
                }
                _ => continue,
            };
            let Some(kind) = spec.held_form(piece) else { continue };
            let change = self.settings.held_as.iter().find(|(types, _)| types.has(kind));
            let kind = change.map_or(kind, |&(_, kind)| kind);
            if self.captives == Captives::Hand {
                pos.change_hand(holder, kind, 1, Cause::Capture);
            } else {
                pos.change_prison(piece.side().unwrap_or(!side), kind, 1, Cause::Capture);
            }
        }
        if self.captives == Captives::Prison {
            prisons::swap_for_promotion(rules, pos, mv);
        }
        if mv.kind() == MoveKind::Drop {
            self.after_drop(rules, pos, mv.to());
        }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        match (mv.kind(), mv.becomes()) {
            (MoveKind::Drop, Some(kind)) => self.rejects_drop(rules, pos, kind, mv.to()),
            _ if self.settings.file_limit_binds_moves && self.overfills_file(pos, mv) => {
                Some("that file has as many of these pieces as it may")
            }
            _ if self.captives == Captives::Prison => prisons::rejects(rules, pos, mv),
            _ => None,
        }
    }
}
