//! Shares the pairs of a match out among referees, and collects their results.

use std::sync::{Mutex, mpsc};

use heterodox_formats::Diagnostic;
use heterodox_rules::Side;

use crate::referee::Referee;
use crate::{Pair, Plan, Report, Results, Stop};

/// Plays the pairs that `results` lacks, until the match is finished or `stop` is raised.
///
/// `progress` is shown each new pair. `stop` is raised in the end, to drop games that no longer count.
pub fn run(
    plan: &Plan,
    results: &mut Results,
    stop: &Stop,
    progress: &mut dyn FnMut(&Pair, &Report),
) -> Result<(), Diagnostic> {
    if results.report().complete {
        return Ok(());
    }
    let waiting = Mutex::new(results.missing().collect::<Vec<_>>().into_iter());
    let next = || waiting.lock().expect("no referee panics").next();
    std::thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in vec![sender; plan.concurrency] {
            scope.spawn(move || {
                let mut referee = Referee::new(plan, stop);
                let played = |number| play_pair(plan, &mut referee, number).transpose();
                std::iter::from_fn(next)
                    .map_while(played)
                    .try_for_each(|pair| sender.send(pair).ok())
            });
        }
        let collect = || {
            for pair in finished {
                let pair: Pair = pair?;
                results.add(pair.clone())?;
                let report = results.report();
                progress(&pair, &report);
                if report.complete {
                    break;
                }
            }
            Ok(())
        };
        let collected = collect();
        stop.raise();
        collected
    })
}

fn play_pair(plan: &Plan, referee: &mut Referee, number: u32) -> Result<Option<Pair>, Diagnostic> {
    let size = plan.subjects.len() as u32;
    let (round, subject) = (number / size, &plan.subjects[(number % size) as usize]);
    let opening = subject.opening(round, plan.plies, plan.seed)?;
    let mut game_as =
        |side: Side| referee.play(&opening, side, &format!("{}.{}", number + 1, side as usize + 1));
    let Some(first) = game_as(Side::White)? else { return Ok(None) };
    Ok(game_as(Side::Black)?.map(|second| Pair { number, games: [first, second] }))
}
