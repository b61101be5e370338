//! One position, whose men are carried from each placement to the next.

use heterodox_rules::{Bits, Diagram, Move, Position, Rules, Side, Spec};

use crate::Material;
use crate::material::Cells;

/// A position remembers every move, so it is set up afresh after this many placements.
const LIFETIME: u32 = 512;
const TRIALS: usize = 2000;

#[derive(Clone)]
pub struct Stage<B> {
    pub pos: Position<B>,
    material: Material,
    cells: Cells,
    fresh: (Position<B>, Cells),
    age: u32,
}

pub fn diagram(spec: &Spec, material: &Material, cells: &Cells, side: Side) -> Diagram {
    let mut diagram = Diagram { side, turn: side as u32, ..Diagram::empty(&spec.board) };
    for (man, cell) in material.men().iter().zip(cells) {
        diagram.men[cell.index()] = man.piece();
    }
    diagram
}

impl<B: Bits> Stage<B> {
    /// Fails with the reason if these men make no legal position, or a side has lost its royal pieces.
    pub fn new(rules: &Rules<B>, material: Material) -> Result<Stage<B>, String> {
        let board = &rules.spec.board;
        let mut open: Vec<_> = board.cells().filter(|&cell| !board.holes.has(cell)).collect();
        let count = material.men().len();
        let mut reason = "the board is too small".to_owned();
        let mut rng = fastrand::Rng::with_seed(1);
        for trial in (0..TRIALS).filter(|_| count < board.size() - board.holes.count() as usize) {
            rng.shuffle(&mut open);
            let cells = std::array::from_fn(|slot| open[slot % open.len()]);
            match rules.set_up(&diagram(&rules.spec, &material, &cells, Side::BOTH[trial % 2])) {
                Ok(pos) => {
                    let lost = Side::BOTH.into_iter().find(|&it| rules.has_lost_royals(&pos, it));
                    if let Some(side) = lost {
                        return Err(format!("{side} has no royal piece"));
                    }
                    return Ok(Stage { fresh: (pos.clone(), cells), pos, material, cells, age: 0 });
                }
                Err(faults) => {
                    reason = faults[0].to_string();
                    if matches!(faults[0], heterodox_rules::DiagramFault::NoRoyal(_)) {
                        break;
                    }
                }
            }
        }
        Err(reason)
    }

    /// The cells must differ.
    #[inline]
    pub fn place(&mut self, rules: &Rules<B>, wanted: &Cells, side: Side) {
        self.age += 1;
        if self.age == LIFETIME {
            (self.pos, self.cells) = self.fresh.clone();
            self.age = 0;
        }
        let count = self.material.men().len();
        for (slot, &to) in wanted[..count].iter().enumerate() {
            if self.cells[slot] == to {
                continue;
            }
            if let Some(other) = self.cells[..count].iter().position(|&cell| cell == to) {
                self.carry(rules, other, (rules.cells & !self.pos.occupied()).first());
            }
            self.carry(rules, slot, to);
        }
        if self.pos.side() != side {
            self.pos.make_null();
        }
    }

    /// No rule that a table can hold gives a quiet move a side effect, or minds whose piece it is.
    #[inline(never)]
    fn carry(&mut self, rules: &Rules<B>, slot: usize, to: heterodox_rules::Cell) {
        rules.make(&mut self.pos, Move::plain(self.cells[slot], to));
        self.cells[slot] = to;
    }

    #[inline]
    pub fn is_legal(&self, rules: &Rules<B>) -> bool {
        !rules.in_check(&self.pos, !self.pos.side())
            && rules.mechanisms().all(|rule| rule.objects_to(&self.pos).is_none())
    }
}
