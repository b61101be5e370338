//! The engine protocols, UCI and XBoard, on standard input and output.

/// Sends a formatted line to the GUI.
macro_rules! say {
    ($($text:tt)*) => { $crate::protocols::wire::send(&format!($($text)*)) };
}

mod thinker;
mod uci;
mod variants;
mod wire;
mod xboard;

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use thinker::Thinker;
use variants::Variant;
pub use variants::Variants;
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

    /// Ends a search that only a command could end.
    fn close(&mut self);
}

/// Speaks the protocol that the first line belongs to, until `quit` or the end of the input.
pub fn serve(variants: Variants, first: Option<Variant>) {
    let (sender, events) = mpsc::channel();
    wire::listen(sender.clone());
    let Ok(Event::Command(greeting)) = events.recv() else { return };
    let thinker = Thinker::new(sender);
    if ["xboard", "protover"].contains(&greeting.name.as_str()) {
        converse(&mut xboard::XBoard::new(variants, first, thinker), greeting, &events);
    } else {
        converse(&mut uci::Uci::new(variants, first, thinker), greeting, &events);
    }
}

fn converse(protocol: &mut dyn Protocol, greeting: Command, events: &Receiver<Event>) {
    let mut waiting = VecDeque::from([greeting]);
    // How many of the waiting commands the running search has been shown.
    let mut previewed = 0;
    let mut input_ended = false;
    loop {
        protocol.collect();
        if !protocol.is_busy() {
            previewed = 0;
            match waiting.pop_front() {
                Some(command) if command.name == "quit" => return protocol.close(),
                Some(command) => {
                    protocol.obey(&command);
                    continue;
                }
                None if input_ended => return protocol.close(),
                None => {}
            }
        } else if let Some(command) = waiting.get(previewed) {
            if protocol.preview(command) {
                waiting.remove(previewed);
            } else {
                previewed += 1;
            }
            continue;
        }
        match events.recv() {
            Ok(Event::Command(command)) => waiting.push_back(command),
            Ok(Event::SearchEnded) => {}
            Ok(Event::InputEnded) | Err(_) => input_ended = true,
        }
    }
}
