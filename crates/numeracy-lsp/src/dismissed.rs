//! Which findings the user no longer wants to see.

use std::{collections::HashSet, path::PathBuf};

use numeracy_assist::{Dismissals, DismissalsError, Finding};

pub(crate) enum Dismissed {
    /// It is read afresh each time, since the user and other programs edit it too.
    File(PathBuf),
    Memory(HashSet<String>),
}

impl Dismissed {
    pub(crate) fn new(path: Option<PathBuf>) -> Self {
        path.map_or_else(|| Self::Memory(HashSet::new()), Self::File)
    }

    pub(crate) fn add(&mut self, text: &str, finding: &Finding) -> Result<(), DismissalsError> {
        match self {
            Self::File(path) => Dismissals::open(path)?.dismiss(text, finding)?,
            Self::Memory(ids) => drop(ids.insert(finding.id.clone())),
        }
        Ok(())
    }

    /// Drops the findings that are dismissed. After an error they are all still there.
    pub(crate) fn remove_from(
        &self,
        text: &str,
        findings: &mut Vec<Finding>,
    ) -> Result<(), DismissalsError> {
        match self {
            Self::File(path) => {
                let dismissals = Dismissals::open(path)?;
                findings.retain(|finding| !dismissals.is_dismissed(text, finding));
            }
            Self::Memory(ids) => findings.retain(|finding| !ids.contains(&finding.id)),
        }
        Ok(())
    }
}
