//! Where a piece may be dropped, in view of the pieces already on the board.

use super::settings::Settings;
use crate::board::ByCell;
use crate::mechanisms::brackets::Brackets;
use crate::{Bits, Board, Cell, PieceType, Position, TypeSet, Wide};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Anywhere,
    Bracketing,
    BesideFriend,
    ApartFromEnemies,
    /// As far as it slides from any edge.
    Slide,
    /// On the first rank, or on top of something.
    Fall,
}

impl Site {
    pub const NAMES: [(&str, Site); 6] = [
        ("anywhere", Site::Anywhere),
        ("bracketing", Site::Bracketing),
        ("beside-friend", Site::BesideFriend),
        ("apart-from-enemies", Site::ApartFromEnemies),
        ("slide", Site::Slide),
        ("fall", Site::Fall),
    ];

    pub fn words(self) -> Option<&'static str> {
        Some(match self {
            Site::Anywhere => return None,
            Site::Bracketing => {
                "It must trap an unbroken line of enemies between itself and a friend."
            }
            Site::BesideFriend => "It must land next to a friend.",
            Site::ApartFromEnemies => "Its cell may not share a side with an enemy's.",
            Site::Slide => {
                "It enters from any edge, and slides along its rank or file until it is blocked."
            }
            Site::Fall => "It falls down its file, to the first rank or onto another piece.",
        })
    }
}

pub(super) struct Sites<B> {
    site: Site,
    first: [B; 2],
    both_colours: TypeSet,
    colours: [B; 2],
    /// The cells that `site` counts as next to each.
    beside: ByCell<B>,
    brackets: Brackets,
    /// The ways in which a piece can slide or fall, each from the edge where it enters.
    tracks: Vec<Vec<Cell>>,
}

impl<B: Bits> Sites<B> {
    /// `None` if no drop depends on the other pieces.
    pub fn new(settings: &Settings, board: &Board) -> Option<Box<Self>> {
        let Settings { site, both_colours, .. } = *settings;
        if site == Site::Anywhere && settings.first.is_none() && both_colours.is_empty() {
            return None;
        }
        let sides = |cell| {
            B::of(
                board
                    .shape
                    .steps((1, 0))
                    .into_iter()
                    .filter_map(|step| board.step(cell, step, false)),
            )
        };
        let mut tracks: Vec<Vec<Cell>> =
            (0..board.files).map(|file| board.column(file).rev().collect()).collect();
        if site == Site::Slide {
            tracks.extend((0..board.ranks).map(|rank| board.row(rank).collect()));
            tracks
                .extend(tracks.clone().into_iter().map(|track| track.into_iter().rev().collect()));
        }
        Some(Box::new(Sites {
            site,
            first: settings
                .first
                .as_ref()
                .map_or([B::EMPTY; 2], |zone| zone.cells.map(Wide::narrow)),
            both_colours,
            colours: [0, 1]
                .map(|colour| B::of(board.cells().filter(|&cell| board.colour(cell) == colour))),
            beside: match site {
                Site::ApartFromEnemies => ByCell::new(board.cells(), sides),
                _ => board.neighbour_table(),
            },
            brackets: Brackets::new(board),
            tracks,
        }))
    }

    /// Where the side to move may drop, whatever the piece.
    pub fn open(&self, pos: &Position<B>) -> B {
        let (side, empty) = (pos.side(), !pos.occupied());
        if (self.first[side] & empty).any() {
            return self.first[side];
        }
        let beside =
            |side| pos.of_side(side).cells().fold(B::EMPTY, |all, man| all | self.beside[man]);
        match self.site {
            Site::Anywhere => B::ALL,
            Site::Bracketing => {
                let brackets = |&cell: &Cell| self.brackets.enclosed(pos, side, cell).any();
                B::of((beside(!side) & empty).cells().filter(brackets))
            }
            Site::BesideFriend => beside(side),
            Site::ApartFromEnemies => !beside(!side),
            Site::Slide => B::of(self.tracks.iter().filter_map(|track| {
                track.iter().copied().take_while(|&cell| empty.has(cell)).last()
            })),
            Site::Fall => B::of(self.tracks.iter().flat_map(|track| {
                let rests = |&at: &usize| track.get(at + 1).is_none_or(|&below| !empty.has(below));
                (0..track.len()).filter(rests).map(|at| track[at])
            })),
        }
    }

    /// Where a drop of `kind` lets the types that must stand on both colours do so. `cells` has where
    /// each type may be dropped.
    pub fn balanced(&self, pos: &Position<B>, kind: PieceType, cells: &[B]) -> B {
        let (side, mut allowed) = (pos.side(), B::ALL);
        for shared in self.both_colours.common(pos.held(side)).types() {
            let placed = pos.of_type(shared) & pos.of_side(side);
            let total = placed.count() + u32::from(pos.in_hand(side, shared));
            let free = cells[shared.index()] & !pos.occupied();
            for colour in self.colours {
                allowed &= !if kind == shared {
                    colour.when((placed & colour).count() >= total.div_ceil(2))
                } else {
                    (free & colour).when(((placed | free) & colour).count() <= total / 2)
                };
            }
        }
        allowed
    }
}
