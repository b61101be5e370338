//! One game in the terminal, from the first board to the result.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use heterodox_engine::{Control, Engine, Limits, Line};
use heterodox_formats::notation::{MoveError, move_words, numbered_line, ply_san, read_ply, san};
use heterodox_rules::definition::{closest, excerpt};
use heterodox_rules::{Bits, Game, Move, MoveKind, Outcome, Side};

use super::clocks::Clocks;
use super::input::Input;
use crate::commands::moves::sorted_moves;
use crate::terminal::{self, BOLD, DIM, draw_board, say, verdict};

const HINT_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
enum Order {
    Moves,
    Hint,
    Undo,
    Board,
    Flip,
    Fen,
    Resign,
    Help,
    Quit,
}

const ORDERS: [(&str, Order, &str); 9] = [
    ("moves", Order::Moves, "list the legal moves"),
    ("hint", Order::Hint, "ask the engine for a move"),
    ("undo", Order::Undo, "take back your last move, and any reply"),
    ("board", Order::Board, "draw the board again"),
    ("flip", Order::Flip, "turn the board round"),
    ("fen", Order::Fen, "give the position as FEN"),
    ("resign", Order::Resign, "give up the game"),
    ("help", Order::Help, "show this list"),
    ("quit", Order::Quit, "stop, and give the moves so far"),
];

pub struct Opponent {
    pub engine: Engine,
    pub limits: Limits,
    /// Stopped by Ctrl-C, which ends the session.
    pub control: Control,
}

pub struct Session {
    game: Game,
    is_human: [bool; 2],
    opponent: Opponent,
    clocks: Option<Clocks>,
    input: Input,
    /// The side at the bottom of the board.
    viewer: Side,
    /// The board on the screen is out of date.
    stale: bool,
    /// An ending that the rules know nothing of.
    forfeit: Option<Outcome>,
    quitting: bool,
}

impl Session {
    pub fn new(
        game: Game,
        is_human: [bool; 2],
        opponent: Opponent,
        clocks: Option<Clocks>,
    ) -> Session {
        let viewer = if is_human == [false, true] { Side::Black } else { Side::White };
        let input = Input::default();
        Session {
            game,
            is_human,
            opponent,
            clocks,
            input,
            viewer,
            stale: true,
            forfeit: None,
            quitting: false,
        }
    }

    pub fn run(mut self) -> io::Result<()> {
        while self.outcome().is_none() && !self.quitting {
            let is_human = self.is_human[self.game.side()];
            // Against the engine, one board shows both a move and the reply.
            if is_human || (self.is_human == [false; 2] && self.game.diagram().step == 0) {
                self.show_board()?;
            }
            if is_human { self.ask()? } else { self.think()? }
        }
        self.show_board()?;
        self.conclude()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.forfeit.or(self.game.outcome())
    }

    fn show_board(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.stale) {
            say(format_args!("\n{}\n", draw_board(&self.game, self.viewer)))?;
        }
        Ok(())
    }

    fn think(&mut self) -> io::Result<()> {
        let clock = self.clocks.map(|clocks| clocks.for_engine(self.game.side()));
        match self.search(&Limits { clock, ..self.opponent.limits.clone() }) {
            Some(line) => self.play(self.game.first_run(&line.moves)),
            None => Ok(()),
        }
    }

    /// Searches on the mover's time. `None` if the session ends meanwhile.
    fn search(&mut self, limits: &Limits) -> Option<Line> {
        let (Opponent { engine, control, .. }, started) = (&mut self.opponent, Instant::now());
        let best = engine.search(&self.game, limits, control, &mut |_| {}).lines.into_iter().next();
        self.quitting = control.is_stopped() || best.is_none();
        self.charge(started);
        best.filter(|_| !self.quitting && self.forfeit.is_none())
    }

    fn charge(&mut self, since: Instant) {
        let side = self.game.side();
        if let Some(clocks) = &mut self.clocks {
            clocks.spend(side, since.elapsed());
            if clocks.remaining(side).is_zero() {
                self.forfeit = Some(Outcome::new(side, 0.0, "time forfeit"));
            }
        }
    }

    /// Plays moves that one side makes in one go.
    fn play(&mut self, moves: &[Move]) -> io::Result<()> {
        let (game, side) = (&self.game, self.game.side());
        let (start, begun) = game.ply_so_far();
        let verb = match (side == game.turn_owner(), moves[moves.len() - 1].kind()) {
            (true, MoveKind::Offer) => "offers",
            (true, _) => "plays",
            (false, MoveKind::Offer) => "refuses",
            (false, _) => {
                if game.is_offering() {
                    "allows"
                } else {
                    "chooses"
                }
            }
        };
        say(format_args!(
            "{side} {verb} {BOLD}{}{BOLD:#}",
            numbered_line(&start, &[&begun, moves].concat())
        ))?;
        for &mv in moves {
            self.game.play(mv);
        }
        self.stale = true;
        if let Some(clocks) =
            self.clocks.as_mut().filter(|_| self.game.turn_owner() != start.turn_owner())
        {
            clocks.end_turn(start.turn_owner());
        }
        Ok(())
    }

    fn ask(&mut self) -> io::Result<()> {
        write!(anstream::stdout(), "{}", self.prompt())?;
        io::stdout().flush()?;
        let started = Instant::now();
        let deadline = self.clocks.map(|clocks| started + clocks.remaining(self.game.side()));
        let typed = self.input.line(deadline, &self.opponent.control);
        self.charge(started);
        let Some(line) = typed else {
            self.quitting = true;
            return say("");
        };
        // A terminal has echoed the line already.
        if !io::stdin().is_terminal() {
            say(excerpt(line.trim()))?;
        }
        let word = match line.trim().to_lowercase().as_str() {
            "?" => "help".to_owned(),
            "exit" => "quit".to_owned(),
            word => word.to_owned(),
        };
        match ORDERS.iter().find(|(name, ..)| *name == word) {
            _ if self.forfeit.is_some() => Ok(()),
            Some(&(_, order, _)) => self.obey(order),
            None => self.play_typed(&line),
        }
    }

    fn prompt(&self) -> String {
        let game = &self.game;
        let check = game.checkers().any().then(|| "in check".to_owned());
        let series = (game.upsets().turns).then(|| {
            let made = u32::from(game.diagram().step);
            format!("move {} of {}", made + 1, made + game.moves_left())
        });
        let task = game.owed().map(|owed| owed.what.task.to_owned());
        let notes: Vec<String> = check.into_iter().chain(series).chain(task).collect();
        let notes =
            if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
        let clocks = self.clocks.map(|clocks| format!("{DIM}[{}]{DIM:#} ", clocks.reading()));
        format!("{}{BOLD}{}{BOLD:#}{notes}> ", clocks.unwrap_or_default(), game.side())
    }

    /// A line may hold several moves, which are played until one is wrong or the player's turn is over.
    fn play_typed(&mut self, line: &str) -> io::Result<()> {
        for word in move_words(line) {
            if self.outcome().is_some() || !self.is_human[self.game.side()] {
                return say(format_args!("`{}` was not played: your turn is over", excerpt(word)));
            }
            match read_ply(&self.game, word) {
                Ok(moves) => self.play(self.game.first_run(&moves))?,
                Err(error @ MoveError::Unknown { .. }) => {
                    return match closest(word, ORDERS.map(|(name, ..)| name)) {
                        Some(order) => say(format_args!("{error}; did you mean `{order}`?")),
                        None => say(format_args!("{error}; `moves` lists them")),
                    };
                }
                Err(error) => return say(error),
            }
        }
        Ok(())
    }

    fn obey(&mut self, order: Order) -> io::Result<()> {
        match order {
            Order::Moves => {
                let moves: Vec<String> =
                    sorted_moves(&self.game).iter().map(|&(_, mv)| san(&self.game, mv)).collect();
                say_wrapped(&moves.join(" "))?;
            }
            Order::Hint => {
                // A hint is at full strength, whatever the opponent's level.
                let limits = Limits {
                    level: None,
                    move_time: Some(HINT_TIME),
                    ..self.opponent.limits.clone()
                };
                if let Some(Line { score, moves }) = self.search(&limits) {
                    say(format_args!(
                        "Hint: {} (score {score})",
                        ply_san(&self.game, self.game.first_run(&moves))
                    ))?;
                }
            }
            Order::Undo => self.undo()?,
            Order::Board => self.stale = true,
            Order::Flip => (self.viewer, self.stale) = (!self.viewer, true),
            Order::Fen => say(self.game.fen())?,
            Order::Resign => {
                self.forfeit = Some(Outcome::new(self.game.side(), 0.0, "resignation"));
            }
            Order::Help => {
                say(
                    "Type a move in SAN (Nf3, exd5, O-O, e8=Q, P@e4) or coordinates (g1f3, e7e8q).",
                )?;
                if self.game.upsets().follow_ups {
                    say("Type a follow-up when asked, or with its move: e4/a6, Nc6*e4,d4, a3,a2.")?;
                }
                say("Where a turn has several moves, they may share a line. The commands are:")?;
                for (name, _, meaning) in ORDERS {
                    say(format_args!("  {BOLD}{name:8}{BOLD:#}{meaning}"))?;
                }
            }
            Order::Quit => self.quitting = true,
        }
        Ok(())
    }

    /// Goes back to where a person last chose a move. The clocks stay as they are.
    fn undo(&mut self) -> io::Result<()> {
        let (mut earlier, mut taken) = (self.game.clone(), Vec::new());
        while let Some(mv) = earlier.undo() {
            taken.insert(0, mv);
            // A follow-up goes with the move of the same side before it.
            let mut before = earlier.clone();
            let follows = earlier.owed().is_some()
                && before.undo().is_some()
                && before.side() == earlier.side();
            if self.is_human[earlier.side()] && !follows {
                (self.game, self.stale) = (earlier, true);
                return say(format_args!("Took back {}", numbered_line(&self.game, &taken)));
            }
        }
        say("You have no move to take back.")
    }

    fn conclude(&self) -> io::Result<()> {
        let outcome = self.outcome();
        match outcome {
            Some(outcome) => say(format_args!("{BOLD}{}{BOLD:#}", verdict(outcome)))?,
            None => say(format_args!("The game is unfinished, at {}", self.game.fen()))?,
        }
        let mut start = self.game.clone();
        while start.undo().is_some() {}
        let result = outcome.map_or("*".to_owned(), Outcome::result);
        say_wrapped(
            format!("{} {result}", numbered_line(&start, &self.game.history())).trim_start(),
        )
    }
}

fn say_wrapped(text: &str) -> io::Result<()> {
    say(terminal::wrap(text, terminal::width()).join("\n"))
}
