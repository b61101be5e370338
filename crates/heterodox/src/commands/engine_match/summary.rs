//! A match's results in words.

use heterodox_arena::{Pair, Report, Standing, Test};

use crate::terminal::BOLD;

pub fn of(report: &Report) -> String {
    let [first, second] = &report.engines;
    let mut rows: Vec<_> =
        report.by_game.iter().map(|it| (it.game.as_str(), &it.standing)).collect();
    rows.extend((rows.len() > 1).then_some(("Overall", &report.overall)));
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let mut lines = vec![
        format!("{BOLD}{first} against {second}{BOLD:#}\n"),
        format!("{:width$}  Games    Won  Drawn   Lost   Score  Elo (95% interval)", ""),
    ];
    lines.extend(rows.into_iter().map(|(name, standing)| {
        let Standing { games, wins, draws, losses, score, elo } = standing;
        let score = 100.0 * score;
        format!("{name:width$} {games:6} {wins:6} {draws:6} {losses:6} {score:6.1}%  {elo}")
    }));
    lines.push(String::new());
    lines.extend(report.sprt.as_ref().map(test));
    for (name, faults) in report.engines.iter().zip(&report.faults) {
        let counts = faults.iter().filter(|&(_, &count)| count > 0);
        let counts: Vec<_> =
            counts.map(|(kind, count)| format!("{} {count}", kind.name())).collect();
        let counts = if counts.is_empty() { "none".to_owned() } else { counts.join(", ") };
        lines.push(format!("Faults of {name}: {counts}"));
    }
    lines.extend((!report.complete).then(|| "The match is unfinished.".to_owned()));
    lines.join("\n")
}

fn test(Test { sprt, llr, bounds: [fail, pass], passed }: &Test) -> String {
    let verdict = passed.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
    format!("SPRT [{}, {}] {verdict}: LLR {llr:.2} ({fail:.2} to {pass:.2})", sprt.elo0, sprt.elo1)
}

pub fn progress(report: &Report) -> String {
    let Standing { games, wins, draws, losses, elo, .. } = &report.overall;
    let test = report.sprt.as_ref().map_or(String::new(), |test| format!(", LLR {:.2}", test.llr));
    format!("{games} games, +{wins} ={draws} -{losses}, Elo {elo}{test}")
}

pub fn faults(pair: &Pair, report: &Report) -> impl Iterator<Item = String> {
    let game = &report.by_game[pair.number as usize % report.by_game.len()].game;
    pair.games.iter().zip(1..).filter_map(move |(played, leg)| {
        let offence = played.fault.as_ref()?;
        let (name, kind) = (&report.engines[usize::from(offence.by_second)], offence.kind.name());
        Some(format!(
            "Round {}.{leg}, {game}: {kind} by {name}: {}",
            pair.number + 1,
            offence.details
        ))
    })
}
