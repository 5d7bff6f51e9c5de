//! Table 4.6: the classifiers' scores.

use numeracy_metrics::{Average, ConfusionMatrix};
use numeracy_report::Table;

use super::{
    details::{Classified, Findings},
    printed,
    tables::{model_rows, results_table, with_columns},
};
use crate::{outcome::Outcome, output::Output};

const TABLE: &str = "4.6";
const AVERAGES: [(&str, Average); 2] = [("macro", Average::Macro), ("weighted", Average::Weighted)];

pub(super) fn measure(classified: &Classified, outcome: &mut Outcome) {
    if let Some(matrix) = ConfusionMatrix::new(&classified.truth, &classified.predicted) {
        outcome.push(TABLE, "accuracy", matrix.accuracy());
        for (name, average) in AVERAGES {
            outcome.push(
                TABLE,
                &format!("{name}_precision"),
                matrix.precision(average),
            );
            outcome.push(TABLE, &format!("{name}_recall"), matrix.recall(average));
            outcome.push(TABLE, &format!("{name}_f1"), matrix.f_score(1.0, average));
        }
    }
}

pub(super) fn report(corpora: &[Findings], output: &mut Output) {
    let tables = corpora
        .iter()
        .filter_map(scores)
        .map(|table| output.main_table(table));
    let tables = tables.chain([printed::classification_scores()]).collect();
    output.report.tables_beside(tables);
}

fn scores(corpus: &Findings) -> Option<Table> {
    let (_, any) = corpus.classifiers().next()?;
    let mut table = with_columns(
        results_table(TABLE, "Word prediction (%)", &corpus.data),
        "",
        ["model", "accuracy"],
    );
    let mut metrics = vec![("accuracy".to_owned(), 100.0, 2)];
    for (name, _) in AVERAGES {
        table = with_columns(table, name, ["P", "R", "F1"]);
        metrics.extend(
            ["precision", "recall", "f1"].map(|metric| (format!("{name}_{metric}"), 100.0, 2)),
        );
    }
    let table = model_rows(corpus, TABLE, None, &metrics, f64::max)
        .into_iter()
        .fold(table, Table::row);
    let table = table.note(&format!(
        "{} training and {} {} documents. Compare by macro F1: accuracy rewards naming the commonest label, which \
         the class weights discourage.",
        any.training_documents,
        any.truth.len(),
        corpus.data.study.settings.evaluate,
    ));
    let chosen = corpus
        .classifiers()
        .filter_map(|(model, classified)| Some(format!("{model} {}", classified.l2?)));
    Some(match chosen.collect::<Vec<_>>().join(", ") {
        chosen if chosen.is_empty() => table,
        chosen => table.note(&format!("L2 penalty, chosen on dev: {chosen}.")),
    })
}
