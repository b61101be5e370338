//! Final positions that a search may aim at, and those of them that are still within its reach.

use heterodox_rules::{Bits, Cause, Cell, Change, PieceType, Position, Rules, Side};

use super::distances::{Distances, FAR, Man, Routes};

/// The men of the problem's position, whose numbers they keep through play.
pub struct Roster {
    pub men: Vec<Man>,
    pub sides: [u64; 2],
    pub royals: u64,
}

/// Where a man must end, or [`Fate::FREE`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fate(Man);

impl Fate {
    pub const FREE: Fate = Fate(Man { kind: PieceType(u8::MAX), cell: Cell(0) });

    pub fn ends_as(man: Man) -> Fate {
        Fate(man)
    }

    #[inline(always)]
    fn goal(self) -> Option<Man> {
        (self.0.kind != Fate::FREE.0.kind).then_some(self.0)
    }
}

impl Roster {
    pub fn new<B: Bits>(rules: &Rules<B>, root: &Position<B>) -> Roster {
        let bits = |cells: B| {
            root.men()
                .cells()
                .enumerate()
                .fold(0, |bits, (index, cell)| bits | u64::from(cells.has(cell)) << index)
        };
        Roster {
            men: root.men().cells().map(|cell| Man::on(root, cell)).collect(),
            sides: Side::BOTH.map(|side| bits(root.of_side(side))),
            royals: bits(root.of_types(rules.royal_types)),
        }
    }

    #[inline(always)]
    pub fn side_of(&self, index: usize) -> Side {
        if self.sides[0] >> index & 1 == 1 { Side::White } else { Side::Black }
    }

    pub fn king(&self, side: Side) -> usize {
        (self.royals & self.sides[side]).trailing_zeros() as usize
    }

    /// Whether the `doomed` men can go where `side` can capture them, with `spare` moves to each side.
    #[inline]
    pub fn can_meet<'d, B: Bits>(
        &self,
        distances: &Distances<B>,
        men: &impl Fn(usize) -> Option<&'d Routes<B>>,
        fates: &[Fate],
        (side, doomed): (Side, u64),
        spare: [u32; 2],
    ) -> bool {
        let (mut prey, mut captures) = (B::EMPTY, 0);
        for index in each_bit(self.sides[side]) {
            let Some(routes) = men(index) else { continue };
            match fates[index].goal() {
                Some(goal) => {
                    captures += u32::from(routes.cost(goal).captures);
                    prey |= distances.leeway(routes, goal, spare[side]).prey.when(doomed != 0);
                }
                None => prey |= routes.prey_within(spare[side]),
            }
        }
        let travel =
            || each_bit(doomed).filter_map(men).map(|routes| routes.moves_into(prey)).sum::<u32>();
        captures <= doomed.count_ones() && travel() <= spare[!side]
    }
}

#[inline(always)]
pub fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}

/// A plan that is within reach, and the moves that it needs of each side.
#[derive(Clone, Copy)]
struct Live {
    plan: u32,
    needs: [u16; 2],
}

#[derive(Default)]
pub struct Plans {
    /// One for each man of each plan.
    fates: Vec<Fate>,
    /// The men that each plan has captured.
    doomed: Vec<u64>,
    needs: Vec<[u16; 2]>,
}

impl Plans {
    pub fn len(&self) -> usize {
        self.doomed.len()
    }

    pub fn push(&mut self, fates: &[Fate], doomed: u64, needs: [u32; 2]) {
        self.fates.extend_from_slice(fates);
        self.doomed.push(doomed);
        self.needs.push(needs.map(|moves| moves as u16));
    }

    pub fn append(&mut self, mut other: Plans) {
        self.fates.append(&mut other.fates);
        self.doomed.append(&mut other.doomed);
        self.needs.append(&mut other.needs);
    }
}

/// One thread's way through the plans.
#[derive(Default)]
pub struct Pursuit {
    /// The roster's men after each move made. `None` is a man that has been captured.
    places: Vec<Option<Man>>,
    /// For each position in which plans were sifted: where its `places` and its `live` start.
    frames: Vec<(usize, usize)>,
    live: Vec<Live>,
}

impl Pursuit {
    /// Starts from the problem's position.
    pub fn new(roster: &Roster, plans: &Plans) -> Pursuit {
        let live = plans.needs.iter().zip(0..).map(|(&needs, plan)| Live { plan, needs });
        Pursuit {
            places: roster.men.iter().copied().map(Some).collect(),
            frames: vec![(0, 0)],
            live: live.collect(),
        }
    }

    pub fn follow(&mut self, roster: &Roster, changes: &[(Change, Cause)]) {
        let start = self.places.len();
        self.places.extend_from_within(start - roster.men.len()..);
        let (places, mut lifted) = (&mut self.places[start..], 0);
        let on = |places: &[Option<Man>], cell| {
            places.iter().position(|man| man.is_some_and(|man| man.cell == cell))
        };
        for &(change, _) in changes {
            match change {
                Change::Relocate { piece, from, to } => {
                    if let Some(index) = on(places, from) {
                        places[index] = Some(Man { kind: piece.kind(), cell: to });
                    }
                }
                Change::Lift { from, .. } => {
                    if let Some(index) = on(places, from) {
                        (places[index], lifted) = (None, index);
                    }
                }
                // Only promotion and castling put a man down, and it is the last to have been lifted.
                Change::Put { piece, on } => {
                    places[lifted] = Some(Man { kind: piece.kind(), cell: on });
                }
                _ => {}
            }
        }
    }

    pub fn unfollow(&mut self, roster: &Roster) {
        self.places.truncate(self.places.len() - roster.men.len());
    }

    /// The plans that were within reach when last sifted.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.live.len() - self.frames.last().map_or(0, |&(_, start)| start)
    }

    /// Sifts the plans for the position reached, and returns the cells on which those that are left
    /// put the royal piece. If there are any, [`Pursuit::leave`] must follow.
    pub fn enter<B: Bits>(
        &mut self,
        (roster, plans, distances): (&Roster, &Plans, &Distances<B>),
        side: Side,
        moves: [u32; 2],
        needs_meetings: bool,
    ) -> B {
        let count = roster.men.len();
        let (now, start) = (self.places.len() - count, self.live.len());
        let (before, first) = self.frames.last().copied().unwrap_or_default();
        let (earlier, places) = (&self.places[before..][..count], &self.places[now..]);
        let routes =
            |index, man: Option<Man>| man.map(|man| distances.from(roster.side_of(index), man));
        let (mut changed, mut alive) = (0, 0);
        for (index, (place, earlier)) in places.iter().zip(earlier).enumerate() {
            changed |= u64::from(place != earlier) << index;
            alive |= u64::from(place.is_some()) << index;
        }
        self.live.extend_from_within(first..start);
        let mut end = self.live.len();
        for index in each_bit(changed) {
            let (owner, old, new) = (
                roster.side_of(index),
                routes(index, earlier[index]),
                routes(index, places[index]),
            );
            // A later man of the same side may have come nearer.
            let most =
                if (changed & roster.sides[owner]) >> index > 1 { u32::MAX } else { moves[owner] };
            let mut kept = start;
            for place in start..end {
                let mut live = self.live[place];
                if let Some(goal) = plans.fates[live.plan as usize * count + index].goal() {
                    let cost = |routes: Option<&Routes<B>>| {
                        u16::from(routes.map_or(FAR, |routes| routes.cost(goal).moves))
                    };
                    live.needs[owner] = live.needs[owner] + cost(new) - cost(old);
                }
                self.live[kept] = live;
                kept += usize::from(u32::from(live.needs[owner]) <= most);
            }
            end = kept;
        }
        let (mut kept, mut cells, king) = (start, B::EMPTY, roster.king(!side));
        for place in start..end {
            let live = self.live[place];
            let [Some(white), Some(black)] =
                [0, 1].map(|side| moves[side].checked_sub(live.needs[side].into()))
            else {
                continue;
            };
            let (plan, men) = (live.plan as usize, |index| routes(index, places[index]));
            let (fates, doomed) =
                (&plans.fates[plan * count..][..count], plans.doomed[plan] & alive);
            let can_meet =
                || roster.can_meet(distances, &men, fates, (side, doomed), [white, black]);
            if !needs_meetings || (doomed.count_ones() <= moves[side] && can_meet()) {
                self.live[kept] = live;
                kept += 1;
                cells = cells.with(fates[king].0.cell);
            }
        }
        self.live.truncate(kept);
        if kept > start {
            self.frames.push((now, start));
        }
        cells
    }

    pub fn leave(&mut self) {
        let (_, start) = self.frames.pop().unwrap_or_default();
        self.live.truncate(start);
    }
}
