//! Finding games by name, and the user's own folder.

use heterodox_catalog::Catalog;
use heterodox_formats::Diagnostic;
use heterodox_formats::definition::{Choices, Definition};
use tempfile::TempDir;

use crate::kit::{Ask, definition, refusal};

const CAMELS: &str =
    "name = 'Camel Chess'\naliases = ['humps']\nextends = 'chess'\npieces.N.moves = 'C'";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn open(folder: &TempDir, name: &str) -> Result<Definition, Diagnostic> {
    Catalog::with_folder(folder.path()).load(name, &Choices::default())
}

fn knight(folder: &TempDir, name: &str) -> String {
    open(folder, name).unwrap().game.targets("b1")
}

#[test]
fn a_game_is_found_by_any_name_whatever_its_case_and_punctuation() {
    for name in ["chess960", "Chess 960", "FRC", "fischer_random", "fischerandom"] {
        assert_eq!(definition(name).about.id, "chess960");
    }
    assert_eq!(definition("Glinski’s Hexagonal Chess").about.id, "glinski");
    assert_eq!(refusal("go"), "unknown game `go` (`heterodox games` lists the games)");
}

#[test]
fn a_users_game_is_listed_found_and_combined_like_a_built_in() {
    let home = folder(&[("camels.TOML", CAMELS), ("notes.txt", "x"), (".camels.toml", "x")]);
    let (listings, errors) = Catalog::with_folder(home.path()).list();
    assert!(
        errors.is_empty() && listings.iter().any(|listing| listing.about.name == "Camel Chess")
    );
    for name in ["camels", "Camel Chess", "humps", "circe+camels"] {
        assert_eq!(knight(&home, name), "a4 c4");
    }
}

#[test]
fn a_users_game_shadows_a_built_in_and_may_extend_it_but_other_built_ins_do_not_notice() {
    let home = folder(&[("chess.toml", CAMELS), ("heir.toml", "extends = 'chess'")]);
    assert_eq!(
        ["chess", "FIDE", "heir", "circe"].map(|name| knight(&home, name)),
        ["a4 c4", "a4 c4", "a4 c4", "a3 c3"]
    );
    let listings = Catalog::with_folder(home.path()).list().0;
    assert_eq!(listings.len(), Catalog::built_in().list().0.len() + 1);
}

#[test]
fn a_broken_or_hidden_file_is_reported_and_spoils_no_other() {
    let home =
        folder(&[("bad.toml", "name = "), ("my-game.toml", CAMELS), ("mygame.toml", CAMELS)]);
    let errors: Vec<String> =
        Catalog::with_folder(home.path()).list().1.iter().map(ToString::to_string).collect();
    assert!(
        errors[0].contains("bad.toml:1: ") && errors[1].contains("mygame.toml is hidden by"),
        "{errors:?}"
    );
    assert_eq!(knight(&home, "humps"), "a4 c4");
}

#[test]
fn a_file_anywhere_is_loaded_by_path_and_finds_a_parent_beside_it() {
    let elsewhere = folder(&[
        ("base.toml", CAMELS),
        ("a+b.toml", "extends = 'base.toml'"),
        ("c.toml", "extends = 'base'"),
    ]);
    for name in ["a+b.toml", "c.toml"] {
        let path = elsewhere.path().join(name);
        assert_eq!(knight(&folder(&[]), path.to_str().unwrap()), "a4 c4");
        assert!(
            Catalog::built_in()
                .confined()
                .load(path.to_str().unwrap(), &Choices::default())
                .is_err()
        );
    }
    assert!(refusal("missing/game.toml").starts_with("cannot read missing/game.toml: "));
}

#[test]
fn circular_and_endless_inheritance_is_refused() {
    let home = folder(&[
        ("a.toml", "extends = 'b'"),
        ("b.toml", "extends = 'a'"),
        ("c.toml", "extends = 'c'"),
    ]);
    for name in ["a", "c"] {
        assert_eq!(
            open(&home, name).err().unwrap().message,
            "these games extend each other in a circle"
        );
    }
    for index in 0..40 {
        let text = format!("extends = 'g{0}+g{0}'", index + 1).replace("g40", "chess");
        std::fs::write(home.path().join(format!("g{index}.toml")), text).unwrap();
    }
    assert!(open(&home, "g0").err().unwrap().message.contains("at most 100 files"));
}

#[test]
fn a_promotion_zone_spelt_out_for_another_board_is_not_inherited() {
    let heir = |parent, start| format!("extends = '{parent}'\nstart = '{start}'");
    let home = folder(&[
        ("ranks.toml", "extends = 'chess'\npieces.P.promotion.zone = 'rank 8'"),
        ("cells.toml", "extends = 'chess'\npieces.P.promotion.zone = 'a8-h8'"),
        ("tall.toml", &heir("ranks", "k7/8/8/8/8/8/8/8/P7/K7")),
        ("wide.toml", &heir("cells", "k9/10/10/10/10/10/P9/K9")),
        ("fine.toml", &heir("ranks", "k9/10/10/10/10/10/P9/K9")),
    ]);
    let message = |name| open(&home, name).err().unwrap().to_string();
    assert!(
        message("tall")
            .contains("tall.toml:2: this 8x10 board inherits a promotion zone meant for 8x8")
    );
    assert!(message("wide").contains("this 10x8 board inherits"));
    assert!(open(&home, "fine").is_ok());
}
