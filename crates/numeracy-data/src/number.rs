//! Signed decimals, kept digit for digit.

use std::{fmt, str::FromStr};

use numeracy_text::Numeral;

/// A sign and an exact [`Numeral`]. Zero has no sign, and `99` differs from `99.0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    negative: bool,
    magnitude: Numeral,
}

impl Number {
    /// The number with this sign and magnitude.
    pub fn new(negative: bool, magnitude: Numeral) -> Self {
        let is_zero = magnitude.as_str().trim_matches(['0', '.']).is_empty();
        Self {
            negative: negative && !is_zero,
            magnitude,
        }
    }

    /// Whether the number is below zero.
    pub fn is_negative(&self) -> bool {
        self.negative
    }

    /// The number without its sign.
    pub fn magnitude(&self) -> &Numeral {
        &self.magnitude
    }

    /// The same number without zeros at the end of its fraction.
    pub(crate) fn trimmed(&self) -> Self {
        let precision = self.magnitude.fraction_digits().trim_end_matches('0').len();
        Self::new(self.negative, self.magnitude.rounded(precision))
    }

    /// The nearest `f64`.
    pub fn value(&self) -> f64 {
        let value = self.magnitude.value();
        if self.negative { -value } else { value }
    }
}

impl From<Numeral> for Number {
    fn from(magnitude: Numeral) -> Self {
        Self::new(false, magnitude)
    }
}

impl FromStr for Number {
    type Err = ParseNumberError;

    /// Reads an optional sign, digits with an optional decimal point, and an optional exponent of
    /// at most 400, such as `-12`, `.75` or `1.5E-05`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let negative = text.starts_with(['-', '\u{2212}']);
        let text = text.strip_prefix(['+', '-', '\u{2212}']).unwrap_or(text);
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let magnitude = match (digits.parse(), exponent.parse()) {
            (Ok(numeral), Ok(0)) => Some(numeral),
            (Ok(numeral), Ok(exponent @ -400..=400)) => shifted(&numeral, exponent),
            _ => None,
        };
        Ok(Self::new(negative, magnitude.ok_or(ParseNumberError)?))
    }
}

/// `numeral` times ten to the `exponent`, by moving the point.
fn shifted(numeral: &Numeral, exponent: isize) -> Option<Numeral> {
    let (integer, fraction) = (numeral.integer_digits(), numeral.fraction_digits());
    let zeros = |count: isize| "0".repeat(count.max(0).unsigned_abs());
    let padding = zeros(exponent - fraction.len() as isize);
    let digits = format!("{}{integer}{fraction}{padding}", zeros(-exponent));
    let (integer, fraction) = digits.split_at(integer.len() + exponent.max(0).unsigned_abs());
    let text = format!("{integer}.{fraction}");
    text.trim_end_matches('.').parse().ok()
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(!self.negative, "", self.magnitude.as_str())
    }
}

/// The text was not a decimal number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number such as 12, -0.75 or 1.5e-3")]
#[non_exhaustive]
pub struct ParseNumberError;

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    #[test]
    fn parsing_keeps_every_digit() {
        let long = "-123456789012345678901234567.10";
        for (text, canonical) in [
            (".75", "0.75"),
            ("+007.0", "7.0"),
            ("-0.0", "0.0"),
            ("\u{2212}3", "-3"),
            ("1.50E-02", "0.0150"),
            ("1.5e+3", "1500"),
            (long, long),
        ] {
            assert_eq!(text.parse::<Number>().unwrap().to_string(), canonical);
        }
        for text in ["", "-", "--1", "1,5", "1e", "e1", "1e999999", "inf", "NaN"] {
            assert!(text.parse::<Number>().is_err(), "{text:?}");
        }
    }

    #[test]
    fn values_agree_with_the_float_parser() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for _ in 0..2000 {
            let [integer, fraction, exponent] =
                [-999..999, 0..9999, -30..30].map(|range| rng.random_range(range));
            let text = format!("{integer}.{fraction}e{exponent}");
            assert_eq!(Ok(text.parse::<Number>().unwrap().value()), text.parse());
        }
    }
}
