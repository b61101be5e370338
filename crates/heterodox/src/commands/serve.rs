//! `heterodox serve`, which is also what `heterodox` alone does.

use std::io::Write;
use std::ops::Range;

use anyhow::{Context, Result};
use heterodox_web::Server;

use crate::terminal::note;

/// The same port each time lets open tabs find a restarted server.
const USUAL_PORTS: Range<u16> = 8960..8970;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  heterodox\n  heterodox serve --port 8080 --no-open")]
pub struct Args {
    /// The port on 127.0.0.1, or 0 for any [default: the first free one from 8960]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let home = heterodox_catalog::data_folder()
        .context("there is no folder for saved games: set HETERODOX_HOME")?;
    let bind =
        |port| Server::bind(port, &home).with_context(|| format!("cannot listen on port {port}"));
    let server = match args.port {
        Some(port) => bind(port)?,
        None => USUAL_PORTS.map(bind).find(Result::is_ok).unwrap_or_else(|| bind(0))?,
    };
    // The server is still wanted if nobody reads its address.
    _ = writeln!(std::io::stdout(), "{}", server.url());
    note(format_args!("Games are saved in {}. Ctrl-C stops the server.", home.display()));
    if !args.no_open && open::that_detached(server.url()).is_err() {
        note("No browser could be started: open the address above in one.");
    }
    Ok(server.run()?)
}
