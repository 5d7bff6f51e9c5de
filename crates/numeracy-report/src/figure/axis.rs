//! Maps values to places, and picks ticks.

/// Larger magnitudes are not drawn, so that a padded range stays finite.
const LARGEST: f64 = 1e300;

pub(super) struct Axis {
    /// The ends, as powers of ten on a log axis. `low < high`.
    low: f64,
    high: f64,
    log: bool,
    /// Whether every value is an integer, so that ticks should be.
    whole: bool,
}

impl Axis {
    /// Whether an axis has a place for `value`.
    pub(super) fn shows(value: f64, log: bool) -> bool {
        if log {
            (1.0 / LARGEST..=LARGEST).contains(&value)
        } else {
            value.abs() <= LARGEST
        }
    }

    /// The shortest axis that holds those of `values` that it can show.
    pub(super) fn fit(values: impl IntoIterator<Item = f64>, log: bool) -> Self {
        let (mut low, mut high, mut whole) = (f64::INFINITY, f64::NEG_INFINITY, true);
        for value in values.into_iter().filter(|value| Self::shows(*value, log)) {
            let place = if log { value.log10() } else { value };
            (low, high) = (low.min(place), high.max(place));
            whole &= value.fract() == 0.0;
        }
        if low > high {
            (low, high) = (0.0, 1.0);
        } else if high - low <= high.abs().max(1e-280) * 1e-9 {
            let half = if log || high.abs() < 1e-280 {
                0.5
            } else {
                high.abs() / 10.0
            };
            (low, high) = (low - half, high + half);
        }
        Self {
            low,
            high,
            log,
            whole,
        }
    }

    /// Leaves room at both ends, but not past a zero at which the data stop.
    pub(super) fn padded(mut self, share: f64, past_zero: bool) -> Self {
        let room = (self.high - self.low) * share;
        let pad = |end: f64| {
            if end == 0.0 && !self.log && !past_zero {
                0.0
            } else {
                room
            }
        };
        (self.low, self.high) = (self.low - pad(self.low), self.high + pad(self.high));
        self
    }

    /// Allows ticks between integers, even if every value is one.
    pub(super) fn continuous(self) -> Self {
        Self {
            whole: false,
            ..self
        }
    }

    /// The lowest and the highest value.
    pub(super) fn ends(&self) -> (f64, f64) {
        let value = |place: f64| {
            if self.log {
                10f64.powf(place.clamp(-301.0, 301.0))
            } else {
                place
            }
        };
        (value(self.low), value(self.high))
    }

    /// How far along the axis `value` is, from 0 to 1, if it is on it.
    pub(super) fn place(&self, value: f64) -> Option<f64> {
        let place = if self.log { value.log10() } else { value };
        let fraction = (place - self.low) / (self.high - self.low);
        (Self::shows(value, self.log) && (-1e-6..=1.0 + 1e-6).contains(&fraction))
            .then_some(fraction)
    }

    /// About `most` ticks or fewer, as places with labels.
    pub(super) fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        let decades = self.high - self.low;
        let values = if self.log && decades >= 1.0 {
            let (digits, exponents): (&[f64], Vec<f64>) = if decades * 3.0 <= most as f64 + 1.0 {
                let first = self.low.floor();
                (
                    &[1.0, 2.0, 5.0],
                    (0..=most).map(|i| first + i as f64).collect(),
                )
            } else {
                (&[1.0], round_numbers(self.low, self.high, most, true))
            };
            let decade = |e: f64| digits.iter().map(move |digit| digit * 10f64.powf(e));
            exponents.into_iter().flat_map(decade).collect()
        } else {
            let (low, high) = self.ends();
            round_numbers(low, high, most, self.whole)
        };
        let values: Vec<_> = values
            .into_iter()
            .filter(|v| self.place(*v).is_some())
            .collect();
        let places = values.iter().filter_map(|value| self.place(*value));
        places
            .zip(labels(&values, self.log && decades >= 1.0))
            .collect()
    }
}

/// The multiples of the smallest step, 1, 2 or 5 times a power of ten, that give `most` or fewer.
fn round_numbers(low: f64, high: f64, most: usize, whole: bool) -> Vec<f64> {
    let power = 10f64.powf(((high - low) / most as f64).log10().floor());
    let power = if whole { power.max(1.0) } else { power };
    let multiples = |digit: f64| {
        let step = digit * power;
        let range = (low / step - 1e-6).ceil() as i64..=(high / step + 1e-6).floor() as i64;
        range
            .take(most + 1)
            .map(|i| tidy(i as f64 * step))
            .collect::<Vec<_>>()
    };
    let mut candidates = [1.0, 2.0, 5.0, 10.0, 20.0].into_iter().map(multiples);
    candidates
        .find(|values| values.len() <= most)
        .unwrap_or_default()
}

/// Drops the rounding error from a round number, and the sign from zero.
fn tidy(value: f64) -> f64 {
    format!("{value:.12e}").parse().unwrap_or(value) + 0.0
}

/// Labels in one notation. Evenly spaced ones have the same number of decimals.
fn labels(values: &[f64], log: bool) -> Vec<String> {
    let values: Vec<_> = values.iter().copied().map(tidy).collect();
    let scientific = values
        .iter()
        .any(|v| *v != 0.0 && !(1e-4..1e6).contains(&v.abs()));
    let decimals = |value: &f64| value.to_string().split('.').nth(1).map_or(0, str::len);
    let decimals = values.iter().map(decimals).max().unwrap_or(0);
    let label = |value: f64| match (scientific, log) {
        (true, _) if value == 0.0 => "0".to_owned(),
        (true, _) => format!("{value:e}"),
        (false, true) => value.to_string(),
        (false, false) => format!("{value:.decimals$}"),
    };
    values
        .into_iter()
        .map(|value| label(value).replace('-', "−"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(values: &[f64], log: bool) -> Vec<String> {
        let ticks = Axis::fit(values.iter().copied(), log).ticks(7);
        ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn integers_get_integer_ticks() {
        assert_eq!(ticks(&[1.0, 2.0, 3.0], false), ["1", "2", "3"]);
        assert_eq!(ticks(&[1.0], false), ["1"]);
    }

    #[test]
    fn linear_ticks_share_their_decimals() {
        assert_eq!(
            ticks(&[-0.1, 0.3], false),
            ["−0.1", "0.0", "0.1", "0.2", "0.3"]
        );
        assert_eq!(ticks(&[0.0, 3e-20], false)[..3], ["0", "5e−21", "1e−20"]);
    }

    #[test]
    fn log_ticks_suit_the_span() {
        assert_eq!(ticks(&[20.0, 60.0], true), ["20", "30", "40", "50", "60"]);
        assert_eq!(
            ticks(&[0.5, 20.0], true),
            ["0.5", "1", "2", "5", "10", "20"]
        );
        assert_eq!(
            ticks(&[0.1, 1000.0], true),
            ["0.1", "1", "10", "100", "1000"]
        );
        assert_eq!(ticks(&[1e-10, 1.0], true)[..2], ["1e−10", "1e−8"]);
    }
}
