//! No shortcut may change what is found. Random problems are solved with and without them.
//!
//! `PROOF_SCALE` multiplies the number of problems, and `PROOF_GAMES` names other games.

use fastrand::Rng;
use heterodox_catalog::Catalog;
use heterodox_proof::{
    Form, Goal, Limits, Node, Options, Problem, Shortcuts, Solution, Stipulation,
};
use heterodox_rules::{Bits, Cell, Diagram, Game, Piece, PieceType, Side};

use crate::kit::{game, solutions};

/// How many positions are drawn in search of one with a solution.
const TRIES: usize = 8;

const FAIRIES: &str = "extends = 'chess'\nstart = 'rgvzkcmo/pppppppp/8/8/8/8/PPPPPPPP/RGVZKCMO'\n[pieces]\n\
    G.moves = 'gQ'\nV.moves = 'mBcpB'\nZ.moves = 'NN'\nC.moves = 'mRcN'\nM.moves = 'nN'\nO.moves = 'zB'";

/// Between them these keep, and fail to keep, every promise.
const GAMES: [&str; 14] = [
    "chess",
    "los-alamos",
    "berolina",
    FAIRIES,
    "madrasi",
    "circe",
    "anticirce",
    "maximummer",
    "andernach",
    "koeko",
    "no-capture",
    "messigny",
    "crazyhouse",
    "madrasi+circe",
];

/// A stipulation, with the moves of the side that starts and of the other, for a length of n: a times n, plus b.
type Kind = (&'static str, [[i32; 2]; 2]);

const KINDS: [Kind; 27] = [
    ("#", [[1, 0], [0, 1]]),
    ("=", [[1, 0], [0, 1]]),
    ("exact-#", [[1, 0], [0, 1]]),
    ("s#", [[1, 0], [0, 1]]),
    ("s=", [[1, 0], [0, 1]]),
    ("r#", [[1, 0], [1, 0]]),
    ("semi-r#", [[1, 0], [1, 0]]),
    ("h#", [[1, 0], [1, 0]]),
    ("h#", [[1, 0], [1, 0]]),
    ("h=", [[1, 0], [1, 0]]),
    ("h=", [[1, 0], [1, 0]]),
    ("h#=", [[1, 0], [1, 0]]),
    ("exact-h=", [[1, 0], [1, 0]]),
    ("hs#", [[1, 0], [1, 0]]),
    ("hr#", [[1, 0], [1, 0]]),
    ("reci-h(=)#", [[1, 0], [1, 0]]),
    ("ser-#", [[1, 0], [0, 0]]),
    ("ser-=", [[1, 0], [0, 0]]),
    ("ser-h#", [[1, 0], [0, 1]]),
    ("ser-h=", [[1, 0], [0, 1]]),
    ("ser-s#", [[1, 0], [0, 1]]),
    ("ser-r#", [[1, 1], [0, 1]]),
    ("2->ser-=", [[0, 2], [1, 0]]),
    ("pser-h#", [[1, 0], [0, 1]]),
    ("pser-#", [[1, 0], [0, 1]]),
    ("a=>b", [[1, 0], [1, 0]]),
    ("ser-a=>b", [[1, 0], [0, 0]]),
];

/// A few men, most of them near the royal piece of the side that is to be caught.
/// That side moves first if it `is_caught`.
fn random_position(game: &mut Game, is_caught: bool, rng: &mut Rng) -> Option<()> {
    let spec = game.spec().clone();
    let (board, mut diagram) = (&spec.board, Diagram::empty(&spec.board));
    let corner = Cell([0, (board.size() - 1) as u8, rng.u8(..8)][rng.usize(..3)]);
    let distance = |cell| {
        board
            .file(cell)
            .abs_diff(board.file(corner))
            .max(board.rank(cell).abs_diff(board.rank(corner)))
    };
    let put = |diagram: &mut Diagram, piece: Piece, radius: usize, rng: &mut Rng| {
        let fits = |&cell: &Cell| {
            let may_enter =
                spec.piece(piece.kind()).may_enter(piece.side().unwrap_or(Side::White), cell);
            diagram.piece_on(cell) == Piece::NONE && distance(cell) <= radius && may_enter
        };
        let near: Vec<Cell> = board.cells().filter(fits).collect();
        let cell = rng
            .choice(near)
            .unwrap_or_else(|| spec.start.cells_where(|other| other == piece).first());
        diagram.men[cell.index() % board.size()] = piece;
    };
    let array = spec.start.men.iter().copied().filter(|piece| piece.is_man());
    let (royals, others): (Vec<Piece>, Vec<Piece>) =
        array.partition(|piece| spec.piece(piece.kind()).royal);
    let (caught, castles) = (*rng.choice(&Side::BOTH)?, rng.u8(..6) == 0);
    for piece in royals {
        let home =
            spec.start.unmoved & spec.start.cells_where(|other| other.side() == piece.side());
        if castles && !piece.belongs_to(caught) && home.count() == 3 {
            let home = home.without(if rng.bool() { home.first() } else { home.last() });
            home.each(|cell| diagram.men[cell.index()] = spec.start.piece_on(cell));
            diagram.unmoved = home;
        } else {
            put(&mut diagram, piece, if piece.belongs_to(caught) { 1 } else { 3 }, rng);
        }
    }
    let has_neutrals = rng.u8(..12) == 0;
    for _ in 0..rng.usize(1..7) {
        let kind: PieceType = rng.choice(&others)?.kind();
        let piece = if has_neutrals && rng.bool() {
            Piece::neutral(kind)
        } else {
            Piece::new(if rng.u8(..5) < 2 { caught } else { !caught }, kind)
        };
        if spec.hands && rng.u8(..4) == 0 && !spec.piece(kind).is_promoted_form() {
            diagram.hands = vec![(!caught, kind)];
        } else {
            put(&mut diagram, piece, *rng.choice(&[2, 3, 4, 16])?, rng);
        }
    }
    diagram.side = if is_caught { caught } else { !caught };
    game.set_up(&diagram).ok()?;
    game.legal_moves().first().map(drop)
}

fn random_options(rng: &mut Rng) -> Options {
    let mut sometimes = |odds: u8| rng.u8(..odds) == 0;
    Options {
        variations: sometimes(2),
        refutations: sometimes(3).into(),
        set_play: sometimes(4),
        no_threat: sometimes(6),
        post_key: sometimes(10),
        white_to_play: sometimes(4),
        quodlibet: sometimes(8),
        threat: sometimes(10).then_some(1),
        max_flights: sometimes(10).then_some(2),
        non_trivial: sometimes(10).then_some((1, 1)),
        ..Options::default()
    }
}

/// The longest problem of one kind that a plain search solves in about `moves` moves.
fn random_problem(
    game: &mut Game,
    (kind, counts): Kind,
    moves: f64,
    rng: &mut Rng,
) -> Option<Problem> {
    random_position(
        game,
        kind.contains(['h', '2']) || ["s#", "s=", "r#"].iter().any(|end| kind.ends_with(end)),
        rng,
    )?;
    let mut passed = game.clone();
    passed.hand_over();
    // Pawns promote, and pieces come out of their corners.
    let widths = [&*game, &passed].map(|game| (game.legal_moves().len() as f64).mul_add(1.1, 3.0));
    let size = |n: i32| {
        (0..2)
            .map(|side| {
                widths[side].powi(
                    counts[side][0] * n
                        + counts[side][1] * if kind.contains("ser") { 1 } else { n / 2 },
                )
            })
            .product::<f64>()
    };
    let length = (1..8).take_while(|&n| size(n) <= moves).last().unwrap_or(1);
    let stipulation = Stipulation::parse(&format!("{kind}{length}"), &game.spec().board).unwrap();
    let mut problem =
        Problem { options: random_options(rng), ..Problem::new(game.clone(), stipulation) };
    if stipulation.goal == Goal::AToB {
        let mut game = game.clone();
        for _ in 0..length * if stipulation.series.is_some() { 1 } else { 2 } {
            let captures = game.legal_moves().iter().filter(|&&mv| game.victims(mv).any());
            let capture = rng.choice(captures.collect::<Vec<_>>()).filter(|_| rng.bool());
            game.play(*capture.or_else(|| rng.choice(game.legal_moves()))?);
            if stipulation.series.is_some() && game.checkers().is_empty() {
                game.hand_over();
            }
        }
        problem.target = Some(game.diagram());
    }
    Some(problem)
}

fn size(solutions: &[Solution]) -> usize {
    fn count(node: &Node) -> usize {
        1 + [&node.threats, &node.replies, &node.refutations]
            .into_iter()
            .flatten()
            .map(count)
            .sum::<usize>()
    }
    solutions
        .iter()
        .map(|solution| if let Form::Tree(node) = &solution.form { count(node) } else { 1 })
        .sum()
}

/// Compares each set of shortcuts with `plain`, and returns how many problems had a solution.
fn compare(
    names: &[&str],
    problems: usize,
    moves: f64,
    plain: Shortcuts,
    others: &[Shortcuts],
) -> usize {
    let scale = std::env::var("PROOF_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let chosen = std::env::var("PROOF_GAMES");
    let names = chosen.as_deref().map_or(names.to_vec(), |names| names.split(',').collect());
    let mut solved = 0;
    for (name, seed) in names.into_iter().zip(moves as u64..) {
        let (mut game, mut rng) = (game(name), Rng::with_seed(seed));
        for index in 0..problems * scale {
            let kind = *rng.choice(&KINDS).unwrap();
            // Few random problems have a solution to lose, so one with a solution is looked for.
            let tries = if index % 4 == 0 { 2 } else { TRIES };
            let mut drawn = None;
            for mut problem in (0..3 * tries)
                .filter_map(|_| random_problem(&mut game, kind, moves, &mut rng))
                .take(tries)
            {
                problem.options.max_solutions = Some(1);
                let has_solution = solutions(&problem, &Limits::default()).1.solutions > 0;
                drawn = Some(problem);
                if has_solution {
                    break;
                }
            }
            let Some(mut problem) = drawn else { continue };
            problem.options.max_solutions = Some(200);
            let (expected, _) =
                solutions(&problem, &Limits { shortcuts: plain, ..Limits::default() });
            solved += usize::from(!expected.is_empty());
            for &shortcuts in others {
                // Some run on several threads, and some with so little memory that entries are lost.
                let (threads, memory) = (
                    1 + usize::from(index % 5 == 0) * 2,
                    if index % 3 == 0 { 40_000 } else { 1 << 30 },
                );
                let (found, _) = solutions(
                    &problem,
                    &Limits { threads, memory, shortcuts, ..Limits::default() },
                );
                assert!(
                    found == expected,
                    "{name}: {} in {}: {} moves found for {}\n{shortcuts:?}\n{:?}",
                    problem.stipulation.write(&problem.game.spec().board),
                    problem.game.fen(),
                    size(&found),
                    size(&expected),
                    problem.options,
                );
            }
        }
    }
    println!("{solved} problems had a solution");
    solved
}

#[test]
fn each_shortcut_finds_what_the_plain_search_finds() {
    let none = Shortcuts::NONE;
    let each = [
        Shortcuts { table: true, ..none },
        Shortcuts { last_moves: true, ..none },
        Shortcuts { bounds: true, ..none },
        Shortcuts { ordering: true, ..none },
        Shortcuts::ALL,
    ];
    assert!(compare(&GAMES, 10, 5e3, none, &each) > 30);
}

/// The table, which the test above vouches for, lets the plain search go deep enough for bounds to bite.
#[test]
fn the_shortcuts_find_the_same_in_longer_problems() {
    let plain = Shortcuts { table: true, ..Shortcuts::NONE };
    assert!(compare(&GAMES[..8], 8, 3e5, plain, &[Shortcuts::ALL]) > 15);
}

#[test]
fn every_game_keeps_what_its_rules_promise() {
    let (listings, _) = Catalog::built_in().list();
    let is_special = |id: &&str| {
        let game = game(id);
        let keeps = heterodox_rules::at_width!(game.playing(), playing => playing.rules.keeps);
        !game.special_rules().is_empty() && keeps != heterodox_rules::mechanisms::Keeps::NOTHING
    };
    let names: Vec<&str> =
        listings.iter().map(|listing| listing.about.id.as_str()).filter(is_special).collect();
    assert!(compare(&names, 3, 2e3, Shortcuts::NONE, &[Shortcuts::ALL]) > 30);
}
