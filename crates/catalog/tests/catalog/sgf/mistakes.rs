//! A broken file names its line and the cause.

use super::load;

#[test]
fn each_mistake_is_named_with_its_line() {
    let chess = |lines| format!("X:Orthodox Chess\n\n{lines}");
    for (text, expected) in [
        (String::new(), "1: this ChessV file is empty"),
        ("(;GM[1]FF[4])".into(), "1: this is Smart Game Format"),
        ("$array = \"8\"".into(), "1: the first line must name the game"),
        (
            "X:Capablanka Chess".into(),
            "1: unknown game `Capablanka Chess` (did you mean `Capablanca Chess`?)",
        ),
        ("X:../games/chess.toml".into(), "1: unknown game"),
        (chess("castle please"), "3: this is not a variable, a call or a list of moves"),
        (chess("$inventor = \"Me"), "3: this text does not end with a closing quote"),
        (chess("add-piece-type(\"Ferz\"\n$x = 1"), "3: this call lacks its closing `)`"),
        (chess("add-piece(\"Ferz\")"), "3: unknown function `add-piece`"),
        (chess("add-piece-type()"), "3: wrong number of arguments"),
        (
            chess("add-piece-type(\"Chancelor\")"),
            "3: unknown piece `Chancelor` (did you mean `Chancellor`?)",
        ),
        (chess("remove-piece-type(\"Dragon\")"), "3: unknown piece `Dragon`"),
        (
            chess("remove-piece-type(\"Queen\")"),
            "3: the Queen is removed, but the game starts with it",
        ),
        (
            chess("add-piece-type(\"Charging Rook\")"),
            "3: the Rook and the Charging Rook both have the letter R",
        ),
        (
            chess("change-piece-name(\"Rook\", \"Tower\", \"T1\")"),
            "3: a notation is one or two letters",
        ),
        (
            chess("change-piece-value(\"Rook\", 4.5, 0, 0)"),
            "3: expected a whole number from 0 to 50000",
        ),
        (chess("?en-passant = maybe"), "3: unknown value `maybe`"),
        (
            chess("$castling-type = \"flexable\""),
            "3: unknown value `flexable` (did you mean `flexible`?)",
        ),
        (chess("$array = \"4k3/8/8/8/8/8/4K3\""), "3: the board has 8 ranks, but this array has 7"),
        (chess("$array = \"4k3/7/8/8/8/8/8/4K3\""), "3: rank 7 has 7 squares, but should have 8"),
        (chess("$array = \"4k3/8/8/8/8/8/8/4K2Z\""), "3: no piece has the letter `Z`"),
        // Only the compiler can tell.
        (
            chess("$array = \"4k3/8/8/8/8/8/8/K3R3\""),
            "3: play cannot start from this position: Black is in check",
        ),
        (chess("{ e2e4\ne7e5"), "3: these moves lack their closing `}`"),
        (chess("{ e2e4\ne7e4 }"), "4: move 2: `e7e4` is not a move that Black can make"),
        (chess("{ e2e4 e7e5 d1h5\nf7f6 }"), "4: move 4: `f7f6` is illegal"),
        (chess("$array = \"4k3/P7/8/8/8/8/8/4K3\"\n{ a7a8 }"), "4: move 1: `a7a8` is ambiguous"),
        (
            chess("$array = \"r3k2r/8/8/8/8/8/8/R3K2R\"\n$castling = \"free\"\n{ e1b1 }"),
            "5: move 1: `e1b1` is ambiguous",
        ),
        ("Switching Chess\n#restriction = 3".into(), "2: unknown value `3`"),
        ("Roman Chess\n#pawn-promotion-rank = 7".into(), "2: expected a whole number from 8 to 10"),
        (chess(&"#x = 1\n".repeat(1001)), "1003: a file may have at most 1000 statements"),
        (chess(&format!("$array = {}", "9 ".repeat(2000))), "3: an array may have at most 2000"),
    ] {
        let error = load(&text).err().unwrap_or_else(|| panic!("accepted: {text}")).to_string();
        assert!(error.starts_with(&format!("test.sgf:{expected}")), "{error}");
    }
}

#[test]
fn a_board_too_narrow_for_its_castling_gets_a_warning() {
    let definition = super::read("X:dobutsu\n$castling-type = \"flexible close-rook\"");
    assert!(super::notices(&definition).contains("this array cannot castle"));
}

#[test]
fn no_damage_causes_a_panic() {
    let sound = "É:Capablanca Chess\n$array = “r_bu2k4r/pppppppppp/10/10/10/10/PPPPPPPPPP/R_BU2K4R”\n\
        $castling-type = \"free\"\n#pawn-promotion-rank = 8\nPlayer(White) = é\n\
        change-piece-name(“Queen”, “Büffel”, “_BU”)\nchange-piece-value(\"Rook\",5000,-75,15)\n{ e2e4 é }";
    let (letters, mut random): (Vec<char>, _) =
        (sound.chars().collect(), fastrand::Rng::with_seed(1));
    let mut refused = 0;
    for _ in 0..300 {
        let mut text = letters.clone();
        for _ in 0..random.usize(1..4) {
            let (at, new) = (random.usize(..text.len()), random.choice(&letters).copied());
            text.splice(at..=at, new.filter(|_| random.bool()));
        }
        if let Err(error) = load(&text.into_iter().collect::<String>()) {
            assert!(error.render(false).contains("test.sgf:"), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 100);
}
