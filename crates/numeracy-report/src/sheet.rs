//! Writes CSV.

use crate::spreadsheet_text;

/// A header and rows as CSV. Their text fields have been through [`spreadsheet_text`].
///
/// CSV has no comments, so a title travels in a last column, on the first row.
pub(crate) fn csv(rows: impl IntoIterator<Item = Vec<String>>, title: &str) -> String {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    let mut captions = ["caption".into(), spreadsheet_text(title)].into_iter();
    for mut row in rows {
        if !title.is_empty() {
            row.push(captions.next().unwrap_or_default());
        }
        writer.write_record(row).expect("memory takes any record");
    }
    let bytes = writer.into_inner().expect("memory needs no flushing");
    String::from_utf8(bytes).expect("every field is UTF-8")
}

/// The shortest text that reads back as exactly `value`.
pub(crate) fn number(value: f64) -> String {
    if value == 0.0 || (1e-5..1e16).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
