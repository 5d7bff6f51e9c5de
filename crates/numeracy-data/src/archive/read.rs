//! Streaming an archive's documents through a layout.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    ArchiveOptions, Layout,
    notation::{Clues, Column, Notation},
    open::{self, Part},
};
use crate::{
    Document, Field, FieldType, Fold, MAX_DOCUMENT_BYTES, Note, Row, Table, TableError,
    TableProblem, cell::is_blank, table::Format,
};

/// A document, and its place in the archive.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The row below the header, or the file in a folder, from 0. Faulty rows and rows without text
    /// are counted; wholly empty rows are not.
    pub row: u64,
    /// The line of the file on which the row starts, from 1.
    pub line: u64,
    /// The table or text file. In a zip of several files, the member's name follows the zip's.
    pub file: PathBuf,
    /// The text and its record.
    pub document: Document,
    /// The cell of the group's column, unless it is blank.
    pub group: Option<String>,
    /// The fold that the fold's column names, unless the cell is blank.
    pub fold: Option<Fold>,
}

impl Entry {
    /// The fold that the row names, or else that of its group, or else that of its text.
    ///
    /// It is the same in every form of the archive, whatever a text file's line endings.
    pub fn assigned_fold(&self) -> Fold {
        let text = || {
            self.document
                .text
                .trim()
                .replace("\r\n", "\n")
                .replace('\r', "\n")
        };
        let hashed = || Fold::of(&self.group.clone().unwrap_or_else(text));
        self.fold.unwrap_or_else(hashed)
    }
}

/// The documents of a file or folder. A faulty row is an `Err`, and they go on where they can.
///
/// What is assumed, skipped or read as missing is logged through `tracing`, and kept in
/// [`notes`](Self::notes).
pub struct Entries {
    layout: Layout,
    options: ArchiveOptions,
    waiting: VecDeque<Part>,
    current: Option<Reading>,
    notes: Vec<Note>,
}

impl Entries {
    pub(super) fn new(
        layout: &Layout,
        path: &Path,
        options: &ArchiveOptions,
    ) -> Result<Self, TableError> {
        let mut layout = layout.clone();
        layout.text = options.text.clone().or(layout.text);
        layout.group = options.group.clone().or(layout.group);
        layout.fold = options.fold.clone().or(layout.fold);
        let mut notes = Vec::new();
        let mut waiting = VecDeque::from(open::choose(path, layout.text(), options, &mut notes)?);
        let first = waiting
            .pop_front()
            .map(|part| Reading::new(&part, &layout, options));
        let mut entries = Self {
            current: first.transpose()?,
            layout,
            options: options.clone(),
            waiting,
            notes: Vec::new(),
        };
        entries.keep(notes);
        Ok(entries)
    }

    /// What has been logged. It is complete once the documents have ended.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn keep(&mut self, notes: Vec<Note>) {
        notes.iter().for_each(Note::log);
        self.notes.extend(notes);
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(entry) = self.current.as_mut().and_then(Reading::next) {
                return Some(entry);
            }
            if let Some(finished) = self.current.take() {
                self.keep(finished.into_notes());
            }
            match Reading::new(&self.waiting.pop_front()?, &self.layout, &self.options) {
                Ok(reading) => self.current = Some(reading),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// How many times something happened, and the first line on which it did.
#[derive(Clone, Copy, Default)]
struct Tally(Option<(u64, u64)>);

impl Tally {
    fn add(&mut self, line: u64) {
        self.0.get_or_insert((0, line)).0 += 1;
    }

    fn note(self, what: &str) -> Option<Note> {
        let (count, line) = self.0?;
        Some(Note::new(
            true,
            format!("{what}: {count}, the first on line {line}"),
        ))
    }
}

/// A field, and where and how this table has it.
struct Source {
    field: Field,
    /// Shared by all records.
    name: Arc<str>,
    column: Column,
    strays: Tally,
}

/// One table that is being read.
struct Reading {
    table: Table,
    text: usize,
    group: Option<usize>,
    fold: Option<usize>,
    sources: Vec<Source>,
    rows: u64,
    without_text: Tally,
    notes: Vec<Note>,
}

impl Reading {
    fn new(part: &Part, layout: &Layout, options: &ArchiveOptions) -> Result<Self, TableError> {
        let (table, text) = part.open()?;
        let (mut absent, mut notes) = (Vec::new(), Vec::new());
        let mut find = |name: &str| match table.column(name) {
            Ok(place) if place != text => Ok(Some(place)),
            Err(error) if matches!(error.problem, TableProblem::RepeatedColumn { .. }) => {
                Err(error)
            }
            _ => {
                absent.push(name.to_owned());
                Ok(None)
            }
        };
        let group = layout.group().map_or(Ok(None), &mut find)?;
        let fold = layout.fold().map_or(Ok(None), &mut find)?;
        let mut present = Vec::new();
        for field in layout.fields() {
            present.extend(find(&field.name)?.map(|place| (field, place)));
        }
        if !absent.is_empty() {
            let message = format!("it lacks the columns {absent:?}, so they are read as missing");
            notes.push(Note::new(true, message).about(table.path()));
        }
        let mut clues = vec![Clues::default(); table.columns().len()];
        if present
            .iter()
            .any(|(field, _)| field.kind != FieldType::Text)
        {
            let (mut table, _) = part.open()?;
            // A fault is met again, and reported, when its row is reached.
            for row in table
                .by_ref()
                .flatten()
                .filter(|row| has_text(&row.cells[text]))
            {
                clues
                    .iter_mut()
                    .enumerate()
                    .for_each(|(place, clues)| clues.add(&row, place));
            }
            for clues in &mut clues {
                clues.finish();
            }
        }
        let around = Notation::of(&clues).or(layout.notation);
        let sources = present.into_iter().map(|(field, place)| {
            Ok(Source {
                column: clues[place].settle(field, (&table, place), around, options, &mut notes)?,
                name: field.name.as_str().into(),
                field: field.clone(),
                strays: Tally::default(),
            })
        });
        Ok(Self {
            sources: sources.collect::<Result<_, TableError>>()?,
            table,
            text,
            group,
            fold,
            rows: 0,
            without_text: Tally::default(),
            notes,
        })
    }

    fn next(&mut self) -> Option<Result<Entry, TableError>> {
        loop {
            let row = self.table.next()?;
            self.rows += 1;
            match row {
                Ok(row) if !has_text(&row.cells[self.text]) => self.without_text.add(row.line),
                row => return Some(row.and_then(|row| self.entry(row))),
            }
        }
    }

    fn entry(&mut self, mut row: Row) -> Result<Entry, TableError> {
        let file = row.file.take().unwrap_or_else(|| self.table.path().into());
        let fault = |problem| TableError::new(&file, Some(row.line), problem);
        if row.cells[self.text].len() > MAX_DOCUMENT_BYTES {
            return Err(fault(TableProblem::DocumentTooLong));
        }
        let cell = |place: Option<usize>| Some(&row.cells[place?]).filter(|cell| !is_blank(cell));
        let fold =
            cell(self.fold).map(|cell| fold_named(cell).ok_or_else(|| fault(TableProblem::Fold)));
        let fold = fold.transpose()?;
        let group = cell(self.group).map(|cell| group_key(cell).into());
        let values = self.sources.iter_mut().filter_map(|source| {
            if source.field.lacks_value(&row.cells[source.column.place]) {
                return None;
            }
            let value = source.column.value(&source.field, &row);
            if value.is_none() {
                source.strays.add(row.line);
            }
            Some((source.name.clone(), value?))
        });
        let record = values.collect();
        Ok(Entry {
            row: self.rows - 1,
            line: row.line,
            file,
            document: Document::new(row.cells.swap_remove(self.text)).with_record(record),
            group,
            fold,
        })
    }

    fn into_notes(self) -> Vec<Note> {
        let without_text = match (self.table.format(), self.without_text.0) {
            (Format::Texts, Some((count, _))) => {
                Some(Note::new(true, format!("empty files left out: {count}")))
            }
            _ => self.without_text.note("rows left out for having no text"),
        };
        let strays = self
            .sources
            .iter()
            .filter_map(|Source { field, strays, .. }| {
                let kind = if field.kind == FieldType::Number {
                    "numbers"
                } else {
                    "dates"
                };
                strays.note(&format!(
                    "cells of {:?} that are not {kind}, and are read as missing",
                    field.name
                ))
            });
        let counts = without_text.into_iter().chain(strays);
        let counts = counts.map(|note| note.about(self.table.path()));
        self.table
            .notes()
            .into_iter()
            .chain(self.notes)
            .chain(counts)
            .collect()
    }
}

pub(super) fn has_text(cell: &str) -> bool {
    !is_blank(cell.trim())
}

fn fold_named(cell: &str) -> Option<Fold> {
    match cell.to_lowercase().as_str() {
        "train" | "training" => Some(Fold::Train),
        "dev" | "val" | "valid" | "validation" => Some(Fold::Dev),
        "test" => Some(Fold::Test),
        _ => None,
    }
}

/// A spreadsheet turns patient `007` into `7`, and pandas into `7.0`.
fn group_key(cell: &str) -> &str {
    let digits = cell.strip_suffix(".0").unwrap_or(cell);
    match digits.trim_start_matches('0') {
        _ if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => cell,
        "" => "0",
        digits => digits,
    }
}
