//! Plays each section of a `variants.ini` file here and in Fairy-Stockfish.

mod peer;
mod playout;

use std::path::PathBuf;

use anyhow::{Result, bail};
use heterodox_catalog::Catalog;
use heterodox_formats::definition::{Choices, Definition, Source};
use heterodox_formats::ini;

use crate::process::is_interrupted;
use peer::Peer;

#[derive(clap::Args)]
pub struct Args {
    /// Fairy-Stockfish's program, built for large boards and all variants
    #[arg(long)]
    peer: PathBuf,
    /// The file. Without it, a section that inherits from each of the peer's built-in variants
    file: Option<PathBuf>,
    /// Only these sections
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// The depth of perft from the start
    #[arg(long, default_value_t = 3)]
    depth: usize,
    /// How many random games to play in each section
    #[arg(long, default_value_t = 10)]
    games: u64,
    /// The most plies in a game
    #[arg(long, default_value_t = 300)]
    plies: usize,
    /// The first game's seed. Each later one has the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Default)]
struct Tally {
    sections: usize,
    refused: usize,
    counted_alike: usize,
    played_alike: usize,
    /// Those that differ, and whose loading warns of a difference.
    announced: usize,
    plies: usize,
    findings: Vec<String>,
}

pub fn run(args: &Args) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let file = args.file.clone().unwrap_or_else(|| folder.path().join("heirs.ini"));
    if args.file.is_none() {
        let heirs: Vec<String> =
            ini::built_in_names().map(|name| format!("[my-{name}:{name}]\n")).collect();
        std::fs::write(&file, heirs.concat())?;
    }
    let mut sections = Source::read_all(&file)?;
    sections.retain(|section| args.only.is_empty() || args.only.contains(&section.id));
    let (mut peer, mut tally) = (Peer::start(&args.peer, &file)?, Tally::default());
    for section in sections.into_iter().take_while(|_| !is_interrupted()) {
        let name = section.id.clone();
        tally.sections += 1;
        match Definition::load(vec![section], &Catalog::built_in(), &Choices::default()) {
            Err(error) => {
                tally.refused += 1;
                tally.findings.push(format!("refused  {error}"));
            }
            Ok(definition) => {
                let difference =
                    args.compare(&name, &definition, &mut peer, &mut tally).or_else(|error| {
                        peer = Peer::start(&args.peer, &file)?;
                        anyhow::Ok(Some(format!("{error:#}")))
                    })?;
                let notices = definition.notices();
                let warning = notices.iter().find(|notice| notice.message.starts_with(ini::UNLIKE));
                tally.announced += usize::from(difference.is_some() && warning.is_some());
                tally.findings.extend(difference.map(|text| match warning {
                    Some(warning) => format!("warned   {name}: {}: {text}", warning.message),
                    None => format!("differs  {name}: {text}"),
                }));
            }
        }
    }
    let Tally { sections, refused, counted_alike, played_alike, announced, plies, mut findings } =
        tally;
    findings.sort();
    findings.push(format!(
        "{sections} sections: {refused} refused, {counted_alike} match perft {}, {played_alike} also agree in {} random games each ({plies} plies in all), {announced} differ with a warning",
        args.depth, args.games
    ));
    if refused + played_alike + announced < sections {
        bail!("some sections differ\n{}", findings.join("\n"));
    }
    Ok(findings.join("\n"))
}

impl Args {
    fn compare(
        &self,
        name: &str,
        definition: &Definition,
        peer: &mut Peer,
        tally: &mut Tally,
    ) -> Result<Option<String>> {
        if !peer.choose(name) {
            return Ok(Some("the peer does not load it".to_owned()));
        }
        let mut game = definition.game.clone();
        let (ours, theirs) = (game.perft(self.depth), peer.perft(self.depth)?);
        if ours != theirs {
            let first = playout::difference(definition, peer, self.seed, self.plies, &mut 0)?
                .unwrap_or_default();
            return Ok(Some(format!("perft is {ours}, and the peer's {theirs}; {first}")));
        }
        tally.counted_alike += 1;
        for seed in (self.seed..).take(self.games as usize) {
            let found = playout::difference(definition, peer, seed, self.plies, &mut tally.plies)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        tally.played_alike += 1;
        Ok(None)
    }
}
