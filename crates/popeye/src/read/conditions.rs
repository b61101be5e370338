//! `Condition`.

use super::words::Word;
use super::{Reader, not_supported};
use crate::problem::{Argument, Clause, Condition, Mistake};
use crate::{Row, Takes};

/// The families after which Popeye takes every modifier of Circe.
const REBIRTH_FAMILIES: [&str; 4] = ["circe", "anticirce", "mars", "phantom"];

impl Reader<'_> {
    pub(super) fn conditions(&mut self, conditions: &mut Vec<Condition>) -> Result<(), Mistake> {
        while let Some(word) = self.words.peek() {
            let mut modifiers = self.keywords.unsupported("other_modifiers", self.language);
            if let Some(name) = modifiers.find(|name| word.is(name)) {
                return Err(not_supported(word, "modifier", name));
            }
            let names =
                self.rows(self.keywords.conditions.iter()).chain(self.unsupported("conditions"));
            let Some(row) = self.keyword("condition", names)? else { break };
            let mut clauses = vec![self.clause(row)?];
            while let Some(modifier) = self.modifier(row.get("modifiers").unwrap_or_default())? {
                let clause = self.clause(modifier)?;
                clauses.retain(|known| known.row != modifier);
                clauses.push(clause);
            }
            // Saying a condition again adds to its squares or pieces, and to its modifiers.
            match conditions.iter_mut().find(|known| known.row() == row) {
                Some(known) => merge(&mut known.clauses, clauses, word)?,
                None => conditions.push(Condition { clauses, span: word.span() }),
            }
        }
        Ok(())
    }

    fn modifier(&mut self, family: &'static str) -> Result<Option<&'static Row>, Mistake> {
        let of = |family| self.keywords.modifiers.iter().filter(move |row| row.family == family);
        let mut names: Vec<_> = self.rows(of(family)).collect();
        if REBIRTH_FAMILIES.contains(&family) {
            let others = REBIRTH_FAMILIES
                .into_iter()
                .flat_map(of)
                .map(|row| (self.language.of(row.names), None));
            for other in others.chain(self.unsupported("rebirth_modifiers")) {
                if names.iter().all(|known| known.0 != other.0) {
                    names.push(other);
                }
            }
        }
        self.keyword("modifier", names.into_iter())
    }

    fn clause(&mut self, row: &'static Row) -> Result<Clause, Mistake> {
        let argument = match row.takes() {
            Takes::Nothing => Argument::Nothing,
            Takes::Squares => Argument::Squares(self.words.squares()?),
            Takes::Number => Argument::Number(self.words.number(0)?),
            Takes::Pieces => {
                let mut walks = vec![self.expect_walk()?];
                while let Some(word) = self.words.peek()
                    && let Some(walk) = self.next_walk()?
                {
                    walks.push(walk);
                    word.limit(walks.len(), "pieces")?;
                }
                Argument::Pieces(walks)
            }
        };
        Ok(Clause { row, argument })
    }
}

fn merge(known: &mut Vec<Clause>, clauses: Vec<Clause>, word: Word) -> Result<(), Mistake> {
    for clause in clauses {
        let same = known.iter_mut().find(|known| known.row == clause.row);
        match (same.map(|same| &mut same.argument), clause.argument) {
            (Some(Argument::Squares(old)), Argument::Squares(new)) => {
                old.extend(new);
                word.limit(old.len(), "squares")?;
            }
            (Some(Argument::Pieces(old)), Argument::Pieces(new)) => {
                old.extend(new);
                word.limit(old.len(), "pieces")?;
            }
            (Some(old), new) => *old = new,
            (None, argument) => known.push(Clause { argument, ..clause }),
        }
    }
    Ok(())
}
