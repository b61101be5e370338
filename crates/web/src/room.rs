//! A saved game while tabs have it open. Every change is on disk before any tab hears of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::watch;

use crate::App;
use crate::failure::Result;
use crate::referee;
use crate::table::Table;
use crate::task::{Task, blocking};

pub struct Room {
    pub app: Arc<App>,
    id: String,
    table: watch::Sender<Arc<Table>>,
    /// The file as last read or written. Its lock puts changes in order.
    saved: Mutex<String>,
}

/// Shared by the tabs that show a room. When the last one leaves, its engine and clocks stop.
pub struct Presence {
    pub room: Arc<Room>,
    _referee: Task,
}

#[derive(Default)]
pub struct Rooms(tokio::sync::Mutex<HashMap<String, Weak<Presence>>>);

impl Rooms {
    pub async fn enter(app: &Arc<App>, id: &str) -> Result<Arc<Presence>> {
        let mut rooms = app.rooms.0.lock().await;
        rooms.retain(|_, presence| presence.strong_count() > 0);
        if let Some(presence) = rooms.get(id).and_then(Weak::upgrade) {
            return Ok(presence);
        }
        let (owner, name) = (app.clone(), id.to_owned());
        let room = Arc::new(blocking(move || Room::open(owner, name)).await?);
        let presence =
            Arc::new(Presence { _referee: Task::spawn(referee::run(room.clone())), room });
        rooms.insert(id.to_owned(), Arc::downgrade(&presence));
        Ok(presence)
    }
}

impl Room {
    fn open(app: Arc<App>, id: String) -> Result<Room> {
        let text = app.store.text(&id)?;
        let mut table = app.store.parse(&id, &text)?;
        table.run_clocks();
        Ok(Room { app, id, table: watch::Sender::new(Arc::new(table)), saved: Mutex::new(text) })
    }

    pub fn table(&self) -> Arc<Table> {
        self.table.borrow().clone()
    }

    pub fn watch(&self) -> watch::Receiver<Arc<Table>> {
        self.table.subscribe()
    }

    /// Applies, saves and announces an edit. After a failure nothing has changed.
    pub async fn change<T: Send + 'static>(
        self: &Arc<Room>,
        edit: impl FnOnce(&mut Table) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let room = self.clone();
        blocking(move || room.apply(edit)).await
    }

    /// Pauses a game that cannot go on, without touching the disk, which may be the trouble.
    pub fn halt(&self, trouble: String) {
        self.table.send_modify(|table| {
            let table = Arc::make_mut(table);
            (table.paused, table.trouble) = (true, Some(trouble));
            table.run_clocks();
        });
    }

    fn apply<T>(&self, edit: impl FnOnce(&mut Table) -> Result<T>) -> Result<T> {
        let store = &self.app.store;
        let mut saved = self.saved.lock().unwrap_or_else(PoisonError::into_inner);
        // A second server or a text editor may have written the file meanwhile.
        if let Some(text) = store.text(&self.id).ok().filter(|text| *text != *saved) {
            let mut table = store.parse(&self.id, &text)?;
            table.run_clocks();
            self.table.send_replace(Arc::new(table));
            *saved = text;
        }
        let mut table = Table { trouble: None, ..Table::clone(&self.table()) };
        table.run_clocks();
        let answer = edit(&mut table)?;
        table.run_clocks();
        *saved = store.save(&self.id, &table)?;
        self.table.send_replace(Arc::new(table));
        Ok(answer)
    }
}

/// Saves the time spent on the current move, so that reloading the page does not refund it.
impl Drop for Presence {
    fn drop(&mut self) {
        let room = &self.room;
        let is_timed = room.table().clocks.is_some_and(|clocks| clocks.running().is_some());
        if is_timed && room.app.store.has(&room.id) {
            _ = room.apply(|_| Ok(()));
        }
    }
}
