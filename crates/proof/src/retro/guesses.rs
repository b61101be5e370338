//! Every position from which one move might lead to a given one.

use std::ops::ControlFlow;

use heterodox_rules::mechanisms::Traces;
use heterodox_rules::spec::LongStep;
use heterodox_rules::{Bits, Cell, Diagram, Game, Mark, Piece, PieceType, Side, Spec, Wide};

use super::Flow;
use super::census::{Census, has_neutrals};

pub(super) struct Guess {
    pub earlier: Diagram,
    /// Where the move ends. A pass has no end.
    pub to: Option<Cell>,
}

type Visit<'v> = dyn FnMut(Guess) -> Flow + 'v;

pub(super) struct Guesser<'g> {
    game: &'g Game,
    spec: &'g Spec,
    traces: Traces,
    census: Census<'g>,
    has_neutrals: bool,
    /// By side.
    long_steps: [Vec<(PieceType, Cell, LongStep)>; 2],
}

/// The diagram with one cell changed. Whatever stood there takes its rights with it.
fn with(diagram: &Diagram, cell: Cell, man: Piece) -> Diagram {
    let mut diagram = diagram.clone();
    diagram.men[cell.index()] = man;
    diagram.unmoved = diagram.unmoved.without(cell);
    diagram
}

fn vacant(diagram: &Diagram) -> Wide {
    diagram.cells_where(|piece| piece == Piece::NONE)
}

fn captures_on_the_way(spec: &Spec, kind: PieceType) -> bool {
    spec.piece(kind).terms().any(|term| term.legs.iter().rev().skip(1).any(|leg| leg.ends.enemy))
}

impl<'g> Guesser<'g> {
    pub fn new(game: &'g Game, diagram: &Diagram, traces: Traces) -> Guesser<'g> {
        let spec = game.spec();
        let long_steps = Side::BOTH.map(|side| {
            let places =
                spec.types().flat_map(|kind| spec.board.cells().map(move |from| (kind, from)));
            let steps = |(kind, from)| {
                spec.long_steps(kind, side, from).into_iter().map(move |step| (kind, from, step))
            };
            places.flat_map(steps).collect()
        });
        let has_neutrals = has_neutrals(diagram) || has_neutrals(&spec.start);
        Guesser {
            game,
            spec,
            traces,
            census: Census::new(game, diagram, traces),
            has_neutrals,
            long_steps,
        }
    }

    pub fn each(&self, later: &Diagram, visit: &mut Visit) -> Flow {
        let (side, turn) = (!later.side, later.turn.checked_sub(1).unwrap_or(1));
        let base = Diagram { side, turn, clock: 0, marks: Vec::new(), ..later.clone() };
        let visit: &mut Visit = &mut |guess: Guess| {
            if self.census.allows(&guess.earlier) {
                visit(guess)
            } else {
                ControlFlow::Continue(())
            }
        };
        visit(Guess { earlier: base.clone(), to: None })?;
        let newcomers = base.cells_where(Piece::is_man).when(self.traces.appears);
        let without = newcomers.cells().map(|cell| with(&base, cell, Piece::NONE));
        for board in without.chain([base.clone()]) {
            for to in board.cells_where(Piece::is_man).cells() {
                self.drops(&board, to, visit)?;
                for man in self.earlier_forms(board.piece_on(to), side) {
                    self.travels(&with(&board, to, Piece::NONE), man, to, visit)?;
                }
            }
            self.castlings(&board, visit)?;
        }
        ControlFlow::Continue(())
    }

    /// What `man` may have been before `side` moved it.
    fn earlier_forms(&self, man: Piece, side: Side) -> Vec<Piece> {
        let man = man.with(Piece::LAYER, man.has(Piece::LAYER) != self.game.upsets().layers);
        let man = if self.traces.defects && !man.is_neutral() { man.with_side(side) } else { man };
        let mut forms = vec![man];
        for kind in self.spec.types().filter(|&kind| kind != man.kind()) {
            let promotion = self.spec.piece(kind).promotion.as_ref();
            if self.traces.recasts || promotion.is_some_and(|rule| rule.to.has(man.kind())) {
                forms.push(man.with_kind(kind).with(Piece::PROMOTED, false));
            }
            if self.traces.recasts && man.has(Piece::PROMOTED) {
                forms.push(man.with_kind(kind));
            }
        }
        forms.retain(|form| form.belongs_to(side));
        forms
    }

    fn drops(&self, board: &Diagram, to: Cell, visit: &mut Visit) -> Flow {
        let man = board.piece_on(to);
        if self.spec.hands && (man.belongs_to(board.side) || self.traces.defects) {
            for kind in [man.kind()].into_iter().chain(self.spec.piece(man.kind()).promoted_from) {
                let mut earlier = with(board, to, Piece::NONE);
                earlier.hands.push((board.side, kind));
                earlier.hands.sort_by_key(|&(side, kind)| (side as usize, kind));
                visit(Guess { earlier, to: Some(to) })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The moves of `man` to `to`, which is empty on `board`.
    fn travels(&self, board: &Diagram, man: Piece, to: Cell, visit: &mut Visit) -> Flow {
        let (side, kind, start) = (board.side, man.kind(), &self.spec.start);
        let may_return = self.spec.piece(kind).terms().any(|term| term.legs.len() > 1);
        for from in vacant(board).cells().filter(|&from| self.census.may_stand(man, from)) {
            let is_long = |step: &(_, _, LongStep)| (step.0, step.1, step.2.to) == (kind, from, to);
            if !(self.traces.strays
                || self.game.span(side, kind, from).all().has(to)
                || (from == to && may_return)
                || self.long_steps[side].iter().any(is_long))
            {
                continue;
            }
            let mut earlier = with(board, from, man);
            let is_home = start.piece_on(from).is_man() && start.piece_on(from).kind() == kind;
            earlier.unmoved |=
                Wide::single(from).when(is_home && self.spec.piece(kind).has_first_moves());
            let vias = self.vias(man, side, from, to) & vacant(&earlier).without(to);
            let first = vias.cells().flat_map(|via| self.uncaptures(&earlier, via, man));
            for earlier in first.chain([earlier.clone()]) {
                let second = self.uncaptures(&earlier, to, man);
                for earlier in [earlier].into_iter().chain(second) {
                    visit(Guess { earlier, to: Some(to) })?;
                }
            }
            if self.spec.en_passant
                && (self.traces.strays || self.spec.piece(kind).takes_en_passant())
            {
                self.en_passant(&earlier, man, vias.with(to), to, visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The cells on which a move may have captured on its way.
    fn vias(&self, man: Piece, side: Side, from: Cell, to: Cell) -> Wide {
        if self.traces.strays {
            return Wide::ALL
                .when(self.spec.types().any(|kind| captures_on_the_way(self.spec, kind)));
        } else if !captures_on_the_way(self.spec, man.kind()) {
            return Wide::EMPTY;
        }
        let routes = self.spec.routes(man.kind(), side, from);
        Wide::of(
            routes
                .iter()
                .filter(|(_, route)| route.reach.all().has(to))
                .filter_map(|(_, route)| route.victim),
        )
    }

    /// The position with each victim of `captor` back on `cell`, and out of the hand if it is there.
    fn uncaptures(&self, board: &Diagram, cell: Cell, captor: Piece) -> Vec<Diagram> {
        let mut found = Vec::new();
        for kind in self.spec.types().filter(|_| board.piece_on(cell) == Piece::NONE) {
            let enemy = Piece::new(!board.side, kind).with(Piece::LAYER, captor.has(Piece::LAYER));
            let piece = self.spec.piece(kind);
            let reverts = self.spec.reserves.demotes
                && piece.promoted_from.is_some()
                && !piece.is_promoted_form();
            let victims = [
                Some(enemy),
                reverts.then(|| enemy.with(Piece::PROMOTED, true)),
                self.has_neutrals.then(|| enemy.as_neutral()),
            ];
            for victim in
                victims.into_iter().flatten().filter(|&man| self.census.may_stand(man, cell))
            {
                let mut earlier = with(board, cell, victim);
                found.push(earlier.clone());
                let held = self.spec.held_form(victim).map(|kind| (board.side, kind));
                if let Some(index) = earlier.hands.iter().position(|&entry| Some(entry) == held) {
                    earlier.hands.remove(index);
                    found.push(earlier);
                }
            }
        }
        found
    }

    /// The captures of a pawn that had just passed over one of `passed`.
    fn en_passant(
        &self,
        board: &Diagram,
        man: Piece,
        passed: Wide,
        to: Cell,
        visit: &mut Visit,
    ) -> Flow {
        for (kind, _, step) in &self.long_steps[!board.side] {
            for &cell in step.passed.iter().filter(|&&cell| passed.has(cell)) {
                let mut found = self.uncaptures(board, step.to, man);
                found.retain(|earlier| earlier.piece_on(step.to).kind() == *kind);
                for mut earlier in found {
                    earlier.marks.push(Mark { name: Mark::EN_PASSANT, cells: [cell, step.to] });
                    visit(Guess { earlier, to: Some(to) })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn castlings(&self, board: &Diagram, visit: &mut Visit) -> Flow {
        let (spec, side) = (self.spec, board.side);
        let Some(castling) = &spec.castling else { return ControlFlow::Continue(()) };
        let rank =
            castling.kings[side].into_iter().flat_map(|home| spec.board.row(spec.board.rank(home)));
        let rank: Vec<Cell> = rank.collect();
        let is_partner = |man: &Piece| {
            castling.partner_types[side].has(man.kind()) || spec.corner_types.has(man.kind())
        };
        for (&king, &partner) in
            rank.iter().flat_map(|king| rank.iter().map(move |partner| (king, partner)))
        {
            for (to, partner_to) in castling.ways(spec, side, king, partner) {
                let men = [to, partner_to].map(|cell| board.piece_on(cell));
                let lifted = with(&with(board, to, Piece::NONE), partner_to, Piece::NONE);
                if !men.iter().all(|man| man.is_man())
                    || (Wide::of([king, partner]) & !vacant(&lifted)).any()
                {
                    continue;
                }
                let [kings, partners] = men.map(|man| self.earlier_forms(man, side));
                for &man in kings.iter().filter(|man| castling.king_types.has(man.kind())) {
                    for &other in partners.iter().filter(|man| is_partner(man)) {
                        let mut earlier = with(&with(&lifted, king, man), partner, other);
                        earlier.unmoved |= Wide::of([king, partner]);
                        visit(Guess { earlier, to: Some(to) })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}
