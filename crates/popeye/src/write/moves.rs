//! A move in Popeye's long notation, written from its journal.

use heterodox_formats::notation::ply_san;
use heterodox_proof::{Goal, Step};
use heterodox_rules::{
    Cause, Cell, Change, Game, Move, MoveKind, Piece, Side, Spec, UNDECIDABLE, fen,
};

use crate::definition::Cast;
use crate::language::{Colour, Phrase};
use crate::problem::{Problem, Setting, Walk, square_name};
use crate::{Language, Task};

pub(crate) enum Notation {
    /// Whatever the game itself uses.
    OfGame,
    Popeye(Letters),
}

pub(crate) struct Letters {
    language: Language,
    /// By piece type.
    walks: Vec<Option<Walk>>,
    /// Each attribute's sign in a FEN, and its letters in a move.
    attributes: Vec<(&'static str, &'static str)>,
    /// Where the imitators start, in the order given.
    imitators: Vec<Cell>,
}

impl Notation {
    pub fn popeye(spec: &Spec, cast: &Cast, setting: &Setting, problem: &Problem) -> Notation {
        let language = problem.language;
        let walk =
            |symbol: &String| cast.walks.iter().copied().find(|&walk| cast.symbol(walk) == *symbol);
        let is_given = |name| {
            setting
                .conditions
                .iter()
                .any(|condition| condition.row().words("gives").any(|given| given == name))
        };
        let shown = problem.keywords.attributes.iter().filter(|row| !is_given(row.english()));
        let attributes = shown.filter_map(|row| {
            Some((
                row.get("sign")?.trim_matches(['{', '}']),
                row.words("letters").nth(language as usize)?,
            ))
        });
        let imitators =
            setting.conditions.iter().filter(|known| known.row().english() == "Imitator");
        Notation::Popeye(Letters {
            imitators: imitators.flat_map(crate::problem::Condition::squares).copied().collect(),
            language,
            walks: spec.pieces.iter().map(|piece| walk(&piece.symbols[0])).collect(),
            attributes: attributes.collect(),
        })
    }
}

impl Task {
    /// A line for each first move of a tree whose legality cannot be decided.
    pub(super) fn undecidable_moves(&self) -> String {
        let game = &self.problem.game;
        let Notation::Popeye(letters) = &self.notation else { return String::new() };
        let refusals =
            if self.problem.stipulation.is_tree() { game.refusals() } else { Vec::new() };
        let line = |(mv, _)| {
            let (start, imitators) = (game.start_of(mv), String::new());
            let text = Scribe { letters, spec: game.spec(), start, imitators }
                .write(mv, &game.preview(mv));
            format!("   1.{text} {}\n", Phrase::Undecidable.name(self.language))
        };
        refusals.into_iter().filter(|&(_, reason)| reason == UNDECIDABLE).map(line).collect()
    }

    /// Plays a step of a solution, and writes it with its signs for check and the goal.
    pub fn play(&self, game: &mut Game, step: &Step) -> String {
        step.take_turn(game);
        let Notation::Popeye(letters) = &self.notation else { return play_ply(game, &[*step]) };
        let start = game.upsets().walks.then(|| game.start_of(step.mv)).flatten();
        step.play(game);
        let imitators = super::imitators::after_move(game, &letters.imitators);
        let scribe = Scribe { letters, spec: game.spec(), start, imitators };
        let sign = step.goal.map_or("", Goal::sign);
        let check = if step.check && !CHECKS.contains(&sign) { " +" } else { "" };
        let gap = if sign.is_empty() { "" } else { " " };
        format!("{}{check}{gap}{sign}", scribe.write(step.mv, game.changes()))
    }
}

/// Plays a move and its follow-ups, for the side to move, and writes them as the game does.
pub(super) fn play_ply(game: &mut Game, ply: &[Step]) -> String {
    let moves: Vec<Move> = ply.iter().map(|step| step.mv).collect();
    let text = ply_san(game, &moves);
    for mv in moves {
        game.play(mv);
    }
    match ply.last().and_then(|step| step.goal).map(Goal::sign) {
        Some(sign) if !sign.is_empty() && !text.ends_with(sign) => format!("{text} {sign}"),
        _ => text,
    }
}

fn bracket(effect: std::fmt::Arguments) -> String {
    format!("[{effect}]")
}

/// The signs of goals that stand in place of the sign for check.
const CHECKS: [&str; 4] = ["#", "#=", "=", "+"];

struct Scribe<'a> {
    letters: &'a Letters,
    spec: &'a Spec,
    /// The cell from which the move begins, if that is not the piece's own.
    start: Option<Cell>,
    imitators: String,
}

impl Scribe<'_> {
    fn colour(&self, piece: Piece) -> char {
        let colour = match piece.side() {
            Some(Side::White) => Colour::White,
            Some(Side::Black) => Colour::Black,
            None => Colour::Neutral,
        };
        colour.letter(self.letters.language)
    }

    fn attributes(&self, piece: Piece) -> String {
        let symbol = fen::symbol(self.spec, piece);
        let signs = symbol
            .split_once('{')
            .and_then(|(_, signs)| signs.split(['@', '}']).next())
            .unwrap_or_default();
        let held = self.letters.attributes.iter().filter(|(sign, _)| signs.contains(sign));
        held.map(|&(_, letters)| letters).collect()
    }

    fn code(&self, piece: Piece) -> String {
        let own = || self.spec.piece(piece.kind()).symbols[0].clone();
        self.letters.walks[self.spec.walk(piece.kind()).index()]
            .map_or_else(own, |walk| walk.code(self.letters.language))
    }

    /// `n` if neutral, the attributes and the code.
    fn name(&self, piece: Piece) -> String {
        format!(
            "{}{}{}",
            if piece.is_neutral() { "n" } else { "" },
            self.attributes(piece),
            self.code(piece)
        )
    }

    /// As in a bracket: `bSg8`.
    fn on(&self, piece: Piece, cell: Cell) -> String {
        format!(
            "{}{}{}{}",
            self.colour(piece),
            self.attributes(piece),
            self.code(piece),
            square_name(cell)
        )
    }

    fn write(&self, mv: Move, changes: &[(Change, Cause)]) -> String {
        let is_movement =
            |&(_, cause): &(Change, Cause)| matches!(cause, Cause::Move | Cause::Capture);
        let (movement, effects) =
            changes.split_at(changes.iter().take_while(|entry| is_movement(entry)).count());
        let mut text = self.movement(mv, movement) + &self.imitators;
        let bare = text.len();
        // The cells on which a change is written bare, and whether that is inside a bracket.
        let mut subjects = vec![
            mv.to(),
            if mv.kind() == MoveKind::Castle { mv.partner_target() } else { mv.to() },
        ];
        let (mut newcomer, mut has_changed) = (None, false);
        // Popeye removes a piece before it promotes the captor, and then names the cell of the promotion.
        let mut effects = effects.to_vec();
        let removal =
            effects.iter().position(|entry| matches!(entry, (Change::Lift { .. }, Cause::Removal)));
        if let Some(removal) = removal.filter(|_| mv.promotion().is_some()) {
            effects[..=removal].rotate_right(1);
            subjects.clear();
        }
        let mut effects = effects
            .iter()
            .filter(|entry| matches!(entry.0, Change::Lift { .. } | Change::Put { .. }))
            .peekable();
        while let Some(&(change, cause)) = effects.next() {
            match change {
                // A piece that a rebirth destroys goes unmentioned.
                Change::Lift { .. } if cause == Cause::Rebirth => {}
                Change::Lift { piece: old, from } => {
                    let is_put = |entry: &&(Change, Cause)| {
                        matches!(entry.0, Change::Put { piece, .. } if piece != Piece::WALL)
                            && entry.1 == cause
                    };
                    let Some(&(Change::Put { piece, on }, _)) = effects.next_if(is_put) else {
                        if cause == Cause::Removal {
                            text += &bracket(format_args!("-{}", self.on(old, from)));
                        }
                        continue;
                    };
                    let change = self.change(old, piece, cause);
                    if cause == Cause::Return {
                        let code = if old.kind() == piece.kind() {
                            String::new()
                        } else {
                            self.code(piece)
                        };
                        text += &bracket(format_args!(
                            "{}->{code}{}",
                            self.on(old, from),
                            square_name(on)
                        ));
                        newcomer = Some(on);
                        subjects.clear();
                    } else if cause == Cause::Conversion {
                        text +=
                            &bracket(format_args!("{}={}", square_name(on), self.colour(piece)));
                    } else if cause == Cause::Transformation && subjects.contains(&on) {
                        // A chameleon's own change repeats its attributes, and no other does.
                        let is_chameleon = !std::mem::replace(&mut has_changed, true)
                            && piece.has(Piece::CHAMELEON)
                            && mv.kind() != MoveKind::Castle
                            && !self.spec.piece(old.kind()).pawn;
                        let sign =
                            if is_chameleon { change } else { format!("={}", self.code(piece)) };
                        // It also comes before the letter of the board.
                        let is_first = is_chameleon && matches!(&text[bare..], "A" | "B");
                        text.insert_str(if is_first { bare } else { text.len() }, &sign);
                    } else if (newcomer == Some(on) || subjects.contains(&on))
                        && text[bare..].ends_with(']')
                    {
                        text.insert_str(text.len() - 1, &change);
                    } else if subjects.contains(&on) {
                        text += &change;
                    } else if !change.is_empty() {
                        text += &bracket(format_args!("{}{change}", square_name(on)));
                    }
                }
                Change::Put { piece, on } if piece.is_man() => {
                    text += &bracket(format_args!("+{}", self.on(piece, on)));
                    newcomer = Some(on);
                }
                _ => {}
            }
        }
        text
    }

    fn movement(&self, mv: Move, changes: &[(Change, Cause)]) -> String {
        let moved = changes.iter().find_map(|entry| match entry.0 {
            Change::Relocate { piece, .. } => Some(piece),
            _ => None,
        });
        let Some(piece) = moved else { return "...".to_owned() };
        let [from, to, via] = [mv.from(), mv.to(), mv.via()].map(square_name);
        let name = self.name(piece);
        let is_plain_pawn = self.letters.walks[piece.kind().index()]
            .is_some_and(|walk| walk.is("P"))
            && name == self.code(piece);
        let start = if is_plain_pawn { from.clone() } else { format!("{name}{from}") };
        let start =
            start + &self.start.map_or(String::new(), |cell| format!("-{}", square_name(cell)));
        match mv.kind() {
            MoveKind::Castle => if mv.to() > mv.from() { "0-0" } else { "0-0-0" }.to_owned(),
            MoveKind::Displace => {
                let other =
                    if let Change::Lift { piece, .. } = changes[0].0 { piece } else { piece };
                format!("{}{from}<->{}{to}", self.code(piece), self.code(other))
            }
            MoveKind::EnPassant => format!("{start}*{to} ep."),
            MoveKind::Through if via != to => format!("{start}*{via}-{to}"),
            _ if changes.iter().any(|entry| entry.1 == Cause::Capture) => format!("{start}*{to}"),
            _ => format!("{start}-{to}"),
        }
    }

    /// What a piece becomes where it stands.
    fn change(&self, old: Piece, new: Piece, cause: Cause) -> String {
        match cause {
            Cause::Transfer => if new.has(Piece::LAYER) { "B" } else { "A" }.to_owned(),
            Cause::Defection if new.has(Piece::HALF_NEUTRAL) => format!("={}h", self.colour(new)),
            Cause::Defection => format!("={}", self.colour(new)),
            Cause::Attribute if new.has(Piece::CHAMELEON) && !old.has(Piece::CHAMELEON) => {
                if new.is_neutral() { "=nc" } else { "=c" }.to_owned()
            }
            Cause::Attribute => String::new(),
            // An imitator has no colour.
            _ if self.letters.walks[new.kind().index()].is_none() => format!("={}", self.code(new)),
            _ => format!("={}", self.name(new)),
        }
    }
}
