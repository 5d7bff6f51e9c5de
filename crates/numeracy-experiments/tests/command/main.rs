//! The program as `cargo xtask` starts it. This file holds what the tests share.

#[cfg(feature = "wgpu")]
mod gpu;
mod mistakes;
mod regress;
mod report;
mod runs;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

const TINY: &str = "--set width=6 --set epochs=1 --set batch_size=16";

/// A folder with a table of reports, whose words include some that are special to a page or a shell.
fn workplace() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let row = |i: usize| {
        format!(
            "<b>Age</b> {} \u{1b}[31m EF = {}.{} case {i},{}\n",
            20 + i % 9,
            50 + i % 7,
            i % 3,
            20 + i % 9
        )
    };
    fs::write(
        folder.path().join("own.csv"),
        format!("text,age\n{}", (0..120).map(row).collect::<String>()),
    )
    .unwrap();
    folder
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_numeracy-experiments"));
    command.current_dir(folder).args(line.split_whitespace());
    command
}

fn succeed(command: &mut Command) -> (String, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    let stderr = String::from_utf8(stderr).unwrap();
    assert!(status.success(), "{stderr}");
    (String::from_utf8(stdout).unwrap(), stderr)
}

fn fail(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{stderr}");
    stderr
}

fn ch6(folder: &TempDir, flags: &str) -> Command {
    command(
        folder.path(),
        &format!("experiment ch6 --corpus own.csv {TINY} {flags}"),
    )
}

fn results(out: &Path) -> Value {
    serde_json::from_slice(&fs::read(out.join("results.json")).unwrap()).unwrap()
}

fn value(results: &Value, model: &str, metric: &str) -> f64 {
    let mut rows = results["rows"].as_array().unwrap().iter();
    rows.find(|row| row["model"] == model && row["metric"] == metric)
        .unwrap()["value"]
        .as_f64()
        .unwrap()
}

fn run_folder(out: &Path, model: &str) -> PathBuf {
    let results = results(out);
    let run = results["runs"]
        .as_array()
        .unwrap()
        .iter()
        .find(|run| run["model"] == model)
        .unwrap();
    out.join(run["folder"].as_str().unwrap())
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}
