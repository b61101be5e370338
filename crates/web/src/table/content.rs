//! A table in a room.

use std::sync::Arc;

use heterodox_formats::pgn::Saved;

use super::Table;
use crate::failure::{Failure, Result};
use crate::room::{Content, Room, Rooms};
use crate::store::Store;
use crate::task::Task;
use crate::{App, referee};

impl Content for Table {
    fn rooms(app: &App) -> &Rooms {
        &app.rooms
    }

    fn parse(store: &Store, id: &str, text: &str) -> Result<Table> {
        match store.only_game(id, text)? {
            Saved::Game(record) => Table::from_record(&record),
            Saved::Tandem(_) => Err(Failure::refusal("this is a match on two boards")),
        }
    }

    fn name(&self) -> &str {
        &self.definition.about.name
    }

    fn write(&self) -> Result<String> {
        self.to_pgn()
    }

    fn update_clocks(&mut self) {
        self.run_clocks();
    }

    fn is_timed(&self) -> bool {
        self.clocks.is_some_and(|clocks| clocks.running().is_some())
    }

    fn set_trouble(&mut self, trouble: Option<String>) {
        self.paused |= trouble.is_some();
        self.trouble = trouble;
    }

    fn referee(room: Arc<Room>) -> Task {
        Task::spawn(referee::run(room))
    }
}
