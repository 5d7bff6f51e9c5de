//! Training `soft` on the CPU, in a race against plain PyTorch.

use anyhow::Result;
use numeracy_datasets::Corpus;
use numeracy_metrics::{median, percentile};
use numeracy_report::{Cell, Table};
use serde_json::{Value, json};

use super::{pytorch::PyTorch, workload::Workload};
use crate::{cli::BenchArguments, outcome::Outcome, output::Output, provenance, study};

/// Gives the peer's version and the settings.
pub(super) fn run(
    arguments: &BenchArguments,
    corpus: &Corpus,
    output: &mut Output,
) -> Result<Value> {
    let (rounds, batches) = if arguments.quick { (1, 2) } else { (5, 24) };
    let workload = Workload::new(corpus, batches)?;
    let peer = PyTorch::prepare(&arguments.python, &workload)?;

    // The two take turns, so that a machine that drifts slows both.
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for round in 1..=rounds {
        ours.push(workload.tokens_per_second()?);
        theirs.push(peer.tokens_per_second()?);
        tracing::info!(
            "round {round} of {rounds}: {:.0} and {:.0} tokens/s",
            ours[round - 1],
            theirs[round - 1]
        );
    }

    let title = format!(
        "Training soft on {}, in tokens a second",
        study::label(corpus)
    );
    let mut table = Table::new("speed", &title);
    for column in [
        "implementation",
        "median",
        "slowest",
        "fastest",
        "times PyTorch",
    ] {
        table = table.column("", column);
    }
    for (name, speeds) in [("numeracy", &ours), ("pytorch", &theirs)] {
        let mut outcome = Outcome::default();
        outcome.push("speed", "train_tokens_per_s", median(speeds));
        output.record(&corpus.name, &format!("soft@{name}"), 0, &outcome);
        let [middle, slowest, fastest] = [50.0, 0.0, 100.0]
            .map(|at| percentile(speeds, at).map_or(Cell::empty(), |speed| Cell::number(speed, 0)));
        let ratio = median(speeds)
            .zip(median(&theirs))
            .map_or(Cell::empty(), |(speed, peer)| Cell::number(speed / peer, 2));
        table = table.row(vec![name.into(), middle, slowest, fastest, ratio]);
    }
    let method = format!(
        "{} {rounds} rounds in turn; PyTorch {}; {}.",
        workload.describe(),
        peer.version,
        provenance::machine()
    );
    let table = output.main_table(
        table
            .note(&method)
            .note("Both give the same loss from the same weights."),
    );
    output.report.table(table);
    Ok(json!({"pytorch": peer.version, "settings": workload.training}))
}
