//! Who is reborn, as what, where and when.

use crate::definition::{Fault, Section, Value};
use crate::mechanisms::sites::{Home, Sites};
use crate::mechanisms::succession::Succession;
use crate::{Piece, Spec};

const KEYS: [&str; 9] =
    ["home", "mirror", "opposite", "home_of", "becomes", "cycle", "royals", "when", "occupied"];

#[expect(clippy::struct_excessive_bools, reason = "each is a setting of its own")]
pub(super) struct Settings {
    pub sites: Sites,
    /// The home is the captor's.
    pub captors_home: bool,
    /// The piece is reborn with the captor's walk.
    pub clones: bool,
    pub cycle: Succession,
    pub royals_too: bool,
    /// The rebirth is part of the next move.
    pub delayed: bool,
    /// A piece on the home cell is destroyed.
    pub destroys: bool,
}

impl Settings {
    pub(super) fn read(value: &Value, spec: &Spec, royals: [u32; 2]) -> Result<Self, Fault> {
        let section = Section::new(value, &KEYS)?;
        let cycle = section.optional("cycle", |value| Succession::read(value, spec, true))?;
        let settings = Settings {
            sites: Sites::read(section, spec)?,
            captors_home: section.keyword("home_of", &[("victim", false), ("captor", true)])?,
            clones: section.keyword("becomes", &[("itself", false), ("captor", true)])?,
            cycle: cycle.unwrap_or_default(),
            royals_too: section.flag("royals", false)?,
            delayed: section.keyword("when", &[("at-once", false), ("next-move", true)])?,
            destroys: section.keyword("occupied", &[("lost", false), ("destroy", true)])?,
        };
        let Settings { royals_too, delayed, .. } = settings;
        let (key, objection) = if royals_too && royals.iter().any(|&needed| needed > 1) {
            ("royals", "royal pieces are reborn only in a game with one a side")
        } else if royals_too && delayed {
            ("royals", "a royal piece cannot wait a move for its rebirth")
        } else if delayed && spec.mechanisms.contains(&"imitators") {
            ("when", "a delayed `rebirth` and `imitators` do not combine")
        } else if delayed && settings.captors_home {
            ("home_of", "the captor's home can be used only at once")
        } else if settings.destroys && settings.sites.home == Home::Any {
            ("occupied", "a cell that the mover chooses must be empty")
        } else {
            return Ok(settings);
        };
        Err(section.required(key)?.fault(objection))
    }

    /// Whether the victim and its cell settle where it is reborn, and as what.
    pub(super) fn is_fixed(&self) -> bool {
        self.sites.is_fixed() && !self.captors_home && !self.clones
    }

    pub(super) fn changed(&self, spec: &Spec, piece: Piece) -> Piece {
        self.cycle.next(spec.walk(piece.kind())).map_or(piece, |walk| spec.recast(piece, walk))
    }

    /// What `piece` is reborn as, if it met `other` in the capture.
    pub(super) fn reborn_as(&self, spec: &Spec, piece: Piece, other: Option<Piece>) -> Piece {
        let model = other.filter(|other| self.clones && !spec.piece(other.kind()).royal);
        self.changed(spec, model.map_or(piece, |model| spec.recast(piece, model.kind())))
    }

    pub(super) fn describe(&self, spec: &Spec) -> String {
        let (when, move_) = if self.delayed {
            ("as part of the next move", "that move")
        } else {
            ("at once", "the capturing move")
        };
        let whose = if self.captors_home { "the captor's" } else { "its" };
        let mut text =
            format!("A captured piece is reborn {when}, {}", self.sites.words(whose, move_));
        text += match (self.sites.home, self.destroys) {
            (Home::Any, _) => " The mover may also let it stay off the board.",
            (_, false) => " It is lost if there is no such cell, or the cell is occupied.",
            (_, true) => {
                " It destroys any piece on that cell, so a threat to destroy a royal piece is check."
            }
        };
        text += " A reborn piece counts as unmoved.";
        if self.clones {
            text += " It first becomes a piece of the captor's type, unless that is royal.";
        }
        if !self.cycle.is_empty() {
            text = format!("{text} It first changes one step along: {}.", self.cycle.words(spec));
        }
        if self.royals_too {
            text +=
                " Royal pieces are reborn too, and so are in check only when they could not be.";
        }
        text
    }
}
