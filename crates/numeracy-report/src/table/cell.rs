//! One entry of a table.

/// Text, a number or a dash.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub(super) content: Content,
    pub(super) spread: Option<f64>,
    pub(super) best: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Empty,
    Text(String),
    Number { value: f64, decimals: usize },
}

impl Cell {
    const fn new(content: Content) -> Self {
        Self {
            content,
            spread: None,
            best: false,
        }
    }

    /// Text, which wraps when it is long. Its line breaks are kept.
    pub fn text(text: impl Into<String>) -> Self {
        Self::new(Content::Text(text.into()))
    }

    /// A right-aligned number. From 1e7 up it is in scientific notation, with three digits.
    pub fn number(value: f64, decimals: usize) -> Self {
        Self::new(Content::Number { value, decimals })
    }

    /// A missing value: a dash, or nothing in CSV.
    pub const fn empty() -> Self {
        Self::new(Content::Empty)
    }

    /// Follows a number with `± sd`. Other cells ignore it.
    #[must_use]
    pub fn with_spread(mut self, sd: f64) -> Self {
        self.spread = self.is_number().then_some(sd);
        self
    }

    /// Marks the best result: in bold, or with `*` in the terminal.
    #[must_use]
    pub fn best(mut self) -> Self {
        self.best = true;
        self
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.content, Content::Number { .. })
    }

    /// The cell as unescaped text.
    pub(super) fn plain(&self) -> String {
        match self.content {
            Content::Empty => "–".to_owned(),
            Content::Text(ref text) => text.clone(),
            Content::Number { value, decimals } => match self.spread {
                Some(sd) => format!("{} ± {}", round(value, decimals), round(sd, decimals)),
                None => round(value, decimals),
            },
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::text(text)
    }
}

/// `value` as a cell shows it.
pub(crate) fn round(value: f64, decimals: usize) -> String {
    if value.abs() >= 1e7 {
        return format!("{value:.2e}");
    }
    let text = format!("{value:.decimals$}");
    // What rounds to zero has no sign.
    match text.strip_prefix('-') {
        Some(unsigned) if unsigned.trim_matches(['0', '.']).is_empty() => unsigned.to_owned(),
        _ => text,
    }
}
