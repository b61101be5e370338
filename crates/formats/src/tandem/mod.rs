//! A match of two teams on two boards, where a captured piece goes to the captor's partner.
//!
//! Each board is an ordinary [`Game`]. This layer carries pieces across, keeps the four clocks,
//! and knows that a player without a move may only be waiting for a piece.

mod seat;

pub use seat::Seat;

use std::sync::Arc;
use std::time::{Duration, Instant};

use heterodox_rules::{Cause, Change, Game, Move, Outcome, Side};

use crate::definition::Definition;
use crate::notation::{play_as_san, turn_number};

#[derive(Clone, Debug, Default)]
pub struct Player {
    pub name: String,
    /// The engine's level, or `None` for a person.
    pub level: Option<u8>,
}

/// A move, in the order of the whole match.
#[derive(Clone, Debug)]
pub struct Entry {
    pub seat: Seat,
    pub number: u32,
    pub mv: Move,
    pub san: String,
    /// The mover's time after it.
    pub left: Duration,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    /// That of the team with White on board A.
    pub score: f32,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TandemError {
    #[error("the match is over")]
    Over,
    #[error("it is not {0}'s move")]
    OutOfTurn(Seat),
    #[error("that move is not legal")]
    Illegal,
    #[error("a match may have at most {} moves", Tandem::MOST_MOVES)]
    TooLong,
}

#[derive(Clone)]
pub struct Tandem {
    /// By [`Seat::index`].
    pub players: [Player; 4],
    /// The tags of its record that mean nothing here.
    pub tags: Vec<(String, String)>,
    /// Each player's time at the start, and what a turn adds.
    pub time_control: [Duration; 2],
    definition: Arc<Definition>,
    starts: [Game; 2],
    boards: [Game; 2],
    log: Vec<Entry>,
    pub(crate) left: [Duration; 4],
    /// When `left` was right, while the clocks run.
    since: Option<Instant>,
    pub(crate) ending: Option<Ending>,
}

/// As BPGN has it: `12a. Nf6`.
impl std::fmt::Display for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}. {}", self.number, self.seat.letter(), self.san)
    }
}

impl Ending {
    pub fn result(&self) -> String {
        Outcome { white_score: self.score, reason: "" }.result()
    }
}

impl Tandem {
    pub const MOST_MOVES: usize = 10_000;
    /// An engine that thinks longer leaves its partner without pieces.
    pub const LONGEST_THOUGHT: Duration = Duration::from_secs(3);
    pub const USUAL_TIME: [Duration; 2] = [Duration::from_secs(300), Duration::ZERO];

    /// A match from two positions of the definition's game, with its clocks stopped.
    pub fn new(definition: Arc<Definition>, starts: [Game; 2], time: [Duration; 2]) -> Tandem {
        let mut tandem = Tandem {
            players: Default::default(),
            tags: Vec::new(),
            time_control: time,
            definition,
            boards: starts.clone(),
            starts,
            log: Vec::new(),
            left: [time[0]; 4],
            since: None,
            ending: None,
        };
        tandem.judge();
        tandem
    }

    pub fn definition(&self) -> &Arc<Definition> {
        &self.definition
    }

    pub fn starts(&self) -> &[Game; 2] {
        &self.starts
    }

    pub fn board(&self, board: usize) -> &Game {
        &self.boards[board]
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn to_move(&self, board: usize) -> Seat {
        Seat { board, side: self.boards[board].side() }
    }

    /// Both positions, with a `|` between them.
    pub fn fen(&self) -> String {
        self.boards.each_ref().map(Game::fen).join(" | ")
    }

    /// The seat and the level of the engine that should now look for a move on a board.
    pub fn engine_to_move(&self, board: usize) -> Option<(Seat, u8)> {
        let seat = self.to_move(board);
        let can_move = self.is_running() && !self.boards[board].legal_moves().is_empty();
        Some((seat, self.players[seat.index()].level.filter(|_| can_move)?))
    }

    /// The least time that an engine takes for a move. Two engines would otherwise decide the match
    /// before the people on the other board had made a few moves.
    pub fn pace(&self, seat: Seat) -> Duration {
        let has_person =
            |board: usize| self.players[2 * board..][..2].iter().any(|it| it.level.is_none());
        if has_person(seat.board) || !has_person(1 - seat.board) {
            return Duration::ZERO;
        }
        (self.left(seat) / 60).min(Self::LONGEST_THOUGHT)
    }

    /// Whether the player to move has no move until the partner captures something.
    pub fn is_waiting(&self, board: usize) -> bool {
        let game = &self.boards[board];
        let helps = |kind| {
            let mut supplied = game.clone();
            supplied.receive(game.side(), kind);
            !supplied.legal_moves().is_empty()
        };
        let spec = game.spec();
        let may_arrive = spec.types_where(|piece| !piece.royal && !piece.is_promoted_form());
        game.legal_moves().is_empty() && may_arrive.types().any(helps)
    }

    /// Plays a move, and passes what it captures to the mover's partner.
    pub fn play(&mut self, seat: Seat, mv: Move) -> Result<(), TandemError> {
        self.tick();
        let game = &mut self.boards[seat.board];
        if self.ending.is_some() {
            return Err(TandemError::Over);
        } else if game.side() != seat.side {
            return Err(TandemError::OutOfTurn(seat));
        } else if !game.legal_moves().contains(&mv) {
            return Err(TandemError::Illegal);
        } else if self.log.len() == Self::MOST_MOVES {
            return Err(TandemError::TooLong);
        }
        let (number, mut san) = (turn_number(game), play_as_san(game, mv));
        if game.side() != seat.side {
            self.left[seat.index()] += self.time_control[1];
        }
        let captive = |entry: &_| match *entry {
            (Change::Lift { piece, .. }, Cause::Capture) => game.spec().held_form(piece),
            _ => None,
        };
        let (captives, partner) =
            (game.changes().iter().filter_map(captive).collect::<Vec<_>>(), seat.partner());
        for kind in captives {
            self.boards[partner.board].receive(partner.side, kind);
        }
        if self.is_waiting(seat.board) {
            san = san.replace('#', "+");
        }
        self.log.push(Entry { seat, number, mv, san, left: self.left[seat.index()] });
        self.judge();
        Ok(())
    }

    /// The match as it stood after its first `moves` moves.
    pub fn after(&self, moves: usize) -> Tandem {
        let fresh = Tandem::new(self.definition.clone(), self.starts.clone(), self.time_control);
        let mut earlier = Tandem { players: self.players.clone(), ..fresh };
        for entry in self.log.iter().take(moves) {
            earlier.play(entry.seat, entry.mv).expect("the move was played before");
            earlier.set_time_of_last_move(entry.left);
        }
        earlier
    }

    pub(crate) fn set_time_of_last_move(&mut self, left: Duration) {
        if let Some(entry) = self.log.last_mut() {
            (entry.left, self.left[entry.seat.index()]) = (left, left);
        }
    }

    pub fn resign(&mut self, seat: Seat) {
        self.tick();
        self.end(seat.board, Outcome::new(seat.side, 0.0, "resignation"));
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    /// Starts or stops the clocks of both boards.
    pub fn run(&mut self, runs: bool) {
        self.tick();
        self.since = (runs && self.ending.is_none()).then(Instant::now);
    }

    pub fn left(&self, seat: Seat) -> Duration {
        let since = self.since.filter(|_| self.to_move(seat.board) == seat);
        self.left[seat.index()].saturating_sub(since.map_or(Duration::ZERO, |it| it.elapsed()))
    }

    /// The time until a flag falls, while the clocks run.
    pub fn time_to_flag(&self) -> Option<Duration> {
        self.since.map(|_| self.left(self.to_move(0)).min(self.left(self.to_move(1))))
    }

    /// Brings the clocks up to date, which may end the match.
    pub fn tick(&mut self) {
        let now = Instant::now();
        if let Some(since) = self.since.as_mut().map(|since| std::mem::replace(since, now)) {
            self.spend(now - since);
        }
    }

    /// Charges both players who are to move, up to the moment when a flag falls.
    pub fn spend(&mut self, time: Duration) {
        let mut movers = [self.to_move(0), self.to_move(1)];
        movers.sort_by_key(|seat| self.left[seat.index()]);
        let time = time.min(self.left[movers[0].index()]);
        for seat in movers {
            self.left[seat.index()] -= time;
        }
        match movers.map(|seat| self.left[seat.index()].is_zero()) {
            [true, true] if movers[0].team() != movers[1].team() => {
                self.end(0, Outcome::draw("time forfeit"));
            }
            [true, _] => {
                self.end(movers[0].board, Outcome::new(movers[0].side, 0.0, "time forfeit"));
            }
            _ => {}
        }
    }

    fn judge(&mut self) {
        for board in 0..2 {
            if let Some(outcome) = self.boards[board].outcome().filter(|_| !self.is_waiting(board))
            {
                self.end(board, outcome);
            }
        }
    }

    /// The first board to finish decides.
    fn end(&mut self, board: usize, outcome: Outcome) {
        let score = outcome.score([Side::White, Side::Black][board]);
        let reason = format!("{} on board {}", outcome.reason, ["A", "B"][board]);
        self.ending.get_or_insert(Ending { score, reason });
        self.since = None;
    }
}
