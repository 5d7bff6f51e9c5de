//! Table 4.11: the regressors' errors among the documents of each label.

use std::collections::BTreeMap;

use numeracy_datasets::LinearTasks;
use numeracy_metrics::RegressionErrors;
use numeracy_report::{Cell, Table};

use super::{
    details::{Findings, Regressed},
    tables::{model_rows, of_target, results_table, with_columns},
};
use crate::{outcome::Outcome, output::Output};

const TABLE: &str = "4.11";

pub(super) fn measure(tasks: &LinearTasks, regressed: &Regressed, outcome: &mut Outcome) {
    let mut groups: BTreeMap<&str, (Vec<f64>, Vec<f64>)> = BTreeMap::new();
    for ((label, &truth), &predicted) in regressed
        .labels
        .iter()
        .zip(&regressed.truth)
        .zip(&regressed.predicted)
    {
        groups
            .entry(label)
            .or_default()
            .extend([(truth, predicted)]);
    }
    for (label, (truth, predicted)) in groups {
        let rmse = RegressionErrors::new(&truth, &predicted).map(|errors| errors.rmse);
        outcome.push(TABLE, &metric(tasks, &regressed.target, label), rmse);
    }
}

pub(super) fn report(corpora: &[Findings], output: &mut Output) {
    output
        .report
        .tables_beside(corpora.iter().map(errors).collect());
}

fn errors(corpus: &Findings) -> Table {
    let (data, labels) = (&corpus.data, corpus.data.labels());
    let table = with_columns(
        results_table(TABLE, "RMSE by label", data),
        "",
        ["target", "model"],
    );
    let mut rows = Vec::new();
    for target in &data.tasks.targets {
        let metrics: Vec<_> = labels
            .iter()
            .map(|label| (metric(data.tasks, target, label), 1.0, 2))
            .collect();
        rows.extend(model_rows(corpus, TABLE, Some(target), &metrics, f64::min));
        if let Some((_, any)) = corpus
            .regressors()
            .find(|(_, regressed)| regressed.target == *target)
        {
            let count = |label: &&str| {
                Cell::number(
                    any.labels.iter().filter(|found| found == label).count() as f64,
                    0,
                )
            };
            rows.push(
                [target, "documents"]
                    .map(Cell::from)
                    .into_iter()
                    .chain(labels.iter().map(count))
                    .collect(),
            );
        }
    }
    let table = rows
        .into_iter()
        .fold(with_columns(table, "", labels), Table::row);
    table.note("The thesis's values are not shown, because the columns of its table are permuted.")
}

fn metric(tasks: &LinearTasks, target: &str, label: &str) -> String {
    format!("{}_{label}", of_target("rmse", target, tasks))
}
