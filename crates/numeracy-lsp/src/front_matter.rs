//! The record at the top of a document: `key: value` lines between two lines of `---`.

use std::ops::Range;

use numeracy_assist::{Assistant, FieldError, Record};

use crate::{
    diagnostics::{Problem, ProblemKind},
    text::Text,
};

/// Keys that belong to Markdown's tools. They pass in silence unless the model has such a field.
const METADATA: &[&str] = &[
    "title", "subtitle", "author", "date", "lang", "tags", "aliases", "keywords", "layout",
];

#[derive(Debug, Default)]
pub(crate) struct FrontMatter {
    pub(crate) record: Record,
    pub(crate) problems: Vec<Problem>,
    /// The bytes between the two rules.
    pub(crate) inside: Range<usize>,
    /// The first byte of the report.
    pub(crate) end: usize,
}

impl FrontMatter {
    /// Reads every line that it can. The others become problems, and are left out of the record.
    pub(crate) fn read(text: &Text, assistant: &Assistant) -> Self {
        let mark = text.as_str().len() - text.as_str().trim_start_matches('\u{feff}').len();
        let mut matter = Self {
            end: mark,
            ..Self::default()
        };
        let mut lines = text.lines();
        let opens = |(_, line): (_, &str)| line[mark..].trim_end() == "---";
        if !lines.next().is_some_and(opens) {
            return matter;
        }
        let lines: Vec<_> = lines.collect();
        let has_field = |lines: &[(usize, &str)]| {
            let entries = lines
                .iter()
                .filter_map(|&(at, line)| Entry::parse(at, line));
            entries
                .take(100)
                .any(|e| assistant.record([(e.key, "")]).is_ok())
        };
        let closes = |(_, line): &(_, &str)| matches!(line.trim_end(), "---" | "...");
        let Some(close) = lines.iter().position(closes) else {
            if has_field(&lines[..lines.len().min(1)]) {
                let message = "The record is not closed, so it is not used. End it with `---`.";
                matter.report(mark..mark + 3, ProblemKind::Syntax, message);
            }
            return matter;
        };
        // Prose between two rules is part of the report.
        let starts_as_record = |(at, line): (usize, &str)| {
            close == 0 || Entry::parse(at, line).is_some() || (close == 1 && line.len() < 40)
        };
        if starts_as_record(lines[0]) || has_field(&lines[..close]) {
            matter.inside = lines[0].0..lines[close].0;
            matter.end = lines.get(close + 1).map_or(text.as_str().len(), |l| l.0);
            matter.read_lines(&lines[..close], assistant);
        }
        matter
    }

    fn read_lines(&mut self, lines: &[(usize, &str)], assistant: &Assistant) {
        let (mut pairs, mut seen) = (Vec::new(), Record::default());
        let mut under_foreign_key = false;
        for &(at, line) in lines {
            let is_nested = under_foreign_key && line.starts_with([' ', '\t', '-']);
            if is_nested || line.trim().is_empty() || line.trim_start().starts_with('#') {
                continue;
            }
            let Some(entry) = Entry::parse(at, line) else {
                let message = "This line of the record is not used. Write it as `name: value`.";
                self.report(at..at + line.len(), ProblemKind::Syntax, message);
                continue;
            };
            let read = assistant.record([(entry.key, entry.value)]);
            under_foreign_key = matches!(read, Err(FieldError::Unknown { .. }));
            match read {
                Ok(one) => {
                    let mut fields = one.iter();
                    if fields.any(|(name, value)| seen.insert(name, value.clone()).is_some()) {
                        let message = "This field is given twice, and the first value is used.";
                        self.report(entry.key_span, ProblemKind::RepeatedField, message);
                    } else if !one.is_empty() {
                        pairs.push((entry.key, entry.value));
                    }
                }
                Err(error) => self.report_error(entry, &error),
            }
        }
        self.record = assistant.record(pairs).expect("each pair was read alone");
    }

    fn report_error(&mut self, entry: Entry, error: &FieldError) {
        let message = format!("This line is not used: {error}.");
        match error {
            FieldError::Unknown { .. } if METADATA.contains(&&*entry.key.to_lowercase()) => {}
            FieldError::Unknown { nearest, .. } => self.problems.push(Problem {
                span: entry.key_span,
                kind: ProblemKind::UnknownField,
                message,
                fixes: nearest.clone(),
            }),
            _ => self.report(entry.value_span, ProblemKind::InvalidValue, &message),
        }
    }

    fn report(&mut self, span: Range<usize>, kind: ProblemKind, message: &str) {
        self.problems.push(Problem::new(span, kind, message));
    }
}

/// A line of the record. Quotes and comments are as in YAML.
struct Entry<'a> {
    key: &'a str,
    value: &'a str,
    key_span: Range<usize>,
    value_span: Range<usize>,
}

impl<'a> Entry<'a> {
    fn parse(at: usize, line: &'a str) -> Option<Self> {
        let colon = line.find(": ").or_else(|| line.find(':'))?;
        let (key, key_span) = scalar(at, &line[..colon]);
        let (value, value_span) = scalar(at + colon + 1, &line[colon + 1..]);
        (!key.is_empty()).then_some(Self {
            key,
            value,
            key_span,
            value_span,
        })
    }
}

/// `text`, which starts at byte `at`, without its padding, quotes or comment.
fn scalar(at: usize, text: &str) -> (&str, Range<usize>) {
    let trimmed = text.trim_start();
    let start = at + text.len() - trimmed.len();
    let quoted = ['"', '\''].into_iter().find_map(|quote| {
        let (inside, after) = trimmed.strip_prefix(quote)?.split_once(quote)?;
        (after.trim().is_empty() || after.trim_start().starts_with('#')).then_some(inside)
    });
    let bare = text.split_once(" #").map_or(text, |(bare, _)| bare).trim();
    let (start, value) = quoted.map_or((start, bare), |inside| (start + 1, inside));
    (value, start..start + value.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Encoding;

    /// The record, then each problem with what it marks, then the report.
    fn read(source: &str) -> String {
        let text = Text::new(source.into(), Encoding::Utf8);
        let matter = FrontMatter::read(&text, &Assistant::example());
        let fields = matter.record.iter().map(|(n, v)| format!("{n}={v};"));
        let marked = |p: &Problem| format!("{:?}({});", p.kind, &source[p.span.clone()]);
        let problems = matter.problems.iter().map(marked);
        fields.chain(problems).collect::<String>() + &source[matter.end..]
    }

    #[test]
    fn the_record_is_read_and_each_bad_line_is_marked() {
        for (source, expected) in [
            ("age: 5\nEcho", "age: 5\nEcho"),
            ("---\n---", ""),
            ("---\n\n---\nEcho", "Echo"),
            ("\u{feff}---\r\nAge: 61\r\n...\r\nEcho", "age=61;Echo"),
            (
                "---\r# a\ref: 55 # b\rsex: 'F #' # c\r---\rEcho",
                "sex=F #;ef=55;Echo",
            ),
            ("---\ntitle: a\ntags:\n- b\nage:\n---\nEcho", "Echo"),
            ("---\nagee: 6\nef: 5\n---\n", "ef=5;UnknownField(agee);"),
            ("---\nage:  \"öld\"\n---\n", "InvalidValue(öld);"),
            ("---\nage: 1\nAGE: 2\n---\n", "age=1;RepeatedField(AGE);"),
            ("---\nage 1\nef: 5\n---\n", "ef=5;Syntax(age 1);"),
            ("---\nage: 1\nEcho", "Syntax(---);---\nage: 1\nEcho"),
            ("---\n\nEF is 5.\n\n---\n", "---\n\nEF is 5.\n\n---\n"),
        ] {
            assert_eq!(read(source), expected, "{source:?}");
        }
    }
}
