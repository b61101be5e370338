//! Solves an input as the program would.

use heterodox_catalog::Catalog;
use heterodox_popeye::{Event, Keywords, Reader, write};
use heterodox_proof::Limits;

/// The output without its times, and each mistake as `input:line: cause`.
pub fn run(input: &str) -> (String, Vec<String>) {
    let (mut text, mut out, mut mistakes) = (write::Text::default(), Vec::new(), Vec::new());
    let mut tell = |event: Event| {
        if let Event::Mistake(mistake) = event {
            mistakes.push(mistake.diagnose("input", input).to_string());
        }
        text.write(event, &mut out)
    };
    for problem in Reader::new(input, Keywords::built_in()) {
        match problem {
            Ok(problem) => {
                problem.solve(&Catalog::built_in(), &Limits::default(), &mut tell).unwrap();
            }
            Err(mistake) => tell(Event::Mistake(&mistake)).unwrap(),
        }
    }
    let timeless = |line: &str| match line.split_once(" = ") {
        Some((words, _)) if !line.starts_with(' ') => format!("{words}\n"),
        _ => format!("{line}\n"),
    };
    (String::from_utf8(out).unwrap().lines().map(timeless).collect(), mistakes)
}

#[track_caller]
pub fn output(input: &str) -> String {
    let (output, mistakes) = run(input);
    assert_eq!(mistakes, [""; 0], "in {input}");
    output
}

/// Each line under those that it hangs from, in sorted order, since Popeye's own order is arbitrary.
pub fn paths(output: &str) -> Vec<String> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (mut paths, mut path) = (Vec::new(), Vec::<&str>::new());
    for line in output.lines().filter(|line| !line.is_empty()) {
        path.retain(|above| indent(above) < indent(line));
        path.push(line);
        paths.push(path.concat());
    }
    paths.sort();
    paths
}
