//! Events as JSON, one object each.

use heterodox_formats::Diagnostic;
use heterodox_formats::notation::Coordinates;
use heterodox_proof::{Form, Mark, Node, Note, Solution, Step, Verdict};
use heterodox_rules::{Game, Side};
use serde_json::{Value, json};

use crate::{Event, Task};

/// Numbers the problems, and remembers the twin that each event belongs to.
#[derive(Default)]
pub struct Json {
    problem: usize,
    twin: Option<String>,
}

impl Json {
    /// Starts a problem, even one that cannot be read.
    pub fn next_problem(&mut self) {
        *self = Json { problem: self.problem + 1, twin: None };
    }

    /// A mistake needs its file, and goes through [`Json::error`].
    pub fn event(&mut self, event: Event) -> Option<Value> {
        match event {
            Event::Twin(twin) => {
                self.twin.clone_from(&twin.label);
                None
            }
            Event::Task(Task { problem, .. }) => Some(self.object(
                "start",
                json!({
                    "stipulation": problem.stipulation.write(&problem.game.spec().board),
                    "fen": problem.game.fen(),
                }),
            )),
            Event::Solution(task, solution) => Some(self.object("solution", task.json(solution))),
            Event::Report(_, report) => Some(self.object(
                "result",
                json!({
                    "complete": report.verdict == Verdict::Complete,
                    "cut_short_by": match report.verdict {
                        Verdict::Complete => None,
                        Verdict::Stopped => Some("interrupt"),
                        Verdict::OutOfTime => Some("time"),
                        Verdict::EnoughSolutions => Some("max_solutions"),
                    },
                    "solutions": report.solutions,
                }),
            )),
            _ => None,
        }
    }

    pub fn error(&self, error: &Diagnostic) -> Value {
        self.object("error", error.to_json())
    }

    fn object(&self, kind: &str, fields: Value) -> Value {
        let mut object = json!({ "type": kind, "problem": self.problem, "twin": self.twin });
        if let (Value::Object(object), Value::Object(fields)) = (&mut object, fields) {
            object.extend(fields);
        }
        object
    }
}

impl Task {
    /// `{ "set_play", "line": [move] }` or `{ "set_play", "tree": move }`, or what a played key threatens.
    pub fn json(&self, solution: &Solution) -> Value {
        let mut game = self.problem.game.clone();
        match &solution.form {
            Form::Line(steps) => {
                let line: Value =
                    steps.iter().map(|step| self.step_json(&mut game, step)).collect();
                json!({ "set_play": solution.set_play, "line": line })
            }
            Form::Tree(node) => {
                json!({ "set_play": solution.set_play, "tree": self.node_json(&mut game, node) })
            }
            Form::AfterKey { note, threats } => {
                let threats: Value =
                    threats.iter().map(|node| self.node_json(&mut game, node)).collect();
                json!({ "set_play": false, "after_key": { "zugzwang": *note == Note::Zugzwang, "threats": threats } })
            }
        }
    }

    fn step_json(&self, game: &mut Game, step: &Step) -> Value {
        let text = self.play(game, step);
        game.undo();
        let coordinates = Coordinates::default().write(game, step.mv);
        game.play(step.mv);
        json!({
            "number": step.number,
            "side": if step.side == Side::White { "white" } else { "black" },
            "move": coordinates,
            "text": text,
            "check": step.check,
            "goal": step.goal.is_some(),
        })
    }

    fn node_json(&self, game: &mut Game, node: &Node) -> Value {
        let mut value = self.step_json(game, &node.step);
        value["mark"] = json!(node.mark.map(|mark| match mark {
            Mark::Key => "key",
            Mark::Try => "try",
            Mark::Refutation | Mark::Refutes => "refutation",
            Mark::Obliged => "obliged",
        }));
        value["zugzwang"] = json!(node.note == Some(Note::Zugzwang));
        for (key, children) in [
            ("threats", &node.threats),
            ("replies", &node.replies),
            ("refutations", &node.refutations),
        ] {
            value[key] = children.iter().map(|child| self.node_json(game, child)).collect();
        }
        node.step.undo(game);
        value
    }
}
