//! Named corpora: their cards, downloads and a simulation.
//!
//! ```
//! use numeracy_datasets::Store;
//!
//! // The simulation needs no files. A name such as `vaers`, or a path, is loaded in the same way.
//! let corpus = Store::from_env().load("cardiac")?;
//! assert!(corpus.simulated);
//! assert!(corpus.folds.train[0].record.get("age").is_some());
//! # Ok::<(), numeracy_datasets::Error>(())
//! ```

mod card;
mod cardiac;
mod checksum;
mod corpus;
mod download;
mod error;
mod graded;
mod linear_tasks;
mod medline;
mod split;
mod store;
mod table;

pub use card::{Card, CardFile, Filter, Format, Generator, Simulation};
pub use corpus::Corpus;
pub use error::Error;
pub use graded::{ConfusionSet, Move, Probe};
pub use linear_tasks::{KbFields, Label, LinearTasks};
pub use store::Store;
