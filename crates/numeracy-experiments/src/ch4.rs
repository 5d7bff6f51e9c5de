//! Chapter 4: predicting words from numbers, and numbers from words.

mod class_errors;
mod class_scores;
mod classification_scores;
mod classifier;
mod comparisons;
mod confusion;
mod data;
mod decision_areas;
mod details;
mod histograms;
mod important_features;
mod label_statistics;
mod printed;
mod regression_errors;
mod regressor;
mod tables;

use std::time::Instant;

use anyhow::Result;

use self::{
    data::Data,
    details::{Details, Findings},
};
use crate::{
    chapter::Chapter, outcome::Outcome, output::Output, progress::Task, results::Results, run::Run,
    settings::Settings, study::Study,
};

pub(crate) struct Chapter4;

impl Chapter for Chapter4 {
    fn name(&self) -> &'static str {
        "ch4"
    }

    fn models(&self) -> Vec<String> {
        ["majority", "mean", "kb", "label", "text", "text+kb", "all"]
            .map(String::from)
            .into()
    }

    fn is_seeded(&self, _model: &str) -> bool {
        false
    }

    fn settings(&self) -> Settings {
        Settings::default()
    }

    fn check(&self, study: &Study) -> Result<()> {
        Data::new(study)?.check()
    }

    fn card_section(&self, study: &Study) -> String {
        let mut tasks = study.corpus.card.ch4.clone();
        // Rewording the caveat changes no result.
        tasks.iter_mut().for_each(|tasks| tasks.caveat.clear());
        format!("{tasks:?}")
    }

    fn measure(&self, run: &Run, task: &Task) -> Result<Outcome> {
        let (started, data) = (Instant::now(), Data::new(run.study)?);
        let (tasks, mut outcome) = (data.tasks, Outcome::default());
        let classified = classifier::fit(&run.model, &data)?;
        if let Some(classified) = &classified {
            classification_scores::measure(classified, &mut outcome);
            class_scores::measure(classified, &mut outcome);
        }
        task.reach(0.5);
        let regressed = regressor::fit(&run.model, data)?;
        for regressed in &regressed {
            regression_errors::measure(tasks, regressed, &mut outcome);
            class_errors::measure(tasks, regressed, &mut outcome);
        }
        outcome.details = serde_json::to_value(Details::new(classified, regressed))?;
        outcome.training.seconds = started.elapsed().as_secs_f64();
        Ok(outcome)
    }

    fn report(&self, results: &[Results], output: &mut Output) -> Result<()> {
        let corpora = results
            .iter()
            .map(Findings::new)
            .collect::<Result<Vec<_>>>()?;
        output.report.heading("Chapter 4: words and numbers");
        output.report.paragraph(
            "Linear models that predict a graded word from a record's numbers, and those numbers from the text, from \
             chapter 4 of G. Spithourakis, Numeracy of Language Models (2019). The thesis's corpus is not public, so \
             its printed values come from other data: compare the order of the models, not the values. No model here \
             depends on a seed.",
        );
        for Findings { data, .. } in corpora
            .iter()
            .filter(|corpus| !corpus.data.tasks.caveat.is_empty())
        {
            output
                .report
                .paragraph(&format!("{}: {}", data.study.label(), data.tasks.caveat));
        }
        label_statistics::report(&corpora, output);

        if corpora
            .iter()
            .any(|corpus| corpus.classifiers().next().is_some())
        {
            output.report.heading("Chapter 4: from numbers to words");
            classification_scores::report(&corpora, output);
            comparisons::classifiers(&corpora, output);
            class_scores::report(&corpora, output);
            corpora
                .iter()
                .for_each(|corpus| confusion::report(corpus, output));
            important_features::classifiers(&corpora, output);
            corpora
                .iter()
                .for_each(|corpus| decision_areas::report(corpus, output));
        }
        if corpora
            .iter()
            .any(|corpus| corpus.regressors().next().is_some())
        {
            output.report.heading("Chapter 4: from words to numbers");
            regression_errors::report(&corpora, output);
            comparisons::regressors(&corpora, output);
            class_errors::report(&corpora, output);
            important_features::regressors(&corpora, output);
            corpora
                .iter()
                .for_each(|corpus| histograms::report(&corpus.data, output));
        }
        Ok(())
    }
}
