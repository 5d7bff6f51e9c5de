//! Figure 4.2: the confusion matrix of `text+kb`.

use numeracy_metrics::ConfusionMatrix;
use numeracy_report::{Figure, Panel};

use super::details::Findings;
use crate::output::Output;

pub(super) fn report(corpus: &Findings, output: &mut Output) {
    let classified = corpus.classifier("text+kb");
    let Some(matrix) =
        classified.and_then(|found| ConfusionMatrix::new(&found.truth, &found.predicted))
    else {
        return;
    };
    let (study, classes) = (corpus.data.study, &corpus.data.classes);
    let support = |class| matrix.class(class).support();
    // A class without documents gets a row of NaN, which is drawn as missing.
    let row = |truth| {
        classes
            .iter()
            .map(|given| matrix.count(truth, given) as f64 / support(truth) as f64)
            .collect()
    };
    let names = classes
        .iter()
        .map(|class| format!("{class} ({})", support(class)))
        .collect();
    let panel = Panel::heatmap(
        "",
        names,
        classes.clone(),
        classes.iter().map(row).collect(),
        (0.0, 1.0),
    );

    let title = format!(
        "Figure 4.2. Confusion matrix of text+kb on the {} fold, {}",
        study.settings.evaluate,
        study.label()
    );
    let figure = Figure::new(&format!("figure-4.2-{}", study.corpus.name), &title).panel(panel);
    output.report.figure(figure.note(
        "A row is a true label, with its documents, and sums to 1. A column is a predicted label.",
    ));
}
