//! A game of a match as PGN. It has no date, so that equal games have equal text.

use heterodox_formats::pgn::{NodeId, Record};
use heterodox_rules::{Move, Outcome};

use crate::player::{MATE, Thought};
use crate::subject::Opening;
use crate::{Clock, Entrant, Offence};

pub struct Scoresheet {
    record: Record,
    last: NodeId,
    /// Any reader knows the rules by their name.
    is_plain: bool,
}

impl Scoresheet {
    /// `entrants` play White and Black.
    pub fn new(opening: &Opening, round: &str, entrants: [&Entrant; 2]) -> Scoresheet {
        let mut record = Record::new(opening.definition.clone());
        record.set_tag("Event", "Engine match");
        record.set_tag("Round", round);
        let clocks = entrants.map(|entrant| entrant.limits.clock);
        for ((side, entrant), clock) in ["White", "Black"].into_iter().zip(entrants).zip(clocks) {
            record.set_tag(side, &entrant.name);
            if let Some(clock) = clock {
                let whose = if clocks[0] == clocks[1] { "" } else { side };
                record.set_tag(&format!("{whose}TimeControl"), &clock.to_string());
            }
        }
        Scoresheet { record, last: NodeId::ROOT, is_plain: opening.is_built_in() }
    }

    /// Moves beyond the longest line that a record holds are left out.
    pub fn add(&mut self, moves: &[Move]) {
        for &mv in moves {
            self.last = self.record.add_legal(self.last, mv).unwrap_or(self.last);
        }
    }

    /// Gives the last move a comment such as `+0.35/12` or `-M3/20`.
    pub fn annotate(&mut self, thought: Option<Thought>, clock: Option<Clock>) {
        let notes = self.record.notes_mut(self.last);
        notes.clock = clock.map(|clock| clock.remaining);
        notes.comment = thought.map_or(String::new(), |Thought { score, depth }| {
            match score.unsigned_abs().checked_sub(MATE.unsigned_abs()) {
                Some(moves) => format!("{}M{moves}/{depth}", if score > 0 { '+' } else { '-' }),
                None => format!("{:+.2}/{depth}", f64::from(score) / 100.0),
            }
        });
    }

    pub fn finish(mut self, outcome: Outcome, fault: Option<&Offence>) -> String {
        self.record.result = Some(outcome.white_score);
        self.record.set_tag("Termination", outcome.reason);
        if let Some(offence) = fault {
            self.record.set_tag("TerminationDetails", &offence.details);
        }
        if self.is_plain { self.record.to_plain_pgn() } else { self.record.to_pgn() }
    }
}
