//! Builds endgame tables, times them, and compares their longest wins with published ones.

use std::time::Instant;

use anyhow::{Result, ensure};
use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_rules::Side;
use heterodox_tablebase::{Material, Tablebases, Work, size_in_words};

use crate::process;

/// The longest mates of chess, in moves.
const PUBLISHED: [(&str, u16); 13] = [
    ("KQvK", 10),
    ("KRvK", 16),
    ("KPvK", 28),
    ("KBBvK", 19),
    ("KBNvK", 33),
    ("KQvKQ", 13),
    ("KQvKR", 35),
    ("KRvKB", 29),
    ("KRvKN", 40),
    ("KRvKP", 43),
    ("KPvKP", 33),
    ("KNNNvK", 21),
    ("KRRvKR", 31),
];

#[derive(clap::Args)]
pub struct Args {
    /// The endings, in the order of building
    #[arg(default_values = ["KQvK", "KRvK", "KPvK", "KBNvK", "KQvKR", "KNNNvK"])]
    endings: Vec<String>,
    #[arg(long, default_value = "chess")]
    game: String,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Also find White's longest win to the first capture or promotion
    #[arg(long)]
    conversions: bool,
}

pub fn run(args: &Args) -> Result<String> {
    let game = Catalog::built_in().load(&args.game, &Choices::default())?.game;
    let folder = tempfile::tempdir()?;
    let mut tables = Tablebases::open(&game, folder.path())?;
    let work = Work { threads: args.threads, progress: &|_, _| !process::is_interrupted() };
    let mut rows = vec![
        "| Table | Entries | File | Longest win | Zugzwangs | Wall | CPU | Peak memory |"
            .to_owned(),
        "|---|---|---|---|---|---|---|---|".to_owned(),
    ];
    for ending in &args.endings {
        let plan = tables.plan(Material::read(game.spec(), ending)?, usize::MAX)?;
        for material in plan.needed {
            if !tables.has(material) {
                tables.build(material, &work)?;
            }
        }
        let (began, before) = (Instant::now(), usage());
        let built = tables.build(plan.target, &work)?;
        let (wall, name) = (began.elapsed().as_secs_f64(), tables.name(plan.target));
        let cost = usage().zip(before).map_or("? | ?".to_owned(), |((cpu, peak), (earlier, _))| {
            format!("{:.1} s | {}", cpu - earlier, size_in_words(peak))
        });
        let moves = built.survey.longest().map_or(0, |it| it.plies.div_ceil(2));
        if let Some((_, known)) = PUBLISHED.iter().find(|it| args.game == "chess" && it.0 == name) {
            ensure!(moves == *known, "the longest win of {name} is {moves}, and not {known}");
        }
        let (file, zugzwangs) = (size_in_words(built.file_bytes as u128), built.survey.zugzwangs);
        let entries = built.entries;
        rows.push(format!(
            "| {name} | {entries} | {file} | {moves} | {zugzwangs} | {wall:.1} s | {cost} |"
        ));
        eprintln!("{}", rows[rows.len() - 1]);
        if args.conversions
            && let Some(longest) =
                &tables.survey_conversions(plan.target, &work)?.tallies[Side::White].longest
        {
            let (plies, positions) = (longest.plies, longest.positions);
            rows.push(format!(
                "| {name}, to conversion | | | {plies} plies, in {positions} positions | | | | |"
            ));
        }
    }
    Ok(rows.join("\n"))
}

/// This process's seconds of CPU time and its greatest memory so far, where Linux tells.
fn usage() -> Option<(f64, u128)> {
    let read = |file| std::fs::read_to_string(format!("/proc/self/{file}")).ok();
    let (stat, status) = (read("stat")?, read("status")?);
    let ticks = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: f64 = ticks.filter_map(|field| field.parse::<f64>().ok()).sum();
    let kilobytes: u128 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some((ticks / 100.0, kilobytes << 10))
}
