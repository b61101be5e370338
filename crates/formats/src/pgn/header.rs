//! A game's tags, and the rules and the position that they name.

use std::collections::{HashMap, HashSet};
use std::iter::Peekable;
use std::ops::Range;
use std::sync::Arc;

use heterodox_rules::Game;
use heterodox_rules::definition::same_word;

use super::lex::{Lexer, Spanned, Token};
use super::movetext::Slip;
use super::record::is_derived;
use super::{rules, text};
use crate::Diagnostic;
use crate::definition::Definition;

/// What PGN means where it names no variant, on one board and on two.
const DEFAULT_VARIANTS: [&str; 2] = ["standard", "bughouse"];
/// Other programs' names for what is a combination or a shuffle here.
const SPELLINGS: [(&str, &str); 2] = [("from position", "standard"), ("wild/fr", "chess960")];
const MOST_TAGS: usize = 10_000;
/// The games of a file mostly share their rules, so a few are kept.
const MOST_KEPT: usize = 8;

pub struct Header<'t> {
    tags: Vec<Spanned<'t>>,
    /// The first token of the game.
    pub opening: Range<usize>,
}

#[derive(Clone, PartialEq)]
struct Wanted {
    variant: String,
    saved_rules: Option<String>,
    /// The king castles from any file.
    is_shuffled: bool,
}

/// Finds the rules that headers name.
pub struct Shelf<R> {
    resolve: R,
    /// Rules that overrule whatever a header names.
    pub imposed: Option<Arc<Definition>>,
    kept: Vec<(Wanted, Result<Arc<Definition>, Diagnostic>)>,
}

impl<'t> Header<'t> {
    /// Takes the next game's tags, with any stray text among them, which must not cut the game in two.
    pub fn take(tokens: &mut Peekable<Lexer<'t>>) -> Option<Header<'t>> {
        // Comments before a game's tags are about the file.
        let mut ahead = tokens.clone();
        while ahead.next_if(|(token, _)| matches!(token, Token::Comment(_))).is_some() {}
        let (first, opening) = ahead.peek()?.clone();
        if matches!(first, Token::Tag { .. }) {
            *tokens = ahead;
        }
        let mut header = Header { tags: Vec::with_capacity(16), opening };
        loop {
            let (mut ahead, mut stray) = (tokens.clone(), None);
            while let Some(next) = ahead.next_if(|(token, _)| {
                !header.tags.is_empty() && matches!(token, Token::Word(_) | Token::Comment(_))
            }) {
                stray = stray.or(Some(next).filter(|(token, _)| matches!(token, Token::Word(_))));
            }
            // A tag that comes again may start the next game, after one without a result.
            let belongs = |(token, _): &Spanned| match *token {
                Token::Tag { name, .. } => match (name.eq_ignore_ascii_case("Event"), &stray) {
                    (true, Some(_)) => false,
                    (false, None) => true,
                    _ => header.tags.len() <= MOST_TAGS && header.find(name).is_none(),
                },
                other => other == Token::BadTag && stray.is_none(),
            };
            let Some(tag) = ahead.next_if(belongs) else { return Some(header) };
            if header.tags.len() <= MOST_TAGS {
                header.tags.extend(stray.into_iter().chain([tag]));
            }
            *tokens = ahead;
        }
    }

    fn raw(&self) -> impl Iterator<Item = (&'t str, &'t str, &Range<usize>)> {
        self.tags.iter().filter_map(|(token, span)| match *token {
            Token::Tag { name, value } => Some((name, value, span)),
            _ => None,
        })
    }

    fn find(&self, name: &str) -> Option<(&'t str, &Range<usize>)> {
        let (_, value, span) = self.raw().find(|(known, ..)| known.eq_ignore_ascii_case(name))?;
        Some((value, span))
    }

    /// A tag's value, unless it says that it is unknown.
    pub fn stated(&self, name: &str) -> Option<String> {
        let value = self.find(name)?.0.trim();
        (!matches!(value, "" | "?")).then(|| text::read_value(value))
    }

    /// Blames a tag, or else the game's first token.
    pub fn blame(&self, name: &str, error: Diagnostic) -> Slip {
        Slip::new(error, self.find(name).map_or(&self.opening, |(_, span)| span))
    }

    /// Whether it is that of a match on two boards.
    pub fn is_tandem(&self) -> bool {
        self.find("WhiteA").is_some()
    }

    pub fn result(&self) -> Option<f32> {
        text::read_result(&self.stated("Result")?)
    }

    /// Every tag but those that follow from a record.
    pub fn kept(&self) -> Vec<(String, String)> {
        let mut names = HashSet::new();
        let kept =
            self.raw().filter(|(name, ..)| !is_derived(name) && names.insert(name.to_lowercase()));
        kept.map(|(name, value, _)| (name.to_owned(), text::read_value(value))).collect()
    }

    fn check(&self) -> Result<(), Slip> {
        if self.tags.len() > MOST_TAGS {
            let error = Diagnostic::error(format!("a game may have at most {MOST_TAGS} tags"));
            return Err(Slip::new(error, &self.opening));
        }
        for (token, span) in &self.tags {
            let error = match *token {
                Token::Tag { name, value } => {
                    if !is_derived(name) || self.find(name).is_some_and(|(old, _)| old == value) {
                        continue;
                    }
                    Diagnostic::error(format!("this game has two different `{name}` tags"))
                }
                _ => Diagnostic::error("this is not a tag")
                    .help(r#"a tag is written [Name "value"]"#),
            };
            return Err(Slip::new(error, span));
        }
        Ok(())
    }

    fn wanted(&self) -> Result<Wanted, Diagnostic> {
        let own = self.raw().filter(|(name, ..)| rules::is_own_tag(name));
        let own: HashMap<String, String> =
            own.map(|(name, value, _)| (name.to_lowercase(), text::read_value(value))).collect();
        let variant = self.stated("Variant").map(|name| name.replace(char::is_control, " "));
        Ok(Wanted {
            variant: variant
                .unwrap_or_else(|| DEFAULT_VARIANTS[usize::from(self.is_tandem())].into()),
            saved_rules: (!own.is_empty()).then(|| rules::toml(&own)).transpose()?,
            is_shuffled: false,
        })
    }
}

impl<R: FnMut(&str) -> Result<Definition, Diagnostic>> Shelf<R> {
    pub fn new(resolve: R) -> Self {
        Shelf { resolve, imposed: None, kept: Vec::new() }
    }

    /// The rules of a game, and the start of each board. A `|` parts the FENs of two.
    pub fn open<const BOARDS: usize>(
        &mut self,
        header: &Header,
    ) -> Result<(Arc<Definition>, [Game; BOARDS]), Slip> {
        header.check()?;
        let blame = |error| {
            let is_save = header.find(rules::FORMAT_TAG).is_some();
            header.blame(if is_save { rules::FORMAT_TAG } else { "Variant" }, error)
        };
        let fen = header.stated("FEN");
        let set_up = |definition: Arc<Definition>| {
            let mut games: [Game; BOARDS] = std::array::from_fn(|_| definition.game.clone());
            let fens = fen.iter().flat_map(|fen| fen.splitn(BOARDS, '|').cycle());
            for (game, fen) in games.iter_mut().zip(fens) {
                let refused = |error| Diagnostic::error(format!("bad FEN: {error}"));
                game.set_fen(fen).map_err(|error| header.blame("FEN", refused(error)))?;
            }
            Ok((definition, games))
        };
        if let Some(definition) = self.imposed.clone() {
            return set_up(definition);
        }
        let wanted = header.wanted().map_err(blame)?;
        set_up(self.load(&wanted).map_err(blame)?).or_else(|slip: Slip| {
            // Some sites name only the plain game, and let the FEN show that it was shuffled.
            let shuffled = self.load(&Wanted { is_shuffled: true, ..wanted });
            shuffled.ok().and_then(|definition| set_up(definition).ok()).ok_or(slip)
        })
    }

    fn load(&mut self, wanted: &Wanted) -> Result<Arc<Definition>, Diagnostic> {
        if let Some((_, loaded)) = self.kept.iter().find(|(known, _)| known == wanted) {
            return loaded.clone();
        }
        let loaded = match &wanted.saved_rules {
            _ if wanted.is_shuffled => self
                .load(&Wanted { is_shuffled: false, ..wanted.clone() })
                .and_then(|plain| rules::shuffled(&plain)),
            Some(toml) => rules::load(&wanted.variant, toml),
            None => self.look_up(&wanted.variant),
        };
        let loaded = loaded.map(Arc::new);
        self.kept.truncate(MOST_KEPT - 1);
        self.kept.insert(0, (wanted.clone(), loaded.clone()));
        loaded
    }

    /// A game of that very name comes before any other reading of it.
    fn look_up(&mut self, name: &str) -> Result<Definition, Diagnostic> {
        (self.resolve)(name).or_else(|error| {
            let known = SPELLINGS.iter().find(|(foreign, _)| same_word(foreign, name));
            let found = match (known, name.strip_suffix("960")) {
                (Some((_, ours)), _) => self.look_up(ours),
                (_, Some(plain)) => {
                    (self.resolve)(plain.trim_end()).and_then(|plain| rules::shuffled(&plain))
                }
                _ => return Err(error),
            };
            found.map_err(|_| error)
        })
    }
}
