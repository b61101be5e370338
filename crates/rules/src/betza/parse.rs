//! Reads Betza text. Whatever it does not understand is an error, never skipped.

use std::ops::Range;

use super::{Curve, Ends, Hop, Leg, Path, Term, directions, leaps_up_to};
use crate::board::Shape;

const MAX_LENGTH: usize = 500;
const MAX_LEGS: usize = 6;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct BetzaError {
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<&'static str>,
}

pub fn parse(text: &str, shape: Shape) -> Result<Vec<Term>, BetzaError> {
    let mut parser = Parser { text, at: 0, shape };
    if text.len() > MAX_LENGTH {
        return Err(
            parser.error(0..text.len(), format!("a move may have at most {MAX_LENGTH} characters"))
        );
    }
    let mut terms = Vec::new();
    loop {
        parser.take(char::is_whitespace);
        if parser.rest().is_empty() {
            return Ok(terms);
        }
        terms.extend(parser.term()?);
    }
}

/// A leg before its place in the term is known.
#[derive(Clone)]
struct Written<'t> {
    modifiers: &'t str,
    atoms: Vec<(i32, i32)>,
    range: u8,
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    shape: Shape,
}

impl<'t> Parser<'t> {
    /// One term, or several where a bracket may stop after a leg.
    fn term(&mut self) -> Result<Vec<Term>, BetzaError> {
        let start = self.at;
        let modifiers = self.modifiers()?;
        let bracket = self.eat('[');
        let chains =
            if bracket { self.bracket()? } else { vec![split_at_a(&self.atom(modifiers)?)] };
        let span = start..self.at;
        let heading = match modifiers.replace('i', "").as_str() {
            _ if !bracket => None,
            "" => None,
            "f" => Some(1),
            "b" => Some(-1),
            _ => {
                let error = self.error(span, "modifiers belong inside the brackets, on a leg");
                let help = Some("only `i`, and `f` or `b`, can stand before a bracket");
                return Err(BetzaError { help, ..error });
            }
        };
        let term = |chain: Vec<Written>| {
            let legs =
                self.legs(&chain, bracket).map_err(|message| self.error(span.clone(), message))?;
            let text = self.text[span.clone()].to_owned();
            let (first_only, en_passant) = (text.contains('i'), text.contains('e'));
            Ok(Term { legs, first_only, en_passant, heading, text })
        };
        chains.into_iter().map(term).collect()
    }

    fn bracket(&mut self) -> Result<Vec<Vec<Written<'t>>>, BetzaError> {
        let (mut chains, mut chain) = (Vec::new(), Vec::new());
        loop {
            let modifiers = self.modifiers()?;
            chain.push(self.atom(modifiers)?);
            if self.eat(']') {
                chains.push(chain);
                return Ok(chains);
            } else if self.eat('?') {
                chains.push(chain.clone());
            } else if !self.eat('-') {
                return Err(self.error(self.next_span(), "expected `-`, `?` or `]` after this leg"));
            }
        }
    }

    fn modifiers(&mut self) -> Result<&'t str, BetzaError> {
        let start = self.at;
        let modifiers = self.take(|c| c.is_ascii_lowercase());
        let stray =
            modifiers.char_indices().find(|&(_, letter)| !"fblrvshmcekinpgoyazqw".contains(letter));
        let Some((offset, letter)) = stray else { return Ok(modifiers) };
        let (meaning, help) = match letter {
            'j' => ("must jump", Some("write the jump as a leg over a hurdle, as in `pafW`")),
            'd' => ("capture a friend", None),
            'u' => ("unload the victim", None),
            'x' => ("borrow moves", None),
            't' => ("hop over friends only", Some("a bent move is written `[F-R]` or `[F?R]`")),
            _ => ("unknown", None),
        };
        let message = format!("the modifier `{letter}` ({meaning}) is not supported");
        Err(BetzaError { help, ..self.error(start + offset..start + offset + 1, message) })
    }

    fn atom(&mut self, modifiers: &'t str) -> Result<Written<'t>, BetzaError> {
        let span = self.next_span();
        let Some(letter) = self.rest().chars().next() else {
            let error =
                self.error(self.at - modifiers.len()..self.at, "a capital letter must follow");
            return Err(BetzaError {
                help: Some("leaps are capitals and modifiers are not: `fR`, `mN`"),
                ..error
            });
        };
        self.at = span.end;
        let atoms = match letter {
            'W' | 'R' => vec![(1, 0)],
            'F' | 'B' => vec![(1, 1)],
            'K' | 'Q' => vec![(1, 0), (1, 1)],
            'D' => vec![(2, 0)],
            'N' => vec![(2, 1)],
            'A' => vec![(2, 2)],
            'H' => vec![(3, 0)],
            'C' => vec![(3, 1)],
            'Z' => vec![(3, 2)],
            'G' => vec![(3, 3)],
            // The board decides how many more there are.
            'U' => leaps_up_to(3, 3),
            '(' => vec![self.pair(span.start)?],
            _ => {
                let help = match letter {
                    'L' | 'J' => {
                        "programs disagree on L and J: write C for the camel and Z for the zebra"
                    }
                    'O' => "castling is set by the `castling` key",
                    '#' => "a comment goes after the closing quote",
                    _ => {
                        "the leaps are W F D N A H C Z G K U, the riders R B Q, and any other leap is `(4,1)`"
                    }
                };
                let error =
                    self.error(span, format!("`{}` is not a Betza atom", letter.escape_debug()));
                return Err(BetzaError { help: Some(help), ..error });
            }
        };
        let doubled = self.rest().starts_with(&self.text[span.start..self.at]);
        if doubled {
            self.at += self.at - span.start;
        }
        let digits = self.at;
        let range = match self.take(|c| c.is_ascii_digit()) {
            "" if doubled || "RBQ".contains(letter) => Leg::UNLIMITED,
            "" => 1,
            zeros if zeros.bytes().all(|digit| digit == b'0') => Leg::UNLIMITED,
            number => {
                number.parse().map_err(|_| self.error(digits..self.at, "a range is at most 255"))?
            }
        };
        Ok(Written { modifiers, atoms, range })
    }

    fn pair(&mut self, start: usize) -> Result<(i32, i32), BetzaError> {
        let inside = self.take(|c| c != ')');
        let side = |text: &str| text.trim().parse::<u8>().ok().map(i32::from);
        match inside.split_once(',').and_then(|(a, b)| side(a).zip(side(b))) {
            Some((a, b)) if self.eat(')') && a + b > 0 => Ok((a.max(b), a.min(b))),
            _ => {
                Err(self.error(start..self.at, "a leap is written as two numbers, such as `(4,1)`"))
            }
        }
    }

    fn legs(&self, chain: &[Written], bracket: bool) -> Result<Vec<Leg>, String> {
        if chain.len() > MAX_LEGS {
            return Err(format!("a move may have at most {MAX_LEGS} legs"));
        }
        let (mut legs, mut steps) = (Vec::<Leg>::new(), Vec::new());
        for (index, written) in chain.iter().enumerate() {
            let mut leg = written.leg(index == 0, index + 1 == chain.len(), bracket)?;
            if bracket && index > 0 && leg.directions.is_empty() {
                leg.directions.push(b'f');
            }
            if leg.wraps && matches!(self.shape, Shape::Hexagon | Shape::Ring) {
                return Err("`o` needs a board with side edges to join".into());
            }
            if leg.curve == Curve::Reflecting && (self.shape != Shape::Rectangle || leg.wraps) {
                return Err("`w` needs a flat board of squares".into());
            }
            let is_bare = chain.len() == 1 && leg.curve == Curve::Straight;
            if leg.is_universal() && !(is_bare && leg.directions.is_empty()) {
                return Err("`U` takes no directions, curves or further legs".into());
            }
            if !directions::are_well_formed(&leg.directions, index == 0) {
                return Err("`h` goes after `f`, `b`, `l` or `r`, or before `l` or `r`, and on the first leg".into());
            }
            // Without brackets, a slanting turn hands the later legs the other kind of leap.
            if let [.., _, before] = &legs[..]
                && !bracket
                && self.shape != Shape::Hexagon
            {
                leg.atoms = directions::atoms_after(&before.atoms, &before.directions)
                    .ok_or("a leg that may turn straight or slanting must be the last")?;
            }
            steps = match index {
                0 => leg.first_steps(self.shape),
                _ => steps.iter().flat_map(|&step| leg.steps_after(self.shape, step)).collect(),
            };
            steps.sort();
            steps.dedup();
            if steps.is_empty() {
                return Err("these direction letters leave no move".into());
            }
            let is_unblockable = |&step| leg.way(self.shape, step).is_empty();
            if leg.lame.is_some()
                && self.shape == Shape::Hexagon
                && steps.iter().all(is_unblockable)
            {
                return Err("on hexagons, `n` needs a leap that passes straight over a cell".into());
            }
            legs.push(leg);
        }
        if legs[..legs.len() - 1].iter().filter(|leg| leg.ends.enemy).count() > 1 {
            return Err("only one leg before the last may capture".into());
        }
        Ok(legs)
    }

    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn next_span(&self) -> Range<usize> {
        self.at..self.at + self.rest().chars().next().map_or(0, char::len_utf8)
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.rest().starts_with(wanted);
        self.at += usize::from(found);
        found
    }

    #[expect(clippy::unused_self, reason = "reads better at the many call sites")]
    fn error(&self, span: Range<usize>, message: impl Into<String>) -> BetzaError {
        BetzaError { span, message: message.into(), help: None }
    }
}

/// The legs of a term without brackets, where `a` separates legs and `y` or `g` swaps leaper and rider.
fn split_at_a<'t>(whole: &Written<'t>) -> Vec<Written<'t>> {
    let mut range = whole.range;
    let leg = |modifiers| {
        let leg = Written { modifiers, atoms: whole.atoms.clone(), range };
        if modifiers.contains(['y', 'g']) {
            range = if range == 1 { Leg::UNLIMITED } else { 1 };
        }
        leg
    };
    whole.modifiers.split('a').map(leg).collect()
}

impl Written<'_> {
    fn leg(&self, first: bool, last: bool, bracket: bool) -> Result<Leg, String> {
        let has = |letter| self.modifiers.contains(letter);
        let hops = has('p') || has('g');
        // Before another leg, only `g` in brackets is a whole hop. Otherwise the leg ends on the hurdle.
        let hurdle = hops && !last && !(bracket && has('g'));
        let curves = [('z', Curve::Crooked), ('q', Curve::Circular), ('w', Curve::Reflecting)];
        let mut curves = curves.into_iter().filter(|&(letter, _)| has(letter));
        let curve = curves.next().map_or(Curve::Straight, |(_, curve)| curve);
        let faults = [
            (has('y') && last, "`y` needs another leg after it, as in `yafsF`"),
            (bracket && has('y'), "`y` is not used inside brackets"),
            (first && has('a'), "in brackets, `a` lets a later leg go in any direction"),
            (has('k') && !last, "`k` belongs on the last leg"),
            (has('p') && has('g'), "`p` and `g` exclude each other"),
            (curves.next().is_some(), "`z`, `q` and `w` exclude each other"),
            (hops && !hurdle && self.range == 1, "a hopper needs a rider, as in `pR` or `gQ`"),
            (
                curve != Curve::Straight && self.range == 1,
                "`z`, `q` and `w` need a rider, as in `zB`, `qNN` or `wB`",
            ),
        ];
        if let Some((_, message)) = faults.into_iter().find(|&(found, _)| found) {
            return Err(message.into());
        }
        let captures = has('c') || has('e');
        let unmarked = !(has('m') || captures || has('k') || hurdle);
        let enemy = captures || (unmarked && last);
        Ok(Leg {
            atoms: self.atoms.clone(),
            range: self.range,
            directions: self
                .modifiers
                .bytes()
                .filter(|letter| b"fblrvsha".contains(letter))
                .collect(),
            ends: Ends { empty: has('m') || unmarked, enemy, royal: enemy || has('k'), hurdle },
            hop: match (hops && !hurdle, has('g')) {
                (false, _) => Hop::None,
                (true, false) => Hop::Beyond,
                (true, true) => Hop::Behind,
            },
            curve,
            lame: match self.modifiers.matches('n').count() {
                0 => None,
                _ if self.atoms.len() > 2 => Some(Path::Direct),
                1 => Some(Path::StraightFirst),
                _ => Some(Path::DiagonalFirst),
            },
            wraps: has('o'),
        })
    }
}
