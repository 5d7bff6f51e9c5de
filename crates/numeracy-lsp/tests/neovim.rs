//! The example server, driven by a real editor.

use std::{env, path::Path, process::Command};

#[test]
#[ignore = "needs nvim 0.11 or later on PATH"]
fn neovim_completes_checks_fixes_and_dismisses() {
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    // `cargo test --tests` builds no example, and an old binary would prove nothing. Asking as
    // this test was asked for reuses its dependencies.
    let build = Command::new(env!("CARGO"))
        .args(["build", "--example=echo_server", "--message-format=json"])
        .current_dir(home)
        .output()
        .unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    let server = String::from_utf8_lossy(&build.stdout).lines().rev().find_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(String::from)
    });

    let state = tempfile::tempdir().unwrap();
    let output = Command::new("nvim")
        .args(["--clean", "--headless", "-l"])
        .arg(home.join("tests/neovim.lua"))
        .arg(server.expect("cargo names the example's binary"))
        .env("XDG_STATE_HOME", state.path())
        .output()
        .expect("nvim is not on PATH");
    let said = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&said);
    assert!(output.status.success() && said.contains("all passed"), "{said}");
}
