//! The order in which a node tries its moves: the table's move, good captures, quiet moves, bad captures.

use heterodox_rules::{Bits, Cell, Move, MoveList, PieceType};

use super::{Worker, history};

const KILLER: i32 = 1 << 20;
const CHECK: i32 = 12_000;
/// The first few moves are picked out one by one, since a cut-off usually makes sorting the rest a waste.
const PICKED: usize = 6;
const TAKEN: i64 = i64::MIN;

/// A ply's moves, with storage that is kept from node to node.
#[derive(Default)]
pub struct Picker {
    /// Once ranked: the hint, the noisy moves, then the quiet ones.
    pub moves: MoveList,
    /// A merit in the high half and an index into `moves` in the low one.
    ranked: Vec<i64>,
    /// Captures that lose material, which wait until the end.
    losing: Vec<Move>,
    /// The first of `moves` that is yet to be ranked.
    unranked: usize,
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
        (self.stage, self.unranked, self.skips_quiets) = (Stage::RankNoisy, 0, false);
        self.losing.clear();
        self.failed.clear();
        let index = if hint == 0 {
            None
        } else {
            self.moves.iter().position(|mv| mv.fingerprint() == hint)
        }?;
        self.moves.swap(0, index);
        (self.stage, self.unranked) = (Stage::Hint, 1);
        Some(self.moves[0])
    }

    /// Whether the move just picked is a capture that loses material.
    #[inline(always)]
    pub fn is_losing(&self) -> bool {
        matches!(self.stage, Stage::Losing(_))
    }

    /// Ranks the unranked moves that come before `end`.
    #[inline(always)]
    fn rank(&mut self, end: usize, mut merit: impl FnMut(Move) -> i32) {
        let moves = self.moves[self.unranked..end].iter().zip(self.unranked..end);
        self.ranked.clear();
        self.ranked.extend(moves.map(|(&mv, index)| i64::from(merit(mv)) << 32 | index as i64));
        self.unranked = end;
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let best = self.ranked.iter().copied().max().filter(|&best| best != TAKEN)?;
        let index = best as u32 as usize;
        let place = self.ranked.len() - (self.unranked - index);
        self.ranked[place] = TAKEN;
        Some(self.moves[index])
    }
}

impl<B: Bits> Worker<'_, B> {
    #[inline(always)]
    pub(super) fn next_move(&self, picker: &mut Picker, ply: usize) -> Option<Move> {
        loop {
            match picker.stage {
                Stage::Hint => {
                    picker.stage = Stage::RankNoisy;
                    return Some(picker.moves[0]);
                }
                Stage::RankNoisy => {
                    self.rank_noisy(picker);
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
                Stage::Quiet(taken) if picker.skips_quiets || taken == picker.ranked.len() => {
                    picker.stage = Stage::Losing(0);
                }
                Stage::Quiet(taken) => {
                    picker.stage = Stage::Quiet(taken + 1);
                    if taken < PICKED {
                        return picker.take_best();
                    } else if taken == PICKED {
                        picker.ranked.sort_unstable();
                    }
                    let rank = picker.ranked[picker.ranked.len() - 1 - (taken - PICKED)];
                    return Some(picker.moves[rank as u32 as usize]);
                }
                Stage::Losing(taken) => {
                    picker.stage = Stage::Losing(taken + 1);
                    return picker.losing.get(taken).copied();
                }
            }
        }
    }

    #[inline(always)]
    fn rank_noisy(&self, picker: &mut Picker) {
        let (moves, mut end) = (&mut picker.moves[..], picker.unranked);
        for index in picker.unranked..moves.len() {
            if self.noisy_victims(moves[index]).is_some() {
                moves.swap(end, index);
                end += 1;
            }
        }
        picker.rank(end, |mv| self.noisy_merit(mv, self.shared.rules.victims(&self.pos, mv)));
    }

    #[inline(never)]
    fn rank_quiets(&self, picker: &mut Picker, ply: usize) {
        let (killer, rows, royal) =
            (self.frames[ply].killer, self.sequel_rows(ply), self.enemy_royal());
        picker.rank(
            picker.moves.len(),
            #[inline(always)]
            |mv| {
                let is_safe_check = self.checks(mv, royal) && self.holds(mv, 0, -100);
                self.quiet_merit(mv, rows)
                    + KILLER * i32::from(mv == killer)
                    + CHECK * i32::from(is_safe_check)
            },
        );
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
        16 * self.gain(mv, victims) - mover / 4
            + self.memory.captures.get(self.capture_index(mv)) / 2
    }

    #[inline(always)]
    pub(super) fn quiet_merit(&self, mv: Move, rows: [usize; 3]) -> i32 {
        let (memory, slot) = (&self.memory, self.slot(mv));
        let promotes = 6000 * i32::from(mv.promotion().is_some());
        memory.quiets.get(self.path(mv))
            + memory.sequels.get(rows[0] + slot)
            + memory.sequels.get(rows[1] + slot)
            + memory.sequels.get(rows[2] + slot) / 2
            + promotes
    }

    /// Whether the piece attacks the enemy's royal piece from where it lands.
    #[inline(always)]
    pub(super) fn checks(&self, mv: Move, royal: Option<Cell>) -> bool {
        let (rules, pos) = (self.shared.rules, &self.pos);
        let kind = mv.becomes().unwrap_or(pos.piece_on(mv.from()).kind());
        matches!(royal, Some(royal) if rules.attack_origins(pos.side(), kind, royal).has(mv.to()) && self.would_attack(kind, mv.to(), royal))
    }

    #[inline(never)]
    fn would_attack(&self, kind: PieceType, from: Cell, target: Cell) -> bool {
        let pos = &self.pos;
        self.shared
            .rules
            .movement(pos.side(), kind)
            .reach_to(from, target, pos.occupied(), pos.men(), B::EMPTY)
            .check
            .has(target)
    }

    #[inline(always)]
    pub(super) fn enemy_royal(&self) -> Option<Cell> {
        self.shared.rules.royals(&self.pos, !self.pos.side()).cells().next()
    }

    /// A number for the side, the origin and the target. A drop's type stands in for its origin.
    #[inline(always)]
    pub(super) fn path(&self, mv: Move) -> usize {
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
    pub(super) fn sequel_rows(&self, ply: usize) -> [usize; 3] {
        [1, 2, 4].map(|ago| {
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
        let bonus = history::bonus(depth);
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
}
