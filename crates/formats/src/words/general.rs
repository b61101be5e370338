//! The rules that belong to no one piece: the board, check, endings and options.

use heterodox_rules::board::Shape;
use heterodox_rules::definition::excerpt;
use heterodox_rules::spec::scoring;
use heterodox_rules::{Bits, Game, Piece, Side, Spec};

use super::english::{self, list, number, one_of, sentence};
use crate::definition::{GameOption, OptionValues};

pub fn board(spec: &Spec) -> Vec<String> {
    let board = &spec.board;
    let (files, ranks, cell) = (board.files, board.ranks, board.shape.cell_noun());
    let (first, last) = (board.letter(0), board.letter(files - 1));
    let grid = format!("The board has {files} files and {ranks} ranks.");
    let mut sentences = vec![match board.shape {
        Shape::Rectangle => grid,
        Shape::Cylinder => {
            format!(
                "{grid} It is a cylinder: pieces pass between the {first}-file and the {last}-file."
            )
        }
        Shape::Torus => format!(
            "{grid} It is a torus: pieces pass between the {first}-file and the {last}-file, \
             and between the first rank and the last."
        ),
        Shape::Ring => format!(
            "The board is {} rings of {} squares. It is written as {files} files, cut down the middle: \
             the two halves are joined at both ends, the {first}-file to the {last}-file and so on \
             inwards, and no move crosses the cut. Forwards is towards the enemy's end, in either half.",
            number(files / 2),
            2 * ranks,
        ),
        Shape::Hexagon => format!(
            "The board is a hexagon of {} cells, in {files} upright files. An orthogonal move crosses \
             the sides of cells, in six directions. A diagonal move leaves by a corner, in six \
             directions, and passes between two cells to the next of its own colour.",
            board.size()
        ),
    }];
    if board.holes.any() {
        let holes = list(board.holes.cells().map(|cell| board.name(cell)), "and");
        sentences.push(format!(
            "It lacks {holes}: no piece stops on or slides across a missing {cell}."
        ));
    }
    if spec.shuffled {
        sentences.push("The back rank is shuffled, and Black's mirrors White's.".to_owned());
    }
    if spec.start.cells_where(Piece::is_neutral).any() {
        sentences.push("Either side may move or capture a neutral piece.".to_owned());
    }
    sentences.push(format!("{} moves first.", spec.start.side));
    vec![sentences.join(" ")]
}

pub fn en_passant(spec: &Spec) -> Vec<String> {
    let runners = spec.types_where(|piece| piece.long_step.is_some());
    let pawns = spec.types_where(heterodox_rules::spec::PieceSpec::takes_en_passant);
    if runners.is_empty() || pawns.is_empty() {
        return Vec::new();
    }
    if !spec.en_passant {
        return vec!["There is no capture en passant.".to_owned()];
    }
    vec![sentence(&format!(
        "{} that has just made its long advance may be captured at once by an enemy {}, as if it \
         had stopped on a {} that it passed",
        one_of(spec, runners),
        spec.names(pawns, "or"),
        spec.board.shape.cell_noun(),
    ))]
}

pub fn check(spec: &Spec) -> Vec<String> {
    let royals = spec.types_where(|piece| piece.royal);
    if royals.is_empty() {
        return vec!["No piece is royal, so there is no check.".to_owned()];
    }
    let has_forms = spec.pieces.iter().any(|piece| piece.form_of.is_some());
    let names = if has_forms { "royal piece".to_owned() } else { spec.names(royals, "or") };
    let mut text = if spec.check {
        format!(
            "A side is in check when its {names} is attacked. No move may leave the mover in check."
        )
    } else {
        format!("Check need not be answered: a side may leave its {names} to be captured.")
    };
    let may_have_several = Side::BOTH.into_iter().any(|side| spec.royals_at_start(side) > 1)
        || royals.types().any(|kind| spec.piece(kind).promoted_from.is_some());
    if may_have_several {
        text.push_str(if spec.spare_royals {
            " A side with several royal pieces may lose all but the last."
        } else {
            " A side with several royal pieces must keep every one."
        });
    }
    vec![text]
}

pub fn endings(game: &Game) -> Vec<String> {
    let (spec, endings) = (game.spec(), &game.spec().endings);
    let royals = Side::BOTH.map(|side| spec.royals_at_start(side));
    let (mated, stalemated) = (share(endings.checkmate), share(endings.stalemate));
    let mut rules = match (royals != [0, 0], spec.check) {
        (true, true) => vec![
            format!("Checkmate: a side that is in check and has no legal move {mated}."),
            format!("Stalemate: a side that has no legal move but is not in check {stalemated}."),
        ],
        (has_royals, _) => {
            let which = if spec.spare_royals { "last royal piece" } else { "royal piece" };
            let capture = has_royals.then(|| format!("A side whose {which} is captured {mated}."));
            capture
                .into_iter()
                .chain([format!("A side that has no legal move {stalemated}.")])
                .collect()
        }
    };
    rules.extend(endings.repetition.map(|rule| {
        let verdict = match rule.scores.map(share) {
            [white, black] if white != black => {
                format!("White {white} if it has repeated it, and Black {black} if it has")
            }
            [score, _] if score == "draws" => "the game is drawn".to_owned(),
            [score, _] => format!("the side that repeated it {score}"),
        };
        format!("When the same position has occurred {} times, {verdict}.", number(rule.count))
    }));
    rules.extend(endings.move_limit.map(|limit| {
        let pawns = spec.types_where(|piece| piece.pawn);
        let or_pawn = if pawns.is_empty() {
            String::new()
        } else {
            format!(" or a move by {}", one_of(spec, pawns))
        };
        let or_drop = match (spec.hands, pawns.is_empty()) {
            (false, _) => "",
            (true, true) => " or a drop",
            (true, false) => ", a drop",
        };
        let turns =
            english::count(limit as usize, if game.upsets().turns { "turn" } else { "move" });
        format!("The game is drawn after {turns} by each side without a capture{or_drop}{or_pawn}.")
    }));
    rules.extend(
        endings
            .last_move
            .map(|last| format!("The game is drawn if Black's move {last} does not end it.")),
    );
    if spec.check && royals == [1, 1] && !game.upsets().lone_royals && !spec.hands {
        rules.push(
            "The game is drawn when at most one piece is left besides the royal ones, and no win is possible."
                .to_owned(),
        );
    }
    rules
}

/// A fraction of a point is told with the opponent's.
fn share(score: f32) -> String {
    match scoring(score) {
        words if words.starts_with("scores") => {
            format!("{words} to its opponent's {:.2}", 1.0 - score)
        }
        words => words,
    }
}

pub fn option(option: &GameOption) -> String {
    let values = match &option.values {
        OptionValues::Numbers { min, max } => format!("a number from {min} to {max}"),
        OptionValues::Words(words) => list(words.iter().map(|word| excerpt(word)), "or"),
    };
    let about = option.description.iter().map(|text| sentence(text.trim_end_matches('.')) + " ");
    let default = if option.random {
        format!("A new game draws it by lot, and otherwise it is {}", excerpt(&option.default))
    } else {
        format!("The default is {}", excerpt(&option.default))
    };
    let chosen = if option.chosen == option.default {
        String::new()
    } else {
        format!("; here it is {}", excerpt(&option.chosen))
    };
    format!("{}: {}It can be {values}. {default}{chosen}.", option.name, about.collect::<String>())
}
