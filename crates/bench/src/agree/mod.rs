//! Solves seeded random problems here and in Popeye, and reduces each difference to a small example.

mod answer;
mod draft;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::process::is_interrupted;
use answer::Answer;
use draft::{Draft, Recipe};

#[derive(clap::Args)]
pub struct Args {
    /// Popeye's program
    #[arg(long)]
    popeye: PathBuf,
    /// The program to compare with it, which is started with the word `solve`
    #[arg(long, default_value = "target/release/heterodox")]
    solver: PathBuf,
    /// How many problems to draw
    #[arg(long, default_value_t = 1000)]
    problems: u64,
    /// The first problem's seed. Each later one has the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Stop after this many differences
    #[arg(long, default_value_t = 20)]
    differences: usize,
    #[command(flatten)]
    recipe: Recipe,
}

enum Finding {
    Same,
    /// Popeye complains, fails or takes too long.
    NoReference,
    Refused(String),
    Different(Vec<String>),
}

impl Args {
    fn compare(&self, draft: &Draft) -> Result<Finding> {
        let input = draft.to_string();
        let Answer::Lines(expected) = Answer::of(&self.popeye, &["-maxmem", "16M"], &input, 1)?
        else {
            return Ok(Finding::NoReference);
        };
        Ok(match Answer::of(&self.solver, &["solve"], &input, 10)? {
            Answer::Complaint(text) if text.contains("not supported") => Finding::Refused(text),
            Answer::Complaint(text) => Finding::Different(vec![text]),
            Answer::Lines(found) if found == expected => Finding::Same,
            Answer::Lines(found) => {
                let missing =
                    expected.difference(&found).take(3).map(|line| format!("missing:    {line}"));
                let extra =
                    found.difference(&expected).take(3).map(|line| format!("unexpected: {line}"));
                Finding::Different(missing.chain(extra).collect())
            }
        })
    }

    /// Leaves out whatever the difference does not need.
    fn reduce(&self, mut draft: Draft, mut lines: Vec<String>) -> Result<(Draft, Vec<String>)> {
        let mut step = 0;
        while let Some(simpler) = draft.simplified(step).filter(|_| !is_interrupted()) {
            match self.compare(&simpler)? {
                Finding::Different(found) => (draft, lines) = (simpler, found),
                _ => step += 1,
            }
        }
        Ok((draft, lines))
    }
}

pub fn run(args: &Args) -> Result<String> {
    let (mut same, mut unjudged, mut different) = (0, 0, 0);
    let mut refusals: BTreeMap<String, usize> = BTreeMap::new();
    for seed in (args.seed..).take(args.problems as usize).take_while(|_| !is_interrupted()) {
        let draft = args.recipe.draw_legal(seed);
        match args.compare(&draft)? {
            Finding::Same => same += 1,
            Finding::NoReference => unjudged += 1,
            Finding::Refused(why) => *refusals.entry(why).or_default() += 1,
            Finding::Different(_) if is_interrupted() => {}
            Finding::Different(lines) => {
                let (draft, lines) = args.reduce(draft, lines)?;
                eprintln!("seed {seed}: {draft}\n    {}", lines.join("\n    "));
                different += 1;
                if different == args.differences {
                    break;
                }
            }
        }
    }
    let refused: usize = refusals.values().sum();
    let summary = format!(
        "{same} agree, {different} differ, {refused} are refused by name, and Popeye answers {unjudged} with a complaint or not at all"
    );
    let report = refusals
        .iter()
        .map(|(why, count)| format!("{count:5}  {why}"))
        .fold(summary, |all, line| all + "\n" + &line);
    if different > 0 || same == 0 {
        bail!(report);
    }
    Ok(report)
}
