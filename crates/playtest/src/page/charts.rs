//! Charts, as inline SVG. A series takes its colour from its game's place in the report.

use super::html::{Html, say, tag};
use crate::estimate::Estimate;
use crate::figures::Figures;
use crate::words::Unit;

const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 160.0;
const BINS: f64 = 16.0;

/// The ends of a scale that holds zero and all of `estimates`.
pub fn scale(estimates: impl Iterator<Item = Option<Estimate>>) -> (f64, f64) {
    estimates.flatten().fold((0.0, 1e-9), |(low, high), it| (it.low.min(low), it.high.max(high)))
}

/// A figure with its interval, in words and as a bar.
pub fn interval(estimate: Option<Estimate>, unit: Unit, scale: (f64, f64), series: usize) -> Html {
    let Some(estimate) = estimate else { return say("span.faint", "–") };
    let Estimate { value, low, high } =
        estimate.map(|at| 100.0 * (at - scale.0) / (scale.1 - scale.0));
    let bar = format!(
        r#"<svg class="bar s{series}" aria-hidden="true"><line class="axis" x2="100%" y1="6" y2="6"/><line class="span" x1="{low:.1}%" x2="{high:.1}%" y1="6" y2="6"/><circle cx="{value:.1}%" cy="6" r="4"/></svg>"#
    );
    say("b", &unit.write(estimate.value))
        + say("small", &format!(" {}", estimate.range(unit)))
        + Html::trusted(bar)
}

/// The first player's wins, the draws and the second's wins, as parts of one bar.
pub fn results(figures: &Figures) -> Html {
    let (first, second) = (figures.first_mover_wins, figures.second_mover_wins);
    let parts =
        [("first", first), ("drawn", figures.even_games - first - second), ("second", second)];
    let part = |(class, games): (&str, usize)| {
        Html::trusted(format!(r#"<span class="{class}" style="flex-grow:{games}">{games}</span>"#))
    };
    tag("div.results", parts.into_iter().filter(|part| part.1 > 0).map(part).collect())
}

/// The share of each series's samples that falls in each bin.
pub fn histogram(series: &[&[f64]], across: &str) -> Html {
    let most = series.iter().copied().flatten().copied().fold(1.0, f64::max);
    let width = round_up(most / BINS).max(1.0);
    let outline = |samples: &&[f64]| {
        let bin = |index: usize| {
            let count = samples.iter().filter(|&&it| (it / width) as usize == index).count();
            let (left, share) = (index as f64 * width, count as f64 / samples.len().max(1) as f64);
            [(left, share), (left + width, share)]
        };
        (0..=(most / width) as usize).flat_map(bin).collect()
    };
    plot(&series.iter().map(outline).collect::<Vec<_>>(), across, Unit::Percent)
}

/// Each series against its index.
pub fn curves(series: &[&[f64]], across: &str) -> Html {
    let curve = |values: &&[f64]| (1..).map(f64::from).zip(values.iter().copied()).collect();
    plot(&series.iter().map(curve).collect::<Vec<_>>(), across, Unit::Number)
}

fn plot(series: &[Vec<(f64, f64)>], across: &str, unit: Unit) -> Html {
    let points = || series.iter().flatten();
    let x_step = round_up(points().map(|it| it.0).fold(5.0, f64::max) / 5.0);
    let y_step = round_up(points().map(|it| it.1).fold(0.01, f64::max) / 4.0);
    let steps = |most: f64, step: f64| (most / step).ceil().max(1.0);
    let columns = steps(points().map(|it| it.0).fold(0.0, f64::max), x_step);
    let rows = steps(points().map(|it| it.1).fold(0.0, f64::max), y_step);
    let x = |at: f64| WIDTH * at / (columns * x_step);
    let y = |at: f64| HEIGHT * (1.0 - at / (rows * y_step));
    let level = |at: f64| {
        let (y, label) = (y(at), unit.write(at));
        format!(
            r#"<path class="axis" d="M0 {y:.1}H{WIDTH}"/><text x="-6" y="{y:.1}" dy="4" text-anchor="end">{label}</text>"#
        )
    };
    let tick = |at: f64| format!(r#"<text x="{:.1}" y="{}">{at}</text>"#, x(at), HEIGHT + 16.0);
    let area = |(index, points): (usize, &Vec<(f64, f64)>)| {
        let path: Vec<String> =
            points.iter().map(|it| format!("{:.1} {:.1}", x(it.0), y(it.1))).collect();
        let (left, path) = (x(points.first()?.0), path.join(" "));
        Some(format!(r#"<path class="area s{index}" d="M{left:.1} {HEIGHT}L{path}V{HEIGHT}"/>"#))
    };
    let marks =
        |count: f64, step: f64| (0..=count as u32).map(move |index| f64::from(index) * step);
    let body: String = (marks(rows, y_step).map(level))
        .chain(marks(columns, x_step).map(tick))
        .chain(series.iter().enumerate().rev().filter_map(area))
        .collect();
    Html::trusted(format!(
        r#"<svg class="plot" role="img" viewBox="-46 -10 462 208" text-anchor="middle"><title>{across}</title>{body}<text x="200" y="194">{across}</text></svg>"#
    ))
}

/// To 1, 2 or 5 times a power of ten.
fn round_up(value: f64) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| power * factor >= value).unwrap_or(10.0)
}
