//! Fairy-Stockfish's Betza, as the moves that it really plays, and those moves in our Betza.

use std::collections::BTreeSet;

use heterodox_rules::betza::parse;
use heterodox_rules::board::Shape;

/// Across and forwards.
pub type Step = (i32, i32);
pub type Steps = BTreeSet<Step>;

const LEAPS: [(char, Step); 9] = [
    ('W', (1, 0)),
    ('F', (1, 1)),
    ('D', (2, 0)),
    ('N', (2, 1)),
    ('A', (2, 2)),
    ('H', (3, 0)),
    ('C', (3, 1)),
    ('Z', (3, 2)),
    ('G', (3, 3)),
];
/// Our direction letters, the shortest first.
const DIRECTIONS: &str = "f b l r v s fs bs fl fr bl br lf rf lb rb vl vr fh bh lh rh hl hr";

/// One atom with its modifiers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    atom: char,
    pub steps: Steps,
    pub moves: bool,
    pub captures: bool,
    /// Only from the side's double-step region.
    pub initial: bool,
    /// How often the step may be repeated. 0 is without limit.
    pub range: u32,
    pub is_lame: bool,
    /// `p` or `g`.
    pub hop: Option<char>,
}

/// Reads any text. Whatever Fairy-Stockfish skips or cannot play goes into `slips`.
pub fn read(text: &str, slips: &mut Vec<String>) -> Vec<Term> {
    let (mut terms, mut modifiers, mut skipped) =
        (Vec::<Term>::new(), String::new(), String::new());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let atoms = match letter {
            'K' | 'Q' => "WF",
            'R' => "W",
            'B' => "F",
            'L' => "C",
            'J' => "Z",
            _ if LEAPS.iter().any(|&(atom, _)| atom == letter) => &letter.to_string(),
            _ if "mcpgniefbrlvsh".contains(letter) => {
                modifiers.push(letter);
                continue;
            }
            _ => {
                skipped.extend(Some(letter).filter(|letter| !letter.is_whitespace()));
                // It still parts two direction letters.
                modifiers.push(' ');
                continue;
            }
        };
        let range = match letters.next_if(|&next| next == letter || next.is_ascii_digit()) {
            Some(next) => Some(next.to_digit(10).unwrap_or(0)),
            None => "RBQ".contains(letter).then_some(0),
        };
        for atom in atoms.chars() {
            match Term::new(atom, atoms.len() == 1, &modifiers, range) {
                Ok(term) => add(&mut terms, term),
                Err(reason) => slips.push(format!(
                    "`{}{letter}` has no moves: {reason}",
                    modifiers.replace(' ', "")
                )),
            }
        }
        modifiers.clear();
    }
    skipped.extend(modifiers.split(' '));
    if !skipped.is_empty() {
        let skipped = heterodox_rules::definition::excerpt(&skipped);
        slips.push(format!(
            "Fairy-Stockfish's Betza has no use for `{skipped}` here, so it is skipped"
        ));
    }
    slips.dedup();
    terms
}

/// A rider or hopper takes over the directions that it shares with an earlier one, range and all.
fn add(terms: &mut Vec<Term>, new: Term) {
    let rivals = |old: &Term| {
        let is_alike = (old.initial, old.hop.is_some()) == (new.initial, new.hop.is_some());
        is_alike && old.range != 1 && new.range != 1 && (old.range, old.hop) != (new.range, new.hop)
    };
    let parts = |old: Term| {
        if !rivals(&old) {
            return vec![old];
        }
        let shared = Term {
            steps: &old.steps & &new.steps,
            moves: old.moves && !new.moves,
            captures: old.captures && !new.captures,
            ..old
        };
        vec![Term { steps: &old.steps - &new.steps, ..old }, shared]
    };
    *terms = terms.drain(..).flat_map(parts).collect();
    terms.retain(|term| !term.steps.is_empty() && (term.moves || term.captures));
    terms.push(new);
}

/// Whether two terms go along the same lines in different ways. Fairy-Stockfish then lends each the
/// other's directions and range.
pub fn are_entangled(terms: &[Term]) -> bool {
    let lines = |term: &Term| ["WD", "FA", "N"].iter().position(|atoms| atoms.contains(term.atom));
    let clash = |a: &Term, b: &Term| {
        let meet = (a.moves && b.moves || a.captures && b.captures) && a.initial == b.initial;
        let is_other_way = a.hop != b.hop || (a.atom == 'N' && a.is_lame != b.is_lame);
        let is_same_reach = a.steps == b.steps && a.range == 0 && b.range == 0;
        meet && lines(a) == lines(b) && is_other_way && !is_same_reach
    };
    let blockable = || terms.iter().filter(|term| !term.is_leap());
    blockable().any(|a| blockable().any(|b| clash(a, b)))
}

impl Term {
    fn new(
        atom: char,
        is_alone: bool,
        modifiers: &str,
        range: Option<u32>,
    ) -> Result<Term, &'static str> {
        let has = |letter| modifiers.contains(letter);
        let hop = ['g', 'p'].into_iter().find(|&letter| has(letter));
        let is_lame = has('n') && range.is_none();
        let mut term = Term {
            atom,
            steps: select(atom, is_alone, modifiers),
            moves: has('m') || !has('c'),
            captures: has('c') || !has('m'),
            initial: has('i'),
            range: range.unwrap_or(1),
            is_lame,
            hop,
        };
        match hop {
            Some(_) if !"WF".contains(atom) => {
                return Err("only rook and bishop lines take `p` or `g`");
            }
            Some(_) if has('g') || range == Some(1) => (term.hop, term.range) = (Some('g'), 0),
            Some(_) => term.range = range.unwrap_or(0),
            None if range.is_some() && !"WFN".contains(atom) => {
                return Err("only W, F and N can be riders");
            }
            None if is_lame && !"NADZ".contains(atom) => {
                return Err("only N, A, D and Z can be lame");
            }
            None => {}
        }
        if term.steps.is_empty() { Err("these letters name no direction") } else { Ok(term) }
    }

    /// Whether it is one step or leap that nothing blocks.
    pub fn is_leap(&self) -> bool {
        self.range == 1 && !self.is_lame && self.hop.is_none()
    }

    /// The term in our Betza, with `mode` for `m`, `c` or `e`.
    fn text(&self, mode: &str) -> String {
        let rider = match self.atom {
            'W' => "R".to_owned(),
            'F' => "B".to_owned(),
            atom => format!("{atom}{atom}"),
        };
        let body = match self.range {
            0 => rider,
            1 => self.atom.to_string(),
            range => format!("{}{range}", &rider[..1]),
        };
        let kind = self.hop.or(self.is_lame.then_some('n')).map(String::from).unwrap_or_default();
        let terms = spell(self.atom, &self.steps).into_iter();
        terms.map(|letters| format!("{mode}{letters}{kind}{body}")).collect::<Vec<_>>().join(" ")
    }
}

/// Terms in our Betza. With `mark_en_passant`, those that only capture do so en passant too.
pub fn write(terms: &[Term], mark_en_passant: bool) -> String {
    let text = |term: &Term| {
        term.text(match (term.moves, term.captures) {
            (true, true) => "",
            (true, false) => "m",
            _ if mark_en_passant => "e",
            _ => "c",
        })
    };
    let mut texts: Vec<String> = Vec::new();
    for text in terms.iter().map(text) {
        // An orthogonal term and its diagonal twin are a king's or a queen's.
        let joined = texts.last().and_then(|last| {
            let pairs = [("W", "F", "K"), ("R", "B", "Q")];
            let (a, _, both) = pairs
                .into_iter()
                .find(|(a, b, _)| last.contains(a) && last.replace(a, b) == text)?;
            (!last.contains(|c| "fblrvsh".contains(c))).then(|| last.replace(a, both))
        });
        if let Some(joined) = joined {
            texts.pop();
            texts.push(joined);
        } else if !texts.contains(&text) {
            texts.push(text);
        }
    }
    let is_bare = |text: &String| text.len() == 1;
    texts.join(if texts.iter().all(is_bare) { "" } else { " " })
}

/// The captures among these terms, as moves that only give check.
pub fn write_checks(terms: &[Term]) -> String {
    let captures = terms.iter().filter(|term| term.captures && !term.initial);
    captures.map(|term| term.text("k")).collect::<Vec<_>>().join(" ")
}

/// The steps of an atom that the direction letters among `modifiers` pick.
fn select(atom: char, is_alone: bool, modifiers: &str) -> Steps {
    let (_, (long, short)) =
        LEAPS.into_iter().find(|&(known, _)| known == atom).expect("it is a leap");
    let mut pairs = Vec::new();
    let mut letters = modifiers.chars().peekable();
    while let Some(first) = letters.next() {
        let crosses = |a, b| "fbvh".contains(a) && "lrsh".contains(b);
        if "fblrvsh".contains(first) {
            let second = letters
                .next_if(|&next| next == first || crosses(first, next) || crosses(next, first));
            match second.unwrap_or(first) {
                // In `K` and `Q` a pair stays a pair.
                second if short == 0 && is_alone => {
                    pairs.extend([(first, first), (second, second)]);
                }
                second => pairs.push((first, second)),
            }
        }
    }
    // A step along a line belongs to the halves on both sides of it, so each is found as two images.
    let images = [1, -1].into_iter().flat_map(|x| [1, -1].map(|y| (x, y)));
    let images = images.flat_map(|signs| [(signs, true), (signs, false)]);
    let picked = images.filter(|&((x, y), is_steep)| {
        let points = |letter| match letter {
            'f' => y > 0,
            'b' => y < 0,
            'r' => x > 0,
            'l' => x < 0,
            _ => true,
        };
        let mostly = |letter| points(letter) && "fbv".contains(letter) == is_steep;
        let picks = |&(first, second): &(char, char)| match (first, second) {
            ('h', hand) => "lr".contains(hand) && ((x * y > 0) == is_steep) == (hand == 'r'),
            ('v' | 's', _) if first != second => false,
            (half, 'h') => points(half),
            (half, main) => points(half) && mostly(main),
        };
        pairs.is_empty() || pairs.iter().any(picks)
    });
    picked
        .map(
            |((x, y), is_steep)| {
                if is_steep { (x * short, y * long) } else { (x * long, y * short) }
            },
        )
        .collect()
}

/// Our direction letters for these steps, as few terms as will do.
fn spell(atom: char, steps: &Steps) -> Vec<&'static str> {
    let picked = |letters: &str| -> Steps {
        let terms = parse(&format!("{letters}{atom}"), Shape::Rectangle).unwrap_or_default();
        let firsts = terms.iter().flat_map(|term| term.legs[0].first_steps(Shape::Rectangle));
        firsts.map(|step| (step.x, step.y)).collect()
    };
    if picked("") == *steps {
        return vec![""];
    }
    let mut choices: Vec<(&str, Steps)> =
        DIRECTIONS.split(' ').map(|letters| (letters, picked(letters))).collect();
    choices.retain(|(_, own)| own.is_subset(steps));
    let (mut left, mut spelling) = (steps.clone(), Vec::new());
    while !left.is_empty() {
        let best = choices.iter().rev().max_by_key(|(_, own)| own.intersection(&left).count());
        let (letters, own) = best.expect("each single step has its letters");
        left.retain(|step| !own.contains(step));
        spelling.push(*letters);
    }
    spelling
}

#[cfg(test)]
mod tests {
    use super::{read, write};

    fn ours(text: &str) -> (String, usize) {
        let mut slips = Vec::new();
        (write(&read(text, &mut slips), false), slips.len())
    }

    #[test]
    fn the_dialect_is_put_in_our_terms() {
        for (theirs, expected) in [
            ("LJ", "CZ"),
            ("mQcN", "mQ cN"),
            ("fsK", "sW fF"),
            ("QmR2", "cR B mR2"),
            ("ffNfsN", "fN fsN"),
            ("lfrbB", "flB brB"),
            ("N0W3", "NN R3"),
            ("gQhlN", "gQ hlN"),
        ] {
            let words = |text: &str| {
                text.split(' ').map(String::from).collect::<std::collections::BTreeSet<_>>()
            };
            assert_eq!((words(&ours(theirs).0), ours(theirs).1), (words(expected), 0), "{theirs}");
        }
    }

    #[test]
    fn what_the_peer_cannot_play_is_dropped_with_a_notice() {
        for (theirs, expected) in
            [("WDD", "W"), ("nC", ""), ("R10", "W"), ("oR", "R"), ("FyafsF", "F fF")]
        {
            assert_eq!(ours(theirs), (expected.to_owned(), 1), "{theirs}");
        }
    }
}
