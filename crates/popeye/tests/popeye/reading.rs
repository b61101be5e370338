//! The many ways of writing one problem, and what is said about mistakes.

use heterodox_popeye::{Keywords, Reader};

use crate::kit::{output, run};

const MATE: &str = "pieces white Kb6 Rh1 black Ka8 stip #1 option noboard";

#[track_caller]
fn mistake(words: &str) -> String {
    let (_, mistakes) = run(&format!("begin {MATE}\n{words} end"));
    assert_eq!(mistakes.len(), 1, "{words}: {mistakes:?}");
    mistakes[0].clone()
}

#[test]
fn one_problem_reads_alike_however_it_is_written() {
    let expected = "\n   1.Rh1-h8 # !\n\n\nsolution finished. Time\n\n\n";
    for input in [
        "BeginProblem\nPieces White Kb6 Rh1\n Black Ka8\nStipulation #1\nOption NoBoard\nEndProblem\n",
        "BEG OPT NOBO STIP #1 PIE BLA KA8 WHI KB6 RH1 END",
        "\u{feff}beg;pie whi K b6,R h1;bla\u{a0}K a8\tstip # 1 opt nobo end",
        "beg forsyth k7/8/1K6/8/8/8/8/7R stip #1 opt nobo end",
        "beg forsyth -K16+k45R stip #1 opt nobo end",
        "beg forsyth k pieces white Kb6 pieces white Rh1 stip h#9 stip #1 opt nobo end",
        "beg title the end\n pie whi Kb6 Rh1 bla Ka8 stip exact–#1 opt nobo end and more",
    ] {
        assert_eq!(output(input), expected, "{input}");
    }
}

#[test]
fn a_whole_keyword_beats_the_longer_ones_that_it_begins() {
    let heading = |words| {
        output(&format!("begin {MATE} twin {words} end"))
            .lines()
            .find(|line| line.starts_with("b)"))
            .unwrap()
            .to_owned()
    };
    assert_eq!(heading("cond circe"), "b) Circe  ");
    assert_eq!(heading("mirror A1↔H1"), "b) mirror a1<-->h1  ");
    assert_eq!(heading("cond circecl"), "b) Circe Clone  ");
    assert_eq!(heading("cond circe mirror rem h1"), "b) Circe Mirror  -wRh1  ");
    assert_eq!(heading("cond madrasi mirror a1<-->h1"), "b) Madrasi  mirror a1<-->h1  ");
}

#[test]
fn what_popeye_knows_and_we_do_not_is_refused_by_name() {
    for (words, cause) in [
        ("cond tibet", "the condition Tibet is not supported"),
        ("cond circe volc", "the modifier Volcanic is not supported"),
        ("cond anticirce assassin", "the modifier Assassin is not supported"),
        ("cond maximummer ultra", "the modifier Ultra is not supported"),
        ("pieces white UUa1", "the piece UU is not supported"),
        ("forsyth 7.uu", "the piece UU is not supported"),
        ("pieces white jigger Sa1", "the attribute Jigger is not supported"),
        ("pieces totalinvisible 2", "the colour TotalInvisible is not supported"),
        ("option nullmoves", "the option NullMoves is not supported"),
        ("sstip white 1a[#]", "the command SStipulation is not supported"),
        ("stip h##2", "the goal `##` is not supported"),
        ("cond volage pieces neutral Sa1", "Volage is not supported together with Neutral"),
    ] {
        assert_eq!(mistake(words), format!("input:2: {cause}"));
    }
    assert_eq!(
        run("anfang bedingung schlagschach ende").1,
        ["input:1: the condition Schlagschach is not supported"]
    );
    assert_eq!(
        run("debut option coupsvides fin").1,
        ["input:1: the option CoupsVides is not supported"]
    );
}

#[test]
fn a_mistake_names_its_line_and_cause() {
    for (words, cause) in [
        ("option varaitions", "did you mean Variations?"),
        ("cond anti", "more than one condition"),
        ("Steine weiss Sa1", "the first word made this input English"),
        ("pieces Sa1", "expected White, Black or Neutral"),
        ("pieces white Xa1", "no piece has the code `X`"),
        ("pieces white Sa9", "`Sa9` is not understood"),
        ("pieces white Ka1", "White has 2 royal pieces"),
        ("pieces white Qa1", "Black is in check but not to move"),
        ("forsyth 8/8/8/8/8/8/8/8S", "runs past the board"),
        ("forsyth 8/.é", "no piece has the code"),
        ("option enpassant e6", "the start, skipped and end squares"),
        ("option maxtime soon", "expected a whole number"),
        ("pieces white Sa1 cond hole a1", "a1 is not free"),
        ("cond diagramcirce symmetrycirce", "do not combine"),
        ("twin remove a1", "there is no piece on a1"),
        ("twin remove a8", "Black has no king"),
        ("twin shift a1 a2", "would leave the board"),
        ("twin rotate 45", "expected 90 or 180 or 270"),
        ("twin rotate -90", "expected 90 or 180 or 270"),
        ("stip h#1,5", "written with a point"),
        ("stip h# 1 5", "already has a length"),
        ("twin remove h1 continued", "the first word of a twin"),
        ("twin remove h1 pieces white Sa1", "must come before the twins"),
    ] {
        let found = mistake(words);
        assert!(found.starts_with("input:2: ") && found.contains(cause), "{words}: {found}");
    }
}

#[test]
fn one_bad_problem_or_twin_does_not_stop_the_others() {
    let input = format!(
        "begin cond tibet\ntitle the next one\nnext {MATE} twin remove a8 twin move h1 g1 next {MATE}"
    );
    let (output, mistakes) = run(&input);
    assert_eq!(
        output.lines().filter(|line| line.ends_with("# !")).collect::<Vec<_>>(),
        ["   1.Rh1-h8 # !", "   1.Rg1-g8 # !"]
    );
    assert!(output.contains("Partial solution") && !output.contains("finished"));
    assert_eq!(mistakes.len(), 3);
    assert!(mistakes[2].contains("ends without EndProblem"));
}

#[test]
fn no_cut_or_missing_character_makes_the_reader_panic() {
    let input = "beg author é\n fors 3.PA=p+.15/k pie whi cham R/Ba1 K b6 neu Gc3c4 cond promonly Q sent maximumtotal 3 hole d4 \
                 opt nontr 1 2 enpa e7e6e5 stip 2->ser-hzd43 zero rot 90 twin cont subs R Q mirror a1<-->h1 add bla Sd5 end";
    assert!(Reader::new(input, Keywords::built_in()).all(|problem| problem.is_ok()));
    for (at, character) in input.char_indices() {
        for text in
            [input[..at].to_owned(), [&input[..at], &input[at + character.len_utf8()..]].concat()]
        {
            for mistake in Reader::new(&text, Keywords::built_in()).filter_map(Result::err) {
                assert!(mistake.diagnose("input", &text).render(false).starts_with("error"));
            }
        }
    }
}

#[test]
fn what_is_over_a_limit_is_refused_in_few_words() {
    for (start, repeated, cause) in [
        ("pieces white S", "a1", "more than 256 pieces"),
        ("", "forsyth k ", "more than 256 covered pieces"),
        ("cond hole ", "a1", "more than 256 squares"),
        ("cond ", "hole a1 ", "more than 256 squares"),
        ("cond promonly ", "Q ", "more than 256 pieces"),
        ("stip z", "a1", "is not a stipulation"),
        ("", "twin ", "at most 1000 twins"),
    ] {
        let found = mistake(&(start.to_owned() + &repeated.repeat(1000)));
        assert!(found.contains(cause) && found.len() < 200, "{start}{repeated}: {found}");
    }
    let (_, mistakes) = run(&format!("begin {} end", "next\n".repeat(2000)));
    assert_eq!(mistakes.len(), 1001);
    assert!(mistakes[1000].contains("no more are read"));
}
