//! The result of a run: each game's figures and verdict, and how the first two differ.

use std::time::Duration;

use serde::Serialize;

use crate::estimate::Estimate;
use crate::figures::Figures;
use crate::play::Record;
use crate::subject::Subject;
use crate::survey::Survey;
use crate::verdict::Verdict;
use crate::words::{Unit, counted};

#[derive(Serialize)]
pub struct Report {
    /// Those that were asked for, then the yardstick.
    pub entries: Vec<Entry>,
    /// The first game's main figures less the second's.
    pub differences: Vec<Difference>,
    pub nodes: u64,
    pub seed: u64,
    pub seconds: f64,
    /// It ran to its limit, and was not stopped.
    pub complete: bool,
}

#[derive(Serialize)]
pub struct Entry {
    pub name: String,
    pub fen: String,
    pub for_scale: bool,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub figures: Figures,
    /// The games that were left out because they repeat another.
    pub repeats: usize,
    #[serde(skip)]
    pub(crate) subject: Subject,
}

#[derive(Serialize)]
pub struct Difference {
    pub measure: &'static str,
    #[serde(flatten)]
    pub by: Estimate,
    /// The interval leaves out zero.
    pub significant: bool,
    pub text: String,
}

/// One of the figures by which games are set side by side.
pub struct Measure {
    pub key: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    pub of: fn(&Figures) -> Option<Estimate>,
    /// What a game has if this figure is lower than another's, and if it is higher.
    words: [&'static str; 2],
}

pub const MEASURES: [Measure; 5] = [
    Measure {
        key: "first_mover_score",
        label: "First player's score",
        unit: Unit::Percent,
        of: |figures| figures.first_mover_score,
        words: ["a lower score for the first player", "a higher score for the first player"],
    },
    Measure {
        key: "draw_rate",
        label: "Draws",
        unit: Unit::Percent,
        of: |figures| figures.draw_rate,
        words: ["fewer draws", "more draws"],
    },
    Measure {
        key: "length",
        label: "Length, in turns each",
        unit: Unit::Number,
        of: |figures| figures.length,
        words: ["shorter games", "longer games"],
    },
    Measure {
        key: "branching",
        label: "Moves to choose from",
        unit: Unit::Number,
        of: |figures| figures.branching,
        words: ["fewer moves to choose from", "more moves to choose from"],
    },
    Measure {
        key: "elo_per_doubling",
        label: "Elo for twice the thought",
        unit: Unit::Rating,
        of: |figures| figures.skill.elo_per_doubling,
        words: ["less reward for thought", "more reward for thought"],
    },
];

impl Entry {
    pub(crate) fn new(
        subject: Subject,
        survey: &Survey,
        records: &[Record],
        repeats: usize,
    ) -> Entry {
        let (name, figures) = (subject.name.clone(), Figures::of(&subject, survey, records));
        let verdict = Verdict::of(&name, &figures);
        let (fen, for_scale) = (subject.start.fen(), subject.is_yardstick);
        Entry { name, fen, for_scale, verdict, figures, repeats, subject }
    }
}

impl Difference {
    fn of(measure: &Measure, one: &Entry, other: &Entry) -> Option<Difference> {
        let (ours, theirs) = ((measure.of)(&one.figures)?, (measure.of)(&other.figures)?);
        let by = ours.minus(theirs);
        let significant = by.low > 0.0 || by.high < 0.0;
        let what = if significant {
            measure.words[usize::from(by.value > 0.0)]
        } else {
            "no clear difference"
        };
        let [ours, theirs] = [ours, theirs].map(|it| measure.unit.write(it.value));
        let text = format!("{what} ({ours} against {theirs})");
        Some(Difference { measure: measure.key, by, significant, text })
    }
}

impl Report {
    pub(crate) fn new(
        entries: Vec<Entry>,
        nodes: u64,
        seed: u64,
        time: Duration,
        complete: bool,
    ) -> Report {
        let difference = |measure| Difference::of(measure, &entries[0], entries.get(1)?);
        let differences = MEASURES.iter().filter_map(difference).collect();
        Report { entries, differences, nodes, seed, seconds: time.as_secs_f64(), complete }
    }

    /// The games that were asked for.
    pub fn tested(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.for_scale)
    }

    /// Whether it was stopped before anything was learnt.
    pub fn is_empty(&self) -> bool {
        let is_blank = |it: &Entry| it.figures.games == 0 && it.figures.forced_win.is_none();
        !self.complete && self.tested().all(is_blank)
    }

    /// How the first game differs from the second, in a sentence.
    pub fn comparison(&self) -> Option<String> {
        let [one, other, ..] = &self.entries[..] else { return None };
        let clear = self.differences.iter().filter(|difference| difference.significant);
        let mut clear: Vec<&str> = clear.map(|difference| difference.text.as_str()).collect();
        let what = match clear.pop() {
            None => "shows no clear difference".to_owned(),
            Some(last) if clear.is_empty() => format!("has {last}"),
            Some(last) => format!("has {} and {last}", clear.join(", ")),
        };
        (!self.differences.is_empty())
            .then(|| format!("Beside {}, {} {what}.", other.name, one.name))
    }

    /// What was played.
    pub fn method(&self) -> String {
        let games = counted(self.entries.iter().map(|it| it.figures.games).sum(), "different game");
        let (nodes, seconds, seed) = (self.nodes, self.seconds, self.seed);
        let stopped = if self.complete { "" } else { ", stopped early" };
        format!(
            "{games} in {seconds:.0} s{stopped}, at {nodes} nodes a move, with seed {seed}. \
             Ranges are 95% confidence intervals."
        )
    }

    /// The main figures as rows of text, with the games' names in the first.
    pub fn table(&self) -> Vec<Vec<String>> {
        let row = |label: &str, cell: &dyn Fn(&Entry) -> String| {
            [label.to_owned()].into_iter().chain(self.entries.iter().map(cell)).collect()
        };
        let measured = |measure: &Measure| {
            row(measure.label, &|it| {
                (measure.of)(&it.figures).map_or("-".into(), |it| it.text(measure.unit))
            })
        };
        let heads = [
            row("", &|it| it.name.clone()),
            row("Even games", &|it| it.figures.even_games.to_string()),
        ];
        heads.into_iter().chain(MEASURES.iter().map(measured)).collect()
    }
}
