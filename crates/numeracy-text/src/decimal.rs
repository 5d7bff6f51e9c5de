//! Signed exact values.

use std::fmt;

use crate::Numeral;

/// An exact signed decimal. It displays with no exponent or grouping, as in `-412.60`.
///
/// Like a [`Numeral`], it keeps trailing zeros. Zero is never negative.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    negative: bool,
    magnitude: Numeral,
}

impl Decimal {
    pub(crate) fn new(negative: bool, magnitude: Numeral) -> Self {
        let negative = negative && magnitude.as_str().bytes().any(|byte| byte > b'0');
        Self {
            negative,
            magnitude,
        }
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        self.negative
    }

    /// The value without its sign.
    pub fn magnitude(&self) -> &Numeral {
        &self.magnitude
    }

    /// The nearest `f64`, which is infinite beyond about 1.8e308.
    pub fn to_f64(&self) -> f64 {
        let magnitude = self.magnitude.value();
        if self.negative { -magnitude } else { magnitude }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(!self.negative, "", self.magnitude.as_str())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Decimal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The decimal places of a fraction that has no exact decimal.
const ROUNDED_PLACES: usize = 20;

/// `numeral` times ten to the power of `exponent`.
pub(crate) fn shifted(numeral: &Numeral, exponent: isize) -> Numeral {
    let zeros = "0".repeat(exponent.unsigned_abs());
    let (integer, fraction) = (numeral.integer_digits(), numeral.fraction_digits());
    let (digits, point) = if exponent < 0 {
        (format!("{zeros}{integer}{fraction}"), integer.len())
    } else {
        let padding = &zeros[fraction.len().min(zeros.len())..];
        (
            format!("{integer}{fraction}{padding}"),
            integer.len() + zeros.len(),
        )
    };
    Numeral::from_parts(&digits[..point], &digits[point..])
}

/// The quotient, and whether it had to be rounded. `denominator` is not zero.
pub(crate) fn quotient(numerator: u128, denominator: u64) -> (Numeral, bool) {
    let denominator = u128::from(denominator);
    let mut remainder = numerator % denominator;
    let mut fraction = String::new();
    // A division by a 64-bit number that ends at all ends within 64 places.
    while remainder != 0 && fraction.len() < 64 {
        fraction.push(char::from(b'0' + (remainder * 10 / denominator) as u8));
        remainder = remainder * 10 % denominator;
    }
    let numeral = Numeral::from_parts(&(numerator / denominator).to_string(), &fraction);
    match remainder {
        0 => (numeral, false),
        _ => (numeral.rounded(ROUNDED_PLACES), true),
    }
}
