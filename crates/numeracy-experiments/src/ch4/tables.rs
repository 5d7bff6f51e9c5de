//! What this chapter's tables share. Corpora differ in their labels and targets, so each has its own.

use numeracy_datasets::LinearTasks;
use numeracy_report::{Cell, Table};

use super::{data::Data, details::Findings};

pub(super) fn table(number: &str, title: &str, data: &Data) -> Table {
    let id = format!("table-{number}-{}", data.study.corpus.name);
    Table::new(
        &id,
        &format!("Table {number}. {title}, {}", data.study.label()),
    )
}

/// A table of results, whose title names the fold.
pub(super) fn results_table(number: &str, title: &str, data: &Data) -> Table {
    table(
        number,
        &format!("{title} on the {} fold", data.study.settings.evaluate),
        data,
    )
}

pub(super) fn with_columns(
    table: Table,
    group: &str,
    names: impl IntoIterator<Item = impl AsRef<str>>,
) -> Table {
    names
        .into_iter()
        .fold(table, |table, name| table.column(group, name.as_ref()))
}

/// A metric's name in `results.json`, which says the target if there are several.
pub(super) fn of_target(metric: &str, target: &str, tasks: &LinearTasks) -> String {
    match tasks.targets.len() {
        1 => metric.into(),
        _ => format!("{metric}_{target}"),
    }
}

/// A metric, its scale and its decimals.
pub(super) type Shown = (String, f64, usize);

/// A row for each model with any of `metrics` in table `number`: `block`, if given, then the model's
/// name, then each metric times its scale. `better` picks the value to mark in each column.
pub(super) fn model_rows(
    corpus: &Findings,
    number: &str,
    block: Option<&str>,
    metrics: &[Shown],
    better: fn(f64, f64) -> f64,
) -> Vec<Vec<Cell>> {
    let mut models: Vec<(&str, Vec<Option<f64>>)> = Vec::new();
    for (model, outcome, _) in &corpus.models {
        let values = metrics
            .iter()
            .map(|(metric, scale, _)| Some(outcome.get(number, metric)? * scale));
        models.push((model, values.collect()));
    }
    models.retain(|(_, values)| values.iter().any(Option::is_some));
    let cell = |(column, value): (usize, &Option<f64>)| {
        let Some(value) = *value else {
            return Cell::empty();
        };
        let mut rivals = models.iter().filter_map(|(_, values)| values[column]);
        let is_best =
            rivals.clone().reduce(better) == Some(value) && rivals.any(|rival| rival != value);
        let cell = Cell::number(value, metrics[column].2);
        if is_best { cell.best() } else { cell }
    };
    let row = |(model, values): &(&str, Vec<Option<f64>>)| {
        let names = block.into_iter().chain([*model]).map(Cell::from);
        names.chain(values.iter().enumerate().map(cell)).collect()
    };
    models.iter().map(row).collect()
}
