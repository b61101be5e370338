//! Solutions in line form and in tree form.

use std::fmt::Write;

use heterodox_proof::{Form, Mark, Node, Note, Solution, Step};
use heterodox_rules::{Game, Move};

use super::moves::play_ply;
use crate::Task;
use crate::language::Phrase;

impl Task {
    /// A solution as Popeye lays it out, in whole lines.
    pub fn write(&self, solution: &Solution) -> String {
        let (mut game, mut text) = (self.problem.game.clone(), String::new());
        match &solution.form {
            Form::Line(steps) => self.line(&mut game, steps, solution.set_play, &mut text),
            Form::Tree(node) => self.tree(&mut game, &[], node, &mut text),
            Form::AfterKey { note, threats } => {
                text.extend([" ", self.note(*note), "\n"]);
                for node in threats {
                    self.tree(&mut game, &[], node, &mut text);
                }
            }
        }
        text
    }

    fn note(&self, note: Note) -> &'static str {
        (if note == Note::Threat { Phrase::Threat } else { Phrase::Zugzwang }).name(self.language)
    }

    /// Whether both are moves of one turn, which are written under one number.
    fn are_one_turn(&self, first: &Step, next: &Step) -> bool {
        let upsets = self.problem.game.upsets();
        (first.number, first.second) == (next.number, next.second)
            && (upsets.follow_ups || (upsets.turns && first.side == next.side))
    }

    /// Plays the moves of one turn, and writes a word for each with its follow-ups.
    fn turn(game: &mut Game, mut steps: &[Step]) -> String {
        let mut words = Vec::new();
        while !steps.is_empty() {
            let moves: Vec<Move> = steps.iter().map(|step| step.mv).collect();
            steps[0].take_turn(game);
            let (ply, rest) = steps.split_at(game.first_ply(&moves).len());
            words.push(play_ply(game, ply));
            steps = rest;
        }
        words.join(" ")
    }

    fn line(&self, game: &mut Game, steps: &[Step], is_set_play: bool, text: &mut String) {
        for turn in steps.chunk_by(|first, next| self.are_one_turn(first, next)) {
            let Step { number, second, .. } = turn[0];
            let _ = match (text.is_empty(), second) {
                (true, false) if is_set_play && number > 1 => {
                    write!(text, "  1...  ...{number:3}.")
                }
                (true, false) => write!(text, "{number:3}."),
                (true, true) => write!(text, "{number:3}..."),
                (false, false) => write!(text, " {number:3}."),
                (false, true) => write!(text, " "),
            };
            text.push_str(&match turn {
                [step] => self.play(game, step),
                _ => Self::turn(game, turn),
            });
        }
        text.push('\n');
    }

    /// `begun` holds the earlier moves of the node's turn, which have not been played.
    fn tree(&self, game: &mut Game, begun: &[&Node], node: &Node, text: &mut String) {
        let nodes = [begun, &[node]].concat();
        let steps: Vec<Step> = nodes.iter().map(|node| node.step).collect();
        let goes_on =
            node.replies.first().is_some_and(|next| self.are_one_turn(&node.step, &next.step));
        if goes_on {
            node.replies.iter().for_each(|next| self.tree(game, &nodes, next, text));
            if node.refutations.is_empty() {
                return;
            }
        }
        let moves =
            if begun.is_empty() { self.play(game, &node.step) } else { Self::turn(game, &steps) };
        if !goes_on {
            let mark = nodes.iter().find_map(|node| node.mark);
            self.branch(&node.step, &moves, mark, node.note, text);
            for child in node.threats.iter().chain(&node.replies) {
                self.tree(game, &[], child, text);
            }
        }
        if !node.refutations.is_empty() {
            text.extend(["    ", Phrase::But.name(self.language), "\n"]);
        }
        for child in &node.refutations {
            self.tree(game, &[], child, text);
        }
        steps.iter().rev().for_each(|step| step.undo(game));
    }

    /// One line of a tree.
    fn branch(
        &self,
        step: &Step,
        moves: &str,
        mark: Option<Mark>,
        note: Option<Note>,
        text: &mut String,
    ) {
        let half_move = 2 * step.number as usize - usize::from(!step.second);
        let width = (4 * half_move).saturating_sub(1).max(4);
        let dots = if step.second { "..." } else { "." };
        let _ = write!(text, "{:width$}{dots}{moves}", step.number);
        text.push_str(match mark {
            Some(Mark::Key | Mark::Refutation) => " !",
            Some(Mark::Try) => " ?",
            Some(Mark::Obliged) => " ?!?",
            Some(Mark::Refutes) | None => "",
        });
        if let Some(note) = note {
            text.extend([" ", self.note(note)]);
        }
        text.push('\n');
        if mark == Some(Mark::Refutes) {
            text.extend([&" ".repeat(width + 1), Phrase::Refutes.name(self.language), "\n"]);
        }
    }
}
