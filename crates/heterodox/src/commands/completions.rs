//! `heterodox completions`

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use heterodox_catalog::Catalog;

const EXAMPLES: &str = "\
Examples:
  heterodox completions bash > ~/.local/share/bash-completion/completions/heterodox
  heterodox completions zsh > ~/.zfunc/_heterodox
  heterodox completions fish > ~/.config/fish/completions/heterodox.fish
  heterodox completions powershell >> $PROFILE";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write a script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut command = crate::Cli::command();
    // Bash falls back on files where no id fits. Zsh would offer ids alone.
    if args.shell == Shell::Bash {
        let ids: Vec<_> = Catalog::built_in().list().0.into_iter().map(|it| it.about.id).collect();
        command = offering(command, &ids);
    }
    // Gathered first, as the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "heterodox", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn offering(command: Command, ids: &[String]) -> Command {
    let offer = |arg: Arg| match arg.get_value_names() {
        Some([name]) if name == "GAME" && arg.is_positional() => {
            arg.value_parser(PossibleValuesParser::new(ids))
        }
        _ => arg,
    };
    command.mut_args(offer).mut_subcommands(|command| offering(command, ids))
}
