//! Table 4.7: the classifiers' scores for each class.

use numeracy_metrics::ConfusionMatrix;
use numeracy_report::{Cell, Table};

use super::{
    details::{Classified, Findings},
    tables::{model_rows, results_table, with_columns},
};
use crate::{outcome::Outcome, output::Output};

const TABLE: &str = "4.7";

pub(super) fn measure(classified: &Classified, outcome: &mut Outcome) {
    let Some(matrix) = ConfusionMatrix::new(&classified.truth, &classified.predicted) else {
        return;
    };
    for class in matrix.classes() {
        let scores = matrix.class(class);
        if scores.support() > 0 {
            outcome.push(TABLE, &format!("precision_{class}"), scores.precision());
            outcome.push(TABLE, &format!("recall_{class}"), scores.recall());
            outcome.push(TABLE, &format!("f1_{class}"), scores.f_score(1.0));
        }
    }
}

pub(super) fn report(corpora: &[Findings], output: &mut Output) {
    output
        .report
        .tables_beside(corpora.iter().filter_map(scores).collect());
}

fn scores(corpus: &Findings) -> Option<Table> {
    let ((_, any), classes) = (corpus.classifiers().next()?, &corpus.data.classes);
    let table = with_columns(
        results_table(TABLE, "Word prediction by class (%)", &corpus.data),
        "",
        ["", "model"],
    );
    let mut rows = Vec::new();
    for (heading, metric) in [
        ("precision", "precision"),
        ("recall", "recall"),
        ("F1", "f1"),
    ] {
        let metrics: Vec<_> = classes
            .iter()
            .map(|class| (format!("{metric}_{class}"), 100.0, 2))
            .collect();
        rows.extend(model_rows(corpus, TABLE, Some(heading), &metrics, f64::max));
    }
    let count = |class| {
        Cell::number(
            any.truth.iter().filter(|&label| label == class).count() as f64,
            0,
        )
    };
    rows.push(
        ["documents", ""]
            .map(Cell::from)
            .into_iter()
            .chain(classes.iter().map(count))
            .collect(),
    );
    Some(
        rows.into_iter()
            .fold(with_columns(table, "", classes), Table::row),
    )
}
