//! A record as PGN.

use std::fmt::{Display, Write};

use heterodox_rules::{Game, Move, Outcome};

use super::{NodeId, Notes, Record, rules, text};
use crate::notation::{move_number, play_as_san, ply_san};

const WIDTH: usize = 79;
/// The tags that every PGN game starts with, before `Result`, and what they say when unknown.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

impl Record {
    /// A save: PGN that carries its rules. It ends with a blank line, so saves can be joined.
    pub fn to_pgn(&self) -> String {
        self.write(&rules::tags(self.definition()))
    }

    /// PGN that only names its game, for large files and for other programs.
    pub fn to_plain_pgn(&self) -> String {
        self.write(&[])
    }

    /// `1-0`, `1/2-1/2`, `3/4-1/4`, or `*` while the game goes on.
    pub fn result_text(&self) -> String {
        let text = |white_score| Outcome { white_score, reason: "" }.result();
        self.result.map_or_else(|| "*".to_owned(), text)
    }

    fn write(&self, rules: &[(String, String)]) -> String {
        let (definition, result) = (self.definition(), self.result_text());
        let known = |(name, unknown)| (name, self.tag(name).unwrap_or(unknown));
        let fen = definition.game.fen();
        let set_up = [("SetUp", "1"), ("FEN", &fen)].into_iter().filter(|_| self.needs_fen);
        let is_roster =
            |name: &str| ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
        let others = self.tags.iter().chain(rules).filter(|(name, _)| !is_roster(name));
        let mut page = Page::new(
            (ROSTER.into_iter().map(known))
                .chain([("Result", &*result), ("Variant", &definition.about.id)])
                .chain(set_up)
                .chain(others.map(|(name, value)| (name.as_str(), value.as_str()))),
        );
        self.write_moves(&mut page);
        page.finish(&result)
    }

    fn write_moves(&self, page: &mut Page) {
        enum Step {
            /// Write the moves that can follow a node.
            After(NodeId),
            Variation(NodeId),
            /// End a variation, and go back to this depth.
            Close(usize),
            Play(Vec<NodeId>),
        }
        let (mut game, mut depth) = (self.definition().game.clone(), 0);
        page.comment(&text::write_comment(&self[NodeId::ROOT].notes.comment, None));
        let mut steps = vec![Step::After(NodeId::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::After(node) => {
                    let Some((&main, others)) = self[node].children.split_first() else { continue };
                    steps.push(Step::Play(self.write_ply(page, &mut game, main)));
                    steps.extend(others.iter().rev().map(|&other| Step::Variation(other)));
                }
                Step::Variation(node) => {
                    page.word("(");
                    page.needs_number = true;
                    let nodes = self.write_ply(page, &mut game, node);
                    steps.extend([Step::Close(depth), Step::Play(nodes)]);
                }
                Step::Close(start) => {
                    for _ in start..std::mem::replace(&mut depth, start) {
                        game.undo();
                    }
                    page.word(")");
                    page.needs_number = true;
                }
                Step::Play(nodes) => {
                    for &node in &nodes {
                        game.play(self[node].mv);
                    }
                    depth += nodes.len();
                    steps.extend(nodes.last().copied().map(Step::After));
                }
            }
        }
    }

    /// A move and its follow-ups, as far as no note or variation comes between them.
    fn word_from(&self, game: &Game, first: NodeId) -> Vec<NodeId> {
        let mut nodes = vec![first];
        if game.upsets().follow_ups {
            let (mut game, mut node) = (game.clone(), &self[first]);
            game.play(node.mv);
            while let (Some(_), &[next]) = (game.owed(), &node.children[..]) {
                let Notes { comment, nags, clock, .. } = &node.notes;
                let is_bare = comment.is_empty() && nags.is_empty() && clock.is_none();
                if !(is_bare && self[next].notes.preface.is_empty()) {
                    break;
                }
                node = &self[next];
                game.play(node.mv);
                nodes.push(next);
            }
        }
        nodes
    }

    /// Writes the word that begins with `first`, and returns its moves.
    fn write_ply(&self, page: &mut Page, game: &mut Game, first: NodeId) -> Vec<NodeId> {
        let (nodes, preface) = (self.word_from(game, first), &self[first].notes.preface);
        let Notes { comment, nags, clock, .. } = &self[nodes[nodes.len() - 1]].notes;
        let moves: Vec<Move> = nodes.iter().map(|&node| self[node].mv).collect();
        // A comment after the number can only be about the move to come.
        if let Some(number) = move_number(game, page.needs_number || !preface.is_empty()) {
            page.word(&number);
        }
        page.comment(&text::write_comment(preface, None));
        let word = if game.upsets().follow_ups {
            ply_san(game, &moves)
        } else {
            let word = play_as_san(game, moves[0]);
            game.undo();
            word
        };
        // A refusal with nothing after it would pass for a variation.
        page.word(&if word.starts_with('(') && word.ends_with(')') { word + "/" } else { word });
        page.needs_number = false;
        for nag in nags {
            page.word(&format!("${nag}"));
        }
        page.comment(&text::write_comment(comment, *clock));
        nodes
    }
}

/// Text that is broken into lines between words.
pub(super) struct Page {
    text: String,
    column: usize,
    /// The flow of moves was interrupted, so the next one is numbered even in mid-turn.
    needs_number: bool,
}

impl Page {
    /// A game that so far has only its tags.
    pub fn new(tags: impl Iterator<Item = (impl Display, impl AsRef<str>)>) -> Page {
        let mut text = String::new();
        for (name, value) in tags {
            let value = text::write_value(value.as_ref());
            writeln!(text, "[{name} \"{value}\"]").expect("writing to a string");
        }
        Page { text: text + "\n", column: 0, needs_number: true }
    }

    pub fn finish(mut self, result: &str) -> String {
        self.word(result);
        self.text + "\n\n"
    }

    pub fn word(&mut self, word: &str) {
        self.put(word, word == ")" || self.text.ends_with('('));
    }

    fn put(&mut self, word: &str, is_attached: bool) {
        let length = word.chars().count();
        if self.column > 0 && self.column + 1 + length > WIDTH {
            self.text.push('\n');
            self.column = 0;
        } else if self.column > 0 && !is_attached {
            self.text.push(' ');
            self.column += 1;
        }
        self.text.push_str(word);
        self.column += length;
    }

    fn comment(&mut self, comment: &str) {
        if comment.is_empty() {
            return;
        }
        // A command such as `[%clk 0:05:00]` stays on one line.
        let braced = format!("{{{comment}}}");
        let mut words = braced.split(' ');
        while let Some(word) = words.next() {
            let is_command = word.contains("[%") && !word.contains(']');
            match is_command.then(|| words.next()).flatten() {
                Some(argument) => self.put(&format!("{word} {argument}"), false),
                None => self.put(word, false),
            }
        }
        self.needs_number = true;
    }
}
