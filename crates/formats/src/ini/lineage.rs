//! A section's ancestors: earlier sections, those of files loaded before, and built-in variants.

use std::sync::{Arc, LazyLock};

use heterodox_rules::definition::{Fault, Origin, closest};

use super::options::{Lines, Options};
use super::syntax::File;
use crate::definition::{Library, Source};

const MOST_ANCESTORS: usize = 100;
/// How many earlier sections are searched for the name that a misspelt parent means.
const NEIGHBOURS: usize = 200;

static BUILT_IN: LazyLock<Arc<File>> =
    LazyLock::new(|| Arc::new(File::parse(include_str!("parents.ini"))));

/// The variants that Fairy-Stockfish has built in, from which any section may inherit.
pub fn built_in_names() -> impl Iterator<Item = String> {
    (0..BUILT_IN.count()).map(|section| BUILT_IN.name(section))
}

fn name_origin(file: &File, section: usize, source: usize) -> Origin {
    let span = &file.sections[section].name;
    Origin { source, start: span.start, end: span.end }
}

/// Refuses a name that is taken. Fairy-Stockfish skips such a section.
pub fn check_name(file: &File, section: usize, source: usize) -> Result<(), Fault> {
    let (name, origin) =
        (file.at(&file.sections[section].name), name_origin(file, section, source));
    let fault = |message: &str| Fault::new(origin, message).help("give this section another name");
    match file.find(name) {
        _ if name.is_empty() => Err(Fault::new(origin, "this section has no name")),
        _ if BUILT_IN.find(name).is_some() => Err(fault("a built-in variant has this name")),
        Some(first) if first < section => Err(fault("an earlier section has this name")
            .also(name_origin(file, first, source), "defined here")),
        _ => Ok(()),
    }
}

/// The options of the section that `source` is, which has number `index` in its definition.
pub fn options(
    source: &Source,
    index: usize,
    library: &dyn Library,
    notices: &mut Vec<Fault>,
) -> Result<Options, Fault> {
    let (own, section) = source.section().expect("it is a section");
    let header = name_origin(own, section, index);
    // A fault in another file is shown at this section's name.
    let shown = |fault: Fault| Fault {
        origin: if fault.origin.source == index { fault.origin } else { header },
        ..fault
    };
    let number = |file: &Arc<File>| Arc::ptr_eq(file, own).then_some(index);
    let mut line = vec![(own.clone(), section)];
    while let Some((file, section)) = line.last()
        && let Some(span) = &file.sections[*section].parent
    {
        let origin =
            Origin { source: number(file).unwrap_or(usize::MAX), start: span.start, end: span.end };
        if line.len() > MOST_ANCESTORS {
            return Err(Fault::new(
                header,
                format!("a section may have at most {MOST_ANCESTORS} ancestors"),
            ));
        }
        let found = parent(file, *section, |name| library.parent(name, source).ok());
        line.push(found.ok_or_else(|| shown(no_parent(file, *section, origin)))?);
    }
    let mut options = Options::new(header);
    for (file, section) in line.iter().rev() {
        let is_built_in = Arc::ptr_eq(file, &BUILT_IN);
        let mut lines =
            Lines { file, section: *section, source: number(file), is_built_in, notices };
        options.apply(&mut lines).map_err(shown)?;
    }
    notices.retain(|notice| notice.origin.source == index);
    Ok(options)
}

fn parent(
    file: &Arc<File>,
    heir: usize,
    elsewhere: impl Fn(&str) -> Option<Source>,
) -> Option<(Arc<File>, usize)> {
    let name = file.at(file.sections[heir].parent.as_ref()?);
    let within = |file: &Arc<File>| Some((file.clone(), file.find(name)?));
    let earlier = || within(file).filter(|&(_, section)| section < heir);
    within(&BUILT_IN).or_else(earlier).or_else(|| {
        let source = elsewhere(name)?;
        within(source.section().filter(|(other, _)| other.text != file.text)?.0)
    })
}

fn no_parent(file: &File, heir: usize, origin: Origin) -> Fault {
    let name = file.parent(heir).unwrap_or_default();
    let known: Vec<String> = built_in_names()
        .chain((0..heir).rev().take(NEIGHBOURS).map(|section| file.name(section)))
        .collect();
    let help = match closest(&name, known.iter().map(String::as_str)) {
        _ if file.find(&name).is_some() => "a parent must come before its heirs".to_owned(),
        Some(known) => format!("did you mean `{known}`?"),
        None => "a parent is an earlier section, or a variant that Fairy-Stockfish has built in"
            .to_owned(),
    };
    Fault::new(origin, format!("unknown parent `{name}`")).help(help)
}
