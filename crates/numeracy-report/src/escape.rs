//! Keeps text from being read as anything else, in each output format.

/// `text` with control and bidirectional characters written out, so that it stays on one line and
/// can neither command a terminal nor reorder what is printed around it.
///
/// ```
/// assert_eq!(numeracy_report::terminal_text("a\n\x1b[2J"), r"a\n\u{1b}[2J");
/// ```
pub fn terminal_text(text: &str) -> String {
    let mut visible = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            visible.extend(c.escape_default());
        } else {
            visible.push(c);
        }
    }
    visible
}

/// `text` behind an apostrophe if a spreadsheet would take it for a formula. It is for text
/// cells only, since it would turn a negative number into text. CSV quoting is a separate step.
///
/// ```
/// assert_eq!(numeracy_report::spreadsheet_text("=1+1"), "'=1+1");
/// assert_eq!(numeracy_report::spreadsheet_text("h-soft"), "h-soft");
/// ```
pub fn spreadsheet_text(text: &str) -> String {
    // Some spreadsheets trim a cell before they look at it.
    if text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Covers every character that XML forbids, too.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
        )
        || matches!(c, '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// For HTML and SVG, in content or a quoted attribute. Line breaks and tabs are kept.
pub(crate) fn xml(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\'' => out.push_str("&#39;"),
            '\n' | '\t' => out.push(c),
            c if is_hidden(c) => out.extend(c.escape_default()),
            c => out.push(c),
        }
    }
    out
}

/// For the inside of a Markdown line. Line breaks become `<br>`, which a table cell can hold.
pub(crate) fn markdown(text: &str) -> String {
    let line = |line: &str| {
        let mut out = String::with_capacity(line.len());
        for c in terminal_text(line).chars() {
            match c {
                '&' => out.push_str("&amp;"),
                '<' => out.push_str("&lt;"),
                '>' => out.push_str("&gt;"),
                '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' | '#' => out.extend(['\\', c]),
                c => out.push(c),
            }
        }
        out
    };
    let lines: Vec<_> = text.trim().lines().map(line).collect();
    lines.join("<br>")
}

/// For a Markdown paragraph, whose start could also open a list or draw a rule.
pub(crate) fn markdown_paragraph(text: &str) -> String {
    let mut out = markdown(text);
    let rest = out.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['-', '+', '.', ')']) {
        out.insert(out.len() - rest.len(), '\\');
    }
    out
}

/// For LaTeX's text mode. Line breaks become spaces.
pub(crate) fn latex(text: &str) -> String {
    let line = terminal_text(&text.lines().collect::<Vec<_>>().join(" "));
    let mut out = String::with_capacity(line.len());
    for c in line.chars() {
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => out.extend(['\\', c]),
            // At the start of a row, these would be arguments of the `\\` or rule before it.
            '[' | ']' | '*' => out.extend(['{', c, '}']),
            '-' if out.ends_with('-') => out.push_str("{}-"),
            '\\' => out.push_str(r"\textbackslash{}"),
            '~' => out.push_str(r"\textasciitilde{}"),
            '^' => out.push_str(r"\textasciicircum{}"),
            '<' => out.push_str(r"\textless{}"),
            '>' => out.push_str(r"\textgreater{}"),
            '|' => out.push_str(r"\textbar{}"),
            // Common beside numbers, and unknown to pdfLaTeX.
            '≤' => out.push_str(r"$\leq$"),
            '≥' => out.push_str(r"$\geq$"),
            '≈' => out.push_str(r"$\approx$"),
            '−' => out.push_str("$-$"),
            'μ' => out.push_str(r"$\mu$"),
            c => out.push(c),
        }
    }
    out
}

/// A name that is safe as a file's stem, in a URL and as a LaTeX label.
pub(crate) fn file_stem(id: &str) -> String {
    let safe = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.' | '_');
    let stem: String = id
        .chars()
        .take(100)
        .map(|c| if safe(c) { c } else { '-' })
        .collect();
    match stem.trim_matches(['-', '.']) {
        "" => "untitled".to_owned(),
        stem => stem.to_owned(),
    }
}
