//! Splitting text into tokens.

use smol_str::StrExt;

use crate::{Locale, Numeral, Role, SpannedToken, Token};

/// A way of splitting text into tokens. Tokenising never fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Tokenizer {
    /// The tokens of Spithourakis (2019), section 6.1.2.
    ///
    /// A numeral is ASCII digits, then any groups of a comma and three digits, then optionally a
    /// point and digits. Any other token is a run of letters or one non-space character,
    /// lower-cased. So `42mm`, `-1` and `3/4` all split.
    Thesis,
    /// The same words, with numerals read by the marks of a locale.
    Reader(Locale),
}

impl Tokenizer {
    /// The tokens of `text`, each with its span.
    pub fn spans<'a>(&self, text: &'a str) -> impl Iterator<Item = SpannedToken> + use<'a> {
        let marks = self.locale().marks;
        let mut end = 0;
        std::iter::from_fn(move || {
            let rest = text[end..].trim_start();
            let start = text.len() - rest.len();
            let (token, length) = match rest.chars().next()? {
                '0'..='9' => leading_numeral(rest, marks.group as u8, marks.decimal as u8),
                first => leading_word(rest, first),
            };
            end = start + length;
            let span = start..end;
            let role = token.numeral().map(|_| Role::Quantity);
            Some(SpannedToken { token, span, role })
        })
    }

    /// The tokens of `text`.
    pub fn tokens<'a>(&self, text: &'a str) -> impl Iterator<Item = Token> + use<'a> {
        self.spans(text).map(|spanned| spanned.token)
    }

    /// The locale whose marks are expected. It is `en` for [`Tokenizer::Thesis`].
    pub fn locale(&self) -> Locale {
        match *self {
            Self::Thesis => Locale::default(),
            Self::Reader(locale) => locale,
        }
    }

    /// `numeral` as this locale writes it or, given a numeral as written, in the style of `like`.
    pub fn write(&self, numeral: &Numeral, like: Option<&str>) -> String {
        let mut text = numeral
            .as_str()
            .replace('.', &self.locale().decimal_mark().to_string());
        if like.is_some_and(|like| like.len() == 2 && like.starts_with('0')) && text.len() == 1 {
            text.insert(0, '0');
        }
        text
    }
}

fn leading_word(text: &str, first: char) -> (Token, usize) {
    let length = if first.is_alphabetic() {
        text.find(|c: char| !c.is_alphabetic())
            .unwrap_or(text.len())
    } else {
        first.len_utf8()
    };
    (Token::word(&text[..length].to_lowercase_smolstr()), length)
}

fn leading_numeral(text: &str, group: u8, decimal: u8) -> (Token, usize) {
    let bytes = text.as_bytes();
    let digits_from = |at: usize| {
        bytes[at..]
            .iter()
            .take_while(|b| b.is_ascii_digit())
            .count()
    };
    let mut end = digits_from(0);
    while group.is_ascii() && bytes.get(end) == Some(&group) && digits_from(end + 1) >= 3 {
        end += 4;
    }
    let (integer, mut fraction) = (&text[..end], "");
    if bytes.get(end) == Some(&decimal) && digits_from(end + 1) > 0 {
        fraction = &text[end + 1..][..digits_from(end + 1)];
        end += 1 + fraction.len();
    }
    (
        Numeral::from_parts(&integer.replace(char::from(group), ""), fraction).into(),
        end,
    )
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

    use super::*;

    #[test]
    fn worked_examples() {
        for (text, expected) in [
            ("42mm -1 3/4", "42 mm - 1 3 / 4"),
            ("2,000 007 1,234,567.80 0,001", "2000 7 1234567.80 1"),
            ("1,23 and 1,2345", "1 , 23 and 1234 5"),
            ("Was 68. 1.2.3 .5", "was 68 . 1.2 . 3 . 5"),
            ("Non-viable HbA1c_x", "non - viable hba 1 c _ x"),
            ("Größe\u{a0}３ m²", "größe ３ m ²"),
            (" \n\t", ""),
        ] {
            let tokens: Vec<_> = Tokenizer::Thesis
                .tokens(text)
                .map(|t| t.to_string())
                .collect();
            assert_eq!(tokens.join(" "), expected);
        }
    }

    #[test]
    fn spans_cover_every_non_space_character_and_keep_the_digits() {
        let alphabet: Vec<char> = "0019,.. \u{2009}\naZİß🫀\u{301}-٣".chars().collect();
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for _ in 0..3000 {
            let length = rng.random_range(0..40);
            let text: String = (0..length)
                .map(|_| alphabet.choose(&mut rng).unwrap())
                .collect();
            let mut end = 0;
            for SpannedToken { token, span, .. } in Tokenizer::Thesis.spans(&text) {
                assert!(text[end..span.start].trim().is_empty(), "{text:?}");
                let written = &text[span.clone()];
                match token.numeral() {
                    Some(numeral) => {
                        assert_eq!(Ok(numeral), written.replace(',', "").parse().as_ref())
                    }
                    None => assert_eq!(token.text(), written.to_lowercase()),
                }
                end = span.end;
            }
            assert!(text[end..].trim().is_empty(), "{text:?}");
        }
    }
}
