//! A position as text. White's pieces are capitals, as in FEN, so it also reads without colour.

use anstyle::{Ansi256Color, Style};
use heterodox_rules::board::Shape;
use heterodox_rules::{Bits, Board, Cell, Change, Game, Piece, PieceType, Side, Spec, Wide};

use super::DIM;
use super::canvas::Canvas;

/// Mid tones, on which both white and black letters show. Hexagons have all three.
const SHADES: [u8; 3] = [60, 103, 66];
const CHANGED: u8 = 136;
const CHECKED: u8 = 160;
const WHITE: u8 = 231;
const BLACK: u8 = 16;
const NEUTRAL: u8 = 51;

/// The board as `viewer` sees it, between the hands if the game has them.
pub fn draw_board(game: &Game, viewer: Side) -> String {
    let (spec, board) = (game.spec(), &game.spec().board);
    let longest = board.cells().map(|cell| symbol(spec, game.piece_on(cell)).len()).max();
    let mut drawing = Drawing {
        game,
        board,
        canvas: Canvas::default(),
        turn: if viewer == Side::White { 1 } else { -1 },
        width: (longest.unwrap_or(0) as i32 + 1).max(3),
        left: 0,
        second_layer: false,
        colour: super::has_colour(),
        checked: checked_royals(game),
    };
    drawing.layer();
    if game.upsets().layers {
        drawing.left = drawing.canvas.width() + 4;
        drawing.second_layer = true;
        drawing.layer();
    }
    let mut lines = drawing.canvas.lines();
    if spec.hands {
        lines.insert(0, hand(game, !viewer));
        lines.push(hand(game, viewer));
    }
    lines.extend(notes(game));
    lines.join("\n")
}

/// A line for each attribute that some piece has, and one for the pieces that wait off the board.
fn notes(game: &Game) -> Vec<String> {
    let (spec, diagram) = (game.spec(), game.diagram());
    let cells = |has: &dyn Fn(Piece) -> bool| {
        let cells = diagram.cells_where(|piece| piece.is_man() && has(piece)).cells();
        cells.map(|cell| spec.board.name(cell)).collect::<Vec<_>>()
    };
    let waiting =
        diagram.waiting.iter().map(|&(cell, piece)| symbol(spec, piece) + &spec.board.name(cell));
    let royal = ("royal", cells(&|piece| spec.piece(piece.kind()).form_of.is_some()));
    let flagged = Piece::ATTRIBUTES.map(|(flag, _, name)| (name, cells(&|piece| piece.has(flag))));
    let lists = [royal].into_iter().chain(flagged).chain([("waiting", waiting.collect())]);
    let line =
        |(name, list): (&str, Vec<String>)| format!("{DIM}{name}:{DIM:#} {}", list.join(" "));
    lists.filter(|(_, list)| !list.is_empty()).map(line).collect()
}

struct Drawing<'a> {
    game: &'a Game,
    board: &'a Board,
    canvas: Canvas,
    /// 1 with White at the bottom, and -1 with the board turned round.
    turn: i32,
    /// The columns inside a cell.
    width: i32,
    left: i32,
    second_layer: bool,
    colour: bool,
    checked: Wide,
}

impl Drawing<'_> {
    fn layer(&mut self) {
        match self.board.shape {
            Shape::Hexagon => self.hexagons(),
            Shape::Ring => {
                self.squares();
                self.ring_joins();
            }
            _ => {
                self.squares();
                self.frame();
            }
        }
    }

    /// The first column of the file that is drawn `place`th from the left.
    fn column(&self, place: usize) -> i32 {
        let is_past_cut = self.board.shape == Shape::Ring && place >= self.board.files / 2;
        self.left + place as i32 * self.width + if is_past_cut { 3 } else { 0 }
    }

    fn squares(&mut self) {
        let (board, is_turned) = (self.board, self.turn < 0);
        let place = |file| if is_turned { board.files - 1 - file } else { file };
        let row = |rank| if is_turned { rank } else { board.ranks - 1 - rank } as i32;
        for cell in board.cells() {
            let (text, style) = self.face(cell, "·");
            self.canvas.put(
                self.column(place(board.file(cell))),
                row(board.rank(cell)),
                &text,
                style,
            );
        }
        for rank in 0..board.ranks {
            let number = (rank + 1).to_string();
            self.canvas.put(self.left - 2 - number.len() as i32, row(rank), &number, DIM);
        }
        let below = board.ranks as i32 + i32::from(board.shape != Shape::Ring);
        for file in 0..board.files {
            let x = self.column(place(file)) + (self.width - 1) / 2;
            self.canvas.put(x, below, &board.letter(file).to_string(), DIM);
        }
    }

    /// Edges that are joined are dashed.
    fn frame(&mut self) {
        let (inside, ranks) = (self.width * self.board.files as i32, self.board.ranks as i32);
        let (upright, level) = match self.board.shape {
            Shape::Cylinder => ("┆", "─"),
            Shape::Torus => ("┆", "┄"),
            _ => ("│", "─"),
        };
        let edge = level.repeat(inside as usize);
        self.canvas.put(self.left - 1, -1, &format!("┌{edge}┐"), DIM);
        self.canvas.put(self.left - 1, ranks, &format!("└{edge}┘"), DIM);
        for y in 0..ranks {
            self.canvas.put(self.left - 1, y, upright, DIM);
            self.canvas.put(self.left + inside, y, upright, DIM);
        }
    }

    /// Lines join the two files of each ring, above and below.
    fn ring_joins(&mut self) {
        let (files, ranks) = (self.board.files, self.board.ranks as i32);
        for ring in 0..files / 2 {
            let [from, to] =
                [ring, files - 1 - ring].map(|place| self.column(place) + (self.width - 1) / 2);
            let (height, span) = ((files / 2 - ring) as i32, "─".repeat((to - from - 1) as usize));
            self.canvas.put(from, -height, &format!("╭{span}╮"), DIM);
            self.canvas.put(from, ranks + height, &format!("╰{span}╯"), DIM);
            for y in (1..height).flat_map(|out| [-out, ranks + out]) {
                self.canvas.put(from, y, "│", DIM);
                self.canvas.put(to, y, "│", DIM);
            }
        }
    }

    /// A hexagon is two rows high, and each file is half a cell above or below the next.
    fn hexagons(&mut self) {
        let (board, width, left, turn) = (self.board, self.width, self.left, self.turn);
        // Outlines share a column.
        let pitch = width + 1 + i32::from(self.colour);
        let at = |cell, right: i32, up: i32| {
            let point = board.point(cell);
            (left + turn * (point.x + right) * pitch, -turn * (point.y + up))
        };
        for cell in board.cells() {
            let ((x, y), (text, style)) = (at(cell, 0, 0), self.face(cell, ""));
            if self.colour {
                self.brick(x, y, &text, style);
            } else {
                let edge = "_".repeat(width as usize);
                self.canvas.put(x, y - 1, &edge, DIM);
                self.canvas.put(x - 1, y, &format!("/{text}\\"), DIM);
                self.canvas.put(x - 1, y + 1, &format!("\\{edge}/"), DIM);
            }
        }
        let mut label = |(x, y): (i32, i32), text: String| {
            self.canvas.put(x + (width - text.len() as i32) / 2, y, &text, DIM);
        };
        for cell in board.row(0) {
            label(at(cell, 0, -2), board.letter(board.file(cell)).to_string());
        }
        // A rank bends at the middle file, and has its number at both ends.
        for rank in 0..board.ranks {
            let ends = [(board.row(rank).next(), -1), (board.row(rank).last(), 1)];
            for (cell, outwards) in ends.into_iter().filter_map(|(cell, way)| Some((cell?, way))) {
                let is_at_side = [0, board.files - 1].contains(&board.file(cell));
                label(at(cell, outwards, (!is_at_side).into()), (rank + 1).to_string());
            }
        }
    }

    /// A coloured cell that shares the rows above and below with its neighbours, half each.
    fn brick(&mut self, x: i32, y: i32, text: &str, style: Style) {
        let Some(shade) = style.get_bg_color() else { return };
        for (row, half) in [(y - 1, "▄"), (y + 1, "▀")] {
            let other_half = self.canvas.style_at(x, row).get_fg_color();
            let halves = half.repeat(text.len() + 2);
            self.canvas.put(x - 1, row, &halves, shade.on_default().bg_color(other_half));
        }
        self.canvas.put(x - 1, y, &format!(" {text} "), style);
    }

    /// What a cell shows. Without colour, an empty one shows `vacant`.
    fn face(&self, cell: Cell, vacant: &str) -> (String, Style) {
        let (piece, width) = (self.game.piece_on(cell), self.width as usize);
        if piece == Piece::WALL {
            return ((if self.colour { " " } else { "▒" }).repeat(width), Style::new());
        }
        let is_here = piece.is_man() && piece.has(Piece::LAYER) == self.second_layer;
        let text = match (is_here, self.colour) {
            (true, _) => symbol(self.game.spec(), piece),
            (false, true) => String::new(),
            (false, false) => vacant.to_owned(),
        };
        let is_changed = self.game.changes().iter().any(|&(change, _)| match change {
            Change::Lift { piece, .. }
            | Change::Put { piece, .. }
            | Change::Relocate { piece, .. } => {
                change.touches(cell) && piece.has(Piece::LAYER) == self.second_layer
            }
            _ => false,
        });
        let shade = match (is_here && self.checked.has(cell), is_changed) {
            (true, _) => CHECKED,
            (_, true) => CHANGED,
            _ => SHADES[self.board.colour(cell)],
        };
        let ink = piece.side().map_or(NEUTRAL, |side| [WHITE, BLACK][side]);
        (format!("{text:^width$}"), Ansi256Color(ink).on(Ansi256Color(shade)).bold())
    }
}

fn checked_royals(game: &Game) -> Wide {
    let is_royal =
        |piece: Piece| piece.belongs_to(game.side()) && game.spec().piece(piece.kind()).royal;
    game.diagram().cells_where(is_royal).when(game.checkers().any())
}

fn symbol(spec: &Spec, piece: Piece) -> String {
    if !piece.is_man() {
        return String::new();
    }
    let symbols = &spec.piece(piece.kind()).symbols;
    let text = match piece.side() {
        Some(Side::White) => symbols[Side::White].clone(),
        Some(Side::Black) => symbols[Side::Black].to_lowercase(),
        None => format!("={}", symbols[Side::White]),
    };
    if piece.has(Piece::PROMOTED) && !text.contains('+') { text + "~" } else { text }
}

fn hand(game: &Game, side: Side) -> String {
    let listed = |pieces: &[(Side, PieceType)], owner: Side| {
        let piles = pieces.chunk_by(PartialEq::eq).filter(|pile| pile[0].0 == owner).map(|pile| {
            let text = symbol(game.spec(), Piece::new(owner, pile[0].1));
            if pile.len() > 1 { format!("{text}×{}", pile.len()) } else { text }
        });
        let text = piles.collect::<Vec<_>>().join(" ");
        if text.is_empty() { "-".to_owned() } else { text }
    };
    let diagram = game.diagram();
    let hand = format!("{DIM}{side}'s hand:{DIM:#} {}", listed(&diagram.hands, side));
    if game.spec().has_prisons() {
        format!("{hand}   {DIM}prison:{DIM:#} {}", listed(&diagram.prisons, !side))
    } else {
        hand
    }
}
