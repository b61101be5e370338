//! The engine: what it remembers between searches, and the threads that share one.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use heterodox_rules::{Bits, Game, Playing, Rules, at_width};
use heterodox_tablebase::{FOLDER, Finder};

use crate::endgame;
use crate::eval::{Learned, Weights};
use crate::search::{Memory, Shared, Worker};
use crate::table::Table;
use crate::turn::{self, Intention, TurnSearch};
use crate::{Control, Limits, Report};

/// Gives what has been learned for a game, if anything has.
pub type Teacher = Arc<dyn Fn(&Game) -> Option<Learned> + Send + Sync>;

pub struct Engine {
    table: Table,
    threads: usize,
    /// A [`Knowledge`] of the width that was last searched.
    knowledge: Option<Box<dyn Any + Send>>,
    /// The threads' memories are to be wiped before the next search.
    forgets: bool,
    searches_turns: bool,
    tablebases: Option<Finder>,
    teacher: Option<Teacher>,
}

/// What the engine has worked out about one game.
struct Knowledge<B> {
    rules: Arc<Rules<B>>,
    weights: Weights<B>,
    memories: Vec<Memory<B>>,
    intention: Option<Intention>,
}

impl Engine {
    pub const MOST_THREADS: usize = 64;

    /// A hash table that the system will not grant is halved until it does.
    pub fn new(hash_megabytes: usize, threads: usize) -> Engine {
        Engine {
            table: Table::new(hash_megabytes.max(1).saturating_mul(1024)),
            threads: threads.clamp(1, Self::MOST_THREADS),
            knowledge: None,
            forgets: false,
            searches_turns: true,
            tablebases: None,
            teacher: None,
        }
    }

    /// Plays at full strength from the tablebases in this data folder.
    pub fn with_tablebases(self, home: Option<&Path>) -> Engine {
        Engine { tablebases: home.map(|home| Finder::new(home.join(FOLDER))), ..self }
    }

    /// Asks `teacher` for weights whenever it meets another game. Without any it goes by the rules alone.
    pub fn taught_by(self, teacher: Teacher) -> Engine {
        Engine { teacher: Some(teacher), ..self }
    }

    /// Uses these weights, which must suit every game that it is given.
    pub fn playing_by(self, learned: Learned) -> Engine {
        self.taught_by(Arc::new(move |_| Some(learned.clone())))
    }

    /// Does now what the first search of this game would otherwise spend its time on.
    pub fn prepare(&mut self, game: &Game) {
        at_width!(game.playing(), playing => self.knowledge = Some(self.knowledge_of(game, &playing.rules)));
    }

    /// Searches even long turns a move at a time, to measure what the search by turns gains.
    pub fn by_single_moves(self) -> Engine {
        Engine { searches_turns: false, ..self }
    }

    /// Forgets earlier searches, so that the next one on one thread is reproducible.
    pub fn clear(&mut self) {
        self.table.clear();
        self.forgets = true;
    }

    /// Searches until a limit is met or `control` says stop. Calls `progress` after each depth.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let known = self.tablebases.as_mut().and_then(|it| endgame::lines(it, game, limits));
        endgame::answer(
            known,
            limits,
            progress,
            &mut |limits, progress| at_width!(game.playing(), playing => self.search_at_width(game, playing, limits, control, progress)),
        )
    }

    fn search_at_width<B: Bits>(
        &mut self,
        game: &Game,
        playing: &Playing<B>,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let began = std::time::Instant::now();
        let mut knowledge = self.knowledge_of(game, &playing.rules);
        self.table.grow_older();
        let Knowledge { rules, weights, memories, intention } = &mut *knowledge;
        if std::mem::take(&mut self.forgets) {
            memories.iter_mut().for_each(Memory::forget);
            *intention = None;
        }
        let pos = &*playing.position;
        if self.searches_turns && turn::suits(rules, pos) {
            let search = TurnSearch { rules, weights, pos, limits, control, began };
            let report = search.run(intention, progress);
            self.knowledge = Some(knowledge);
            return report;
        }
        let shared =
            Shared::new(rules, weights, &self.table, limits, control, &playing.position, began);
        let (first, others) = memories.split_at_mut(1);
        let helpers = if limits.level.is_some() { &mut [] } else { others };
        let report = std::thread::scope(|scope| {
            for memory in helpers {
                let mut helper = Worker::new(&shared, memory, &playing.position, false);
                // If the system refuses a thread, the search goes on with fewer.
                _ = std::thread::Builder::new()
                    .spawn_scoped(scope, move || helper.deepen(&mut |_| {}));
            }
            let report =
                Worker::new(&shared, &mut first[0], &playing.position, true).deepen(progress);
            shared.finish();
            report
        });
        self.knowledge = Some(knowledge);
        report
    }

    fn knowledge_of<B: Bits>(&mut self, game: &Game, rules: &Arc<Rules<B>>) -> Box<Knowledge<B>> {
        if let Some(earlier) = self.knowledge.take() {
            match earlier.downcast::<Knowledge<B>>() {
                Ok(known) if Arc::ptr_eq(&known.rules, rules) => return known,
                _ => self.table.clear(),
            }
        }
        let memories = (0..self.threads).map(|_| Memory::new(self.threads)).collect();
        let learned = self.teacher.as_ref().and_then(|teacher| teacher(game));
        Box::new(Knowledge {
            rules: rules.clone(),
            weights: Weights::new(rules, learned),
            memories,
            intention: None,
        })
    }
}

/// What the rules suggest that each piece type is worth, in hundredths of a pawn.
pub fn piece_values(game: &Game) -> Vec<i32> {
    Learned::guess(game).values
}
