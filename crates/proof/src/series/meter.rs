//! Counts the moves that a search makes, and tells it when to stop.

/// The moves between two questions to the owner.
const BATCH: u64 = 256;

pub struct Meter<'a> {
    nodes: u64,
    stopped: bool,
    is_out: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Meter<'a> {
    /// `is_out` is given the count from time to time.
    pub fn new(is_out: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Meter { nodes: 0, stopped: false, is_out }
    }

    #[inline]
    pub fn tick(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(BATCH) {
            self.stopped |= (self.is_out)(self.nodes);
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }
}
