//! Reading the versioned TOML texts that users edit.

use serde::{Deserialize, de::DeserializeOwned};
use toml::Spanned;

/// A TOML text is malformed, or too new.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct TomlError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl TomlError {
    pub(crate) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let breaks = text.bytes().take(offset).filter(|&byte| byte == b'\n');
        Self {
            line: 1 + breaks.count(),
            cause: cause.into(),
        }
    }
}

/// Reads the version first, since a newer text may have any shape.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, TomlError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<Spanned<u32>>,
    }
    let locate = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        TomlError::at(text, offset, error.message())
    };
    let Some(version) = toml::from_str::<Versioned>(text).map_err(locate)?.version else {
        let cause = format!("there is no version; start with `version = {newest}`");
        return Err(TomlError::at(text, 0, cause));
    };
    if *version.get_ref() > newest {
        let cause = format!("version {version} is newer than {newest}; upgrade numeracy");
        return Err(TomlError::at(text, version.span().start, cause));
    }
    toml::from_str(text).map_err(locate)
}
