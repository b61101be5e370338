//! The order in which a node tries its moves: the table's move, good captures, quiet moves, bad captures.

use heterodox_rules::{Bits, Cell, Move, MoveKind, MoveList};

use super::Worker;

const NOISY: i32 = 1 << 24;
const KILLER: i32 = 1 << 20;
/// The first few moves are picked out one by one, since a cut-off usually makes sorting the rest a waste.
const PICKED: usize = 3;

/// A ply's moves, with storage that is kept from node to node.
#[derive(Default)]
pub struct Picker {
    pub moves: MoveList,
    /// A merit in the high half and an index into `moves` in the low one.
    ranked: Vec<i64>,
    /// Captures that lose material, which wait until the end.
    losing: Vec<Move>,
    hint: Option<Move>,
    stage: Stage,
    /// Quiet moves are no longer wanted.
    pub skips_quiets: bool,
    /// The moves that failed, to be marked down if a later one succeeds.
    pub failed: Vec<(Move, bool)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Hint,
    RankNoisy,
    Noisy,
    Quiet(usize),
    Losing(usize),
}

impl Picker {
    /// Starts on the moves just generated. Returns the one that has the fingerprint `hint`.
    #[inline(always)]
    pub fn begin(&mut self, hint: u16) -> Option<Move> {
        self.hint = if hint == 0 {
            None
        } else {
            self.moves.iter().copied().find(|mv| mv.fingerprint() == hint)
        };
        (self.stage, self.skips_quiets) = (Stage::Hint, false);
        self.losing.clear();
        self.failed.clear();
        self.hint
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let (index, _) = self.ranked.iter().enumerate().max_by_key(|&(_, &rank)| rank)?;
        Some(self.moves[self.ranked.swap_remove(index) as u32 as usize])
    }
}

impl<B: Bits> Worker<'_, B> {
    #[inline(always)]
    pub(super) fn next_move(&self, picker: &mut Picker, ply: usize) -> Option<Move> {
        loop {
            match picker.stage {
                Stage::Hint => {
                    picker.stage = Stage::RankNoisy;
                    if picker.hint.is_some() {
                        return picker.hint;
                    }
                }
                Stage::RankNoisy => {
                    self.rank(picker, |mv| {
                        self.noisy_victims(mv).map(|victims| self.noisy_merit(mv, victims))
                    });
                    picker.stage = Stage::Noisy;
                }
                Stage::Noisy => match picker.take_best() {
                    Some(mv)
                        if self.holds(
                            mv,
                            self.gain(mv, self.shared.rules.victims(&self.pos, mv)),
                            -20,
                        ) =>
                    {
                        return Some(mv);
                    }
                    Some(mv) => picker.losing.push(mv),
                    None if picker.skips_quiets => picker.stage = Stage::Losing(0),
                    None => {
                        self.rank_quiets(picker, ply);
                        picker.stage = Stage::Quiet(0);
                    }
                },
                Stage::Quiet(_) if picker.skips_quiets || picker.ranked.is_empty() => {
                    picker.stage = Stage::Losing(0)
                }
                Stage::Quiet(taken) => {
                    picker.stage = Stage::Quiet(taken + 1);
                    if taken < PICKED {
                        return picker.take_best();
                    } else if taken == PICKED {
                        picker.ranked.sort_unstable();
                    }
                    return picker.ranked.pop().map(|rank| picker.moves[rank as u32 as usize]);
                }
                Stage::Losing(taken) => {
                    picker.stage = Stage::Losing(taken + 1);
                    return picker.losing.get(taken).copied();
                }
            }
        }
    }

    /// Whether the move just picked is a capture that loses material.
    #[inline(always)]
    pub(super) fn is_losing(picker: &Picker) -> bool {
        matches!(picker.stage, Stage::Losing(_))
    }

    #[inline(always)]
    fn rank(&self, picker: &mut Picker, merit: impl Fn(Move) -> Option<i32>) {
        picker.ranked.clear();
        for (index, &mv) in picker.moves.iter().enumerate() {
            if let Some(merit) =
                merit(mv).filter(|_| Some(mv) != picker.hint && !self.overlooks(mv))
            {
                picker.ranked.push(i64::from(merit) << 32 | index as i64);
            }
        }
    }

    #[inline(never)]
    fn rank_quiets(&self, picker: &mut Picker, ply: usize) {
        let (killer, rows, royal) =
            (self.frames[ply].killer, self.sequel_rows(ply), self.enemy_royal());
        let is_safe_check = |mv| self.checks(mv, royal) && self.holds(mv, 0, -100);
        self.rank(picker, |mv| {
            let merit = || {
                if mv == killer {
                    KILLER
                } else {
                    self.quiet_merit(mv, rows) + 12_000 * i32::from(is_safe_check(mv))
                }
            };
            self.noisy_victims(mv).is_none().then(merit)
        });
    }

    /// What a capture or a pawn's promotion removes. `None` for a quiet move.
    #[inline(always)]
    pub(super) fn noisy_victims(&self, mv: Move) -> Option<B> {
        let (rules, pos) = (self.shared.rules, &self.pos);
        if mv.is_plain() && !rules.upsets.victims {
            return pos.piece_on(mv.to()).is_man().then(|| B::single(mv.to()));
        }
        let victims = rules.victims(pos, mv);
        (victims.any()
            || (mv.promotion().is_some() && rules.pawn_types.has(pos.piece_on(mv.from()).kind())))
        .then_some(victims)
    }

    #[inline(always)]
    fn noisy_merit(&self, mv: Move, victims: B) -> i32 {
        let mover = self.shared.weights.values[self.pos.piece_on(mv.from()).kind().index()];
        NOISY + 16 * self.gain(mv, victims) - mover / 4
            + self.memory.captures.get(self.capture_index(mv)) / 2
    }

    #[inline(always)]
    pub(super) fn quiet_merit(&self, mv: Move, rows: [usize; 2]) -> i32 {
        let (memory, slot) = (&self.memory, self.slot(mv));
        let promotes = 6000 * i32::from(mv.promotion().is_some());
        memory.quiets.get(self.path(mv))
            + memory.sequels.get(rows[0] + slot)
            + memory.sequels.get(rows[1] + slot)
            + promotes
    }

    /// Whether the piece attacks the enemy's royal piece from where it lands.
    #[inline(always)]
    pub(super) fn checks(&self, mv: Move, royal: Option<Cell>) -> bool {
        let (rules, pos) = (self.shared.rules, &self.pos);
        let kind = mv.becomes().unwrap_or(pos.piece_on(mv.from()).kind());
        royal.is_some_and(|royal| {
            rules.attack_origins(pos.side(), kind, royal).has(mv.to())
                && rules
                    .movement(pos.side(), kind)
                    .reach(mv.to(), pos.occupied(), pos.men(), B::EMPTY)
                    .check
                    .has(royal)
        })
    }

    #[inline(always)]
    pub(super) fn enemy_royal(&self) -> Option<Cell> {
        self.shared.rules.royals(&self.pos, !self.pos.side()).cells().next()
    }

    /// A number for the side, the origin and the target. A drop's type stands in for its origin.
    #[inline(always)]
    fn path(&self, mv: Move) -> usize {
        let origin =
            mv.becomes().map_or(mv.from().index(), |kind| self.shared.cells + kind.index());
        (2 * origin + self.pos.side() as usize) * self.shared.cells + mv.to().index()
    }

    /// A number for the side, the piece and its target.
    #[inline(always)]
    pub(super) fn slot(&self, mv: Move) -> usize {
        let kind = mv.becomes().unwrap_or(self.pos.piece_on(mv.from()).kind());
        (2 * kind.index() + self.pos.side() as usize) * self.shared.cells + mv.to().index()
    }

    #[inline(always)]
    pub(super) fn sequel_rows(&self, ply: usize) -> [usize; 2] {
        [1, 2].map(|ago| {
            ply.checked_sub(ago).map_or(0, |ply| self.frames[ply].slot + 1) * self.shared.slots
        })
    }

    #[inline(always)]
    fn capture_index(&self, mv: Move) -> usize {
        self.slot(mv) * 13 + self.pos.piece_on(mv.to()).kind().index()
    }

    /// Marks up the move that caused a cut-off, and marks down those tried before it.
    pub(super) fn learn(
        &mut self,
        best: Move,
        is_quiet: bool,
        failed: &[(Move, bool)],
        depth: i32,
        ply: usize,
    ) {
        let bonus = (220 * depth - 100).min(2000);
        let rows = self.sequel_rows(ply);
        let rivals = failed
            .iter()
            .filter(|&&(_, was_quiet)| is_quiet || !was_quiet)
            .map(|&(mv, was_quiet)| (mv, was_quiet, -bonus));
        for (mv, is_quiet, bonus) in rivals.chain([(best, is_quiet, bonus)]) {
            if is_quiet {
                let slot = self.slot(mv);
                self.memory.quiets.reward(self.path(mv), bonus);
                for row in rows {
                    self.memory.sequels.reward(row + slot, bonus);
                }
            } else {
                self.memory.captures.reward(self.capture_index(mv), bonus);
            }
        }
        if is_quiet {
            self.frames[ply].killer = best;
        }
    }

    #[inline(always)]
    fn overlooks(&self, mv: Move) -> bool {
        self.shared.weakness.is_some_and(|weakness| {
            let distance = if mv.kind() == MoveKind::Drop {
                2
            } else {
                self.shared.weights.terrain.distance(mv.from(), mv.to())
            };
            weakness.overlooks(mv.fingerprint(), distance, mv.to() == self.pos.last_move().to())
        })
    }
}
