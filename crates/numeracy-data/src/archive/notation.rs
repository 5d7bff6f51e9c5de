//! How one file writes its numbers and dates, as its cells show.

use serde::{Deserialize, Serialize};

use super::ArchiveOptions;
use crate::{
    DateOrder, DecimalMark, Field, FieldType, Note, Number, Row, Table, TableError, TableProblem,
    Value,
    cell::{
        Readings, counted_date, date_readings, has_short_year, is_placeholder, number_readings,
        split_unit,
    },
    table::Format,
};

const DECIMAL_ADVICE: &str = "the point or comma before three digits may mark decimals or \
    thousands; say which marks decimals with --decimal point or --decimal comma";
const ORDER_ADVICE: &str = "the day or the month may come first; say which with --date-order dmy \
    or --date-order mdy (in a corpus card, the type date-dmy or date-mdy)";
const MAX_UNITS: usize = 8;

/// The conventions that are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Notation {
    pub(super) decimal: Option<DecimalMark>,
    pub(super) date_order: Option<DateOrder>,
}

impl Notation {
    /// What the columns of a file agree on.
    pub(super) fn of(columns: &[Clues]) -> Self {
        let (mut decimal, mut order) = (Votes::default(), Votes::default());
        for clues in columns {
            if clues.types.are_numbers() {
                decimal.merge(&clues.decimal);
            } else if clues.types.are_dates() {
                order.merge(&clues.order);
            }
        }
        Self {
            decimal: decimal.winner(MARKS),
            date_order: order.winner(ORDERS),
        }
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self {
            decimal: self.decimal.or(other.decimal),
            date_order: self.date_order.or(other.date_order),
        }
    }
}

const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];
const ORDERS: [DateOrder; 2] = [DateOrder::Dmy, DateOrder::Mdy];

/// The cells that fit only one of two conventions, and the first line that needs to know which.
#[derive(Clone, Default)]
struct Votes {
    counts: [u64; 2],
    open_line: Option<u64>,
}

impl Votes {
    /// Whether the cell has any reading.
    fn add<C: PartialEq, T>(&mut self, readings: &Readings<C, T>, both: [C; 2], line: u64) -> bool {
        match readings {
            Readings::None => return false,
            Readings::Same(_) => {}
            Readings::Only(convention, _) => self.counts[usize::from(*convention == both[1])] += 1,
            Readings::Either(_) => self.open_line = self.open_line.or(Some(line)),
        }
        true
    }

    fn merge(&mut self, other: &Self) {
        self.counts = [0, 1].map(|side| self.counts[side] + other.counts[side]);
    }

    /// A slip in one cell of twenty does not unsettle a column.
    fn winner<C: Copy>(&self, both: [C; 2]) -> Option<C> {
        (0..2)
            .find(|&side| self.counts[side] > 20 * self.counts[1 - side])
            .map(|side| both[side])
    }

    fn is_split(&self) -> bool {
        !self.counts.contains(&0) && self.winner([(); 2]).is_none()
    }
}

/// How many of a column's cells could be of each type. Blanks are not counted.
#[derive(Clone, Copy, Default)]
pub(super) struct Types {
    pub(super) cells: u64,
    pub(super) numbers: u64,
    pub(super) dates: u64,
    /// The numbers that could count days or seconds.
    pub(super) counted_dates: u64,
}

impl Types {
    pub(super) fn are_numbers(self) -> bool {
        self.is_most(self.numbers)
    }

    pub(super) fn are_dates(self) -> bool {
        self.is_most(self.dates)
    }

    /// All but a tenth of the cells, or in a short column all but one.
    pub(super) fn is_most(self, count: u64) -> bool {
        let strays = self.cells.saturating_sub(count);
        count > 0 && (strays * 10 <= self.cells || strays == 1 && count >= 3)
    }
}

/// What one column of one file shows.
#[derive(Clone, Default)]
pub(super) struct Clues {
    types: Types,
    decimal: Votes,
    order: Votes,
    /// The first few units, each with the number of its cells.
    units: Vec<(String, u64)>,
    /// Whether a cell that depends on the decimal mark has a comma.
    open_comma: bool,
    /// Whether a date that depends on the order is written without points.
    open_slash: bool,
    short_years: bool,
}

impl Clues {
    pub(super) fn add(&mut self, row: &Row, place: usize) {
        let cell = &row.cells[place];
        if is_placeholder(cell) {
            return;
        }
        self.types.cells += 1;
        let (number, unit) = number_in(row, place);
        if self.decimal.add(&number, MARKS, row.line) {
            self.open_comma |= matches!(number, Readings::Either(_)) && cell.contains(',');
            self.types.counted_dates += u64::from(counted_date(cell).is_some());
            let room = self.units.len() < MAX_UNITS;
            match self.units.iter_mut().find(|(known, _)| known == unit) {
                _ if unit.is_empty() => self.types.numbers += 1,
                Some((_, count)) => *count += 1,
                None if room => self.units.push((unit.into(), 1)),
                None => {}
            }
            return;
        }
        let date = date_readings(cell);
        if self.order.add(&date, ORDERS, row.line) {
            self.types.dates += 1;
            self.open_slash |= matches!(date, Readings::Either(_)) && cell.matches('.').count() < 2;
            self.short_years = self.short_years || has_short_year(cell);
        }
    }

    /// Ends the column: cells with its unit are numbers, and those with another are strays.
    pub(super) fn finish(&mut self) -> Types {
        self.units
            .sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        self.units.truncate(1);
        // Among bare ages in years, `6 months` must not become 6.
        let is_sign = |unit: &str| !unit.contains(char::is_alphabetic);
        let bare = self.types.numbers;
        self.units
            .retain(|(unit, count)| *count > bare || is_sign(unit));
        self.types.numbers += self.units.first().map_or(0, |(_, count)| *count);
        self.types
    }

    pub(super) fn unit(&self) -> Option<&str> {
        self.units.first().map(|(unit, _)| unit.as_str())
    }

    /// How to read the column as `field`, given what the rest of the file and the archive show.
    pub(super) fn settle(
        &self,
        field: &Field,
        (table, place): (&Table, usize),
        around: Notation,
        options: &ArchiveOptions,
        notes: &mut Vec<Note>,
    ) -> Result<Column, TableError> {
        let name = &table.columns()[place];
        let mut note = |warning, what: &str| {
            notes.push(
                Note::new(warning, format!("in column {name:?}, {what}")).about(table.path()),
            );
        };
        let ambiguous = |line, advice| {
            let column = name.clone();
            Err(table.error(line, TableProblem::Ambiguous { column, advice }))
        };
        let mut notation = Notation {
            decimal: options.decimal.or(self.decimal.winner(MARKS)),
            date_order: options.date_order.or(self.order.winner(ORDERS)),
        };
        match (field.kind, self.decimal.open_line, self.order.open_line) {
            (FieldType::Text, ..) => {}
            (FieldType::Number, Some(line), _) if notation.decimal.is_none() => {
                // Whoever writes decimal commas divides cells with something else.
                let has_points = table.format() == Format::Delimited(',') && !self.open_comma;
                notation.decimal = around
                    .decimal
                    .or(options.locale.map(DecimalMark::from))
                    .or(has_points.then_some(DecimalMark::Point));
                match notation.decimal.filter(|_| !self.decimal.is_split()) {
                    Some(DecimalMark::Point) => {
                        note(false, "a point marks decimals (see --decimal)")
                    }
                    Some(DecimalMark::Comma) => {
                        note(false, "a comma marks decimals (see --decimal)")
                    }
                    None => return ambiguous(line, DECIMAL_ADVICE),
                }
            }
            (FieldType::Number, ..) => {}
            (_, _, Some(line)) if notation.date_order.is_none() => {
                // Dates with points put the day first wherever they are written.
                let dotted = (!self.open_slash).then_some(DateOrder::Dmy);
                notation.date_order = dotted.or(around.date_order);
                match notation.date_order.filter(|_| !self.order.is_split()) {
                    Some(DateOrder::Dmy) => note(false, "the day comes first (see --date-order)"),
                    Some(DateOrder::Mdy) => note(false, "the month comes first (see --date-order)"),
                    None => return ambiguous(line, ORDER_ADVICE),
                }
            }
            _ => {}
        }
        let is_date = !matches!(field.kind, FieldType::Text | FieldType::Number);
        let counts_days = is_date && self.types.counted_dates > self.types.dates;
        if counts_days {
            note(false, "the numbers are read as dates");
        }
        if is_date && self.short_years {
            note(
                false,
                "a year of two digits is taken to be from 1950 to 2049",
            );
        }
        if let (Some(known), Some(unit)) = (&field.unit, self.unit())
            && known != unit
        {
            note(
                true,
                "the unit differs from the rest of the archive's, and is not converted",
            );
        }
        Ok(Column {
            place,
            notation,
            unit: self
                .unit()
                .or(field.unit.as_deref())
                .unwrap_or_default()
                .into(),
            counts_days,
        })
    }
}

/// How to read one column of one file.
pub(super) struct Column {
    pub(super) place: usize,
    pub(super) notation: Notation,
    unit: String,
    counts_days: bool,
}

impl Column {
    /// The value of a cell that is not blank, or `None` if it is a stray.
    pub(super) fn value(&self, field: &Field, row: &Row) -> Option<Value> {
        let cell = &row.cells[self.place];
        match field.kind {
            FieldType::Text => Some(field.category(cell)),
            FieldType::Number => {
                let (number, unit) = number_in(row, self.place);
                let number = number.under(self.notation.decimal);
                number
                    .filter(|_| unit.is_empty() || unit == self.unit)
                    .map(Value::Number)
            }
            FieldType::Date | FieldType::DateMdy | FieldType::DateDmy => {
                let date = date_readings(cell).under(self.notation.date_order);
                date.or_else(|| counted_date(cell).filter(|_| self.counts_days))
                    .map(Value::Date)
            }
        }
    }
}

/// The readings of a cell as a number, and its unit.
pub(super) fn number_in(row: &Row, place: usize) -> (Readings<DecimalMark, Number>, &str) {
    let (digits, unit) = split_unit(&row.cells[place]);
    let readings = match number_readings(&digits) {
        readings if !row.is_stored_number(place) => readings,
        readings => readings
            .under(Some(DecimalMark::Point))
            .map_or(Readings::None, Readings::Same),
    };
    (readings, unit)
}
