//! Pieces in hand may be put on the board, and captured pieces may join the captor's hand.

use super::{Mechanism, Read, Registration, Upsets, Watch, claim};
use crate::board::{ByCell, Zone};
use crate::definition::{Section, Value};
use crate::{
    Bits, Cause, Change, Move, MoveKind, MoveList, Piece, PieceType, Position, Rules, Side, Spec,
    TypeSet, View, Wanted,
};

struct Drops<B> {
    captures_to_hand: bool,
    barred: Vec<(TypeSet, Zone)>,
    one_per_file: TypeSet,
    no_mate: TypeSet,
    /// Where each side may drop each type.
    cells: [Vec<B>; 2],
    files: ByCell<B>,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration {
        claims: &[claim::CAPTURED],
        uses_hands: true,
        ..Registration::new("drops", read)
    }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    let spec = &*rules.spec;
    let section = Section::new(value, &["captures_to_hand", "barred", "one_per_file", "no_mate"])?;
    let mut barred = Vec::new();
    for entry in section
        .optional("barred", Value::entries)?
        .unwrap_or_default()
        .iter()
        .filter(|entry| !entry.value.is_off())
    {
        let types: TypeSet = spec.types_in(&entry.key, entry.origin)?.into_iter().collect();
        let zone = spec.read_zone(&entry.value, types)?;
        barred.extend((!types.is_empty()).then_some((types, zone)));
    }
    let cells = |side: Side, kind: PieceType| {
        let allowed =
            B::of(spec.board.cells().filter(|&cell| spec.piece(kind).may_enter(side, cell)));
        let stranded = rules.movement(side, kind).stranded;
        // A piece that never moves is meant to be dropped all the same.
        let alive = allowed & !stranded.when(stranded != rules.cells);
        barred
            .iter()
            .filter(|(types, _)| types.has(kind))
            .fold(alive, |cells, (_, zone)| cells & !zone.cells[side].narrow::<B>())
    };
    Ok(Box::new(Drops {
        captures_to_hand: section.flag("captures_to_hand", true)?,
        one_per_file: spec.types_under(section, "one_per_file")?,
        no_mate: spec.types_under(section, "no_mate")?,
        cells: Side::BOTH.map(|side| spec.types().map(|kind| cells(side, kind)).collect()),
        files: ByCell::new(spec.board.cells(), |cell| {
            B::of(spec.board.column(spec.board.file(cell)))
        }),
        barred,
    }))
}

impl<B: Bits> Drops<B> {
    #[inline(always)]
    fn targets(&self, pos: &Position<B>, kind: PieceType) -> B {
        let mut cells = self.cells[pos.side()][kind.index()] & !pos.occupied();
        if self.one_per_file.has(kind) {
            (pos.of_type(kind) & pos.of_side(pos.side())).each(|twin| cells &= !self.files[twin]);
        }
        cells
    }
}

impl<B: Bits> Mechanism<B> for Drops<B> {
    fn describe(&self, spec: &Spec) -> String {
        let mut sentences = Vec::new();
        if self.captures_to_hand {
            sentences.push(
                "A captured piece loses any promotion and goes into the captor's hand.".to_owned(),
            );
        }
        sentences.push("In place of a move, a piece in hand may be dropped on an empty cell from which it could later move.".to_owned());
        for (types, zone) in &self.barred {
            sentences.push(format!(
                "A {} may not be dropped on {}.",
                spec.names(*types, "or"),
                zone.words(&spec.board)
            ));
        }
        if !self.one_per_file.is_empty() {
            let names = spec.names(self.one_per_file, "or");
            sentences.push(format!(
                "A {names} may not be dropped on a file where its side has one already."
            ));
        }
        if !self.no_mate.is_empty() {
            sentences.push(format!(
                "A dropped {} may not give checkmate.",
                spec.names(self.no_mate, "or")
            ));
        }
        sentences.join(" ")
    }

    fn upsets(&self) -> Upsets {
        Upsets { material: self.captures_to_hand, ..Upsets::default() }
    }

    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        let (side, mut drops) = (pos.side(), B::EMPTY);
        for kind in pos.held(side).common(self.no_mate).types() {
            rules.royals(pos, !side).each(|royal| {
                drops |= rules.attack_origins(side, kind, royal) & self.targets(pos, kind);
            });
        }
        // A new royal piece changes what check means.
        Watch {
            drops: drops | B::ALL.when(!pos.held(side).common(rules.royal_types).is_empty()),
            ..Watch::NONE
        }
    }

    fn add_moves(
        &self,
        _: &Rules<B>,
        pos: &Position<B>,
        _: &[View<B>],
        safe: B,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
        if wanted == Wanted::All {
            for kind in pos.held(pos.side()).types() {
                list.push_each(self.targets(pos, kind) & safe, |on| Move::drop(kind, on));
            }
        }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, _: Move) {
        for index in 0..pos.changes().len() * usize::from(self.captures_to_hand) {
            let (Change::Lift { piece, .. }, Cause::Capture) = pos.changes()[index] else {
                continue;
            };
            let spec = rules.spec.piece(piece.kind());
            let reverts = piece.has(Piece::PROMOTED) || spec.is_promoted_form();
            let kind = spec.promoted_from.filter(|_| reverts).unwrap_or(piece.kind());
            if !rules.royal_types.has(kind) {
                pos.change_hand(pos.side(), kind, 1, Cause::Capture);
            }
        }
    }

    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        let kind =
            mv.becomes().filter(|&kind| mv.kind() == MoveKind::Drop && self.no_mate.has(kind))?;
        let side = pos.last_mover();
        let checks = |royal| rules.attack_origins(side, kind, royal).has(mv.to());
        if pos.side() == side
            || !rules.royals(pos, !side).cells().any(checks)
            || !rules.in_check(pos, !side)
        {
            return None;
        }
        let mut replies = MoveList::default();
        rules.generate(pos, Wanted::All, &mut replies);
        replies.is_empty().then_some("this piece may not be dropped with checkmate")
    }
}
