//! Writing tokens as this writer would.

use numeracy_text::{Numeral, SpannedToken, Token, Tokenizer};

use super::{
    Style,
    cues::{self, Cue},
    habits::{Habits, is_digit},
};
use crate::place::{Place, is_word};

/// The archive's style, overruled by the habits of the document so far.
#[derive(Clone, Debug)]
pub(crate) struct Pen<'a> {
    style: &'a Style,
    tokenizer: &'a Tokenizer,
    own: Habits,
    /// Whether each of the last two ordinary words was in capitals.
    capitals: [Option<bool>; 2],
}

impl<'a> Pen<'a> {
    pub(crate) fn new(style: &'a Style, tokenizer: &'a Tokenizer) -> Self {
        Self {
            style,
            tokenizer,
            own: Habits::default(),
            capitals: [None; 2],
        }
    }

    /// Learns from the last of `tokens`.
    pub(crate) fn read(&mut self, text: &str, tokens: &[SpannedToken]) {
        let Some(last) = tokens.last() else { return };
        let written = &text[last.span.clone()];
        let usual = self.style.forms.get(last.token.text());
        let is_acronym = usual.is_some_and(|form| is_upper(form));
        if is_word(&last.token) && written.chars().count() > 1 && !is_acronym {
            self.capitals = [self.capitals[1], Some(is_upper(written))];
        }
        let shouting = self.is_shouting();
        self.own.observe(text, tokens, self.tokenizer, shouting);
    }

    /// Learns how the record writes a word.
    pub(crate) fn read_field(&mut self, word: &Token, written: &str) {
        self.own.vote_form(word.text(), written);
    }

    /// Whether `token` usually touches the previous one.
    pub(crate) fn glues(&self, place: &Place, token: &Token) -> bool {
        let answer = |cue| self.own.choice(cue).or_else(|| self.usual(cue));
        let learnt = cues::glue(place, token).find_map(answer);
        learnt.unwrap_or_else(|| {
            matches!(
                token.text(),
                "." | "," | ";" | ":" | "!" | "?" | "%" | ")" | "]" | "/"
            ) || matches!(place.previous.text(), "(" | "[" | "/")
        })
    }

    /// Whether a single digit usually has a leading zero here.
    pub(crate) fn pads(&self, place: &Place, next: Option<&Token>) -> bool {
        self.choose(cues::padding(place, next)).unwrap_or(false)
    }

    /// `tokens` as text, starting with exactly what is `typed` of the first. If nothing is typed,
    /// it starts with any space that is missing.
    pub(crate) fn write(&self, place: &Place, typed: &str, tokens: &[Token]) -> String {
        let (mut place, mut typed, mut text) = (place.clone(), typed, String::new());
        for (index, token) in tokens.iter().enumerate() {
            if typed.is_empty() && place.touching && !self.glues(&place, token) {
                text.push(' ');
                place.touching = false;
            }
            text += &match token.numeral() {
                Some(numeral) => {
                    let padded = is_digit(token) && self.pads(&place, tokens.get(index + 1));
                    self.numeral(numeral, padded, typed)
                }
                None => self.word(&place, token, typed),
            };
            (place, typed) = (place.after(token), "");
        }
        text
    }

    pub(crate) fn numeral(&self, numeral: &Numeral, padded: bool, typed: &str) -> String {
        let key = cues::example(numeral);
        let usual = if padded { Some("01") } else { self.form(key) };
        let likes = [usual, None, Some("01"), Some(typed)].into_iter();
        let mut forms = likes.map(|like| self.tokenizer.write(numeral, like));
        forms
            .find(|form| form.starts_with(typed))
            .unwrap_or_else(|| {
                let digits = typed.chars().filter(|c| c.is_numeric()).count();
                let plain = self.tokenizer.write(numeral, None);
                let ends = plain
                    .match_indices(char::is_numeric)
                    .map(|(at, digit)| at + digit.len());
                let rest = &plain[ends.take(digits).last().unwrap_or(0)..];
                let marked = !typed.ends_with(char::is_numeric);
                let rest = rest.trim_start_matches(|c: char| marked && !c.is_numeric());
                [typed, rest].concat()
            })
    }

    fn word(&self, place: &Place, token: &Token, typed: &str) -> String {
        let lower = token.text();
        let form = self.form(lower).unwrap_or(lower);
        let (capital, upper) = (capitalise(form), form.to_uppercase());
        let usual = if self.is_shouting() {
            &upper
        } else if form == lower && place.may_start_sentence() && self.capitalises(place) {
            &capital
        } else {
            form
        };
        let forms = [usual, form, &capital, &upper, lower, &capitalise(lower)];
        let found = forms.into_iter().find(|form| form.starts_with(typed));
        let rest = || lower.chars().skip(typed.chars().count());
        found.map_or_else(|| typed.chars().chain(rest()).collect(), String::from)
    }

    fn capitalises(&self, place: &Place) -> bool {
        self.choose(cues::capital(place))
            .unwrap_or(place.previous.text() != ":")
    }

    fn is_shouting(&self) -> bool {
        match self.capitals {
            [_, None] => self.usual(Cue::SHOUTS) == Some(true),
            [earlier, Some(last)] => last && earlier != Some(false),
        }
    }

    fn form(&self, key: &str) -> Option<&str> {
        self.own
            .form(key)
            .or_else(|| self.style.forms.get(key).map(String::as_str))
    }

    /// Any answer of the writer's beats any of the archive's.
    fn choose<'c>(&self, mut cues: impl Iterator<Item = Cue<'c>> + Clone) -> Option<bool> {
        let own = cues.clone().find_map(|cue| self.own.choice(cue));
        own.or_else(|| cues.find_map(|cue| self.usual(cue)))
    }

    fn usual(&self, cue: Cue) -> Option<bool> {
        self.style.choices.get(&cue.key()).copied()
    }
}

fn is_upper(word: &str) -> bool {
    word.contains(char::is_uppercase) && !word.contains(char::is_lowercase)
}

fn capitalise(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
