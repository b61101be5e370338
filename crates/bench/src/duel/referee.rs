//! One game between two players, under our rules and on a clock.

use std::time::{Duration, Instant};

use heterodox_rules::{Game, Move, Outcome, Side};

use super::Args;
use super::player::{Player, Reply, read_move};
use crate::process::Silence;

/// A game that lasts this many moves, by both sides, is drawn.
const LONGEST: usize = 1000;
/// A game is hopeless once this many scores in a row, half of them each engine's, say so.
const AGREEMENT: i32 = 8;

/// What an engine did wrong. All but a disputed claim lose the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    IllegalMove,
    RefusedMove,
    Crash,
    Time,
    /// It would not play on, as its own rules end the game. That is scored as a draw.
    DisputedClaim,
}

impl Fault {
    pub const ALL: [Fault; 5] =
        [Self::IllegalMove, Self::RefusedMove, Self::Crash, Self::Time, Self::DisputedClaim];

    pub fn name(self) -> &'static str {
        ["illegal move", "refused move", "crash", "loss on time", "disputed claim"][self as usize]
    }
}

pub struct Verdict {
    pub outcome: Outcome,
    /// Who was at fault, how, and the details.
    pub fault: Option<(Side, Fault, String)>,
}

impl Verdict {
    fn fair(outcome: Outcome) -> Verdict {
        Verdict { outcome, fault: None }
    }

    fn against(game: &Game, fault: Fault, text: &str) -> Verdict {
        let (side, score) = (game.side(), if fault == Fault::DisputedClaim { 0.5 } else { 0.0 });
        let details = format!("{text} in {}", game.fen());
        Verdict {
            outcome: Outcome::new(side, score, fault.name()),
            fault: Some((side, fault, details)),
        }
    }
}

/// Plays `opening` and then the rest of the game. Gives nothing if it is interrupted.
pub fn play(
    game: &mut Game,
    opening: &[Move],
    mut players: [Player; 2],
    args: &Args,
) -> Option<Verdict> {
    for &mv in opening {
        for player in &mut players {
            player.hear(game, mv);
        }
        game.play(mv);
    }
    let mut clocks = [Duration::from_secs(args.time.into()); 2];
    // How many scores in a row have been decisive: above zero for White, below for Black.
    let mut streak: i32 = 0;
    for _ in 0..LONGEST {
        if let Some(outcome) = game.outcome() {
            return Some(Verdict::fair(outcome));
        }
        if streak.abs() >= AGREEMENT {
            let winner = if streak > 0 { Side::White } else { Side::Black };
            return Some(Verdict::fair(Outcome::new(winner, 1.0, "adjudication")));
        }
        let side = game.side();
        let forfeit = |fault, text: &str| Some(Verdict::against(game, fault, text));
        let (text, score) = match ask(&mut players[side], side, &mut clocks) {
            Ok(Reply::Move(text, score)) => (text, score),
            Ok(Reply::Claim(winner)) if winner == Some(!side) => {
                return Some(Verdict::fair(Outcome::new(side, 0.0, "resignation")));
            }
            Ok(Reply::Claim(_)) => return forfeit(Fault::DisputedClaim, "no move"),
            Ok(Reply::Refusal(line)) => return forfeit(Fault::RefusedMove, &line),
            Err(Silence::Ended) => return forfeit(Fault::Crash, "no move"),
            Err(Silence::Late) => return forfeit(Fault::Time, "no move"),
            Err(Silence::Interrupted) => return None,
        };
        let Some(mv) = read_move(game, &text) else { return forfeit(Fault::IllegalMove, &text) };
        clocks[side] += args.increment;
        players[!side].hear(game, mv);
        game.play(mv);
        streak = extend(streak, side, score, args.adjudicate);
    }
    Some(Verdict::fair(game.outcome().unwrap_or(Outcome::draw("length"))))
}

fn ask(player: &mut Player, side: Side, clocks: &mut [Duration; 2]) -> Result<Reply, Silence> {
    if let Some(objection) = player.catch_up()? {
        return Ok(Reply::Refusal(objection));
    }
    let start = Instant::now();
    let reply = player.think(side, *clocks)?;
    clocks[side] = clocks[side].checked_sub(start.elapsed()).ok_or(Silence::Late)?;
    Ok(reply)
}

/// The run of decisive scores after `side` has reported `score`.
fn extend(streak: i32, side: Side, score: Option<i32>, margin: Option<u32>) -> i32 {
    let decisive =
        score.filter(|score| margin.is_some_and(|margin| score.unsigned_abs() >= margin));
    let leader = decisive.map_or(0, i32::signum) * [1, -1][side];
    if leader == streak.signum() { streak + leader } else { leader }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_scores_that_agree_on_the_winner_add_up() {
        let after = |streak, side, score| extend(streak, side, score, Some(500));
        assert_eq!(after(3, Side::White, Some(500)), 4);
        assert_eq!(after(3, Side::Black, Some(-600)), 4);
        assert_eq!(after(3, Side::Black, Some(600)), -1);
        assert_eq!(after(3, Side::Black, Some(-499)), 0);
        assert_eq!(after(3, Side::Black, None), 0);
        assert_eq!(extend(0, Side::White, Some(9000), None), 0);
    }
}
