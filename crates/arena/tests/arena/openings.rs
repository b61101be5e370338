use std::collections::HashSet;

use heterodox_arena::random_opening;
use heterodox_catalog::Catalog;
use heterodox_formats::definition::Choices;
use heterodox_rules::{Bits, Game};

fn start(name: &str) -> Game {
    Catalog::built_in().load(name, &Choices::default()).unwrap().game
}

#[test]
fn an_opening_is_whole_plies_of_a_game_that_goes_on() {
    for name in ["xiangqi", "duck", "amazons", "refusal", "losing", "progressive-scottish"] {
        let start = start(name);
        for seed in 0..3 {
            let (mut game, mut plies) = (start.clone(), 0);
            for mv in random_opening(&start, 5, seed).unwrap() {
                game.play(mv);
                plies += u32::from(game.owed().is_none());
            }
            assert_eq!((plies, game.owed().is_some(), game.outcome()), (5, false, None), "{name}");
        }
    }
}

#[test]
fn openings_are_calm_and_decided_by_the_seed() {
    let start = start("chess");
    let openings: HashSet<_> = (0..20).map(|seed| random_opening(&start, 8, seed)).collect();
    assert_eq!(openings.len(), 20);
    assert!(openings.contains(&random_opening(&start, 8, 7)));
    for opening in openings {
        let mut game = start.clone();
        opening.unwrap().into_iter().for_each(|mv| game.play(mv));
        assert_eq!(game.fen().split(' ').next().unwrap().matches(char::is_alphabetic).count(), 32);
        assert!(game.legal_moves().iter().all(|&mv| game.victims(mv).is_empty()));
    }
}

#[test]
fn there_is_no_opening_where_every_move_ends_the_game() {
    let mut game = start("chess");
    game.set_fen("7k/8/8/8/8/8/6q1/7K w - - 0 1").unwrap();
    assert_eq!(random_opening(&game, 1, 1), None);
}
