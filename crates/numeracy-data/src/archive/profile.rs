//! What a column holds across an archive, and whether that suits a record.

use rustc_hash::FxHashMap;

use super::clues::{Types, number_in};
use crate::{
    DecimalMark, Field, FieldType, Row,
    cell::{is_blank, is_placeholder},
    table::column_key,
    typed::plain_category,
};

/// The different values that are counted. Later ones are taken to be unique.
const MAX_VALUES: usize = 10_000;
/// A longer cell is free text.
const MAX_CATEGORY_BYTES: usize = 80;
/// A value in fewer rows may point to a person, so it is not stored as a choice.
const MIN_CHOICE_ROWS: u64 = 5;
const MAX_CHOICES: usize = 60;

/// A name with one of these words is an identifier's.
const IDENTIFIERS: &str = "id uuid guid mrn ssn email phone telephone address postcode zip fips \
    surname firstname lastname dob birthdate birthday accession";
/// A name that ends with one of these is an identifier's if its column has many values.
const LABELS: &str = "name no nr number num code key ref index row patient subject case record \
    report study customer author doctor physician";
const DATE_WORDS: [&str; 4] = ["date", "datum", "fecha", "timestamp"];

pub(super) struct Profile {
    /// As the first file has it.
    pub(super) name: String,
    pub(super) types: Types,
    pub(super) unit: Option<String>,
    /// The cells that are not blank.
    filled: u64,
    long: u64,
    /// The rows with each value.
    values: FxHashMap<String, u64>,
    uncounted: u64,
    /// The least and the greatest whole number, and how many there were.
    whole: Option<(u64, u64, u64)>,
    /// Whether a whole number was no greater than an earlier one.
    fell: bool,
}

impl Profile {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            types: Types::default(),
            unit: None,
            filled: 0,
            long: 0,
            values: FxHashMap::default(),
            uncounted: 0,
            whole: None,
            fell: false,
        }
    }

    pub(super) fn add(&mut self, row: &Row, place: usize) {
        let cell = &row.cells[place];
        if is_blank(cell) {
            return;
        }
        self.filled += 1;
        if cell.len() > MAX_CATEGORY_BYTES {
            self.long += 1;
            return;
        }
        if let Some(number) = number_in(row, place).0.under(Some(DecimalMark::Point))
            && let Ok(whole) = number.to_string().parse::<u64>()
        {
            let (least, greatest, count) = self.whole.unwrap_or((whole, whole, 0));
            self.fell |= count > 0 && whole <= greatest;
            self.whole = Some((least.min(whole), greatest.max(whole), count + 1));
        }
        let (value, room) = (plain_category(cell), self.values.len() < MAX_VALUES);
        match self.values.get_mut(value) {
            Some(count) => *count += 1,
            None if room => drop(self.values.insert(value.into(), 1)),
            None => self.uncounted += 1,
        }
    }

    pub(super) fn add_types(&mut self, types: Types) {
        self.types.cells += types.cells;
        self.types.numbers += types.numbers;
        self.types.dates += types.dates;
        self.types.counted_dates += types.counted_dates;
    }

    fn kind(&self) -> FieldType {
        let (types, key) = (self.types, column_key(&self.name));
        let is_named_date = self
            .words()
            .iter()
            .any(|word| DATE_WORDS.contains(&word.as_str()))
            || key.ends_with("datum");
        let counted = if is_named_date {
            types.counted_dates
        } else {
            0
        };
        if types.is_most(types.dates + counted) {
            FieldType::Date
        } else if types.are_numbers() {
            FieldType::Number
        } else {
            FieldType::Text
        }
    }

    pub(super) fn field(&self) -> Field {
        let mut field = Field::new(column_key(&self.name), self.kind());
        if field.kind == FieldType::Number {
            field.unit.clone_from(&self.unit);
        } else if field.kind == FieldType::Text {
            let mut frequent: Vec<_> = self.values.iter().collect();
            frequent.retain(|&(_, &rows)| rows >= MIN_CHOICE_ROWS);
            frequent.sort_by(|a, b| b.1.cmp(a.1).then(a.0.cmp(b.0)));
            let choices = frequent.into_iter().take(MAX_CHOICES);
            field.choices = choices.map(|(value, _)| value.clone()).collect();
        }
        field
    }

    /// Why the column does not suit the record of an archive of `rows` documents, if it does not.
    pub(super) fn objection(&self, rows: u64) -> Option<&'static str> {
        let kind = self.kind();
        let unique = self.values.values().filter(|&&count| count == 1).count() as u64;
        let unique = unique + self.uncounted + self.long;
        let distinct = self.values.len() as u64 + self.uncounted + self.long;
        let words = self.words();
        let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        let is_id = |word: &String| {
            is_in(IDENTIFIERS, word) || word.strip_suffix("id").is_some_and(|w| is_in(LABELS, w))
        };
        let is_birth = kind == FieldType::Date && words.iter().any(|word| word == "birth");
        let is_label = words.last().is_some_and(|word| is_in(LABELS, word));
        let is_varied = distinct > 12 && (distinct > 50 || distinct * 20 > self.filled);
        let is_category = kind == FieldType::Text;
        Some(
            if self.long == 0 && self.values.keys().all(|value| is_placeholder(value)) {
                "it is empty"
            } else if distinct == 1 && self.filled == rows {
                "it is the same in every row"
            } else if words.iter().any(is_id)
                || is_birth
                || is_label && is_varied && kind != FieldType::Date
            {
                "its name says that it identifies someone or something"
            } else if kind == FieldType::Number && self.is_serial(distinct) {
                "it holds serial numbers"
            } else if is_category && self.long * 20 > self.filled {
                "it is free text"
            } else if is_category
                && (distinct > 3 && distinct * 2 > self.filled
                    || distinct > 50 && unique * 10 > self.filled)
            {
                "its values seldom repeat, as with names, codes or free text"
            } else {
                return None;
            },
        )
    }

    /// Whole numbers that hardly repeat, and either run in sequence or are long and of one length.
    fn is_serial(&self, distinct: u64) -> bool {
        let Some((least, greatest, count)) = self.whole else {
            return false;
        };
        let span = greatest - least;
        let digits = [least, greatest].map(|number| number.checked_ilog10().unwrap_or(0) + 1);
        let counts_up = !self.fell && (span < count || count >= 10 && span < 10 * count);
        let is_dense = count >= 50 && span < 2 * count;
        let is_code = digits[0] == digits[1] && digits[0] >= 7;
        count >= 3
            && count == self.types.numbers
            && distinct * 20 >= count * 19
            && (counts_up || is_dense || is_code)
    }

    /// The words of the name in lower case: `patient` and `id` for `PatientID`.
    fn words(&self) -> Vec<String> {
        let mut spaced = String::new();
        for c in self.name.chars() {
            if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(c);
        }
        let words = spaced
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    }
}
