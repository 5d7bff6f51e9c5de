//! The questions that a style answers, each asked from the most specific context to the least.
//! They are stored, so changing their wording changes the format.

use numeracy_text::{Numeral, Token};

use crate::place::{Place, is_mark, is_word};

/// Is the whole text in capitals?
pub(super) const SHOUTS: &str = "shouts";

/// Does `token` touch the previous one?
pub(super) fn glue(place: &Place, token: &Token) -> Vec<String> {
    let Place {
        earlier, previous, ..
    } = place;
    let (left, right) = (shape(previous), shape(token));
    let mut cues = Vec::new();
    if previous.is_end() || (left == right && !is_mark(token)) {
        return cues;
    }
    if is_word(previous) || is_word(token) {
        cues.push(["glue", name(previous), name(token)].join(" "));
    }
    if is_mark(previous) {
        cues.push(["glue", shape(earlier), left, right].join(" "));
    }
    cues.push(["glue", left, right].join(" "));
    cues
}

/// Does a single digit get a leading zero?
pub(super) fn padding(place: &Place, next: Option<&Token>) -> Vec<String> {
    let (name, kind) = (name(&place.previous), shape(&place.previous));
    let mut cues = Vec::new();
    if let Some(next) = next {
        cues.push(["pad", name, shape(next)].join(" "));
        cues.extend((name != kind).then(|| ["pad", kind, shape(next)].join(" ")));
    }
    cues.push(["pad", name].join(" "));
    cues
}

/// Does a word that may start a sentence get a capital?
pub(super) fn capital(place: &Place) -> Vec<String> {
    let previous = shape(&place.previous);
    if place.starts_line {
        return vec![["line", previous].join(" ")];
    }
    let after_abbreviation = ["capital", name(&place.earlier), previous].join(" ");
    vec![after_abbreviation, ["capital", previous].join(" ")]
}

/// The numeral whose written form stands for all those of this one's size.
pub(super) fn example(numeral: &Numeral) -> &'static str {
    match numeral.integer_digits() {
        "0" if numeral.precision() > 0 => "0.1",
        digits if digits.len() > 4 => "11111",
        digits if digits.len() == 4 => "1111",
        _ if numeral.precision() > 0 => "11.1",
        _ => "11",
    }
}

fn shape(token: &Token) -> &str {
    if is_word(token) {
        "<word>"
    } else {
        name(token)
    }
}

fn name(token: &Token) -> &str {
    match token.numeral() {
        Some(_) => "<numeral>",
        None if token.is_end() => "<edge>",
        None => token.text(),
    }
}
