//! A game's piece types, under ChessV's letters.

use heterodox_rules::definition::{Data, Entry, Fault, Origin, Value, excerpt};
use heterodox_rules::{PieceType, Side, mechanisms};

use super::base::{self, Base};
use super::games::army_letters;
use super::syntax::{File, Word};
use super::types::{Nature, Type};
use super::{calls, lists, plain};
use crate::definition::{Library, OptionValues, tree};

pub struct Man {
    /// What lists of pieces call it until [`Roster::finish`].
    pub key: String,
    /// Its letters, for White and for Black. An array may have to write them after `_`.
    pub symbols: [String; 2],
    pub is_underscored: bool,
    pub types: Vec<&'static Type>,
    /// Its type in the base game, unless it was added.
    pub kind: Option<PieceType>,
    pub table: Value,
    pub removed_at: Option<Origin>,
    /// Where it was given its letters, and whether by name.
    pub origin: Origin,
    pub is_renamed: bool,
}

pub struct Roster {
    pub men: Vec<Man>,
    /// The base game's rules, as they have been changed so far.
    pub rules: Value,
    /// For each side, letters that mean these men whatever their symbols are.
    army_letters: [Vec<(&'static str, usize)>; 2],
}

impl Man {
    pub fn name(&self) -> &str {
        self.table.get("name").and_then(|name| name.text().ok()).unwrap_or(&self.key)
    }

    pub fn is(&self, internal: &str) -> bool {
        self.types.iter().any(|known| known.name == internal)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.table.get(flag).is_some_and(|value| !value.is_off())
    }
}

impl Roster {
    /// The base game's pieces under ChessV's letters, after the file's calls.
    pub fn new(base: &Base, file: &mut File, library: &dyn Library) -> Result<Roster, Fault> {
        let (origin, spec) = (file.base.origin, base.definition.game.spec());
        let rules = tree::moved(base.definition.rules(), origin);
        let man = |kind: PieceType| {
            let (piece, table) =
                (spec.piece(kind), piece_table(&rules, &spec.piece(kind).symbols[0]));
            Man {
                key: piece.symbols[0].clone(),
                symbols: piece.symbols.clone(),
                is_underscored: false,
                types: Type::of(piece, spec, base.id()),
                kind: Some(kind),
                table,
                removed_at: None,
                origin,
                is_renamed: false,
            }
        };
        let men = spec.types().map(man).collect();
        let mut roster = Roster { men, rules, army_letters: Default::default() };
        for (letter, name) in base.internal.iter().flat_map(|game| game.letters(file.is_second)) {
            if let Some(index) = roster.find(name) {
                roster.men[index].symbols = [letter; 2].map(String::from);
            }
        }
        roster.army_letters = ["white-army", "black-army"].map(|name| {
            let army = base.definition.options.iter().find(|army| plain(&army.name) == plain(name));
            let letters = army.into_iter().flat_map(|army| army_letters(&army.chosen));
            letters.filter_map(|(letter, name)| Some((letter, roster.find(name)?))).collect()
        });
        calls::apply(file, &mut roster, library)?;
        roster.check_symbols()?;
        Ok(roster)
    }

    /// The men that have not been removed, with their places.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Man)> + Clone {
        self.men.iter().enumerate().filter(|(_, man)| man.removed_at.is_none())
    }

    /// The man with this internal name or, failing that, with this name in the game.
    pub fn find(&self, name: &str) -> Option<usize> {
        let by_type = Type::named(name).and_then(|known| self.of_type(known));
        let by_name = || self.present().find(|(_, man)| plain(man.name()) == plain(name));
        by_type.or_else(|| by_name().map(|(index, _)| index))
    }

    /// The same, but `Knight` is both sides' augmented knights.
    pub fn find_all(&self, name: &str) -> Vec<usize> {
        let is_augmented = |man: &Man| {
            man.name().split_once('+').is_some_and(|(own, _)| plain(own) == plain(name))
        };
        let augmented = self.present().filter(|(_, man)| is_augmented(man)).map(|(index, _)| index);
        self.find(name).map_or_else(|| augmented.collect(), |index| vec![index])
    }

    fn of_type(&self, known: &Type) -> Option<usize> {
        self.present().find(|(_, man)| man.is(known.name)).map(|(index, _)| index)
    }

    /// The letters that a side may use, each with its man. The first that fits is meant.
    pub fn alphabet(&self, side: Side) -> Vec<(&str, usize)> {
        let holds = |&(_, index): &(&str, usize)| {
            self.men[index].removed_at.is_none() && !self.men[index].is_renamed
        };
        let army = self.army_letters[side].iter().copied().filter(holds);
        army.chain(self.present().map(|(index, man)| (&*man.symbols[side], index))).collect()
    }

    pub fn add(&mut self, name: &Word, library: &dyn Library) -> Result<(), Fault> {
        let (known, origin) = (calls::internal(name)?, name.origin);
        if self.of_type(known).is_some() {
            return Ok(());
        }
        let (key, mut table) = (format!("#{}", self.men.len()), tree::table(origin));
        let mut set = |path, data| tree::set(&mut table, path, data, origin);
        match known.nature {
            Nature::King => {
                set("name", tree::text(known.name));
                set("moves", tree::text("K"));
                set("royal", Data::Bool(true));
            }
            Nature::Officer(moves) => {
                set("name", tree::text(known.name));
                set("moves", tree::text(moves));
            }
            Nature::Pawn(moves, _) => {
                set("name", tree::text(known.name));
                set("moves", tree::text(moves));
                set("pawn", Data::Bool(true));
                // It promotes as the game's own pawn does.
                let mut pawns = self.men.iter().filter(|man| man.has("pawn"));
                if let Some(rule) = pawns.find_map(|man| man.table.get("promotion")) {
                    set("promotion", rule.data.clone());
                }
            }
            Nature::Borrowed(game, called) => {
                table =
                    self.borrow(known, (game, called), &key, origin, library).ok_or_else(|| {
                        name.fault(format!("the {} cannot be added to a game", known.name))
                    })?;
            }
        }
        self.men.push(Man {
            key,
            symbols: [known.letter; 2].map(String::from),
            is_underscored: false,
            types: vec![known],
            kind: None,
            table,
            removed_at: None,
            origin,
            is_renamed: false,
        });
        Ok(())
    }

    /// A piece's table from the game that has it. The mechanisms that name it there come with it.
    fn borrow(
        &mut self,
        known: &Type,
        (game, called): (&str, &str),
        key: &str,
        origin: Origin,
        library: &dyn Library,
    ) -> Option<Value> {
        let options = base::built_in(game, Vec::new(), library)?.options;
        let choice = options.into_iter().filter_map(|option| {
            let OptionValues::Words(words) = option.values else { return None };
            Some((option.name, words.into_iter().find(|word| plain(word) == plain(called))?))
        });
        let lender = base::built_in(game, choice.collect(), library)?;
        let spec = lender.game.spec();
        let piece = spec.pieces.iter().find(|piece| Type::of(piece, spec, game) == [known])?;
        let symbols = spec.pieces.iter().map(|other| other.symbols[0].clone());
        let symbols: Vec<_> = symbols
            .map(|symbol| (symbol.clone(), (symbol == piece.symbols[0]).then(|| key.to_owned())))
            .collect();
        let rules = tree::moved(lender.rules(), origin);
        let mut lent = tree::table(origin);
        for mechanism in mechanisms::keys() {
            let Some(mut rule) = rules.get(mechanism).cloned() else { continue };
            if lists::relabel(&mut rule, &symbols) && lists::mentions(&rule, key) {
                tree::set(&mut lent, mechanism, rule.data, origin);
            }
        }
        lists::graft(&mut self.rules, &lent, key);
        Some(piece_table(&rules, &piece.symbols[0]))
    }

    fn check_symbols(&self) -> Result<(), Fault> {
        for (index, man) in self.present() {
            let is_twin = |&(_, other): &(usize, &Man)| {
                Side::BOTH.iter().any(|&side| other.symbols[side] == man.symbols[side])
            };
            if let Some((_, twin)) = self.present().take_while(|&(at, _)| at < index).find(is_twin)
            {
                let culprit = if twin.is_renamed && !man.is_renamed { twin } else { man };
                let (names, letter) = ([twin.name(), man.name()].map(excerpt), &man.symbols[0]);
                let message =
                    format!("the {} both have the letter {letter}", names.join(" and the "));
                return Err(Fault::new(culprit.origin, message)
                    .help("give one another with `change-piece-name`, or remove it"));
            }
        }
        Ok(())
    }

    /// The rules, with every man under its symbol.
    pub fn finish(mut self) -> Value {
        let symbol = |man: &Man| man.removed_at.is_none().then(|| man.symbols[0].clone());
        let symbols: Vec<_> = self.men.iter().map(|man| (man.key.clone(), symbol(man))).collect();
        let mut pieces = Vec::new();
        for mut man in self.men.into_iter().filter(|man| man.removed_at.is_none()) {
            let [white, black] = man.symbols;
            lists::relabel(&mut man.table, &symbols);
            drop_without(&mut man.table, "promotion", "to");
            tree::remove(&mut man.table, "black_symbol");
            if black != white {
                tree::set(&mut man.table, "black_symbol", tree::text(black), man.origin);
            }
            pieces.push(Entry { key: white, origin: man.origin, value: man.table });
        }
        let origin = self.rules.origin;
        tree::remove(&mut self.rules, "pieces");
        let before = self.rules.clone();
        lists::relabel(&mut self.rules, &symbols);
        drop_without(&mut self.rules, "immobilize", "by");
        for rule in mechanisms::keys() {
            if before.get(rule).is_some_and(|rule| rule.get("pieces").is_some()) {
                drop_without(&mut self.rules, rule, "pieces");
            }
        }
        tree::set(&mut self.rules, "pieces", Data::Table(pieces), origin);
        self.rules
    }
}

fn piece_table(rules: &Value, symbol: &str) -> Value {
    let table = rules.get("pieces").and_then(|pieces| pieces.get(symbol));
    table.expect("a compiled piece has a table").clone()
}

/// Removes a rule that has lost the pieces that it is about.
fn drop_without(table: &mut Value, rule: &str, key: &str) {
    if table.get(rule).is_some_and(|rule| rule.is_table() && rule.get(key).is_none()) {
        tree::remove(table, rule);
    }
}
