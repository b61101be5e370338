//! Every option of a section but its pieces: what it takes, and its default.

use std::sync::LazyLock;

use super::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Flag,
    Number,
    Rank,
    File,
    Text,
    /// One of these words.
    Word(&'static str),
    Piece,
    Pieces,
    Region,
    /// `letter:number` pairs.
    Numbers,
    /// `letter:letter` pairs.
    Pairs,
    /// `letter:letter` pairs whose second letters belong to no piece.
    Letters,
}

#[derive(Debug)]
pub struct Key {
    pub name: String,
    pub kind: Kind,
    /// The options that it sets: itself, or others for which it is short.
    pub sets: Vec<String>,
    pub default: Option<&'static str>,
}

pub const SIDES: [&str; 2] = ["White", "Black"];
/// What Fairy-Stockfish's own variants have, and no section can say.
pub const INTERNAL: [&str; 2] = ["freeDrops", "otherLetters"];

const RESULT: Kind = Kind::Word("win loss draw none");
const ENCLOSING: Kind = Kind::Word("reversi ataxx quadwrangle snort anyside top none");
const ARRAY: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

const OFF: &str = "chess960 twoBoards sittuyinPromotion mandatoryPiecePromotion \
    piecePromotionOnCapture pieceDemotion castlingDroppedPiece oppositeCastling mustCapture \
    blastOnCapture petrifyBlastPieces makpongRule flyingGeneral immobilityIllegal cambodianMoves \
    pass± passOnStalemate± pieceDrops capturesToHand dropLoop mustDrop firstRankPawnDrops \
    promotionZonePawnDrops sittuyinRookDrop dropOppositeColoredBishop dropPromoted gating \
    seirawanGating wallOrMove stalematePieceCount shogiPawnDropMateIllegal shatarMateRule \
    bikjangRule nFoldValueAbsolute perpetualCheckIllegal moveRepetitionIllegal checkCounting \
    extinctionClaim extinctionPseudoRoyal dupleCheck flagPieceBlockedWin flagMove flagPieceSafe \
    adjudicateFullBoard freeDrops";
const ON: &str = "mandatoryPawnPromotion doubleStep castling checking dropChecks \
    connectHorizontal connectVertical connectDiagonal";

/// Keys, with what they take and their default, in which letters are those of chess. A key with `±`
/// is short for one with each side's name after it, and a key with `/` exists only in those forms.
const OPTIONS: &[(&str, Kind, &str)] = &[
    (OFF, Kind::Flag, "false"),
    (ON, Kind::Flag, "true"),
    ("maxRank", Kind::Rank, "8"),
    ("castlingRank soldierPromotionRank", Kind::Rank, "1"),
    ("maxFile", Kind::File, "8"),
    ("castlingKingsideFile", Kind::File, "g"),
    ("castlingQueensideFile", Kind::File, "c"),
    ("castlingKingFile", Kind::File, "e"),
    ("castlingRookKingsideFile", Kind::File, "z"),
    ("castlingRookQueensideFile", Kind::File, "a"),
    ("pocketSize extinctionPieceCount extinctionOpponentPieceCount", Kind::Number, "0"),
    ("connectN connectNxN collinearN", Kind::Number, "0"),
    ("dropNoDoubledCount flagPieceCount", Kind::Number, "1"),
    ("nMoveRule", Kind::Number, "50"),
    ("nFoldRule", Kind::Number, "3"),
    ("startFen", Kind::Text, ARRAY),
    ("variantTemplate pieceToCharTable castlingWins", Kind::Text, "-"),
    ("checkmateValue", RESULT, "loss"),
    ("stalemateValue nFoldValue", RESULT, "draw"),
    ("extinctionValue", RESULT, "none"),
    ("connectValue", RESULT, "win"),
    ("enclosingDrop flipEnclosedPieces", ENCLOSING, "none"),
    ("wallingRule", Kind::Word("arrow duck edge past static none"), "none"),
    ("chasingRule", Kind::Word("axf none"), "none"),
    ("materialCounting", Kind::Word("janggi unweighted whitedrawodds blackdrawodds none"), "none"),
    ("countingRule", Kind::Word("makruk cambodian asean none"), "none"),
    ("castlingKingPiece±", Kind::Piece, "k"),
    ("mustDropType flagPiece±", Kind::Piece, "*"),
    ("dropNoDoubled", Kind::Piece, "-"),
    ("promotionPawnTypes± enPassantTypes± nMoveRuleTypes±", Kind::Pieces, "p"),
    ("promotionPieceTypes±", Kind::Pieces, "-"),
    ("castlingRookPieces±", Kind::Pieces, "r"),
    ("blastImmuneTypes mutuallyImmuneTypes petrifyOnCaptureTypes", Kind::Pieces, "-"),
    ("extinctionPieceTypes", Kind::Pieces, "-"),
    ("connectPieceTypes", Kind::Pieces, "*"),
    ("promotionRegionWhite", Kind::Region, "*8"),
    ("promotionRegionBlack", Kind::Region, "*1"),
    ("doubleStepRegionWhite", Kind::Region, "*2"),
    ("doubleStepRegionBlack", Kind::Region, "*7"),
    ("enPassantRegion± dropRegion/ wallingRegion±", Kind::Region, "**"),
    ("tripleStepRegion/ diagonalLines enclosingDropStart flagRegion±", Kind::Region, "-"),
    ("connectRegion1/ connectRegion2/", Kind::Region, "-"),
    ("pieceValueMg pieceValueEg promotionLimit", Kind::Numbers, ""),
    ("promotedPieceType", Kind::Pairs, ""),
    ("otherLetters", Kind::Letters, ""),
];

/// Keys that stand for others, in the order in which they apply. Those that set none are for the
/// reader to interpret.
const SHORTHANDS: [(&str, Kind, &str); 10] = [
    ("promotionRank", Kind::Rank, ""),
    ("doubleStepRank", Kind::Rank, ""),
    ("doubleStepRankMin", Kind::Rank, ""),
    ("dropOnTop", Kind::Flag, ""),
    ("whiteFlag", Kind::Region, "flagRegionWhite"),
    ("blackFlag", Kind::Region, "flagRegionBlack"),
    ("whiteDropRegion", Kind::Region, "dropRegionWhite"),
    ("blackDropRegion", Kind::Region, "dropRegionBlack"),
    ("castlingRookPiece", Kind::Piece, "castlingRookPieces±"),
    ("pawnTypes", Kind::Pieces, "promotionPawnTypes± enPassantTypes± nMoveRuleTypes±"),
];

/// In the order in which they apply, so that the more particular key wins.
pub static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let forms = |name: &str| match name.strip_suffix(['±', '/']) {
        Some(stem) => SIDES.map(|side| format!("{stem}{side}")).to_vec(),
        None => vec![name.to_owned()],
    };
    let plain = |name: String, kind, default| Key { sets: vec![name.clone()], name, kind, default };
    let mut keys = Vec::new();
    for (name, kind, sets) in SHORTHANDS {
        let sets = sets.split_whitespace().flat_map(forms).collect();
        keys.push(Key { name: name.to_owned(), kind, sets, default: None });
    }
    for &(names, kind, default) in OPTIONS {
        for name in names.split_whitespace() {
            if let Some(stem) = name.strip_suffix('±') {
                keys.push(Key { name: stem.to_owned(), kind, sets: forms(name), default: None });
            }
            keys.extend(forms(name).into_iter().map(|name| plain(name, kind, Some(default))));
        }
    }
    for kind in Type::all() {
        keys.extend(SIDES.map(|side| plain(mobility(side, kind), Kind::Region, Some("-"))));
    }
    keys
});

/// The key of the region to which a side's pieces of one type are confined.
pub fn mobility(side: &str, kind: Type) -> String {
    let key = kind.key();
    format!("mobilityRegion{side}{}{}", key[..1].to_uppercase(), &key[1..])
}
