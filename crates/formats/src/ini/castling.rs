//! Castling, and the rights of the start position.

use heterodox_rules::definition::Fault;

use super::draft::Draft;
use super::keys::SIDES;
use super::region::file_letter;
use super::types::Type;

/// One side's king and partners, as files of its castling rank. Partners are queenside, then kingside.
#[derive(Clone, Copy)]
struct Home {
    king: usize,
    partners: [Option<usize>; 2],
}

pub fn write(draft: &mut Draft) -> Result<(), Fault> {
    let options = draft.options;
    let keeps_rights = options.flag("gating")
        && (options.flag("seirawanGating") || options.flag("cambodianMoves"));
    let typed = std::mem::take(&mut draft.array.rights);
    if keeps_rights {
        draft.array.rights.clone_from(&typed);
    }
    let kings =
        options.by_side("castlingKingPiece", |options, key| draft.among(options.types(key)));
    if !options.flag("castling") || kings.iter().all(String::is_empty) {
        return Ok(());
    }
    let mut homes = [0, 1].map(|side| home(draft, side));
    let (mut rights, mut unfit) = (String::new(), String::new());
    let mut holders = [[None; 2]; 2];
    for letter in typed.chars() {
        let side = usize::from(letter.is_lowercase());
        if let Some((wing, file)) = homes[side].and_then(|home| partner(draft, side, home, letter))
        {
            holders[side][wing] = Some(file);
            rights.push([['Q', 'K'], ['q', 'k']][side][wing]);
        } else {
            unfit.push(letter);
        }
    }
    if !keeps_rights {
        draft.array.rights.clone_from(&rights);
        if !unfit.is_empty() {
            draft.notice(
                "startFen",
                format!("the castling rights `{unfit}` fit no king and partner, and are dropped"),
            );
        }
    }
    if !rights.is_empty() {
        for (home, partners) in homes.iter_mut().zip(holders) {
            *home = home.map(|home| Home { partners, ..home });
        }
    }
    let is_dropped = options.flag("castlingDroppedPiece") && options.flag("pieceDrops");
    if is_dropped || !rights.is_empty() || is_orderly(draft, &homes) {
        geometry(draft, &homes, is_dropped)?;
        if kings.iter().any(|list| *list != draft.list(|man| man.kind == Type::KING)) {
            let [white, black] = kings;
            let kings =
                if white == black { white } else { format!("{white} {black}").trim().to_owned() };
            draft.set("castling.king", kings, "castlingKingPiece");
        }
        draft.copy("opposite_castling", "oppositeCastling");
        if options.text("castlingWins") != "-" {
            draft.set("castling_wins", options.text("castlingWins"), "castlingWins");
        }
    }
    Ok(())
}

/// The files of a side's castling rank that hold one of the pieces that an option lists.
fn files_with(draft: &Draft, side: usize, option: &str) -> Vec<usize> {
    let types = draft.options.types(&format!("{option}{}", SIDES[side]));
    let rank = draft.size.relative(side, draft.options.number("castlingRank") - 1);
    let holds =
        |&file: &usize| draft.kind_on((file, rank), side).is_some_and(|kind| types.has(kind));
    (0..draft.size.files).filter(holds).collect()
}

fn home(draft: &Draft, side: usize) -> Option<Home> {
    let file = |key| draft.options.number(key) - 1;
    let king = match files_with(draft, side, "castlingKingPiece")[..] {
        [only] => only,
        ref several => *several.iter().find(|&&king| king == file("castlingKingFile"))?,
    };
    let partners = files_with(draft, side, "castlingRookPieces").into_iter();
    let low = partners.clone().find(|&at| (file("castlingRookQueensideFile")..king).contains(&at));
    let high =
        partners.rev().find(|&at| (king + 1..=file("castlingRookKingsideFile")).contains(&at));
    Some(Home { king, partners: [low, high] })
}

/// The wing and the file of the partner that a letter of the FEN gives a right.
fn partner(draft: &Draft, side: usize, home: Home, letter: char) -> Option<(usize, usize)> {
    match letter.to_ascii_lowercase() {
        'q' => Some((0, home.partners[0]?)),
        'k' => Some((1, home.partners[1]?)),
        _ if draft.options.flag("gating") => None,
        letter => {
            let file = files_with(draft, side, "castlingRookPieces")
                .into_iter()
                .find(|&file| file_letter(file) == letter)?;
            Some((usize::from(file > home.king), file))
        }
    }
}

fn targets(draft: &Draft) -> [usize; 2] {
    ["castlingQueensideFile", "castlingKingsideFile"].map(|key| draft.options.number(key) - 1)
}

/// Whether there is some castling, and in each the king goes towards its partner and no further.
fn is_orderly(draft: &Draft, homes: &[Option<Home>; 2]) -> bool {
    let [low, high] = targets(draft);
    let ways = homes.iter().flatten().flat_map(|&Home { king, partners: [left, right] }| {
        [
            left.map(|left| (left..king).contains(&low)),
            right.map(|right| (king + 1..=right).contains(&high)),
        ]
    });
    let ways: Vec<bool> = ways.flatten().collect();
    !ways.is_empty() && !ways.contains(&false) && high < draft.size.files
}

fn geometry(draft: &mut Draft, homes: &[Option<Home>; 2], is_dropped: bool) -> Result<(), Fault> {
    let (options, last) = (draft.options, draft.size.files - 1);
    let pair = |[low, high]: [usize; 2]| format!("{} {}", file_letter(low), file_letter(high));
    let is_placed = is_dropped && homes.iter().all(Option::is_none);
    if options.flag("chess960") || !(is_placed || is_orderly(draft, homes)) {
        draft.set("castling.style", "fixed-targets", "chess960");
    }
    draft.set("castling.king_files", pair(targets(draft)), "castlingKingsideFile");
    let is_among_kings = |side: usize| {
        homes[side].is_some() && files_with(draft, side, "castlingKingPiece").len() > 1
    };
    let has_partner = |side: usize| homes[side].is_some_and(|home| home.partners != [None; 2]);
    if is_placed || (0..2).any(|side| is_among_kings(side) && has_partner(side)) {
        let square = format!(
            "{}{}",
            file_letter(options.number("castlingKingFile") - 1),
            options.number("castlingRank")
        );
        draft.set("castling.king_start", square, "castlingKingFile");
    }
    if is_placed {
        draft.set(
            "castling.partners",
            draft.listed("castlingRookPiecesWhite"),
            "castlingRookPieces",
        );
    }
    let mut files = [0, last];
    for (wing, file) in files.iter_mut().enumerate() {
        let mut found = homes.iter().flatten().filter_map(|home| home.partners[wing]);
        *file = found.next().unwrap_or(*file);
        if found.any(|other| other != *file) {
            return Err(draft.refusal(
                "castling",
                "where White's and Black's partners start on different files",
            ));
        }
    }
    if files != [0, last] {
        draft.set("castling.partner_files", pair(files), "startFen");
    }
    Ok(())
}
