//! A twin's rules as an ordinary definition: chess, the twin's pieces, and one ingredient a condition.

use std::fmt::Write;

use heterodox_catalog::Catalog;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{Choices, Definition, Library, Source};
use heterodox_rules::Side;

use crate::problem::{Argument, Clause, Man, Mistake, Setting, Twin, Walk, square_name};
use crate::{Keywords, Language, Row, mixtures};

const NO_DRAWS: &str = "endings = { repetition = false, move_limit = false }";

/// The walks that a twin's definition declares.
pub(crate) struct Cast {
    pub walks: Vec<Walk>,
    /// The walks of the diagram to which any pawn may promote, besides its usual ones.
    promotions: Vec<Walk>,
    /// Those replace the usual ones.
    are_only_promotions: bool,
    /// The symbols of further promotions, which a condition defines by itself.
    extra_promotions: Vec<&'static str>,
}

impl Cast {
    pub fn new(setting: &Setting, keywords: &'static Keywords) -> Cast {
        let listed = |code| keywords.piece(code).map(Walk::Listed);
        let mut walks = Vec::new();
        let orthodox = ["K", "Q", "R", "B", "S", "P"].into_iter().filter_map(listed);
        extend_unique(&mut walks, orthodox.chain(setting.all_men().map(|man| man.walk)));
        let is_promotable = |walk: &Walk| !matches!(walk, Walk::Listed(row) if row.get("promotable") == Some("false"));
        let mut promotions: Vec<Walk> =
            setting.all_men().map(|man| man.walk).filter(is_promotable).collect();
        let mut are_only_promotions = false;
        for clause in setting.conditions.iter().flat_map(|condition| &condition.clauses) {
            extend_unique(&mut walks, clause.row.words("needs").filter_map(listed));
            if let Argument::Pieces(named) = &clause.argument {
                extend_unique(&mut walks, named.iter().copied());
                if clause.row.english() == "PromOnly" {
                    (promotions, are_only_promotions) = (named.clone(), true);
                }
            }
        }
        let needed: Vec<Walk> =
            rows(&walks).flat_map(|row| row.words("needs")).filter_map(listed).collect();
        extend_unique(&mut walks, needed);
        let named =
            |key| setting.conditions.iter().flat_map(move |condition| condition.row().words(key));
        let is_allowed = |symbol: &&str| named("never_promotes_to").all(|other| other != *symbol);
        Cast {
            walks,
            promotions,
            are_only_promotions,
            extra_promotions: named("promotes_to").filter(is_allowed).collect(),
        }
    }

    pub fn symbol(&self, walk: Walk) -> String {
        if let Walk::Listed(row) = walk {
            return row.symbol().to_owned();
        }
        let number = self.walks.iter().position(|&other| other == walk).unwrap_or(0);
        let letter = |number: usize| char::from(b'A' + (number % 26) as u8);
        format!("HU{}{}", letter(number / 26), letter(number))
    }

    fn symbols(&self, walks: impl IntoIterator<Item = Walk>) -> String {
        let mut unique = Vec::new();
        extend_unique(&mut unique, walks);
        unique.into_iter().map(|walk| self.symbol(walk)).collect::<Vec<_>>().join(" ")
    }

    fn declarations(&self) -> String {
        let mut text = String::new();
        for &walk in &self.walks {
            let (name, body) = match walk {
                Walk::Listed(row) => (
                    row.get("name").unwrap_or_default().to_owned(),
                    row.get("piece").unwrap_or_default().to_owned(),
                ),
                Walk::Hunter(forward, back) => (
                    format!("{} hunter", walk.code(Language::English)),
                    crate::hunters::declaration(forward, back),
                ),
            };
            let symbol = self.symbol(walk);
            let body = self.fill(&body, &symbol);
            let _ = write!(text, "[pieces.{symbol}]\nname = \"{name}\"\n{body}\n");
        }
        text
    }

    /// Fills in the `$` words of a row's text.
    fn fill(&self, text: &str, argument: &str) -> String {
        let list = |usual| {
            let usual = if self.are_only_promotions { "" } else { usual };
            format!(
                "{usual} {} {}",
                self.symbols(self.promotions.iter().copied()),
                self.extra_promotions.join(" ")
            )
        };
        text.replace("$promotions", &list("Q R B N"))
            .replace("$marine_promotions", &list("SI TR ND MS"))
            .replace('$', argument)
    }

    fn clause_rules(&self, Clause { row, argument }: &Clause, defender: Side) -> String {
        let argument = match argument {
            Argument::Nothing => String::new(),
            Argument::Squares(cells) => {
                cells.iter().copied().map(square_name).collect::<Vec<_>>().join(", ")
            }
            Argument::Pieces(walks) => self.symbols(walks.iter().copied()),
            Argument::Number(number) => number.to_string(),
        };
        let sides = ["white", "black"];
        let rules = row.get("rules").unwrap_or_default();
        self.fill(
            &rules.replace("$defender", sides[defender]).replace("$attacker", sides[!defender]),
            &argument,
        )
    }
}

fn extend_unique<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

fn rows(walks: &[Walk]) -> impl Iterator<Item = &'static Row> {
    walks.iter().filter_map(|walk| if let Walk::Listed(row) = walk { Some(*row) } else { None })
}

/// The attributes that some man has.
pub(crate) fn attributes(
    setting: &Setting,
    keywords: &'static Keywords,
) -> impl Iterator<Item = &'static Row> {
    keywords
        .attributes
        .iter()
        .filter(|row| setting.all_men().any(|man| man.attributes.contains(row)))
}

/// The conditions that those attributes switch on.
pub(crate) fn implied(
    setting: &Setting,
    keywords: &'static Keywords,
) -> impl Iterator<Item = &'static Row> {
    attributes(setting, keywords).filter_map(|row| keywords.condition(row.get("implies")?))
}

/// Made-up files, which extend each other by their numbers and the catalogue's games by name.
struct Layers<'c> {
    catalog: &'c Catalog,
    sources: Vec<Source>,
}

impl Library for Layers<'_> {
    fn parent(&self, name: &str, heir: &Source) -> Result<Source, Diagnostic> {
        let own = name.parse().ok().and_then(|number: usize| self.sources.get(number));
        own.map_or_else(|| self.catalog.parent(name, heir), |source| Ok(source.clone()))
    }
}

impl Layers<'_> {
    /// Lays `rules` over `parents`, and returns the new file's number.
    fn add(&mut self, name: &str, parents: &[&str], is_ingredient: bool, rules: &str) -> usize {
        let extends = if parents.is_empty() {
            String::new()
        } else {
            format!("extends = \"{}\"\n", parents.join("+"))
        };
        let text = format!("name = \"{name}\"\ningredient = {is_ingredient}\n{extends}{rules}");
        self.sources.push(Source::new(&name.to_lowercase(), name, &text));
        self.sources.len() - 1
    }
}

/// The rules that pieces and attributes bring, in which texts under one key are joined.
fn joined(rules: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in rules.iter().flat_map(|rules| rules.lines()) {
        let text = line
            .split_once('"')
            .filter(|(key, rest)| key.ends_with("= ") && rest.matches('"').count() == 1);
        let known =
            |(key, rest)| Some((lines.iter().position(|known| known.starts_with(key))?, rest));
        match text.and_then(known) {
            _ if lines.iter().any(|known| known == line) => {}
            Some((index, rest)) => {
                lines[index] = format!("{} {rest}", lines[index].trim_end_matches('"'));
            }
            None => lines.push(line.to_owned()),
        }
    }
    lines.join("\n")
}

/// `defender` is the side that a condition binds unless it names one.
pub(crate) fn load(
    twin: &Twin,
    cast: &Cast,
    defender: Side,
    lacks_king: bool,
    keywords: &'static Keywords,
    catalog: &Catalog,
) -> Result<Definition, Mistake> {
    let setting = &twin.setting;
    mixtures::refuse(twin, keywords)?;
    let mut brought: Vec<(&Row, String)> =
        rows(&cast.walks).map(|row| (row, row.symbol().to_owned())).collect();
    brought.extend(attributes(setting, keywords).map(|row| {
        let bearers = setting.all_men().filter(|man: &&Man| man.attributes.contains(&row));
        (row, cast.symbols(bearers.map(|man| man.walk)))
    }));
    let rules_with = |game| {
        let rows = brought.iter().filter(|(row, _)| row.get("game") == game);
        joined(
            &rows
                .map(|(row, own)| cast.fill(row.get("rules").unwrap_or_default(), own))
                .collect::<Vec<_>>(),
        )
    };
    let royals = if lacks_king { "optional" } else { "each" };
    let mut layers = Layers { catalog, sources: Vec::new() };
    let base = format!("{NO_DRAWS}\nroyals = \"{royals}\"\n{}", cast.declarations());
    let base = layers.add("Pieces", &["chess"], false, &base).to_string();
    let mut parts = vec![layers.add("Problem", &[&base], false, &rules_with(None))];
    let mut games = Vec::new();
    extend_unique(&mut games, brought.iter().filter_map(|(row, _)| row.get("game")));
    for game in games {
        parts.push(layers.add(game, &[game], true, &rules_with(Some(game))));
    }
    for condition in &setting.conditions {
        let mut last: Option<usize> = None;
        for clause in &condition.clauses {
            let below = last.map(|number| number.to_string());
            let parents: Vec<&str> =
                below.as_deref().into_iter().chain(clause.row.get("game")).collect();
            last = Some(layers.add(
                clause.row.english(),
                &parents,
                true,
                &cast.clause_rules(clause, defender),
            ));
        }
        parts.extend(last);
    }
    let parts = parts.into_iter().map(|part| layers.sources[part].clone()).collect();
    Definition::load(parts, &layers, &Choices::default()).map_err(|error| {
        let span = setting.conditions.last().map_or(&twin.span, |condition| &condition.span);
        let conditions =
            setting.conditions.iter().map(|condition| condition.name(Language::English));
        let names: Vec<String> = conditions
            .chain(attributes(setting, keywords).map(|row| row.english().to_owned()))
            .collect();
        let what =
            if names.is_empty() { "this set of pieces".to_owned() } else { names.join(" with ") };
        Mistake::new(span.clone(), format!("{what} is not supported: {}", error.message))
    })
}
