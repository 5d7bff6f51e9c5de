//! A table in GitHub's Markdown.

use super::{Cell, Table};
use crate::escape::{markdown, markdown_paragraph};

impl Table {
    /// The title, a pipe table and the notes. Markdown has no spanning headers, so each column's
    /// name starts with its group.
    pub fn to_markdown(&self) -> String {
        let columns = self.columns();
        let mut out = format!("{}\n\n", bold(markdown(&self.title)));
        out += &line(columns.iter().map(|column| markdown(&column.full_name())));
        out += &line(
            columns
                .iter()
                .map(|c| if c.numeric { "--:" } else { ":--" }.to_owned()),
        );
        for row in 0..self.rows.len() {
            out += &line(columns.iter().map(|column| cell(column.cells[row])));
        }
        for note in &self.notes {
            out += &format!("\n{}\n", markdown_paragraph(note));
        }
        out
    }
}

fn line(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

fn cell(cell: &Cell) -> String {
    let text = markdown(&cell.plain());
    if cell.best { bold(text) } else { text }
}

fn bold(text: String) -> String {
    if text.is_empty() {
        text
    } else {
        format!("**{text}**")
    }
}
