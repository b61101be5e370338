//! An engine that plays over UCI, with Fairy-Stockfish's options for other games.

use std::fmt::{Display, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use heterodox_formats::notation::Coordinates;
use heterodox_rules::definition::excerpt;
use heterodox_rules::spec::Castling;
use heterodox_rules::{Game, Move};

use super::naming::{self, OwnNames};
use super::{MATE, Player, Reply, Thought, no_greeting, one_line};
use crate::fault::Trouble;
use crate::subject::Opening;
use crate::{Clock, Entrant, Fault, Limits, Process, Silence};

/// How Heterodox begins an objection.
const ERROR: &str = "info string error: ";

pub struct Uci<'a> {
    process: Process,
    entrant: &'a Entrant,
    patience: Duration,
    /// Its answer to `uci`.
    introduction: Vec<String>,
    own_names: Option<OwnNames>,
    /// The `variants.ini` files that it has been given.
    files: Vec<PathBuf>,
    /// The game that it has been set to.
    variant: Option<String>,
    /// The command that gives the game so far.
    position: String,
}

impl<'a> Uci<'a> {
    pub fn greet(
        process: Process,
        entrant: &'a Entrant,
        patience: Duration,
    ) -> Result<Self, Trouble> {
        let mut uci = Uci {
            process,
            entrant,
            patience,
            introduction: Vec::new(),
            own_names: None,
            files: Vec::new(),
            variant: None,
            position: String::new(),
        };
        uci.introduce().map_err(|silence| no_greeting("UCI", silence))?;
        let name = uci.introduction.iter().find_map(|line| line.strip_prefix("id name "));
        uci.own_names = name.and_then(OwnNames::for_engine);
        if let Some((name, _)) = entrant.options.iter().find(|(name, _)| uci.option(name).is_none())
        {
            return Err(Trouble::Unfit(format!("it has no option `{name}`")));
        }
        if entrant.threads > 1 && uci.option("Threads").is_none() {
            return Err(Trouble::Unfit("it has no option `Threads`".to_owned()));
        }
        uci.set("Threads", entrant.threads);
        uci.set("Hash", entrant.hash);
        for (name, files) in entrant.options.iter().filter(|(name, _)| adds_games(name)) {
            uci.set(name, files);
            uci.introduce()?;
        }
        Ok(uci)
    }

    fn introduce(&mut self) -> Result<(), Silence> {
        self.process.send("uci");
        self.introduction = self.process.receive_until(self.patience, |line| line == "uciok")?;
        Ok(())
    }

    /// What it says of an option after the name.
    fn option(&self, name: &str) -> Option<&str> {
        let offers = self.introduction.iter().filter_map(|line| line.strip_prefix("option name "));
        let mut offers = offers.filter_map(|offer| offer.split_once(" type "));
        offers.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, rest)| rest)
    }

    /// Does nothing if it lacks the option.
    fn set(&mut self, name: &str, value: impl Display) {
        if self.option(name).is_some() {
            self.process.send(&one_line(&format!("setoption name {name} value {value}")));
        }
    }

    /// Waits for the answer to a command. An objection on the way is to the match's settings.
    fn ask(&mut self, command: &str, answer: &str) -> Result<(), Trouble> {
        self.process.send(command);
        let lines = self.process.receive_until(self.patience, |line| line.starts_with(answer))?;
        let objection = lines.iter().find_map(|line| line.strip_prefix(ERROR));
        objection.map_or(Ok(()), |objection| Err(Trouble::Unfit(one_line(objection))))
    }

    fn name_of(&mut self, opening: &Opening) -> Result<String, Trouble> {
        if let Some(names) = &mut self.own_names {
            return names.name(opening);
        }
        if let Some(file) = naming::ini_file(opening.subject).filter(|it| !self.files.contains(it))
        {
            self.set("VariantPath", file.display());
            self.files.push(file);
            self.introduce()?;
        }
        let castling = opening.definition.game.spec().castling.as_ref();
        self.set("UCI_Chess960", castling.is_some_and(Castling::from_any_file));
        let offered = match self.option("UCI_Variant") {
            Some(offer) => offer.split(" var ").skip(1).collect(),
            None if self.option("UCI_Chess960").is_some() => vec!["chess", "chess960"],
            None => vec!["chess"],
        };
        naming::foreign(self.entrant, opening.subject, &offered)
    }

    fn go(&self, clocks: Option<[Clock; 2]>) -> String {
        let Limits { time, nodes, depth, .. } = self.entrant.limits;
        let of = |side: usize| clocks.map(|clocks| clocks[side]);
        // To some engines no time at all means no limit.
        let millis = |time: Duration| time.as_millis().max(1);
        let limits = [
            ("wtime", of(0).map(|clock| millis(clock.remaining))),
            ("btime", of(1).map(|clock| millis(clock.remaining))),
            ("winc", of(0).map(|clock| clock.increment.as_millis())),
            ("binc", of(1).map(|clock| clock.increment.as_millis())),
            ("movetime", time.map(millis)),
            ("nodes", nodes.map(u128::from)),
            ("depth", depth.map(u128::from)),
        ];
        let words =
            limits.into_iter().filter_map(|(name, value)| Some(format!(" {name} {}", value?)));
        words.fold("go".to_owned(), |command, words| command + &words)
    }
}

impl Player for Uci<'_> {
    fn begin(&mut self, opening: &Opening) -> Result<(), Trouble> {
        let name = self.name_of(opening)?;
        self.position = opening
            .fen()
            .map_or("position startpos".to_owned(), |fen| format!("position fen {fen}"));
        if self.variant.as_ref() != Some(&name) {
            self.set("UCI_Variant", &name);
            // These come after the game, since they may name files that suit only that game.
            if self.variant.replace(name).is_none() {
                for (name, value) in self.entrant.options.iter().filter(|it| !adds_games(&it.0)) {
                    self.set(name, value);
                }
            }
            self.ask("isready", "readyok")?;
            // An engine may put off some of its preparation until its first search.
            self.ask(&format!("{}\ngo depth 1", self.position), "bestmove")?;
        }
        self.ask("ucinewgame\nisready", "readyok")
    }

    fn hear(&mut self, game: &Game, moves: &[Move]) {
        let joint = if self.position.contains(" moves ") { " " } else { " moves " };
        write!(self.position, "{joint}{}", Coordinates::default().write_ply(game, moves))
            .expect("writing to a string");
    }

    fn think(
        &mut self,
        game: &Game,
        clocks: Option<[Clock; 2]>,
        deadline: Instant,
    ) -> Result<Reply, Trouble> {
        self.process.send(&format!("{}\n{}", self.position, self.go(clocks)));
        let mut thought = None;
        loop {
            let (line, came) = self.process.receive(deadline)?;
            let mut words = line.split_whitespace();
            if let Some(objection) = line.strip_prefix(ERROR) {
                return Err(Trouble::Fault(Fault::RefusedMove, one_line(objection)));
            } else if words.next() == Some("bestmove") {
                let moves = read(game, words.next().unwrap_or_default())?;
                self.hear(game, &moves);
                return Ok(Reply { moves, thought, came });
            }
            thought = read_thought(&line).or(thought);
        }
    }
}

fn adds_games(option: &str) -> bool {
    option.eq_ignore_ascii_case("VariantPath")
}

fn read(game: &Game, text: &str) -> Result<Vec<Move>, Trouble> {
    let moves = Coordinates::default().read_ply_strictly(game, text).ok();
    moves
        .filter(|moves| !moves.is_empty() && game.first_run(moves).len() == moves.len())
        .ok_or_else(|| Trouble::Fault(Fault::IllegalMove, format!("`{}`", excerpt(text))))
}

/// From an `info` line about the best move.
fn read_thought(line: &str) -> Option<Thought> {
    let after = |key: &str| {
        let words = line.split_whitespace().take_while(|&word| word != "pv" && word != "string");
        words.skip_while(|&word| word != key).nth(1)?.parse::<i32>().ok()
    };
    let mate = |moves: i32| moves.saturating_add(if moves > 0 { MATE } else { -MATE });
    let score = after("cp").or_else(|| after("mate").map(mate))?;
    let depth = after("depth").map_or(0, i32::unsigned_abs);
    after("multipv").is_none_or(|rank| rank == 1).then_some(Thought { score, depth })
}
