//! What the solver tells its caller.

use heterodox_rules::{Game, Move, Side, at_width};

use crate::Goal;

#[derive(Clone, Debug)]
pub enum Event {
    Solution(Solution),
    Progress(Progress),
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The number of moves being tried.
    pub length: u32,
    /// How many of the `total` ways to begin have been searched to that length.
    pub done: usize,
    pub total: usize,
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub set_play: bool,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Line(Vec<Step>),
    /// A first move, or a defence in set play or after the key.
    Tree(Node),
    /// What a key that has already been played threatens, if anything. Its defences follow.
    AfterKey {
        note: Note,
        threats: Vec<Node>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub mv: Move,
    /// Who chooses it. A follow-up may be chosen by one side in the turn of the other.
    pub side: Side,
    pub number: u32,
    /// It stands second under its number.
    pub second: bool,
    pub check: bool,
    /// What it reaches.
    pub goal: Option<Goal>,
}

impl Step {
    /// Hands the turn over, if the other side has it.
    pub fn take_turn(&self, game: &mut Game) {
        if game.side() != self.side {
            at_width!(game.playing_mut(), playing => playing.position.hand_over());
        }
    }

    /// Takes the turn and plays the move.
    pub fn play(&self, game: &mut Game) {
        self.take_turn(game);
        debug_assert!(game.legal_moves().contains(&self.mv), "a solution has only legal moves");
        at_width!(game.playing_mut(), playing => playing.rules.make(&mut playing.position, self.mv));
    }

    /// Takes back what [`Step::play`] did.
    pub fn undo(&self, game: &mut Game) {
        at_width!(game.playing_mut(), playing => {
            playing.position.undo();
            if playing.position.history().last() == Some(Move::NONE) {
                playing.position.undo();
            }
        });
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub step: Step,
    pub mark: Option<Mark>,
    pub note: Option<Note>,
    pub threats: Vec<Node>,
    pub replies: Vec<Node>,
    /// The defences to which a try fails.
    pub refutations: Vec<Node>,
}

impl Node {
    pub(crate) fn new(step: Step) -> Node {
        let (threats, replies, refutations) = Default::default();
        Node { step, mark: None, note: None, threats, replies, refutations }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Key,
    Try,
    Refutation,
    /// A defence that has no answer, in play after the key.
    Refutes,
    /// The attacker is obliged to reach the goal himself, and so fails.
    Obliged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    Threat,
    Zugzwang,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub verdict: Verdict,
    /// The lines or keys found, set play aside.
    pub solutions: u64,
    /// The moves made.
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is no other solution.
    Complete,
    Stopped,
    OutOfTime,
    EnoughSolutions,
}
