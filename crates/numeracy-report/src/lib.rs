//! Tables and figures as terminal text, Markdown, LaTeX, SVG, CSV and one HTML page.
//!
//! Everything is returned as a string, and the caller writes it. Text stays text in every format:
//! no title, label or cell is ever read as markup, as a formula or as a terminal command.
//!
//! ```
//! use numeracy_report::{Cell, Figure, Panel, Report, Table};
//!
//! let table = Table::new("table-1", "Table 1. Perplexity")
//!     .column("", "model")
//!     .column("test", "numerals")
//!     .row(vec!["soft".into(), Cell::number(58.44, 1)])
//!     .row(vec!["d-RNN".into(), Cell::number(26.32, 1).best()]);
//! assert!(table.to_markdown().contains("| d-RNN | **26.3** |"));
//!
//! let curve = Panel::lines("", "epoch", "loss").series("soft", vec![(1.0, 4.2), (2.0, 3.1)]);
//!
//! let mut report = Report::new("Results");
//! report.table(table);
//! report.figure(Figure::new("curves", "Learning curves").panel(curve));
//! let paths: Vec<_> = report.files().into_iter().map(|(path, _)| path).collect();
//! assert_eq!(paths[0], "index.html");
//! assert!(paths.contains(&"figures/curves.svg".to_owned()));
//! ```

mod escape;
mod figure;
mod report;
mod sheet;
mod table;
mod wrap;

pub use escape::{spreadsheet_text, terminal_text};
pub use figure::{Figure, Panel};
pub use report::Report;
pub use table::{Cell, Table};
