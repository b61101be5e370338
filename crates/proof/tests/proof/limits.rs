//! A search that is cut short says so, and has told a true beginning of its solutions.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use heterodox_proof::{Event, Limits, Unsolvable, Verdict, solve};

use crate::kit::{problem, solutions};

const ARRAY: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn the_first_solutions_are_the_same_on_any_number_of_threads() {
    let mut problem = problem("chess", "8/8/8/7P/8/7p/5K2/7k w", "ser-#7");
    let (all, report) = solutions(&problem, &Limits::default());
    assert_eq!((report.verdict, report.solutions), (Verdict::Complete, all.len() as u64));
    problem.options.max_solutions = Some(40);
    for threads in [1, 4] {
        let (first, report) = solutions(&problem, &Limits { threads, ..Limits::default() });
        assert_eq!((&first[..], report.verdict), (&all[..40], Verdict::EnoughSolutions));
    }
}

#[test]
fn an_endless_search_ends_by_the_clock_or_the_flag() {
    for stipulation in ["#40", "h=40", "s#40"] {
        let limits = Limits { time: Some(Duration::from_millis(30)), ..Limits::default() };
        assert_eq!(
            solutions(&problem("chess", ARRAY, stipulation), &limits).1.verdict,
            Verdict::OutOfTime
        );
    }
    let limits = Limits { threads: 2, ..Limits::default() };
    let mut stop = |event| limits.stop.store(matches!(event, Event::Solution(_)), Relaxed);
    let report = solve(&problem("chess", ARRAY, "h#40"), &limits, &mut stop).unwrap();
    assert!(report.verdict == Verdict::Stopped && report.solutions > 0);
}

#[test]
fn a_proof_game_without_a_target_is_refused() {
    assert_eq!(
        solve(&problem("chess", ARRAY, "dia3"), &Limits::default(), &mut drop),
        Err(Unsolvable::NoTarget)
    );
}
