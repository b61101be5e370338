use std::fmt;
use std::time::Duration;

use heterodox_formats::notation::{Coordinates, san};
use heterodox_proof::{self as inner, Event, Form, Step, Verdict};

use super::{Error, ErrorKind, Game};

/// A chess problem, in any game.
///
/// ```
/// use heterodox::{Game, Problem, Rules};
///
/// // Morphy's mate in two.
/// let game = Game::from_fen(&Rules::load("chess")?, "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")?;
/// let answer = Problem::new(&game, "#2")?.solve()?;
/// assert!(answer.is_complete());
/// assert_eq!(answer.solutions().len(), 1);
/// assert_eq!(answer.solutions()[0].san(), ["Ra6"]);
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone)]
pub struct Problem {
    problem: inner::Problem,
    limits: inner::Limits,
}

/// What [`Problem::solve`] has found.
#[derive(Clone, Debug)]
pub struct Answer {
    solutions: Vec<Solution>,
    is_complete: bool,
}

/// The key where the other side resists, and otherwise the whole line of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    san: Vec<String>,
    coordinates: Vec<String>,
}

impl Problem {
    /// Asks for a stipulation as Popeye writes it, such as `#2`, `h#2.5`, `s#4` or `ser-h=7`.
    ///
    /// The game's side to move starts. A proof game, such as `dia6.0`, leads from the start of the
    /// game to its present position.
    pub fn new(game: &Game, stipulation: &str) -> Result<Problem, Error> {
        let stipulation =
            inner::Stipulation::parse(&stipulation.replace(' ', ""), &game.0.spec().board)
                .map_err(|error| Error::new(ErrorKind::Problem, error))?;
        let problem = inner::Problem::posed(game.0.clone(), stipulation)
            .map_err(|error| Error::new(ErrorKind::Problem, error))?;
        Ok(Problem { problem, limits: inner::Limits::default() })
    }

    /// Stops after this many solutions, and at least one.
    ///
    /// ```
    /// use heterodox::{Game, Problem, Rules};
    ///
    /// // The fool's mate can be played in eight ways.
    /// let mut game = Game::new(&Rules::load("chess")?);
    /// let fools_mate = Problem::new(&game, "h#2")?;
    /// assert_eq!(fools_mate.solve()?.solutions().len(), 8);
    ///
    /// let first = fools_mate.max_solutions(1).solve()?;
    /// assert!(!first.is_complete());
    /// for text in first.solutions()[0].coordinates() {
    ///     game.play(game.parse_move(text)?)?;
    /// }
    /// assert!(game.outcome().is_some());
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn max_solutions(mut self, count: u64) -> Problem {
        self.problem.options.max_solutions = Some(count.max(1));
        self
    }

    /// Gives up after about this long. There is no limit otherwise.
    pub fn max_time(mut self, time: Duration) -> Problem {
        self.limits.time = Some(time);
        self
    }

    /// Searches on this many threads, from 1 to 1024, and not on one. The answer is the same.
    pub fn threads(mut self, count: usize) -> Problem {
        self.limits.threads = count.clamp(1, 1024);
        self
    }

    /// Finds every solution, in up to 1 GB of memory.
    pub fn solve(&self) -> Result<Answer, Error> {
        let mut solutions = Vec::new();
        let limits = inner::Limits { stop: std::sync::Arc::default(), ..self.limits.clone() };
        let report = inner::solve(&self.problem, &limits, &mut |event| {
            if let Event::Solution(inner::Solution { form, .. }) = event {
                solutions.extend(match form {
                    Form::Line(steps) => Some(self.spell(&steps)),
                    Form::Tree(key) => Some(self.spell(&[key.step])),
                    Form::AfterKey { .. } => None,
                });
            }
        });
        let report = report.map_err(|error| Error::new(ErrorKind::Problem, error))?;
        Ok(Answer { solutions, is_complete: report.verdict == Verdict::Complete })
    }

    fn spell(&self, steps: &[Step]) -> Solution {
        let mut game = self.problem.game.clone();
        let spell = |step: &Step| {
            if game.side() != step.side {
                game.hand_over();
            }
            let texts = (san(&game, step.mv), Coordinates::default().write(&game, step.mv));
            game.play(step.mv);
            texts
        };
        let (san, coordinates) = steps.iter().map(spell).unzip();
        Solution { san, coordinates }
    }
}

impl Answer {
    /// In an order that is the same in every run.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// Whether the search proved that there is no other solution.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Solution {
    /// The moves in standard algebraic notation. In a series, one side makes several in a row.
    pub fn san(&self) -> &[String] {
        &self.san
    }

    /// The same moves in coordinates.
    pub fn coordinates(&self) -> &[String] {
        &self.coordinates
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inner::Problem { game, stipulation, .. } = &self.problem;
        let stipulation = stipulation.write(&game.spec().board);
        f.debug_tuple("Problem").field(&game.fen()).field(&stipulation).finish()
    }
}
