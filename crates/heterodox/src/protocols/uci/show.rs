//! What the engine tells a UCI GUI.

use std::fmt::Display;

use heterodox_engine::{Report, Score};
use heterodox_formats::notation::Coordinates;
use heterodox_rules::{Bits, Game, Outcome, Piece, fen};

use super::Variant;

pub fn error(error: &dyn Display) {
    say!("info string error: {error}");
}

/// Tells a GUI that does not know the game how to draw it.
pub fn variant(variant: &Variant) {
    let (spec, name) = (variant.spec(), &variant.name);
    let droppable =
        spec.types_where(|piece| spec.hands && !piece.royal && !piece.is_promoted_form());
    say!(
        "info string variant {name} files {} ranks {} pocket {} template fairy startpos {}",
        spec.board.files,
        spec.board.ranks,
        droppable.types().count(),
        variant.definition.game.fen()
    );
}

pub fn report(game: &Game, notation: Coordinates, report: &Report) {
    for (index, line) in report.lines.iter().enumerate() {
        let score = match line.score {
            Score::Centipawns(value) => format!("cp {value}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        say!(
            "info depth {} seldepth {} multipv {} score {score} nodes {} nps {} hashfull {} time {} pv {}",
            report.depth,
            report.selective_depth,
            index + 1,
            report.nodes,
            report.nodes_per_second(),
            report.hash_use,
            report.elapsed.as_millis(),
            notation.write_line(game, &line.moves).join(" ")
        );
    }
}

/// The last report, which counts every node, and the move.
pub fn conclusion(game: &Game, notation: Coordinates, last: &Report) {
    report(game, notation, last);
    let Some(line) = last.lines.first() else {
        let beaten = game.outcome().and_then(Outcome::winner) == Some(!game.side());
        say!("info depth 0 score {}", if beaten { "mate 0" } else { "cp 0" });
        return say!("bestmove (none)");
    };
    match &notation.write_line(game, &line.moves)[..] {
        [best, reply, ..] if game.moves_left() == 1 => say!("bestmove {best} ponder {reply}"),
        moves => say!("bestmove {}", moves[0]),
    }
}

pub fn perft(mut game: Game, notation: Coordinates, depth: usize) {
    let mut total = 0;
    for ply in game.plies() {
        let text = notation.write_ply(&game, &ply);
        for &mv in &ply {
            game.play(mv);
        }
        let count = game.perft(depth - 1);
        for _ in &ply {
            game.undo();
        }
        total += count;
        say!("{text}: {count}");
    }
    for line in ["", &format!("Nodes searched: {total}"), ""] {
        say!("{line}");
    }
}

/// The answer to `d`.
pub fn position(game: &Game, notation: Coordinates) {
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
    say!("Key: {:016X}", heterodox_rules::at_width!(game.playing(), it => it.position.key()));
    let checkers: Vec<String> =
        game.checkers().cells().map(|cell| notation.cell(game, cell)).collect();
    say!("Checkers: {}", checkers.join(" "));
    if let Some(outcome) = game.outcome() {
        say!("Result: {} by {}", outcome.result(), outcome.reason);
    }
}
