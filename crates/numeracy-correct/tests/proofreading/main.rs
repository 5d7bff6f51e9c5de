//! The proofreader, on generated reports.

mod dismissals;
mod findings;
mod fixture;
mod guarantee;
mod planting;
mod words;
