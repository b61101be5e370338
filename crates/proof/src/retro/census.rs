//! Which men an earlier position can have had, and where.

use heterodox_rules::mechanisms::Traces;
use heterodox_rules::{Bits, Cell, Diagram, Game, Piece, PieceType, Side, Spec, Wide};

pub(super) struct Census<'c> {
    spec: &'c Spec,
    /// By side and type.
    territories: [Vec<Wide>; 2],
    /// Men only get fewer, and the position asked about has no more than the array allows.
    counts: bool,
}

impl<'c> Census<'c> {
    pub fn new(game: &'c Game, diagram: &Diagram, traces: Traces) -> Census<'c> {
        let spec = game.spec();
        let is_plain = traces == Traces::default() && !spec.hands && !has_neutrals(diagram);
        let territories = Side::BOTH.map(|side| {
            let open = |kind| {
                let promotion = spec.piece(kind).promotion.as_ref().filter(|rule| !rule.optional);
                let binds = traces == Traces::default() && !spec.hands;
                let zone = promotion.map_or(Wide::EMPTY, |rule| rule.zone.cells[side].when(binds));
                Wide::of(spec.board.cells()) & !zone
            };
            if is_plain { reachable(game, diagram, side) } else { spec.types().map(open).collect() }
        });
        let mut census = Census { spec, territories, counts: is_plain };
        census.counts = is_plain && census.allows(diagram);
        census
    }

    pub fn may_stand(&self, man: Piece, cell: Cell) -> bool {
        man.side().is_none_or(|side| self.territories[side][man.kind().index()].has(cell))
    }

    /// Whether each man beyond those of the array can have come from a missing one that promotes.
    pub fn allows(&self, diagram: &Diagram) -> bool {
        let fits = |side| {
            let (mut extra, mut spare) = (0, 0);
            for kind in self.spec.types() {
                let [now, first] =
                    [diagram, &self.spec.start].map(|at| men(at, side, kind).count());
                extra += now.saturating_sub(first);
                spare += first.saturating_sub(now)
                    * u32::from(self.spec.piece(kind).promotion.is_some());
            }
            extra <= spare
        };
        !self.counts || Side::BOTH.into_iter().all(fits)
    }
}

pub(super) fn has_neutrals(diagram: &Diagram) -> bool {
    diagram.men.iter().any(|man| man.is_neutral())
}

fn men(diagram: &Diagram, side: Side, kind: PieceType) -> Wide {
    diagram.cells_where(|man| man.belongs_to(side) && man.kind() == kind)
}

/// The cells to which each type can get from the array or the diagram, promotions included.
fn reachable(game: &Game, diagram: &Diagram, side: Side) -> Vec<Wide> {
    let spec = game.spec();
    let seeds = |kind| men(&spec.start, side, kind) | men(diagram, side, kind);
    let mut cells: Vec<Wide> = spec.types().map(seeds).collect();
    // Nothing says where a man came from that the array cannot account for, or a shuffled one.
    for kind in spec.types() {
        let is_foreign = men(&spec.start, side, kind).is_empty() && cells[kind.index()].any();
        if (is_foreign || spec.shuffled) && spec.piece(kind).promotion.is_none() {
            cells[kind.index()] = Wide::of(spec.board.cells());
        }
    }
    loop {
        let known = cells.clone();
        for kind in spec.types() {
            let mut reached = Wide::EMPTY;
            for from in known[kind.index()].cells() {
                let span = game.span(side, kind, from);
                let long = spec.long_steps(kind, side, from);
                reached |= span.quiet | span.capture | Wide::of(long.iter().map(|step| step.to));
            }
            if let Some(rule) = &spec.piece(kind).promotion {
                let zone = rule.zone.cells[side];
                for promoted in rule.to_by_side[side].types().filter(|_| (reached & zone).any()) {
                    cells[promoted.index()] |= reached;
                }
                reached &= !zone.when(!rule.optional);
            }
            cells[kind.index()] |= reached | castling_cells(spec, side, known[kind.index()]);
        }
        if cells == known {
            return cells;
        }
    }
}

/// Where castling can put a man that may stand on `cells`.
fn castling_cells(spec: &Spec, side: Side, cells: Wide) -> Wide {
    let Some(castling) = &spec.castling else { return Wide::EMPTY };
    let mut reached = Wide::EMPTY;
    for (king, partner) in
        castling.partners[side].iter().filter_map(|&cell| castling.kings[side].zip(cell))
    {
        for (to, partner_to) in castling.ways(spec, side, king, partner) {
            reached |= Wide::single(to).when(cells.has(king));
            reached |= Wide::single(partner_to).when(cells.has(partner));
        }
    }
    reached
}
