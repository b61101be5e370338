//! A game under test, and what is worked out about it before play.

use std::sync::Arc;

use heterodox_engine::{Engine, Learned};
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::Definition;
use heterodox_pictures::Look;
use heterodox_rules::{Diagram, Game, Move, PieceType, Side};
use heterodox_weights::{Found, Shelf};

use crate::twins::Twin;

pub struct Subject {
    pub name: String,
    pub start: Game,
    pub look: Look,
    pub twins: Vec<Twin>,
    pub weights: Arc<Learned>,
    /// It is played only to give the others' figures a scale.
    pub is_yardstick: bool,
}

impl Subject {
    pub fn new(definition: &Definition, shelf: &Shelf) -> Result<Subject, Diagnostic> {
        let (name, start) = (definition.about.name.clone(), definition.game.clone());
        if let Some(outcome) = start.outcome() {
            let reason = outcome.reason;
            return Err(Diagnostic::error(format!("{name} is over before play, by {reason}")));
        }
        let weights = Found::or_guess(shelf.find(&start), &start);
        Ok(Subject {
            name,
            look: Look::of(definition)?,
            twins: Twin::all_of(definition),
            weights: Arc::new(weights),
            start,
            is_yardstick: false,
        })
    }

    pub fn engine(&self, hash_megabytes: usize) -> Engine {
        Engine::new(hash_megabytes, 1).playing_by(Learned::clone(&self.weights))
    }

    /// What the engine takes each type to be worth, in pawns.
    pub fn guesses(&self) -> Vec<f64> {
        self.weights.values.iter().map(|&value| f64::from(value) / 100.0).collect()
    }

    pub fn first_mover(&self) -> Side {
        self.start.turn_owner()
    }

    /// How many of each type both sides start with. Royal pieces count as none.
    pub fn army(&self) -> Vec<f64> {
        let mut counts = vec![0.0; self.start.spec().pieces.len()];
        for (_, kind) in men(&self.start.diagram()) {
            counts[kind.index()] += f64::from(!self.start.spec().piece(kind).royal);
        }
        counts
    }

    pub fn after(&self, moves: &[Move]) -> Game {
        let mut game = self.start.clone();
        for &mv in moves {
            game.play(mv);
        }
        game
    }
}

/// The men on the board and in hand, each with its owner unless it is neutral.
pub fn men(diagram: &Diagram) -> impl Iterator<Item = (Option<Side>, PieceType)> {
    let standing = diagram.men.iter().filter(|piece| piece.is_man());
    let held = diagram.hands.iter().map(|&(side, kind)| (Some(side), kind));
    standing.map(|piece| (piece.side(), piece.kind())).chain(held)
}
