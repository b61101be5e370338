//! Who attacks a cell.

use crate::movement::Movement;
use crate::{Actor, Bits, Cell, Move, PieceType, Position, Purpose, Rules, Side, Spec, View};

/// A row of the reverse tables has at least this many types.
const FEW: usize = 8;

/// The cells from which a piece type could ever attack.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origins<B> {
    /// The cell itself.
    pub on: B,
    /// A cell that an enemy royal piece could move to from there.
    pub near: B,
}

/// Reverse tables, by attacking side, target cell and type.
pub(crate) struct Threats<B> {
    origins: [Vec<Origins<B>>; 2],
    types: usize,
}

impl<B: Bits> Threats<B> {
    pub fn new(spec: &Spec, movements: &[Vec<Movement<B>>; 2]) -> Self {
        let types = spec.pieces.len().max(FEW);
        let origins = Side::BOTH.map(|side| {
            let mut table = vec![Origins::<B>::default(); spec.board.size() * types];
            for (kind, movement) in movements[side].iter().enumerate() {
                for from in spec.board.cells() {
                    movement.span[from]
                        .check
                        .each(|to| table[to.index() * types + kind].on |= B::single(from));
                }
            }
            let royals = spec.types_where(|piece| piece.royal);
            for cell in spec.board.cells() {
                let spans = royals.types().map(|royal| movements[!side][royal.index()].span[cell]);
                let flights = spans.fold(B::EMPTY, |all, span| all | span.quiet | span.capture);
                for kind in 0..types {
                    flights.each(|flight| {
                        let origins = table[flight.index() * types + kind].on;
                        table[cell.index() * types + kind].near |= origins;
                    });
                }
            }
            table
        });
        Threats { origins, types }
    }

    #[inline(always)]
    pub fn origins(&self, side: Side, kind: PieceType, cell: Cell) -> B {
        self.origins[side][cell.index() * self.types + kind.index()].on
    }

    /// The pieces of `side` that stand where they could attack `cell`, and those that could attack near it.
    #[inline(always)]
    pub fn suspects(&self, pos: &Position<B>, cell: Cell, side: Side) -> Origins<B> {
        let row = &self.origins[side][cell.index() * self.types..][..self.types];
        let mut found = Origins::<B>::default();
        let mut add = |origins: &Origins<B>, men: B| {
            found.on |= origins.on & men;
            found.near |= origins.near & men;
        };
        // With few types it is quicker to try them all than to pick out those on the board.
        if let Some((origins, men)) = row
            .first_chunk::<FEW>()
            .filter(|_| self.types == FEW)
            .zip(pos.by_type().first_chunk::<FEW>())
        {
            (0..FEW).for_each(|index| add(&origins[index], men[index]));
        } else {
            pos.present(side).types().for_each(|kind| add(&row[kind.index()], pos.of_type(kind)));
        }
        Origins { on: found.on & pos.of_side(side), near: found.near & pos.of_side(side) }
    }
}

impl<B: Bits> Rules<B> {
    /// The cells from which a piece could attack `cell` in some position.
    #[inline(always)]
    pub fn attack_origins(&self, side: Side, kind: PieceType, cell: Cell) -> B {
        self.threats.origins(side, kind, cell)
    }

    /// The pieces of `side` that stand where they could attack `cell` if the way were right.
    #[inline(always)]
    pub fn suspects(&self, pos: &Position<B>, cell: Cell, side: Side) -> B {
        self.threats.suspects(pos, cell, side).on
    }

    /// The pieces of `side` that could capture the enemy on `cell`.
    pub fn attackers(&self, pos: &Position<B>, cell: Cell, side: Side, purpose: Purpose) -> B {
        let suspects = self.suspects(pos, cell, side);
        if suspects.is_empty() && !self.upsets.victims && !self.upsets.walks {
            return B::EMPTY;
        }
        let mut attackers = B::EMPTY;
        if !self.upsets.powers && !self.upsets.victims {
            let view = self.plain_view(pos, side);
            suspects.when(view.victims.has(cell)).each(|from| {
                attackers |=
                    B::single(from).when(self.attacks(pos, side, from, cell, &view, purpose));
            });
            return attackers;
        }
        let men = if self.upsets.victims || self.upsets.walks { B::ALL } else { suspects };
        for view in
            self.views_of(pos, side, men, purpose).iter().filter(|view| view.victims.has(cell))
        {
            attackers |= self.attackers_in(pos, side, view, cell, purpose);
            for mechanism in &self.mechanisms {
                let may =
                    |&from: &Cell| self.ban(pos, side, Move::plain(from, cell), purpose).is_none();
                attackers |=
                    B::of(mechanism.attackers(self, pos, side, view, cell).cells().filter(may));
            }
        }
        attackers
    }

    /// The actors of `view` that could capture on `cell`, by whatever walks they have.
    pub fn attackers_in(
        &self,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        cell: Cell,
        purpose: Purpose,
    ) -> B {
        let altered = self.altered(pos, side, view, purpose);
        let mut attackers = B::EMPTY;
        (self.suspects(pos, cell, side) & view.actors | altered).without(cell).each(|from| {
            let actor = Actor { side, view, from, purpose };
            let attacks = if altered.has(from) || self.upsets.bans {
                self.could_take(pos, &actor, altered.has(from), cell)
            } else {
                self.attacks(pos, side, from, cell, view, purpose)
            };
            attackers |= B::single(from).when(attacks);
        });
        attackers
    }

    /// Whether the piece on `from` could capture on `cell` by one of its own moves.
    #[inline(always)]
    pub fn attacks(
        &self,
        pos: &Position<B>,
        side: Side,
        from: Cell,
        cell: Cell,
        view: &View<B>,
        purpose: Purpose,
    ) -> bool {
        let movement = self.movement(side, pos.piece_on(from).kind());
        let reach = movement.reach_to(from, cell, view.blockers, view.hurdles, pos.unmoved());
        let on_the_way = || {
            movement.open_detours(from, view, pos.unmoved()).any(|route| {
                let goes_on = route.reach.quiet.has(from) || route.reach.targets(view).any();
                route.reach.capture.has(cell) || (route.victim == Some(cell) && goes_on)
            })
        };
        (if purpose == Purpose::Check { reach.check } else { reach.capture }).has(cell)
            || (self.tangled && on_the_way())
    }
}
