//! A slow generator with no tables and no masks. It reads Betza terms afresh, a cell at a time,
//! and makes every move to see whether it is legal.

use std::collections::BTreeSet;

use heterodox_rules::betza::{Curve, Hop, Term};
use heterodox_rules::board::Vector;
use heterodox_rules::spec::{Gait, Occasion, PieceSpec};
use heterodox_rules::{
    Actor, Bits, Cell, Mark, Move, MoveKind, MoveList, PieceType, Position, Purpose, Rules, Side,
    View, Wanted,
};

/// A piece about to move.
struct Mover<'a, B> {
    rules: &'a Rules<B>,
    pos: &'a Position<B>,
    view: View<B>,
    side: Side,
    /// Where the move begins, and the type whose move it is. A rule may lend the piece either.
    from: Cell,
    kind: PieceType,
    stands_on: Cell,
    /// Where a move may end that has captured elsewhere.
    landings: B,
    purpose: Purpose,
}

/// The piece on `from` once for each of its walks and starts.
fn movers<'a, B: Bits>(
    rules: &'a Rules<B>,
    pos: &'a Position<B>,
    actor: &Actor<B>,
) -> Vec<Mover<'a, B>> {
    let (Actor { side, from: stands_on, purpose, .. }, mut movers) = (*actor, Vec::new());
    rules.each_start(pos, actor, |from, &view| {
        let landings = actor.view.open;
        let mover =
            |kind| Mover { rules, pos, view, side, from, kind, stands_on, landings, purpose };
        movers.extend(rules.walks(pos, actor).types().map(mover));
    });
    movers
}

/// Where a move ends, and what it captures on the way.
type End = (Cell, Option<Cell>);

/// A move so far.
#[derive(Clone, Copy)]
struct Trail<'a> {
    gait: &'a Gait,
    term: &'a Term,
    leg: usize,
    at: Cell,
    victim: Option<Cell>,
    forwards: i32,
    hopped: bool,
}

impl<B: Bits> Mover<'_, B> {
    fn piece(&self) -> &PieceSpec {
        self.rules.spec.piece(self.kind)
    }

    fn own_kind(&self) -> PieceType {
        self.pos.piece_on(self.stands_on).kind()
    }

    fn ends(&self) -> BTreeSet<End> {
        self.ends_of(|_| true)
    }

    fn ends_of(&self, wanted: fn(&Term) -> bool) -> BTreeSet<End> {
        let mut ends = BTreeSet::new();
        let is_free = self.rules.walks_freely(self.own_kind());
        let freed = is_free.then(|| PieceSpec { immobile: None, ..self.piece().clone() });
        for gait in freed.as_ref().unwrap_or(self.piece()).gaits_on(self.side, self.from) {
            for term in gait.terms.iter().filter(|term| wanted(term)) {
                if !term.first_only || self.pos.unmoved().has(self.from) {
                    let steps = term.legs[0].first_steps(self.rules.spec.board.shape);
                    let start = Trail {
                        gait,
                        term,
                        leg: 0,
                        at: self.from,
                        victim: None,
                        forwards: 0,
                        hopped: false,
                    };
                    self.walk(start, &steps, &mut ends);
                }
            }
        }
        ends
    }

    fn is_there(&self, trail: Trail, cells: B, cell: Cell) -> bool {
        cells.has(cell) && cell != self.from && Some(cell) != trail.victim
    }

    fn walk(&self, start: Trail, steps: &[Vector], ends: &mut BTreeSet<End>) {
        let (board, leg) = (&self.rules.spec.board, &start.term.legs[start.leg]);
        let is_there = |cells, cell| self.is_there(start, cells, cell);
        let orient = |step| board.orient(step, self.side, self.from);
        let go = |at, step| board.step(at, orient(step), leg.wraps);
        let reflects = leg.curve == Curve::Reflecting;
        for course in steps.iter().flat_map(|&step| leg.courses(board.shape, step)) {
            let (mut trail, mut seen, mut has_hopped) = (start, vec![start.at], false);
            let mut last: Option<Vector> = None;
            for &step in course.iter().cycle().take(leg.range.into()) {
                let at = trail.at;
                let bounced = last.filter(|_| reflects).map(|last| board.bounce(at, orient(last)));
                let Some(step) = bounced.map_or(Some(step), |step| step.map(orient)) else { break };
                let mut way =
                    leg.way(board.shape, step).into_iter().filter_map(|part| go(at, part));
                let is_blocked = way.any(|cell| is_there(self.view.blockers, cell));
                let is_new = |cell: &Cell| reflects || !seen.contains(cell);
                let Some(cell) = go(at, step).filter(|cell| is_new(cell) && !is_blocked) else {
                    break;
                };
                seen.push(cell);
                (last, trail) =
                    (Some(step), Trail { at: cell, forwards: trail.forwards + step.y, ..trail });
                if leg.hop == Hop::None || has_hopped {
                    self.arrive(trail, step, ends);
                } else if is_there(self.view.hurdles, cell) {
                    (has_hopped, trail.hopped) = (true, true);
                    continue;
                }
                if is_there(self.view.blockers, cell) || (has_hopped && leg.hop == Hop::Behind) {
                    break;
                }
            }
        }
    }

    /// Ends a leg where the trail is, and with it the move if it is the last.
    fn arrive(&self, trail: Trail, step: Vector, ends: &mut BTreeSet<End>) {
        let Trail { gait, term, at: cell, victim, .. } = trail;
        let (leg, is_there) = (&term.legs[trail.leg], |cells| self.is_there(trail, cells, cell));
        if let Some(next) = term.legs.get(trail.leg + 1) {
            let steps = next.steps_after(self.rules.spec.board.shape, step);
            let onward = Trail { leg: trail.leg + 1, ..trail };
            if leg.ends.empty && !is_there(self.view.blockers) {
                self.walk(onward, &steps, ends);
            }
            if leg.ends.hurdle && is_there(self.view.hurdles) {
                self.walk(Trail { hopped: true, ..onward }, &steps, ends);
            }
            if leg.ends.enemy && is_there(self.view.victims) {
                self.walk(Trail { victim: Some(cell), ..onward }, &steps, ends);
            }
            return;
        }
        let enters = self.piece().destinations(gait, self.side).has(cell);
        let may_return = victim.is_some() || !(trail.hopped || leg.curve == Curve::Reflecting);
        let open = if victim.is_some() { self.landings } else { self.view.open };
        let is_open = open.has(cell) || (cell == self.from && may_return) || Some(cell) == victim;
        let checks = self.purpose == Purpose::Check && leg.ends.royal && !leg.ends.enemy;
        let takes = is_there(self.view.victims) && (checks || (enters && leg.ends.enemy));
        if ((enters && leg.ends.empty && is_open) || takes) && term.may_advance(trail.forwards) {
            ends.insert((cell, victim.filter(|&victim| victim != cell)));
        }
    }

    fn moves(&self) -> Vec<Move> {
        let (spec, from, view) = (&self.rules.spec, self.stands_on, self.view);
        let ends = self.ends();
        let mut moves: Vec<Move> = Vec::new();
        for &(to, victim) in &ends {
            moves.push(match victim {
                Some(victim) => Move::new(MoveKind::Through, from, to).by(victim),
                None if to == self.from => Move::PASS,
                None => Move::plain(from, to),
            });
        }
        for step in spec.long_steps(self.kind, self.side, self.from) {
            let is_clear =
                step.passed.iter().all(|&cell| !view.blockers.has(cell)) && view.open.has(step.to);
            if is_clear && !ends.contains(&(step.to, None)) {
                let is_own = spec.walk(self.kind) == spec.walk(self.own_kind());
                let kind = if is_own { MoveKind::LongStep } else { MoveKind::Plain };
                moves.push(Move::new(kind, from, step.to));
            }
        }
        let is_passer = !self.rules.walks_freely(self.own_kind());
        for mark in
            self.pos.marks().iter().filter(|mark| mark.name == Mark::EN_PASSANT && is_passer)
        {
            let [passed, victim] = mark.cells;
            let as_if = View { victims: B::single(passed), open: B::EMPTY, ..view };
            let as_if = View { blockers: view.blockers.with(passed), ..as_if };
            let may_take = self.landings.has(passed) && view.victims.has(victim) && victim != from;
            for (to, taken) in (Mover { view: as_if, ..*self }).ends_of(|term| term.en_passant) {
                if may_take && taken.unwrap_or(to) == passed && to != from {
                    moves.push(Move::new(MoveKind::EnPassant, from, to).by(victim));
                }
            }
        }
        moves.into_iter().flat_map(|mv| self.with_promotions(mv)).collect()
    }

    fn with_promotions(&self, mv: Move) -> Vec<Move> {
        let Some(promotion) =
            self.rules.spec.piece(self.own_kind()).promotion.as_ref().filter(|_| mv != Move::PASS)
        else {
            return vec![mv];
        };
        let [starts, ends] =
            [mv.from(), mv.to()].map(|cell| promotion.zone.cells[self.side].has(cell));
        let captures = matches!(mv.kind(), MoveKind::Through | MoveKind::EnPassant)
            || self.view.victims.has(mv.to());
        let may = match promotion.when {
            Occasion::Ending => ends,
            Occasion::Touching => starts || ends,
            Occasion::Entering => (ends && !starts) || (captures && starts),
            Occasion::Capturing => captures && (starts || ends),
        } || promotion
            .last_chance
            .as_ref()
            .is_some_and(|zone| zone.cells[self.side].has(mv.to()));
        let may = may && (promotion.en_passant || mv.kind() != MoveKind::EnPassant);
        let is_stranded = self.rules.movement(self.side, self.own_kind()).stranded.has(mv.to());
        let may_decline = !may || (promotion.optional && (promotion.may_strand || !is_stranded));
        let is_available = |&kind: &PieceType| {
            let count = (self.pos.of_type(kind) & self.pos.of_side(self.side)).count();
            may && (!promotion.only_lost
                || count < self.rules.spec.start_cells(kind, self.side).count())
        };
        promotion.to_by_side[self.side]
            .types()
            .filter(is_available)
            .map(|kind| mv.becoming(kind))
            .chain(may_decline.then_some(mv))
            .collect()
    }
}

fn attacks<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    side: Side,
    view: View<B>,
    cell: Cell,
) -> bool {
    let takes = |from| {
        let is_capture = |(to, victim): End| {
            let through = |via| Move::new(MoveKind::Through, from, to).by(via);
            let mv = victim.map_or(Move::plain(from, to), through);
            (to == cell || victim == Some(cell))
                && rules.ban(pos, side, mv, Purpose::Check).is_none()
        };
        let movers =
            movers(rules, pos, &Actor { side, view: &view, from, purpose: Purpose::Check });
        from != cell && movers.iter().flat_map(Mover::ends).any(is_capture)
    };
    view.victims.has(cell) && view.actors.cells().any(takes)
}

/// Whether some move would capture a royal piece of `side` that matters.
fn in_check<B: Bits>(rules: &Rules<B>, pos: &Position<B>, side: Side) -> bool {
    // Such a check is found by playing moves already.
    if rules.upsets.check {
        return rules.in_check(pos, side);
    }
    let views = rules.views(pos, !side, Purpose::Check);
    let is_attacked = |royal| views.iter().any(|&view| attacks(rules, pos, !side, view, royal));
    let is_taken_indirectly = |royal| {
        let mut turned = pos.clone();
        if turned.side() == side {
            turned.make_null();
        }
        let may = |mv| rules.ban(&turned, !side, mv, Purpose::Check).is_none();
        if rules.upsets.quiet_captures {
            let mut moves = unchecked_moves(rules, &turned).into_iter();
            return moves.any(|mv| rules.victims(&turned, mv).has(royal) && may(mv));
        }
        // A borrowed move, or a further capture beside its end.
        let mut added = MoveList::default();
        for mechanism in rules.mechanisms().filter(|_| rules.upsets.victims) {
            mechanism.add_moves(rules, &turned, &views, B::ALL, Wanted::All, &mut added);
        }
        added.iter().any(|&mv| {
            let takes = match mv.kind() {
                MoveKind::Plain => mv.to() == royal,
                MoveKind::Strike => [mv.to(), mv.via()].contains(&royal),
                _ => false,
            };
            takes && may(mv)
        })
    };
    rules.checkable(pos, side).cells().any(|royal| is_attacked(royal) || is_taken_indirectly(royal))
}

fn unchecked_moves<B: Bits>(rules: &Rules<B>, pos: &Position<B>) -> BTreeSet<Move> {
    let (side, mut added) = (pos.side(), MoveList::default());
    let views = rules.views(pos, side, Purpose::Play);
    rules.mechanisms().for_each(|mechanism| {
        mechanism.add_moves(rules, pos, &views, B::ALL, Wanted::All, &mut added);
    });
    let of_view = |&view: &View<B>| {
        view.actors.cells().flat_map(move |from| {
            let actor = Actor { side, view: &view, from, purpose: Purpose::Play };
            movers(rules, pos, &actor).into_iter().flat_map(|mover| mover.moves())
        })
    };
    let mut moves: BTreeSet<Move> =
        views.iter().flat_map(of_view).chain(added.iter().copied()).collect();
    // A piece with several walks may reach the end of its long step in another way too.
    for mv in moves.clone().into_iter().filter(|mv| mv.kind() == MoveKind::LongStep) {
        let plain = Move::plain(mv.from(), mv.to());
        if moves.contains(&mv.becomes().map_or(plain, |kind| plain.becoming(kind))) {
            moves.remove(&mv);
        }
    }
    moves
}

fn castlings<B: Bits>(rules: &Rules<B>, pos: &mut Position<B>) -> Vec<Move> {
    let (spec, side, mut moves) = (&rules.spec, pos.side(), Vec::new());
    let Some(castling) = &spec.castling else { return moves };
    let unmoved = pos.unmoved() & pos.of_side(side);
    for view in rules.views(pos, side, Purpose::Play) {
        for king in (unmoved & pos.of_types(castling.king_types) & view.actors).cells() {
            for partner in unmoved.cells() {
                for (to, partner_to) in castling.ways(spec, side, king, partner) {
                    let files = [king, to, partner, partner_to].map(|cell| cell.0);
                    let is_other = |cell: &Cell| ![king, partner].contains(cell);
                    let mut crossed = (*files.iter().min().unwrap()..=*files.iter().max().unwrap())
                        .map(Cell)
                        .filter(is_other);
                    if crossed.all(|cell| !view.blockers.has(cell))
                        && [to, partner_to]
                            .into_iter()
                            .filter(is_other)
                            .all(|cell| view.open.has(cell))
                    {
                        moves.push(Move::castle(king, to, partner, partner_to));
                    }
                }
            }
        }
    }
    moves.retain(|&mv| {
        if rules.upsets.powers || rules.upsets.victims || rules.royals(pos, side).has_several() {
            return rules.refusal(pos, mv).is_none();
        }
        let is_attacked = |cell: Cell| {
            let men = pos.men().without(mv.from()).with(cell);
            let view = View {
                blockers: men | pos.walls(),
                hurdles: men,
                victims: B::single(cell),
                open: rules.cells & !(men | pos.walls()),
                ..rules.plain_view(pos, !side)
            };
            spec.check && attacks(rules, pos, !side, view, cell)
        };
        !B::between(mv.from(), mv.to())
            .cells()
            .chain((!castling.out_of_check).then_some(mv.from()))
            .any(is_attacked)
    });
    moves
}

fn as_shots<B: Bits>(rules: &Rules<B>, pos: &Position<B>, moves: &[Move]) -> Vec<Move> {
    let shot = |to: Cell| {
        let shooters = moves.iter().filter(|&&mv| rules.victims(pos, mv).has(to));
        Some(Move::new(MoveKind::Shot, shooters.map(|mv| mv.from()).min()?, to))
    };
    let quiet = moves.iter().copied().filter(|&mv| rules.victims(pos, mv).is_empty());
    quiet.chain(pos.men().cells().filter_map(shot)).collect()
}

/// The moves that begin a ply, before any rule with follow-ups has reworked them.
pub fn legal_moves<B: Bits>(rules: &Rules<B>, pos: &mut Position<B>) -> Vec<Move> {
    let (side, mut list) = (pos.side(), MoveList::default());
    if rules.ending(pos).is_some() {
        return Vec::new();
    }
    let mut tried = MoveList::default();
    for mv in unchecked_moves(rules, pos).into_iter().chain(castlings(rules, pos)) {
        tried.push(mv);
    }
    rules.mechanisms().for_each(|mechanism| mechanism.rework(rules, pos, &mut tried));
    tried.retain(|mv| rules.ban(pos, side, mv, Purpose::Play).is_none());
    if rules.upsets.shots {
        let shots = as_shots(rules, pos, &tried);
        tried.clear();
        for mv in shots {
            tried.push(mv);
        }
    }
    for index in 0..tried.len() {
        rules.add_other_answers(pos, tried[index], &mut tried);
    }
    for &mv in tried.iter() {
        rules.make_alone(pos, mv);
        let is_safe = !rules.has_lost_royals(pos, side)
            && (rules.has_lost_royals(pos, !side) || !in_check(rules, pos, side));
        if (is_safe || !rules.spec.check)
            && rules.mechanisms().all(|mechanism| mechanism.rejects(rules, pos, mv).is_none())
        {
            list.push(mv);
        }
        pos.undo();
    }
    rules.mechanisms().for_each(|mechanism| mechanism.filter(rules, pos, &mut list));
    list.to_vec()
}
