//! Betza terms as English.

use std::collections::BTreeSet;

use heterodox_rules::betza::{Curve, Ends, Hop, Leg, Path, Term};
use heterodox_rules::board::Shape;

use super::directions::{self, Atom, Steps};
use super::english::{count, list, number};

/// A verb without its ending, and all that follows it.
struct Phrase {
    verb: &'static str,
    rest: String,
}

/// One clause for each way of moving, such as "slides any distance orthogonally".
pub fn clauses(shape: Shape, terms: &[Term]) -> Vec<String> {
    // Terms that differ only in their leaps read best as one.
    let mut groups: Vec<(Term, Steps)> = Vec::new();
    for term in terms {
        let steps = term.legs[0].first_steps(shape);
        match groups.iter_mut().find(|(known, _)| are_alike(known, term)) {
            Some((known, known_steps)) => {
                known.legs[0].atoms.extend(&term.legs[0].atoms);
                known_steps.extend(steps);
            }
            None => groups.push((term.clone(), steps.into_iter().collect())),
        }
    }
    groups.iter().flat_map(|(term, steps)| of_term(shape, term, steps)).collect()
}

fn are_alike(a: &Term, b: &Term) -> bool {
    let manner = |term: &Term| match &term.legs[..] {
        [leg] if leg.curve == Curve::Straight && !term.text.contains('U') => {
            let occasion = (term.first_only, term.heading, term.text.contains('e'));
            Some((leg.range, leg.ends, leg.hop, leg.lame, leg.wraps, occasion))
        }
        _ => None,
    };
    manner(a).is_some() && manner(a) == manner(b)
}

fn of_term(shape: Shape, term: &Term, steps: &Steps) -> Vec<String> {
    let (first, ends) = (&term.legs[0], term.legs[term.legs.len() - 1].ends);
    // A move that only gives check is told as one that the piece "could" make.
    let only_checks = !ends.empty && !ends.enemy;
    let ending = if only_checks { "" } else { "s" };
    let opening = if only_checks { "gives check as if it could " } else { "" };
    let onward = later_legs(shape, &term.legs, steps, ending);
    let purpose = match ends {
        Ends { empty: true, enemy: false, royal: true, .. } => ", giving check but never capturing",
        Ends { empty: true, enemy: false, .. } => ", without capturing",
        Ends { empty: false, enemy: true, .. } => ", only to capture",
        _ => "",
    };
    let occasion = if term.first_only { ", if it has not yet moved" } else { "" };
    let passing = if term.text.contains('e') { ", also en passant" } else { "" };
    let heading = match term.heading {
        None => "",
        Some(1) => ", if the move ends further forwards",
        Some(_) => ", if the move ends further back",
    };
    let clause = |Phrase { verb, rest }| {
        format!("{opening}{verb}{ending} {rest}{onward}{purpose}{passing}{heading}{occasion}")
    };
    // Merged terms have many atoms too, so only the text tells the universal one.
    if term.text.contains('U') {
        return vec![clause(universal(shape, first))];
    }
    phrases(shape, first, steps, true).into_iter().map(clause).collect()
}

fn universal(shape: Shape, leg: &Leg) -> Phrase {
    let cell = shape.cell_noun();
    let times = match leg.range {
        Leg::UNLIMITED => "any number of times".to_owned(),
        range => format!("up to {} times", number(range.into())),
    };
    let rest = match (leg.range, leg.hop) {
        (1, _) => format!("to any {cell}"),
        (2, Hop::Behind | Hop::Beyond) => {
            format!("over a piece on any {cell}, to the same distance beyond it")
        }
        (_, Hop::None) => format!("by any one leap, {times} in one line until it lands on a piece"),
        (_, Hop::Behind) => {
            format!(
                "by any one leap, {times}, ending one leap beyond the first piece that it meets"
            )
        }
        (_, Hop::Beyond) => format!("by any one leap, {times}, hopping over exactly one piece"),
    };
    let wrap = if leg.wraps { ", crossing the side edges as if they were joined" } else { "" };
    let block = leg.lame.map_or("", |_| ", unless another piece stands exactly on the line");
    Phrase { verb: "leap", rest: format!("{rest}{wrap}{block}") }
}

/// What happens after the first leg, whose leaps are `steps`.
fn later_legs(shape: Shape, legs: &[Leg], steps: &Steps, ending: &str) -> String {
    let (mut text, mut steps) = (String::new(), steps.clone());
    for (before, leg) in legs.iter().zip(&legs[1..]) {
        let courses = steps.iter().flat_map(|&step| before.courses(shape, step));
        let lasts: Steps = courses.flatten().collect();
        let mut angles = BTreeSet::new();
        steps.clear();
        for last in lasts {
            for next in leg.steps_after(shape, last) {
                angles.insert(shape.turn(last, next));
                steps.insert(next);
            }
        }
        let turn = if leg.directions.is_empty() {
            "but not straight back".to_owned()
        } else {
            directions::turns(&angles)
        };
        let is_straight = angles.iter().all(|angle| angle % 180 == 0);
        let phrase = |Phrase { verb, rest }| format!("{verb}{ending} {rest}");
        let ways = phrases(shape, leg, &steps, false).into_iter().map(phrase);
        let way = match (is_straight && leg.atoms == before.atoms, leg.range, before.range) {
            _ if steps.is_empty() => "has no way to go on".to_owned(),
            _ if leg.directions.contains(&b'a') => list(ways, "or"),
            (true, 1, 1) if legs.len() == 2 && turn == "straight back" => {
                format!("return{ending} to where it began")
            }
            (true, 1, 1) => format!("move{ending} as far again, {turn}"),
            _ if leg.directions.is_empty() => format!("{} {turn}", list(ways, "or")),
            _ => format!("{}, {turn}", list(ways, "or").replace(" in any direction", "")),
        };
        text = format!("{text}{}, then {way}", pause(shape, before.ends));
    }
    text
}

/// What a leg that is not the last ends on.
fn pause(shape: Shape, ends: Ends) -> String {
    let cell = shape.cell_noun();
    match (ends.empty, ends.enemy, ends.hurdle) {
        (true, false, false) => format!(", reaching an empty {cell}"),
        (true, false, true) => ", passing over any piece there".to_owned(),
        (true, true, false) => ", capturing any enemy there".to_owned(),
        (true, true, true) => ", capturing or passing over any piece there".to_owned(),
        (false, true, false) => ", capturing an enemy that must stand there".to_owned(),
        (false, true, true) => {
            ", capturing or passing over a piece that must stand there".to_owned()
        }
        (false, false, _) => ", passing over a piece that must stand there".to_owned(),
    }
}

/// A phrase for each length of leap. Only a first leg is `aimed`: the others turn from the leg before.
fn phrases(shape: Shape, leg: &Leg, steps: &Steps, aimed: bool) -> Vec<Phrase> {
    // Orthogonal and diagonal leaps of one length go together, under the orthogonal's name.
    let family = |&(long, short): &Atom| if short == long { (long, 0) } else { (long, short) };
    let families: BTreeSet<Atom> = leg.atoms.iter().map(family).collect();
    let phrase = |atom: Atom| {
        let members = if atom.1 == 0 { vec![atom, (atom.0, atom.0)] } else { vec![atom] };
        let present = |&atom: &Atom| {
            let some = directions::of_atom(shape, steps, atom);
            if aimed || some.is_empty() { some } else { shape.steps(atom).into_iter().collect() }
        };
        let own: Steps = members.iter().flat_map(present).collect();
        (!own.is_empty()).then(|| qualified(shape, leg, atom, travel(shape, leg, atom, &own)))
    };
    families.into_iter().filter_map(phrase).collect()
}

fn travel(shape: Shape, leg: &Leg, atom: Atom, steps: &Steps) -> Phrase {
    let (cell, range) = (shape.cell_noun(), usize::from(leg.range));
    if atom == (1, 0) {
        let (verb, distance) = match leg.range {
            1 => ("step", count(1, cell)),
            Leg::UNLIMITED => ("slide", "any distance".to_owned()),
            _ => ("slide", format!("up to {}", count(range, cell))),
        };
        return Phrase { verb, rest: format!("{distance} {}", directions::lines(shape, steps, 1)) };
    }
    let leap = match atom {
        (length, 0) => {
            format!("{} {}", count(length as usize, cell), directions::lines(shape, steps, length))
        }
        _ => directions::oblique(shape, steps, atom),
    };
    let line = if leg.curve == Curve::Straight { " in one line" } else { "" };
    let times = match leg.range {
        1 => return Phrase { verb: if leg.lame.is_some() { "move" } else { "leap" }, rest: leap },
        Leg::UNLIMITED => "any number of times".to_owned(),
        _ => format!("up to {} times", number(range)),
    };
    let stop = if leg.hop == Hop::None { " until it lands on a piece" } else { "" };
    Phrase { verb: "leap", rest: format!("{leap}, {times}{line}{stop}") }
}

/// Adds how a leg curves, hops, wraps and is blocked.
fn qualified(shape: Shape, leg: &Leg, atom: Atom, Phrase { verb, rest }: Phrase) -> Phrase {
    let (cell, leap) = (shape.cell_noun(), if atom == (1, 0) { "step" } else { "leap" });
    let curve = match leg.curve {
        Curve::Straight => None,
        Curve::Crooked => {
            Some(format!("in a zigzag that bends left and right at alternate {leap}s"))
        }
        Curve::Circular => Some(format!("in a circle that bends the same way at every {leap}")),
        Curve::Reflecting => Some("bouncing off the edges of the board".to_owned()),
    };
    let hop = match leg.hop {
        Hop::None => None,
        Hop::Beyond => Some("hopping over exactly one piece on the way".to_owned()),
        Hop::Behind if atom == (1, 0) => {
            Some(format!("hopping over the first piece to the {cell} right behind it"))
        }
        Hop::Behind => Some("ending one leap beyond the first piece that it meets".to_owned()),
    };
    let block = match atom {
        (1, 0) => None,
        _ if leg.lame.is_none() => None,
        (_, 0) => Some("unless a piece stands in between".to_owned()),
        _ if shape == Shape::Hexagon => {
            Some("unless a piece stands directly in between".to_owned())
        }
        (long, short) if leg.lame == Some(Path::DiagonalFirst) => Some(format!(
            "unless a piece blocks its path, which runs {} diagonally and then {} orthogonally",
            count(short as usize, cell),
            number((long - short) as usize)
        )),
        (long, short) => Some(format!(
            "unless a piece blocks its path, which runs {} orthogonally and then {} diagonally",
            count((long - short) as usize, cell),
            number(short as usize)
        )),
    };
    let wrap = leg.wraps.then(|| "crossing the side edges as if they were joined".to_owned());
    let parts: Vec<String> = [Some(rest), curve, hop, wrap, block].into_iter().flatten().collect();
    Phrase { verb, rest: parts.join(", ") }
}

#[cfg(test)]
mod tests {
    use heterodox_rules::betza::parse;

    use super::*;

    fn said(shape: Shape, betza: &str) -> String {
        clauses(shape, &parse(betza, shape).unwrap()).join("; ")
    }

    #[test]
    fn moves_on_squares_read_as_a_rule_book_has_them() {
        let cases = [
            ("R", "slides any distance orthogonally"),
            ("RB", "slides any distance in any direction"),
            ("B3", "slides up to three squares diagonally"),
            ("WfF", "steps one square in any direction except diagonally backwards"),
            ("FfW", "steps one square straight forwards or in any diagonal direction"),
            ("vR", "slides any distance straight forwards or backwards"),
            ("lWfrF", "steps one square to the left or diagonally forwards to the right"),
            ("cfF", "steps one square diagonally forwards, only to capture"),
            ("AD", "leaps two squares in any direction"),
            ("N", "leaps two squares one way and one at right angles"),
            ("fN", "leaps two squares forwards and one to either side"),
            ("vN", "leaps two squares forwards or backwards and one to either side"),
            ("nA", "moves two squares diagonally, unless a piece stands in between"),
            ("kfR", "gives check as if it could slide any distance straight forwards"),
            ("imH", "leaps three squares orthogonally, without capturing, if it has not yet moved"),
            ("wB", "slides any distance diagonally, bouncing off the edges of the board"),
            ("efF", "steps one square diagonally forwards, only to capture, also en passant"),
            ("gU2", "leaps over a piece on any square, to the same distance beyond it"),
            ("b[R]", "slides any distance orthogonally, if the move ends further back"),
            ("pB", "slides any distance diagonally, hopping over exactly one piece on the way"),
            (
                "yafsF",
                "steps one square diagonally, reaching an empty square, \
                 then slides any distance orthogonally, turning 45 degrees either way",
            ),
            (
                "cabK",
                "steps one square in any direction, capturing an enemy that must stand there, \
                 then returns to where it began",
            ),
        ];
        for (betza, words) in cases {
            assert_eq!(said(Shape::Rectangle, betza), words);
        }
    }

    #[test]
    fn hexagons_have_directions_of_their_own() {
        assert_eq!(said(Shape::Hexagon, "fsW"), "steps one cell obliquely forwards");
        assert_eq!(said(Shape::Hexagon, "B"), "slides any distance diagonally");
    }
}
