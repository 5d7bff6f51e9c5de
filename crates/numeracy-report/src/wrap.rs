//! Breaks text into lines, for terminals and figures alike.

use crate::terminal_text;

/// The lines of `text`, made visible, and no wider than `limit` by the measure `width`.
/// There is always at least one.
pub(crate) fn wrap(text: &str, limit: f64, width: impl Fn(&str) -> f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines().map(terminal_text) {
        let mut line = String::new();
        for c in paragraph.chars() {
            line.push(c);
            if c != ' ' && line.len() > c.len_utf8() && width(&line) > limit {
                // A word longer than a line is cut.
                let cut = line
                    .rfind(' ')
                    .map_or(line.len() - c.len_utf8(), |space| space + 1);
                let rest = line.split_off(cut);
                lines.push(line.trim_end().to_owned());
                line = rest;
            }
        }
        lines.push(line.trim_end().to_owned());
    }
    if lines.is_empty() {
        lines.push(String::new());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaks_at_spaces_then_inside_words() {
        let lines = |text| wrap(text, 5.0, |line| line.chars().count() as f64);
        assert_eq!(lines("ab cd ef\ng"), ["ab cd", "ef", "g"]);
        assert_eq!(lines("a ééééééé"), ["a", "ééééé", "éé"]);
        assert_eq!(lines(""), [""]);
    }
}
