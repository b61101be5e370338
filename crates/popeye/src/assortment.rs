//! One game with every piece that has a code, from which an editor takes its men.

use heterodox_catalog::Catalog;
use heterodox_formats::definition::Definition;
use heterodox_rules::Side;

use crate::definition::{self, Cast};
use crate::language::Colour;
use crate::problem::{Man, NO_MEN, Setting, Walk};
use crate::{Keywords, Mistake, Twin};

impl Keywords {
    /// The game, and the English code of each of its piece types.
    pub fn assortment(
        &'static self,
        catalog: &Catalog,
    ) -> Result<(Definition, Vec<&'static str>), Mistake> {
        let rows = || self.pieces.iter().filter(|row| row.is_supported());
        let man =
            |row| Man { colour: Colour::White, walk: Walk::Listed(row), attributes: Vec::new() };
        let setting = Setting {
            men: NO_MEN,
            buried: rows().map(|row| (heterodox_rules::Cell(0), man(row))).collect(),
            earlier: None,
            conditions: Vec::new(),
            stipulation: None,
        };
        let cast = Cast::new(&setting, self);
        let twin = Twin { label: None, heading: String::new(), span: 0..0, setting };
        let definition = definition::load(&twin, &cast, Side::Black, false, self, catalog)?;
        let code =
            |symbol: &str| rows().find(|row| row.symbol() == symbol).map(crate::Row::english);
        let pieces = definition.game.spec().pieces.iter();
        let codes = pieces.map(|piece| code(&piece.symbols[0]).unwrap_or_default()).collect();
        Ok((definition, codes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_defines_each_fairy_piece_as_the_solver_does() {
        let page = include_str!("../../../docs/fairy-pieces.md");
        let keywords = Keywords::built_in();
        let (_, codes) = keywords.assortment(&Catalog::built_in()).unwrap();
        assert!(codes.len() > 90);
        for code in codes.iter().filter(|code| !["K", "Q", "R", "B", "S", "P"].contains(code)) {
            let row = keywords.piece(code).unwrap();
            let name = format!("name = \"{}\"", row.get("name").unwrap());
            let (_, rest) = page.split_once(&name).unwrap_or_else(|| panic!("no {name}"));
            let entry = rest.split("name = ").next().unwrap();
            for line in row.get("piece").unwrap().lines() {
                let line = line
                    .replace("$promotions", "Q R B N")
                    .replace("$marine_promotions", "SI TR ND MS");
                assert!(entry.contains(&line), "{name}: {line}");
            }
        }
    }
}
