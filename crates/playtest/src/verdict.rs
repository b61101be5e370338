//! What the figures mean. A fault is named only if the whole confidence interval shows it.

use serde::Serialize;

use crate::estimate::Estimate;
use crate::figures::Figures;
use crate::play::{THINKING_ODDS, UNFINISHED};
use crate::words::{Unit, counted};

/// No game passes on fewer even games than this.
const FEWEST_GAMES: usize = 12;
/// With fewer, a pass comes with a warning.
const AMPLE_GAMES: usize = 100;
/// The first mover's or the second's score that is a flaw, and one that is a doubt.
const ONE_SIDED: [f64; 2] = [0.7, 0.6];
/// The same for the draw rate.
const DRAWISH: [f64; 2] = [0.75, 0.5];
/// The least that longer thought should score.
const SKILFUL: f64 = 0.6;
/// The fewest moves by each side, on average, that make a game.
const SHORTEST: f64 = 8.0;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Sound,
    Inconclusive,
    Doubtful,
    Flawed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    ForcedWin,
    OneSided,
    DeadDraw,
    Drawish,
    UselessPiece,
    Shallow,
    Short,
    IdleRule,
    UndefendedPawn,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub kind: Kind,
    /// The best that a game with this finding can get.
    pub grade: Grade,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    pub grade: Grade,
    pub headline: String,
    /// The gravest first.
    pub findings: Vec<Finding>,
}

impl Kind {
    fn fault(self) -> &'static str {
        match self {
            Kind::ForcedWin => "a forced win",
            Kind::OneSided => "a large advantage for one side",
            Kind::DeadDraw => "a dead draw",
            Kind::Drawish => "many draws",
            Kind::UselessPiece => "a useless piece",
            Kind::Shallow => "little reward for thought",
            Kind::Short => "very short games",
            Kind::IdleRule => "an idle rule",
            Kind::UndefendedPawn => "an undefended pawn",
        }
    }

    fn found(self, grade: Grade, text: String) -> Finding {
        Finding { kind: self, grade, text }
    }
}

impl Verdict {
    pub fn of(name: &str, figures: &Figures) -> Verdict {
        let mut findings: Vec<Finding> = if let Some(win) = forced_win(figures) {
            // Games that are over at once say nothing about the rest.
            vec![win]
        } else {
            let single = [balance, draws, skill, length, pawns].map(|test| test(figures));
            let several = useless_pieces(figures).chain(idle_rules(figures));
            single.into_iter().flatten().chain(several).collect()
        };
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.grade));
        let best =
            if figures.even_games < FEWEST_GAMES { Grade::Inconclusive } else { Grade::Sound };
        let grade = findings.iter().map(|finding| finding.grade).fold(best, Grade::max);
        let worst = findings.iter().filter(|finding| finding.grade == grade);
        let mut faults: Vec<&str> = worst.map(|finding| finding.kind.fault()).collect();
        faults.dedup();
        let (faults, games) = (faults.join(", and "), counted(figures.even_games, "even game"));
        let headline = match grade {
            Grade::Flawed => format!("{name} is flawed: {faults}."),
            Grade::Doubtful => format!("{name} is playable, but shows {faults}."),
            Grade::Inconclusive => {
                format!("{name} cannot be judged on {games}. Give it more time.")
            }
            Grade::Sound if figures.even_games < AMPLE_GAMES => {
                format!("{name} passes, though {games} would show only a gross fault.")
            }
            Grade::Sound => format!("{name} passes: no fault showed in {games}."),
        };
        Verdict { grade, headline, findings }
    }
}

fn forced_win(figures: &Figures) -> Option<Finding> {
    let win = figures.forced_win.as_ref()?;
    let moves = counted(win.turns as usize, "move");
    let text = format!("{} has a forced win in {moves}: {}", win.winner, win.line.text);
    Some(Kind::ForcedWin.found(Grade::Flawed, text))
}

fn balance(figures: &Figures) -> Option<Finding> {
    let score = figures.first_mover_score?;
    let (lead, favoured) =
        if score.value > 0.5 { (score.low, "first") } else { (1.0 - score.high, "second") };
    let grade = [Grade::Flawed, Grade::Doubtful][ONE_SIDED.iter().position(|&it| lead > it)?];
    let (side, score) = (&figures.first_mover, score.text(Unit::Percent));
    let text = format!("The game favours the {favoured} player: {side} scores {score}.");
    Some(Kind::OneSided.found(grade, text))
}

fn draws(figures: &Figures) -> Option<Finding> {
    let (rate, skill) = (figures.draw_rate?, &figures.skill);
    let mut text = format!("{} of games between equals are drawn", rate.text(Unit::Percent));
    if let Some(ending) = figures.endings.iter().find(|ending| !ending.decisive) {
        let how = if ending.reason == UNFINISHED { "never ending" } else { ending.reason };
        text = format!("{text}, most often by {how}");
    }
    // A game is dead only if the better player cannot win either.
    let unequal = Estimate::share(skill.draws, skill.games).map_or(0.0, |share| share.value);
    if rate.low > DRAWISH[0] && unequal >= DRAWISH[0] {
        let unequal = Unit::Percent.write(unequal);
        text = format!(
            "{text}. So are {unequal} when one player thinks {THINKING_ODDS} times as long."
        );
        return Some(Kind::DeadDraw.found(Grade::Flawed, text));
    }
    (rate.low > DRAWISH[1]).then(|| Kind::Drawish.found(Grade::Doubtful, text + "."))
}

fn skill(figures: &Figures) -> Option<Finding> {
    let score = figures.skill.score.filter(|score| score.high < SKILFUL)?.text(Unit::Percent);
    let text = format!("Thinking {THINKING_ODDS} times as long scores only {score}.");
    Some(Kind::Shallow.found(Grade::Doubtful, text))
}

fn length(figures: &Figures) -> Option<Finding> {
    // A long turn is many moves, so plies are counted too.
    let is_short = figures.branching_by_ply.len() as f64 <= 2.0 * SHORTEST;
    let length = figures.length.filter(|length| is_short && length.high < SHORTEST)?;
    let text = format!("Games last only {} moves.", length.text(Unit::Number));
    Some(Kind::Short.found(Grade::Doubtful, text))
}

fn pawns(figures: &Figures) -> Option<Finding> {
    let pawns = figures.undefended.iter().filter(|man| man.is_pawn);
    let cells = pawns.map(|man| man.cell.as_str()).collect::<Vec<_>>().join(", ");
    let text = format!("Pawns start undefended on {cells}.");
    (!cells.is_empty()).then(|| Kind::UndefendedPawn.found(Grade::Sound, text))
}

fn useless_pieces(figures: &Figures) -> impl Iterator<Item = Finding> {
    figures.pieces.iter().filter(|piece| piece.useless).map(|piece| {
        let [moves, deeds] = [piece.activity, piece.effect]
            .map(|rate| Unit::Percent.write(rate.map_or(0.0, |rate| rate.value)));
        let text = format!(
            "The {} is useless. It moves {moves} as often as the average man, and captures, \
             promotes or wins {deeds} as often.",
            piece.name
        );
        Kind::UselessPiece.found(Grade::Flawed, text)
    })
}

fn idle_rules(figures: &Figures) -> impl Iterator<Item = Finding> {
    let is_idle = |games: Estimate| games.value == 0.0 && figures.even_games >= FEWEST_GAMES;
    figures.rules.iter().filter(move |rule| rule.share.is_some_and(is_idle)).map(|rule| {
        let text = format!("The rule `{}` made no difference to any move or result.", rule.name);
        Kind::IdleRule.found(Grade::Sound, text)
    })
}
