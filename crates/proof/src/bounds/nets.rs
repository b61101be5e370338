//! The cells on which a royal piece could still be mated or stalemated.
//!
//! A net is a way for the attackers to cover the royal piece's cell and some of its flights in the
//! moves that they have left. The defender must walk there, and block the other flights himself.

use std::sync::OnceLock;

use heterodox_rules::mechanisms::Keeps;
use heterodox_rules::{Bits, Cell, PieceType, Position, Rules, Side};

use super::distances::{Distances, Man, Routes};
use super::memo::{self, Army, MOST_MEN, Memo};
use super::weaver::{Blockers, Post, Weaver};

const UNKNOWN: u32 = u32::MAX;

type Lazy<T> = Vec<OnceLock<T>>;

/// What all threads share.
pub struct NetTables<'r, B> {
    rules: &'r Rules<B>,
    /// The side that is to reach the goal.
    side: Side,
    king: PieceType,
    needs_check: bool,
    /// By attacker and the royal piece's cell, the posts that no other outdoes, nearest first.
    posts: Lazy<Lazy<Vec<Post<B>>>>,
    /// The cells that a defender could ever block, and how many of them at once.
    blockable: B,
    most_blocks: u32,
}

impl<'r, B: Bits> NetTables<'r, B> {
    pub fn new(
        rules: &'r Rules<B>,
        distances: &Distances<B>,
        root: &Position<B>,
        (side, needs_check): (Side, bool),
        defender_moves: u32,
    ) -> Self {
        let king = rules.royals(root, !side).first();
        let blockers = root.of_side(!side).without(king);
        let reach = |cell| distances.from(!side, Man::on(root, cell)).within(defender_moves);
        let states = 2 * rules.spec.board.size() * rules.spec.pieces.len();
        NetTables {
            rules,
            side,
            king: root.piece_on(king).kind(),
            needs_check,
            posts: std::iter::repeat_with(OnceLock::new).take(states).collect(),
            blockable: blockers.cells().fold(B::EMPTY, |all, cell| all | reach(cell)),
            most_blocks: blockers.count(),
        }
    }

    /// Whether there is a net around `cell` if no other defender moves. Then the attackers' arrays
    /// do not recur, and the first net will do.
    pub fn has_net(
        &self,
        distances: &Distances<B>,
        pos: &Position<B>,
        cell: Cell,
        moves: u32,
    ) -> bool {
        let mut blockers = Blockers::new(self.rules, pos, !self.side);
        weave(self, distances, pos, cell, moves, |blocks, is_whole| {
            is_whole || blockers.can_block(distances, pos, !self.side, blocks, 0)
        })
    }

    /// What must be attacked or blocked.
    fn field(&self, walls: B, king: Cell) -> B {
        let steps =
            self.rules.movement(!self.side, self.king).reach(king, B::ALL, B::EMPTY, B::EMPTY);
        (steps.quiet & !walls).when(self.rules.keeps.has(Keeps::FLIGHTS))
            | B::single(king).when(self.needs_check)
    }

    #[inline]
    fn posts(&self, distances: &Distances<B>, walls: B, man: Man, king: Cell) -> &[Post<B>] {
        let cells = self.rules.spec.board.size();
        let row = self.posts[distances.index(self.side, man)]
            .get_or_init(|| vec![OnceLock::new(); cells]);
        row[king.index()]
            .get_or_init(|| self.find_posts(distances.from(self.side, man), walls, king))
    }

    #[cold]
    fn find_posts(&self, routes: &Routes<B>, walls: B, king: Cell) -> Vec<Post<B>> {
        let (rules, field) = (self.rules, self.field(walls, king));
        let steps = rules.movement(!self.side, self.king).reach(king, B::ALL, B::EMPTY, B::EMPTY);
        let grabs = steps.capture.when(rules.keeps.has(Keeps::ROYAL_CAPTURES));
        let forbidden = steps.check.when(rules.keeps.has(Keeps::ROYAL_CHECKS));
        let mut posts: Vec<Post<B>> = Vec::new();
        for &(Man { kind, cell }, moves) in &routes.stops {
            if cell == king || (rules.royal_types.has(kind) && forbidden.has(cell)) {
                continue;
            }
            let fills = B::single(cell) & field;
            let covers = rules.movement(self.side, kind).span[cell].check & field | fills & !grabs;
            let outdoes =
                |other: &Post<B>| (covers & !other.covers | other.fills & !fills).is_empty();
            if covers.any() && !posts.iter().any(outdoes) {
                let is_outdone =
                    |other: &Post<B>| (other.covers & !covers | fills & !other.fills).is_empty();
                posts.retain(|other| other.moves < moves.into() || !is_outdone(other));
                posts.push(Post { moves: moves.into(), covers, fills });
            }
        }
        posts
    }
}

/// One thread's memory of nets.
pub struct Nets<B> {
    /// For the attackers: the cells known to have no net, and where their row of `starts` begins.
    armies: Memo<B, (B, u32)>,
    /// By the royal piece's cell, where its nets begin in `blocks`.
    starts: Vec<u32>,
    /// The blocks that each net needs. A list ends with all cells.
    blocks: Vec<B>,
    memory: usize,
}

impl<B: Bits> Nets<B> {
    pub fn new(memory: usize) -> Self {
        Nets { armies: Memo::default(), starts: Vec::new(), blocks: Vec::new(), memory }
    }

    /// Those of `cells` on which play could end, with `moves` left to each side.
    pub fn narrow(
        &mut self,
        tables: &NetTables<B>,
        distances: &Distances<B>,
        pos: &Position<B>,
        moves: [u32; 2],
        cells: B,
    ) -> B {
        let (side, royals) = (tables.side, tables.rules.royals(pos, !tables.side));
        let king = distances.from(!side, Man::on(pos, royals.first()));
        let cells = cells & king.within(moves[!side]);
        let mut defenders = Blockers::new(tables.rules, pos, !side);
        let mut can_block = |cell, blocks| {
            defenders.can_block(
                distances,
                pos,
                !side,
                blocks,
                moves[!side].saturating_sub(king.moves_to(cell)),
            )
        };
        if moves[!side] == 0 {
            return B::of(
                cells.cells().filter(|&cell| tables.has_net(distances, pos, cell, moves[side])),
            );
        }
        let bytes = memo::size(&self.armies)
            + 2 * (size_of_val(&self.starts[..]) + size_of_val(&self.blocks[..]));
        if bytes > self.memory.min(u32::MAX as usize) {
            *self = Nets::new(self.memory);
        }
        let (hopeless, row) =
            self.armies.entry(Army::new(pos, side, moves[side])).or_insert_with(|| {
                let row = self.starts.len();
                self.starts.resize(row + tables.rules.spec.board.size(), UNKNOWN);
                (B::EMPTY, row as u32)
            });
        let mut live = B::EMPTY;
        for cell in (cells & !*hopeless).cells() {
            let start = &mut self.starts[*row as usize + cell.index()];
            if *start == UNKNOWN {
                let nets = list_nets(tables, distances, pos, cell, moves[side]);
                if nets.is_empty() {
                    *hopeless = hopeless.with(cell);
                    continue;
                }
                *start = self.blocks.len() as u32;
                self.blocks.extend(nets.into_iter().chain([B::ALL]));
            }
            let mut nets =
                self.blocks[*start as usize..].iter().take_while(|&&blocks| blocks != B::ALL);
            live |= B::single(cell).when(nets.any(|&blocks| can_block(cell, blocks)));
        }
        live
    }
}

/// The least sets of blocks that nets around `king` need.
#[inline(never)]
fn list_nets<B: Bits>(
    tables: &NetTables<B>,
    distances: &Distances<B>,
    pos: &Position<B>,
    king: Cell,
    moves: u32,
) -> Vec<B> {
    let mut nets: Vec<B> = Vec::new();
    weave(tables, distances, pos, king, moves, |blocks, is_whole| {
        let is_new = nets.iter().all(|&other| (other & !blocks).any());
        if !is_whole {
            return is_new
                && (blocks & !tables.blockable).is_empty()
                && blocks.count() <= tables.most_blocks;
        }
        if is_new {
            nets.retain(|&other| (blocks & !other).any());
            nets.push(blocks);
        }
        blocks.is_empty()
    });
    nets.sort_by_key(|blocks| blocks.count());
    nets
}

fn weave<B: Bits>(
    tables: &NetTables<B>,
    distances: &Distances<B>,
    pos: &Position<B>,
    king: Cell,
    moves: u32,
    judge: impl FnMut(B, bool) -> bool,
) -> bool {
    let mut weaver = Weaver { king, posts: [&[]; MOST_MEN], men: 0, steps: 0, judge };
    for cell in pos.of_side(tables.side).cells() {
        let posts = tables.posts(distances, pos.walls(), Man::on(pos, cell), king);
        weaver.posts[weaver.men] = posts;
        weaver.men += usize::from(posts.first().is_some_and(|post| post.moves <= moves));
    }
    weaver.weave(0, moves, tables.field(pos.walls(), king), B::EMPTY, B::EMPTY)
}
