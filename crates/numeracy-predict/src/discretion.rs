//! Making a distribution over numerals fit to be shown.

use std::ops::Range;

use numeracy_lm::{Expectation, Joined, Permitted, Privacy};
use numeracy_text::{Numeral, SpannedToken};

/// A model that gives this much mass to what few documents hold may have it by heart.
pub(crate) const SURE: f64 = 0.05;
/// The share of the mass that the quoted interval holds.
const COVERAGE: f64 = 0.9;

/// A distribution from which nothing private can be read.
pub(crate) struct Discreet {
    /// Private numerals are rounded to two digits, or left out if the model is sure of them.
    pub(crate) expectation: Expectation,
    /// The numerals that may be named, with their masses, the likeliest first.
    pub(crate) named: Vec<(Numeral, f64)>,
    pub(crate) median: Numeral,
    pub(crate) low: Numeral,
    pub(crate) high: Numeral,
}

impl Discreet {
    /// `None` if no numeral is left.
    pub(crate) fn new(
        expected: &Expectation,
        permitted: &Permitted,
        joined: &Joined,
    ) -> Option<Self> {
        let finite = expected
            .masses()
            .iter()
            .filter(|(numeral, _)| numeral.value() < 1e300);
        let (mut named, private): (Vec<_>, Vec<_>) = finite
            .cloned()
            .partition(|(numeral, _)| permitted.allows_joined(&numeral.clone().into(), joined));
        let faint = private.into_iter().filter(|(_, mass)| *mass < SURE);
        let rounded = faint.filter_map(|(numeral, mass)| Some((two_digits(&numeral)?, mass)));
        let masses: Vec<_> = named.iter().cloned().chain(rounded).collect();
        let total: f64 = masses.iter().map(|(_, mass)| mass).sum();
        named.iter_mut().for_each(|(_, mass)| *mass /= total);
        named.sort_by(|a, b| b.1.total_cmp(&a.1));
        let expectation = Expectation::new(masses);
        let (low, high) = expectation.interval(COVERAGE)?;
        Some(Self {
            median: expectation.quantile(0.5)?.clone(),
            low: low.clone(),
            high: high.clone(),
            named,
            expectation,
        })
    }
}

/// What a numeral at `span` is judged together with. A model sees no spaces, so it would go on with
/// `1234 - ` as it does with `1234-`: a numeral beyond such a mark counts however it is spaced.
pub(crate) fn joined(
    before: &[SpannedToken],
    span: Range<usize>,
    after: &[SpannedToken],
) -> Joined {
    let bridges = |mark: &SpannedToken, beyond: &SpannedToken| {
        let is_link = matches!(mark.token.text(), "-" | "‐" | "‑" | "–" | "/" | "_");
        is_link && beyond.token.numeral().is_some()
    };
    let mut before = before[before.len().saturating_sub(Privacy::MAX_PHRASE)..].to_vec();
    let mut after = after[..after.len().min(Privacy::MAX_PHRASE)].to_vec();
    if let [.., beyond, mark] = &mut *before
        && bridges(mark, beyond)
    {
        mark.span = beyond.span.end..span.start;
    }
    if let [mark, beyond, ..] = &mut *after
        && bridges(mark, beyond)
    {
        mark.span = span.end..beyond.span.start;
    }
    Joined::new(&before, span, &after)
}

fn two_digits(numeral: &Numeral) -> Option<Numeral> {
    let scientific = format!("{:.1e}", numeral.value());
    let number: numeracy_data::Number = scientific.parse().ok()?;
    let rounded = number.magnitude();
    Some(rounded.rounded(rounded.precision().min(numeral.precision())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_keeps_two_digits() {
        for (text, rounded) in [("84931276", "85000000"), ("0.0123456", "0.012"), ("7", "7")] {
            assert_eq!(
                two_digits(&text.parse().unwrap()).unwrap().as_str(),
                rounded
            );
        }
    }
}
