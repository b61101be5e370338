//! The parts of the page that are about one game alone.

use heterodox_pictures::{Scene, View};
use heterodox_rules::{Move, Piece, Side};

use super::charts::{interval, scale};
use super::html::{Html, say, table, tag, text};
use super::{SHARE, section};
use crate::figures::{Opening, Sample, Usage, whole_plies};
use crate::pieces::PieceFigures;
use crate::report::Entry;
use crate::words::{Unit, counted};

/// The yardstick gets only what the others are compared with.
pub fn chapter(entry: &Entry, series: usize) -> Html {
    if entry.for_scale {
        return say("h2", &format!("{}, for scale", entry.name)) + pieces(entry, series);
    }
    say("h2", &entry.name)
        + array(entry)
        + openings(entry, series)
        + pieces(entry, series)
        + rules(entry, series)
        + entry.figures.samples.iter().map(|game| sample(entry, game)).collect()
}

fn diagram(entry: &Entry, moves: &[Move]) -> String {
    let scene = Scene { last_move: true, ..Scene::default() };
    entry.subject.look.picture(&entry.subject.after(moves), scene).svg
}

fn figure(svg: String, caption: &str) -> Html {
    tag("figure", Html::trusted(svg) + say("figcaption", caption))
}

fn array(entry: &Entry) -> Html {
    let (figures, layout) = (&entry.figures, entry.subject.look.layout(View::default()));
    let rings = figures.undefended.iter().map(|man| {
        let spot = layout.spot(man.at, entry.subject.start.piece_on(man.at).has(Piece::LAYER));
        format!(
            r#"<circle class="ring" cx="{}" cy="{}" r="{:.0}"/>"#,
            spot.x,
            spot.y,
            spot.size * 0.46
        )
    });
    let svg = diagram(entry, &[]).replace("</svg>", &(rings.collect::<String>() + "</svg>"));
    let bare = |side: Side| {
        let men = figures.undefended.iter().filter(|man| man.side == side);
        let men: Vec<String> = men.map(|man| format!("{} {}", man.piece, man.cell)).collect();
        let men = if men.is_empty() { "none".to_owned() } else { men.join(", ") };
        tag("p", say("b", &format!("Undefended men of {side}: ")) + text(&format!("{men}.")))
    };
    let mut boards = figure(svg, "The start. Undefended men are ringed.");
    let win = if let Some(win) = &figures.forced_win {
        boards = boards + figure(diagram(entry, &win.line.moves), "The end of the forced win.");
        let claim =
            format!("{} wins by force in {}: ", win.winner, counted(win.turns as usize, "move"));
        say("b", &claim) + text(&win.line.text)
    } else {
        text(&format!("A search to depth {} found no forced win.", figures.search_depth))
    };
    let words = tag("div", Side::BOTH.map(bare).into_iter().collect::<Html>() + tag("p", win));
    section("The array", "", tag("div.boards", boards + words))
}

fn openings(entry: &Entry, series: usize) -> Html {
    let row = |opening: &Opening| {
        vec![
            text(&opening.line.san[0]),
            text(&opening.score.to_string()),
            text(&opening.line.text),
            text(&opening.games.to_string()),
            interval(opening.first_mover_score, Unit::Percent, SHARE, series),
        ]
    };
    let rows = entry.figures.openings.iter().map(row).collect();
    section(
        "Best openings",
        "In the order of a long search. Games begin with any that is close to the best.",
        table(&["Move", "Evaluation", "Line", "Games", "Score"], rows),
    )
}

fn pieces(entry: &Entry, series: usize) -> Html {
    let pieces = &entry.figures.pieces;
    let row = |piece: &PieceFigures| {
        let cell = |of: fn(&PieceFigures) -> _, unit| {
            interval(of(piece), unit, scale(pieces.iter().map(of)), series)
        };
        let glyph = entry.subject.look.glyph(Piece::new(Side::White, piece.kind), false);
        let glyph =
            format!(r#"<svg class="glyph" viewBox="0 0 100 100" aria-hidden="true">{glyph}</svg>"#);
        let flag = if piece.useless { say("span.flag", "useless") } else { Html::default() };
        vec![
            Html::trusted(glyph) + text(&piece.name) + flag,
            cell(|it| it.share, Unit::Percent),
            cell(|it| it.activity, Unit::Number),
            cell(|it| it.effect, Unit::Number),
            cell(|it| it.value, Unit::Number),
            text(&piece.engine_value.map_or("–".to_owned(), |value| Unit::Number.write(value))),
        ]
    };
    let heads = ["Piece", "Share of moves", "Activity", "Effect", "Value", "Engine's guess"];
    section(
        "Pieces",
        "Activity is how often one such man moves, and effect how often it captures, promotes or \
         wins; the average man has 1. Values are fitted to the results, in pawns, and scaled to the \
         engine's total for the army. A dash means too little evidence.",
        table(&heads, pieces.iter().map(row).collect()),
    )
}

fn rules(entry: &Entry, series: usize) -> Html {
    let rules = &entry.figures.rules;
    if rules.is_empty() {
        return Html::default();
    }
    let plies = scale(rules.iter().map(|rule| rule.plies_per_game));
    let row = |rule: &Usage| {
        vec![
            say("code", &rule.name)
                + say("p.faint", rule.description.as_deref().unwrap_or_default()),
            interval(rule.share, Unit::Percent, SHARE, series),
            interval(rule.plies_per_game, Unit::Number, plies, series),
        ]
    };
    section(
        "Special rules",
        "A rule matters when the legal moves, the effect of the move or the result would differ \
         without it. A dash means that the game cannot be defined without it.",
        table(&["Rule", "Games where it matters", "Times a game"], rules.iter().map(row).collect()),
    )
}

fn sample(entry: &Entry, game: &Sample) -> Html {
    let stage = |(thirds, caption): (usize, &str)| {
        let moves =
            whole_plies(&entry.subject, &game.line.moves, game.line.moves.len() * thirds / 3);
        figure(diagram(entry, moves), caption)
    };
    let end = format!("{}, by {}.", game.result, game.reason);
    let stages = [(1, "A third of the way."), (2, "Two thirds."), (3, end.as_str())];
    let moves = say("p.moves", &format!("{} {}", game.line.text, game.result));
    section(&game.title, "", tag("div.boards", stages.into_iter().map(stage).collect()) + moves)
}
