//! Castling styles: where a king and its partner go, given where they stand.

use super::Spec;
use crate::board::Shape;
use crate::definition::{Fault, Origin, Section, Value};
use crate::mechanisms::PSEUDO_ROYAL;
use crate::{Bits, Cell, Piece, Side, TypeSet};

#[derive(Clone, Debug)]
pub struct Castling {
    pub style: CastlingStyle,
    pub out_of_check: bool,
    /// The types that castle as kings: the royal ones, unless the definition names another.
    pub king_types: TypeSet,
    /// Where each side's king starts. A side without one does not castle.
    pub kings: [Option<Cell>; 2],
    /// Where its partners start: towards the first file, and towards the last.
    pub partners: [[Option<Cell>; 2]; 2],
    /// The types of each side's partners.
    pub partner_types: [TypeSet; 2],
    pub origin: Origin,
    /// Both pieces go a cell further if a colourbound partner would otherwise change colour.
    keep_colour: bool,
    /// The king's distances, where the definition overrides the style's.
    steps: Option<Vec<usize>>,
    /// The king's target files towards each end, for each side, where it overrides them.
    targets: [Option<[usize; 2]>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastlingStyle {
    Standard,
    Long,
    CloseRook,
    LongCloseRook,
    Flexible,
    FlexibleCloseRook,
    Free,
    /// The pieces end where they would in standard castling, wherever they began.
    FixedTargets,
    /// The king goes two cells, wherever it began.
    TwoCells,
}

const STYLES: [(&str, Option<CastlingStyle>); 10] = [
    ("standard", Some(CastlingStyle::Standard)),
    ("long", Some(CastlingStyle::Long)),
    ("close-rook", Some(CastlingStyle::CloseRook)),
    ("long-close-rook", Some(CastlingStyle::LongCloseRook)),
    ("flexible", Some(CastlingStyle::Flexible)),
    ("flexible-close-rook", Some(CastlingStyle::FlexibleCloseRook)),
    ("free", Some(CastlingStyle::Free)),
    ("fixed-targets", Some(CastlingStyle::FixedTargets)),
    ("two-cells", Some(CastlingStyle::TwoCells)),
    ("none", None),
];

impl Castling {
    pub(super) fn read(value: &Value, spec: &Spec) -> Result<Option<Castling>, Fault> {
        let keys = [
            "style",
            "king",
            "king_start",
            "partners",
            "keep_colour",
            "out_of_check",
            "king_steps",
            "king_files",
            "black_king_files",
            "partner_files",
        ];
        let section = value.text().is_err().then(|| Section::new(value, &keys)).transpose()?;
        let style = section
            .map_or_else(|| value.keyword(&STYLES), |section| section.keyword("style", &STYLES))?;
        let Some(style) = style else { return Ok(None) };
        if matches!(spec.board.shape, Shape::Hexagon | Shape::Ring) {
            return Err(value
                .fault("castling needs straight ranks, which this board lacks")
                .help("set `castling = false`"));
        }
        let get = |key| section.and_then(|section| section.enabled(key));
        let files = |key| get(key).map(|value| read_files(value, spec)).transpose();
        let (targets, partner_files) = (files("king_files")?, files("partner_files")?);
        let king_types = match get("king") {
            Some(value) if spec.check && !spec.mechanisms.contains(&PSEUDO_ROYAL) => {
                return Err(value
                    .fault("with check, only a royal piece castles")
                    .help("set `check = false`"));
            }
            Some(value) => spec.read_types(value)?,
            None => spec.types_where(|piece| piece.royal && piece.form_of.is_none()),
        };
        let kings = read_kings(get("king_start"), spec, king_types)?;
        let named = get("partners").map(|value| spec.read_types(value)).transpose()?;
        let partners = Side::BOTH.map(|side| {
            [0, 1].map(|end| {
                let file = partner_files.map(|files| files[end]);
                let cell = style.partner(spec, side, kings[side]?, end, file)?;
                let man = spec.start.piece_on(cell);
                let is_partner = match named {
                    Some(types) if man.is_man() => {
                        man.side() == Some(side) && types.has(man.kind())
                    }
                    Some(types) => {
                        types.types().any(|kind| spec.start.hands.contains(&(side, kind)))
                    }
                    None => man.side() == Some(side),
                };
                is_partner.then_some(cell)
            })
        });
        let types_on = |cells: [Option<Cell>; 2]| {
            cells.into_iter().flatten().map(|cell| spec.start.piece_on(cell).kind()).collect()
        };
        let castling = Castling {
            style,
            out_of_check: get("out_of_check").map_or(Ok(false), Value::bool)?,
            king_types,
            kings,
            partners,
            partner_types: partners.map(|cells| named.unwrap_or_else(|| types_on(cells))),
            origin: value.origin,
            keep_colour: get("keep_colour").map_or(Ok(false), Value::bool)?,
            steps: get("king_steps").map(read_steps).transpose()?,
            targets: [targets, files("black_king_files")?.or(targets)],
        };
        section.map_or(Ok(()), |section| castling.check(section, spec))?;
        Ok(Some(castling))
    }

    /// Refuses overrides that could have no effect.
    fn check(&self, section: Section, spec: &Spec) -> Result<(), Fault> {
        let (steps, files) = (section.enabled("king_steps"), section.enabled("king_files"));
        if let Some((steps, files)) = steps.zip(files) {
            let fault = steps.fault("`king_steps` and `king_files` exclude each other");
            return Err(fault.also(files.origin, "the files are here"));
        }
        let lacks = |end: usize| self.partners.iter().all(|partners| partners[end].is_none());
        if let Some(value) = section.enabled("partner_files").filter(|_| lacks(0) || lacks(1)) {
            return Err(value
                .fault("each of these files must hold a partner, one on either side of the king"));
        }
        match steps.or(files).or(section.enabled("black_king_files")) {
            Some(value) if !self.is_possible(spec) => Err(value
                .fault("this leaves no castling")
                .help("the king goes towards its partner, and no further than the partner's cell")),
            _ => Ok(()),
        }
    }

    /// Whether some king of the array has a way to castle.
    pub fn is_possible(&self, spec: &Spec) -> bool {
        Side::BOTH.into_iter().any(|side| {
            let mut pairs =
                self.partners[side].into_iter().filter_map(|partner| self.kings[side].zip(partner));
            pairs.any(|(king, partner)| !self.ways(spec, side, king, partner).is_empty())
        })
    }

    /// Whether any king and partner on the home rank may hold the right, not just those of the array.
    pub fn from_any_file(&self) -> bool {
        matches!(self.style, CastlingStyle::FixedTargets | CastlingStyle::TwoCells)
    }

    /// The targets of king and partner in each castling of the two.
    pub fn ways(&self, spec: &Spec, side: Side, king: Cell, partner: Cell) -> Vec<(Cell, Cell)> {
        let board = &spec.board;
        let rank = board.rank(king);
        let at_home = self.kings[side].is_some_and(|home| board.rank(home) == rank)
            && board.rank(partner) == rank;
        let of_array =
            self.kings[side] == Some(king) && self.partners[side].contains(&Some(partner));
        if !at_home || king == partner || !(of_array || self.from_any_file()) {
            return Vec::new();
        }
        let cell = |file: i32| {
            board.at(usize::try_from(file).ok()?, rank).filter(|&cell| !board.holes.has(cell))
        };
        let files = self.target_files(
            side,
            board.file(king) as i32,
            board.file(partner) as i32,
            board.files as i32,
        );
        let (corner, man) = (board.file(partner) as i32, spec.start.piece_on(partner));
        let is_bound = self.keep_colour && man.is_man() && spec.piece(man.kind()).is_colourbound();
        let cells = |(to, partner_to): (i32, i32)| {
            let further =
                (corner - to).signum() * i32::from(is_bound && (partner_to - corner) % 2 != 0);
            cell(to + further).zip(cell(partner_to + further))
        };
        let mut ways: Vec<_> = files.into_iter().filter_map(cells).collect();
        if is_bound {
            ways.sort();
            ways.dedup();
        }
        ways
    }

    fn target_files(&self, side: Side, king: i32, partner: i32, files: i32) -> Vec<(i32, i32)> {
        use CastlingStyle::{
            CloseRook, FixedTargets, Flexible, FlexibleCloseRook, Free, Long, LongCloseRook,
            Standard, TwoCells,
        };
        let (way, gap) = ((partner - king).signum(), (partner - king).abs());
        let to = |low: i32, high: i32| vec![if way < 0 { low } else { high }];
        let by = |steps: i32| king + way * steps;
        let targets: Vec<i32> = match (self.targets[side], &self.steps, self.style) {
            (Some([low, high]), ..) => to(low as i32, high as i32),
            (_, Some(steps), _) => steps.iter().map(|&steps| by(steps as i32)).collect(),
            (.., Standard) => vec![by((files / 2 - 2).max(1))],
            (.., CloseRook) => vec![by((files / 2 - 3).max(1))],
            (.., Long) => to(1, files - 2),
            (.., LongCloseRook) => to(2, files - 3),
            (.., Flexible | FlexibleCloseRook | Free) => (2..gap).map(by).collect(),
            (.., FixedTargets) => to(2, files - 2),
            (.., TwoCells) => vec![by(2).clamp(0, files - 1)],
        };
        let crossed = |target: i32| match self.style {
            Free => (1..(target - king).abs()).map(|steps| (target, by(steps))).collect(),
            _ => vec![(target, target - way)],
        };
        let sensible =
            |target: &i32| self.from_any_file() || (1..=gap).contains(&((target - king) * way));
        targets.into_iter().filter(sensible).flat_map(crossed).collect()
    }
}

impl CastlingStyle {
    fn partner(
        self,
        spec: &Spec,
        side: Side,
        king: Cell,
        end: usize,
        file: Option<usize>,
    ) -> Option<Cell> {
        let board = &spec.board;
        let mut row: Vec<Cell> =
            board.row(board.rank(king)).filter(|&cell| !board.holes.has(cell)).collect();
        if end == 1 {
            row.reverse();
        }
        row.truncate(row.iter().position(|&cell| cell == king)?);
        let holds = |cell: &Cell| spec.start.piece_on(*cell).side() == Some(side);
        let type_on = |cell: Cell| spec.start.piece_on(cell).kind();
        match (file, self) {
            (Some(file), _) => row.into_iter().find(|&cell| board.file(cell) == file),
            (_, Self::CloseRook | Self::LongCloseRook | Self::FlexibleCloseRook) => {
                row.get(1).copied()
            }
            // After a shuffle the partners are whatever stood in the corners before it.
            _ if spec.shuffled => {
                row.into_iter().filter(holds).find(|&cell| spec.corner_types.has(type_on(cell)))
            }
            _ => row.first().copied(),
        }
    }
}

/// Where each side's king starts, or must be put if it starts in hand.
fn read_kings(
    start: Option<&Value>,
    spec: &Spec,
    types: TypeSet,
) -> Result<[Option<Cell>; 2], Fault> {
    let Some(start) = start else {
        return Ok(Side::BOTH.map(|side| {
            let is_king = |piece: Piece| piece.side() == Some(side) && types.has(piece.kind());
            spec.start.cells_where(is_king).cells().next()
        }));
    };
    let cells = spec.read_zone(start, types)?.cells;
    if cells.iter().any(|cells| cells.has_several()) {
        return Err(start.fault("expected one cell, such as `\"e1\"`"));
    }
    Ok(cells.map(|cells| cells.cells().next()))
}

fn read_steps(value: &Value) -> Result<Vec<usize>, Fault> {
    let mut steps = Vec::new();
    for item in value.items() {
        let step = item.integer(1, 25)? as usize;
        if steps.contains(&step) {
            return Err(item.fault("this distance is given twice"));
        }
        steps.push(step);
    }
    Ok(steps)
}

fn read_files(value: &Value, spec: &Spec) -> Result<[usize; 2], Fault> {
    let mut files = Vec::new();
    for item in value.items() {
        let letters = item.text()?.chars().filter(|letter| !" ,".contains(*letter));
        files.extend(letters.map(|letter| spec.board.file_of_letter(letter)));
    }
    match files[..] {
        [Some(low), Some(high)] if low < high => Ok([low, high]),
        _ => {
            Err(value.fault("expected two files of this board, the lower first, such as `\"c g\"`"))
        }
    }
}
