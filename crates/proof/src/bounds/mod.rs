//! Giving up where the men are too far from any position that reaches the goal.
//!
//! Every bound counts moves on a board with nothing in the way, so real play needs at least as many.

mod distances;
mod memo;
mod nets;
mod planner;
mod plans;
mod strategies;
mod target;
mod weaver;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use heterodox_rules::mechanisms::Keeps;
use heterodox_rules::{Bits, Cell, MoveList, Position, Rules, Side, TypeSet};

use crate::Goal;
use crate::script::Script;
use distances::{Distances, FAR, Man};
use memo::MOST_MEN;
use nets::{NetTables, Nets};
pub use planner::Planner;
pub use plans::Plans;
use plans::{Pursuit, Roster};
use strategies::Strategies;
use target::Target;

/// With more plans than this for a mate, sifting them costs more than nets do.
const MOST_MATES: usize = 20_000;
const FEW_PLANS: usize = 32;

/// What all threads know of a problem's distances.
pub struct Bounds<'r, B> {
    rules: &'r Rules<B>,
    root: &'r Position<B>,
    distances: Distances<'r, B>,
    /// The side that is to reach the goal.
    side: Side,
    pub is_mate: bool,
    nets: Option<NetTables<'r, B>>,
    target: Option<Target>,
    /// Present if final positions can be planned.
    roster: Option<Roster>,
}

impl<'r, B: Bits> Bounds<'r, B> {
    /// `None` where the goal has no bounds, or the rules do not promise enough for them.
    pub fn new(rules: &'r Rules<B>, root: &'r Position<B>, script: &Script) -> Option<Self> {
        let (side, keeps) = (script.achiever(), rules.keeps);
        let is_small =
            Side::BOTH.iter().all(|&side| (root.of_side(side).count() as usize) < MOST_MEN);
        let needed = if script.goal.is_position() {
            Keeps::MOVES_CAPTORS
        } else {
            Keeps::MOVES | Keeps::QUIET_MOVES | Keeps::JOURNEYS
        };
        if !keeps.has(needed) || root.neutrals().any() || !is_small {
            return None;
        }
        let distances = Distances::new(rules, root, B::EMPTY);
        let mut bounds = Bounds {
            rules,
            root,
            distances,
            side,
            is_mate: script.goal.is_mate(),
            nets: None,
            target: None,
            roster: None,
        };
        if let Some(diagram) = script.target.as_ref().filter(|_| script.goal.is_position()) {
            let target = Target::new(rules, diagram);
            let distances = target.distances(rules, root);
            return Some(Bounds { distances, target: Some(target), ..bounds });
        }
        let needs_check = script.goal.needs_check()?;
        if !keeps.has(Keeps::CHECKS) || script.options.quodlibet || !bounds.has_steady_royals() {
            return None;
        }
        let most = script.most_moves(!side);
        bounds.nets =
            Some(NetTables::new(rules, &bounds.distances, root, (side, needs_check), most));
        let is_plain = |kind| {
            Side::BOTH.map(|side| rules.movement(side, kind)).iter().all(|movement| {
                movement
                    .promoting
                    .as_ref()
                    .is_none_or(heterodox_rules::movement::Promoting::is_always_possible)
            }) && !rules.movement(side, kind).needs_hurdles()
        };
        if script.goal != Goal::MateOrStalemate
            && keeps == Keeps::ALL
            && rules.is_check_plain()
            && bounds.kinds(root.men()).types().all(is_plain)
        {
            bounds.roster = Some(Roster::new(rules, root));
        }
        Some(bounds)
    }

    /// The types that the men on `cells` are or can become.
    fn kinds(&self, cells: B) -> TypeSet {
        let of_side = |side| {
            let men =
                (cells & self.root.of_side(side)).cells().map(|cell| Man::on(self.root, cell));
            men.flat_map(move |man| self.distances.from(side, man).kinds.types())
        };
        Side::BOTH.into_iter().flat_map(of_side).collect()
    }

    /// Whether the defender has one royal piece that stays what it is, and no piece becomes royal.
    fn has_steady_royals(&self) -> bool {
        let (royals, king) =
            (self.root.of_types(self.rules.royal_types), self.rules.royals(self.root, !self.side));
        king.count() == 1
            && self.kinds(king).types().count() == 1
            && self.kinds(self.root.men() & !royals).common(self.rules.royal_types).is_empty()
    }

    /// Something to list the final positions within `moves`, if they can be planned.
    pub fn planner<'p>(
        &'p self,
        moves: [u32; 2],
        most_steps: u64,
        memory: usize,
        halt: &'p AtomicBool,
    ) -> Option<Planner<'p, B>> {
        // Against a defender who never moves, nets do as well.
        let is_useful = moves.iter().all(|&moves| moves < FAR.into())
            && (moves[!self.side] > 0 || !self.is_mate);
        let roster = self.roster.as_ref().filter(|_| is_useful)?;
        // Beside the plans themselves, a search holds a list of them for each move of its line.
        let most_plans = memory / (4 * roster.men.len() + 24 + 16 * (moves[0] + moves[1]) as usize);
        let most_plans = if self.is_mate { most_plans.min(MOST_MATES) } else { most_plans };
        let limits = (most_steps, most_plans, halt);
        Some(Planner::new(
            self.rules,
            &self.distances,
            self.root,
            roster,
            (self.side, self.is_mate, moves),
            limits,
        ))
    }
}

/// What one thread's line could still lead to.
pub struct Outlook<'b, B> {
    bounds: &'b Bounds<'b, B>,
    nets: Nets<B>,
    strategies: Strategies<B>,
    /// The cells on which the royal piece could be caught.
    pub cells: B,
    plans: Option<(&'b Roster, Arc<Plans>, Pursuit)>,
}

impl<'b, B: Bits> Outlook<'b, B> {
    pub fn new(bounds: &'b Bounds<'b, B>, memory: usize) -> Self {
        Outlook {
            bounds,
            nets: Nets::new(memory),
            strategies: Strategies::new(memory),
            cells: B::ALL,
            plans: None,
        }
    }

    /// Must be called in the problem's position.
    pub fn adopt(&mut self, plans: Option<Arc<Plans>>) {
        self.plans = self.bounds.roster.as_ref().zip(plans).map(|(roster, plans)| {
            let pursuit = Pursuit::new(roster, &plans);
            (roster, plans, pursuit)
        });
    }

    #[inline(always)]
    pub fn follow(&mut self, pos: &Position<B>) {
        if let Some((roster, _, pursuit)) = &mut self.plans {
            pursuit.follow(roster, pos.changes());
        }
    }

    #[inline(always)]
    pub fn unfollow(&mut self) {
        if let Some((roster, _, pursuit)) = &mut self.plans {
            pursuit.unfollow(roster);
        }
    }

    /// Whether the goal may be within `moves`, by the quick tests. It narrows `cells`, which the
    /// caller restores.
    #[inline]
    pub fn may_reach(&mut self, pos: &Position<B>, moves: [u32; 2]) -> bool {
        let Bounds { distances, nets, target, .. } = self.bounds;
        match (nets, target) {
            _ if self.plans.is_some() || moves.iter().any(|&moves| moves >= FAR.into()) => true,
            (Some(tables), _) => {
                self.cells = self.nets.narrow(tables, distances, pos, moves, self.cells);
                self.cells.any()
            }
            (_, Some(target)) if target.has_plain_routes(self.bounds.rules, pos) => {
                self.strategies.allow(target, distances, pos, moves)
            }
            (_, Some(target)) => target.is_near(distances, pos, moves),
            _ => true,
        }
    }

    /// Drops moves that lead a man too far off every route to the target.
    #[inline]
    pub fn keep_on_route(&self, pos: &Position<B>, moves: [u32; 2], list: &mut MoveList) {
        if self
            .bounds
            .target
            .as_ref()
            .is_some_and(|target| target.has_plain_routes(self.bounds.rules, pos))
        {
            self.strategies.keep_on_route(pos, moves[pos.side()], list);
        }
    }

    /// Whether the royal piece could not be caught on `cell` in `moves`, with no other defender moving.
    pub fn is_haven(&self, pos: &Position<B>, cell: Cell, moves: u32) -> bool {
        self.bounds
            .nets
            .as_ref()
            .is_some_and(|nets| !nets.has_net(&self.bounds.distances, pos, cell, moves))
    }

    /// Whether sifting the plans takes less time than asking the table.
    #[inline]
    pub fn has_few_plans(&self) -> bool {
        self.plans.as_ref().is_some_and(|(.., pursuit)| pursuit.len() < FEW_PLANS)
    }

    /// Whether a plan is within `moves`. If so, [`Outlook::leave`] must follow. It narrows `cells` too.
    #[inline]
    pub fn enter(&mut self, pos: &Position<B>, moves: [u32; 2]) -> bool {
        let Some((roster, plans, pursuit)) = &mut self.plans else { return true };
        // A man that can be taken en passant is not where it is captured.
        let needs_meetings = !self.bounds.is_mate && pos.marks().is_empty();
        self.cells = pursuit.enter(
            (roster, plans, &self.bounds.distances),
            self.bounds.side,
            moves,
            needs_meetings,
        );
        self.cells.any()
    }

    #[inline]
    pub fn leave(&mut self) {
        if let Some((.., pursuit)) = &mut self.plans {
            pursuit.leave();
        }
    }
}
