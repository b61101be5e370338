//! Which moves a battle tries first. One refutation ends a node, so this decides the size of the search.

use heterodox_rules::mechanisms::Keeps;
use heterodox_rules::{Bits, Move, MoveList};

use super::Search;
use crate::script::Ending;

/// With fewer moves left than these, scoring each move costs more than it saves.
const SORTED_ATTACKS: u32 = 3;
pub const SORTED_DEFENCES: u32 = 2;

impl<B: Bits> Search<'_, B> {
    /// Whether `mv` is a step or capture that needs no test but for check. It may come from another position.
    #[inline(always)]
    pub(super) fn is_plainly_possible(&self, mv: Move) -> bool {
        let (rules, pos, from, to) = (self.rules, &self.pos, mv.from(), mv.to());
        let (side, piece) = (pos.side(), pos.piece_on(from));
        if !mv.is_plain() || mv == Move::NONE || !piece.belongs_to(side) || rules.upsets.move_list {
            return false;
        }
        let (movement, is_quiet) = (rules.movement(side, piece.kind()), !pos.occupied().has(to));
        let is_flight = is_quiet && rules.royal_types.has(piece.kind());
        let reach = movement.reach_to(from, to, pos.occupied(), pos.men(), B::EMPTY);
        rules.keeps.has(
            Keeps::CHECKS
                | Keeps::QUIET_MOVES
                | if is_flight { Keeps::FLIGHTS } else { Keeps::FREEDOM },
        ) && movement.promoting.as_ref().is_none_or(|promoting| !promoting.origins.has(from))
            && if is_quiet { reach.quiet } else { reach.capture & pos.of_side(!side) }.has(to)
    }

    pub(super) fn order_attacks(&mut self, moves: u32, list: &mut MoveList) {
        let best = self.best_attacks[moves as usize];
        // The options that cut a search leave too little of it for sorting to pay.
        if moves >= SORTED_ATTACKS && self.script.options.non_trivial.is_none() {
            self.sort(
                list,
                |search, mv| if mv == best { Some(-1) } else { Some(search.mobility()) },
            );
        } else if let Some(index) = list.iter().position(|&mv| mv == best) {
            list.swap(0, index);
        }
    }

    /// Returns whether the table already knows a refutation.
    pub(super) fn order_defences(&mut self, left: u32, list: &mut MoveList) -> bool {
        let best = self.best_defences[left as usize];
        if left < SORTED_DEFENCES || list.len() < 2 || self.script.options.non_trivial.is_some() {
            let (pos, royals) = (&self.pos, self.rules.royals(&self.pos, self.pos.side()));
            let likeliest = (0..list.len()).rev().max_by_key(|&index| {
                let mv = list[index];
                (
                    mv == best,
                    pos.men().has(mv.to()),
                    royals.has(mv.from()) == (self.script.ending == Ending::Chosen),
                )
            });
            if let Some(index) = likeliest {
                list.swap(0, index);
            }
            return false;
        }
        !self.sort(list, |search, mv| {
            let (fails, wins) = search.known_attack(left);
            if fails >= left && search.has_turn_passed() && !search.has_forced_goal() {
                return None;
            } else if wins {
                return Some(i32::MAX);
            }
            // The fewer moves the attacker has, the sooner they are all refuted.
            let flights = match (&mut search.masks[search.script.leader], search.script.ending) {
                (Some(masks), Ending::Chosen) => masks.open_flights(&search.pos).count() as i32,
                _ => 0,
            };
            let bonus = 3 * flights
                + 16 * i32::from(fails + 1 == left && fails > 0)
                + 8 * i32::from(mv == best);
            Some(4 * search.mobility() - bonus)
        })
    }

    fn mobility(&mut self) -> i32 {
        let list = self.moves();
        let count = list.len();
        self.recycle(list);
        count as i32
    }

    /// Sorts by a score of the position after each move. Returns false as soon as one has none.
    fn sort(
        &mut self,
        list: &mut MoveList,
        score: impl Fn(&mut Self, Move) -> Option<i32>,
    ) -> bool {
        let mut scores = std::mem::take(&mut self.scores);
        scores.clear();
        scores.extend(
            list.iter().map_while(|&mv| Some((self.after(mv, |search| score(search, mv))?, mv))),
        );
        let is_whole = scores.len() == list.len();
        if is_whole {
            scores.sort_unstable();
            list.iter_mut().zip(&scores).for_each(|(mv, &(_, sorted))| *mv = sorted);
        }
        self.scores = scores;
        is_whole
    }
}
