//! Palaces, rivers and promotion zones, found in the rules and drawn as each style has them.

use std::collections::BTreeMap;

use heterodox_rules::board::Zone;
use heterodox_rules::mechanisms::{Aim, Mechanism};
use heterodox_rules::{Bits, Board, Cell, Game, Piece, Wide, at_width};

use super::Style;
use super::plan::{Edge, Plan};
use super::surface::RULING;
use crate::svg::{Point, circle, fill, point, put, stroke};

/// Each region is one side's, and is listed once.
#[derive(Clone)]
pub struct Markings {
    /// Regions that a piece cannot leave, or in which it has more moves.
    bounds: Vec<Wide>,
    /// Promotion zones that are more than the far edge.
    promotion: Vec<Wide>,
    /// Where men start, away from the back ranks.
    outposts: Wide,
    /// Where a piece wins the game, or changes side, by arriving.
    goals: Wide,
}

/// The first and last file and rank of a region that is a rectangle.
struct Block {
    files: [usize; 2],
    ranks: [usize; 2],
}

impl Block {
    fn of(region: Wide, board: &Board) -> Option<Block> {
        let span = |axis: fn(&Board, Cell) -> usize| {
            let places = || region.cells().map(|cell| axis(board, cell));
            Some([places().min()?, places().max()?])
        };
        let block = Block { files: span(Board::file)?, ranks: span(Board::rank)? };
        (block.width() * block.depth() == region.count() as usize).then_some(block)
    }

    fn width(&self) -> usize {
        self.files[1] - self.files[0] + 1
    }

    fn depth(&self) -> usize {
        self.ranks[1] - self.ranks[0] + 1
    }

    /// For whole ranks at one end of the board, the rank just past their border, from White's end.
    fn border(&self, board: &Board) -> Option<usize> {
        let [first, last] = self.ranks;
        let border = match (first == 0, last + 1 == board.ranks) {
            (true, false) => last + 1,
            (false, true) => first,
            _ => return None,
        };
        (self.width() == board.files).then_some(border)
    }
}

impl Markings {
    pub fn of(game: &Game) -> Markings {
        let (spec, board) = (game.spec(), &game.spec().board);
        let regions = |zones: &mut dyn Iterator<Item = &Zone>| {
            let mut regions: Vec<Wide> = Vec::new();
            for region in zones.flat_map(|zone| zone.cells) {
                if !regions.contains(&region) {
                    regions.push(region);
                }
            }
            regions
        };
        let is_deep = |region: &Wide| region.count() as usize > board.files;
        let pieces = || spec.pieces.iter();
        let mut bounds = regions(&mut pieces().filter_map(|piece| piece.confined.as_ref()));
        // A piece with several zones of its own would cover the board in lines.
        let gaits = pieces().filter(|piece| piece.gaits.len() == 2).flat_map(|piece| &piece.gaits);
        let extra = regions(&mut gaits.filter_map(|gait| gait.from.as_ref()));
        let extra: Vec<Wide> = extra
            .into_iter()
            .filter(|region| is_deep(region) && !bounds.contains(region))
            // Nearly the whole board is no place to point out.
            .filter(|region| region.count() as usize + board.files < board.size())
            .collect();
        bounds.extend(extra);
        let mut promotion =
            regions(&mut pieces().filter_map(|piece| Some(&piece.promotion.as_ref()?.zone)));
        promotion.retain(is_deep);
        let men = spec.start.cells_where(Piece::is_man);
        let is_inner = |cell: &Cell| (1..board.ranks - 1).contains(&board.rank(*cell));
        let goals = at_width!(game.playing(), playing => {
            let aims = playing.rules.mechanisms().filter_map(|mechanism| match mechanism.aim()? {
                Aim::Reach(_, [white, black]) => Some(white | black),
                _ => None,
            });
            let special = playing.rules.mechanisms().map(Mechanism::special_cells);
            special.fold(Wide::of(aims.flat_map(Bits::cells)), |all, more| all | more)
        });
        Markings { bounds, promotion, goals, outposts: Wide::of(men.cells().filter(is_inner)) }
    }

    pub fn tint_goals(&self, svg: &mut String, plan: &Plan) {
        let goals = plan.cells().filter(|&cell| self.goals.has(cell));
        let path: String = goals.map(|cell| plan.outline(cell)).collect();
        fill(svg, &path, r##"fill="#e0501e" opacity=".28""##);
    }

    /// A full line round each bound, and a broken one before each promotion zone.
    pub fn outline(&self, svg: &mut String, plan: &Plan) {
        stroke(svg, &borders(plan, &self.bounds), RULING, 4.5);
        // On a ruled board the dashes must stand out from the line under them.
        let width = if plan.style == Style::Checkered { 3 } else { 6 };
        let dashes = r#"stroke-dasharray="12 13" stroke-dashoffset="-6.5" opacity=".7""#;
        let paint = format!(r#"fill="none" stroke="{RULING}" stroke-width="{width}" {dashes}"#);
        fill(svg, &borders(plan, &self.promotion), &paint);
    }

    /// On a ruled board, two dots mark the border of a promotion zone.
    pub fn dot(&self, svg: &mut String, plan: &Plan) {
        let (board, mut dots, mut others) = (plan.board, String::new(), Vec::new());
        for &region in &self.promotion {
            let block = Block::of(region, board).filter(|_| plan.is_square());
            let Some(border) = block.and_then(|block| block.border(board)) else {
                others.push(region);
                continue;
            };
            let inset = (board.files / 3).max(1);
            for file in [inset, board.files - inset] {
                dots += &circle(plan.place(file as f64 - 0.5, border as f64 - 0.5), 6.0);
            }
        }
        fill(svg, &dots, &format!(r#"fill="{RULING}""#));
        Markings { promotion: others, ..self.clone() }.outline(svg, plan);
    }

    /// Lines through the cells' centres, with a gap for a river and a cross in each palace.
    pub fn rule(&self, svg: &mut String, plan: &Plan) {
        let (board, mut lines) = (plan.board, String::new());
        let (mut rivers, mut others) = (Vec::new(), Vec::new());
        for &region in &self.bounds {
            match Block::of(region, board) {
                Some(block) if block.border(board).is_some() => rivers.extend(block.border(board)),
                Some(block) if block.width() == block.depth() && block.width() > 1 => {
                    let Block { files, ranks } = block;
                    let at = |x: usize, y: usize| plan.place(files[x] as f64, ranks[y] as f64);
                    put!(lines, "M{}L{}M{}L{}", at(0, 0), at(1, 1), at(0, 1), at(1, 0));
                }
                _ => others.push(region),
            }
        }
        let present = |file, rank| board.at(file, rank).filter(|&cell| !board.holes.has(cell));
        for cell in plan.cells() {
            let (file, rank) = (board.file(cell), board.rank(cell));
            let is_wet = rivers.contains(&(rank + 1)) && (1..board.files - 1).contains(&file);
            let onward = [present(file + 1, rank), present(file, rank + 1).filter(|_| !is_wet)];
            for next in onward.into_iter().flatten() {
                put!(lines, "M{}L{}", plan.centre(cell), plan.centre(next));
            }
        }
        // Brackets help to set up a few scattered men, and would clutter whole ranks of them.
        if self.outposts.count() as usize <= 2 * board.files {
            self.outposts.cells().for_each(|cell| brackets(&mut lines, plan, cell));
        }
        stroke(svg, &lines, RULING, 2.2);
        let (size, middle) = (plan.extent() - point(82.0, 82.0), plan.middle());
        let frame = format!("M{}h{x}v{}h-{x}Z", middle - size * 0.5, size.y, x = size.x);
        stroke(svg, &frame, RULING, 4.0);
        Markings { bounds: others, ..self.clone() }.outline(svg, plan);
    }
}

fn brackets(path: &mut String, plan: &Plan, cell: Cell) {
    let file = plan.board.file(cell);
    let sides = [(-1.0, file > 0), (1.0, file + 1 < plan.board.files)];
    for (x, _) in sides.into_iter().filter(|&(_, is_on_board)| is_on_board) {
        for y in [-1.0, 1.0] {
            let at = |across: f64, up: f64| plan.near(cell, x * across, y * up);
            put!(path, "M{}L{}L{}", at(0.2, 0.07), at(0.07, 0.07), at(0.07, 0.2));
        }
    }
}

/// Every edge, with the one or two cells that have it.
fn edges(plan: &Plan) -> impl Iterator<Item = (Edge, Vec<Cell>)> {
    let mut edges = BTreeMap::new();
    for cell in plan.cells() {
        for edge in plan.edges(cell) {
            // The odd offset keeps a midpoint from falling between two keys.
            let Point { x, y } = edge.from + edge.to + point(0.123, 0.123);
            edges.entry((x as i32, y as i32)).or_insert((edge, Vec::new())).1.push(cell);
        }
    }
    edges.into_values()
}

fn path(edges: impl Iterator<Item = (Edge, Vec<Cell>)>) -> String {
    let mut path = String::new();
    edges.for_each(|(edge, _)| put!(path, "M{}{}", edge.from, edge.onward()));
    path
}

/// The edges of the board and of its holes.
pub fn rim(plan: &Plan) -> String {
    path(edges(plan).filter(|(_, cells)| cells.len() == 1))
}

/// The edges between a cell of a region and a cell outside it.
fn borders(plan: &Plan, regions: &[Wide]) -> String {
    if regions.is_empty() {
        return String::new();
    }
    path(edges(plan).filter(|(_, cells)| match cells[..] {
        [one, other] => regions.iter().any(|region| region.has(one) != region.has(other)),
        _ => false,
    }))
}
