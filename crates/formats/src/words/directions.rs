//! Sets of leaps as directions: "diagonally forwards", "turning 45 degrees either way".

use std::collections::BTreeSet;

use heterodox_rules::board::{Shape, Vector};

use super::english::{count, list, number};

pub type Steps = BTreeSet<Vector>;
pub type Atom = (i32, i32);

/// Those of `steps` that are leaps of `atom`.
pub fn of_atom(shape: Shape, steps: &Steps, atom: Atom) -> Steps {
    shape.steps(atom).into_iter().filter(|step| steps.contains(step)).collect()
}

/// The orthogonal and diagonal leaps of `length` cells among `steps`.
pub fn lines(shape: Shape, steps: &Steps, length: i32) -> String {
    let atoms = [(length, 0), (length, length)];
    let all: Steps = atoms.into_iter().flat_map(|atom| shape.steps(atom)).collect();
    let missing = &all - steps;
    match missing.len() {
        0 => return "in any direction".to_owned(),
        1 | 2 => return format!("in any direction except {}", lines(shape, &missing, length)),
        _ => {}
    }
    let (mut parts, mut whole) = (Vec::new(), None);
    for atom in atoms {
        let (present, is_diagonal) = (of_atom(shape, steps, atom), atom.1 > 0);
        if present.len() == shape.steps(atom).len() {
            whole = Some(if is_diagonal { "diagonal" } else { "orthogonal" });
        } else {
            parts.extend(some_lines(&present, is_diagonal));
        }
    }
    match whole {
        Some(kind) if parts.is_empty() => return format!("{kind}ly"),
        Some(kind) => parts.push(format!("in any {kind} direction")),
        None => {}
    }
    list(parts, "or").replace("straight forwards or straight ", "straight forwards or ")
}

fn some_lines(steps: &Steps, is_diagonal: bool) -> Vec<String> {
    let slant = if is_diagonal { "diagonally " } else { "obliquely " };
    let has =
        |x: i32, y: i32| steps.iter().any(|step| (step.x.signum(), step.y.signum()) == (x, y));
    let ends = [(1, "forwards"), (-1, "backwards")];
    let straight =
        ends.iter().filter(|(y, _)| has(0, *y)).map(|(_, end)| format!("straight {end}"));
    let level = hand(has(-1, 0), has(1, 0), "sideways")
        .map(|hand| format!("{}{hand}", if is_diagonal { slant } else { "" }));
    let slanting = ends.iter().filter_map(|&(y, end)| {
        Some(format!("{slant}{end} {}", hand(has(-1, y), has(1, y), "")?).trim_end().to_owned())
    });
    straight.chain(level).chain(slanting).collect()
}

fn hand(left: bool, right: bool, both: &'static str) -> Option<&'static str> {
    match (left, right) {
        (true, true) => Some(both),
        (true, false) => Some("to the left"),
        (false, true) => Some("to the right"),
        (false, false) => None,
    }
}

/// Leaps of one atom that is neither orthogonal nor diagonal, with their length.
pub fn oblique(shape: Shape, steps: &Steps, (long, short): Atom) -> String {
    let (cell, all) = (shape.cell_noun(), shape.steps((long, short)).len());
    let (long, short) = (count(long as usize, cell), number(short as usize));
    if shape == Shape::Hexagon {
        let leap = format!("{long} orthogonally and {short} more after a turn of 60 degrees");
        return match steps.len() {
            some if some < all => format!("{leap} (in {} of the twelve directions)", number(some)),
            _ => leap,
        };
    }
    if steps.len() == all {
        return format!("{long} one way and {short} at right angles");
    }
    let mut rows: Vec<(i32, &str, String)> = Vec::new();
    for y in steps.iter().map(|step| step.y).collect::<BTreeSet<_>>().into_iter().rev() {
        let xs: Vec<i32> = steps.iter().filter(|step| step.y == y).map(|step| step.x).collect();
        let hand = hand(xs[0] < 0, xs[xs.len() - 1] > 0, "to either side").unwrap_or_default();
        let across = format!("{} {hand}", number(xs[0].unsigned_abs() as usize));
        match rows.iter_mut().find(|row| row.0 == -y && row.2 == across) {
            Some(row) => row.1 = "forwards or backwards",
            None => rows.push((y, if y > 0 { "forwards" } else { "backwards" }, across)),
        }
    }
    let row = |(y, end, across): (i32, &str, String)| {
        format!("{} {end} and {across}", count(y.unsigned_abs() as usize, cell))
    };
    rows.into_iter().map(row).collect::<Vec<_>>().join(", or ")
}

/// Turns in degrees, positive to the right.
pub fn turns(angles: &BTreeSet<i32>) -> String {
    let bends = || angles.iter().copied().filter(|angle| angle % 180 != 0);
    let sizes: BTreeSet<i32> = bends().map(i32::abs).collect();
    let bend = hand(bends().any(|angle| angle < 0), bends().any(|angle| angle > 0), "either way")
        .map(|hand| {
            let sizes = list(sizes.iter().map(ToString::to_string), "or");
            format!("turning {sizes} degrees {hand}")
        });
    let straight = |angle: i32, words: &str| {
        angles.iter().any(|other| other.abs() == angle).then(|| words.to_owned())
    };
    list(
        [straight(0, "straight on"), bend, straight(180, "straight back")].into_iter().flatten(),
        "or",
    )
}
