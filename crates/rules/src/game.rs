//! A game in progress, for clients that need no speed and should not know about widths.

mod plies;

use std::sync::{Arc, OnceLock};

use crate::bits::{OneWord, TwoWords};
use crate::definition::{Fault, Section};
use crate::{
    Bits, Cause, Cell, Change, Choice, Diagram, DiagramFault, Move, MoveList, Outcome, Piece,
    Position, Rules,
};
use crate::{Side, Spec, Wanted, Wide, fen, mechanisms, spec};

/// Rules and a position of one width.
#[derive(Clone)]
pub struct Playing<B> {
    pub rules: Arc<Rules<B>>,
    pub position: Box<Position<B>>,
}

/// The width is chosen here, once, by the size of the board.
#[derive(Clone)]
pub enum AnyWidth {
    One(Playing<OneWord>),
    Two(Playing<TwoWords>),
    Four(Playing<Wide>),
}

/// Evaluates an expression for the [`Playing`] inside an [`AnyWidth`].
#[macro_export]
macro_rules! at_width {
    ($any:expr, $playing:pat => $body:expr) => {
        match $any {
            $crate::AnyWidth::One($playing) => $body,
            $crate::AnyWidth::Two($playing) => $body,
            $crate::AnyWidth::Four($playing) => $body,
        }
    };
}

/// Cloning shares the rules and copies the position with its history.
#[derive(Clone)]
pub struct Game {
    playing: AnyWidth,
    spec: Arc<Spec>,
    start: Arc<Diagram>,
    /// Empty after [`Game::playing_mut`], until it is asked for.
    prospects: OnceLock<Prospects>,
}

#[derive(Clone)]
struct Prospects {
    legal: MoveList,
    outcome: Option<Outcome>,
}

impl Prospects {
    fn of(playing: &mut AnyWidth, mut legal: MoveList) -> Prospects {
        let outcome = at_width!(playing, Playing { rules, position } => {
            rules.generate(position, Wanted::All, &mut legal);
            if legal.is_empty() { Some(rules.outcome_without_moves(position)) } else { rules.adjudicate(position) }
        });
        Prospects { legal, outcome }
    }
}

impl<B: Bits> Playing<B> {
    fn compile(spec: Spec, root: Section) -> Result<Self, Fault> {
        let rules = Rules::compile(spec, root)?;
        let position = rules.set_up(&rules.spec.start).map_err(|faults| {
            Fault::new(
                rules.spec.start_origin,
                format!("play cannot start from this position: {}", faults[0]),
            )
        })?;
        Ok(Playing { rules: Arc::new(rules), position: Box::new(position) })
    }
}

impl Game {
    /// The top-level keys of a definition that state rules.
    pub fn keys() -> Vec<&'static str> {
        spec::KEYS.into_iter().chain(mechanisms::keys()).collect()
    }

    /// Compiles a definition whose keys have been checked, and sets up its start position.
    pub fn compile(root: Section) -> Result<Game, Fault> {
        let spec = Spec::read(root, mechanisms::use_hands(root), mechanisms::marks(root))?;
        let playing = match spec.board.size() {
            ..=64 => AnyWidth::One(Playing::compile(spec, root)?),
            65..=128 => AnyWidth::Two(Playing::compile(spec, root)?),
            _ => AnyWidth::Four(Playing::compile(spec, root)?),
        };
        let spec = at_width!(&playing, playing => playing.rules.spec.clone());
        let start = Arc::new(at_width!(&playing, playing => playing.position.diagram(&spec)));
        let mut game = Game { playing, spec, start, prospects: OnceLock::new() };
        game.refresh();
        Ok(game)
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    pub fn playing(&self) -> &AnyWidth {
        &self.playing
    }

    /// For going over moves that are known to be legal, without listing the others at each step.
    pub fn playing_mut(&mut self) -> &mut AnyWidth {
        self.prospects.take();
        &mut self.playing
    }

    /// Starts afresh from `diagram`. After a fault the game is unchanged.
    pub fn set_up(&mut self, diagram: &Diagram) -> Result<(), Vec<DiagramFault>> {
        at_width!(&mut self.playing, playing => *playing.position = playing.rules.set_up(diagram)?);
        self.start = Arc::new(self.diagram());
        self.refresh();
        Ok(())
    }

    /// Starts afresh from a FEN. After an error the game is unchanged.
    pub fn set_fen(&mut self, text: &str) -> Result<(), fen::FenError> {
        self.set_up(&fen::read(&self.spec, text)?).map_err(|faults| {
            let faults: Vec<String> = faults.iter().map(ToString::to_string).collect();
            fen::FenError::new(0..text.len(), faults.join("; "))
        })
    }

    /// Starts afresh from the definition's start position.
    pub fn restart(&mut self) {
        self.set_up(&self.spec.start.clone())
            .expect("the start position was checked when compiling");
    }

    /// The position from which [`Game::history`] was played.
    pub fn start(&self) -> &Diagram {
        &self.start
    }

    pub fn diagram(&self) -> Diagram {
        at_width!(&self.playing, playing => playing.position.diagram(&self.spec))
    }

    pub fn fen(&self) -> String {
        fen::write(&self.spec, &self.diagram())
    }

    pub fn side(&self) -> Side {
        at_width!(&self.playing, playing => playing.position.side())
    }

    /// The moves that the side to move can still make in this turn.
    pub fn moves_left(&self) -> u32 {
        at_width!(&self.playing, playing => playing.rules.moves_left(&playing.position))
    }

    /// The shortcuts that the game's mechanisms make unsound.
    pub fn upsets(&self) -> mechanisms::Upsets {
        at_width!(&self.playing, playing => playing.rules.upsets)
    }

    pub fn piece_on(&self, cell: Cell) -> Piece {
        at_width!(&self.playing, playing => playing.position.piece_on(cell))
    }

    /// Moves stay legal after a repetition, the move-count rule or a dead position has given an outcome.
    pub fn legal_moves(&self) -> &[Move] {
        &self.prospects().legal
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.prospects().outcome
    }

    /// Plays one of the [`Game::legal_moves`].
    ///
    /// # Panics
    /// If the move is not among them.
    pub fn play(&mut self, mv: Move) {
        assert!(self.legal_moves().contains(&mv), "only legal moves are played");
        at_width!(&mut self.playing, playing => playing.rules.make(&mut playing.position, mv));
        self.refresh();
    }

    /// Adds a piece from outside the game to a hand. Taking back the last move takes it back too.
    pub fn receive(&mut self, side: Side, kind: crate::PieceType) {
        at_width!(&mut self.playing, playing => playing.position.receive(side, kind));
        self.refresh();
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.last_move()?;
        at_width!(&mut self.playing, playing => playing.position.undo());
        self.refresh();
        Some(mv)
    }

    /// Lets the other side move, as between the moves of a series.
    pub fn hand_over(&mut self) {
        at_width!(&mut self.playing, playing => playing.position.hand_over());
        self.refresh();
    }

    pub fn last_move(&self) -> Option<Move> {
        Some(at_width!(&self.playing, playing => playing.position.last_move()))
            .filter(|&mv| mv != Move::NONE)
    }

    pub fn history(&self) -> Vec<Move> {
        at_width!(&self.playing, playing => playing.position.history().collect())
    }

    /// What the last move changed.
    pub fn changes(&self) -> &[(Change, Cause)] {
        at_width!(&self.playing, playing => playing.position.changes())
    }

    /// What a move would change that its piece can make, even if a rule forbids it.
    pub fn preview(&self, mv: Move) -> Vec<(Change, Cause)> {
        at_width!(&mut self.playing.clone(), Playing { rules, position } => {
            rules.make(position, mv);
            position.changes().to_vec()
        })
    }

    /// The cells whose pieces a legal move would remove.
    pub fn victims(&self, mv: Move) -> Wide {
        at_width!(&self.playing, Playing { rules, position } => Wide::of(rules.victims(position, mv).cells()))
    }

    /// The flags of [`Piece::ATTRIBUTES`] that a piece of this game can have.
    pub fn attributes(&self) -> u32 {
        at_width!(&self.playing, playing => playing.rules.attributes())
    }

    /// The answers that a legal move gives to the questions of its side effects.
    pub fn choices(&self, mv: Move) -> Vec<Choice> {
        if !self.upsets().choices {
            return Vec::new();
        }
        at_width!(&mut self.playing.clone(), Playing { rules, position } => {
            rules.make(position, mv);
            position.choices().collect()
        })
    }

    /// The type that a move's piece turns into by what it captures.
    pub fn mutation(&self, mv: Move) -> Option<crate::PieceType> {
        at_width!(&self.playing, Playing { rules, position } => {
            let victim = rules.victims(position, mv).cells().next()?;
            let [captor, victim] = [mv.from(), victim].map(|cell| position.piece_on(cell).kind());
            rules.captor_becomes(captor, victim)
        })
    }

    /// The cell from which a legal move begins, if a rule makes that another than the piece's own.
    pub fn start_of(&self, mv: Move) -> Option<Cell> {
        at_width!(&self.playing, Playing { rules, position } => rules.mechanisms().find_map(|rule| rule.start_of(rules, position, mv)))
    }

    /// The pieces that give check to the side whose turn it is.
    pub fn checkers(&self) -> Wide {
        at_width!(&self.playing, Playing { rules, position } => Wide::of(rules.checkers(position, position.turn_owner()).cells()))
    }

    /// The pieces of `side` that a rule keeps from moving.
    pub fn frozen(&self, side: Side) -> Wide {
        at_width!(&self.playing, Playing { rules, position } => Wide::of(rules.frozen(position, side).cells()))
    }

    /// The moves that a piece could make but a rule forbids, each with that rule.
    pub fn refusals(&self) -> Vec<(Move, &'static str)> {
        if self.owed().is_some() {
            return Vec::new();
        } else if self.is_offering() {
            return self.without_offers().refusals();
        }
        let mut list = MoveList::default();
        at_width!(&mut self.playing.clone(), Playing { rules, position } => {
            rules.generate_untested(position, &mut list);
            let over = rules.ending(position).map(|_| "the game is over");
            let filtered = rules.mechanisms().find_map(mechanisms::Mechanism::filter_reason);
            let mut reason = |mv| over.or_else(|| rules.refusal(position, mv)).or(filtered);
            list.iter().filter(|mv| !self.legal_moves().contains(mv)).filter_map(|&mv| Some((mv, reason(mv)?))).collect()
        })
    }

    /// The cells that a piece of `side` bears on from `cell` of an otherwise ideal board.
    pub fn span(
        &self,
        side: Side,
        kind: crate::PieceType,
        cell: Cell,
    ) -> crate::movement::Reach<Wide> {
        at_width!(&self.playing, playing => {
            let span = playing.rules.movement(side, kind).span[cell];
            let [quiet, capture, check] = [span.quiet, span.capture, span.check].map(|cells| Wide::of(cells.cells()));
            crate::movement::Reach { quiet, capture, check }
        })
    }

    /// The rules of the game's mechanisms in plain words, a paragraph each.
    pub fn special_rules(&self) -> Vec<String> {
        at_width!(&self.playing, playing => playing.rules.mechanisms().map(|rule| rule.describe(&self.spec)).collect())
    }

    /// The number of legal sequences of `depth` plies.
    pub fn perft(&mut self, depth: usize) -> u64 {
        if self.upsets().follow_ups {
            return at_width!(&mut self.playing, Playing { rules, position } => rules.count_plies(position, depth, &mut Vec::new()));
        }
        let mut lists = vec![MoveList::default(); depth];
        at_width!(&mut self.playing, Playing { rules, position } => rules.perft(position, &mut lists))
    }

    fn prospects(&self) -> &Prospects {
        self.prospects.get_or_init(|| Prospects::of(&mut self.playing.clone(), MoveList::default()))
    }

    fn refresh(&mut self) {
        let spare = self.prospects.take().map(|old| old.legal).unwrap_or_default();
        self.prospects = Prospects::of(&mut self.playing, spare).into();
    }
}
