//! One version of a document, split into its record and its report.

use std::ops::Range;

use lsp_types::{Position, Uri};
use numeracy_assist::{Assistant, Document, MAX_TEXT_BYTES};

use crate::{
    diagnostics::{Problem, ProblemKind},
    front_matter::FrontMatter,
    markdown,
    text::Text,
};

/// It never changes, so a worker can read it while the next version arrives.
#[derive(Debug)]
pub(crate) struct Draft {
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    pub(crate) text: Text,
    pub(crate) is_markdown: bool,
    /// What the model reads: the text from byte `start`, with spaces for what is not prose.
    pub(crate) document: Document,
    pub(crate) start: usize,
    /// What is wrong with the file, before any proofreading.
    pub(crate) problems: Vec<Problem>,
    /// The lines of the record, in `text`.
    pub(crate) record_span: Range<usize>,
    /// What was blanked, in `document`.
    not_prose: Vec<Range<usize>>,
}

impl Draft {
    pub(crate) fn new(
        uri: Uri,
        version: i32,
        text: Text,
        is_markdown: bool,
        assistant: &Assistant,
    ) -> Self {
        let matter = if text.as_str().len() > MAX_TEXT_BYTES {
            unread(&text)
        } else {
            FrontMatter::read(&text, assistant)
        };
        let report = text.as_str().get(matter.end..).unwrap_or_default();
        let not_prose = if is_markdown {
            markdown::not_prose(report)
        } else {
            Vec::new()
        };
        let prose = markdown::blanked(report, &not_prose);
        Self {
            uri,
            version,
            text,
            is_markdown,
            document: Document::new(prose).with_record(matter.record),
            start: matter.end,
            problems: matter.problems,
            record_span: matter.inside,
            not_prose,
        }
    }

    /// The byte of `document` at `position`, if that is in the report's prose.
    pub(crate) fn cursor(&self, position: Position) -> Option<usize> {
        let offset = self.text.offset(position).checked_sub(self.start)?;
        let covers = |span: &Range<usize>| span.start < offset && offset <= span.end;
        (!self.not_prose.iter().any(covers)).then_some(offset)
    }

    /// Where bytes of `document` are in the editor.
    pub(crate) fn range(&self, span: Range<usize>) -> lsp_types::Range {
        self.text
            .range(self.start + span.start..self.start + span.end)
    }
}

/// Makes the report of a long text start past its end, so that no position is in it.
fn unread(text: &Text) -> FrontMatter {
    let length = text.as_str().len();
    let message = format!(
        "This document has {} KiB, and numeracy reads at most {} KiB. Split it to have it checked.",
        length.div_ceil(1024),
        MAX_TEXT_BYTES / 1024
    );
    FrontMatter {
        problems: vec![Problem::new(0..0, ProblemKind::TooLong, &message)],
        end: length + 1,
        ..FrontMatter::default()
    }
}
