//! Captures made without moving.

use super::Wanted;
use crate::mechanisms::Watch;
use crate::{Bits, Move, MoveKind, MoveList, Position, Purpose, Rules};

impl<B: Bits> Rules<B> {
    /// Replaces the captures with one shot at each victim, by the shooter on the lowest cell.
    #[inline(never)]
    pub(super) fn turn_into_shots(&self, pos: &Position<B>, list: &mut MoveList) {
        let (mut shooters, mut targets) = ([crate::Cell(u8::MAX); crate::Cell::LIMIT], B::EMPTY);
        list.retain(|mv| {
            let victims = self.shot_at(pos, mv);
            victims.each(|cell| shooters[cell.index()] = shooters[cell.index()].min(mv.from()));
            targets |= victims;
            victims.is_empty()
        });
        list.push_each(targets, |to| Move::new(MoveKind::Shot, shooters[to.index()], to));
    }

    /// A banned capture stays as it is, for its ban to remove and explain.
    fn shot_at(&self, pos: &Position<B>, mv: Move) -> B {
        let victims = self.victims(pos, mv);
        victims.when(victims.any() && self.ban(pos, pos.side(), mv, Purpose::Play).is_none())
    }

    /// The other moves by which a player may name one of `legal`, each with the move that it means.
    pub(crate) fn synonyms(&self, pos: &Position<B>, legal: &[Move]) -> Vec<(Move, Move)> {
        let (mut captures, mut found) = (MoveList::default(), Vec::new());
        if self.upsets.shots {
            let royals = self.royals(pos, pos.side());
            self.candidates(pos, royals, &Watch::ALL, Wanted::All, &mut captures);
        }
        for &shot in legal.iter().filter(|mv| mv.kind() == MoveKind::Shot) {
            for capture in captures.iter().filter(|&&mv| self.shot_at(pos, mv).has(shot.to())) {
                let (from, to) = (capture.from(), capture.to());
                found.push((Move::new(MoveKind::Shot, from, shot.to()), shot));
                if capture.kind() == MoveKind::EnPassant {
                    found.push((Move::new(MoveKind::EnPassant, from, to).by(shot.to()), shot));
                }
            }
        }
        found.retain(|(name, meant)| name != meant);
        found.sort();
        found.dedup();
        found
    }
}
