//! The engine protocols, UCI with its relatives and XBoard, on standard output.
//!
//! This crate is internal to Heterodox and promises no stable interface.

/// Sends a formatted line to the GUI.
macro_rules! say {
    ($($text:tt)*) => { $crate::wire::send(&format!($($text)*)) };
}

mod foreign_fen;
mod thinker;
mod uci;
mod variants;
mod wire;
mod xboard;

use std::collections::VecDeque;
use std::io::Read;
use std::sync::mpsc::{self, Receiver};

use thinker::Thinker;
pub use variants::{Variant, Variants};
use wire::{Command, Event};

const NAME: &str = concat!("Heterodox ", env!("CARGO_PKG_VERSION"));

trait Protocol {
    fn obey(&mut self, command: &Command);

    /// A search that will end by itself is running, and commands must wait for its move.
    fn is_busy(&self) -> bool;

    /// Shows a busy protocol a waiting command, for which it may end its search.
    /// Returns whether that is all the command needs.
    fn preview(&mut self, command: &Command) -> bool;

    /// Announces a finished search's move, if it is due.
    fn collect(&mut self);

    /// The command begins another protocol.
    fn yields_to(&self, _: &Command) -> bool {
        false
    }

    /// Ends a search that only a command could end.
    fn close(&mut self);
}

/// Speaks UCI or a relative until `xboard` is heard, and ends at `quit` or the end of the input.
pub fn serve(input: impl Read + Send + 'static, mut variants: Variants, first: Option<Variant>) {
    let (sender, events) = mpsc::channel();
    wire::listen(input, sender.clone());
    let Ok(Event::Command(greeting)) = events.recv() else { return };
    let (mut thinker, is_xboard) = (Thinker::new(sender), greeting.is_xboards_greeting());
    let mut inbox = Inbox { events, waiting: VecDeque::from([greeting]), has_ended: false };
    if !is_xboard {
        let mut uci = uci::Uci::new(variants, first.as_ref(), thinker);
        inbox.feed(&mut uci);
        (variants, thinker) = uci.into_parts();
    }
    if !inbox.waiting.is_empty() {
        inbox.feed(&mut xboard::XBoard::new(variants, first, thinker));
    }
}

struct Inbox {
    events: Receiver<Event>,
    waiting: VecDeque<Command>,
    has_ended: bool,
}

impl Inbox {
    /// Converses to the end. Whatever is left waiting is for another protocol.
    fn feed(&mut self, protocol: &mut dyn Protocol) {
        // How many of the waiting commands the running search has been shown.
        let mut previewed = 0;
        loop {
            protocol.collect();
            if !protocol.is_busy() {
                previewed = 0;
                match self.waiting.pop_front() {
                    Some(command) if command.name == "quit" => break self.waiting.clear(),
                    Some(command) if protocol.yields_to(&command) => {
                        break self.waiting.push_front(command);
                    }
                    Some(command) => {
                        protocol.obey(&command);
                        continue;
                    }
                    None if self.has_ended => break,
                    None => {}
                }
            } else if let Some(command) = self.waiting.get(previewed) {
                if protocol.preview(command) {
                    self.waiting.remove(previewed);
                } else {
                    previewed += 1;
                }
                continue;
            }
            match self.events.recv() {
                Ok(Event::Command(command)) => self.waiting.push_back(command),
                Ok(Event::SearchEnded) => {}
                Ok(Event::InputEnded) | Err(_) => self.has_ended = true,
            }
        }
        protocol.close();
    }
}
