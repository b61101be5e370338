//! The solver's events as messages. `page/js/solver/types.js` describes each shape.

use std::io;
use std::time::Duration;

use heterodox_formats::definition::Definition;
use heterodox_formats::notation::retraction;
use heterodox_popeye::write::Text;
use heterodox_popeye::{Event, Task};
use heterodox_proof::{Form, Mark, Node, Note, Retraction, Solution, Step, Verdict};
use heterodox_rules::Game;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::view::{self, Array};

/// What one page can show, counted in moves. Each search counts as some more.
const MOST_MOVES: usize = 20_000;
const MOVES_A_SEARCH: usize = 100;

pub struct Reporter {
    outbox: mpsc::Sender<Value>,
    text: Text,
    /// Twins mostly share their rules, which are then sent once.
    variant: Value,
    heading: Vec<String>,
    moves: usize,
}

impl Reporter {
    pub fn new(outbox: mpsc::Sender<Value>) -> Reporter {
        Reporter {
            outbox,
            text: Text::default(),
            variant: Value::Null,
            heading: Vec::new(),
            moves: 0,
        }
    }

    pub fn tell(&mut self, event: Event) -> io::Result<()> {
        let mut text = Vec::new();
        self.text.write(event, &mut text)?;
        let mut message = match event {
            Event::Problem(problem) => {
                self.heading.clone_from(&problem.credits);
                json!({ "type": "text" })
            }
            Event::Twin(twin) => {
                self.heading.extend(twin.label.as_ref().map(|_| twin.heading.clone()));
                json!({ "type": "text" })
            }
            Event::Task(task) => {
                let (game, stipulation) = (&task.problem.game, &task.problem.stipulation);
                self.search(&task.definition, game, &stipulation.write(&game.spec().board))?
            }
            Event::Progress(progress) => json!({
                "type": "progress",
                "length": progress.length,
                "done": progress.done,
                "total": progress.total,
                "moves": progress.nodes,
            }),
            Event::Solution(task, solution) => {
                let moves = Sheet::of(task, solution);
                self.spend(moves.len())?;
                let is_line = matches!(solution.form, Form::Line(_));
                let form = if is_line { "line" } else { "tree" };
                json!({ "type": "solution", "form": form, "setPlay": solution.set_play, "moves": moves })
            }
            Event::Report(_, report) => json!({
                "type": "report",
                "solutions": report.solutions,
                "complete": report.verdict == Verdict::Complete,
            }),
            Event::Mistake(_) | Event::Finished(..) => json!({ "type": "text" }),
        };
        message["text"] = String::from_utf8_lossy(&text).into();
        self.send(message)
    }

    pub fn tell_last_moves(&mut self, rules: &Definition, all: &[Retraction]) -> io::Result<()> {
        let search = self.search(rules, &rules.game, "Last moves")?;
        self.send(search)?;
        for last in all {
            self.spend(1)?;
            let mut game = last.before(&rules.game);
            let text = retraction(&game, last.mv);
            game.play(last.mv);
            let moves = [json!({ "text": text, "journal": view::journal(&game) })];
            let text = text + "\n";
            self.send(json!({ "type": "solution", "form": "back", "moves": moves, "text": text }))?;
        }
        self.send(json!({ "type": "report", "solutions": all.len(), "complete": true }))
    }

    pub fn complain(&mut self, message: &str) -> io::Result<()> {
        self.spend(MOVES_A_SEARCH)?;
        self.send(json!({ "type": "mistake", "message": message }))
    }

    pub fn finish(&self, verdict: Verdict, time: Duration) {
        let cause = match verdict {
            Verdict::Complete => None,
            Verdict::Stopped => Some("it was stopped"),
            Verdict::OutOfTime => Some("the time ran out"),
            Verdict::EnoughSolutions => Some("as many were found as were asked for"),
        };
        _ = self
            .send(json!({ "type": "finished", "cutShort": cause, "seconds": time.as_secs_f64() }));
    }

    fn search(&mut self, rules: &Definition, game: &Game, aim: &str) -> io::Result<Value> {
        self.spend(MOVES_A_SEARCH)?;
        let variant = view::variant(rules).map_err(|error| io::Error::other(error.to_string()))?;
        let is_new = std::mem::replace(&mut self.variant, variant) != self.variant;
        Ok(json!({
            "type": "search",
            "heading": std::mem::take(&mut self.heading),
            "aim": aim,
            "variant": is_new.then_some(&self.variant),
            "array": Array::of(game.spec(), &game.diagram()),
        }))
    }

    fn spend(&mut self, moves: usize) -> io::Result<()> {
        self.moves += moves;
        if self.moves <= MOST_MOVES {
            return Ok(());
        }
        Err(io::Error::other(
            "there is more than this page can show; `heterodox solve` lists it all",
        ))
    }

    fn send(&self, message: Value) -> io::Result<()> {
        self.outbox.blocking_send(message).map_err(|_| io::Error::other("the page has gone"))
    }
}

/// The moves of a solution in reading order, each with the index of the move before it.
struct Sheet<'t> {
    task: &'t Task,
    game: Game,
    moves: Vec<Value>,
}

impl Sheet<'_> {
    fn of(task: &Task, solution: &Solution) -> Vec<Value> {
        let mut sheet = Sheet { task, game: task.problem.game.clone(), moves: Vec::new() };
        match &solution.form {
            Form::Line(steps) => {
                for (index, step) in steps.iter().enumerate() {
                    let before = index.checked_sub(1);
                    let goes_on = before.is_some_and(|before| steps[before].number == step.number);
                    sheet.add(step, before, !goes_on);
                }
            }
            Form::Tree(node) => sheet.add_tree(node, None, None),
            Form::AfterKey { threats, .. } => {
                for node in threats {
                    sheet.add_tree(node, None, Some("threat:"));
                }
            }
        }
        sheet.moves
    }

    fn add(&mut self, step: &Step, parent: Option<usize>, is_numbered: bool) -> usize {
        let text = self.task.play(&mut self.game, step);
        let number = format!("{}{}", step.number, if step.second { "..." } else { "." });
        self.moves.push(json!({
            "parent": parent,
            "number": is_numbered.then_some(number),
            "indent": (2 * step.number + u32::from(step.second)).saturating_sub(2),
            "text": text,
            "journal": view::journal(&self.game),
        }));
        self.moves.len() - 1
    }

    fn add_tree(&mut self, node: &Node, parent: Option<usize>, lead: Option<&str>) {
        let index = self.add(&node.step, parent, true);
        let entry = &mut self.moves[index];
        entry["lead"] = json!(lead);
        entry["mark"] = json!(node.mark.map(|mark| match mark {
            Mark::Key | Mark::Refutation | Mark::Refutes => "!",
            Mark::Try => "?",
            Mark::Obliged => "?!?",
        }));
        entry["note"] = json!(node.note.map(|note| match note {
            Note::Threat => "threat:",
            Note::Zugzwang => "zugzwang",
        }));
        for child in node.threats.iter().chain(&node.replies) {
            self.add_tree(child, Some(index), None);
        }
        for child in &node.refutations {
            self.add_tree(child, Some(index), Some("but"));
        }
        node.step.undo(&mut self.game);
    }
}
