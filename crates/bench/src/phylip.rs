//! Compares the lengths of the shortest trees with those of PHYLIP's `pars`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use heterodox_kinship::{Clade, Matrix, Quest, phylip};

use crate::process::is_interrupted;

#[derive(clap::Args)]
pub struct Args {
    /// PHYLIP's `pars`, such as /usr/lib/phylip/bin/pars
    pars: PathBuf,
    /// Matrix files to compare on, besides the random ones
    matrices: Vec<PathBuf>,
    /// The number of seeded random matrices
    #[arg(long, default_value_t = 40)]
    random: u64,
}

pub fn run(args: &Args) -> Result<String> {
    let mut matrices = Vec::new();
    for path in &args.matrices {
        let text = heterodox_formats::files::read_text(path, 4 << 20)?;
        matrices.push(Matrix::read(&path.to_string_lossy(), &text)?);
    }
    for seed in 0..args.random {
        matrices.push(random(seed)?);
    }
    let mut lines = vec!["Taxa  Characters  Ours  PHYLIP  Ours, as PHYLIP counts it".to_owned()];
    let mut equal = 0;
    for matrix in matrices.iter_mut().take_while(|_| !is_interrupted()) {
        let (taxa, width) = (matrix.taxa.len(), matrix.characters.len());
        ensure!(taxa >= 3, "a tree needs at least three taxa");
        // The tree and the matrix must agree on names, and PHYLIP cuts long ones.
        matrix.taxa = (0..taxa).map(|taxon| format!("t{taxon}")).collect();
        let forest = Quest { matrix, root: 0, keep: 100, seed: 0 }.run(&mut |_, _| true);
        let (ours, theirs) = (forest.length, pars(&args.pars, matrix, None)?);
        let counted = pars(&args.pars, matrix, forest.trees.first())?;
        let line = format!("{taxa:4}  {width:10}  {ours:4}  {theirs:6}  {counted:6}");
        ensure!(ours == counted && ours <= theirs, "our tree is wrong:\n{}\n{line}", lines[0]);
        equal += usize::from(ours == theirs);
        lines.push(line);
    }
    let (table, all) = (lines.join("\n"), lines.len() - 1);
    Ok(format!("{table}\n{equal} of {all} lengths are equal, and {} are shorter", all - equal))
}

/// Each taxon is an earlier one with some changes. A tenth of the states are unknown.
fn random(seed: u64) -> Result<Matrix> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let (taxa, width, states) = (dice.usize(5..=18), dice.usize(10..=80), dice.u32(2..=4));
    let (mut rows, mut lines) = (vec![vec!['0'; width]], vec![format!("{taxa} {width}")]);
    for taxon in 0..taxa {
        let mut row = rows[dice.usize(..rows.len())].clone();
        for _ in 0..width / 2 {
            row[dice.usize(..width)] = dice.digit(states);
        }
        let known: String =
            row.iter().map(|&it| if dice.u8(..10) == 0 { '?' } else { it }).collect();
        lines.push(format!("t{taxon:<9} {known}"));
        rows.push(row);
    }
    let mut matrix = Matrix::read("random", &lines.join("\n"))?;
    matrix.characters.iter_mut().for_each(|character| character.weight = dice.u32(0..=3));
    Ok(matrix)
}

/// The length of `tree`, or without one, of the shortest that `pars` finds.
fn pars(program: &Path, matrix: &Matrix, tree: Option<&Clade>) -> Result<u64> {
    let folder = tempfile::tempdir()?;
    let file = |name| folder.path().join(name);
    std::fs::write(file("infile"), phylip::write(matrix).map_err(|cause| anyhow!(cause))?)?;
    std::fs::write(
        file("weights"),
        phylip::write_weights(matrix).map_err(|cause| anyhow!(cause))?,
    )?;
    // Use the weights, and either the tree or a hundred random orders of the taxa.
    let answers = if tree.is_some() { "W\nU\nY\n" } else { "W\nJ\n5\n100\nY\n" };
    std::fs::write(file("answers"), answers)?;
    std::fs::write(file("intree"), tree.map(Clade::newick).unwrap_or_default() + "\n")?;
    Command::new(std::path::absolute(program)?)
        .current_dir(folder.path())
        .stdin(std::fs::File::open(file("answers"))?)
        .stdout(Stdio::null())
        .status()
        .with_context(|| format!("cannot run {}", program.display()))?;
    let report = std::fs::read_to_string(file("outfile"))?;
    let total =
        report.split_once("requires a total of").and_then(|it| it.1.split_whitespace().next());
    Ok(total.context("pars gave no length")?.parse::<f64>()?.round() as u64)
}
