//! UCI and its relatives, with the variant names, FEN and move text of Fairy-Stockfish.

mod dialect;
mod go;
mod options;
mod perft;
mod show;
mod stage;
mod tsume;
mod usi;

use anyhow::{Result, bail, ensure};
use heterodox_engine::{Control, Report, Score};
use heterodox_rules::Game;
use heterodox_rules::definition::excerpt;

use super::{Command, Protocol, Thinker, Variant, Variants};
use dialect::{Dialect, Notation};
use go::{Go, Timing};
use stage::Stage;

pub struct Uci {
    stage: Stage,
    thinker: Thinker,
    /// The `go` that awaits its answer.
    task: Option<Task>,
    /// UCCI's `usemillisec` is off.
    in_seconds: bool,
}

enum Task {
    Search(Box<Search>),
    /// These two give their own answers.
    Perft,
    Tsume,
}

struct Search {
    game: Game,
    notation: Notation,
    /// The move is held until `stop`.
    infinite: bool,
    /// The move is held until `stop` or `ponderhit`.
    pondering: bool,
}

impl Uci {
    pub fn new(variants: Variants, first: Option<&Variant>, thinker: Thinker) -> Uci {
        Uci { stage: Stage::new(variants, first), thinker, task: None, in_seconds: false }
    }

    /// What another protocol takes over.
    pub fn into_parts(self) -> (Variants, Thinker) {
        (self.stage.variants, self.thinker)
    }

    fn try_to_obey(&mut self, command: &Command) -> Result<()> {
        let (name, rest, stage) = (command.name.as_str(), command.rest.as_str(), &mut self.stage);
        if let Some(dialect) = Dialect::greeted_by(name) {
            stage.speak(dialect);
            self.introduce();
            return Ok(());
        }
        match name {
            "isready" => {
                self.thinker.prepare(self.stage.game().ok());
                say!("readyok");
            }
            "setoption" => self.set_option(rest)?,
            "ucinewgame" | "usinewgame" | "uccinewgame" => self.thinker.forget(),
            "position" => stage.set_position(rest)?,
            "fen" | "startpos" => {
                stage.suspect_cyclone();
                stage.set_position(&format!("{name} {rest}"))?;
            }
            "banmoves" => stage.ban(rest)?,
            "go" => self.go(rest),
            "stop" | "gameover" => self.conclude(),
            "ponderhit" => {
                self.thinker.ponder_hit();
                if let Some(Task::Search(search)) = &mut self.task {
                    search.pondering = false;
                }
            }
            "load" => stage.change_variants(|variants| variants.add(command))?,
            "check" => show::findings(stage.dialect, &stage.variants.check(command)),
            "d" => show::position(stage.game()?, stage.notation()),
            // UCCI's way to say that the hash table has nothing to tell.
            "probe" => say!("pophash"),
            "debug" | "register" => {}
            other => bail!("unknown command `{}`", excerpt(other)),
        }
        Ok(())
    }

    /// A GUI waits for an answer, so it gets one even where there is nothing to search.
    fn go(&mut self, text: &str) {
        self.conclude();
        let dialect = self.stage.dialect;
        match self.start(text) {
            Ok(task) => self.task = Some(task),
            Err(error) => {
                dialect.error(&error);
                let is_tsume = dialect == Dialect::Usi && text.starts_with("mate");
                say!("{}", if is_tsume { "checkmate timeout" } else { dialect.no_move() });
            }
        }
    }

    fn start(&mut self, text: &str) -> Result<Task> {
        let (game, notation) = (self.stage.game()?.clone(), self.stage.notation());
        let timing = Timing { in_seconds: self.in_seconds, overhead: self.thinker.overhead() };
        let mut go = Go::read(text, &game, notation, timing)?;
        if let Some(depth) = go.perft {
            self.thinker.run(move |_, control| perft::divide(game, notation, depth, control));
            return Ok(Task::Perft);
        } else if go.tsume {
            let (game, time) = (self.stage.tsume()?, go.limits.move_time);
            self.thinker
                .run(move |engine, control| tsume::solve(engine, &game, notation, time, control));
            return Ok(Task::Tsume);
        }
        let (moves, banned) = (&mut go.limits.root_moves, &self.stage.banned);
        if !banned.is_empty() {
            if moves.is_empty() {
                moves.extend(game.legal_moves());
            }
            moves.retain(|mv| !banned.contains(mv));
            ensure!(!moves.is_empty(), "every move is banned");
        }
        let control = if go.ponder { Control::pondering() } else { Control::default() };
        let (brake, mate) = (control.clone(), go.mate);
        let progress = move |game: &Game, report: &Report| {
            show::report(game, notation, report);
            let score = report.lines.first().map(|line| line.score);
            if matches!(score, Some(Score::Mate(moves @ 1..)) if Some(moves) <= mate) {
                brake.stop();
            }
        };
        self.thinker.start(game.clone(), go.limits, control, progress);
        let search = Search { game, notation, infinite: go.infinite, pondering: go.ponder };
        Ok(Task::Search(Box::new(search)))
    }

    fn conclude(&mut self) {
        if let (Some(Task::Search(search)), Some(report)) = (self.task.take(), self.thinker.stop())
        {
            show::conclusion(&search.game, search.notation, &report);
        }
    }
}

impl Protocol for Uci {
    fn obey(&mut self, command: &Command) {
        if let Err(error) = self.try_to_obey(command) {
            self.stage.dialect.error(&error);
        }
    }

    fn is_busy(&self) -> bool {
        match &self.task {
            Some(Task::Search(search)) => !search.infinite && !search.pondering,
            other => other.is_some(),
        }
    }

    fn preview(&mut self, command: &Command) -> bool {
        match command.name.as_str() {
            "isready" => say!("readyok"),
            // Scripts end with `quit` and still expect their counts.
            "quit" if matches!(self.task, Some(Task::Perft)) => {}
            "stop" | "gameover" | "quit" => self.conclude(),
            _ => {}
        }
        command.name == "isready"
    }

    fn collect(&mut self) {
        if self.is_busy() && self.thinker.has_ended() {
            self.conclude();
        }
    }

    fn yields_to(&self, command: &Command) -> bool {
        command.is_xboards_greeting()
    }

    fn close(&mut self) {
        self.conclude();
        if self.stage.dialect == Dialect::Ucci {
            say!("bye");
        }
    }
}
