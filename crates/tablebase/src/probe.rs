//! The tables of one game in a folder, and what they say of a position.

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use heterodox_rules::{Bits, Game, Move, Playing, Rules, Side, at_width};

use crate::geometry::Geometry;
use crate::judge::Judge;
use crate::layout::Layout;
use crate::material::{Cells, MOST_MEN};
use crate::stage::Stage;
use crate::table::Table;
use crate::value::VOID;
use crate::{Error, Material, Result, Value};

pub struct Tablebases {
    pub(crate) game: Game,
    pub(crate) geometry: Geometry,
    folder: PathBuf,
    pub(crate) tables: Vec<Table>,
}

impl Tablebases {
    /// Each set of rules has a folder of its own within `root`. No file is read yet.
    pub fn open(game: &Game, root: &Path) -> Result<Tablebases> {
        let geometry = Geometry::new(game)?;
        let folder = root.join(format!("{:016x}", geometry.fingerprint));
        Ok(Tablebases { game: game.clone(), geometry, folder, tables: Vec::new() })
    }

    pub fn name(&self, material: Material) -> String {
        material.name(self.game.spec())
    }

    pub fn path(&self, material: Material) -> PathBuf {
        let mut file = String::new();
        for letter in self.name(material).chars() {
            if letter.is_ascii_alphanumeric() || letter == '+' {
                file.push(letter);
            } else {
                _ = write!(file, "%{:02X}", u32::from(letter));
            }
        }
        self.folder.join(file + ".htb")
    }

    /// The value of the position to the side to move.
    pub fn value(&mut self, game: &Game) -> Result<Value> {
        self.ask(game, None)
    }

    /// Every legal move with its value to the side that makes it, the best first.
    pub fn moves(&mut self, game: &Game) -> Result<Vec<(Move, Value)>> {
        let valued = game.legal_moves().iter().map(|&mv| Ok((mv, self.ask(game, Some(mv))?)));
        let mut moves = valued.collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|&(mv, value)| (Reverse(value), mv));
        Ok(moves)
    }

    /// Best play to the end of the game. It is empty in a drawn position.
    pub fn line(&mut self, game: &Game) -> Result<Vec<Move>> {
        let (mut game, mut line) = (game.clone(), Vec::new());
        for _ in 0..self.value(&game)?.plies().unwrap_or(0) {
            let Some(&(best, _)) = self.moves(&game)?.first() else { break };
            game.play(best);
            line.push(best);
        }
        Ok(line)
    }

    /// Reads each table as it turns out to be needed.
    fn ask(&mut self, game: &Game, mv: Option<Move>) -> Result<Value> {
        loop {
            let answer = at_width!(&mut game.playing().clone(), Playing { rules, position } => {
                let judge = Judge { rules, bases: self, draft: None };
                match mv {
                    Some(mv) => judge.value_of_move(position, mv),
                    None => judge.value(position),
                }
            });
            match answer {
                Err(Error::Missing { material, .. }) => self.load(material)?,
                _ => return answer,
            }
        }
    }

    pub(crate) fn table(&self, material: Material) -> Result<&Table> {
        let found = self.tables.iter().find(|table| table.layout.material == material);
        found.ok_or_else(|| self.missing(material))
    }

    fn missing(&self, material: Material) -> Error {
        Error::Missing { name: self.name(material), material }
    }

    pub(crate) fn layout(&self, material: Material) -> Layout {
        Layout::new(self.game.spec(), &self.geometry, material)
    }

    pub(crate) fn load(&mut self, material: Material) -> Result<()> {
        if self.table(material).is_err() {
            let path = self.path(material);
            let file = fs::File::open(&path).map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => self.missing(material),
                _ => Error::File(path.clone(), error.to_string()),
            })?;
            let fingerprint = self.geometry.fingerprint;
            self.tables.push(Table::read(self.layout(material), fingerprint, file, &path)?);
        }
        Ok(())
    }

    pub(crate) fn look_up(&self, material: Material, cells: Cells, side: Side) -> Result<Value> {
        let (material, cells, side) = self.geometry.file(material, cells, side);
        let mut placed = material.men().iter().zip(cells);
        if !placed.all(|(&man, cell)| self.geometry.domain(man).has(cell)) {
            return Err(Error::NotCovered("a man on a cell that it could never reach"));
        }
        let table = self.table(material)?;
        match table.code(table.layout.index(&cells, side)) {
            Some(code) if code != VOID => Ok(Value::from_code(code)),
            _ => Err(Error::File(self.path(material), "this table lacks an entry".to_owned())),
        }
    }

    pub(crate) fn stage<B: Bits>(&self, rules: &Rules<B>, material: Material) -> Result<Stage<B>> {
        Stage::new(rules, material).map_err(|why| Error::Material(self.name(material), why))
    }
}

/// Finds the tables of whatever game it is shown, and keeps those of the last.
pub struct Finder {
    root: PathBuf,
    last: Option<Tablebases>,
}

impl Finder {
    pub fn new(root: PathBuf) -> Finder {
        Finder { root, last: None }
    }

    /// Nothing if no table could hold the position.
    pub fn tables_for(&mut self, game: &Game) -> Option<&mut Tablebases> {
        let men = at_width!(game.playing(), playing => playing.position.men().count());
        if men as usize > MOST_MEN || !self.root.is_dir() {
            return None;
        }
        if !self.last.as_ref().is_some_and(|last| std::ptr::eq(last.game.spec(), game.spec())) {
            self.last = Tablebases::open(game, &self.root).ok();
        }
        self.last.as_mut()
    }
}
