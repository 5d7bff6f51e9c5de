//! Findings as terminal snippets, JSON Lines, SARIF 2.1.0, CSV or an HTML review page.
//!
//! A [`Review`] is given one document at a time, and its memory does not grow with their number.
//! Text stays text in every format: no document, record or file name is ever read as markup, as a
//! formula or as a terminal command.
//!
//! ```
//! use numeracy_correct::{Finding, FindingKind};
//! use numeracy_data::Document;
//! use numeracy_review::{Format, Options, Place, Review};
//!
//! let document = Document::new("The EF is 5.5%.");
//! let finding = Finding::new(&document, 10..13, FindingKind::DecimalPoint, "Too low.");
//!
//! let mut out = Vec::new();
//! let mut review = Review::new(&mut out, Format::Terminal, &Options::default())?;
//! review.document(Place::text_file("echo.txt".as_ref()), &document, &[finding])?;
//! assert_eq!(review.finish()?.findings, 1);
//! assert!(String::from_utf8_lossy(&out).contains("echo.txt:1:11"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod excerpt;
mod format;
mod html;
mod json;
mod place;
mod review;
mod sarif;
mod sheet;
mod summary;
mod terminal;
mod uri;

pub use format::{Format, UnknownFormat};
pub use json::write_json;
pub use place::Place;
pub use review::{Options, Review};
pub use summary::Summary;
