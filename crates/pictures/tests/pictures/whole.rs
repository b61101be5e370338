use heterodox_formats::notation::play_moves;
use heterodox_pictures::Scene;
use resvg::usvg;

use crate::kit::{built_in_games, definition, look, pixel};

fn picture(game: &str, moves: &str) -> String {
    let mut playing = definition(game).game;
    play_moves(&mut playing, moves).unwrap();
    look(game).picture(&playing, Scene { last_move: true, ..Scene::default() }).svg
}

/// The picture without its outer element, so that a cell is where the layout has it.
fn contents(svg: &str) -> &str {
    svg.split_once('>').unwrap().1.trim_end().strip_suffix("</svg>").unwrap()
}

#[test]
fn every_built_in_game_is_valid_svg_with_each_man_and_no_need_of_a_font() {
    for game in built_in_games() {
        let mut diagram = definition(&game).game.diagram();
        let men = diagram.men.iter().filter(|piece| piece.is_man()).count() + diagram.waiting.len();
        // A full picture also has one pile for each type in each hand.
        diagram.hands.dedup();
        let piles = diagram.hands.len();
        for (svg, men) in [(picture(&game, ""), men + piles), (look(&game).thumbnail(), men)] {
            usvg::Tree::from_str(&svg, &usvg::Options::default()).unwrap();
            assert_eq!(svg.matches("<use ").count(), men, "{game}");
            assert!(!svg.contains("<text"), "{game}");
        }
    }
}

#[test]
fn the_last_move_and_a_check_are_shown() {
    let svg = picture("chess", "e4 f6 Qh5");
    let [light, dark] = [[0xf0, 0xd9, 0xb5, 255], [0xb5, 0x88, 0x63, 255]];
    assert_eq!(pixel(contents(&svg), 450.0, 650.0), light, "e2");
    assert_eq!(pixel(contents(&svg), 350.0, 450.0), dark, "d4");
    assert_ne!(pixel(contents(&svg), 350.0, 750.0), light, "d1");
    let [red, green, ..] = pixel(contents(&svg), 420.0, 22.0);
    assert!(red > 200 && green < 160, "e8");
}

#[test]
fn a_man_is_drawn_on_the_board_that_it_has_passed_to() {
    let svg = picture("alice", "e4");
    let is_white = |x| pixel(contents(&svg), x, 465.0) == [255; 4];
    assert!(is_white(840.0 + 446.0) && !is_white(446.0));
}

#[test]
fn a_hand_shows_each_type_once() {
    let svg = picture("crazyhouse", "e4 d5 exd5 Qxd5 Nc3 Qxg2");
    assert_eq!(svg.matches("<use ").count(), 29 + 2);
}

#[test]
fn a_name_stays_text() {
    let svg = picture("extends = 'chess'\nname = '</title><script>&\"'", "");
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;&quot;</title>"));
}
