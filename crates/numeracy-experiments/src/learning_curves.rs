//! Perplexity by epoch.

use numeracy_model::Epoch;
use numeracy_report::{Figure, Panel};

use crate::{output::Output, results::Results};

type Loss = fn(&Epoch) -> f64;

/// `remark` says what to bear in mind in this chapter.
pub(crate) fn report(remark: &str, results: &[Results], output: &mut Output) {
    let trained =
        |results: &Results, model: &str| results.outcomes(model)[0].training.epochs.clone();
    if results[0]
        .models()
        .iter()
        .all(|model| trained(&results[0], model).is_empty())
    {
        return;
    }
    let mut figure = Figure::new(&format!("learning-curves-{}", results[0].study.chapter.name()), "Learning curves")
        .note(&format!("First seed, all tokens, unadjusted. Training perplexity is the mean over the epoch. {remark}"));
    let folds: [(&str, Loss); 2] = [
        ("train", |epoch| epoch.train_loss),
        ("dev", |epoch| epoch.dev_loss),
    ];
    for (results, (fold, loss)) in results
        .iter()
        .flat_map(|results| folds.map(|fold| (results, fold)))
    {
        let mut panel = Panel::lines(
            &format!("{}, {fold}", results.study.label()),
            "epoch",
            "perplexity",
        )
        .log_y();
        for model in results.models() {
            let points: Vec<_> = (1..)
                .map(f64::from)
                .zip(
                    trained(results, model)
                        .iter()
                        .map(|epoch| loss(epoch).exp()),
                )
                .collect();
            if !points.is_empty() {
                panel = panel.series(model, points);
            }
        }
        figure = figure.panel(panel);
    }
    output.report.figure(figure);
}
