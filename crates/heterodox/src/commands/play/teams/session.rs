//! A match in the terminal. The boards do not take turns, so the engines think on threads.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;
use heterodox_engine::{Clock, Control, Level, Limits};

use heterodox_formats::notation::{read_move, san};
use heterodox_formats::tandem::{Seat, Tandem};
use heterodox_rules::definition::excerpt;
use heterodox_rules::{Game, Move};

use super::screen;
use crate::args::SearchArgs;
use crate::commands::moves::sorted_moves;
use crate::commands::play::input::Input;
use crate::terminal::{self, BOLD, say};

const TICK: Duration = Duration::from_millis(10);
const HELP: &str = "\
Type a move in SAN (Nf3, N@f7) or coordinates. If people are to move on both boards, name the board
first: `b e4`. You may wait for a piece, on your own time. The commands are:
  board   draw the boards again
  moves   list the legal moves
  fen     give both positions
  pause   stop the clocks, or start them again
  resign  give up the match
  quit    stop, and give the moves so far";

/// A search, and when its move may be played at the earliest.
type Task = (Game, Limits, Instant);

pub struct Session {
    tandem: Tandem,
    /// For each board, its engine's thread and whether that has a task.
    engines: [(Sender<Task>, bool); 2],
    answers: Receiver<(usize, Option<Move>)>,
    limits: Option<Limits>,
    file: Option<PathBuf>,
    input: Input,
    /// Stopped by Ctrl-C, by `quit` and at the end.
    control: Control,
    /// The boards on the screen are out of date for a person who is to move.
    stale: bool,
}

impl Session {
    pub fn new(
        tandem: Tandem,
        search: &SearchArgs,
        file: Option<PathBuf>,
        control: Control,
    ) -> Self {
        let (outbox, answers) = mpsc::channel();
        let engines = [0, 1].map(|board| {
            let (inbox, tasks) = mpsc::channel::<Task>();
            let (mut engine, outbox, control) = (search.engine(), outbox.clone(), control.clone());
            std::thread::spawn(move || {
                tasks.into_iter().all(|(game, limits, due)| {
                    let best = engine.search(&game, &limits, &control, &mut |_| {}).best_move();
                    std::thread::sleep(due.saturating_duration_since(Instant::now()));
                    outbox.send((board, best)).is_ok()
                })
            });
            (inbox, false)
        });
        let limits = search.has_limit().then(|| search.limits());
        Session {
            tandem,
            engines,
            answers,
            limits,
            file,
            input: Input::default(),
            control,
            stale: true,
        }
    }

    pub fn run(mut self) -> Result<()> {
        self.save()?;
        self.tandem.run(true);
        let played = self.play_on();
        self.control.stop();
        self.tandem.run(false);
        self.save().and(played)?;
        say(format_args!("\n{}\n", screen::boards(&self.tandem, self.viewer())))?;
        let verdict =
            self.tandem.ending().map_or("The match is unfinished".into(), screen::verdict);
        say(format_args!("{BOLD}{verdict}{BOLD:#}"))?;
        let moves = self.tandem.log().iter().map(|entry| format!("{entry} "));
        let score = moves.collect::<String>() + &self.tandem.result_text();
        Ok(say(terminal::wrap(&score, terminal::width()).join("\n"))?)
    }

    fn play_on(&mut self) -> Result<()> {
        let listens = io::stdin().is_terminal() && Seat::ALL.iter().any(|&it| self.is_person(it));
        while self.tandem.ending().is_none() && !self.control.is_stopped() {
            (0..2).for_each(|board| self.start_engine(board));
            let movers = self.people_to_move();
            if !movers.is_empty() && std::mem::take(&mut self.stale) {
                say(format_args!("\n{}\n", screen::boards(&self.tandem, self.viewer())))?;
            }
            // Piped lines wait until there is a move for them to be.
            let can_move = |seat: &Seat| !self.tandem.is_waiting(seat.board);
            let reads = listens || !self.tandem.is_running() || movers.iter().any(can_move);
            match self.answers.recv_timeout(if reads { Duration::ZERO } else { TICK }) {
                Ok((board, best)) => self.take_answer(board, best)?,
                Err(_) if !reads => {}
                Err(_) => match self.input.poll(TICK) {
                    Ok(line) => self.obey(line.trim(), &movers)?,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                },
            }
            self.tandem.tick();
        }
        Ok(())
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.tandem.players[seat.index()].level.is_none()
    }

    fn viewer(&self) -> Seat {
        Seat::ALL.into_iter().find(|&seat| self.is_person(seat)).unwrap_or(Seat::ALL[0])
    }

    fn people_to_move(&self) -> Vec<Seat> {
        (0..2).map(|board| self.tandem.to_move(board)).filter(|&it| self.is_person(it)).collect()
    }

    fn start_engine(&mut self, board: usize) {
        let (tandem, (inbox, is_busy)) = (&self.tandem, &mut self.engines[board]);
        let Some((seat, number)) = tandem.engine_to_move(board).filter(|_| !*is_busy) else {
            return;
        };
        let usual = Limits { move_time: Some(Tandem::LONGEST_THOUGHT), ..Limits::default() };
        let clock = Clock {
            remaining: tandem.left(seat),
            increment: tandem.time_control[1],
            turns_to_go: None,
            overhead: 3 * TICK,
        };
        let level = (number <= Level::HIGHEST).then(|| Level { number, seed: fastrand::u64(..) });
        let limits = Limits { clock: Some(clock), level, ..self.limits.clone().unwrap_or(usual) };
        let pace = if self.limits.is_some() { Duration::ZERO } else { tandem.pace(seat) };
        *is_busy = inbox.send((tandem.board(board).clone(), limits, Instant::now() + pace)).is_ok();
    }

    /// A move that a pause or an arriving piece has overtaken is dropped, and looked for again.
    fn take_answer(&mut self, board: usize, best: Option<Move>) -> Result<()> {
        self.engines[board].1 = false;
        let is_wanted = |mv: &Move| {
            self.tandem.is_running()
                && !self.control.is_stopped()
                && self.tandem.board(board).legal_moves().contains(mv)
        };
        best.filter(is_wanted).map_or(Ok(()), |mv| self.play(self.tandem.to_move(board), mv))
    }

    fn play(&mut self, seat: Seat, mv: Move) -> Result<()> {
        let held = |tandem: &Tandem| tandem.board(1 - seat.board).diagram().hands.len();
        let before = held(&self.tandem);
        if let Err(error) = self.tandem.play(seat, mv) {
            self.control.stop();
            return Ok(say(error)?);
        }
        let entry = self.tandem.log().last().expect("a move has just been made");
        say(format_args!("{seat} plays {BOLD}{entry}{BOLD:#}"))?;
        self.stale |= self.people_to_move().iter().any(|person| {
            person.board == seat.board || (*person == seat.partner() && held(&self.tandem) > before)
        });
        self.save()
    }

    fn obey(&mut self, line: &str, movers: &[Seat]) -> Result<()> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let letter = first.trim_matches(|c: char| c.is_ascii_digit() || ".:".contains(c));
        let named = letter.parse().ok().and_then(Seat::of_letter).filter(|_| !rest.is_empty());
        let word = if named.is_some() { rest.trim() } else { line };
        let is_meant = |seat: &&Seat| named.is_none_or(|named| named.board == seat.board);
        let meant: Vec<Seat> = movers.iter().filter(is_meant).copied().collect();
        let people = Seat::ALL.into_iter().filter(|&seat| self.is_person(seat));
        let quitter = meant.first().copied().or(people.clone().find(|seat| is_meant(&seat)));
        match (word.to_lowercase().as_str(), &meant[..]) {
            ("", _) => {}
            ("help" | "?", _) => say(HELP)?,
            ("quit" | "exit", _) => self.control.stop(),
            ("board", _) => {
                say(format_args!("\n{}\n", screen::boards(&self.tandem, self.viewer())))?;
            }
            ("fen", _) => say(self.tandem.fen())?,
            ("pause", _) => {
                self.tandem.run(!self.tandem.is_running());
                say(if self.tandem.is_running() { "The clocks are running." } else { "Paused." })?;
            }
            ("resign", [] | [_]) => quitter.into_iter().for_each(|seat| self.tandem.resign(seat)),
            (_, []) => {
                say(format_args!("`{}` was not played: it is not your move", excerpt(word)))?;
            }
            (_, [_, _, ..]) => {
                say(format_args!("Name the board: `a {0}` or `b {0}`", excerpt(word)))?;
            }
            ("moves", [seat]) => {
                let game = self.tandem.board(seat.board);
                let legal: Vec<_> =
                    sorted_moves(game).iter().map(|&(_, mv)| san(game, mv)).collect();
                say(terminal::wrap(&legal.join(" "), terminal::width()).join("\n"))?;
            }
            _ if !self.tandem.is_running() => say("The match is paused; `pause` starts it again.")?,
            (_, &[seat]) => match read_move(self.tandem.board(seat.board), word) {
                Ok(mv) => self.play(seat, mv)?,
                Err(error) => say(error)?,
            },
        }
        Ok(())
    }

    fn save(&self) -> Result<()> {
        let Some(path) = &self.file else { return Ok(()) };
        crate::output::write(path, self.tandem.to_pgn())
    }
}
