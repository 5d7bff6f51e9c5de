//! Findings, and problems with the file itself, as diagnostics.

use std::ops::Range;

use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString};
use numeracy_assist::Finding;

use crate::draft::Draft;

/// Something that keeps a part of the file from being read.
#[derive(Debug)]
pub(crate) struct Problem {
    pub(crate) span: Range<usize>,
    pub(crate) kind: ProblemKind,
    pub(crate) message: String,
    /// Replacements for `span`.
    pub(crate) fixes: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ProblemKind {
    Syntax,
    UnknownField,
    RepeatedField,
    InvalidValue,
    TooLong,
}

impl Problem {
    pub(crate) fn new(span: Range<usize>, kind: ProblemKind, message: &str) -> Self {
        Self {
            span,
            kind,
            message: message.into(),
            fixes: Vec::new(),
        }
    }
}

/// A diagnostic, and what can be done about it.
pub(crate) struct Mark<'a> {
    pub(crate) diagnostic: Diagnostic,
    pub(crate) fixes: &'a [String],
    /// The id to dismiss it by. Only findings have one.
    pub(crate) id: Option<&'a str>,
}

pub(crate) fn marks<'a>(draft: &'a Draft, findings: &'a [Finding]) -> Vec<Mark<'a>> {
    let of_problem = |problem: &'a Problem| {
        let (code, severity) = match problem.kind {
            ProblemKind::Syntax => ("front-matter", DiagnosticSeverity::ERROR),
            ProblemKind::UnknownField => ("unknown-field", DiagnosticSeverity::WARNING),
            ProblemKind::RepeatedField => ("repeated-field", DiagnosticSeverity::WARNING),
            ProblemKind::InvalidValue => ("invalid-value", DiagnosticSeverity::ERROR),
            ProblemKind::TooLong => ("too-long", DiagnosticSeverity::WARNING),
        };
        let range = draft.text.range(problem.span.clone());
        Mark {
            diagnostic: diagnostic(range, severity, code, &problem.message),
            fixes: &problem.fixes,
            id: None,
        }
    };
    let of_finding = |finding: &'a Finding| {
        let range = draft.range(finding.start..finding.end);
        let (severity, code) = (DiagnosticSeverity::WARNING, finding.kind.name());
        Mark {
            diagnostic: diagnostic(range, severity, code, &finding.message),
            fixes: &finding.suggestions,
            id: Some(&finding.id),
        }
    };
    let problems = draft.problems.iter().map(of_problem);
    problems.chain(findings.iter().map(of_finding)).collect()
}

fn diagnostic(
    range: lsp_types::Range,
    severity: DiagnosticSeverity,
    code: &str,
    message: &str,
) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        code: Some(NumberOrString::String(code.into())),
        source: Some("numeracy".into()),
        message: message.into(),
        ..Diagnostic::default()
    }
}
