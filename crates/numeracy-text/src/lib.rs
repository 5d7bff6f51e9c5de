//! Text to tokens and exact numerals, with byte spans.
//!
//! ```
//! use numeracy_text::Tokenizer;
//!
//! let text = "EF 055.0% of 2,000ml";
//! let tokens: Vec<_> = Tokenizer::Thesis.spans(text).collect();
//! let written: Vec<_> = tokens.iter().map(|t| &text[t.span.clone()]).collect();
//! let read: Vec<_> = tokens.iter().map(|t| t.token.text()).collect();
//! assert_eq!(written, ["EF", "055.0", "%", "of", "2,000", "ml"]);
//! assert_eq!(read, ["ef", "55.0", "%", "of", "2000", "ml"]);
//!
//! let ef = tokens[1].token.numeral().unwrap();
//! assert_eq!((ef.value(), ef.precision()), (55.0, 1));
//! ```
//!
//! [`Reader`] gives signed values by the marks of a [`Locale`], and tells quantities from dates and
//! names. [`Tokenizer::Reader`] turns those readings into tokens.

mod chars;
mod cldr;
mod cursor;
mod decimal;
mod locale;
mod lower;
mod numeral;
mod read;
mod reader;
mod token;
mod tokenizer;
mod write;

pub use decimal::Decimal;
pub use locale::{Locale, ParseLocaleError};
pub use numeral::{Numeral, ParseNumeralError};
pub use reader::{Doubt, MAX_DIGITS, MAX_EXPONENT, Reader, Reading, ReadingKind};
pub use token::{Class, Role, SpannedToken, Token};
pub use tokenizer::Tokenizer;
