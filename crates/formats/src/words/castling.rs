//! Castling, told with the cells of the start position.

use heterodox_rules::spec::{Castling, CastlingStyle};
use heterodox_rules::{Cell, Side, Spec};

use super::english::list;

/// A partner, with the targets of king and partner in each of their castlings.
type Pairing = (Cell, Vec<(Cell, Cell)>);

pub fn describe(spec: &Spec) -> Vec<String> {
    let Some(castling) = &spec.castling else { return Vec::new() };
    let [white, black] = Side::BOTH.map(|side| pairings(spec, castling, side));
    if white.is_empty() && black.is_empty() {
        return Vec::new();
    }
    let files = |pairings: &[Pairing]| -> Vec<usize> {
        let cells = pairings.iter().flat_map(|(partner, ways)| {
            ways.iter().flat_map(move |&(king, other)| [*partner, king, other])
        });
        cells.map(|cell| spec.board.file(cell)).collect()
    };
    let king_files = castling.kings.map(|king| king.map(|cell| spec.board.file(cell)));
    let mut paragraphs =
        vec![conditions(spec, castling), targets(spec, castling, Side::White, &white)];
    if files(&white) == files(&black) && king_files[0] == king_files[1] {
        paragraphs[1].push_str(" Black castles on the same files.");
    } else {
        paragraphs.push(targets(spec, castling, Side::Black, &black));
    }
    paragraphs
}

fn pairings(spec: &Spec, castling: &Castling, side: Side) -> Vec<Pairing> {
    let Some(king) = castling.kings[side] else { return Vec::new() };
    let partners = castling.partners[side].into_iter().flatten();
    partners
        .map(|partner| (partner, castling.ways(spec, side, king, partner)))
        .filter(|(_, ways)| !ways.is_empty())
        .collect()
}

fn conditions(spec: &Spec, castling: &Castling) -> String {
    let cell = spec.board.shape.cell_noun();
    let safety = match (spec.check, castling.out_of_check) {
        (false, _) => "",
        (true, true) => " It may castle out of check, but not through or into check.",
        (true, false) => " It may not castle out of, through or into check.",
    };
    let style = match castling.style {
        CastlingStyle::FixedTargets => {
            format!(" The two end on the same {cell}s wherever they began.")
        }
        CastlingStyle::TwoCells => {
            format!(" It goes two {cell}s towards its partner wherever it began.")
        }
        _ => String::new(),
    };
    let king = if castling.king_types == spec.types_where(|piece| piece.royal) {
        "royal piece".to_owned()
    } else {
        spec.names(castling.king_types, "or")
    };
    format!(
        "A {king} may move together with a partner on its rank, if neither has moved and no \
         other piece stands between them or in their way.{safety}{style}"
    )
}

fn targets(spec: &Spec, castling: &Castling, side: Side, pairings: &[Pairing]) -> String {
    let Some(king) = castling.kings[side].filter(|_| !pairings.is_empty()) else {
        return format!("{side} cannot castle.");
    };
    let (board, cell) = (&spec.board, spec.board.shape.cell_noun());
    let name = |cell| match spec.start.piece_on(cell) {
        man if man.is_man() => spec.piece(man.kind()).name.clone(),
        _ if cell == king => spec.names(castling.king_types, "or"),
        _ => spec.names(castling.partner_types[side], "or"),
    };
    let pairing = |(partner, ways): &Pairing| {
        let mut kings: Vec<String> = ways.iter().map(|&(to, _)| board.name(to)).collect();
        kings.dedup();
        let landing = match ways[..] {
            [(_, only)] => board.name(only),
            _ if kings.len() < ways.len() => format!("any {cell} that the {} crossed", name(king)),
            _ => format!("the last {cell} that the {} crossed", name(king)),
        };
        format!(
            "With the {} on {}, {side}'s {} goes from {} to {}, and the {0} to {landing}.",
            name(*partner),
            board.name(*partner),
            name(king),
            board.name(king),
            list(kings, "or"),
        )
    };
    pairings.iter().map(pairing).collect::<Vec<_>>().join(" ")
}
