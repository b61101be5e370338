//! A piece that lands pulls enemies towards it and pushes friends away, along its rank and file.

use super::powers::{line, may_stand, need_rectangle, owed_promotions};
use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::board::Vector;
use crate::definition::{Section, Value};
use crate::{Bits, Cause, Cell, Move, MoveKind, Position, Rules, Spec};

const DIRECTIONS: [Vector; 4] =
    [Vector { x: 0, y: 1 }, Vector { x: 0, y: -1 }, Vector { x: 1, y: 0 }, Vector { x: -1, y: 0 }];

struct Magnetism;

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["two_boards", "regain", "ghosts", "imitators"],
        ..Registration::new("magnetism", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Section::new(value, &[])?;
    need_rectangle(&rules.spec, "magnetism", value)?;
    if rules.spec.en_passant {
        return Err(value.fault("`magnetism` needs `en_passant = false`"));
    }
    Ok(Box::new(Magnetism))
}

/// Where a move puts its magnet.
fn landing(mv: Move) -> Option<Cell> {
    match mv.kind() {
        MoveKind::Castle => Some(mv.partner_target()),
        MoveKind::Pass | MoveKind::Remove | MoveKind::Morph | MoveKind::Shot => None,
        _ => Some(mv.to()),
    }
}

/// The piece that a magnet of the side to move displaces in one direction, and where it ends.
fn displacement<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    occupied: B,
    magnet: Cell,
    step: Vector,
) -> Option<(Cell, Cell)> {
    let board = &rules.spec.board;
    let from = line(board, magnet, step).find(|&cell| occupied.has(cell))?;
    let piece = pos.piece_on(from);
    let way = if piece.belongs_to(pos.side()) { step } else { -step };
    let is_free = |&cell: &Cell| !occupied.has(cell) && may_stand(&rules.spec, pos, from, cell);
    let is_moved = piece.is_man() && !rules.royal_types.has(piece.kind());
    Some((from, line(board, from, way).take_while(|cell| is_moved && is_free(cell)).last()?))
}

impl<B: Bits> Mechanism<B> for Magnetism {
    fn describe(&self, spec: &Spec) -> String {
        let castling = if spec.castling.is_some() {
            " In castling the king's partner is the magnet."
        } else {
            ""
        };
        format!(
            "A piece that lands, unless it is royal, acts on the nearest piece in each direction of \
             its rank and file. An enemy is pulled next to it, and a friend is pushed as far away as \
             it can go. A royal piece stays, and shields what is behind it. A displaced piece \
             captures nothing, moves no other and loses its right to castle. If it promotes, the \
             mover chooses the piece.{castling}"
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { choices: true, exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, _: &Position<B>) -> Watch<B> {
        if rules.spec.check { Watch::ALL } else { Watch::NONE }
    }

    fn offers_choice(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move) -> bool {
        if mv.kind() != MoveKind::Plain || rules.mechanisms.len() > 1 {
            return true;
        }
        let occupied = pos.occupied().without(mv.from()).with(mv.to());
        let promotes = |(from, to): (Cell, Cell)| {
            let piece = pos.piece_on(from);
            let movement = rules.movement(piece.side().unwrap_or(pos.side()), piece.kind());
            movement.promoting.as_ref().is_some_and(|promoting| promoting.zone.has(to))
        };
        DIRECTIONS
            .iter()
            .filter_map(|&step| displacement(rules, pos, occupied, mv.to(), step))
            .any(promotes)
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let is_magnet =
            |&cell: &Cell| pos.men().has(cell) && !rules.royal_types.has(pos.piece_on(cell).kind());
        let Some(magnet) = landing(mv).filter(is_magnet) else { return };
        for step in DIRECTIONS {
            let Some((from, to)) = displacement(rules, pos, pos.occupied(), magnet, step) else {
                continue;
            };
            pos.relocate(from, to);
            let types = owed_promotions(rules, pos, to);
            if let Some(kind) = pos.choose_type(types) {
                pos.replace(to, rules.promoted(pos.piece_on(to), kind), Cause::Promotion);
                pos.restart_clock();
            }
        }
    }
}
