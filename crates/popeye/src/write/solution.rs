//! Solutions in line form and in tree form.

use std::fmt::Write;

use heterodox_proof::{Form, Mark, Node, Note, Solution, Step};
use heterodox_rules::Game;

use crate::Task;
use crate::language::Phrase;

impl Task {
    /// A solution as Popeye lays it out, in whole lines.
    pub fn write(&self, solution: &Solution) -> String {
        let (mut game, mut text) = (self.problem.game.clone(), String::new());
        match &solution.form {
            Form::Line(steps) => self.line(&mut game, steps, solution.set_play, &mut text),
            Form::Tree(node) => self.tree(&mut game, node, &mut text),
            Form::AfterKey { note, threats } => {
                text.extend([" ", self.note(*note), "\n"]);
                threats.iter().for_each(|node| self.tree(&mut game, node, &mut text));
            }
        }
        text
    }

    fn note(&self, note: Note) -> &'static str {
        (if note == Note::Threat { Phrase::Threat } else { Phrase::Zugzwang }).name(self.language)
    }

    fn line(&self, game: &mut Game, steps: &[Step], is_set_play: bool, text: &mut String) {
        let mut last: Option<&Step> = None;
        for step in steps {
            let number = step.number;
            let _ = match last {
                None if is_set_play && number > 1 && !step.second => {
                    write!(text, "  1...  ...{number:3}.")
                }
                None if step.second => write!(text, "{number:3}..."),
                None => write!(text, "{number:3}."),
                Some(last) if step.second || (last.number, last.side) == (number, step.side) => {
                    write!(text, " ")
                }
                Some(_) => write!(text, " {number:3}."),
            };
            text.push_str(&self.play(game, step));
            last = Some(step);
        }
        text.push('\n');
    }

    fn tree(&self, game: &mut Game, node: &Node, text: &mut String) {
        let step = &node.step;
        let half_move = 2 * step.number as usize - usize::from(!step.second);
        let width = (4 * half_move).saturating_sub(1).max(4);
        let dots = if step.second { "..." } else { "." };
        let _ = write!(text, "{:width$}{dots}{}", step.number, self.play(game, step));
        text.push_str(match node.mark {
            Some(Mark::Key | Mark::Refutation) => " !",
            Some(Mark::Try) => " ?",
            Some(Mark::Obliged) => " ?!?",
            Some(Mark::Refutes) | None => "",
        });
        let say = |phrase: Phrase| phrase.name(self.language);
        if let Some(note) = node.note {
            text.extend([" ", self.note(note)]);
        }
        text.push('\n');
        if node.mark == Some(Mark::Refutes) {
            text.extend([&" ".repeat(width + 1), say(Phrase::Refutes), "\n"]);
        }
        for child in node.threats.iter().chain(&node.replies) {
            self.tree(game, child, text);
        }
        if !node.refutations.is_empty() {
            text.extend(["    ", say(Phrase::But), "\n"]);
        }
        for child in &node.refutations {
            self.tree(game, child, text);
        }
        step.undo(game);
    }
}
