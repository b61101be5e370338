//! The XBoard protocol (CECP), version 2.

mod betza;
mod clock;
mod dialect;
mod highlight;
mod limits;
mod names;
mod player;
mod setup;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, bail, ensure};
use heterodox_formats::notation::MoveError;
use heterodox_rules::Side;
use heterodox_rules::definition::excerpt;

use super::thinker::Setting;
use super::{Command, NAME, Protocol, Thinker, Variant, Variants};
use clock::TimeControl;
use dialect::Dialect;
use highlight::Pointer;
use player::{Player, Role, Table};

const FEATURES: &str = "ping=1 setboard=1 usermove=1 playother=1 time=1 draw=0 sigint=0 sigterm=0 \
    reuse=1 analyze=1 colors=0 name=0 nps=0 memory=1 smp=1 highlight=1";

/// Commands that need nothing of this engine.
const IGNORED: [&str; 12] = [
    "xboard", "accepted", "rejected", "random", "name", "rating", "ics", "otim", "draw", "hover",
    "bk", ".",
];

pub struct XBoard {
    variants: Variants,
    /// The game from the command line. It is the only one offered, so that XBoard chooses it.
    only: Option<Variant>,
    /// Absent after a variant that was refused.
    dialect: Option<Arc<Dialect>>,
    /// Absent after a position that was refused, too.
    table: Option<Table>,
    player: Player,
    pointer: Pointer,
}

impl XBoard {
    pub fn new(variants: Variants, only: Option<Variant>, thinker: Thinker) -> XBoard {
        let (player, pointer) = (Player::new(thinker), Pointer::default());
        let mut xboard = XBoard { variants, only, dialect: None, table: None, player, pointer };
        // Any fault is reported at `new`.
        xboard.choose(None).ok();
        xboard
    }

    fn try_to_obey(&mut self, command: &Command) -> Result<()> {
        let (name, rest, player) = (command.name.as_str(), command.rest.as_str(), &mut self.player);
        match name {
            "protover" => self.introduce(),
            "ping" => {
                player.thinker.prepare();
                say!("pong {}", excerpt(rest));
            }
            "new" | "variant" => {
                self.new_game(Some(rest).filter(|_| name == "variant"));
            }
            "setboard" => self.set_board(rest),
            "usermove" => self.hear(rest),
            "force" | "result" | "exit" => self.take_role(|_| Role::Watching)?,
            "go" => self.take_role(Role::Playing)?,
            "playother" => self.take_role(|side| Role::Playing(!side))?,
            "analyze" => self.take_role(|_| Role::Analysing)?,
            "undo" => self.take_back(1)?,
            "remove" => self.take_back(2)?,
            "level" | "st" | "sd" | "time" => player.time.set(name, rest)?,
            "post" | "nopost" => player.posts.store(name == "post", Ordering::Relaxed),
            "hard" | "easy" => {
                player.ponders = name == "hard";
                if name == "easy" && player.role != Role::Analysing {
                    player.rest();
                }
            }
            "computer" => player.is_refereed = true,
            "memory" => player.thinker.set(Setting::Hash, rest)?,
            "cores" => player.thinker.set(Setting::Threads, rest)?,
            "option" => self.set_option(rest)?,
            "?" => self.table.iter_mut().for_each(|table| player.move_now(table)),
            "hint" | "lift" | "put" => self.advise(name, rest),
            _ if IGNORED.contains(&name) => {}
            // Without the `usermove` feature a move stands alone.
            _ if rest.is_empty()
                && name.contains(|c: char| c.is_ascii_digit() || "@-".contains(c)) =>
            {
                self.hear(name);
            }
            _ => bail!("unknown command"),
        }
        Ok(())
    }

    fn introduce(&self) {
        say!("feature done=0");
        say!("feature myname=\"{NAME}\" {FEATURES}");
        let mut names: Vec<String> = match &self.only {
            Some(only) => vec![names::name(only)],
            None => self.shown().map(|variant| names::name(&variant)).collect(),
        };
        names.sort_by_key(|name| name != "normal");
        say!("feature variants=\"{}\"", names.join(","));
        for setting in [Setting::Lines, Setting::Overhead, Setting::Skill] {
            let (min, max) = setting.range().into_inner();
            say!("feature option=\"{} -spin {} {min} {max}\"", setting.name(), setting.default());
        }
        say!("feature done=1");
    }

    /// The games that XBoard can show.
    fn shown(&self) -> impl Iterator<Item = Variant> {
        let load = |name: String| Dialect::of(self.variants.load(&name).ok()?).ok();
        self.variants.names().0.into_iter().filter_map(load).map(|dialect| dialect.variant)
    }

    /// Loads a game, or the one that `new` means.
    fn choose(&mut self, name: Option<&str>) -> Result<()> {
        (self.dialect, self.table) = (None, None);
        let is_meant = |variant: &Variant| name.is_none_or(|name| names::name(variant) == name);
        let variant = match self.only.clone().filter(is_meant) {
            Some(only) => only,
            None => self.variants.load(name.map_or("chess", names::unmarked))?,
        };
        let game = variant.definition.game.clone();
        let dialect = self.dialect.insert(Arc::new(Dialect::of(variant)?)).clone();
        self.table = Some(Table { dialect, game });
        Ok(())
    }

    fn new_game(&mut self, name: Option<&str>) {
        self.player.rest();
        self.player.thinker.forget();
        self.player.hint = None;
        if name.is_none() {
            self.player.time.new_game();
            self.player.is_refereed = false;
            if self.player.role != Role::Analysing {
                self.player.role = Role::Playing(Side::Black);
            }
        }
        match self.choose(name) {
            Err(error) => say!("tellusererror {error}"),
            Ok(()) if name.is_none() => {}
            Ok(()) => self.dialect.iter().flat_map(|it| &it.setup).for_each(|line| say!("{line}")),
        }
        self.position_changed();
    }

    fn set_board(&mut self, fen: &str) {
        let Some(dialect) = self.dialect.clone() else { return };
        let game = dialect
            .game_at(fen)
            .inspect_err(|error| say!("tellusererror Illegal position: {error}"));
        self.table = game.ok().map(|game| Table { dialect, game });
        self.position_changed();
    }

    fn take_back(&mut self, moves: usize) -> Result<()> {
        let game = &mut self.table.as_mut().context("no position")?.game;
        ensure!(game.history().len() >= moves, "no move to take back");
        for _ in 0..moves {
            game.undo();
        }
        self.position_changed();
        Ok(())
    }

    /// Analysis follows the position. Play waits for a move or `go`.
    fn position_changed(&mut self) {
        self.player.rest();
        self.player.hint = None;
        if let Some(table) = self.table.as_ref().filter(|_| self.player.role == Role::Analysing) {
            self.player.resume(table);
        }
    }

    /// `role` is given the side to move.
    fn take_role(&mut self, role: fn(Side) -> Role) -> Result<()> {
        self.player.role = role(self.table.as_ref().map_or(Side::White, |table| table.game.side()));
        match &self.table {
            Some(table) => self.player.resume(table),
            None => ensure!(self.player.role == Role::Watching, "no position"),
        }
        Ok(())
    }

    fn hear(&mut self, text: &str) {
        let shown = excerpt(text);
        let Some(table) = &mut self.table else {
            return say!("Illegal move (no position): {shown}");
        };
        let withheld = table.game.outcome().filter(|_| self.player.is_refereed);
        match table.dialect.read(&table.game, text) {
            Ok(mv) => self.player.hear(table, mv),
            Err(_) if withheld.is_some() => withheld.into_iter().for_each(player::claim),
            Err(MoveError::Illegal { reason, .. }) => say!("Illegal move ({reason}): {shown}"),
            Err(MoveError::Ambiguous { .. }) => say!("Illegal move (ambiguous): {shown}"),
            Err(MoveError::Unknown { .. }) => say!("Illegal move: {shown}"),
        }
    }

    fn set_option(&mut self, text: &str) -> Result<()> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        self.player.thinker.set(Setting::named(name).context("unknown option")?, value.trim())?;
        if self.player.role == Role::Analysing {
            self.position_changed();
        }
        Ok(())
    }

    /// Helps the player at the board.
    fn advise(&mut self, command: &str, cell: &str) {
        let Some(Table { dialect, game }) = &self.table else { return };
        match (command, dialect.cell(cell), self.player.hint) {
            ("hint", _, Some(hint)) => say!("Hint: {}", dialect.write(game, hint)),
            ("lift", Some(cell), _) => self.pointer.lift(game, dialect, cell),
            ("put", Some(cell), _) => self.pointer.put(game, dialect, cell),
            _ => {}
        }
    }
}

impl Protocol for XBoard {
    fn obey(&mut self, command: &Command) {
        if let Err(error) = self.try_to_obey(command) {
            let line = format!("{} {}", command.name, command.rest);
            say!("Error ({error}): {}", excerpt(line.trim_end()));
        }
    }

    fn is_busy(&self) -> bool {
        self.player.is_thinking()
    }

    fn preview(&mut self, command: &Command) -> bool {
        match command.name.as_str() {
            "?" | "post" | "nopost" => self.obey(command),
            // A piece that is lifted out of turn has no moves to show.
            "lift" | "put" => {}
            "force" | "new" | "result" | "quit" => {
                self.player.rest();
                return false;
            }
            _ => return false,
        }
        true
    }

    fn collect(&mut self) {
        if let Some(table) = self.table.as_mut().filter(|_| self.player.thinker.has_ended()) {
            self.player.move_now(table);
        }
    }

    fn close(&mut self) {
        self.player.rest();
    }
}
