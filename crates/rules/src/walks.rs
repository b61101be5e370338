//! Pieces that move as other types or from other cells, and moves that a rule forbids.

use crate::attack::Threats;
use crate::definition::Fault;
use crate::mechanisms::Mechanism;
use crate::movement::{Budget, Movement};
use crate::{
    Bits, Cell, Move, MoveKind, PieceType, Position, Purpose, Rules, Side, Spec, TypeSet, View,
};

/// A piece whose powers are asked for.
#[derive(Clone, Copy)]
pub struct Actor<'a, B> {
    pub side: Side,
    pub view: &'a View<B>,
    pub from: Cell,
    pub purpose: Purpose,
}

impl<B: Bits> Actor<'_, B> {
    /// What the piece sees when it has left its cell, to move from `start` and end among `ends`.
    pub fn view_from(&self, start: Cell, ends: B) -> View<B> {
        let (view, left) = (self.view, B::single(self.from).when(start != self.from));
        View {
            actors: B::single(start),
            blockers: view.blockers & !left,
            hurdles: view.hurdles & !left,
            victims: view.victims.without(self.from) & ends,
            open: view.open & ends,
        }
    }
}

/// The walks as they would be if no type were immobile anywhere, and the types that borrow them so.
pub(crate) struct FreeWalks<B> {
    walkers: TypeSet,
    tables: Option<Tables<B>>,
}

type Tables<B> = ([Vec<Movement<B>>; 2], Threats<B>);

impl<B: Bits> FreeWalks<B> {
    pub const NONE: Self = FreeWalks { walkers: TypeSet::NONE, tables: None };

    pub fn new(rules: &Rules<B>) -> Result<Self, Fault> {
        let walkers =
            rules.mechanisms().map(Mechanism::free_walkers).fold(TypeSet::NONE, TypeSet::with);
        let hindered = rules.spec.types_where(|piece| piece.immobile.is_some());
        if walkers.is_empty() || hindered.is_empty() {
            return Ok(FreeWalks { walkers, tables: None });
        }
        let (mut spec, mut budget) = (Spec::clone(&rules.spec), Budget::new());
        spec.pieces.iter_mut().for_each(|piece| piece.immobile = None);
        let mut movements = Side::BOTH.map(|side| rules.movements(side).to_vec());
        for (side, kind) in hindered.types().flat_map(|kind| Side::BOTH.map(|side| (side, kind))) {
            movements[side][kind.index()] = Movement::compile(&spec, kind, side, &mut budget)?;
        }
        let threats = Threats::new(&spec, &movements);
        Ok(FreeWalks { walkers, tables: Some((movements, threats)) })
    }
}

impl<B: Bits> Rules<B> {
    /// Whether a type uses a borrowed walk even where its owner is immobile, but never en passant.
    pub fn walks_freely(&self, kind: PieceType) -> bool {
        self.free_walks.walkers.has(kind)
    }

    #[inline]
    pub(crate) fn free_movement(&self, side: Side, kind: PieceType) -> &Movement<B> {
        let tables = self.free_walks.tables.as_ref();
        tables.map_or(self.movement(side, kind), |(movements, _)| &movements[side][kind.index()])
    }

    /// The cells from which any piece with the walk of `kind` could attack `cell`.
    #[inline]
    pub(crate) fn lent_origins(&self, side: Side, kind: PieceType, cell: Cell) -> B {
        let tables = self.free_walks.tables.as_ref();
        tables.map_or(&self.threats, |(_, threats)| threats).origins(side, kind, cell)
    }

    /// The tables by which a piece uses the walk of `kind`.
    #[inline]
    pub(crate) fn movement_as(
        &self,
        pos: &Position<B>,
        actor: &Actor<B>,
        kind: PieceType,
    ) -> &Movement<B> {
        if self.walks_freely(pos.piece_on(actor.from).kind()) {
            self.free_movement(actor.side, kind)
        } else {
            self.movement(actor.side, kind)
        }
    }

    /// The pieces that pass for one of `types` when they attack.
    #[inline]
    pub(crate) fn acting_as(&self, pos: &Position<B>, types: TypeSet) -> B {
        if !self.upsets.guises {
            return pos.of_types(types);
        }
        let guise = |cell| self.mechanisms().find_map(|rule| rule.guise(pos, cell));
        let passes = |&cell: &Cell| types.has(guise(cell).unwrap_or(pos.piece_on(cell).kind()));
        B::of(pos.men().cells().filter(passes))
    }

    /// Whether a move that a rule is asked about takes something. One that is only threatened does.
    pub(crate) fn captures(&self, pos: &Position<B>, mv: Move, purpose: Purpose) -> bool {
        purpose != Purpose::Play || self.victims(pos, mv).any()
    }

    /// Whether the mover's walks lead from `start` to the end of `mv`.
    pub(crate) fn reaches_from(&self, pos: &Position<B>, mv: Move, start: Cell) -> bool {
        let (side, from, purpose) = (pos.side(), mv.from(), Purpose::Play);
        self.views_of(pos, side, B::single(from), purpose)
            .iter()
            .filter(|view| view.actors.any())
            .any(|view| {
                let actor = Actor { side, view, from, purpose };
                self.walks(pos, &actor).types().any(|kind| {
                    let movement = self.movement_as(pos, &actor, kind);
                    let ends = match mv.kind() {
                        MoveKind::EnPassant => movement.span[start].all(),
                        MoveKind::Through => movement
                            .open_detours(start, view, pos.unmoved())
                            .filter(|route| route.victim == Some(mv.via()))
                            .fold(B::EMPTY, |ends, route| ends | route.reach.all()),
                        _ => {
                            movement.reach_in(start, view, pos.unmoved()).targets(view)
                                | movement.long_step_ends(start, view)
                        }
                    };
                    ends.has(mv.to())
                })
            })
    }

    /// The actors of `view` that may not move as their own type from their own cell.
    #[inline]
    pub fn altered(&self, pos: &Position<B>, side: Side, view: &View<B>, purpose: Purpose) -> B {
        if !self.upsets.walks {
            return B::EMPTY;
        }
        let each = self.mechanisms().map(|rule| rule.altered(self, pos, side, view, purpose));
        each.fold(B::EMPTY, |all, more| all | more) & view.actors
    }

    /// The types as which a piece moves.
    pub fn walks(&self, pos: &Position<B>, actor: &Actor<B>) -> TypeSet {
        let own = TypeSet::from_iter([pos.piece_on(actor.from).kind()]);
        self.mechanisms().fold(own, |so_far, rule| rule.walks(self, pos, actor, so_far))
    }

    /// Visits each cell from which a piece's moves begin, with what the piece sees from there.
    pub fn each_start(
        &self,
        pos: &Position<B>,
        actor: &Actor<B>,
        mut visit: impl FnMut(Cell, &View<B>),
    ) {
        let kind = pos.piece_on(actor.from).kind();
        let home = self.spec.piece(kind).confined.as_ref().map_or(B::ALL, |zone| {
            // A check that is no move reaches beyond the zone.
            let checks = self.movement(actor.side, kind).span[actor.from].check;
            zone.cells[actor.side].narrow::<B>() | checks.when(actor.purpose == Purpose::Check)
        });
        let mut look = |start, ends: B| visit(start, &actor.view_from(start, ends & home));
        if !self.mechanisms().any(|rule| rule.starts(self, pos, actor, &mut look)) {
            look(actor.from, B::ALL);
        }
    }

    /// Why `side` may not make a move, as far as that is known without making it.
    pub fn ban(
        &self,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        purpose: Purpose,
    ) -> Option<&'static str> {
        let mut rules = self.mechanisms().filter(|_| self.upsets.bans);
        rules.find_map(|rule| rule.forbids(self, pos, side, mv, purpose))
    }

    /// Whether a piece has a capture of `cell` that no rule forbids.
    pub(crate) fn could_take(
        &self,
        pos: &Position<B>,
        actor: &Actor<B>,
        is_altered: bool,
        cell: Cell,
    ) -> bool {
        if !is_altered {
            let movement = self.movement(actor.side, pos.piece_on(actor.from).kind());
            return self.takes_as(pos, actor, movement, (actor.from, actor.view), cell);
        }
        let (walks, mut takes) = (self.walks(pos, actor), false);
        let view = View { victims: B::single(cell), ..*actor.view };
        self.each_start(pos, &Actor { view: &view, ..*actor }, |start, view| {
            let as_type = |kind| {
                self.takes_as(pos, actor, self.movement_as(pos, actor, kind), (start, view), cell)
            };
            takes = takes || (view.victims.has(cell) && walks.types().any(as_type));
        });
        takes
    }

    pub(crate) fn takes_as(
        &self,
        pos: &Position<B>,
        actor: &Actor<B>,
        movement: &Movement<B>,
        (start, view): (Cell, &View<B>),
        cell: Cell,
    ) -> bool {
        let Actor { side, from, purpose, .. } = *actor;
        let may = |mv| self.ban(pos, side, mv, purpose).is_none();
        let reach = movement.reach_to(start, cell, view.blockers, view.hurdles, pos.unmoved());
        let lands = if purpose == Purpose::Check { reach.check } else { reach.capture };
        let on_the_way = || {
            movement.open_detours(start, view, pos.unmoved()).any(|route| {
                let landing = View { open: actor.view.open, ..*view };
                let ends = route.reach.targets(&landing) | route.reach.quiet & B::single(start);
                let ends =
                    ends.when(route.victim == Some(cell)) | route.reach.capture & B::single(cell);
                let through =
                    |to| route.victim.map(|via| Move::new(MoveKind::Through, from, to).by(via));
                ends.cells().filter_map(through).any(may)
            })
        };
        (lands.has(cell) && may(Move::plain(from, cell))) || (self.tangled && on_the_way())
    }
}
