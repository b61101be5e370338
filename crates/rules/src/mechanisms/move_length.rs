//! A side must play one of its longest legal moves, or one of its shortest.

use super::{Keeps, Mechanism, Read, Registration, Trace, Upsets, Watch, sides};
use crate::board::Shape;
use crate::definition::{Section, Value};
use crate::{
    Bits, Board, Cell, Move, MoveKind, MoveList, PieceType, Position, Rules, Side, Spec, TypeSet,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    Free,
    Longest,
    Shortest,
}

struct MoveLength {
    duties: [Duty; 2],
    /// The squared distance between two cells, a row for each origin.
    distances: Vec<u16>,
    size: usize,
    /// Types that make a knight's move as two steps, which is a little longer.
    bent: TypeSet,
}

/// The squared lengths of a knight's move, as a leap and (rounded) as two steps.
const LEAP: u32 = 5;
const BENT: u32 = 6;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Nothing), ..Registration::new("move_length", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (board, section) = (&rules.spec.board, Section::new(value, &sides::KEYS)?);
    let choices = [("any", Duty::Free), ("longest", Duty::Longest), ("shortest", Duty::Shortest)];
    let duties = [section.keyword("white", &choices)?, section.keyword("black", &choices)?];
    if sides::KEYS.iter().all(|key| section.get(key).is_none()) {
        return Err(value.fault("name a side").help("for example `{ black = \"longest\" }`"));
    }
    let distances = board.cells().flat_map(|a| board.cells().map(move |b| distance(board, a, b)));
    Ok(Box::new(MoveLength {
        duties,
        distances: distances.collect(),
        size: board.size(),
        bent: rules.spec.types().filter(|&kind| is_bent(rules, kind)).collect(),
    }))
}

/// Squared, and the short way round a board whose edges are joined.
fn distance(board: &Board, from: Cell, to: Cell) -> u16 {
    let step = board.point(to) + -board.point(from);
    let round = |length: i32, girth: usize| length.abs().min(girth as i32 - length.abs());
    let (x, y) = match board.shape {
        Shape::Rectangle | Shape::Hexagon => (step.x, step.y),
        Shape::Cylinder => (round(step.x, board.files), step.y),
        Shape::Torus => (round(step.x, board.files), round(step.y, board.ranks)),
        Shape::Ring => (step.x, round(step.y, 2 * board.ranks)),
    };
    let squared =
        if board.shape == Shape::Hexagon { (3 * x * x + y * y) / 4 } else { x * x + y * y };
    u16::try_from(squared).unwrap_or(u16::MAX)
}

/// Whether every move of a type is a knight's, and can be blocked.
fn is_bent<B: Bits>(rules: &Rules<B>, kind: PieceType) -> bool {
    let (board, movement) = (&rules.spec.board, rules.movement(Side::White, kind));
    board.cells().all(|from| {
        movement.span[from].all().cells().all(|to| u32::from(distance(board, from, to)) == LEAP)
            && movement.reach(from, B::ALL, B::EMPTY, B::EMPTY).all().is_empty()
            && movement.reach(from, B::EMPTY, B::EMPTY, B::EMPTY).all() == movement.span[from].all()
    })
}

impl MoveLength {
    #[inline]
    fn length<B: Bits>(&self, pos: &Position<B>, mv: Move) -> u32 {
        let between =
            |a: Cell, b: Cell| u32::from(self.distances[a.index() * self.size + b.index()]);
        let length = between(mv.from(), mv.to());
        match mv.kind() {
            MoveKind::Castle => {
                (length.isqrt() + between(mv.via(), mv.partner_target()).isqrt()).pow(2)
            }
            MoveKind::Displace if !pos.piece_on(mv.to()).belongs_to(pos.side()) => 0,
            _ if !mv.travels() => 0,
            _ if length == LEAP && self.bent.has(pos.piece_on(mv.from()).kind()) => BENT,
            _ => length,
        }
    }

    #[inline]
    fn merit<B: Bits>(&self, pos: &Position<B>, mv: Move) -> u32 {
        let length = self.length(pos, mv);
        if self.duties[pos.side()] == Duty::Shortest { !length } else { length }
    }
}

impl<B: Bits> Mechanism<B> for MoveLength {
    fn describe(&self, spec: &Spec) -> String {
        let duty = |side: Side| match self.duties[side] {
            Duty::Free => format!("{side} moves freely"),
            Duty::Longest => format!("{side} must play one of its longest legal moves"),
            Duty::Shortest => format!("{side} must play one of its shortest legal moves"),
        };
        let castling = ", and castling counts both pieces' moves";
        format!(
            "{}, and {}. Length is the straight distance between the centres of the two {}s{}. \
             Check is as usual.",
            duty(Side::White),
            duty(Side::Black),
            spec.board.shape.cell_noun(),
            if spec.castling.is_some() { castling } else { "" },
        )
    }

    fn keeps(&self) -> Keeps {
        Keeps::ALL
    }

    fn upsets(&self) -> Upsets {
        Upsets { move_list: true, exchanges: true, ..Upsets::default() }
    }

    fn watch(&self, _: &Rules<B>, _: &Position<B>) -> Watch<B> {
        Watch::NONE
    }

    fn filter(&self, _: &Rules<B>, pos: &mut Position<B>, list: &mut MoveList) {
        if self.duties[pos.side()] != Duty::Free {
            let best = list.iter().map(|&mv| self.merit(pos, mv)).max();
            list.retain(|mv| Some(self.merit(pos, mv)) == best);
        }
    }

    fn filter_may_end_game(&self, _: &Rules<B>, _: &Position<B>) -> bool {
        false
    }

    fn filter_untested(
        &self,
        pos: &mut Position<B>,
        list: &mut MoveList,
        is_legal: &dyn Fn(&mut Position<B>, Move) -> bool,
    ) -> bool {
        if self.duties[pos.side()] == Duty::Free {
            return false;
        }
        while let Some(best) = list.iter().map(|&mv| self.merit(pos, mv)).max() {
            let mut is_found = false;
            list.retain(|mv| {
                let is_best = self.merit(pos, mv) == best;
                let stays = !is_best || is_legal(pos, mv);
                is_found |= is_best && stays;
                stays
            });
            if is_found {
                list.retain(|mv| self.merit(pos, mv) == best);
                break;
            }
        }
        true
    }

    fn filter_reason(&self) -> Option<&'static str> {
        Some(match self.duties.map(|duty| duty == Duty::Shortest) {
            [false, false] => "a longer move must be played",
            _ if !self.duties.contains(&Duty::Longest) => "a shorter move must be played",
            _ => "a move of another length must be played",
        })
    }
}
