//! A saved game while tabs have it open. Every change is on disk before any tab hears of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::watch;

use crate::App;
use crate::failure::Result;
use crate::store::Store;
use crate::table::Table;
use crate::task::{Task, blocking};

/// What a room can hold: a game on one board, or a match on two.
pub trait Content: Clone + Send + Sync + 'static {
    fn rooms(app: &App) -> &Rooms<Self>;
    fn parse(store: &Store, id: &str, text: &str) -> Result<Self>;
    /// That of its rules.
    fn name(&self) -> &str;
    fn write(&self) -> Result<String>;
    fn update_clocks(&mut self);
    /// Whether a clock is running.
    fn is_timed(&self) -> bool;
    /// Any trouble also pauses it.
    fn set_trouble(&mut self, trouble: Option<String>);
    /// Starts moving for the engines and watching the flags.
    fn referee(room: Arc<Room<Self>>) -> Task;
}

pub struct Room<C = Table> {
    pub app: Arc<App>,
    id: String,
    table: watch::Sender<Arc<C>>,
    /// The file as last read or written. Its lock puts changes in order.
    saved: Mutex<String>,
}

/// Shared by the tabs that show a room. When the last one leaves, its engine and clocks stop.
pub struct Presence<C: Content> {
    pub room: Arc<Room<C>>,
    _referee: Task,
}

pub struct Rooms<C: Content = Table>(tokio::sync::Mutex<HashMap<String, Weak<Presence<C>>>>);

impl<C: Content> Default for Rooms<C> {
    fn default() -> Self {
        Rooms(tokio::sync::Mutex::default())
    }
}

impl<C: Content> Rooms<C> {
    pub async fn enter(app: &Arc<App>, id: &str) -> Result<Arc<Presence<C>>> {
        let mut rooms = C::rooms(app).0.lock().await;
        rooms.retain(|_, presence| presence.strong_count() > 0);
        if let Some(presence) = rooms.get(id).and_then(Weak::upgrade) {
            return Ok(presence);
        }
        let (owner, name) = (app.clone(), id.to_owned());
        let room = Arc::new(blocking(move || Room::open(owner, name)).await?);
        let presence = Arc::new(Presence { _referee: C::referee(room.clone()), room });
        rooms.insert(id.to_owned(), Arc::downgrade(&presence));
        Ok(presence)
    }
}

impl<C: Content> Room<C> {
    fn open(app: Arc<App>, id: String) -> Result<Self> {
        let text = app.store.text(&id)?;
        let mut table = C::parse(&app.store, &id, &text)?;
        table.update_clocks();
        Ok(Room { app, id, table: watch::Sender::new(Arc::new(table)), saved: Mutex::new(text) })
    }

    pub fn table(&self) -> Arc<C> {
        self.table.borrow().clone()
    }

    pub fn watch(&self) -> watch::Receiver<Arc<C>> {
        self.table.subscribe()
    }

    /// Applies, saves and announces an edit. After a failure nothing has changed.
    pub async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        edit: impl FnOnce(&mut C) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let room = self.clone();
        blocking(move || room.apply(edit)).await
    }

    /// Pauses a game that cannot go on, without touching the disk, which may be the trouble.
    pub fn halt(&self, trouble: String) {
        self.table.send_modify(|table| {
            let table = Arc::make_mut(table);
            table.set_trouble(Some(trouble));
            table.update_clocks();
        });
    }

    fn apply<T>(&self, edit: impl FnOnce(&mut C) -> Result<T>) -> Result<T> {
        let store = &self.app.store;
        let mut saved = self.saved.lock().unwrap_or_else(PoisonError::into_inner);
        // A second server or a text editor may have written the file meanwhile.
        let on_disk = store.has(&self.id).then(|| store.text(&self.id)).transpose()?;
        if let Some(text) = on_disk.filter(|text| *text != *saved) {
            let mut table = C::parse(store, &self.id, &text)?;
            table.update_clocks();
            self.table.send_replace(Arc::new(table));
            *saved = text;
        }
        let mut table = C::clone(&self.table());
        table.set_trouble(None);
        table.update_clocks();
        let answer = edit(&mut table)?;
        table.update_clocks();
        *saved = store.save(&self.id, &table)?;
        self.table.send_replace(Arc::new(table));
        Ok(answer)
    }
}

/// Saves the time spent on the current move, so that reloading the page does not refund it.
impl<C: Content> Drop for Presence<C> {
    fn drop(&mut self) {
        let room = &self.room;
        if room.table().is_timed() && room.app.store.has(&room.id) {
            _ = room.apply(|_| Ok(()));
        }
    }
}
