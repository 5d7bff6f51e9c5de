//! The words that tell what a numeral beside them is.

use crate::{
    chars::{is_digit, is_space},
    cursor::Cursor,
};

#[rustfmt::skip]
const UNITS: &[&str] = &[
    "m", "mm", "cm", "dm", "km", "nm", "um", "µm", "μm", "in", "inch", "inches", "ft", "feet", "yd",
    "mi", "mile", "miles", "g", "gm", "mg", "kg", "ng", "pg", "ug", "µg", "μg", "mcg", "lb", "lbs",
    "oz", "l", "ml", "dl", "cl", "ul", "µl", "μl", "cc", "mol", "mmol", "meq", "iu", "units", "s",
    "ms", "sec", "min", "mins", "minutes", "h", "hr", "hrs", "hour", "hours", "d", "day", "days",
    "w", "wk", "wks", "week", "weeks", "mo", "mos", "month", "months", "y", "yo", "yr", "yrs",
    "year", "years", "mmhg", "kpa", "hpa", "psi", "bpm", "rpm", "mph", "kt", "kts", "hz", "khz",
    "mhz", "ghz", "kb", "mb", "gb", "tb", "kw", "kwh", "mw", "mv", "kv", "db", "kcal", "ppm", "deg",
    "degrees", "fold", "cup", "cups", "tsp", "tbsp", "teaspoon", "tab", "tablet", "tablets", "dose",
];

/// In English, German, French, Spanish, Italian, Portuguese and Dutch.
#[rustfmt::skip]
const MONTHS: &[&str] = &[
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec",
    "january", "february", "march", "april", "june", "july", "august", "september", "october",
    "november", "december", "januar", "februar", "märz", "mai", "juni", "juli", "okt", "oktober",
    "dez", "dezember", "janvier", "février", "mars", "avril", "juin", "juillet", "août",
    "septembre", "octobre", "novembre", "décembre", "enero", "febrero", "marzo", "abril", "mayo",
    "junio", "julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre", "gennaio",
    "febbraio", "aprile", "maggio", "giugno", "luglio", "settembre", "ottobre", "dicembre",
    "janeiro", "fevereiro", "março", "maio", "junho", "julho", "setembro", "outubro", "novembro",
    "dezembro", "januari", "februari", "maart", "mei", "augustus",
];

const CURRENCIES: &[&str] = &[
    "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "RMB", "INR", "AUD", "CAD", "NZD", "SEK", "NOK",
    "DKK", "PLN", "BRL", "ZAR", "Rs",
];

/// Whether `word` is in `list`, whatever the case of its ASCII letters.
pub(super) fn is_among(word: &str, list: &[&str]) -> bool {
    !word.is_empty() && list.iter().any(|entry| entry.eq_ignore_ascii_case(word))
}

pub(super) fn is_unit(word: &str) -> bool {
    is_among(word, UNITS)
}

pub(super) fn is_month(word: &str) -> bool {
    word.len() >= 3 && is_among(word, MONTHS)
}

pub(super) fn is_currency_code(word: &str) -> bool {
    CURRENCIES.contains(&word)
}

pub(super) fn is_upper_case(word: &str) -> bool {
    !word.is_empty() && word.chars().all(char::is_uppercase)
}

/// Whether a unit starts here. A single letter, or one before a digit, is too weak a sign.
pub(super) fn unit_is_glued(at: Cursor) -> bool {
    let word = at.word();
    matches!(at.peek(), '%' | '‰' | '°' | '℃' | '℉')
        || word.len() > 1 && !is_digit(at.past(word).peek()) && is_unit(word)
}

/// Whether a unit starts here or after a space, where `in` is more likely the preposition.
pub(super) fn unit_follows(at: Cursor) -> bool {
    let spaced = at
        .eat(is_space)
        .filter(|at| !at.word().eq_ignore_ascii_case("in"));
    unit_is_glued(spaced.unwrap_or(at))
}
