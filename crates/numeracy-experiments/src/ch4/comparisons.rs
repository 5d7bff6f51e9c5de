//! Tables 4.6a and 4.10a: paired bootstrap intervals for the main comparisons.

use numeracy_datasets::LinearTasks;
use numeracy_metrics::{Bootstrap, mean};

use super::{
    details::{Classified, Findings, Regressed},
    tables::of_target,
};
use crate::{
    intervals::{self, Comparison, Contrast},
    output::Output,
};

const CLASSIFIERS: [[&str; 2]; 2] = [["text+kb", "text"], ["kb", "majority"]];
const REGRESSORS: [[&str; 2]; 4] = [
    ["text", "kb"],
    ["text", "mean"],
    ["all", "kb"],
    ["all", "mean"],
];

/// For each class, its right answers, then its truths and predictions together.
type ClassSums = [f64; 2 * LinearTasks::MAX_LABELS];

pub(super) fn classifiers(corpora: &[Findings], output: &mut Output) {
    let compare = |(corpus, pair): (_, [&'static str; 2])| {
        let corpus: &Findings = corpus;
        let [a, b] =
            pair.map(|model| Some(class_sums(&corpus.data.classes, corpus.classifier(model)?)));
        let interval = Bootstrap::new(0).paired(&a?, &b?, |a, b| macro_f1(a) - macro_f1(b))?;
        Some(Comparison {
            study: corpus.data.study,
            pair,
            heading: "macro F1".into(),
            metric: "macro_f1".into(),
            contrast: Contrast::Difference,
            interval,
        })
    };
    let pairs = corpora
        .iter()
        .flat_map(|corpus| CLASSIFIERS.map(|pair| (corpus, pair)));
    intervals::table(
        "4.6a",
        "Macro F1 is a fraction here, and above zero favours the model.",
        pairs.filter_map(compare).collect(),
        output,
    );
}

pub(super) fn regressors(corpora: &[Findings], output: &mut Output) {
    let mut comparisons = Vec::new();
    for corpus in corpora {
        let (study, tasks) = (corpus.data.study, corpus.data.tasks);
        for target in &tasks.targets {
            comparisons.extend(REGRESSORS.into_iter().filter_map(|pair| {
                let [a, b] = pair.map(|model| corpus.regressor(model, target).map(squared_errors));
                let interval = Bootstrap::new(0).paired(&a?, &b?, |a, b| rmse(a) - rmse(b))?;
                let (heading, metric) = (
                    format!("RMSE of {target}"),
                    of_target("rmse", target, tasks),
                );
                Some(Comparison {
                    study,
                    pair,
                    heading,
                    metric,
                    contrast: Contrast::Difference,
                    interval,
                })
            }));
        }
    }
    intervals::table(
        "4.10a",
        "Below zero favours the model.",
        comparisons,
        output,
    );
}

fn class_sums(classes: &[String], classified: &Classified) -> Vec<ClassSums> {
    let sums = |(truth, predicted): (&String, &String)| {
        let mut sums = [0.0; _];
        for (class, pair) in classes.iter().zip(sums.chunks_exact_mut(2)) {
            let (is_true, is_given) = (f64::from(class == truth), f64::from(class == predicted));
            pair.copy_from_slice(&[is_true * is_given, is_true + is_given]);
        }
        sums
    };
    classified
        .truth
        .iter()
        .zip(&classified.predicted)
        .map(sums)
        .collect()
}

/// Over the classes that occur, as in Table 4.6.
fn macro_f1(sums: ClassSums) -> f64 {
    let occurring = sums.chunks_exact(2).filter(|pair| pair[1] > 0.0);
    mean(
        &occurring
            .map(|pair| 2.0 * pair[0] / pair[1])
            .collect::<Vec<_>>(),
    )
    .unwrap_or(f64::NAN)
}

fn squared_errors(regressed: &Regressed) -> Vec<[f64; 2]> {
    let pairs = regressed.truth.iter().zip(&regressed.predicted);
    pairs
        .map(|(truth, predicted)| [(truth - predicted).powi(2), 1.0])
        .collect()
}

fn rmse([squares, count]: [f64; 2]) -> f64 {
    (squares / count).sqrt()
}

#[cfg(test)]
mod tests {
    use numeracy_metrics::{Average, ConfusionMatrix};

    use super::*;

    #[test]
    fn macro_f1_from_sums_is_that_of_the_confusion_matrix() {
        // `c` is never true, `d` never predicted, and `e` neither.
        let [classes, truth, predicted] = ["abcde", "aaabbd", "aacbaa"]
            .map(|labels| labels.chars().map(String::from).collect::<Vec<_>>());
        let expected = ConfusionMatrix::new(&truth, &predicted)
            .unwrap()
            .f_score(1.0, Average::Macro);
        let sums = class_sums(
            &classes,
            &Classified {
                truth,
                predicted,
                ..Classified::default()
            },
        );
        let interval = Bootstrap::new(0).paired(&sums, &sums, |sums, _| macro_f1(sums));
        approx::assert_relative_eq!(interval.unwrap().estimate, expected);
    }
}
