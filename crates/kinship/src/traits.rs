//! What a game has, in terms that can be compared with any other game.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use heterodox_formats::definition::Definition;
use heterodox_rules::board::Shape;
use heterodox_rules::definition::{Data, Value};
use heterodox_rules::spec::PieceSpec;
use heterodox_rules::{Bits, PieceType, Side, Spec};

use crate::matrix::UNKNOWN;
use crate::{Character, Matrix};

type Key = u64;
const ABSENT: u64 = 1;
const PRESENT: u64 = 2;

fn key(of: impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish()
}

struct Trait {
    key: Key,
    label: String,
    /// Without this other trait, the question does not arise.
    needs: Option<Key>,
}

pub struct Traits {
    id: String,
    all: Vec<Trait>,
}

/// The same for pieces that move alike, however their moves are spelt: `RK` is `RF`.
/// Moves are laid out on squares, so that a rook on hexagons is still a rook.
fn gait(piece: &PieceSpec) -> Key {
    let mut ranges = BTreeMap::new();
    for gait in &piece.gaits {
        for term in &gait.terms {
            let leg = &term.legs[0];
            let onward = format!("{:?}", &term.legs[1..]);
            let manner =
                key((leg.hop as u8, leg.curve as u8, leg.lame.map(|it| it as u8), leg.wraps));
            let manner = key((manner, onward, term.first_only, term.heading, gait.from.is_some()));
            let uses = [leg.ends.empty, leg.ends.enemy, leg.ends.hurdle];
            for step in leg.first_steps(Shape::Rectangle) {
                for usage in (0..uses.len()).filter(|&usage| uses[usage]) {
                    let range = ranges.entry((step, usage, manner)).or_insert(0);
                    *range = leg.range.max(*range);
                }
            }
        }
    }
    key((ranges, piece.royal))
}

impl Traits {
    pub fn of(definition: &Definition) -> Traits {
        let mut traits = Traits { id: definition.about.id.clone(), all: Vec::new() };
        traits.add_pieces(definition.game.spec());
        traits.add_rules(definition.game.spec(), definition.rules());
        traits
    }

    fn add(&mut self, key: Key, label: String, needs: Option<Key>) -> Key {
        self.all.push(Trait { key, label, needs });
        key
    }

    fn add_pieces(&mut self, spec: &Spec) {
        let gaits: Vec<Key> = spec.pieces.iter().map(gait).collect();
        let name = |kind: PieceType| {
            let piece = spec.piece(kind);
            format!("{} ({})", piece.name, piece.gaits.first().map_or("", |gait| &gait.betza))
        };
        for kind in spec.types().filter(|&kind| spec.piece(kind).form_of.is_none()) {
            let (gait, own) = (gaits[kind.index()], name(kind));
            let piece = Some(self.add(gait, own.clone(), None));
            let mut fact = |holds: bool, fact: &str, needs| {
                holds.then(|| self.add(key((gait, fact)), format!("{own} {fact}"), needs))
            };
            let men = Side::BOTH.map(|side| spec.start_cells(kind, side).count());
            let in_array = fact(men != [0, 0], "is in the array", piece);
            fact(men[0].max(men[1]) > 1, "is doubled", in_array);
            fact(spec.piece(kind).confined.is_some(), "is confined", piece);
            fact(spec.piece(kind).long_step.is_some(), "has a long step", piece);
            let Some(promotion) = &spec.piece(kind).promotion else { continue };
            let promotes = fact(true, "promotes", piece);
            if let [to] = promotion.to.types().collect::<Vec<_>>()[..] {
                let label = format!("{own} promotes to {}", name(to));
                self.add(key((gait, gaits[to.index()])), label, promotes);
            } else {
                fact(true, "promotes by choice", promotes);
            }
        }
    }

    fn add_rules(&mut self, spec: &Spec, rules: &Value) {
        let mut rule = |label: String, needs| self.add(key(&label), label, needs);
        let (cells, endings) = (spec.board.size(), &spec.endings);
        let facts = [
            (cells < 64, "under 64 cells"),
            (cells > 64, "over 64 cells"),
            (cells > 100, "over 100 cells"),
            (spec.castling.is_some(), "castling"),
            (spec.en_passant && spec.pieces.iter().any(|it| it.long_step.is_some()), "en passant"),
            (spec.check, "check"),
            (spec.shuffled, "shuffle"),
            (spec.spare_royals, "spare royals"),
            (endings.stalemate < 0.5, "stalemate loses"),
            (endings.stalemate > 0.5, "stalemate wins"),
            (endings.checkmate > 0.0, "checkmate does not lose"),
        ];
        for (_, label) in facts.into_iter().filter(|fact| fact.0) {
            rule(label.to_owned(), None);
        }
        rule(format!("{:?} board", spec.board.shape).to_lowercase(), None);
        for mechanism in &spec.mechanisms {
            let name = mechanism.replace('_', " ");
            let needs = Some(rule(name.clone(), None));
            let entries = rules.get(mechanism).and_then(|value| value.entries().ok());
            for entry in entries.into_iter().flatten().filter(|entry| !entry.value.is_off()) {
                // Piece letters and zones mean nothing outside their game, but keywords do.
                let is_keyword = |text: &str| text.chars().all(|c| c.is_lowercase() || c == '-');
                let value = match &entry.value.data {
                    Data::Text(text) if is_keyword(text) => format!(" {text}"),
                    _ => String::new(),
                };
                rule(format!("{name}: {}{value}", entry.key.replace('_', " ")), needs);
            }
        }
    }
}

impl Matrix {
    /// One character for each trait in which the games differ.
    pub fn of(games: &[Traits]) -> Matrix {
        let (mut seen, mut characters) = (HashSet::new(), Vec::new());
        let mut rows = vec![Vec::new(); games.len()];
        let mut owners: HashMap<Key, Vec<bool>> = HashMap::new();
        for (game, traits) in games.iter().enumerate() {
            for each in &traits.all {
                owners.entry(each.key).or_insert_with(|| vec![false; games.len()])[game] = true;
            }
        }
        for each in games.iter().flat_map(|game| &game.all).filter(|each| seen.insert(each.key)) {
            let (has, arises) = (&owners[&each.key], each.needs.map(|needs| &owners[&needs]));
            let state = |game: usize| match arises {
                _ if has[game] => PRESENT,
                Some(arises) if !arises[game] => UNKNOWN,
                _ => ABSENT,
            };
            if (0..games.len()).any(|game| state(game) == ABSENT) {
                rows.iter_mut().enumerate().for_each(|(game, row)| row.push(state(game)));
                characters.push(Character { label: each.label.clone(), weight: 1 });
            }
        }
        Matrix { taxa: games.iter().map(|game| game.id.clone()).collect(), characters, rows }
    }
}

impl Traits {
    /// For each game, the ids of the `most` others that differ least from it, for what they share.
    pub fn relatives(games: &[Traits], most: usize) -> Vec<(&str, Vec<&str>)> {
        let having = |row: &[u64], state| -> Vec<u64> {
            let word =
                |cells: &[u64]| cells.iter().fold(0, |all, &it| all << 1 | u64::from(it == state));
            row.chunks(64).map(word).collect()
        };
        let rows = Matrix::of(games).rows;
        let sets: Vec<_> =
            rows.iter().map(|row| [ABSENT, PRESENT].map(|it| having(row, it))).collect();
        let both =
            |a: &[u64], b: &[u64]| a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum::<u32>();
        let nearest = |(game, [lacks, has]): (usize, &[Vec<u64>; 2])| {
            let mut others: Vec<usize> = (0..games.len()).filter(|&other| other != game).collect();
            others.sort_by_cached_key(|&other| {
                let [other_lacks, other_has] = &sets[other];
                let differences = u64::from(both(has, other_lacks) + both(lacks, other_has));
                (differences << 20) / u64::from(1 + both(has, other_has))
            });
            (&*games[game].id, others.iter().take(most).map(|&other| &*games[other].id).collect())
        };
        sets.iter().enumerate().map(nearest).collect()
    }
}
