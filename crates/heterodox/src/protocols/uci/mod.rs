//! UCI, with the variant names, FEN and move text of Fairy-Stockfish.

mod go;
mod show;
mod stage;

use anyhow::{Result, bail};
use heterodox_engine::{Control, Report, Score};
use heterodox_formats::notation::Coordinates;
use heterodox_rules::Game;
use heterodox_rules::definition::excerpt;

use super::thinker::Setting;
use super::{Command, NAME, Protocol, Thinker, Variant, Variants};
use go::Go;
use stage::Stage;

pub struct Uci {
    stage: Stage,
    thinker: Thinker,
    /// The `go` that awaits its `bestmove`.
    search: Option<Search>,
}

struct Search {
    game: Game,
    notation: Coordinates,
    /// The move is held until `stop`.
    infinite: bool,
    /// The move is held until `stop` or `ponderhit`.
    pondering: bool,
}

impl Uci {
    pub fn new(variants: Variants, first: Option<Variant>, thinker: Thinker) -> Uci {
        Uci { stage: Stage::new(variants, first), thinker, search: None }
    }

    fn try_to_obey(&mut self, command: &Command) -> Result<()> {
        match command.name.as_str() {
            "uci" => self.introduce(),
            "isready" => {
                self.thinker.prepare();
                say!("readyok");
            }
            "setoption" => self.set_option(&command.rest)?,
            "ucinewgame" => self.thinker.forget(),
            "position" => self.stage.set_position(&command.rest)?,
            "go" => self.go(&command.rest),
            "stop" => self.conclude(),
            "ponderhit" => {
                self.thinker.ponder_hit();
                self.search.iter_mut().for_each(|search| search.pondering = false);
            }
            "d" => show::position(self.stage.game()?, self.stage.notation()),
            "debug" | "register" => {}
            other => bail!("unknown command `{}`", excerpt(other)),
        }
        Ok(())
    }

    fn introduce(&self) {
        say!("id name {NAME}");
        say!("id author the Heterodox authors");
        for setting in Setting::ALL {
            let (name, default, (min, max)) =
                (setting.name(), setting.default(), setting.range().into_inner());
            say!("option name {name} type spin default {default} min {min} max {max}");
        }
        say!("option name Clear Hash type button");
        say!("option name Ponder type check default false");
        self.stage.list_options();
        say!("uciok");
    }

    fn set_option(&mut self, text: &str) -> Result<()> {
        let (name, value) = text.split_once(" value ").unwrap_or((text, ""));
        let words: Vec<&str> = name.trim_end_matches(" value").split_whitespace().collect();
        let ["name", name @ ..] = &words[..] else {
            bail!("expected `setoption name NAME value VALUE`");
        };
        let (name, value) = (name.join(" "), value.trim());
        if let Some(setting) = Setting::named(&name) {
            return self.thinker.set(setting, value);
        }
        let flag = || match value.to_lowercase().parse::<bool>() {
            Ok(flag) => Ok(flag),
            Err(_) => bail!("`{name}` is `true` or `false`, not `{}`", excerpt(value)),
        };
        match name.to_lowercase().as_str() {
            // The GUI decides when to ponder, so the option only shows that it may.
            "ponder" => return flag().map(drop),
            "clear hash" => {}
            "uci_variant" => self.stage.set_variant(value)?,
            "uci_chess960" => self.stage.set_shuffled(flag()?)?,
            "variantpath" => self.stage.set_paths(value.trim_start_matches("<empty>"))?,
            _ => bail!("unknown option `{}`", excerpt(&name)),
        }
        self.thinker.forget();
        Ok(())
    }

    /// A GUI waits for `bestmove`, so it gets one even where there is nothing to search.
    fn go(&mut self, text: &str) {
        self.conclude();
        if let Err(error) = self.try_to_go(text) {
            show::error(&error);
            say!("bestmove (none)");
        }
    }

    fn try_to_go(&mut self, text: &str) -> Result<()> {
        let (game, notation) = (self.stage.game()?.clone(), self.stage.notation());
        let go = Go::read(text, &game, notation)?;
        if let Some(depth) = go.perft {
            show::perft(game, notation, depth);
            return Ok(());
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
        self.search = Some(Search { game, notation, infinite: go.infinite, pondering: go.ponder });
        Ok(())
    }

    fn conclude(&mut self) {
        if let Some((search, report)) = self.search.take().zip(self.thinker.stop()) {
            show::conclusion(&search.game, search.notation, &report);
        }
    }
}

impl Protocol for Uci {
    fn obey(&mut self, command: &Command) {
        if let Err(error) = self.try_to_obey(command) {
            show::error(&error);
        }
    }

    fn is_busy(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.infinite && !search.pondering)
    }

    fn preview(&mut self, command: &Command) -> bool {
        match command.name.as_str() {
            "isready" => say!("readyok"),
            "stop" | "quit" => self.conclude(),
            _ => {}
        }
        command.name == "isready"
    }

    fn collect(&mut self) {
        if self.is_busy() && self.thinker.has_ended() {
            self.conclude();
        }
    }

    fn close(&mut self) {
        self.conclude();
    }
}
