//! Regions as a section lists them, and as zones of a definition.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// A file and a rank, from 0.
pub type Square = (usize, usize);
pub type Squares = BTreeSet<Square>;

/// Squares, in which a missing file or rank is any.
#[derive(Clone, Debug, Default)]
pub struct Region(pub Vec<(Option<usize>, Option<usize>)>);

#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub files: usize,
    pub ranks: usize,
}

pub fn file_letter(file: usize) -> char {
    char::from(b'a' + file as u8)
}

impl Region {
    pub fn on(&self, size: Size) -> Squares {
        let fits = |wanted: Option<usize>, found| wanted.is_none_or(|wanted| wanted == found);
        size.squares(|(x, y)| self.0.iter().any(|&(file, rank)| fits(file, x) && fits(rank, y)))
    }
}

impl Size {
    pub fn squares(self, wanted: impl Fn(Square) -> bool) -> Squares {
        let all = (0..self.files).flat_map(|file| (0..self.ranks).map(move |rank| (file, rank)));
        all.filter(|&square| wanted(square)).collect()
    }

    /// The rank that is `rank` from one side's end of the board, or the other way round.
    pub fn relative(self, side: usize, rank: usize) -> usize {
        if side == 0 { rank } else { (self.ranks - 1).wrapping_sub(rank) }
    }

    pub fn mirrored(self, squares: &Squares) -> Squares {
        squares.iter().map(|&(file, rank)| (file, self.relative(1, rank))).collect()
    }

    pub fn others(self, squares: &Squares) -> Squares {
        self.squares(|square| !squares.contains(&square))
    }

    /// The squares as the text of a zone. With `is_own`, ranks at the top are the `last` ones.
    pub fn zone(self, squares: &Squares, is_own: bool) -> String {
        let (mut left, mut items) = (squares.clone(), Vec::new());
        let mut take =
            |files: RangeInclusive<usize>, ranks: RangeInclusive<usize>, left: &mut Squares| {
                left.retain(|(file, rank)| !(files.contains(file) && ranks.contains(rank)));
                items.push(self.block(&files, &ranks, is_own));
            };
        let is_full = |rank: &usize| (0..self.files).all(|file| squares.contains(&(file, *rank)));
        let full: Vec<usize> = (0..self.ranks).filter(is_full).collect();
        for run in full.chunk_by(|a, b| a + 1 == *b) {
            take(0..=self.files - 1, run[0]..=run[run.len() - 1], &mut left);
        }
        while let Some(&(file, rank)) = left.first() {
            let top = (rank..self.ranks)
                .take_while(|&y| left.contains(&(file, y)))
                .last()
                .unwrap_or(rank);
            let has_column = |x: &usize| (rank..=top).all(|y| left.contains(&(*x, y)));
            let right = (file..self.files).take_while(has_column).last().unwrap_or(file);
            take(file..=right, rank..=top, &mut left);
        }
        if items.is_empty() { "none".to_owned() } else { items.join(", ") }
    }

    fn block(
        self,
        files: &RangeInclusive<usize>,
        ranks: &RangeInclusive<usize>,
        is_own: bool,
    ) -> String {
        let (left, right) = (file_letter(*files.start()), file_letter(*files.end()));
        let (low, high) = (ranks.start() + 1, ranks.end() + 1);
        let (is_wide, is_tall) = (*files == (0..=self.files - 1), (low, high) == (1, self.ranks));
        match (is_wide, is_tall) {
            (true, true) => "all".to_owned(),
            (true, _) if is_own && low == self.ranks => "last rank".to_owned(),
            (true, _) if is_own && high == self.ranks => format!("last {} ranks", high + 1 - low),
            (true, _) if low == high => format!("rank {low}"),
            (true, _) => format!("ranks {low}-{high}"),
            (_, true) if left == right => format!("file {left}"),
            (_, true) => format!("files {left}-{right}"),
            _ if (left, low) == (right, high) => format!("{left}{low}"),
            _ => format!("{left}{low}-{right}{high}"),
        }
    }
}
