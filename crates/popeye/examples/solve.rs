//! Solves standard input with the keyword tables and the games as they are on disk, to try a change in
//! either without compiling: `cargo run -p heterodox-popeye --example solve < problem.txt`

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

use heterodox_catalog::Catalog;
use heterodox_popeye::{Event, Keywords, Reader, write};
use heterodox_proof::Limits;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut texts = [""; 5];
    for (text, name) in texts.iter_mut().zip(Keywords::FILES) {
        *text = fs::read_to_string(folder.join(format!("keywords/{name}.toml")))?.leak();
    }
    let keywords = Box::leak(Box::new(Keywords::parse(texts)?));
    let catalog = Catalog::with_folder(&folder.join("../catalog/games"));
    let input = io::read_to_string(io::stdin())?;
    let (mut text, mut code) = (write::Text::default(), ExitCode::SUCCESS);
    let mut tell = |event: Event| {
        if let Event::Mistake(mistake) = event {
            eprintln!("{}", mistake.diagnose("input", &input));
            code = ExitCode::FAILURE;
        }
        text.write(event, &mut io::stdout())
    };
    for problem in Reader::new(&input, keywords) {
        match problem {
            Ok(problem) => {
                problem.solve(&catalog, &Limits::default(), &mut tell)?;
            }
            Err(mistake) => tell(Event::Mistake(&mistake))?,
        }
    }
    Ok(code)
}
