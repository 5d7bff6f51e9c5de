//! The server, driven by a real editor.

use std::{env, io, path::Path, process::Command};

use numeracy_assist::Assistant;
use numeracy_lsp::{Options, serve};

/// Set for the copies of this program that Neovim starts as its server.
const AS_SERVER: &str = "NUMERACY_LSP_TEST_SERVER";
/// The test harness prints on standard output, so the server answers on standard error, and the
/// shell puts that in its place.
const SERVER: &str = r#"exec "$0" --ignored --nocapture 2>&1 >/dev/null"#;

#[test]
#[ignore = "needs nvim 0.11 or later on PATH"]
fn neovim_completes_checks_fixes_and_dismisses() {
    if env::var_os(AS_SERVER).is_some() {
        let (assistant, options) = (Assistant::example(), Options::default());
        return serve(assistant, options, io::stdin(), io::stderr()).unwrap();
    }
    let state = tempfile::tempdir().unwrap();
    let output = Command::new("nvim")
        .args(["--clean", "--headless", "-l"])
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/neovim.lua"))
        .args(["sh", "-c", SERVER])
        .arg(env::current_exe().unwrap())
        .env(AS_SERVER, "1")
        .env("XDG_STATE_HOME", state.path())
        .output()
        .expect("nvim is not on PATH");
    let said = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&said);
    assert!(
        output.status.success() && said.contains("all passed"),
        "{said}"
    );
}
