//! Rounding a range of values, so that quoting it gives away no value of the archive.

use numeracy_text::Numeral;

/// The range widened to two significant digits. The hundreds keep three in a narrow range, since
/// `98 to 110` would say nothing of a fever.
pub(super) fn rounded(low: f64, high: f64) -> Option<[Numeral; 2]> {
    let is_narrow = high < 1.25 * low;
    let round = |value: f64, outwards: fn(f64) -> f64| {
        let scientific = format!("{value:.9e}");
        let (mantissa, exponent) = scientific.split_once('e')?;
        let (mantissa, exponent): (f64, i32) = (mantissa.parse().ok()?, exponent.parse().ok()?);
        let places = if is_narrow && exponent == 2 { 2 } else { 1 };
        // Shifting the point as text keeps 1.1 from becoming 11.000000000000002.
        let digits = outwards(format!("{mantissa}e{places}").parse().ok()?);
        let rounded: f64 = format!("{digits}e{}", exponent - places).parse().ok()?;
        rounded.to_string().parse().ok()
    };
    Some([round(low, f64::floor)?, round(high, f64::ceil)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_rounded_outwards() {
        for (low, high, expected) in [
            (38.2, 71.6, "38 72"),
            (98.6, 103.2, "98 104"),
            (110.0, 202.0, "110 210"),
            (0.0, 1.1, "0 1.1"),
            (0.0456, 0.5, "0.045 0.5"),
            (7_351_946.0, 7_351_946.0, "7300000 7400000"),
        ] {
            let [from, to] = rounded(low, high).unwrap();
            assert_eq!(format!("{from} {to}"), expected);
        }
        assert_eq!(rounded(1.0, f64::INFINITY), None);
    }
}
