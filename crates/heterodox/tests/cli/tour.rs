//! `heterodox tour`

use std::collections::HashSet;

use crate::kit::{Home, assert_has, json, output};

fn tour(words: &str) -> String {
    output(&["tour"].into_iter().chain(words.split(' ')).collect::<Vec<_>>())
}

fn count(words: &str) -> u64 {
    tour(&format!("{words} --count")).lines().last().unwrap().parse().unwrap()
}

/// The files and ranks of a tour, which has no cell twice.
fn cells(words: &str) -> Vec<(i32, i32)> {
    let place = |name: &str| (i32::from(name.as_bytes()[0] - b'a'), name[1..].parse().unwrap());
    let answer = json(&tour(&format!("{words} --json")));
    let names = answer["tour"].as_array().unwrap();
    let cells: Vec<_> = names.iter().map(|name| place(name.as_str().unwrap())).collect();
    assert_eq!(cells.iter().collect::<HashSet<_>>().len(), cells.len());
    cells
}

#[test]
fn the_knights_tours_are_as_many_as_published() {
    assert_eq!(count("5x5 N"), 1728);
    assert_eq!(count("5x5 N --from a1"), 304);
    assert_eq!(count("4x5 N"), 164);
    assert_eq!(count("4x8 N"), 62_176);
    assert_eq!(count("4x6-cylinder N"), 25_165_824);
    assert_eq!(count("5x6 N --closed"), 2 * 8);
    assert_eq!(count("4x4 N"), 0);
}

/// Counts by trying everything, on a flat board.
fn plain_count(size: (i32, i32), leaps: &[(i32, i32)], closed: bool, path: &[(i32, i32)]) -> u64 {
    let is_leap = |a: (i32, i32), b: (i32, i32)| leaps.contains(&(b.0 - a.0, b.1 - a.1));
    if path.len() as i32 == size.0 * size.1 {
        return u64::from(!closed || (path[0] == (0, 0) && is_leap(path[path.len() - 1], path[0])));
    }
    (0..size.0)
        .flat_map(|x| (0..size.1).map(move |y| (x, y)))
        .filter(|to| path.last().is_none_or(|&from| is_leap(from, *to)) && !path.contains(to))
        .map(|to| plain_count(size, leaps, closed, &[path, &[to]].concat()))
        .sum()
}

#[test]
fn counts_agree_with_trying_everything_even_for_moves_that_cannot_be_retraced() {
    let pieces: [(&str, &[(i32, i32)]); 4] = [
        ("W", &[(0, 1), (1, 0), (0, -1), (-1, 0)]),
        ("FfW", &[(0, 1), (1, 1), (1, -1), (-1, -1), (-1, 1)]),
        ("fFsbW", &[(1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1)]),
        ("frWblF", &[(0, 1), (1, 0), (-1, -1)]),
    ];
    for (betza, leaps) in pieces {
        for size @ (files, ranks) in [(1, 1), (1, 2), (3, 3), (4, 3)] {
            for (flag, closed) in [("", false), (" --closed", true)] {
                let words = format!("{files}x{ranks} {betza}{flag}");
                assert_eq!(count(&words), plain_count(size, leaps, closed, &[]), "{words}");
            }
        }
    }
}

#[test]
fn a_closed_tour_starts_where_it_is_asked_to_and_comes_back() {
    let cells = cells("16x16 N --closed --from D4");
    assert_eq!((cells.len(), cells[0]), (256, (3, 4)));
    for (from, to) in cells.iter().zip(cells.iter().cycle().skip(1)) {
        assert_eq!(((from.0 - to.0) * (from.1 - to.1)).abs(), 2);
    }
}

#[test]
fn a_games_board_is_toured_without_its_holes() {
    assert_eq!(cells("omega N").len(), 104);
    assert_eq!(cells("glinski N").len(), 91);
    assert_eq!(cells("circular N").len(), 64);
}

#[test]
fn an_impossible_tour_is_refuted_without_a_search() {
    for board in ["circular", "4x16-ring", "4x16-cylinder", "4x64"] {
        assert_has(&tour(&format!("{board} N --closed")), "no closed tour: without the moves");
    }
    assert_has(&tour("15x15 N --closed"), "no closed tour: some cells outnumber");
    assert_has(&tour("9x9 N --from a2"), "no tour from a2: some cells outnumber");
    assert_has(&tour("8x8 B"), "no tour: the piece's moves do not link");
}

#[test]
fn a_tour_is_drawn_and_bad_input_is_refused() {
    let home = Home::new();
    home.run(&["tour", "4x6 cylinder", "N", "-o", "t.svg"]).success();
    let svg = std::fs::read_to_string(home.path().join("t.svg")).unwrap();
    resvg::usvg::Tree::from_str(&svg, &resvg::usvg::Options::default()).unwrap();
    assert_has(&home.run(&["tour", "99x99", "N"]).failure(), "256 cells");
    assert_has(&home.run(&["tour", "5x5", "N?"]).failure(), "PIECE");
    assert_has(&home.run(&["tour", "5x5", "NiW"]).failure(), "first move");
    assert_has(&home.run(&["tour", "5x5", "N", "--from", "f1"]).failure(), "no cell `f1`");
}
