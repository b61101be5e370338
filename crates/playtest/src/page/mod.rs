//! The report as one page, which needs no script and no other file.

mod charts;
mod game;
mod html;

use charts::{interval, scale};
use html::{Html, say, table, tag, text};

use crate::estimate::Estimate;
use crate::figures::{Ending, Figures};
use crate::play::THINKING_ODDS;
use crate::report::{Entry, MEASURES, Measure, Report};
use crate::verdict::{Finding, Grade};
use crate::words::{Unit, counted};

const STYLE: &str = include_str!("style.css");
/// The scale of a share.
const SHARE: (f64, f64) = (0.0, 1.0);

impl Report {
    pub fn html(&self) -> String {
        let names: Vec<&str> = self.tested().map(|entry| entry.name.as_str()).collect();
        let title = format!("Playtest of {}", names.join(" and "));
        let chapters =
            self.entries.iter().zip(0..).map(|(entry, series)| game::chapter(entry, series));
        let body: Html = [say("h1", &title)]
            .into_iter()
            .chain(self.tested().map(verdict))
            .chain(self.comparison().map(|sentence| say("p.lead", &sentence)))
            .chain([say("p.faint", &self.method())])
            .chain([
                self.main_figures(),
                self.course(),
                self.endings(),
                self.events(),
                self.skill(),
            ])
            .chain(chapters)
            .collect();
        let title = text(&title);
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>{title}</title><style>{STYLE}</style><main>{body}</main></html>\n"
        )
    }

    /// A table with a column for each game.
    fn side_by_side(&self, rows: Vec<Vec<Html>>) -> Html {
        let names = self.entries.iter().map(|entry| entry.name.as_str());
        tag("div.even", table(&[""].into_iter().chain(names).collect::<Vec<_>>(), rows))
    }

    fn row(&self, label: &str, unit: Unit, of: &dyn Fn(&Figures) -> Option<Estimate>) -> Vec<Html> {
        let estimates = self.entries.iter().map(|entry| of(&entry.figures));
        let ends = if unit == Unit::Percent { SHARE } else { scale(estimates.clone()) };
        let cells = estimates.zip(0..).map(|(it, series)| interval(it, unit, ends, series));
        [text(label)].into_iter().chain(cells).collect()
    }

    fn main_figures(&self) -> Html {
        let plain = |label: &str, cell: fn(&Entry) -> Html| -> Vec<Html> {
            [text(label)].into_iter().chain(self.entries.iter().map(cell)).collect()
        };
        let games = plain("Even games", |entry| {
            let repeats = format!(" and {} left out", counted(entry.repeats, "repeat"));
            say("b", &entry.figures.even_games.to_string())
                + say("small", if entry.repeats > 0 { &repeats } else { "" })
        });
        let results = plain("First player won, drew, lost", |it| charts::results(&it.figures));
        let measured = |measure: &Measure| self.row(measure.label, measure.unit, &measure.of);
        let rows = [games, results].into_iter().chain(MEASURES.iter().map(measured)).collect();
        section("Main figures", "", self.side_by_side(rows))
    }

    fn course(&self) -> Html {
        let series = |of: fn(&Figures) -> &[f64]| -> Vec<&[f64]> {
            self.entries.iter().map(|entry| of(&entry.figures)).collect()
        };
        let key = |(entry, index): (&Entry, usize)| say(&format!("span.key s{index}"), &entry.name);
        let lengths =
            charts::histogram(&series(|it| &it.lengths), "Games by length, in turns each");
        let choices =
            charts::curves(&series(|it| &it.branching_by_ply), "Moves to choose from, by ply");
        let keys = tag("p", self.entries.iter().zip(0..).map(key).collect());
        section("The course of a game", "", keys + tag("div.plots", lengths + choices))
    }

    /// What `of` lists for any game, once each and in order.
    fn union(&self, of: fn(&Figures) -> Vec<String>) -> Vec<String> {
        let mut names = Vec::new();
        for name in self.entries.iter().flat_map(|entry| of(&entry.figures)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn endings(&self) -> Html {
        fn label(ending: &Ending) -> String {
            format!("{} by {}", if ending.decisive { "Won" } else { "Drawn" }, ending.reason)
        }
        let row = |name: &String| {
            self.row(name, Unit::Percent, &|figures| {
                let ending = figures.endings.iter().find(|ending| label(ending) == *name);
                Estimate::share(ending.map_or(0, |ending| ending.games), figures.even_games)
            })
        };
        let names = self.union(|figures| figures.endings.iter().map(label).collect());
        section("How games end", "", self.side_by_side(names.iter().map(row).collect()))
    }

    fn events(&self) -> Html {
        let row = |name: &String| {
            self.row(name, Unit::Number, &|figures| {
                figures.events.iter().find(|event| event.name == *name)?.plies_per_game
            })
        };
        let names = self.union(|it| it.events.iter().map(|event| event.name.clone()).collect());
        let note = "Times a game, by both sides together. A dash means never.";
        section("What happens", note, self.side_by_side(names.iter().map(row).collect()))
    }

    fn skill(&self) -> Html {
        let steps = [self.nodes / THINKING_ODDS, self.nodes].into_iter().enumerate();
        let row = |(step, nodes): (usize, u64)| {
            let label = format!("{} nodes against {nodes}", nodes * THINKING_ODDS);
            self.row(&label, Unit::Percent, &|figures| figures.skill.steps[step])
        };
        let note = "The score of the player who thinks longer. In a deep game it stays well above \
                    50% at every step.";
        section("Depth of skill", note, self.side_by_side(steps.map(row).collect()))
    }
}

fn verdict(entry: &Entry) -> Html {
    let class = |grade| match grade {
        Grade::Sound => "sound",
        Grade::Inconclusive | Grade::Doubtful => "doubtful",
        Grade::Flawed => "flawed",
    };
    let findings = entry.verdict.findings.iter().map(|it: &Finding| say("li", &it.text));
    let content = say("p.headline", &entry.verdict.headline) + tag("ul", findings.collect());
    tag(&format!("section.verdict {}", class(entry.verdict.grade)), content)
}

fn section(title: &str, note: &str, content: Html) -> Html {
    tag("section", say("h3", title) + say("p.faint", note) + content)
}
