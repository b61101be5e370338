//! A game's rules as checked, width-free data.

mod castling;
mod endings;
mod layout;
mod pieces;
mod promotion;
mod reserves;
mod shuffle;
mod substitutes;
mod walks;

pub use castling::{Castling, CastlingStyle};
pub use endings::{Endings, Repetition, scoring};
pub use pieces::{Gait, LongStep, LongStepRule, PieceSpec, ValueChange};
pub use promotion::{Occasion, Promotion};
pub use reserves::{Captives, Reserves};

use crate::board::Zone;
use crate::definition::{Digest, Fault, Origin, Section, Value};
use crate::{Bits, Board, Diagram, FollowUp, Piece, PieceType, Side, TypeSet, Wide, fen};

/// The top-level keys that this module reads. Each mechanism adds its own.
pub const KEYS: [&str; 13] = [
    "board",
    "start",
    "substitutes",
    "shuffle",
    "stagger",
    "pieces",
    "castling",
    "en_passant",
    "check",
    "royals",
    "endings",
    // No rule: whatever draws the game reads it.
    "board_style",
    "notation",
];

/// Keys that change only how a game looks, or which of its arrays is played.
const LOOKS: [&str; 5] = ["board_style", "notation", "name", "glyph", "number"];

/// The pieces that one list may name, with repeats.
const MOST_LISTED: usize = 1000;

/// How a FEN writes the number that a rule keeps for each side.
#[derive(Clone, Copy, Debug)]
pub enum Tally {
    /// As what is left of this limit, in a field of its own: `3+3`.
    Countdown(u8),
    /// Under this name, once it is not zero: `regained=1+0`.
    Named(&'static str),
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub board: Board,
    pub pieces: Vec<PieceSpec>,
    pub start: Diagram,
    pub start_origin: Origin,
    /// The back ranks are one of several arrays.
    pub shuffled: bool,
    /// The types at the two ends of White's first rank, before any shuffle.
    pub corner_types: TypeSet,
    pub castling: Option<Castling>,
    pub en_passant: bool,
    /// No move may leave a royal piece attacked. Otherwise royal pieces are simply captured.
    pub check: bool,
    /// Of several royal pieces only the last matters. Otherwise each does.
    pub spare_royals: bool,
    /// A side may be without a royal piece, and plays on.
    pub optional_royals: bool,
    pub endings: Endings,
    /// SAN names the origin of every move.
    pub long_notation: bool,
    /// Positions have hands, if only empty ones.
    pub hands: bool,
    /// A FEN's rights also name the files of unmoved pieces on the first rank.
    pub file_rights: bool,
    pub reserves: Reserves,
    /// The keys of the game's mechanisms, in the order in which their hooks run.
    pub mechanisms: Vec<&'static str>,
    /// The names of the marks that the game's mechanisms make.
    pub marks: Vec<&'static str>,
    pub tally: Option<Tally>,
    /// The kinds of follow-up that a position can owe.
    pub follow_ups: &'static [FollowUp],
    /// A digest of what the definition says under each key that bears on play.
    pub digests: Vec<(&'static str, Digest)>,
}

impl Spec {
    /// Reads the core rules. `root` has had its keys checked.
    pub(crate) fn read(
        root: Section,
        hands: bool,
        marks: Vec<&'static str>,
    ) -> Result<Spec, Fault> {
        let required = |key| {
            let help = "give it, or inherit it from a parent, as in `extends = \"chess\"`";
            root.required(key).map_err(|fault| fault.help(help))
        };
        let (start, types) = (required("start")?, required("pieces")?);
        let substituted =
            root.optional("substitutes", |value| substitutes::apply(value, start, types))?;
        let [start, types] = substituted.as_ref().map_or([start, types], <[_; 2]>::each_ref);
        let board = layout::read_board(root.get("board"), start)?;
        let (spare_royals, optional_royals) = root.keyword(
            "royals",
            &[("each", (false, false)), ("last", (true, false)), ("optional", (false, true))],
        )?;
        let mut spec = Spec {
            start: Diagram::empty(&board),
            start_origin: start.origin,
            shuffled: root.enabled("shuffle").is_some(),
            pieces: pieces::declare(types, board.shape)?,
            board,
            corner_types: TypeSet::default(),
            castling: None,
            en_passant: root.flag("en_passant", true)?,
            check: root.flag("check", true)?,
            spare_royals,
            optional_royals,
            long_notation: root.keyword("notation", &[("short", false), ("long", true)])?,
            endings: Endings::read(root.get("endings"))?,
            hands,
            file_rights: crate::mechanisms::list_files(root),
            reserves: crate::mechanisms::reserves(root)?,
            mechanisms: crate::mechanisms::keys()
                .filter(|key| root.enabled(key).is_some())
                .collect(),
            marks,
            tally: crate::mechanisms::tally(root)?,
            follow_ups: crate::mechanisms::follow_ups(root),
            digests: (KEYS.into_iter().chain(crate::mechanisms::keys()))
                .filter(|key| !LOOKS.contains(key))
                .filter_map(|key| Some((key, Digest::of(root.get(key)?, &LOOKS))))
                .collect(),
        };
        root.optional("royal_forms", |value| walks::declare(value, root, &mut spec))?;
        // Zones and castling depend on the array, and the rest of a FEN depends on them.
        let in_start = |error: fen::FenError| error.in_definition(start.origin);
        spec.start = fen::read_placement(&spec, start.text()?).map_err(in_start)?;
        spec.board.holes = spec.start.cells_where(|piece| piece == Piece::WALL);
        let back_rank = shuffle::back_rank(&spec);
        let corners = back_rank.first().into_iter().chain(back_rank.last());
        spec.corner_types = corners.map(|&cell| spec.start.piece_on(cell).kind()).collect();
        if let Some(value) = root.enabled("shuffle") {
            spec.start = shuffle::apply(value, &spec)?;
        }
        pieces::complete(types, &mut spec)?;
        root.optional("royal_forms", |value| walks::complete(value, &mut spec))?;
        // The zone `start` stays where the pawns stood before.
        if let Some(value) = root.enabled("stagger") {
            spec.start = shuffle::stagger(value, &spec)?;
        }
        spec.castling = root.optional("castling", |value| Castling::read(value, &spec))?.flatten();
        spec.start = fen::read_start(&spec, start.text()?).map_err(in_start)?;
        Ok(spec)
    }

    #[inline(always)]
    pub fn piece(&self, kind: PieceType) -> &PieceSpec {
        &self.pieces[kind.index()]
    }

    pub fn types(&self) -> impl Iterator<Item = PieceType> + Clone + use<> {
        (0..self.pieces.len()).map(|index| PieceType(index as u8))
    }

    pub fn types_where(&self, wanted: impl Fn(&PieceSpec) -> bool) -> TypeSet {
        self.types().filter(|&kind| wanted(self.piece(kind))).collect()
    }

    /// The type that `side` writes as `symbol`, in either letter case.
    pub fn type_with_symbol(&self, symbol: &str, side: Side) -> Option<PieceType> {
        let is_meant = |known: &String| known.eq_ignore_ascii_case(symbol);
        let by_other =
            || self.types().find(|&kind| self.piece(kind).other_symbol.iter().any(is_meant));
        self.types().find(|&kind| is_meant(&self.piece(kind).symbols[side])).or_else(by_other)
    }

    /// Where a side's pieces of one type stand at the start.
    pub fn start_cells(&self, kind: PieceType, side: Side) -> Wide {
        self.start.cells_where(|piece| piece.belongs_to(side) && piece.kind() == kind)
    }

    /// How many royal pieces a side starts with, on the board or in hand.
    pub fn royals_at_start(&self, side: Side) -> u32 {
        let held = self
            .start
            .hands
            .iter()
            .filter(|&&(owner, kind)| owner == side && self.piece(kind).royal);
        let placed = |piece: Piece| piece.belongs_to(side) && self.piece(piece.kind()).royal;
        self.start.cells_where(placed).count() + held.count() as u32
    }

    /// The cells of the rank nearest to a side.
    pub fn first_rank(&self, side: Side) -> Wide {
        Wide::of(self.board.row(0).map(|cell| self.board.relative(cell, side)))
    }

    /// Names in a sentence: "Queen, Rook or Knight".
    pub fn names(&self, types: TypeSet, conjunction: &str) -> String {
        let mut names: Vec<&str> = Vec::new();
        // A promoted form may share its name with another type.
        for name in types.types().map(|kind| self.piece(kind).name.as_str()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        match names.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                format!("{} {conjunction} {last}", rest.join(", "))
            }
            _ => names.concat(),
        }
    }

    /// Reads a list of symbols and the words `pawns`, `royals`, `officers` and `all`.
    pub(crate) fn read_types(&self, value: &Value) -> Result<TypeSet, Fault> {
        let types: TypeSet = self.listed_types(value)?.into_iter().collect();
        if types.is_empty() {
            Err(value.fault("this names no piece of the game"))
        } else {
            Ok(types)
        }
    }

    /// The same in the order written, and perhaps none.
    pub(crate) fn listed_types(&self, value: &Value) -> Result<Vec<PieceType>, Fault> {
        let mut types = Vec::new();
        for item in value.items() {
            types.extend(self.types_in(item.text()?, item.origin)?);
            check_length(&types, value.origin)?;
        }
        Ok(types)
    }

    /// A list for both sides or one for each, and perhaps empty.
    pub(crate) fn types_by_side(&self, value: &Value) -> Result<[TypeSet; 2], Fault> {
        value.by_side(|list| Ok(self.listed_types(list)?.into_iter().collect()))
    }

    /// The types listed under `key`, or none.
    pub(crate) fn types_under(&self, section: Section, key: &str) -> Result<TypeSet, Fault> {
        Ok(section.optional(key, |value| self.listed_types(value))?.into_iter().flatten().collect())
    }

    /// Reads a table whose keys are lists of pieces.
    pub(crate) fn by_pieces<T>(
        &self,
        table: &Value,
        read: impl Fn(&Value, TypeSet) -> Result<T, Fault>,
    ) -> Result<Vec<(TypeSet, T)>, Fault> {
        let mut rows = Vec::new();
        for entry in table.entries()?.iter().filter(|entry| !entry.value.is_off()) {
            let types: TypeSet = self.types_in(&entry.key, entry.origin)?.into_iter().collect();
            rows.push((types, read(&entry.value, types)?));
        }
        rows.retain(|(types, _)| !types.is_empty());
        Ok(rows)
    }

    pub(crate) fn types_in(&self, text: &str, origin: Origin) -> Result<Vec<PieceType>, Fault> {
        let mut types = Vec::new();
        for word in
            text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
        {
            let is_officer =
                |piece: &PieceSpec| !piece.pawn && !piece.royal && !piece.is_promoted_form();
            let named = match word.to_lowercase().as_str() {
                "pawns" => self.types_where(|piece| piece.pawn),
                "royals" => self.types_where(|piece| piece.royal),
                "officers" => self.types_where(is_officer),
                "all" => self.types_where(|piece| piece.form_of.is_none()),
                _ => TypeSet::from_iter([self.type_with_symbol(word, Side::White).ok_or_else(
                    || {
                        let symbols = self.pieces.iter().map(|piece| piece.symbols[0].as_str());
                        Fault::unknown(
                            origin,
                            "piece",
                            word,
                            symbols.chain(["pawns", "royals", "officers", "all"]),
                        )
                    },
                )?]),
            };
            types.extend(named.types());
            check_length(&types, origin)?;
        }
        Ok(types)
    }

    /// Reads a zone, in which `start` means where pieces of `types` start.
    pub(crate) fn read_zone(&self, value: &Value, types: TypeSet) -> Result<Zone, Fault> {
        Zone::read(value, &self.board, self.start_zone(types))
    }

    fn start_zone(&self, types: TypeSet) -> [Wide; 2] {
        Side::BOTH.map(|side| {
            types.types().fold(Wide::EMPTY, |all, kind| all | self.start_cells(kind, side))
        })
    }
}

fn check_length(list: &[PieceType], origin: Origin) -> Result<(), Fault> {
    if list.len() > MOST_LISTED {
        return Err(Fault::new(origin, format!("a list may name at most {MOST_LISTED} pieces")));
    }
    Ok(())
}
