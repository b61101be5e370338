//! The rules that weights were learned on, and how near another game's are.

use std::collections::BTreeMap;
use std::fmt::Write;

use heterodox_rules::definition::Digest;
use heterodox_rules::{Bits, Game, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The board, the pieces, and the few things that change what a piece is worth altogether.
    /// Weights serve only games that agree in this.
    pub family: String,
    /// How many of each type start. A network serves only games that agree in this too.
    pub armies: String,
    /// A digest of each part of the definition.
    pub rules: BTreeMap<String, String>,
}

fn hex(Digest(digest): Digest) -> String {
    format!("{digest:016x}")
}

impl Identity {
    pub fn of(game: &Game) -> Identity {
        let (spec, upsets) = (game.spec(), game.upsets());
        let board = &spec.board;
        let holes: Vec<u8> = board.holes.cells().map(|cell| cell.0).collect();
        let temper = [
            spec.hands,
            upsets.victims,
            upsets.quiet_captures,
            upsets.move_list,
            upsets.turns,
            upsets.follow_ups,
            upsets.layers,
        ];
        let mut family =
            format!("{:?} {} {} {holes:?} {temper:?}", board.shape, board.files, board.ranks);
        let mut armies = String::new();
        for (kind, piece) in spec.types().zip(&spec.pieces) {
            let moves: Vec<&str> = piece.gaits.iter().map(|gait| gait.betza.as_str()).collect();
            let roles =
                [piece.royal, piece.pawn, piece.promotion.is_some(), piece.confined.is_some()];
            _ = write!(family, " {moves:?} {roles:?} {:?}", piece.value);
            _ = write!(armies, "{:?}", Side::BOTH.map(|side| spec.start_cells(kind, side).count()));
        }
        let rules: BTreeMap<String, String> =
            spec.digests.iter().map(|&(key, digest)| (key.to_owned(), hex(digest))).collect();
        // Another aim than mate makes another game of the same pieces.
        if upsets.goal || spec.endings.checkmate > 0.0 {
            _ = write!(family, " {:?} {}", spec.mechanisms, spec.endings.checkmate);
        }
        // Rules that compel moves, or add to a turn, have nothing in common but that.
        if upsets.move_list || upsets.turns || upsets.follow_ups {
            for &key in &spec.mechanisms {
                _ = write!(family, " {key}={}", rules.get(key).map_or("", String::as_str));
            }
        }
        Identity {
            family: hex(Digest::of_text(&family)),
            armies: hex(Digest::of_text(&armies)),
            rules: rules.into_iter().map(|(key, digest)| (key, digest[..8].to_owned())).collect(),
        }
    }

    /// The parts of the rules that differ, or `None` if the weights of one are no use to the other.
    pub fn distance(&self, other: &Identity) -> Option<usize> {
        let changed = self.rules.iter().filter(|&(key, own)| other.rules.get(key) != Some(own));
        let added = other.rules.keys().filter(|key| !self.rules.contains_key(*key));
        (self.family == other.family).then(|| changed.count() + added.count())
    }

    /// Eight characters that stand for all of it, for file names.
    pub fn short(&self) -> String {
        let rules: Vec<String> = self.rules.iter().map(|(key, it)| format!("{key}={it}")).collect();
        hex(Digest::of_text(&format!("{} {}", self.family, rules.join(" "))))[8..].to_owned()
    }
}
