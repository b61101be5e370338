//! A game's rules compiled to tables of one width.

use std::sync::{Arc, OnceLock};

use crate::attack::Threats;
use crate::castles::Castles;
use crate::definition::{Fault, Section};
use crate::mechanisms::{self, Keeps, Mechanism, RoyalCapture, Upsets};
use crate::movement::{Budget, Movement, Promoting};
use crate::walks::FreeWalks;
use crate::{
    Bits, Diagram, DiagramFault, Mark, Piece, PieceType, Position, Side, Spec, TypeSet, Wide,
};

pub struct Rules<B> {
    pub spec: Arc<Spec>,
    /// Every cell, holes included.
    pub cells: B,
    pub royal_types: TypeSet,
    /// The usual case, which spares a loop.
    sole_royal_type: Option<PieceType>,
    pub pawn_types: TypeSet,
    /// The types that capture en passant.
    pub passer_types: TypeSet,
    /// The shortcuts that the game's mechanisms make unsound.
    pub upsets: Upsets,
    /// The promises that all the rules make.
    pub keeps: Keeps,
    pub(crate) mechanisms: Vec<Box<dyn Mechanism<B>>>,
    pub(crate) royal_capture: RoyalCapture,
    movements: [Vec<Movement<B>>; 2],
    pub(crate) threats: Threats<B>,
    pub(crate) free_walks: FreeWalks<B>,
    /// The index of the mechanism that filters moves, if only one does.
    pub(crate) sole_filter: Option<usize>,
    pub(crate) castles: Castles<B>,
    pub(crate) first_move_types: TypeSet,
    /// Types whose promotion changes which pieces are royal.
    pub(crate) heirs: TypeSet,
    /// Some piece has a route that masks cannot foresee.
    pub(crate) tangled: bool,
    /// A game can end before a side runs out of moves.
    pub(crate) ends_early: bool,
    /// A side with fewer royal pieces than this has lost.
    pub(crate) royals_needed: [u32; 2],
    /// How many of each type each side starts with.
    pub(crate) start_counts: [Vec<u32>; 2],
    /// For each side, whether its royal piece can win alone (last) or with one piece of each type.
    pub(crate) can_win: [Vec<OnceLock<bool>>; 2],
}

impl<B: Bits> Rules<B> {
    pub(crate) fn compile(spec: Spec, root: Section) -> Result<Self, Fault> {
        let mut budget = Budget::new();
        let mut movements = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            for kind in spec.types() {
                let mut movement = Movement::compile(&spec, kind, side, &mut budget)?;
                movements.iter().flatten().for_each(|other| movement.share_tables(other));
                movements[side].push(movement);
            }
        }
        let royal_types = spec.types_where(|piece| piece.royal);
        let start_counts = Side::BOTH
            .map(|side| spec.types().map(|kind| spec.start_cells(kind, side).count()).collect());
        let royals_needed = start_counts.each_ref().map(|counts: &Vec<u32>| {
            let royals: u32 = royal_types.types().map(|kind| counts[kind.index()]).sum();
            match (spec.optional_royals, spec.spare_royals) {
                (true, _) => 0,
                (_, true) => royals.min(1),
                _ => royals,
            }
        });
        let mut rules = Rules {
            cells: B::of(spec.board.cells()),
            royal_types,
            sole_royal_type: royal_types
                .types()
                .next()
                .filter(|_| royal_types.types().count() == 1),
            pawn_types: spec.types_where(|piece| piece.pawn),
            passer_types: spec.types_where(crate::spec::PieceSpec::takes_en_passant),
            upsets: Upsets::default(),
            keeps: Keeps::NOTHING,
            mechanisms: Vec::new(),
            royal_capture: RoyalCapture::Assumed,
            threats: Threats::new(&spec, &movements),
            free_walks: FreeWalks::NONE,
            sole_filter: None,
            castles: Castles::new(&spec),
            first_move_types: spec.types_where(crate::spec::PieceSpec::has_first_moves),
            heirs: spec.types_where(|piece| {
                let mut targets = piece.promotion.iter().flat_map(|promotion| promotion.to.types());
                targets.any(|kind| royal_types.has(kind) != piece.royal)
            }),
            tangled: movements.iter().flatten().any(|movement| movement.tangled),
            ends_early: !spec.check || spec.spare_royals,
            royals_needed,
            start_counts,
            can_win: Side::BOTH.map(|_| vec![OnceLock::new(); spec.pieces.len() + 1]),
            movements,
            spec: Arc::new(spec),
        };
        rules.mechanisms = mechanisms::read(root, &rules)?;
        rules.upsets = rules
            .mechanisms
            .iter()
            .fold(Upsets::default(), |all, mechanism| all | mechanism.upsets());
        rules.royal_capture =
            rules.mechanisms().map(Mechanism::royal_capture).fold(rules.royal_capture, Ord::max);
        rules.upsets.check |= rules.royal_capture != RoyalCapture::Assumed;
        rules.upsets.powers |= rules.upsets.bans || rules.upsets.walks || rules.upsets.check;
        rules.upsets.follow_ups = !rules.spec.follow_ups.is_empty();
        rules.free_walks = FreeWalks::new(&rules)?;
        let filters = |rule: &dyn Mechanism<B>| rule.upsets().move_list;
        let is_sole = rules.mechanisms().filter(|&rule| filters(rule)).count() == 1;
        let first_filter = rules.mechanisms().position(filters);
        rules.sole_filter = first_filter.filter(|_| is_sole);
        rules.upsets.castlers =
            rules.spec.castling.iter().any(|castling| castling.king_types != royal_types);
        rules.ends_early |= rules.upsets.goal || rules.upsets.victims;
        rules.keeps =
            rules.mechanisms().map(Mechanism::keeps).fold(rules.core_keeps(), |a, b| a & b);
        Ok(rules)
    }

    fn core_keeps(&self) -> Keeps {
        let has_detours =
            self.movements.iter().flatten().any(|movement| movement.detours.is_some());
        let keeps = Keeps::ALL.without(Keeps::MOVES.when(has_detours));
        keeps.without(Keeps::CHECKS.when(self.tangled || self.ends_early))
    }

    /// Whether every attack on a royal piece is check, and nothing else is.
    #[inline(always)]
    pub fn is_check_plain(&self) -> bool {
        !self.upsets.powers && !self.upsets.victims
    }

    #[inline(always)]
    pub fn movement(&self, side: Side, kind: PieceType) -> &Movement<B> {
        &self.movements[side][kind.index()]
    }

    /// By type.
    #[inline(always)]
    pub fn movements(&self, side: Side) -> &[Movement<B>] {
        &self.movements[side]
    }

    #[inline(always)]
    pub fn royals(&self, pos: &Position<B>, side: Side) -> B {
        self.sole_royal_type
            .map_or_else(|| pos.of_types(self.royal_types), |kind| pos.of_type(kind))
            & pos.of_side(side)
    }

    /// Whether `side` may now promote to `kind`, one of the types that `promoting` offers.
    #[inline(always)]
    pub(crate) fn may_promote_to(
        &self,
        pos: &Position<B>,
        side: Side,
        promoting: &Promoting<B>,
        kind: PieceType,
    ) -> bool {
        !promoting.only_lost
            || (pos.of_type(kind) & pos.of_side(side)).count()
                < self.start_counts[side][kind.index()]
    }

    pub fn mechanisms(&self) -> impl Iterator<Item = &dyn Mechanism<B>> {
        self.mechanisms.iter().map(AsRef::as_ref)
    }

    /// The attributes that a piece of this game can have.
    pub fn attributes(&self) -> u32 {
        self.mechanisms.iter().fold(0, |flags, mechanism| flags | mechanism.attributes())
    }

    /// The moves that the side to move can still make in this turn.
    pub fn moves_left(&self, pos: &Position<B>) -> u32 {
        self.mechanisms.iter().find_map(|mechanism| mechanism.moves_left(pos)).unwrap_or(1)
    }

    /// The type that a piece turns into by capturing, if a rule changes it.
    pub fn captor_becomes(&self, captor: PieceType, victim: PieceType) -> Option<PieceType> {
        self.mechanisms.iter().find_map(|mechanism| mechanism.captor_becomes(captor, victim))
    }

    /// Equal for positions whose futures are the same, which a repetition's need not be.
    #[inline(always)]
    pub fn search_key(&self, pos: &Position<B>) -> u64 {
        self.mechanisms.iter().fold(pos.key(), |key, mechanism| key ^ mechanism.search_key(pos))
    }

    /// Rights that nobody can use would make a position differ from the same one reached in play.
    fn without_idle_rights(&self, diagram: &Diagram) -> Diagram {
        let (pos, mut diagram) = (Position::new(diagram), diagram.clone());
        diagram.unmoved = Wide::of(self.live_rights(&pos).cells());
        diagram.marks.retain(|mark| {
            mark.name != Mark::EN_PASSANT
                || pos.step() > 0
                || self.upsets.walks
                || self.pawns_bearing_on(&pos, mark.cells[0], pos.side()).any()
        });
        diagram
    }

    /// Checks a diagram for play, and returns every fault at once.
    pub fn set_up(&self, diagram: &Diagram) -> Result<Position<B>, Vec<DiagramFault>> {
        let mut completed = self.without_idle_rights(diagram);
        self.mechanisms.iter().for_each(|mechanism| mechanism.complete(&mut completed));
        let pos = Position::new(&completed);
        let board = &self.spec.board;
        let filled = board.holes.cells().filter(|&cell| diagram.piece_on(cell) != Piece::WALL);
        let mut faults: Vec<DiagramFault> =
            filled.map(|cell| DiagramFault::FilledHole(board.name(cell))).collect();
        // Where royal pieces can be captured, one missing means only that the game is over.
        let may_lose_royals = !self.spec.check || self.upsets.victims;
        let lost = Side::BOTH.map(|side| self.has_lost_royals(&pos, side));
        if lost == [true; 2] || !may_lose_royals {
            faults.extend(
                Side::BOTH.into_iter().filter(|&side| lost[side]).map(DiagramFault::NoRoyal),
            );
        }
        // A ply may end the game by leaving its own side in check.
        let is_at_rest = !pos.owes() && (!self.upsets.follow_ups || self.ending(&pos).is_none());
        if lost == [false; 2] && is_at_rest && self.in_check(&pos, !pos.side()) {
            faults.push(DiagramFault::WaitingInCheck(!pos.side()));
        }
        if pos.step() > 0 && !self.upsets.turns && !pos.owes() {
            faults.push(DiagramFault::Rule("a turn of this game has only one move"));
        }
        if !self.upsets.layers && diagram.men.iter().any(|piece| piece.has(Piece::LAYER)) {
            faults.push(DiagramFault::Rule("this game has no second board"));
        }
        if !pos.waiting().is_empty() && !self.mechanisms().any(Mechanism::keeps_waiting) {
            faults.push(DiagramFault::Rule("no piece waits off the board in this game"));
        }
        let origin = (Piece::HAS_ORIGIN, '@', "origins for its");
        for (flag, _, name) in Piece::ATTRIBUTES.into_iter().chain([origin]) {
            if flag & self.attributes() == 0 && pos.with_flag(flag).any() {
                faults.push(DiagramFault::Attribute(name));
            }
        }
        faults.extend(
            self.mechanisms
                .iter()
                .filter_map(|mechanism| mechanism.objects_to(&pos))
                .map(DiagramFault::Rule),
        );
        if faults.is_empty() && !self.can_go_on(&pos) {
            faults.push(DiagramFault::Rule("that follow-up cannot be owed here"));
        }
        if faults.is_empty() { Ok(pos) } else { Err(faults) }
    }
}
