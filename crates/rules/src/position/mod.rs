//! A position with its history: a mailbox and bitsets, changed only through the journal.

mod debt;
mod edit;
mod exact;
mod lookahead;

use debt::Debtor;
use lookahead::Lookahead;

use crate::{
    Bits, Cause, Cell, Change, Count, Diagram, Move, Owed, Piece, PieceType, Side, Spec, TypeSet,
    Wide,
};

/// The pieces that can wait off the board. The journal gives their places as bytes.
pub(crate) const MOST_WAITING: usize = 256;

/// A fact about one or two cells that lasts for a move, unless its rule renews it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    /// The mark's name in a FEN.
    pub name: &'static str,
    pub cells: [Cell; 2],
}

impl Mark {
    /// A pawn may capture onto the first cell, and so take the piece on the second.
    pub const EN_PASSANT: &'static str = "ep";
    /// The same, but not until the turn that made it is over.
    pub const PASSING: &'static str = "passing";
    /// The side with a piece on this cell passed, and nobody has moved since. It spoils no repetition.
    pub const PASSED: &'static str = "passed";
}

/// Whatever undo restores by copying.
#[derive(Clone, Copy, Debug)]
struct State<B> {
    unmoved: B,
    /// The hash of the board and the hands.
    men_key: u64,
    mv: Move,
    /// Where this move's entries start in the journal and in the marks.
    journal: u32,
    marks: u32,
    /// The first of the keys that could still recur.
    horizon: u32,
    turn: u32,
    step: u16,
    clock: u16,
    side: Side,
    debtor: Debtor,
    tallies: [u8; 2],
    count: Count,
}

#[derive(Clone, Debug)]
pub struct Position<B> {
    men: [Piece; Cell::LIMIT],
    by_type: [B; PieceType::LIMIT],
    by_side: [B; 2],
    walls: B,
    present: [TypeSet; 2],
    hands: [[u16; PieceType::LIMIT]; 2],
    held: [TypeSet; 2],
    /// By the colour of the prisoners.
    prisons: [[u16; PieceType::LIMIT]; 2],
    imprisoned: [TypeSet; 2],
    waiting: Vec<(Cell, Piece)>,
    state: State<B>,
    earlier: Vec<State<B>>,
    journal: Vec<(Change, Cause)>,
    marks: Vec<Mark>,
    /// What each position so far owed, by its number of moves. Only those that did owe are true.
    debts: Vec<Owed>,
    /// The key of every position so far, this one last.
    keys: Vec<u64>,
    /// This is a copy on which the capture of a royal piece is tried.
    is_trial: bool,
    lookahead: Lookahead,
}

impl<B: Bits> Position<B> {
    pub(crate) fn new(diagram: &Diagram) -> Self {
        let Diagram { turn, step, clock, side, .. } = *diagram;
        let (journal, marks, horizon) = (0, 0, 0);
        let (unmoved, men_key, mv) = (B::EMPTY, 0, Move::NONE);
        let mut position = Position {
            men: [Piece::NONE; Cell::LIMIT],
            by_type: [B::EMPTY; PieceType::LIMIT],
            by_side: [B::EMPTY; 2],
            walls: B::EMPTY,
            present: [TypeSet::default(); 2],
            hands: [[0; PieceType::LIMIT]; 2],
            held: [TypeSet::default(); 2],
            prisons: [[0; PieceType::LIMIT]; 2],
            imprisoned: [TypeSet::default(); 2],
            waiting: Vec::new(),
            state: State {
                unmoved,
                men_key,
                mv,
                journal,
                marks,
                horizon,
                turn,
                step,
                clock,
                side,
                debtor: Debtor::Nobody,
                tallies: [0; 2],
                count: diagram.count,
            },
            earlier: Vec::new(),
            journal: Vec::new(),
            marks: diagram.marks.clone(),
            debts: Vec::new(),
            keys: Vec::new(),
            is_trial: false,
            lookahead: Lookahead::default(),
        };
        for cell in diagram.cells_where(|piece| piece != Piece::NONE).cells() {
            position.put(diagram.piece_on(cell), cell, Cause::Move);
        }
        for &(side, kind) in &diagram.hands {
            position.change_hand(side, kind, 1, Cause::Move);
        }
        for &(side, kind) in &diagram.prisons {
            position.change_prison(side, kind, 1, Cause::Move);
        }
        for &(under, piece) in &diagram.waiting {
            position.set_aside(piece, under, Cause::Move);
        }
        for side in Side::BOTH {
            position.set_tally(side, diagram.tallies[side]);
        }
        position.journal.clear();
        position.state.unmoved = diagram.unmoved.narrow();
        if let Some(owed) = diagram.owed {
            position.state.step = 1;
            position.owe(owed);
        }
        position.record_key();
        position.await_follow_up();
        position
    }

    /// A copy without history, with `side` to move.
    pub(crate) fn trial(&self, side: Side) -> Self {
        let step = if side == self.side() && !self.owes() { self.step() } else { 0 };
        let debtor = Debtor::Nobody;
        Position {
            state: State { side, step, debtor, journal: 0, marks: 0, horizon: 0, ..self.state },
            earlier: Vec::new(),
            journal: Vec::new(),
            marks: if side == self.side() { self.marks().to_vec() } else { Vec::new() },
            debts: Vec::new(),
            keys: Vec::new(),
            is_trial: true,
            waiting: self.waiting.clone(),
            ..*self
        }
    }

    pub(crate) fn is_trial(&self) -> bool {
        self.is_trial
    }

    pub fn diagram(&self, spec: &Spec) -> Diagram {
        let listed = |types: [TypeSet; 2], counts: &[[u16; PieceType::LIMIT]; 2]| {
            let piles = Side::BOTH.map(|side| types[side].types().map(move |kind| (side, kind)));
            let pile = |(side, kind): (Side, PieceType)| {
                std::iter::repeat_n((side, kind), counts[side][kind.index()].into())
            };
            piles.into_iter().flatten().flat_map(pile).collect()
        };
        let mut marks = self.marks().to_vec();
        marks.sort();
        Diagram {
            men: self.men[..spec.board.size()].to_vec(),
            hands: listed(self.held, &self.hands),
            prisons: listed(self.imprisoned, &self.prisons),
            waiting: self.waiting.clone(),
            side: self.turn_owner(),
            owed: self.owed(),
            unmoved: Wide::of(self.unmoved().cells()),
            marks,
            turn: self.turn(),
            step: self.step(),
            clock: self.clock(),
            tallies: self.state.tallies,
            count: self.count(),
        }
    }

    #[inline(always)]
    pub fn piece_on(&self, cell: Cell) -> Piece {
        self.men[cell.index()]
    }

    /// A side's pieces, neutrals included.
    #[inline(always)]
    pub fn of_side(&self, side: Side) -> B {
        self.by_side[side]
    }

    #[inline(always)]
    pub fn of_type(&self, kind: PieceType) -> B {
        self.by_type[kind.index()]
    }

    #[inline(always)]
    pub(crate) fn by_type(&self) -> &[B] {
        &self.by_type
    }

    #[inline(always)]
    pub fn of_types(&self, types: TypeSet) -> B {
        types.types().fold(B::EMPTY, |cells, kind| cells | self.of_type(kind))
    }

    #[inline(always)]
    pub fn men(&self) -> B {
        self.by_side[0] | self.by_side[1]
    }

    #[inline(always)]
    pub fn neutrals(&self) -> B {
        self.by_side[0] & self.by_side[1]
    }

    /// The men that have any of these flags.
    pub fn with_flag(&self, flags: u32) -> B {
        B::of(self.men().cells().filter(|&cell| self.piece_on(cell).has(flags)))
    }

    /// The pieces that wait off the board, by cell and then the earliest first.
    #[inline(always)]
    pub fn waiting(&self) -> &[(Cell, Piece)] {
        &self.waiting
    }

    #[inline(always)]
    pub fn walls(&self) -> B {
        self.walls
    }

    /// Men and walls.
    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.men() | self.walls
    }

    /// The types that a side has on the board.
    #[inline(always)]
    pub fn present(&self, side: Side) -> TypeSet {
        self.present[side]
    }

    /// The types that a side has in hand.
    #[inline(always)]
    pub fn held(&self, side: Side) -> TypeSet {
        self.held[side]
    }

    #[inline(always)]
    pub fn in_hand(&self, side: Side, kind: PieceType) -> u16 {
        self.hands[side][kind.index()]
    }

    /// The types of a side's own pieces that its enemy holds in prison.
    #[inline(always)]
    pub fn imprisoned(&self, side: Side) -> TypeSet {
        self.imprisoned[side]
    }

    /// The side that chooses the next move.
    #[inline(always)]
    pub fn side(&self) -> Side {
        self.state.side
    }

    /// The pieces that have a right which moving would lose.
    #[inline(always)]
    pub fn unmoved(&self) -> B {
        self.state.unmoved
    }

    /// The same before the last move.
    pub(crate) fn earlier_unmoved(&self) -> B {
        self.earlier.last().unwrap_or(&self.state).unmoved
    }

    /// The turns played, by both sides.
    #[inline(always)]
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    /// The moves played in this turn. In mid-ply it is 1.
    #[inline(always)]
    pub fn step(&self) -> u16 {
        self.state.step
    }

    /// The turns since a capture, pawn move, promotion or drop.
    #[inline(always)]
    pub fn clock(&self) -> u16 {
        self.state.clock
    }

    /// A number that one rule keeps for each side, such as the checks that it has given.
    #[inline(always)]
    pub fn tally(&self, side: Side) -> u8 {
        self.state.tallies[side]
    }

    pub fn count(&self) -> Count {
        self.state.count
    }

    /// The tally as it was before the last move.
    pub(crate) fn earlier_tally(&self, side: Side) -> u8 {
        self.earlier.last().unwrap_or(&self.state).tallies[side]
    }

    #[inline(always)]
    pub fn marks(&self) -> &[Mark] {
        &self.marks[self.state.marks as usize..]
    }

    /// The marks as they were before the last move.
    pub(crate) fn earlier_marks(&self) -> &[Mark] {
        let start = self.earlier.last().map_or(self.state.marks, |state| state.marks);
        &self.marks[start as usize..self.state.marks as usize]
    }

    /// What the last move changed.
    #[inline(always)]
    pub fn changes(&self) -> &[(Change, Cause)] {
        &self.journal[self.state.journal as usize..]
    }

    /// The pieces that the last move captured, with their cells.
    pub fn captures(&self) -> impl Iterator<Item = (Piece, Cell)> {
        self.changes().iter().filter_map(|entry| match *entry {
            (Change::Lift { piece, from }, Cause::Capture) => Some((piece, from)),
            _ => None,
        })
    }

    /// The piece that the last move moved, as it was before any promotion.
    pub fn moved_piece(&self) -> Option<Piece> {
        self.changes().iter().find_map(|&(change, _)| match change {
            Change::Relocate { piece, .. } => Some(piece),
            _ => None,
        })
    }

    /// [`Move::NONE`] at the start and after a null move.
    #[inline(always)]
    pub fn last_move(&self) -> Move {
        self.state.mv
    }

    /// The side in whose turn the last move was made.
    #[inline(always)]
    pub fn last_mover(&self) -> Side {
        self.earlier.last().map_or(!self.side(), State::turn_owner)
    }

    /// The moves made since the diagram was set up.
    pub fn history(&self) -> impl Iterator<Item = Move> {
        self.earlier.iter().chain([&self.state]).skip(1).map(|state| state.mv)
    }

    /// The same, the last first.
    pub(crate) fn latest_moves(&self) -> impl Iterator<Item = Move> {
        let states = self.earlier.iter().chain([&self.state]).rev();
        states.take(self.earlier.len()).map(|state| state.mv)
    }

    /// Equal for positions that count as a repetition of each other.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.keys.last().copied().unwrap_or_default()
    }

    /// How many moves ago this position stood before, the latest occasion first.
    #[inline]
    pub fn recurrences(&self) -> impl Iterator<Item = usize> {
        let key = self.key();
        let window = self.keys[self.state.horizon as usize..].iter().rev().enumerate().skip(1);
        window.filter(move |&(_, &earlier)| earlier == key).map(|(ago, _)| ago)
    }
}
