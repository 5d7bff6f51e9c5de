//! Tables 4.3 to 4.5: for each label, its documents, its missing targets and its targets' values.

use numeracy_metrics::{mean, standard_deviation};
use numeracy_report::{Cell, Table};

use super::{
    data::{Data, Labelled, number},
    details::Findings,
    printed,
    tables::{table, with_columns},
};
use crate::output::Output;

pub(super) fn report(corpora: &[Findings], output: &mut Output) {
    let mut add = |ours: fn(&Data) -> Table, printed: Table| {
        let tables = corpora.iter().map(|corpus| ours(&corpus.data));
        output
            .report
            .tables_beside(tables.chain([printed]).collect());
    };
    add(counts, printed::label_counts());
    add(missing, printed::missing_targets());
    add(moments, printed::target_moments());
}

fn counts(data: &Data) -> Table {
    let table = with_columns(
        table("4.3", "Pattern labels", data),
        "",
        ["label", "documents", "%"],
    );
    let table = with_rows(table, data, |label| {
        let count = documents(data, label).count();
        vec![
            Cell::number(count as f64, 0),
            percent(count, data.documents.len()),
        ]
    });
    table.note(&format!(
        "All folds. Patterns: {}.",
        data.tasks.patterns.join("; ")
    ))
}

fn missing(data: &Data) -> Table {
    let targets = &data.tasks.targets;
    let table = with_columns(
        table("4.4", "Missing targets", data).column("", "label"),
        "% missing",
        targets,
    );
    with_rows(table, data, |label| {
        let share = |target: &String| {
            let missing =
                documents(data, label).filter(|document| number(document.record, target).is_none());
            percent(missing.count(), documents(data, label).count())
        };
        targets.iter().map(share).collect()
    })
}

fn moments(data: &Data) -> Table {
    let targets = &data.tasks.targets;
    let table = table("4.5", "Targets in the training fold", data).column("", "label");
    let table = targets.iter().fold(table, |table, target| {
        with_columns(table, target, ["mean", "stdev"])
    });
    with_rows(table, data, |label| {
        let values = targets.iter().map(|target| data.values(target, label));
        let moments = values.flat_map(|values| [mean(&values), standard_deviation(&values)]);
        moments
            .map(|value| value.map_or(Cell::empty(), |value| Cell::number(value, 2)))
            .collect()
    })
}

/// A row for each label, and one for them all, for which `cells` is given `None`.
fn with_rows(table: Table, data: &Data, cells: impl Fn(Option<&str>) -> Vec<Cell>) -> Table {
    let labels = data.labels().into_iter().map(Some).chain([None]);
    let rows = labels.map(|label| [vec![label.unwrap_or("overall").into()], cells(label)].concat());
    rows.fold(table, Table::row)
}

fn documents<'a>(data: &'a Data, label: Option<&'a str>) -> impl Iterator<Item = &'a Labelled<'a>> {
    data.documents
        .iter()
        .filter(move |document| label.is_none_or(|label| document.label == label))
}

fn percent(part: usize, whole: usize) -> Cell {
    match whole {
        0 => Cell::empty(),
        _ => Cell::number(100.0 * part as f64 / whole as f64, 2),
    }
}
