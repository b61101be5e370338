//! Which of an atom's steps the direction letters pick.

use crate::board::{Shape, Vector};

/// One of the letters `f b l r v s h`, or `a` for every turn.
pub type Direction = u8;

/// The steps of `atom` that `letters` name, seen from the owner.
pub(super) fn select(shape: Shape, atom: (i32, i32), letters: &[Direction]) -> Vec<Vector> {
    let mut steps = shape.steps(atom);
    if !letters.is_empty() {
        let square = shape != Shape::Hexagon;
        steps.retain(|&step| {
            let (x, y) = shape.true_scale(step);
            match atom {
                (_, 0) if square => letters.iter().any(|&letter| points(letter, x, y)),
                (a, b) if square && a == b => picks_diagonal(letters, x, y),
                _ => picks_oblique(letters, x, y),
            }
        });
    }
    steps
}

/// Whether a step lies in the half of the board that `letter` names.
fn points(letter: Direction, x: f64, y: f64) -> bool {
    match letter {
        b'f' => y > 0.0,
        b'b' => y < 0.0,
        b'l' => x < 0.0,
        b'r' => x > 0.0,
        b'v' => y != 0.0,
        b's' => x != 0.0,
        _ => false,
    }
}

fn is_vertical(letter: Direction) -> bool {
    b"fbv".contains(&letter)
}

/// Splits letters into pairs, where `pair` says that two belong together, and singles.
fn groups(letters: &[Direction], pair: fn(Direction, Direction) -> bool) -> Vec<&[Direction]> {
    let mut groups = Vec::new();
    let mut rest = letters;
    while !rest.is_empty() {
        let (group, after) =
            rest.split_at(if rest.len() > 1 && pair(rest[0], rest[1]) { 2 } else { 1 });
        groups.push(group);
        rest = after;
    }
    groups
}

fn crosswise(a: Direction, b: Direction) -> bool {
    a != b'h' && b != b'h' && is_vertical(a) != is_vertical(b)
}

fn picks_diagonal(letters: &[Direction], x: f64, y: f64) -> bool {
    groups(letters, crosswise).iter().any(|group| group.iter().all(|&letter| points(letter, x, y)))
}

fn picks_oblique(letters: &[Direction], x: f64, y: f64) -> bool {
    let steep = y.abs() > x.abs();
    let mostly = |letter| points(letter, x, y) && is_vertical(letter) == steep;
    let pair = |a, b| a == b || a == b'h' || b == b'h' || (crosswise(a, b) && !b"vs".contains(&a));
    groups(letters, pair).iter().any(|group| match **group {
        [b'h', hand] => (x * y > 0.0) == (steep == (hand == b'r')),
        [half, b'h'] => points(half, x, y),
        [half, main] => points(half, x, y) && mostly(main),
        _ => mostly(group[0]),
    })
}

/// Whether each `h` has a letter to pair with. Turns have no use for it.
pub(super) fn are_well_formed(letters: &[Direction], first_leg: bool) -> bool {
    let is_paired = |index: usize| {
        letters[..index].last().is_some_and(|half| b"fblr".contains(half))
            || letters.get(index + 1).is_some_and(|hand| b"lr".contains(hand))
    };
    (0..letters.len()).all(|index| letters[index] != b'h' || (first_leg && is_paired(index)))
}

fn is_slanting_turn(a: Direction, b: Direction) -> bool {
    b"fb".contains(&a) && b"lrs".contains(&b)
}

/// Half a right angle turns an orthogonal leap into a diagonal one, and back.
fn slanted(atoms: &[(i32, i32)]) -> Option<(i32, i32)> {
    match *atoms {
        [(a, 0)] => Some((a, a)),
        [(a, b)] if a == b => Some((a, 0)),
        _ => None,
    }
}

/// The kind of leap that `atoms` are after the turns in `letters`, unless that depends on the turn.
pub(super) fn atoms_after(atoms: &[(i32, i32)], letters: &[Direction]) -> Option<Vec<(i32, i32)>> {
    let turns = groups(letters, is_slanting_turn);
    let slanting = turns.iter().filter(|turn| turn.len() == 2).count();
    match slanted(atoms).filter(|_| slanting > 0) {
        Some(atom) => (slanting == turns.len()).then(|| vec![atom]),
        None => Some(atoms.to_vec()),
    }
}

/// The steps of `atoms` that `letters` name as turns from the step `previous`.
pub(super) fn select_turns(
    shape: Shape,
    atoms: &[(i32, i32)],
    letters: &[Direction],
    previous: Vector,
) -> Vec<Vector> {
    let steps: Vec<Vector> = atoms.iter().flat_map(|&atom| shape.steps(atom)).collect();
    let angle = |step: Vector| shape.turn(previous, step).abs();
    if letters.contains(&b'a') {
        return steps;
    }
    if letters.is_empty() {
        return steps.into_iter().filter(|&step| angle(step) != 180).collect();
    }
    let turns = || steps.iter().map(|&step| angle(step));
    let (least, most) = (turns().min().unwrap_or(0), turns().max().unwrap_or(180));
    let mut slanting = steps.clone();
    if least == 0 && shape != Shape::Hexagon {
        slanting.extend(slanted(atoms).into_iter().flat_map(|atom| shape.steps(atom)));
    }
    let groups = groups(letters, is_slanting_turn);
    slanting.retain(|&step| {
        let hand = |letter| points(letter, shape.turn(previous, step).into(), 0.0);
        let own = steps.contains(&step);
        groups.iter().any(|group| match **group {
            [b'f', side] => hand(side) && (1..90).contains(&angle(step)),
            [_, side] => hand(side) && (91..180).contains(&angle(step)),
            [b'f'] => own && angle(step) == least,
            [b'b'] => own && angle(step) == most,
            [b'v'] => own && [least, most].contains(&angle(step)),
            _ => hand(group[0]) && angle(step) == 90,
        })
    });
    slanting
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(atom: (i32, i32), letters: &str) -> Vec<(i32, i32)> {
        select(Shape::Rectangle, atom, letters.as_bytes())
            .iter()
            .map(|step| (step.x, step.y))
            .collect()
    }

    #[test]
    fn knight_directions_agree_with_xboard() {
        assert_eq!(picked((2, 1), "f"), [(-1, 2), (1, 2)]);
        assert_eq!(picked((2, 1), "ff"), [(-1, 2), (1, 2)]);
        assert_eq!(picked((2, 1), "fs"), [(-2, 1), (2, 1)]);
        assert_eq!(picked((2, 1), "fh"), [(-2, 1), (-1, 2), (1, 2), (2, 1)]);
        assert_eq!(picked((2, 1), "v"), [(-1, -2), (-1, 2), (1, -2), (1, 2)]);
        assert_eq!(picked((2, 1), "fr"), [(2, 1)]);
        assert_eq!(picked((2, 1), "rf"), [(1, 2)]);
        assert_eq!(picked((2, 1), "hr"), [(-2, 1), (-1, -2), (1, 2), (2, -1)]);
    }

    #[test]
    fn letters_add_up_on_orthogonals_and_pair_up_on_diagonals() {
        assert_eq!(picked((1, 0), "fs"), [(-1, 0), (0, 1), (1, 0)]);
        assert_eq!(picked((1, 1), "fr"), [(1, 1)]);
        assert_eq!(picked((1, 1), "b"), [(-1, -1), (1, -1)]);
    }
}
