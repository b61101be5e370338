//! Each move is followed by the placing of a wall.

use super::{Mechanism, Read, Registration, Upsets, Watch};
use crate::board::{ByCell, Zone};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cause, FollowUp, FollowUps, Move, MoveKind, MoveList, Owed, Position, Rules, Spec,
    TypeSet, View, Wanted, Wide,
};

const fn placing(name: &'static str, task: &'static str, rule: &'static str) -> FollowUp {
    FollowUp { name, task, rule, joint: ',', by_opponent: false, is_move: false }
}

/// In the order of [`Place`].
static KINDS: [FollowUp; 5] = [
    placing("wall", "place a wall", "a move must be followed by a wall on an empty cell"),
    placing(
        "duck",
        "move the duck",
        "a move must be followed by moving the duck to another empty cell",
    ),
    placing(
        "arrow",
        "shoot an arrow",
        "an arrow must go where the piece just moved could move next",
    ),
    placing("trail", "wall the cell left", "a wall must go on the cell that the piece has left"),
    placing(
        "edge",
        "place a wall",
        "a wall must go on an empty cell beside the edge or another wall",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Anywhere,
    /// There is one wall, which moves.
    Duck,
    Arrow,
    Trail,
    Edge,
}

struct Walls<B> {
    place: Place,
    /// A turn is a move or a wall. Passing is how a player chooses the wall.
    instead: bool,
    zone: Option<Zone>,
    cells: [B; 2],
    holes: B,
    rim: B,
    beside: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        clashes: &["two_boards", "check_limit"],
        ..Registration::new("walls", read).following_up(&KINDS)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, section) = (&rules.spec, Section::new(value, &["place", "zone", "instead"])?);
    let places = [
        ("anywhere", Place::Anywhere),
        ("duck", Place::Duck),
        ("arrow", Place::Arrow),
        ("trail", Place::Trail),
        ("edge", Place::Edge),
    ];
    let zone = section.optional("zone", |zone| spec.read_zone(zone, TypeSet::default()))?;
    let steps = spec.board.shape.steps((1, 0));
    let beside = ByCell::new(spec.board.cells(), |cell| {
        B::of(steps.iter().filter_map(|&step| spec.board.step(cell, step, false)))
    });
    let (place, instead) = (section.keyword("place", &places)?, section.flag("instead", false)?);
    if instead && matches!(place, Place::Arrow | Place::Trail) {
        return Err(value.fault("a wall that goes where a move says cannot come `instead` of one"));
    } else if instead && (spec.mechanisms.contains(&"pass") || super::pass::is_by_moves(rules)) {
        return Err(
            value.fault("`walls.instead` does not combine with `pass`, or a piece that passes")
        );
    }
    Ok(Box::new(Walls {
        place,
        instead,
        cells: zone.as_ref().map_or([rules.cells; 2], |zone| zone.cells.map(Wide::narrow)),
        zone,
        holes: spec.board.holes.narrow(),
        rim: B::of(
            spec.board.cells().filter(|&cell| (beside[cell].count() as usize) < steps.len()),
        ),
        beside,
    }))
}

impl<B: Bits> Walls<B> {
    /// Where the wall may go after `mv`, if that leaves the mover out of check.
    fn sites(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move) -> B {
        let (side, piece) = (pos.side(), pos.piece_on(mv.to()));
        let sites = match self.place {
            Place::Anywhere | Place::Duck => B::ALL,
            Place::Arrow => {
                let movement = rules.movement(side, piece.kind());
                movement
                    .reach(mv.to(), pos.occupied(), pos.men(), B::EMPTY)
                    .quiet
                    .when(piece.is_man())
            }
            Place::Trail => B::single(mv.from()),
            Place::Edge => pos.walls().cells().fold(self.rim, |all, wall| all | self.beside[wall]),
        };
        sites & self.cells[side] & !pos.occupied()
    }

    fn safe_sites(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> B {
        let (sites, side) = (self.sites(rules, pos, mv), pos.side());
        // Only a wall that goes away can open a line, unless a rule makes more of blocking one.
        if !rules.spec.check || (self.place != Place::Duck && !rules.upsets.powers) {
            return sites;
        }
        B::of(sites.cells().filter(|&cell| {
            pos.imagine(side, |pos| {
                let wall = Move::new(MoveKind::Wall, cell, cell);
                rules.move_men(pos, wall);
                self.lift_old_duck(pos, wall);
                !rules.in_check(pos, side)
            })
        }))
    }

    fn lift_old_duck(&self, pos: &mut Position<B>, wall: Move) {
        let old = (pos.walls() & !self.holes).without(wall.to());
        old.when(self.place == Place::Duck).each(|cell| _ = pos.lift(cell, Cause::Move));
    }
}

impl<B: Bits> Mechanism<B> for Walls<B> {
    fn describe(&self, spec: &Spec) -> String {
        let how = match self.place {
            Place::Anywhere => "puts a wall on any empty cell",
            Place::Duck => "moves the one wall, the duck, to any other empty cell",
            Place::Arrow => "puts a wall on an empty cell to which the piece could move next",
            Place::Trail => "puts a wall on the cell that the piece has left",
            Place::Edge => "puts a wall on an empty cell beside the edge or another wall",
        };
        let within = self.zone.as_ref().map(|zone| format!(", within {}", zone.words(&spec.board)));
        let check = " The move must be legal before the wall is placed, and the wall may not \
                     leave the mover in check.";
        format!(
            "{} {how}{}. A wall cannot be captured, stops sliding pieces \
             and can be leapt.{}",
            if self.instead {
                "A player who is not in check and chooses not to move"
            } else {
                "After each move the player"
            },
            within.unwrap_or_default(),
            if spec.check && !self.instead { check } else { "" }
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { lone_royals: true, exchanges: self.place == Place::Duck, ..Upsets::default() }
    }

    fn objects_to(&self, pos: &Position<B>) -> Option<&'static str> {
        (self.place == Place::Duck && (pos.walls() & !self.holes).has_several())
            .then_some("there is only one duck")
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        if self.instead { Watch::special_moves(rules, pos) } else { Watch::NONE }
    }

    fn add_moves(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        _: &[View<B>],
        _: B,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
        if self.instead && wanted == Wanted::All && self.sites(rules, pos, Move::PASS).any() {
            list.push(Move::PASS);
        }
    }

    fn follow_ups(&self) -> Option<&dyn FollowUps<B>> {
        Some(self)
    }
}

impl<B: Bits> FollowUps<B> for Walls<B> {
    fn owed_after(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        mv: Move,
        answered: Option<Owed>,
    ) -> Option<Owed> {
        if answered.is_some() {
            self.lift_old_duck(pos, mv);
            return None;
        } else if self.instead && mv != Move::PASS {
            return None;
        }
        let from = if mv.kind() == MoveKind::Drop { mv.to() } else { mv.from() };
        let travel = Move::plain(from, if mv.kind() == MoveKind::Shot { from } else { mv.to() });
        self.safe_sites(rules, pos, travel).any().then(|| KINDS[self.place as usize].about(travel))
    }

    fn add_choices(
        &self,
        rules: &Rules<B>,
        pos: &mut Position<B>,
        owed: Owed,
        list: &mut MoveList,
    ) {
        let travel = owed.moves[0];
        let sites = self.safe_sites(rules, pos, travel);
        list.push_each(sites, |cell| Move::new(MoveKind::Wall, travel.to(), cell));
    }

    fn can_owe(&self, _: &Rules<B>, _: &Position<B>, owed: Owed) -> bool {
        *owed.what == KINDS[self.place as usize] && owed.is_about_plain_moves()
    }
}
