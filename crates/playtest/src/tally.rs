//! What happened in one game, counted from its moves and their journals.

use std::collections::{BTreeMap, BTreeSet};

use heterodox_rules::{Bits, Cause, Change, Game, Move, MoveKind, PieceType, Side};

use crate::subject::{Subject, men};

#[derive(Clone, Default)]
pub struct PieceTally {
    /// The number of such men that their owner had, summed over his plies.
    pub presence: f64,
    pub moves: f64,
    /// Captures, promotions and moves that end the game.
    pub deeds: f64,
}

#[derive(Default)]
pub struct Tally {
    /// By both sides together.
    pub turns: u32,
    /// For each ply, the number of ways to play it: the product of the choices that were met.
    pub branching: Vec<f64>,
    /// The plies in which each thing happened.
    pub events: BTreeMap<&'static str, u32>,
    /// For each of the subject's twins, the plies in which its rule mattered.
    pub rules: Vec<Option<u32>>,
    pub pieces: Vec<PieceTally>,
    /// For each balance of material, as White's surplus of each type, the calm plies that had it.
    pub balances: BTreeMap<Vec<i16>, u32>,
}

impl Tally {
    pub fn of(subject: &Subject, start: &Game, moves: &[Move]) -> Tally {
        let mut tally = Tally {
            rules: subject.twins.iter().map(|twin| twin.differences(start, moves)).collect(),
            pieces: vec![PieceTally::default(); start.spec().pieces.len()],
            ..Tally::default()
        };
        let (mut game, mut rest) = (start.clone(), moves);
        while !rest.is_empty() {
            rest = &rest[tally.add_ply(&mut game, rest)..];
        }
        let end = game.diagram();
        tally.turns = end.turn + u32::from(end.step > 0) - start.diagram().turn;
        tally
    }

    /// Plays the first ply of `moves`, and returns its length.
    fn add_ply(&mut self, game: &mut Game, moves: &[Move]) -> usize {
        let (side, before) = (game.turn_owner(), balance(game));
        for (_, kind) in men(&game.diagram()).filter(|&(owner, _)| owner != Some(!side)) {
            self.pieces[kind.index()].presence += 1.0;
        }
        let (mut events, mut ways, mut length, mut actor) = (BTreeSet::new(), 1.0, 0, None);
        for &mv in moves {
            ways *= game.legal_moves().len() as f64;
            if let Some(kind) = mover(game, mv) {
                self.pieces[kind.index()].moves += 1.0;
                actor = Some(kind);
            }
            game.play(mv);
            length += 1;
            events.extend(name_of_kind(mv.kind()));
            events.extend(game.changes().iter().filter_map(|&(_, cause)| name_of_cause(cause)));
            if game.owed().is_none() {
                break;
            }
            self.credit(actor, game, side);
        }
        self.credit(actor, game, side);
        events.extend(game.checkers().any().then_some("Check"));
        for event in events {
            *self.events.entry(event).or_default() += 1;
        }
        self.branching.push(ways);
        // In the middle of an exchange, the count of men says nothing.
        if balance(game) == before {
            *self.balances.entry(before).or_default() += 1;
        }
        length
    }

    /// Notes whether the last move achieved anything.
    fn credit(&mut self, actor: Option<PieceType>, game: &Game, side: Side) {
        let is_deed = |&(change, cause): &(Change, Cause)| match change {
            Change::Lift { piece, .. } => {
                cause == Cause::Promotion || piece.is_man() && !piece.belongs_to(side)
            }
            _ => cause == Cause::Capture,
        };
        let wins = game.outcome().is_some_and(|outcome| outcome.winner() == Some(side));
        if let Some(kind) = actor.filter(|_| wins || game.changes().iter().any(is_deed)) {
            self.pieces[kind.index()].deeds += 1.0;
        }
    }
}

fn balance(game: &Game) -> Vec<i16> {
    let mut surplus = vec![0; game.spec().pieces.len()];
    for (owner, kind) in men(&game.diagram()) {
        surplus[kind.index()] += owner.map_or(0, |side| [1, -1][side]);
    }
    surplus
}

fn mover(game: &Game, mv: Move) -> Option<PieceType> {
    if mv.kind() == MoveKind::Drop {
        return mv.becomes();
    }
    let piece = mv.has_origin().then(|| game.piece_on(mv.from()))?;
    piece.is_man().then(|| piece.kind())
}

fn name_of_kind(kind: MoveKind) -> Option<&'static str> {
    Some(match kind {
        MoveKind::Plain | MoveKind::Offer | MoveKind::Take => return None,
        MoveKind::LongStep => "Long step",
        MoveKind::EnPassant => "En passant",
        MoveKind::Through => "Capture on the way",
        MoveKind::Castle => "Castling",
        MoveKind::Drop => "Drop",
        MoveKind::Pass => "Pass",
        MoveKind::Remove => "Leaving the board",
        MoveKind::Displace => "Displacing a piece",
        MoveKind::Strike => "Second removal",
        MoveKind::Morph => "Changing type on the spot",
        MoveKind::Shot => "Capture without moving",
        MoveKind::Wall => "Placing a wall",
    })
}

fn name_of_cause(cause: Cause) -> Option<&'static str> {
    Some(match cause {
        Cause::Move | Cause::Removal => return None,
        Cause::Capture => "Capture",
        Cause::Promotion => "Promotion",
        Cause::Blast => "Explosion",
        Cause::Rebirth => "Rebirth",
        Cause::Return => "Captor sent home",
        Cause::Transformation => "Change of type",
        Cause::Defection | Cause::Conversion => "Change of owner",
        Cause::Attribute => "Change of attribute",
        Cause::Transfer => "Change of board",
        Cause::Imitation => "Imitation",
    })
}
