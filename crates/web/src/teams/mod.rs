//! A match of two teams on two boards, while tabs have it open.

mod referee;
mod session;

pub use session::serve;

use std::sync::Arc;

use heterodox_formats::pgn::{self, Saved};
use heterodox_formats::tandem::Tandem;

use crate::App;
use crate::failure::{Failure, Result};
use crate::room::{Content, Room, Rooms};
use crate::store::Store;
use crate::table::NodeId;
use crate::task::Task;

/// `game` while the clocks may run. A new match, or one from elsewhere, waits to be started.
const MODE: &str = "HeterodoxMode";

#[derive(Clone)]
pub struct Teams {
    pub tandem: Tandem,
    paused: bool,
    /// Why an engine cannot go on.
    trouble: Option<String>,
}

impl Teams {
    pub fn new(mut tandem: Tandem) -> Teams {
        let paused = !tandem.tags.iter().any(|(name, value)| name == MODE && value == "game");
        tandem.tags.retain(|(name, _)| name != MODE);
        Teams { tandem, paused, trouble: None }
    }

    /// Whether a save holds such a match.
    pub fn is_in(text: &str) -> bool {
        pgn::first_tags(text).any(|(name, _)| name.eq_ignore_ascii_case("WhiteA"))
    }
}

/// The position before a board's last move, and the one after it.
fn nodes(tandem: &Tandem, board: usize) -> (Option<NodeId>, NodeId) {
    let moves = tandem.log().iter().filter(|entry| entry.seat.board == board);
    moves.fold((None, NodeId::ROOT), |(_, node), entry| (Some(node), node.after(entry.mv)))
}

impl Content for Teams {
    fn rooms(app: &App) -> &Rooms<Teams> {
        &app.team_rooms
    }

    fn parse(store: &Store, id: &str, text: &str) -> Result<Teams> {
        match store.only_game(id, text)? {
            Saved::Tandem(tandem) => Ok(Teams::new(*tandem)),
            Saved::Game(_) => Err(Failure::refusal("this file holds no match on two boards")),
        }
    }

    fn name(&self) -> &str {
        &self.tandem.definition().about.name
    }

    fn write(&self) -> Result<String> {
        let mut tandem = self.tandem.clone();
        tandem.tags.push((MODE.to_owned(), if self.paused { "paused" } else { "game" }.to_owned()));
        Ok(tandem.to_pgn())
    }

    fn update_clocks(&mut self) {
        self.tandem.run(!self.paused);
    }

    fn is_timed(&self) -> bool {
        self.tandem.is_running()
    }

    fn set_trouble(&mut self, trouble: Option<String>) {
        self.paused |= trouble.is_some();
        self.trouble = trouble;
    }

    fn referee(room: Arc<Room<Teams>>) -> Task {
        Task::spawn(referee::run(room))
    }
}
