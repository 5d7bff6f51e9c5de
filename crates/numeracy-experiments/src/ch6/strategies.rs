//! Table 6.4: the numerals for which `combination` leans on each strategy.

use std::collections::BTreeMap;

use anyhow::Result;
use numeracy_model::HeadKind;
use numeracy_report::{Cell, Table};
use numeracy_text::Numeral;

use super::{
    occurrences::{self, Occurrence},
    printed,
};
use crate::{output::Output, results::Results};

const STRATEGIES: [&str; 3] = ["h-soft", "d-RNN", "MoG"];
const NUMERALS: usize = 15;
const SNIPPETS: usize = 3;
/// The mean weight of a numeral seen once is the weight of one context, which crowds out the rest.
const MIN_COUNT: usize = 2;

pub(super) fn report(results: &Results, output: &mut Output) -> Result<()> {
    let Some(model) = results.load(HeadKind::Combination)? else {
        return Ok(());
    };
    let (study, label) = (results.study, results.study.label());
    let mut seen: BTreeMap<Numeral, Vec<(Occurrence, Vec<f32>)>> = BTreeMap::new();
    for (occurrences, states) in occurrences::with_states(study, &model) {
        for (occurrence, weights) in occurrences
            .into_iter()
            .zip(model.strategy_weights(&states).unwrap_or_default())
        {
            seen.entry(occurrence.numeral.clone())
                .or_default()
                .push((occurrence, weights));
        }
    }

    let title = format!("Table 6.4. Numerals for each strategy of the combination, {label}");
    let mut table =
        Table::new(&format!("table-6.4-{}", study.corpus.name), &title).column("", "strategy");
    table = ["mean weight", "numerals", "snippets"]
        .into_iter()
        .fold(table, |table, column| table.column(&label, column));
    for (strategy, name) in STRATEGIES.into_iter().enumerate() {
        let total = |uses: &[(Occurrence, Vec<f32>)]| {
            uses.iter()
                .map(|(_, weights)| f64::from(weights[strategy]))
                .sum::<f64>()
        };
        let mean = |uses: &[(Occurrence, Vec<f32>)]| total(uses) / uses.len() as f64;
        let overall = seen.values().map(|uses| total(uses)).sum::<f64>()
            / seen.values().map(Vec::len).sum::<usize>() as f64;

        let mut ranked: Vec<_> = seen
            .iter()
            .filter(|(_, uses)| uses.len() >= MIN_COUNT)
            .collect();
        ranked.sort_by(|(_, a), (_, b)| mean(b).total_cmp(&mean(a)));
        let numerals: Vec<&str> = ranked
            .iter()
            .take(NUMERALS)
            .map(|(numeral, _)| numeral.as_str())
            .collect();
        let strongest = ranked.iter().take(SNIPPETS).filter_map(|(_, uses)| {
            uses.iter()
                .max_by(|(_, a), (_, b)| a[strategy].total_cmp(&b[strategy]))
        });
        let snippets: Vec<String> = strongest
            .map(|(occurrence, _)| format!("“{}”", occurrence.snippet()))
            .collect();
        table = table.row(vec![
            name.into(),
            Cell::number(overall, 2),
            numerals.join(", ").into(),
            snippets.join("\n").into(),
        ]);
    }
    let table = table.note("Numerals that occur at least twice in the dev fold, by the strategy's mean weight before them.");
    output
        .report
        .tables_beside(vec![table, printed::strategies()]);
    Ok(())
}
