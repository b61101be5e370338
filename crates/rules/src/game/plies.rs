//! A game's moves, seen as plies with follow-ups.

use super::{Game, Playing};
use crate::{Move, MoveKind, Owed, Side, Wanted, at_width};

type Filter<'a> = &'a dyn Fn(&Game, Move) -> bool;

impl Game {
    /// The follow-up that must come next, in mid-ply.
    pub fn owed(&self) -> Option<Owed> {
        at_width!(&self.playing, playing => playing.position.owed())
    }

    /// The side whose turn it is. A follow-up may be the other side's to choose.
    pub fn turn_owner(&self) -> Side {
        at_width!(&self.playing, playing => playing.position.turn_owner())
    }

    /// What the last move was the answer to, if it was a follow-up.
    pub fn answered(&self) -> Option<Owed> {
        at_width!(&self.playing, playing => playing.position.earlier_owed())
    }

    /// The only way to go on with this ply, if there is no choice and so nobody need be asked.
    pub fn forced_follow_up(&self) -> Option<Move> {
        match (self.owed(), self.legal_moves()) {
            (Some(owed), &[mv]) if !owed.what.is_move => Some(mv),
            _ => None,
        }
    }

    /// Whether the next move is only named, is the answer to that, or replaces one that was refused.
    pub fn is_offering(&self) -> bool {
        self.legal_moves().first().is_some_and(|mv| mv.kind() == MoveKind::Offer)
            || self.owed().is_some_and(|owed| owed.moves[0].kind() == MoveKind::Offer)
    }

    /// The same turn if moves were simply played, in which offered moves can be read and written.
    pub fn without_offers(&self) -> Game {
        let (mut game, mut prospects) = (self.clone(), self.prospects().clone());
        at_width!(&mut game.playing, Playing { rules, position } => {
            position.forget_debt();
            rules.generate_alone(position, Wanted::All, &mut prospects.legal);
        });
        game.prospects = prospects.into();
        game
    }

    /// Every way to play or to finish one ply.
    pub fn plies(&self) -> Vec<Vec<Move>> {
        self.plies_among(&|game, mv| !at_width!(&game.playing, it => it.position.is_reordering(mv)))
    }

    /// Those made only of moves that are `wanted` where they come.
    pub fn plies_among(&self, wanted: Filter) -> Vec<Vec<Move>> {
        if !self.upsets().follow_ups {
            return self
                .legal_moves()
                .iter()
                .filter(|&&mv| wanted(self, mv))
                .map(|&mv| vec![mv])
                .collect();
        }
        let (mut game, mut plies) = (self.clone(), Vec::new());
        game.add_plies(wanted, &mut Vec::new(), &mut plies);
        plies
    }

    fn add_plies(&mut self, wanted: Filter, begun: &mut Vec<Move>, plies: &mut Vec<Vec<Move>>) {
        for mv in self.prospects().legal.clone().iter().copied() {
            if !wanted(self, mv) {
                continue;
            }
            begun.push(mv);
            self.play(mv);
            if self.owed().is_some() {
                self.add_plies(wanted, begun, plies);
            } else {
                plies.push(begun.clone());
            }
            self.undo();
            begun.pop();
        }
    }

    /// A legal line up to the end of its first ply.
    pub fn first_ply<'l>(&self, line: &'l [Move]) -> &'l [Move] {
        self.leading(line, |_| true)
    }

    /// The part of that which the side to move plays in one go.
    pub fn first_run<'l>(&self, line: &'l [Move]) -> &'l [Move] {
        self.leading(line, |chooser| chooser == self.side())
    }

    fn leading<'l>(&self, line: &'l [Move], belongs: impl Fn(Side) -> bool) -> &'l [Move] {
        let mut length = 1;
        if self.upsets().follow_ups {
            let mut game = self.clone();
            let goes_on = |&&mv: &&Move| {
                game.play(mv);
                game.owed().is_some() && belongs(game.side())
            };
            length += line.iter().take_while(goes_on).count();
        }
        &line[..length.min(line.len())]
    }

    /// The position in which the current ply began, as far as it is known, and the moves since.
    pub fn ply_so_far(&self) -> (Game, Vec<Move>) {
        let (mut start, mut moves) = (self.clone(), Vec::new());
        while let Some(mv) = start.owed().and_then(|_| start.undo()) {
            moves.insert(0, mv);
        }
        (start, moves)
    }

    /// The other moves by which a player may name one of `moves`, each with the move that it means.
    pub fn synonyms(&self, moves: &[Move]) -> Vec<(Move, Move)> {
        at_width!(&self.playing, Playing { rules, position } => rules.synonyms(position, moves))
    }
}
