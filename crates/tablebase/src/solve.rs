//! Retrograde analysis: from the positions whose end is known, back a ply at a time.
//!
//! An entry holds the best result proved so far. Its distance can only fall, and is final once the
//! passes have reached it. Moves are taken back by the pieces' own tables, which may find too many;
//! the rules core then decides, by looking ahead.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU16, Ordering::Relaxed};

use heterodox_rules::board::ByCell;
use heterodox_rules::spec::Occasion;
use heterodox_rules::{Bits, Cell, MoveList, Rules, Side};

use crate::judge::{Draft, Judge};
use crate::layout::Layout;
use crate::material::{Cells, Man};
use crate::scope::Fit;
use crate::stage::Stage;
use crate::sweep::{Phase, Work};
use crate::value::VOID;
use crate::{Error, Result, Tablebases, Value};

pub const RUN: usize = 1 << 14;

// An entry's count is how many of its steps may not lose yet, or one of these.
/// No move stays in the table.
const CLOSED: u8 = u8::MAX;
/// It has a move out of the table that does not lose.
const SAFE: u8 = u8::MAX - 1;
/// A move may lead to a position that no entry holds, so only looking ahead can tell.
const DELICATE: u8 = u8::MAX - 2;

struct Solver<'a, B> {
    judge: Judge<'a, B>,
    layout: &'a Layout,
    codes: &'a [AtomicU16],
    counts: Vec<AtomicU8>,
    /// For each man and cell, the cells from which it might have stepped there.
    origins: Vec<ByCell<B>>,
    holes: B,
    /// A step between two legal positions is legal, if its position has any.
    trusts_steps: bool,
    /// The greatest distance in the table.
    horizon: AtomicU16,
}

/// What one thread works with.
type Desk<B> = (Stage<B>, MoveList);

/// The code of every entry.
pub fn solve<B: Bits>(
    rules: &Rules<B>,
    bases: &Tablebases,
    layout: &Layout,
    to_conversion: bool,
    work: &Work,
) -> Result<Vec<AtomicU16>> {
    let (entries, men) = (layout.entries as usize, layout.material.men());
    let stage = bases.stage(rules, layout.material)?;
    let codes: Vec<AtomicU16> = zeroed(entries)?;
    let code = |index: usize| codes[index].load(Relaxed);
    let promotes_plainly = |man: &Man| {
        let promotion = rules.spec.piece(man.kind()).promotion.as_ref();
        promotion.is_none_or(|it| {
            let may_stay = (it.zone.cells[man.side()] & bases.geometry.domain(*man)).any();
            it.when == Occasion::Ending && it.last_chance.is_none() && !may_stay
        })
    };
    let solver = Solver {
        judge: Judge { rules, bases, draft: Some(Draft { layout, code: &code, to_conversion }) },
        layout,
        codes: &codes,
        counts: zeroed(entries)?,
        origins: men.iter().map(|&man| origins(rules, bases, man)).collect::<Result<_>>()?,
        holes: stage.pos.walls(),
        trusts_steps: bases.geometry.fit == Fit::Plain && men.iter().all(promotes_plainly),
        horizon: AtomicU16::new(0),
    };
    let begin = || Ok((stage.clone(), MoveList::default()));
    work.sweep(Phase::Seeding, entries, RUN, &begin, &|desk, run| solver.seed(desk, run))?;
    let mut plies = 0;
    while plies <= solver.horizon.load(Relaxed) {
        let pass = |desk: &mut Desk<B>, run| solver.retract(desk, run, plies);
        work.sweep(Phase::Retracting(plies), entries, RUN, &begin, &pass)?;
        plies += 1;
    }
    drop(solver);
    Ok(codes)
}

fn zeroed<T: Default>(entries: usize) -> Result<Vec<T>> {
    let mut all = Vec::new();
    let refusal = |_| Error::NoMemory(entries as u128 * size_of::<T>() as u128);
    all.try_reserve_exact(entries).map_err(refusal)?;
    all.resize_with(entries, T::default);
    Ok(all)
}

fn origins<B: Bits>(rules: &Rules<B>, bases: &Tablebases, man: Man) -> Result<ByCell<B>> {
    let (movement, mut origins) = (rules.movement(man.side(), man.kind()), ByCell::<B>::default());
    for from in bases.geometry.domain(man).cells() {
        if movement.detours.iter().flat_map(|all| &all[from]).any(|way| way.victim.is_none()) {
            let name = &rules.spec.piece(man.kind()).name;
            return Err(Error::Unsupported(format!("the {name}, which can pass")));
        }
        let steps = movement.long_steps.iter().flat_map(|steps| &steps[from]);
        let targets = movement.span[from].quiet | B::of(steps.map(|step| step.to));
        targets.each(|to| origins[to] |= B::single(from));
    }
    Ok(origins)
}

impl<B: Bits> Solver<'_, B> {
    fn seed(&self, (stage, list): &mut Desk<B>, run: Range<usize>) -> Result<()> {
        let rules = self.judge.rules;
        for index in run {
            let (cells, side) = self.layout.position(index);
            let weight = self.layout.weight(index, &cells, side);
            if weight > 0 {
                stage.place(rules, &cells, side);
            }
            if weight == 0 || !stage.is_legal(rules) {
                self.codes[index].store(VOID, Relaxed);
                continue;
            }
            let exits = self.judge.exits(&mut stage.pos, list)?;
            let best = exits.best.unwrap_or(Value::Loss(0));
            let (count, value) = if exits.has_passing {
                (DELICATE, self.judge.look_ahead(&mut stage.pos, &cells, list)?)
            } else if exits.steps == 0 && !exits.has_long_step {
                (CLOSED, best)
            } else if best >= Value::Draw {
                (SAFE, best)
            } else if weight < self.layout.symmetry_count() {
                // Several moves of a symmetrical position are taken back as one.
                (0, Value::Draw)
            } else {
                (exits.steps.min(usize::from(DELICATE) - 1) as u8, Value::Draw)
            };
            self.counts[index].store(count, Relaxed);
            self.record(index, value)?;
        }
        Ok(())
    }

    #[inline]
    fn record(&self, index: usize, value: Value) -> Result<()> {
        let Some(plies) = value.plies() else { return Ok(()) };
        if plies > self.horizon.load(Relaxed) {
            if plies > Value::MOST_PLIES {
                return Err(Error::Unsupported(format!("a win of {plies} plies")));
            }
            self.horizon.fetch_max(plies, Relaxed);
        }
        let is_news = |known| (known == 0 || value.code() < known).then_some(value.code());
        _ = self.codes[index].fetch_update(Relaxed, Relaxed, is_news);
        Ok(())
    }

    /// Takes back every step into the positions that are `plies` from the end.
    fn retract(&self, desk: &mut Desk<B>, run: Range<usize>, plies: u16) -> Result<()> {
        for (index, code) in run.clone().zip(&self.codes[run]) {
            let code = code.load(Relaxed);
            if code / 2 == plies + 1 {
                self.retract_from(desk, index, Value::from_code(code).earlier())?;
            }
        }
        Ok(())
    }

    /// `value` is that of a move into this position.
    #[inline(never)]
    fn retract_from(&self, desk: &mut Desk<B>, index: usize, value: Value) -> Result<()> {
        let ((cells, side), men) = (self.layout.position(index), self.layout.material.men());
        let occupied = B::of(cells[..men.len()].iter().copied());
        for (slot, &man) in men.iter().enumerate().filter(|(_, man)| man.side() != side) {
            let (to, mut before) = (cells[slot], cells);
            for from in (self.origins[slot][to] & !occupied).cells() {
                if self.can_step(man, from, to, occupied.without(to).with(from)) {
                    before[slot] = from;
                    self.revise(desk, &before, !side, value)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn can_step(&self, man: Man, from: Cell, to: Cell, men: B) -> bool {
        let (movement, blockers) =
            (self.judge.rules.movement(man.side(), man.kind()), men | self.holes);
        let mut steps = movement.long_steps.iter().flat_map(|steps| &steps[from]);
        movement.reach_to(from, to, blockers, men, B::EMPTY).quiet.has(to)
            || steps.any(|step| step.to == to && (step.passed & blockers).is_empty())
    }

    /// Tells a position that one of its steps has this value.
    #[inline(always)]
    fn revise(&self, desk: &mut Desk<B>, cells: &Cells, side: Side, value: Value) -> Result<()> {
        let index = self.layout.index(cells, side);
        let known = self.codes[index].load(Relaxed);
        if known != 0 && known / 2 <= value.code() / 2 {
            return Ok(());
        }
        let count = &self.counts[index];
        match (count.load(Relaxed), value) {
            (CLOSED, _) | (SAFE, Value::Loss(_)) => return Ok(()),
            (DELICATE, _) => {}
            (_, Value::Win(_)) if self.trusts_steps => return self.record(index, value),
            (_, Value::Win(_)) => {}
            _ => {
                let had = count.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1));
                if had.is_ok_and(|had| had > 1) {
                    return Ok(());
                }
            }
        }
        let (stage, list) = desk;
        stage.place(self.judge.rules, cells, side);
        self.record(index, self.judge.look_ahead(&mut stage.pos, cells, list)?)
    }
}
