//! A table for programs and spreadsheets.

use super::{Table, cell::Content};
use crate::{sheet, spreadsheet_text};

impl Table {
    /// One header line and the rows, with numbers at full precision. A column with spreads is
    /// followed by a column of them. A last column, `caption`, has the title on its first row.
    pub fn to_csv(&self) -> String {
        let mut header = Vec::new();
        let mut rows = vec![Vec::new(); self.rows.len()];
        for column in self.columns() {
            let spreads = column.cells.iter().any(|cell| cell.spread.is_some());
            header.push(spreadsheet_text(&column.full_name()));
            if spreads {
                header.push(spreadsheet_text(&format!("{} sd", column.full_name())));
            }
            for (row, cell) in rows.iter_mut().zip(column.cells) {
                row.push(match &cell.content {
                    Content::Empty => String::new(),
                    Content::Text(text) => spreadsheet_text(text),
                    Content::Number { value, .. } => sheet::number(*value),
                });
                if spreads {
                    row.push(cell.spread.map(sheet::number).unwrap_or_default());
                }
            }
        }
        sheet::csv([header].into_iter().chain(rows), &self.title)
    }
}
