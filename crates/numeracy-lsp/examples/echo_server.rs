//! The language server on a toy model of echo reports, for trying an editor's set-up.

use numeracy_assist::Assistant;
use numeracy_lsp::{Error, Options, serve_stdio};

fn main() -> Result<(), Error> {
    serve_stdio(Assistant::example(), Options::default())
}
