//! The castling and en-passant fields of a FEN.

use super::{FenError, Field, names};
use crate::spec::{Captives, Castling};
use crate::{Bits, Cell, Diagram, Mark, Side, Spec, Wide};

/// Pieces with a first move are taken to have it while they stand where their kind starts.
pub(super) fn implied_unmoved(spec: &Spec, diagram: &Diagram) -> Wide {
    let at_home = |&cell: &Cell| {
        let piece = diagram.piece_on(cell);
        piece.is_man()
            && piece.with_origin(None) == spec.start.piece_on(cell)
            && spec.piece(piece.kind()).has_first_moves()
    };
    Wide::of(spec.board.cells().filter(at_home)) & !listable(spec, diagram, &Side::BOTH)
}

/// The pieces of `sides` that the rights field can name by their files.
fn listable(spec: &Spec, diagram: &Diagram, sides: &[Side]) -> Wide {
    let of = |side| spec.first_rank(side) & diagram.cells_where(|piece| piece.side() == Some(side));
    sides.iter().filter(|_| spec.file_rights).fold(Wide::EMPTY, |all, &side| all | of(side))
}

/// Whether a file's letter stands for one piece of `side`, and not for a castling with it.
fn lists_files(spec: &Spec, diagram: &Diagram, side: Side) -> bool {
    let may_hold = spec.reserves.captives != Captives::Lost
        || diagram.hands.iter().any(|&(owner, _)| owner == side);
    spec.file_rights && (may_hold || spec.castling.is_none())
}

/// Every right that the start position can have.
pub(super) fn all_rights(spec: &Spec) -> Wide {
    let of = |castling: &Castling| {
        castling.kings.into_iter().chain(castling.partners.concat()).flatten()
    };
    Wide::of(spec.castling.iter().flat_map(of)) | listable(spec, &spec.start, &Side::BOTH)
}

/// A side's king, and the pieces that stand where they could castle with it, from the first file.
fn castlers(spec: &Spec, diagram: &Diagram, side: Side) -> Option<(Cell, Vec<Cell>)> {
    let castling = spec.castling.as_ref()?;
    let home = castling.kings[side]?;
    let row: Vec<Cell> = spec
        .board
        .row(spec.board.rank(home))
        .filter(|&cell| diagram.piece_on(cell).side() == Some(side))
        .collect();
    let type_on = |cell: Cell| diagram.piece_on(cell).kind();
    let king = row
        .iter()
        .copied()
        .filter(|&cell| castling.king_types.has(type_on(cell)))
        .min_by_key(|&cell| cell != home)?;
    let is_partner = |&cell: &Cell| {
        castling.partner_types[side].has(type_on(cell))
            && !castling.ways(spec, side, king, cell).is_empty()
    };
    Some((king, row.iter().copied().filter(is_partner).collect()))
}

pub(super) fn read_castling(
    spec: &Spec,
    diagram: &Diagram,
    field: Field,
) -> Result<Wide, FenError> {
    let mut unmoved = Wide::EMPTY;
    for letter in field.text.chars().filter(|&letter| letter != '-') {
        let side = if letter.is_lowercase() { Side::Black } else { Side::White };
        let pair = castlers(spec, diagram, side).and_then(|(king, partners)| {
            let on_file = partners
                .iter()
                .find(|&&cell| spec.board.file_of_letter(letter) == Some(spec.board.file(cell)));
            let outermost = match letter.to_ascii_uppercase() {
                'K' => partners.last().filter(|&&cell| cell > king),
                'Q' => partners.first().filter(|&&cell| cell < king),
                _ => None,
            };
            let by_file = spec.castling.as_ref().is_some_and(Castling::from_any_file);
            Some([king, *(if by_file { on_file.or(outermost) } else { outermost.or(on_file) })?])
        });
        let unfit = || {
            field.error(format!(
                "the castling right `{}` does not fit this position",
                letter.escape_debug()
            ))
        };
        let is_named =
            |&cell: &Cell| spec.board.file_of_letter(letter) == Some(spec.board.file(cell));
        let single = listable(spec, diagram, &[side]).cells().find(is_named).map(Wide::single);
        let prefers_single = lists_files(spec, diagram, side) && !"KQkq".contains(letter);
        let named = single.filter(|_| prefers_single).or(pair.map(Wide::of)).or(single);
        unmoved |= named.ok_or_else(unfit)?;
    }
    Ok(unmoved)
}

/// The field, and the pieces that it says are unmoved.
pub(super) fn write_castling(spec: &Spec, diagram: &Diagram) -> (String, Wide) {
    let (mut text, mut unmoved) = (String::new(), Wide::EMPTY);
    let by_file = spec.castling.as_ref().is_some_and(Castling::from_any_file);
    let file = |cell| spec.board.letter(spec.board.file(cell));
    for side in Side::BOTH {
        let (mut letters, lists) = (String::new(), lists_files(spec, diagram, side));
        let able = castlers(spec, diagram, side).filter(|&(king, _)| diagram.unmoved.has(king));
        if let Some((king, partners)) = able {
            for partner in partners.into_iter().rev().filter(|&cell| diagram.unmoved.has(cell)) {
                letters.push(match by_file {
                    true => file(partner),
                    false if partner > king => 'k',
                    false => 'q',
                });
                unmoved |= Wide::single(king).when(!(by_file && lists)).with(partner);
            }
        }
        let singles = (listable(spec, diagram, &[side]) & diagram.unmoved & !unmoved).when(lists);
        letters.extend(singles.cells().map(file));
        unmoved |= singles;
        text += &if side == Side::White { letters.to_uppercase() } else { letters };
    }
    (if text.is_empty() { "-".to_owned() } else { text }, unmoved)
}

/// The enemy pieces that can have made a long step over `passed`.
fn passers(spec: &Spec, diagram: &Diagram, passed: Cell) -> Wide {
    let side = !diagram.side;
    let mut found = Wide::EMPTY;
    for kind in spec.types_where(|piece| piece.long_step.is_some()).types() {
        for step in spec.board.cells().flat_map(|from| spec.long_steps(kind, side, from)) {
            let piece = diagram.piece_on(step.to);
            found |= Wide::single(step.to).when(
                step.passed.contains(&passed)
                    && spec.piece(kind).exposed_in_passing(side).has(passed)
                    && piece.belongs_to(side)
                    && piece.kind() == kind,
            );
        }
    }
    found
}

/// The field lists the cells passed, and the cells of the victims where those are in doubt.
pub(super) fn read_en_passant(
    spec: &Spec,
    diagram: &Diagram,
    field: Field,
) -> Result<Vec<Mark>, FenError> {
    let cells = Wide::of(field.cells(&spec.board)?);
    let named = cells & diagram.cells_where(|piece| piece.belongs_to(!diagram.side));
    let mut marks = Vec::new();
    for passed in (cells ^ named).cells() {
        let victims = passers(spec, diagram, passed) & if named.any() { named } else { Wide::ALL };
        if victims.is_empty() || !spec.en_passant {
            return Err(field
                .error(format!("no pawn can be taken en passant on {}", spec.board.name(passed))));
        }
        marks.extend(
            victims.cells().map(|victim| Mark { name: Mark::EN_PASSANT, cells: [passed, victim] }),
        );
    }
    if marks.is_empty() && named.any() {
        return Err(field.error("the en-passant field names the cell that the pawn passed over"));
    }
    Ok(marks)
}

pub(super) fn write_en_passant(spec: &Spec, diagram: &Diagram) -> String {
    let marks = || diagram.marks.iter().filter(|mark| mark.name == Mark::EN_PASSANT);
    let [passed, victims] = [0, 1].map(|index| Wide::of(marks().map(|mark| mark.cells[index])));
    // Other programs look for the victim on the file of the cell passed.
    let is_aside = |mark: &Mark| spec.board.file(mark.cells[0]) != spec.board.file(mark.cells[1]);
    let in_doubt = marks().any(is_aside)
        || passed.cells().any(|cell| passers(spec, diagram, cell).has_several());
    names(&spec.board, (passed | victims.when(in_doubt)).cells())
}
