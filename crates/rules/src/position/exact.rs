//! A position as bytes, for tables that may never mistake one position for another.

use super::Position;
use crate::{Bits, Piece, PieceType, Side, TypeSet};

impl<B: Bits> Position<B> {
    /// Appends all that the future depends on. Equal bytes mean equal positions.
    #[inline]
    pub fn write_exact(&self, out: &mut Vec<u8>) {
        write_cells(self.men(), out);
        self.men().each(|cell| write_piece(self.piece_on(cell), out));
        let present = [
            self.side() == Side::Black,
            self.unmoved().any(),
            self.walls().any(),
            self.step() > 0 || self.state.tallies != [0; 2],
            !self.marks().is_empty(),
            !(self.held[0].is_empty() && self.held[1].is_empty()),
            !self.waiting.is_empty(),
            !(self.imprisoned[0].is_empty() && self.imprisoned[1].is_empty()),
        ];
        let flags = present.iter().rev().fold(0, |flags, &flag| flags << 1 | u8::from(flag));
        out.push(flags);
        if flags > 1 {
            self.write_rest(present, out);
        }
    }

    fn write_rest(
        &self,
        [_, unmoved, walls, counts, marks, hands, waiting, prisons]: [bool; 8],
        out: &mut Vec<u8>,
    ) {
        if unmoved {
            write_cells(self.unmoved(), out);
        }
        if walls {
            write_cells(self.walls(), out);
            self.walls().each(|cell| out.push(u8::from(self.piece_on(cell) == Piece::WALL)));
        }
        if counts {
            out.extend(self.step().to_le_bytes());
            out.extend(self.state.tallies);
            if let Some(owed) = self.owed() {
                out.extend(owed.what.name.bytes());
                out.extend(owed.moves.into_iter().flat_map(|mv| mv.bits().to_le_bytes()));
                out.extend(owed.detail.to_le_bytes());
            }
        }
        // Each list ends with a zero, and none of its items starts with one.
        if marks {
            for mark in self.marks() {
                out.extend(mark.name.bytes());
                out.extend([0, mark.cells[0].0, mark.cells[1].0]);
            }
            out.push(0);
        }
        if hands {
            write_stock(self.held, &self.hands, out);
        }
        if prisons {
            write_stock(self.imprisoned, &self.prisons, out);
        }
        if waiting {
            for &(cell, piece) in &self.waiting {
                write_piece(piece, out);
                out.push(cell.0);
            }
            out.push(0);
        }
    }
}

fn write_stock(types: [TypeSet; 2], counts: &[[u16; PieceType::LIMIT]; 2], out: &mut Vec<u8>) {
    for side in Side::BOTH {
        for kind in types[side].types() {
            out.extend([1 + side as u8, kind.0]);
            out.extend(counts[side][kind.index()].to_le_bytes());
        }
    }
    out.push(0);
}

#[inline(always)]
fn write_cells<B: Bits>(cells: B, out: &mut Vec<u8>) {
    for index in 0..B::WORDS {
        out.extend_from_slice(&cells.word(index).to_le_bytes());
    }
}

/// One byte for a man without attributes, which is never 0 or 1.
#[inline(always)]
fn write_piece(piece: Piece, out: &mut Vec<u8>) {
    if piece == piece.bare() && piece.kind().0 < 64 {
        let owners =
            u8::from(piece.belongs_to(Side::White)) | u8::from(piece.belongs_to(Side::Black)) << 1;
        out.push(owners << 6 | piece.kind().0);
    } else {
        out.push(1);
        out.extend_from_slice(&(piece.code() as u32).to_le_bytes());
    }
}
