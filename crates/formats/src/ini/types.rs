//! The piece types that a section can give a letter.
//!
//! Options refer to types and not to letters, so a rule about `pawn` does not pass to a custom piece
//! that takes over the letter `p`.

use std::collections::BTreeSet;

/// Each type's key, its name here, and its moves in Fairy-Stockfish's Betza.
const NAMED: [(&str, &str, &str); 36] = [
    ("pawn", "Pawn", "mfWcfF"),
    ("knight", "Knight", "N"),
    ("bishop", "Bishop", "B"),
    ("rook", "Rook", "R"),
    ("queen", "Queen", "Q"),
    ("fers", "Ferz", "F"),
    ("alfil", "Alfil", "A"),
    ("fersAlfil", "Elephant", "FA"),
    ("silver", "Silver General", "FfW"),
    ("aiwok", "Ai-Wok", "RNF"),
    ("bers", "Dragon King", "RF"),
    ("archbishop", "Archbishop", "BN"),
    ("chancellor", "Chancellor", "RN"),
    ("amazon", "Amazon", "QN"),
    ("knibis", "Knibis", "mNcB"),
    ("biskni", "Biskni", "mBcN"),
    ("kniroo", "Kniroo", "mNcR"),
    ("rookni", "Rookni", "mRcN"),
    ("shogiPawn", "Shogi Pawn", "fW"),
    ("lance", "Lance", "fR"),
    ("shogiKnight", "Shogi Knight", "fN"),
    ("gold", "Gold General", "WfF"),
    ("dragonHorse", "Dragon Horse", "BW"),
    ("clobber", "Stone", "cW"),
    ("breakthrough", "Runner", "mfWfF"),
    ("immobile", "Stone", ""),
    ("cannon", "Cannon", "mRcpR"),
    ("janggiCannon", "Korean Cannon", "pR"),
    ("soldier", "Soldier", "fsW"),
    ("horse", "Horse", "nN"),
    ("elephant", "Elephant", "nA"),
    ("janggiElephant", "Korean Elephant", "nZ"),
    ("banner", "Banner", "RcpRnN"),
    ("wazir", "Wazir", "W"),
    ("commoner", "Commoner", "K"),
    ("centaur", "Centaur", "KN"),
];
const CUSTOM: usize = 25;

/// Types are in the order in which a section's pieces are applied: named, custom, king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Type(usize);

/// `*` is a value of its own, since to run out of `*` is not to run out of some type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Types {
    All,
    Only(BTreeSet<Type>),
}

impl Type {
    pub const KING: Type = Type(NAMED.len() + CUSTOM);

    pub fn all() -> impl Iterator<Item = Type> {
        (0..=Type::KING.0).map(Type)
    }

    pub fn key(self) -> String {
        match NAMED.get(self.0) {
            Some((key, ..)) => (*key).to_owned(),
            None if self == Type::KING => "king".to_owned(),
            None => format!("customPiece{}", self.0 - NAMED.len() + 1),
        }
    }

    /// Whether it is one of the named types whose keys are listed.
    pub fn is(self, keys: &str) -> bool {
        NAMED.get(self.0).is_some_and(|(own, ..)| keys.split(' ').any(|key| key == *own))
    }

    pub fn is_custom(self) -> bool {
        (NAMED.len()..Type::KING.0).contains(&self.0)
    }

    pub fn name(self) -> Option<&'static str> {
        NAMED.get(self.0).map(|&(_, name, _)| name).or((self == Type::KING).then_some("King"))
    }

    /// Its moves, unless the section gives them.
    pub fn betza(self) -> &'static str {
        NAMED.get(self.0).map_or(if self == Type::KING { "K" } else { "" }, |&(.., moves)| moves)
    }
}

impl Types {
    pub fn has(&self, kind: Type) -> bool {
        match self {
            Types::All => true,
            Types::Only(types) => types.contains(&kind),
        }
    }
}
