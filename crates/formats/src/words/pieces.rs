//! All that is said of one piece.

use heterodox_rules::spec::{Occasion, Promotion};
use heterodox_rules::{Bits, Game, PieceType, Side, Spec};

use super::diagram::best_origin;
use super::english::{count, one_of, sentence};
use super::{PieceWords, moves};

pub fn describe(game: &Game, kind: PieceType) -> PieceWords {
    let (spec, piece) = (game.spec(), game.spec().piece(kind));
    let shape = spec.board.shape;
    let mut clauses = Vec::new();
    for gait in &piece.gaits {
        let also = if piece.gaits[0].terms.is_empty() { "" } else { "also " };
        let place = match (&gait.from, gait.side) {
            (Some(from), Some(side)) => {
                format!("for {side}, when on {} it {also}", from.words(&spec.board))
            }
            (Some(from), None) => format!("when on {} it {also}", from.words(&spec.board)),
            (None, Some(side)) => format!("for {side} it "),
            (None, None) => String::new(),
        };
        let end = gait.to.as_ref().map(|to| format!(", ending on {}", to.words(&spec.board)));
        let end = end.unwrap_or_default();
        let own = moves::clauses(shape, &gait.terms).into_iter();
        clauses.extend(own.map(|clause| format!("{place}{clause}{end}")));
    }
    clauses.extend(
        piece.immobile.iter().map(|zone| format!("cannot move from {}", zone.words(&spec.board))),
    );
    let powers = own_powers(game, &piece.name);
    if clauses.is_empty() {
        clauses.push(
            if powers.is_empty() { "never moves" } else { "has no move of its own" }.to_owned(),
        );
    }
    if !powers.is_empty() {
        // It may well capture, though not by landing on its victim.
        let landing = format!("to an empty {}", shape.cell_noun());
        for clause in &mut clauses {
            *clause = clause.replace("without capturing", &landing);
        }
    }
    clauses.extend(powers);
    if can_pass(game, kind) {
        clauses.push("can pass the turn, by going out and back without a capture".to_owned());
    }
    clauses.extend(piece.long_step.iter().map(|rule| {
        let limit = if rule.cells > 2 { "up to " } else { "" };
        let end =
            rule.to.as_ref().map_or(String::new(), |to| format!(" to {}", to.words(&spec.board)));
        let behind = if rule.from_behind { ", and from further back it may go as far" } else { "" };
        let way = if rule.straight { " straight ahead" } else { "" };
        let taken = rule.taken_on.as_ref().map_or(String::new(), |zone| {
            format!("; it can then be taken en passant only on {}", zone.words(&spec.board))
        });
        format!(
            "from {} it may advance {limit}{}{way} at once{end}, if the way is clear{behind}{taken}",
            rule.from.words(&spec.board),
            count(rule.cells, if is_stepper(spec, kind) { shape.cell_noun() } else { "leap" })
        )
    }));
    clauses.extend(
        piece.confined.iter().map(|home| format!("stays within {}", home.words(&spec.board))),
    );
    clauses.extend(piece.promotion.iter().flat_map(|rule| promotion(game, kind, rule)));
    clauses.extend(origin(spec, kind));
    if piece.royal {
        clauses.push("is royal".to_owned());
    }
    if piece.symbols[Side::Black] != piece.symbols[Side::White] {
        clauses.push(format!("is written {} for Black", piece.symbols[Side::Black]));
    }
    PieceWords {
        kind,
        name: piece.name.clone(),
        symbol: piece.symbols[Side::White].clone(),
        betza: piece.gaits[0].betza.clone(),
        sentences: clauses.iter().map(|clause| sentence(clause)).collect(),
    }
}

/// What the special rules say with this piece as their subject.
fn own_powers(game: &Game, name: &str) -> Vec<String> {
    let (subject, rules) = (format!("The {name} "), game.special_rules());
    let sentences = rules.iter().flat_map(|rule| rule.trim_end_matches('.').split(". "));
    let is_predicate =
        |rest: &&str| rest.starts_with(char::is_lowercase) && !rest.starts_with("or ");
    sentences
        .filter_map(|text| text.strip_prefix(&subject))
        .filter(is_predicate)
        .map(String::from)
        .collect()
}

fn can_pass(game: &Game, kind: PieceType) -> bool {
    let (spec, from) = (game.spec(), best_origin(game, kind));
    let routes = spec.routes(kind, Side::White, from);
    routes.iter().any(|(_, route)| route.victim.is_none() && route.reach.quiet.has(from))
}

fn is_stepper(spec: &Spec, kind: PieceType) -> bool {
    let quiet = spec.piece(kind).terms().map(|term| &term.legs[0]).filter(|leg| leg.ends.empty);
    quiet.flat_map(|leg| &leg.atoms).all(|&(long, _)| long == 1)
}

fn promotion(game: &Game, kind: PieceType, rule: &Promotion) -> Vec<String> {
    let spec = game.spec();
    let place = rule.zone.words(&spec.board);
    let occasion = match rule.when {
        Occasion::Ending => format!("on reaching {place}"),
        Occasion::Touching => format!("on a move that starts or ends within {place}"),
        Occasion::Capturing => format!("on a capture that starts or ends within {place}"),
        Occasion::Entering => {
            format!("on entering {place}, or on a capture that starts or ends there")
        }
    };
    let turns_back = rule.to.types().all(|to| spec.is_demotion(kind, to));
    let verb = match (turns_back, rule.optional) {
        (false, true) => "may promote",
        (false, false) => "promotes",
        (true, true) => "may turn back",
        (true, false) => "turns back",
    };
    let mut clauses = vec![format!("{verb} to {} {occasion}", one_of(spec, rule.to))];
    clauses.extend(
        rule.last_chance
            .iter()
            .map(|last| format!("{verb} on any move to {} as well", last.words(&spec.board))),
    );
    if !rule.en_passant {
        clauses.push("does not promote when it captures en passant".to_owned());
    }
    let strands = |cell| game.span(Side::White, kind, cell).all().is_empty();
    if rule.optional && !rule.may_strand && rule.zone.cells[Side::White].cells().any(strands) {
        clauses.push("must promote where it could never move again".to_owned());
    }
    for side in Side::BOTH.into_iter().filter(|&side| rule.to_by_side[side] != rule.to) {
        clauses.push(match rule.to_by_side[side] {
            to if to.is_empty() => format!("never promotes for {side}"),
            to => format!("can only become {} for {side}", one_of(spec, to)),
        });
    }
    if rule.only_lost {
        clauses.push("can only become a piece that its side has lost".to_owned());
    }
    clauses
}

/// Where a piece that is not in the array comes from.
fn origin(spec: &Spec, kind: PieceType) -> Option<String> {
    if Side::BOTH.into_iter().any(|side| spec.start_cells(kind, side).any()) {
        return None;
    }
    let sources =
        spec.types_where(|piece| piece.promotion.as_ref().is_some_and(|rule| rule.to.has(kind)));
    Some(if spec.start.hands.iter().any(|&(_, held)| held == kind) {
        "starts in hand".to_owned()
    } else if sources.is_empty() {
        "is not in the start position".to_owned()
    } else {
        format!("arises when {} promotes", one_of(spec, sources))
    })
}
