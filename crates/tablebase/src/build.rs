//! Builds a table after those that it depends on.

use std::sync::atomic::Ordering::Relaxed;

use heterodox_rules::{Side, at_width};

use crate::judge::Draft;
use crate::layout::Layout;
use crate::solve::solve;
use crate::survey::survey;
use crate::table::Table;
use crate::value::VOID;
use crate::{Error, Material, Result, Survey, Tablebases, Work};

/// A code and a count, and room for the compressed file.
const BYTES_TO_BUILD: u128 = 4;
/// A code, and its share of the file.
const BYTES_TO_READ: u128 = 3;

/// The tables that an ending needs. Each comes after those that it depends on.
pub struct Plan {
    pub needed: Vec<Material>,
    /// The ending itself, perhaps with the colours exchanged.
    pub target: Material,
}

pub struct Built {
    pub entries: u64,
    /// How many symmetries of the board the rules keep for these men, the identity included.
    pub symmetries: usize,
    pub file_bytes: usize,
    pub survey: Survey,
}

impl Tablebases {
    /// Refuses an ending for which any table would need more than `memory` bytes.
    pub fn plan(&self, material: Material, memory: usize) -> Result<Plan> {
        at_width!(self.game.playing(), it => self.stage(&it.rules, material).map(drop))?;
        let (target, mut needed) = (self.geometry.filed(material), Vec::new());
        self.gather(target, memory as u128, &mut Vec::new(), &mut needed)?;
        needed.pop();
        Ok(Plan { needed, target })
    }

    fn gather(
        &self,
        material: Material,
        limit: u128,
        path: &mut Vec<Material>,
        done: &mut Vec<Material>,
    ) -> Result<()> {
        if done.contains(&material) {
            return Ok(());
        } else if path.contains(&material) {
            return Err(Error::Unsupported("a promotion that can be undone".to_owned()));
        }
        let (entries, successors) = (self.layout(material).entries, self.successors(material));
        let read: u128 = successors.iter().map(|&next| self.layout(next).entries).sum();
        let needed = entries * BYTES_TO_BUILD + read * BYTES_TO_READ;
        if needed > limit {
            return Err(Error::TooLarge { name: self.name(material), entries, needed, limit });
        }
        path.push(material);
        for next in successors {
            self.gather(next, limit, path, done)?;
        }
        done.extend(path.pop());
        Ok(())
    }

    /// Those in which the game can go on.
    fn successors(&self, material: Material) -> Vec<Material> {
        // A side without men is to move, and so has finished, unless it can remove its own.
        let may_be_empty = self.game.upsets().victims;
        let mut successors = Vec::new();
        for next in material.successors(self.game.spec()) {
            let next = self.geometry.filed(next);
            let sides = Side::BOTH.iter().filter(|&&side| next.of_side(side).count() > 0).count();
            if !successors.contains(&next)
                && (sides == 2 || sides == 1 && may_be_empty)
                && at_width!(self.game.playing(), it => self.stage(&it.rules, next).is_ok())
            {
                successors.push(next);
            }
        }
        successors
    }

    /// Whether the folder has a sound file of this table.
    pub fn has(&mut self, material: Material) -> bool {
        self.load(material).is_ok()
    }

    /// Builds a table unless the folder has it, checks every entry, and saves it.
    /// [`Tablebases::has`] must be true of all that it depends on.
    pub fn build(&mut self, material: Material, work: &Work) -> Result<Built> {
        self.tables.iter_mut().for_each(Table::shrink);
        match self.load(material) {
            Ok(()) => return self.verify(self.table(material)?, work),
            Err(later @ Error::LaterFormat(..)) => return Err(later),
            Err(_) => {}
        }
        let (layout, path) = (self.layout(material), self.path(material));
        let fingerprint = self.geometry.fingerprint;
        let codes = self.solve(&layout, false, work)?;
        let bytes = Table::encode(&layout, fingerprint, &|index| codes[index].load(Relaxed), work)?;
        drop(codes);
        // What is checked is the file, as a reader will see it.
        let table = Table::decode(layout, fingerprint, bytes, &path)?;
        let built = self.verify(&table, work)?;
        table.save(&path)?;
        self.tables.push(table);
        Ok(built)
    }

    /// Surveys an ending with distances to the first capture or promotion. Nothing is saved.
    pub fn survey_conversions(&self, material: Material, work: &Work) -> Result<Survey> {
        let layout = self.layout(material);
        let codes = self.solve(&layout, true, work)?;
        let code = |index: usize| codes[index].load(Relaxed);
        self.survey(Draft { layout: &layout, code: &code, to_conversion: true }, work)
    }

    fn verify(&self, table: &Table, work: &Work) -> Result<Built> {
        let (layout, code) = (&table.layout, |index| table.code(index).unwrap_or(VOID));
        Ok(Built {
            entries: layout.entries as u64,
            symmetries: layout.symmetry_count(),
            file_bytes: table.bytes.len(),
            survey: self.survey(Draft { layout, code: &code, to_conversion: false }, work)?,
        })
    }

    fn solve(
        &self,
        layout: &Layout,
        to_conversion: bool,
        work: &Work,
    ) -> Result<Vec<std::sync::atomic::AtomicU16>> {
        at_width!(self.game.playing(), it => solve(&it.rules, self, layout, to_conversion, work))
    }

    fn survey(&self, draft: Draft, work: &Work) -> Result<Survey> {
        at_width!(self.game.playing(), it => survey(&it.rules, self, draft, work))
    }
}
