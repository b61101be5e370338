//! One search: a game, a position in it, and what is asked.

use heterodox_catalog::Catalog;
use heterodox_formats::definition::Definition;
use heterodox_proof::{Goal, Stipulation};
use heterodox_rules::{Bits, Cell, Diagram, Mark, Side, Spec, Wide, fen};

use crate::Language;
use crate::definition::{self, Cast};
use crate::language::Colour;
use crate::problem::{Man, Men, Mistake, Problem, Setting, Twin, game_array, placed, square_name};
use crate::write::Notation;

pub struct Task {
    /// The rules as a game like any other.
    pub definition: Definition,
    /// Its `game` stands at the start of play.
    pub problem: heterodox_proof::Problem,
    pub(crate) language: Language,
    pub(crate) notation: Notation,
}

impl Task {
    /// A task in any game, whose moves are written in that game's own notation.
    pub fn in_game(definition: Definition, problem: heterodox_proof::Problem) -> Task {
        Task { definition, problem, language: Language::English, notation: Notation::OfGame }
    }
}

impl Problem {
    /// For each search of a twin, whether the sides' roles are exchanged.
    pub fn halves(&self) -> &'static [bool] {
        match (self.options.half_duplex, self.options.duplex) {
            (true, _) => &[true],
            (_, true) => &[false, true],
            _ => &[false],
        }
    }

    /// Compiles the rules of one of the [`Problem::twins`], for one of the [`Problem::halves`].
    pub fn task(
        &self,
        twin: &Twin,
        is_exchanged: bool,
        catalog: &Catalog,
    ) -> Result<Task, Mistake> {
        let setting = &twin.setting;
        let fault = |message: String| Mistake::new(twin.span.clone(), message);
        let stipulation: Stipulation =
            setting.stipulation.expect("the reader checks for a stipulation");
        let role = |side: Side| if is_exchanged { !side } else { side };
        let cast = Cast::new(setting, self.keywords);
        let array = game_array(self.keywords);
        let start = match stipulation.goal {
            Goal::Diagram => Some(&array),
            Goal::AToB => Some(
                setting
                    .earlier
                    .as_deref()
                    .ok_or_else(|| fault("a=>b needs two positions".to_owned()))?,
            ),
            _ => None,
        };
        let men = start.unwrap_or(&setting.men);
        let lacks_king =
            self.lacks_king(men).map_err(|(message, help)| fault(message).help(help))?;
        let mut definition = definition::load(
            twin,
            &cast,
            role(stipulation.defender()),
            lacks_king,
            self.keywords,
            catalog,
        )?;
        let spec = definition.game.spec();
        let place = |men| self.place(men, setting, &cast, spec).map_err(fault);
        let target = start.map(|_| place(&setting.men)).transpose()?;
        let mut diagram = place(men)?;
        diagram.side = role(stipulation.first_side(&self.options.search));
        diagram.turn = diagram.side as u32;
        self.give_rights(men, &mut diagram);
        definition.game.set_up(&diagram).map_err(|faults| fault(faults[0].to_string()))?;
        let game = definition.game.clone();
        let notation = Notation::popeye(game.spec(), &cast, setting, self);
        let problem =
            heterodox_proof::Problem { game, stipulation, options: self.options.search, target };
        Ok(Task { definition, problem, language: self.language, notation })
    }

    fn lacks_king(&self, men: &Men) -> Result<bool, (String, &'static str)> {
        let mut lacks_king = false;
        for (side, enemy) in [(Side::White, Colour::Black), (Side::Black, Colour::White)] {
            let royals =
                placed(men).filter(|(_, man)| man.colour != enemy && man.is_royal()).count();
            if royals == 0 && !self.options.no_king[side] {
                let help = ["`Option NoWk` allows that", "`Option NoBk` allows that"][side];
                return Err((format!("{side} has no king"), help));
            } else if royals > 1 {
                return Err((format!("{side} has {royals} royal pieces"), "a side may have one"));
            }
            lacks_king |= royals == 0;
        }
        Ok(lacks_king)
    }

    /// The men go through the FEN reader, which knows the flag that each attribute's `sign` stands for.
    fn place(
        &self,
        men: &Men,
        setting: &Setting,
        cast: &Cast,
        spec: &Spec,
    ) -> Result<Diagram, String> {
        let given = setting.conditions.iter().flat_map(|condition| condition.row().words("gives"));
        let given: Vec<_> = given.filter_map(|name| self.keywords.attribute(name)).collect();
        let token = |man: &Man| {
            let given = given.iter().filter(|row| !man.is_royal() && !man.attributes.contains(row));
            let mut signs: Vec<&str> =
                man.attributes.iter().chain(given).filter_map(|row| row.get("sign")).collect();
            signs.sort_by_key(|sign| !sign.starts_with('{'));
            let symbol = cast.symbol(man.walk);
            let symbol = if man.colour == Colour::Black { symbol.to_lowercase() } else { symbol };
            let neutral = if man.colour == Colour::Neutral { "=" } else { "" };
            format!("{neutral}({symbol}){}", signs.concat().replace("}{", ""))
        };
        let mut tokens: Vec<Option<String>> =
            men.iter().map(|man| man.as_ref().map(token)).collect();
        for condition in &setting.conditions {
            let Some(placed) = condition.row().get("places") else { continue };
            for &cell in condition.squares() {
                if tokens[cell.index()].replace(placed.to_owned()).is_some_and(|old| old != placed)
                {
                    return Err(format!(
                        "{} is not free for the {}",
                        square_name(cell),
                        condition.row().english()
                    ));
                }
            }
        }
        let rank = |rank: &[Option<String>]| {
            let run =
                |run: &[Option<String>]| run[0].clone().unwrap_or_else(|| run.len().to_string());
            rank.chunk_by(|a, b| a.is_none() && b.is_none()).map(run).collect::<String>()
        };
        let text = tokens.chunks(8).rev().map(rank).collect::<Vec<_>>().join("/");
        fen::read(spec, &text).map_err(|error| error.message)
    }

    fn give_rights(&self, men: &Men, diagram: &mut Diagram) {
        let array = game_array(self.keywords);
        let is_unmoved = |&(cell, man): &(Cell, &Man)| {
            let is_home = |home: &Man| {
                home.walk == man.walk && [home.colour, Colour::Neutral].contains(&man.colour)
            };
            (man.walk.is("K") || man.walk.is("R"))
                && array[cell.index()].as_ref().is_some_and(is_home)
                && !self.options.moved.has(cell)
        };
        diagram.unmoved = Wide::of(placed(men).filter(is_unmoved).map(|(cell, _)| cell));
        if let [_, ref skipped @ .., end] = self.options.en_passant[..]
            && diagram.piece_on(end).belongs_to(!diagram.side)
        {
            diagram.marks.extend(
                skipped.iter().map(|&cell| Mark { name: Mark::EN_PASSANT, cells: [cell, end] }),
            );
            diagram.marks.sort();
        }
    }
}
