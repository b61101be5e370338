//! How much each piece type can do, measured on the real board.

use heterodox_rules::board::ByCell;
use heterodox_rules::{Bits, Cell, MoveList, PieceType, Rules, Side, Wanted};

use super::terrain::{Terrain, steps_from};

/// The random boards tried for each cell, times the number of cells.
const EFFORT: usize = 4096;

pub struct Power {
    /// The piece's mobility on each cell of a middle-game board, for each side.
    pub on: [ByCell<f32>; 2],
    /// Its mean over the cells that the piece can get to.
    pub mean: f32,
    /// What the mobility is multiplied by on an emptier board.
    pub growth: f32,
    /// The share of its allowed cells that the piece can ever get to.
    pub coverage: f32,
}

/// The value of a piece with this mobility. It gives the orthodox men their accepted values.
pub fn worth(mobility: f32) -> f32 {
    mobility * (48.0 + 1.75 * mobility.min(20.0))
}

pub fn measure<B: Bits>(rules: &Rules<B>, terrain: &Terrain<B>) -> Vec<Power> {
    let spec = &rules.spec;
    let crowd = spec.start.cells_where(heterodox_rules::Piece::is_man).count();
    let density = (crowd as f32 / terrain.cells.count() as f32).max(0.3);
    let (middle, end) =
        (boards(rules, terrain, 0.6 * density), boards(rules, terrain, 0.25 * density));
    let extra = indirect_powers(rules, terrain);
    let power = |kind: PieceType| {
        let on = |boards: &[[B; 2]], side: Side| {
            ByCell::new(terrain.cells.cells(), |cell| {
                mobility(rules, terrain, side, kind, cell, boards) + extra[kind.index()]
            })
        };
        let homes = Side::BOTH.map(|side| home(rules, terrain, side, kind));
        let mean = |on: &[ByCell<f32>; 2]| {
            let total: f32 = Side::BOTH
                .iter()
                .flat_map(|&side| homes[side].cells().map(move |cell| on[side][cell]))
                .sum();
            total / (homes[0].count() + homes[1].count()).max(1) as f32
        };
        let (on, late) = (
            Side::BOTH.map(|side| on(&middle, side)),
            Side::BOTH.map(|side| on(&end[..end.len() / 4], side)),
        );
        Power {
            mean: mean(&on),
            growth: mean(&late) / mean(&on).max(0.01),
            coverage: coverage(rules, terrain, kind),
            on,
        }
    };
    spec.types().map(power).collect()
}

/// Random occupancies, each with its mirror image so that both sides are measured alike.
fn boards<B: Bits>(rules: &Rules<B>, terrain: &Terrain<B>, density: f32) -> Vec<[B; 2]> {
    let (board, mut rng) = (&rules.spec.board, fastrand::Rng::with_seed(1));
    let occupancy = |_| {
        let men = B::of(terrain.cells.cells().filter(|_| rng.f32() < density));
        [men, B::of(men.cells().map(|cell| board.relative(cell, Side::Black)))]
    };
    (0..(EFFORT / board.size()).clamp(16, 64)).map(occupancy).collect()
}

/// Captures count double, and a distant cell counts for more than a neighbour.
fn mobility<B: Bits>(
    rules: &Rules<B>,
    terrain: &Terrain<B>,
    side: Side,
    kind: PieceType,
    from: Cell,
    boards: &[[B; 2]],
) -> f32 {
    let (movement, walls) = (rules.movement(side, kind), rules.cells & !terrain.cells);
    let weigh = |cells: B| {
        1.08 * (cells & terrain.cells).count() as f32
            - 0.23 * (cells & terrain.neighbours[from]).count() as f32
    };
    let on_board = |men: B| {
        let reach = movement.reach(from, men | walls, men, B::EMPTY);
        (weigh(reach.quiet) + 2.0 * weigh(reach.capture)) / 3.0
    };
    // Capturing on the way is worth as much again as capturing there.
    let on_the_way = B::of(
        movement.detours.iter().flat_map(|detours| &detours[from]).filter_map(|route| route.victim),
    );
    let boards = if movement.only_leaps().is_some() { &boards[..1] } else { boards };
    boards.iter().map(|men| on_board(men[side])).sum::<f32>() / boards.len() as f32
        + 0.5 * weigh(on_the_way)
}

/// The cells on which a piece may stand and still move.
fn home<B: Bits>(rules: &Rules<B>, terrain: &Terrain<B>, side: Side, kind: PieceType) -> B {
    let allowed =
        terrain.cells.cells().filter(|&cell| rules.spec.piece(kind).may_enter(side, cell));
    B::of(allowed) & !rules.movement(side, kind).stranded
}

fn coverage<B: Bits>(rules: &Rules<B>, terrain: &Terrain<B>, kind: PieceType) -> f32 {
    let movement = rules.movement(Side::White, kind);
    let start = rules.spec.start_cells(kind, Side::White).cells().next();
    let Some(start) = start.or_else(|| home(rules, terrain, Side::White, kind).cells().next())
    else {
        return 1.0;
    };
    let steps = steps_from(B::single(start), |cell| {
        (movement.span[cell].quiet | movement.span[cell].capture) & terrain.cells
    });
    terrain.cells.cells().filter(|&cell| steps[cell] != u8::MAX).count() as f32
        / terrain.cells.count() as f32
}

/// The mobility that each type has beyond its Betza, seen in random games: what it takes
/// without landing on it, and what it freezes.
fn indirect_powers<B: Bits>(rules: &Rules<B>, terrain: &Terrain<B>) -> Vec<f32> {
    let types = rules.spec.pieces.len();
    let (mut effects, mut exposure) = (vec![0.0; types], vec![1.0; types]);
    let (mut rng, mut list) = (fastrand::Rng::with_seed(1), MoveList::default());
    let start = rules.set_up(&rules.spec.start).ok().filter(|_| rules.upsets.quiet_captures);
    for mut pos in start.iter().flat_map(|start| std::iter::repeat_n(start.clone(), 8)) {
        for _ in 0..120 {
            let (side, frozen) = (pos.side(), rules.frozen(&pos, !pos.side()));
            rules.generate(&mut pos, Wanted::All, &mut list);
            let density = pos.of_side(!side).count() as f32 / terrain.cells.count() as f32;
            pos.of_side(side).each(|cell| {
                let taken = list
                    .iter()
                    .filter(|mv| mv.from() == cell)
                    .fold(B::EMPTY, |all, &mv| all | rules.victims(&pos, mv).without(mv.to()));
                let kind = pos.piece_on(cell).kind().index();
                effects[kind] +=
                    taken.count() as f32 + 2.0 * (frozen & terrain.neighbours[cell]).count() as f32;
                exposure[kind] += density;
            });
            let Some(&mv) = rng.choice(list.iter()) else { break };
            rules.make(&mut pos, mv);
        }
    }
    effects.into_iter().zip(exposure).map(|(effect, exposure)| effect / exposure).collect()
}
