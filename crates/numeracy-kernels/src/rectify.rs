//! The rectified linear unit.

/// Each value, or zero if it is negative.
pub fn rectify(values: &[f32]) -> Vec<f32> {
    rectify_gradient(values, values)
}

/// The gradient of [`rectify`]: `d_output` where the value is positive.
pub fn rectify_gradient(values: &[f32], d_output: &[f32]) -> Vec<f32> {
    assert_eq!(values.len(), d_output.len());
    let pairs = values.iter().zip(d_output);
    pairs
        .map(|(&value, &d)| if value <= 0.0 { 0.0 } else { d })
        .collect()
}
