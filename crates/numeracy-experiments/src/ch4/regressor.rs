//! The regressors of section 4.2.3.

use anyhow::{Context, Result};
use numeracy_linear::{ElasticNet, ElasticNetParams, Features, Input, Matrix};
use numeracy_metrics::{RegressionErrors, mean, standard_deviation};

use super::{data::Data, details::Regressed, important_features::Extremes};

const L1_RATIOS: [f64; 3] = [0.9, 0.2, 0.04];
/// Each path has five alphas a decade, down to this share of its first.
const SPAN: f64 = 1e-4;
const STEPS: usize = 21;
/// A path stops after this many alphas that do no better on dev. Weak ones are slow to fit.
const PATIENCE: usize = 2;

/// One result for each target, or none if no regressor has this name.
pub(super) fn fit(model: &str, data: Data) -> Result<Vec<Regressed>> {
    let kb = data.kb(&data.tasks.targets);
    let inputs = match model {
        "mean" => Vec::new(),
        "kb" => kb,
        "label" => vec![Input::Label],
        "text" => vec![Input::TEXT],
        "all" => [kb, vec![Input::Label, Input::TEXT]].concat(),
        _ => return Ok(Vec::new()),
    };
    let data = data.masked();
    data.tasks
        .targets
        .iter()
        .map(|target| fit_target(&inputs, &data, target))
        .collect()
}

fn fit_target(inputs: &[Input], data: &Data, target: &str) -> Result<Regressed> {
    let [train, dev, evaluated] = data.regression(target);
    // The balance of the two penalties depends on the target's unit, unless it is standardised.
    let centre = mean(&train.truth).context("there are no training documents")?;
    let scale = standard_deviation(&train.truth)
        .filter(|&scale| scale > 0.0)
        .unwrap_or(1.0);
    let standard = |values: &[f64]| -> Vec<f64> {
        values
            .iter()
            .map(|value| (value - centre) / scale)
            .collect()
    };

    let features = Features::fit(inputs, &train.examples);
    let [x, dev_x, evaluated_x] =
        [&train, &dev, &evaluated].map(|sample| features.matrix(&sample.examples));
    let Choice {
        penalty, fitted, ..
    } = choose(&x, &standard(&train.truth), &dev_x, &standard(&dev.truth))?;
    Ok(Regressed {
        target: target.into(),
        training_documents: train.truth.len(),
        labels: evaluated
            .examples
            .iter()
            .map(|example| example.label.into())
            .collect(),
        truth: evaluated.truth,
        predicted: fitted
            .predict(&evaluated_x)?
            .iter()
            .map(|value| centre + scale * value)
            .collect(),
        penalty: (x.width() > 0).then_some(penalty),
        features: Extremes::of(features.names(), fitted.weights()),
    })
}

struct Choice {
    rmse: f64,
    penalty: (f64, f64),
    fitted: ElasticNet,
}

/// The fit with the least RMSE on dev.
fn choose(x: &Matrix, y: &[f64], dev_x: &Matrix, dev_y: &[f64]) -> Result<Choice> {
    let mut best: Option<Choice> = None;
    for l1_ratio in L1_RATIOS {
        let (mut previous, mut lowest) = (None, (0, f64::INFINITY));
        for (step, params) in ElasticNetParams::path(x, y, l1_ratio, SPAN, STEPS)?
            .into_iter()
            .enumerate()
        {
            let fitted = params.fit(x, y, previous.as_ref())?;
            let errors = RegressionErrors::new(dev_y, &fitted.predict(dev_x)?);
            let rmse = errors.context("there are no dev documents")?.rmse;
            if best.as_ref().is_none_or(|best| rmse < best.rmse) {
                best = Some(Choice {
                    rmse,
                    penalty: (params.alpha(), l1_ratio),
                    fitted: fitted.clone(),
                });
            }
            if rmse < lowest.1 {
                lowest = (step, rmse);
            } else if step >= lowest.0 + PATIENCE {
                break;
            }
            previous = Some(fitted);
        }
    }
    best.context("there are no penalties to try")
}
