//! The four places at two boards.

use std::fmt;

use heterodox_rules::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    /// 0 for board A, and 1 for board B.
    pub board: usize,
    pub side: Side,
}

impl Seat {
    /// In the order of [`Seat::index`].
    pub const ALL: [Seat; 4] = [
        Seat { board: 0, side: Side::White },
        Seat { board: 0, side: Side::Black },
        Seat { board: 1, side: Side::White },
        Seat { board: 1, side: Side::Black },
    ];

    pub fn index(self) -> usize {
        2 * self.board + self.side as usize
    }

    /// The board's letter: a capital for White, and a small one for Black.
    pub fn letter(self) -> char {
        ['A', 'a', 'B', 'b'][self.index()]
    }

    pub fn of_letter(letter: char) -> Option<Seat> {
        Seat::ALL.into_iter().find(|seat| seat.letter() == letter)
    }

    pub fn partner(self) -> Seat {
        Seat { board: 1 - self.board, side: !self.side }
    }

    /// A team goes by the side that it has on board A.
    pub fn team(self) -> Side {
        if self.board == 0 { self.side } else { !self.side }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.side, self.letter().to_ascii_uppercase())
    }
}
