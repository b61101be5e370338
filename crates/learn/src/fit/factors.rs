//! Each term as its first value plus a few factors, most of which it shares with its like.
//!
//! A piece's worth on one cell moves with its worth on all, on that rank and on that file. So a few
//! games settle what many terms have in common, and only many games set one apart.

use std::collections::HashMap;

use heterodox_engine::{Columns, Inputs, Learned, Subject, Tapered, Term, Terms, steps_of_bearing};
use heterodox_rules::{Cell, PieceType, Side, Spec};

use super::adam::Parameters;

/// How far the middle game and the ending are likely to part, against how far they move together.
const PARTING: f32 = 0.5;

/// The pieces that share a factor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Type(PieceType),
    /// All pawns, all royal pieces or all officers.
    Class {
        pawn: bool,
        royal: bool,
    },
    All,
}

/// The columns that share a factor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Span {
    All,
    Slope,
    Curve,
    One(usize),
    Rank(usize),
    File(usize),
    /// A cell and its mirror image.
    Pair(usize),
    Ring(usize),
}

/// A factor, and the points that one likely unit of it adds.
type Share = ((Term, Owner, Span), f32);

struct Entry {
    place: usize,
    first: [f32; 2],
    /// Its factors end here in `links`, and begin where the last entry's end.
    end: usize,
}

pub struct Factors {
    entries: Vec<Entry>,
    links: Vec<(u32, f32)>,
    /// For each factor, what it adds to both phases and what it moves from the ending to the middle game.
    pub parameters: Parameters,
}

impl Factors {
    pub fn new(spec: &Spec, inputs: &Inputs, origin: &Learned) -> Factors {
        let (mut entries, mut links, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for (side, kind) in spec.types().flat_map(|kind| Side::BOTH.map(|side| (side, kind))) {
            let table =
                Table { spec, inputs, side, kind, value: origin.values[kind.index()] as f32 };
            let halves: &[_] = if inputs.is_symmetric {
                &[(None, 1.0)]
            } else {
                &[(None, 0.7), (Some(side as u8), 0.7)]
            };
            for &term in Term::ALL.iter().filter(|&&term| table.has(term)) {
                for column in 0..term.columns().count(spec.pieces.len(), spec.board.size()) {
                    for (factor, points) in table.shares(term, column) {
                        for &(side, half) in halves {
                            let next = numbers.len() as u32;
                            links.push((
                                *numbers.entry((factor, side)).or_insert(next),
                                points * half,
                            ));
                        }
                    }
                    let place = term.at(side, kind, column);
                    let first = origin.terms[place].parts().map(|part| part as f32);
                    entries.push(Entry { place, first, end: links.len() });
                }
            }
        }
        Factors { entries, links, parameters: Parameters::zero(2 * numbers.len()) }
    }

    /// Works out every term.
    pub fn expand(&self, terms: &mut [[f32; 2]]) {
        let (factors, mut start) = (self.parameters.values.as_chunks::<2>().0, 0);
        for &Entry { place, first, end } in &self.entries {
            let [mut both, mut parting] = [0.0; 2];
            for &(factor, points) in &self.links[std::mem::replace(&mut start, end)..end] {
                both += points * factors[factor as usize][0];
                parting += points * factors[factor as usize][1];
            }
            terms[place] =
                [first[0] + both + PARTING * parting, first[1] + both - PARTING * parting];
        }
    }

    /// Passes the terms' slopes on to their factors, and leaves them zero.
    pub fn absorb(&mut self, slopes: &mut [[f32; 2]]) {
        let (factors, mut start) = (self.parameters.slopes.as_chunks_mut::<2>().0, 0);
        for &Entry { place, end, .. } in &self.entries {
            let (links, [middle, ending]) =
                (std::mem::replace(&mut start, end)..end, std::mem::take(&mut slopes[place]));
            for &(factor, points) in &self.links[links] {
                factors[factor as usize][0] += points * (middle + ending);
                factors[factor as usize][1] += points * PARTING * (middle - ending);
            }
        }
    }

    pub fn round(&self, exact: &[[f32; 2]], terms: &mut Terms) {
        for &Entry { place, .. } in &self.entries {
            terms[place] = Tapered::rounded(exact[place][0], exact[place][1]);
        }
    }
}

/// The terms of one side's piece type.
struct Table<'a> {
    spec: &'a Spec,
    inputs: &'a Inputs,
    side: Side,
    kind: PieceType,
    value: f32,
}

impl Table<'_> {
    fn has(&self, term: Term) -> bool {
        let piece = self.spec.piece(self.kind);
        match term.subject() {
            Subject::Any => true,
            Subject::Piece => !piece.pawn,
            Subject::Pawn => piece.pawn,
            Subject::Royal => piece.royal,
            Subject::Army => self.kind.index() == 0,
        }
    }

    fn shares(&self, term: Term, column: usize) -> Vec<Share> {
        let piece = self.spec.piece(self.kind);
        let (own, class) =
            (Owner::Type(self.kind), Owner::Class { pawn: piece.pawn, royal: piece.royal });
        let one = Span::One(column);
        let parts = match term.columns() {
            Columns::Cases(_) => vec![(own, one, 0.8), (class, one, 0.6)],
            Columns::Scale(count) if term == Term::Mobility => {
                let curve = (column as f32 + 1.0).ln() - 1.6;
                let slope = 2.0 * (column as f32 - 5.0) / count as f32;
                vec![
                    (own, Span::Curve, 0.7 * curve),
                    (class, Span::Curve, 0.6 * curve),
                    (own, Span::Slope, slope),
                    (own, one, 0.25),
                ]
            }
            Columns::Scale(count) => {
                let slope = 1.0 - 2.0 * column as f32 / (count - 1) as f32;
                vec![
                    (own, Span::All, 0.6),
                    (own, Span::Slope, 0.7 * slope),
                    (own, one, 0.6),
                    (class, one, 0.4),
                ]
            }
            Columns::Bearings => {
                let (steps, rank) = (steps_of_bearing(column), Span::Rank(column % 9));
                // What is near matters most.
                let near = [0.0, 1.3, 0.9, 0.55, 0.3][steps];
                let ring = Span::Ring(steps);
                vec![
                    (own, ring, 0.7 * near),
                    (class, ring, 0.7 * near),
                    (own, rank, 0.25),
                    (class, one, 0.4 * near),
                    (own, one, 0.7 * near),
                ]
            }
            Columns::Types => vec![(own, one, 0.8), (class, one, 0.5), (own, Span::All, 0.3)],
            Columns::Cells => {
                let board = &self.spec.board;
                let [cell, image] =
                    [0, 1].map(|flip| self.inputs.sights[self.side][flip][Cell(column as u8)]);
                let (rank, file) = (board.rank(Cell(cell)), board.file(Cell(cell.min(image))));
                // The way to a promotion or a goal runs along the ranks.
                let advance = if piece.royal || piece.pawn { 2.0 } else { 1.0 };
                let pair = Span::Pair(cell.min(image).into());
                vec![
                    (own, Span::Rank(rank), advance),
                    (own, Span::File(file), 0.6),
                    (own, pair, 0.6 * advance),
                    (own, Span::One(cell.into()), 0.4),
                ]
            }
        };
        let mut shares: Vec<Share> = parts
            .into_iter()
            .map(|(owner, span, size)| ((term, owner, span), size * term.spread()))
            .collect();
        if matches!(term, Term::Placing | Term::InHand) {
            shares.push(((Term::Placing, own, Span::All), 40.0 + 0.2 * self.value.abs()));
            shares.push(((Term::Placing, Owner::All, Span::All), 0.3 * self.value));
        }
        shares
    }
}
