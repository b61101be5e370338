//! `heterodox play`

mod clocks;
mod input;
mod session;
mod teams;

use std::time::Duration;

use clap::value_parser;
use heterodox_engine::{Level, Limits};
use heterodox_rules::definition::excerpt;

use crate::args::{GameArgs, SearchArgs};
use crate::terminal::{BOLD, say, stop_on_ctrl_c};
use clocks::Clocks;
use session::{Opponent, Session};

const USUAL_TIME: Duration = Duration::from_secs(1);

const EXAMPLES: &str = "\
Examples:
  heterodox play capablanca
  heterodox play shogi --side black --level 3
  heterodox play chess960 --clock 5+3
  heterodox play ultima --side none --time 0.2
  heterodox play bughouse --seats A,b --clock 3 --save match.pgn

The engine's limits are for each move. With none and no clock, it takes one second.
Type `help` during the game for its commands.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The side that you play; the engine plays the rest
    #[arg(long, value_enum, default_value_t = Seat::White, ignore_case = true)]
    side: Seat,
    /// Give each side a clock, with seconds added after each turn, such as 5m+3 or 30s. A bare time is in minutes
    #[arg(long, value_name = "TIME+SECONDS")]
    clock: Option<Clocks>,
    /// Weaken the engine: 1 is a beginner and 7 the strongest short of full strength
    #[arg(long, value_parser = value_parser!(u8).range(1..=i64::from(Level::HIGHEST)))]
    level: Option<u8>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    teams: teams::Args,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Seat {
    White,
    Black,
    Both,
    None,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let definition = args.game.load_new_game()?;
    args.search.weights.check(&definition.game)?;
    if definition.game.spec().has_partners() {
        return teams::run(args, definition);
    }
    anyhow::ensure!(!args.teams.is_given(), "--seats, --save and --resume are for two boards");
    let mut limits = Limits {
        level: args.level.map(|number| Level { number, seed: fastrand::u64(..) }),
        ..args.search.limits()
    };
    if !args.search.has_limit() && args.clock.is_none() {
        limits.move_time = Some(USUAL_TIME);
    }
    let opponent = Opponent { engine: args.search.engine(), limits, control: stop_on_ctrl_c()? };
    let chosen =
        definition.options.iter().filter(|option| option.random || option.chosen != option.default);
    let chosen: Vec<String> =
        chosen.map(|option| format!(", {}={}", option.name, excerpt(&option.chosen))).collect();
    say(format_args!("{BOLD}{}{BOLD:#}{}", definition.about.name, chosen.concat()))?;
    if args.side != Seat::None {
        say("Type a move, in SAN or coordinates, or `help`.")?;
    }
    let is_human =
        [Seat::White, Seat::Black].map(|seat| args.side == seat || args.side == Seat::Both);
    Ok(Session::new(definition.game, is_human, opponent, args.clock).run()?)
}
