//! One move earlier: which of the defender's moves could let the attackers end play at once.
//!
//! Each move that the attackers could then have fails for some reasons now: its way is blocked, it
//! gives no check, a flight is open, the piece is captured. One move must remove all of them.

use heterodox_rules::mechanisms::Keeps;
use heterodox_rules::movement::{Movement, Promoting, Way};
use heterodox_rules::{Bits, Cell, Move, MoveKind, MoveList, PieceType, Position};

use super::{Masks, Need, Scene, long_steps, ridden_cells};

/// More needs than this are not noted, which only lets more moves through.
const MOST_NEEDS: usize = 6;
/// Fewer moves than this are quicker judged one by one.
const FEW_MOVES: usize = 6;

/// Needs that one move must meet together.
struct Needs<B> {
    each: [Need<B>; MOST_NEEDS],
    count: usize,
}

impl<B: Bits> Needs<B> {
    /// Returns whether it can be met.
    #[inline(always)]
    fn add(&mut self, need: Need<B>) -> bool {
        if need.from != B::ALL && self.count < MOST_NEEDS {
            self.each[self.count] = need;
            self.count += 1;
        }
        (need.from | need.to).any()
    }

    /// Where a move from one of `origins` could go.
    #[inline(always)]
    fn targets(&self, origins: B) -> B {
        let unmet = self.each[..self.count].iter().filter(|need| (need.from & origins).is_empty());
        unmet.fold(B::ALL, |targets, need| targets & need.to)
    }
}

/// The defender's moves that are kept: any to `targets`, and from `origins` what `wanted` says.
struct Kept<B> {
    targets: B,
    origins: B,
}

impl<B: Bits> Masks<'_, B> {
    /// Keeps those of the defender's moves after which the attackers might end play.
    pub fn keep_openers(&mut self, pos: &Position<B>, list: &mut MoveList) {
        let Some(scene) = self.scene(pos) else { return };
        if !self.keeps.has(Keeps::MOVES | Keeps::CAPTURES | Keeps::CHECKS) || self.may_castle(pos) {
            return;
        }
        let has_hoppers = !pos.present(self.side).common(self.hoppers).is_empty();
        let kept =
            if has_hoppers || list.len() < FEW_MOVES { None } else { self.kept(pos, &scene) };
        list.retain(|mv| {
            let from = mv.from();
            // A long step may be taken en passant, and a neutral piece is an attacker too.
            if mv.kind() != MoveKind::Plain || scene.attackers.has(from) {
                return true;
            }
            let is_kept = |kept: &Kept<B>| {
                (kept.targets | self.wanted[from.index()].when(kept.origins.has(from))).has(mv.to())
            };
            (from == scene.king || kept.as_ref().is_none_or(is_kept))
                && self.may_open(pos, &scene, mv)
        });
    }

    #[inline(never)]
    fn may_open(&mut self, pos: &Position<B>, scene: &Scene<B>, mv: Move) -> bool {
        let (from, to) = (mv.from(), mv.to());
        if mv.becomes().is_some_and(|kind| self.rules.royal_types.has(kind) || from == scene.king) {
            return true;
        }
        let mut after = Scene {
            men: scene.men.without(from).with(to),
            attackers: scene.attackers.without(to),
            victims: scene.victims.without(from).with(to),
            ..*scene
        };
        if from == scene.king {
            [after.steps, after.grabs] = self.steps(pos, pos.piece_on(from).kind(), to);
            (after.king, after.victims) = (to, after.victims.without(to));
        }
        self.visit(pos, &after, |_| true)
    }

    /// For moves by other pieces than the royal one. `None` if all must be kept.
    fn kept(&mut self, pos: &Position<B>, scene: &Scene<B>) -> Option<Kept<B>> {
        let movers = scene.victims & !scene.attackers;
        // The defenders that a line would meet first can step aside, but not those behind them.
        let behind = |movement: &Movement<B>, from| {
            if movement.is_intricate() {
                B::EMPTY
            } else {
                movers & !movement.reach(from, movers, B::EMPTY, B::EMPTY).check
            }
        };
        let [open, single] = self.cover(pos, scene, behind);
        // The men on lines to the royal piece, and the attackers that could uncover such a line.
        let (mut shields, mut openers) = (B::EMPTY, B::ALL.when(!self.needs_check));
        self.rules.suspects(pos, scene.king, self.side).each(|from| {
            self.movement(pos, from).ways(from, scene.king, pos.unmoved(), |way| {
                if let Way::Exact { clear, .. } = way {
                    let (own, others) = (clear & scene.attackers, clear & movers);
                    shields |= clear;
                    // With a check that does not count as one, any move may make it count.
                    openers |= B::ALL.when(
                        (own | others).is_empty()
                            || (own.is_empty() && !self.rules.is_check_plain()),
                    );
                    openers |= own.when(!own.has_several() && !others.has_several());
                }
            });
        });
        let mut kept = Kept { targets: B::EMPTY, origins: B::EMPTY };
        for from in scene.attackers.cells() {
            let (kind, movement) = (pos.piece_on(from).kind(), self.movement(pos, from));
            let unguarded = open | single & self.covers[from.index()];
            let span = &movement.span[from];
            let targets = (span.quiet | span.capture | long_steps(movement, from, B::EMPTY))
                .without(scene.king);
            let promoting =
                movement.promoting.as_ref().filter(|promoting| promoting.origins.has(from));
            for kind in
                promoting.into_iter().flat_map(|promoting| promoting.to.types()).chain([kind])
            {
                if self.hoppers.has(kind) {
                    return None;
                }
                let checks = self.rules.attack_origins(self.side, kind, scene.king)
                    | B::ALL.when(openers.has(from));
                // The defender can block one flight.
                let (mut all, mut all_but_one) = (targets & checks, targets & checks);
                unguarded.each(|flight| {
                    let posts = self.guard_posts(scene, kind, flight);
                    all_but_one = all_but_one & posts | all;
                    all &= posts;
                });
                for to in all_but_one.cells() {
                    let is_alone = !openers.has(from);
                    if let Some(needs) = self.needs(pos, scene, (from, to, kind), is_alone, shields)
                    {
                        self.note(&needs, movers, &mut kept);
                    }
                }
                if kept.targets == B::ALL {
                    return None;
                }
            }
        }
        Some(kept)
    }

    #[inline(always)]
    fn note(&mut self, needs: &Needs<B>, movers: B, kept: &mut Kept<B>) {
        kept.targets |= needs.targets(B::EMPTY);
        let origins = needs.each[..needs.count].iter().fold(B::EMPTY, |all, need| all | need.from);
        (origins & movers).each(|from| {
            let wanted = &mut self.wanted[from.index()];
            *wanted = wanted.when(kept.origins.has(from)) | needs.targets(B::single(from));
        });
        kept.origins |= origins & movers;
    }

    /// What the defender must do for one move to end play, unless nothing would help.
    /// If the move `is_alone`, no other piece can give check after it.
    #[inline]
    fn needs(
        &self,
        pos: &Position<B>,
        scene: &Scene<B>,
        (from, to, kind): (Cell, Cell, PieceType),
        is_alone: bool,
        shields: B,
    ) -> Option<Needs<B>> {
        let (after, movers) =
            (scene.after_attack(B::single(from), to), scene.victims & !scene.attackers);
        let (men, arrived) = (after.men.without(scene.king), self.rules.movement(self.side, kind));
        let open_ways = |need: &mut Need<B>, movement: &Movement<B>, from, target, men| {
            if movement.span[from].check.has(target) {
                movement.ways(from, target, B::ALL, |way| need.open(way, men, movers));
            }
        };
        let mut needs = Needs { each: [Need::default(); MOST_NEEDS], count: 0 };
        let mut add = |need| needs.add(need).then_some(());
        let (walk, cell) = (self.movement(pos, from), B::single(to));
        let span = &walk.span[from];
        if !scene.victims.has(to)
            && (scene.men.has(to) || !(span.quiet | long_steps(walk, from, B::EMPTY)).has(to))
        {
            add(Need { from: B::EMPTY, to: cell })?;
        } else if movers.has(to) && !span.capture.has(to) {
            add(Need { from: cell, to: B::EMPTY })?;
        }
        if walk.only_rides_to(from, to) {
            let mut need = Need::default();
            open_ways(&mut need, walk, from, to, scene.men);
            add(need)?;
        }
        if is_alone {
            let mut need = Need::default();
            open_ways(&mut need, arrived, to, scene.king, men);
            add(need)?;
        }
        let mut open = after.flights() & !arrived.reach(to, men, B::EMPTY, B::ALL).check;
        let others = after.attackers.without(to);
        for other in others.cells() {
            let movement = self.movement(pos, other);
            if (movement.span[other].check & open).any() {
                open &= !movement.reach(other, men, B::EMPTY, B::ALL).check;
            }
        }
        for flight in open.cells() {
            let mut need = Need { from: B::EMPTY, to: B::single(flight).without(to) };
            open_ways(&mut need, arrived, to, flight, men);
            others
                .each(|other| open_ways(&mut need, self.movement(pos, other), other, flight, men));
            add(need)?;
        }
        if is_alone && self.keeps.has(Keeps::FREEDOM) {
            let captors = self.rules.suspects(pos, to, !self.side) & movers & !shields;
            captors.without(to).each(|captor| {
                if let Some(way) = self.way_to_capture(pos, captor, to, after.men) {
                    needs.add(Need { from: B::single(captor), to: way });
                }
            });
        }
        Some(needs)
    }

    /// The cells on which a capture by a defender can be blocked, if it can be made.
    #[inline(always)]
    fn way_to_capture(&self, pos: &Position<B>, captor: Cell, to: Cell, men: B) -> Option<B> {
        let movement = self.rules.movement(!self.side, pos.piece_on(captor).kind());
        let captures = !movement.is_intricate()
            && movement.promoting.as_ref().is_none_or(Promoting::is_always_possible)
            && movement.reach_to(captor, to, men | pos.walls(), men, B::EMPTY).capture.has(to);
        captures.then(|| ridden_cells(movement, captor, to))
    }
}
