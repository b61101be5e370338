//! Numbers and lists as a report writes them.

/// "1 game", "12 games".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// A share from 0 to 1.
    Percent,
    Number,
    /// A difference in Elo rating.
    Rating,
}

impl Unit {
    pub fn write(self, value: f64) -> String {
        match self {
            Unit::Percent => format!("{:.0}%", 100.0 * value),
            Unit::Rating => format!("{:+}", value.round() as i64),
            Unit::Number if value.abs() >= 20.0 => format!("{value:.0}"),
            Unit::Number if value != 0.0 && value.abs() < 0.1 => format!("{value:.2}"),
            Unit::Number => format!("{value:.1}"),
        }
    }
}
