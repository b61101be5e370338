//! The evaluation's tables for one game: what its rules say, and what was guessed or learned.

use heterodox_rules::mechanisms::{Aim, Mechanism};
use heterodox_rules::{Bits, Game, PieceType, Position, Rules, Side, TypeSet, at_width};

use super::pawns::PawnTables;
use super::terrain::Terrain;
use super::{ARMY, Inputs, Network, Tapered, Term, Terms, guesses};

/// A game with less than this in officers is partly an ending from the start.
const MIDDLE_GAME_MATERIAL: i32 = 6000;

/// All of an evaluation that learning can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Learned {
    /// By type, for judging captures.
    pub values: Vec<i32>,
    /// Each type's share of the material that decides the phase.
    pub heft: Vec<i32>,
    pub terms: Terms,
    pub network: Option<Network>,
}

impl Learned {
    /// What the rules alone suggest.
    pub fn guess(game: &Game) -> Learned {
        at_width!(game.playing(), playing => guesses::guess(&playing.rules, &Terrain::new(&playing.rules)))
    }
}

/// For each side: the types that win by reaching its goal, and the cells that are a step short of that.
pub struct Race<B> {
    pub runners: [TypeSet; 2],
    pub goals: [B; 2],
    pub thresholds: [B; 2],
}

pub struct Weights<B> {
    pub values: [i32; PieceType::LIMIT],
    pub(super) heft: [i32; PieceType::LIMIT],
    pub(super) terms: Terms,
    pub network: Option<Network>,
    pub(super) inputs: Inputs,
    pub terrain: Terrain<B>,
    pub pawns: PawnTables<B>,
    pub(super) phase_per_weight: f32,
    /// The types that are neither pawns nor royal.
    pub officers: TypeSet,
    /// Types whose value changes as pieces are captured, and the number of pieces at the start.
    pub(super) changing: TypeSet,
    start_men: u32,
    /// The tally that wins, where a rule keeps one.
    pub(super) winning_tally: Option<u8>,
    pub race: Option<Race<B>>,
    /// Having less is better.
    pub sheds: bool,
    /// Some rule judges how the pieces stand together.
    pub(super) arranges: bool,
}

impl<B: Bits> Weights<B> {
    /// `learned` must be for this game's board and piece types.
    pub fn new(rules: &Rules<B>, learned: Option<Learned>) -> Self {
        let (spec, terrain) = (&rules.spec, Terrain::new(rules));
        let Learned { values, heft, terms, network } =
            learned.unwrap_or_else(|| guesses::guess(rules, &terrain));
        let by_type =
            |list: &[i32]| std::array::from_fn(|kind| list.get(kind).copied().unwrap_or(0));
        let aims: Vec<Aim<B>> = rules.mechanisms().filter_map(Mechanism::aim).collect();
        let at_start = |kind: PieceType| {
            let [white, black] = Side::BOTH.map(|side| spec.start_cells(kind, side).count());
            heft[kind.index()] * (white + black) as i32
        };
        let full_weight =
            (spec.types().map(at_start).sum::<i32>() * 9 / 10).max(MIDDLE_GAME_MATERIAL);
        let race = aims.iter().find_map(|aim| {
            let Aim::Reach(runners, goals) = *aim else { return None };
            let thresholds = goals.map(|goal| terrain.next_to(goal) & !goal);
            Some(Race { runners, goals, thresholds })
        });
        Weights {
            race,
            // A capture is ordered by what it removes, even where that is a burden.
            values: by_type(&values).map(|value| value.abs().max(20)),
            heft: by_type(&heft),
            terms,
            inputs: Inputs::new(rules),
            network,
            pawns: PawnTables::new(rules, &terrain),
            phase_per_weight: Tapered::FULL as f32 / full_weight as f32,
            officers: spec.types_where(|piece| !piece.pawn && !piece.royal),
            changing: spec.types_where(|piece| piece.value_change.is_some()),
            start_men: spec.start.cells_where(heterodox_rules::Piece::is_man).count(),
            winning_tally: aims
                .iter()
                .find_map(|aim| if let Aim::Count(goal) = *aim { Some(goal) } else { None }),
            sheds: aims.iter().any(|aim| matches!(aim, Aim::Shed)),
            arranges: aims.iter().any(|aim| matches!(aim, Aim::Arrange)),
            terrain,
        }
    }

    /// What it is worth to be the side to move.
    #[inline(always)]
    pub fn tempo(&self) -> i32 {
        self.terms[Term::Tempo.at(Side::White, ARMY, 0)].at(Tapered::FULL / 2)
    }

    /// What the captures so far have added to a type's value. It never falls below nothing.
    #[inline(always)]
    pub fn value_change(&self, rules: &Rules<B>, pos: &Position<B>, kind: PieceType) -> i32 {
        let captures = self.start_men.saturating_sub(pos.men().count());
        let change = rules.spec.piece(kind).value_change.map_or(0, |change| change.by(captures));
        change.max(-self.values[kind.index()])
    }

    /// [`Weights::values`] as they stand in a position.
    pub fn values_in(&self, rules: &Rules<B>, pos: &Position<B>) -> [i32; PieceType::LIMIT] {
        let mut values = self.values;
        for kind in self.changing.types() {
            values[kind.index()] += self.value_change(rules, pos, kind);
        }
        values
    }
}
