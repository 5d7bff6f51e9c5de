//! Our colours, fonts and pixels in plotters' terms.

use std::convert::Infallible;

use plotters_backend::{
    BackendColor, BackendStyle, BackendTextStyle, FontFamily, FontStyle, FontTransform,
    text_anchor::{HPos, Pos, VPos},
};

use super::{
    canvas::{Align, Point},
    colour::Rgb,
    font::Font,
};

/// Plotters rounds to whole units, which would make curves jagged if a unit were a pixel.
pub(super) const UNITS_PER_PIXEL: f64 = 10.0;

pub(super) struct Pen {
    pub(super) colour: Rgb,
    pub(super) thickness: f64,
}

impl BackendStyle for Pen {
    fn color(&self) -> BackendColor {
        paint(self.colour, 1.0)
    }

    fn stroke_width(&self) -> u32 {
        (self.thickness * UNITS_PER_PIXEL) as u32
    }
}

pub(super) struct Lettering {
    pub(super) font: Font,
    pub(super) align: Align,
}

impl BackendTextStyle for Lettering {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        paint(self.font.colour, 1.0)
    }

    fn size(&self) -> f64 {
        // Plotters divides sizes by 1.24 on their way into SVG.
        (self.font.size * UNITS_PER_PIXEL).round() * 1.24
    }

    fn transform(&self) -> FontTransform {
        if self.font.upright {
            FontTransform::Rotate270
        } else {
            FontTransform::None
        }
    }

    fn style(&self) -> FontStyle {
        if self.font.bold {
            FontStyle::Bold
        } else {
            FontStyle::Normal
        }
    }

    fn anchor(&self) -> Pos {
        let horizontal = match self.align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        Pos::new(horizontal, VPos::Center)
    }

    fn family(&self) -> FontFamily<'_> {
        FontFamily::Name("Helvetica, Arial, sans-serif")
    }

    // Only back ends that rasterise text call this method and the next.
    fn layout_box(&self, text: &str) -> Result<((i32, i32), (i32, i32)), Infallible> {
        Ok(((0, 0), units((self.font.width(text), self.font.size))))
    }

    fn draw<E, F: FnMut(i32, i32, BackendColor) -> Result<(), E>>(
        &self,
        _: &str,
        _: (i32, i32),
        _: F,
    ) -> Result<Result<(), E>, Infallible> {
        Ok(Ok(()))
    }
}

pub(super) fn paint(Rgb(r, g, b): Rgb, alpha: f64) -> BackendColor {
    BackendColor {
        alpha,
        rgb: (r, g, b),
    }
}

pub(super) fn units((x, y): Point) -> (i32, i32) {
    (
        (x * UNITS_PER_PIXEL).round() as i32,
        (y * UNITS_PER_PIXEL).round() as i32,
    )
}
