//! Tables B.1 and B.2: adjusted perplexity, in all and by kind of numeral.

use numeracy_lm::Evaluation;
use numeracy_metrics::Perplexity;
use numeracy_text::{Class, Numeral, Reader, Role};

use super::groups;
use crate::{
    outcome::Outcome,
    output::Output,
    results::{Column, Results, model_table},
    study::{Study, TOKENIZER},
};

pub(super) const TABLE: &str = "B.1";
const KINDS_TABLE: &str = "B.2";

const COLUMNS: [Column; 3] = [
    Column::new("all", "app_all", 2).lowest_is_best(),
    Column::new("words", "app_words", 2).lowest_is_best(),
    Column::new("numerals", "app_numerals", 2).lowest_is_best(),
];
const KIND_COLUMNS: [Column; 4] = [
    Column::new("date parts", "app_date_parts", 1).lowest_is_best(),
    Column::new("identifiers", "app_identifiers", 1).lowest_is_best(),
    Column::new("integers", "app_integers", 1).lowest_is_best(),
    Column::new("decimals", "app_decimals", 1).lowest_is_best(),
];
pub(super) const KINDS: [&str; 4] = ["date_parts", "identifiers", "integers", "decimals"];

/// A place in [`KINDS`].
pub(super) fn kind(role: Option<Role>, is_decimal: bool) -> usize {
    match role {
        Some(Role::DatePart | Role::TimePart) => 0,
        Some(Role::Identifier) => 1,
        _ => 2 + usize::from(is_decimal),
    }
}

pub(super) fn measure(study: &Study, evaluation: &Evaluation, outcome: &mut Outcome) {
    for (subset, of) in [
        ("all", evaluation.all),
        ("words", evaluation.words),
        ("numerals", evaluation.numerals),
    ] {
        outcome.push(TABLE, &format!("app_{subset}"), of.app());
    }
    let mut by_kind = [Perplexity::default(); KINDS.len()];
    for (document, scores) in study.evaluated().iter().zip(&evaluation.scores) {
        let readings = Vec::from_iter(Reader::new(TOKENIZER.locale()).numerals(&document.text));
        for (spanned, &score) in TOKENIZER.spans(&document.text).zip(scores) {
            if let Some(precision) = spanned.token.numeral().map(Numeral::precision) {
                let around = readings.get(
                    readings.partition_point(|reading| reading.span.end <= spanned.span.start),
                );
                let around = around.filter(|reading| reading.span.start < spanned.span.end);
                let kind = kind(around.map(|reading| reading.kind.role()), precision > 0);
                by_kind[kind].push(evaluation.adjusted_log_prob(score, Class::Numeral));
            }
        }
    }
    for (kind, of) in KINDS.into_iter().zip(by_kind) {
        outcome.push(KINDS_TABLE, &format!("app_{kind}"), of.pp());
        outcome.push(KINDS_TABLE, kind, of.tokens() as f64);
    }
}

pub(super) fn report(results: &[Results], output: &mut Output) {
    let Some(groups) = groups(results, TABLE) else {
        return;
    };
    let fold = results[0].study.settings.evaluate;
    let table = model_table(TABLE, &format!("Adjusted perplexity (APP) on the {fold} fold"), &COLUMNS, &groups).note(
        "Lower is better. An unknown token's probability is shared among the fold's unknown types of its class. \
         grounded gives an unknown word that the document already holds a probability of its own.",
    );
    let table = output.main_table(table);
    output.report.table(table);

    let counts = groups.iter().map(|group| {
        let counts = KINDS.map(|kind| {
            group.models[0].1[0]
                .get(KINDS_TABLE, kind)
                .unwrap_or(0.0)
                .to_string()
        });
        format!("{} in {}", counts.join(", "), group.label)
    });
    let title = format!("APP by kind of numeral on the {fold} fold");
    let table = model_table(KINDS_TABLE, &title, &KIND_COLUMNS, &groups).note(&format!(
        "The careful reader tells the kinds apart; a time's parts count as date parts. Numerals of each kind: {}.",
        Vec::from_iter(counts).join("; ")
    ));
    let table = output.main_table(table);
    output.report.table(table);
}
