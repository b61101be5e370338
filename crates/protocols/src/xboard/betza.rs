//! A piece's moves in XBoard's dialect of Betza notation.

use std::collections::BTreeSet;

use heterodox_rules::betza::{Curve, Hop, Leg, Path, Term};
use heterodox_rules::board::{Shape, Vector};
use heterodox_rules::{PieceType, Side, Spec};

/// What XBoard can be told of a piece. Zones are ignored, and moves that it cannot read are left out.
pub fn describe(spec: &Spec, kind: PieceType, side: Side) -> String {
    let piece = spec.piece(kind);
    let mut terms = Vec::new();
    let gaits = piece.gaits.iter().filter(|gait| gait.side != Some(!side));
    for term in gaits.flat_map(|gait| &gait.terms) {
        let [leg] = &term.legs[..] else {
            terms.extend(several_legs(term));
            continue;
        };
        let wraps = leg.wraps || spec.board.shape != Shape::Rectangle;
        let leg = &Leg { wraps, ..leg.clone() };
        let mode = match (leg.ends.empty, leg.ends.enemy, term.en_passant && spec.en_passant) {
            (false, false, _) => continue,
            (true, false, _) => "m",
            (false, true, false) => "c",
            (false, true, true) => "ce",
            (true, true, false) => "",
            (true, true, true) => "mce",
        };
        terms.extend(one_leg(leg, term.first_only, mode, |step| term.may_advance(step.y)));
        if let Some(rule) = piece.long_step.as_ref().filter(|_| leg.ends.empty && leg.range == 1) {
            let long = Leg { range: rule.cells as u8, ..leg.clone() };
            terms.extend(one_leg(&long, true, "m", |step| step.y > 0));
        }
    }
    if piece.royal {
        let castlings = castlings(spec, side);
        // XBoard takes a king's long sideways move for castling, unless it has some other first move.
        let first_move =
            terms.first().filter(|_| castlings.is_empty()).map(|term| format!("i{term}"));
        terms.extend(castlings.into_iter().chain(first_move));
    }
    terms.concat()
}

/// Legs that are joined by `a` are XBoard's own notation.
fn several_legs(term: &Term) -> Option<String> {
    let modifiers = term.text.trim_end_matches(|c: char| !c.is_ascii_lowercase());
    let mut atom = term.text[modifiers.len()..].to_owned();
    if term.text.contains(['[', '(', 'z', 'q', 'k', 'w']) {
        return None;
    }
    if atom.len() == 2 && atom[..1] == atom[1..] {
        atom.replace_range(1.., "0");
    }
    let in_order = |leg: &str| {
        let mut letters: Vec<char> = leg.chars().collect();
        letters.sort_by_key(|&letter| (letter != 'i', "mcpgoyn".find(letter)));
        String::from_iter(letters)
    };
    Some(modifiers.split('a').map(in_order).collect::<Vec<_>>().join("a") + &atom)
}

/// Programs differ on groups of directions, so each step of a partial atom gets a term of its own.
fn one_leg(
    leg: &Leg,
    first_only: bool,
    mode: &str,
    wanted: impl Fn(&Vector) -> bool,
) -> Vec<String> {
    let sign = |sign, shown| if shown { sign } else { "" };
    let hop = match leg.hop {
        Hop::None => "",
        Hop::Beyond => "p",
        Hop::Behind => "g",
    };
    let first = sign("i", first_only);
    let modifiers = [mode, hop, sign("o", leg.wraps), sign("n", leg.lame.is_some())].concat();
    let mut terms = Vec::new();
    let is_known = leg.curve == Curve::Straight && leg.lame != Some(Path::DiagonalFirst);
    for &atom in leg.atoms.iter().filter(|_| is_known) {
        let Some(letters) = atom_with_range(atom, leg.range) else { continue };
        let mut steps = Leg { atoms: vec![atom], ..leg.clone() }.first_steps(Shape::Rectangle);
        steps.retain(&wanted);
        let is_whole = steps.len() == if atom.1 == 0 || atom.0 == atom.1 { 4 } else { 8 };
        let directions =
            if is_whole { vec![String::new()] } else { steps.into_iter().map(direction).collect() };
        terms.extend(directions.iter().map(|way| format!("{first}{way}{modifiers}{letters}")));
    }
    terms
}

fn atom_with_range(atom: (i32, i32), range: u8) -> Option<String> {
    let leaps = [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (3, 2), (3, 3)];
    let letter = "WFDNAHCZG".chars().nth(leaps.iter().position(|&leap| leap == atom)?)?;
    Some(match (letter, range) {
        (_, 1) => letter.into(),
        ('W', 16..) => "R".into(),
        ('F', 16..) => "B".into(),
        (_, 16..) => format!("{letter}0"),
        _ => format!("{letter}{range}"),
    })
}

/// Of two letters, the second is the way in which an oblique step goes further.
fn direction(step: Vector) -> String {
    let along = ["b", "", "f"][(step.y.signum() + 1) as usize];
    let across = ["l", "", "r"][(step.x.signum() + 1) as usize];
    if step.y.abs() > step.x.abs() { [across, along] } else { [along, across] }.concat()
}

fn castlings(spec: &Spec, side: Side) -> BTreeSet<String> {
    let (board, mut terms) = (&spec.board, BTreeSet::new());
    let Some(castling) = spec.castling.as_ref().filter(|castling| !castling.from_any_file()) else {
        return terms;
    };
    for (end, partner) in castling.partners[side].into_iter().enumerate() {
        let Some((king, partner)) = castling.kings[side].zip(partner) else { continue };
        let hand = if (end == 0) == (side == Side::White) { 'l' } else { 'r' };
        let inset = "j".repeat(board.file(partner).abs_diff(end * (board.files - 1)));
        for (target, _) in castling.ways(spec, side, king, partner) {
            terms.insert(format!(
                "i{hand}{inset}O{}",
                board.file(king).abs_diff(board.file(target))
            ));
        }
    }
    terms
}
