//! One way to give the last check, and an estimate of the moves that would make it mate.

use heterodox_rules::movement::Reach;
use heterodox_rules::{Bits, Cell, PieceType, Position, Side, TypeSet};

use super::field::{Field, MOVE, nearest, post, way};
use super::roads::{Distances, Post};

/// No defender costs more, since there are ways to deal with one that are not worked out.
const SOME_TRICK: i32 = 4 * MOVE;

pub struct Plan<B> {
    kind: PieceType,
    cell: Cell,
    /// The cells that must be empty for the check.
    way: B,
    /// To `cell`, or for a double check to the front of the battery.
    distances: Distances,
    /// The enemies that could ever capture on `cell` or move into the way.
    defenders: B,
    battery: Option<Battery<B>>,
}

/// The last move uncovers a second check, which no capture or block can answer.
struct Battery<B> {
    front: Cell,
    /// The flights that the piece behind covers, wherever it stands.
    covers: B,
}

impl<B: Bits> Plan<B> {
    /// Every type on every cell from which it could attack the royal piece.
    pub fn all(field: &Field<B>, pos: &Position<B>) -> Vec<Self> {
        let (rules, side, royal) = (field.rules, field.side, field.royal);
        let silent: TypeSet =
            rules.mechanisms().flat_map(|rule| rule.silent_types().types()).collect();
        let speaks = |&(kind, _): &Post| !silent.has(kind);
        let lines = field.aims.iter().fold(B::EMPTY, |lines, &(_, way)| lines | way);
        let mut plans = Vec::new();
        for &((kind, cell), way) in field.aims.iter().filter(|aim| speaks(&aim.0)) {
            if (way & pos.of_side(!side)).without_first().has_several() {
                continue;
            }
            let defends = |&from: &Cell| {
                let span = rules.movement(!side, pos.piece_on(from).kind()).span[from];
                rules.spec.check && (span.capture.has(cell) || (span.quiet & way).any())
            };
            let enemies = pos.of_side(!side).without(royal).without(cell) & !way;
            let defenders = B::of(enemies.cells().filter(defends));
            let distances = field.roads.to_aim([(kind, cell)].into_iter());
            let is_last_stop = |&front: &Cell| distances.from((kind, front)) == 1;
            let fronts = lines.when(defenders.any()) & !rules.attack_origins(side, kind, royal);
            for front in fronts.cells().filter(is_last_stop) {
                let covers = |post| reach(field, side, post, B::EMPTY).check;
                if let Some(covers) =
                    field.behind(front).filter(speaks).map(covers).reduce(B::bitand)
                {
                    let battery = Some(Battery { front, covers });
                    let distances = field.roads.to_stand([(kind, front)].into_iter());
                    plans.push(Plan { kind, cell, way, distances, defenders: B::EMPTY, battery });
                }
            }
            plans.push(Plan { kind, cell, way, distances, defenders, battery: None });
        }
        plans
    }

    /// The cost with the best checker, if that is at most `most`, and where that checker stands.
    pub fn cost(&self, field: &Field<B>, pos: &Position<B>, most: i32) -> Option<(i32, Cell)> {
        let mut nearest = [(Distances::FAR, Cell(0)); 3];
        pos.of_side(field.side).each(|cell| {
            let entry = (self.distances.from(post(pos, cell)), cell);
            if entry.0 < nearest[2].0 {
                nearest[2] = entry;
                nearest.sort_unstable();
            }
        });
        let (mut best, mut most) = (None, most);
        for (moves, from) in nearest {
            let moves = field.shortened(&self.distances, pos, from, moves);
            if moves < Distances::FAR
                && let Some(cost) = self.cost_with(field, pos, from, moves.into(), most)
            {
                (best, most) = (Some((cost, from)), cost - 1);
            }
        }
        best
    }

    fn cost_with(
        &self,
        field: &Field<B>,
        pos: &Position<B>,
        from: Cell,
        moves: i32,
        most: i32,
    ) -> Option<i32> {
        let (side, royal) = (field.side, field.royal);
        let (helpers, enemies) = (pos.of_side(side).without(from), pos.of_side(!side));
        let in_the_way = (self.way & enemies | self.way.with(self.cell) & helpers).count() as i32;
        let mut cost = MOVE * (moves + in_the_way + i32::from(self.battery.is_some())).max(1);
        if cost > most {
            return None;
        }
        (self.way & enemies).each(|enemy| cost += self.removal(field, pos, from, enemy));

        // The board as it would be at the check.
        let board = (pos.occupied().without(from).without(royal) & !self.way).with(self.cell);
        let helpers = helpers & board.without(self.cell);
        let mut covered = reach(field, side, (self.kind, self.cell), board).check;
        let behind = field.rules.suspects(pos, royal, side) & helpers;
        let exposes = |board: B| {
            behind.cells().any(|cell| reach(field, side, post(pos, cell), board).check.has(royal))
        };
        if let Some(Battery { front, covers }) = self.battery {
            covered |= covers;
            if !exposes(board.without(front)) {
                cost += field.backing(pos, helpers, front).max(MOVE);
            }
        } else if moves > 1 || !exposes(board) {
            for enemy in (self.defenders & enemies).cells() {
                let reach = reach(field, !side, post(pos, enemy), board.with(royal));
                let answers = reach.capture & B::single(self.cell) | reach.quiet & self.way;
                if answers.any() && cost <= most && !exposes(board.without(enemy)) {
                    cost += 1 + SOME_TRICK
                        .min(self.removal(field, pos, from, enemy))
                        .min(hindrance(field, pos, helpers, enemy, answers))
                        .min(self.silencing(field, pos, enemy, answers, board));
                }
            }
        }
        if cost > most {
            return None;
        }

        let open = field.flights & !covered & !(enemies & board.without(self.cell));
        if open.any() {
            let mut closing = field.closing(pos, helpers, open, board);
            if field.forbids_early_check && closing > 0 {
                closing = closing.min(1 + field.royal_walk(pos, field.masked_by(royal)));
            }
            cost += closing;
        }
        (cost <= most).then_some(cost)
    }

    /// For `enemy` to be captured, by the checker on its way or by another piece.
    fn removal(&self, field: &Field<B>, pos: &Position<B>, checker: Cell, enemy: Cell) -> i32 {
        let (capturing, kind) = (field.capturing(enemy), pos.piece_on(checker).kind());
        let onward = match field.rules.captor_becomes(kind, pos.piece_on(enemy).kind()) {
            Some(changed) => self.distances.from((changed, enemy)),
            None => self.distances.from((kind, enemy)).min(self.distances.from((self.kind, enemy))),
        };
        let detour = i32::from(capturing.from((kind, checker)) + onward.max(1))
            - i32::from(self.distances.from((kind, checker)));
        nearest(capturing, pos, pos.of_side(field.side).without(checker)).min(MOVE * detour.max(0))
    }

    /// For the attacker's royal piece to stand where each of a defender's `answers` would check it.
    fn silencing(
        &self,
        field: &Field<B>,
        pos: &Position<B>,
        enemy: Cell,
        answers: B,
        board: B,
    ) -> i32 {
        if !field.forbids_early_check {
            return SOME_TRICK;
        }
        let kind = pos.piece_on(enemy).kind();
        let board = board.without(enemy).with(field.royal) & !field.rules.royals(pos, field.side);
        let checked = answers.cells().fold(B::ALL, |checked, to| {
            let changed = field.rules.captor_becomes(kind, self.kind).filter(|_| to == self.cell);
            checked & reach(field, !field.side, (changed.unwrap_or(kind), to), board).check
        });
        field.royal_walk(pos, checked | field.masked_by(enemy))
    }
}

/// For one of `helpers` to pin `enemy`, or to stand between it and its `answers`.
fn hindrance<B: Bits>(
    field: &Field<B>,
    pos: &Position<B>,
    helpers: B,
    enemy: Cell,
    answers: B,
) -> i32 {
    let ways = answers.cells().map(|to| way(field.rules, !field.side, post(pos, enemy), to));
    let blocking = field.occupying(pos, helpers, ways.reduce(B::bitand).unwrap_or_default());
    field.backing(pos, helpers, enemy).min(blocking).max(MOVE)
}

fn reach<B: Bits>(field: &Field<B>, side: Side, (kind, cell): Post, board: B) -> Reach<B> {
    field.rules.movement(side, kind).reach(cell, board, board, B::EMPTY)
}
