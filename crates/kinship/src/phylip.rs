//! PHYLIP's discrete characters, and its files of weights.

use heterodox_formats::Diagnostic;
use heterodox_rules::definition::excerpt;

use crate::Matrix;
use crate::matrix::{Slip, States, UNKNOWN, check_name, state, symbols};

const NAME_WIDTH: usize = 10;

/// Nothing in a file says whether names are ten characters wide, or rows are interleaved. Of the
/// readings that fit, the right one takes no name for states, and so has the fewest symbols.
pub(crate) fn read(text: &str) -> Result<Matrix, Slip> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let header = lines.next().unwrap_or(text);
    let numbers: Option<Vec<usize>> = header.split_whitespace().map(|it| it.parse().ok()).collect();
    let Some(&[taxa @ 1..=Matrix::MOST_TAXA, width @ 1..=Matrix::MOST_CHARACTERS]) =
        numbers.as_deref()
    else {
        let message = format!(
            "expected #NEXUS, or the numbers of taxa (1 to {}) and characters (1 to {})",
            Matrix::MOST_TAXA,
            Matrix::MOST_CHARACTERS
        );
        return Err(Slip::at(text, header, message));
    };
    let lines: Vec<&str> = lines.collect();
    if lines.len() < taxa {
        return Err(Slip::at(text, header, format!("{taxa} taxa, but {} rows", lines.len())));
    }
    let (mut fits, mut slips) = (Vec::new(), Vec::new());
    for interleaved in [true, lines.len() == taxa] {
        for strict in [false, true] {
            match (Layout { taxa, width, strict, interleaved }).read(text, &lines) {
                Ok(matrix) => fits.push(matrix),
                Err(slip) => slips.push(slip),
            }
        }
    }
    let Some(mut matrix) = fits.into_iter().min_by_key(|matrix| matrix.all_states().count_ones())
    else {
        return Err(slips.into_iter().rev().max_by_key(|slip| slip.0.start).expect("none fits"));
    };
    // Beside 0 and 1, or N and Y, B and P mean both.
    let set = |symbols: &str| symbols.chars().filter_map(state).sum::<States>();
    let plain = matrix.all_states() & !set("BP");
    if let Some(pair) = [set("01"), set("NY")].into_iter().find(|&pair| pair == plain) {
        matrix
            .rows
            .iter_mut()
            .flatten()
            .filter(|cell| **cell & pair == 0)
            .for_each(|it| *it = pair);
    }
    Ok(matrix)
}

#[derive(Clone, Copy)]
struct Layout {
    taxa: usize,
    width: usize,
    strict: bool,
    interleaved: bool,
}

impl Layout {
    fn read(self, text: &str, lines: &[&str]) -> Result<Matrix, Slip> {
        let Layout { taxa, width, strict, interleaved } = self;
        let (mut names, mut rows) = (Vec::<&str>::new(), Vec::<Vec<States>>::new());
        for (index, &line) in lines.iter().enumerate() {
            let is_full = rows.last().is_none_or(|row| row.len() >= width);
            let mut rest = line;
            if rows.len() < taxa && (interleaved || is_full) {
                let end = if strict {
                    line.char_indices().nth(NAME_WIDTH).map(|(at, _)| at)
                } else {
                    rest = line.trim_start();
                    rest.find(char::is_whitespace)
                };
                let (name, states) = rest.split_at(end.unwrap_or(rest.len()));
                check_name(text, name)?;
                names.push(name.trim());
                rows.push(Vec::new());
                rest = states;
            }
            let taxon = if interleaved { index % taxa } else { rows.len() - 1 };
            for symbol in rest.chars().filter(|symbol| !symbol.is_whitespace()) {
                let states = if symbol == '?' { Some(UNKNOWN) } else { state(symbol) };
                let slip = || Slip::at(text, line, format!("`{symbol}` is not a state"));
                rows[taxon].push(states.ok_or_else(slip)?);
            }
        }
        if let Some((name, row)) = names.iter().zip(&rows).find(|(_, row)| row.len() != width) {
            let message = format!("`{}` has {} states, and not {width}", excerpt(name), row.len());
            return Err(Slip::at(text, name, message));
        }
        if rows.len() < taxa {
            return Err(Slip::at(text, lines[0], format!("{taxa} taxa, but {} rows", rows.len())));
        }
        Ok(Matrix::new(names.into_iter().map(String::from).collect(), rows))
    }
}

/// Reads a weight for each character: 0 to 9, then A to Z.
pub fn read_weights(matrix: &mut Matrix, file: &str, text: &str) -> Result<(), Diagnostic> {
    let weight = |(at, symbol): (usize, char)| {
        let slip = || Slip(at..at + 1, format!("`{symbol}` is not a weight: 0 to 9, or A to Z"));
        symbol.to_digit(36).ok_or_else(|| slip().located(file, text))
    };
    let symbols = text.char_indices().filter(|(_, symbol)| !symbol.is_whitespace());
    let weights: Vec<u32> = symbols.map(weight).collect::<Result<_, _>>()?;
    if weights.len() != matrix.characters.len() {
        let message =
            format!("{} weights for {} characters", weights.len(), matrix.characters.len());
        return Err(Slip(0..text.len(), message).located(file, text));
    }
    matrix.characters.iter_mut().zip(weights).for_each(|(it, weight)| it.weight = weight);
    Ok(())
}

pub fn write_weights(matrix: &Matrix) -> Result<String, &'static str> {
    let digits = matrix.characters.iter().map(|it| char::from_digit(it.weight, 36));
    let digits: String = digits.collect::<Option<_>>().ok_or("PHYLIP has no weight above 35")?;
    Ok(digits.to_uppercase() + "\n")
}

/// Names are cut to ten characters, and numbered if that makes two alike.
pub fn write(matrix: &Matrix) -> Result<String, &'static str> {
    let cut = |name: &str, width| -> String {
        let is_plain = |c: &char| (c.is_ascii_graphic() || *c == ' ') && !"():;,[]".contains(*c);
        name.chars().filter(is_plain).take(width).collect()
    };
    let short: Vec<String> = matrix.taxa.iter().map(|name| cut(name, NAME_WIDTH)).collect();
    let known: Vec<States> = (0..matrix.characters.len()).map(|it| matrix.states(it)).collect();
    let mut lines = vec![format!("{} {}", matrix.taxa.len(), matrix.characters.len())];
    for (taxon, (name, row)) in short.iter().zip(&matrix.rows).enumerate() {
        let is_shared = short.iter().filter(|&other| other == name).count() > 1;
        let name = if is_shared { format!("{}~{taxon}", cut(name, 6)) } else { name.clone() };
        let cell = |(&states, &known): (&States, &States)| match states {
            _ if states.is_power_of_two() => Ok(symbols(states)),
            _ if states == UNKNOWN || states == known => Ok("?".to_owned()),
            _ => Err("PHYLIP cannot give a taxon some of a character's states"),
        };
        let row: String = row.iter().zip(&known).map(cell).collect::<Result<_, _>>()?;
        lines.push(format!("{name:NAME_WIDTH$} {row}"));
    }
    Ok(lines.join("\n") + "\n")
}
