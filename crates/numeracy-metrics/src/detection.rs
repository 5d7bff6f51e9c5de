//! Error detection: whether a text holds an error.

use crate::{Retrieval, retrieval::share};

/// A detector's verdicts on whole texts (section 2.1.4.1).
///
/// ```
/// use numeracy_metrics::Detection;
///
/// let mut detection = Detection::default();
/// for (has_error, alerted) in [(true, true), (false, true), (false, false)] {
///     detection.push(has_error, alerted);
/// }
/// assert_eq!((detection.errors.precision(), detection.errors.recall()), (0.5, 1.0));
/// assert_eq!(detection.false_alerts(), Some(0.5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detection {
    /// Alerts against texts with an error, for precision, recall and F-scores.
    pub errors: Retrieval,
    /// Clean texts that raised no alert.
    pub true_negatives: usize,
}

impl Detection {
    /// Counts one text.
    pub fn push(&mut self, has_error: bool, alerted: bool) {
        match (has_error, alerted) {
            (true, true) => self.errors.true_positives += 1,
            (true, false) => self.errors.false_negatives += 1,
            (false, true) => self.errors.false_positives += 1,
            (false, false) => self.true_negatives += 1,
        }
    }

    /// The share of clean texts that raised an alert, or `None` without clean texts. Unlike
    /// precision, it does not depend on how many texts of the test set were corrupted.
    pub fn false_alerts(&self) -> Option<f64> {
        let alerts = self.errors.false_positives;
        share(alerts, alerts + self.true_negatives)
    }
}
