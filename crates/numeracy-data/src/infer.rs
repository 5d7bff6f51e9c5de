//! Finding the types of a table's columns.

use crate::{Field, FieldType, Table, TableError, TableProblem, table::column_key};

/// What programs write for a missing value.
const BLANKS: [&str; 10] = [
    "na", "n/a", "nan", "null", "\\n", "#n/a", "#div/0!", "#value!", "#ref!", "#num!",
];
/// What people write for one. Among categories these may mean something.
const PLACEHOLDERS: [&str; 8] = ["-", "--", "–", "—", "?", ".", "none", "unknown"];
/// In order of preference.
const TYPES: [FieldType; 4] = [
    FieldType::Number,
    FieldType::Date,
    FieldType::DateMdy,
    FieldType::DateDmy,
];

const SEPARATORS: &str = "a comma or a space in a number may mark decimals or thousands; write \
    numbers like 1234.5, or use a corpus card to leave the column out or read it as \"text\"";
const DATE_ORDER: &str = "the day or the month may come first; write dates like 2004-01-31, or \
    use a corpus card to give the column the type \"date-dmy\" or \"date-mdy\"";

/// Reads the rest of `table`, and gives a field for each column whose place is not in `except`.
///
/// A column holds numbers or dates if every cell is one, or is blank (`NA`, `null` and the like).
/// Any other holds text. Names are in lower case, with underscores for spaces. Columns without a
/// name are left out. The decisions are logged.
///
/// # Errors
///
/// If a row cannot be read, or a column is ambiguous: `1,234` or `01/02/2004`.
pub fn infer_fields(mut table: Table, except: &[usize]) -> Result<Vec<Field>, TableError> {
    let places = (0..table.columns().len()).filter(|place| !except.contains(place));
    let mut columns: Vec<_> = places.map(|place| (place, Evidence::default())).collect();
    for row in table.by_ref() {
        let row = row?;
        for (place, evidence) in &mut columns {
            evidence.add(&row.cells[*place], row.line);
        }
    }
    let path = table.path().display();
    let mut fields = Vec::new();
    for (place, evidence) in columns {
        let name = column_key(&table.columns()[place]);
        if name.is_empty() {
            if evidence.cells > 0 {
                tracing::warn!("{path}: column {} has no name, and is left out", place + 1);
            }
            continue;
        }
        let kind = evidence.decide().map_err(|(line, advice)| {
            let column = table.columns()[place].clone();
            table.error(line, TableProblem::Ambiguous { column, advice })
        })?;
        let mut missing = evidence.blanks;
        if kind == FieldType::Text {
            missing.retain(|cell| is_one_of(cell, &BLANKS));
        }
        if kind == FieldType::Text && evidence.numeric * 2 >= evidence.cells {
            let line = evidence.refuted.iter().flatten().max().unwrap_or(&0);
            tracing::warn!(
                "{path}: column {name:?} is read as text, because line {line} is not a plain \
                 number or date like 1234.5 or 2004-01-31"
            );
        }
        tracing::info!("{path}: column {name:?} is read as {kind:?}, with {missing:?} as missing");
        fields.push(Field {
            missing,
            ..Field::new(name, kind)
        });
    }
    Ok(fields)
}

/// What a column's cells have shown so far.
#[derive(Default)]
struct Evidence {
    /// The spellings of a missing value.
    blanks: Vec<String>,
    /// The other cells.
    cells: u64,
    /// Those that look like a quantity or a date in any notation.
    numeric: u64,
    /// Those that are numbers, given some meaning for commas and spaces.
    separated: u64,
    /// For each of [`TYPES`], the first line that is not of it.
    refuted: [Option<u64>; TYPES.len()],
    /// The first line whose date depends on the order of day and month.
    order_matters: Option<u64>,
}

impl Evidence {
    fn add(&mut self, cell: &str, line: u64) {
        if cell.is_empty() {
            return;
        }
        if is_one_of(cell, &BLANKS) || is_one_of(cell, &PLACEHOLDERS) {
            if !self.blanks.iter().any(|blank| blank == cell) {
                self.blanks.push(cell.into());
            }
            return;
        }
        let values = TYPES.map(|kind| kind.parse(cell));
        for (refuted, value) in self.refuted.iter_mut().zip(&values) {
            *refuted = refuted.or(value.is_none().then_some(line));
        }
        let [number, _, month_first, day_first] = values;
        self.order_matters = self
            .order_matters
            .or((month_first != day_first).then_some(line));
        self.cells += 1;
        self.numeric += u64::from(looks_numeric(cell));
        self.separated += u64::from(number.is_some() || has_separators(cell));
    }

    fn decide(&self) -> Result<FieldType, (u64, &'static str)> {
        match (self.refuted, self.order_matters) {
            ([Some(line), ..], _) if self.separated == self.cells => Err((line, SEPARATORS)),
            ([_, _, None, None], Some(line)) => Err((line, DATE_ORDER)),
            (refuted, _) => {
                let first = refuted.iter().position(Option::is_none);
                Ok(first.map_or(FieldType::Text, |index| TYPES[index]))
            }
        }
    }
}

fn is_one_of(cell: &str, codes: &[&str]) -> bool {
    codes.iter().any(|code| code.eq_ignore_ascii_case(cell))
}

/// Such as `$5`, `12 kg` or `Jan 5, 2004`, but not `F2`.
fn looks_numeric(cell: &str) -> bool {
    let is_number = |word: &str| {
        let first = word.chars().find(|c| c.is_alphanumeric());
        first.is_some_and(char::is_numeric)
    };
    cell.len() <= 32 && cell.split_whitespace().any(is_number)
}

/// Such as `11,4`, `1.234,5` or `1 234`, but not the list `1, 2` or a telephone number.
fn has_separators(cell: &str) -> bool {
    let digits = cell.trim_start_matches(['-', '+', '\u{2212}']);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let (integer, fraction) = digits.rsplit_once([',', '.']).unwrap_or((digits, "0"));
    let mut groups = integer.split(|c: char| c.is_whitespace() || ",.'’".contains(c));
    is_digits(fraction)
        && groups.next().is_some_and(is_digits)
        && groups.all(|group| group.len() == 3 && is_digits(group))
}
