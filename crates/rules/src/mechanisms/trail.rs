//! A piece that moves leaves a pawn behind.

use super::{Mechanism, Read, Registration, Trace, Upsets};
use crate::definition::{Fault, Section, Value};
use crate::{Bits, Cause, Move, Piece, PieceType, Position, Rules, Side, Spec, TypeSet, Wide};

const KEYS: [&str; 7] = ["piece", "zone", "owner", "neutral", "most_white", "most_black", "most"];

struct Trail {
    kind: PieceType,
    /// By the side that moves.
    cells: [Wide; 2],
    place: String,
    for_enemy: bool,
    /// A neutral piece leaves a neutral one.
    neutral: bool,
    /// The limit for each side, and for both together.
    most: [u32; 2],
    most_in_all: u32,
}

pub(super) fn registration<B: Bits>() -> Registration<B> {
    Registration { trace: Some(Trace::Appears), stirs: true, ..Registration::new("trail", read) }
}

fn read<B: Bits>(value: &Value, rules: &Rules<B>) -> Read<B> {
    Ok(Box::new(Trail::read(value, &rules.spec)?))
}

impl Trail {
    fn read(value: &Value, spec: &Spec) -> Result<Trail, Fault> {
        let (section, board) = (Section::new(value, &KEYS)?, &spec.board);
        let named = section.optional("piece", |value| spec.read_types(value))?;
        let types = named.unwrap_or_else(|| spec.types_where(|piece| piece.pawn));
        let kind = types.types().next().filter(|&kind| !spec.piece(kind).royal);
        let kind = kind.ok_or_else(|| {
            value
                .fault("there is no pawn to leave")
                .help("name a piece that is not royal under `piece`")
        })?;
        let zone = section.optional("zone", |value| spec.read_zone(value, TypeSet::default()))?;
        let inner = Wide::of((0..board.files).flat_map(|file| {
            let mut column = board.column(file).filter(|&cell| !board.holes.has(cell));
            (_, _) = (column.next(), column.next_back());
            column
        }));
        let limit = |key, default| {
            let given = section.optional(key, |value| value.integer(0, 256))?;
            Ok::<_, Fault>(given.map_or(default, |most| most as u32))
        };
        let [white, black] = Side::BOTH.map(|side| spec.start_cells(kind, side).count());
        Ok(Trail {
            kind,
            cells: zone.as_ref().map_or([inner; 2], |zone| zone.cells),
            place: zone
                .map_or("any rank but the first and the last".to_owned(), |zone| zone.words(board)),
            for_enemy: section.keyword("owner", &[("mover", false), ("enemy", true)])?,
            neutral: section.flag("neutral", false)?,
            most: [limit("most_white", white)?, limit("most_black", black)?],
            most_in_all: limit("most", white + black)?,
        })
    }
}

impl<B: Bits> Mechanism<B> for Trail {
    fn describe(&self, spec: &Spec) -> String {
        let Trail { place, most: [white, black], most_in_all, .. } = self;
        format!(
            "A piece other than a pawn that moves from {place} leaves a {} of {} there.{} \
             None is left if White would have more than {white}, Black more than {black}, \
             or the board more than {most_in_all}.",
            spec.piece(self.kind).name,
            if self.for_enemy { "the enemy's" } else { "the mover's" },
            if self.neutral { " A neutral piece leaves a neutral one." } else { "" },
        )
    }

    fn upsets(&self) -> Upsets {
        Upsets { material: true, exchanges: true, lone_royals: true, ..Upsets::default() }
    }

    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {
        let (side, from, Some(mover)) = (pos.side(), mv.from(), pos.moved_piece()) else { return };
        if rules.pawn_types.has(mover.kind())
            || !self.cells[side].has(from)
            || pos.occupied().has(from)
        {
            return;
        }
        let owner = if self.for_enemy { !side } else { side };
        let all = pos.of_type(self.kind);
        if (all & pos.of_side(owner)).count() < self.most[owner] && all.count() < self.most_in_all {
            let piece = Piece::new(owner, self.kind).with(Piece::LAYER, mover.has(Piece::LAYER));
            let piece = if self.neutral && mover.is_neutral() { piece.as_neutral() } else { piece };
            pos.put(piece.with_origin(mover.origin().map(|_| from)), from, Cause::Rebirth);
        }
    }
}
