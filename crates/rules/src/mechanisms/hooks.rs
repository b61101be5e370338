//! The points at which a mechanism can change the game.

use std::ops::BitOr;

use super::{Keeps, Role};
use crate::cover::Siege;
use crate::{
    Actor, Bits, Cell, Diagram, FollowUps, Move, MoveList, Outcome, PieceType, Position, Purpose,
    Rules, Side, Spec, TypeSet, View, Views, Wanted, Wide,
};

/// What a mechanism makes untrue. The core and its clients choose their shortcuts from this.
#[derive(Clone, Copy, Debug, Default)]
pub struct Upsets {
    /// A piece's powers depend only on what stands in its way.
    pub powers: bool,
    /// A piece may make every move that its powers give it.
    pub bans: bool,
    /// A piece moves as its own type, from its own cell.
    pub walks: bool,
    /// A piece attacks in the name of its own type.
    pub guises: bool,
    /// Check is an attack on a royal piece.
    pub check: bool,
    /// All pieces stand on one board.
    pub layers: bool,
    /// A move removes only what it lands on.
    pub victims: bool,
    /// A move to an empty cell captures nothing.
    pub quiet_captures: bool,
    /// A captured piece is gone for good.
    pub material: bool,
    /// A castling right, once lost, stays lost.
    pub rights: bool,
    /// So does that of a royal piece, so that its partners' rights die with it.
    pub royal_rights: bool,
    /// A run of captures on one cell can be judged by the pieces' values.
    pub exchanges: bool,
    /// Whether a move is legal does not depend on what other moves there are.
    pub move_list: bool,
    /// The sides make one move each by turns.
    pub turns: bool,
    /// A ply is one move. The core sets this.
    pub follow_ups: bool,
    /// A captor moves onto its victim.
    pub shots: bool,
    /// Only the fate of the royal pieces wins.
    pub goal: bool,
    /// Only a repeated position or the move count ends a game that still has moves.
    pub history: bool,
    /// Two lone royal pieces can win only by mate or stalemate.
    pub lone_royals: bool,
    /// Only a royal piece castles.
    pub castlers: bool,
    /// A move's side effects leave the mover nothing to choose.
    pub choices: bool,
}

impl BitOr for Upsets {
    type Output = Upsets;

    fn bitor(self, other: Upsets) -> Upsets {
        Upsets {
            powers: self.powers | other.powers,
            bans: self.bans | other.bans,
            walks: self.walks | other.walks,
            guises: self.guises | other.guises,
            check: self.check | other.check,
            layers: self.layers | other.layers,
            victims: self.victims | other.victims,
            quiet_captures: self.quiet_captures | other.quiet_captures,
            material: self.material | other.material,
            rights: self.rights | other.rights,
            royal_rights: self.royal_rights | other.royal_rights,
            exchanges: self.exchanges | other.exchanges,
            move_list: self.move_list | other.move_list,
            turns: self.turns | other.turns,
            follow_ups: self.follow_ups | other.follow_ups,
            shots: self.shots | other.shots,
            goal: self.goal | other.goal,
            history: self.history | other.history,
            lone_royals: self.lone_royals | other.lone_royals,
            castlers: self.castlers | other.castlers,
            choices: self.choices | other.choices,
        }
    }
}

/// How far a rule bears on the capture of a royal piece, and so on what is check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoyalCapture {
    /// An attack is enough.
    Assumed,
    /// The capture is made. The royal piece must then be gone, and the rule must not reject the move.
    PlayedOut,
    /// The same for every move, whether or not its piece attacks the royal piece.
    ByAnyMove,
}

/// The moves of a position that must be made and tested, because masks cannot judge them.
#[derive(Clone, Copy, Debug)]
pub struct Watch<B> {
    /// Moves from these cells.
    pub movers: B,
    /// Captures on these.
    pub captures: B,
    /// Drops on these.
    pub drops: B,
}

impl<B: Bits> Watch<B> {
    pub const NONE: Self = Watch { movers: B::EMPTY, captures: B::EMPTY, drops: B::EMPTY };
    pub const ALL: Self = Watch { movers: B::ALL, captures: B::ALL, drops: B::ALL };

    /// For a rule under which an attack may be no check: the moves after which there could be one.
    pub(super) fn threats(rules: &Rules<B>, pos: &Position<B>) -> Self {
        let royals = rules.checkable(pos, pos.side());
        if royals.is_empty() {
            return Watch::NONE;
        }
        let siege = Siege::new(rules, pos, royals.first());
        let cover = siege.cover(rules, pos, pos.men());
        if cover.allowed != B::ALL || royals.has_several() {
            return Watch::ALL;
        }
        let is_hemmed = siege.is_near()
            || (royals & pos.unmoved()).any()
            || rules.pawn_types.has(pos.piece_on(siege.royal).kind());
        Watch { movers: cover.touchy | royals.when(is_hemmed), ..Watch::NONE }
    }

    /// Tests for check every move of a special kind, since that happens once anything is watched.
    pub(super) fn special_moves(rules: &Rules<B>, pos: &Position<B>) -> Self {
        Watch { movers: rules.royals(pos, pos.side()).when(rules.spec.check), ..Watch::NONE }
    }
}

impl<B: Bits> BitOr for Watch<B> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Watch {
            movers: self.movers | other.movers,
            captures: self.captures | other.captures,
            drops: self.drops | other.drops,
        }
    }
}

/// What a player should strive for, in terms that an evaluation can use without knowing the rule.
#[derive(Clone, Copy, Debug)]
pub enum Aim<B> {
    /// For each side, to bring one of these types to these cells.
    Reach([TypeSet; 2], [B; 2]),
    /// To keep some of each of these types.
    Keep(TypeSet),
    /// To bring one's tally up to this.
    Count(u8),
    /// To be rid of one's pieces.
    Shed,
    /// To place one's pieces well together, as [`Mechanism::prospects`] judges.
    Arrange,
}

/// One rule. Every hook but the description has a default that changes nothing.
#[expect(unused_variables, reason = "the defaults name what an implementation is given")]
pub trait Mechanism<B: Bits>: Send + Sync {
    /// The rule in plain words.
    fn describe(&self, spec: &Spec) -> String;

    fn upsets(&self) -> Upsets {
        Upsets::default()
    }

    /// What it promises to leave as it is. The default is always right, and makes solving slow.
    fn keeps(&self) -> Keeps {
        Keeps::NOTHING
    }

    /// Where a capture on `cell` may send a piece of `side`, and as what. See [`Keeps::JOURNEYS`].
    fn sends(
        &self,
        rules: &Rules<B>,
        role: Role,
        side: Side,
        kind: PieceType,
        cell: Cell,
    ) -> Option<(PieceType, Cell)> {
        None
    }

    /// For each target, adds the cells from which a piece of `side` could attack it by a borrowed
    /// walk, after one move of `side` and a step of the enemy royal piece onto that target. Returns
    /// the pieces that may borrow. See [`Keeps::LOANS`].
    fn lends(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        targets: &mut [(Cell, B)],
    ) -> B {
        B::EMPTY
    }

    /// The types that it may let move to any cell. See [`Keeps::STEPS`].
    fn roamers(&self, rules: &Rules<B>) -> TypeSet {
        TypeSet::default()
    }

    fn aim(&self) -> Option<Aim<B>> {
        None
    }

    /// What the arrangement of a side's pieces is worth, in hundredths of a pawn. See [`Aim::Arrange`].
    fn prospects(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> i32 {
        0
    }

    /// The flags of [`Piece::ATTRIBUTES`](crate::Piece::ATTRIBUTES) that this rule gives a meaning.
    fn attributes(&self) -> u32 {
        0
    }

    /// The cells on which this rule acts, for a drawing of the board to mark.
    fn special_cells(&self) -> Wide {
        Wide::EMPTY
    }

    /// Whether this rule has pieces wait off the board.
    fn keeps_waiting(&self) -> bool {
        false
    }

    /// The cells on which this rule still minds whether a piece has moved. Needs [`Spec::file_rights`].
    fn rights(&self, pos: &Position<B>) -> B {
        B::EMPTY
    }

    /// Fills in what a diagram may leave out.
    fn complete(&self, diagram: &mut Diagram) {}

    /// Why a diagram is not a position of this game.
    fn objects_to(&self, pos: &Position<B>) -> Option<&'static str> {
        None
    }

    /// The moves whose legality this rule may change. The default is always right, and slow.
    fn watch(&self, rules: &Rules<B>, pos: &Position<B>) -> Watch<B> {
        Watch::ALL
    }

    /// Changes what the pieces of `side` can do. Needs [`Upsets::powers`].
    fn alter_powers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        purpose: Purpose,
        views: &mut Views<B>,
    ) {
    }

    /// Why `side` may not make a move, or a capture that is only threatened. Needs [`Upsets::bans`].
    fn forbids(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        mv: Move,
        purpose: Purpose,
    ) -> Option<&'static str> {
        None
    }

    /// The pieces whose walks or starts this rule may change. Needs [`Upsets::walks`].
    fn altered(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        purpose: Purpose,
    ) -> B {
        B::EMPTY
    }

    /// The types as which a piece moves. It is asked about pieces that any rule has altered.
    fn walks(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        actor: &Actor<B>,
        so_far: TypeSet,
    ) -> TypeSet {
        so_far
    }

    /// The type for which a piece passes when it attacks, if not its own. Needs [`Upsets::guises`].
    fn guise(&self, pos: &Position<B>, cell: Cell) -> Option<PieceType> {
        None
    }

    /// Visits the cells from which an altered piece's moves begin, each with the cells on which
    /// they may end. Returns whether this rule decides that.
    fn starts(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        actor: &Actor<B>,
        visit: &mut dyn FnMut(Cell, B),
    ) -> bool {
        false
    }

    /// The cell from which a move begins, if it is worth naming and is not the piece's own.
    fn start_of(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move) -> Option<Cell> {
        None
    }

    /// Types that use a borrowed walk even where its owner is immobile, but never en passant.
    fn free_walkers(&self) -> TypeSet {
        TypeSet::default()
    }

    fn royal_capture(&self) -> RoyalCapture {
        RoyalCapture::Assumed
    }

    /// Whether a move might remove a royal piece of `side` that it does not attack. Needs
    /// [`RoyalCapture::ByAnyMove`].
    fn endangers(&self, rules: &Rules<B>, pos: &Position<B>, side: Side) -> bool {
        false
    }

    /// The pieces that give check to `side`. Needs [`Upsets::check`].
    fn alter_checkers(&self, rules: &Rules<B>, pos: &Position<B>, side: Side, so_far: B) -> B {
        so_far
    }

    /// Whether the side to move, which has no move, is stalemated even if it is in check.
    fn smothers(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        false
    }

    /// Adds moves that no piece's Betza gives. One that is not watched must end on a `safe` cell.
    fn add_moves(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        views: &[View<B>],
        safe: B,
        wanted: Wanted,
        list: &mut MoveList,
    ) {
    }

    /// The pieces of `side` that may use the special powers of a type that is not theirs.
    fn borrowers(&self, pos: &Position<B>, side: Side, kind: PieceType) -> B {
        B::EMPTY
    }

    /// The pieces of `side` that could capture `cell` by this rule. Needs [`Upsets::victims`].
    fn attackers(
        &self,
        rules: &Rules<B>,
        pos: &Position<B>,
        side: Side,
        view: &View<B>,
        cell: Cell,
    ) -> B {
        B::EMPTY
    }

    /// What a move would remove, given what it removes so far. Needs [`Upsets::victims`].
    fn victims(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move, so_far: B) -> B {
        so_far
    }

    /// Replaces some of the pieces' moves by others, before any is tested. Needs [`Upsets::choices`].
    fn rework(&self, rules: &Rules<B>, pos: &Position<B>, list: &mut MoveList) {}

    /// Whether a move's side effects might ask the mover to choose. Needs [`Upsets::choices`].
    fn offers_choice(&self, rules: &Rules<B>, pos: &Position<B>, mv: Move) -> bool {
        false
    }

    /// The type that a piece turns into by capturing, if it changes.
    fn captor_becomes(&self, captor: PieceType, victim: PieceType) -> Option<PieceType> {
        None
    }

    /// The types with which this rule never lets a move give check.
    fn silent_types(&self) -> TypeSet {
        TypeSet::default()
    }

    /// Runs when the piece has moved and the turn has not yet passed.
    fn side_effects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) {}

    /// Runs when another rule's side effect has promoted the piece on `cell`.
    fn after_promotion(&self, rules: &Rules<B>, pos: &mut Position<B>, cell: Cell) {}

    /// Runs when a captured piece has been reborn on `cell`.
    fn after_rebirth(&self, rules: &Rules<B>, pos: &mut Position<B>, taken_on: Cell, cell: Cell) {}

    /// Deals with the captor on `cell`, which must leave with its victim. Returns whether it has.
    fn revive_captor(&self, rules: &Rules<B>, pos: &mut Position<B>, cell: Cell) -> bool {
        false
    }

    /// Its further hooks, if its registration names follow-ups.
    fn follow_ups(&self) -> Option<&dyn FollowUps<B>> {
        None
    }

    /// Whether the side that has just moved moves again. Needs [`Upsets::turns`].
    fn keeps_turn(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        false
    }

    /// The moves that this turn can still have, if the rule decides that.
    fn moves_left(&self, pos: &Position<B>) -> Option<u32> {
        None
    }

    /// Whether only a turn's last move may give check.
    fn forbids_early_check(&self) -> bool {
        false
    }

    /// Whether one capture en passant may be followed by another in the same turn.
    fn chains_en_passant(&self) -> bool {
        false
    }

    /// Why a watched move, which has just been made, is illegal.
    fn rejects(&self, rules: &Rules<B>, pos: &mut Position<B>, mv: Move) -> Option<&'static str> {
        None
    }

    /// Removes moves in view of the whole list. Needs [`Upsets::move_list`].
    fn filter(&self, rules: &Rules<B>, pos: &mut Position<B>, list: &mut MoveList) {}

    /// Whether the side to move is mated or stalemated if the filter leaves it nothing.
    /// A filter that always leaves something can spare the question by saying no.
    fn filter_may_end_game(&self, rules: &Rules<B>, pos: &Position<B>) -> bool {
        self.upsets().move_list
    }

    /// Does the work of `filter` on moves that may be illegal, testing as few as it can.
    /// Returns whether it has. Only a game's sole filter is asked.
    fn filter_untested(
        &self,
        pos: &mut Position<B>,
        list: &mut MoveList,
        is_legal: &dyn Fn(&mut Position<B>, Move) -> bool,
    ) -> bool {
        false
    }

    /// What to tell a player whose move the filter removed.
    fn filter_reason(&self) -> Option<&'static str> {
        None
    }

    /// Ends the game after any move. Needs [`Upsets::goal`].
    fn ending(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        None
    }

    /// Overrules the checkmate score, for a side to move that is mated. Needs [`Upsets::goal`].
    fn checkmate(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        None
    }

    /// How many of the turns on the clock do not count towards the move limit.
    fn uncounted_turns(&self, rules: &Rules<B>, pos: &Position<B>) -> u32 {
        0
    }

    /// Overrules the stalemate score, for a side to move that has no move and is not in check.
    fn stalemate(&self, pos: &Position<B>) -> Option<Outcome> {
        None
    }

    /// Judges a repetition by its last `cycle` moves, and leaves `pos` as it was.
    fn repetition(&self, rules: &Rules<B>, pos: &mut Position<B>, cycle: usize) -> Option<Outcome> {
        None
    }

    /// Ends the game by a claim or by earlier moves, but leaves it its moves. Needs [`Upsets::history`].
    fn forfeit(&self, rules: &Rules<B>, pos: &Position<B>) -> Option<Outcome> {
        None
    }

    /// Decides a game that would be drawn.
    fn breaks_tie(&self, pos: &Position<B>, draw: Outcome) -> Option<Outcome> {
        None
    }

    /// Hashes state that changes the future but does not spoil a repetition.
    fn search_key(&self, pos: &Position<B>) -> u64 {
        0
    }
}
