//! The game ends when a side's pieces form a row, a square or a chain between two zones.

use std::iter::successors;

use super::{Aim, Fit, Mechanism, Read, Registration, Trace, Upsets, Watch};
use crate::board::{ByCell, Shape, Vector, Zone};
use crate::definition::{Section, Value};
use crate::{Bits, Board, Cell, Outcome, Position, Rules, Side, Spec, TypeSet};

const DIRECTIONS: [&str; 3] = ["ranks", "files", "diagonals"];

struct Connect<B> {
    types: TypeSet,
    /// The names of the directions that count.
    directions: Vec<&'static str>,
    line: Option<u32>,
    square: Option<u32>,
    collinear: Option<u32>,
    /// Sets of cells, each with the number of them that a side must hold.
    patterns: Vec<(B, u32)>,
    chain: Option<Chain<B>>,
    /// What the side that connects scores.
    score: f32,
}

struct Chain<B> {
    ends: [Zone; 2],
    links: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        trace: Some(Trace::Nothing),
        fit: Some(Fit::Anchored),
        ..Registration::new("connect", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let keys = ["pieces", "line", "square", "collinear", "from", "to", "result"];
    let section = Section::new(value, &[&keys[..], &DIRECTIONS].concat())?;
    let (spec, board) = (&rules.spec, &rules.spec.board);
    let types = section.optional("pieces", |value| spec.read_types(value))?;
    let types = types.unwrap_or_else(|| spec.types().collect());
    let mut directions = Vec::new();
    for name in DIRECTIONS {
        directions.extend(section.flag(name, true)?.then_some(name));
    }
    let steps = steps(board, &directions);
    let mut chain = None;
    if section.enabled("from").or(section.enabled("to")).is_some() {
        let end = |key| spec.read_zone(section.required(key)?, types);
        let links = ByCell::new(board.cells(), |cell| {
            B::of(steps.iter().filter_map(|&step| board.step(cell, step, false)))
        });
        chain = Some(Chain { ends: [end("from")?, end("to")?], links });
    }
    let mut connect = Connect {
        types,
        directions,
        line: section.count("line", 2)?,
        square: section.count("square", 2)?,
        collinear: section.count("collinear", 2)?,
        patterns: Vec::new(),
        chain,
        score: section.get("result").map_or(Ok(1.0), Value::score)?,
    };
    if let Some(value) = section.enabled("square").filter(|_| board.shape == Shape::Hexagon) {
        return Err(value.fault("hexagons form no squares"));
    }
    connect.patterns = connect.find_patterns(board, &steps);
    if connect.patterns.is_empty() && connect.chain.is_none() {
        return Err(value
            .fault("`connect` names nothing that can be formed on this board")
            .help("give a `line`, `square` or `collinear` that fits, or `from` and `to`"));
    }
    Ok(Box::new(connect))
}

fn steps(board: &Board, directions: &[&str]) -> Vec<Vector> {
    let mut steps = board.shape.neighbour_steps();
    steps.retain(|step| {
        let name = match (step.x, step.y) {
            (_, 0) => "ranks",
            (0, _) => "files",
            _ => "diagonals",
        };
        directions.contains(&name)
    });
    steps
}

fn ray(board: &Board, from: Cell, step: Vector, length: u32) -> impl Iterator<Item = Cell> {
    successors(Some(from), move |&cell| board.step(cell, step, false)).take(length as usize)
}

impl<B: Bits> Connect<B> {
    fn find_patterns(&self, board: &Board, steps: &[Vector]) -> Vec<(B, u32)> {
        let (mut patterns, whole) = (Vec::new(), board.size() as u32);
        let mut add = |cells: B, needed: u32| {
            if cells.count() >= needed && !patterns.contains(&(cells, needed)) {
                patterns.push((cells, needed));
            }
        };
        for cell in board.cells() {
            for &step in steps.iter().filter(|&&step| step > -step) {
                if let Some(length) = self.line {
                    add(B::of(ray(board, cell, step, length)), length);
                }
                if let Some(needed) = self.collinear {
                    let both_ways = [step, -step].map(|step| B::of(ray(board, cell, step, whole)));
                    add(both_ways[0] | both_ways[1], needed);
                }
            }
            if let Some(size) = self.square.filter(|size| size * size <= whole) {
                let column = |foot| ray(board, foot, Vector { x: 0, y: 1 }, size);
                let base = ray(board, cell, Vector { x: 1, y: 0 }, size);
                add(B::of(base.flat_map(column)), size * size);
            }
        }
        patterns
    }

    fn men(&self, pos: &Position<B>, side: Side) -> B {
        pos.of_types(self.types) & pos.of_side(side)
    }
}

impl<B: Bits> Chain<B> {
    /// How many of the `free` cells `men` must add to join the ends, if that can be done.
    fn gap(&self, side: Side, men: B, free: B) -> Option<u32> {
        let [from, to] = self.ends.each_ref().map(|end| end.cells[side].narrow::<B>());
        let (mut reached, mut bordering, mut gap) = (B::EMPTY, from, 0);
        while (reached & to).is_empty() {
            let mut fresh = bordering & men & !reached;
            if fresh.is_empty() {
                fresh = Some(bordering & free & !reached).filter(|fresh| fresh.any())?;
                gap += 1;
            }
            reached |= fresh;
            fresh.each(|cell| bordering |= self.links[cell]);
        }
        Some(gap)
    }
}

impl<B: Bits> Mechanism<B> for Connect<B> {
    fn describe(&self, spec: &Spec) -> String {
        let shapes = [
            self.line.map(|length| format!("an unbroken row of {length}")),
            self.collinear.map(|count| format!("a line of {count}, with or without gaps")),
            self.square.map(|size| format!("a filled square of {size} by {size}")),
            self.chain.as_ref().map(|chain| {
                let [from, to] = chain.ends.each_ref().map(|end| end.words(&spec.board));
                format!("a chain from {from} to {to}")
            }),
        ];
        format!(
            "A side {} when its pieces ({}) form {}. Lines run along {}.",
            crate::spec::scoring(self.score),
            spec.names(self.types, "or"),
            shapes.into_iter().flatten().collect::<Vec<_>>().join(", or "),
            self.directions.join(" and "),
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { goal: true, lone_royals: true, ..Upsets::default() }
    }

    fn aim(&self) -> Option<Aim<B>> {
        Some(Aim::Arrange)
    }

    fn prospects(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> i32 {
        let (men, free) = (self.men(pos, side), rules.cells & !pos.occupied());
        let open = self
            .patterns
            .iter()
            .filter(|&&(cells, needed)| (cells & (men | free)).count() >= needed);
        let rows: i32 = open
            .map(|&(cells, needed)| {
                128 >> (2 * needed.saturating_sub((cells & men).count())).min(8)
            })
            .sum();
        let gap = self.chain.as_ref().and_then(|chain| chain.gap(side, men, free));
        let nearness = rows + gap.map_or(0, |gap| 1000 / (gap as i32 + 1));
        (nearness as f32 * (2.0 * self.score - 1.0)) as i32
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn ending(&self, _: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        // In mid-turn it is the side to move that has just moved.
        let side = if pos.step() > 0 { pos.side() } else { !pos.side() };
        let men = self.men(pos, side);
        let is_formed = self
            .patterns
            .iter()
            .any(|&(cells, needed)| (cells & men).count() >= needed)
            || self.chain.as_ref().is_some_and(|chain| chain.gap(side, men, B::EMPTY).is_some());
        is_formed.then(|| Outcome::new(side, self.score, "connection"))
    }
}
