//! The XBoard protocol (CECP), version 2.

mod betza;
mod clock;
mod dialect;
mod edit;
mod gesture;
mod highlight;
mod limits;
mod names;
mod player;
mod setup;
mod table;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, bail, ensure};
use heterodox_formats::notation::MoveError;
use heterodox_rules::definition::excerpt;
use heterodox_rules::{Game, Side};

use super::thinker::Setting;
use super::wire::{flag, option_key};
use super::{Command, NAME, Protocol, Thinker, Variant, Variants};
use clock::TimeControl;
use dialect::Dialect;
use edit::Editor;
use heterodox_weights::WeightsChoice;
use highlight::Pointer;
pub use names::is_native;
use player::{Player, Role};
pub use setup::{hand_size, parent};
use table::Table;

const FEATURES: &str = "ping=1 setboard=1 usermove=1 playother=1 time=1 draw=0 sigint=0 sigterm=0 \
    reuse=1 analyze=1 colors=0 name=0 nps=0 memory=1 smp=1 highlight=1 exclude=1";

/// Commands that need nothing of this engine.
#[rustfmt::skip]
const IGNORED: [&str; 14] = [
    "xboard", "accepted", "rejected", "random", "name", "rating", "ics", "otim", "draw", "bk", ".",
    "partner", "ptell", "egtpath",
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
    /// Present from `edit` until its `.`.
    editor: Option<Editor>,
    /// A GUI that wants no highlights, such as a match runner, is a referee in its own right.
    gui_knows_rules: bool,
}

impl XBoard {
    pub fn new(variants: Variants, only: Option<Variant>, thinker: Thinker) -> XBoard {
        let mut xboard = XBoard {
            variants,
            only,
            dialect: None,
            table: None,
            player: Player::new(thinker),
            pointer: Pointer::default(),
            editor: None,
            gui_knows_rules: false,
        };
        // Any fault is reported at `new`.
        xboard.choose(None).ok();
        xboard
    }

    fn try_to_obey(&mut self, command: &Command) -> Result<()> {
        let (name, rest, player) = (command.name.as_str(), command.rest.as_str(), &mut self.player);
        match name {
            _ if self.editor.is_some() && rest.is_empty() && name != "new" => self.edit(name)?,
            "edit" => self.editor = Some(Editor::new(&self.table_or_start()?)),
            "rejected" if rest == "highlight" => self.gui_knows_rules = true,
            "protover" => self.introduce(),
            "ping" => {
                player.thinker.prepare(self.table.as_ref().map(|table| &table.game));
                say!("pong {}", excerpt(rest));
            }
            "new" | "variant" => {
                self.new_game(Some(rest).filter(|_| name == "variant"));
            }
            "setboard" => self.set_up(|dialect| dialect.game_at(rest)),
            "white" | "black" => self.give_move_to(Side::BOTH[usize::from(name == "black")])?,
            "holding" => self.change_table(|table| table.hold(rest))?,
            "exclude" | "include" => self.exclude(rest, name == "exclude")?,
            "load" => self.variants.add(command).iter().for_each(|it| say!("tellusererror {it}")),
            "usermove" => self.hear(rest),
            "force" | "result" | "exit" => self.take_role(|_| Role::Watching)?,
            "go" => self.take_role(Role::Playing)?,
            "playother" => self.take_role(|side| Role::Playing(!side))?,
            "analyze" => self.take_role(|_| Role::Analysing)?,
            "undo" => self.change_table(|table| table.take_back(1))?,
            "remove" => self.change_table(|table| table.take_back(2))?,
            "level" | "st" | "sd" | "time" => player.time.set(name, rest)?,
            "post" | "nopost" => player.posts.store(name == "post", Ordering::Relaxed),
            "hard" | "easy" => {
                player.ponders = name == "hard";
                if name == "easy" && player.role != Role::Analysing {
                    player.rest();
                }
            }
            "d" => say!("# Fen: {}", self.table.as_ref().context("no position")?.game.fen()),
            "computer" => player.is_refereed = true,
            "memory" => player.thinker.set(Setting::Hash, rest)?,
            "cores" => player.thinker.set(Setting::Threads, rest)?,
            "option" => self.set_option(rest)?,
            "?" => self.table.iter_mut().for_each(|table| player.move_now(table)),
            "hint" | "lift" | "put" | "hover" => self.advise(name, rest),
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
        let list = self.only.as_ref().map_or_else(|| names::list(&self.variants), names::name);
        // XBoard copies a line's first three words into small buffers, so the long one comes last.
        say!("feature myname=\"{NAME}\" {FEATURES} variants=\"{list}\"");
        for setting in [Setting::Lines, Setting::Overhead, Setting::Skill, Setting::Elo] {
            let (min, max) = setting.range().into_inner();
            say!("feature option=\"{} -spin {} {min} {max}\"", setting.name(), setting.default());
        }
        for option in [
            "UCI_LimitStrength -check 0",
            "Clear Hash -button",
            "VariantPath -file ",
            "Weights -file auto",
        ] {
            say!("feature option=\"{option}\"");
        }
        say!("feature done=1");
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
        let dialect = Arc::new(Dialect::of(variant, self.gui_knows_rules)?);
        (self.dialect, self.table) = (Some(dialect.clone()), Some(Table::new(dialect, game)));
        Ok(())
    }

    fn new_game(&mut self, name: Option<&str>) {
        self.player.rest();
        self.player.thinker.forget();
        self.editor = None;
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
            Ok(()) => {
                self.dialect.iter().flat_map(|it| &it.setup).for_each(|line| say!("{line}"));
                self.dialect.iter().flat_map(|it| &it.flaw).for_each(|it| say!("telluser {it}"));
            }
        }
        self.position_changed();
    }

    fn set_up(&mut self, game: impl FnOnce(&Dialect) -> Result<Game>) {
        let Some(dialect) = self.dialect.clone() else { return };
        let game =
            game(&dialect).inspect_err(|error| say!("tellusererror Illegal position: {error}"));
        self.table = game.ok().map(|game| Table::new(dialect, game));
        self.position_changed();
    }

    /// What there is to edit, even after a position that was refused.
    fn table_or_start(&self) -> Result<Game> {
        let start = &self.dialect.as_ref().context("no position")?.variant.definition.game;
        Ok(self.table.as_ref().map_or(start, |table| &table.game).clone())
    }

    fn edit(&mut self, word: &str) -> Result<()> {
        if let Some(editor) = self.editor.take_if(|_| word == ".") {
            self.set_up(|dialect| editor.finish(dialect));
        } else if let (Some(editor), Some(dialect)) = (&mut self.editor, &self.dialect) {
            editor.obey(dialect, word)?;
        }
        Ok(())
    }

    /// Obeys the obsolete `white` and `black`.
    fn give_move_to(&mut self, side: Side) -> Result<()> {
        let table = self.table.as_ref().context("no position")?;
        if table.side != side {
            let mut game = table.game.clone();
            game.hand_over();
            self.set_up(|_| Ok(game.set_fen(&game.fen()).map(|()| game)?));
        }
        self.player.rest();
        self.player.role = Role::Playing(!side);
        Ok(())
    }

    fn change_table(&mut self, change: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
        change(self.table.as_mut().context("no position")?)?;
        self.position_changed();
        Ok(())
    }

    fn position_changed(&mut self) {
        self.player.hint.clear();
        self.player.excluded.clear();
        self.pointer = Pointer::default();
        self.analyse_afresh();
    }

    /// Analysis follows every change. Play waits for a move or `go`.
    fn analyse_afresh(&mut self) {
        self.player.rest();
        if let Some(table) = self.table.as_mut().filter(|_| self.player.role == Role::Analysing) {
            self.player.resume(table);
        }
    }

    /// Obeys `exclude` and `include`, of a move or `all`.
    fn exclude(&mut self, text: &str, is_excluded: bool) -> Result<()> {
        let Table { dialect, game, .. } = self.table.as_ref().context("no position")?;
        let moves = match text {
            "all" => game.legal_moves().to_vec(),
            _ => vec![dialect.read(game, text)?[0]],
        };
        self.player.excluded.retain(|mv| !moves.contains(mv));
        self.player.excluded.extend(moves.iter().filter(|_| is_excluded));
        self.analyse_afresh();
        Ok(())
    }

    /// `role` is given the side to move.
    fn take_role(&mut self, role: fn(Side) -> Role) -> Result<()> {
        self.player.role = role(self.table.as_ref().map_or(Side::White, |table| table.side));
        match &mut self.table {
            Some(table) => self.player.resume(table),
            None => ensure!(self.player.role == Role::Watching, "no position"),
        }
        Ok(())
    }

    fn hear(&mut self, text: &str) {
        let shown = excerpt(text);
        self.pointer = Pointer::default();
        let Some(table) = &mut self.table else {
            return say!("Illegal move (no position): {shown}");
        };
        let withheld = table.game.outcome().filter(|_| self.player.is_refereed);
        match table.read(text) {
            Ok(moves) => self.player.hear(table, &moves),
            Err(_) if withheld.is_some() => withheld.into_iter().for_each(player::claim),
            Err(MoveError::Illegal { reason, .. }) => say!("Illegal move ({reason}): {shown}"),
            Err(MoveError::Ambiguous { .. }) => say!("Illegal move (ambiguous): {shown}"),
            Err(MoveError::Unknown { .. }) => say!("Illegal move: {shown}"),
        }
    }

    fn set_option(&mut self, text: &str) -> Result<()> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        let (thinker, value) = (&mut self.player.thinker, value.trim());
        match option_key(name).as_str() {
            "limitstrength" => thinker.heeds_elo = flag(name, value)?,
            "weights" => thinker.weights = WeightsChoice::read(value)?,
            "clearhash" => thinker.forget(),
            "variantpath" => {
                self.variants.set_paths(value).iter().for_each(|it| say!("tellusererror {it}"));
                // XBoard takes a new list at any time.
                if self.only.is_none() {
                    say!("feature ping=1 setboard=1 variants=\"{}\"", names::list(&self.variants));
                }
            }
            _ => thinker.set(Setting::named(name).context("unknown option")?, value)?,
        }
        if self.player.role == Role::Analysing {
            self.analyse_afresh();
        }
        Ok(())
    }

    /// Helps the player at the board.
    fn advise(&mut self, command: &str, cell: &str) {
        let Some(Table { dialect, game, .. }) = &self.table else { return };
        match (command, dialect.cell(cell), &self.player.hint[..]) {
            ("hint", _, hint @ [_, ..]) => say!("Hint: {}", dialect.write(game, hint)),
            ("lift", Some(cell), _) => self.pointer.lift(game, cell),
            ("put", Some(cell), _) => self.pointer.put(game, dialect, cell),
            ("hover", Some(cell), _) => self.pointer.hover(game, cell),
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
            "lift" | "put" | "hover" => {}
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
