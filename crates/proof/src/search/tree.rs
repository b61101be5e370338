//! The tree of keys, tries, threats and variations. It asks the search, which has the answers at hand.

use heterodox_rules::{Bits, Change, Move};

use super::Search;
use crate::script::Ending;
use crate::{Form, Mark, Node, Note, Step};

/// Where in the tree a move stands, and how much is shown under it.
#[derive(Clone, Copy)]
struct Place {
    number: u32,
    /// Defences and continuations are shown.
    variations: bool,
    threats: bool,
}

struct Threat<B> {
    mv: Move,
    /// Where it puts pieces, if only the mover's choice of that tells it from another threat.
    chosen: Option<B>,
}

impl Place {
    fn next(self) -> Place {
        Place { number: self.number + 1, ..self }
    }
}

impl<B: Bits> Search<'_, B> {
    fn root_place(&self, variations: bool) -> Place {
        let (options, is_tree) = (&self.script.options, self.script.stipulation.is_tree());
        let threats = (options.variations || options.post_key) && !options.no_threat && is_tree;
        Place { number: 1, variations: variations || !is_tree, threats }
    }

    /// Tells `mv` if it is a key or a try.
    pub fn tell_first_move(&mut self, mv: Move) {
        let script = self.script;
        let place = self.root_place(script.options.variations);
        let node = if script.duty && self.can_finish(script.goal) {
            let is_shown = script.stipulation.is_tree();
            self.goal_move(mv, 1).filter(|_| is_shown).map(|node| marked(node, Mark::Obliged))
        } else {
            self.after(mv, |search| search.first_move(place))
        };
        match node {
            Some(node) if script.stipulation.is_tree() => self.send(Form::Tree(node)),
            Some(node) => self.send_paths(&node, &mut Vec::new()),
            None => {}
        }
    }

    pub fn tell_set_play(&mut self) {
        let (left, place) = (self.script.stipulation.moves - 1, self.root_place(true));
        let nodes = self.after(Move::NONE, |search| {
            let ends_now = search.script.ending != Ending::Chosen && search.holds(0);
            search.defences(if ends_now { 0 } else { left }, place, &[])
        });
        for node in nodes {
            self.send(Form::Tree(node));
        }
    }

    pub fn tell_play_after_key(&mut self) {
        let most = self.script.stipulation.moves - 1;
        if most == 0 && self.script.ending == Ending::Chosen {
            return;
        }
        let fewest = self.fewest_left(most, Self::holds);
        let (left, place) = (fewest.unwrap_or(most), self.root_place(true));
        let (note, threats) = self.threats(left, place);
        let mut nodes = self.defences(left, place, &threats);
        if fewest.is_none() && (most > 0 || self.script.ending == Ending::Forced) {
            let refutations = self.refutations(left, u32::MAX, place).unwrap_or_default();
            nodes.extend(refutations.into_iter().map(|node| marked(node, Mark::Refutes)));
        }
        if let Some(note) = note {
            self.send(Form::AfterKey { note, threats });
        }
        for node in nodes {
            self.send(Form::Tree(node));
        }
    }

    fn send_paths(&mut self, node: &Node, path: &mut Vec<Step>) {
        path.push(node.step);
        if node.replies.is_empty() {
            self.send(Form::Line(path.clone()));
        }
        node.replies.iter().for_each(|reply| self.send_paths(reply, path));
        path.pop();
    }

    fn fewest_left(&mut self, most: u32, works: fn(&mut Self, u32) -> bool) -> Option<u32> {
        (if self.script.is_exact() { most } else { 0 }..=most).find(|&left| works(self, left))
    }

    fn first_move(&mut self, place: Place) -> Option<Node> {
        let script = self.script;
        let most = script.stipulation.moves - 1;
        if let Some(left) = self.fewest_left(most, Self::works) {
            return Some(marked(self.attacking_move(left, place), Mark::Key));
        }
        let is_defended = most > 0 || script.ending != Ending::Chosen;
        let may_be_try =
            script.options.refutations > 0 && script.stipulation.is_tree() && is_defended;
        if !may_be_try || !self.has_turn_passed() || self.is_too_quiet(most) {
            return None;
        }
        let refutations = self.refutations(most, script.options.refutations, place)?;
        let node = Node { refutations, ..self.attacking_move(most, place) };
        Some(marked(node, Mark::Try))
    }

    /// The defences that refute, if there are some and at most `most`.
    fn refutations(&mut self, left: u32, most: u32, place: Place) -> Option<Vec<Node>> {
        let mut nodes = Vec::new();
        for mv in self.legal_moves() {
            nodes.extend(self.after(mv, |search| {
                (!search.answers(left)).then(|| search.refutation(left, place))
            }));
            if nodes.len() > most as usize {
                return None;
            }
        }
        (!nodes.is_empty()).then_some(nodes)
    }

    fn refutation(&mut self, left: u32, place: Place) -> Node {
        let is_goal = self.script.ending != Ending::Chosen && self.has_reached(self.script.goal);
        let mut node = marked(self.node(place.number, is_goal), Mark::Refutation);
        if self.script.duty && self.has_turn_passed() && left > 0 {
            let obliged = self.goal_moves(place.number + 1).into_iter();
            node.replies = obliged.map(|node| marked(node, Mark::Obliged)).collect();
        }
        node
    }

    /// The move just made.
    fn node(&self, number: u32, is_goal: bool) -> Node {
        let (mv, owner) = (self.pos.last_move(), self.pos.last_mover());
        let by_opponent = self.pos.earlier_owed().is_some_and(|owed| owed.what.by_opponent);
        let side = if by_opponent { !owner } else { owner };
        let (second, goal) = (owner != self.script.leader, is_goal.then_some(self.script.goal));
        Node::new(Step { mv, side, number, second, check: self.gives_check(), goal })
    }

    /// The attacker's move just made, which has `left` more to follow it.
    fn attacking_move(&mut self, left: u32, place: Place) -> Node {
        let script = self.script;
        let is_goal = self.attacker_may_finish() && self.has_reached(script.goal);
        let mut node = self.node(place.number, is_goal);
        if is_goal {
            return node;
        }
        if self.pos.side() != self.pos.turn_owner() {
            let choices = self.legal_moves().into_iter();
            node.replies = choices
                .map(|mv| self.after(mv, |search| search.attacking_move(left, place)))
                .collect();
        } else if !self.has_turn_passed() {
            node.replies = self.continuations(left + 1, place);
        } else if script.has_parries() && left > 0 && !self.is_in_check() {
            node.replies =
                self.after(Move::NONE, |search| search.continuations(left, place.next()));
        } else if place.variations {
            let allowance = self.allowance;
            self.spend_allowance(left);
            (node.note, node.threats) = self.threats(left, place);
            node.replies = self.defences(left, place, &node.threats);
            self.allowance = allowance;
        }
        node
    }

    /// The attacker's moves that succeed in the fewest moves, if those are at most `most`.
    fn continuations(&mut self, most: u32, place: Place) -> Vec<Node> {
        let Some(left) = self.attack(most).map(|fewest| fewest - 1) else { return Vec::new() };
        let continuation =
            |search: &mut Self| search.works(left).then(|| search.attacking_move(left, place));
        self.legal_moves().into_iter().filter_map(|mv| self.after(mv, continuation)).collect()
    }

    fn threats(&mut self, left: u32, place: Place) -> (Option<Note>, Vec<Node>) {
        if !place.threats || left == 0 || self.is_in_check() {
            return (None, Vec::new());
        }
        let most = self.script.options.threat.map_or(left, |most| most.min(left));
        let threats = self.after(Move::NONE, |search| search.continuations(most, place.next()));
        (Some(if threats.is_empty() { Note::Zugzwang } else { Note::Threat }), threats)
    }

    /// The defences that are answered and worth showing.
    fn defences(&mut self, left: u32, place: Place, threats: &[Node]) -> Vec<Node> {
        if self.script.ending == Ending::Obliged && self.can_finish(self.script.goal) {
            let counts = left == 0 || !self.script.is_exact();
            return if counts { self.goal_moves(place.number) } else { Vec::new() };
        }
        let study = |search: &mut Self| Some((search.attack(left)?, search.recognise(threats)));
        let known = (!threats.is_empty()).then(|| self.after(Move::NONE, study)).flatten();
        let threat = known.as_ref().map(|(length, threats)| (*length, &threats[..]));
        self.defences_against(left, place, threat)
    }

    fn defences_against(
        &mut self,
        left: u32,
        place: Place,
        threat: Option<(u32, &[Threat<B>])>,
    ) -> Vec<Node> {
        let defence = |search: &mut Self| search.defence(left, place, threat);
        self.legal_moves().into_iter().filter_map(|mv| self.after(mv, defence)).collect()
    }

    fn defence(
        &mut self,
        left: u32,
        place: Place,
        threat: Option<(u32, &[Threat<B>])>,
    ) -> Option<Node> {
        let script = self.script;
        if self.has_forced_goal() {
            return (left == 0).then(|| self.node(place.number, true));
        }
        let replies = if self.has_turn_passed() {
            let fewest = self.attack(left)?;
            let is_short = script.options.no_short_variations && fewest < left;
            if is_short || threat.is_some_and(|threat| self.allows_threat(fewest, threat)) {
                return None;
            }
            self.continuations(left, place.next())
        } else if self.answers(left) {
            self.defences_against(left, place, threat)
        } else {
            Vec::new()
        };
        (!replies.is_empty()).then(|| Node { replies, ..self.node(place.number, false) })
    }

    /// Whether the defence just made, which is answered in `fewest` moves, is no defence at all.
    fn allows_threat(&mut self, fewest: u32, (length, threats): (u32, &[Threat<B>])) -> bool {
        if fewest != length {
            return fewest < length;
        }
        // A threat is known by its cells and its promotion, whatever piece makes the move by now.
        let key = |mv: Move| (mv.from(), mv.to(), mv.becomes());
        let moves = self.legal_moves();
        let carries_out_one = |&&mv: &&Move| {
            let mut alike = threats.iter().filter(|threat| key(threat.mv) == key(mv)).peekable();
            alike.peek().is_some()
                && self.after(mv, |search| {
                    alike.any(|threat| threat.chosen.is_none_or(|cells| search.arrivals() == cells))
                        && search.works(length - 1)
                })
        };
        // As in Popeye, a threat that can now be made in more ways than before counts as parried.
        moves.iter().filter(carries_out_one).count() == threats.len()
    }

    /// The threats as defences must recognise them. It is their side's turn.
    fn recognise(&mut self, threats: &[Node]) -> Vec<Threat<B>> {
        let threat = |node: &Node| {
            let mv = node.step.mv;
            let is_twin = |other: &&Node| other.step.mv.choosing(0) == mv.choosing(0);
            let has_twins = threats.iter().filter(is_twin).count() > 1;
            Threat { mv, chosen: has_twins.then(|| self.after(mv, |search| search.arrivals())) }
        };
        threats.iter().map(threat).collect()
    }

    /// The cells on which the move just made has put a piece.
    fn arrivals(&self) -> B {
        B::of(self.pos.changes().iter().filter_map(|entry| match entry.0 {
            Change::Put { on, .. } => Some(on),
            _ => None,
        }))
    }

    /// The ways for the side to move to reach the goal in this turn.
    fn goal_moves(&mut self, number: u32) -> Vec<Node> {
        self.legal_moves().into_iter().filter_map(|mv| self.goal_move(mv, number)).collect()
    }

    fn goal_move(&mut self, mv: Move, number: u32) -> Option<Node> {
        self.after(mv, |search| {
            if search.has_reached(search.script.goal) {
                return Some(search.node(number, true));
            }
            let goes_on = !search.has_turn_passed() && search.can_finish(search.script.goal);
            goes_on
                .then(|| Node { replies: search.goal_moves(number), ..search.node(number, false) })
        })
    }
}

fn marked(node: Node, mark: Mark) -> Node {
    Node { mark: Some(mark), ..node }
}
