//! Intervals for the comparison of two systems on the same documents.

use crate::statistics::percentile;

/// A paired percentile bootstrap over documents.
///
/// ```
/// use numeracy_metrics::Bootstrap;
///
/// // For each document: its negative log-probability, and its number of tokens.
/// let a = [[30.0, 10.0], [65.0, 20.0], [12.0, 5.0], [41.0, 12.0]];
/// let b = [[33.0, 10.0], [69.0, 20.0], [14.0, 5.0], [42.0, 12.0]];
/// let perplexity = |[loss, tokens]: [f64; 2]| (loss / tokens).exp();
/// let ratio = Bootstrap::new(0).paired(&a, &b, |a, b| perplexity(a) / perplexity(b));
/// assert!(ratio.unwrap().high < 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bootstrap {
    /// Fixes the resamples, on every platform.
    pub seed: u64,
    /// How many times the documents are drawn afresh.
    pub resamples: usize,
    /// The share of the resamples that the interval spans.
    pub confidence: f64,
}

/// A statistic, and how far it moves when the documents are resampled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The statistic of the documents as they are.
    pub estimate: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The resamples left out because their statistic was not finite, as when none of the drawn
    /// documents has a numeral.
    pub dropped: usize,
}

impl Bootstrap {
    /// A 95% interval from 2,000 resamples.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            resamples: 2000,
            confidence: 0.95,
        }
    }

    /// The interval of `statistic`, such as a difference or a ratio of two systems' metrics.
    ///
    /// `a` and `b` hold each document's sums under the two systems. A resample draws documents
    /// with replacement, the same for both, and hands `statistic` the two totals.
    ///
    /// The result is `None` if the slices are empty or differ in length, if the confidence is
    /// outside 0 to 1, if the estimate is not finite, or if every resample is dropped.
    pub fn paired<const N: usize>(
        &self,
        a: &[[f64; N]],
        b: &[[f64; N]],
        statistic: impl Fn([f64; N], [f64; N]) -> f64,
    ) -> Option<Interval> {
        if a.is_empty() || a.len() != b.len() || !(0.0..=1.0).contains(&self.confidence) {
            return None;
        }
        let of = |drawn: &[usize]| {
            Some(statistic(total(a, drawn), total(b, drawn))).filter(|value| value.is_finite())
        };
        let mut drawn: Vec<_> = (0..a.len()).collect();
        let estimate = of(&drawn)?;
        let mut random = SplitMix64(self.seed);
        let resample = |_| {
            drawn.fill_with(|| random.below(a.len()));
            of(&drawn)
        };
        let values: Vec<_> = (0..self.resamples).filter_map(resample).collect();
        let tail = 50.0 * (1.0 - self.confidence);
        Some(Interval {
            estimate,
            low: percentile(&values, tail)?,
            high: percentile(&values, 100.0 - tail)?,
            dropped: self.resamples - values.len(),
        })
    }
}

fn total<const N: usize>(documents: &[[f64; N]], drawn: &[usize]) -> [f64; N] {
    drawn.iter().fold([0.0; N], |sums, &index| {
        std::array::from_fn(|column| sums[column] + documents[index][column])
    })
}

/// The SplitMix64 generator: small enough to keep this crate free of dependencies.
struct SplitMix64(u64);

impl SplitMix64 {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(bits ^ (bits >> 31)) * bound as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    fn difference(a: [f64; 2], b: [f64; 2]) -> f64 {
        a[0] / a[1] - b[0] / b[1]
    }

    #[test]
    fn the_interval_is_that_of_the_paired_differences() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        // Documents differ a thousand times more than the systems do.
        let mut document = || {
            let shared = 1000.0 * rng.random::<f64>();
            ([shared + rng.random::<f64>(), 1.0], [shared, 1.0])
        };
        let (a, b): (Vec<_>, Vec<_>) = (0..1200).map(|_| document()).unzip();
        let run = |seed| Bootstrap::new(seed).paired(&a, &b, difference).unwrap();
        let interval = run(1);
        // A uniform variable has variance 1/12, so the standard error is 1/120.
        let margin = 1.96 / 120.0;
        assert_relative_eq!(
            interval.high - interval.estimate,
            margin,
            max_relative = 0.1
        );
        assert_relative_eq!(interval.estimate - interval.low, margin, max_relative = 0.1);
        assert_eq!(run(1), interval);
        assert_ne!(run(2), interval);
    }

    #[test]
    fn edge_cases() {
        let run = |a: &[_], b: &[_]| Bootstrap::new(0).paired(a, b, difference);
        assert_eq!(run(&[], &[]), None);
        assert_eq!(run(&[[1.0, 1.0]], &[]), None);
        assert_eq!(run(&[[0.0, 0.0]], &[[0.0, 0.0]]), None);
        // A quarter of the resamples draw the empty document twice.
        let interval = run(&[[3.0, 1.0], [0.0, 0.0]], &[[1.0, 1.0], [0.0, 0.0]]).unwrap();
        assert_eq!((interval.low, interval.high), (2.0, 2.0));
        assert!((430..570).contains(&interval.dropped));
    }
}
