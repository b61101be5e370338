//! A table as PGN. What PGN has no place for goes in tags, and evaluations go in comments.

use std::time::Duration;

use heterodox_engine::Score;
use heterodox_formats::chessv;
use heterodox_formats::definition::Definition;
use heterodox_formats::pgn::{self, Notes, Record};
use heterodox_rules::Side;
use serde::Serialize;

use super::{Clocks, Evaluation, NodeId, Player, Table, Tree, Verdict};
use crate::failure::{Failure, Result};
use crate::referee::FULL_STRENGTH;
use crate::teams::Teams;

/// `game`, `paused` or `analysis`. A file from another program opens as an analysis.
const MODE: &str = "HeterodoxMode";
const GAME: &str = "HeterodoxGame";
const ENDING: &str = "HeterodoxEnding";
/// For each side, the engine's level and the seconds on the clock.
const LEVELS: [&str; 2] = ["HeterodoxWhiteLevel", "HeterodoxBlackLevel"];
const TIMES: [&str; 2] = ["HeterodoxWhiteTime", "HeterodoxBlackTime"];
const NAMES: [&str; 2] = ["White", "Black"];
const TIME_CONTROL: &str = "TimeControl";
const MOVES: &str = "PlyCount";

/// What the list of saves says of one.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    game: Option<String>,
    is_analysis: bool,
    players: [Player; 2],
    result: Option<String>,
    reason: Option<String>,
    moves: Option<usize>,
}

struct Tags<'t>(&'t [(String, String)]);

impl Tags<'_> {
    fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(value.as_str()).filter(|value| !["", "?", "*"].contains(value))
    }

    fn text(&self, name: &str) -> Option<String> {
        self.get(name).map(str::to_owned)
    }

    fn is_analysis(&self) -> bool {
        !matches!(self.get(MODE), Some("game" | "paused"))
    }

    fn players(&self) -> [Player; 2] {
        Side::BOTH.map(|side| Player {
            name: self.text(NAMES[side]).unwrap_or_default(),
            level: self
                .get(LEVELS[side])
                .and_then(|level| Some(level.parse::<u8>().ok()?.clamp(1, FULL_STRENGTH))),
        })
    }

    fn clocks(&self) -> Option<Clocks> {
        let time = |text: &str| {
            let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..1e9).contains(seconds));
            seconds.map(Duration::from_secs_f64)
        };
        let (initial, increment) = self.get(TIME_CONTROL)?.split_once('+')?;
        let left = [time(self.get(TIMES[0])?)?, time(self.get(TIMES[1])?)?];
        Some(Clocks::new(time(initial)?, time(increment)?, left))
    }
}

impl Summary {
    pub fn of(text: &str) -> Summary {
        let tags: Vec<_> = pgn::first_tags(text).map(|(name, it)| (name.to_owned(), it)).collect();
        let tags = Tags(&tags);
        let team = |seats: [&str; 2]| {
            let name =
                |seat| tags.text(seat).unwrap_or_else(|| format!("{} {}", &seat[..5], &seat[5..]));
            Player { name: seats.map(name).join(" & "), level: None }
        };
        let teams =
            Teams::is_in(text).then(|| [["WhiteA", "BlackB"], ["BlackA", "WhiteB"]].map(team));
        Summary {
            game: tags.text(GAME).or_else(|| tags.text("Variant")),
            is_analysis: tags.is_analysis() && teams.is_none(),
            players: teams.unwrap_or_else(|| tags.players()),
            result: tags.text("Result"),
            reason: tags.text(ENDING),
            moves: tags.get(MOVES).and_then(|count| count.parse().ok()),
        }
    }
}

impl Table {
    /// A game with the moves and players of its ChessV file.
    pub fn of_chessv(definition: Definition) -> Result<Table> {
        Table::from_record(&chessv::record(definition))
    }

    pub fn from_record(record: &Record) -> Result<Table> {
        let (tags, definition) = (Tags(record.tags()), record.definition());
        let reason = tags.text(ENDING).unwrap_or_default();
        let mut table = Table {
            definition: definition.clone().into(),
            tree: read_tree(record)?,
            is_analysis: tags.is_analysis(),
            players: tags.players(),
            clocks: tags.clocks().filter(|_| !tags.is_analysis()),
            verdict: record.result.map(|white_score| Verdict { white_score, reason }),
            paused: tags.get(MODE) == Some("paused"),
            tags: record.tags().to_vec(),
            trouble: None,
        };
        // A result that the board shows goes when its move does.
        if table.tree[table.tree.tip()].outcome.is_some() {
            table.verdict = None;
        }
        Ok(table)
    }

    pub fn to_pgn(&self) -> Result<String> {
        let mut definition = Definition::clone(&self.definition);
        definition.game = self.tree.start().clone();
        let (mut record, ending) = (Record::new(definition), self.ending());
        write_tree(&self.tree, &mut record)?;
        record.result = ending.as_ref().map(|ending| ending.white_score);
        for (name, value) in &self.tags {
            record.set_tag(name, value);
        }
        let mut set = |name, value: Option<String>| match value.filter(|text| !text.is_empty()) {
            Some(value) => _ = record.set_tag(name, &value),
            None => record.remove_tag(name),
        };
        let state = if self.paused { "paused" } else { "game" };
        set(MODE, Some(if self.is_analysis { "analysis" } else { state }.to_owned()));
        set(GAME, Some(self.definition.about.name.clone()));
        set(ENDING, ending.map(|ending| ending.reason));
        set(MOVES, Some((self.tree.main_line().count() - 1).to_string()));
        for side in Side::BOTH {
            let Player { name, level } = &self.players[side];
            set(NAMES[side], Some(name.clone()));
            set(LEVELS[side], level.map(|level| level.to_string()));
            set(TIMES[side], self.clocks.map(|it| format!("{:.3}", it.left(side).as_secs_f64())));
        }
        if let Some(Clocks { initial, increment, .. }) = self.clocks {
            set(TIME_CONTROL, Some(format!("{}+{}", initial.as_secs(), increment.as_secs())));
        }
        Ok(record.to_pgn())
    }
}

fn read_tree(record: &Record) -> Result<Tree> {
    let mut game = record.definition().game.clone();
    let (mut tree, mut depth) = (Tree::new(game.clone()), 0);
    let mut pending = vec![(pgn::NodeId::ROOT, NodeId::ROOT)];
    while let Some((source, parent)) = pending.pop() {
        let source = &record[source];
        for _ in source.depth.max(1)..=depth {
            game.undo();
        }
        depth = source.depth;
        let id = if depth == 0 { parent } else { tree.add(parent, &mut game, source.mv)? };
        let node = tree.node_mut(id)?;
        node.notes = source.notes.clone();
        node.evaluation = take_evaluation(&mut node.notes.comment);
        pending.extend(source.children.iter().rev().map(|&child| (child, id)));
    }
    Ok(tree)
}

fn write_tree(tree: &Tree, record: &mut Record) -> Result<()> {
    let mut pending = vec![(NodeId::ROOT, pgn::NodeId::ROOT)];
    while let Some((id, copy)) = pending.pop() {
        let node = &tree[id];
        let evaluation = node.evaluation.as_ref().map(commands).unwrap_or_default();
        let comment = format!("{evaluation} {}", node.notes.comment).trim().to_owned();
        *record.notes_mut(copy) = Notes { comment, ..node.notes.clone() };
        for &child in &node.children {
            let added = record.add_legal(copy, tree[child].mv);
            pending.push((child, added.map_err(|error| Failure::refusal(error.to_string()))?));
        }
    }
    Ok(())
}

fn commands(Evaluation { score, best }: &Evaluation) -> String {
    let best = best.as_ref().map(|best| format!(" [%best {best}]")).unwrap_or_default();
    format!("[%eval {}]{best}", score.to_string().trim_start_matches('+'))
}

fn take_evaluation(comment: &mut String) -> Option<Evaluation> {
    let score = take_command(comment, "[%eval ", |text| {
        // Some programs add the depth after a comma.
        let text = text.split(',').next()?;
        match text.strip_prefix('#') {
            Some(moves) => moves.parse().ok().map(Score::Mate),
            None => Some(Score::Centipawns((text.parse::<f32>().ok()? * 100.0).round() as i32)),
        }
    })?;
    Some(Evaluation { score, best: take_command(comment, "[%best ", |text| Some(text.to_owned())) })
}

/// Cuts a command out of a comment, if its argument can be read.
fn take_command<T>(comment: &mut String, opening: &str, read: fn(&str) -> Option<T>) -> Option<T> {
    let (before, rest) = comment.split_once(opening)?;
    let (argument, after) = rest.split_once(']')?;
    let value = read(argument.trim())?;
    format!("{before}{}", after.trim_start()).trim().clone_into(comment);
    Some(value)
}
