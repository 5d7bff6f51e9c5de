//! What the proofreader reports.

use std::{fmt, ops::Range};

use numeracy_data::Document;
use serde::{Serialize, Serializer};

use crate::identity;

/// A place where the writer probably meant something else.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// A short name to [dismiss](crate::Dismissals) it by. It depends on what is written, the
    /// nearest words and the record, and not on the offsets or the model.
    pub id: String,
    /// The first byte of what is in doubt.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
    /// What is written there.
    pub text: String,
    /// What seems to be wrong.
    pub kind: FindingKind,
    /// One plain sentence, with the evidence.
    pub message: String,
    /// Replacements for `start..end`, the likeliest first. There may be none.
    pub suggestions: Vec<String>,
    /// The natural log of the odds that the writer meant something else.
    pub score: f64,
    /// The least rate of false alerts at which this is reported.
    pub p_value: f64,
}

impl Finding {
    /// A finding at these bytes of a document, with no suggestions, a score of 0 and a p-value of 1.
    ///
    /// # Panics
    ///
    /// If `span` is not a range of whole characters of the text.
    pub fn new(
        document: &Document,
        span: Range<usize>,
        kind: FindingKind,
        message: impl Into<String>,
    ) -> Self {
        Self {
            id: identity::id(document, span.clone()),
            start: span.start,
            end: span.end,
            text: document.text[span].into(),
            kind,
            message: message.into(),
            suggestions: Vec::new(),
            score: 0.0,
            p_value: 1.0,
        }
    }
}

/// What seems to be wrong. It is written and serialised as its [name](FindingKind::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FindingKind {
    /// `5.5` for `55`.
    DecimalPoint,
    /// `54` for `45`.
    SwappedDigits,
    /// `13` for `123`.
    DroppedDigit,
    /// `455` for `45`.
    DoubledDigit,
    /// `475` for `45`.
    ExtraDigit,
    /// `95` for `45`.
    WrongDigit,
    /// The record has another value.
    ContradictsRecord,
    /// The text has another value elsewhere.
    ContradictsText,
    /// The other numbers work out to another value.
    Arithmetic,
    /// `mm` for `ml`.
    WrongUnit,
    /// `mildly` beside a severe value.
    GradedWord,
}

impl FindingKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::DecimalPoint,
        Self::SwappedDigits,
        Self::DroppedDigit,
        Self::DoubledDigit,
        Self::ExtraDigit,
        Self::WrongDigit,
        Self::ContradictsRecord,
        Self::ContradictsText,
        Self::Arithmetic,
        Self::WrongUnit,
        Self::GradedWord,
    ];

    /// The name in kebab case, such as `decimal-point`.
    pub fn name(self) -> &'static str {
        match self {
            Self::DecimalPoint => "decimal-point",
            Self::SwappedDigits => "swapped-digits",
            Self::DroppedDigit => "dropped-digit",
            Self::DoubledDigit => "doubled-digit",
            Self::ExtraDigit => "extra-digit",
            Self::WrongDigit => "wrong-digit",
            Self::ContradictsRecord => "contradicts-record",
            Self::ContradictsText => "contradicts-text",
            Self::Arithmetic => "arithmetic",
            Self::WrongUnit => "wrong-unit",
            Self::GradedWord => "graded-word",
        }
    }

    /// One sentence that says what findings of this kind mean.
    pub fn description(self) -> &'static str {
        match self {
            Self::DecimalPoint => "A number seems ten or a hundred times too large or too small.",
            Self::SwappedDigits => "Two neighbouring digits seem to be swapped.",
            Self::DroppedDigit => "A digit seems to be missing.",
            Self::DoubledDigit => "A digit seems to be typed twice.",
            Self::ExtraDigit => "A number seems to have a stray digit.",
            Self::WrongDigit => "One digit seems to be wrong.",
            Self::ContradictsRecord => "A number or date disagrees with the record.",
            Self::ContradictsText => "A number disagrees with another place in the text.",
            Self::Arithmetic => "A number disagrees with what the other numbers work out to.",
            Self::WrongUnit => "A unit does not fit its number.",
            Self::GradedWord => "A word of degree or size does not fit its number.",
        }
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for FindingKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
