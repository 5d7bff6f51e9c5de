//! The stored metrics, and what it means for one to get worse.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use numeracy_data::write_atomically;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq)]
enum Better {
    Lower,
    Higher,
}

/// The main tables' metrics, by the start of their names. The rest are counts, or follow from
/// these, or rest on too few documents at this size.
///
/// Last is the least tolerance, as a share of the value. It is about twice what another instruction
/// set has been seen to move the metric. AdaDelta magnifies rounding until chapter 5's runs differ
/// as seeds do, and a likeliest candidate can flip while the perplexity stays.
const WATCHED: &[(&str, &[&str], Better, f64)] = &[
    ("4.6", &["accuracy", "macro_f1"], Better::Higher, 0.005),
    ("4.10", &["rmse", "mae"], Better::Lower, 0.005),
    ("5.4", &["app_all", "app_words"], Better::Lower, 0.08),
    ("5.4", &["app_numerals"], Better::Lower, 0.2),
    ("5.6", &["mrr", "recall_at_5"], Better::Higher, 0.05),
    ("5.7", &["keystroke_savings"], Better::Higher, 0.04),
    ("5.11", &["f0.5"], Better::Higher, 0.3),
    ("5.11", &["false_alerts"], Better::Lower, 0.6),
    ("5.12", &["f0.5"], Better::Higher, 0.35),
    ("6.2", &["app_"], Better::Lower, 0.01),
    ("6.5", &["mdae", "log_error"], Better::Lower, 0.4),
    ("B.1", &["app_"], Better::Lower, 0.03),
    ("B.3", &["log_error"], Better::Lower, 0.2),
];

fn watched(table: &str, metric: &str) -> Option<(Better, f64)> {
    let mut rows = WATCHED.iter().filter(|(number, ..)| *number == table);
    let row = rows.find(|(_, starts, ..)| starts.iter().any(|start| metric.starts_with(start)));
    row.map(|&(.., better, least_share)| (better, least_share))
}

fn better(table: &str, metric: &str) -> Option<Better> {
    watched(table, metric).map(|(better, _)| better)
}

/// `None` for a metric that is not watched.
pub(super) fn least_share(table: &str, metric: &str) -> Option<f64> {
    watched(table, metric).map(|(_, least_share)| least_share)
}

#[derive(Deserialize)]
pub(super) struct Baseline {
    version: u32,
    pub(super) rows: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) table: String,
    pub(super) corpus: String,
    pub(super) model: String,
    pub(super) metric: String,
    pub(super) seed: u64,
    pub(super) value: f64,
    /// Without one, any change for the worse fails.
    #[serde(default)]
    pub(super) tolerance: f64,
}

impl Entry {
    fn key(&self) -> [&str; 4] {
        [&self.corpus, &self.table, &self.model, &self.metric]
    }
}

impl Default for Baseline {
    fn default() -> Self {
        Self {
            version: VERSION,
            rows: Vec::new(),
        }
    }
}

impl Baseline {
    pub(super) fn default_path() -> PathBuf {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
        workspace
            .expect("the crate lies in crates/")
            .join("tests/regression/baseline.json")
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Self> {
            let baseline: Self = serde_json::from_slice(&fs::read(path)?)?;
            ensure!(
                baseline.version <= VERSION,
                "it has version {}, from a newer release",
                baseline.version
            );
            Ok(baseline)
        };
        read().with_context(|| format!("cannot read the baseline {}", path.display()))
    }

    /// One sorted row a line, so that a diff shows what moved.
    pub(super) fn write(mut self, path: &Path) -> Result<()> {
        self.rows.sort_by(|a, b| a.key().cmp(&b.key()));
        let rows = self
            .rows
            .iter()
            .map(serde_json::to_string)
            .collect::<Result<Vec<_>, _>>()?;
        let text = format!(
            "{{\"version\": {VERSION}, \"rows\": [\n{}\n]}}\n",
            rows.join(",\n")
        );
        Ok(write_atomically(path, text.as_bytes())?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Worse,
    Missing,
    New,
    Better,
    Tolerated,
}

impl Verdict {
    /// A new metric fails too, or a model could be added and never watched.
    pub(super) fn fails(self) -> bool {
        matches!(self, Self::Worse | Self::Missing | Self::New)
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Worse => "WORSE",
            Self::Missing => "MISSING",
            Self::New => "NEW",
            Self::Better => "better",
            Self::Tolerated => "ok",
        }
    }
}

pub(super) struct Change<'a> {
    pub(super) verdict: Verdict,
    pub(super) entry: &'a Entry,
    pub(super) before: Option<f64>,
    pub(super) now: Option<f64>,
}

/// Every metric that differs by more than a tenth of its tolerance.
pub(super) fn compare<'a>(expected: &'a [Entry], measured: &'a [Entry]) -> Vec<Change<'a>> {
    let find = |entries: &[Entry], like: &Entry| {
        entries
            .iter()
            .find(|entry| entry.key() == like.key())
            .map(|entry| entry.value)
    };
    let changed = expected.iter().filter_map(|entry| {
        let now = find(measured, entry);
        let sign = if better(&entry.table, &entry.metric) == Some(Better::Higher) {
            1.0
        } else {
            -1.0
        };
        let verdict = match now.map(|now| sign * (now - entry.value)) {
            None => Verdict::Missing,
            Some(gain) if gain < -entry.tolerance => Verdict::Worse,
            Some(gain) if gain > entry.tolerance => Verdict::Better,
            Some(gain) if gain.abs() > entry.tolerance / 10.0 => Verdict::Tolerated,
            Some(_) => return None,
        };
        Some(Change {
            verdict,
            entry,
            before: Some(entry.value),
            now,
        })
    });
    let new = measured
        .iter()
        .filter(|entry| find(expected, entry).is_none());
    changed
        .chain(new.map(|entry| Change {
            verdict: Verdict::New,
            entry,
            before: None,
            now: Some(entry.value),
        }))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(table: &str, metric: &str, value: f64) -> Entry {
        Entry {
            table: table.into(),
            corpus: "c".into(),
            model: "m".into(),
            metric: metric.into(),
            seed: 0,
            value,
            tolerance: 1.0,
        }
    }

    #[test]
    fn worse_depends_on_the_metric() {
        let verdicts = |table, metric, now: &[f64]| {
            let measured: Vec<_> = now
                .iter()
                .map(|&value| entry(table, metric, value))
                .collect();
            compare(&[entry(table, metric, 10.0)], &measured)
                .iter()
                .map(|change| change.verdict)
                .collect::<Vec<_>>()
        };
        assert_eq!(verdicts("6.2", "app_words", &[11.5]), [Verdict::Worse]);
        assert_eq!(verdicts("6.2", "app_words", &[10.5]), [Verdict::Tolerated]);
        assert_eq!(verdicts("6.2", "app_words", &[10.0]), []);
        assert_eq!(verdicts("4.6", "macro_f1", &[11.5]), [Verdict::Better]);
        assert_eq!(verdicts("4.6", "macro_f1", &[8.5]), [Verdict::Worse]);
        assert_eq!(verdicts("4.6", "macro_f1", &[]), [Verdict::Missing]);
        assert!(
            compare(&[], &[entry("6.2", "app_all", 1.0)])[0]
                .verdict
                .fails()
        );
    }
}
