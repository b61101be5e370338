//! `heterodox play` for a game of two teams on two boards.

mod screen;
mod session;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use heterodox_catalog::Catalog;
use heterodox_engine::Level;
use heterodox_formats::definition::{Choices, Definition};
use heterodox_formats::files;
use heterodox_formats::pgn::{self, Saved};
use heterodox_formats::tandem::{Player, Seat, Tandem};

use crate::terminal::{BOLD, say, stop_on_ctrl_c};
use session::Session;

#[derive(clap::Args)]
#[group(id = "teams")]
#[command(next_help_heading = "Two boards, as in bughouse")]
pub struct Args {
    /// The seats that people take, such as "A,b": A and B are White on each board, a and b Black
    #[arg(long, value_name = "SEATS|all|none", value_parser = seats, conflicts_with = "side")]
    seats: Option<[bool; 4]>,
    /// Keep the match in this new PGN file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved match, and keep it in the same file unless --save names another
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clock", "fen", "moves", "options", "side"])]
    resume: Option<PathBuf>,
}

impl Args {
    pub fn is_given(&self) -> bool {
        self.seats.is_some() || self.save.is_some() || self.resume.is_some()
    }
}

fn seats(text: &str) -> Result<[bool; 4]> {
    let mut taken = [text.eq_ignore_ascii_case("all"); 4];
    if !taken[0] && !text.eq_ignore_ascii_case("none") {
        for letter in text.chars().filter(|letter| !", +".contains(*letter)) {
            taken[Seat::of_letter(letter).context("the seats are A, a, B and b")?.index()] = true;
        }
    }
    Ok(taken)
}

pub fn run(args: &super::Args, definition: Definition) -> Result<()> {
    let Args { seats, save, resume } = &args.teams;
    let mut tandem = if let Some(path) = resume {
        open(path)?
    } else {
        ensure!(definition.game.last_move().is_none(), "--moves cannot start two boards");
        let starts = [(); 2].map(|()| definition.game.clone());
        let time = args.clock.map_or(Tandem::USUAL_TIME, |clocks| clocks.time_control());
        Tandem::new(Arc::new(definition), starts, time)
    };
    let by_side = match args.side {
        super::Seat::White => [true, false, false, false],
        super::Seat::Black => [false, true, false, false],
        other => [other == super::Seat::Both; 4],
    };
    let saved = resume.as_ref().map(|_| tandem.players.each_ref().map(|it| it.level.is_none()));
    let people = seats.or(saved).unwrap_or(by_side);
    for (player, is_person) in tandem.players.iter_mut().zip(people) {
        let level = args.level.or(player.level).unwrap_or(Level::HIGHEST + 1);
        if !is_person {
            *player = Player { name: "Heterodox".to_owned(), level: Some(level) };
        } else if player.level.is_some() {
            *player = Player::default();
        }
    }
    if let Some(path) = save.as_ref().filter(|&path| path.exists() && Some(path) != resume.as_ref())
    {
        bail!("{0} exists already; `--resume {0}` goes on with it", path.display());
    }
    say(format_args!("{BOLD}{}{BOLD:#}", tandem.definition().about.name))?;
    if people.contains(&true) {
        say("Type a move, in SAN or coordinates, or `help`. The clocks are running.")?;
    }
    Session::new(tandem, &args.search, save.clone().or(resume.clone()), stop_on_ctrl_c()?).run()
}

fn open(path: &Path) -> Result<Tandem> {
    let (name, text) = (path.display().to_string(), files::read_text(path, pgn::LIMIT)?);
    let catalog = Catalog::of_user().confined();
    let mut games =
        pgn::read_any(&name, &text, move |game| catalog.load(game, &Choices::default()));
    match (games.next().transpose()?, games.next()) {
        (Some(Saved::Tandem(tandem)), None) => Ok(*tandem),
        (_, Some(_)) => bail!("{name} holds several games"),
        _ => bail!("{name} holds no match on two boards"),
    }
}
