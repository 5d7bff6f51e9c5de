//! The totals of a review.

use std::fmt;

/// The totals of a review. It displays as a sentence or two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The documents that were checked.
    pub documents: u64,
    /// Those of them that have a finding.
    pub flagged: u64,
    /// The findings in all of them.
    pub findings: u64,
    /// The rows or files that could not be read.
    pub unreadable: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let documents = counted(self.documents, "document", "documents");
        let findings = counted(self.findings, "finding", "findings");
        if self.findings == 0 {
            write!(f, "No findings in {documents}.")?;
        } else if self.documents == 1 {
            write!(f, "{findings} in {documents}.")?;
        } else {
            write!(f, "{findings} in {} of {documents}.", self.flagged)?;
        }
        if self.unreadable > 0 {
            let rows = counted(self.unreadable, "row or file", "rows or files");
            write!(f, " {rows} could not be read.")?;
        }
        Ok(())
    }
}

pub(crate) fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
