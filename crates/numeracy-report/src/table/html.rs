//! A table for the report's page.

use super::{Cell, Column, Table, cell::Content, groups};
use crate::escape::xml;

impl Table {
    /// The `table` element alone: the page adds the caption and the notes.
    pub(crate) fn to_html(&self) -> String {
        let columns = self.columns();
        let mut out = String::from("<table>\n<thead>\n");
        let groups = groups(&columns);
        if !groups.is_empty() {
            out += &line(
                groups
                    .iter()
                    .map(|(group, span)| match (*group, span.len()) {
                        ("", span) => format!(r#"<td colspan="{span}"></td>"#),
                        (group, span) => {
                            format!(
                                r#"<th class="group" colspan="{span}"><div>{}</div></th>"#,
                                xml(group)
                            )
                        }
                    }),
            );
        }
        out += &line(columns.iter().map(|column| {
            format!(
                r#"<th scope="col" class="{}">{}</th>"#,
                class(column),
                xml(column.name)
            )
        }));
        out += "</thead>\n<tbody>\n";
        for row in 0..self.rows.len() {
            out += &line(columns.iter().map(|column| {
                format!(
                    r#"<td class="{}">{}</td>"#,
                    class(column),
                    cell(column.cells[row])
                )
            }));
        }
        out + "</tbody>\n</table>"
    }
}

fn line(cells: impl Iterator<Item = String>) -> String {
    format!("<tr>{}</tr>\n", cells.collect::<String>())
}

fn class(column: &Column) -> &'static str {
    match column {
        Column { numeric: true, .. } => "number",
        Column { long: true, .. } => "long",
        _ => "short",
    }
}

fn cell(cell: &Cell) -> String {
    let mut text = xml(&cell.plain());
    if let Content::Number { .. } = cell.content {
        text = text.replace('-', "−");
        if let Some((value, spread)) = text.split_once('±') {
            text = format!("{value}<small>±{spread}</small>");
        }
    }
    if cell.best {
        format!("<strong>{text}</strong>")
    } else {
        text
    }
}
