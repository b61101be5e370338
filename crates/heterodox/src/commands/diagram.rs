//! `heterodox diagram`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use heterodox_pictures::{Look, Scene, View};
use resvg::{tiny_skia, usvg};

use crate::args::GameArgs;
use crate::output;

/// Pixels for each unit of a picture, in which a square cell is 100 wide.
const USUAL_SCALE: f64 = 0.8;

const EXAMPLES: &str = "\
Examples:
  heterodox diagram glinski -o glinski.svg
  heterodox diagram shogi --moves \"c3c4 g7g6\" --flip --size 1200 -o shogi.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The file to write, ending in .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Put the second of two boards below the first
    #[arg(long)]
    stack: bool,
    /// The longer side of the picture [default: 80 pixels a cell]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(32..=8192))]
    size: Option<u32>,
}

pub fn run(args: &Args) -> Result<()> {
    let file = args.output.display();
    let extension = output::extension(&args.output);
    if extension != "svg" && extension != "png" {
        bail!("cannot tell the format of {file}: its name must end in .svg or .png");
    }
    let definition = args.game.load()?;
    let view = View { flipped: args.flip, stacked: args.stack };
    let picture = Look::of(&definition)?.picture(&definition.game, Scene { view, last_move: true });
    let longer = picture.width.max(picture.height);
    let svg = picture.sized(args.size.unwrap_or((longer * USUAL_SCALE).min(8192.0) as u32));
    let contents = if extension == "png" { png(&svg)? } else { svg.into_bytes() };
    output::write(&args.output, contents)
}

fn png(svg: &str) -> Result<Vec<u8>> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default())?;
    let size = tree.size().to_int_size();
    let mut pixels =
        tiny_skia::Pixmap::new(size.width(), size.height()).context("the picture has no area")?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}
