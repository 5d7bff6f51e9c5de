//! Colours that readers with any common colour blindness can tell apart.

use super::panel::{Panel, Plot};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rgb(pub(super) u8, pub(super) u8, pub(super) u8);

// The page's style sheet swaps these three for its own, to follow the reader's dark mode.
pub(super) const INK: Rgb = hex(0x222222);
pub(super) const MUTED: Rgb = hex(0x666666);
pub(super) const GRID: Rgb = hex(0xE6E6E6);

const MISSING: Rgb = hex(0xAAAAAA);

/// After Okabe and Ito, with grey for black and indigo for yellow, to show on white and on black.
const SERIES: [u32; 8] = [
    0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x8A8A8A, 0x6A3FB5,
];

// ColorBrewer's Blues, and its RdBu reversed.
const SEQUENTIAL: [u32; 5] = [0xF7FBFF, 0xC6DBEF, 0x6BAED6, 0x2171B5, 0x08306B];
const DIVERGING: [u32; 9] = [
    0x053061, 0x2166AC, 0x4393C3, 0xB2D5E7, 0xF7F7F7, 0xF9C3A9, 0xD6604D, 0xB2182B, 0x67001F,
];

const fn hex(rgb: u32) -> Rgb {
    let [_, r, g, b] = rgb.to_be_bytes();
    Rgb(r, g, b)
}

/// The names of a figure's series, in order of appearance.
pub(super) struct Palette<'a>(Vec<&'a str>);

impl<'a> Palette<'a> {
    pub(super) fn new(panels: &'a [Panel]) -> Self {
        let mut names = Vec::new();
        for panel in panels {
            let Plot::Chart(chart) = &panel.plot else {
                continue;
            };
            for series in &chart.series {
                if !names.contains(&series.name.as_str()) {
                    names.push(&series.name);
                }
            }
        }
        Self(names)
    }

    pub(super) fn colour(&self, name: &str) -> Rgb {
        let index = self.0.iter().position(|known| *known == name).unwrap_or(0);
        hex(SERIES[index % SERIES.len()])
    }
}

/// A heat map's colours. There are 256, so that a large one takes a byte a cell.
pub(super) struct Ramp {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Ramp {
    const NO_VALUE: u8 = u8::MAX;
    const TOP: f64 = 254.0;

    pub(super) fn level(&self, value: f64) -> u8 {
        if value.is_nan() {
            return Self::NO_VALUE;
        }
        let fraction = if self.diverges() {
            0.5 + 0.5 * value.clamp(self.low, self.high) / self.high.max(-self.low)
        } else {
            (value - self.low) / (self.high - self.low)
        };
        (fraction.clamp(0.0, 1.0) * Self::TOP).round() as u8
    }

    pub(super) fn colour(&self, level: u8) -> Rgb {
        if level == Self::NO_VALUE {
            return MISSING;
        }
        let stops: &[u32] = if self.diverges() {
            &DIVERGING
        } else {
            &SEQUENTIAL
        };
        let at = f64::from(level) / Self::TOP * (stops.len() - 1) as f64;
        let (a, b) = (
            hex(stops[at.floor() as usize]),
            hex(stops[at.ceil() as usize]),
        );
        let mix = |a, b| (f64::from(a) + at.fract() * (f64::from(b) - f64::from(a))).round() as u8;
        Rgb(mix(a.0, b.0), mix(a.1, b.1), mix(a.2, b.2))
    }

    fn diverges(&self) -> bool {
        self.low < 0.0 && 0.0 < self.high
    }
}

/// Black or white, whichever reads better on this background.
pub(super) fn readable_on(Rgb(r, g, b): Rgb) -> Rgb {
    let luma = 0.299 * f64::from(r) + 0.587 * f64::from(g) + 0.114 * f64::from(b);
    hex(if luma > 135.0 { 0x000000 } else { 0xFFFFFF })
}
