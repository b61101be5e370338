//! Numbered arrays: shuffled back ranks, in the order of Scharnagl's Chess960 numbers, and staggered pawns.

use super::Spec;
use crate::definition::{Fault, Section, Value};
use crate::{Bits, Cell, Diagram, Piece, PieceType, Side};

/// Places the types of `order` one after another on the free cells. The other pieces keep their order.
pub(super) fn apply(value: &Value, spec: &Spec) -> Result<Diagram, Fault> {
    let section = Section::new(value, &["number", "order", "opposite_colours", "fixed"])?;
    let order = section.required("order")?;
    let types = spec.listed_types(order)?;
    let opposite = spec.types_under(section, "opposite_colours")?;
    let number = section.required("number")?;

    let fixed = spec.types_under(section, "fixed")?;
    let mut cells = back_rank(spec);
    cells.retain(|&cell| !fixed.has(spec.start.piece_on(cell).kind()));
    let mut waiting: Vec<PieceType> =
        cells.iter().map(|&cell| spec.start.piece_on(cell).kind()).collect();
    let is_mirrored = |(&cell, &kind): (&Cell, &PieceType)| {
        spec.start.piece_on(spec.board.relative(cell, Side::Black)) == Piece::new(Side::Black, kind)
    };
    if !cells.iter().zip(&waiting).all(is_mirrored) {
        let fault =
            Fault::new(spec.start_origin, "a shuffle needs back ranks that mirror each other");
        return Err(fault.also(value.origin, "shuffled here"));
    }
    let is_pair =
        |kind| types.contains(&kind) && waiting.iter().filter(|&&other| other == kind).count() == 2;
    if !opposite.types().all(is_pair) {
        return Err(section
            .required("opposite_colours")?
            .fault("each of these must be in `order`, and stand twice on the back rank"));
    }
    let mut free = cells;
    let mut placed: Vec<(Cell, PieceType)> = Vec::new();
    let (mut rest, mut arrays) = (number.integer(0, i64::MAX)? as u64, 1u64);
    for kind in types {
        let count = waiting.iter().filter(|&&other| other == kind).count();
        waiting.retain(|&other| other != kind);
        let batches = if opposite.has(kind) && count > 0 {
            vec![(Some(1), 1), (Some(0), 1)]
        } else {
            vec![(None, count)]
        };
        for (colour, count) in batches {
            let suits =
                |cell: &Cell| colour.is_none_or(|colour| spec.board.colour(*cell) == colour);
            let choices: Vec<Cell> = free.iter().copied().filter(suits).collect();
            let ways = binomial(choices.len(), count);
            if ways == 0 {
                return Err(order.fault(
                    "the pieces on opposite colours must come first, to be sure of a cell",
                ));
            }
            for cell in combination(&choices, count, rest % ways) {
                free.retain(|&other| other != cell);
                placed.push((cell, kind));
            }
            (rest, arrays) = (rest / ways, arrays.saturating_mul(ways));
        }
    }
    if rest > 0 {
        return Err(number.fault(format!("this shuffle has {arrays} arrays, numbered from 0")));
    }
    let mut start = spec.start.clone();
    for (cell, kind) in placed.into_iter().chain(free.into_iter().zip(waiting)) {
        for side in Side::BOTH {
            start.men[spec.board.relative(cell, side).index()] = Piece::new(side, kind);
        }
    }
    Ok(start)
}

/// Advances one pawn of each side for each bit of the number, the lowest bit being the first file's.
pub(super) fn stagger(value: &Value, spec: &Spec) -> Result<Diagram, Fault> {
    let number = Section::new(value, &["number"])?.required("number")?;
    let (board, mut start) = (&spec.board, spec.start.clone());
    for side in Side::BOTH {
        let is_pawn = |piece: Piece| piece.side() == Some(side) && spec.piece(piece.kind()).pawn;
        let mut pawns: Vec<Cell> = spec.start.cells_where(is_pawn).cells().collect();
        pawns.sort_by_key(|&cell| (board.file(cell), board.relative(cell, side)));
        pawns.truncate(32);
        let bits = number.integer(0, (1 << pawns.len()) - 1)?;
        for (_, pawn) in pawns.into_iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1) {
            let rank = [board.rank(pawn) + 1, board.rank(pawn).wrapping_sub(1)][side];
            let ahead = board.column(board.file(pawn)).find(|&cell| board.rank(cell) == rank);
            let Some(ahead) = ahead.filter(|&cell| start.piece_on(cell) == Piece::NONE) else {
                return Err(number.fault(format!("the pawn on {} is blocked", board.name(pawn))));
            };
            start.men.swap(pawn.index(), ahead.index());
        }
    }
    Ok(start)
}

/// The cells of White's pieces on the lowest rank that has any.
pub(super) fn back_rank(spec: &Spec) -> Vec<Cell> {
    let is_white = |cell: &Cell| spec.start.piece_on(*cell).side() == Some(Side::White);
    let rank =
        spec.board.cells().filter(is_white).map(|cell| spec.board.rank(cell)).min().unwrap_or(0);
    spec.board.row(rank).filter(is_white).collect()
}

fn binomial(total: usize, chosen: usize) -> u64 {
    (0..chosen)
        .fold(1, |ways, index| ways * total.saturating_sub(index) as u64 / (index as u64 + 1))
}

/// The `number`th way, in dictionary order, to choose `count` of `cells`.
fn combination(cells: &[Cell], count: usize, mut number: u64) -> Vec<Cell> {
    let mut chosen = Vec::new();
    for (index, &cell) in cells.iter().enumerate() {
        if chosen.len() == count {
            break;
        }
        match number.checked_sub(binomial(cells.len() - index - 1, count - chosen.len() - 1)) {
            Some(later) => number = later,
            None => chosen.push(cell),
        }
    }
    chosen
}
