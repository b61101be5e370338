//! An engine that plays over the XBoard protocol. It is kept in force mode between its moves.

use std::time::{Duration, Instant};

use heterodox_formats::notation::{self, Coordinates};
use heterodox_rules::definition::excerpt;
use heterodox_rules::spec::Castling;
use heterodox_rules::{Game, Move, MoveKind};

use super::naming::{self, OwnNames};
use super::{Player, Reply, Thought, no_greeting, one_line};
use crate::fault::Trouble;
use crate::subject::Opening;
use crate::{Clock, Entrant, Fault, Limits, Process};

/// The protocol's name for the game that `new` sets up, and ours.
const USUAL_GAME: [&str; 2] = ["normal", "chess"];
/// The seconds for a move where only its depth is limited.
const AMPLE_SECONDS: u32 = 3600;

pub struct XBoard<'a> {
    process: Process,
    entrant: &'a Entrant,
    patience: Duration,
    features: Vec<(String, String)>,
    own_names: Option<OwnNames>,
    pings: u32,
}

impl<'a> XBoard<'a> {
    pub fn greet(
        mut process: Process,
        entrant: &'a Entrant,
        patience: Duration,
    ) -> Result<Self, Trouble> {
        process.send("xboard\nprotover 2");
        let lines = process.receive_until(patience, |line| line.contains("done=1"));
        let lines = lines.map_err(|silence| no_greeting("the XBoard protocol", silence))?;
        let features = lines.iter().flat_map(|line| features(line)).collect();
        let mut xboard = XBoard { process, entrant, patience, features, own_names: None, pings: 0 };
        xboard.own_names = xboard.feature("myname").and_then(OwnNames::for_engine);
        xboard.require("ping", "")?;
        if entrant.limits.nodes.is_some() {
            xboard.require("nps", ", so its nodes cannot be limited")?;
        }
        if entrant.threads > 1 {
            xboard.require("smp", ", so it has only one thread")?;
        }
        let mut commands = Vec::new();
        for (name, _) in &xboard.features {
            let is_unwanted = ["san", "highlight"].contains(&name.as_str());
            commands.push(format!("{} {name}", if is_unwanted { "rejected" } else { "accepted" }));
        }
        commands.extend(xboard.has("memory").then(|| format!("memory {}", entrant.hash)));
        commands.extend(xboard.has("smp").then(|| format!("cores {}", entrant.threads)));
        for (name, value) in &entrant.options {
            let offer = format!("{name} -");
            if !xboard.features.iter().any(|(key, it)| key == "option" && it.starts_with(&offer)) {
                return Err(Trouble::Unfit(format!("it has no option `{name}`")));
            }
            commands.push(one_line(&format!("option {name}={value}")));
        }
        xboard.process.send(&commands.join("\n"));
        Ok(xboard)
    }

    fn feature(&self, name: &str) -> Option<&str> {
        self.features.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    fn has(&self, name: &str) -> bool {
        self.feature(name) == Some("1")
    }

    fn require(&self, name: &str, consequence: &str) -> Result<(), Trouble> {
        let lack = || Trouble::Unfit(format!("it lacks the feature `{name}`{consequence}"));
        self.has(name).then_some(()).ok_or_else(lack)
    }

    fn name_of(&mut self, opening: &Opening) -> Result<String, Trouble> {
        if let Some(names) = &mut self.own_names {
            return names.name(opening);
        }
        let [theirs, ours] = USUAL_GAME;
        let offered: Vec<_> = self.feature("variants").unwrap_or(theirs).split(',').collect();
        if opening.subject.id() == ours && !self.entrant.variants.contains_key(ours) {
            return Ok(theirs.to_owned());
        }
        naming::foreign(self.entrant, opening.subject, &offered)
    }

    fn time_control(&self) -> String {
        let Limits { clock, time, nodes, depth } = self.entrant.limits;
        let time = match (nodes, time, clock) {
            (Some(nodes), ..) => format!("st 1\nnps {nodes}"),
            (_, Some(time), _) => format!("st {}", time.as_secs_f64()),
            (.., Some(Clock { remaining, increment })) => {
                let seconds = remaining.as_secs_f64().ceil() as u64;
                format!("level 0 {}:{:02} {}", seconds / 60, seconds % 60, increment.as_secs_f64())
            }
            _ => format!("st {AMPLE_SECONDS}"),
        };
        depth.map_or(time.clone(), |depth| format!("{time}\nsd {depth}"))
    }
}

impl Player for XBoard<'_> {
    fn begin(&mut self, opening: &Opening) -> Result<(), Trouble> {
        if opening.definition.game.upsets().turns {
            return Err(Trouble::Unfit("turns of several moves need `protocol=uci`".to_owned()));
        }
        let name = self.name_of(opening)?;
        let mut commands = vec!["new".to_owned()];
        commands.extend((name != USUAL_GAME[0]).then(|| one_line(&format!("variant {name}"))));
        commands.extend(["force\neasy\npost".to_owned(), self.time_control()]);
        if let Some(fen) = opening.fen() {
            self.require("setboard", ", so it cannot start from a position")?;
            commands.push(format!("setboard {fen}"));
        }
        self.process.send(&commands.join("\n"));
        self.catch_up().map_err(|trouble| match trouble {
            Trouble::Fault(Fault::RefusedMove, objection) => Trouble::Unfit(objection),
            other => other,
        })
    }

    fn hear(&mut self, game: &Game, moves: &[Move]) {
        let is_shuffled = game.spec().castling.as_ref().is_some_and(Castling::from_any_file);
        let text = match *moves {
            [mv] if is_shuffled && mv.kind() == MoveKind::Castle => {
                (if mv.via() > mv.from() { "O-O" } else { "O-O-O" }).to_owned()
            }
            [Move::PASS] => "@@@@".to_owned(),
            _ => coordinates(game).write_ply(game, moves),
        };
        let prefix = if self.has("usermove") { "usermove " } else { "" };
        self.process.send(&format!("{prefix}{text}"));
    }

    fn catch_up(&mut self) -> Result<(), Trouble> {
        self.pings += 1;
        self.process.send(&format!("ping {}", self.pings));
        let pong = format!("pong {}", self.pings);
        let lines = self.process.receive_until(self.patience, |line| line.ends_with(&pong))?;
        lines.iter().try_for_each(|line| heed_objection(line))
    }

    fn think(
        &mut self,
        game: &Game,
        clocks: Option<[Clock; 2]>,
        deadline: Instant,
    ) -> Result<Reply, Trouble> {
        let side = game.side();
        let times = clocks.map(|clocks| {
            let [own, other] = [side, !side].map(|side| clocks[side].remaining.as_millis() / 10);
            format!("time {}\notim {}\n", own.max(1), other.max(1))
        });
        self.process.send(&(times.unwrap_or_default() + "go"));
        let (mut legs, mut thought, defeat) = (String::new(), None, ["0-1", "1-0"][side]);
        loop {
            let (line, came) = self.process.receive(deadline)?;
            match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
                ["move", leg] if leg.ends_with(',') => legs += leg,
                ["move", leg] => {
                    self.process.send("force");
                    return Ok(Reply { moves: read(game, &(legs + leg))?, thought, came });
                }
                [word, ..] if word == "resign" || word == defeat => {
                    return Ok(Reply { moves: Vec::new(), thought, came });
                }
                ["1-0" | "0-1" | "1/2-1/2", ..] => {
                    return Err(Trouble::Fault(Fault::DisputedClaim, one_line(&line)));
                }
                [depth, score, _, _] if depth.starts_with(|c: char| c.is_ascii_digit()) => {
                    let depth = depth.trim_end_matches(['.', '&']).parse().unwrap_or(0);
                    thought = score.parse().ok().map(|score| Thought { score, depth }).or(thought);
                }
                _ => heed_objection(&line)?,
            }
        }
    }

    fn is_reusable(&self) -> bool {
        self.feature("reuse") != Some("0")
    }
}

/// The names and values in a `feature` line.
fn features(line: &str) -> Vec<(String, String)> {
    let (mut rest, mut features) = (line.split_once("feature ").unwrap_or_default().1, Vec::new());
    while let Some((name, after)) = rest.split_once('=') {
        let (after, end) = after.strip_prefix('"').map_or((after, ' '), |quoted| (quoted, '"'));
        let value;
        (value, rest) = after.split_once(end).unwrap_or((after, ""));
        features.push((name.trim().to_owned(), value.to_owned()));
    }
    features
}

fn heed_objection(line: &str) -> Result<(), Trouble> {
    if line.starts_with("Illegal move") || line.starts_with("tellusererror") {
        return Err(Trouble::Fault(Fault::RefusedMove, one_line(line)));
    }
    Ok(())
}

fn coordinates(game: &Game) -> Coordinates {
    Coordinates { ranks_from_zero: game.spec().board.ranks == 10, ..Coordinates::default() }
}

/// The legal moves that an engine means.
fn read(game: &Game, text: &str) -> Result<Vec<Move>, Trouble> {
    let style = coordinates(game);
    let exact = if text.starts_with("O-O") {
        notation::read_ply(game, text)
    } else {
        style.read_ply_strictly(game, text)
    };
    exact.or_else(|_| {
        // Engines differ on the letter of a piece, which does not matter where there is no choice.
        let squares = |text: &str| text.trim_end_matches(char::is_alphabetic).to_owned();
        let is_meant = |&mv: &Move| {
            mv.promotion().is_some() && squares(&style.write(game, mv)) == squares(text)
        };
        let meant: Vec<Move> = game.legal_moves().iter().copied().filter(is_meant).collect();
        let illegal = || Trouble::Fault(Fault::IllegalMove, format!("`{}`", excerpt(text)));
        (meant.len() == 1).then_some(meant).ok_or_else(illegal)
    })
}
