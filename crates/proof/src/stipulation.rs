//! What a problem asks for, and the one word that says so.

use heterodox_rules::definition::excerpt;
use heterodox_rules::{Board, Cell, Side, TypeSet, Wide};

use crate::Options;

/// The most moves that a stipulation may have.
const LONGEST: u32 = 999;
/// In bytes.
const LONGEST_WORD: usize = 100;
/// What a word processor makes of `-`.
const DASHES: [char; 5] = ['‐', '‑', '–', '—', '−'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    /// Before a series, the other side plays up to this many moves in a row.
    pub intro: u32,
    /// Shorter play does not count.
    pub exact: bool,
    pub series: Option<Series>,
    pub play: Play,
    pub goal: Goal,
    pub moves: u32,
    /// There is half a move more.
    pub half: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    /// Only the last move may check.
    Plain,
    /// A check is answered by one move, which helps in help play and otherwise resists.
    Parry,
    /// That move always helps.
    HelpedParry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Direct,
    Help,
    SelfPlay,
    Reflex,
    SemiReflex,
    HelpSelf,
    HelpReflex,
    /// At its last move the first side can also reach this goal itself.
    Reciprocal(Goal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Checkmate, or a win by another of the game's rules.
    Mate,
    Stalemate,
    DoubleStalemate,
    MateOrStalemate,
    Check,
    Capture,
    Target(Cell),
    Castling,
    EnPassant,
    AnyMove,
    /// The problem's target, from the game array.
    Diagram,
    /// The problem's target, from another position.
    AToB,
    /// Checkmate by the man that started on `origin` and now stands on one of `cells`, as one of `types`.
    MateBy {
        origin: Option<Cell>,
        cells: Wide,
        types: TypeSet,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StipulationError {
    #[error("`{0}` is not a stipulation; some are #2, h#2.5, s=4, ser-h#12 and dia6.0")]
    Unknown(String),
    #[error("the goal `{0}` is not supported")]
    Unsupported(&'static str),
    #[error("`{0}` is not a stipulation: {1}")]
    Senseless(String, &'static str),
}

const SERIES: [(&str, Series); 3] =
    [("ser-", Series::Plain), ("pser-", Series::Parry), ("phser-", Series::HelpedParry)];

/// Here and below, a word comes before those that it begins with.
const PLAYS: [(&str, Play); 7] = [
    ("semi-r", Play::SemiReflex),
    ("hs", Play::HelpSelf),
    ("hr", Play::HelpReflex),
    ("h", Play::Help),
    ("s", Play::SelfPlay),
    ("r", Play::Reflex),
    ("", Play::Direct),
];

const GOALS: [(&str, Goal); 11] = [
    ("#=", Goal::MateOrStalemate),
    ("#", Goal::Mate),
    ("==", Goal::DoubleStalemate),
    ("=", Goal::Stalemate),
    ("+", Goal::Check),
    ("x", Goal::Capture),
    ("00", Goal::Castling),
    ("ep", Goal::EnPassant),
    ("~", Goal::AnyMove),
    ("dia", Goal::Diagram),
    ("a=>b", Goal::AToB),
];

const UNSUPPORTED: [&str; 11] =
    ["##!", "##", "!=", "!#", "%", "ctr", "ct", "<>r", "<>", "c81", "k"];

/// Takes `prefix` off `text`, if it is there.
fn eat(text: &mut &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).map(|rest| *text = rest).is_some()
}

fn eat_one<T: Copy>(text: &mut &str, words: &[(&str, T)]) -> Option<T> {
    words.iter().find(|(word, _)| eat(text, word)).map(|&(_, meaning)| meaning)
}

fn word_for<T: PartialEq>(meaning: &T, words: &[(&'static str, T)]) -> &'static str {
    words.iter().find(|(_, other)| other == meaning).map_or("", |(word, _)| word)
}

fn number(text: &str) -> Option<u32> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(u32::MAX))
}

impl Goal {
    /// What follows a move that reaches it.
    pub fn sign(self) -> &'static str {
        match self {
            Goal::Castling | Goal::EnPassant | Goal::AnyMove => "",
            Goal::Target(_) => "z",
            Goal::MateBy { .. } => "#",
            _ => word_for(&self, &GOALS),
        }
    }

    pub fn is_position(self) -> bool {
        matches!(self, Goal::Diagram | Goal::AToB)
    }

    pub(crate) fn is_mate(self) -> bool {
        matches!(self, Goal::Mate | Goal::MateBy { .. })
    }

    /// For a goal that leaves the other side without a move: whether it must be in check.
    pub(crate) fn needs_check(self) -> Option<bool> {
        let is_stalemate =
            matches!(self, Goal::Stalemate | Goal::DoubleStalemate | Goal::MateOrStalemate);
        (is_stalemate || self.is_mate()).then_some(!is_stalemate)
    }

    fn eat(text: &mut &str, board: &Board) -> Result<Option<Goal>, StipulationError> {
        if let Some(sign) = UNSUPPORTED.into_iter().find(|sign| text.starts_with(sign)) {
            return Err(StipulationError::Unsupported(sign));
        }
        if !eat(text, "z") {
            return Ok(eat_one(text, &GOALS));
        }
        // The cell's digits run into the length's, unless a colon parts them. The cell gets most.
        let whole = *text;
        let mut splits = (1..whole.len()).rev().filter_map(|at| whole.split_at_checked(at));
        Ok(splits.find_map(|(name, rest)| {
            let is_length = !rest.starts_with(['0', '.']) || rest.starts_with("0.");
            let cell = board.cell_named(name).filter(|_| is_length)?;
            *text = rest.strip_prefix(':').unwrap_or(rest);
            Some(Goal::Target(cell))
        }))
    }

    fn write(self, board: &Board) -> String {
        match self {
            Goal::Target(cell) => {
                let is_crowded = board.cell_named(&format!("{}10", board.letter(0))).is_some();
                format!("z{}{}", board.name(cell), if is_crowded { ":" } else { "" })
            }
            Goal::MateBy { .. } => self.sign().to_owned(),
            _ => word_for(&self, &GOALS).to_owned(),
        }
    }
}

impl Stipulation {
    pub fn parse(word: &str, board: &Board) -> Result<Stipulation, StipulationError> {
        let unknown = || StipulationError::Unknown(excerpt(word));
        if word.len() > LONGEST_WORD {
            return Err(StipulationError::Senseless(excerpt(word), "100 bytes are the most"));
        }
        let lowered = word.trim().replace(DASHES, "-").to_lowercase();
        let text = &mut lowered.as_str();
        let (mut exact, mut intro) = (eat(text, "exact-"), None);
        if let Some((moves, rest)) = text.split_once("->") {
            (intro, *text) = (Some(number(moves).ok_or_else(unknown)?), rest);
        }
        exact |= eat(text, "exact-");
        let series = eat_one(text, &SERIES);
        let is_reciprocal = eat(text, "reci-h");
        let mut play = if is_reciprocal { None } else { eat_one(text, &PLAYS) };
        if is_reciprocal && eat(text, "(") {
            let goal = Goal::eat(text, board)?.filter(|_| eat(text, ")"));
            play = Some(Play::Reciprocal(goal.ok_or_else(unknown)?));
        }
        let goal = Goal::eat(text, board)?.ok_or_else(unknown)?;
        let (moves, half) = match text.split_once('.') {
            None => (*text, false),
            Some((moves, "0")) => (moves, false),
            Some((moves, "5")) => (moves, true),
            Some(_) => return Err(unknown()),
        };
        let play = match play.unwrap_or(Play::Reciprocal(goal)) {
            Play::Direct if goal.is_position() && series.is_none() => Play::Help,
            play => play,
        };
        let moves = number(moves).ok_or_else(unknown)?;
        let stipulation =
            Stipulation { intro: intro.unwrap_or(0), exact, series, play, goal, moves, half };
        match stipulation.objection() {
            Some(reason) => Err(StipulationError::Senseless(excerpt(word), reason)),
            None => Ok(stipulation),
        }
    }

    fn objection(&self) -> Option<&'static str> {
        let is_reciprocal = matches!(self.play, Play::Reciprocal(_));
        Some(if self.moves > LONGEST || self.intro > LONGEST {
            "999 moves are the most"
        } else if self.moves == 0 && (!self.half || is_reciprocal) {
            "it has too few moves"
        } else if self.half && (self.series.is_some() || !self.is_help()) {
            "only help play and proof games have half moves"
        } else if self.intro > 0 && self.series.is_none() {
            "only a series has an introduction"
        } else if self.intro > 0 && self.is_resisted() {
            "a series whose parries resist has no introduction"
        } else {
            return None;
        })
    }

    pub fn write(&self, board: &Board) -> String {
        let intro = if self.intro > 0 { format!("{}->", self.intro) } else { String::new() };
        let exact = if self.exact { "exact-" } else { "" };
        let series = self.series.map_or("", |series| word_for(&series, &SERIES));
        let play = match self.play {
            Play::Reciprocal(goal) if goal == self.goal => "reci-h".to_owned(),
            Play::Reciprocal(goal) => format!("reci-h({})", goal.write(board)),
            Play::Help if self.goal.is_position() && self.series.is_none() => String::new(),
            play => word_for(&play, &PLAYS).to_owned(),
        };
        let half = if self.half { ".5" } else { "" };
        format!("{intro}{exact}{series}{play}{}{}{half}", self.goal.write(board), self.moves)
    }

    /// The side that moves first by custom. The solver itself starts with whichever is to move.
    pub fn first_side(&self, options: &Options) -> Side {
        let black_leads = match self.play {
            _ if self.goal == Goal::Diagram => false,
            Play::Help | Play::Reciprocal(_) => true,
            Play::HelpSelf | Play::HelpReflex => self.series.is_some(),
            _ => false,
        };
        let other_starts = if self.is_tree() {
            options.post_key
        } else if self.series.is_some() {
            self.intro > 0
        } else {
            match self.goal {
                Goal::Diagram => false,
                Goal::AToB => options.white_to_play,
                _ => self.half || options.white_to_play,
            }
        };
        if black_leads == other_starts { Side::White } else { Side::Black }
    }

    /// The side that a condition binds unless it names one: Black, or in a series whoever does not start.
    pub fn defender(&self) -> Side {
        if self.series.is_some() { !self.first_side(&Options::default()) } else { Side::Black }
    }

    /// Whether solutions are trees rather than lines.
    pub fn is_tree(&self) -> bool {
        self.series.is_none() && !self.is_help()
    }

    /// Whether the other side tries to prevent the goal before the very last move.
    pub(crate) fn is_resisted(&self) -> bool {
        matches!(self.series, None | Some(Series::Parry)) && !self.is_help()
    }

    fn is_help(&self) -> bool {
        matches!(self.play, Play::Help | Play::HelpSelf | Play::HelpReflex | Play::Reciprocal(_))
    }
}
