//! Tables 4.8, 4.9 and 4.12: the features with the most positive and negative weights.

use numeracy_report::{Cell, Table};
use serde::{Deserialize, Serialize};

use super::{
    details::Findings,
    tables::{table, with_columns},
};
use crate::output::Output;

const SHOWN: usize = 10;

/// Features with their weights, the strongest first.
#[derive(Serialize, Deserialize)]
pub(super) struct Extremes {
    positive: Vec<(String, f64)>,
    negative: Vec<(String, f64)>,
}

impl Extremes {
    pub(super) fn of(names: &[String], weights: &[f64]) -> Self {
        let strongest = |sign: f64| {
            let mut found: Vec<_> = names
                .iter()
                .zip(weights)
                .filter(|&(_, weight)| sign * weight > 0.0)
                .collect();
            found.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
            found
                .into_iter()
                .take(SHOWN)
                .map(|(name, &weight)| (name.clone(), weight))
                .collect()
        };
        Self {
            positive: strongest(1.0),
            negative: strongest(-1.0),
        }
    }

    fn row(&self, name: &str) -> Vec<Cell> {
        // Not by commas, which are features too.
        let list = |features: &[(String, f64)]| {
            features
                .iter()
                .map(|(name, _)| name.as_str())
                .collect::<Vec<_>>()
                .join(" · ")
        };
        vec![
            name.into(),
            list(&self.positive).into(),
            list(&self.negative).into(),
        ]
    }
}

pub(super) fn classifiers(corpora: &[Findings], output: &mut Output) {
    for (number, model) in [("4.8", "text"), ("4.9", "text+kb")] {
        for corpus in corpora {
            if let Some(classified) = corpus.classifier(model) {
                let table = table(
                    number,
                    &format!("The strongest features of the {model} classifier"),
                    &corpus.data,
                );
                let rows = classified
                    .features
                    .iter()
                    .map(|(class, extremes)| extremes.row(class));
                output.report.table(rows.fold(
                    with_columns(table, "", ["label", "positive", "negative"]),
                    Table::row,
                ));
            }
        }
    }
}

pub(super) fn regressors(corpora: &[Findings], output: &mut Output) {
    for corpus in corpora {
        let fits = corpus.regressors().filter(|&(model, _)| model == "text");
        let rows: Vec<_> = fits
            .map(|(_, regressed)| regressed.features.row(&regressed.target))
            .collect();
        if !rows.is_empty() {
            let table = table(
                "4.12",
                "The strongest features of the text regressor",
                &corpus.data,
            );
            let table = rows.into_iter().fold(
                with_columns(table, "", ["target", "positive", "negative"]),
                Table::row,
            );
            output
                .report
                .table(table.note("UNKNUM is a masked numeral or number word."));
        }
    }
}
