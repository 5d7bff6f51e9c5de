//! The formats, and their names on a command line.

use std::{fmt, str::FromStr};

/// How findings are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `text`: annotated snippets, and a closing summary.
    #[default]
    Terminal,
    /// `json`: one object a line for each finding. Offsets are bytes into the document's text.
    Json,
    /// `sarif`: one SARIF 2.1.0 log.
    Sarif,
    /// `csv`: one row for each finding, in UTF-8 with the byte-order mark that Excel needs.
    Csv,
    /// `html`: a self-contained page of the worst findings, worst first.
    Html,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Terminal,
        Self::Json,
        Self::Sarif,
        Self::Csv,
        Self::Html,
    ];

    /// The name that parses as this format.
    pub fn name(self) -> &'static str {
        match self {
            Self::Terminal => "text",
            Self::Json => "json",
            Self::Sarif => "sarif",
            Self::Csv => "csv",
            Self::Html => "html",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let mut formats = Self::ALL.iter().copied();
        formats
            .find(|format| format.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

/// A name that no [`Format`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no format {0:?}; use text, json, sarif, csv or html")]
pub struct UnknownFormat(String);
