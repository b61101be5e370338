//! The legal moves of a position.
//!
//! Masks decide most moves. Only those that a mechanism watches, or that masks cannot foresee,
//! are made and tested.

mod altered;
mod pieces;
mod shots;

use pieces::Generator;

use crate::cover::{Cover, Siege};
use crate::mechanisms::{Mechanism, Watch};
use crate::{Bits, Move, MoveKind, MoveList, Position, Purpose, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Captures, and the promotions of pawns.
    Noisy,
}

impl<B: Bits> Rules<B> {
    /// Replaces `list` with the legal moves. `pos` is lent for trying moves, and comes back unchanged.
    #[inline(always)]
    pub fn generate(&self, pos: &mut Position<B>, wanted: Wanted, list: &mut MoveList) {
        if self.upsets.follow_ups {
            return self.generate_step(pos, wanted, list);
        }
        self.generate_moves(pos, wanted, list);
    }

    #[inline(always)]
    pub(crate) fn generate_moves(
        &self,
        pos: &mut Position<B>,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
        list.clear();
        if self.ending(pos).is_some() {
            return;
        }
        // Where a plain move can capture, or the whole list matters, the noisy moves are picked out last.
        let sifts =
            wanted == Wanted::Noisy && (self.upsets.quiet_captures || self.upsets.move_list);
        let royals = self.royals(pos, pos.side());
        let watch = self.watch(pos, royals);
        let awkward =
            self.candidates(pos, royals, &watch, if sifts { Wanted::All } else { wanted }, list);
        if self.upsets.shots {
            self.turn_into_shots(pos, list);
        }
        if self.upsets.bans {
            self.drop_banned(pos, list);
        }
        // Sifting is cheaper than testing, and so comes first unless a filter needs the whole list.
        if sifts && !self.upsets.move_list {
            self.keep_noisy(pos, list);
        }
        if self.upsets.choices {
            self.expand_choices(pos, list);
        }
        let needs_tests = awkward || (watch.movers | watch.captures | watch.drops).any();
        if self.upsets.move_list {
            self.test_and_filter(pos, needs_tests.then_some(&watch), list);
            if sifts {
                self.keep_noisy(pos, list);
            }
        } else if needs_tests {
            self.test(pos, &watch, list);
        }
    }

    /// Whether there is a legal move. It tests no more moves than it must, and spoils `list`.
    pub fn has_move(&self, pos: &mut Position<B>, list: &mut MoveList) -> bool {
        let may_empty = |rule: &dyn Mechanism<B>| rule.filter_may_end_game(self, pos);
        let filters = self.upsets.move_list && self.mechanisms().any(may_empty);
        if !(filters || self.upsets.follow_ups || self.upsets.shots) && self.ending(pos).is_none() {
            let royals = self.royals(pos, pos.side());
            let watch = self.watch(pos, royals);
            if (watch.movers | watch.captures | watch.drops).any() || self.upsets.move_list {
                list.clear();
                self.candidates(pos, royals, &watch, Wanted::All, list);
                // Out of check, a move of the royal piece is by far the likeliest to be legal.
                for is_royal in [true, false] {
                    let mut moves = list.iter().filter(|mv| royals.has(mv.from()) == is_royal);
                    if moves.any(|&mv| self.refusal(pos, mv).is_none()) {
                        return true;
                    }
                }
                if !self.upsets.choices {
                    return false;
                }
            }
        }
        self.generate(pos, Wanted::All, list);
        !list.is_empty()
    }

    #[inline(never)]
    fn test_and_filter(
        &self,
        pos: &mut Position<B>,
        watch: Option<&Watch<B>>,
        list: &mut MoveList,
    ) {
        if let Some(watch) = watch {
            let is_legal = |pos: &mut Position<B>, mv| self.passes(pos, watch, mv);
            let filters =
                |index: usize| self.mechanisms[index].filter_untested(pos, list, &is_legal);
            if self.sole_filter.is_some_and(filters) {
                return;
            }
            self.test(pos, watch, list);
        }
        self.mechanisms.iter().for_each(|mechanism| mechanism.filter(self, pos, list));
    }

    #[inline(never)]
    fn drop_banned(&self, pos: &Position<B>, list: &mut MoveList) {
        list.retain(|mv| self.ban(pos, pos.side(), mv, Purpose::Play).is_none());
    }

    #[inline(never)]
    pub(crate) fn keep_noisy(&self, pos: &Position<B>, list: &mut MoveList) {
        let is_pawn = |mv: Move| self.pawn_types.has(pos.piece_on(mv.from()).kind());
        list.retain(|mv| self.victims(pos, mv).any() || (mv.promotion().is_some() && is_pawn(mv)));
    }

    /// Replaces `list` with every move that a piece can make, whether or not a rule then forbids it.
    pub fn generate_untested(&self, pos: &Position<B>, list: &mut MoveList) {
        list.clear();
        self.candidates(pos, self.royals(pos, pos.side()), &Watch::ALL, Wanted::All, list);
        if self.upsets.shots {
            self.turn_into_shots(pos, list);
        }
    }

    /// The legal move sequences of `depth` moves. `lists` lends one list for each level.
    pub fn perft(&self, pos: &mut Position<B>, lists: &mut [MoveList]) -> u64 {
        let Some((list, deeper)) = lists.split_first_mut() else { return 1 };
        self.generate(pos, Wanted::All, list);
        if deeper.is_empty() {
            return list.len() as u64;
        }
        let mut count = 0;
        for &mv in list.iter() {
            self.make(pos, mv);
            count += self.perft(pos, deeper);
            pos.undo();
        }
        count
    }

    #[inline(always)]
    fn watch(&self, pos: &Position<B>, royals: B) -> Watch<B> {
        let mut watch = Watch::NONE;
        if self.spec.check {
            if self.tangled
                || pos.neutrals().any()
                || (royals.has_several() && !self.spec.spare_royals)
            {
                return Watch::ALL;
            }
            watch.movers = pos.of_types(self.heirs);
        }
        self.mechanisms.iter().fold(watch, |watch, mechanism| watch | mechanism.watch(self, pos))
    }

    /// Returns whether it added a move that empties a third cell.
    #[inline(never)]
    fn candidates(
        &self,
        pos: &Position<B>,
        royals: B,
        watch: &Watch<B>,
        wanted: Wanted,
        list: &mut MoveList,
    ) -> bool {
        let guarded =
            self.spec.check && royals.any() && !royals.has_several() && watch.movers != B::ALL;
        let siege = guarded.then(|| Siege::new(self, pos, royals.first()));
        let cover = siege.map_or(Cover::FREE, |siege| siege.cover(self, pos, pos.men()));
        let (plain, altered);
        let views = if self.upsets.powers {
            altered = self.views(pos, pos.side(), Purpose::Play);
            &altered[..]
        } else {
            plain = [self.plain_view(pos, pos.side())];
            &plain[..]
        };
        let (mut awkward, mut passes) = (false, false);
        for view in views {
            let generator = Generator { rules: self, pos, view, wanted, watch, siege, cover };
            awkward |= if self.upsets.walks {
                generator.add_any_moves(Purpose::Play, list, &mut passes)
            } else {
                generator.add_piece_moves(list, &mut passes)
            };
            let kings = self.castlers(pos, pos.side(), royals);
            if wanted == Wanted::All && (pos.unmoved() & kings).any() {
                self.add_castlings(
                    pos,
                    view,
                    kings,
                    guarded && (watch.movers & royals).is_empty(),
                    list,
                );
            }
        }
        for mechanism in &self.mechanisms {
            mechanism.add_moves(self, pos, views, cover.allowed | watch.drops, wanted, list);
        }
        if passes && wanted == Wanted::All {
            list.push(Move::PASS);
        }
        if self.upsets.choices {
            self.mechanisms.iter().for_each(|mechanism| mechanism.rework(self, pos, list));
        }
        awkward
    }

    #[inline(never)]
    fn test(&self, pos: &mut Position<B>, watch: &Watch<B>, list: &mut MoveList) {
        list.retain(|mv| self.passes(pos, watch, mv));
    }

    /// Whether a candidate is legal, filters apart.
    #[inline(always)]
    fn passes(&self, pos: &mut Position<B>, watch: &Watch<B>, mv: Move) -> bool {
        let watched = match mv.kind() {
            MoveKind::Plain | MoveKind::LongStep => {
                watch.movers.has(mv.from()) || (watch.captures & pos.men()).has(mv.to())
            }
            MoveKind::Castle => watch.movers.has(mv.from()),
            MoveKind::Drop => watch.drops.has(mv.to()),
            _ => true,
        };
        !watched || self.refusal(pos, mv).is_none()
    }
}
