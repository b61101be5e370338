//! Checks every entry of a table against its moves, and counts what the table holds.

use std::cmp::Reverse;
use std::ops::Range;

use heterodox_rules::{Bits, Diagram, MoveList, Rules, Side, fen};

use crate::judge::{Draft, Judge};
use crate::layout::Layout;
use crate::solve::RUN;
use crate::stage::{self, Stage};
use crate::sweep::{Phase, Work};
use crate::value::VOID;
use crate::{Error, Result, Tablebases, Value};

const MOST_EXAMPLES: usize = 100;

/// Counts are of placements on the whole board, with like men not told apart.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// By the side to move.
    pub tallies: [Tally; 2],
    /// Placements in which each side would do better if the other had to move. Those that a
    /// symmetry of the board joins count once.
    pub zugzwangs: u64,
    /// The first of them, with White to move.
    pub zugzwang_examples: Vec<Diagram>,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    pub longest: Option<Longest>,
}

/// The longest win of the side to move.
#[derive(Clone, Debug)]
pub struct Longest {
    pub plies: u16,
    pub positions: u64,
    pub example: Diagram,
}

impl Survey {
    /// The longer of the two sides' longest wins.
    pub fn longest(&self) -> Option<&Longest> {
        self.tallies.iter().flat_map(|tally| &tally.longest).min_by_key(|it| Reverse(it.plies))
    }
}

/// One thread's share.
struct Desk<B> {
    stage: Stage<B>,
    list: MoveList,
    /// By side and half points.
    counts: [[u64; 3]; 2],
    /// By side and plies: how many wins, and the first entry.
    wins: [Vec<(u64, usize)>; 2],
    zugzwangs: u64,
    examples: Vec<usize>,
}

pub fn survey<B: Bits>(
    rules: &Rules<B>,
    bases: &Tablebases,
    draft: Draft,
    work: &Work,
) -> Result<Survey> {
    let (layout, judge) = (draft.layout, Judge { rules, bases, draft: Some(draft) });
    let stage = bases.stage(rules, layout.material)?;
    let begin = || {
        Ok(Desk {
            stage: stage.clone(),
            list: MoveList::default(),
            counts: [[0; 3]; 2],
            wins: [Vec::new(), Vec::new()],
            zugzwangs: 0,
            examples: Vec::new(),
        })
    };
    let check = |desk: &mut Desk<B>, run| desk.check(&judge, draft, run);
    let desks = work.sweep(Phase::Verifying, layout.entries as usize, RUN, &begin, &check)?;

    let tallies = Side::BOTH.map(|side| {
        let [lost, drawn, won] =
            [0, 1, 2].map(|score| desks.iter().map(|desk| desk.counts[side][score]).sum());
        let plies = desks.iter().filter_map(|desk| desk.wins[side].len().checked_sub(1)).max();
        let longest = plies.and_then(|plies| {
            let shares = desks.iter().filter_map(|desk| desk.wins[side].get(plies));
            let example = diagram(rules, layout, shares.clone().map(|share| share.1).min()?);
            Some(Longest { plies: plies as u16, positions: shares.map(|it| it.0).sum(), example })
        });
        Tally { won, drawn, lost, longest }
    });
    let mut examples: Vec<usize> = desks.iter().flat_map(|desk| desk.examples.clone()).collect();
    examples.sort_unstable();
    examples.truncate(MOST_EXAMPLES);
    Ok(Survey {
        tallies,
        zugzwangs: desks.iter().map(|desk| desk.zugzwangs).sum(),
        zugzwang_examples: examples.iter().map(|&index| diagram(rules, layout, index)).collect(),
    })
}

fn diagram<B: Bits>(rules: &Rules<B>, layout: &Layout, index: usize) -> Diagram {
    let (cells, side) = layout.position(index);
    stage::diagram(&rules.spec, &layout.material, &cells, side)
}

impl<B: Bits> Desk<B> {
    fn check(&mut self, judge: &Judge<B>, draft: Draft, run: Range<usize>) -> Result<()> {
        let (rules, layout) = (judge.rules, draft.layout);
        for index in run {
            let (cells, side) = layout.position(index);
            let weight = layout.weight(index, &cells, side) as u64;
            if weight == 0 {
                continue;
            }
            self.stage.place(rules, &cells, side);
            let due = if self.stage.is_legal(rules) {
                judge.look_ahead(&mut self.stage.pos, &cells, &mut self.list)?.code()
            } else {
                VOID
            };
            if (draft.code)(index) != due {
                let place = fen::write(&rules.spec, &diagram(rules, layout, index));
                return Err(Error::Unsound(layout.material.name(&rules.spec), place));
            } else if due == VOID {
                continue;
            }

            let value = Value::from_code(due);
            self.counts[side][value.half_points()] += weight;
            if let Value::Win(plies) = value {
                let (wins, plies) = (&mut self.wins[side], usize::from(plies));
                wins.resize(wins.len().max(plies + 1), (0, usize::MAX));
                wins[plies] = (wins[plies].0 + weight, wins[plies].1.min(index));
            }
            if side == Side::White && !self.list.is_empty() {
                let other = (draft.code)(index + layout.half());
                if other != VOID && value.half_points() + Value::from_code(other).half_points() < 2
                {
                    self.stage.place(rules, &cells, Side::Black);
                    judge.generate(&mut self.stage.pos, &mut self.list);
                    self.note_zugzwang(index);
                }
            }
        }
        Ok(())
    }

    /// It is none if the game is over with Black to move.
    fn note_zugzwang(&mut self, index: usize) {
        if !self.list.is_empty() {
            self.zugzwangs += 1;
            if self.examples.len() < MOST_EXAMPLES {
                self.examples.push(index);
            }
        }
    }
}
