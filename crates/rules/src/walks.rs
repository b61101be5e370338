//! Pieces that move as other types or from other cells, and moves that a rule forbids.

use crate::movement::Movement;
use crate::{Bits, Cell, Move, MoveKind, Position, Purpose, Rules, Side, TypeSet, View};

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

impl<B: Bits> Rules<B> {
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
        let mut look = |start, ends| visit(start, &actor.view_from(start, ends));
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
        let view = View { victims: actor.view.victims.with(cell), ..*actor.view };
        self.each_start(pos, &Actor { view: &view, ..*actor }, |start, view| {
            let as_type = |kind| {
                self.takes_as(pos, actor, self.movement(actor.side, kind), (start, view), cell)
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
                let ends = route.reach.targets(view) | route.reach.quiet & B::single(start);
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
