//! The definition that a section is becoming.

use heterodox_rules::definition::{Data, Entry, Fault, Origin, Value};

use super::army::{self, Man};
use super::array::Array;
use super::options::Options;
use super::region::{Size, Squares};
use super::types::{Type, Types};
use crate::definition::tree;

/// Options that do nothing unless another is on.
const NEEDS: [(&str, &str); 7] = [
    ("pieceDrops", "dropRegion dropNoDoubled mustDrop enclosingDrop dropPromoted"),
    ("gating", "seirawanGating cambodianMoves"),
    ("blastOnCapture", "blastImmuneTypes petrifyBlastPieces"),
    ("extinctionPseudoRoyal", "dupleCheck"),
    ("mustDrop", "mustDropType"),
    ("doubleStep", "doubleStepRegion"),
    ("castling", "castlingWins oppositeCastling castlingDroppedPiece"),
];

pub struct Draft<'a> {
    pub options: &'a Options,
    pub size: Size,
    pub array: Array,
    pub men: Vec<Man>,
    rules: Value,
    notices: Vec<Fault>,
}

/// Whatever a key of a definition can be set to.
pub trait Datum {
    fn data(self) -> Data;
}

impl Datum for Data {
    fn data(self) -> Data {
        self
    }
}

impl Datum for bool {
    fn data(self) -> Data {
        Data::Bool(self)
    }
}

impl Datum for usize {
    fn data(self) -> Data {
        Data::Integer(self as i64)
    }
}

impl Datum for &str {
    fn data(self) -> Data {
        tree::text(self)
    }
}

impl Datum for String {
    fn data(self) -> Data {
        tree::text(self)
    }
}

/// White's text and Black's.
impl Datum for [String; 2] {
    fn data(self) -> Data {
        let origin = Origin::default();
        let entry = |(key, text): (&str, String)| Entry {
            key: key.to_owned(),
            origin,
            value: Value { data: text.data(), origin },
        };
        Data::Table(["white", "black"].into_iter().zip(self).map(entry).collect())
    }
}

/// One text for both sides if that will do.
pub fn by_side([white, black]: [String; 2]) -> Data {
    if white == black { white.data() } else { [white, black].data() }
}

impl<'a> Draft<'a> {
    pub fn new(options: &'a Options, mut notices: Vec<Fault>) -> Result<Draft<'a>, Fault> {
        let array = Array::read(options, &mut notices)?;
        let men = army::muster(options, &array, &mut notices);
        if men.is_empty() {
            let fault = Fault::new(options.header, "this section has no pieces");
            return Err(
                fault.help("give it a parent, as in `[name:chess]`, or add them, as in `king = k`")
            );
        }
        let size = options.size();
        let mut draft =
            Draft { options, size, array, men, rules: tree::table(options.header), notices };
        // This keeps its place at the top, though the rights are not known yet.
        draft.set("start", "", "startFen");
        if size.files > 12 || size.ranks > 10 {
            let key = if size.files > 12 { "maxFile" } else { "maxRank" };
            draft.notice(key, "Fairy-Stockfish discards a variant with over 12 files or 10 ranks; it is played here");
        }
        for (needed, keys) in NEEDS.into_iter().filter(|(needed, _)| !options.flag(needed)) {
            let is_later = |key: &&str| {
                options.line(needed).is_none_or(|off| options.origin(key).start > off.start)
            };
            for key in keys.split(' ').filter(is_later) {
                draft.notice(key, format!("`{key}` has no effect without `{needed} = true`"));
            }
        }
        Ok(draft)
    }

    pub fn finish(mut self) -> (Value, Vec<Fault>) {
        let Array { board, hands, rights, .. } = &self.array;
        let has_hands = !hands.is_empty() && (self.has("drops") || self.has("gating"));
        let mut fen = if has_hands { format!("{board}[{hands}]") } else { board.clone() };
        fen += if self.array.black_moves_first { " b " } else { " w " };
        fen += if rights.is_empty() { "-" } else { rights };
        if let Some([white, black]) = self.array.checks.filter(|_| self.has("check_limit")) {
            fen = format!("{fen} - {white}+{black}");
        }
        self.set("start", fen, "startFen");
        self.notices.sort_by_key(|notice| notice.origin.start);
        self.notices.dedup_by(|a, b| a.origin == b.origin && a.message == b.message);
        (self.rules, self.notices)
    }

    /// Sets a dotted key, on account of an option.
    pub fn set(&mut self, path: &str, datum: impl Datum, option: &str) {
        let origin = self.options.origin(option);
        let value = tree::moved(&Value { data: datum.data(), origin }, origin);
        *tree::at(&mut self.rules, path, origin) = value;
    }

    /// Sets a key to a list of pieces, unless that is empty.
    pub fn set_list(&mut self, path: &str, list: String, option: &str) {
        if !list.is_empty() {
            self.set(path, list, option);
        }
    }

    /// Sets a key to `true` if an option is on.
    pub fn copy(&mut self, path: &str, option: &str) {
        if self.options.flag(option) {
            self.set(path, true, option);
        }
    }

    pub fn remove(&mut self, table: &str, key: &str) {
        tree::remove(tree::at(&mut self.rules, table, self.options.header), key);
    }

    pub fn get(&self, path: &str) -> Option<&Value> {
        path.split('.').try_fold(&self.rules, |table, key| table.get(key))
    }

    pub fn has(&self, path: &str) -> bool {
        self.get(path).is_some_and(|value| !value.is_off())
    }

    /// Warns at the line of an option, if this file has one.
    pub fn notice(&mut self, option: &str, message: impl Into<String>) {
        self.notices.extend(self.options.line(option).map(|line| Fault::new(line, message)));
    }

    /// Warns of an option even if it is inherited.
    pub fn warn(&mut self, option: &str, message: impl Into<String>) {
        self.notices.push(Fault::new(self.options.origin(option), message));
    }

    /// Warns of something that we play otherwise on purpose.
    pub fn differ(&mut self, option: &str, how: &str) {
        self.warn(option, format!("{}, {how}", super::UNLIKE));
    }

    pub fn refusal(&self, option: &str, circumstance: &str) -> Fault {
        Fault::new(
            self.options.origin(option),
            format!("`{option}` is not supported {circumstance}"),
        )
    }

    pub fn list(&self, wanted: impl Fn(&Man) -> bool) -> String {
        let symbols = self.men.iter().filter(|man| wanted(man)).map(|man| man.symbol.as_str());
        symbols.collect::<Vec<_>>().join(" ")
    }

    /// The pieces of the named types whose keys are listed.
    pub fn named(&self, keys: &str) -> String {
        self.list(|man| man.kind.is(keys))
    }

    pub fn among(&self, types: &Types) -> String {
        if *types == Types::All { "all".to_owned() } else { self.list(|man| types.has(man.kind)) }
    }

    /// The pieces that an option lists.
    pub fn listed(&self, option: &str) -> String {
        self.among(self.options.types(option))
    }

    /// How many of a side's pieces in the array are of a kind.
    pub fn count(&self, side: usize, kind: Type) -> usize {
        self.array.men.keys().filter(|&&square| self.kind_on(square, side) == Some(kind)).count()
    }

    pub fn kind_on(&self, square: (usize, usize), side: usize) -> Option<Type> {
        let placed = self.array.men.get(&square).filter(|placed| placed.side == side)?;
        if placed.is_promoted {
            army::promoted_kind(self.options, placed.kind)
        } else {
            Some(placed.kind)
        }
    }

    /// Whether the game has a king that can be checked, which is what rules about checks look at.
    pub fn has_king(&self) -> bool {
        self.men.iter().any(|man| man.kind == Type::KING)
    }

    pub fn has_pseudo_royals(&self) -> bool {
        self.options.flag("extinctionPseudoRoyal")
            && !self.listed("extinctionPieceTypes").is_empty()
    }

    /// A zone from its owner's side. Our `last rank` follows a file that ends in walls, so it is avoided then.
    pub fn own_zone(&self, squares: &Squares) -> String {
        self.size.zone(squares, !self.array.board.contains('*'))
    }

    pub fn zone(&self, [white, black]: &[Squares; 2]) -> Data {
        if self.size.mirrored(white) == *black {
            return self.own_zone(white).data();
        }
        [white, black].map(|squares| self.size.zone(squares, false)).data()
    }

    /// The squares of an option that each side has.
    pub fn squares(&self, option: &str) -> [Squares; 2] {
        self.options.by_side(option, Options::squares)
    }
}
