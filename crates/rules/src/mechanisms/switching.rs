//! Two friends that stand next to each other may trade places.

use super::powers::{add_promotions, may_stand};
use super::{Mechanism, Read, Registration, Watch};
use crate::board::ByCell;
use crate::definition::{Section, Value};
use crate::{Bits, Cell, Move, MoveKind, MoveList, Position, Rules, Spec, TypeSet, View, Wanted};

#[derive(Clone, Copy)]
enum Royals {
    UnlessInCheck,
    Always,
    Never,
}

struct Switching<B> {
    /// The types that one of the pair must have, and those that the other must.
    types: [TypeSet; 2],
    royals: Royals,
    /// The neighbours with a higher number, so that each pair is met once.
    later_neighbours: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { clashes: &["two_boards"], ..Registration::new("switching", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let (spec, board) = (&rules.spec, &rules.spec.board);
    let section = Section::new(value, &["pieces", "with", "royals"])?;
    let types =
        |key| section.get(key).map_or(Ok(spec.types().collect()), |value| spec.read_types(value));
    let occasions = [
        ("unless-in-check", Royals::UnlessInCheck),
        ("always", Royals::Always),
        ("never", Royals::Never),
    ];
    Ok(Box::new(Switching {
        types: [types("pieces")?, types("with")?],
        royals: section.keyword("royals", &occasions)?,
        later_neighbours: ByCell::new(board.cells(), |cell| {
            B::of(board.neighbours::<B>(cell).cells().filter(|&other| other > cell))
        }),
    }))
}

/// Adds the switch of two pieces. One that promotes by it is the mover.
fn add_switch<B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    [a, b]: [Cell; 2],
    list: &mut MoveList,
) {
    let switch = |from, to| Move::new(MoveKind::Displace, from, to).by(from);
    let promoting = |(from, to): (Cell, Cell)| {
        let promoting = rules.movement(pos.side(), pos.piece_on(from).kind()).promoting.as_ref()?;
        promoting.targets(from, B::EMPTY).has(to).then_some((switch(from, to), promoting))
    };
    let Some((mv, promoting)) = [(a, b), (b, a)].into_iter().find_map(promoting) else {
        return list.push(switch(a, b));
    };
    add_promotions(rules, pos, promoting, mv, list);
}

impl<B: Bits> Mechanism<B> for Switching<B> {
    fn describe(&self, spec: &Spec) -> String {
        let [one, other] = self.types.map(|types| spec.names(types, "or"));
        let pairs = if self.types == [spec.types().collect(); 2] {
            String::new()
        } else {
            format!(" One must be a {one}, and the other a {other}.")
        };
        let royals = match self.royals {
            Royals::UnlessInCheck => "A royal piece may switch, but not while it is in check.",
            Royals::Always => "A royal piece may switch even to get out of check.",
            Royals::Never => "A royal piece never switches.",
        };
        format!(
            "In place of a move, two friendly pieces of different types that stand next to each \
             other may switch places.{pairs} Both count as moved, and a piece promotes as if it had moved \
             there itself. {royals}"
        )
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::special_moves(rules, pos)
    }

    fn add_moves(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        views: &[View<B>],
        _: B,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
        let (spec, side) = (&rules.spec, pos.side());
        let barred = rules.royals(pos, side).when(match self.royals {
            Royals::UnlessInCheck => rules.in_check(pos, side),
            Royals::Always => false,
            Royals::Never => true,
        });
        for view in views.iter().filter(|_| wanted == Wanted::All) {
            let men = view.actors & !barred;
            let [ones, others] = self.types.map(|types| pos.of_types(types) & men);
            men.each(|a| {
                let partners = self.later_neighbours[a]
                    & (others.when(ones.has(a)) | ones.when(others.has(a)))
                    & !pos.of_type(pos.piece_on(a).kind());
                for b in partners.cells() {
                    if may_stand(spec, pos, a, b) && may_stand(spec, pos, b, a) {
                        add_switch(rules, pos, [a, b], list);
                    }
                }
            });
        }
    }
}
