//! Where a token is about to be written.

use numeracy_text::{SpannedToken, Token};

/// What lies just before a token.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// The token before the previous one. [`Token::END`] stands for the start of the text.
    pub(crate) earlier: Token,
    pub(crate) previous: Token,
    /// Whether no space follows the previous token.
    pub(crate) touching: bool,
    pub(crate) starts_line: bool,
    /// Whether the previous token is a mark that also came two before it, as in `2/5/`.
    pub(crate) repeats_mark: bool,
}

impl Place {
    /// The place at byte `start` of `text`, after the tokens `before`.
    pub(crate) fn new(text: &str, before: &[SpannedToken], start: usize) -> Self {
        let token = |back| {
            before
                .iter()
                .nth_back(back)
                .map_or(Token::END, |t| t.token.clone())
        };
        let gap = before
            .last()
            .map(|last| text.get(last.span.end..start).unwrap_or(""));
        Self {
            earlier: token(1),
            previous: token(0),
            touching: gap == Some(""),
            starts_line: gap.is_none_or(|gap| gap.contains(['\n', '\r'])),
            repeats_mark: is_mark(&token(0)) && token(0) == token(2),
        }
    }

    /// The place right after `token`, once that is written here.
    pub(crate) fn after(&self, token: &Token) -> Self {
        Self {
            earlier: self.previous.clone(),
            previous: token.clone(),
            touching: true,
            starts_line: false,
            repeats_mark: is_mark(token) && *token == self.earlier,
        }
    }

    /// Whether a word here may start a sentence.
    pub(crate) fn may_start_sentence(&self) -> bool {
        self.starts_line
            || (!self.touching && matches!(self.previous.text(), "." | "!" | "?" | ":"))
    }
}

/// Whether `token` is made of letters.
pub(crate) fn is_word(token: &Token) -> bool {
    token.text().starts_with(char::is_alphabetic)
}

/// Whether `token` is punctuation or a symbol.
pub(crate) fn is_mark(token: &Token) -> bool {
    !is_word(token) && token.numeral().is_none() && !token.is_end()
}
