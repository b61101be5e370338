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

    pub fn style_at(&self, x: i32, y: i32) -> Style {
        self.0.get(&y).and_then(|row| row.get(&x)).map(|&(_, style)| style).unwrap_or_default()
    }

    pub fn width(&self) -> i32 {
        self.columns().max().unwrap_or(-1) + 1 - self.columns().min().unwrap_or(0)
    }

    fn columns(&self) -> impl Iterator<Item = i32> {
        self.0.values().flat_map(BTreeMap::keys).copied()
    }

    pub fn lines(&self) -> Vec<String> {
        let left = self.columns().min().unwrap_or(0);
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
