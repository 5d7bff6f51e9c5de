//! A document of text, tables and figures, and the files that it is published as.

mod page;

use std::collections::HashSet;

use crate::{Figure, Table};

/// Headings, text, [`Table`]s and [`Figure`]s, in the order added.
///
/// A table or figure whose id is taken gets a suffix (`-2`, `-3`, ...), so no file replaces another.
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    blocks: Vec<Block>,
    /// In lower case, because some file systems ignore case.
    ids: HashSet<String>,
}

#[derive(Clone, Debug)]
enum Block {
    Heading(String),
    Paragraph(String),
    Preformatted { summary: String, text: String },
    Tables(Vec<Table>),
    Figure(Figure),
}

impl Report {
    /// An empty report.
    pub fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            blocks: Vec::new(),
            ids: HashSet::new(),
        }
    }

    /// Starts a section.
    pub fn heading(&mut self, text: &str) {
        self.blocks.push(Block::Heading(text.to_owned()));
    }

    /// Adds plain text.
    pub fn paragraph(&mut self, text: &str) {
        self.blocks.push(Block::Paragraph(text.to_owned()));
    }

    /// Adds monospaced `text`, collapsed under `summary`.
    pub fn preformatted(&mut self, summary: &str, text: &str) {
        self.blocks.push(Block::Preformatted {
            summary: summary.to_owned(),
            text: text.to_owned(),
        });
    }

    /// Adds a table.
    pub fn table(&mut self, table: Table) {
        self.tables_beside(vec![table]);
    }

    /// Adds tables that stand side by side when the page has room.
    pub fn tables_beside(&mut self, mut tables: Vec<Table>) {
        for table in &mut tables {
            table.id = self.claim("tables", &table.id);
        }
        self.blocks.push(Block::Tables(tables));
    }

    /// Adds a figure.
    pub fn figure(&mut self, mut figure: Figure) {
        figure.id = self.claim("figures", &figure.id);
        self.blocks.push(Block::Figure(figure));
    }

    /// Relative paths and their contents: `index.html`, then `tables/<id>.md`, `.tex` and `.csv`
    /// for each table, and `figures/<id>.svg` and `.csv` for each figure.
    pub fn files(&self) -> Vec<(String, String)> {
        let mut files = vec![("index.html".to_owned(), self.to_html())];
        for block in &self.blocks {
            match block {
                Block::Tables(tables) => files.extend(tables.iter().flat_map(contents)),
                Block::Figure(figure) => files.extend(contents(figure)),
                Block::Heading(_) | Block::Paragraph(_) | Block::Preformatted { .. } => {}
            }
        }
        files
    }

    fn claim(&mut self, folder: &str, id: &str) -> String {
        let (mut unique, mut copy) = (id.to_owned(), 1);
        while !self.ids.insert(format!("{folder}/{unique}").to_lowercase()) {
            copy += 1;
            unique = format!("{id}-{copy}");
        }
        unique
    }
}

/// One of the files of a table or figure.
struct Format<T> {
    name: &'static str,
    extension: &'static str,
    write: fn(&T) -> String,
}

/// A table or a figure. The page's links and the files both come from here, so they agree.
trait Exhibit: Sized + 'static {
    const FORMATS: &[Format<Self>];

    /// The path of its files without an extension, which is also its anchor on the page.
    fn stem(&self) -> String;
}

impl Exhibit for Table {
    const FORMATS: &[Format<Self>] = &[
        Format {
            name: "Markdown",
            extension: "md",
            write: Self::to_markdown,
        },
        Format {
            name: "LaTeX",
            extension: "tex",
            write: Self::to_latex,
        },
        Format {
            name: "CSV",
            extension: "csv",
            write: Self::to_csv,
        },
    ];

    fn stem(&self) -> String {
        format!("tables/{}", self.id)
    }
}

impl Exhibit for Figure {
    const FORMATS: &[Format<Self>] = &[
        Format {
            name: "SVG",
            extension: "svg",
            write: Self::to_svg,
        },
        Format {
            name: "CSV",
            extension: "csv",
            write: Self::to_csv,
        },
    ];

    fn stem(&self) -> String {
        format!("figures/{}", self.id)
    }
}

fn contents<T: Exhibit>(exhibit: &T) -> impl Iterator<Item = (String, String)> {
    T::FORMATS.iter().map(|format| {
        (
            format!("{}.{}", exhibit.stem(), format.extension),
            (format.write)(exhibit),
        )
    })
}
