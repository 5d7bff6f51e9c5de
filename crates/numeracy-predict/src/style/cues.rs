//! The questions that a style answers, each asked from the most specific context to the least.
//! They are stored, so changing their wording changes the format.

use numeracy_text::{Numeral, Token};

use crate::place::{Place, is_mark, is_word};

/// A question and its context, padded with empty parts. Every token of a draft is asked about at
/// each keystroke, so it borrows its parts.
#[derive(Clone, Copy)]
pub(super) struct Cue<'a>([&'a str; 4]);

impl Cue<'_> {
    /// Is the whole text in capitals?
    pub(super) const SHOUTS: Self = Self(["shouts", "", "", ""]);

    /// The stored form.
    pub(super) fn key(self) -> String {
        let mut key = String::new();
        self.write_key(&mut key);
        key
    }

    pub(super) fn write_key(self, key: &mut String) {
        let [question, context @ ..] = self.0;
        question.clone_into(key);
        for part in context.into_iter().filter(|part| !part.is_empty()) {
            key.extend([" ", part]);
        }
    }
}

fn asked<const N: usize>(cues: [(bool, [&str; 4]); N]) -> impl Iterator<Item = Cue<'_>> + Clone {
    cues.into_iter()
        .filter_map(|(applies, parts)| applies.then_some(Cue(parts)))
}

/// Does `token` touch the previous one?
pub(super) fn glue<'a>(place: &'a Place, token: &'a Token) -> impl Iterator<Item = Cue<'a>> {
    let Place {
        earlier, previous, ..
    } = place;
    let (left, right) = (shape(previous), shape(token));
    let may_touch = !previous.is_end() && (left != right || is_mark(token));
    let has_word = is_word(previous) || is_word(token);
    asked([
        (
            may_touch && has_word,
            ["glue", name(previous), name(token), ""],
        ),
        (
            may_touch && is_mark(previous),
            ["glue", shape(earlier), left, right],
        ),
        (may_touch, ["glue", left, right, ""]),
    ])
}

/// Does a single digit get a leading zero?
pub(super) fn padding<'a>(
    place: &'a Place,
    next: Option<&'a Token>,
) -> impl Iterator<Item = Cue<'a>> + Clone {
    let (name, kind) = (name(&place.previous), shape(&place.previous));
    // The year of `2/5/04` is padded where the day is not.
    let pad = if place.repeats_mark {
        "pad-last"
    } else {
        "pad"
    };
    let right = next.map_or("", shape);
    asked([
        (next.is_some(), [pad, name, right, ""]),
        (next.is_some() && name != kind, [pad, kind, right, ""]),
        (true, [pad, name, "", ""]),
    ])
}

/// Does a word that may start a sentence get a capital?
pub(super) fn capital(place: &Place) -> impl Iterator<Item = Cue<'_>> + Clone {
    let previous = shape(&place.previous);
    asked([
        (place.starts_line, ["line", previous, "", ""]),
        // The earlier token may be an abbreviation.
        (
            !place.starts_line,
            ["capital", name(&place.earlier), previous, ""],
        ),
        (!place.starts_line, ["capital", previous, "", ""]),
    ])
}

/// The numeral whose written form stands for all those of this one's size.
pub(super) fn example(numeral: &Numeral) -> &'static str {
    match numeral.integer_digits() {
        "0" if numeral.precision() > 0 => "0.1",
        digits if digits.len() > 4 => "11111",
        // Years are never grouped, and are so many that they would outvote the quantities.
        digits if is_year(digits) && numeral.precision() == 0 => "1999",
        digits if digits.len() == 4 => "1111",
        _ if numeral.precision() > 0 => "11.1",
        _ => "11",
    }
}

fn is_year(digits: &str) -> bool {
    digits
        .parse::<u16>()
        .is_ok_and(|year| (1901..2100).contains(&year) && year != 2000)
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
