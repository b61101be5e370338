//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;

/// For the side to move, with the plies to the end of the game. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Loss(u16),
    Draw,
    Win(u16),
}

/// The code of an entry that stands for no legal position, or for one that another entry has.
pub const VOID: u16 = 1;

impl Value {
    /// It leaves codes for the plies that lead to a table from positions that have no entry.
    pub(crate) const MOST_PLIES: u16 = 32_000;

    pub fn plies(self) -> Option<u16> {
        match self {
            Value::Loss(plies) | Value::Win(plies) => Some(plies),
            Value::Draw => None,
        }
    }

    /// The moves that the winner still makes.
    pub fn moves(self) -> Option<u16> {
        match self {
            Value::Win(plies) => Some(plies.div_ceil(2)),
            Value::Loss(plies) => Some(plies / 2),
            Value::Draw => None,
        }
    }

    /// `win`, `draw` or `loss`.
    pub fn word(self) -> &'static str {
        ["loss", "draw", "win"][self.half_points()]
    }

    pub(crate) fn half_points(self) -> usize {
        match self {
            Value::Loss(_) => 0,
            Value::Draw => 1,
            Value::Win(_) => 2,
        }
    }

    /// The value of the move that leads here, to the side that makes it.
    #[inline]
    pub(crate) fn earlier(self) -> Value {
        match self {
            Value::Loss(plies) => Value::Win(plies + 1),
            Value::Draw => Value::Draw,
            Value::Win(plies) => Value::Loss(plies + 1),
        }
    }

    /// The same result, with no plies to go.
    pub(crate) fn at_once(self) -> Value {
        [Value::Loss(0), Value::Draw, Value::Win(0)][self.half_points()]
    }

    /// A draw is 0, and codes rise with the distance.
    #[inline]
    pub(crate) fn code(self) -> u16 {
        match self {
            Value::Draw => 0,
            Value::Loss(plies) => 2 * plies + 2,
            Value::Win(plies) => 2 * plies + 3,
        }
    }

    /// [`VOID`] reads as a draw.
    #[inline]
    pub(crate) fn from_code(code: u16) -> Value {
        match code {
            0 | VOID => Value::Draw,
            _ if code.is_multiple_of(2) => Value::Loss(code / 2 - 1),
            _ => Value::Win(code / 2 - 1),
        }
    }

    #[inline]
    fn merit(self) -> i32 {
        match self {
            Value::Loss(plies) => i32::from(plies) - (1 << 16),
            Value::Draw => 0,
            Value::Win(plies) => (1 << 16) - i32::from(plies),
        }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Value) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `win in 16`, `draw`, or `loss` if the winner need not move again.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.moves() {
            Some(moves @ 1..) => f.pad(&format!("{} in {moves}", self.word())),
            _ => f.pad(self.word()),
        }
    }
}
