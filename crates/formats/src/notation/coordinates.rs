//! Coordinate notation: `e2e4`, `e7e8q`, `b2h8+`, `P@f7`, and legs such as `c4d5,d5e4`.

use heterodox_rules::spec::{Castling, Promotion};
use heterodox_rules::{Bits, Cell, Choice, Game, Move, MoveKind};

use super::follow_ups::{Stage, write_offer};
use super::plies::words;

/// The variations that protocols need. The default is that of UCI.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coordinates {
    /// Castling is written as the king taking its partner, even where the game does not need it.
    pub king_takes_partner: bool,
    /// The first rank is 0.
    pub ranks_from_zero: bool,
}

impl Coordinates {
    pub fn cell(self, game: &Game, cell: Cell) -> String {
        let board = &game.spec().board;
        format!(
            "{}{}",
            board.letter(board.file(cell)),
            board.rank(cell) + usize::from(!self.ranks_from_zero)
        )
    }

    /// The shortest spelling that no other legal move has.
    pub fn write(self, game: &Game, mv: Move) -> String {
        match Stage::of(game) {
            Stage::Usual => {}
            Stage::Offer => return write_offer(game, mv, |game, mv| self.write(game, mv)),
            Stage::Task(_) => return self.write_task(game, mv),
        }
        self.with_choices(game, mv, self.without_choices(game, mv))
    }

    /// A piece that enters is written like a promotion. On a partner's cell, the partner takes the king.
    fn with_choices(self, game: &Game, mv: Move, mut text: String) -> String {
        let mut choices = game.choices(mv);
        choices.retain(|&choice| {
            let Choice::Entry(kind, on) = choice else { return true };
            if on != mv.from() {
                let targets = text.find(',').map_or("", |at| &text[at..]);
                text = self.cell(game, on) + &self.cell(game, mv.from()) + targets;
            }
            text += &game.spec().piece(kind).symbols[game.side()].to_lowercase();
            false
        });
        text + &super::choices::parts(game, mv, choices).to_lowercase()
    }

    fn without_choices(self, game: &Game, mv: Move) -> String {
        let mut spellings = self.spellings(game, mv);
        if matches!(
            mv.kind(),
            MoveKind::Castle | MoveKind::EnPassant | MoveKind::Pass | MoveKind::Displace
        ) {
            let rivals = game.legal_moves().iter().filter(|&&other| {
                other.choosing(0) != mv.choosing(0)
                    && (other.from() == mv.from() || mv == Move::PASS)
            });
            let taken: Vec<String> = rivals.flat_map(|&other| self.claimed(game, other)).collect();
            return spellings
                .iter()
                .find(|text| !taken.contains(text))
                .or(spellings.last())
                .cloned()
                .unwrap_or_default();
        }
        spellings.swap_remove(0)
    }

    /// Writes moves that follow each other from the game's position, with a word for what one side plays in one go.
    pub fn write_line(self, game: &Game, moves: &[Move]) -> Vec<String> {
        words(game, moves, Game::first_run, |game, run| self.write_ply(game, run))
    }

    /// Those of `moves` that `text` can mean.
    pub(super) fn matches(self, game: &Game, moves: &[Move], text: &str) -> Vec<Move> {
        let is_entry = |&mv: &Move| {
            let spellings = self.spellings(game, mv).into_iter();
            mv.choice() != 0
                && text.to_lowercase().contains(&self.cell(game, mv.from()))
                && spellings
                    .map(|stem| self.with_choices(game, mv, stem))
                    .any(|known| known.eq_ignore_ascii_case(text))
        };
        let entries: Vec<Move> =
            moves.iter().copied().filter(|_| game.spec().file_rights).filter(is_entry).collect();
        if let Some(&exact) = entries
            .iter()
            .find(|&&mv| entries.len() == 1 || self.write(game, mv).eq_ignore_ascii_case(text))
        {
            return vec![exact];
        }
        let read = |moves: &[Move], text: &str| self.matches_without_choices(game, moves, text);
        super::choices::narrow(game, moves, text, read, |mv| self.write(game, mv))
    }

    fn matches_without_choices(self, game: &Game, moves: &[Move], text: &str) -> Vec<Move> {
        let is_text = |spelling: &String| spelling.eq_ignore_ascii_case(text);
        let mut found: Vec<Move> = moves
            .iter()
            .copied()
            .filter(|&mv| self.spellings(game, mv).iter().any(is_text))
            .collect();
        if let Some(&exact) =
            found.iter().find(|&&mv| found.len() > 1 && is_text(&self.without_choices(game, mv)))
        {
            found = vec![exact];
        }
        found
    }

    /// The spellings of a move that another may not use.
    fn claimed(self, game: &Game, mv: Move) -> Vec<String> {
        let mut spellings = self.spellings(game, mv);
        // Castlings that share a spelling all give it up; anything else keeps its first.
        if mv.kind() != MoveKind::Castle {
            spellings.truncate(1);
        }
        spellings
    }

    /// Every spelling, the usual one first.
    fn spellings(self, game: &Game, mv: Move) -> Vec<String> {
        let spec = game.spec();
        let leg = |from, to| self.cell(game, from) + &self.cell(game, to);
        let symbol = mv.becomes().map_or("", |kind| &spec.piece(kind).symbols[game.side()]);
        let suffix = if symbol.starts_with('+') && is_sole_promotion(game, mv) {
            "+".to_owned()
        } else if is_demotion(game, mv) {
            "-".to_owned()
        } else {
            symbol.to_lowercase()
        };
        let direct = leg(mv.from(), mv.to()) + &suffix;
        let by_legs = || format!("{},{}{suffix}", leg(mv.from(), mv.via()), leg(mv.via(), mv.to()));
        match mv.kind() {
            MoveKind::Drop => {
                vec![format!("{}@{}", super::dropped(game, mv), self.cell(game, mv.to()))]
            }
            MoveKind::Through => vec![by_legs()],
            MoveKind::EnPassant => vec![direct, by_legs()],
            MoveKind::Strike => vec![format!("{direct}x{}", self.cell(game, mv.via()))],
            MoveKind::Displace => {
                let back = leg(mv.to(), mv.via());
                let both = format!("{},{back}{suffix}", leg(mv.from(), mv.to()));
                match (mv.via() == mv.from(), game.piece_on(mv.to()).belongs_to(game.side())) {
                    // Of two friends that trade places, either may be named first.
                    (true, true) => vec![direct, both, back + &suffix],
                    (true, false) => vec![direct, both],
                    (false, _) => vec![both],
                }
            }
            MoveKind::Castle => {
                let both = format!("{direct},{}", leg(mv.via(), mv.partner_target()));
                let mut spellings = vec![direct, leg(mv.from(), mv.via()), both];
                if self.king_takes_partner
                    || spec.castling.as_ref().is_some_and(Castling::from_any_file)
                {
                    spellings.swap(0, 1);
                }
                spellings
            }
            MoveKind::Pass => {
                let men = game.diagram().cells_where(|piece| piece.belongs_to(game.side()));
                let royal = men.cells().find(|&cell| spec.piece(game.piece_on(cell).kind()).royal);
                royal
                    .into_iter()
                    .chain(men.cells().next())
                    .map(|cell| leg(cell, cell))
                    .chain(["@@@@", "0000"].map(String::from))
                    .collect()
            }
            _ if mv.becomes().is_none() => vec![direct.clone(), direct + "="],
            _ => {
                let other = mv.becomes().and_then(|kind| spec.piece(kind).other_symbol.as_ref());
                let other = other.map(|symbol| leg(mv.from(), mv.to()) + symbol);
                [direct].into_iter().chain(other).collect()
            }
        }
    }
}

/// Whether the piece has no other promoted form to choose.
fn is_sole_promotion(game: &Game, mv: Move) -> bool {
    let (spec, piece) = (game.spec(), game.piece_on(mv.from()));
    let forms = |rule: &Promotion| {
        rule.to.types().filter(|&kind| spec.piece(kind).is_promoted_form()).count()
    };
    piece.is_man() && spec.piece(piece.kind()).promotion.as_ref().map(forms) == Some(1)
}

fn is_demotion(game: &Game, mv: Move) -> bool {
    mv.promotion()
        .is_some_and(|kind| game.spec().is_demotion(game.piece_on(mv.from()).kind(), kind))
}
