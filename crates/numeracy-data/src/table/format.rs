//! Telling a file's format, and opening the reader for it.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{
    Encoding, Row, Rows, TableError, TableOptions, TableProblem,
    delimited::Delimited,
    dialect, json,
    lines::Lines,
    texts,
    unpack::{self, Bytes, Zip},
};
use crate::Note;

const TABLE_EXTENSIONS: [&str; 6] = ["csv", "tsv", "tab", "jsonl", "ndjson", "json"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Delimited(char),
    /// A workbook's sheet, whose rows end at their last cell.
    Sheet,
    /// JSON Lines or Parquet, which name their columns.
    Keyed,
    /// Text files, one a row.
    Texts,
}

/// An open file.
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) format: Format,
    /// `None` if the header is among the rows.
    pub(super) columns: Option<Vec<String>>,
    pub(super) rows: Rows,
}

impl Source {
    /// `rows` gives each fault with its line.
    pub(super) fn new(
        path: &Path,
        format: Format,
        columns: Option<Vec<String>>,
        rows: impl Iterator<Item = Result<Row, (u64, TableProblem)>> + Send + 'static,
    ) -> Self {
        let file = path.to_owned();
        let locate = move |(line, problem)| TableError::new(&file, Some(line), problem);
        Self {
            path: path.into(),
            format,
            columns,
            rows: Box::new(rows.map(move |row| row.map_err(&locate))),
        }
    }
}

/// The tables in a file.
pub(crate) enum Parts {
    Whole,
    Members(Vec<String>),
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code))]
    Sheets(Vec<String>),
}

enum Container {
    Folder,
    Plain,
    Gzip,
    Zip(Box<Zip>),
    Workbook,
    Parquet,
}

/// Goes by the file's first bytes, because browsers unpack files and keep their names.
fn container(path: &Path) -> Result<Container, TableProblem> {
    match path.metadata()? {
        metadata if metadata.is_dir() => return Ok(Container::Folder),
        metadata if !metadata.is_file() => return Err(TableProblem::NotAFile),
        _ => {}
    }
    Ok(match &magic(File::open(path)?)?[..] {
        [0x1f, 0x8b, ..] => Container::Gzip,
        b"PAR1" => Container::Parquet,
        b"PK\x03\x04" => match unpack::zip(path)? {
            zip if zip.index_for_name("xl/workbook.xml").is_some() => Container::Workbook,
            zip if ["[Content_Types].xml", "mimetype"]
                .iter()
                .any(|n| zip.index_for_name(n).is_some()) =>
            {
                return Err(TableProblem::Format("an office document other than xlsx"));
            }
            zip => Container::Zip(Box::new(zip)),
        },
        _ => Container::Plain,
    })
}

fn magic(bytes: impl Read) -> io::Result<Vec<u8>> {
    let mut magic = Vec::new();
    bytes.take(4).read_to_end(&mut magic)?;
    Ok(magic)
}

pub(crate) fn parts(path: &Path) -> Result<Parts, TableError> {
    let parts = container(path).and_then(|container| match container {
        Container::Zip(zip) => Ok(match tables(&texts::members(&zip)?) {
            names if names.len() > 1 => Parts::Members(names),
            _ => Parts::Whole,
        }),
        #[cfg(feature = "xlsx")]
        Container::Workbook => super::xlsx::sheets(path).map(Parts::Sheets),
        _ => Ok(Parts::Whole),
    });
    parts.map_err(|problem| TableError::new(path, None, problem))
}

/// The members of a zip that are tables. There are none if it is a folder of text files.
fn tables(members: &[(String, usize)]) -> Vec<String> {
    let names = || members.iter().map(|(name, _)| name);
    let is_table = |name: &&String| texts::has_extension(name.as_ref(), &TABLE_EXTENSIONS);
    let tables: Vec<_> = names().filter(is_table).cloned().collect();
    // Tables may come with a README and a licence, and texts with an index.
    match names().filter(|name| texts::is_text(name.as_ref())).count() {
        0 | 1 if members.len() == 1 => names().cloned().collect(),
        0 if tables.is_empty() => names().cloned().collect(),
        texts if texts > 4 * tables.len() => Vec::new(),
        _ => tables,
    }
}

pub(super) fn open(
    path: &Path,
    options: &TableOptions,
    notes: &mut Vec<Note>,
) -> Result<Source, TableError> {
    let source = container(path).and_then(|container| match container {
        Container::Folder => texts::folder(path, options.encoding, notes),
        Container::Plain => stream(
            path,
            path,
            || Ok(Box::new(File::open(path)?)),
            options,
            notes,
        ),
        Container::Gzip => {
            let name = path.with_extension("");
            stream(path, &name, || unpack::gzip(path), options, notes)
        }
        Container::Zip(zip) => open_zip(path, *zip, options, notes),
        #[cfg(feature = "xlsx")]
        Container::Workbook => super::xlsx::open(path, options.member.as_deref()),
        #[cfg(not(feature = "xlsx"))]
        Container::Workbook => Err(TableProblem::Feature("xlsx")),
        #[cfg(feature = "parquet")]
        Container::Parquet => super::parquet::open(path, notes),
        #[cfg(not(feature = "parquet"))]
        Container::Parquet => Err(TableProblem::Feature("parquet")),
    });
    source.map_err(|problem| TableError::new(path, None, problem))
}

fn open_zip(
    path: &Path,
    mut zip: Zip,
    options: &TableOptions,
    notes: &mut Vec<Note>,
) -> Result<Source, TableProblem> {
    let members = texts::members(&zip)?;
    let tables = tables(&members);
    let wanted = match (&options.member, &tables[..]) {
        (None, []) => return texts::zipped(path, zip, members, options.encoding, notes),
        (None, [only]) => Some(only),
        (member, _) => member.as_ref(),
    };
    let Some((name, index)) = members.iter().find(|(name, _)| Some(name) == wanted) else {
        return Err(TableProblem::member(
            members.into_iter().map(|(name, _)| name),
        ));
    };
    if options.member.is_none() && members.len() > 1 {
        let others = members.len() - 1;
        let message = format!("reading {name:?}; other files, which are not tables: {others}");
        notes.push(Note::new(false, message));
    }
    let shown = match members.len() {
        1 => path.into(),
        _ => texts::inside(path, name),
    };
    let bytes = || unpack::member(path, &mut zip, *index);
    stream(&shown, name.as_ref(), bytes, options, notes)
}

/// Opens a format that is text. `bytes` starts at the beginning each time that it is called.
fn stream(
    path: &Path,
    name: &Path,
    mut bytes: impl FnMut() -> io::Result<Bytes>,
    options: &TableOptions,
    notes: &mut Vec<Note>,
) -> Result<Source, TableProblem> {
    let foreign = match &magic(bytes()?)?[..] {
        [0x1f, 0x8b, ..] | b"PK\x03\x04" | b"PAR1" => Some("a packed file inside another"),
        [0xd0, 0xcf, 0x11, 0xe0] => Some("an old or encrypted Office document"),
        b"%PDF" => Some("a PDF"),
        _ => None,
    };
    if let Some(kind) = foreign {
        return Err(TableProblem::Format(kind));
    }
    let encoding = match options.encoding {
        Some(encoding) => encoding,
        None => Encoding::detect(bytes()?)?,
    };
    if options.encoding.is_none() && encoding != Encoding::default() {
        let message = format!(
            "it is not UTF-8, and is taken for {} (--encoding names another)",
            encoding.name()
        );
        notes.push(Note::new(true, message));
    }
    let mut lines = Lines::new(bytes()?, encoding);
    let (mut sample, fault) = lines.sample();
    let is_markdown = texts::is_text(name) && !texts::has_extension(name, &["txt"]);
    if is_markdown || texts::is_text(name) && !dialect::is_table(&sample, options) {
        return Ok(texts::single(path, bytes()?, encoding));
    }
    if json::is_json(&sample)? {
        return json::open(
            path,
            Lines::new(bytes()?, encoding),
            Lines::new(bytes()?, encoding),
            notes,
        );
    }
    let delimiter = dialect::delimiter(&mut sample, options);
    let lines = sample
        .into_iter()
        .map(Ok)
        .chain(fault.map(Err))
        .chain(lines);
    let rows = Delimited::new(lines, delimiter);
    Ok(Source::new(path, Format::Delimited(delimiter), None, rows))
}
