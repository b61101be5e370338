//! The last moves before a mate or stalemate, judged by sets of cells without making them.
//!
//! A move that only carries a man from cell to cell can end play only if every flight of the royal
//! piece is then attacked. Masks may let a move through that does not, but never hold one back.

mod loans;
mod openers;
mod replies;

use heterodox_rules::mechanisms::Keeps;
use heterodox_rules::movement::{Movement, Way};
use heterodox_rules::{
    Bits, Cell, Move, MoveKind, MoveList, PieceType, Position, Rules, Side, TypeSet,
};

/// The board around a royal piece, which may differ from the position by a move of its side.
#[derive(Clone, Copy)]
pub struct Scene<B> {
    pub king: Cell,
    /// Where it can step whatever else is on the board, to an empty cell and to a capture.
    steps: B,
    grabs: B,
    men: B,
    /// The men of the side that is to reach the goal, and those that they may capture.
    attackers: B,
    victims: B,
}

pub struct Masks<'r, B> {
    rules: &'r Rules<B>,
    keeps: Keeps,
    /// The side that is to reach the goal.
    side: Side,
    needs_check: bool,
    /// No rule adds moves but by lending walks.
    only_lends: bool,
    /// The types that may attack less when a man is taken off the board.
    hoppers: TypeSet,
    /// For each attacker, the flights that it guards or could be uncovered to guard.
    covers: Box<[B; Cell::LIMIT]>,
    /// For each defender, the targets of its moves that [`Masks::keep_openers`] keeps.
    wanted: Box<[B; Cell::LIMIT]>,
    /// By the cell of the attackers' own royal piece, where they could be pinned.
    pinnable: Box<[Option<B>; Cell::LIMIT]>,
}

/// The moves that could make a piece attack a cell: those from `from`, and those to `to`.
#[derive(Clone, Copy, Default)]
struct Need<B> {
    from: B,
    to: B,
}

impl<B: Bits> Need<B> {
    /// Adds the moves of `movers` that could open `way`.
    #[inline(always)]
    fn open(&mut self, way: Way<B>, men: B, movers: B) {
        let (surplus, missing) = match way {
            Way::Exact { clear, hurdles } => (clear & men, hurdles & !men),
            Way::Screened(cells) => match cells & men {
                screens if screens.is_empty() => return self.to |= cells,
                screens if !screens.has_several() => (B::EMPTY, B::EMPTY),
                screens => return self.from |= screens & movers,
            },
        };
        if surplus.any() {
            self.from |= (surplus & movers).when(!surplus.has_several());
        } else if missing.any() {
            self.to |= missing.when(!missing.has_several());
        } else {
            self.from = B::ALL;
        }
    }
}

/// The ends of a piece's long steps, whether or not they are blocked.
#[inline(always)]
pub fn long_steps<B: Bits>(movement: &Movement<B>, from: Cell, blockers: B) -> B {
    let Some(steps) = &movement.long_steps else { return B::EMPTY };
    B::of(steps[from].iter().filter(|step| (step.passed & blockers).is_empty()).map(|step| step.to))
}

/// The cells on which a move of a piece that is not intricate can be blocked.
#[inline(always)]
pub fn ridden_cells<B: Bits>(movement: &Movement<B>, from: Cell, to: Cell) -> B {
    let mut cells = B::EMPTY;
    movement.ways(from, to, B::EMPTY, |way| match way {
        Way::Exact { clear, .. } | Way::Screened(clear) => cells |= clear,
    });
    cells
}

impl<'r, B: Bits> Masks<'r, B> {
    /// `None` where the rules do not promise enough.
    pub fn new(rules: &'r Rules<B>, side: Side, needs_check: bool) -> Option<Self> {
        let (keeps, movements) = (rules.keeps, rules.movements(side));
        let hoppers = rules.spec.types().filter(|kind| movements[kind.index()].needs_hurdles());
        keeps.has(Keeps::QUIET_MOVES | Keeps::LOANS).then(|| Masks {
            rules,
            keeps,
            side,
            needs_check,
            only_lends: rules
                .mechanisms()
                .all(|rule| rule.upsets().walks || rule.keeps().has(Keeps::MOVES)),
            hoppers: hoppers.collect(),
            covers: Box::new([B::EMPTY; Cell::LIMIT]),
            wanted: Box::new([B::EMPTY; Cell::LIMIT]),
            pinnable: Box::new([None; Cell::LIMIT]),
        })
    }

    /// `None` unless the other side has one royal piece of its own.
    #[inline(always)]
    pub fn scene(&self, pos: &Position<B>) -> Option<Scene<B>> {
        let (royals, attackers) = (self.rules.royals(pos, !self.side), pos.of_side(self.side));
        if royals.is_empty() || royals.has_several() || (royals & attackers).any() {
            return None;
        }
        let (king, victims) = (royals.first(), pos.of_side(!self.side) & !royals);
        let [steps, grabs] = self.steps(pos, pos.piece_on(king).kind(), king);
        Some(Scene { king, steps, grabs, men: pos.men(), attackers, victims })
    }

    #[inline(always)]
    fn steps(&self, pos: &Position<B>, kind: PieceType, from: Cell) -> [B; 2] {
        let reach = self.rules.movement(!self.side, kind).reach(from, B::ALL, B::EMPTY, B::EMPTY);
        [
            (reach.quiet & !pos.walls()).when(self.keeps.has(Keeps::FLIGHTS)),
            reach.capture.when(self.keeps.has(Keeps::ROYAL_CAPTURES)),
        ]
    }

    #[inline(always)]
    fn movement(&self, pos: &Position<B>, cell: Cell) -> &'r Movement<B> {
        self.rules.movement(self.side, pos.piece_on(cell).kind())
    }

    #[inline(always)]
    fn has_loans(&self) -> bool {
        !self.keeps.has(Keeps::CHECKS)
    }

    #[inline(always)]
    fn may_castle(&self, pos: &Position<B>) -> bool {
        let castlers = || self.rules.castlers(pos, self.side, self.rules.royals(pos, self.side));
        pos.unmoved().any() && (pos.unmoved() & castlers()).any()
    }

    /// Lists the attackers' moves, legal or not, that could end play. Returns whether it could.
    #[inline(always)]
    pub fn list(&mut self, pos: &Position<B>, scene: &Scene<B>, list: &mut MoveList) -> bool {
        let has_special_moves = !pos.marks().is_empty() || self.may_castle(pos);
        if self.has_loans() {
            let is_known = !has_special_moves && self.keeps.has(Keeps::CAPTURES) && self.only_lends;
            if is_known {
                self.list_with_loans(pos, scene, list);
            }
            return is_known;
        } else if has_special_moves || !self.keeps.has(Keeps::MOVES) {
            self.rules.generate_untested(pos, list);
            self.keep_enders(pos, scene, list);
        } else {
            self.visit(pos, scene, |mv| {
                list.push(mv);
                false
            });
        }
        true
    }

    /// The moves after which a piece that stays where it is could attack the royal piece.
    #[inline(always)]
    fn discoveries(&self, pos: &Position<B>, scene: &Scene<B>) -> Need<B> {
        let mut need = Need { from: B::ALL.when(!self.needs_check), to: B::EMPTY };
        (self.rules.suspects(pos, scene.king, self.side) & scene.attackers).each(|from| {
            self.movement(pos, from).ways(from, scene.king, pos.unmoved(), |way| {
                need.open(way, scene.men, scene.attackers);
            });
        });
        need
    }

    /// Fills `covers`, as if only `blockers` were in the way. Returns the flights that no attacker
    /// covers and those that only one does.
    #[inline(always)]
    fn cover(
        &mut self,
        pos: &Position<B>,
        scene: &Scene<B>,
        blockers: impl Fn(&Movement<B>, Cell) -> B,
    ) -> [B; 2] {
        let (flights, mut once, mut twice) = (scene.flights(), B::EMPTY, B::EMPTY);
        for from in scene.attackers.cells() {
            let kind = pos.piece_on(from).kind();
            let movement = self.rules.movement(self.side, kind);
            let mut cover = movement.span[from].check & flights;
            if cover.any() && movement.only_leaps().is_none() && !self.hoppers.has(kind) {
                cover &=
                    movement.reach(from, blockers(movement, from), B::EMPTY, pos.unmoved()).check;
            }
            self.covers[from.index()] = cover;
            twice |= once & cover;
            once |= cover;
        }
        [flights & !once, once & !twice]
    }

    /// The cells on which a piece would deal with `flight`.
    #[inline(always)]
    fn guard_posts(&self, scene: &Scene<B>, kind: PieceType, flight: Cell) -> B {
        self.rules.attack_origins(self.side, kind, flight) | B::single(flight) & !scene.grabs
    }

    /// Visits the attackers' moves that could end play, legal or not, until `stop` is true of one.
    #[inline]
    fn visit(
        &mut self,
        pos: &Position<B>,
        scene: &Scene<B>,
        mut stop: impl FnMut(Move) -> bool,
    ) -> bool {
        let defenders = (scene.men & !scene.attackers).without(scene.king);
        let [open, single] = self.cover(pos, scene, |_, _| defenders);
        let mut discoveries = None;
        // What a capture leads to is not known here, if it has side effects.
        let wild = scene.victims.when(!self.keeps.has(Keeps::CAPTURES));
        for from in scene.attackers.cells() {
            let kind = pos.piece_on(from).kind();
            let movement = self.rules.movement(self.side, kind);
            let unguarded = open | single & self.covers[from.index()];
            let promoting =
                movement.promoting.as_ref().filter(|promoting| promoting.origins.has(from));
            let guards = |kind| {
                let mut posts = B::ALL;
                unguarded.each(|flight| posts &= self.guard_posts(scene, kind, flight));
                posts
            };
            let (span, long) =
                (&movement.span[from], long_steps(movement, from, scene.men) & !scene.men);
            let (range, own_guards) = (span.quiet | span.capture | long, guards(kind));
            if promoting.is_none() && (range & (own_guards | wild)).is_empty() {
                continue;
            }
            let discoveries = *discoveries.get_or_insert_with(|| self.discoveries(pos, scene));
            let checks = |kind| {
                self.rules.attack_origins(self.side, kind, scene.king)
                    | discoveries.to
                    | B::ALL.when(discoveries.from.has(from))
            };
            let (own_posts, posts) =
                (own_guards & checks(kind) | wild, |kind| guards(kind) & checks(kind) | wild);
            if promoting.is_none() && (range & own_posts).is_empty() {
                continue;
            }
            let reach = movement.reach(from, scene.men | pos.walls(), scene.men, pos.unmoved());
            let plain = reach.quiet & !scene.men | reach.capture & scene.victims;
            let targets = (plain | long) & !pos.walls();
            let mut stops = |targets: B, becomes: Option<PieceType>| {
                targets.cells().any(|to| {
                    let way = if plain.has(to) { MoveKind::Plain } else { MoveKind::LongStep };
                    let mv = Move::new(way, from, to);
                    (wild.has(to)
                        || self.is_net(
                            pos,
                            scene,
                            (Some(from), to, becomes.unwrap_or(kind)),
                            self.needs_check,
                        ))
                        && stop(becomes.map_or(mv, |kind| mv.becoming(kind)))
                })
            };
            let promotes = promoting
                .map_or(B::EMPTY, |promoting| targets & promoting.targets(from, scene.victims));
            let forced = promoting.map_or(B::EMPTY, |promoting| promotes & promoting.forced);
            let mut kinds = promoting.into_iter().flat_map(|promoting| promoting.to.types());
            if stops(targets & !forced & own_posts, None)
                || (promotes.any() && kinds.any(|kind| stops(promotes & posts(kind), Some(kind))))
            {
                return true;
            }
        }
        false
    }

    /// Keeps those of the attackers' moves that could end play.
    fn keep_enders(&self, pos: &Position<B>, scene: &Scene<B>, list: &mut MoveList) {
        let discoveries = self.discoveries(pos, scene);
        list.retain(|mv| {
            let (from, to) = ((mv.kind() != MoveKind::Drop).then(|| mv.from()), mv.to());
            let kind = mv.becomes().unwrap_or_else(|| pos.piece_on(mv.from()).kind());
            let may_check = || {
                (self.rules.attack_origins(self.side, kind, scene.king) | discoveries.to).has(to)
                    || from.map_or(discoveries.from == B::ALL, |from| discoveries.from.has(from))
            };
            !self.is_simple(scene, mv)
                || (may_check() && self.is_net(pos, scene, (from, to, kind), self.needs_check))
        });
    }

    /// Whether a move does nothing but put a man on its target.
    #[inline(always)]
    fn is_simple(&self, scene: &Scene<B>, mv: Move) -> bool {
        matches!(mv.kind(), MoveKind::Plain | MoveKind::LongStep | MoveKind::Drop)
            && (self.keeps.has(Keeps::CAPTURES) || !scene.men.has(mv.to()))
    }

    /// Whether every flight is attacked after a simple move, and the royal piece too if it must be.
    #[inline]
    fn is_net(
        &self,
        pos: &Position<B>,
        scene: &Scene<B>,
        (from, to, kind): (Option<Cell>, Cell, PieceType),
        needs_check: bool,
    ) -> bool {
        let after = scene.after_attack(B::of(from), to);
        let men = after.men.without(scene.king);
        let mut open = after.flights() | B::single(scene.king).when(needs_check);
        // All that a hopper attacks costs far more than one cell, and most of its moves give no check.
        if needs_check && !pos.present(self.side).common(self.hoppers).is_empty() {
            let checks = |movement: &Movement<B>, from: Cell| {
                let reach = || movement.reach_to(from, scene.king, men | pos.walls(), men, B::ALL);
                movement.span[from].check.has(scene.king) && reach().check.has(scene.king)
            };
            let mut others = after.attackers.without(to).cells();
            if !checks(self.rules.movement(self.side, kind), to)
                && !others.any(|other| checks(self.movement(pos, other), other))
            {
                return false;
            }
        }
        let attacks = |movement: &Movement<B>, from, open: B| {
            if (movement.span[from].check & open).is_empty() {
                return B::EMPTY;
            }
            movement.reach(from, men | pos.walls(), men, pos.unmoved().with(to)).check
        };
        open &= !attacks(self.rules.movement(self.side, kind), to, open);
        for other in after.attackers.without(to).cells() {
            open &= !attacks(self.movement(pos, other), other, open);
        }
        open.is_empty()
    }
}

impl<B: Bits> Scene<B> {
    #[inline(always)]
    fn flights(&self) -> B {
        self.steps & !self.men | self.grabs & self.attackers
    }

    #[inline(always)]
    fn after_attack(&self, from: B, to: Cell) -> Self {
        Scene {
            men: (self.men & !from).with(to),
            attackers: (self.attackers & !from).with(to),
            victims: (self.victims & !from).without(to),
            ..*self
        }
    }
}
