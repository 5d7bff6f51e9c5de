//! Summaries of a sample.

/// The arithmetic mean, or `None` without values.
pub fn mean(values: &[f64]) -> Option<f64> {
    let count = values.len() as f64;
    let mean = match values.iter().sum::<f64>() {
        // Dividing first rounds worse, so it is kept for a sum that overflows.
        sum if sum.is_infinite() => values.iter().map(|value| value / count).sum(),
        sum => sum / count,
    };
    (!values.is_empty()).then_some(mean)
}

/// The sample standard deviation (dividing by n - 1), or `None` with fewer than two values.
pub fn standard_deviation(values: &[f64]) -> Option<f64> {
    let mean = mean(values).filter(|_| values.len() > 1)?;
    let deviations = values.iter().map(|value| value - mean);
    Some(root_mean_square(deviations, values.len() - 1))
}

/// The middle value, or the mean of the two in the middle. See [`percentile`].
pub fn median(values: &[f64]) -> Option<f64> {
    percentile(values, 50.0)
}

/// The value below which `percent` of the sample lies, interpolated linearly as NumPy does.
///
/// `values` need not be sorted. The result is `None` without values, if one is NaN, or if
/// `percent` is outside 0 to 100.
///
/// ```
/// assert_eq!(numeracy_metrics::percentile(&[30.0, 10.0, 20.0], 25.0), Some(15.0));
/// ```
pub fn percentile(values: &[f64], percent: f64) -> Option<f64> {
    if !(0.0..=100.0).contains(&percent) || values.iter().any(|value| value.is_nan()) {
        return None;
    }
    let position = values.len().checked_sub(1)? as f64 * percent / 100.0;
    let mut values = values.to_vec();
    let (_, &mut low, above) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let weight = position.fract();
    Some(match above.iter().copied().reduce(f64::min) {
        Some(high) if weight > 0.0 && high > low => low * (1.0 - weight) + high * weight,
        _ => low,
    })
}

/// The root of the sum of squares over `count`, without forming a square that could overflow.
pub(crate) fn root_mean_square(values: impl Iterator<Item = f64>, count: usize) -> f64 {
    let scale = (count as f64).sqrt();
    values.fold(0.0, |norm, value| norm.hypot(value / scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edge_cases() {
        assert_eq!((mean(&[]), median(&[])), (None, None));
        assert_eq!(standard_deviation(&[1.0]), None);
        assert_eq!(standard_deviation(&[3.0, 3.0]), Some(0.0));
        assert_eq!(mean(&[f64::MAX, f64::MAX]), Some(f64::MAX));
        assert_eq!(median(&[1.0, f64::NAN]), None);
        assert_eq!(median(&[1.0, 2.0, f64::INFINITY]), Some(2.0));
        for percent in [-1.0, 100.1, f64::NAN] {
            assert_eq!(percentile(&[1.0], percent), None);
        }
    }
}
