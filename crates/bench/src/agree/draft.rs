//! Random problems, and simpler forms of them.

use std::fmt;

use fastrand::Rng;
use heterodox_catalog::Catalog;
use heterodox_popeye::{Keywords, Reader, Row, Takes};

/// Two half-moves of anything show more faults for their time than a long mate does.
const STIPULATIONS: [&str; 24] = [
    "~1", "h~1", "h~1", "h~1", "h~1", "h~1", "h~1", "h~1", "hx1.5", "h+1.5", "hep1", "h001",
    "ser-x2", "ser-h+2", "h#1.5", "h=1.5", "#1", "+2", "x2", "s+1", "sx2", "r+2", "hs+1",
    "pser-hx2",
];

#[derive(clap::Args)]
pub struct Recipe {
    /// Give every problem these conditions, such as "Circe Mirror"
    #[arg(long)]
    condition: Option<String>,
    /// Give each up to this many random conditions besides
    #[arg(long, default_value_t = 2)]
    conditions: usize,
    /// Give every problem these pieces, such as "G" or "Kamikaze Q"; repeat the flag for several
    #[arg(long = "piece")]
    pieces: Vec<String>,
    /// The percentage of problems that have random fairy pieces; half as many have attributes or neutrals
    #[arg(long, default_value_t = 30)]
    fairy: u8,
    /// Use this stipulation in place of random ones
    #[arg(long)]
    stipulation: Option<String>,
}

#[derive(Clone)]
struct Man {
    colour: &'static str,
    /// Any attributes, and the code.
    kind: String,
    square: u8,
}

#[derive(Clone)]
pub struct Draft {
    /// The kings come first.
    men: Vec<Man>,
    conditions: Vec<String>,
    stipulation: String,
    options: Vec<&'static str>,
}

fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

fn name(square: u8) -> String {
    format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1)
}

impl Recipe {
    /// Most random positions have a king in check out of turn. One seed in eight keeps such a position,
    /// in case Popeye takes it.
    pub fn draw_legal(&self, seed: u64) -> Draft {
        let rng = &mut Rng::with_seed(seed);
        let mut draft = self.draw(rng);
        for _ in 0..20 {
            if seed.is_multiple_of(8) || !draft.has_idle_check() {
                break;
            }
            draft = self.draw(rng);
        }
        draft
    }

    fn draw(&self, rng: &mut Rng) -> Draft {
        let keywords = Keywords::built_in();
        let mut draft = Draft {
            men: Vec::new(),
            conditions: self.condition.iter().cloned().collect(),
            stipulation: self
                .stipulation
                .clone()
                .unwrap_or_else(|| (*pick(rng, &STIPULATIONS)).to_owned()),
            options: ["Variations", "Try", "SetPlay"].into_iter().filter(|_| rng.bool()).collect(),
        };
        if draft.stipulation.contains(['h', '~', '-']) {
            draft.options.clear();
        }
        let castles = rng.u8(..5) == 0 || draft.stipulation.contains("00");
        for (colour, home) in [("White", 0), ("Black", 56)] {
            let square = if castles { home + 4 } else { draft.free_square(rng, 0..8) };
            draft.men.push(Man { colour, kind: "K".to_owned(), square });
        }
        for (colour, square) in [("White", 0), ("White", 7), ("Black", 56), ("Black", 63)] {
            if castles && rng.bool() {
                draft.men.push(Man { colour, kind: "R".to_owned(), square });
            }
        }
        let mut kinds = self.pieces.clone();
        if rng.u8(..100) < self.fairy {
            let fairies: Vec<&Row> = keywords
                .pieces
                .iter()
                .filter(|row| !["K", "ST", "PO"].contains(&row.english()))
                .collect();
            kinds.extend((0..rng.u8(1..3)).map(|_| pick(rng, &fairies).english().to_owned()));
        }
        let attribute =
            (rng.u8(..200) < self.fairy).then(|| pick(rng, &keywords.attributes).english());
        let has_neutrals = rng.u8(..200) < self.fairy;
        for _ in 0..rng.u8(3..12) {
            let code = *pick(rng, &["Q", "R", "B", "S", "P", "P", "P"]);
            let kind = if !kinds.is_empty() && rng.bool() {
                pick(rng, &kinds).clone()
            } else {
                code.to_owned()
            };
            // Pawns are put where they can promote, step twice or take en passant.
            let rank = *pick(rng, &[1, 1, 2, 3, 3, 4, 4, 5, 6, 6]);
            let square =
                draft.free_square(rng, if kind.ends_with('P') { rank..rank + 1 } else { 0..8 });
            let colour = if has_neutrals && rng.u8(..3) == 0 {
                "Neutral"
            } else {
                *pick(rng, &["White", "Black"])
            };
            let prefix = attribute.filter(|&attribute| attribute != "Royal" && rng.bool());
            let kind = prefix.map_or(kind.clone(), |prefix| format!("{prefix} {kind}"));
            draft.men.push(Man { colour, kind, square });
        }
        if attribute == Some("Royal") {
            let code = kinds.last().map_or(*pick(rng, &["Q", "R", "B", "S", "P"]), String::as_str);
            draft.men[rng.usize(..2)].kind = format!("Royal {code}");
        }
        for _ in 0..rng.usize(self.conditions.min(1)..=self.conditions) {
            let row = pick(rng, &keywords.conditions);
            let mut words = draft.clause(rng, row);
            let modifiers: Vec<&Row> = keywords
                .modifiers
                .iter()
                .filter(|modifier| row.get("modifiers") == Some(modifier.family))
                .collect();
            if !modifiers.is_empty() && rng.u8(..3) == 0 {
                let modifier = pick(rng, &modifiers);
                words = format!("{words} {}", draft.clause(rng, modifier));
            }
            draft.conditions.push(words);
        }
        draft
    }
}

impl Draft {
    fn has_idle_check(&self) -> bool {
        let problem = Reader::new(&self.to_string(), Keywords::built_in()).next();
        let Some(Ok(problem)) = problem else { return false };
        let task = problem.task(&problem.twins[0], false, &Catalog::built_in());
        task.is_err_and(|mistake| mistake.message.ends_with("is in check but not to move"))
    }

    /// On one of `ranks`, unless those stay full.
    fn free_square(&self, rng: &mut Rng, ranks: std::ops::Range<u8>) -> u8 {
        let draws = (0..).map(|draw| {
            if draw < 20 { rng.u8(8 * ranks.start..8 * ranks.end) } else { rng.u8(8..56) }
        });
        draws
            .into_iter()
            .find(|&square| self.men.iter().all(|man| man.square != square))
            .expect("there is no last draw")
    }

    fn clause(&self, rng: &mut Rng, row: &Row) -> String {
        let argument = match row.takes() {
            Takes::Nothing => return row.english().to_owned(),
            Takes::Squares => name(self.free_square(rng, 1..7)),
            Takes::Pieces => (*pick(rng, &["Q", "S G", "R B"])).to_owned(),
            Takes::Number => rng.u8(1..9).to_string(),
        };
        format!("{} {argument}", row.english())
    }

    /// The same problem without one part, while `step` counts one.
    pub fn simplified(&self, step: usize) -> Option<Draft> {
        let mut simpler = self.clone();
        let (conditions, options) = (self.conditions.len(), self.options.len());
        if step < conditions {
            simpler.conditions.remove(step);
        } else if step < conditions + options {
            simpler.options.remove(step - conditions);
        } else {
            let index =
                Some(2 + step - conditions - options).filter(|&index| index < self.men.len())?;
            simpler.men.remove(index);
        }
        Some(simpler)
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "begin")?;
        for condition in &self.conditions {
            write!(f, " cond {condition}")?;
        }
        write!(f, " stip {} pieces", self.stipulation)?;
        for Man { colour, kind, square } in &self.men {
            write!(f, " {colour} {kind}{}", name(*square))?;
        }
        write!(f, " opt NoBoard {} end", self.options.join(" "))
    }
}
