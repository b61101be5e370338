//! `heterodox kinship`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_formats::files;
use heterodox_kinship::{Clade, Forest, Matrix, Quest, Traits, nexus, phylip};
use heterodox_rules::definition::same_word;
use serde_json::json;

use crate::args::name_and_value;
use crate::output;
use crate::terminal::{self, Interrupted, StatusLine, note, say, say_json};

const LARGEST_FILE: usize = 4 << 20;

const EXAMPLES: &str = "\
Examples:
  heterodox kinship chaturanga shatranj chess makruk xiangqi janggi shogi -o tree.svg
  heterodox kinship heian-shogi sho-shogi shogi tori-shogi chu-shogi --weight drops=5 -o shogi.nex
  heterodox kinship --matrix infile --weights weights -o consensus.nwk";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Three or more games
    #[arg(value_name = "GAME", required_unless_present = "matrix")]
    games: Vec<String>,
    /// Read the characters from a PHYLIP or NEXUS file
    #[arg(long, value_name = "FILE", conflicts_with = "games")]
    matrix: Option<PathBuf>,
    /// Read a PHYLIP file of weights
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Weigh one character, by its label or number
    #[arg(long, value_name = "CHARACTER=N", value_parser = name_and_value)]
    weight: Vec<(String, String)>,
    /// The outgroup [default: the first]
    #[arg(long, value_name = "NAME")]
    root: Option<String>,
    /// Keep at most this many equally short trees
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u16).range(1..))]
    keep: u16,
    /// Another seed gives another search
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write the consensus (.svg, .nwk), the trees (.trees) or the matrix (.nex, .phy, .weights)
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

type Writer = fn(&Matrix, &Forest) -> Result<String, &'static str>;

fn writer(path: &Path) -> Result<Writer> {
    Ok(match output::extension(path).as_str() {
        "svg" => |_, forest| Ok(forest.consensus.svg()),
        "nwk" | "newick" | "tre" => |_, forest| Ok(forest.consensus.newick() + "\n"),
        "trees" => |_, forest| Ok(forest.trees.iter().map(|tree| tree.newick() + "\n").collect()),
        "nex" | "nexus" => |matrix, _| Ok(nexus::write(matrix)),
        "phy" | "phylip" => |matrix, _| phylip::write(matrix),
        "weights" => |matrix, _| phylip::write_weights(matrix),
        _ => bail!("{} must end in .svg, .nwk, .trees, .nex, .phy or .weights", path.display()),
    })
}

impl Args {
    fn matrix(&self) -> Result<Matrix> {
        let mut matrix = if let Some(path) = &self.matrix {
            Matrix::read(&path.to_string_lossy(), &files::read_text(path, LARGEST_FILE)?)?
        } else {
            let catalog = Catalog::of_user();
            let traits = |name: &String| Ok(Traits::of(&catalog.load(name, &Choices::default())?));
            Matrix::of(&self.games.iter().map(traits).collect::<Result<Vec<_>>>()?)
        };
        ensure!(matrix.taxa.len() >= 3, "a tree needs at least three games or taxa");
        for (index, name) in matrix.taxa.iter().enumerate() {
            ensure!(!matrix.taxa[..index].contains(name), "`{name}` is there twice");
        }
        if let Some(path) = &self.weights {
            let text = files::read_text(path, LARGEST_FILE)?;
            phylip::read_weights(&mut matrix, &path.to_string_lossy(), &text)?;
        }
        for (name, weight) in &self.weight {
            let mut characters = matrix.characters.iter_mut().zip(1_usize..);
            let (character, _) = characters
                .find(|(it, number)| same_word(&it.label, name) || name.parse() == Ok(*number))
                .with_context(|| {
                    format!("--weight: no character is `{name}`; --json lists them")
                })?;
            let weight = weight.trim().parse().ok().filter(|&it| it <= Matrix::MOST_WEIGHT);
            character.weight =
                weight.context("--weight: expected a whole number up to a million")?;
        }
        Ok(matrix)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let writers: Vec<Writer> = args.output.iter().map(|it| writer(it)).collect::<Result<_>>()?;
    let inputs = || args.matrix.iter().chain(&args.weights);
    for path in &args.output {
        output::check(path, |path| inputs().any(|input| output::is_same(input, path)))?;
    }
    let matrix = args.matrix()?;
    let root = args.root.as_ref().map_or(Ok(0), |name| {
        let root = matrix.taxa.iter().position(|taxon| same_word(taxon, name));
        root.with_context(|| format!("--root: `{name}` is not in the matrix"))
    })?;
    let (control, mut status) = (terminal::stop_on_ctrl_c()?, StatusLine::start());
    let quest = Quest { matrix: &matrix, root, keep: args.keep.into(), seed: args.seed };
    let forest = quest.run(&mut |length, trees| {
        status.show(format_args!("{trees} trees of length {length}"));
        !control.is_stopped()
    });
    drop(status);
    report(&matrix, &forest, args.json)?;
    if control.is_stopped() {
        return Err(Interrupted.into());
    }
    for (path, writer) in args.output.iter().zip(writers) {
        let unfit = |cause| anyhow!("cannot write {}: {cause}: write .nex", path.display());
        output::write(path, writer(&matrix, &forest).map_err(unfit)?)?;
    }
    let has_output = |end| args.output.iter().any(|path| output::extension(path) == end);
    if has_output("phy")
        && !has_output("weights")
        && matrix.characters.iter().any(|it| it.weight != 1)
    {
        note("note: a .phy file has no weights; add -o FILE.weights");
    }
    Ok(())
}

fn report(matrix: &Matrix, forest: &Forest, json: bool) -> std::io::Result<()> {
    let (taxa, characters) = (matrix.taxa.len(), &matrix.characters);
    if json {
        let characters =
            characters.iter().map(|it| json!({ "label": it.label, "weight": it.weight }));
        return say_json(&json!({
            "length": forest.length,
            "proved": forest.is_proved,
            "consensus": forest.consensus.newick(),
            "trees": forest.trees.iter().map(Clade::newick).collect::<Vec<_>>(),
            "more_trees": forest.has_more,
            "taxa": matrix.taxa,
            "characters": characters.collect::<Vec<_>>(),
            "matrix": (0..taxa).map(|taxon| matrix.row(taxon)).collect::<Vec<_>>(),
        }));
    }
    let proof = if forest.is_proved { "proved shortest" } else { "the shortest found" };
    let over = if forest.has_more { "over " } else { "" };
    say(format_args!("{taxa} taxa, {} characters", characters.len()))?;
    say(format_args!("Length: {} ({proof})", forest.length))?;
    say(format_args!("Trees: {over}{}\nStrict consensus:\n", forest.trees.len()))?;
    say(format_args!("{}\n\n{}", forest.consensus.lines().join("\n"), forest.consensus.newick()))
}
