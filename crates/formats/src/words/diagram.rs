//! Where a piece can go from one cell, as data for a drawing.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use heterodox_rules::betza::Term;
use heterodox_rules::board::Vector;
use heterodox_rules::movement::Route;
use heterodox_rules::{Bits, Board, Cell, Game, PieceType, Side, Wide};
use serde_json::{Value, json};

/// The moves of a white piece on the game's own board.
#[derive(Clone, Debug)]
pub struct MoveDiagram {
    /// As near the centre as shows all the piece's moves.
    pub origin: Cell,
    /// In order of cell, and never the origin.
    pub targets: Vec<Target>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Target {
    pub cell: Cell,
    /// How the piece gets here if the cell is empty.
    pub moves: Option<Way>,
    /// How it captures here.
    pub captures: Option<Way>,
    /// It gives check here, though it cannot capture.
    pub only_checks: bool,
}

/// Of several ways to one cell, a diagram shows the one that is listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// Over whatever is between.
    Leap,
    /// Along a line or a bent path, which must be clear.
    Slide,
    /// To a neighbour.
    Step,
    /// A leap that can be blocked.
    Lame,
    /// Only over another piece.
    Hop,
    /// Only after a capture on the way.
    Onward,
    /// Only as a first move, or as a long step.
    First,
}

impl Way {
    pub fn name(self) -> &'static str {
        ["leap", "slide", "step", "lame", "hop", "onward", "first"][self as usize]
    }

    fn of(term: &Term, route: &Route<Wide>, is_neighbour: bool) -> Way {
        match &term.legs[..] {
            _ if route.first_only => Way::First,
            _ if route.victim.is_some() => Way::Onward,
            _ if route.hurdles.any() => Way::Hop,
            [leg] if leg.range > 1 => Way::Slide,
            [_] if route.clear.any() => Way::Lame,
            _ if route.clear.any() && is_neighbour => Way::Lame,
            _ if route.clear.any() => Way::Slide,
            _ if is_neighbour => Way::Step,
            _ => Way::Leap,
        }
    }
}

impl MoveDiagram {
    pub fn of(game: &Game, kind: PieceType) -> MoveDiagram {
        let (spec, board) = (game.spec(), &game.spec().board);
        let origin = best_origin(game, kind);
        let neighbours = neighbours(board, origin);
        let mut targets: BTreeMap<Cell, Target> = BTreeMap::new();
        let mut mark = |cell: Cell, [moves, captures, checks]: [bool; 3], way: Way| {
            if cell != origin && !board.holes.has(cell) {
                let target = targets.entry(cell).or_insert(Target { cell, ..Target::default() });
                let best = |known: Option<Way>, can: bool| {
                    known.into_iter().chain(can.then_some(way)).min()
                };
                (target.moves, target.captures) =
                    (best(target.moves, moves), best(target.captures, captures));
                target.only_checks = (target.only_checks || checks) && target.captures.is_none();
            }
        };
        for (term, route) in &spec.routes(kind, Side::White, origin) {
            if ((route.clear | route.hurdles) & board.holes).is_empty() {
                let reach = route.reach;
                for cell in reach.all().cells() {
                    let uses =
                        [reach.quiet, reach.capture, reach.check].map(|cells| cells.has(cell));
                    mark(cell, uses, Way::of(term, route, neighbours.has(cell)));
                }
                if let Some(victim) = route.victim {
                    let way = if neighbours.has(victim) { Way::Step } else { Way::Slide };
                    mark(victim, [false, true, true], way);
                }
            }
        }
        for step in spec.long_steps(kind, Side::White, origin) {
            if !step.passed.iter().any(|&cell| board.holes.has(cell)) {
                mark(step.to, [true, false, false], Way::First);
            }
        }
        MoveDiagram { origin, targets: targets.into_values().collect() }
    }

    /// Cells are given by name, and ways by [`Way::name`].
    pub fn to_json(&self, board: &Board) -> Value {
        let target = |target: &Target| {
            json!({
                "cell": board.name(target.cell),
                "moves": target.moves.map(Way::name),
                "captures": target.captures.map(Way::name),
                "only_checks": target.only_checks,
            })
        };
        json!({ "origin": board.name(self.origin), "targets": self.targets.iter().map(target).collect::<Value>() })
    }
}

fn neighbours(board: &Board, cell: Cell) -> Wide {
    let steps = board.shape.steps((1, 0)).into_iter().chain(board.shape.steps((1, 1)));
    Wide::of(steps.filter_map(|step| board.step(cell, step, false))) & !board.holes
}

pub(super) fn best_origin(game: &Game, kind: PieceType) -> Cell {
    let (spec, board, piece) = (game.spec(), &game.spec().board, game.spec().piece(kind));
    let far = |axis: fn(&Board, Cell) -> i32| {
        board.cells().map(|cell| axis(board, cell)).max().unwrap_or(0)
    };
    let corner = Vector {
        x: far(|board, cell| board.point(cell).x),
        y: far(|board, cell| board.point(cell).y),
    };
    let merit = |&cell: &Cell| {
        let reach = (game.span(Side::White, kind, cell).all() & !board.holes).count();
        let kinds_of_move = piece.terms_on(Side::White, cell).count()
            + usize::from(!spec.long_steps(kind, Side::White, cell).is_empty());
        let (x, y) = board.shape.true_scale(board.point(cell) * 2 + -corner);
        let is_at_home = piece.may_enter(Side::White, cell);
        // Only a zone's edge cuts moves off in a way that would mislead.
        let shown = if piece.confined.is_some() {
            game.span(Side::White, kind, cell).quiet.count()
        } else {
            0
        };
        (
            is_at_home,
            reach > 0,
            kinds_of_move,
            shown,
            // A hole next to the piece would hide a whole direction.
            neighbours(board, cell).count(),
            Reverse((x * x + y * y).round() as u32),
            Reverse(cell),
        )
    };
    board.cells().filter(|&cell| !board.holes.has(cell)).max_by_key(merit).unwrap_or_default()
}
