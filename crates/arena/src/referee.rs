//! One game between two players, under our rules.

use std::time::{Duration, Instant};

use heterodox_formats::Diagnostic;
use heterodox_rules::{Game, Outcome, Side};

use crate::adjudication::Adjudicator;
use crate::fault::Trouble;
use crate::player::{self, Player, Reply};
use crate::scoresheet::Scoresheet;
use crate::subject::Opening;
use crate::{Clock, Fault, Offence, Plan, Played, Stop};

/// A scheduler that ends a job may kill its engines first, which must not be recorded as a crash.
const PAUSE_AFTER_CRASH: Duration = Duration::from_millis(200);

/// Plays games one after another, and keeps the engines running between them.
pub struct Referee<'a> {
    plan: &'a Plan,
    stop: &'a Stop,
    /// In the order of the entrants. One is absent before its first game and after a fault.
    players: [Option<Box<dyn Player + 'a>>; 2],
}

/// A game in progress.
struct Bout {
    game: Game,
    /// The entrant that plays each side.
    seats: [usize; 2],
    clocks: [Option<Clock>; 2],
    sheet: Scoresheet,
}

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan, stop: &'a Stop) -> Self {
        Referee { plan, stop, players: [None, None] }
    }

    /// Plays a game in which the first entrant has `side`. Gives nothing if it is stopped.
    pub fn play(
        &mut self,
        opening: &Opening,
        side: Side,
        label: &str,
    ) -> Result<Option<Played>, Diagnostic> {
        let seats = Side::BOTH.map(|it| usize::from(it != side));
        let entrants = seats.map(|seat| &self.plan.entrants[seat]);
        let mut bout = Bout {
            game: opening.definition.game.clone(),
            seats,
            clocks: entrants.map(|entrant| entrant.limits.clock),
            sheet: Scoresheet::new(opening, label, entrants),
        };
        let (outcome, fault) = match self.conduct(&mut bout, opening) {
            Ok(outcome) => (outcome, None),
            Err((_, Trouble::Interrupted)) => return Ok(None),
            Err((culprit, Trouble::Unfit(cause))) => {
                return Err(Diagnostic::error(format!("{}: {cause}", entrants[culprit].name)));
            }
            Err((culprit, Trouble::Fault(kind, details))) => {
                self.players[seats[culprit]] = None;
                if kind == Fault::Crash {
                    std::thread::sleep(PAUSE_AFTER_CRASH);
                }
                let score = if kind == Fault::DisputedClaim { 0.5 } else { 0.0 };
                let details = format!("{details}, in {}", bout.game.fen());
                let offence = Offence { by_second: culprit != side, kind, details };
                (Outcome::new(culprit, score, kind.name()), Some(offence))
            }
        };
        for player in &mut self.players {
            player.take_if(|player| !player.is_reusable());
        }
        let pgn = bout.sheet.finish(outcome, fault.as_ref());
        Ok(Some(Played { score: outcome.score(side), fault, pgn }))
    }

    fn conduct(&mut self, bout: &mut Bout, opening: &Opening) -> Result<Outcome, (Side, Trouble)> {
        for side in Side::BOTH {
            self.prepare(bout.seats[side], opening).map_err(|trouble| (side, trouble))?;
        }
        bout.game = opening.play(|game, moves| {
            self.players.iter_mut().flatten().for_each(|player| player.hear(game, moves));
            bout.sheet.add(moves);
        });
        let mut adjudicator = Adjudicator::new(self.plan.adjudication);
        loop {
            let (side, owner) = (bout.game.side(), bout.game.turn_owner());
            let Reply { moves, thought, .. } = self.ask(bout).map_err(|trouble| (side, trouble))?;
            if moves.is_empty() {
                return Ok(Outcome::new(side, 0.0, "resignation"));
            }
            self.player(bout.seats[!side]).hear(&bout.game, &moves);
            for &mv in &moves {
                bout.game.play(mv);
            }
            if let Some(clock) =
                bout.clocks[owner].as_mut().filter(|_| bout.game.turn_owner() != owner)
            {
                clock.remaining += clock.increment;
            }
            bout.sheet.add(&moves);
            bout.sheet.annotate(thought, bout.clocks[side]);
            let adjudged = adjudicator.hear(&bout.game, side, thought.map(|it| it.score));
            if let Some(outcome) = bout.game.outcome().or(adjudged) {
                return Ok(outcome);
            }
        }
    }

    fn prepare(&mut self, seat: usize, opening: &Opening) -> Result<(), Trouble> {
        if self.players[seat].is_none() {
            let entrant = &self.plan.entrants[seat];
            self.players[seat] = Some(player::start(entrant, self.plan.timeout, self.stop)?);
        }
        self.player(seat).begin(opening)
    }

    fn player(&mut self, seat: usize) -> &mut (dyn Player + 'a) {
        self.players[seat].as_deref_mut().expect("it was started before the game")
    }

    /// Asks the side to move, and charges its clock.
    fn ask(&mut self, bout: &mut Bout) -> Result<Reply, Trouble> {
        let (plan, side) = (self.plan, bout.game.side());
        let (seat, own) = (bout.seats[side], bout.clocks[side]);
        let allowed = match own {
            Some(clock) => clock.remaining + plan.margin,
            None => plan.entrants[seat].limits.time.unwrap_or_default() + plan.timeout,
        };
        // An opponent without a clock is said to have as much time.
        let clocks = own.map(|own| bout.clocks.map(|clock| clock.unwrap_or(own)));
        let player = self.player(seat);
        player.catch_up()?;
        let asked = Instant::now();
        let reply = player.think(&bout.game, clocks, asked + allowed);
        match (reply, &mut bout.clocks[side]) {
            (Err(Trouble::Fault(Fault::Hang, _)), Some(_)) => {
                let details = format!("no move in {:.3} s", allowed.as_secs_f64());
                Err(Trouble::Fault(Fault::LossOnTime, details))
            }
            (Ok(reply), Some(clock)) => {
                clock.remaining = clock.remaining.saturating_sub(reply.came - asked);
                Ok(reply)
            }
            (reply, _) => reply,
        }
    }
}
