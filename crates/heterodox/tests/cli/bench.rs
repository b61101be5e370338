use crate::kit::{json, output};

#[test]
fn the_signature_is_the_same_in_every_run_and_on_every_processor() {
    let nodes = json(&output(&["bench", "--json"]))["nodes"].as_u64().unwrap();
    assert!(nodes > 100_000);
    assert!(output(&["bench", "--portable"]).starts_with(&format!("{nodes} nodes ")));
}
