//! The values printed in chapter 4 of Spithourakis (2019), to stand beside ours.

use numeracy_report::{Cell, Table};

use super::tables::with_columns;

/// Documents (Table 4.3); the percentage without EDV and EF (4.4); the mean and deviation of each (4.5).
const LABELS: [(&str, [f64; 7]); 11] = [
    (
        "unmatched",
        [4721.0, 47.77, 47.81, 144.91, 47.44, 61.54, 11.87],
    ),
    ("no", [9116.0, 36.87, 36.89, 144.49, 34.79, 59.59, 11.54]),
    (
        "borderline",
        [16.0, 12.50, 12.50, 202.40, 23.64, 54.60, 8.14],
    ),
    ("mild", [361.0, 13.85, 13.57, 214.04, 44.10, 48.70, 10.19]),
    ("moderate", [25.0, 4.00, 4.00, 226.23, 24.81, 38.97, 11.02]),
    (
        "significant",
        [25.0, 40.00, 40.00, 287.06, 34.14, 39.55, 11.96],
    ),
    ("marked", [14.0, 21.43, 21.43, 336.56, 33.96, 28.79, 13.76]),
    ("gross", [80.0, 33.75, 33.75, 338.22, 91.62, 22.88, 8.09]),
    ("severe", [197.0, 3.55, 3.55, 337.50, 78.40, 24.93, 10.22]),
    ("other", [1460.0, 17.88, 17.88, 249.74, 53.53, 34.62, 12.08]),
    (
        "overall",
        [DOCUMENTS, 37.32, 37.34, 164.67, 62.27, 55.79, 15.23],
    ),
];
const DOCUMENTS: f64 = 16015.0;

fn table(number: &str, columns: &[&str]) -> Table {
    let title = format!("Table {number} as printed in the thesis, from other data");
    with_columns(
        Table::new(&format!("table-{number}-thesis"), &title),
        "",
        columns,
    )
}

fn row(names: &[&str], values: &[f64]) -> Vec<Cell> {
    let numbers = values.iter().map(|&value| Cell::number(value, 2));
    names
        .iter()
        .map(|&name| name.into())
        .chain(numbers)
        .collect()
}

pub(super) fn label_counts() -> Table {
    let rows = LABELS.map(|(label, [count, ..])| {
        vec![
            label.into(),
            Cell::number(count, 0),
            Cell::number(100.0 * count / DOCUMENTS, 2),
        ]
    });
    rows.into_iter()
        .fold(table("4.3", &["label", "documents", "%"]), Table::row)
}

pub(super) fn missing_targets() -> Table {
    let table = with_columns(table("4.4", &["label"]), "% missing", ["EDV", "EF"]);
    LABELS
        .iter()
        .map(|(label, values)| row(&[label], &values[1..3]))
        .fold(table, Table::row)
}

pub(super) fn target_moments() -> Table {
    let table = ["EDV", "EF"]
        .into_iter()
        .fold(table("4.5", &["label"]), |table, target| {
            with_columns(table, target, ["mean", "stdev"])
        });
    LABELS
        .iter()
        .map(|(label, values)| row(&[label], &values[3..]))
        .fold(table, Table::row)
}

pub(super) fn classification_scores() -> Table {
    let table = ["macro", "weighted"]
        .into_iter()
        .fold(table("4.6", &["model", "accuracy"]), |table, average| {
            with_columns(table, average, ["P", "R", "F1"])
        });
    table
        .row(row(&["kb"], &[69.50, 28.42, 25.54, 22.24, 93.33, 69.50, 79.13]))
        .row(row(&["text"], &[87.94, 33.12, 26.06, 28.51, 86.96, 87.94, 87.42]))
        .row(row(&["text+kb"], &[88.10, 41.24, 49.54, 43.02, 93.28, 88.10, 90.08]))
        .note("The thesis has no majority row. On its data, always answering \"no\" has an accuracy of 90.3%.")
}

pub(super) fn regression_errors() -> Table {
    let rows = [
        (["EDV", "mean"], [60.51, 44.91, 36.05, 30.12]),
        (["EDV", "kb"], [57.83, 42.02, 33.07, 27.77]),
        (["EDV", "label"], [41.76, 31.85, 26.96, 21.98]),
        (["EDV", "text"], [39.02, 29.17, 23.22, 19.57]),
        (["EDV", "all"], [35.93, 26.40, 21.47, 17.68]),
        (["EF", "mean"], [15.44, 12.14, 9.88, 31.91]),
        (["EF", "kb"], [15.13, 11.88, 9.59, 31.10]),
        (["EF", "label"], [11.51, 8.91, 7.41, 20.69]),
        (["EF", "text"], [6.82, 5.29, 4.39, 12.13]),
        (["EF", "all"], [6.71, 5.21, 4.31, 11.93]),
    ];
    let table = table(
        "4.10",
        &["target", "model", "RMSE", "MAE", "MdAE", "MAPE %"],
    );
    rows.iter()
        .map(|(names, values)| row(names, values))
        .fold(table, Table::row)
}
