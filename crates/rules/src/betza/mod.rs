//! Betza notation: how a piece moves, as terms made of legs.

mod directions;
mod parse;

pub use directions::Direction;
pub use parse::{BetzaError, parse};

use crate::board::{Board, Shape, Vector};

/// One way of moving, such as `fR` or `[F-R]`.
#[derive(Clone, Debug)]
pub struct Term {
    pub legs: Vec<Leg>,
    /// Only for a piece that has not moved.
    pub first_only: bool,
    /// Its captures can be made en passant too.
    pub en_passant: bool,
    /// Keeps only the moves that end further forwards (1) or further back (-1).
    pub heading: Option<i32>,
    /// The term as it was written.
    pub text: String,
}

impl Term {
    /// Whether the heading allows a move that gains this much ground.
    pub fn may_advance(&self, forwards: i32) -> bool {
        self.heading.is_none_or(|heading| heading == forwards.signum())
    }

    /// Each series of leaps with which the move can begin.
    pub fn first_courses(&self, shape: Shape) -> impl Iterator<Item = Vec<Vector>> {
        let leg = &self.legs[0];
        leg.first_steps(shape).into_iter().flat_map(move |step| leg.courses(shape, step))
    }

    /// Gives the universal atom every leap that fits on the board.
    pub(crate) fn fit(&mut self, board: &Board) {
        for leg in self.legs.iter_mut().filter(|leg| leg.is_universal()) {
            let longest = (board.files.max(board.ranks) as i32 - 1).max(2);
            let shortest = board.files.min(board.ranks) as i32 - 1;
            leg.atoms = leaps_up_to(longest, shortest.max(1));
        }
    }
}

fn leaps_up_to(long: i32, short: i32) -> Vec<(i32, i32)> {
    (1..=long).flat_map(|long| (0..=long.min(short)).map(move |short| (long, short))).collect()
}

/// A leap, or the same leap repeated along a line.
#[derive(Clone, Debug)]
pub struct Leg {
    /// The leaps to choose from, each as its long and short side. A king has two.
    pub atoms: Vec<(i32, i32)>,
    /// The greatest number of leaps, or [`Leg::UNLIMITED`].
    pub range: u8,
    /// Empty for all. A first leg's are the owner's; a later leg's are turns from the leg before.
    pub directions: Vec<Direction>,
    pub ends: Ends,
    pub hop: Hop,
    pub curve: Curve,
    /// A piece on the way of a leap blocks it.
    pub lame: Option<Path>,
    /// It crosses the side edges of a flat board.
    pub wraps: bool,
}

/// What may stand where a leg ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ends {
    pub empty: bool,
    /// An enemy, which is captured.
    pub enemy: bool,
    /// An enemy royal piece: the leg gives check.
    pub royal: bool,
    /// Any piece, which is left alone. Only before another leg.
    pub hurdle: bool,
}

/// The way that a lame leap takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Path {
    StraightFirst,
    DiagonalFirst,
    /// Over the cells whose centres lie on the line.
    Direct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    None,
    /// Over exactly one piece, to any cell beyond.
    Beyond,
    /// Over exactly one piece, to the cell right behind it.
    Behind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    Straight,
    /// Turns left and right by turns.
    Crooked,
    /// Turns the same way at every leap.
    Circular,
    /// Bounces off the edges of the board.
    Reflecting,
}

impl Leg {
    pub const UNLIMITED: u8 = u8::MAX;

    /// Whether it has every leap there is.
    pub fn is_universal(&self) -> bool {
        self.atoms.len() > 2
    }

    /// The points at which a piece blocks one of its leaps.
    pub fn way(&self, shape: Shape, leap: Vector) -> Vec<Vector> {
        match self.lame {
            None => Vec::new(),
            Some(Path::StraightFirst) => shape.way(leap),
            Some(Path::DiagonalFirst) => {
                shape.way(leap).into_iter().map(|point| leap + -point).collect()
            }
            Some(Path::Direct) => shape.direct_way(leap),
        }
    }

    /// The first leaps of a first leg, from the owner's point of view.
    pub fn first_steps(&self, shape: Shape) -> Vec<Vector> {
        self.atoms
            .iter()
            .flat_map(|&atom| directions::select(shape, atom, &self.directions))
            .collect()
    }

    /// The first leaps of a leg that follows the leap `last`.
    pub fn steps_after(&self, shape: Shape, last: Vector) -> Vec<Vector> {
        directions::select_turns(shape, &self.atoms, &self.directions, last)
    }

    /// Each series of leaps that this leg can make after starting with `first`. A series repeats.
    pub fn courses(&self, shape: Shape, first: Vector) -> Vec<Vec<Vector>> {
        if matches!(self.curve, Curve::Straight | Curve::Reflecting) {
            return vec![vec![first]];
        }
        let mut round: Vec<Vector> =
            self.atoms.iter().flat_map(|&atom| shape.steps(atom)).collect();
        round.sort_by_key(|&step| shape.turn(first, step).rem_euclid(360));
        let mut other_way = round.clone();
        other_way[1..].reverse();
        let length = if self.curve == Curve::Crooked { 2 } else { round.len() };
        vec![round[..length].to_vec(), other_way[..length].to_vec()]
    }
}
