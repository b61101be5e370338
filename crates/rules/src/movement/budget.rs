//! The limits on the work of compiling a game's moves.

use crate::definition::{Fault, Origin};

const MOST_ROUTES: usize = 500_000;
const MOST_STEPS: usize = 10_000_000;

/// What is left of each limit.
pub(crate) struct Budget {
    routes: usize,
    steps: usize,
}

/// The limit that a game has gone past.
#[derive(Clone, Copy)]
pub(super) enum Excess {
    Routes,
    Steps,
}

impl Budget {
    pub fn new() -> Budget {
        Budget { routes: MOST_ROUTES, steps: MOST_STEPS }
    }

    pub(super) fn spend_route(&mut self) -> Result<(), Excess> {
        self.routes = self.routes.checked_sub(1).ok_or(Excess::Routes)?;
        Ok(())
    }

    /// A step is any small piece of work, such as trying one leap from one cell.
    pub(super) fn spend_steps(&mut self, steps: usize) -> Result<(), Excess> {
        self.steps = self.steps.checked_sub(steps).ok_or(Excess::Steps)?;
        Ok(())
    }
}

impl Excess {
    pub fn fault(self, origin: Origin) -> Fault {
        let message = match self {
            Excess::Routes => format!("this game's moves have over {MOST_ROUTES} routes"),
            Excess::Steps => format!("this game's moves take over {MOST_STEPS} steps to work out"),
        };
        Fault::new(origin, message).help("use fewer legs, shorter ranges or fewer directions")
    }
}
