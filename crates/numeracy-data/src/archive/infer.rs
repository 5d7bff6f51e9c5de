//! Deciding what each column of an archive is.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{
    ArchiveOptions, Layout,
    notation::{Clues, Notation},
    open::{self, Part},
    profile::Profile,
    read::has_text,
};
use crate::{
    DateOrder, Field, FieldType, Note, Table, TableError, TableProblem,
    table::{Format, column_key},
};

/// A table that has been read to its end.
struct Surveyed {
    table: Table,
    clues: Vec<Clues>,
}

/// What all the tables hold.
#[derive(Default)]
struct Survey {
    tables: Vec<Surveyed>,
    /// The columns other than the text, the group and the fold, in order of appearance.
    profiles: Vec<Profile>,
    places: FxHashMap<String, usize>,
    documents: u64,
    notes: Vec<Note>,
}

pub(super) fn layout(
    paths: &[&Path],
    options: &ArchiveOptions,
) -> Result<(Layout, Vec<Note>), TableError> {
    let mut layout = Layout {
        text: options.text.clone(),
        group: options.group.clone(),
        fold: options.fold.clone(),
        ..Layout::default()
    };
    let mut survey = Survey::default();
    for path in paths {
        for part in open::choose(path, layout.text(), options, &mut survey.notes)? {
            if survey.add(&part, options)? != Format::Texts {
                layout.text.get_or_insert(part.text);
            }
        }
    }
    if survey.documents == 0 {
        let path = paths.first().copied().unwrap_or(Path::new("the archive"));
        return Err(TableError::new(path, None, TableProblem::NoDocuments));
    }
    let mut notes = vec![match layout.text() {
        Some(text) => format!("the text is column {text:?}"),
        None => "each text file is a document, with no record".into(),
    }];
    if let Some(group) = layout.group() {
        survey.require(group)?;
        notes.push(format!("rows with the same {group:?} stay in one fold"));
    }
    if let Some(fold) = layout.fold() {
        survey.require(fold)?;
        notes.push(format!("column {fold:?} gives the folds"));
    }
    let mut notes: Vec<_> = notes
        .into_iter()
        .map(|note| Note::new(false, note))
        .collect();
    notes.append(&mut survey.notes);
    layout.fields = match &options.record {
        Some(names) => survey.named_fields(names, &mut notes)?,
        None => survey.suitable_fields(options, &mut notes),
    };
    survey.settle(&mut layout, options)?;
    Ok((layout, notes))
}

impl Survey {
    fn add(&mut self, part: &Part, options: &ArchiveOptions) -> Result<Format, TableError> {
        let (mut table, text) = part.open()?;
        let mut profiled = Vec::new();
        let asked = options.record.iter().flatten();
        let asked: Option<Vec<_>> = options
            .record
            .as_ref()
            .map(|_| asked.filter_map(|name| table.column(name).ok()).collect());
        for (place, name) in table.columns().iter().enumerate() {
            let key = column_key(name);
            if place == text
                || key.is_empty()
                || asked.as_ref().is_some_and(|a| !a.contains(&place))
            {
                continue;
            }
            let index = *self.places.entry(key).or_insert(self.profiles.len());
            if index == self.profiles.len() {
                self.profiles.push(Profile::new(name));
            }
            profiled.push((place, index));
        }
        let mut clues = vec![Clues::default(); table.columns().len()];
        let mut unnamed: Vec<_> = (0..clues.len())
            .filter(|&p| table.columns()[p].is_empty())
            .collect();
        while let Some(row) = table.next_sound()? {
            if !has_text(&row.cells[text]) {
                continue;
            }
            self.documents += 1;
            clues
                .iter_mut()
                .enumerate()
                .for_each(|(place, clues)| clues.add(&row, place));
            for &(place, index) in &profiled {
                self.profiles[index].add(&row, place);
            }
            for place in unnamed.extract_if(.., |place| !row.cells[*place].is_empty()) {
                let message = format!("column {} is left out: it has no name", place + 1);
                self.notes
                    .push(Note::new(false, message).about(table.path()));
            }
        }
        let types: Vec<_> = clues.iter_mut().map(Clues::finish).collect();
        for (place, index) in profiled {
            let profile = &mut self.profiles[index];
            profile.add_types(types[place]);
            profile.unit = profile
                .unit
                .take()
                .or(clues[place].unit().map(String::from));
        }
        let format = table.format();
        self.tables.push(Surveyed { table, clues });
        Ok(format)
    }

    /// The column's name as written, which some table must have.
    fn require(&self, name: &str) -> Result<&str, TableError> {
        let mut found = self.tables.iter().map(|Surveyed { table, .. }| {
            table
                .column(name)
                .map(|place| table.columns()[place].as_str())
        });
        let first = found.next().expect("a document came from a table");
        first.or_else(|error| found.find(Result::is_ok).unwrap_or(Err(error)))
    }

    fn named_fields(
        &self,
        names: &[String],
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Field>, TableError> {
        let mut fields: Vec<Field> = Vec::new();
        for name in names.iter().filter(|name| !name.trim().is_empty()) {
            let key = column_key(self.require(name)?);
            match self.places.get(&key) {
                _ if fields.iter().any(|field| field.name == key) => {}
                Some(&index) => fields.push(described(&self.profiles[index], notes)),
                None => notes.push(Note::new(
                    true,
                    format!("column {name:?} is left out: it is the text"),
                )),
            }
        }
        Ok(fields)
    }

    fn suitable_fields(&self, options: &ArchiveOptions, notes: &mut Vec<Note>) -> Vec<Field> {
        let taken = [&options.group, &options.fold].into_iter().flatten();
        let taken: Vec<_> = taken
            .filter_map(|name| self.require(name).ok())
            .map(column_key)
            .collect();
        let mut repeated = rustc_hash::FxHashSet::default();
        for Surveyed { table, .. } in &self.tables {
            let mut seen = rustc_hash::FxHashSet::default();
            let keys = table.columns().iter().map(|name| column_key(name));
            repeated.extend(keys.filter(|key| !seen.insert(key.clone())));
        }
        let (mut fields, mut left_out) = (Vec::new(), Vec::<(&str, Vec<&str>)>::new());
        for profile in &self.profiles {
            let objection = match column_key(&profile.name) {
                key if taken.contains(&key) => continue,
                key if key == "fold" => Some("it gives the folds only with --fold"),
                key if repeated.contains(&key) => Some("another column has the same name"),
                _ => profile.objection(self.documents),
            };
            let Some(reason) = objection else {
                fields.push(described(profile, notes));
                continue;
            };
            match left_out.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, names)) => names.push(&profile.name),
                None => left_out.push((reason, vec![&profile.name])),
            }
        }
        for (reason, names) in left_out {
            let names: Vec<_> = names.iter().map(|name| format!("{name:?}")).collect();
            let message = format!("left out, because {reason}: {}", names.join(", "));
            notes.push(Note::new(false, message));
        }
        fields
    }

    /// Finds the archive's notation, and refuses a file that stays ambiguous even so.
    fn settle(&self, layout: &mut Layout, options: &ArchiveOptions) -> Result<(), TableError> {
        let given = Notation {
            decimal: options.decimal,
            date_order: options.date_order,
        };
        let shown = self
            .tables
            .iter()
            .map(|surveyed| Notation::of(&surveyed.clues));
        layout.notation = shown.fold(given, Notation::or);
        let mut settled = layout.notation;
        for Surveyed { table, clues } in &self.tables {
            let around = Notation::of(clues).or(layout.notation);
            for field in &layout.fields {
                if let Ok(place) = table.column(&field.name) {
                    let column = clues[place].settle(
                        field,
                        (table, place),
                        around,
                        options,
                        &mut Vec::new(),
                    )?;
                    if field.kind != FieldType::Text {
                        settled = settled.or(column.notation);
                    }
                }
            }
        }
        layout.notation = settled;
        for field in layout
            .fields
            .iter_mut()
            .filter(|field| field.kind == FieldType::Date)
        {
            field.kind = match settled.date_order {
                Some(DateOrder::Dmy) => FieldType::DateDmy,
                Some(DateOrder::Mdy) => FieldType::DateMdy,
                None => FieldType::Date,
            };
        }
        Ok(())
    }
}

/// The column's field, with a note that says what it is.
fn described(profile: &Profile, notes: &mut Vec<Note>) -> Field {
    let (field, name, types) = (profile.field(), &profile.name, profile.types);
    let nearly = types.numbers.max(types.dates);
    let is_doubtful = field.kind == FieldType::Text && nearly * 2 > types.cells;
    let what = match field.kind {
        FieldType::Number => "numbers".into(),
        FieldType::Text if is_doubtful => format!(
            "categories, because {} of its {} cells are not numbers or dates like the others",
            types.cells - nearly,
            types.cells
        ),
        FieldType::Text => "categories".into(),
        _ => "dates".into(),
    };
    notes.push(Note::new(
        is_doubtful,
        format!("the record has column {name:?}, as {what}"),
    ));
    field
}
