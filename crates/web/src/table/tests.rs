use std::time::Duration;

use heterodox_catalog::Catalog;
use heterodox_formats::notation::read_move;
use heterodox_rules::Side;

use super::{NodeId, Table};
use crate::failure::Result;
use crate::room::Content;
use crate::store::Store;

const GAME: &str = "[HeterodoxMode \"game\"]\n";

fn table(pgn: &str) -> Table {
    Table::parse(&Store::new("saves".into(), Catalog::built_in()), "test", pgn).unwrap()
}

fn enter(table: &mut Table, from: NodeId, text: &str) -> Result<NodeId> {
    let mv = read_move(&table.tree.game_at(from)?, text).unwrap();
    table.enter(from, &[from.after(mv)])
}

fn sheet(table: &Table) -> String {
    let moves = table.tree.main_line().skip(1).map(|id| table.tree[id].entry.san.as_str());
    moves.collect::<Vec<_>>().join(" ")
}

#[test]
fn another_programs_tags_and_notes_are_written_back() {
    let moves =
        "{Hi} 1. e4 $14 {[%clk 0:01:00] [%eval 0.30] Best} (1. {Or} d4 d5 (1... f5)) 1... e5 1-0";
    let text = table(&format!("[Event \"Club\"]\n[TimeControl \"40/7200\"]\n\n{moves}")).write();
    let text = text.unwrap().replace('\n', " ");
    for part in ["[Event \"Club\"]", "[TimeControl \"40/7200\"]", moves] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn a_move_sent_twice_is_played_once_and_a_rival_is_refused() {
    let mut table = table(&format!("{GAME}*"));
    for _ in 0..2 {
        enter(&mut table, NodeId::ROOT, "e4").unwrap();
    }
    assert!(enter(&mut table, NodeId::ROOT, "d4").is_err());
    assert_eq!(table.tree.ids().count(), 2);
}

#[test]
fn nobody_moves_for_the_engine_and_a_take_back_undoes_its_whole_turn() {
    let tags = format!("{GAME}[Variant \"progressive\"]\n[HeterodoxBlackLevel \"3\"]\n");
    let mut table = table(&format!("{tags}1. e4 2. e5 a6 3. Bc4 Qf3 h3 4. a5 *"));
    let tip = table.tree.tip();
    assert!(enter(&mut table, tip, "a4").is_err());
    table.take_back(tip).unwrap();
    assert_eq!(sheet(&table), "e4 e5 a6 Bc4 Qf3");
}

#[test]
fn the_increment_comes_once_a_turn() {
    let clocks =
        "[TimeControl \"60+100\"]\n[HeterodoxWhiteTime \"60\"]\n[HeterodoxBlackTime \"60\"]";
    let mut table = table(&format!("{GAME}[Variant \"progressive\"]\n{clocks}\n1. e4 2. e5 a6 *"));
    table.run_clocks();
    for (text, most) in [("a3", 60), ("b3", 60), ("c3", 160)] {
        let tip = table.tree.tip();
        enter(&mut table, tip, text).unwrap();
        let left = table.clocks.unwrap().left(Side::White);
        assert!((Duration::from_secs(most - 50)..=Duration::from_secs(most)).contains(&left));
    }
}

/// At 0.7, 2 and 6 pawns the expected scores are 0.56, 0.68 and 0.90.
#[test]
fn a_move_is_marked_by_what_it_costs_its_own_side() {
    let table = table(
        "{[%eval 0]} 1. a3 {[%eval -0.7]} a6 {[%eval -2]} 2. b3 {[%eval -6] [%best b6]} \
         b6 {[%eval 0.7]} 3. c3 {[%eval 0.7]} c6 {[%eval 2]} *",
    );
    let marks: Vec<_> = table.tree.main_line().skip(1).map(|id| table.tree.mark(id)).collect();
    assert_eq!(marks, [Some("inaccuracy"), None, Some("blunder"), None, None, Some("mistake")]);
}
