//! Table 5.4: perplexities, adjusted and not.

use numeracy_lm::Evaluation;

use super::printed;
use crate::{
    outcome::Outcome,
    output::Output,
    results::{Column, Group, Results, model_table},
};

const TABLE: &str = "5.4";
const COLUMNS: [Column; 6] = [
    Column::new("PP all", "pp_all", 2).lowest_is_best(),
    Column::new("APP all", "app_all", 2).lowest_is_best(),
    Column::new("PP words", "pp_words", 2).lowest_is_best(),
    Column::new("APP words", "app_words", 2).lowest_is_best(),
    Column::new("PP numerals", "pp_numerals", 2).lowest_is_best(),
    Column::new("APP numerals", "app_numerals", 2).lowest_is_best(),
];

pub(super) fn measure(evaluation: &Evaluation, outcome: &mut Outcome) {
    for (subset, perplexity) in [
        ("all", &evaluation.all),
        ("words", &evaluation.words),
        ("numerals", &evaluation.numerals),
    ] {
        outcome.push(TABLE, &format!("pp_{subset}"), perplexity.pp());
        outcome.push(TABLE, &format!("app_{subset}"), perplexity.app());
    }
}

pub(super) fn report(results: &[Results], output: &mut Output) {
    let groups: Vec<Group> = results.iter().map(Group::of).collect();
    let title = format!(
        "Perplexity (PP) and adjusted perplexity (APP) on the {} fold",
        results[0].study.settings.evaluate
    );
    let table = model_table(TABLE, &title, &COLUMNS, &groups).note(
        "Lower is better. In APP, an unknown token's probability is shared among the fold's unknown types of its class.",
    );
    let table = output.main_table(table);
    output
        .report
        .tables_beside(vec![table, printed::perplexities()]);
}
