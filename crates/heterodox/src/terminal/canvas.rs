//! Styled characters at any column and row.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::Style;

/// Rows count downwards. Only the rectangle that was drawn on is shown.
#[derive(Default)]
pub struct Canvas(BTreeMap<i32, BTreeMap<i32, (char, Style)>>);

impl Canvas {
    pub fn put(&mut self, x: i32, y: i32, text: &str, style: Style) {
        let row = self.0.entry(y).or_default();
        row.extend((x..).zip(text.chars().map(|letter| (letter, style))));
    }

    pub fn lines(&self) -> Vec<String> {
        let left = self.0.values().filter_map(|row| row.keys().next()).min().copied().unwrap_or(0);
        let line = |row: &BTreeMap<i32, (char, Style)>| {
            let (mut text, mut current) = (String::new(), Style::new());
            for x in left..=row.keys().next_back().copied().unwrap_or(left) {
                let (letter, style) = row.get(&x).copied().unwrap_or((' ', Style::new()));
                if style != current {
                    let _ = write!(text, "{current:#}{style}");
                    current = style;
                }
                text.push(letter);
            }
            let _ = write!(text, "{current:#}");
            text.trim_end().to_owned()
        };
        let (top, bottom) = (self.0.keys().next(), self.0.keys().next_back());
        let rows = top.zip(bottom).into_iter().flat_map(|(&top, &bottom)| top..=bottom);
        rows.map(|y| self.0.get(&y).map(line).unwrap_or_default()).collect()
    }
}
