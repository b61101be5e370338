//! Popeye's input language.

mod conditions;
mod men;
mod options;
mod twins;
mod words;

use heterodox_proof::{Goal, Stipulation};
use heterodox_rules::Board;
use heterodox_rules::definition::{closest, excerpt};

use crate::language::{BEGIN, Command, Names, TwinWord};
use crate::problem::{Mistake, NO_MEN, Options, Problem, Setting, Twin, game_array};
use crate::{Keywords, Language};
use words::{Found, Word, Words};

/// Showing a mistake takes a pass over the input.
const MOST_MISTAKES: usize = 1000;

/// The problems of one input. After a mistake it goes on with the next problem.
pub struct Reader<'t> {
    words: Words<'t>,
    keywords: &'static Keywords,
    language: Language,
    stage: Stage,
    mistakes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    Reading,
    /// At `EndProblem`.
    Ended,
    Failed,
}

impl Iterator for Reader<'_> {
    type Item = Result<Problem, Mistake>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.stage {
            Stage::Ended | Stage::Failed => return None,
            Stage::Reading if self.mistakes == MOST_MISTAKES => {
                self.stage = Stage::Failed;
                let message =
                    format!("{MOST_MISTAKES} problems have mistakes, so no more are read");
                return Some(Err(Mistake::new(self.words.place(), message)));
            }
            Stage::Reading => {}
            Stage::Start => {
                if let Err(mistake) = self.begin() {
                    self.stage = Stage::Failed;
                    return Some(Err(mistake));
                }
            }
        }
        let problem = self.commands().inspect_err(|_| self.skip_problem()).and_then(complete);
        self.mistakes += usize::from(problem.is_err());
        Some(problem)
    }
}

impl<'t> Reader<'t> {
    pub fn new(text: &'t str, keywords: &'static Keywords) -> Self {
        Reader {
            words: Words::new(text),
            keywords,
            language: Language::English,
            stage: Stage::Start,
            mistakes: 0,
        }
    }

    /// Whether `EndProblem` has been read.
    pub fn has_ended(&self) -> bool {
        self.stage == Stage::Ended
    }

    /// Whether a line's last word could be `EndProblem`, in some language.
    pub fn may_end(line: &str) -> bool {
        let is_end = |word: Word| {
            Language::ALL.iter().any(|&language| word.begins(Command::End.name(language)))
        };
        Words::new(line).last().is_some_and(is_end)
    }

    /// The first word after `EndProblem`, which is worth a warning.
    pub fn unread(&self) -> Option<Mistake> {
        let message = format!("everything after {} is ignored", Command::End.name(self.language));
        self.words.peek().filter(|_| self.has_ended()).map(|word| word.mistake(message))
    }

    fn begin(&mut self) -> Result<(), Mistake> {
        let language =
            |word: Word| Language::ALL.into_iter().find(|language| word.begins(language.of(BEGIN)));
        self.language =
            self.words.expect("BeginProblem, AnfangProblem or DebutProbleme", language)?;
        self.stage = Stage::Reading;
        Ok(())
    }

    fn commands(&mut self) -> Result<Problem, Mistake> {
        let diagram = Setting {
            men: NO_MEN,
            buried: Vec::new(),
            earlier: None,
            conditions: Vec::new(),
            stipulation: None,
        };
        let mut problem = Problem {
            language: self.language,
            remarks: Vec::new(),
            credits: Vec::new(),
            protocol: None,
            twins: Vec::new(),
            keywords: self.keywords,
            diagram,
            is_zero_position: false,
            options: Options::default(),
        };
        let mut credits = Vec::new();
        // Where a fault of the whole position is shown.
        let mut span = self.words.peek().map_or(self.words.place(), Word::span);
        loop {
            let (command, word) = self.command()?;
            let diagram = &mut problem.diagram;
            match command {
                Command::Next => break,
                Command::End => {
                    self.stage = Stage::Ended;
                    break;
                }
                Command::Author | Command::Origin | Command::Award | Command::Title => {
                    credits.push((command as u8, self.words.rest_of_line().to_owned()));
                }
                Command::Remark => problem.remarks.push(self.words.rest_of_line().to_owned()),
                Command::Protocol => {
                    let file = Some(self.words.rest_of_line()).filter(|file| !file.is_empty());
                    let file =
                        file.ok_or_else(|| word.mistake("a file name must follow on this line"))?;
                    problem.protocol = Some(file.to_owned());
                }
                Command::Option => self.options(&mut problem.options)?,
                Command::Twin => self.twin(word, &mut problem, &span)?,
                _ if !problem.twins.is_empty() => {
                    let name = command.name(self.language);
                    return Err(word.mistake(format!("{name} must come before the twins")));
                }
                Command::ZeroPosition => {
                    problem.is_zero_position = true;
                    self.twin(word, &mut problem, &span)?;
                }
                Command::Pieces | Command::Forsyth => {
                    let men =
                        if command == Command::Pieces { self.men()? } else { self.forsyth()? };
                    for (cell, man) in men {
                        let covered = diagram.men[cell.index()].replace(man);
                        diagram.buried.extend(covered.map(|man| (cell, man)));
                    }
                    word.limit(diagram.buried.len(), "covered pieces")?;
                    span = word.span();
                }
                Command::GameArray => diagram.men = game_array(self.keywords),
                Command::Condition => self.conditions(&mut diagram.conditions)?,
                Command::Stipulation => {
                    let stipulation = self.stipulation()?;
                    if stipulation.goal == Goal::AToB {
                        diagram.earlier =
                            Some(Box::new(std::mem::replace(&mut diagram.men, NO_MEN)));
                    }
                    diagram.stipulation = Some(stipulation);
                }
            }
        }
        credits.sort_by_key(|&(command, _)| command);
        problem.credits = credits.into_iter().map(|(_, text)| text).collect();
        if problem.twins.is_empty() {
            let setting = problem.diagram.clone();
            problem.twins.push(Twin { label: None, heading: String::new(), span, setting });
        }
        Ok(problem)
    }

    fn command(&mut self) -> Result<(Command, Word<'t>), Mistake> {
        let end = Command::End.name(self.language);
        let cut_off = || {
            Mistake::new(self.words.place(), format!("the input ends without {end}"))
                .help("the last problem may be cut off, and is not solved")
        };
        let word = self.words.peek().ok_or_else(cut_off)?;
        let command = self.keyword("command", self.vocabulary(Command::ALL, "commands"))?;
        Ok((command.ok_or_else(|| self.unknown(word))?, word))
    }

    fn stipulation(&mut self) -> Result<Stipulation, Mistake> {
        let word = self.words.expect("a stipulation, such as `#2`", Some)?;
        let parse = |text: &str| Stipulation::parse(text, &Board::orthodox());
        let number = |word: Word<'t>| word.text.parse::<f32>().is_ok().then_some(word);
        // The length may be a word of its own.
        let stipulation = parse(word.text).or_else(|error| match self.words.next_if(number) {
            Some(length) => parse(&[word.text, length.text].concat()),
            None => Err(error),
        });
        match self.words.next_if(number) {
            Some(extra) => Err(extra
                .mistake("the stipulation already has a length")
                .help("half a move is written with a point, as in h#2.5")),
            None => stipulation.map_err(|error| word.mistake(error.to_string())),
        }
    }

    /// A list of keywords in the input's language, with those of one section of `unsupported.toml`.
    fn vocabulary<T: Copy>(
        &self,
        known: &'static [(Names, T)],
        section: &'static str,
    ) -> impl Iterator<Item = (&'static str, Option<T>)> + use<T> {
        let language = self.language;
        known
            .iter()
            .map(move |&(names, meaning)| (language.of(names), Some(meaning)))
            .chain(self.unsupported(section))
    }

    fn unsupported<T>(
        &self,
        section: &'static str,
    ) -> impl Iterator<Item = (&'static str, Option<T>)> + use<T> {
        self.keywords.unsupported(section, self.language).map(|name| (name, None))
    }

    /// Takes the next word if it is among `keywords`. Otherwise an enclosing list may have it.
    fn keyword<T>(
        &mut self,
        kind: &str,
        keywords: impl Iterator<Item = (&'static str, Option<T>)>,
    ) -> Result<Option<T>, Mistake> {
        let Some(word) = self.words.peek() else { return Ok(None) };
        match word.among(keywords) {
            Found::Nothing => Ok(None),
            Found::One(meaning) => {
                self.words.next();
                Ok(Some(meaning))
            }
            _ if self.outer_words().any(|name| word.is(name)) => Ok(None),
            Found::Unsupported(name) => Err(not_supported(word, kind, name)),
            Found::Several(mut names) => {
                names.sort_unstable();
                let more = if names.len() > 6 { " and more" } else { "" };
                names.truncate(6);
                let message = format!("`{}` is the start of more than one {kind}", word.text);
                Err(word.mistake(message).help(format!("it could be {}{more}", names.join(", "))))
            }
        }
    }

    /// The keywords that can end any list.
    fn outer_words(&self) -> impl Iterator<Item = &'static str> {
        let commands = Command::ALL.iter().map(|entry| entry.0);
        commands
            .chain(TwinWord::ALL.iter().map(|entry| entry.0))
            .map(|names| self.language.of(names))
    }

    fn unknown(&self, word: Word) -> Mistake {
        let (keywords, language) = (self.keywords, self.language);
        let modifiers = keywords.modifiers.iter().map(|row| language.of(row.names));
        let mut modifiers = modifiers.chain(
            ["rebirth_modifiers", "other_modifiers"]
                .into_iter()
                .flat_map(|section| keywords.unsupported(section, language)),
        );
        if let Some(name) = modifiers.find(|name| word.text.len() > 3 && word.begins(name)) {
            return word.mistake(format!("the modifier {name} is not supported here"));
        }
        let mistake = word.mistake(format!("`{}` is not understood here", excerpt(word.text)));
        let names = || {
            let rows = keywords.conditions.iter().chain(&keywords.attributes).map(|row| row.names);
            let options = crate::language::OptionWord::ALL.iter().map(|entry| entry.0);
            let twins = TwinWord::ALL.iter().map(|entry| entry.0);
            Command::ALL.iter().map(|entry| entry.0).chain(options).chain(twins).chain(rows)
        };
        let is_foreign = names().any(|names| names.iter().any(|name| word.is(name)));
        match closest(word.text, names().map(|names| language.of(names))) {
            Some(known) if word.is(known) => mistake.help("it belongs after another command"),
            Some(known) => mistake.help(format!("did you mean {known}?")),
            None if is_foreign => {
                mistake.help(format!("the first word made this input {language:?}"))
            }
            None => mistake,
        }
    }

    /// Skips to the next problem, minding that a line of text may hold any word.
    fn skip_problem(&mut self) {
        while let Some(word) = self.words.next() {
            if word.text.len() < 3 {
                continue;
            }
            match word.among(self.vocabulary(Command::ALL, "commands")) {
                // In German, `wei` is White as well.
                Found::One(Command::Next) if !word.is("wei") => return,
                Found::One(Command::End) => {
                    self.stage = Stage::Ended;
                    return;
                }
                Found::One(Command::Remark) if !self.words.starts_line(word) => {}
                Found::One(
                    Command::Author
                    | Command::Origin
                    | Command::Award
                    | Command::Title
                    | Command::Remark
                    | Command::Protocol,
                ) => drop(self.words.rest_of_line()),
                _ => {}
            }
        }
        self.stage = Stage::Failed;
    }
}

fn complete(problem: Problem) -> Result<Problem, Mistake> {
    match problem.twins.iter().find(|twin| twin.setting.stipulation.is_none()) {
        Some(twin) => Err(Mistake::new(twin.span.clone(), "this problem has no stipulation")),
        None => Ok(problem),
    }
}

fn not_supported(word: Word, kind: &str, name: &str) -> Mistake {
    word.mistake(format!("the {kind} {name} is not supported"))
}
