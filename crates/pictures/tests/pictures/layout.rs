use heterodox_pictures::{Layout, Spot, View};

use crate::kit::{built_in_games, look, pixel};

const ODD_BOARDS: [&str; 6] = [
    "extends = 'alice'\nboard = 'cylinder'",
    "extends = 'alice'\nboard = 'ring'\ncastling = false",
    "board = 'torus'\nstart = 'k2/3/2K'\npieces.K.moves = 'W'\nboard_style = 'lines'",
    "board = 'hexagon'\nstart = 'K'\npieces.K.moves = 'W'",
    "board = 'ring'\nstart = 'Kk'\npieces.K.moves = 'W'\nboard_style = 'wood'",
    "start = 'K*k'\npieces.K.moves = 'W'\nboard_style = 'lines'",
];

fn layout(game: &str) -> Layout {
    look(game).layout(View::default())
}

fn spot<'a>(layout: &'a Layout, name: &str) -> &'a Spot {
    layout.cells.iter().find(|spot| spot.name == name).unwrap()
}

/// Whether a line is drawn a share of the way from one cell's centre to another's.
fn is_ruled(layout: &Layout, from: &str, to: &str, share: f64) -> bool {
    let (from, to) = (spot(layout, from), spot(layout, to));
    pixel(&layout.board, from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)[0]
        < 140
}

#[test]
fn every_cell_holds_its_own_centre_and_no_other_cell_does() {
    for game in built_in_games().chain(ODD_BOARDS.map(String::from)) {
        for (flipped, stacked) in [(false, false), (true, true)] {
            let layout = look(&game).layout(View { flipped, stacked });
            for (index, spot) in layout.cells.iter().enumerate().step_by(7) {
                let path = format!(r#"<path d="{}"/>"#, spot.path);
                let next = &layout.cells[(index + 1) % layout.cells.len()];
                assert_eq!(pixel(&path, spot.x, spot.y)[3], 255, "{game} {}", spot.name);
                assert!(layout.cells.len() == 1 || pixel(&path, next.x, next.y)[3] == 0, "{game}");
            }
            let inside = |x, y, size: f64| {
                let reach = size / 2.0;
                (reach..=layout.width - reach).contains(&x)
                    && (reach..=layout.height - reach).contains(&y)
            };
            assert!(layout.cells.iter().all(|spot| inside(spot.x, spot.y, spot.size)), "{game}");
            assert!(layout.labels.iter().all(|label| inside(label.x, label.y, 12.0)), "{game}");
        }
    }
}

#[test]
fn a1_is_dark_and_at_whites_left_hand() {
    let json = |flipped| {
        serde_json::to_value(look("chess").layout(View { flipped, stacked: false })).unwrap()
    };
    let a1 = serde_json::json!({
        "cell": 0, "layer": 0, "name": "a1", "path": "M0 800V700H100V800Z",
        "x": 50.0, "y": 750.0, "size": 100.0, "shade": 0, "hole": false,
    });
    assert_eq!(json(false)["cells"][0], a1);
    assert_eq!([&json(true)["cells"][0]["x"], &json(true)["cells"][0]["y"]], [750.0, 50.0]);
}

#[test]
fn a_second_board_stands_beside_or_below_the_first() {
    let size = |stacked| {
        let layout = look("alice").layout(View { flipped: false, stacked });
        (layout.cells.len(), layout.width, layout.height)
    };
    assert_eq!([size(false), size(true)], [(128, 1640.0, 800.0), (128, 800.0, 1640.0)]);
}

#[test]
fn hexagons_have_three_shades_with_the_middle_one_at_the_centre() {
    let layout = layout("glinski");
    let count = |shade| layout.cells.iter().filter(|spot| spot.shade == shade).count();
    assert_eq!([0, 1, 2].map(count), [30, 30, 31]);
    assert_eq!(spot(&layout, "f6").shade, 2);
}

#[test]
fn on_the_ring_the_rooks_are_outside_and_back_to_back() {
    let layout = layout("circular");
    let [a1, d1, h1] = ["a1", "d1", "h1"].map(|name| spot(&layout, name));
    assert!(a1.y > d1.y && d1.y > layout.height / 2.0);
    assert!(a1.x < h1.x && (a1.y - h1.y).abs() < 0.2);
}

#[test]
fn a_hole_is_left_bare() {
    let layout = layout("start = 'k2/1*1/2K'\npieces.K.moves = 'W'");
    let cover = |name| pixel(&layout.board, spot(&layout, name).x, spot(&layout, name).y)[3];
    assert!(spot(&layout, "b2").hole);
    assert_eq!([cover("b2"), cover("b1")], [0, 255]);
}

#[test]
fn the_river_and_the_palaces_follow_from_the_rules() {
    let lines = layout("xiangqi");
    assert!(is_ruled(&lines, "e4", "e5", 0.5) && is_ruled(&lines, "a5", "a6", 0.5));
    assert!(!is_ruled(&lines, "e5", "e6", 0.5));
    assert!(is_ruled(&lines, "d1", "e2", 0.5) && is_ruled(&lines, "d10", "e9", 0.5));
    assert!(!is_ruled(&lines, "c1", "d2", 0.5));
    let dry = layout("extends = 'xiangqi'\npieces.B.confined = false\npieces.P.moves_in = false");
    assert!(is_ruled(&dry, "e5", "e6", 0.5));
}

#[test]
fn dots_mark_the_promotion_zones_of_a_wooden_board() {
    let wood = layout("shogi");
    assert!(is_ruled(&wood, "c3", "d4", 0.47) && is_ruled(&wood, "f6", "g7", 0.47));
    assert!(!is_ruled(&wood, "d3", "e4", 0.47));
}

#[test]
fn a_goal_is_tinted() {
    let (hill, plain) =
        (layout("extends = 'chess'\ngoal = { pieces = 'K', zone = 'd4-e5' }"), layout("chess"));
    let is_tinted = |name| {
        let Spot { x, y, .. } = *spot(&plain, name);
        pixel(&hill.board, x, y) != pixel(&plain.board, x, y)
    };
    assert!(is_tinted("d4") && is_tinted("e5") && !is_tinted("c4"));
}
