//! `Twin` and `ZeroPosition`.

use std::ops::Range;

use heterodox_rules::{Board, Cell};

use super::Reader;
use super::words::Word;
use crate::language::{Colour, TwinWord};
use crate::problem::{Argument, Man, Mistake, NO_MEN, Problem, Setting, Twin, square_name};

/// Each twin keeps a position of its own.
const MOST_TWINS: usize = 1000;

/// Where a file and a rank go.
type Image = fn(i8, i8) -> (i8, i8);

const ROTATIONS: [(&str, Image); 3] = [
    ("90", |file, rank| (7 - rank, file)),
    ("180", |file, rank| (7 - file, 7 - rank)),
    ("270", |file, rank| (rank, 7 - file)),
];

const MIRRORS: [(&str, Image); 4] = [
    ("a1<-->h1", |file, rank| (7 - file, rank)),
    ("a1<-->a8", |file, rank| (file, 7 - rank)),
    ("a1<-->h8", |file, rank| (7 - rank, 7 - file)),
    ("a8<-->h1", |file, rank| (rank, file)),
];

impl Reader<'_> {
    /// Reads the changes after `start`. A fault of the diagram itself is shown at `diagram`.
    pub(super) fn twin(
        &mut self,
        start: Word,
        problem: &mut Problem,
        diagram: &Range<usize>,
    ) -> Result<(), Mistake> {
        if problem.twins.len() == MOST_TWINS {
            return Err(start.mistake(format!("a problem may have at most {MOST_TWINS} twins")));
        }
        if problem.twins.is_empty() && !problem.is_zero_position {
            let (label, setting) = (Some(label(0)), problem.diagram.clone());
            problem.twins.push(Twin {
                label,
                heading: "a) ".to_owned(),
                span: diagram.clone(),
                setting,
            });
        }
        let label = label(problem.twins.len());
        let (mut heading, mut setting) = (format!("{label}) "), problem.diagram.clone());
        let mut is_first = true;
        while let Some(word) = self.words.peek() {
            let Some(change) = self.keyword("change", self.vocabulary(TwinWord::ALL, ""))? else {
                break;
            };
            if change != TwinWord::Continued {
                for part in self.change(change, word, &mut setting)? {
                    heading.extend([&part, "  "]);
                }
            } else if is_first {
                heading.insert(0, '+');
                setting = problem.twins.last().map_or(setting, |twin| twin.setting.clone());
            } else {
                return Err(word.mistake("this must be the first word of a twin"));
            }
            is_first = false;
        }
        problem.twins.push(Twin { label: Some(label), heading, span: start.span(), setting });
        Ok(())
    }

    /// Makes one change, and gives its parts of the heading.
    fn change(
        &mut self,
        change: TwinWord,
        word: Word,
        setting: &mut Setting,
    ) -> Result<Vec<String>, Mistake> {
        let language = self.language;
        let name = change.name(language);
        let on = |man: &Man, cell| man.name(language) + &square_name(cell);
        let take = |setting: &mut Setting, cell: Cell| {
            let empty = || word.mistake(format!("there is no piece on {}", square_name(cell)));
            setting.men[cell.index()].take().ok_or_else(empty)
        };
        let mut parts = Vec::new();
        match change {
            TwinWord::Move => {
                let (from, to) = (self.words.square()?, self.words.square()?);
                let man = take(setting, from)?;
                let text = format!("{}-->{}", on(&man, from), square_name(to));
                parts.extend(
                    setting.men[to.index()].replace(man).map(|gone| format!("-{}", on(&gone, to))),
                );
                parts.push(text);
            }
            TwinWord::Exchange => {
                let (one, other) = (self.words.square()?, self.words.square()?);
                let (first, second) = (take(setting, one)?, take(setting, other)?);
                parts.push(format!("{}<-->{}", on(&first, one), on(&second, other)));
                (setting.men[other.index()], setting.men[one.index()]) =
                    (Some(first), Some(second));
            }
            TwinWord::Remove => {
                for cell in self.words.squares()? {
                    parts.push(format!("-{}", on(&take(setting, cell)?, cell)));
                }
            }
            TwinWord::Add => {
                for (cell, man) in self.men()? {
                    let sign = if setting.men[cell.index()].is_some() { "" } else { "+" };
                    parts.push(format!("{sign}{}", on(&man, cell)));
                    setting.men[cell.index()] = Some(man);
                }
            }
            TwinWord::Substitute => {
                let (old, new) = (self.expect_walk()?, self.expect_walk()?);
                setting
                    .men
                    .iter_mut()
                    .flatten()
                    .filter(|man| man.walk == old)
                    .for_each(|man| man.walk = new);
                parts.push(format!("{} ==> {}", old.code(language), new.code(language)));
            }
            TwinWord::Rotate | TwinWord::Mirror => {
                let ways = if change == TwinWord::Rotate { &ROTATIONS[..] } else { &MIRRORS };
                let wanted = ways.iter().map(|way| way.0).collect::<Vec<_>>().join(" or ");
                // An arrow is typed in many ways, but an angle's sign matters.
                let is_arrow = |c: char| change == TwinWord::Mirror && !c.is_alphanumeric();
                let bare = |text: &str| text.replace(is_arrow, "").to_lowercase();
                let &(way, image) = self.words.expect(&wanted, |word| {
                    ways.iter().find(|way| bare(way.0) == bare(word.text))
                })?;
                transform(setting, image, &["Hole", "Imitator"]);
                parts.push(format!("{name} {way}"));
            }
            TwinWord::Shift => {
                let (from, to) = (self.words.square()?, self.words.square()?);
                let [(from_file, from_rank), (to_file, to_rank)] = [from, to].map(coordinates);
                let image = |file, rank| (file + to_file - from_file, rank + to_rank - from_rank);
                transform(setting, image, &["Hole"])
                    .ok_or_else(|| word.mistake("a piece would leave the board"))?;
                parts.push(format!("{name} {} ==> {}", square_name(from), square_name(to)));
            }
            TwinWord::Polish => {
                for man in setting.men.iter_mut().flatten() {
                    man.colour = match man.colour {
                        Colour::White => Colour::Black,
                        Colour::Black => Colour::White,
                        Colour::Neutral => Colour::Neutral,
                    };
                }
                parts.push(name.to_owned());
            }
            TwinWord::Stipulation => {
                let stipulation = setting.stipulation.insert(self.stipulation()?);
                parts.push(stipulation.write(&Board::orthodox()));
            }
            TwinWord::Condition => {
                // Holes are part of the board.
                setting.conditions.retain(|condition| condition.row().english() == "Hole");
                self.conditions(&mut setting.conditions)?;
                parts.push(
                    crate::write::condition_lines(setting, self.keywords, language).join("\n   "),
                );
            }
            TwinWord::Continued => {}
        }
        Ok(parts)
    }
}

/// `a` to `z`, then `z1`, `z2` and so on.
fn label(index: usize) -> String {
    if index < 26 { char::from(b'a' + index as u8).to_string() } else { format!("z{}", index - 25) }
}

fn coordinates(cell: Cell) -> (i8, i8) {
    (cell.0 as i8 % 8, cell.0 as i8 / 8)
}

/// Moves every man, and the squares of the `carried` conditions. Fails if one leaves the board.
fn transform(
    setting: &mut Setting,
    image: impl Fn(i8, i8) -> (i8, i8),
    carried: &[&str],
) -> Option<()> {
    let moved = |cell| {
        let (file, rank) = coordinates(cell);
        let (file, rank) = image(file, rank);
        ((0..8).contains(&file) && (0..8).contains(&rank)).then(|| Cell((8 * rank + file) as u8))
    };
    for (index, man) in std::mem::replace(&mut setting.men, NO_MEN).into_iter().enumerate() {
        if man.is_some() {
            setting.men[moved(Cell(index as u8))?.index()] = man;
        }
    }
    let conditions = setting
        .conditions
        .iter_mut()
        .filter(|condition| carried.contains(&condition.row().english()));
    let squares = conditions.flat_map(|condition| match &mut condition.clauses[0].argument {
        Argument::Squares(cells) => cells.as_mut_slice(),
        _ => &mut [],
    });
    for cell in squares.chain(setting.buried.iter_mut().map(|(cell, _)| cell)) {
        *cell = moved(*cell)?;
    }
    Some(())
}
