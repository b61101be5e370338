//! The files that make up a game: its parents, and those of the games that it is combined with.

use heterodox_rules::Spec;
use heterodox_rules::definition::{Fault, Value};

use super::merge::{conflict, merge, take};
use super::{About, Source, about, parse};
use crate::Diagnostic;

const DEEPEST: usize = 32;

/// Where parents are found.
pub trait Library {
    /// The game that `heir` means by `name`.
    fn parent(&self, name: &str, heir: &Source) -> Result<Source, Diagnostic>;
}

/// One file's own rules.
struct Layer {
    source: usize,
    name: String,
    ingredient: bool,
    rules: Value,
    /// Its own source, and those of the games that it extends.
    lineage: Vec<usize>,
}

/// Layers in the order in which they apply.
pub(super) struct Stack {
    pub about: About,
    layers: Vec<Layer>,
}

pub(super) fn stack(
    parts: Vec<Source>,
    library: &dyn Library,
    sources: &mut Vec<Source>,
) -> Result<Stack, Fault> {
    let chains = parts
        .into_iter()
        .map(|part| chain(part, library, sources))
        .collect::<Result<Vec<_>, _>>()?;
    let (abouts, chains): (Vec<About>, Vec<Vec<Layer>>) = chains.into_iter().unzip();
    // Added to a game, an ingredient leaves behind the game that it is played with on its own.
    let has_base = abouts.iter().any(|about| !about.ingredient);
    let mut layers: Vec<Layer> = Vec::new();
    for (about, chain) in abouts.iter().zip(chains) {
        for layer in
            chain.into_iter().filter(|layer| layer.ingredient || !about.ingredient || !has_base)
        {
            if layers.iter().all(|known| known.source != layer.source) {
                layers.push(layer);
            }
        }
    }
    if abouts.len() > 1 {
        let added: Vec<usize> =
            layers.iter().filter(|layer| layer.ingredient).map(|layer| layer.source).collect();
        layers.sort_by_key(|layer| layer.lineage.iter().any(|source| added.contains(source)));
    }
    Ok(Stack { about: About::combined(abouts), layers })
}

/// A game's layers, its furthest ancestor first.
fn chain(
    game: Source,
    library: &dyn Library,
    sources: &mut Vec<Source>,
) -> Result<(About, Vec<Layer>), Fault> {
    let (mut abouts, mut layers) = (Vec::new(), Vec::<Layer>::new());
    let mut next = Some(game);
    while let Some(source) = next.take() {
        let index =
            sources.iter().position(|known| known.is_same_file(&source)).unwrap_or_else(|| {
                sources.push(source);
                sources.len() - 1
            });
        let mut rules = parse::parse(&sources[index], index)?;
        let about = About::read(&sources[index].id, &rules)?;
        if let Some((name, value)) = about.extends.as_ref().zip(rules.get("extends")) {
            let parent = library.parent(name, &sources[index]);
            let parent =
                parent.map_err(|error| Fault { help: error.help, ..value.fault(error.message) })?;
            let heirs = layers.iter().map(|layer| layer.source).chain([index]);
            if heirs.map(|heir| &sources[heir]).any(|heir| heir.is_same_file(&parent)) {
                return Err(value.fault("these games extend each other in a circle"));
            } else if layers.len() + 1 == DEEPEST {
                return Err(value.fault(format!("inheritance may be at most {DEEPEST} files deep")));
            }
            next = Some(parent);
        }
        for key in about::KEYS {
            take(&mut rules, key);
        }
        layers.push(Layer {
            source: index,
            name: about.name.clone(),
            ingredient: about.ingredient,
            rules,
            lineage: Vec::new(),
        });
        for layer in &mut layers {
            layer.lineage.push(index);
        }
        abouts.push(about);
    }
    layers.reverse();
    Ok((abouts.swap_remove(0), layers))
}

impl Stack {
    pub fn merged(&self) -> Result<Value, Fault> {
        let mut rules = self.layers[0].rules.clone();
        for (index, layer) in self.layers.iter().enumerate().skip(1) {
            // An ingredient overrules the game that it is added to, but equals must agree.
            let is_rival = |other: &&Layer| {
                other.ingredient == layer.ingredient && !layer.lineage.contains(&other.source)
            };
            for rival in self.layers[..index].iter().filter(is_rival) {
                if let Some((key, theirs, ours)) = conflict(&rival.rules, &layer.rules) {
                    let message = format!(
                        "{} and {} do not combine: each sets `{key}`",
                        rival.name, layer.name
                    );
                    return Err(
                        Fault::new(ours.origin, message).also(theirs.origin, "also set here")
                    );
                }
            }
            merge(&mut rules, &layer.rules);
        }
        Ok(rules)
    }

    /// Refuses a promotion rank that was numbered for a board of another height.
    pub fn check_inherited_zones(&self, spec: &Spec) -> Result<(), Fault> {
        for zone in spec.pieces.iter().filter_map(|piece| Some(&piece.promotion.as_ref()?.zone)) {
            let Some(layer) = self.layers.iter().find(|layer| layer.source == zone.origin.source)
            else {
                continue;
            };
            let mut ancestors =
                self.layers.iter().rev().filter(|other| layer.lineage.contains(&other.source));
            let start = ancestors.find_map(|layer| layer.rules.get("start")?.text().ok());
            let ranks = start.map_or(spec.board.ranks, |start| start.split('/').count());
            let is_numbered = zone
                .text
                .to_lowercase()
                .split(',')
                .any(|item| !item.contains("last") && item.contains(char::is_numeric));
            if is_numbered && ranks != spec.board.ranks {
                let message = format!(
                    "this board has {} ranks, but inherits a promotion zone meant for {ranks}",
                    spec.board.ranks
                );
                return Err(Fault::new(spec.start_origin, message)
                    .also(zone.origin, "inherited from here")
                    .help("give the piece's `promotion.zone` again; `last rank` suits any board"));
            }
        }
        Ok(())
    }
}
