//! One thread's search: its position, and what all kinds of play have in common.

mod battle;
mod finish;
mod goal;
mod lines;
mod order;
mod tree;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::SyncSender;

use heterodox_rules::{
    Bits, Cause, Cell, Change, Move, MoveList, Playing, Position, Rules, Side, Wanted,
};

use crate::bounds::{Bounds, Outlook, Plans};
use crate::crew::Signals;
use crate::masks::Masks;
use crate::script::Script;
use crate::table::Table;
use crate::{Form, Goal, Limits, Shortcuts};
use lines::Opening;

/// How many moves are made between two looks at the signals.
const POLL: u64 = 1024;

/// What all threads have in common.
pub struct Shared<'s, B> {
    pub rules: &'s Rules<B>,
    pub root: &'s Position<B>,
    pub script: &'s Script,
    pub bounds: Option<Bounds<'s, B>>,
    pub signals: &'s Signals,
    pub threads: usize,
    /// The bytes that each thread may spend on its bounds.
    pub spare_memory: usize,
    shortcuts: Shortcuts,
    table: Table,
}

impl<'s, B: Bits> Shared<'s, B> {
    pub fn new(
        playing: &'s Playing<B>,
        script: &'s Script,
        bounds: Option<Bounds<'s, B>>,
        limits: &Limits,
        signals: &'s Signals,
    ) -> Self {
        let threads = limits.threads.max(1);
        Shared {
            rules: &playing.rules,
            root: &playing.position,
            script,
            bounds,
            signals,
            threads,
            spare_memory: limits.memory / 8 / threads,
            shortcuts: limits.shortcuts,
            table: Table::new(limits.memory / 8 * 5),
        }
    }
}

/// What the table is asked about a position.
#[derive(Clone, Copy)]
enum Question {
    Attack,
    Defence,
    Serious,
    Intro,
    Series,
    Alternate,
    Finish,
}

/// A question, with the numbers that its answer depends on.
#[derive(Clone, Copy)]
struct Topic(Question, u32, u32);

pub struct Search<'s, B: Bits> {
    shared: &'s Shared<'s, B>,
    rules: &'s Rules<B>,
    script: &'s Script,
    shortcuts: Shortcuts,
    pos: Position<B>,
    /// By the side that is to reach a goal.
    masks: [Option<Masks<'s, B>>; 2],
    outlook: Option<Outlook<'s, B>>,
    spare_lists: Vec<MoveList>,
    key: Vec<u8>,
    /// Where the man named by the goal has been after each move. Empty if it names none.
    trail: Vec<Option<Cell>>,
    nodes: u64,
    /// Once this is set, no answer means anything.
    halted: bool,
    sender: Option<SyncSender<Form>>,
    /// While lines are split into tasks: the moves to go, and the tasks so far.
    frontier: Option<(u32, Vec<Opening>)>,
    /// The further non-trivial moves that the defender is allowed.
    allowance: u32,
    /// By the attacker's moves left, the latest moves to succeed.
    best_attacks: Vec<Move>,
    best_defences: Vec<Move>,
    scores: Vec<(i32, Move)>,
}

impl<'s, B: Bits> Search<'s, B> {
    pub fn new(shared: &'s Shared<'s, B>) -> Self {
        let script = shared.script;
        let masks = |side| {
            let needs_check =
                script.goal_of(side).needs_check().filter(|_| shared.shortcuts.last_moves)?;
            Masks::new(shared.rules, side, needs_check)
        };
        let killers = vec![Move::NONE; script.stipulation.moves as usize + 2];
        Search {
            shared,
            rules: shared.rules,
            script,
            shortcuts: shared.shortcuts,
            pos: shared.root.clone(),
            masks: Side::BOTH.map(masks),
            outlook: shared.bounds.as_ref().map(|bounds| Outlook::new(bounds, shared.spare_memory)),
            spare_lists: Vec::new(),
            key: Vec::new(),
            trail: match script.goal {
                Goal::MateBy { origin: Some(origin), .. } => vec![Some(origin)],
                _ => Vec::new(),
            },
            nodes: 0,
            halted: false,
            sender: None,
            frontier: None,
            allowance: script
                .options
                .non_trivial
                .map_or(0, |(more, _)| more.min(u32::from(u16::MAX) - 1)),
            best_attacks: killers.clone(),
            best_defences: killers,
            scores: Vec::new(),
        }
    }

    pub fn sending_to(&mut self, sender: SyncSender<Form>, work: &dyn Fn(&mut Self)) {
        self.sender = Some(sender);
        work(self);
        self.shared.signals.nodes.fetch_add(std::mem::take(&mut self.nodes), Relaxed);
        self.sender = None;
    }

    pub fn adopt(&mut self, plans: Option<Arc<Plans>>) {
        if let Some(outlook) = &mut self.outlook {
            outlook.adopt(plans);
        }
    }

    /// Asks `search`, unless the quick bounds show that the goal is not within `moves`.
    #[inline(always)]
    fn if_in_reach(&mut self, moves: [u32; 2], search: impl FnOnce(&mut Self) -> bool) -> bool {
        let cells = self.outlook.as_ref().map_or(B::ALL, |outlook| outlook.cells);
        let found = self.outlook.as_mut().is_none_or(|outlook| outlook.may_reach(&self.pos, moves))
            && search(self);
        if let Some(outlook) = &mut self.outlook {
            outlook.cells = cells;
        }
        found
    }

    /// The same for the plans. It must be called within [`Search::if_in_reach`].
    #[inline(always)]
    fn if_planned(&mut self, moves: [u32; 2], search: impl FnOnce(&mut Self) -> bool) -> bool {
        if self.outlook.as_mut().is_some_and(|outlook| !outlook.enter(&self.pos, moves)) {
            return false;
        }
        let found = search(self);
        if let Some(outlook) = &mut self.outlook {
            outlook.leave();
        }
        found
    }

    /// Whether the side to move could miss its turn.
    pub fn may_pass(&self) -> bool {
        !self.is_in_check()
    }

    pub fn legal_moves(&mut self) -> Vec<Move> {
        let list = self.moves();
        let moves = list.to_vec();
        self.recycle(list);
        moves
    }

    fn send(&mut self, form: Form) {
        if !self.halted {
            self.halted = self.sender.as_ref().is_none_or(|sender| sender.send(form).is_err());
        }
    }

    #[inline]
    fn is_in_check(&self) -> bool {
        self.rules.in_check(&self.pos, self.pos.side())
    }

    /// Whether the last move ended a turn.
    #[inline(always)]
    fn has_turn_passed(&self) -> bool {
        self.pos.step() == 0
    }

    #[inline(always)]
    fn list(&mut self) -> MoveList {
        self.spare_lists.pop().unwrap_or_default()
    }

    #[inline(always)]
    fn recycle(&mut self, list: MoveList) {
        self.spare_lists.push(list);
    }

    /// A list to fill, or `None` once the search is halted.
    #[inline(always)]
    fn list_to_fill(&mut self) -> Option<MoveList> {
        if self.nodes >= POLL {
            self.shared.signals.nodes.fetch_add(std::mem::take(&mut self.nodes), Relaxed);
            self.halted |= self.shared.signals.halt.load(Relaxed);
        }
        (!self.halted).then(|| self.list())
    }

    /// The legal moves, or none once the search is halted.
    #[inline(never)]
    fn moves(&mut self) -> MoveList {
        let Some(mut list) = self.list_to_fill() else { return MoveList::default() };
        self.rules.generate(&mut self.pos, Wanted::All, &mut list);
        list
    }

    /// The same, with those that a rule may forbid.
    fn untested_moves(&mut self) -> MoveList {
        let Some(mut list) = self.list_to_fill() else { return MoveList::default() };
        self.rules.generate_untested(&self.pos, &mut list);
        list
    }

    /// Whether there is a move, and `ask` holds after every one.
    fn holds_after_all(&mut self, ask: impl Fn(&mut Self) -> bool) -> bool {
        let list = self.moves();
        let holds = !list.is_empty() && list.iter().all(|&mv| self.after(mv, &ask));
        self.recycle(list);
        holds
    }

    /// Asks a question of the position after `mv`.
    #[inline(always)]
    fn after<T>(&mut self, mv: Move, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.make(mv);
        let answer = ask(self);
        self.undo();
        answer
    }

    /// [`Move::NONE`] hands the turn over.
    #[inline(never)]
    fn make(&mut self, mv: Move) {
        if mv == Move::NONE {
            self.pos.hand_over();
        } else {
            self.nodes += 1;
            self.rules.make(&mut self.pos, mv);
        }
        if let Some(outlook) = &mut self.outlook {
            outlook.follow(&self.pos);
        }
        if let Some(&cell) = self.trail.last() {
            self.trail.push(cell.and_then(|cell| follow(cell, self.pos.changes())));
        }
    }

    #[inline(never)]
    fn undo(&mut self) {
        self.pos.undo();
        self.trail.pop();
        if let Some(outlook) = &mut self.outlook {
            outlook.unfollow();
        }
    }

    #[inline]
    fn recall(&mut self, topic: Topic) -> Option<u16> {
        if !self.shortcuts.table {
            return None;
        }
        let (hash, key) = (self.hash(topic), &mut self.key);
        let (rules, pos, trail) = (self.rules, &self.pos, &self.trail);
        self.shared.table.get(hash, || write_key(rules, pos, trail, topic, key))
    }

    fn remember(&mut self, topic: Topic, value: u16, depth: u32) {
        if self.shortcuts.table && !self.halted {
            let hash = self.hash(topic);
            let key = write_key(self.rules, &self.pos, &self.trail, topic, &mut self.key);
            self.shared.table.set(hash, key, value, depth);
        }
    }

    #[inline(always)]
    fn hash(&self, Topic(question, first, second): Topic) -> u64 {
        let topic = (question as u64) << 32 | u64::from(first) << 16 | u64::from(second);
        self.rules.search_key(&self.pos) ^ topic.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

#[inline(never)]
fn write_key<'k, B: Bits>(
    rules: &Rules<B>,
    pos: &Position<B>,
    trail: &[Option<Cell>],
    Topic(question, first, second): Topic,
    key: &'k mut Vec<u8>,
) -> &'k [u8] {
    let hidden = rules.search_key(pos) ^ pos.key();
    let (is_plain, man) = (first | second == 0 && hidden == 0, trail.last().copied().flatten());
    key.clear();
    key.push(question as u8 | u8::from(is_plain) << 7 | u8::from(man.is_some()) << 6);
    if !is_plain {
        key.extend_from_slice(&(first << 16 | second).to_le_bytes());
        key.extend_from_slice(&hidden.to_le_bytes());
    }
    key.extend(man.map(|cell| cell.0));
    pos.write_exact(key);
    key
}

/// Where the man on `cell` stands after these changes, unless he has been captured.
fn follow(mut cell: Cell, changes: &[(Change, Cause)]) -> Option<Cell> {
    let mut is_lifted = false;
    for &(change, cause) in changes {
        match change {
            Change::Relocate { from, to, .. } if from == cell && !is_lifted => cell = to,
            Change::Lift { from, .. } if from == cell && !is_lifted => {
                if matches!(cause, Cause::Capture | Cause::Blast | Cause::Removal) {
                    return None;
                }
                is_lifted = true;
            }
            Change::Put { on, .. } if is_lifted => (cell, is_lifted) = (on, false),
            _ => {}
        }
    }
    (!is_lifted).then_some(cell)
}
