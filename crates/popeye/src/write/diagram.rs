//! The heading, the board and the lines under it.

use heterodox_proof::Play;
use heterodox_rules::{Board, Cell};

use crate::language::{Colour, OptionWord};
use crate::problem::{Argument, Clause, Condition, Men, Problem, Setting, placed, square_name};
use crate::{Keywords, Language, definition};

const EDGE: &str = "+---a---b---c---d---e---f---g---h---+";
const GAP: &str = "|                                   |";
const GRID: &str = "|  --- --- --- --- --- --- --- ---  |";

fn centred(text: &str) -> String {
    format!("{}{text}", " ".repeat(37usize.saturating_sub(text.chars().count()) / 2))
}

pub(super) fn write(problem: &Problem) -> String {
    let (setting, language, options) = (&problem.diagram, problem.language, &problem.options);
    let mut lines = vec![String::new()];
    lines.extend(problem.credits.iter().map(|line| centred(line)));
    lines.push(String::new());
    if let Some(earlier) = &setting.earlier {
        let starter = if options.search.white_to_play { Colour::White } else { Colour::Black };
        lines.extend(board(earlier, setting, language, ""));
        lines.extend([
            String::new(),
            centred(&format!("=> ({} ->)", starter.name(language))),
            String::new(),
            String::new(),
        ]);
    }
    lines.extend(board(&setting.men, setting, language, &stipulation(problem)));
    let mut notes = attribute_lines(problem);
    notes.extend(condition_lines(setting, problem.keywords, language));
    let shown = [
        (options.half_duplex, OptionWord::HalfDuplex),
        (options.duplex && !options.half_duplex, OptionWord::Duplex),
        (options.search.quodlibet, OptionWord::Quodlibet),
    ];
    notes.extend(
        shown
            .into_iter()
            .filter(|(is_on, _)| *is_on)
            .map(|(_, option)| option.name(language).to_owned()),
    );
    lines.extend(notes.iter().map(|line| centred(line)));
    lines.join("\n") + "\n"
}

/// With the limits on the attack, which narrow what a solution proves.
fn stipulation(problem: &Problem) -> String {
    let (Some(mut stipulation), options) = (problem.diagram.stipulation, &problem.options.search)
    else {
        return String::new();
    };
    if options.white_to_play
        && stipulation.play == Play::Help
        && stipulation.series.is_none()
        && !stipulation.half
        && problem.diagram.earlier.is_none()
    {
        (stipulation.moves, stipulation.half) = (stipulation.moves.saturating_sub(1), true);
    }
    let limits = match (options.threat, options.max_flights) {
        (None, None) => String::new(),
        (Some(threat), None) => format!("/{threat}"),
        (None, Some(flights)) => format!("//{flights}"),
        (Some(threat), Some(flights)) => format!("/{threat}/{flights}"),
    };
    let trivial = options.non_trivial.map(|(extra, length)| format!(";{extra},{length}"));
    stipulation.write(&Board::orthodox()) + &limits + &trivial.unwrap_or_default()
}

fn board(men: &Men, setting: &Setting, language: Language, stipulation: &str) -> Vec<String> {
    let condition =
        |name| setting.conditions.iter().find(|condition| condition.row().english() == name);
    let has =
        |name, cell| condition(name).is_some_and(|condition| condition.squares().contains(&cell));
    let has_grid = condition("GridChess").is_some();
    let mut lines = vec![EDGE.to_owned(), GAP.to_owned()];
    for rank in (0..8).rev() {
        let mut line = format!("{0}                                   {0}", rank + 1);
        let mut below = if has_grid && rank > 0 && rank % 2 == 0 { GRID } else { GAP }.to_owned();
        for file in 0..8 {
            let (cell, column) = (Cell(8 * rank + file), 4 + 4 * usize::from(file));
            let (sign, code) = match &men[cell.index()] {
                Some(man) => (["", "-", "="][man.colour as usize], man.walk.code(language)),
                None if has("Hole", cell) => ("", " ".to_owned()),
                None if has("Imitator", cell) => ("", "I".to_owned()),
                None => ("", ".".to_owned()),
            };
            let put = |line: &mut String, text: &str, end: usize| {
                line.replace_range(end + 1 - text.len()..=end, text);
            };
            // A hunter's second half goes on the line below.
            match code.split_once('/') {
                Some((forward, back)) => {
                    put(&mut line, &format!("{sign}{forward}/"), column + 1);
                    put(&mut below, back, column);
                }
                None => put(&mut line, &format!("{sign}{code}"), column),
            }
            if has_grid && file < 7 && file % 2 == 1 {
                put(&mut line, "|", column + 2);
            }
        }
        lines.extend([line, below]);
    }
    let count = |colour| placed(men).filter(|(_, man)| man.colour == colour).count();
    let neutrals =
        Some(count(Colour::Neutral)).filter(|&count| count > 0).map(|count| format!(" + {count}n"));
    let counts = format!(
        "{} + {}{}",
        count(Colour::White),
        count(Colour::Black),
        neutrals.unwrap_or_default()
    );
    let width = 32usize.saturating_sub(stipulation.len());
    lines.extend([EDGE.to_owned(), format!("  {stipulation} {counts:>width$}")]);
    lines
}

fn attribute_lines(problem: &Problem) -> Vec<String> {
    let line = |row: &'static crate::Row| {
        let bearers = placed(&problem.diagram.men).filter(|(_, man)| man.attributes.contains(&row));
        let mut cells: Vec<Cell> = bearers.map(|(cell, _)| cell).collect();
        cells.sort_by_key(|cell| cell.0 ^ 0o70);
        let squares: Vec<String> = cells.into_iter().map(square_name).collect();
        format!("{} {}", problem.language.of(row.names), squares.join(" "))
    };
    definition::attributes(&problem.diagram, problem.keywords).map(line).collect()
}

/// Holes are seen on the board, and get no line.
pub(crate) fn condition_lines(
    setting: &Setting,
    keywords: &'static Keywords,
    language: Language,
) -> Vec<String> {
    let shown = setting.conditions.iter().filter(|condition| condition.row().english() != "Hole");
    let mut lines: Vec<String> =
        shown.map(|condition| spelt_out(condition, keywords).name(language)).collect();
    for row in definition::implied(setting, keywords) {
        let name = language.of(row.names).to_owned();
        if !lines.contains(&name) {
            lines.push(name);
        }
    }
    lines
}

/// `MirrorCirce` is shown as `Circe Mirror`.
fn spelt_out(condition: &Condition, keywords: &'static Keywords) -> Condition {
    let mut words = condition.row().words("short_for");
    let mut spelt = condition.clone();
    if let Some(base) = words.next().and_then(|name| keywords.condition(name)) {
        let modifiers = words.filter_map(|name| keywords.modifier(base, name));
        let clauses = [base]
            .into_iter()
            .chain(modifiers)
            .map(|row| Clause { row, argument: Argument::Nothing });
        spelt.clauses.splice(..1, clauses);
    }
    spelt
}
