//! An evaluation for a game that nobody has tuned, from its rules alone.
//!
//! Most constants are near the mean of what learning finds in games of that kind.

use heterodox_rules::board::ByCell;
use heterodox_rules::mechanisms::{Aim, Mechanism};
use heterodox_rules::{Bits, Cell, PieceType, Rules, Side};

use super::power::{self, Power, worth};
use super::terms::BEARINGS;
use super::terrain::{Terrain, moves_to, steps_of_bearing};
use super::{ARMY, Learned, Tapered, Term, Terms};

/// Officers below this value like to stand where a pawn guards them.
const MINOR: i32 = 420;
/// The share of its promotion's gain that a passed pawn has, by the moves that it needs.
const PASSED_SHARE: [f32; 7] = [0.15, 0.15, 0.11, 0.06, 0.032, 0.014, 0.01];

pub fn guess<B: Bits>(rules: &Rules<B>, terrain: &Terrain<B>) -> Learned {
    let (spec, powers) = (&rules.spec, power::measure(rules, terrain));
    let aims: Vec<Aim<B>> = rules.mechanisms().filter_map(Mechanism::aim).collect();
    let values = values(rules, &powers);
    let guesser = Guesser { rules, terrain, powers: &powers, values: &values, aims: &aims };
    let sheds = aims.iter().any(|aim| matches!(aim, Aim::Shed));
    let mut terms = Terms::zero(spec.pieces.len());
    for (side, kind) in spec.types().flat_map(|kind| Side::BOTH.map(|side| (side, kind))) {
        for &term in Term::ALL {
            let table = guesser.table(term, side, kind).into_iter().map(|(middle, end)| {
                // Where the aim is to lose pieces, every asset is a small burden.
                let sign = if sheds { -0.25 * f32::from(!term.is_of_attack()) } else { 1.0 };
                Tapered::rounded(sign * middle, sign * end)
            });
            terms.fill((term, side, kind), table);
        }
    }
    Learned {
        heft: spec
            .types()
            .map(|kind| values[kind.index()] * i32::from(guesser.is_officer(kind)))
            .collect(),
        values,
        terms,
        network: None,
    }
}

/// Much more can swing in a move than in chess.
pub fn is_sharp<B>(rules: &Rules<B>) -> bool {
    rules.spec.hands || rules.upsets.victims || rules.upsets.turns
}

/// A capture destroys what is next to it, and may destroy the captor too.
pub fn has_blasts<B>(rules: &Rules<B>) -> bool {
    rules.upsets.victims && !rules.upsets.quiet_captures
}

fn captives_return<B>(rules: &Rules<B>) -> bool {
    rules.spec.hands && rules.upsets.material
}

/// What a type gains by its best promotion.
pub fn promotion_gain<B: Bits>(rules: &Rules<B>, values: &[i32], kind: PieceType) -> f32 {
    let targets =
        rules.spec.piece(kind).promotion.iter().flat_map(|promotion| promotion.to.types());
    targets.map(|target| values[target.index()] - values[kind.index()]).max().unwrap_or(0).max(0)
        as f32
}

fn values<B: Bits>(rules: &Rules<B>, powers: &[Power]) -> Vec<i32> {
    let spec = &rules.spec;
    let own = |kind: PieceType| {
        let power = &powers[kind.index()];
        // A pawn covers little of the board by nature; any other piece suffers from it.
        let hindrance = if spec.piece(kind).promotion.is_some() {
            0.0
        } else {
            power.coverage.log2().max(-4.0).powi(2)
        };
        // A piece that is kept at home is there to defend, which mobility does not show.
        if spec.piece(kind).confined.is_some() {
            worth(power.mean) + 75.0
        } else {
            worth(power.mean) * (1.0 - 0.025 * hindrance)
        }
    };
    let own: Vec<i32> = spec.types().map(|kind| own(kind) as i32).collect();
    let mut values = vec![0; spec.pieces.len()];
    for kind in spec.types() {
        let prospect = if spec.piece(kind).pawn { 0.03 } else { 0.1 };
        let value =
            (own[kind.index()] as f32 + prospect * promotion_gain(rules, &own, kind)).max(20.0);
        // Where any piece can be dropped anywhere, range counts for less.
        let value =
            if captives_return(rules) { 1.4 * value * 1000.0 / (1000.0 + value) } else { value };
        values[kind.index()] = spec.piece(kind).value.unwrap_or(value as i32);
    }
    values
}

/// A number for the middle game and one for the ending.
type Pair = (f32, f32);

fn even(value: f32) -> Pair {
    (value, value)
}

/// An attack counts for less as the board empties.
fn attack<const N: usize>(columns: [f32; N]) -> Vec<Pair> {
    columns.map(|value| (value, 0.6 * value)).to_vec()
}

struct Guesser<'a, B> {
    rules: &'a Rules<B>,
    terrain: &'a Terrain<B>,
    powers: &'a [Power],
    values: &'a [i32],
    aims: &'a [Aim<B>],
}

impl<B: Bits> Guesser<'_, B> {
    /// A term's first columns. The rest are nothing.
    fn table(&self, term: Term, side: Side, kind: PieceType) -> Vec<Pair> {
        let (spec, value) = (&self.rules.spec, self.material(kind));
        let menace = (24.0 + self.values[kind.index()] as f32 / 15.0).min(72.0);
        match term {
            Term::Placing => self.placing(side, kind),
            Term::Mobility => self.mobility(kind),
            Term::Number => self.number(side, kind),
            Term::InHand => {
                // Where a side fills its own hand at will, the move that a drop takes outweighs its freedom.
                let is_own = self.rules.upsets.follow_ups && !self.rules.upsets.material;
                vec![even(if is_own { value - 20.0 } else { 1.1 * value + 10.0 })]
            }
            Term::Frozen => vec![even(-value / 4.0)],
            Term::Contest if has_blasts(self.rules) => vec![even(0.0), even(-6.0), even(-9.0)],
            Term::Contest if spec.piece(kind).pawn => vec![(2.0, 4.0), (6.0, 3.0), (-16.0, -21.0)],
            Term::Contest => vec![(3.0, 3.0), (-6.0, -5.0), (-23.0, -20.0)],
            Term::Post => self.post(side, kind),
            Term::Aligned if self.is_officer(kind) => vec![(16.0, 8.0), (18.0, 12.0), (5.0, 2.0)],
            Term::Threat => spec.types().map(|victim| self.threat(kind, victim)).collect(),
            Term::NearOwn | Term::NearEnemy => self.nearness(term, side, kind),
            Term::Shelter => vec![(15.0, 0.0), (8.0, 0.0), (-18.0, 0.0)],
            Term::Exposed => {
                vec![even(if spec.piece(kind).royal { -150.0 } else { -value / 10.0 })]
            }
            Term::Menace => attack([-7.0, 0.55 * menace]),
            Term::Checks if has_blasts(self.rules) => attack([55.0, 30.0, 68.0, 10.0]),
            Term::Checks if is_sharp(self.rules) => attack([38.0, 14.0, 55.0, 7.0]),
            Term::Checks => vec![(72.0, 55.0), (14.0, 9.0)],
            _ if spec.piece(kind).pawn && term.subject() == super::Subject::Pawn => {
                self.of_pawn(term, kind)
            }
            _ if kind == ARMY => self.of_army(term),
            _ => Vec::new(),
        }
    }

    /// What having a piece counts for. Where captured pieces come back, that is little beside an attack.
    fn material(&self, kind: PieceType) -> f32 {
        let is_guessed = self.rules.spec.piece(kind).value.is_none();
        let share = if captives_return(self.rules) && is_guessed { 0.6 } else { 1.0 };
        self.values[kind.index()] as f32 * share
    }

    fn of_army(&self, term: Term) -> Vec<Pair> {
        match term {
            Term::Tempo if is_sharp(self.rules) => vec![(34.0, 20.0)],
            Term::Tempo => vec![(22.0, 15.0)],
            Term::Space if self.rules.spec.hands => vec![even(-1.0), (3.0, 1.0)],
            Term::Space => vec![(1.0, -2.0), (0.0, -2.0)],
            Term::Countdown => {
                (0..8u8).map(|to_go| even(700.0 / f32::from(to_go.max(1)))).collect()
            }
            Term::Siege if self.rules.spec.hands => vec![(50.0, 24.0)],
            Term::Siege => vec![(16.0, 34.0)],
            Term::Besiegers => attack([14.0, 9.0, 16.0, 28.0, 36.0]),
            Term::Breaches => {
                vec![even(6.0), (4.0, 3.0), (25.0, 14.0), (-7.0, -5.0), (-4.0, -2.0), even(11.0)]
            }
            Term::Confinement => vec![(14.0, 11.0), even(7.0), even(2.0)],
            Term::Cover => attack([-10.0, -100.0]),
            _ => Vec::new(),
        }
    }

    fn of_pawn(&self, term: Term, kind: PieceType) -> Vec<Pair> {
        let promotes = self.rules.spec.piece(kind).promotion.is_some();
        let gain = promotion_gain(self.rules, self.values, kind).clamp(350.0, 1000.0)
            * f32::from(promotes);
        let staged = |base: Pair, share: Pair| {
            PASSED_SHARE
                .map(|it| (base.0 + share.0 * it * gain, base.1 + share.1 * it * gain))
                .to_vec()
        };
        match term {
            Term::Weakness => vec![(-9.0, -18.0), even(-3.0), (-2.0, 0.0), (-5.0, 0.0)],
            Term::Blocked => vec![even(-6.0)],
            Term::Defended => staged((8.0, 6.0), even(0.0)),
            Term::Abreast => staged((5.0, 4.0), (0.17, 0.2)),
            Term::Passed => staged(even(0.0), (0.5, 0.75)),
            Term::PassedBlocked => staged(even(0.0), (-0.16, -0.31)),
            Term::PassedMobile => staged(even(0.0), (0.14, 0.28)),
            Term::PassedFree => staged((6.0, 13.0), (0.22, 0.36)),
            Term::PassedEscort => staged((-1.0, -3.0), (0.0, -0.09)),
            Term::PassedLead => staged(even(0.0), (0.0, 0.19)),
            _ => Vec::new(),
        }
    }

    fn is_officer(&self, kind: PieceType) -> bool {
        let piece = self.rules.spec.piece(kind);
        !piece.pawn && !piece.royal
    }

    /// An officer that may go anywhere.
    fn roams(&self, kind: PieceType) -> bool {
        self.is_officer(kind) && self.rules.spec.piece(kind).confined.is_none()
    }

    /// It moves a short way, and must be near the action.
    fn is_slow(&self, side: Side, kind: PieceType) -> bool {
        let span = &self.rules.movement(side, kind).span;
        let is_short =
            |from: Cell| span[from].quiet.cells().all(|to| self.terrain.distance(from, to) <= 2);
        self.terrain.cells.cells().all(is_short)
    }

    fn mobility(&self, kind: PieceType) -> Vec<Pair> {
        let mean = self.powers[kind.index()].mean;
        let per_move = (26.0 / (mean + 1.0)).min(4.5) * f32::from(self.roams(kind));
        let gain = |moves: u8| per_move * (f32::from(moves) - 0.7 * mean);
        (0..32).map(|moves| (gain(moves), 1.15 * gain(moves))).collect()
    }

    fn number(&self, side: Side, kind: PieceType) -> Vec<Pair> {
        let is_vital =
            self.aims.iter().any(|aim| matches!(aim, Aim::Keep(types) if types.has(kind)));
        // Two pieces that keep to one colour each are worth more than twice one.
        let pairs = self.is_officer(kind)
            && (0.3..0.6).contains(&self.powers[kind.index()].coverage)
            && !self.is_slow(side, kind);
        match (is_vital, pairs) {
            (true, _) => [-150.0, -100.0, -70.0].map(even).to_vec(),
            (_, true) => vec![even(0.0), (25.0, 50.0), (25.0, 50.0)],
            _ => Vec::new(),
        }
    }

    fn post(&self, side: Side, kind: PieceType) -> Vec<Pair> {
        let Guesser { rules, terrain, .. } = self;
        let span = &rules.movement(side, kind).span;
        let rides_files = self.powers[kind.index()].mean < 10.0
            && !rules.pawn_types.is_empty()
            && terrain
                .cells
                .cells()
                .any(|cell| (terrain.files[cell] & !span[cell].capture).count() <= 1);
        let is_minor = self.is_officer(kind) && self.values[kind.index()] < MINOR;
        let mut posts = vec![if is_minor { (7.0, 8.0) } else { even(0.0) }];
        if rides_files && self.is_officer(kind) {
            posts.extend([(12.0, 6.0), (16.0, 2.0)]);
        }
        posts
    }

    fn threat(&self, attacker: PieceType, victim: PieceType) -> Pair {
        let odds = self.values[victim.index()] as f32 / self.values[attacker.index()].max(1) as f32;
        let piece = |kind| self.rules.spec.piece(kind);
        match () {
            () if piece(victim).royal => even(0.0),
            // The captor is lost too, so only a threat to a far better piece counts.
            () if has_blasts(self.rules) => even(if odds > 1.7 { 35.0 } else { 0.0 }),
            () if piece(victim).pawn && piece(attacker).pawn => even(5.0),
            () if piece(victim).pawn => (4.0, 15.0),
            () if piece(attacker).pawn => (55.0, 40.0),
            () if piece(attacker).royal || attacker == victim || odds < 0.6 => even(5.0),
            () if odds > 1.3 => (42.0, 33.0),
            () => (21.0, 18.0),
        }
    }

    /// A pawn or a slow piece counts for more near a royal piece, above all where pieces are dropped.
    fn nearness(&self, term: Term, side: Side, kind: PieceType) -> Vec<Pair> {
        let (hands, is_pawn) = (self.rules.spec.hands, self.rules.spec.piece(kind).pawn);
        let is_slow = self.roams(kind) && self.is_slow(side, kind);
        let at = |bearing| {
            let steps = steps_of_bearing(bearing);
            let nearness = (4 - steps) as f32;
            match term {
                // Next to the enemy's, it is only in the way of its friends.
                Term::NearEnemy if steps == 1 => even(-8.0),
                Term::NearOwn if hands && (is_slow || is_pawn) => (8.0 * nearness - 8.0, nearness),
                _ if hands && (is_slow || is_pawn) => (14.0 * nearness - 4.0, 6.0 * nearness - 2.0),
                Term::NearOwn if is_pawn => even(2.5 * nearness - 1.0),
                Term::NearOwn if is_slow => (3.0 * nearness - 3.0, 0.0),
                _ => even(0.0),
            }
        };
        (0..BEARINGS).map(at).collect()
    }

    fn placing(&self, side: Side, kind: PieceType) -> Vec<Pair> {
        let Guesser { rules, terrain, .. } = self;
        let (piece, value) = (rules.spec.piece(kind), self.material(kind));
        let in_ending = match (piece.value_change, piece.pawn) {
            // The definition says how the value moves.
            (Some(_), _) => 1.0,
            (_, true) => 1.25,
            _ => 0.88 + 0.16 * self.powers[kind.index()].growth.min(1.5),
        };
        let promoting = rules.movement(side, kind).promoting.as_ref();
        let to_promotion = promoting.map(|promoting| moves_to(rules, side, kind, promoting.zone));
        let to_goal = self.aims.iter().find_map(|aim| match aim {
            Aim::Reach(types, cells) if types[side].has(kind) => {
                Some(moves_to(rules, side, kind, cells[side]))
            }
            _ => None,
        });
        let (gain, is_slow) = (promotion_gain(rules, self.values, kind), self.is_slow(side, kind));
        let on = |cell: Cell| {
            if !terrain.cells.has(cell) {
                return even(0.0);
            }
            let nearness = |moves: &Option<ByCell<u8>>| {
                moves.as_ref().map_or(0.0, |moves| 0.5f32.powi(moves[cell].max(1).into()))
            };
            let prospects = gain * nearness(&to_promotion) * if piece.pawn { 0.08 } else { 0.2 }
                + 500.0 * nearness(&to_goal);
            let (middle, end) = match (piece.royal, piece.pawn) {
                (true, _) => self.royal_placing(side, cell),
                (_, true) => self.pawn_placing(side, cell),
                _ => self.officer_placing(side, kind, cell, is_slow),
            };
            (value + middle + 0.7 * prospects, value * in_ending + end + prospects)
        };
        rules.spec.board.cells().map(on).collect()
    }

    /// It hides while the enemy is strong, and comes out in the ending.
    fn royal_placing(&self, side: Side, cell: Cell) -> Pair {
        let board = &self.rules.spec.board;
        let (centrality, advance) =
            (self.terrain.centrality[cell], self.terrain.advance[side][cell]);
        let from_edge = board.file(cell).min(board.files - 1 - board.file(cell));
        let aside = match from_edge {
            0 => 22.0,
            1 => 36.0,
            2 => 12.0,
            _ => 0.0,
        };
        (aside - 150.0 * advance.min(0.6), 130.0 * centrality + 25.0 * advance.min(0.7))
    }

    fn pawn_placing(&self, side: Side, cell: Cell) -> Pair {
        let (centrality, advance) =
            (self.terrain.centrality[cell], self.terrain.advance[side][cell]);
        (260.0 * centrality.max(0.0).powi(2) + 15.0 * centrality - 5.0, 10.0 * advance - 5.0)
    }

    fn officer_placing(&self, side: Side, kind: PieceType, cell: Cell, is_slow: bool) -> Pair {
        let (spec, power) = (&self.rules.spec, &self.powers[kind.index()]);
        let (centrality, advance) =
            (self.terrain.centrality[cell], self.terrain.advance[side][cell]);
        // A piece whose moves differ by zone really is worth more in some places.
        let share = if spec.piece(kind).gaits.len() > 1 { 0.8 } else { 0.05 };
        let mobility =
            share * (worth(power.on[side][cell]) - worth(power.mean)).clamp(-250.0, 250.0);
        let is_minor =
            (200..450).contains(&self.values[kind.index()]) && spec.piece(kind).confined.is_none();
        let undeveloped = 12.0 * f32::from(is_minor && spec.start_cells(kind, side).has(cell));
        let (central, forward) = if is_slow {
            (60.0 * centrality, 24.0 * (advance.min(0.7) - 0.3))
        } else {
            (10.0 * centrality, 0.0)
        };
        (mobility + central + forward - undeveloped, mobility + central + 14.0 * (advance - 0.4))
    }
}
