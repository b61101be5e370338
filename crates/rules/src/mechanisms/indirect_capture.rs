//! Pieces that capture without landing on their victims, as a side effect of a move to an empty cell.

use super::powers::{between, direction, line, need_rectangle};
use super::{Mechanism, Read, Registration, Upsets, claim};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::{
    Bits, Cell, Move, MoveKind, MoveList, PieceType, Position, Rules, Side, Spec, TypeSet, View,
    Wanted,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Pinch,
    Withdraw,
    Advance,
    Leap,
    Coordinate,
}

const METHODS: [(&str, Method, &str); 5] = [
    (
        "pinch",
        Method::Pinch,
        "captures each enemy orthogonally next to where it stops that has a friend right behind it",
    ),
    (
        "withdraw",
        Method::Withdraw,
        "captures the enemy next to it that it moves straight away from",
    ),
    ("advance", Method::Advance, "captures the enemy on the cell just beyond where it stops"),
    (
        "leap",
        Method::Leap,
        "captures the enemies that it jumps along one line, each of which needs an empty cell behind it",
    ),
    (
        "coordinate",
        Method::Coordinate,
        "captures on the other two corners of the rectangle that it forms with its royal piece",
    ),
];

struct IndirectCapture<B> {
    /// The types that use each of the [`METHODS`].
    users: [TypeSet; 5],
    /// Types that capture each enemy by that enemy's own method.
    imitators: TypeSet,
    neighbours: ByCell<B>,
}

/// A move to an empty cell, which may or may not have been made yet.
#[derive(Clone, Copy)]
struct Travel {
    side: Side,
    kind: PieceType,
    from: Cell,
    to: Cell,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::VICTIMS, claim::NEIGHBOURS],
        reads_own_walks: true,
        clashes: &["contact", "destinations", "imitators"],
        ..Registration::new("indirect_capture", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &rules.spec;
    let section =
        Section::new(value, &["pinch", "withdraw", "advance", "leap", "coordinate", "imitate"])?;
    need_rectangle(spec, "indirect_capture", value)?;
    let mut users = [TypeSet::default(); 5];
    for (types, (key, ..)) in users.iter_mut().zip(METHODS) {
        *types = spec.types_under(section, key)?;
    }
    if users.iter().all(|types| types.is_empty()) {
        return Err(value
            .fault("no piece is given a way to capture")
            .help("name one, as in `withdraw = \"Q\"`"));
    }
    let neighbours = spec.board.neighbour_table();
    Ok(Box::new(IndirectCapture {
        users,
        imitators: spec.types_under(section, "imitate")?,
        neighbours,
    }))
}

impl<B: Bits> IndirectCapture<B> {
    /// The enemies that a piece may take by `method`.
    fn prey(&self, pos: &Position<B>, side: Side, kind: PieceType, method: Method) -> B {
        let users = self.users[method as usize];
        match (users.has(kind), self.imitators.has(kind)) {
            (true, _) => pos.of_side(!side),
            (_, true) => pos.of_side(!side) & pos.of_types(users),
            _ => B::EMPTY,
        }
    }

    fn taken(&self, rules: &Rules<B>, pos: &Position<B>, travel: Travel) -> B {
        let mut taken = B::EMPTY;
        for (_, method, _) in METHODS {
            let prey = self
                .prey(pos, travel.side, travel.kind, method)
                .without(travel.from)
                .without(travel.to);
            if prey.any() {
                // An imitator must also move as its victim could.
                let fairly = |&cell: &Cell| {
                    self.users[method as usize].has(travel.kind)
                        || rules.movement(travel.side, pos.piece_on(cell).kind()).span[travel.from]
                            .quiet
                            .has(travel.to)
                };
                taken |=
                    B::of((self.pattern(rules, pos, travel, method) & prey).cells().filter(fairly));
            }
        }
        taken
    }

    /// The cells on which `method` would capture.
    fn pattern(&self, rules: &Rules<B>, pos: &Position<B>, travel: Travel, method: Method) -> B {
        let (board, Travel { side, from, to, .. }) = (&rules.spec.board, travel);
        let ahead = || direction(board, from, to);
        match method {
            Method::Pinch => {
                B::of((self.neighbours[to] & pos.of_side(!side)).cells().filter(|&cell| {
                    let step = direction(board, to, cell).filter(|step| step.x == 0 || step.y == 0);
                    step.and_then(|step| board.step(cell, step, false))
                        .is_some_and(|behind| pos.of_side(side).without(from).has(behind))
                }))
            }
            Method::Withdraw => B::of(ahead().and_then(|step| board.step(from, -step, false))),
            Method::Advance => B::of(ahead().and_then(|step| board.step(to, step, false))),
            Method::Leap => B::of(between(board, from, to)),
            Method::Coordinate => {
                rules.royals(pos, side).without(from).cells().fold(B::EMPTY, |cells, royal| {
                    let corners = [(to, royal), (royal, to)]
                        .map(|(a, b)| board.at(board.file(a), board.rank(b)));
                    cells | B::of(corners.into_iter().flatten())
                })
            }
        }
    }

    /// The empty cells that a piece reaches by jumping enemies.
    fn jumps(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        from: Cell,
    ) -> B {
        let (board, kind) = (&rules.spec.board, pos.piece_on(from).kind());
        let span = rules.movement(side, kind).span[from].quiet;
        let prey = self.prey(pos, side, kind, Method::Leap);
        let mut targets = B::EMPTY;
        for next in (self.neighbours[from] & span).when((prey & span).any()).cells() {
            let (mut jumped, mut airborne) = (false, false);
            for cell in
                direction(board, from, next).into_iter().flat_map(|step| line(board, from, step))
            {
                if view.open.has(cell) {
                    targets |= B::single(cell).when(jumped);
                    airborne = false;
                } else if prey.has(cell) && !airborne {
                    (jumped, airborne) = (true, true);
                } else {
                    break;
                }
            }
        }
        targets & span
    }

    /// A superset of the cells to which a piece could go to capture on `cell`.
    fn approaches(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        from: Cell,
        cell: Cell,
    ) -> B {
        let (board, kind) = (&rules.spec.board, pos.piece_on(from).kind());
        let in_line =
            |royal| board.file(royal) == board.file(cell) || board.rank(royal) == board.rank(cell);
        let usable = METHODS
            .into_iter()
            .filter(|&(_, method, _)| self.prey(pos, side, kind, method).has(cell));
        usable.fold(B::EMPTY, |cells, (_, method, _)| {
            cells
                | match method {
                    Method::Pinch | Method::Advance => self.neighbours[cell],
                    Method::Withdraw => B::ALL.when(self.neighbours[cell].has(from)),
                    Method::Leap => {
                        self.neighbours[cell].when(direction(board, from, cell).is_some())
                    }
                    Method::Coordinate => B::ALL.when(rules.royals(pos, side).cells().any(in_line)),
                }
        })
    }
}

fn is_travel(mv: Move) -> bool {
    matches!(mv.kind(), MoveKind::Plain | MoveKind::LongStep)
}

impl<B: Bits> Mechanism<B> for IndirectCapture<B> {
    fn describe(&self, spec: &Spec) -> String {
        let imitates = "captures a piece that has a special method of capture by that same method, and can use several in one move";
        let ways = self
            .users
            .into_iter()
            .zip(METHODS.map(|(.., words)| words))
            .chain([(self.imitators, imitates)]);
        let sentence =
            |(types, words): (TypeSet, &str)| format!("The {} {words}.", spec.names(types, "or"));
        ways.filter(|(types, _)| !types.is_empty()).map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn upsets(&self) -> Upsets {
        Upsets { victims: true, quiet_captures: true, exchanges: true, ..Upsets::default() }
    }

    fn add_moves(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        views: &[View<B>],
        _: B,
        _: Wanted,
        list: &mut MoveList,
    ) {
        let jumpers =
            pos.of_types(self.users[Method::Leap as usize]) | pos.of_types(self.imitators);
        for view in views {
            (jumpers & view.actors).each(|from| {
                let movement = rules.movement(pos.side(), pos.piece_on(from).kind());
                let ordinary = movement.reach_in(from, view, pos.unmoved()).quiet;
                list.push_from(from, self.jumps(rules, pos, pos.side(), view, from) & !ordinary);
            });
        }
    }

    fn attackers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        cell: Cell,
    ) -> B {
        B::of(view.actors.cells().filter(|&from| {
            let approaches = self.approaches(rules, pos, side, from, cell);
            let kind = pos.piece_on(from).kind();
            let movement = rules.movement(side, kind);
            let steps = movement.long_steps.iter().flat_map(|steps| &steps[from]);
            let clear = steps.filter(|step| (step.passed & view.blockers).is_empty());
            let long = B::of(clear.map(|step| step.to)) & view.open;
            if (approaches & (movement.span[from].all() | long)).is_empty() {
                return false;
            }
            let targets = movement.reach_in(from, view, pos.unmoved()).targets(view)
                | self.jumps(rules, pos, side, view, from)
                | long;
            (targets & approaches)
                .cells()
                .any(|to| self.taken(rules, pos, Travel { side, kind, from, to }).has(cell))
        }))
    }

    fn victims(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move, so_far: B) -> B {
        let travel = Travel {
            side: pos.side(),
            kind: pos.piece_on(mv.from()).kind(),
            from: mv.from(),
            to: mv.to(),
        };
        if is_travel(mv) { so_far | self.taken(rules, pos, travel) } else { so_far }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        if let Some(piece) = pos.moved_piece().filter(|_| is_travel(mv)) {
            let travel =
                Travel { side: pos.side(), kind: piece.kind(), from: mv.from(), to: mv.to() };
            self.taken(rules, pos, travel).each(|cell| pos.capture(cell));
        }
    }
}
