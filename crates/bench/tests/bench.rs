//! The benchmarks, run against shell scripts that stand in for engines.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use serde_json::Value;

/// Runs the program with two engines, each given as the arms of a `case` on its input.
fn run(args: &str, engines: [&str; 2]) -> Output {
    let [ours, peer] = engines
        .map(|arms| format!("while read -r word rest; do case $word in {arms};; esac; done"));
    run_scripts(args, [&ours, &peer])
}

fn run_scripts(args: &str, scripts: [&str; 2]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_heterodox-bench"));
    command.args(args.split(' ')).env("HETERODOX_HOME", folder.path());
    for (name, script) in ["ours", "peer"].into_iter().zip(scripts) {
        let path = folder.path().join(name);
        std::fs::write(&path, format!("#!/bin/sh\n{script}")).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        command.arg(format!("--{name}")).arg(path);
    }
    command.output().unwrap()
}

#[test]
fn unequal_counts_are_an_error() {
    let [ours, peer] = [20_000_000, 20_000_001].map(|nodes| {
        format!(
            "uci) echo UCI_Variant var chess; echo uciok;; isready) echo readyok;; \
             go) echo Nodes searched: {nodes}"
        )
    });
    let args = "speed --games chess --only perft";
    assert!(run(args, [&ours, &ours]).status.success());
    let error = String::from_utf8(run(args, [&ours, &peer]).stderr).unwrap();
    assert!(error.contains("we count 20000000 and the peer counts 20000001"), "{error}");

    // In the same test, since a script cannot run while another thread's child holds it open.
    let problems = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&problems, r#"{"id": "first", "kind": "h#2", "input": ""}"#).unwrap();
    let args = format!("solve {} --rounds 1 --json", problems.path().display());
    let [one, two] = ["echo '  1.Ka8-b8 Rh1-h8 #'", "echo 1.Ka8-b8; echo 1.Ka8-a7"];
    let report: Value = serde_json::from_slice(&run_scripts(&args, [one, one]).stdout).unwrap();
    assert_eq!(
        (report["problems"][0]["lines"].as_u64(), &report["kinds"]["h#"]),
        (Some(1), &report["ratio"])
    );
    let error = String::from_utf8(run_scripts(&args, [one, two]).stderr).unwrap();
    assert!(error.contains("the peer prints 2 lines of play for first, and we print 1"), "{error}");
}
