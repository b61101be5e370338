//! What the engine tells a UCI GUI.

use heterodox_engine::{Report, Score};
use heterodox_formats::{Diagnostic, Severity};
use heterodox_rules::{Bits, Game, Outcome, Piece, fen};

use super::{Dialect, Notation, Variant, usi};
use crate::xboard;

/// Tells a GUI how to draw a game, unless even XBoard knows it, and its user what was read loosely.
pub fn variant(dialect: Dialect, variant: &Variant) {
    for notice in variant.definition.notices() {
        dialect.tell(&format!("warning: {notice}"));
    }
    let (spec, name) = (variant.spec(), &variant.name);
    if !xboard::is_native(variant) {
        dialect.tell(&format!(
            "variant {name} files {} ranks {} pocket {} template {} startpos {}",
            spec.board.files,
            spec.board.ranks,
            xboard::hand_size(spec),
            xboard::parent(spec),
            variant.definition.game.fen()
        ));
    }
}

/// The answer to `check`.
pub fn findings(dialect: Dialect, findings: &[Diagnostic]) {
    let is_error = |finding: &Diagnostic| finding.severity == Severity::Error;
    for finding in findings {
        dialect
            .tell(&format!("{}: {finding}", if is_error(finding) { "error" } else { "warning" }));
    }
    dialect.tell(&if findings.iter().any(is_error) { "check failed" } else { "check passed" });
}

pub fn report(game: &Game, notation: Notation, report: &Report) {
    for (index, line) in report.lines.iter().enumerate() {
        say!(
            "info depth {} seldepth {} multipv {} score {} nodes {} nps {} hashfull {} time {} pv {}",
            report.depth,
            report.selective_depth,
            index + 1,
            notation.dialect.score(line.score),
            report.nodes,
            report.nodes_per_second(),
            report.hash_use,
            report.elapsed.as_millis(),
            notation.write_line(game, &line.moves).join(" ")
        );
    }
}

/// The last report, which counts every node, and the move.
pub fn conclusion(game: &Game, notation: Notation, last: &Report) {
    report(game, notation, last);
    let winner = game.outcome().and_then(Outcome::winner);
    let is_impasse = game.outcome().is_some_and(|outcome| outcome.reason.contains("impasse"));
    if notation.dialect == Dialect::Usi && is_impasse && winner == Some(game.side()) {
        return say!("bestmove win");
    }
    let Some(line) = last.lines.first() else {
        let score =
            if winner == Some(!game.side()) { Score::Mate(0) } else { Score::Centipawns(0) };
        say!("info depth 0 score {}", notation.dialect.score(score));
        return say!("{}", notation.dialect.no_move());
    };
    match &notation.write_line(game, &line.moves)[..] {
        [best, reply, ..] if game.moves_left() == 1 => say!("bestmove {best} ponder {reply}"),
        moves => say!("bestmove {}", moves[0]),
    }
}

/// The answer to `d`.
pub fn position(game: &Game, notation: Notation) {
    let (spec, board) = (game.spec(), &game.spec().board);
    let rule = format!(" {}+", "+---".repeat(board.files));
    say!("");
    for rank in (0..board.ranks).rev() {
        let square = |file| match board.at(file, rank).map(|cell| game.piece_on(cell)) {
            Some(Piece::NONE) => "   ".to_owned(),
            Some(Piece::WALL) | None => " * ".to_owned(),
            Some(piece) => format!("{:<3}", format!("{:>2}", fen::symbol(spec, piece))),
        };
        say!("{rule}");
        say!(" |{}|{}", (0..board.files).map(square).collect::<Vec<_>>().join("|"), rank + 1);
    }
    say!("{rule}");
    let letters: Vec<String> = (0..board.files).map(|file| board.letter(file).into()).collect();
    say!("   {}", letters.join("   "));
    say!("");
    say!("Fen: {}", game.fen());
    say!("Sfen: {}", usi::sfen(game));
    say!("Key: {:016X}", heterodox_rules::at_width!(game.playing(), it => it.position.key()));
    let name = |cell| notation.translated(game, notation.coordinates.cell(game, cell));
    let checkers: Vec<String> = game.checkers().cells().map(name).collect();
    say!("Checkers: {}", checkers.join(" "));
    if let Some(outcome) = game.outcome() {
        say!("Result: {} by {}", outcome.result(), outcome.reason);
    }
}
