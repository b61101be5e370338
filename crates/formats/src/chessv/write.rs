//! A game as a ChessV 0.9 file, in the manual's terms alone.
//!
//! Each internal game is tried as the base. A draft counts only if it reads back as the same game.

use heterodox_rules::{Game, Move, Piece, Side};

use super::array::{Array, cased};
use super::base::{Base, built_in};
use super::compare::Aspects;
use super::games::{GAMES, Internal};
use super::lines::{calls, letters, promotions, quoted, settings, variables};
use super::plain;
use super::roster::Roster;
use super::syntax::File;
use crate::Diagnostic;
use crate::definition::{Definition, Library};
use crate::notation::Coordinates;
use crate::pgn::Record;

const WIDTH: usize = 79;

/// The rules, the players and the main line. The error names what the format cannot say.
pub fn write(record: &Record, library: &dyn Library) -> Result<String, Diagnostic> {
    let target = record.definition();
    let writer = Writer { target, aspects: Aspects::of(target), library };
    let about = &target.about;
    let is = |game: &Internal, name: &String| {
        plain(game.id) == plain(name)
            || Internal::named(name).is_some_and(|named| named.id == game.id)
    };
    let is_own = |game: &Internal| is(game, &about.id) || is(game, &about.name);
    let is_kin =
        |game: &Internal| is_own(game) || about.extends.iter().any(|parent| is(game, parent));
    let mut games: Vec<&Internal> = GAMES.iter().collect();
    games.sort_by_key(|game| (!is_own(game), !is_kin(game)));
    let mut refusals = Vec::new();
    for game in games {
        for options in writer.settings(game, is_kin(game)) {
            match writer.draft(game, &options) {
                Ok(draft) => return writer.finish(draft, record),
                Err(lacks) => refusals.push(lacks),
            }
        }
    }
    let board = &target.game.spec().board;
    let otherwise = match refusals.len() {
        0 => format!("a board of {}x{}", board.files, board.ranks),
        _ => "its pieces in this position".to_owned(),
    };
    let nearest = refusals.into_iter().filter(|lacks| !lacks.is_empty()).min_by_key(Vec::len);
    Err(refusal(&nearest.unwrap_or(vec![otherwise])))
}

/// The name of the piece on each cell, with its side.
fn men(game: &Game) -> Vec<Option<(Side, String)>> {
    let name = |piece: &Piece| Some((piece.side()?, game.spec().piece(piece.kind()).name.clone()));
    game.diagram().men.iter().map(name).collect()
}

fn refusal(lacks: &[String]) -> Diagnostic {
    Diagnostic::error(format!("a ChessV file cannot say this of the game: {}", lacks.join("; ")))
        .help("a `.toml` file holds any rules, and a `.pgn` file any rules and moves")
}

struct Writer<'a> {
    target: &'a Definition,
    aspects: Aspects,
    library: &'a dyn Library,
}

struct Draft {
    game: &'static Internal,
    variables: Vec<String>,
    calls: Vec<String>,
    /// For each side, the letters of each of the target's types.
    letters: [Vec<String>; 2],
}

impl Draft {
    fn text(&self, header: &str) -> String {
        let lines = self.variables.iter().chain(&self.calls).map(String::as_str);
        [header].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}

impl Writer<'_> {
    /// The ways to set a game's options, the likeliest first. A game of another board has none.
    fn settings(&self, game: &Internal, is_varied: bool) -> Vec<Vec<String>> {
        let size = |game: &Game| (game.spec().board.files, game.spec().board.ranks);
        let base = built_in(game.id, Vec::new(), self.library);
        let base = base.filter(|base| size(&base.game) == size(&self.target.game));
        let mut settings = base.map_or(Vec::new(), |base| settings(&base, is_varied));
        settings.sort_by_cached_key(|lines| {
            let roster = self.roster(&format!("{}\n{}", game.name, lines.join("\n")));
            let changes = roster.and_then(|(base, roster)| {
                let calls = calls(self.target.game.spec(), &base, &roster).ok()?;
                Some((calls.len(), men(&base.definition.game) != men(&self.target.game)))
            });
            (changes.is_none(), changes)
        });
        settings
    }

    fn read(&self, text: &str) -> Result<Definition, Diagnostic> {
        super::load("draft", text, self.library)
    }

    /// What the draft has wrong, unless it does not even load.
    fn lacks(&self, draft: &Draft) -> Option<Vec<String>> {
        let read = self.read(&draft.text(draft.game.name)).ok()?;
        Some(self.aspects.differences(&Aspects::of(&read)))
    }

    fn roster(&self, text: &str) -> Option<(Base, Roster)> {
        let mut file = File::parse(text, 0).ok()?;
        let base = Base::load(&mut file, self.library).ok()?;
        let roster = Roster::new(&base, &mut file, self.library).ok()?;
        Some((base, roster))
    }

    /// The error is what this base lacks, or nothing if the draft does not load.
    fn draft(&self, game: &'static Internal, options: &[String]) -> Result<Draft, Vec<String>> {
        let spec = self.target.game.spec();
        let mut draft = Draft {
            game,
            variables: options.to_vec(),
            calls: Vec::new(),
            letters: Default::default(),
        };
        let (base, roster) = self.roster(&draft.text(game.name)).ok_or_else(Vec::new)?;
        draft.calls = calls(spec, &base, &roster)?;
        let (_, roster) = self.roster(&draft.text(game.name)).ok_or_else(Vec::new)?;
        draft.letters = Side::BOTH.map(|side| letters(spec, &base, &roster, side));
        let array = Array::of(self.target.game.start(), spec)
            .write(|_, _, man| man.map(|(side, kind)| cased(&draft.letters[side][kind], side)));
        draft.variables.push(format!("$array = \"{array}\""));
        draft.variables.extend(variables(self.target));

        let mut lacks = self.lacks(&draft).ok_or_else(Vec::new)?;
        let promotes = |lacks: &[String]| lacks.iter().any(|lack| lack.contains("promotion"));
        for lines in promotions(spec) {
            if !promotes(&lacks) {
                break;
            }
            let kept = draft.variables.len();
            draft.variables.extend(lines);
            match self.lacks(&draft).filter(|left| left.len() < lacks.len()) {
                Some(left) => lacks = left,
                None => draft.variables.truncate(kept),
            }
        }
        if lacks.is_empty() { Ok(draft) } else { Err(lacks) }
    }

    fn finish(&self, mut draft: Draft, record: &Record) -> Result<String, Diagnostic> {
        let has_moves = !record.main_line().is_empty();
        let is_shuffled = self
            .roster(draft.game.name)
            .is_some_and(|(base, _)| base.definition.options.iter().any(|option| option.random));
        // Only the variables that change something stay. ChessV would shuffle a saved game afresh.
        let is_fixed =
            has_moves || !self.target.options.iter().any(|o| o.random && o.chosen == o.default);
        for index in (0..draft.variables.len()).rev() {
            let line = draft.variables.remove(index);
            if (is_shuffled && is_fixed && line.starts_with("$array"))
                || self.lacks(&draft).is_none_or(|lacks| !lacks.is_empty())
            {
                draft.variables.insert(index, line);
            }
        }
        let (about, base) = (&self.target.about, built_in(draft.game.id, Vec::new(), self.library));
        let is_own = base.is_some_and(|base| base.about.name == about.name);
        let title = about.name.replace(':', " -");
        let header = if is_own {
            draft.game.name.to_owned()
        } else {
            format!("{title}:{}", draft.game.name)
        };
        let facts = [
            ("$inventor", about.inventor.as_deref().filter(|_| !is_own)),
            ("$invented", about.year.as_deref().filter(|_| !is_own)),
            ("$player1", record.tag("White").filter(|name| *name != "?")),
            ("$player2", record.tag("Black").filter(|name| *name != "?")),
        ];
        let facts = facts
            .into_iter()
            .filter_map(|(name, text)| Some(format!("{name} = {}", quoted(text?))));
        draft.variables.splice(..0, facts);
        let mut text = draft.text(&header) + "\n";
        let moves: Vec<Move> = record.main_line().into_iter().map(|node| record[node].mv).collect();
        if has_moves {
            text += &self.moves(&draft, &moves);
        }
        match self.read(&text) {
            Ok(read) if men(&read.game) == men(&record.game_at(record.end())) => Ok(text),
            Ok(_) => Err(refusal(&["its moves".to_owned()])),
            Err(error) => Err(refusal(&[error.message])),
        }
    }

    fn moves(&self, draft: &Draft, moves: &[Move]) -> String {
        let (mut game, mut text, mut column) = (self.target.game.clone(), "{".to_owned(), WIDTH);
        for &mv in moves {
            let mut word = Coordinates::default().write(&game, mv);
            if let Some(kind) = mv.becomes() {
                let symbol = game.spec().piece(kind).symbols[game.side()].to_lowercase();
                if let Some(squares) = word.strip_suffix(&symbol) {
                    word = format!(
                        "{squares}{}",
                        draft.letters[game.side()][kind.index()].to_lowercase()
                    );
                }
            }
            column += word.len() + 1;
            if column > WIDTH {
                column = word.len();
                text.push('\n');
            } else {
                text.push(' ');
            }
            text += &word;
            game.play(mv);
        }
        text + "\n}\n"
    }
}
