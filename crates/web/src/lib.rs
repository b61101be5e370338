//! The local server and its page: play, analyse and invent in the browser.
//!
//! This crate is internal to Heterodox and promises no stable interface. Nor do its routes.
//!
//! The server owns every game, as a PGN file that each change rewrites. A tab shows a game through
//! a socket, and knows no rules: it gets outlines, glyphs, and legal moves as sequences of clicks.

mod advice;
mod api;
mod assets;
mod failure;
mod guard;
mod pool;
mod referee;
mod room;
mod session;
mod socket;
mod solver;
mod store;
mod table;
mod task;
mod teams;
mod view;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::serve::ListenerExt;
use heterodox_catalog::Catalog;
use heterodox_tablebase::{FOLDER, Finder};
use heterodox_weights::Shelf;

use pool::Pool;

/// The threads for searches, files and whatever else is slow. One more serves the sockets.
const WORKERS: usize = 8;
const STACK_BYTES: usize = 16 << 20;

/// What all requests share.
struct App {
    catalog: Catalog,
    store: store::Store,
    rooms: room::Rooms,
    team_rooms: room::Rooms<teams::Teams>,
    traits: api::TraitCache,
    playtests: api::Reports,
    shelf: Shelf,
    /// The engines that play. They are apart from those that analyse, so that no game waits.
    players: Arc<Pool>,
    analysts: Arc<Pool>,
    tablebases: Mutex<Finder>,
}

impl App {
    fn games_folder(&self) -> &Path {
        self.catalog.folder().expect("the server's catalogue has a folder")
    }
}

pub struct Server {
    listener: TcpListener,
    port: u16,
    app: Arc<App>,
}

impl Server {
    /// Listens on loopback, on any free port if `port` is 0. `home` is the data folder.
    pub fn bind(port: u16, home: &Path) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let catalog = Catalog::with_folder(&home.join("games")).confined();
        let app = App {
            store: store::Store::new(home.join("saves"), catalog.clone()),
            catalog,
            rooms: room::Rooms::default(),
            team_rooms: room::Rooms::default(),
            traits: api::TraitCache::default(),
            shelf: Shelf::of(Some(home)),
            players: Pool::new(home),
            analysts: Pool::new(home),
            tablebases: Mutex::new(Finder::new(home.join(FOLDER))),
            playtests: api::Reports::default(),
        };
        Ok(Server { port: listener.local_addr()?.port(), listener, app: Arc::new(app) })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until Ctrl-C.
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(WORKERS)
            .thread_stack_size(STACK_BYTES)
            .enable_all()
            .build()?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?
                .tap_io(|stream| _ = stream.set_nodelay(true));
            tokio::select! {
                served = axum::serve(listener, api::router(self.app, self.port)) => served,
                interrupted = tokio::signal::ctrl_c() => interrupted,
            }
        });
        runtime.shutdown_timeout(Duration::from_secs(2));
        served
    }
}
