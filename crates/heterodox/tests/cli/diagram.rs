use crate::kit::{Home, assert_has};

#[test]
fn a_png_has_the_size_asked_for() {
    let home = Home::new();
    home.run(&["diagram", "alice", "--moves", "e4", "--size", "300", "-o", "a.PNG"]).success();
    let png = std::fs::read(home.path().join("a.PNG")).unwrap();
    assert_eq!(&png[1..4], b"PNG");
    assert_eq!(png[16..20], 300u32.to_be_bytes());
}

#[test]
fn an_svg_shows_the_position_given() {
    let home = Home::new();
    home.run(&["diagram", "chess", "--fen", "k7/8/8/8/8/8/8/KQ6", "-o", "a.svg"]).success();
    let svg = std::fs::read_to_string(home.path().join("a.svg")).unwrap();
    assert_eq!(svg.matches("<use ").count(), 3);
}

#[test]
fn a_refusal_leaves_the_old_file_alone() {
    let home = Home::new();
    home.write("a.svg", "old");
    assert_has(&home.run(&["diagram", "chess", "--moves", "e5", "-o", "a.svg"]).failure(), "e5");
    assert_has(&home.run(&["diagram", "chess", "-o", "a.jpg"]).failure(), ".svg or .png");
    assert_has(&home.run(&["diagram", "chess", "-o", "no/a.svg"]).failure(), "cannot write");
    assert_has(&home.run(&["diagram", "chess", "--size", "9000", "-o", "a.svg"]).failure(), "8192");
    assert_eq!(std::fs::read_to_string(home.path().join("a.svg")).unwrap(), "old");
}

#[test]
fn check_finds_a_misspelt_glyph() {
    let home = Home::new();
    home.write("mine.toml", "format = 1\nextends = 'chess'\npieces.N.glyph = 'unicron'");
    let message = home.run(&["check", "mine.toml"]).failure();
    assert_has(&message, "mine.toml:3");
    assert_has(&message, "did you mean `unicorn`?");
}
