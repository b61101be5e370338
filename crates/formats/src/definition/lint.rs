//! Things that a valid definition probably does not mean.

use heterodox_rules::definition::{Fault, Origin, Value, excerpt};
use heterodox_rules::{Bits, Game, PieceType, Side, Wide};

use super::{Choices, Definition, FORMAT, compile, parse};

const MOST_TRIALS: usize = 50;
/// The rules by which a piece becomes another, other than by its own `promotion`.
const CHANGES: [&str; 3] = ["morph", "change_type", "late_promotion"];

pub(super) fn slips(definition: &Definition) -> Vec<Fault> {
    let mut game = definition.game.clone();
    game.restart();
    let (game, spec) = (&game, game.spec());
    let mut slips = Vec::new();
    if definition.sources[0].section().is_some() {
        // Its reader has looked for the slips that are made in that format.
        return start_slips(game);
    }
    if parse::parse(&definition.sources[0], 0).is_ok_and(|root| root.get("format").is_none()) {
        slips.push(
            Fault::new(Origin::default(), "the format is not stated")
                .help(format!("begin the file with `format = {FORMAT}`")),
        );
    }
    slips.extend(start_slips(game));
    slips.extend(spec.types().filter_map(|kind| piece_slip(definition, kind)));
    slips.extend(spec.castling.iter().filter(|castling| !castling.is_possible(spec)).map(
        |castling| {
            Fault::new(
            spec.start_origin,
            "castling is on, but no royal piece has a partner to castle with",
        )
        .also(castling.origin, "switched on here")
        .help("partners start in the corners; set `castling.partner_files`, or `castling = false`")
        },
    ));
    slips.extend(option_slips(definition));
    slips
}

/// The first value of each option that fails to load. Only the chosen values have been compiled.
fn option_slips(definition: &Definition) -> Vec<Fault> {
    let (mut slips, mut trials) = (Vec::new(), 0..MOST_TRIALS);
    for option in &definition.options {
        let mut values = option.values.samples().into_iter().zip(&mut trials);
        slips.extend(values.find_map(|(value, _)| {
            let context = format!("with `{}={}`", option.name, excerpt(&value));
            let choices = Choices { values: vec![(option.name.clone(), value)], draw_lots: false };
            let fault = compile(&definition.stack, &choices).err()?;
            Some(Fault { message: format!("{context}: {}", fault.message), ..fault })
        }));
    }
    slips
}

fn start_slips(game: &Game) -> Vec<Fault> {
    let spec = game.spec();
    let mut messages = Vec::new();
    if let Some(outcome) = game.outcome() {
        messages.push(format!("the game is over before it starts, by {}", outcome.reason));
    } else if game.checkers().any() {
        messages.push(format!("{} starts in check", game.side()));
    }
    let count = |side: Side, kind: PieceType| spec.start_cells(kind, side).count();
    let has_goal = game.upsets().goal || (spec.endings.stalemate - 0.5).abs() > f32::EPSILON;
    for side in Side::BOTH.into_iter().filter(|&side| spec.royals_at_start(side) == 0 && !has_goal)
    {
        messages.push(format!("{side} has no royal piece and the game has no other goal"));
    }
    // Armies that differ in one or two men are more often mistyped than meant.
    let mut promotions = spec.pieces.iter().filter_map(|piece| piece.promotion.as_ref());
    let is_meant = promotions.any(|rule| rule.to_by_side[0] != rule.to_by_side[1]);
    let is_uneven = |&kind: &PieceType| count(Side::White, kind) != count(Side::Black, kind);
    let uneven: Vec<PieceType> = spec.types().filter(|kind| !is_meant && is_uneven(kind)).collect();
    if let (1..=2, Some(&kind)) = (
        uneven
            .iter()
            .map(|&kind| count(Side::White, kind).abs_diff(count(Side::Black, kind)))
            .sum(),
        uneven.first(),
    ) {
        let (white, black) = (count(Side::White, kind), count(Side::Black, kind));
        messages.push(format!(
            "the armies differ: of the {}, White has {white} and Black {black}",
            spec.piece(kind).name
        ));
    }
    messages.into_iter().map(|message| Fault::new(spec.start_origin, message)).collect()
}

/// Whether it is what some captured piece turns into, or the other face of one in the array.
fn arises_in_hand(definition: &Definition, kind: PieceType) -> bool {
    let (spec, drops) = (definition.game.spec(), definition.rules().get("drops"));
    let changes = drops.and_then(|drops| drops.get("held_as")?.entries().ok()).unwrap_or_default();
    let is_meant = |symbol| spec.type_with_symbol(symbol, Side::White) == Some(kind);
    let starts = |face| spec.start_cells(face, Side::White).any();
    changes.iter().any(|change| change.value.text().is_ok_and(is_meant))
        || spec.types().any(|face| spec.piece(face).promoted_from == Some(kind) && starts(face))
}

fn piece_slip(definition: &Definition, kind: PieceType) -> Option<Fault> {
    let (game, spec) = (&definition.game, definition.game.spec());
    let piece = spec.piece(kind);
    if piece.form_of.is_some()
        || game.start().waiting.iter().any(|(_, waiting)| waiting.kind() == kind)
    {
        return None;
    }
    let starts = Side::BOTH.map(|side| spec.start_cells(kind, side));
    let is_used =
        (starts[0] | starts[1]).any() || game.start().hands.iter().any(|&(_, held)| held == kind);
    let slip =
        |message: &str| Some(Fault::new(piece.origin, format!("the {} {message}", piece.name)));
    let ranges = Side::BOTH.map(|side| range(game, side, kind, starts[side]));
    let promotes = |side: Side| {
        piece
            .promotion
            .as_ref()
            .is_some_and(|promotion| (ranges[side] & promotion.zone.cells[side]).any())
    };
    if !is_used && definition.about.ingredient {
        // The game that it joins, or a position, may bring the piece into play.
        return None;
    } else if !is_used {
        // Dropping a parent's piece from the array is deliberate; defining a new one and forgetting it is not.
        let is_own = piece.origin.source == 0 && !piece.is_promoted_form();
        let fault = slip("is not in the start position").filter(|_| {
            (piece.promoted_from.is_none()
                || (is_own && !is_named_target(definition.rules(), &piece.symbols[0])))
                && !arises_in_hand(definition, kind)
                && !arises_by_change(definition.rules(), &piece.symbols[0])
        });
        return fault.map(|fault| {
            fault.help(format!(
                "put `{}` in `start`, or remove the piece with `= false`",
                piece.symbols[0]
            ))
        });
    }
    match Side::BOTH.into_iter().find(|&side| starts[side].any()) {
        Some(side)
            if !has_power(game, &piece.name)
                && !game.start().hands.contains(&(side, kind))
                && starts[side]
                    .cells()
                    .all(|cell| game.span(side, kind, cell).all().is_empty()) =>
        {
            slip("can never move")
        }
        Some(side) if piece.promotion.is_some() && !promotes(side) => {
            slip("can never reach its promotion zone")
        }
        Some(side)
            if piece.promotion.is_none()
                && piece.pawn
                && !spec.mechanisms.iter().any(|key| CHANGES.contains(key))
                && is_stranded(game, side, kind, ranges[side]) =>
        {
            slip("does not promote, and is stuck once it reaches the far side")
        }
        Some(side)
            if piece.long_step.is_some()
                && spec.board.cells().all(|cell| spec.long_steps(kind, side, cell).is_empty()) =>
        {
            slip("can never make its long step, which repeats a forward step that captures nothing")
        }
        _ => None,
    }
}

/// Whether a promotion lists the symbol itself, rather than a word such as `officers`.
fn is_named_target(rules: &Value, symbol: &str) -> bool {
    let pieces = rules.get("pieces").and_then(|pieces| pieces.entries().ok()).unwrap_or_default();
    let lists = pieces.iter().filter_map(|piece| piece.value.get("promotion")?.get("to"));
    mentions(lists, symbol)
}

fn arises_by_change(rules: &Value, symbol: &str) -> bool {
    let tables = CHANGES.iter().filter_map(|key| rules.get(key)?.entries().ok());
    mentions(tables.flatten().map(|entry| &entry.value), symbol)
}

fn mentions<'v>(lists: impl Iterator<Item = &'v Value>, symbol: &str) -> bool {
    let texts = lists.flat_map(Value::items).filter_map(|item| item.text().ok());
    texts.flat_map(|text| text.split([' ', ','])).any(|word| word.eq_ignore_ascii_case(symbol))
}

/// Whether a special rule has the piece as its subject, and so may give it moves.
fn has_power(game: &Game, name: &str) -> bool {
    game.special_rules().iter().any(|rule| rule.starts_with(&format!("The {name} ")))
}

/// The cells that a piece can get to in any number of moves.
pub(crate) fn range(game: &Game, side: Side, kind: PieceType, starts: Wide) -> Wide {
    let (mut reached, mut fresh) = (starts, starts);
    while fresh.any() {
        fresh =
            fresh.cells().fold(Wide::EMPTY, |next, cell| next | game.span(side, kind, cell).all())
                & !reached;
        reached |= fresh;
    }
    reached
}

fn is_stranded(game: &Game, side: Side, kind: PieceType, range: Wide) -> bool {
    range.cells().any(|cell| game.span(side, kind, cell).all().is_empty())
}
