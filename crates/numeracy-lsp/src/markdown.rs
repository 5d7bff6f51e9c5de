//! The parts of a Markdown document that are not the report.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag};

/// Fenced and inline code, comments, inline tags and link targets. Indented blocks stay, since a
/// report often indents its measurements.
pub(crate) fn not_prose(text: &str) -> Vec<Range<usize>> {
    // The parser ends a fence's line only at LF. Swapping one byte for another keeps the offsets.
    let mut lines = text.split_inclusive('\r').peekable();
    let mut with_line_feeds = String::with_capacity(text.len());
    while let Some(line) = lines.next() {
        match line.strip_suffix('\r') {
            Some(line) if !lines.peek().is_some_and(|next| next.starts_with('\n')) => {
                with_line_feeds.extend([line, "\n"]);
            }
            _ => with_line_feeds.push_str(line),
        }
    }

    let parser = Parser::new(&with_line_feeds).into_offset_iter();
    let definitions = parser.reference_definitions().iter();
    let mut spans: Vec<_> = definitions.map(|(_, link)| link.span.clone()).collect();
    spans.extend(parser.filter_map(|(event, span)| hidden(&event, &text[span.clone()], span)));
    spans
}

fn hidden(event: &Event, source: &str, span: Range<usize>) -> Option<Range<usize>> {
    match event {
        Event::Code(_)
        | Event::InlineHtml(_)
        | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => Some(span),
        Event::Start(Tag::HtmlBlock) if source.trim_start().starts_with("<!--") => {
            let length = source.find("-->").map_or(source.len(), |end| end + 3);
            Some(span.start..span.start + length)
        }
        Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. }) => match link_type
        {
            LinkType::Inline => Some(span.start + source.rfind("](")? + 1..span.end),
            LinkType::Autolink | LinkType::Email => Some(span),
            _ => None,
        },
        _ => None,
    }
}

/// `text` with a space for each byte in `spans`, so that every offset stays true.
pub(crate) fn blanked(text: &str, spans: &[Range<usize>]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for span in spans {
        bytes[span.clone()].fill(b' ');
    }
    String::from_utf8(bytes).expect("the spans are of whole characters")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_prose_is_left() {
        for (text, words) in [
            ("a\n```é\n1\n```\nb", "a b"),
            ("a\r```\r1\r```\rb", "a b"),
            ("a\r\n~~~~\r\n~~~\r\n1\r\n~~~~\r\nb", "a b"),
            ("- a\n  ```\n  1\n  ```\n- b", "- a - b"),
            ("a\n```\nnever closed", "a"),
            ("a `1` <img width=2> <tel:3> b", "a b"),
            ("<!-- 1\n\n2 --> a", "a"),
            ("[EF 55](f/1.png) b\n\n[x]: f/2.png", "[EF 55] b"),
            ("a\n\n    EF 55, p <5 and >3", "a EF 55, p <5 and >3"),
        ] {
            let prose = blanked(text, &not_prose(text));
            assert_eq!(prose.len(), text.len());
            assert_eq!(Vec::from_iter(prose.split_whitespace()).join(" "), words);
        }
    }
}
