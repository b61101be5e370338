//! An engine that plays over the XBoard protocol. It is kept in force mode between its moves.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use heterodox_formats::notation::{self, Coordinates};
use heterodox_rules::spec::Castling;
use heterodox_rules::{Game, Move, MoveKind, Side};

use super::Args;
use crate::process::{Process, Silence};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Player {
    process: Process,
    /// What comes before a move.
    prefix: &'static str,
    pings: u32,
}

pub enum Reply {
    /// With the score of its last line of thought, if it showed one.
    Move(String, Option<i32>),
    /// It resigns, or says that the game is over. The side is the winner.
    Claim(Option<Side>),
    /// It rejects a move that it was sent.
    Refusal(String),
}

impl Player {
    /// Without a `variant` it plays the game that `new` gives it.
    pub fn start(
        program: &Path,
        arguments: &[&str],
        variant: Option<&str>,
        args: &Args,
    ) -> Result<Player> {
        let name = program.display();
        let mut process = Process::start(program, arguments)?;
        process.send("xboard\nprotover 2");
        let features = process
            .receive_until(PATIENCE, |line| line.contains("done=1"))
            .with_context(|| format!("waiting for the XBoard features of {name}"))?
            .join(" ");
        ensure!(features.contains("ping=1"), "{name} lacks the `ping` feature");
        let listed =
            features.split_once("variants=\"").and_then(|(_, rest)| rest.split('"').next());
        if features.contains("memory=1") {
            process.send(&format!("memory {}", args.hash));
        }
        if features.contains("smp=1") {
            process.send("cores 1");
        }
        process.send("new");
        if let Some(variant) = variant {
            let plays = listed.is_none_or(|list| list.split(',').any(|known| known == variant));
            ensure!(plays, "{name} does not play `{variant}`; --variant sets the name");
            process.send(&format!("variant {variant}"));
        }
        let (minutes, seconds) = (args.time / 60, args.time % 60);
        let increment = args.increment.as_secs_f64();
        process.send(&format!("force\neasy\npost\nlevel 0 {minutes}:{seconds:02} {increment}"));
        let prefix = if features.contains("usermove=1") { "usermove " } else { "" };
        let mut player = Player { process, prefix, pings: 0 };
        match player.catch_up().with_context(|| format!("starting a game with {name}"))? {
            Some(objection) => bail!("{name} says: {objection}"),
            None => Ok(player),
        }
    }

    /// Tells it of a move that `game` is about to have.
    pub fn hear(&mut self, game: &Game, mv: Move) {
        let shuffled = game.spec().castling.as_ref().is_some_and(Castling::from_any_file);
        let text = match mv.kind() {
            MoveKind::Castle if shuffled && mv.via() > mv.from() => "O-O".to_owned(),
            MoveKind::Castle if shuffled => "O-O-O".to_owned(),
            MoveKind::Pass => "@@@@".to_owned(),
            _ => coordinates(game).write(game, mv),
        };
        self.process.send(&format!("{}{text}", self.prefix));
    }

    /// Waits, off the clock, until it has read everything. Returns its objection to a move or the game.
    pub fn catch_up(&mut self) -> Result<Option<String>, Silence> {
        self.pings += 1;
        self.process.send(&format!("ping {}", self.pings));
        let pong = format!("pong {}", self.pings);
        let lines = self.process.receive_until(PATIENCE, |line| line.ends_with(&pong))?;
        let objects =
            |line: &String| line.starts_with("Illegal move") || line.starts_with("tellusererror");
        Ok(lines.into_iter().find(objects))
    }

    /// Has it move for `side`, and waits no longer than that side's clock.
    pub fn think(&mut self, side: Side, clocks: [Duration; 2]) -> Result<Reply, Silence> {
        let [own, other] = [side, !side].map(|side| clocks[side].as_millis() / 10);
        let deadline = Instant::now() + clocks[side];
        self.process.send(&format!("time {own}\notim {other}\ngo"));
        let (mut legs, mut score) = (String::new(), None);
        let reply = loop {
            let line = self.process.receive(deadline)?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["move", leg] if leg.ends_with(',') => legs += leg,
                ["move", leg] => break Reply::Move(legs + leg, score),
                ["resign", ..] => break Reply::Claim(Some(!side)),
                ["1-0", ..] => break Reply::Claim(Some(Side::White)),
                ["0-1", ..] => break Reply::Claim(Some(Side::Black)),
                ["1/2-1/2", ..] => break Reply::Claim(None),
                ["Illegal", "move" | "move:", ..] => break Reply::Refusal(line),
                [depth, value, _, _, ..] if depth.starts_with(|c: char| c.is_ascii_digit()) => {
                    score = value.parse().ok().or(score);
                }
                _ => {}
            }
        };
        self.process.send("force");
        Ok(reply)
    }
}

fn coordinates(game: &Game) -> Coordinates {
    Coordinates { ranks_from_zero: game.spec().board.ranks == 10, ..Coordinates::default() }
}

/// The legal move that an engine means.
pub fn read_move(game: &Game, text: &str) -> Option<Move> {
    if text.starts_with("O-O") {
        return notation::read_move(game, text).ok();
    }
    let style = coordinates(game);
    style.read_strictly(game, text).ok().or_else(|| {
        // Engines differ on the letter of a piece, which does not matter where there is no choice.
        let squares = |text: &str| text.trim_end_matches(char::is_alphabetic).to_owned();
        let is_meant = |mv: &&Move| {
            mv.promotion().is_some() && squares(&style.write(game, **mv)) == squares(text)
        };
        match game.legal_moves().iter().filter(is_meant).collect::<Vec<_>>()[..] {
            [&only] => Some(only),
            _ => None,
        }
    })
}
