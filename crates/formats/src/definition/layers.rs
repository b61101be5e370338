//! The files that make up a game: its parents, and those of the games that it is combined with.

use std::sync::Arc;

use heterodox_rules::definition::{Fault, Origin, Value};
use heterodox_rules::{Spec, fen};

use super::merge::{conflicts, merge, take};
use super::{About, Source, about, parse};
use crate::chessv::{self, Extras};
use crate::{Diagnostic, ini};

/// A parent counts each time that it is named.
const MOST_FILES: usize = 100;

/// Where parents are found.
pub trait Library {
    /// The game that `heir` means by `name`.
    fn parent(&self, name: &str, heir: &Source) -> Result<Source, Diagnostic>;
}

/// One file's own rules.
#[derive(Clone)]
struct Layer {
    source: usize,
    name: String,
    ingredient: bool,
    rules: Value,
    /// Its own source, and those of the games that it extends.
    lineage: Vec<usize>,
}

/// Layers in the order in which they apply.
#[derive(Clone)]
pub(super) struct Stack {
    pub about: About,
    layers: Vec<Layer>,
    /// The moves and warnings of those parts that are ChessV files. No heir inherits them.
    pub extras: Vec<Arc<Extras>>,
    /// The warnings about those parts, and their ancestors, that are sections of `variants.ini` files.
    pub notices: Vec<Fault>,
}

/// Reads games and their ancestors, and notes each file in `sources`.
pub(super) struct Stacker<'a> {
    library: &'a dyn Library,
    sources: &'a mut Vec<Source>,
    /// The sources whose parents are being read.
    heirs: Vec<usize>,
    files: usize,
}

impl<'a> Stacker<'a> {
    pub fn new(library: &'a dyn Library, sources: &'a mut Vec<Source>) -> Self {
        Stacker { library, sources, heirs: Vec::new(), files: 0 }
    }

    pub fn combination(&mut self, parts: Vec<Source>) -> Result<Stack, Fault> {
        let stacks =
            parts.into_iter().map(|part| self.game(part)).collect::<Result<Vec<_>, _>>()?;
        // Added to a game, an ingredient leaves behind the game that it is played with on its own.
        let has_base = stacks.iter().any(|stack| !stack.about.ingredient);
        let (mut abouts, mut layers) = (Vec::new(), Vec::<Layer>::new());
        let extras = stacks.iter().flat_map(|stack| stack.extras.clone()).collect();
        let notices = stacks.iter().flat_map(|stack| stack.notices.clone()).collect();
        for stack in stacks {
            let is_added = has_base && stack.about.ingredient;
            for layer in stack.layers.into_iter().filter(|layer| layer.ingredient || !is_added) {
                if layers.iter().all(|known| known.source != layer.source) {
                    layers.push(layer);
                }
            }
            abouts.push(stack.about);
        }
        if abouts.len() > 1 {
            let added: Vec<usize> =
                layers.iter().filter(|layer| layer.ingredient).map(|layer| layer.source).collect();
            layers.sort_by_key(|layer| layer.lineage.iter().any(|source| added.contains(source)));
        }
        Ok(Stack { about: About::combined(abouts), layers, extras, notices })
    }

    fn game(&mut self, game: Source) -> Result<Stack, Fault> {
        let known = self.sources.iter().position(|known| known.is_same_game(&game));
        let source = known.unwrap_or_else(|| {
            self.sources.push(game);
            self.sources.len() - 1
        });
        if self.sources[source].is_chessv() {
            let (about, rules, extras) =
                chessv::translate(&self.sources[source], source, self.library)?;
            let (name, lineage) = (about.name.clone(), vec![source]);
            let layers = vec![Layer { source, name, ingredient: false, rules, lineage }];
            return Ok(Stack {
                about,
                layers,
                extras: vec![Arc::new(extras)],
                notices: Vec::new(),
            });
        }
        if let Some((file, section)) = self.sources[source].section() {
            let about = ini::about(file, section, source)?;
            let (rules, notices) = ini::translate(&self.sources[source], source, self.library)?;
            let (name, lineage) = (about.name.clone(), vec![source]);
            let layers = vec![Layer { source, name, ingredient: false, rules, lineage }];
            return Ok(Stack { about, layers, extras: Vec::new(), notices });
        }
        let mut rules = parse::parse(&self.sources[source], source)?;
        let about = About::read(&self.sources[source].id, &rules)?;
        let (mut layers, mut notices) = (Vec::new(), Vec::new());
        if let Some((name, value)) = about.extends.as_ref().zip(rules.get("extends")) {
            self.heirs.push(source);
            let parents = self.parents(name, value, source)?;
            Stack { layers, notices, .. } = self.combination(parents)?;
            self.heirs.pop();
        }
        for key in about::KEYS {
            take(&mut rules, key);
        }
        let lineage = layers.iter().map(|layer| layer.source).chain([source]).collect();
        let (name, ingredient) = (about.name.clone(), about.ingredient);
        layers.push(Layer { source, name, ingredient, rules, lineage });
        Ok(Stack { about, layers, extras: Vec::new(), notices })
    }

    /// The game that `name` is, or those that it joins by `+`.
    fn parents(&mut self, name: &str, value: &Value, heir: usize) -> Result<Vec<Source>, Fault> {
        self.files += name.split('+').count();
        if self.files > MOST_FILES {
            return Err(value.fault(format!("a game may inherit from at most {MOST_FILES} files")));
        }
        let find = |name: &str| self.library.parent(name.trim(), &self.sources[heir]);
        let parents =
            find(name).map(|parent| vec![parent]).or_else(|_| name.split('+').map(find).collect());
        let parents =
            parents.map_err(|error| Fault { help: error.help, ..value.fault(error.message) })?;
        let is_heir =
            |parent| self.heirs.iter().any(|&heir| self.sources[heir].is_same_game(parent));
        if parents.iter().any(is_heir) {
            return Err(value.fault("these games extend each other in a circle"));
        }
        Ok(parents)
    }
}

impl Stack {
    /// Whether the file that holds `heir` extends the other file that holds `ancestor`.
    pub fn inherits(&self, heir: Origin, ancestor: Origin) -> bool {
        let extends =
            |layer: &Layer| layer.source == heir.source && layer.lineage.contains(&ancestor.source);
        heir.source != ancestor.source && self.layers.iter().any(extends)
    }

    pub fn merged(&self) -> Result<Value, Fault> {
        let mut rules = self.layers[0].rules.clone();
        for (index, layer) in self.layers.iter().enumerate().skip(1) {
            // An ingredient overrules the game that it is added to, but equals must agree.
            let is_rival = |other: &&Layer| {
                other.ingredient == layer.ingredient && !layer.lineage.contains(&other.source)
            };
            for rival in self.layers[..index].iter().filter(is_rival) {
                if let Some((key, theirs, ours)) = conflicts(&rival.rules, &layer.rules).first() {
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

    /// Refuses a promotion zone that was spelt out for a board of another size.
    pub fn check_inherited_zones(&self, spec: &Spec) -> Result<(), Fault> {
        for zone in spec.pieces.iter().filter_map(|piece| Some(&piece.promotion.as_ref()?.zone)) {
            let Some(layer) = self.layers.iter().find(|layer| layer.source == zone.origin.source)
            else {
                continue;
            };
            let mut ancestors =
                self.layers.iter().rev().filter(|other| layer.lineage.contains(&other.source));
            let start = ancestors.find_map(|layer| layer.rules.get("start")?.text().ok());
            let Some(widths) = start.and_then(|start| fen::rank_widths(start).ok()) else {
                continue;
            };
            let (files, ranks) = (widths.iter().copied().max().unwrap_or(0), widths.len());
            let is_misfit = |item: &str| {
                let is_relative = item.contains("last") || item.contains("first");
                let is_numbered = !is_relative && item.contains(char::is_numeric);
                let names_files = item.contains("file") || (is_numbered && !item.contains("rank"));
                (is_numbered && ranks != spec.board.ranks)
                    || (names_files && files != spec.board.files)
            };
            if zone.text.to_lowercase().split(',').any(is_misfit) {
                let message = format!(
                    "this {}x{} board inherits a promotion zone meant for {files}x{ranks}",
                    spec.board.files, spec.board.ranks
                );
                return Err(Fault::new(spec.start_origin, message)
                    .also(zone.origin, "inherited from here")
                    .help("give the piece's `promotion.zone` again; `last rank` suits any board"));
            }
        }
        Ok(())
    }
}
