//! `cargo xtask bench`: training against PyTorch, and the speed of what users run.

mod product;
mod pytorch;
mod race;
mod workload;

use anyhow::Result;
use numeracy_datasets::Store;
use serde_json::json;

use crate::{
    cli::{BenchArguments, Suite},
    output::Output,
};

pub(crate) fn run(arguments: &BenchArguments) -> Result<()> {
    let corpus = Store::from_env().load(&arguments.corpus)?;
    let (mut output, mut details) = (Output::new("Speed"), json!({"checksums": corpus.checksums}));
    if arguments.only != Some(Suite::Product) {
        details["race"] = race::run(arguments, &corpus, &mut output)?;
    }
    if arguments.only != Some(Suite::Race) {
        product::run(arguments, &corpus, &mut output)?;
    }
    output.write(&arguments.out, details)
}
